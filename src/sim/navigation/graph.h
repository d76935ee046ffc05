// The graph that paths are found in, for one size of body. Its nodes are the cells' centres and
// points round the outline of whatever does not fill whole cells, so a path can follow any gap that
// the body fits through. Nodes and edges are worked out when a search first comes to them.
#pragma once

#include "sim/collision/body.h"
#include "sim/collision/terrain.h"
#include "sim/doors.h"
#include "world/face.h"

// What matters of a body to its paths.
typedef struct Agent {
    float radius, height, step;
    float level;    // the height at which one with no gravity floats
    float steepest; // slope that it walks on, as a rise for each unit
    uint32_t layers, mask, keys;
    bool floats, opens_doors;
    bool wades; // it takes no notice of DioTile.paths_avoid
} Agent;

#define PITCH_UNIT 0.03125f

typedef struct NavNode {
    DioVec3 at;
    int first_edge, edge_count; // the count is -1 until they are known
    // The search that came to all that are joined to it, or negated, that found it in no pocket.
    int region;
    int search, parent; // the last search that came here, and from where
    float cost;         // negative once that search is done with it
    bool plain;         // the centre of a cell in which only whole cells matter
    uint8_t pitch;      // of the slope or stairs that it is on, in PITCH_UNITs rounded up, or 0
    uint16_t landing;   // the one that it is, plus one, or 0
} NavNode;

// Where a body waits for a mover, and steps off it. Those of one mover are together in the list.
typedef struct Landing {
    DioVec3 at;
    Waypoint deck;
    int line; // the body can ride between the landings of a mover that are on the same one
} Landing;

// Where a path should end.
typedef struct PathGoal {
    DioVec3 at;
    float low, high; // a body whose feet are not between these is on another floor
} PathGoal;

// How one search treats movers.
typedef struct Traffic {
    DioId under_goal; // the mover that the goal is on, or 0
    bool heeded;      // those that are on the move are in the way, where they now are
} Traffic;

// What a mover is to a path.
typedef enum MoverRole { MOVER_ABSENT, MOVER_OBSTACLE, MOVER_GROUND } MoverRole;

typedef struct NavEdge {
    int to;
    float length; // INFINITY if it is blocked, and negative until it has been tried
} NavEdge;

// Ground in a cell, with no gap in its heights of more than a step.
typedef struct CellGround {
    float low, high;
    float base; // the underside of what fills the cell beneath them, or INFINITY
    int8_t barred_x,
        barred_y; // in half of a cell, the way to the door or thin wall that divides it
} CellGround;

enum { MAX_CELL_SPANS = 16 };

typedef struct GroundList {
    int count;
    CellGround items[MAX_CELL_SPANS];
} GroundList;

// Such ground, as a node of the coarse map.
typedef struct NavSpan {
    CellGround ground;
    int flood, parent, distance; // the last flood that came here, from where, and how far
    int island; // the flood that came to all that are joined to it, negated if they were too many
    int16_t column, row;
    bool has_landing;
} NavSpan;

// The nodes in one cell, or its spans.
typedef struct NodeRange {
    int first, end;
} NodeRange;

enum { CHUNK_SIDE = 16, CHUNK_CELLS = CHUNK_SIDE * CHUNK_SIDE };

// Of the grid, and of what is off it: shapes and fixed bodies.
typedef struct ChunkHashes {
    uint64_t cells, off_grid;
} ChunkHashes;

typedef struct NavChunk {
    int column, row;
    ChunkHashes hashes; // of what is in and near it
    NodeRange ranges[CHUNK_CELLS];
    int first_spans[CHUNK_CELLS + 1]; // the first is -1 until they are known
} NavChunk;

// When a line is within a body's radius of a solid, well within it, and over the solid itself.
typedef struct SolidCrossing {
    Interval body, firm, middle;
    float bottom, top;
    float under, over,
        climb; // a slope's two heights for the body at the line's start, and their rise
    float rim; // how far it holds the body's middle off it
    bool unsafe;
} SolidCrossing;

// A cell in which only its own tiles matter. Any other such cell of those tiles has the same nodes.
typedef struct ModelCell {
    uint64_t key; // of the tiles, or 0
    NodeRange nodes;
} ModelCell;

enum { MODEL_CELLS = 64, FLOOD_BUCKETS = 8 };

