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
    int region;         // shared by all that are joined, once a search has seen them all; or 0
    int search, parent; // the last search that came here, and from where
    float cost;         // negative once that search is done with it
    bool plain;         // the centre of a cell in which only whole cells matter
} Place;

typedef struct Way {
    int to;
    float length;
} Way;

// The places in one cell.
typedef struct Run {
    int first, end;
} Run;

enum { CHUNK_SIDE = 16 };

typedef struct Chunk {
    int column, row;
    uint64_t cells; // a hash of the world's cells in and near it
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
    uint64_t surroundings, grid_revision;
    int fixed_bodies;
    DioRect area;  // in cells
    int *chunk_at; // by place in the area: an index plus one, or 0
    ARRAY(Chunk) chunks;
    ARRAY(Place) places;
    ARRAY(Way) ways;
    ARRAY(Crossing) crossings;
    int searches;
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

static inline Box area_box(const Roadmap *map) {
    DioRect area = map->area;
    return (Box){{(float)area.x, (float)area.y},
                 {(float)(area.x + area.width), (float)(area.y + area.height)}};
}

// ---- stride.c

// Puts what a walker must reckon with in scene->near, at any height.
void dio_gait_gather(Roadmap *map, Box area);

// The ground that a body at `at` would settle on, out of scene->near; -INFINITY if none.
float dio_gait_ground(const Roadmap *map, DioVec3 at);

// How far a straight walk gets, up and down steps.
Stride dio_stride(Roadmap *map, DioVec3 from, DioVec2 to);

// Whether a straight walk gets all the way, and ends at that height.
bool dio_stride_joins(Roadmap *map, DioVec3 from, DioVec3 to);

// ---- roadmap.c

// The scene's map for a gait, emptied if the world has changed. NULL when out of memory.
Roadmap *dio_roadmap_for(DioScene *scene, Gait gait);

// These may move `places` and `ways`.
Run dio_roadmap_cell(Roadmap *map, int column, int row);
void dio_roadmap_find_ways(Roadmap *map, int place);
