// What each finger means.
#include "app/input/touch.h"

#include "app/panel/panel.h"
#include "base/maths.h"

#include <stdlib.h>

// A finger at rest waits this long for a second one before it presses the mouse's button, and one
// on a stick is a tap if it lifts within the other.
enum { PINCH_WAIT = DIO_STEP_RATE / 6, TAP_STEPS = DIO_STEP_RATE / 4 };

static const float slip = 0.02f;        // of the frame's height, that a tap may move
static const float pinch_notch = 1.15f; // the zoom that a notch of the wheel gives

static void send_control(TouchScreen *touch, DioControl control, float amount) {
    int value = floor_i(clamp_f(amount, 0, 1) * DIO_CONTROL_FULL + 0.5f);
    dio_input_queue(touch->input, (DioEvent){DIO_EVENT_CONTROL, (int)control, value});
}

static void point(TouchScreen *touch, DioVec2 at) {
    dio_input_queue(touch->input, (DioEvent){DIO_EVENT_POINTER, floor_i(at.x), floor_i(at.y)});
}

static float distance(DioVec2 a, DioVec2 b) {
    return vec2_length(vec2_sub(a, b));
}

// The first finger in that role, other than `but`.
static Finger *find_role(TouchScreen *touch, FingerRole role, const Finger *but) {
    for (int i = 0; i < COUNT_OF(touch->fingers); i++)
        if (touch->fingers[i].role == role && &touch->fingers[i] != but)
            return &touch->fingers[i];
    return NULL;
}

static Finger *find_id(TouchScreen *touch, int64_t id) {
    for (int i = 0; i < COUNT_OF(touch->fingers); i++)
        if (touch->fingers[i].role && touch->fingers[i].id == id)
            return &touch->fingers[i];
    return NULL;
}

static void push_stick(TouchScreen *touch, DioControl stick, DioVec2 tilt) {
    // Aiming needs the finer control near the centre.
    if (stick == DIO_PAD_RIGHT_STICK_LEFT)
        tilt = vec2_scale(tilt, vec2_length(tilt));
    float amounts[] = {-tilt.x, tilt.x, -tilt.y, tilt.y};
    for (int i = 0; i < COUNT_OF(amounts); i++)
        send_control(touch, (DioControl)((int)stick + i), amounts[i]);
}

static void press(TouchScreen *touch, Finger *finger) {
    finger->role = FINGER_POINTER;
    send_control(touch, DIO_MOUSE_LEFT, 1);
}

// Two fingers pan as the middle button does, and zoom as the wheel does.
static void pinch(TouchScreen *touch, const Finger *one, const Finger *other) {
    point(touch, vec2_scale(vec2_add(one->at, other->at), 0.5f));
    send_control(touch, DIO_MOUSE_MIDDLE, 1);
    float spread = max_f(distance(one->at, other->at), 1), *last = &touch->spread;
    while (spread >= *last * pinch_notch) {
        dio_input_queue_tap(touch->input, DIO_WHEEL_UP);
        *last *= pinch_notch;
    }
    while (spread <= *last / pinch_notch) {
        dio_input_queue_tap(touch->input, DIO_WHEEL_DOWN);
        *last /= pinch_notch;
    }
}

static bool is_over(const Finger *finger, DioRect area) {
    return rect_has(area, floor_i(finger->at.x), floor_i(finger->at.y));
}

// Thumbs are not exact, so the engine's buttons reach a little past their edges.
static bool is_near(const Finger *finger, DioRect area) {
    return is_over(finger, rect_grown(area, area.height / 6));
}

// The index of the state's own control under a finger, or -1. Those with an action come first.
static int reserved_under(const ReservedAreas *reserved, const Finger *finger) {
    int found = -1;
    for (int i = 0; i < reserved->count; i++)
        if (is_over(finger, reserved->areas[i]) && (found < 0 || reserved->actions[i]))
            found = i;
    return found;
}

static const Action *button_under(const TouchLayout *layout, const Finger *finger) {
    const Action *found = NULL;
    for (int i = 0; i < TOUCH_BUTTONS; i++) {
        const TouchButton *button = &layout->buttons[i];
        if (found ? is_over(finger, button->area) : is_near(finger, button->area))
            found = button->action;
    }
    return found;
}

static void take_stick(Finger *finger, bool left, bool may_tap) {
    finger->role = FINGER_STICK;
    finger->control = left ? DIO_PAD_LEFT_STICK_LEFT : DIO_PAD_RIGHT_STICK_LEFT;
    finger->may_tap = may_tap;
}

static void land_as_pointer(TouchScreen *touch, const TouchLayout *layout, Finger *finger) {
    Finger *first = find_role(touch, FINGER_UNDECIDED, NULL);
    if (first) {
        first->role = finger->role = FINGER_PINCH;
        touch->spread = max_f(distance(first->at, finger->at), 1);
        pinch(touch, first, finger);
    } else if (!find_role(touch, FINGER_POINTER, NULL) && !find_role(touch, FINGER_PINCH, NULL) &&
               !find_role(touch, FINGER_MENU, NULL)) {
        finger->role = is_over(finger, layout->menu) ? FINGER_MENU : FINGER_UNDECIDED;
        finger->may_slide = layout->on_slider;
        point(touch, finger->at);
    }
}

