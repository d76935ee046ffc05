// The stack of states: loading, updating and unloading them.
#include "app/app.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

const DioState *dio_states_find(const DioState *states, const char *name) {
    for (; name && states->name; states++)
        if (strcmp(states->name, name) == 0)
            return states;
    return NULL;
}

static const DioState *find(DioApp *app, const char *name) {
    const DioState *state = dio_states_find(app->game.states, name);
    if (!state)
        state = dio_states_find(app->ready_states, name);
    if (!state)
        app_fail(app, DIO_ERROR_DATA, "the game has no state named '%s'", name ? name : "");
    return state;
}

void dio_app_switch(DioApp *app, const char *state) {
    if (app)
        app->change = (StateChange){.state = find(app, state)};
}

void dio_app_open(DioApp *app, const char *overlay) {
    if (app)
        app->change.overlay = find(app, overlay);
}

void dio_app_close(DioApp *app) {
    if (app)
        app->change.closes++;
}

bool dio_state_entry_take(const DioApp *app, StateEntry *entry, DioError *error) {
    *entry = (StateEntry){app->random, app->clock, NULL};
    if (!app->game.fields || !app->game.size)
        return true;
    if ((entry->game_data = dio_allocate(1, app->game.size, error)))
        memcpy(entry->game_data, app->layers[0].data, app->game.size);
    return entry->game_data;
}

void dio_states_push(DioApp *app, const DioState *state) {
    if (app->top + 1 == COUNT_OF(app->layers))
        app_fail(app, DIO_ERROR_LIMIT, "more than %d overlays", DIO_MAX_OVERLAYS);
    void *data = app->failure.code ? NULL : dio_allocate(1, state->size + 1, &app->failure);
    StateEntry entry;
    if (!data || !dio_state_entry_take(app, &entry, &app->failure)) {
        free(data);
        return;
    }
    app->current = ++app->top;
    app->layers[app->top] = (StateLayer){.state = state,
                                         .data = data,
                                         .entry = entry,
                                         .saved_at = -1,
                                         .menu.style = app->layers[0].menu.style,
                                         .captures_mouse = state->captures_mouse,
                                         .saved = app->layers[0].saved};
    DioError error = {DIO_ERROR_DATA, "it could not be loaded"};
    app->callbacks++;
    if (state->load && !state->load(app, data, &error))
        dio_app_fail(app, &error);
    app->callbacks--;
    StateLayer *layer = &app->layers[app->top];
    for (int i = 0, scenes = 0; i < layer->resources.count; i++)
        if (layer->resources.items[i].kind == RESOURCE_SCENE)
            layer->resources.items[i].from_load = ++scenes;
    if (!app->game.equip && !app->failure.code)
        dio_equipment_note(layer, &app->failure);
}

void dio_states_pop(DioApp *app) {
    assert(app->top > 0 && app->current == app->top);
    StateLayer *layer = &app->layers[app->top];
    app->callbacks++;
    if (layer->state->unload)
        layer->state->unload(app, layer->data);
    dio_resources_free(app, layer);
    app->callbacks--;
    if (!app->reload.restarting) {
        dio_unwatch(&app->reload.watched, app->top, false);
        if (app->top == 1)
            dio_carry_clear(&app->reload.carried);
    }
    free(layer->menu.rows.items);
    free(layer->question.menu.rows.items);
    dio_scene_destroy(layer->equipment);
    free(layer->entry.game_data);
    free(layer->data);
    app->current = --app->top;
}

void dio_states_unload(DioApp *app) {
    while (app->top > 0)
        dio_states_pop(app);
}

static bool change_is_due(const DioApp *app) {
    return app->change.closes || app->change.state || app->change.overlay;
}

void dio_states_change(DioApp *app) {
    StateChange change = app->change;
    app->change = (StateChange){0};
    for (; change.closes > 0 && app->top > 1; change.closes--)
        dio_states_pop(app);
    if (change.state) {
        dio_states_unload(app);
        dio_states_push(app, change.state);
    }
    if (change.overlay)
        dio_states_push(app, change.overlay);
    app->stale = true;
}

