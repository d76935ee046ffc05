// The player's settings and bindings, kept in the store "settings".
#include "app/app.h"
#include "base/maths.h"

#include <stdio.h>

enum { VERSION = 1 };

// Saving waits for a slider to come to rest.
enum { SAVE_DELAY = DIO_STEP_RATE / 2 };

static const char name[] = "settings";

static void apply(DioApp *app, DioSettings settings) {
    settings.volume = clamp_f(settings.volume, 0, 1);
    settings.music = clamp_f(settings.music, 0, 1);
    settings.effects = clamp_f(settings.effects, 0, 1);
    settings.sensitivity = clamp_f(settings.sensitivity, 0.1f, 4);
    app->settings = settings;
    // Squares, because the ear hears those as even steps.
    dio_mixer_set_volume(app->mixer, DIO_GROUP_ALL, settings.volume * settings.volume);
    dio_mixer_set_volume(app->mixer, DIO_GROUP_MUSIC, settings.music * settings.music);
    dio_mixer_set_volume(app->mixer, DIO_GROUP_EFFECTS, settings.effects * settings.effects);
    dio_mixer_set_volume(app->mixer, DIO_GROUP_INTERFACE, settings.effects * settings.effects);
}

DioSettings dio_app_settings(const DioApp *app) {
    return app->settings;
}

void dio_app_set_settings(DioApp *app, const DioSettings *settings) {
    apply(app, *settings);
    dio_settings_changed(app);
}

void dio_settings_changed(DioApp *app) {
    app->settings_due = SAVE_DELAY;
    app->stale = true;
}

typedef struct Key {
    char text[256];
} Key;

static Key binding_key(const Action *action, int slot) {
    Key key;
    (void)snprintf(key.text, sizeof key.text, "bind.%s.%d", action->name, slot);
    return key;
}

static float number(const DioStore *store, const char *key, float fallback) {
    return (float)fmax(fmin(dio_store_number(store, key, fallback), 1e6), -1e6);
}

void dio_settings_load(DioApp *app) {
    DioStore *store = dio_store_load(app, name, VERSION, NULL);
    apply(app, (DioSettings){.volume = number(store, "volume", 1),
                             .music = number(store, "music", 1),
                             .effects = number(store, "effects", 1),
                             .sensitivity = number(store, "sensitivity", 1),
                             .invert_look = number(store, "invert_look", 0) != 0,
                             .fullscreen = number(store, "fullscreen", 0) != 0,
                             .native = number(store, "native", app->game.native) != 0});
    for (int i = 0; i < app->actions.count; i++) {
        Action *action = &app->actions.items[i];
        for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++) {
            int control = (int)number(store, binding_key(action, slot).text, -1);
            if (control == DIO_NO_CONTROL || control_exists(control))
                action->controls[slot] = (DioControl)control;
        }
    }
    dio_store_destroy(store);
}

// Only what the player has changed is kept, so that a later version can improve the defaults.
static void keep(DioStore *store, const char *key, float value, float usual) {
    if (value != usual)
        dio_store_set_number(store, key, value);
}

void dio_settings_save(DioApp *app) {
    app->settings_due = 0;
    DioStore *store = dio_store_create(VERSION, &app->failure);
    if (!store)
        return;
    const DioSettings *settings = &app->settings;
    keep(store, "volume", settings->volume, 1);
    keep(store, "music", settings->music, 1);
    keep(store, "effects", settings->effects, 1);
    keep(store, "sensitivity", settings->sensitivity, 1);
    keep(store, "invert_look", settings->invert_look, 0);
    keep(store, "fullscreen", settings->fullscreen, 0);
    keep(store, "native", settings->native, app->game.native);
    for (int i = 0; i < app->actions.count; i++) {
        const Action *action = &app->actions.items[i];
        for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++)
            keep(store, binding_key(action, slot).text, (float)action->controls[slot],
                 (float)action->defaults[slot]);
    }
    dio_store_save(app, name, store, NULL);
    dio_store_destroy(store);
}

void dio_settings_step(DioApp *app) {
    if (dio_control_pressed(app, DIO_KEY_F11)) {
        app->settings.fullscreen = !app->settings.fullscreen;
        dio_settings_changed(app);
    }
    if (app->settings_due && (--app->settings_due == 0 || app->input.focus_lost))
        dio_settings_save(app);
}
