#include "host/devices.h"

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
