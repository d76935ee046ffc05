// Input, as a game and its host see it: see <diorama/input.h>.
#include "app/app.h"
#include "base/maths.h"

// ---- Stepping

static void take(DioApp *app, DioEvent event) {
    dio_input_apply(&app->input, event);
    if (event.type == DIO_EVENT_CONTROL && event.y)
        app->uses_pad = control_is_pad((DioControl)event.x);
    if (app->options.record)
        dio_replay_add(&app->recording, app->steps, event);
    app->stale = true;
}

void dio_app_take_input(DioApp *app) {
    dio_touch_step(&app->touch);
    if (dio_app_has_player(app))
        dio_guard_step(&app->guard);
    dio_input_begin_step(&app->input);
    for (ReplayEntry entry; dio_replay_next(&app->playback, app->steps, &entry);)
        if (entry.file.name)
            dio_storage_put(&app->storage, entry.file);
        else
            take(app, entry.event);
    for (DioEvent event; dio_input_next(&app->input, &event);)
        if (dio_screen_takes(app, event))
            take(app, event);
    if (app->input.out_of_memory)
        dio_app_out_of_memory(app);
}

// ---- Actions

Action *dio_app_action(DioApp *app, const char *name) {
    Action *action = app ? dio_actions_find(&app->actions, name) : NULL;
    if (app && !action)
        app_fail(app, DIO_ERROR_DATA, "the game has no action named '%s'", name ? name : "");
    return action;
}

// Drawing must not change a run, so what it asks about is not noted.
static Control ask(const DioApp *app, DioControl control) {
    if (!app || !control_exists((int)control))
        return (Control){0};
    app->noting->controls[control] |= !dio_app_drawing(app);
    return app->input.controls[control];
}

static Control action_state(DioApp *app, const char *name) {
    const Action *action = dio_app_action(app, name);
    for (int slot = 0; action && slot < DIO_MAX_BINDINGS; slot++)
        ask(app, action->controls[slot]);
    return action ? dio_action_state(action, &app->input) : (Control){0};
}

bool dio_action_held(DioApp *app, const char *action) {
    return action_state(app, action).held_steps;
}

bool dio_action_pressed(DioApp *app, const char *action) {
    return action_state(app, action).pressed;
}

bool dio_action_released(DioApp *app, const char *action) {
    Control all = action_state(app, action);
    return all.released && !all.held_steps;
}

float dio_action_amount(DioApp *app, const char *action) {
    return (float)action_state(app, action).value / DIO_CONTROL_FULL;
}

float dio_action_axis(DioApp *app, const char *negative, const char *positive) {
    return dio_action_amount(app, positive) - dio_action_amount(app, negative);
}

DioControl dio_action_binding(DioApp *app, const char *action, int slot) {
    const Action *found = dio_app_action(app, action);
    return found && slot >= 0 && slot < DIO_MAX_BINDINGS ? found->controls[slot] : DIO_NO_CONTROL;
}

void dio_action_bind(DioApp *app, const char *action, int slot, DioControl control) {
    Action *found = dio_app_action(app, action);
    if (!found || slot < 0 || slot >= DIO_MAX_BINDINGS)
        return;
    found->controls[slot] = control_exists((int)control) ? control : DIO_NO_CONTROL;
    dio_settings_changed(app);
}

void dio_actions_reset(DioApp *app) {
    if (!app)
        return;
    for (int i = 0; i < app->actions.count; i++) {
        Action *action = &app->actions.items[i];
        memcpy(action->controls, action->defaults, sizeof action->controls);
    }
    dio_settings_changed(app);
}

// ---- Reading

bool dio_control_held(const DioApp *app, DioControl control) {
    return ask(app, control).held_steps;
}

bool dio_control_pressed(const DioApp *app, DioControl control) {
    return ask(app, control).pressed;
}

float dio_control_amount(const DioApp *app, DioControl control) {
    return (float)ask(app, control).value / DIO_CONTROL_FULL;
}

DioControl dio_input_any_pressed(const DioApp *app) {
    return app ? dio_input_first_pressed(&app->input) : DIO_NO_CONTROL;
}

