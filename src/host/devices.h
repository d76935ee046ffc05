// What every host does with keys and pads.
#pragma once

#include <diorama/input.h>

typedef enum KeyChange { KEY_UP, KEY_DOWN, KEY_REPEAT } KeyChange;

// `place` is the key's number in USB's table.
void dio_send_key(DioApp *app, int place, KeyChange change, bool with_alt);

// The axes are x and y of each stick, then the triggers. `position` is within 16 bits.
enum { STICK_AXES = 4 };
void dio_send_axis(DioApp *app, int axis, int position);

void dio_send_button(DioApp *app, int control, bool down);

// For a pad that was unplugged.
void dio_release_pad(DioApp *app);
