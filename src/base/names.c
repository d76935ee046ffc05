#include "base/names.h"

#include <diorama/maths.h>

#include <stdlib.h>
#include <string.h>

// The slot that holds `name`, or the empty one where it belongs.
static NameSlot *find_slot(const Names *names, const char *name) {
    for (size_t i = (size_t)dio_hash(0, name, strlen(name));; i++) {
        NameSlot *slot = &names->slots[i & (names->capacity - 1)];
        if (!slot->name || strcmp(slot->name, name) == 0)
            return slot;
    }
}

static bool grow(Names *names) {
    size_t capacity = names->capacity ? 2 * names->capacity : 16;
    Names grown = {calloc(capacity, sizeof(NameSlot)), names->count, capacity};
    if (!grown.slots)
        return false;
    for (size_t i = 0; i < names->capacity; i++)
        if (names->slots[i].name)
            *find_slot(&grown, names->slots[i].name) = names->slots[i];
    free(names->slots);
    *names = grown;
    return true;
}

void *dio_names_get(const Names *names, const char *name) {
    return names->count ? find_slot(names, name)->value : NULL;
}

bool dio_names_set(Names *names, const char *name, void *value) {
    if (2 * names->count >= names->capacity && !grow(names))
        return false;
    NameSlot *slot = find_slot(names, name);
    names->count += !slot->name;
    *slot = (NameSlot){name, value};
    return true;
}
