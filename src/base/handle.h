// Generational handles: each maps to a number, such as an index, until it is freed, and is never
// given out again. 0 is no handle. A zeroed table is empty, and is of the kind HANDLE_OBJECT.
//
// From the top, a handle's bits are its kind, its generation and its slot. So a handle of one kind
// is never live in a table of another, and a fresh world's ids are 1, 2, 3..., which fit a pixel.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef enum HandleKind { HANDLE_OBJECT, HANDLE_ENTITY, HANDLE_TIMER, HANDLE_VOICE } HandleKind;

// Objects are the most numerous, so they have more slots and fewer generations than the others.
enum { HANDLE_KIND_SHIFT = 30, OBJECT_SLOT_BITS = 22, OTHER_SLOT_BITS = 20 };

typedef struct HandleSlot {
    uint32_t handle; // the live handle, or the next one to give out
    int value;       // 0 or more while live; in a free slot, -1 less the next free slot
} HandleSlot;

typedef struct HandleTable {
    ARRAY(HandleSlot) slots; // slot n is item n - 1
    int first_free;          // a slot, or 0
    HandleKind kind;         // set before the first handle is made
} HandleTable;

// The most handles of a kind that can be live at once.
static inline int handle_limit(HandleKind kind) {
    return (1 << (kind == HANDLE_OBJECT ? OBJECT_SLOT_BITS : OTHER_SLOT_BITS)) - 1;
}

// No two live handles of a table share a slot, so it can index an array beside the table.
static inline int handle_slot(const HandleTable *table, uint32_t handle) {
    return (int)(handle & (uint32_t)handle_limit(table->kind));
}

// The value, or a negative number if the handle is not live.
static inline int handle_value(const HandleTable *table, uint32_t handle) {
    uint32_t item = (uint32_t)handle_slot(table, handle) - 1;
    bool known = item < (uint32_t)table->slots.count && table->slots.items[item].handle == handle;
    return known ? table->slots.items[item].value : -1;
}

// A new handle to `value`, which is 0 or more. 0 when out of memory or slots.
uint32_t dio_handle_create(HandleTable *table, int value);

// `handle` must be live for both of these.
void dio_handle_set(HandleTable *table, uint32_t handle, int value);
void dio_handle_free(HandleTable *table, uint32_t handle);

// Generation x 2^22 + slot. Hashes take this, so that replays do not depend on a handle's layout.
uint32_t dio_handle_number(const HandleTable *table, uint32_t handle);
