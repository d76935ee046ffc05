#include "base/handle.h"

#include <assert.h>

static HandleSlot *live_slot(HandleTable *table, uint32_t handle) {
    assert(handle_value(table, handle) >= 0);
    return &table->slots.items[handle_slot(table, handle) - 1];
}

// What a handle grows by from one generation to the next.
static uint32_t generation_step(const HandleTable *table) {
    return (uint32_t)handle_limit(table->kind) + 1;
}

uint32_t dio_handle_create(HandleTable *table, int value) {
    assert(value >= 0);
    if (table->first_free) {
        HandleSlot *slot = &table->slots.items[table->first_free - 1];
        assert(slot->value < 0);
        table->first_free = -1 - slot->value;
        slot->value = value;
        return slot->handle;
    }
    if (table->slots.count == handle_limit(table->kind))
        return 0;
    uint32_t handle =
        (uint32_t)table->kind << HANDLE_KIND_SHIFT | ((uint32_t)table->slots.count + 1);
    return array_push(&table->slots, (HandleSlot){handle, value}) ? handle : 0;
}

void dio_handle_set(HandleTable *table, uint32_t handle, int value) {
    assert(value >= 0);
    live_slot(table, handle)->value = value;
}

void dio_handle_free(HandleTable *table, uint32_t handle) {
    HandleSlot *slot = live_slot(table, handle);
    slot->value = -1 - table->first_free;
    // A slot that has used up its generations is retired.
    uint32_t next = handle + generation_step(table);
    if (next >> HANDLE_KIND_SHIFT == table->kind) {
        slot->handle = next;
        table->first_free = handle_slot(table, handle);
    }
}

uint32_t dio_handle_number(const HandleTable *table, uint32_t handle) {
    uint32_t generation = handle % (1u << HANDLE_KIND_SHIFT) / generation_step(table);
    return generation << 22 | (uint32_t)handle_slot(table, handle);
}
