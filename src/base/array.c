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
