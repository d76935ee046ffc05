// A coarse map of where a body may be able to go: for each cell, the spans of height at which there
// is ground. Only the grid is ever in the way, so it is quick to make and to flood, and what it
// shows to be cut off is so in the graph too.
#include "sim/navigation/graph.h"

#include <stdlib.h>

// Moves cost whole numbers, in nearly the ratio of their lengths, so buckets can be the queue.
enum { STRAIGHT = 5, DIAGONAL = FLOOD_BUCKETS - 1 };

// A flood stops after this many spans, or this far beyond the one that it seeks.
enum { MAX_FLOOD = 1 << 18, FLOOD_MARGIN = 16 * STRAIGHT };

// ---- Making spans

static bool within_a_step(const Agent *agent, CellGround a, CellGround b) {
    return max_f(a.low - b.high, b.low - a.high) <= agent->step + 2 * SLOP;
}

// Joins it to any that are within a step, and to one more if there is no room.
static void add_ground(const Agent *agent, GroundList *cell, CellGround ground) {
    for (int i = cell->count; i-- > 0;) {
        CellGround other = cell->items[i];
        if (within_a_step(agent, other, ground) || cell->count == MAX_CELL_SPANS) {
            ground.low = min_f(ground.low, other.low);
            ground.high = max_f(ground.high, other.high);
            ground.base = min_f(ground.base, other.base);
            array_swap_remove(cell, i);
        }
    }
    cell->items[cell->count++] = ground;
}

// Adds a solid's top to each of a chunk's cells from which the body may stand on it.
static void add_top(const Agent *agent, const NavChunk *chunk, const Solid *solid,
                    GroundList *cells) {
    CellGround top = {solid_slopes(solid) ? solid->bottom : solid->top, solid->top,
                      .base = INFINITY};
    if (fills_cell(solid) && !solid_slopes(solid) && agent->radius <= 0.5f)
        top.base = solid->bottom;
    int left = solid->column, right = left, first = solid->row, last = first;
    if (!fills_cell(solid) || agent->radius > 0.5f) {
        DioBounds bounds = bounds_grown(dio_solid_bounds(solid), agent->radius, 0);
        left = floor_i(bounds.low.x);
        right = floor_i(bounds.high.x);
        first = floor_i(bounds.low.y);
        last = floor_i(bounds.high.y);
    }
    for (int y = max_i(first - chunk->row, 0); y <= min_i(last - chunk->row, CHUNK_SIDE - 1); y++)
        for (int x = max_i(left - chunk->column, 0);
             x <= min_i(right - chunk->column, CHUNK_SIDE - 1); x++)
            add_ground(agent, &cells[y * CHUNK_SIDE + x], top);
}

// Whether it is a shut door or a thin wall, right across the middle of its cell.
static bool halves_cell(const NavGraph *graph, const Solid *solid) {
    DioVec2 off = {solid->centre.x - (float)solid->column - 0.5f,
                   solid->centre.y - (float)solid->row - 0.5f};
    return solid->axis.x == 1 && min_f(solid->half.x, solid->half.y) == 0 &&
           (solid->half.y == 0 ? off.y : off.x) == 0 &&
           (solid->kind == SOLID_DOOR ? !agent_passes(graph, solid_cell(solid))
                                      : solid->half.x + solid->half.y == 0.5f);
}

// Removes the ground that a solid of the grid leaves no room on, or divides it.
static void obstruct(const NavGraph *graph, GroundList *cell, const Solid *solid) {
    for (int i = cell->count; i-- > 0;) {
        CellGround *ground = &cell->items[i];
        if (ground->high >= solid->top - SLOP || solid_slopes(solid) ||
            ground->low + graph->agent.height <= solid->bottom + SLOP)
            continue;
        if (fills_cell(solid)) {
            array_swap_remove(cell, i);
        } else if (halves_cell(graph, solid) && !ground->barred_x && !ground->barred_y &&
                   cell->count < MAX_CELL_SPANS) {
            CellGround *other = &cell->items[cell->count++];
            *other = *ground;
            *(solid->half.y == 0 ? &ground->barred_y : &ground->barred_x) = 1;
            *(solid->half.y == 0 ? &other->barred_y : &other->barred_x) = -1;
        }
    }
}

