#pragma once

#include "world/world.h"

#include <diorama/map.h>

// A block of seen cells covers one node of this level of the grid's tree.
enum { SEEN_BLOCK_LEVEL = 3 };

// Remembers the last block that it looked in, as neighbouring cells mostly share one. Start it with
// the first two fields.
typedef struct SeenReader {
    const DioWorld *world;
    int storey; // from 0
    SeenBlock block;
} SeenReader;

bool dio_seen_read(SeenReader *reader, int column, int row);
