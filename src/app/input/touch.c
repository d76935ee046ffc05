// What each finger means.
#include "app/input/touch.h"

#include "base/maths.h"

// A finger at rest waits this long for a second one before it presses the mouse's button, and one
// on a stick is a tap if it lifts within the other.
enum { PINCH_WAIT = DIO_STEP_RATE / 6, TAP_STEPS = DIO_STEP_RATE / 4 };

static const float slip = 0.02f;        // of the frame's height, that a tap may move
static const float button_reach = 1.3f; // radii: thumbs are not exact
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

static DioControl button_under(TouchScreen *touch, const TouchLayout *layout, DioVec2 at) {
    for (int i = 0; touch->shown && i < TOUCH_BUTTONS; i++) {
        TouchButton button = dio_touch_button(layout, i);
        if (button.action && distance(at, button.center) <= button.radius * button_reach)
            return button.action->controls[0];
    }
    return DIO_NO_CONTROL;
}

static void land(TouchScreen *touch, const TouchLayout *layout, Finger *finger) {
    Finger *first = find_role(touch, FINGER_UNDECIDED, NULL);
    finger->control = button_under(touch, layout, finger->at);
    if (finger->control) {
        finger->role = FINGER_BUTTON;
        send_control(touch, finger->control, 1);
    } else if (layout->sticks) {
        finger->role = FINGER_STICK;
        bool left = finger->at.x < (float)layout->frame.width / 2;
        finger->control = left ? DIO_PAD_LEFT_STICK_LEFT : DIO_PAD_RIGHT_STICK_LEFT;
    } else if (first) {
        first->role = finger->role = FINGER_PINCH;
        touch->spread = max_f(distance(first->at, finger->at), 1);
        pinch(touch, first, finger);
    } else if (!find_role(touch, FINGER_POINTER, NULL) && !find_role(touch, FINGER_PINCH, NULL)) {
        finger->role = FINGER_UNDECIDED;
        point(touch, finger->at);
    }
}

static void move(TouchScreen *touch, const TouchLayout *layout, Finger *finger, DioVec2 to) {
    finger->at = to;
    finger->moved |= distance(to, finger->start) > slip * (float)layout->frame.height;
    const Finger *other = find_role(touch, FINGER_PINCH, finger);
    if (finger->role == FINGER_PINCH && other)
        pinch(touch, finger, other);
    if (!finger->moved)
        return;
    if (finger->role == FINGER_UNDECIDED)
        press(touch, finger);
    if (finger->role == FINGER_POINTER)
        point(touch, to);
    if (finger->role == FINGER_STICK)
        push_stick(touch, finger->control, dio_touch_tilt(layout, finger));
}

static void lift(TouchScreen *touch, Finger *finger, bool cancelled) {
    bool aims = finger->role == FINGER_STICK && finger->control == DIO_PAD_RIGHT_STICK_LEFT;
    bool brief = !finger->moved && finger->steps <= TAP_STEPS;
    if (!cancelled && (finger->role == FINGER_UNDECIDED || (aims && brief)))
        dio_input_queue_tap(touch->input, DIO_MOUSE_LEFT);
    if (finger->role == FINGER_POINTER)
        send_control(touch, DIO_MOUSE_LEFT, 0);
    else if (finger->role == FINGER_PINCH)
        send_control(touch, DIO_MOUSE_MIDDLE, 0);
    else if (finger->role == FINGER_BUTTON)
        send_control(touch, finger->control, 0);
    else if (finger->role == FINGER_STICK && finger->moved)
        push_stick(touch, finger->control, (DioVec2){0});
    finger->role = FINGER_NONE;
}

void dio_touch_send(TouchScreen *touch, const TouchLayout *layout, int64_t id, DioTouchPhase phase,
                    DioVec2 at) {
    Finger *known = find_id(touch, id);
    if (known && phase == DIO_TOUCH_MOVE)
        move(touch, layout, known, at);
    else if (known)
        lift(touch, known, phase != DIO_TOUCH_UP);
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
