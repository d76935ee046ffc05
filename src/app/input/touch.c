// What each finger means.
#include "app/app.h"
#include "base/maths.h"

// A finger at rest waits this long for a second one before it presses the mouse's button, and one
// on a stick is a tap if it lifts within the other.
enum { PINCH_WAIT = DIO_STEP_RATE / 6, TAP_STEPS = DIO_STEP_RATE / 4 };

static const float slip = 0.02f;        // of the frame's height, that a tap may move
static const float button_reach = 1.3f; // radii: thumbs are not exact
static const float pinch_notch = 1.15f; // the zoom that a notch of the wheel gives

static void send_control(DioApp *app, DioControl control, float amount) {
    int value = floor_i(clamp_f(amount, 0, 1) * DIO_CONTROL_FULL + 0.5f);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, value});
}

static void point(DioApp *app, DioVec2 at) {
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, floor_i(at.x), floor_i(at.y)});
}

static float distance(DioVec2 a, DioVec2 b) {
    return vec2_length(vec2_sub(a, b));
}

// The first finger in that role, other than `but`.
static Finger *find_role(DioApp *app, FingerRole role, const Finger *but) {
    for (int i = 0; i < COUNT_OF(app->touch.fingers); i++)
        if (app->touch.fingers[i].role == role && &app->touch.fingers[i] != but)
            return &app->touch.fingers[i];
    return NULL;
}

static Finger *find_id(DioApp *app, int64_t id) {
    for (int i = 0; i < COUNT_OF(app->touch.fingers); i++)
        if (app->touch.fingers[i].role && app->touch.fingers[i].id == id)
            return &app->touch.fingers[i];
    return NULL;
}

static void push_stick(DioApp *app, DioControl stick, DioVec2 tilt) {
    // Aiming needs the finer control near the centre.
    if (stick == DIO_PAD_RIGHT_STICK_LEFT)
        tilt = vec2_scale(tilt, vec2_length(tilt));
    float amounts[] = {-tilt.x, tilt.x, -tilt.y, tilt.y};
    for (int i = 0; i < COUNT_OF(amounts); i++)
        send_control(app, (DioControl)((int)stick + i), amounts[i]);
}

static void press(DioApp *app, Finger *finger) {
    finger->role = FINGER_POINTER;
    send_control(app, DIO_MOUSE_LEFT, 1);
}

// Two fingers pan as the middle button does, and zoom as the wheel does.
static void pinch(DioApp *app, const Finger *one, const Finger *other) {
    point(app, vec2_scale(vec2_add(one->at, other->at), 0.5f));
    send_control(app, DIO_MOUSE_MIDDLE, 1);
    float spread = max_f(distance(one->at, other->at), 1), *last = &app->touch.spread;
    while (spread >= *last * pinch_notch) {
        dio_input_send_tap(app, DIO_WHEEL_UP);
        *last *= pinch_notch;
    }
    while (spread <= *last / pinch_notch) {
        dio_input_send_tap(app, DIO_WHEEL_DOWN);
        *last /= pinch_notch;
    }
}

static DioControl button_under(DioApp *app, DioVec2 at) {
    for (int i = 0; app->touch.shown && i < TOUCH_BUTTONS; i++) {
        TouchButton button = dio_touch_button(app, i);
        if (button.action && distance(at, button.center) <= button.radius * button_reach)
            return dio_action_binding(app, button.action, 0);
    }
    return DIO_NO_CONTROL;
}

static void land(DioApp *app, Finger *finger) {
    Finger *first = find_role(app, FINGER_UNDECIDED, NULL);
    finger->control = button_under(app, finger->at);
    if (finger->control) {
        finger->role = FINGER_BUTTON;
        send_control(app, finger->control, 1);
    } else if (app->layers[app->top].captures_mouse) {
        finger->role = FINGER_STICK;
        bool left = finger->at.x < (float)app->game.width / 2;
        finger->control = left ? DIO_PAD_LEFT_STICK_LEFT : DIO_PAD_RIGHT_STICK_LEFT;
    } else if (first) {
        first->role = finger->role = FINGER_PINCH;
        app->touch.spread = max_f(distance(first->at, finger->at), 1);
        pinch(app, first, finger);
    } else if (!find_role(app, FINGER_POINTER, NULL) && !find_role(app, FINGER_PINCH, NULL)) {
        finger->role = FINGER_UNDECIDED;
        point(app, finger->at);
    }
}

static void move(DioApp *app, Finger *finger, DioVec2 to) {
    finger->at = to;
    finger->moved |= distance(to, finger->start) > slip * (float)app->game.height;
    const Finger *other = find_role(app, FINGER_PINCH, finger);
    if (finger->role == FINGER_PINCH && other)
        pinch(app, finger, other);
    if (!finger->moved)
        return;
    if (finger->role == FINGER_UNDECIDED)
        press(app, finger);
    if (finger->role == FINGER_POINTER)
        point(app, to);
    if (finger->role == FINGER_STICK)
        push_stick(app, finger->control, dio_touch_tilt(app, finger));
}

static void lift(DioApp *app, Finger *finger, bool cancelled) {
    bool aims = finger->role == FINGER_STICK && finger->control == DIO_PAD_RIGHT_STICK_LEFT;
    bool brief = !finger->moved && finger->steps <= TAP_STEPS;
    if (!cancelled && (finger->role == FINGER_UNDECIDED || (aims && brief)))
        dio_input_send_tap(app, DIO_MOUSE_LEFT);
    if (finger->role == FINGER_POINTER)
        send_control(app, DIO_MOUSE_LEFT, 0);
    else if (finger->role == FINGER_PINCH)
        send_control(app, DIO_MOUSE_MIDDLE, 0);
    else if (finger->role == FINGER_BUTTON)
        send_control(app, finger->control, 0);
    else if (finger->role == FINGER_STICK && finger->moved)
        push_stick(app, finger->control, (DioVec2){0});
    finger->role = FINGER_NONE;
}

void dio_input_send_touch(DioApp *app, int64_t finger, DioTouchPhase phase, int x, int y) {
    if (app->options.replay)
        return;
    DioVec2 at = {(float)x, (float)y};
    Finger *known = find_id(app, finger);
    if (known && phase == DIO_TOUCH_MOVE)
        move(app, known, at);
    else if (known)
        lift(app, known, phase != DIO_TOUCH_UP);
    Finger *unused = phase == DIO_TOUCH_DOWN ? find_role(app, FINGER_NONE, NULL) : NULL;
    if (unused) {
        *unused = (Finger){.id = finger, .start = at, .at = at};
        land(app, unused);
    }
    app->touch.shown = app->stale = true;
}

void dio_touch_step(DioApp *app) {
    for (int i = 0; i < COUNT_OF(app->touch.fingers); i++) {
        Finger *finger = &app->touch.fingers[i];
        finger->steps += finger->role && finger->steps <= TAP_STEPS;
        if (finger->role == FINGER_UNDECIDED && finger->steps > PINCH_WAIT) {
            press(app, finger);
            app->touch.shown = true;
        }
    }
}

bool dio_input_is_touch(const DioApp *app) {
    return app->touch.shown;
}
