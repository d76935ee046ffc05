// Whether a body can walk a straight line.
#include "sim/navigation/graph.h"

#define SEGMENT_LENGTH 1.5f
#define SLOPE_STRIDE 0.25f

// How far a rim must be over a step to be sure of it.
#define FOOTHOLD 0.02f

// A path grazes less than a moving body may, so that the body can always follow it.
#define GRAZE (0.6f * SLOP)

// A walk that is cut short stops this far from what is in its way.
#define STANDOFF (4 * SLOP)

// To a path a door is wide open, or else it is shut. False if nothing is left of this leaf.
static bool set_leaf(const NavGraph *graph, int index) {
    Solids *near = &graph->scene->near;
    const Solid *leaf = &near->items[index];
    DioCell cell = solid_cell(leaf);
    int count = near->count;
    int second = index > 0 && leaf[-1].kind == SOLID_DOOR && leaf[-1].column == leaf->column &&
                 leaf[-1].row == leaf->row && leaf[-1].storey == leaf->storey;
    dio_terrain_add_door(graph->scene, cell, agent_passes(graph, cell));
    bool left = near->count > count + second;
    if (left)
        near->items[index] = near->items[count + second];
    near->count = count;
    return left;
}

// Marks what a path must not stand on, and moves the mover that is being visited to its stop.
static void judge_ground(NavGraph *graph) {
    DioScene *scene = graph->scene;
    float steepest = graph->agent.steepest;
    bool in_doubt = scene->steepest > steepest || scene->world->movers.count || graph->avoids;
    for (int i = in_doubt ? scene->near.count : 0; i-- > 0;) {
        Solid *solid = &scene->near.items[i];
        const MoverState *mover =
            solid->column < 0 ? dio_mover_holding(scene->world, solid->object) : NULL;
        MoverRole role = !mover                     ? MOVER_GROUND
                         : mover == graph->visiting ? MOVER_ABSENT
                                                    : dio_nav_mover_role(graph, mover);
        solid->unsafe = role != MOVER_GROUND ||
                        vec2_dot(solid->slope, solid->slope) > steepest * steepest ||
                        (graph->avoids && is_avoided(scene->world, solid));
        if (role == MOVER_ABSENT)
            array_remove(&scene->near, i);
    }
    for (int i = 0; graph->visiting && i < graph->visiting_parts.count; i++)
        scene_allocated(scene, array_push(&scene->near, graph->visiting_parts.items[i]));
}

static DioBounds at_any_height(Box area) {
    return (DioBounds){vec3_at(area.low, -INFINITY), vec3_at(area.high, INFINITY)};
}

static void add_obstacles(NavGraph *graph, Box area) {
    DioScene *scene = graph->scene;
    if (!graph->obstacles.count)
        return;
    scene_allocated(scene, dio_spatial_hash_find(&graph->obstacle_index, area, &scene->found));
    dio_ints_sort(&scene->found); // far ones can change the order in which the index finds them
    for (int i = 0; i < scene->found.count; i++)
        scene_allocated(scene,
                        array_push(&scene->near, graph->obstacles.items[scene->found.items[i]]));
}

static void gather(NavGraph *graph, DioBounds area) {
    DioScene *scene = graph->scene;
    dio_terrain_gather(scene, area);
    for (int i = scene->near.count; i-- > 0;)
        if (scene->near.items[i].kind == SOLID_DOOR && !set_leaf(graph, i))
            array_swap_remove(&scene->near, i);
    judge_ground(graph);
    add_obstacles(graph, box_of(area));
}

void dio_nav_gather(NavGraph *graph, Box area) {
    gather(graph, at_any_height(area));
}

void dio_nav_gather_off_grid(NavGraph *graph, Box area) {
    graph->scene->near.count = 0;
    graph->scene->steepest = 0;
    dio_terrain_add_shapes(graph->scene, at_any_height(area));
    judge_ground(graph);
    add_obstacles(graph, area);
}

float dio_nav_ground(const NavGraph *graph, DioVec3 at) {
    if (graph->agent.floats)
        return graph->agent.level;
    float ground = -INFINITY;
    for (int i = 0; i < graph->scene->near.count; i++) {
        const Solid *solid = &graph->scene->near.items[i];
        DioVec2 out;
        float top = solid_top_at(solid, vec3_xy(at), graph->agent.radius);
        if (top > ground && top <= at.z + SLOP &&
            dio_solid_gap(solid, vec3_xy(at), (DioVec2){1, 0}, &out) < graph->agent.radius - SLOP)
            ground = top;
    }
    return ground;
}

static bool holds(Interval interval, float time) {
    return interval.enter <= time && time < interval.leave;
}

static float next_change(Interval interval, float time, float soonest) {
    float change = interval.enter > time ? interval.enter : interval.leave;
    return change > time ? min_f(change, soonest) : soonest;
}

