// Generational handles: each maps to a number, such as an index, until it is freed, and is never
// given out again. 0 is no handle. A zeroed table is empty.
#pragma once

#include "base/array.h"

#include <stdint.h>

// The low bits are the slot, so that a fresh table's handles are 1, 2, 3...
enum { HANDLE_SLOT_BITS = 22, HANDLE_SLOT_MASK = (1 << HANDLE_SLOT_BITS) - 1 };

typedef struct HandleSlot {
    uint32_t handle; // the live handle, or the next one to give out
    int value;       // 0 or more while live; in a free slot, -1 less the next free slot
} HandleSlot;

typedef struct HandleTable {
    ARRAY(HandleSlot) slots; // slot n is item n - 1
    int first_free;          // a slot, or 0
} HandleTable;

// A new handle to `value`, which is 0 or more. 0 when out of memory or slots.
uint32_t dio_handle_create(HandleTable *table, int value);

// `handle` must be live for both of these.
void dio_handle_set(HandleTable *table, uint32_t handle, int value);
void dio_handle_free(HandleTable *table, uint32_t handle);

// The value, or a negative number if the handle is not live.
static inline int handle_value(const HandleTable *table, uint32_t handle) {
    uint32_t item = (handle & HANDLE_SLOT_MASK) - 1;
    bool known = item < (uint32_t)table->slots.count && table->slots.items[item].handle == handle;
    return known ? table->slots.items[item].value : -1;
}
