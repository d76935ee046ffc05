// A game's life: starting, stepping at a fixed rate, and finishing.
#include "app/app.h"

#include "app/store/store.h"
#include "asset/image.h"
#include "audio/mixer.h"
#include "base/maths.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

// Sounds must run their course even where nobody hears them, and then a low rate will do.
enum { UNHEARD_RATE = 9000 };

// After a longer stall the game carries on from where it was, and does not race to catch up.
static const double longest_frame = 0.25; // seconds

// False, with the cause, if the game has failed.
static bool check_failure(const DioApp *app, DioError *error) {
    return !app->failure.code || dio_fail(error, app->failure.code, "%s", app->failure.message);
}

static int sound_rate(const DioApp *app) {
    return app->options.host_mixes || app->options.sound ? DIO_APP_SOUND_RATE : UNHEARD_RATE;
}

const DioAppOptions *dio_app_options(const DioApp *app) {
    return &app->options;
}

bool dio_app_plays_first_format(const DioApp *app) {
    return app->first_format;
}

// ---- Starting

static bool check_game(DioGame *game, DioError *error) {
    if (!game->name || !dio_is_plain_name(game->name))
        return dio_fail(error, DIO_ERROR_DATA, "a game needs a name of letters, digits, - and _");
    if (game->saves && !dio_is_plain_name(game->saves))
        return dio_fail(error, DIO_ERROR_DATA,
                        "a game's `saves` is a name of letters, digits, - and _");
    if (!game->states || !game->states->name)
        return dio_fail(error, DIO_ERROR_DATA, "a game needs a state");
    if (dio_option_count(game) > DIO_MAX_OPTIONS)
        return dio_fail(error, DIO_ERROR_LIMIT, "more than %d options", DIO_MAX_OPTIONS);
    if (!game->width && !game->height) {
        game->width = 640;
        game->height = 360;
    }
    return dio_image_check_size(game->width, game->height, error);
}

// A replay never touches the player's files. It holds those that its recording read.
static bool open_storage(DioApp *app, DioError *error) {
    return dio_storage_open(&app->storage, app->options.replay ? NULL : app->options.storage_folder,
                            error);
}

static bool create_parts(DioApp *app, DioError *error) {
    app->renderer = dio_renderer_create(&app->game.renderer, error);
    app->font = app->renderer ? dio_font_create_builtin(error) : NULL;
    app->mixer = app->font ? dio_mixer_create(sound_rate(app), error) : NULL;
    if (app->mixer)
        app->mixer->unheard = sound_rate(app) == UNHEARD_RATE;
    if (app->mixer && app->options.sound)
        app->wav = dio_wav_open(app->options.sound, 2, sound_rate(app), error);
    return app->mixer && (app->wav || !app->options.sound) && open_storage(app, error) &&
           dio_actions_create(&app->actions, app->game.actions, error);
}

static bool start(DioApp *app, const DioSnapshot *snapshot, DioError *error) {
    app->random = (DioRandom){app->options.seed};
    StateLayer *game = &app->layers[0];
    game->menu.style = dio_menu_default_style(app->font, dio_app_area(app));
    game->data = dio_allocate(1, app->game.size + 1, error);
    if (!game->data)
        return false;
    dio_settings_load(app);
    if (!dio_app_start_languages(app, error)) {
        app->game.stop = NULL; // it has not started
        return false;
    }
    DioError cause = {DIO_ERROR_DATA, "the game could not start"};
    app->callbacks++;
    if (app->game.start && !app->game.start(app, dio_app_data(app), &cause))
        dio_app_fail(app, &cause);
    app->callbacks--;
    if (snapshot && !app->failure.code)
        return dio_run_files_restore(app, snapshot, error);
    if (!app->change.state)
        app->change.state = app->game.states;
    dio_states_change(app);
    dio_saving_resume(app);
    return check_failure(app, error);
}