static float crossing_top(const SolidCrossing *crossing, float time) {
    return min_f(crossing->top, crossing->over + crossing->climb * time);
}

static float crossing_bottom(const SolidCrossing *crossing, float time) {
    return max_f(crossing->bottom, crossing->under + crossing->climb * time);
}

// Takes `z` to the ground at one point of the line, or with a later `end`, on along the slopes that
// are there. False if the body cannot be there.
static bool stand(const NavGraph *graph, float time, float end, float *z) {
    const Agent *agent = &graph->agent;

    float ground = agent->floats ? agent->level : -INFINITY, underfoot = ground, firm = ground;
    float overhead = INFINITY, unsafe = -INFINITY, rim = 0;
    for (int i = 0; i < graph->crossings.count; i++) {
        const SolidCrossing *crossing = &graph->crossings.items[i];
        if (!holds(crossing->body, time))
            continue;
        float top = crossing_top(crossing, end);
        if (crossing_top(crossing, time) > *z + agent->step + SLOP) {
            overhead = min_f(overhead, crossing_bottom(crossing, end));
        } else if (crossing->unsafe || agent->floats) {
            unsafe = max_f(unsafe, top);
        } else {
            ground = max_f(ground, top);
            rim = max_f(rim, crossing->rim);
            if (holds(crossing->firm, time))
                firm = max_f(firm, top);
            if (holds(crossing->middle, time))
                underfoot = max_f(underfoot, top);
        }
    }
    float before = end > time ? ground : *z;
    // On stairs its rim may be a few steps above its middle. A step that it only grazes is no way
    // up to the next, for a walker that strays by a hair would miss it.
    if (ground < before - agent->step - SLOP || firm < ground - agent->step - SLOP ||
        underfoot < ground - 3 * agent->step - rim - SLOP ||
        overhead < max_f(ground, before) + agent->height - SLOP || unsafe > ground + SLOP)
        return false;
    *z = ground;
    return true;
}

static bool is_level_cell(const Solid *solid, float top) {
    return solid->kind == SOLID_FLOOR && solid->column >= 0 && solid->top == top &&
           !solid_slopes(solid) && !solid->unsafe;
}

// The floor of one cell, if every cell of the gathered area has one as high as `z`; otherwise NULL.
static const Solid *even_floor(const Solids *near, Box area, float z) {
    int64_t cells = (int64_t)(floor_i(area.high.x) - floor_i(area.low.x) + 1) *
                    (floor_i(area.high.y) - floor_i(area.low.y) + 1);
    const Solid *first = NULL;
    for (int i = 0; i < near->count; i++)
        if (is_level_cell(&near->items[i], z)) {
            first = first ? first : &near->items[i];
            cells -= near->items[i].storey == first->storey;
        }
    return cells == 0 ? first : NULL;
}

static SolidCrossing crossing_of(const Solid *solid, DioVec2 from, DioVec2 way, float radius) {
    SolidCrossing crossing = {.bottom = solid->bottom,
                              .top = solid->top,
                              .under = -INFINITY,
                              .over = INFINITY,
                              .unsafe = solid->unsafe};
    if (solid_slopes(solid)) {
        float plane = solid_plane_at(solid, from);
        crossing.rim = radius * vec2_length(solid->slope);
        crossing.over = plane + crossing.rim;
        crossing.under = solid_is_sheet(solid) ? plane - crossing.rim : -INFINITY;
        crossing.climb = vec2_dot(solid->slope, way);
    }
    return crossing;
}

// The heights that matter to a body near `z`, until it has climbed or come down by `drift`.
static DioBounds within_reach(const Agent *agent, Box area, float z, float drift) {
    float stride = agent->steepest * SLOPE_STRIDE + SLOP;
    return (DioBounds){
        vec3_at(area.low, z - drift - 4 * agent->step - agent->radius * agent->steepest - stride),
        vec3_at(area.high, z + drift + agent->step + agent->height + stride)};
}

