// Events waiting for a step, and what the last step made of them.
#pragma once

#include "app/input/device.h"
#include "asset/catalog/translation.h"
#include "base/array.h"

#include <diorama/input.h>

typedef struct Control {
    int value;      // 0 to DIO_CONTROL_FULL, or that for each notch of the wheel
    int held_steps; // 0 if it is not held
    bool pressed, released;
} Control;

typedef struct Input {
    ARRAY(DioEvent) waiting;
    int taken;                   // of those, by this step
    int sent[DIO_CONTROL_COUNT]; // each control's value once all of them have been taken
    bool sent_unfocused;         // likewise
    DioEvent sent_device;        // likewise
    bool out_of_memory;          // so an event was lost

    Control controls[DIO_CONTROL_COUNT];
    DioPointer pointer; // without `inside`
    DioVec2 motion;     // counts of the mouse
    int typed[32], typed_count;
    bool focus_lost; // in this step
    bool unfocused;
    DioDevice device;

    // The host's names for keys, or NULL
    const char *(*key_label)(DioControl key, void *host);
    void *host;
} Input;

void dio_input_queue(Input *input, DioEvent event);
void dio_input_queue_tap(Input *input, DioControl control);

// A step begins, and then applies each event that is next, or that a replay has for it.
void dio_input_begin_step(Input *input);
bool dio_input_next(Input *input, DioEvent *event);
void dio_input_apply(Input *input, DioEvent event);

// Whether applying it would press or release a button.
bool dio_input_flips(const Input *input, DioEvent event);

// Forgets what happened in this step, but not what is held.
void dio_input_settle(Input *input);

bool dio_input_any_held(const Input *input);
DioControl dio_input_first_pressed(const Input *input);
DioVec2 dio_input_waiting_motion(const Input *input);
bool dio_input_type_into(const Input *input, char *text, size_t size);

// ---- labels.c
const char *dio_input_label(const Input *input, const Translation *texts, DioControl control);

static inline bool control_exists(int control) {
    return control > DIO_NO_CONTROL && control < DIO_CONTROL_COUNT;
}

static inline bool control_is_pad(DioControl control) {
    return control >= DIO_PAD_A;
}
