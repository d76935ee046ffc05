#include "lua/bytes.h"

#include "base/maths.h"

#include <stdlib.h>

void dio_bytes_append(lua_State *L, ByteList *list, const void *bytes, size_t size) {
    if (size > (size_t)(INT32_MAX / 2 - list->count) ||
        !array_reserve(list, list->count + (int)size))
        luaL_error(L, "out of memory");
    else if (size)
        memcpy(list->items + list->count, bytes, size);
    list->count += (int)size;
}

static struct WordSlot *slot_for(const WordMap *map, uint64_t key) {
    size_t mask = map->capacity - 1, index = (size_t)hash_mix(0, key) & mask;
    while (map->slots[index].value && map->slots[index].key != key)
        index = (index + 1) & mask;
    return &map->slots[index];
}

int dio_words_get(const WordMap *map, uint64_t key) {
    return map->count ? slot_for(map, key)->value : 0;
}

void dio_words_set(lua_State *L, WordMap *map, uint64_t key, int value) {
    if (map->count >= map->capacity / 2) {
        WordMap larger = {.count = map->count, .capacity = map->capacity ? 4 * map->capacity : 64};
        if (!(larger.slots = calloc(larger.capacity, sizeof *larger.slots))) {
            luaL_error(L, "out of memory");
            return;
        }
        for (size_t i = 0; i < map->capacity; i++)
            if (map->slots[i].value)
                *slot_for(&larger, map->slots[i].key) = map->slots[i];
        free(map->slots);
        *map = larger;
    }
    struct WordSlot *slot = slot_for(map, key);
    map->count += !slot->value;
    *slot = (struct WordSlot){key, value};
}
