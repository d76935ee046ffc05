// The graph that paths are found in, for one size of body. Its nodes are the cells' centres and
// points round the outline of whatever does not fill whole cells, so a path can follow any gap that
// the body fits through. Nodes and edges are worked out when a search first comes to them.
#pragma once

#include "sim/collision/body.h"
#include "sim/collision/terrain.h"

// What matters of a body to its paths.
typedef struct Agent {
    float radius, height, step;
    float level; // the height at which one with no gravity floats
    uint32_t layers, mask;
    bool floats, opens_doors;
} Agent;

typedef struct NavNode {
    DioVec3 at;
    int first_edge, edge_count; // the count is -1 until they are known
    int region;                 // the search that came to all that are joined to it, or 0
    int search, parent;         // the last search that came here, and from where
    float cost;                 // negative once that search is done with it
    int last_step;              // into the graph's `steps`, if the one there leads to this node
    bool plain;                 // the centre of a cell in which only whole cells matter
} NavNode;

typedef struct NavEdge {
    int to;
    float length; // INFINITY if it is blocked, and negative until it has been tried
} NavEdge;

// A way to a node that a search has queued, along an edge that it has not yet traced.
typedef struct LazyStep {
    int from, to, edge;
    int earlier; // the step before it to the same node, or -1
    float cost;
} LazyStep;

// The nodes in one cell.
typedef struct NodeRange {
    int first, end;
} NodeRange;

enum { CHUNK_SIDE = 16 };

// Of the grid, and of what is off it: shapes and fixed bodies.
typedef struct ChunkHashes {
    uint64_t cells, off_grid;
} ChunkHashes;

typedef struct NavChunk {
    int column, row;
    ChunkHashes hashes; // of what is in and near it
    NodeRange ranges[CHUNK_SIDE * CHUNK_SIDE];
} NavChunk;

// When a line is within a body's radius of a solid, and when it is over the solid itself.
typedef struct SolidCrossing {
    Interval body, middle;
    float bottom, top;
} SolidCrossing;

// A cell in which only its own tiles matter. Any other such cell of those tiles has the same nodes.
typedef struct ModelCell {
    uint64_t key; // of the tiles, or 0
    NodeRange nodes;
} ModelCell;

enum { MODEL_CELLS = 64 };

struct NavGraph {
    DioScene *scene;
    Agent agent;
    ChunkHashes seen; // of the whole scene, when the chunks were last checked
    uint64_t tiles;   // a hash of them
    Solids obstacles; // the fixed bodies
    SpatialHash obstacle_index;
    DioRect area;  // in cells
    int *chunk_at; // by position in the area: an index plus one, or 0
    ARRAY(NavChunk) chunks;
    ARRAY(NavNode) nodes;
    ARRAY(NavEdge) edges;
    ModelCell models[MODEL_CELLS]; // by a hash of the key
    int searches;
    int stale_regions; // those up to this number are from before a change

    // Scratch.
    ARRAY(SolidCrossing) crossings;
    Ints starts; // the nodes that a query's start is joined to
    Ints queued; // in the order that they went on the heap: nodes, and -1 - n for step n
    ARRAY(LazyStep) steps;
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

static inline bool agent_opens(const NavGraph *graph, int column, int row) {
    return graph->agent.opens_doors && !dio_door_locked(graph->scene, column, row);
}

static inline Box box_of_cells(DioRect cells) {
    return (Box){{(float)cells.x, (float)cells.y},
                 {(float)(cells.x + cells.width), (float)(cells.y + cells.height)}};
}

// Height counts for little, so a click high on a wall leads to its foot.
static inline float distance_to_goal(DioVec3 goal, DioVec3 at) {
    DioVec3 apart = vec3_sub(goal, at);
    return vec2_length(vec3_xy(apart)) + fabsf(apart.z) / 16;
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

// ---- graph.c

// The scene's graph for an agent, brought up to date. NULL when out of memory.
NavGraph *dio_nav_graph_for(DioScene *scene, Agent agent);

void dio_nav_graphs_clear(DioScene *scene);

// A cell's nodes. This may move `nodes`.
NodeRange dio_nav_cell_nodes(NavGraph *graph, int column, int row);

// The same for a cell that has nodes and the eight round it, by row and column.
void dio_nav_nodes_round(NavGraph *graph, int column, int row, NodeRange ranges[3][3]);

// ---- nodes.c. These may move `nodes` and `edges`.

// `only_cells` says that no shape or fixed body is near.
void dio_nav_add_nodes(NavGraph *graph, int column, int row, bool only_cells);
void dio_nav_add_edges(NavGraph *graph, int node);

// ---- search.c

// A straight last leg from a node toward the goal.
typedef struct PathEnd {
    int node; // or -1
    DioVec3 at;
    float miss;
} PathEnd;

// Gets as near to the goal as can be. The way back to the start is left in the nodes' parents.
PathEnd dio_nav_search(NavGraph *graph, DioVec3 start, DioVec3 goal);
