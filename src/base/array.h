// Growing arrays. Zeroed is empty; free(array.items) frees one; count = 0 empties it and keeps the
// memory.
#pragma once

#include <stdbool.h>
#include <stddef.h>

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

// Removes an item by moving the last one into its place.
#define array_swap_remove(array, index) ((array)->items[index] = (array)->items[--(array)->count])

#define COUNT_OF(fixed_array) ((int)(sizeof(fixed_array) / sizeof *(fixed_array)))

bool dio_array_grow(void *items_field, int *capacity, int wanted, size_t item_size);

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
