// Named actions, and the controls that they are bound to.
#include "app/app.h"
#include "base/maths.h"

#include <string.h>

static const DioAction standard[] = {
    {"forward", "Forward", {DIO_KEY_W, DIO_KEY_UP, DIO_PAD_LEFT_STICK_UP}},
    {"back", "Backward", {DIO_KEY_S, DIO_KEY_DOWN, DIO_PAD_LEFT_STICK_DOWN}},
    {"left", "Left", {DIO_KEY_A, DIO_PAD_LEFT_STICK_LEFT}},
    {"right", "Right", {DIO_KEY_D, DIO_PAD_LEFT_STICK_RIGHT}},
    {"turn_left", "Turn left", {DIO_KEY_LEFT, DIO_KEY_Q, DIO_PAD_RIGHT_STICK_LEFT}},
    {"turn_right", "Turn right", {DIO_KEY_RIGHT, DIO_KEY_E, DIO_PAD_RIGHT_STICK_RIGHT}},
    {"look_up", "Look up", {DIO_KEY_PAGE_UP, DIO_PAD_RIGHT_STICK_UP}},
    {"look_down", "Look down", {DIO_KEY_PAGE_DOWN, DIO_PAD_RIGHT_STICK_DOWN}},
    {"run", "Run", {DIO_KEY_LEFT_SHIFT, DIO_PAD_LEFT_STICK}},
    {"jump", "Jump", {DIO_KEY_SPACE, DIO_PAD_A}},
    {"use", "Use", {DIO_KEY_F, DIO_PAD_X}},
    {"view", "Change view", {DIO_KEY_TAB, DIO_PAD_Y}},
    {"click", "Click", {DIO_MOUSE_LEFT}},
    {"drag", "Pan", {DIO_MOUSE_RIGHT, DIO_MOUSE_MIDDLE}},
    {"zoom_in", "Zoom in", {DIO_KEY_EQUALS, DIO_WHEEL_UP, DIO_PAD_RIGHT_BUMPER}},
    {"zoom_out", "Zoom out", {DIO_KEY_MINUS, DIO_WHEEL_DOWN, DIO_PAD_LEFT_BUMPER}},
    {"pause", "Pause", {DIO_KEY_P, DIO_PAD_START}},
    {"accept", "Accept", {DIO_KEY_ENTER, DIO_KEY_KEYPAD_ENTER, DIO_KEY_SPACE, DIO_PAD_A}},
    {"cancel", "Cancel", {DIO_KEY_ESCAPE, DIO_PAD_B}},
};

static Action *find(const DioApp *app, const char *name) {
    for (int i = 0; i < app->actions.count; i++)
        if (strcmp(app->actions.items[i].name, name) == 0)
            return &app->actions.items[i];
    return NULL;
}

// The game's own come first, in its order, and the standard ones fill their gaps.
static bool add(DioApp *app, const DioAction *wanted, bool listed, DioError *error) {
    if (!find(app, wanted->name) &&
        !array_push(&app->actions, (Action){.name = wanted->name, .listed = listed}))
        return dio_out_of_memory(error);
    Action *action = find(app, wanted->name);
    if (!action->label)
        action->label = wanted->label;
    for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++)
        if (wanted->controls[slot] && !control_exists((int)wanted->controls[slot]))
            return dio_fail(error, DIO_ERROR_DATA, "the action '%s' has an unknown control",
                            wanted->name);
    if (!action->defaults[0]) {
        memcpy(action->defaults, wanted->controls, sizeof action->defaults);
        memcpy(action->controls, wanted->controls, sizeof action->controls);
    }
    return true;
}

bool dio_actions_create(DioApp *app, DioError *error) {
    for (const DioAction *own = app->game.actions; own && own->name; own++)
        if (!add(app, own, true, error))
            return false;
    bool listed = app->actions.count == 0;
    for (int i = 0; i < COUNT_OF(standard); i++) {
        listed &= strcmp(standard[i].name, "click") != 0; // it and the rest work the interface
        if (!add(app, &standard[i], listed, error))
            return false;
    }
    return true;
}

Action *dio_action_find(DioApp *app, const char *name) {
    Action *action = find(app, name);
    if (!action)
        app_fail(app, DIO_ERROR_DATA, "the game has no action named '%s'", name);
    return action;
}

// All of an action's controls as one.
static Control combined(DioApp *app, const char *name) {
    const Action *action = dio_action_find(app, name);
    Control all = {0};
    for (int slot = 0; action && slot < DIO_MAX_BINDINGS; slot++) {
        const Control *one = &app->input.controls[action->controls[slot]];
        all.value = max_i(all.value, one->value);
        all.held_steps = max_i(all.held_steps, one->held_steps);
        all.pressed |= one->pressed;
        all.released |= one->released;
    }
    return all;
}

bool dio_action_held(DioApp *app, const char *action) {
    return combined(app, action).held_steps;
}

bool dio_action_pressed(DioApp *app, const char *action) {
    return combined(app, action).pressed;
}

bool dio_action_released(DioApp *app, const char *action) {
    Control all = combined(app, action);
    return all.released && !all.held_steps;
}

float dio_action_amount(DioApp *app, const char *action) {
    return (float)combined(app, action).value / DIO_CONTROL_FULL;
}

float dio_action_axis(DioApp *app, const char *negative, const char *positive) {
    return dio_action_amount(app, positive) - dio_action_amount(app, negative);
}

DioControl dio_action_binding(DioApp *app, const char *action, int slot) {
    const Action *found = dio_action_find(app, action);
    return found && slot >= 0 && slot < DIO_MAX_BINDINGS ? found->controls[slot] : DIO_NO_CONTROL;
}

void dio_action_bind(DioApp *app, const char *action, int slot, DioControl control) {
    Action *found = dio_action_find(app, action);
    if (!found || slot < 0 || slot >= DIO_MAX_BINDINGS)
        return;
    found->controls[slot] = control_exists((int)control) ? control : DIO_NO_CONTROL;
    dio_settings_changed(app);
}

void dio_actions_reset(DioApp *app) {
    for (int i = 0; i < app->actions.count; i++) {
        Action *action = &app->actions.items[i];
        memcpy(action->controls, action->defaults, sizeof action->controls);
    }
    dio_settings_changed(app);
}
