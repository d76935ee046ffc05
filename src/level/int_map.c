#include "level/int_map.h"

#include <stdlib.h>

static bool grow(Loader *loader, IntMap *index) {
    size_t capacity = index->capacity ? 2 * index->capacity : 16;
    if (!dio_spend(loader, capacity * sizeof(IntMapSlot)))
        return false;
    IntMap grown = {calloc(capacity, sizeof(IntMapSlot)), index->count, capacity};
    if (!grown.slots)
        return dio_allocated(loader, false);
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].value)
            *int_map_slot(&grown, index->slots[i].key) = index->slots[i];
    free(index->slots);
    *index = grown;
    return true;
}

bool dio_int_map_add(Loader *loader, IntMap *index, uint64_t key, uint32_t value) {
    if (2 * index->count >= index->capacity && !grow(loader, index))
        return false;
    *int_map_slot(index, key) = (IntMapSlot){key, value};
    index->count++;
    return true;
}
