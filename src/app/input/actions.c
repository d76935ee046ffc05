#include "app/input/actions.h"

#include "base/error.h"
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
    {"show_log", "What was said", {DIO_KEY_L, DIO_PAD_BACK}},
    {"show_things", "Show what can be clicked", {DIO_KEY_H, DIO_PAD_X}},
};

Action *dio_actions_find(const Actions *actions, const char *name) {
    for (int i = 0; name && i < actions->count; i++)
        if (strcmp(actions->items[i].name, name) == 0)
            return &actions->items[i];
    return NULL;
}

bool dio_action_has(const Action *action, DioControl control) {
    for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++)
        if (action->controls[slot] == control)
            return true;
    return false;
}

DioControl dio_action_first_control(const Action *action) {
    for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++)
        if (action->controls[slot])
            return action->controls[slot];
    return DIO_NO_CONTROL;
}

const char *dio_action_label(const Action *action) {
    return action->label ? action->label : action->name;
}

// The game's own come first, in its order, and the standard ones fill their gaps.
static bool add(Actions *actions, const DioAction *wanted, bool listed, DioError *error) {
    if (!dio_actions_find(actions, wanted->name) &&
        !array_push(actions, (Action){.name = wanted->name, .listed = listed}))
        return dio_out_of_memory(error);
    Action *action = dio_actions_find(actions, wanted->name);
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

bool dio_actions_create(Actions *actions, const DioAction *own, DioError *error) {
    for (; own && own->name; own++)
        if (!add(actions, own, true, error))
            return false;
    bool listed = actions->count == 0;
    for (int i = 0; i < COUNT_OF(standard); i++) {
        listed &= strcmp(standard[i].name, "click") != 0; // it and the rest work the interface
        if (!add(actions, &standard[i], listed, error))
            return false;
        Action *action = dio_actions_find(actions, standard[i].name);
        action->only_for_players =
            action->label == standard[i].label && strstr(action->name, "show_");
    }
    return true;
}

// A key replaces the action's first key, and a gamepad's button its first button.
static int slot_for(const Action *action, DioControl control) {
    int slot = DIO_MAX_BINDINGS - 1;
    for (int i = slot; i >= 0; i--)
        if (!action->controls[i])
            slot = i;
    for (int i = DIO_MAX_BINDINGS - 1; i >= 0; i--)
        if (action->controls[i] && control_is_pad(action->controls[i]) == control_is_pad(control))
            slot = i;
    return slot;
}

DioControl dio_actions_rebind(Actions *actions, Action *action, DioControl control) {
    int slot = slot_for(action, control);
    DioControl old = action->controls[slot];
    for (int i = 0; i < actions->count; i++) {
        Action *other = &actions->items[i];
        for (int k = 0; other->listed && k < DIO_MAX_BINDINGS; k++)
            if (other->controls[k] == control)
                other->controls[k] = old;
    }
    action->controls[slot] = control;
    return old;
}

Control dio_action_state(const Action *action, const Input *input) {
    Control all = {0};
    for (int slot = 0; action && slot < DIO_MAX_BINDINGS; slot++) {
        const Control *one = &input->controls[action->controls[slot]];
        all.value = max_i(all.value, one->value);
        all.held_steps = max_i(all.held_steps, one->held_steps);
        all.pressed |= one->pressed;
        all.released |= one->released;
    }
    return all;
}
