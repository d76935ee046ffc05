// Growing arrays. Zeroed is empty; free(array.items) frees one; count = 0 empties it and keeps the
// memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <string.h>

#define ARRAY(Type)          \
    struct {                 \
        Type *items;         \
        int count, capacity; \
    }

// Makes room for `wanted` items in all. False when out of memory, with the array unchanged.
#define array_reserve(array, wanted)  \
    ((wanted) <= (array)->capacity || \
     dio_array_grow(&(array)->items, &(array)->capacity, (wanted), sizeof *(array)->items))

// Adds an item, which may be a compound literal. False when out of memory.
#define array_push(array, ...)                   \
    (array_reserve(array, (array)->count + 1) && \
     ((array)->items[(array)->count] = (__VA_ARGS__), (array)->count++, true))

// These two keep the order of the rest. The first needs room to have been reserved.
#define array_insert(array, index, item)                                     \
    (memmove(&(array)->items[(index) + 1], &(array)->items[index],           \
             (size_t)((array)->count++ - (index)) * sizeof *(array)->items), \
     (array)->items[index] = (item))
#define array_remove(array, index)                                \
    memmove(&(array)->items[index], &(array)->items[(index) + 1], \
            (size_t)(--(array)->count - (index)) * sizeof *(array)->items)

// A binary search. Sets `index` to the first of `count` for which `is_before`, an expression of
// `index`, is false; or to `count`.
#define LOWER_BOUND(index, count, is_before)       \
    do {                                           \
        int low_ = 0;                              \
        for (int high_ = (count); low_ < high_;) { \
            (index) = (low_ + high_) / 2;          \
            if (is_before)                         \
                low_ = (index) + 1;                \
            else                                   \
                high_ = (index);                   \
        }                                          \
        (index) = low_;                            \
    } while (0)

// For items that start with a `char *`, in its strcmp order: whether one has this name. `index`
// gets where it is, or would go.
#define array_locate(array, name, index) \
    dio_array_locate((array)->items, (array)->count, sizeof *(array)->items, name, index)

// Removes an item by moving the last one into its place.
#define array_swap_remove(array, index) ((array)->items[index] = (array)->items[--(array)->count])

#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof *(fixed_array)))

static inline void swap_bytes(void *a, void *b, size_t size) {
    for (char *x = a, *y = b; size > 0; size--, x++, y++) {
        char held = *x;
        *x = *y;
        *y = held;
    }
}

#define SWAP(a, b) swap_bytes(&(a), &(b), sizeof(a))

bool dio_array_grow(void *items_field, int *capacity, int wanted, size_t item_size);
bool dio_array_locate(const void *items, int count, size_t item_size, const char *name, int *index);

// The same for items that must start on a cache line, as vectors should. Free `memory`.
#define ALIGNED_ARRAY(Type)  \
    struct {                 \
        Type *items;         \
        int count, capacity; \
        void *memory;        \
    }

#define aligned_reserve(array, wanted)                                                 \
    ((wanted) <= (array)->capacity ||                                                  \
     dio_aligned_grow(&(array)->items, &(array)->memory, &(array)->capacity, (wanted), \
                      sizeof *(array)->items))

#define aligned_push(array, item)                  \
    (aligned_reserve(array, (array)->count + 1) && \
     ((array)->items[(array)->count++] = (item), true))

enum { CACHE_LINE = 64 };

bool dio_aligned_grow(void *items_field, void **memory, int *capacity, int wanted,
                      size_t item_size);
