// From SDL's events to the game's. SDL turns a touch into the mouse's.
#include "base/maths.h"
#include "host/sdl/sdl.h"

#include <utf8proc.h>

_Static_assert((int)DIO_KEY_A == SDL_SCANCODE_A && (int)DIO_KEY_UP == SDL_SCANCODE_UP &&
                   (int)DIO_KEY_RIGHT_ALT == SDL_SCANCODE_RALT,
               "keys have USB's numbers");
_Static_assert(DIO_PAD_RIGHT - DIO_PAD_A == SDL_CONTROLLER_BUTTON_DPAD_RIGHT &&
                   DIO_MOUSE_FORWARD - DIO_MOUSE_LEFT == SDL_BUTTON_X2 - SDL_BUTTON_LEFT,
               "buttons are in SDL's order");

enum { DEAD_ZONE = 7000 }; // of a stick's 32767

static void send_button(Host *host, int control, bool down) {
    dio_input_send(host->app, (DioEvent){DIO_EVENT_CONTROL, control, down ? DIO_CONTROL_FULL : 0});
}

static void on_key(Host *host, const SDL_KeyboardEvent *key) {
    int place = (int)key->keysym.scancode;
    bool down = key->state == SDL_PRESSED;
    if (down && place == DIO_KEY_BACKSPACE)
        dio_input_send(host->app, (DioEvent){DIO_EVENT_TEXT, '\b', 0});
    if (key->repeat || place >= DIO_MOUSE_LEFT)
        return;
    // Alt+Tab belongs to the desktop, and Alt+Enter is F11.
    bool with_alt = down && key->keysym.mod & KMOD_ALT;
    if (with_alt && place == DIO_KEY_ENTER)
        dio_input_send_tap(host->app, DIO_KEY_F11);
    else if (!with_alt || place != DIO_KEY_TAB)
        send_button(host, place, down);
}

static void on_text(Host *host, const char *text) {
    utf8proc_int32_t code;
    for (utf8proc_ssize_t size;
         *text && (size = utf8proc_iterate((const uint8_t *)text, -1, &code)) > 0; text += size)
        dio_input_send(host->app, (DioEvent){DIO_EVENT_TEXT, code, 0});
}

static void point(Host *host, int x, int y) {
    if (!host->captured)
        dio_input_send(host->app, dio_window_pointer(host, x, y));
}

static void send_amount(Host *host, int control, int position) {
    int amount = max_i(position - DEAD_ZONE, 0) * DIO_CONTROL_FULL / (INT16_MAX - DEAD_ZONE);
    dio_input_send(host->app, (DioEvent){DIO_EVENT_CONTROL, control, amount});
}

static void on_axis(Host *host, int axis, int position) {
    if (axis < SDL_CONTROLLER_AXIS_TRIGGERLEFT) {
        send_amount(host, DIO_PAD_LEFT_STICK_LEFT + 2 * axis, -position);
        send_amount(host, DIO_PAD_LEFT_STICK_RIGHT + 2 * axis, position);
    } else {
        send_amount(host, DIO_PAD_LEFT_TRIGGER + axis - SDL_CONTROLLER_AXIS_TRIGGERLEFT, position);
    }
}

static void on_pad_removed(Host *host, SDL_JoystickID id) {
    SDL_GameControllerClose(SDL_GameControllerFromInstanceID(id));
    for (int control = DIO_PAD_A; control < DIO_CONTROL_COUNT; control++)
        send_button(host, control, false);
}

static void on_window(Host *host, int what) {
    if (what == SDL_WINDOWEVENT_FOCUS_LOST || what == SDL_WINDOWEVENT_FOCUS_GAINED) {
        bool focused = what == SDL_WINDOWEVENT_FOCUS_GAINED;
        dio_input_send(host->app, (DioEvent){DIO_EVENT_FOCUS, focused, 0});
    } else if (what == SDL_WINDOWEVENT_LEAVE && !SDL_GetMouseState(NULL, NULL)) {
        dio_input_send(host->app, (DioEvent){DIO_EVENT_POINTER, -1, -1});
    }
    host->exposed = true;
}

void dio_host_event(Host *host, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT:
        dio_app_quit(host->app);
        break;
    case SDL_WINDOWEVENT:
        on_window(host, event->window.event);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        on_key(host, &event->key);
        break;
    case SDL_TEXTINPUT:
        on_text(host, event->text.text);
        break;
    case SDL_MOUSEMOTION:
        point(host, event->motion.x, event->motion.y);
        if (host->captured)
            dio_input_send(host->app,
                           (DioEvent){DIO_EVENT_MOTION, event->motion.xrel, event->motion.yrel});
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        point(host, event->button.x, event->button.y);
        if (event->button.button <= SDL_BUTTON_X2)
            send_button(host, DIO_MOUSE_LEFT + event->button.button - SDL_BUTTON_LEFT,
                        event->button.state == SDL_PRESSED);
        break;
    case SDL_MOUSEWHEEL:
        dio_input_send(host->app, (DioEvent){DIO_EVENT_CONTROL,
                                             event->wheel.y > 0 ? DIO_WHEEL_UP : DIO_WHEEL_DOWN,
                                             SDL_abs(event->wheel.y)});
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            send_button(host, DIO_PAD_A + event->cbutton.button,
                        event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        on_axis(host, event->caxis.axis, event->caxis.value);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        SDL_GameControllerOpen(event->cdevice.which);
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        on_pad_removed(host, event->cdevice.which);
        break;
    default:
        break;
    }
}

// SDL's names are in its own buffer, which lasts until the next call.
const char *dio_host_key_label(DioControl key, void *host) {
    (void)host;
    return SDL_GetKeyName(SDL_GetKeyFromScancode((SDL_Scancode)key));
}