// Walks from distance `time` to `until` along a line, and gives the distance reached. It brings
// `until` nearer if it has to look round again, at another height.
static float trace_segment(NavGraph *graph, DioVec2 from, DioVec2 way, float time, float *until,
                           float *z) {
    float end = *until, began = *z, drift = graph->scene->world->storeys > 1 ? 0.3f : INFINITY;
    const Solids *near = &graph->scene->near;
    DioVec3 start = vec3_at(vec2_add(from, vec2_scale(way, time)), 0);
    Cylinder body = {start, graph->agent.radius + LEDGE_MARGIN, 0};
    Box area = box_of(cylinder_bounds(body, vec3_at(vec2_scale(way, end - time), 0)));
    gather(graph, within_reach(&graph->agent, area, *z, drift));
    graph->crossings.count = 0;
    if (!scene_allocated(graph->scene, array_reserve(&graph->crossings, near->count)))
        return time;
    // Most ground is even, and then one crossing does for all its cells.
    const Solid *ground = even_floor(near, area, *z);
    bool climbs = false;
    for (int i = 0; i < near->count; i++) {
        const Solid *solid = &near->items[i];
        Interval within = {-INFINITY, INFINITY}, firm = within, over = within;
        if (solid != ground) {
            if (ground && is_level_cell(solid, *z))
                continue;
            within = dio_solid_plan_interval(solid, from, way, graph->agent.radius - GRAZE);
            if (within.enter > end || within.leave <= time)
                continue;
            firm = dio_solid_plan_interval(solid, from, way,
                                           max_f(graph->agent.radius - FOOTHOLD, LEDGE_MARGIN));
            over = dio_solid_plan_interval(solid, from, way, LEDGE_MARGIN);
        }
        SolidCrossing *crossing = &graph->crossings.items[graph->crossings.count++];
        *crossing = crossing_of(solid, from, way, graph->agent.radius);
        crossing->body = within;
        crossing->firm = firm;
        crossing->middle = over;
        climbs |= crossing->climb != 0;
    }
    while (time < end && stand(graph, time, time, z)) {
        // What a slope runs into is found to within a short stride.
        float next = climbs ? min_f(end, max_f(time + SLOPE_STRIDE, nextafterf(time, end))) : end;
        for (int i = 0; i < graph->crossings.count; i++) {
            next = next_change(graph->crossings.items[i].body, time, next);
            next = next_change(graph->crossings.items[i].firm, time, next);
            next = next_change(graph->crossings.items[i].middle, time, next);
        }
        if (climbs && !stand(graph, time, next, z))
            break;
        time = next;
        if (fabsf(*z - began) > drift)
            return *until = time;
    }
    return time;
}

Trace dio_nav_trace(NavGraph *graph, DioVec3 from, DioVec2 to) {
    DioVec2 start = vec3_xy(from), move = vec2_sub(to, start);
    float length = vec2_length(move), time = 0, z = from.z;
    if (length < 1e-6f)
        return (Trace){vec3_at(to, z), true};
    DioVec2 way = vec2_scale(move, 1 / length);
    while (time < length) {
        // Beyond the area there is nothing to meet, and nothing to stand on.
        DioVec2 at = vec2_add(start, vec2_scale(way, time));
        if (graph->agent.floats && !in_area(graph, floor_i(at.x), floor_i(at.y))) {
            SweepSegments rest = dio_segments((Cylinder){.foot = from}, vec3_at(way, 0), length,
                                              box_of_cells(graph->area));
            if (rest.time > rest.end || time > rest.end)
                break;
            time = max_f(time, rest.time);
        }
        float end = min_f(time + SEGMENT_LENGTH, length);
        time = trace_segment(graph, start, way, time, &end, &z);
        if (time < end)
            return (Trace){vec3_at(vec2_add(start, vec2_scale(way, max_f(time - STANDOFF, 0))), z),
                           false};
    }
    return (Trace){vec3_at(to, z), true};
}

bool dio_nav_connects(NavGraph *graph, DioVec3 from, DioVec3 to) {
    Trace trace = dio_nav_trace(graph, from, vec3_xy(to));
    return trace.whole && fabsf(trace.end.z - to.z) <= 2 * SLOP;
}

// ---- Many walks from one place, over level ground

// What a solid is to a short walk. Only a trace can tell what an UNEVEN one does to it.
typedef enum Hindrance { HARMLESS, BLOCKS, UNEVEN } Hindrance;

// The heights that a body may come to by stepping from one gathered solid to another.
typedef struct HeightRange {
    float low, high;
} HeightRange;

static HeightRange heights_from(const NavGraph *graph, float z) {
    HeightRange range = {z, z};
    for (bool grew = true; grew;) {
        grew = false;
        for (int i = 0; i < graph->scene->near.count; i++) {
            const Solid *solid = &graph->scene->near.items[i];
            float low = solid_slopes(solid) ? solid->bottom : solid->top;
            if ((low < range.low || solid->top > range.high) &&
                max_f(low - range.high, range.low - solid->top) <= graph->agent.step + 2 * SLOP) {
                range = (HeightRange){min_f(range.low, low), max_f(range.high, solid->top)};
                grew = true;
            }
        }
    }
    return range;
}

static Hindrance hindrance_of(const Agent *agent, const Solid *solid, float z, HeightRange range) {
    if (solid->top <= z)
        return HARMLESS;
    if (solid->top <= range.high || solid_slopes(solid))
        return UNEVEN;
    return solid->bottom < range.low + agent->height - SLOP ? BLOCKS
           : solid->bottom < z + agent->height              ? UNEVEN
                                                            : HARMLESS;
}

