// Searching a graph: the nodes on the way to where a path is to end.
//
// Nodes are numbered in the order that searches first came to them, so no choice here goes by
// number: the path must be the same whatever was searched before.
#include "sim/navigation/search.h"

#include <assert.h>

// The search overrates the distance left by this much. That makes it many times quicker, and
// straightening wins back most of the length that it costs.
#define HEURISTIC_WEIGHT 1.25f

// A search that has been through this many nodes settles for the nearest that it has seen.
enum { MAX_VISITS = 1 << 18 };

// A search that heads straight for its end stalls once it has expanded this many more nodes than
// its progress accounts for, which takes most of a frame. A guided search may find another route,
// so less patience would change the paths in replays that were never slow.
enum { PATIENCE = 1024, NODES_PER_UNIT = 4 };

// Plain nodes are as quick to search as spans are to flood, so each counts against a stall.
#define PLAIN_CREDIT 0.125f

// A ride counts as this much further than it is, for the wait.
#define RIDE_COST 3.0f

// A pocket is a closed part of the graph with no more nodes than this, such as a locked room.
enum { POCKET_SIZE = 512, MAX_POCKETS = 8 };

typedef enum SearchOutcome { FOUND, EXHAUSTED, STALLED, GAVE_UP } SearchOutcome;

static void begin_search(NavGraph *graph, bool guided) {
    graph->guided = guided;
    graph->searches++;
    empty_queue(graph);
}

static void reach_node(NavGraph *graph, int index, int parent, float cost, DioVec3 toward) {
    NavNode *node = &graph->nodes.items[index];
    node->search = graph->searches;
    node->parent = parent;
    node->cost = cost;
    float left = vec2_length(vec3_xy(vec3_sub(toward, node->at)));
    if (graph->guided)
        left = max_f(left, dio_nav_flood_distance(graph, node->at));
    enqueue(graph, cost + HEURISTIC_WEIGHT * left, index);
}

// Tracing an edge is slow, so it waits until the edge would be of use.
static void relax_edge(NavGraph *graph, int from, float cost, NavEdge *edge, DioVec3 toward) {
    const NavNode *nodes = graph->nodes.items, *to = &nodes[edge->to];
    cost += fabsf(edge->length);
    if (to->search == graph->searches && to->cost <= cost)
        return;
    if (edge->length < 0)
        edge->length = dio_nav_connects(graph, nodes[from].at, to->at) ? -edge->length : INFINITY;
    if (edge->length < INFINITY)
        reach_node(graph, edge->to, from, cost, toward);
}

// Queues the landings at the other stops of a landing's mover.
static void relax_rides(NavGraph *graph, int from, float cost, DioVec3 toward) {
    const Landing *start = &graph->landings.items[graph->nodes.items[from].landing - 1];
    for (int i = 0; i < graph->landings.count; i++) {
        const Landing *end = &graph->landings.items[i];
        int node = ride_joins(start, end) ? dio_nav_landing_node(graph, i) : -1;
        if (node < 0)
            continue;
        float total = cost + RIDE_COST + dio_distance(start->at, start->deck.at) +
                      vec3_length(vec3_sub(end->deck.at, start->deck.at)) +
                      dio_distance(end->deck.at, end->at);
        if (graph->nodes.items[node].search != graph->searches ||
            total < graph->nodes.items[node].cost)
            reach_node(graph, node, from, total, toward);
    }
}

