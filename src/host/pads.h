// Several pads as one. Each control goes as far as any pad pushes it, so an idle pad undoes
// nothing.
#pragma once

#include <diorama/input.h>

enum { MAX_PADS = 16, PAD_CONTROLS = DIO_CONTROL_COUNT - DIO_PAD_A };

typedef struct Pad {
    bool plugged;
    int id; // the platform's
    uint8_t amounts[PAD_CONTROLS];
} Pad;

typedef struct Pads {
    DioApp *app;
    Pad items[MAX_PADS];
} Pads;

// A pad is heard only while it is plugged in. Unplugging it lets go of what it alone held.
void dio_pads_plug(Pads *pads, int id);
void dio_pads_unplug(Pads *pads, int id);
bool dio_pads_any(const Pads *pads);

void dio_pads_button(Pads *pads, int id, int control, bool down);

// The axes are x and y of each stick, then the triggers. `position` is within 16 bits.
enum { STICK_AXES = 4 };
void dio_pads_axis(Pads *pads, int id, int axis, int position);
