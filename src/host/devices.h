// What every host does with keys and buttons.
#pragma once

#include <diorama/input.h>

typedef enum KeyChange { KEY_UP, KEY_DOWN, KEY_REPEAT } KeyChange;

// `place` is the key's number in USB's table.
void dio_send_key(DioApp *app, int place, KeyChange change, bool with_alt);

void dio_send_button(DioApp *app, int control, bool down);
