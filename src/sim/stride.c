// Whether a body can walk a straight line.
#include "sim/roadmap.h"

#define PIECE_LENGTH 1.5f

// A path grazes less than a moving body may, so that the body can always follow it.
#define GRAZE (0.6f * SLOP)

// A walk that is cut short stops this far from what is in its way.
#define STANDOFF (4 * SLOP)

// To a path a door is not there, or else it is shut.
static bool keep_door(const Roadmap *map, Solid *door) {
    if (gait_opens(map, door->column, door->row))
        return false;
    door->centre = (DioVec2){(float)door->column + 0.5f, (float)door->row + 0.5f};
    door->half = door->half.x > 0 ? (DioVec2){0.5f, 0} : (DioVec2){0, 0.5f};
    return true;
}

static DioBounds at_any_height(Box area) {
    return (DioBounds){vec3_at(area.low, -INFINITY), vec3_at(area.high, INFINITY)};
}

static void add_obstacles(Roadmap *map, Box area) {
    DioScene *scene = map->scene;
    if (!map->obstacles.count)
        return;
    scene_got(scene, dio_index_find(&map->obstacle_index, area, &scene->found));
    dio_ints_sort(&scene->found); // far ones can change the order in which the index finds them
    for (int i = 0; i < scene->found.count; i++)
        scene_got(scene, array_push(&scene->near, map->obstacles.items[scene->found.items[i]]));
}

void dio_gait_gather(Roadmap *map, Box area) {
    DioScene *scene = map->scene;
    dio_terrain_gather(scene, at_any_height(area));
    for (int i = scene->near.count; i-- > 0;)
        if (scene->near.items[i].kind == SOLID_DOOR && !keep_door(map, &scene->near.items[i]))
            array_swap_remove(&scene->near, i);
    add_obstacles(map, area);
}

void dio_gait_gather_loose(Roadmap *map, Box area) {
    map->scene->near.count = 0;
    dio_terrain_add_shapes(map->scene, at_any_height(area));
    add_obstacles(map, area);
}

float dio_gait_ground(const Roadmap *map, DioVec3 at) {
    if (map->gait.floats)
        return map->gait.level;
    float ground = -INFINITY;
    for (int i = 0; i < map->scene->near.count; i++) {
        const Solid *solid = &map->scene->near.items[i];
        DioVec2 out;
        if (solid->top > ground && solid->top <= at.z + SLOP &&
            dio_solid_gap(solid, vec3_xy(at), (DioVec2){1, 0}, &out) < map->gait.radius - SLOP)
            ground = solid->top;
    }
    return ground;
}

static bool holds(Span span, float time) {
    return span.enter <= time && time < span.leave;
}

static float next_change(Span span, float time, float soonest) {
    float change = span.enter > time ? span.enter : span.leave;
    return change > time ? min_f(change, soonest) : soonest;
}

// Takes `z` to the ground at one point of the line. False if the body cannot be there.
static bool stand(const Roadmap *map, float time, float *z) {
    const Gait *gait = &map->gait;
    const Crossing *crossings = map->crossings.items;
    float ground = gait->floats ? gait->level : -INFINITY, underfoot = ground;
    float overhead = INFINITY;
    for (int i = 0; i < map->crossings.count; i++) {
        if (!holds(crossings[i].body, time))
            continue;
        if (crossings[i].top > *z + gait->step + SLOP) {
            overhead = min_f(overhead, crossings[i].bottom);
        } else if (!gait->floats) {
            ground = max_f(ground, crossings[i].top);
            if (holds(crossings[i].middle, time))
                underfoot = max_f(underfoot, crossings[i].top);
        }
    }
    // On stairs its rim may be a few steps above its middle.
    if (ground < *z - gait->step - SLOP || underfoot < ground - 3 * gait->step - SLOP ||
        overhead < max_f(ground, *z) + gait->height - SLOP)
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
static float stride_piece(Roadmap *map, DioVec2 from, DioVec2 way, float time, float end,
                          float *z) {
    const Solids *near = &map->scene->near;
    DioVec3 start = vec3_at(vec2_add(from, vec2_scale(way, time)), 0);
    Cylinder body = {start, map->gait.radius + LEDGE_MARGIN, 0};
    Box area = box_of(cylinder_bounds(body, vec3_at(vec2_scale(way, end - time), 0)));
    dio_gait_gather(map, area);
    map->crossings.count = 0;
    if (!scene_got(map->scene, array_reserve(&map->crossings, near->count)))
        return time;
    // Most ground is even, and then one crossing does for all its cells.
    const Solid *ground = even_floor(near, area);
    Span always = {-INFINITY, INFINITY};
    if (ground)
        map->crossings.items[map->crossings.count++] =
            (Crossing){always, always, ground->bottom, ground->top};
    for (int i = 0; i < near->count; i++) {
        const Solid *solid = &near->items[i];
        if (ground && is_cell_floor(solid))
            continue;
        Crossing crossing = {dio_solid_plan_span(solid, from, way, map->gait.radius - GRAZE),
                             {0, 0},
                             solid->bottom,
                             solid->top};
        if (crossing.body.enter > end || crossing.body.leave <= time)
            continue;
        crossing.middle = dio_solid_plan_span(solid, from, way, LEDGE_MARGIN);
        map->crossings.items[map->crossings.count++] = crossing;
    }
    while (time < end && stand(map, time, z)) {
        float next = end;
        for (int i = 0; i < map->crossings.count; i++) {
            next = next_change(map->crossings.items[i].body, time, next);
            next = next_change(map->crossings.items[i].middle, time, next);
        }
        time = next;
    }
    return time;
}

Stride dio_stride(Roadmap *map, DioVec3 from, DioVec2 to) {
    DioVec2 start = vec3_xy(from), move = vec2_sub(to, start);
    float length = vec2_length(move), time = 0, z = from.z;
    if (length < 1e-6f)
        return (Stride){vec3_at(to, z), true};
    DioVec2 way = vec2_scale(move, 1 / length);
    while (time < length) {
        // Beyond the area there is nothing to meet, and nothing to stand on.
        DioVec2 at = vec2_add(start, vec2_scale(way, time));
        if (map->gait.floats && !in_area(map, floor_i(at.x), floor_i(at.y))) {
            Pieces rest = dio_pieces((Cylinder){.foot = from}, vec3_at(way, 0), length,
                                     box_of_cells(map->area));
            if (rest.time > rest.end || time > rest.end)
                break;
            time = max_f(time, rest.time);
        }
        float end = min_f(time + PIECE_LENGTH, length);
        time = stride_piece(map, start, way, time, end, &z);
        if (time < end)
            return (Stride){vec3_at(vec2_add(start, vec2_scale(way, max_f(time - STANDOFF, 0))), z),
                            false};
    }
    return (Stride){vec3_at(to, z), true};
}

bool dio_stride_joins(Roadmap *map, DioVec3 from, DioVec3 to) {
    Stride stride = dio_stride(map, from, vec3_xy(to));
    return stride.whole && fabsf(stride.end.z - to.z) <= 2 * SLOP;
}
