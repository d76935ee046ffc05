// The graph that paths are found in, for one size of body. Its places are the cells' centres and
// points round the outline of whatever does not fill whole cells, so a path can follow any gap that
// the body fits through. Places and ways are worked out when a search first comes to them.
#pragma once

#include "sim/scene.h"

// What matters of a body to its paths.
typedef struct Gait {
    float radius, height, step;
    float level; // the height at which one with no gravity floats
    uint32_t layers, mask;
    bool floats, opens_doors;
} Gait;

typedef struct Place {
    DioVec3 at;
    int first_way, way_count; // the count is -1 until they are known
    int region;               // the search that came to all that are joined to it, or 0
    int search, parent;       // the last search that came here, and from where
    float cost;               // negative once that search is done with it
    bool plain;               // the centre of a cell in which only whole cells matter
} Place;

typedef struct Way {
    int to;
    float length; // INFINITY if it is blocked, and negative until it has been tried
} Way;

// The places in one cell.
typedef struct Run {
    int first, end;
} Run;

enum { CHUNK_SIDE = 16 };

// Of the grid, and of what is loose on it: shapes and fixed bodies.
typedef struct Hashes {
    uint64_t cells, loose;
} Hashes;

typedef struct Chunk {
    int column, row;
    Hashes hashes; // of what is in and near it
    Run runs[CHUNK_SIDE * CHUNK_SIDE];
} Chunk;

// When a line is within a body's radius of a solid, and when it is over the solid itself.
typedef struct Crossing {
    Span body, middle;
    float bottom, top;
} Crossing;

struct Roadmap {
    DioScene *scene;
    Gait gait;
    Hashes seen;      // of the whole scene, when the chunks were last checked
    uint64_t tiles;   // a hash of them
    Solids obstacles; // the fixed bodies
    Index obstacle_index;
    DioRect area;  // in cells
    int *chunk_at; // by place in the area: an index plus one, or 0
    ARRAY(Chunk) chunks;
    ARRAY(Place) places;
    ARRAY(Way) ways;
    int searches;
    int stale_regions; // those up to this number are from before a change

    // Scratch.
    ARRAY(Crossing) crossings;
    Ints starts; // the places that a trip's start is joined to
    Ints queued; // places, in the order that they went on the heap
};

typedef struct Stride {
    DioVec3 end;
    bool whole;
} Stride;

static inline bool blocks_gait(const DioEntity *entity, const Gait *gait) {
    const DioBody *body = &entity->body;
    return body->fixed && has_body(entity) && !body->trigger && body->layers & gait->mask &&
           body->mask & gait->layers;
}

static inline bool in_area(const Roadmap *map, int column, int row) {
    return (unsigned)(column - map->area.x) < (unsigned)map->area.width &&
           (unsigned)(row - map->area.y) < (unsigned)map->area.height;
}

static inline bool gait_opens(const Roadmap *map, int column, int row) {
    return map->gait.opens_doors && !dio_door_locked(map->scene, column, row);
}

static inline Box box_of_cells(DioRect cells) {
    return (Box){{(float)cells.x, (float)cells.y},
                 {(float)(cells.x + cells.width), (float)(cells.y + cells.height)}};
}

// Height counts for little, so a click high on a wall leads to its foot.
static inline float miss_of(DioVec3 goal, DioVec3 at) {
    DioVec3 apart = vec3_sub(goal, at);
    return vec2_length(vec3_xy(apart)) + fabsf(apart.z) / 16;
}

// ---- stride.c

// Puts what a walker must reckon with in scene->near, at any height.
void dio_gait_gather(Roadmap *map, Box area);

// Likewise, but only the shapes and fixed bodies.
void dio_gait_gather_loose(Roadmap *map, Box area);

// The ground that a body at `at` would settle on, out of scene->near; -INFINITY if none.
float dio_gait_ground(const Roadmap *map, DioVec3 at);

// How far a straight walk gets, up and down steps.
Stride dio_stride(Roadmap *map, DioVec3 from, DioVec2 to);

// Whether a straight walk gets all the way, and ends at that height.
bool dio_stride_joins(Roadmap *map, DioVec3 from, DioVec3 to);

// ---- roadmap.c

// The scene's map for a gait, brought up to date. NULL when out of memory.
Roadmap *dio_roadmap_for(DioScene *scene, Gait gait);

// A cell's places. This may move `places`.
Run dio_roadmap_cell(Roadmap *map, int column, int row);

// ---- place.c. These may move `places` and `ways`.

void dio_places_add(Roadmap *map, int column, int row);
void dio_ways_add(Roadmap *map, int place);

// ---- route.c

// A straight last leg from a place toward the goal.
typedef struct Ending {
    int place; // or -1
    DioVec3 at;
    float miss;
} Ending;

// Gets as near to the goal as can be. The way back to the start is left in the places' parents.
Ending dio_route_find(Roadmap *map, DioVec3 start, DioVec3 goal);
