// Keeps a press that was meant for one screen from acting on the next. It drops a player's events
// before they are recorded, so nothing here may be read by a step.
#pragma once

#include "app/input/input.h"

typedef enum ScreenKind {
    SCREEN_PLAY,    // where tapping is the game
    SCREEN_WAITING, // for the player to read it and answer
    SCREEN_SUDDEN,  // the same, and they cannot have expected it
} ScreenKind;

// What is left of a control's last press.
typedef struct RecentPress {
    int steps_left; // in which another would be the same run of taps
    bool repeated;  // it was not the first of its run, nor a choice from a menu
    bool carried;   // the run began on an earlier screen
} RecentPress;

typedef struct PressGuard {
    RecentPress presses[DIO_CONTROL_COUNT];
    int click_x, click_y;
    int deaf_steps;         // left in which the player cannot have seen the new screen
    int double_click_steps; // left in which a click would be the second half of one
    bool deliberate;        // this step has a press that was meant for what is on show
} PressGuard;

// What the guard must know of a press.
typedef struct GuardedPress {
    DioControl control;
    bool answers;       // screens, as a click or Enter does. Others are never dropped
    bool on_menu;       // which is on show
    DioPointer pointer; // for a click
    int reach;          // pixels within which two clicks are in the same place
} GuardedPress;

// Before a step takes its events.
void dio_guard_step(PressGuard *guard);

bool dio_guard_allows(PressGuard *guard, GuardedPress press);
void dio_guard_release(PressGuard *guard, DioControl control);
void dio_guard_new_screen(PressGuard *guard, ScreenKind kind);

// Its clock is the steps, so they must go on while this is true.
bool dio_guard_is_timing(const PressGuard *guard);
