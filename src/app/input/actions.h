// Named actions, and the controls that they are bound to.
#pragma once

#include "app/input/input.h"

typedef struct Action {
    const char *name, *label;
    DioControl controls[DIO_MAX_BINDINGS], defaults[DIO_MAX_BINDINGS];
    bool listed;           // in the controls menu
    bool only_for_players; // is it listed there: bots and their replays count the rows
} Action;

typedef ARRAY(Action) Actions;

// The game's own, which may be NULL, and the standard ones.
bool dio_actions_create(Actions *actions, const DioAction *own, DioError *error);

Action *dio_actions_find(const Actions *actions, const char *name); // or NULL

const char *dio_action_label(const Action *action);
bool dio_action_has(const Action *action, DioControl control);
DioControl dio_action_first_control(const Action *action); // or DIO_NO_CONTROL

// Gives the action a control in place of its first of that kind. Any other listed action that had
// the control gets the old one, which is returned.
DioControl dio_actions_rebind(Actions *actions, Action *action, DioControl control);

// All of an action's controls as one. `action` may be NULL.
Control dio_action_state(const Action *action, const Input *input);
