// Searching a graph: where a path is to end, and the nodes on the way there.
//
// Nodes are numbered in the order that searches first came to them, so no choice here goes by
// number: the path must be the same whatever was searched before.
#include "sim/navigation/graph.h"

#include <assert.h>

// The search overrates the distance left by this much. That makes it many times quicker, and
// straightening wins back most of the length that it costs.
#define HEURISTIC_WEIGHT 1.25f

// A search that has been through this many nodes settles for the nearest that it has seen.
enum { MAX_VISITS = 1 << 18 };

// How many cells round a goal are looked through for a node to end at.
enum { GOAL_REACH = 24 };

// A ride counts as this much further than it is, for the wait.
#define RIDE_COST 3.0f

// A pocket is a closed part of the graph with no more nodes than this, such as a locked room.
enum { POCKET_SIZE = 512, MAX_POCKETS = 8 };

static const PathEnd no_end = {-1, .miss = INFINITY};

typedef struct PathQuery {
    NavGraph *graph;
    DioVec3 start;
    PathGoal goal;
    int began;  // the number of searches before it
    int search; // if not 0, only the nodes that this search reached will do to end at
    int region; // likewise
} PathQuery;

// ---- The queue. Of equal keys it gives the first that came.

static void empty_queue(NavGraph *graph) {
    graph->scene->heap.count = graph->queued.count = graph->steps.count = 0;
}

static void enqueue(NavGraph *graph, float key, int node) {
    scene_allocated(graph->scene, array_push(&graph->queued, node) &&
                                      heap_push(&graph->scene->heap, key, graph->queued.count - 1));
}

static int dequeue(NavGraph *graph) {
    return graph->queued.items[heap_pop(&graph->scene->heap)];
}

// ---- The end

// The cell of the graph's area that is nearest to a point.
static void find_cell(const NavGraph *graph, DioVec3 point, int *column, int *row) {
    *column = clamp_i(floor_i(point.x), graph->area.x, graph->area.x + graph->area.width - 1);
    *row = clamp_i(floor_i(point.y), graph->area.y, graph->area.y + graph->area.height - 1);
}