DioApp *dio_app_create(const DioGame *game, const DioAppOptions *options, DioError *error) {
    DioApp *app = dio_allocate(1, sizeof *app, error);
    if (!app)
        return NULL;
    app->game = game ? *game : (DioGame){0};
    app->ready_states = dio_ready_states;
    app->options = options ? *options : (DioAppOptions){0};
    if (!app->options.data_folder)
        app->options.data_folder = app->game.source_folder;
    app->input = (Input){.pointer = {.x = -1, .y = -1},
                         .device = dio_device_default(),
                         .key_label = app->options.key_label,
                         .host = app->options.host};
    app->touch.input = &app->input;
    app->noting = &app->interest;
    app->debug.clock = app->options.develop ? app->options.clock : NULL;
    DioSnapshot *snapshot = NULL;
    bool started = check_game(&app->game, error) && dio_run_files_open(app, error) &&
                   create_parts(app, error) && dio_run_files_begin(app, &snapshot, error) &&
                   start(app, snapshot, error);
    dio_snapshot_destroy(snapshot);
    if (started)
        return app;
    dio_app_destroy(app);
    return NULL;
}

void dio_app_destroy(DioApp *app) {
    if (!app)
        return;
    dio_states_unload(app);
    if (app->layers[0].data && app->game.stop)
        app->game.stop(app, dio_app_data(app));
    dio_resources_free(app, &app->layers[0]);
    free(app->layers[0].data);
    free(app->layers[0].menu.rows.items);
    free(app->layers[0].question.menu.rows.items);
    dio_art_list_free(&app->copied_art);
    while (app->option_texts.count)
        free(app->option_texts.items[--app->option_texts.count]);
    free(app->option_texts.items);
    dio_rewind_destroy(&app->rewind);
    dio_reload_destroy(&app->reload);
    dio_frame_destroy(app->debug.frame);
    dio_wav_close(app->wav, NULL);
    dio_mixer_destroy(app->mixer);
    dio_image_destroy(app->screen.sheet);
    dio_languages_close(&app->languages);
    dio_font_destroy(app->font);
    dio_renderer_destroy(app->renderer);
    dio_storage_close(&app->storage);
    dio_store_destroy(app->settings_store);
    dio_store_destroy(app->figures);
    dio_replay_free(&app->recording);
    dio_replay_free(&app->playback);
    free(app->actions.items);
    free(app->input.waiting.items);
    free(app);
}

// ---- Stepping

static bool is_running(const DioApp *app) {
    return app && !app->ended && !app->failure.code && !dio_playback_has_ended(app) &&
           !(app->options.seconds > 0 &&
             (double)app->steps / DIO_STEP_RATE >= app->options.seconds);
}

static void mix_step(DioApp *app) {
    dio_mixer_update(app->mixer);
    if (app->options.host_mixes)
        return;
    float samples[2 * DIO_APP_SOUND_RATE / DIO_STEP_RATE];
    int frames = sound_rate(app) / DIO_STEP_RATE;
    dio_mixer_mix(app->mixer, samples, frames);
    DioError error;
    if (app->wav && !dio_wav_write(app->wav, samples, frames, &error))
        dio_app_fail(app, &error);
}

bool dio_app_step(DioApp *app) {
    if (!is_running(app) || app->reload.halt.code)
        return is_running(app);
    dio_app_take_input(app);
    dio_recording_save(app, app->steps + 1, 0); // before the update, so a crash in it replays
    dio_settings_step(app);
    if (app->options.develop && dio_control_pressed(app, DIO_KEY_F3))
        dio_debug_turn_page(&app->debug);
    if (!dio_rewind_holds(app)) {
        dio_states_update(app);
        app->clock++;
        dio_saving_step(app);
        dio_rewind_record(app);
    }
    app->quit_itself = app->ended;
    mix_step(app);
    if (app->notice_steps > 0 && --app->notice_steps == 0)
        app->stale = true;
    app->steps++;
    app->blend = 1;
    return is_running(app);
}

static bool is_paused(const DioApp *app) {
    return app->reload.halt.code ||
           (app->input.unfocused && !app->input.waiting.count && !app->options.replay);
}