static void note_new_screen(DioApp *app) {
    dio_screen_changed(app, dio_app_is_playing(app) ? SCREEN_PLAY : SCREEN_WAITING);
}

// A menu that comes or goes, asks a question or waits for a key is a new screen too.
static int menu_page(const StateLayer *layer) {
    return !layer->menu.shown ? 0 : layer->question.open ? 1 : layer->menu.listening ? 2 : 3;
}

static void update(DioApp *app, int index) {
    StateLayer *layer = &app->layers[index];
    int page = menu_page(layer);
    layer->reserved.count = 0;
    app->current = index;
    layer->menu.was_shown = layer->menu.shown;
    layer->menu.shown = false;
    app->interest = (Interest){0};
    app->callbacks++;
    if (layer->state->update)
        layer->state->update(app, layer->data);
    dio_scenes_step(app, layer);
    app->callbacks--;
    layer->updates++;
    app->current = app->top;
    layer->question.open &= layer->menu.shown;
    layer->menu.listening &= layer->menu.shown;
    if (menu_page(layer) != page)
        note_new_screen(app);
}

static void update_the_new(DioApp *app) {
    for (int i = 1; i <= app->top && !app->failure.code; i++)
        if (app->layers[i].updates == 0)
            update(app, i);
}

void dio_states_restart(DioApp *app, const DioState *state) {
    app->change = (StateChange){.state = state};
    dio_states_change(app);
    dio_input_settle(&app->input);
    update_the_new(app);
}

// Escape pauses unless the state has a use for it. In replays of the first format it did not.
static bool escape_is_unused(const DioApp *app) {
    return app->input.controls[DIO_KEY_ESCAPE].pressed && !app->interest.controls[DIO_KEY_ESCAPE] &&
           !change_is_due(app) && !app->ended && !app->first_format;
}

// A game that says nothing of pausing gets the ready-made menu, wherever it shows none of its own.
static const char *default_pause(const DioApp *app) {
    for (const DioState *state = app->game.states; state->name; state++)
        if (state->pause)
            return NULL;
    return app->top == 1 && !dio_app_menu(app) ? "pause" : NULL;
}

void dio_states_update(DioApp *app) {
    const char *pause = app->layers[app->top].state->pause;
    if (pause && (app->input.focus_lost || dio_action_pressed(app, "pause")))
        dio_app_open(app, pause);
    else if (!change_is_due(app) && dio_storage_conflict(&app->storage) &&
             !dio_app_state_data(app, SAVE_CONFLICT_STATE) && app->top <= DIO_MAX_OVERLAYS)
        dio_app_open(app, SAVE_CONFLICT_STATE);
    if (!change_is_due(app))
        update(app, app->top);
    if (escape_is_unused(app) && (pause || (pause = default_pause(app))))
        dio_app_open(app, pause);
    if (change_is_due(app) && !app->failure.code) {
        bool was_playing = dio_app_is_playing(app);
        dio_states_change(app);
        if (!was_playing || !dio_app_is_playing(app)) // from one level to the next, play goes on
            note_new_screen(app);
        dio_input_settle(&app->input); // the press that led here must not act twice
    }
    update_the_new(app);
}

const char *dio_app_state(const DioApp *app) {
    return app && app->top > 0 ? app->layers[1].state->name : "";
}

const char *dio_app_overlay(const DioApp *app) {
    return app && app->top > 1 ? app->layers[app->top].state->name : NULL;
}

void *dio_app_state_data(const DioApp *app, const char *state) {
    for (int i = app && state ? app->top : 0; i > 0; i--)
        if (strcmp(app->layers[i].state->name, state) == 0)
            return app->layers[i].data;
    return NULL;
}

float dio_app_state_seconds(const DioApp *app) {
    return app ? (float)app->layers[app->current].updates / DIO_STEP_RATE : 0;
}

void dio_app_mark_saved(DioApp *app, bool saved) {
    if (app)
        app->layers[app->top ? 1 : 0].saved = saved;
}

void dio_app_capture_mouse(DioApp *app, bool captured) {
    if (app)
        app->layers[app->current].captures_mouse = captured;
}
