// A hash table from numbers to numbers above 0. Zeroed is empty.
#pragma once

#include "level/loader.h"

typedef struct IntMapSlot {
    uint64_t key;
    uint32_t value; // 0 in an empty slot
} IntMapSlot;

typedef struct IntMap {
    IntMapSlot *slots; // to free()
    size_t count, capacity;
} IntMap;

// The slot that holds `key`, or the empty one where it belongs.
static inline IntMapSlot *int_map_slot(const IntMap *index, uint64_t key) {
    uint64_t mixed = (key ^ key >> 29) * 0x9e3779b97f4a7c15u;
    for (size_t i = (size_t)(mixed >> 32);; i++) {
        IntMapSlot *slot = &index->slots[i & (index->capacity - 1)];
        if (!slot->value || slot->key == key)
            return slot;
    }
}

// 0 if the key is not there.
static inline uint32_t int_map_get(const IntMap *index, uint64_t key) {
    return index->count ? int_map_slot(index, key)->value : 0;
}

// Adds a key that is not there yet. False after reporting that memory ran out.
bool dio_int_map_add(Loader *loader, IntMap *index, uint64_t key, uint32_t value);
