// Loading and saving for the game and for its settings, and telling the player what went wrong.
#include "app/app.h"
#include "app/store/settings.h"

#include <diorama/language.h>

#include <string.h>

enum { SETTINGS_VERSION = 1 };
enum { SAVE_DELAY = DIO_STEP_RATE / 2 }; // saving waits for a slider to come to rest

static const char settings_name[] = "settings";

// An error starts with its file's path, which means nothing to a player.
static const char *reason(const DioError *cause) {
    const char *text = cause->message;
    for (const char *next; (next = strstr(text, ": "));)
        text = next + 2;
    return text;
}

void dio_saves_complain(DioApp *app, const char *what, const DioError *cause, DioError *error) {
    const char *why = reason(cause);
    dio_app_notify(app, dio_format(app, dio_translate(app, what), &why, 1));
    if (error)
        *error = *cause;
}

// A replay's files come with their steps. This takes those that were read before the next one, as
// in the game's start or its last report.
static Storage *current_storage(DioApp *app) {
    Replay ahead = app->playback;
    for (ReplayEntry entry; dio_replay_next(&ahead, app->steps, &entry) && entry.file.name;) {
        app->playback = ahead;
        dio_storage_put(&app->storage, entry.file);
    }
    return &app->storage;
}

DioStore *dio_store_load(DioApp *app, const char *name, int version, DioError *error) {
    if (!dio_app_exists(app, error))
        return NULL;
    DioError cause;
    DioStore *store = dio_storage_load(current_storage(app), name, version, false, &cause);
    if (!store)
        dio_saves_complain(app, DIO_TEXT("A save cannot be loaded, and is left as it is: %s."),
                           &cause, error);
    return store;
}

bool dio_store_save(DioApp *app, const char *name, const DioStore *store, DioError *error) {
    DioError cause;
    if (!dio_app_exists(app, error))
        return false;
    if (dio_storage_save(current_storage(app), name, store, false, &cause))
        return true;
    if (cause.code != DIO_ERROR_CONFLICT || !dio_storage_conflict(&app->storage))
        dio_saves_complain(app, DIO_TEXT("Not saved: %s."), &cause, error);
    else if (error) // the player is about to be asked
        *error = cause;
    return false;
}

void dio_saves_settle(DioApp *app, bool replace) {
    KnownStore *known = dio_storage_conflict(&app->storage);
    DioError cause;
    if (known && !dio_storage_settle(&app->storage, known, replace, &cause))
        dio_saves_complain(app, DIO_TEXT("Not saved: %s."), &cause, NULL);
}

// ---- Settings

static void apply(DioApp *app, DioSettings wanted) {
    DioSettings settings = app->settings = dio_settings_clamp(wanted);
    // Squares, because the ear hears those as even steps.
    dio_mixer_set_volume(app->mixer, DIO_GROUP_ALL, settings.volume * settings.volume);
    dio_mixer_set_volume(app->mixer, DIO_GROUP_MUSIC, settings.music * settings.music);
    dio_mixer_set_volume(app->mixer, DIO_GROUP_EFFECTS, settings.effects * settings.effects);
    dio_mixer_set_volume(app->mixer, DIO_GROUP_INTERFACE, settings.effects * settings.effects);
}

DioSettings dio_app_settings(const DioApp *app) {
    return app ? app->settings : dio_settings_default(&(DioGame){0});
}

void dio_app_set_settings(DioApp *app, const DioSettings *settings) {
    if (!app || !settings)
        return;
    apply(app, *settings);
    dio_settings_changed(app);
}

void dio_settings_changed(DioApp *app) {
    app->settings_due = SAVE_DELAY;
    app->stale = true;
}

void dio_settings_load(DioApp *app) {
    DioError cause;
    app->settings_store =
        dio_storage_load(current_storage(app), settings_name, SETTINGS_VERSION, true, &cause);
    if (!app->settings_store) {
        // Whoever has edited the file needs its line. The error has only its name, not its path.
        const char *why = cause.code == DIO_ERROR_DATA ? cause.message : reason(&cause);
        dio_app_notify(
            app,
            dio_translatef(app, "The settings cannot be loaded, and the file is left as it is: %s.",
                           why));
        app->settings_store = dio_store_create(SETTINGS_VERSION, &app->failure);
    }
    DioSettings settings = dio_settings_default(&app->game);
    dio_settings_read(app->settings_store, &settings, &app->actions);
    apply(app, settings);
}

void dio_settings_save(DioApp *app) {
    app->settings_due = 0;
    dio_settings_write(app->settings_store, app->settings, dio_settings_default(&app->game),
                       &app->actions);
    DioError cause;
    if (!dio_storage_save(&app->storage, settings_name, app->settings_store, true, &cause))
        dio_saves_complain(app, DIO_TEXT("The settings are not saved: %s."), &cause, NULL);
}

void dio_settings_step(DioApp *app) {
    if (app->input.controls[DIO_KEY_F11].pressed) {
        app->settings.fullscreen = !app->settings.fullscreen;
        dio_settings_changed(app);
    }
    if (app->settings_due && (--app->settings_due == 0 || app->input.focus_lost))
        dio_settings_save(app);
}
