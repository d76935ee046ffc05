// The overlays that every game has, unless it has states of the same names.
//
// Bots and their replays find a row by its place, and press on without reading. So only a player is
// asked questions, or shown the rows that only a window gives a meaning to.
#include "app/app.h"
#include "app/store/settings.h"

static void update_pause(DioApp *app, void *data) {
    (void)data;
    const DioState *paused = app->layers[1].state;
    const DioState *title = dio_states_find(app->game.states, "title");
    bool player = dio_app_has_player(app), asking = app->layers[app->current].question.open;
    const char *loss = player && has_unsaved_progress(app)
                           ? DIO_TEXT("Progress that is not saved will be lost.")
                           : NULL;
    dio_menu_style(app)->width = 19 * dio_menu_style(app)->size;
    dio_menu_begin(app, "Paused");
    bool resume = dio_menu_button(app, "Resume");
    if (player && paused->saves && dio_menu_button(app, "Save game"))
        dio_app_open(app, "save");
    if (player && paused->saves && dio_menu_button(app, "Load game"))
        dio_app_open(app, "load");
    if (paused->restarts && dio_menu_confirm(app, "Start again", loss))
        dio_app_switch(app, paused->name);
    if (player && paused->help && dio_menu_button(app, "How to play"))
        dio_app_open(app, paused->help);
    if (dio_menu_button(app, "Settings"))
        dio_app_open(app, "settings");
    if (title && title != paused) {
        if (dio_menu_confirm(app, "Back to the title", loss))
            dio_app_switch(app, title->name);
    } else if (dio_input_device(app).can_quit && dio_menu_confirm(app, "Quit", loss)) {
        dio_app_quit(app);
    }
    if (dio_menu_end(app) || resume || (!asking && dio_action_pressed(app, "pause")))
        dio_app_close(app);
}

static void end_with_back(DioApp *app) {
    bool back = dio_menu_button(app, "Back");
    if (dio_menu_end(app) || back)
        dio_app_close(app);
}

static void reset_sliders(DioSettings *settings, DioSettings usual) {
    settings->volume = usual.volume;
    settings->music = usual.music;
    settings->effects = usual.effects;
    settings->sensitivity = usual.sensitivity;
}

static void update_settings(DioApp *app, void *data) {
    (void)data;
    DioSettings settings = dio_app_settings(app);
    DioDevice device = dio_input_device(app);
    bool player = dio_app_has_player(app);
    dio_menu_begin(app, "Settings");
    if (player) // first, for someone who cannot read the rest
        dio_menu_language(app);
    bool changed = dio_menu_slider(app, "Volume", &settings.volume, 0, 1, 0.05f);
    changed |= dio_menu_slider(app, "Music", &settings.music, 0, 1, 0.05f);
    changed |= dio_menu_slider(app, "Effects", &settings.effects, 0, 1, 0.05f);
    if (device.keyboard)
        changed |= dio_menu_slider(app, "Mouse sensitivity", &settings.sensitivity, 0.1f, 4, 0.1f);
    if (player &&
        dio_menu_button(app, device.keyboard ? "Reset volumes and sensitivity" : "Reset volumes")) {
        reset_sliders(&settings, dio_settings_default(&app->game));
        changed = true;
    }
    changed |= dio_menu_toggle(app, "Invert looking", &settings.invert_look);
    if (device.can_fullscreen)
        changed |= dio_menu_toggle(app, "Fullscreen", &settings.fullscreen);
    changed |= dio_menu_toggle(app, "Full resolution", &settings.native);
    if (player)
        changed |= dio_menu_toggle(app, "Whole-number scaling", &settings.whole_scale);
    if (changed)
        dio_app_set_settings(app, &settings);
    if ((device.keyboard || device.gamepad) && dio_menu_button(app, "Controls"))
        dio_app_open(app, "controls");
    end_with_back(app);
}

static void update_controls(DioApp *app, void *data) {
    (void)data;
    dio_menu_begin(app, "Controls");
    for (int i = 0; i < app->actions.count; i++)
        if (app->actions.items[i].listed &&
            (dio_app_has_player(app) || !app->actions.items[i].only_for_players))
            dio_menu_binding(app, app->actions.items[i].name);
    if (dio_menu_confirm(app, "Reset all",
                         dio_app_has_player(app) ? "The controls that you have chosen will be lost."
                                                 : NULL))
        dio_actions_reset(app);
    end_with_back(app);
}

// There is no backing out: one of the two saves has to stand.
static void update_save_conflict(DioApp *app, void *data) {
    (void)data;
    const DioState *title = dio_states_find(app->game.states, "title");
    dio_menu_style(app)->width = 32 * dio_menu_style(app)->size;
    dio_menu_begin(app, "Saved in another window");
    dio_menu_text(app, "This game is open somewhere else too, and has saved there. Only one of the "
                       "two saves can be kept.\n\n");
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
    {"save", sizeof(SlotsScreen), dio_slots_load, dio_slots_update, dio_slots_draw,
     dio_slots_unload, .still = true, .fields = dio_slots_fields},
    {"load", sizeof(SlotsScreen), dio_slots_load, dio_slots_update, dio_slots_draw,
     dio_slots_unload, .still = true, .fields = dio_slots_fields},
    {.name = SAVE_CONFLICT_STATE, .update = update_save_conflict, .still = true},
    {0},
};