// A*, from what is queued. With a `target` of -1 it goes on until it has been everywhere.
static SearchOutcome explore(NavGraph *graph, int target, DioVec3 toward, int visits,
                             int patience) {
    float nearest = INFINITY, work = 0;
    while (graph->scene->heap.count) {
        int index = dequeue(graph);
        if (graph->nodes.items[index].cost < 0)
            continue;
        if (index == target)
            return FOUND;
        if (visits-- == 0)
            return GAVE_UP;
        float left = vec2_length(vec3_xy(vec3_sub(toward, graph->nodes.items[index].at)));
        work = max_f(work - NODES_PER_UNIT * max_f(nearest - left, 0), 0) +
               (graph->nodes.items[index].plain ? -PLAIN_CREDIT : 1);
        nearest = min_f(nearest, left);
        if (work > (float)patience)
            return STALLED;
        if (graph->nodes.items[index].edge_count < 0)
            dio_nav_add_edges(graph, index);
        NavNode *node = &graph->nodes.items[index];
        assert(node->search == graph->searches && node->cost >= 0);
        float cost = node->cost;
        node->cost = -1;
        for (int i = node->first_edge, end = i + node->edge_count; i < end; i++)
            relax_edge(graph, index, cost, &graph->edges.items[i], toward);
        if (node->landing)
            relax_rides(graph, index, cost, toward);
    }
    return EXHAUSTED;
}

static void find_starts(NavGraph *graph, DioVec3 start, const MoverState *aboard) {
    int column, row;
    find_cell(graph, start, &column, &row);
    graph->starts.count = 0;
    for (int cell = 0; cell < 9; cell++) {
        NodeRange range = dio_nav_cell_nodes(graph, column + cell % 3 - 1, row + cell / 3 - 1);
        for (int i = range.first; i < range.end; i++)
            if (dio_nav_connects(graph, start, graph->nodes.items[i].at))
                scene_allocated(graph->scene, array_push(&graph->starts, i));
    }
    for (int i = 0; aboard && i < graph->landings.count; i++) {
        int node = dio_nav_can_alight(graph, aboard, &graph->landings.items[i])
                       ? dio_nav_landing_node(graph, i)
                       : -1;
        if (node >= 0)
            scene_allocated(graph->scene, array_push(&graph->starts, node));
    }
}

// A short search back from the end spares a search of the whole graph from the start.
static bool in_pocket(const PathQuery *query, int node) {
    NavGraph *graph = query->graph;
    if (-graph->nodes.items[node].region > graph->stale_regions)
        return false;
    begin_search(graph, false);
    reach_node(graph, node, -1, 0, query->start);
    SearchOutcome outcome =
        explore(graph, graph->starts.items[0], query->start, POCKET_SIZE, INT32_MAX);
    if (outcome == GAVE_UP && graph->nodes.items[node].region <= graph->stale_regions)
        graph->nodes.items[node].region = -graph->searches;
    bool closed = outcome == EXHAUSTED;
    for (int i = 0; closed && i < graph->starts.count; i++)
        closed = graph->nodes.items[graph->starts.items[i]].search != graph->searches;
    return closed;
}

// What an exhausted search came to is a region, which no edge leaves. Regions never overlap.
static void note_region(NavGraph *graph) {
    for (int i = 0; i < graph->queued.count; i++)
        if (graph->nodes.items[graph->queued.items[i]].region > graph->stale_regions)
            return;
    for (int i = 0; i < graph->queued.count; i++)
        graph->nodes.items[graph->queued.items[i]].region = graph->searches;
}

// The region that the start is known to be shut in, or 0.
static int start_region(const NavGraph *graph) {
    int region = graph->nodes.items[graph->starts.items[0]].region;
    for (int i = 1; i < graph->starts.count; i++)
        if (graph->nodes.items[graph->starts.items[i]].region != region)
            return 0;
    return region > graph->stale_regions ? region : 0;
}

// Likewise, its island.
static int start_island(NavGraph *graph) {
    int island = dio_nav_island_at(graph, graph->nodes.items[graph->starts.items[0]].at);
    for (int i = 1; island && i < graph->starts.count; i++)
        if (dio_nav_island_at(graph, graph->nodes.items[graph->starts.items[i]].at) != island)
            return 0;
    return island;
}

