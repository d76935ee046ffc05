// From SDL's events to the game's.
#include "host/devices.h"
#include "host/sdl/sdl.h"

#include <math.h>
#include <utf8proc.h>

_Static_assert((int)DIO_KEY_A == SDL_SCANCODE_A && (int)DIO_KEY_UP == SDL_SCANCODE_UP &&
                   (int)DIO_KEY_RIGHT_ALT == SDL_SCANCODE_RALT,
               "keys have USB's numbers");
_Static_assert(DIO_PAD_RIGHT - DIO_PAD_A == SDL_CONTROLLER_BUTTON_DPAD_RIGHT &&
                   DIO_MOUSE_FORWARD - DIO_MOUSE_LEFT == SDL_BUTTON_X2 - SDL_BUTTON_LEFT,
               "buttons are in SDL's order");

static void on_key(Host *host, const SDL_KeyboardEvent *key) {
    KeyChange change = key->state != SDL_PRESSED ? KEY_UP : key->repeat ? KEY_REPEAT : KEY_DOWN;
    dio_send_key(host->app, (int)key->keysym.scancode, change, key->keysym.mod & KMOD_ALT);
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

static void note_press(Host *host, bool finger, bool down) {
    host->finger_last = finger;
    host->lifted_at = down ? INFINITY : host->time;
}

static void on_finger(Host *host, const SDL_TouchFingerEvent *finger, DioTouchPhase phase) {
    if (SDL_GetTouchDeviceType(finger->touchId) > SDL_TOUCH_DEVICE_DIRECT)
        return; // a trackpad, which is a mouse already
    note_press(host, true, phase != DIO_TOUCH_UP);
    int width, height;
    SDL_GetWindowSize(host->window, &width, &height);
    DioEvent at =
        dio_window_pointer(host, (int)(finger->x * (float)width), (int)(finger->y * (float)height));
    dio_input_send_touch(host->app, finger->fingerId, phase, at.x, at.y);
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
        note_press(host, false, event->button.state == SDL_PRESSED);
        point(host, event->button.x, event->button.y);
        if (event->button.button <= SDL_BUTTON_X2)
            dio_send_button(host->app, DIO_MOUSE_LEFT + event->button.button - SDL_BUTTON_LEFT,
                            event->button.state == SDL_PRESSED);
        break;
    case SDL_MOUSEWHEEL:
        dio_input_send(host->app, (DioEvent){DIO_EVENT_CONTROL,
                                             event->wheel.y > 0 ? DIO_WHEEL_UP : DIO_WHEEL_DOWN,
                                             SDL_abs(event->wheel.y)});
        break;
    case SDL_FINGERDOWN:
        on_finger(host, &event->tfinger, DIO_TOUCH_DOWN);
        break;
    case SDL_FINGERMOTION:
        on_finger(host, &event->tfinger, DIO_TOUCH_MOVE);
        break;
    case SDL_FINGERUP:
        on_finger(host, &event->tfinger, DIO_TOUCH_UP);
        break;
    case SDL_CONTROLLERBUTTONDOWN:
    case SDL_CONTROLLERBUTTONUP:
        if (event->cbutton.button <= SDL_CONTROLLER_BUTTON_DPAD_RIGHT)
            dio_pads_button(&host->pads, event->cbutton.which, DIO_PAD_A + event->cbutton.button,
                            event->cbutton.state == SDL_PRESSED);
        break;
    case SDL_CONTROLLERAXISMOTION:
        dio_pads_axis(&host->pads, event->caxis.which, event->caxis.axis, event->caxis.value);
        break;
    case SDL_CONTROLLERDEVICEADDED:
        if (SDL_GameControllerOpen(event->cdevice.which))
            dio_pads_plug(&host->pads, SDL_JoystickGetDeviceInstanceID(event->cdevice.which));
        break;
    case SDL_CONTROLLERDEVICEREMOVED:
        SDL_GameControllerClose(SDL_GameControllerFromInstanceID(event->cdevice.which));
        dio_pads_unplug(&host->pads, event->cdevice.which);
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