static void add_spans(NavGraph *graph, NavChunk *chunk) {
    const Agent *agent = &graph->agent;
    const Solids *near = &graph->scene->near;
    if (!scene_allocated(
            graph->scene,
            array_reserve(&graph->ground, CHUNK_CELLS) &&
                array_reserve(&graph->spans, graph->spans.count + CHUNK_CELLS * MAX_CELL_SPANS))) {
        memset(chunk->first_spans, 0, sizeof chunk->first_spans);
        return;
    }
    GroundList *cells = graph->ground.items;
    for (int i = 0; i < CHUNK_CELLS; i++) {
        cells[i].count = agent->floats;
        cells[i].items[0] = (CellGround){agent->level, agent->level, .base = INFINITY};
    }
    Box box = box_of_cells((DioRect){chunk->column, chunk->row, CHUNK_SIDE, CHUNK_SIDE});
    DioVec2 rim = {agent->radius, agent->radius};
    dio_nav_gather(graph, (Box){vec2_sub(box.low, rim), vec2_add(box.high, rim)});
    for (int i = 0; !agent->floats && i < near->count; i++)
        if (near->items[i].kind != SOLID_EDGE && !near->items[i].unsafe)
            add_top(agent, chunk, &near->items[i], cells);
    for (int i = 0; i < near->count; i++) {
        const Solid *solid = &near->items[i];
        unsigned x = (unsigned)(solid->column - chunk->column),
                 y = (unsigned)(solid->row - chunk->row);
        if (solid->column >= 0 && (x | y) < CHUNK_SIDE)
            obstruct(graph, &cells[y * CHUNK_SIDE + x], solid);
    }
    for (int i = 0; i < CHUNK_CELLS; i++) {
        int column = chunk->column + i % CHUNK_SIDE, row = chunk->row + i / CHUNK_SIDE;
        chunk->first_spans[i] = graph->spans.count;
        for (int j = 0; in_area(graph, column, row) && j < cells[i].count; j++)
            graph->spans.items[graph->spans.count++] =
                (NavSpan){cells[i].items[j], .column = (int16_t)column, .row = (int16_t)row};
    }
    chunk->first_spans[CHUNK_CELLS] = graph->spans.count;
}

// This may move `spans`.
static inline NodeRange cell_spans(NavGraph *graph, int column, int row) {
    NavChunk *chunk = chunk_of(graph, column, row);
    if (!chunk)
        return (NodeRange){0};
    if (chunk->first_spans[0] < 0)
        add_spans(graph, chunk);
    const int *first = &chunk->first_spans[place_in_chunk(chunk, column, row)];
    return (NodeRange){first[0], first[1]};
}

// The span of a point's cell that is nearest to it, or -1.
static int span_at(NavGraph *graph, DioVec3 at) {
    NodeRange range = cell_spans(graph, floor_i(at.x), floor_i(at.y));
    int nearest = -1;
    float least = INFINITY;
    for (int i = range.first; i < range.end; i++) {
        CellGround ground = graph->spans.items[i].ground;
        DioVec2 off = vec2_sub(vec3_xy(at), span_middle(&graph->spans.items[i]));
        float apart = max_f(ground.low - at.z, at.z - ground.high);
        if (apart < least && off.x * ground.barred_x + off.y * ground.barred_y <= 0) {
            nearest = i;
            least = apart;
        }
    }
    return nearest;
}

// ---- Floods

static inline void reach_span(NavGraph *graph, int index, int parent, int distance) {
    NavSpan *span = &graph->spans.items[index];
    if (span->flood == graph->floods && span->distance <= distance)
        return;
    span->flood = graph->floods;
    span->parent = parent;
    span->distance = distance;
    scene_allocated(graph->scene, array_push(&graph->buckets[distance % FLOOD_BUCKETS], index));
}

// Whether a move from one cell to the next would cross a door or thin wall in either.
static bool is_barred(CellGround from, CellGround to, int x, int y) {
    int leaving = from.barred_x * x + from.barred_y * y,
        entering = to.barred_x * x + to.barred_y * y;
    return leaving > 0 || entering < 0 ||
           (leaving == 0 && from.barred_x * to.barred_x + from.barred_y * to.barred_y < 0);
}

// Goes on to the spans of a neighbouring cell that are within a step. False if it is a wall.
// `first` is the span's own cell in `first_spans`, or NULL if it is at the border of its chunk.
static inline bool spread_to(NavGraph *graph, int index, NavSpan from, const int *first, int x,
                             int y) {
    NodeRange range = first ? (NodeRange){first[y * CHUNK_SIDE + x], first[y * CHUNK_SIDE + x + 1]}
                            : cell_spans(graph, from.column + x, from.row + y);
    bool joined = false, wall = false;
    for (int i = range.first; i < range.end; i++) {
        const NavSpan *to = &graph->spans.items[i];
        if (within_a_step(&graph->agent, from.ground, to->ground)) {
            if (!(from.ground.barred_x | from.ground.barred_y | to->ground.barred_x |
                  to->ground.barred_y) ||
                !is_barred(from.ground, to->ground, x, y))
                reach_span(graph, i, index, from.distance + (x && y ? DIAGONAL : STRAIGHT));
            joined = true;
        } else {
            wall |= to->ground.low > from.ground.high &&
                    to->ground.base < from.ground.low + graph->agent.height - SLOP;
        }
    }
    return joined || !wall;
}