bool dio_app_advance(DioApp *app, double seconds) {
    if (!app)
        return false;
    if (seconds > 0 && is_running(app))
        dio_reload_advance(app, seconds);
    dio_debug_end_frame(&app->debug, seconds);
    double start = dio_debug_now(&app->debug);
    if (seconds > 0 && !is_paused(app))
        app->owed += fmin(seconds, longest_frame) * DIO_STEP_RATE;
    // Rounding must not put off a step that is exactly due.
    while (app->owed >= 1 - 1e-9 && !is_paused(app) && dio_app_step(app))
        app->owed -= 1;
    if (is_paused(app))
        app->owed = 0;
    app->blend = is_paused(app) ? 1 : clamp_f((float)app->owed, 0, 1);
    app->debug.step_seconds = dio_debug_now(&app->debug) - start;
    return is_running(app);
}

DioAppWishes dio_app_wishes(const DioApp *app) {
    if (!app)
        return (DioAppWishes){0};
    const StateLayer *top = &app->layers[app->top];
    bool replaying = app->options.replay;
    bool still = is_paused(app) || (top->state->still && !dio_input_any_held(&app->input));
    bool busy = app->stale || (app->input.waiting.count && !is_paused(app)) || replaying ||
                (!is_paused(app) && dio_app_has_player(app) && dio_guard_is_timing(&app->guard));
    return (DioAppWishes){.capture_mouse = top->captures_mouse && !is_paused(app) && !replaying,
                          .silence = is_paused(app),
                          .draw =
                              (app->steps > 0 || app->reload.halt.code) && (app->stale || !still),
                          .idle = still && !busy,
                          .text = app->interest.text && !replaying};
}

// ---- Finishing

const DioStore *dio_app_figures(DioApp *app) {
    if (!app)
        return NULL;
    dio_store_destroy(app->figures);
    app->figures = dio_store_create(1, &app->failure);
    if (app->figures && app->game.report)
        app->game.report(app, dio_app_data(app), app->figures);
    return app->figures;
}

void dio_app_extend_hash(DioApp *app, uint64_t (*hash)(void *user), void *user) {
    app->more_hash = hash;
    app->hash_user = user;
}

uint64_t dio_app_hash(DioApp *app) {
    if (!app)
        return 0;
    const DioStore *figures = dio_app_figures(app);
    uint64_t hash = figures ? dio_store_hash(figures, app->random.state) : 0;
    for (int i = 1; i <= app->top; i++) {
        const char *name = app->layers[i].state->name;
        hash = dio_scenes_hash(&app->layers[i], dio_hash(hash, name, strlen(name)));
    }
    return app->more_hash ? dio_hash(app->more_hash(app->hash_user), &hash, sizeof hash) : hash;
}

static bool save_shot(DioApp *app, DioError *error) {
    DioImage *image = dio_image_create(app->game.width, app->game.height, error);
    app->blend = 1;
    bool ok = image && (dio_app_draw(app, image) || check_failure(app, error)) &&
              dio_image_save_png(image, app->options.shot, error);
    dio_image_destroy(image);
    return ok;
}

bool dio_app_finish(DioApp *app, DioError *error) {
    if (!dio_app_exists(app, error))
        return false;
    if (app->settings_due)
        dio_settings_save(app);
    if (app->reload.halt.code)
        dio_app_fail(app, &app->reload.halt);
    if (app->reload.stalled) // there is no state to report on
        dio_app_fail(app, &app->reload.problem);
    // The recording of a run that failed is the way to see it fail again.
    uint64_t hash = app->failure.code ? 0 : dio_app_hash(app);
    dio_recording_save(app, app->steps, hash);
    DioError cause;
    if (!dio_wav_close(app->wav, &cause))
        dio_app_fail(app, &cause);
    app->wav = NULL;
    if (!app->failure.code && app->options.shot && !save_shot(app, &cause))
        dio_app_fail(app, &cause);
    if (!app->failure.code && app->options.save_state && !dio_run_files_save_state(app, &cause))
        dio_app_fail(app, &cause);
    dio_saving_finish(app);
    if (!app->failure.code)
        dio_playback_compare(app, hash);
    app->ended = true;
    return check_failure(app, error);
}
