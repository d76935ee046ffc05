// Saving and loading for the player: slots, the quick keys, and carrying on after a page's reload.
#include "app/app.h"
#include "base/file.h"
#include "base/maths.h"

#include <diorama/draw.h>

#include <stdio.h>
#include <time.h>

enum { BRIEF_NOTICE = 3 * DIO_STEP_RATE / 2 }; // steps

// The player does not want to come back to the menu that they saved from.
static int top_of_play(const DioApp *app) {
    int top = 1;
    for (; top < app->top; top++) {
        const char *name = app->layers[top + 1].state->name, *pause = app->layers[top].state->pause;
        if (dio_states_find(app->ready_states, name) || (pause && strcmp(name, pause) == 0))
            break;
    }
    return top;
}

static DioSnapshot *snapshot_of_play(DioApp *app, DioError *error) {
    int top = top_of_play(app);
    return dio_game_loads_afresh(app, top, error) ? dio_game_write(app, top, false, error) : NULL;
}

// A mipmap, as it is already a fair average of the frame.
static DioImage *take_picture(DioApp *app, DioError *error) {
    enum { LONGEST_SIDE = 200 };
    DioImage *frame = dio_image_create(app->game.width, app->game.height, error);
    DebugPage page = app->debug.page;
    app->debug.page = DEBUG_OFF;
    app->blend = 1;
    if (frame)
        dio_app_draw_state(app, frame);
    app->debug.page = page;
    DioTexture *texture = frame ? dio_texture_create(frame, error) : NULL;
    dio_image_destroy(frame);
    if (!texture)
        return NULL;
    const DioImage *level = texture->levels;
    while (max_i(level->width, level->height) > LONGEST_SIDE)
        level++;
    DioImage *picture = dio_image_create(level->width, level->height, error);
    if (picture)
        dio_draw_image(picture, level, 0, 0);
    dio_texture_release(texture);
    return picture;
}

// A developer needs the whole message, which names the field.
static void complain(DioApp *app, const char *what, const DioError *cause) {
    const char *whole = cause->message;
    if (app->options.develop)
        dio_app_notify(app, dio_format(app, dio_translate(app, what), &whole, 1));
    else
        dio_saves_complain(app, what, cause, NULL);
}

static void save(DioApp *app, const char *slot) {
    DioError error;
    DioSnapshot *snapshot = snapshot_of_play(app, &error);
    DioImage *picture = snapshot ? take_picture(app, &error) : NULL;
    double date = app->storage.folder ? (double)time(NULL) : 0;
    DioStore *store =
        picture ? dio_slot_create(snapshot, picture, date, dio_app_seconds(app), &error) : NULL;
    if (!store) {
        complain(app, DIO_TEXT("Not saved: %s."), &error);
    } else if (dio_store_save(app, dio_slot_store_name(slot).text, store, NULL)) {
        app->layers[1].saved_at = app->layers[1].updates;
        dio_app_notify(app, "Game saved.");
        app->notice_steps = BRIEF_NOTICE;
    }
    dio_store_destroy(store);
    dio_image_destroy(picture);
    dio_snapshot_destroy(snapshot);
}

static void load(DioApp *app, const char *slot) {
    DioError error;
    DioStore *store = dio_store_load(app, dio_slot_store_name(slot).text, SLOT_VERSION, NULL);
    DioSnapshot *snapshot = dio_slot_is_used(store) ? dio_slot_snapshot(store, &error) : NULL;
    if (snapshot && dio_game_read(app, snapshot, &error)) {
        app->layers[1].saved_at = app->layers[1].updates;
        dio_screen_changed(app, dio_app_is_playing(app) ? SCREEN_PLAY : SCREEN_WAITING);
        dio_input_settle(&app->input);
        dio_app_notify(app, "Game loaded.");
        app->notice_steps = BRIEF_NOTICE;
    } else if (dio_slot_is_used(store)) {
        complain(app, DIO_TEXT("A save cannot be loaded, and is left as it is: %s."), &error);
    } else if (store) {
        dio_app_notify(app, "No game has been saved there.");
    }
    dio_snapshot_destroy(snapshot);
    dio_store_destroy(store);
}

// ---- Carrying on

static bool resumes(const DioApp *app) {
    const DioAppOptions *options = &app->options;
    return options->resume && !options->record && !options->replay;
}

static void keep_for_resuming(DioApp *app) {
    DioSnapshot *snapshot = app->layers[1].state->saves ? snapshot_of_play(app, NULL) : NULL;
    if (!dio_snapshot_save(snapshot, app->options.resume, NULL))
        (void)remove(app->options.resume);
    dio_snapshot_destroy(snapshot);
}

// The file goes first, so that one which brings the game down does so only once.
void dio_saving_resume(DioApp *app) {
    if (!resumes(app) || app->failure.code || dio_path_kind(app->options.resume) != PATH_FILE)
        return;
    DioError error;
    DioSnapshot *snapshot = dio_snapshot_load(app->options.resume, &error);
    (void)remove(app->options.resume);
    if (!snapshot || !dio_game_read(app, snapshot, &error))
        complain(app, DIO_TEXT("The game cannot carry on from where it was: %s."), &error);
    else if (app->layers[app->top].state->pause)
        dio_app_open(app, app->layers[app->top].state->pause);
    if (snapshot && !app->failure.code)
        keep_for_resuming(app); // the page may be left again before it has had focus
    dio_snapshot_destroy(snapshot);
}

void dio_saving_finish(DioApp *app) {
    if (resumes(app))
        (void)remove(app->options.resume);
}

// ---- Each step

// A game that has its own use for the key keeps it.
static bool quick_key(DioApp *app, DioControl key) {
    return !dio_app_uses_control(app, key) && dio_control_pressed(app, key);
}

static bool saves_anywhere(const DioApp *app) {
    const DioState *state = app->game.states;
    while (state->name && !state->saves)
        state++;
    return state->name;
}

void dio_saving_step(DioApp *app) {
    if (app->failure.code || app->reload.halt.code || app->reload.stalled)
        return;
    // An overlay must allow it too, or F5 on a death screen would replace the save to go back to.
    if (dio_app_has_player(app) && app->layers[1].state->saves && quick_key(app, DIO_KEY_F5) &&
        app->layers[top_of_play(app)].state->saves)
        dio_app_save(app, dio_ready_slots[0]);
    if (dio_app_has_player(app) && saves_anywhere(app) && quick_key(app, DIO_KEY_F9))
        dio_app_load(app, dio_ready_slots[0]);
    if (app->input.unfocused && resumes(app) && !app->saving.kept)
        keep_for_resuming(app);
    app->saving.kept = app->input.unfocused;
    Saving asked = app->saving;
    *app->saving.save = *app->saving.load = 0;
    if (*asked.save)
        save(app, asked.save);
    if (*asked.load)
        load(app, asked.load);
}
