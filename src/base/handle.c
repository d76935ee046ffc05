#include "base/handle.h"

static HandleSlot *slot_of(HandleTable *table, uint32_t handle) {
    return &table->slots.items[(handle & HANDLE_SLOT_MASK) - 1];
}

uint32_t dio_handle_create(HandleTable *table, int value) {
    if (table->first_free) {
        HandleSlot *slot = slot_of(table, (uint32_t)table->first_free);
        table->first_free = -1 - slot->value;
        slot->value = value;
        return slot->handle;
    }
    uint32_t handle = (uint32_t)table->slots.count + 1;
    return handle <= HANDLE_SLOT_MASK && array_push(&table->slots, (HandleSlot){handle, value})
               ? handle
               : 0;
}

void dio_handle_set(HandleTable *table, uint32_t handle, int value) {
    slot_of(table, handle)->value = value;
}

void dio_handle_free(HandleTable *table, uint32_t handle) {
    HandleSlot *slot = slot_of(table, handle);
    slot->value = -1 - table->first_free;
    // A slot that has used up its generations is retired.
    uint32_t next = handle + (1u << HANDLE_SLOT_BITS);
    if (next > handle) {
        slot->handle = next;
        table->first_free = (int)(handle & HANDLE_SLOT_MASK);
    }
}
