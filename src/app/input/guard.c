// A screen that the player asked for takes keys at once, and drops only the second half of a double
// click. One that came by itself drops all until they can have seen it, and then any tapping that
// has carried on, until they pause or point elsewhere.
#include "app/input/guard.h"

#include <diorama/app.h>

#include <stdlib.h>

enum {
    DOUBLE_CLICK_STEPS = DIO_STEP_RATE * 4 / 10,
    REACTION_STEPS = DIO_STEP_RATE * 5 / 10,
    TAPPING_STEPS = DIO_STEP_RATE * 6 / 10, // between presses, at most
};

static void count_down(int *steps) {
    *steps -= *steps > 0;
}

void dio_guard_step(PressGuard *guard) {
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        count_down(&guard->presses[i].steps_left);
    count_down(&guard->deaf_steps);
    count_down(&guard->double_click_steps);
    guard->deliberate = false;
}

bool dio_guard_allows(PressGuard *guard, GuardedPress press) {
    RecentPress *last = &guard->presses[press.control];
    bool repeated = last->steps_left > 0, doubled = false;
    if (press.control == DIO_MOUSE_LEFT) {
        repeated &= abs(press.pointer.x - guard->click_x) <= press.reach &&
                    abs(press.pointer.y - guard->click_y) <= press.reach;
        doubled = repeated && guard->double_click_steps > 0;
        guard->click_x = press.pointer.x;
        guard->click_y = press.pointer.y;
    }
    bool deaf = guard->deaf_steps > 0, carried = last->carried && (repeated || deaf);
    bool allowed = !press.answers || !(deaf || carried || doubled);
    *last = (RecentPress){TAPPING_STEPS, repeated && !press.on_menu, carried};
    guard->deliberate |= allowed && (press.on_menu || !repeated);
    return allowed;
}

// Some buttons act when the click ends.
void dio_guard_release(PressGuard *guard, DioControl control) {
    guard->deliberate |= control == DIO_MOUSE_LEFT && !guard->presses[control].repeated;
}

void dio_guard_new_screen(PressGuard *guard, ScreenKind kind) {
    guard->deliberate &= kind != SCREEN_SUDDEN;
    bool waits = kind != SCREEN_PLAY, sudden = waits && !guard->deliberate;
    guard->deaf_steps = sudden ? REACTION_STEPS : 0;
    int since_click = TAPPING_STEPS - guard->presses[DIO_MOUSE_LEFT].steps_left;
    guard->double_click_steps = guard->deliberate ? DOUBLE_CLICK_STEPS - since_click : 0;
    for (int i = 0; i < DIO_CONTROL_COUNT; i++) {
        RecentPress *press = &guard->presses[i];
        press->carried = press->steps_left > 0 && (sudden || (waits && press->repeated));
        if (guard->deliberate && !press->carried && i != DIO_MOUSE_LEFT)
            press->steps_left = 0; // so that Escape can open and close a menu at any pace
    }
}

bool dio_guard_is_timing(const PressGuard *guard) {
    for (int i = 0; i < DIO_CONTROL_COUNT; i++)
        if (guard->presses[i].steps_left > 0)
            return true;
    return guard->deaf_steps > 0;
}
