// The overlays that every game has, unless it has states of the same names.
#include "app/app.h"

static void update_pause(DioApp *app, void *data) {
    (void)data;
    const DioState *paused = app->layers[1].state;
    const DioState *title = dio_states_find(app->game.states, "title");
    dio_menu_style(app)->width = 19 * dio_menu_style(app)->size;
    dio_menu_begin(app, "Paused");
    bool resume = dio_menu_button(app, "Resume");
    if (paused->restarts && dio_menu_button(app, "Start again"))
        dio_app_switch(app, paused->name);
    if (dio_menu_button(app, "Settings"))
        dio_app_open(app, "settings");
    if (title && title != paused) {
        if (dio_menu_button(app, "Back to the title"))
            dio_app_switch(app, title->name);
    } else if (dio_menu_button(app, "Quit")) {
        dio_app_quit(app);
    }
    if (dio_menu_end(app) || resume || dio_action_pressed(app, "pause"))
        dio_app_close(app);
}

static void end_with_back(DioApp *app) {
    bool back = dio_menu_button(app, "Back");
    if (dio_menu_end(app) || back)
        dio_app_close(app);
}

static void update_settings(DioApp *app, void *data) {
    (void)data;
    DioSettings settings = dio_app_settings(app);
    dio_menu_begin(app, "Settings");
    bool changed = dio_menu_slider(app, "Volume", &settings.volume, 0, 1, 0.05f);
    changed |= dio_menu_slider(app, "Music", &settings.music, 0, 1, 0.05f);
    changed |= dio_menu_slider(app, "Effects", &settings.effects, 0, 1, 0.05f);
    changed |= dio_menu_slider(app, "Mouse sensitivity", &settings.sensitivity, 0.1f, 4, 0.1f);
    changed |= dio_menu_toggle(app, "Invert looking", &settings.invert_look);
    changed |= dio_menu_toggle(app, "Fullscreen", &settings.fullscreen);
    changed |= dio_menu_toggle(app, "Full resolution", &settings.native);
    if (changed)
        dio_app_set_settings(app, &settings);
    if (dio_menu_button(app, "Controls"))
        dio_app_open(app, "controls");
    end_with_back(app);
}

static void update_controls(DioApp *app, void *data) {
    (void)data;
    dio_menu_begin(app, "Controls");
    for (int i = 0; i < app->actions.count; i++)
        if (app->actions.items[i].listed)
            dio_menu_binding(app, app->actions.items[i].name);
    if (dio_menu_button(app, "Reset all"))
        dio_actions_reset(app);
    end_with_back(app);
}

// There is no backing out: one of the two saves has to stand.
static void update_save_conflict(DioApp *app, void *data) {
    (void)data;
    const DioState *title = dio_states_find(app->game.states, "title");
    dio_menu_style(app)->width = 32 * dio_menu_style(app)->size;
    dio_menu_begin(app, "Saved in another window");
    bool leave = title && title != app->layers[1].state &&
                 dio_menu_button(app, "Keep that save, and go to the title");
    bool stay = dio_menu_button(app, "Keep that save, and play on unsaved");
    bool replace = dio_menu_button(app, "Replace it with this game");
    dio_menu_end(app);
    if (leave || stay || replace) {
        dio_saves_settle(app, replace);
        dio_app_close(app);
    }
    if (leave)
        dio_app_switch(app, title->name);
}

const DioState dio_ready_states[] = {
    {.name = "pause", .update = update_pause, .still = true},
    {.name = "settings", .update = update_settings, .still = true},
    {.name = "controls", .update = update_controls, .still = true},
    {.name = SAVE_CONFLICT_STATE, .update = update_save_conflict, .still = true},
    {0},
};
