// Finds the boxes near a place, as seen from above. The boxes go into a grid that wraps round, so
// its memory follows their number and not their spread.
#pragma once

#include "base/array.h"
#include "base/maths.h"

#include <diorama/object.h>

typedef struct Box {
    DioVec2 low, high;
} Box;

// Inside out, so it meets nothing and adds nothing to a join.
#define NO_BOX ((Box){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

typedef struct SpatialHashEntry {
    Box box;
    int item;
} SpatialHashEntry;

typedef struct BoxPair {
    int a, b;
} BoxPair;

typedef ARRAY(int) Ints;
typedef ARRAY(BoxPair) Pairs;

// Fill in `boxes`, then build. An item is a place in `boxes`. Zeroed is empty.
typedef struct SpatialHash {
    ARRAY(Box) boxes;
    Box extent;  // round them all
    float scale; // cells a unit
    int side;    // cells before the grid wraps: a power of two
    Ints starts; // of each bucket's entries
    ARRAY(SpatialHashEntry) entries;
    Ints large; // items that cover too many cells to enter
} SpatialHash;

static inline Box box_of(DioBounds bounds) {
    return (Box){{bounds.low.x, bounds.low.y}, {bounds.high.x, bounds.high.y}};
}

static inline Box box_joined(Box a, Box b) {
    return (Box){{min_f(a.low.x, b.low.x), min_f(a.low.y, b.low.y)},
                 {max_f(a.high.x, b.high.x), max_f(a.high.y, b.high.y)}};
}

static inline bool boxes_meet(Box a, Box b) {
    return (a.low.x <= b.high.x) & (b.low.x <= a.high.x) & (a.low.y <= b.high.y) &
           (b.low.y <= a.high.y);
}

// These are false when out of memory. What they find replaces `found`, each thing once.
bool dio_spatial_hash_build(SpatialHash *index);
bool dio_spatial_hash_find(const SpatialHash *index, Box box, Ints *found);

// This gives up soon after it has found more than `most` pairs.
bool dio_spatial_hash_pairs(const SpatialHash *index, int most, Ints *scratch, Pairs *found);

void dio_spatial_hash_free(SpatialHash *index);

void dio_ints_sort(Ints *ints);
