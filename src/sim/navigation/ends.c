// Where a path is to end: the node from which a last straight leg comes nearest to the goal.
#include "sim/navigation/search.h"

// How many cells round a goal are looked through for a node to end at.
enum { GOAL_REACH = 24 };

static bool may_end_at(const PathQuery *query, const NavNode *node) {
    if (query->search || query->region)
        return query->search ? node->search == query->search : node->region == query->region;
    // Since `began`, this query has searched only pockets.
    if (node->search > query->began)
        return false;
    if (query->island)
        return dio_nav_island_at(query->graph, node->at) == query->island;
    // The tops of walls and tables are not worth a search, unless the goal is on one.
    return node->at.z <= query->start.z + query->graph->agent.step + SLOP ||
           fabsf(node->at.z - query->goal.at.z) <= query->graph->agent.step + SLOP ||
           (query->goal.low > -INFINITY && (node->pitch || on_goal_floor(query->goal, node->at)));
}

// Aims to either side of the goal, ever more finely, for the nearest point of what is in the way.
static PathEnd approach(const PathQuery *query, int node, bool finely) {
    DioVec3 from = query->graph->nodes.items[node].at;
    DioVec2 aim = vec3_xy(query->goal.at), way = vec2_sub(aim, vec3_xy(from));
    Trace trace = dio_nav_trace(query->graph, from, aim);
    PathEnd best = {node, trace.end, distance_to_goal(query->goal, trace.end)};
    DioVec2 aside = {-way.y, way.x};
    for (int round = 0; finely && !trace.whole && round < 9; round++) {
        DioVec2 tries[] = {vec2_add(aim, aside), vec2_sub(aim, aside)};
        for (int i = 0; i < 2; i++) {
            DioVec3 at = dio_nav_trace(query->graph, from, tries[i]).end;
            if (distance_to_goal(query->goal, at) < best.miss) {
                best = (PathEnd){node, at, distance_to_goal(query->goal, at)};
                aim = tries[i];
            }
        }
        aside = vec2_scale(aside, 0.5f);
    }
    return best;
}

// Queues the nodes in ever wider rings of cells round a point, until the nearest must be in.
static void queue_ends(const PathQuery *query, DioVec3 round, int reach) {
    NavGraph *graph = query->graph;
    int column, row;
    find_cell(graph, round, &column, &row);
    empty_queue(graph);
    for (int ring = 0; ring <= reach; ring++) {
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                NodeRange range = dio_nav_cell_nodes(graph, column + x, row + y);
                for (int i = range.first; i < range.end; i++)
                    if (may_end_at(query, &graph->nodes.items[i]))
                        enqueue(graph, distance_to_goal(query->goal, graph->nodes.items[i].at), i);
            }
        if (graph->queued.count)
            reach = min_i(reach, ring + ring / 2 + 2);
    }
}

static PathEnd choose_end(const PathQuery *query, DioVec3 round, int reach) {
    NavGraph *graph = query->graph;
    queue_ends(query, round, reach);
    PathEnd best = NO_END;
    while (graph->scene->heap.count && best.miss > SLOP) {
        int node = dequeue(graph);
        if (distance_to_goal(query->goal, graph->nodes.items[node].at) > best.miss + 1)
            break;
        PathEnd end = approach(query, node, false);
        if (end.miss < best.miss + 0.25f)
            end = approach(query, node, true);
        if (end.miss < best.miss - SLOP)
            best = end;
    }
    return best;
}

PathEnd dio_nav_end_by_goal(const PathQuery *query) {
    return choose_end(query, query->goal.at, GOAL_REACH);
}

static bool comes_first(DioVec3 a, DioVec3 b) {
    return a.y != b.y ? a.y < b.y : a.x != b.x ? a.x < b.x : a.z < b.z;
}

typedef struct NearestNode {
    DioVec3 at;
    float miss;
} NearestNode;

static void find_nearest(const PathQuery *query, NodeRange range, NearestNode *nearest) {
    for (int i = range.first; i < range.end; i++) {
        const NavNode *node = &query->graph->nodes.items[i];
        if (!may_end_at(query, node))
            continue;
        float miss = distance_to_goal(query->goal, node->at);
        if (miss < nearest->miss || (miss == nearest->miss && comes_first(node->at, nearest->at)))
            *nearest = (NearestNode){node->at, miss};
    }
}

// Makes nodes only in the island's nearest cells. It finds none if those are all taken up.
static void find_nearest_on_island(const PathQuery *query, NearestNode *nearest) {
    const float slack = 1.5f, off_middle = 0.75f;
    NavGraph *graph = query->graph;
    float bound = INFINITY;
    empty_queue(graph);
    for (int i = graph->spans.count; i-- > 0;) {
        const NavSpan *span = &graph->spans.items[i];
        DioVec2 apart = vec2_sub(span_middle(span), vec3_xy(query->goal.at));
        if (span->island != query->island || vec2_dot(apart, apart) > bound * bound)
            continue;
        float z = clamp_f(query->goal.at.z, span->ground.low, span->ground.high);
        float miss = distance_to_goal(query->goal, vec3_at(span_middle(span), z));
        bound = min_f(bound, miss + slack + off_middle);
        if (miss <= bound)
            enqueue(graph, miss, i);
    }
    // Spans that are equally near are all looked at, for they come in no fixed order.
    for (float last = 0; graph->scene->heap.count;) {
        float miss = heap_least(&graph->scene->heap);
        if (miss > bound || miss > max_f(nearest->miss + off_middle, last))
            break;
        last = miss;
        const NavSpan *span = &graph->spans.items[dequeue(graph)];
        find_nearest(query, dio_nav_cell_nodes(graph, span->column, span->row), nearest);
    }
    if (nearest->miss > bound - off_middle)
        nearest->miss = INFINITY;
}

PathEnd dio_nav_nearest_end(const PathQuery *query) {
    NearestNode nearest = {.miss = INFINITY};
    if (query->island)
        find_nearest_on_island(query, &nearest);
    else
        find_nearest(query, (NodeRange){0, query->graph->nodes.count}, &nearest);
    return nearest.miss < INFINITY
               ? choose_end(query, nearest.miss < 2 ? query->goal.at : nearest.at, 3)
               : NO_END;
}