static void land(TouchScreen *touch, const TouchLayout *layout, Finger *finger) {
    int own = reserved_under(layout->reserved, finger);
    bool in_the_open = own < 0 && touch->shown && !is_over(finger, layout->menu);
    const Action *button = own >= 0      ? layout->reserved->actions[own]
                           : in_the_open ? button_under(layout, finger)
                                         : NULL;
    bool left = finger->at.x < (float)layout->frame.width / 2;
    if (layout->binding) {
        dio_input_queue_tap(touch->input, DIO_KEY_ESCAPE);
    } else if (button) {
        finger->role = FINGER_BUTTON;
        finger->control = dio_action_first_control(button);
        send_control(touch, finger->control, 1);
    } else if (layout->looks) {
        take_stick(finger, left, !left);
    } else if (in_the_open && is_near(finger, layout->left_stick)) {
        take_stick(finger, true, true); // a tap is for what lies under it
    } else {
        land_as_pointer(touch, layout, finger);
    }
}

// The rows follow the finger, a notch of the wheel at a time.
static void scroll(TouchScreen *touch, const TouchLayout *layout, Finger *finger) {
    float rows = (finger->start.y - finger->at.y) / (float)max_i(layout->menu_row, 1);
    int more = floor_i(clamp_f(rows, -100, 100) + 0.5f) - finger->notches;
    finger->notches += more;
    if (layout->menu_row)
        dio_input_queue(
            touch->input,
            (DioEvent){DIO_EVENT_CONTROL, more > 0 ? DIO_WHEEL_DOWN : DIO_WHEEL_UP, abs(more)});
}

static void move(TouchScreen *touch, const TouchLayout *layout, Finger *finger, DioVec2 to) {
    finger->at = to;
    finger->moved |= distance(to, finger->start) > slip * (float)layout->frame.height;
    const Finger *other = find_role(touch, FINGER_PINCH, finger);
    if (finger->role == FINGER_PINCH && other)
        pinch(touch, finger, other);
    if (!finger->moved)
        return;
    DioVec2 way = vec2_sub(to, finger->start);
    finger->may_slide &= fabsf(way.x) > fabsf(way.y);
    if (finger->role == FINGER_UNDECIDED || (finger->role == FINGER_MENU && finger->may_slide))
        press(touch, finger);
    if (finger->role == FINGER_MENU)
        scroll(touch, layout, finger);
    if (finger->role == FINGER_POINTER)
        point(touch, to);
    if (finger->role == FINGER_STICK)
        push_stick(touch, finger->control, dio_touch_tilt(layout, finger));
    // One thumb has to aim and fire at once.
    finger->aims |= finger->role == FINGER_BUTTON && layout->looks;
    if (finger->aims)
        push_stick(touch, DIO_PAD_RIGHT_STICK_LEFT, dio_touch_tilt(layout, finger));
}

static bool is_tap(const Finger *finger) {
    return !finger->moved && (finger->role == FINGER_UNDECIDED || finger->role == FINGER_MENU ||
                              (finger->may_tap && finger->steps <= TAP_STEPS));
}

static void lift(TouchScreen *touch, const TouchLayout *layout, Finger *finger, bool cancelled) {
    if (!cancelled && is_tap(finger)) {
        if (!layout->looks)
            point(touch, finger->start);
        dio_input_queue_tap(touch->input, DIO_MOUSE_LEFT);
    }
    if (finger->role == FINGER_POINTER)
        send_control(touch, DIO_MOUSE_LEFT, 0);
    else if (finger->role == FINGER_PINCH)
        send_control(touch, DIO_MOUSE_MIDDLE, 0);
    else if (finger->role == FINGER_BUTTON)
        send_control(touch, finger->control, 0);
    else if (finger->role == FINGER_STICK && finger->moved)
        push_stick(touch, finger->control, (DioVec2){0});
    if (finger->aims)
        push_stick(touch, DIO_PAD_RIGHT_STICK_LEFT, (DioVec2){0});
    finger->role = FINGER_NONE;
}

void dio_touch_send(TouchScreen *touch, const TouchLayout *layout, int64_t id, DioTouchPhase phase,
                    DioVec2 at) {
    Finger *known = find_id(touch, id);
    if (known && phase == DIO_TOUCH_MOVE)
        move(touch, layout, known, at);
    else if (known)
        lift(touch, layout, known, phase != DIO_TOUCH_UP);
    Finger *unused = phase == DIO_TOUCH_DOWN ? find_role(touch, FINGER_NONE, NULL) : NULL;
    if (unused) {
        *unused = (Finger){.id = id, .start = at, .at = at};
        land(touch, layout, unused);
    }
    touch->shown = true;
}

void dio_touch_step(TouchScreen *touch) {
    for (int i = 0; i < COUNT_OF(touch->fingers); i++) {
        Finger *finger = &touch->fingers[i];
        finger->steps += finger->role && finger->steps <= TAP_STEPS;
        if (finger->role == FINGER_UNDECIDED && finger->steps > PINCH_WAIT)
            press(touch, finger);
    }
}
