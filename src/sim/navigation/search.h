// What search.c and ends.c share.
#pragma once

#include "sim/navigation/graph.h"

// The cell of the graph's area that is nearest to a point.
static inline void find_cell(const NavGraph *graph, DioVec3 point, int *column, int *row) {
    *column = clamp_i(floor_i(point.x), graph->area.x, graph->area.x + graph->area.width - 1);
    *row = clamp_i(floor_i(point.y), graph->area.y, graph->area.y + graph->area.height - 1);
}

#define NO_END ((PathEnd){-1, .miss = INFINITY})

typedef struct PathQuery {
    NavGraph *graph;
    DioVec3 start;
    PathGoal goal;
    int began;          // the number of searches before it began to look for pockets
    int search;         // if not 0, only the nodes that this search reached will do to end at
    int region, island; // likewise
} PathQuery;

// ---- The queue. Of equal keys it gives the first that came.

static inline void empty_queue(NavGraph *graph) {
    graph->scene->heap.count = graph->queued.count = 0;
}

static inline void enqueue(NavGraph *graph, float key, int node) {
    scene_allocated(graph->scene, array_push(&graph->queued, node) &&
                                      heap_push(&graph->scene->heap, key, graph->queued.count - 1));
}

static inline int dequeue(NavGraph *graph) {
    return graph->queued.items[heap_pop(&graph->scene->heap)];
}

// ---- ends.c. These use the queue, and may move `nodes`.

// The best end in the cells round the goal.
PathEnd dio_nav_end_by_goal(const PathQuery *query);

// The best end in the query's search, region or island, however far that is from the goal.
PathEnd dio_nav_nearest_end(const PathQuery *query);