const char *dio_control_label(const DioApp *app, DioControl control) {
    return app ? dio_input_label(&app->input,
                                 languages_texts(&app->languages, dio_app_drawing(app)), control)
               : "";
}

const char *dio_action_prompt(DioApp *app, const char *action) {
    const Action *found = dio_app_action(app, action);
    if (!found)
        return "";
    if (dio_input_is_touch(app))
        return dio_translate(app, dio_action_label(found));
    for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++)
        if (found->controls[slot] && control_is_pad(found->controls[slot]) == app->uses_pad)
            return dio_control_label(app, found->controls[slot]);
    return dio_control_label(app, dio_action_first_control(found));
}

DioPointer dio_input_pointer(const DioApp *app) {
    if (!app)
        return (DioPointer){0};
    DioPointer pointer = app->input.pointer;
    pointer.inside = pointer.x >= 0 && pointer.x < app->game.width && pointer.y >= 0 &&
                     pointer.y < app->game.height && !app->layers[app->top].captures_mouse;
    return pointer;
}

static DioVec2 degrees_a_count(const DioApp *app) {
    DioSettings settings = dio_app_settings(app);
    float degrees = -DIO_LOOK_DEGREES * settings.sensitivity;
    return (DioVec2){degrees, settings.invert_look ? -degrees : degrees};
}

DioVec2 dio_input_look(const DioApp *app) {
    if (!app || app->current != app->top)
        return (DioVec2){0};
    DioVec2 counts =
        dio_app_drawing(app) ? dio_input_waiting_motion(&app->input) : app->input.motion;
    DioVec2 unit = degrees_a_count(app);
    return (DioVec2){counts.x * unit.x, counts.y * unit.y};
}

bool dio_input_is_touch(const DioApp *app) {
    return app && app->touch.shown;
}

bool dio_input_edit_text(const DioApp *app, char *text, size_t size) {
    if (!app || !text)
        return false;
    app->noting->text = true;
    return dio_input_type_into(&app->input, text, size);
}

DioDevice dio_input_device(const DioApp *app) {
    return app ? app->input.device : dio_device_default();
}

int dio_input_target_size(const DioApp *app) {
    return dio_device_target_size(dio_input_device(app));
}

int dio_input_text_scale(const DioApp *app) {
    return dio_device_text_scale(dio_input_device(app));
}

bool dio_app_uses_control(const DioApp *app, DioControl control) {
    if (!app || !control_exists((int)control))
        return false;
    bool bound = false;
    for (int i = 0; i < app->actions.count; i++)
        bound |= dio_action_has(&app->actions.items[i], control);
    return bound || app->interest.controls[control] || app->layers[app->top].menu.listening;
}

// ---- Sending

bool dio_app_listens(const DioApp *app) {
    return app && !app->options.replay;
}

void dio_input_send(DioApp *app, DioEvent event) {
    if (!dio_app_listens(app))
        return;
    if (event.type == DIO_EVENT_CONTROL && event.y)
        app->touch.shown = false; // a key or the mouse has taken over
    dio_input_queue(&app->input, event);
}

void dio_input_send_action(DioApp *app, const char *action, bool held) {
    DioControl control = dio_action_binding(app, action, 0);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, held ? DIO_CONTROL_FULL : 0});
}

void dio_input_send_tap(DioApp *app, DioControl control) {
    if (!dio_app_listens(app))
        return;
    app->touch.shown = false;
    dio_input_queue_tap(&app->input, control);
}

void dio_input_send_click(DioApp *app, int x, int y) {
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, x, y});
    dio_input_send_tap(app, DIO_MOUSE_LEFT);
}

void dio_input_send_look(DioApp *app, DioVec2 degrees) {
    DioVec2 unit = degrees_a_count(app);
    int x = floor_i(degrees.x / unit.x + 0.5f), y = floor_i(degrees.y / unit.y + 0.5f);
    if (x || y)
        dio_input_send(app, (DioEvent){DIO_EVENT_MOTION, x, y});
}

void dio_input_send_device(DioApp *app, DioDevice device) {
    if (dio_app_listens(app) && device.touch != dio_device_from_event(app->input.sent_device).touch)
        app->touch.shown = device.touch;
    dio_input_send(app, dio_device_to_event(device));
}