static SearchOutcome search(const PathQuery *query, int target, bool guided, int patience) {
    NavGraph *graph = query->graph;
    DioVec3 toward = target < 0 ? query->goal.at : graph->nodes.items[target].at;
    begin_search(graph, guided);
    for (int i = 0; i < graph->starts.count; i++) {
        int node = graph->starts.items[i];
        reach_node(graph, node, -1,
                   vec3_length(vec3_sub(graph->nodes.items[node].at, query->start)), toward);
    }
    SearchOutcome outcome = explore(graph, target, toward, MAX_VISITS, patience);
    if (outcome == EXHAUSTED)
        note_region(graph);
    return outcome;
}

// Otherwise few of its nodes are on outlines, and spans would save nothing.
static bool is_cluttered(const NavGraph *graph) {
    return graph->scene->world->objects[DIO_KIND_SHAPE].count || graph->obstacles.count ||
           graph->agent.radius > 0.5f;
}

// Heads straight for a node. If that stalls, it starts again with a flood from the node as its
// guide. It gives STALLED only if there is no such guide.
static SearchOutcome seek(const PathQuery *query, int target) {
    NavGraph *graph = query->graph;
    SearchOutcome outcome =
        search(query, target, false, is_cluttered(graph) ? PATIENCE : INT32_MAX);
    if (outcome != STALLED || target < 0)
        return outcome;
    DioVec3 start = graph->nodes.items[graph->starts.items[0]].at,
            end = graph->nodes.items[target].at;
    return dio_nav_flood(graph, end, start) ? search(query, target, true, INT32_MAX) : STALLED;
}

static bool finds(const PathQuery *query, int target, SearchOutcome so_far) {
    return (so_far == STALLED ? search(query, target, false, INT32_MAX) : so_far) == FOUND;
}

static PathEnd end_outside_pockets(PathQuery *query) {
    query->began = query->graph->searches;
    for (int pockets = 0;; pockets++) {
        PathEnd end = query->island ? dio_nav_nearest_end(query) : dio_nav_end_by_goal(query);
        if (pockets == MAX_POCKETS || end.node < 0 || !in_pocket(query, end.node))
            return end;
    }
}

// Whether the start is known to be in a region that an end is not in.
static bool in_other_region(const NavGraph *graph, PathEnd end) {
    int region = start_region(graph);
    return region && (end.node < 0 || graph->nodes.items[end.node].region != region);
}

// Likewise, on an island.
static bool on_other_island(NavGraph *graph, PathEnd end) {
    int island = is_cluttered(graph) ? start_island(graph) : 0;
    return island &&
           (end.node < 0 || dio_nav_island_at(graph, graph->nodes.items[end.node].at) != island);
}

// Known regions and islands spare only searches that would fail, so they change no path.
PathEnd dio_nav_search(NavGraph *graph, DioVec3 start, const MoverState *aboard, PathGoal goal) {
    PathQuery query = {graph, start, .goal = goal};
    find_starts(graph, start, aboard);
    if (!graph->starts.count)
        return NO_END;
    PathEnd end = end_outside_pockets(&query);
    SearchOutcome outcome = in_other_region(graph, end) || on_other_island(graph, end)
                                ? EXHAUSTED
                                : seek(&query, end.node);
    if (outcome == FOUND)
        return end;

    if (is_cluttered(graph))
        dio_nav_find_island(graph, graph->nodes.items[graph->starts.items[0]].at);
    if (on_other_island(graph, end)) {
        query.island = start_island(graph);
        end = end_outside_pockets(&query);
        query.island = 0;
        outcome = in_other_region(graph, end) ? EXHAUSTED : seek(&query, end.node);
    }
    if (finds(&query, end.node, outcome))
        return end;

    // Only a search of all that the body can reach shows where it comes nearest.
    query.region = start_region(graph);
    query.search = query.region ? 0 : graph->searches;
    end = dio_nav_nearest_end(&query);
    return end.node >= 0 && finds(&query, end.node, seek(&query, end.node)) ? end : NO_END;
}
