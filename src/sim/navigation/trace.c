// Whether a body can walk a straight line.
#include "sim/navigation/graph.h"

#define SEGMENT_LENGTH 1.5f

// A path grazes less than a moving body may, so that the body can always follow it.
#define GRAZE (0.6f * SLOP)

// A walk that is cut short stops this far from what is in its way.
#define STANDOFF (4 * SLOP)

// To a path a door is not there, or else it is shut.
static bool keep_door(const NavGraph *graph, Solid *door) {
    if (agent_opens(graph, door->column, door->row))
        return false;
    door->centre = (DioVec2){(float)door->column + 0.5f, (float)door->row + 0.5f};
    door->half = door->half.x > 0 ? (DioVec2){0.5f, 0} : (DioVec2){0, 0.5f};
    return true;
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

void dio_nav_gather(NavGraph *graph, Box area) {
    DioScene *scene = graph->scene;
    dio_terrain_gather(scene, at_any_height(area));
    for (int i = scene->near.count; i-- > 0;)
        if (scene->near.items[i].kind == SOLID_DOOR && !keep_door(graph, &scene->near.items[i]))
            array_swap_remove(&scene->near, i);
    add_obstacles(graph, area);
}

void dio_nav_gather_off_grid(NavGraph *graph, Box area) {
    graph->scene->near.count = 0;
    dio_terrain_add_shapes(graph->scene, at_any_height(area));
    add_obstacles(graph, area);
}

float dio_nav_ground(const NavGraph *graph, DioVec3 at) {
    if (graph->agent.floats)
        return graph->agent.level;
    float ground = -INFINITY;
    for (int i = 0; i < graph->scene->near.count; i++) {
        const Solid *solid = &graph->scene->near.items[i];
        DioVec2 out;
        if (solid->top > ground && solid->top <= at.z + SLOP &&
            dio_solid_gap(solid, vec3_xy(at), (DioVec2){1, 0}, &out) < graph->agent.radius - SLOP)
            ground = solid->top;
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

// Takes `z` to the ground at one point of the line. False if the body cannot be there.
static bool stand(const NavGraph *graph, float time, float *z) {
    const Agent *agent = &graph->agent;
    const SolidCrossing *crossings = graph->crossings.items;
    float ground = agent->floats ? agent->level : -INFINITY, underfoot = ground;
    float overhead = INFINITY;
    for (int i = 0; i < graph->crossings.count; i++) {
        if (!holds(crossings[i].body, time))
            continue;
        if (crossings[i].top > *z + agent->step + SLOP) {
            overhead = min_f(overhead, crossings[i].bottom);
        } else if (!agent->floats) {
            ground = max_f(ground, crossings[i].top);
            if (holds(crossings[i].middle, time))
                underfoot = max_f(underfoot, crossings[i].top);
        }
    }
    // On stairs its rim may be a few steps above its middle.
    if (ground < *z - agent->step - SLOP || underfoot < ground - 3 * agent->step - SLOP ||
        overhead < max_f(ground, *z) + agent->height - SLOP)
        return false;
    *z = ground;
    return true;
}

static bool is_cell_floor(const Solid *solid) {
    return solid->kind == SOLID_FLOOR && solid->column >= 0;
}

// The floor of one cell, if every cell of the gathered area has one as high; otherwise NULL.
static const Solid *even_floor(const Solids *near, Box area) {
    int64_t cells = (int64_t)(floor_i(area.high.x) - floor_i(area.low.x) + 1) *
                    (floor_i(area.high.y) - floor_i(area.low.y) + 1);
    const Solid *first = NULL;
    for (int i = 0; i < near->count; i++)
        if (is_cell_floor(&near->items[i])) {
            first = first ? first : &near->items[i];
            cells -= near->items[i].top == first->top;
        }
    return cells == 0 ? first : NULL;
}

// Walks from distance `time` to `end` along a line, and gives the distance reached.
static float trace_segment(NavGraph *graph, DioVec2 from, DioVec2 way, float time, float end,
                           float *z) {
    const Solids *near = &graph->scene->near;
    DioVec3 start = vec3_at(vec2_add(from, vec2_scale(way, time)), 0);
    Cylinder body = {start, graph->agent.radius + LEDGE_MARGIN, 0};
    Box area = box_of(cylinder_bounds(body, vec3_at(vec2_scale(way, end - time), 0)));
    dio_nav_gather(graph, area);
    graph->crossings.count = 0;
    if (!scene_allocated(graph->scene, array_reserve(&graph->crossings, near->count)))
        return time;
    // Most ground is even, and then one crossing does for all its cells.
    const Solid *ground = even_floor(near, area);
    Interval always = {-INFINITY, INFINITY};
    if (ground)
        graph->crossings.items[graph->crossings.count++] =
            (SolidCrossing){always, always, ground->bottom, ground->top};
    for (int i = 0; i < near->count; i++) {
        const Solid *solid = &near->items[i];
        if (ground && is_cell_floor(solid))
            continue;
        SolidCrossing crossing = {
            dio_solid_plan_interval(solid, from, way, graph->agent.radius - GRAZE),
            {0, 0},
            solid->bottom,
            solid->top};
        if (crossing.body.enter > end || crossing.body.leave <= time)
            continue;
        crossing.middle = dio_solid_plan_interval(solid, from, way, LEDGE_MARGIN);
        graph->crossings.items[graph->crossings.count++] = crossing;
    }
    while (time < end && stand(graph, time, z)) {
        float next = end;
        for (int i = 0; i < graph->crossings.count; i++) {
            next = next_change(graph->crossings.items[i].body, time, next);
            next = next_change(graph->crossings.items[i].middle, time, next);
        }
        time = next;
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
        time = trace_segment(graph, start, way, time, end, &z);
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
