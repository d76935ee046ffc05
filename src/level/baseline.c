// What snapshots of a level's world refer to.
#include "level/baseline.h"

#include "level/level.h"

#include <diorama/snapshot.h>

#include <stdio.h>

bool dio_level_set_baseline(DioLevel *level, DioError *error) {
    for (size_t i = 0; i < level->pictures.capacity; i++) {
        const NameSlot *slot = &level->pictures.slots[i];
        DioSheet *const *sheet = slot->value;
        if (!slot->name || !sheet || !*sheet)
            continue;
        char name[64];
        (void)snprintf(name, sizeof name, "picture %s", slot->name);
        if (!dio_world_name_sheet(level->world, name, *sheet, error))
            return false;
    }
    return dio_world_set_baseline(level->world, error);
}