struct NavGraph {
    DioScene *scene;
    Agent agent;
    ChunkHashes seen; // of the whole scene, when the chunks were last checked
    uint64_t basis;   // a hash of what every chunk depends on: tiles, storeys and landings
    bool doors_count; // some door may be shut to the body
    bool avoids;      // some tile is no ground to the body
    Traffic traffic;
    ARRAY(Landing) landings;
    Solids obstacles; // the fixed bodies
    SpatialHash obstacle_index;
    DioRect area;  // in cells
    int *chunk_at; // by position in the area: an index plus one, or 0
    ARRAY(NavChunk) chunks;
    ARRAY(NavNode) nodes;
    ARRAY(NavEdge) edges;
    ARRAY(NavSpan) spans;
    ModelCell models[MODEL_CELLS]; // by a hash of the key
    int searches, floods;
    int stale_regions, stale_islands; // those up to these numbers are from before a change

    // Scratch.
    const MoverState *visiting; // while its landings are sought, it is taken to be at that stop
    Solids visiting_parts;
    ARRAY(SolidCrossing) crossings;
    Ints starts;              // the nodes that a query's start is joined to
    Ints queued;              // in the order that they went on the heap
    ARRAY(GroundList) ground; // of each cell of a chunk, while its spans are made
    Ints buckets[FLOOD_BUCKETS];
    int flooded; // the distance up to which the last flood is complete, or INT32_MAX
    int horizon; // the distance up to which it guides a search
    bool guided; // the search goes by the last flood, and not by straight lines
};

typedef struct Trace {
    DioVec3 end;
    bool whole;
} Trace;

static inline bool blocks_agent(const DioEntity *entity, const Agent *agent) {
    const DioBody *body = &entity->body;
    return body->fixed && has_body(entity) && !body->trigger && body->layers & agent->mask &&
           body->mask & agent->layers;
}

static inline bool in_area(const NavGraph *graph, int column, int row) {
    return (unsigned)(column - graph->area.x) < (unsigned)graph->area.width &&
           (unsigned)(row - graph->area.y) < (unsigned)graph->area.height;
}

static inline int chunks_along(int cells) {
    return cells / CHUNK_SIDE + 1;
}

// For a cell in the area.
static inline int *chunk_slot(const NavGraph *graph, int column, int row) {
    unsigned x = (unsigned)(column - graph->area.x), y = (unsigned)(row - graph->area.y);
    return &graph->chunk_at[y / CHUNK_SIDE * (unsigned)chunks_along(graph->area.width) +
                            x / CHUNK_SIDE];
}

static inline int place_in_chunk(const NavChunk *chunk, int column, int row) {
    return (row - chunk->row) * CHUNK_SIDE + column - chunk->column;
}

static inline bool fills_cell(const Solid *solid) {
    return solid->kind == SOLID_EDGE || (solid->column >= 0 && solid->half.x == solid->half.y);
}

static inline bool ride_joins(const Landing *a, const Landing *b) {
    return a->deck.mover == b->deck.mover && a->line == b->line && a->deck.stop != b->deck.stop;
}

static inline DioVec2 span_middle(const NavSpan *span) {
    return (DioVec2){(float)span->column + 0.5f, (float)span->row + 0.5f};
}

// Whether a door is wide open, or the body can open it.
static inline bool agent_passes(const NavGraph *graph, DioCell door) {
    return !graph->doors_count || dio_door_openness(graph->scene->world, door) == 1 ||
           (graph->agent.opens_doors && dio_door_admits(graph->scene, door, graph->agent.keys));
}

static inline uint64_t cell_tiles_key(Cell cell) {
    return (uint64_t)cell.tiles[2] << 32 | (uint64_t)cell.tiles[1] << 16 | cell.tiles[0];
}

static inline Box box_of_cells(DioRect cells) {
    return (Box){{(float)cells.x, (float)cells.y},
                 {(float)(cells.x + cells.width), (float)(cells.y + cells.height)}};
}

static inline bool on_goal_floor(PathGoal goal, DioVec3 at) {
    return at.z >= goal.low && at.z <= goal.high;
}

// Height counts for little, so a click high on a wall leads to its foot. Another floor is far off.
static inline float distance_to_goal(PathGoal goal, DioVec3 at) {
    DioVec3 apart = vec3_sub(goal.at, at);
    return vec2_length(vec3_xy(apart)) + fabsf(apart.z) / 16 + (on_goal_floor(goal, at) ? 0 : 4.0f);
}

// ---- trace.c

// Puts what a walker must reckon with in scene->near, at any height.
void dio_nav_gather(NavGraph *graph, Box area);

// Likewise, but only the shapes and fixed bodies.
void dio_nav_gather_off_grid(NavGraph *graph, Box area);

