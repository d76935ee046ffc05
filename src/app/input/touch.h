// Fingers, turned into the events of a mouse and a pad. Replays hold only those events, so nothing
// here may be read by a step.
#pragma once

#include <diorama/app.h>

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

typedef struct Touch {
    Finger fingers[6];
    float spread; // between a pinch's fingers, at the last notch of zoom
    bool shown;   // the sticks and buttons
} Touch;

// Before a step takes its events.
void dio_touch_step(DioApp *app);

// ---- touch_look.c

typedef struct TouchButton {
    const char *action; // NULL if there is none
    DioVec2 center;
    float radius;
} TouchButton;

enum { TOUCH_BUTTONS = DIO_MAX_BUTTONS + 1 }; // the last is for pausing

TouchButton dio_touch_button(const DioApp *app, int index);
float dio_touch_stick_radius(const DioApp *app);

// How far a finger pushes its stick, within the unit circle.
DioVec2 dio_touch_tilt(const DioApp *app, const Finger *finger);

void dio_touch_draw(DioApp *app);