// Bits for those of the 3 x 3 cells from a corner that a solid fills.
static unsigned cells_filled(const Solid *solid, int column, int row) {
    if (fills_cell(solid)) {
        unsigned x = (unsigned)(floor_i(solid->centre.x) - column),
                 y = (unsigned)(floor_i(solid->centre.y) - row);
        return x < 3 && y < 3 ? 1u << (3 * y + x) : 0;
    }
    DioVec2 out;
    for (int i = 0; i < 4; i++)
        if (min_f(solid->half.x, solid->half.y) < 1.5f ||
            dio_solid_gap(solid,
                          (DioVec2){(float)(column + 3 * (i & 1)), (float)(row + 3 * (i >> 1))},
                          (DioVec2){1, 0}, &out) > 0)
            return 0;
    return 0x1FF;
}

// Leaves in scene->near what hinders a walk in the cells round a point, with a flat solid for each
// hole. What is uneven is marked `unsafe`. False if the ground there climbs or falls too far.
static bool gather_hindrances(NavGraph *graph, DioVec3 at) {
    const Agent *agent = &graph->agent;
    Solids *near = &graph->scene->near;
    int column = floor_i(at.x) - 1, row = floor_i(at.y) - 1, kept = 0;
    DioVec3 middle = {(float)column + 1.5f, (float)row + 1.5f, 0};
    Box area = box_of(bounds_grown((DioBounds){middle, middle}, 1.5f + agent->radius, 0));
    float drift = 2 * agent->step + SLOP;
    gather(graph, within_reach(agent, area, at.z, drift));
    HeightRange range = heights_from(graph, at.z);
    if (range.low < at.z - drift || range.high > at.z + drift)
        return false;
    unsigned filled = agent->floats ? 0x1FF : 0;
    for (int i = 0; i < near->count; i++) {
        Solid *solid = &near->items[i];
        Hindrance hindrance = hindrance_of(agent, solid, at.z, range);
        if (hindrance == BLOCKS || (solid->top == at.z && !solid_slopes(solid) && !solid->unsafe))
            filled |= cells_filled(solid, column, row);
        solid->unsafe = hindrance == UNEVEN;
        if (hindrance != HARMLESS)
            near->items[kept++] = *solid;
    }
    near->count = kept;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++) {
            DioVec2 centre = {(float)(column + x) + 0.5f, (float)(row + y) + 0.5f};
            if (!(filled >> (3 * y + x) & 1))
                scene_allocated(
                    graph->scene,
                    array_push(near, (Solid){centre, {0.5f, 0.5f}, {1, 0}, .unsafe = true}));
        }
    return true;
}

// What the gathered hindrances do to a walk.
static Hindrance hindrance_between(const NavGraph *graph, DioVec3 from, DioVec3 to) {
    DioVec2 move = vec3_xy(vec3_sub(to, from));
    float length = vec2_length(move), radius = graph->agent.radius;
    if (length < 1e-6f)
        return UNEVEN;
    DioVec2 way = vec2_scale(move, 1 / length);
    bool uneven = false;
    for (int i = 0; i < graph->scene->near.count; i++) {
        const Solid *solid = &graph->scene->near.items[i];
        // Most are wide of the line, or before or beyond the walk.
        DioVec2 apart = vec2_sub(solid->centre, vec3_xy(from));
        float along = fabsf(vec2_dot(way, solid->axis)),
              across = fabsf(vec2_cross(way, solid->axis));
        float reach = radius + solid->radius + SLOP;
        if ((uneven && solid->unsafe) ||
            fabsf(vec2_cross(way, apart)) >
                across * solid->half.x + along * solid->half.y + reach ||
            fabsf(vec2_dot(way, apart) - length / 2) >
                along * solid->half.x + across * solid->half.y + reach + length / 2)
            continue;
        Interval within = dio_solid_plan_interval(solid, vec3_xy(from), way,
                                                  solid->unsafe ? radius + SLOP : radius - GRAZE);
        if (within.enter >= length || within.leave <= max_f(within.enter, 0))
            continue;
        if (!solid->unsafe)
            return BLOCKS;
        uneven = true;
    }
    return uneven ? UNEVEN : fabsf(to.z - from.z) <= 2 * SLOP ? HARMLESS : BLOCKS;
}

int dio_nav_sift_edges(NavGraph *graph, DioVec3 from, NavEdge *edges, int count) {
    if (!gather_hindrances(graph, from))
        return count;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        NavEdge edge = edges[i];
        Hindrance hindrance = edge.length >= 0
                                  ? HARMLESS
                                  : hindrance_between(graph, from, graph->nodes.items[edge.to].at);
        if (hindrance != BLOCKS)
            edges[kept++] =
                (NavEdge){edge.to, hindrance == HARMLESS ? fabsf(edge.length) : edge.length};
    }
    return kept;
}