// The ground that a body at `at` would settle on, out of scene->near; -INFINITY if none.
float dio_nav_ground(const NavGraph *graph, DioVec3 at);

// How far a straight walk gets, up and down steps.
Trace dio_nav_trace(NavGraph *graph, DioVec3 from, DioVec2 to);

// Whether a straight walk gets all the way, and ends at that height.
bool dio_nav_connects(NavGraph *graph, DioVec3 from, DioVec3 to);

// Settles those of a node's edges that keep to level ground, far quicker than a trace of each
// would. It drops the blocked ones, and gives how many are left.
int dio_nav_sift_edges(NavGraph *graph, DioVec3 from, NavEdge *edges, int count);

// ---- graph.c

// The scene's graph for an agent, brought up to date. NULL when out of memory.
NavGraph *dio_nav_graph_for(DioScene *scene, Agent agent, Traffic traffic);

void dio_nav_graphs_clear(DioScene *scene);

// NULL when out of memory.
NavChunk *dio_nav_add_chunk(NavGraph *graph, int column, int row);

// The chunk that a cell is in, or NULL if it is outside the area. This may move `chunks`.
static inline NavChunk *chunk_of(NavGraph *graph, int column, int row) {
    if (!in_area(graph, column, row))
        return NULL;
    int slot = *chunk_slot(graph, column, row);
    return slot ? &graph->chunks.items[slot - 1] : dio_nav_add_chunk(graph, column, row);
}

// A cell's nodes. This may move `nodes`.
NodeRange dio_nav_cell_nodes(NavGraph *graph, int column, int row);

// The same for a cell that has nodes and the eight round it, by row and column.
void dio_nav_nodes_round(NavGraph *graph, int column, int row, NodeRange ranges[3][3]);

// ---- nodes.c. These may move `nodes` and `edges`.

// `only_cells` says that no shape or fixed body is near.
void dio_nav_add_nodes(NavGraph *graph, int column, int row, bool only_cells);
void dio_nav_add_edges(NavGraph *graph, int node);

// ---- spans.c. These may move `spans`, and they replace scene->near.

// Finds how far the spans are from one point, until it is past another. False if it never is.
bool dio_nav_flood(NavGraph *graph, DioVec3 from, DioVec3 to);

// About how far a walk it is to where the last flood began.
float dio_nav_flood_distance(NavGraph *graph, DioVec3 at);

// An island is the spans that are joined to each other. This numbers the one that a point is on.
void dio_nav_find_island(NavGraph *graph, DioVec3 at);

// Its number, or 0 if it has not been found or is too large.
int dio_nav_island_at(NavGraph *graph, DioVec3 at);

// ---- rides.c

// The mover that an object is part of, or NULL.
const MoverState *dio_mover_holding(const DioWorld *world, DioId part);

// The mover that a body would ride once it had come down by up to `drop`, or NULL.
const MoverState *dio_nav_mover_under(DioScene *scene, Cylinder body, float drop);

// Where the place of a waypoint on a deck now is.
DioVec2 dio_deck_place(const DioWorld *world, const Waypoint *deck);

// Whether a walker may call a mover.
bool dio_mover_obeys(const DioWorld *world, const MoverState *mover, bool opens_doors,
                     uint32_t keys);

// It is ground if it will stay where it is, or the goal is on it. One that is on the move is mostly
// absent: it will soon be elsewhere, and the graph round it would have to be made anew for each
// path.
MoverRole dio_nav_mover_role(const NavGraph *graph, const MoverState *mover);

void dio_nav_find_landings(NavGraph *graph);

// Whether a body that is on a mover can ride to a landing.
bool dio_nav_can_alight(const NavGraph *graph, const MoverState *mover, const Landing *landing);

// Or -1. This may move `nodes`.
int dio_nav_landing_node(NavGraph *graph, int landing);

// ---- path.c

// dio_path_find, which also leaves the path in scene->waypoints. For `heed_traffic`, see Traffic.
bool dio_path_plan(DioScene *scene, const DioBody *body, DioVec3 from, DioVec3 to,
                   bool heed_traffic, DioPath *path);

// ---- search.c

// A straight last leg from a node toward the goal.
typedef struct PathEnd {
    int node; // or -1
    DioVec3 at;
    float miss;
} PathEnd;

// Gets as near to the goal as can be. The way back to the start is left in the nodes' parents.
// `aboard` is the mover that the start is on, or NULL.
PathEnd dio_nav_search(NavGraph *graph, DioVec3 start, const MoverState *aboard, PathGoal goal);
