// Fingers, turned into the events of a mouse and a pad. Replays hold only those events, so nothing
// here may be read by a step.
#pragma once

#include "app/input/actions.h"

#include <diorama/app.h>
#include <diorama/text.h>

typedef enum FingerRole {
    FINGER_NONE,
    FINGER_UNDECIDED, // it may yet be a tap, a drag or half of a pinch
    FINGER_POINTER,
    FINGER_PINCH,
    FINGER_STICK,
    FINGER_BUTTON,
} FingerRole;

typedef struct Finger {
    FingerRole role;
    int64_t id;
    DioVec2 start, at;
    int steps;          // that it has been down for
    bool moved;         // further than a tap slips
    DioControl control; // of its button, or the first of its stick's four
} Finger;

typedef struct TouchScreen {
    Input *input; // that gets the events
    Finger fingers[6];
    float spread; // between a pinch's fingers, at the last notch of zoom
    bool shown;   // the sticks and buttons
} TouchScreen;

enum { TOUCH_BUTTONS = DIO_MAX_BUTTONS + 1 }; // the last is for pausing

// What the top state offers to fingers.
typedef struct TouchLayout {
    DioRect frame;
    bool sticks;
    const Action *buttons[TOUCH_BUTTONS]; // NULL where there is none
} TouchLayout;

void dio_touch_send(TouchScreen *touch, const TouchLayout *layout, int64_t id, DioTouchPhase phase,
                    DioVec2 at);

// Before a step takes its events.
void dio_touch_step(TouchScreen *touch);

// ---- touch_look.c

typedef struct TouchButton {
    const Action *action; // NULL if there is none
    DioVec2 center;
    float radius;
} TouchButton;

TouchButton dio_touch_button(const TouchLayout *layout, int index);

// How far a finger pushes its stick, within the unit circle.
DioVec2 dio_touch_tilt(const TouchLayout *layout, const Finger *finger);

void dio_touch_draw(const TouchScreen *touch, const TouchLayout *layout, const DioImage *canvas,
                    DioTextStyle labels);
