// A priority queue that gives the least key first.
#pragma once

#include "base/array.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

// A key's bits above a value's. Floats that are not negative sort as their bits do.
typedef ARRAY(uint64_t) Heap;

static inline bool heap_push(Heap *heap, float key, int value) {
    if (!array_reserve(heap, heap->count + 2))
        return false;
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    uint64_t item = (uint64_t)(bits & INT32_MAX) << 32 | (uint32_t)value;
    int at = heap->count++;
    for (; at > 0 && heap->items[(at - 1) / 2] > item; at = (at - 1) / 2)
        heap->items[at] = heap->items[(at - 1) / 2];
    heap->items[at] = item;
    return true;
}

static inline int heap_pop(Heap *heap) {
    assert(heap->count > 0);
    uint64_t *items = heap->items, top = items[0], last = items[--heap->count];
    int at = 0;
    for (int child = 1; child < heap->count; at = child, child = 2 * at + 1) {
        child += items[child + 1] < items[child]; // one past the end is `last`, which does no harm
        if (last <= items[child])
            break;
        items[at] = items[child];
    }
    items[at] = last;
    return (int)(uint32_t)top;
}
