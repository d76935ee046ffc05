// Fingers, turned into the events of a mouse and a pad. Replays hold only those events, so nothing
// here may be read by a step.
#pragma once

#include "app/input/actions.h"

#include <diorama/menu.h>

typedef enum FingerRole {
    FINGER_NONE,
    FINGER_UNDECIDED, // it may yet be a tap, a drag or half of a pinch
    FINGER_POINTER,
    FINGER_PINCH,
    FINGER_STICK,
    FINGER_BUTTON,
    FINGER_MENU, // a tap, unless it moves, and then it scrolls
} FingerRole;

typedef struct Finger {
    FingerRole role;
    int64_t id;
    DioVec2 start, at;
    int steps;          // that it has been down for
    bool moved;         // further than a tap slips
    bool may_tap;       // on a stick
    bool aims;          // on a button: it has dragged, and works the right stick too
    bool may_slide;     // on a menu: it landed on a slider
    int notches;        // that it has scrolled a menu by
    DioControl control; // of its button, or the first of its stick's four
} Finger;

typedef struct TouchScreen {
    Input *input; // that gets the events
    Finger fingers[6];
    float spread; // between a pinch's fingers, at the last notch of zoom
    bool shown;   // the sticks and buttons
} TouchScreen;

enum { PAUSE_BUTTON = DIO_MAX_BUTTONS, TOUCH_BUTTONS };

// A state's own controls.
typedef struct ReservedAreas {
    DioRect areas[DIO_MAX_RESERVED];
    const Action *actions[DIO_MAX_RESERVED]; // that they press, or NULL
    int count;
} ReservedAreas;

typedef struct TouchButton {
    const Action *action; // NULL if there is none
    DioRect area;
} TouchButton;

// What the top state offers to fingers.
typedef struct TouchLayout {
    DioRect frame;
    DioMenuStyle style;
    const Translation *texts;
    int target; // the least size of a button
    const ReservedAreas *reserved;
    bool looks; // the mouse is captured, so each half of the frame is a stick
    bool walks; // the state reads the left stick

    DioRect menu;   // empty if there is none
    int menu_row;   // its height
    bool on_slider; // the finger at hand is
    bool binding;   // the menu is waiting for a key

    // dio_touch_arrange finds the areas. They are empty for what is not there.
    TouchButton buttons[TOUCH_BUTTONS];
    DioRect left_stick, right_stick;
    DioRect taken[DIO_MAX_RESERVED + TOUCH_BUTTONS + 3]; // all of the above
    int taken_count;
} TouchLayout;

void dio_touch_send(TouchScreen *touch, const TouchLayout *layout, int64_t id, DioTouchPhase phase,
                    DioVec2 at);

// Before a step takes its events.
void dio_touch_step(TouchScreen *touch);

// ---- touch_look.c

// Places the sticks and buttons clear of the state's own controls, its menu and each other.
void dio_touch_arrange(TouchLayout *layout);

// How far a finger pushes its stick, within the unit circle.
DioVec2 dio_touch_tilt(const TouchLayout *layout, const Finger *finger);

void dio_touch_draw(const TouchScreen *touch, const TouchLayout *layout, const DioImage *canvas);
