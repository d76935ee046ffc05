#include "level/tiled/index.h"

#include <stdlib.h>

static bool grow(Loader *loader, Index *index) {
    size_t capacity = index->capacity ? 2 * index->capacity : 16;
    if (!dio_spend(loader, capacity * sizeof(IndexSlot)))
        return false;
    Index grown = {calloc(capacity, sizeof(IndexSlot)), index->count, capacity};
    if (!grown.slots)
        return dio_allocated(loader, false);
    for (size_t i = 0; i < index->capacity; i++)
        if (index->slots[i].value)
            *index_slot(&grown, index->slots[i].key) = index->slots[i];
    free(index->slots);
    *index = grown;
    return true;
}

bool dio_index_add(Loader *loader, Index *index, uint64_t key, uint32_t value) {
    if (2 * index->count >= index->capacity && !grow(loader, index))
        return false;
    *index_slot(index, key) = (IndexSlot){key, value};
    index->count++;
    return true;
}
