// Small tools for code that runs in a protected call, and so fails by raising an error.
#pragma once

#include "base/array.h"

#include <lauxlib.h>
#include <stdint.h>

typedef struct Slice {
    const char *start;
    size_t size;
} Slice;

static inline bool slices_equal(Slice a, Slice b) {
    return a.size == b.size && (a.size == 0 || memcmp(a.start, b.start, a.size) == 0);
}

static inline Slice slice_of(const char *text) {
    return (Slice){text, strlen(text)};
}

static inline const char *push_slice(lua_State *L, Slice slice) {
    return lua_pushlstring(L, slice.start, slice.size);
}

#define push_or_raise(L, array, ...) \
    ((void)(array_push(array, __VA_ARGS__) || luaL_error(L, "out of memory")))

typedef ARRAY(char) ByteList;

void dio_bytes_append(lua_State *L, ByteList *list, const void *bytes, size_t size);

// A hash table from words, such as addresses, to indices. Zeroed is empty; free `slots`.
typedef struct WordMap {
    struct WordSlot {
        uint64_t key;
        int value; // 0 in an empty slot
    } * slots;
    size_t count, capacity;
} WordMap;

// 0 if the key is not there.
int dio_words_get(const WordMap *map, uint64_t key);

// The value must not be 0.
void dio_words_set(lua_State *L, WordMap *map, uint64_t key, int value);
