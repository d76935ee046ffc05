#include "host/pads.h"

#include "base/maths.h"

#include <assert.h>

enum { DEAD_ZONE = 7000 };

static Pad *find(Pads *pads, int id) {
    for (int i = 0; i < MAX_PADS; i++)
        if (pads->items[i].plugged && pads->items[i].id == id)
            return &pads->items[i];
    return NULL;
}

// Only changes are sent, as fingers work the same sticks.
static void set_amount(Pads *pads, Pad *pad, int control, int amount) {
    int index = control - DIO_PAD_A;
    assert(index >= 0 && index < PAD_CONTROLS);
    if (!pad || pad->amounts[index] == amount)
        return;
    pad->amounts[index] = (uint8_t)amount;
    for (int i = 0; i < MAX_PADS; i++)
        amount = max_i(amount, pads->items[i].amounts[index]);
    dio_input_send(pads->app, (DioEvent){DIO_EVENT_CONTROL, control, amount});
}

void dio_pads_plug(Pads *pads, int id) {
    for (int i = 0; i < MAX_PADS && !find(pads, id); i++)
        if (!pads->items[i].plugged)
            pads->items[i] = (Pad){.plugged = true, .id = id};
}

void dio_pads_unplug(Pads *pads, int id) {
    Pad *pad = find(pads, id);
    if (!pad)
        return;
    for (int control = DIO_PAD_A; control < DIO_CONTROL_COUNT; control++)
        set_amount(pads, pad, control, 0);
    pad->plugged = false;
}

bool dio_pads_any(const Pads *pads) {
    for (int i = 0; i < MAX_PADS; i++)
        if (pads->items[i].plugged)
            return true;
    return false;
}

void dio_pads_button(Pads *pads, int id, int control, bool down) {
    set_amount(pads, find(pads, id), control, down ? DIO_CONTROL_FULL : 0);
}

static int amount_at(int position) {
    return (clamp_i(position, DEAD_ZONE, INT16_MAX) - DEAD_ZONE) * DIO_CONTROL_FULL /
           (INT16_MAX - DEAD_ZONE);
}

void dio_pads_axis(Pads *pads, int id, int axis, int position) {
    Pad *pad = find(pads, id);
    if (axis < STICK_AXES) {
        set_amount(pads, pad, DIO_PAD_LEFT_STICK_LEFT + 2 * axis, amount_at(-position));
        set_amount(pads, pad, DIO_PAD_LEFT_STICK_RIGHT + 2 * axis, amount_at(position));
    } else {
        set_amount(pads, pad, DIO_PAD_LEFT_TRIGGER + axis - STICK_AXES, amount_at(position));
    }
}
