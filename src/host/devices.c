#include "host/devices.h"

#include "base/maths.h"

enum { DEAD_ZONE = 7000 };

void dio_send_button(DioApp *app, int control, bool down) {
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, control, down ? DIO_CONTROL_FULL : 0});
}

void dio_send_key(DioApp *app, int place, KeyChange change, bool with_alt) {
    if (change != KEY_UP && place == DIO_KEY_BACKSPACE)
        dio_input_send(app, (DioEvent){DIO_EVENT_TEXT, '\b', 0});
    if (change == KEY_REPEAT || place >= DIO_MOUSE_LEFT)
        return;
    // Alt+Tab belongs to the desktop, and Alt+Enter is F11.
    with_alt &= change == KEY_DOWN;
    if (with_alt && place == DIO_KEY_ENTER)
        dio_input_send_tap(app, DIO_KEY_F11);
    else if (!with_alt || place != DIO_KEY_TAB)
        dio_send_button(app, place, change == KEY_DOWN);
}

static void send_amount(DioApp *app, int control, int position) {
    int amount = max_i(position - DEAD_ZONE, 0) * DIO_CONTROL_FULL / (INT16_MAX - DEAD_ZONE);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, control, amount});
}

void dio_send_axis(DioApp *app, int axis, int position) {
    if (axis < STICK_AXES) {
        send_amount(app, DIO_PAD_LEFT_STICK_LEFT + 2 * axis, -position);
        send_amount(app, DIO_PAD_LEFT_STICK_RIGHT + 2 * axis, position);
    } else {
        send_amount(app, DIO_PAD_LEFT_TRIGGER + axis - STICK_AXES, position);
    }
}

void dio_release_pad(DioApp *app) {
    for (int control = DIO_PAD_A; control < DIO_CONTROL_COUNT; control++)
        dio_send_button(app, control, false);
}
