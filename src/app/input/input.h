// Events waiting for a step, and what the last step made of them.
#pragma once

#include "base/array.h"

#include <diorama/input.h>

typedef struct Control {
    int value;      // 0 to DIO_CONTROL_FULL, or that for each notch of the wheel
    int held_steps; // 0 if it is not held
    bool pressed, released;
} Control;

typedef struct Input {
    ARRAY(DioEvent) waiting;
    int sent[DIO_CONTROL_COUNT]; // each control's value once all of those have been taken
    bool sent_unfocused;         // likewise
    Control controls[DIO_CONTROL_COUNT];
    DioPointer pointer;
    DioVec2 motion; // counts of the mouse
    int typed[32], typed_count;
    bool focus_lost; // in this step
    bool unfocused;
} Input;

// Takes one step's events, from those waiting or from the replay, and records them.
void dio_input_step(DioApp *app);

// Forgets what happened in this step, but not what is held.
void dio_input_settle(Input *input);

bool dio_input_any_held(const Input *input);

// ---- Actions

typedef struct Action {
    const char *name, *label;
    DioControl controls[DIO_MAX_BINDINGS], defaults[DIO_MAX_BINDINGS];
    bool listed; // in the controls menu
} Action;

bool dio_actions_create(DioApp *app, DioError *error);

// Ends the game, and gives NULL, if there is none of that name.
Action *dio_action_find(DioApp *app, const char *name);

static inline bool control_exists(int control) {
    return control > DIO_NO_CONTROL && control < DIO_CONTROL_COUNT;
}

static inline bool control_is_pad(DioControl control) {
    return control >= DIO_PAD_A;
}
