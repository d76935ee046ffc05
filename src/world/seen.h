#pragma once

#include "world/world.h"

#include <diorama/map.h>

// Remembers the last block that it looked in, as neighbouring cells mostly share one. Start it with
// the first two fields.
typedef struct SeenReader {
    const DioWorld *world;
    int storey; // from 0
    SeenBlock block;
} SeenReader;

bool dio_seen_read(SeenReader *reader, int column, int row);