// A ride counts as one move, however long it is.
static void spread_by_rides(NavGraph *graph, int index, int distance) {
    const Landing *landings = graph->landings.items;
    for (int i = 0; i < graph->landings.count; i++) {
        if (span_at(graph, landings[i].at) != index)
            continue;
        for (int j = 0; j < graph->landings.count; j++) {
            int to = ride_joins(&landings[i], &landings[j]) ? span_at(graph, landings[j].at) : -1;
            if (to >= 0)
                reach_span(graph, to, to, distance + DIAGONAL);
        }
    }
}

// A body can cut a corner over a hole or a drop, but not past a wall.
static void spread(NavGraph *graph, int index) {
    NavSpan from = graph->spans.items[index];
    const NavChunk *chunk = chunk_of(graph, from.column, from.row);
    bool inner = (unsigned)(from.column - chunk->column - 1) < CHUNK_SIDE - 2 &&
                 (unsigned)(from.row - chunk->row - 1) < CHUNK_SIDE - 2;
    const int *first =
        inner ? &chunk->first_spans[place_in_chunk(chunk, from.column, from.row)] : NULL;
    bool west = spread_to(graph, index, from, first, -1, 0),
         east = spread_to(graph, index, from, first, 1, 0);
    for (int y = -1; y <= 1; y += 2) {
        bool straight = spread_to(graph, index, from, first, 0, y);
        if (straight || west)
            spread_to(graph, index, from, first, -1, y);
        if (straight || east)
            spread_to(graph, index, from, first, 1, y);
    }
    if (from.has_landing)
        spread_by_rides(graph, index, from.distance);
}

// Dial's algorithm.
static void flood(NavGraph *graph, int source, int sought) {
    for (int i = 0; i < graph->landings.count; i++) {
        int span = span_at(graph, graph->landings.items[i].at);
        if (span >= 0)
            graph->spans.items[span].has_landing = true;
    }
    graph->floods++;
    for (int i = 0; i < FLOOD_BUCKETS; i++)
        graph->buckets[i].count = 0;
    reach_span(graph, source, source, 0);
    int last = INT32_MAX, visits = 0, distance = 0, idle = 0;
    for (; idle < FLOOD_BUCKETS && distance <= last && visits < MAX_FLOOD; distance++) {
        Ints *bucket = &graph->buckets[distance % FLOOD_BUCKETS];
        idle = bucket->count ? 0 : idle + 1;
        for (int i = 0; i < bucket->count; i++) {
            int index = bucket->items[i];
            if (graph->spans.items[index].distance < distance)
                continue;
            if (index == sought)
                last = distance + FLOOD_MARGIN;
            visits++;
            spread(graph, index);
        }
        bucket->count = 0;
    }
    graph->flooded = idle == FLOOD_BUCKETS && visits < MAX_FLOOD ? INT32_MAX : distance - 1;
}

// How far the last flood found a span to be, or INT32_MAX.
static int distance_of(const NavGraph *graph, int index) {
    const NavSpan *span = &graph->spans.items[index];
    return span->flood == graph->floods && graph->floods > graph->stale_islands ? span->distance
                                                                                : INT32_MAX;
}

// Many bodies often seek one place, so the last flood may do. What it found beyond where a new one
// would stop is ignored, which keeps the path the same.
bool dio_nav_flood(NavGraph *graph, DioVec3 from, DioVec3 to) {
    int source = span_at(graph, from), sought = span_at(graph, to);
    if (source < 0 || sought < 0)
        return false;
    if (distance_of(graph, source) != 0 ||
        distance_of(graph, sought) > graph->flooded - FLOOD_MARGIN)
        flood(graph, source, sought);
    if (distance_of(graph, sought) > graph->flooded - FLOOD_MARGIN)
        return false;
    graph->horizon = distance_of(graph, sought) + FLOOD_MARGIN;
    return true;
}

float dio_nav_flood_distance(NavGraph *graph, DioVec3 at) {
    int index = span_at(graph, at);
    if (index < 0 || distance_of(graph, index) > graph->horizon)
        return (float)graph->horizon / STRAIGHT;
    // By way of a cell further on, so that it matters where in its own cell the point is.
    const NavSpan *spans = graph->spans.items, *via = &spans[spans[spans[index].parent].parent];
    return (float)via->distance / STRAIGHT + vec2_length(vec2_sub(span_middle(via), vec3_xy(at)));
}

void dio_nav_find_island(NavGraph *graph, DioVec3 at) {
    int index = span_at(graph, at);
    if (index < 0 || abs(graph->spans.items[index].island) > graph->stale_islands)
        return;
    flood(graph, index, -1);
    int island = graph->flooded == INT32_MAX ? graph->floods : -graph->floods;
    for (int i = 0; i < graph->spans.count; i++)
        if (graph->spans.items[i].flood == graph->floods)
            graph->spans.items[i].island = island;
}

int dio_nav_island_at(NavGraph *graph, DioVec3 at) {
    // Most graphs never need spans, and none are made just to find no island.
    int index = graph->floods > graph->stale_islands ? span_at(graph, at) : -1;
    int island = index < 0 ? 0 : graph->spans.items[index].island;
    return island > graph->stale_islands ? island : 0;
}
