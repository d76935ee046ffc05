#include "base/array.h"

#include <limits.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

bool dio_array_grow(void *items_field, int *capacity, int wanted, size_t item_size) {
    if (wanted > INT_MAX / 2 || (size_t)wanted > SIZE_MAX / 2 / item_size)
        return false;
    int grown = wanted < 8 ? 8 : wanted + wanted / 2;

    // The field is a pointer of any type, so it is copied as bytes.
    void *items;
    memcpy(&items, items_field, sizeof items);
    items = realloc(items, (size_t)grown * item_size);
    if (!items)
        return false;
    memcpy(items_field, &items, sizeof items);
    *capacity = grown;
    return true;
}

static const char *name_at(const void *items, size_t item_size, int index) {
    return *(char *const *)(const void *)((const char *)items + (size_t)index * item_size);
}

bool dio_array_locate(const void *items, int count, size_t item_size, const char *name,
                      int *index) {
    LOWER_BOUND(*index, count, strcmp(name_at(items, item_size, *index), name) < 0);
    return *index < count && strcmp(name_at(items, item_size, *index), name) == 0;
}

bool dio_aligned_grow(void *items_field, void **memory, int *capacity, int wanted,
                      size_t item_size) {
    // The spare items leave room to move up to a cache line.
    int spare = (int)((CACHE_LINE + item_size - 1) / item_size), grown = 0;
    char *fresh = NULL;
    if (wanted > INT_MAX - spare || !dio_array_grow(&fresh, &grown, wanted + spare, item_size))
        return false;
    char *items = fresh + -(uintptr_t)fresh % CACHE_LINE, *old;
    memcpy(&old, items_field, sizeof old);
    if (old)
        memcpy(items, old, (size_t)*capacity * item_size);
    free(*memory);
    memcpy(items_field, &items, sizeof items);
    *memory = fresh;
    *capacity = grown - spare;
    return true;
}
