// A priority queue that gives the least key first.
#pragma once

#include "base/array.h"

#include <assert.h>
#include <stdint.h>
#include <string.h>

// A key's bits above a value's. Floats that are not negative sort as their bits do.
typedef ARRAY(uint64_t) Heap;

// Four children to a node halve the levels, and each level waits on the one before.
enum { HEAP_CHILDREN = 4 };

static inline bool heap_push(Heap *heap, float key, int value) {
    if (!array_reserve(heap, heap->count + HEAP_CHILDREN))
        return false;
    uint32_t bits;
    memcpy(&bits, &key, sizeof bits);
    uint64_t *items = heap->items, item = (uint64_t)(bits & INT32_MAX) << 32 | (uint32_t)value;
    size_t at = (size_t)heap->count++;
    for (; at > 0 && items[(at - 1) / HEAP_CHILDREN] > item; at = (at - 1) / HEAP_CHILDREN)
        items[at] = items[(at - 1) / HEAP_CHILDREN];
    items[at] = item;
    return true;
}

static inline float heap_least(const Heap *heap) {
    assert(heap->count > 0);
    uint32_t bits = (uint32_t)(heap->items[0] >> 32);
    float key;
    memcpy(&key, &bits, sizeof key);
    return key;
}

static inline int heap_pop(Heap *heap) {
    assert(heap->count > 0);
    size_t at = 0, count = (size_t)--heap->count;
    uint64_t *items = heap->items, top = items[0], last = items[count];
    // The last node's missing children are copies of `last`, which never rise above it.
    items[count + 1] = items[count + 2] = last;
    for (size_t first = 1; first < count; first = HEAP_CHILDREN * at + 1) {
        size_t left = first + (items[first + 1] < items[first]);
        size_t right = first + 2 + (items[first + 3] < items[first + 2]);
        size_t least = left + (right - left) * (items[right] < items[left]);
        if (last <= items[least])
            break;
        items[at] = items[least];
        at = least;
    }
    items[at] = last;
    return (int)(uint32_t)top;
}
