// Whether a cylinder is inside the world's solids, and how it gets out.
#include "sim/collision/terrain.h"

bool dio_near_overlaps(const DioScene *scene, Cylinder body, float depth) {
    DioVec3 out;
    for (int i = 0; i < scene->near.count; i++) {
        const Solid *solid = &scene->near.items[i];
        if (solid->top - body.foot.z > depth &&
            dio_solid_depth(solid, body, (DioVec2){1, 0}, &out) > depth)
            return true;
    }
    return false;
}

static DioVec3 within_map(const DioWorld *world, Cylinder body) {
    if (!world->columns)
        return body.foot;
    DioVec2 size = {(float)world->columns, (float)world->rows};
    DioVec2 margin = {min_f(body.radius, size.x / 2), min_f(body.radius, size.y / 2)};
    return (DioVec3){clamp_f(body.foot.x, margin.x, size.x - margin.x),
                     clamp_f(body.foot.y, margin.y, size.y - margin.y), body.foot.z};
}

bool dio_terrain_overlaps(DioScene *scene, Cylinder body, float depth) {
    if (off_the_map(scene->world, body.foot))
        return true;
    dio_terrain_gather(scene, cylinder_bounds(body, (DioVec3){0}));
    return dio_near_overlaps(scene, body, depth);
}

// A closing door eases a body to the side that it is on, and so never crushes it against the jamb.
static DioVec2 beside_door(const Solid *door, Cylinder body) {
    DioVec2 along = door->half.x > 0 ? door->axis : (DioVec2){0, 1}, across = {-along.y, along.x};
    if (door->half.x == 0)
        across.x = 1; // a body that is just in the door's plane goes east or south
    DioVec2 foot = vec3_xy(body.foot), apart = vec2_sub(foot, door->centre);
    float past_end = max_f(fabsf(vec2_dot(apart, along)) - (door->half.x + door->half.y), 0);
    float side = vec2_dot(apart, across);
    float clear = sqrtf(max_f(body.radius * body.radius - past_end * past_end, 0));
    return vec2_add(foot, vec2_scale(across, copysignf(clear, side) - side));
}

// Leaves one solid: up onto a floor or a step, down from under what is overhead, or else sideways.
static DioVec3 push_out_of(const Solid *solid, Cylinder body, float step_height) {
    DioVec3 out;
    float depth = dio_solid_depth(solid, body, (DioVec2){1, 0}, &out);
    if (depth <= SLOP / 4)
        return body.foot;
    DioVec2 foot = vec3_xy(body.foot), way;
    float gap = dio_solid_gap(solid, foot, (DioVec2){1, 0}, &way);
    float top = solid_top_at(solid, foot, body.radius),
          bottom = solid_bottom_at(solid, foot, body.radius);
    // A body that is put on a slope by its middle has its rim in it.
    float up = solid_top_at(solid, foot, 0) - body.foot.z;
    bool in_cell = solid->storey == 1 || (solid->storey > 1 && body.foot.z >= bottom);
    bool underfoot = solid->kind == SOLID_FLOOR && gap <= 0 && (in_cell || out.z > 0);
    if (underfoot || (up <= max_f(step_height, 2 * SLOP) && (out.z > 0 || gap <= 0)))
        return vec3_at(foot, top);
    if (solid->kind == SOLID_DOOR)
        return vec3_at(beside_door(solid, body), body.foot.z);
    if (out.z < 0 && bottom > body.foot.z)
        return vec3_at(foot, bottom - body.height);
    return vec3_at(vec2_add(foot, vec2_scale(way, body.radius - gap)), body.foot.z);
}

static bool push_out(DioScene *scene, Cylinder *body, float step_height) {
    enum { ROUNDS = 6 };
    for (int round = 0; round < ROUNDS; round++) {
        body->foot = within_map(scene->world, *body);
        if (!dio_terrain_overlaps(scene, *body, SLOP / 2))
            return true;
        for (int i = 0; i < scene->near.count; i++)
            body->foot = push_out_of(&scene->near.items[i], *body, step_height);
    }
    return !dio_terrain_overlaps(scene, *body, SLOP);
}

static bool holds_point(const Solid *solid, DioVec3 point) {
    DioVec3 out;
    return dio_solid_depth(solid, (Cylinder){point, 0, 0}, (DioVec2){1, 0}, &out) >= -SLOP;
}

// What a body may go through on its way out, besides the solids that its middle is in.
typedef enum Leeway { THROUGH_NOTHING, THROUGH_BOXES, THROUGH_ANYTHING } Leeway;

static bool has_way_to(DioScene *scene, Cylinder body, DioVec3 spot, Leeway leeway) {
    Cylinder core = {body.foot, SLOP, SLOP};
    core.foot.z = max_f(body.foot.z, spot.z) + body.height / 2;
    DioVec3 move = vec3_at(vec3_xy(vec3_sub(spot, body.foot)), 0);
    SweepSegments segments = dio_terrain_segments(scene, core, move, 1);
    for (DioBounds area; leeway != THROUGH_ANYTHING && dio_segments_next(&segments, 1, &area);) {
        dio_terrain_gather(scene, area);
        for (int i = 0; i < scene->near.count; i++) {
            const Solid *solid = &scene->near.items[i];
            bool box = solid->column < 0 && solid->half.y > 0;
            if (!(box && leeway == THROUGH_BOXES) && !holds_point(solid, core.foot) &&
                dio_solid_sweep(solid, core, move, &(Impact){.time = 1}))
                return false;
        }
    }
    return true;
}

// Looks further and further out for room.
static bool find_room(DioScene *scene, Cylinder *body, float step_height, Leeway leeway) {
    enum { RINGS = 24, SPOKES = 16 };
    float distance = 0.125f;
    for (int ring = 0; ring < RINGS; ring++) {
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            DioVec3 way = vec3_at(dio_forward(360.0f * (float)spoke / SPOKES), 0);
            Cylinder moved = {vec3_along(body->foot, way, distance), body->radius, body->height};
            if (!dio_terrain_overlaps(scene, (Cylinder){moved.foot, DIO_MIN_RADIUS, body->height},
                                      SLOP) &&
                push_out(scene, &moved, step_height) &&
                has_way_to(scene, *body, moved.foot, leeway)) {
                *body = moved;
                return true;
            }
        }
        distance = distance * 1.25f + 0.125f;
    }
    return false;
}

static bool middle_in_block(DioScene *scene, Cylinder body) {
    DioVec3 middle = vec3_at(vec3_xy(body.foot), body.foot.z + body.height / 2);
    dio_terrain_gather(scene, (DioBounds){middle, middle});
    for (int i = 0; i < scene->near.count; i++)
        if (scene->near.items[i].column >= 0 && holds_point(&scene->near.items[i], middle))
            return true;
    return false;
}

DioVec3 dio_terrain_free_spot(DioScene *scene, Cylinder body, float step_height) {
    body.foot = within_map(scene->world, body);
    Leeway least = middle_in_block(scene, body) ? THROUGH_ANYTHING : THROUGH_NOTHING;
    Cylinder moved = body;
    if (push_out(scene, &moved, step_height) && has_way_to(scene, body, moved.foot, least))
        return moved.foot;
    // One that is only wedged stays. Any other is pushed from one solid into the next, as deep in
    // a thick wall or a heap of crates.
    if (dio_terrain_overlaps(scene, body, min_f(body.radius, body.height) / 2) &&
        !find_room(scene, &body, step_height, least) && least == THROUGH_NOTHING)
        find_room(scene, &body, step_height, THROUGH_BOXES);
    return body.foot;
}