static bool may_end_at(const PathQuery *query, const NavNode *node) {
    if (query->search || query->region)
        return query->search ? node->search == query->search : node->region == query->region;
    // So far this query has searched only pockets.
    if (node->search > query->began)
        return false;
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
    PathEnd best = no_end;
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

static bool comes_first(DioVec3 a, DioVec3 b) {
    return a.y != b.y ? a.y < b.y : a.x != b.x ? a.x < b.x : a.z < b.z;
}

// The best end in the query's search or region, however far that is from the goal.
static PathEnd nearest_end(const PathQuery *query) {
    DioVec3 nearest = {0};
    float least = INFINITY;
    for (int i = 0; i < query->graph->nodes.count; i++) {
        const NavNode *node = &query->graph->nodes.items[i];
        if (!may_end_at(query, node))
            continue;
        float miss = distance_to_goal(query->goal, node->at);
        if (miss < least || (miss == least && comes_first(node->at, nearest))) {
            nearest = node->at;
            least = miss;
        }
    }
    return least < INFINITY ? choose_end(query, least < 2 ? query->goal.at : nearest, 3) : no_end;
}

// ---- The search

typedef enum SearchOutcome { FOUND, EXHAUSTED, GAVE_UP } SearchOutcome;

static void begin_search(NavGraph *graph) {
    graph->searches++;
    empty_queue(graph);
}

static float estimate(const NavNode *node, float cost, DioVec3 toward) {
    return cost + HEURISTIC_WEIGHT * vec2_length(vec3_xy(vec3_sub(toward, node->at)));
}

static void set_parent(const NavGraph *graph, NavNode *node, int parent, float cost) {
    node->search = graph->searches;
    node->parent = parent;
    node->cost = cost;
}

static void reach_node(NavGraph *graph, int index, int parent, float cost, DioVec3 toward) {
    NavNode *node = &graph->nodes.items[index];
    set_parent(graph, node, parent, cost);
    enqueue(graph, estimate(node, cost, toward), index);
}

// The latest step of this search to a node, or -1.
static int last_step_to(const NavGraph *graph, int node) {
    int step = graph->steps.count ? graph->nodes.items[node].last_step : 0;
    return step < graph->steps.count && graph->steps.items[step].to == node ? step : -1;
}

static bool is_clear(NavGraph *graph, int from, int index) {
    NavEdge *edge = &graph->edges.items[index];
    const NavNode *nodes = graph->nodes.items;
    if (edge->length < 0)
        edge->length =
            dio_nav_connects(graph, nodes[from].at, nodes[edge->to].at) ? -edge->length : INFINITY;
    return edge->length < INFINITY;
}

// Tracing an edge is slow, and most nodes that are queued are never expanded. So the first search
// to come to an edge is `lazy`: it queues the edge as if it were clear, and traces it only if its
// turn comes. Later ones trace it at once, which keeps the queue short where searches often go.
static void relax_edge(NavGraph *graph, int from, float cost, int index, DioVec3 toward,
                       bool lazy) {
    NavEdge edge = graph->edges.items[index];
    NavNode *to = &graph->nodes.items[edge.to];
    cost += fabsf(edge.length);
    if (to->search == graph->searches && to->cost <= cost)
        return;
    if (!lazy || edge.length >= 0) {
        if (is_clear(graph, from, index))
            reach_node(graph, edge.to, from, cost, toward);
        return;
    }
    LazyStep step = {from, edge.to, index, last_step_to(graph, edge.to), cost};
    if (scene_allocated(graph->scene, array_push(&graph->steps, step))) {
        to->last_step = graph->steps.count - 1;
        enqueue(graph, estimate(to, cost, toward), -1 - to->last_step);
    }
}

// Gives the node that is next to be expanded, or -1 if what was next in the queue leads to none.
// Its parent is the earliest of the cheapest, just as if every edge had been traced at once. That
// keeps a path the same whichever edges earlier searches happened to trace.
static int next_node(NavGraph *graph) {
    int *queued = &graph->queued.items[heap_pop(&graph->scene->heap)];
    const LazyStep *step = *queued < 0 ? &graph->steps.items[-1 - *queued] : NULL;
    int index = step ? step->to : *queued;
    NavNode *node = &graph->nodes.items[index];
    bool reached = node->search == graph->searches;
    if ((reached && node->cost < 0) || (step && !is_clear(graph, step->from, step->edge)))
        return -1;
    *queued = index;
    if (step && !(reached && node->cost < step->cost))
        set_parent(graph, node, step->from, step->cost);
    for (int i = last_step_to(graph, index); i >= 0; i = step->earlier) {
        step = &graph->steps.items[i];
        if (step->cost <= node->cost && is_clear(graph, step->from, step->edge))
            set_parent(graph, node, step->from, step->cost);
    }
    return index;
}

// Queues the landings at the other stops of a landing's mover.
static void relax_rides(NavGraph *graph, int from, float cost, DioVec3 toward) {
    const Landing *start = &graph->landings.items[graph->nodes.items[from].landing - 1];
    for (int i = 0; i < graph->landings.count; i++) {
        const Landing *end = &graph->landings.items[i];
        int node = end->deck.mover == start->deck.mover && end->line == start->line &&
                           end->deck.stop != start->deck.stop
                       ? dio_nav_landing_node(graph, i)
                       : -1;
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
static SearchOutcome explore(NavGraph *graph, int target, DioVec3 toward, int visits) {
    while (graph->scene->heap.count) {
        int index = next_node(graph);
        if (index < 0)
            continue;
        if (index == target)
            return FOUND;
        if (visits-- == 0)
            return GAVE_UP;
        bool first_visit = graph->nodes.items[index].edge_count < 0;
        if (first_visit)
            dio_nav_add_edges(graph, index);
        NavNode *node = &graph->nodes.items[index];
        assert(node->search == graph->searches && node->cost >= 0);
        float cost = node->cost;
        node->cost = -1;
        for (int i = node->first_edge, end = i + node->edge_count; i < end; i++)
            relax_edge(graph, index, cost, i, toward, first_visit);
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
    begin_search(graph);
    reach_node(graph, node, -1, 0, query->start);
    bool closed = explore(graph, graph->starts.items[0], query->start, POCKET_SIZE) == EXHAUSTED;
    for (int i = 0; closed && i < graph->starts.count; i++)
        closed = graph->nodes.items[graph->starts.items[i]].search != graph->searches;
    return closed;
}

// What an exhausted search came to is a region, which no edge leaves. Regions never overlap.
static void note_region(NavGraph *graph) {
    for (int i = 0; i < graph->queued.count; i++)
        if (graph->queued.items[i] >= 0 &&
            graph->nodes.items[graph->queued.items[i]].region > graph->stale_regions)
            return;
    for (int i = 0; i < graph->queued.count; i++)
        if (graph->queued.items[i] >= 0)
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

static bool search(const PathQuery *query, int target) {
    NavGraph *graph = query->graph;
    DioVec3 toward = target < 0 ? query->goal.at : graph->nodes.items[target].at;
    begin_search(graph);
    for (int i = 0; i < graph->starts.count; i++) {
        int node = graph->starts.items[i];
        reach_node(graph, node, -1,
                   vec3_length(vec3_sub(graph->nodes.items[node].at, query->start)), toward);
    }
    SearchOutcome outcome = explore(graph, target, toward, MAX_VISITS);
    if (outcome == EXHAUSTED)
        note_region(graph);
    // The path may then end at any node that was reached, even if it was not expanded.
    for (int i = 0; outcome == GAVE_UP && i < graph->steps.count; i++) {
        const LazyStep *step = &graph->steps.items[i];
        NavNode *node = &graph->nodes.items[step->to];
        if (node->search != graph->searches && is_clear(graph, step->from, step->edge))
            set_parent(graph, node, step->from, step->cost);
    }
    return outcome == FOUND;
}

PathEnd dio_nav_search(NavGraph *graph, DioVec3 start, const MoverState *aboard, PathGoal goal) {
    PathQuery query = {graph, start, goal, .began = graph->searches};
    find_starts(graph, start, aboard);
    if (!graph->starts.count)
        return no_end;
    PathEnd end = choose_end(&query, goal.at, GOAL_REACH);
    for (int i = 0; i < MAX_POCKETS && end.node >= 0 && in_pocket(&query, end.node); i++)
        end = choose_end(&query, goal.at, GOAL_REACH);
    query.region = start_region(graph);
    if (query.region && (end.node < 0 || graph->nodes.items[end.node].region != query.region))
        end = nearest_end(&query);
    if (search(&query, end.node))
        return end;
    query.search = graph->searches;
    end = nearest_end(&query);
    return end.node >= 0 && search(&query, end.node) ? end : no_end;
}
