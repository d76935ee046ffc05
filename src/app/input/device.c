#include "app/input/device.h"

#include "base/maths.h"

#include <diorama/font.h>

// An event's x is the scale in hundredths, and its y has these bits.
enum { TOUCH = 1, KEYBOARD = 2, GAMEPAD = 4, CAN_QUIT = 8, CAN_FULLSCREEN = 16 };
enum { LEAST_PERCENT = 10, MOST_PERCENT = 10000 };

// CSS pixels. Text on a phone is read at a glance, and past the thumbs.
enum { FINGER = 40, TOUCH_TEXT = 14, DESKTOP_TEXT = 9 };

DioDevice dio_device_default(void) {
    return (DioDevice){.keyboard = true, .gamepad = true, .can_quit = true, .can_fullscreen = true};
}

static int percent(DioDevice device) {
    return floor_i(clamp_f(device.scale * 100 + 0.01f, LEAST_PERCENT, MOST_PERCENT));
}

DioEvent dio_device_to_event(DioDevice device) {
    return (DioEvent){DIO_EVENT_DEVICE, device_has_player(device) ? percent(device) : 0,
                      device.touch * TOUCH | device.keyboard * KEYBOARD | device.gamepad * GAMEPAD |
                          device.can_quit * CAN_QUIT | device.can_fullscreen * CAN_FULLSCREEN};
}

DioDevice dio_device_from_event(DioEvent event) {
    return (DioDevice){.scale = (float)clamp_i(event.x, 0, MOST_PERCENT) / 100,
                       .touch = event.y & TOUCH,
                       .keyboard = event.y & KEYBOARD,
                       .gamepad = event.y & GAMEPAD,
                       .can_quit = event.y & CAN_QUIT,
                       .can_fullscreen = event.y & CAN_FULLSCREEN};
}

// How many units of that many logical pixels it takes to cover a length on the screen.
static int to_cover(DioDevice device, int css_pixels, int unit) {
    int each = percent(device) * unit;
    return (100 * css_pixels + each - 1) / each;
}

int dio_device_target_size(DioDevice device) {
    return device_has_player(device) && device.touch ? to_cover(device, FINGER, 1) : 0;
}

int dio_device_text_scale(DioDevice device) {
    int least = device.touch ? TOUCH_TEXT : DESKTOP_TEXT;
    return device_has_player(device) ? to_cover(device, least, DIO_PIXEL_FONT_SIZE) : 1;
}
