// Cylinders moving through the world: what they hit, where the ground ends, and where they fit.
#include "sim/scene.h"

#define PIECE_LENGTH 2.0f
enum { MAX_PIECES = 4096 };

Pieces dio_pieces(Cylinder body, DioVec3 velocity, float seconds, Box extent) {
    Pieces pieces = {body, velocity, 0, seconds, INFINITY};
    float speed = vec2_length(vec3_xy(velocity)), margin = body.radius + 1;
    if (speed * seconds <= PIECE_LENGTH)
        return pieces;
    Span x =
        dio_span_between(body.foot.x, velocity.x, extent.low.x - margin, extent.high.x + margin);
    Span y =
        dio_span_between(body.foot.y, velocity.y, extent.low.y - margin, extent.high.y + margin);
    pieces.time = max_f(max_f(x.enter, y.enter), 0);
    pieces.end = extent.low.x <= extent.high.x ? min_f(min_f(x.leave, y.leave), seconds) : -1;
    pieces.length = max_f(max_f(PIECE_LENGTH, body.radius) / speed,
                          max_f((pieces.end - pieces.time) / MAX_PIECES, pieces.end * 1e-6f));
    return pieces;
}

bool dio_pieces_next(Pieces *pieces, float until, DioBounds *area) {
    if (pieces->time > min_f(until, pieces->end))
        return false;
    Cylinder body = pieces->body;
    body.foot = vec3_along(body.foot, pieces->velocity, pieces->time);
    float seconds = min_f(pieces->length, pieces->end - pieces->time);
    // Far along a move, rounding must not leave a crack between two pieces.
    float slack = pieces->time > 0 ? 0.01f : 0;
    *area =
        bounds_grown(cylinder_bounds(body, vec3_scale(pieces->velocity, seconds)), slack, slack);
    pieces->time += pieces->length;
    return true;
}

Box dio_terrain_extent(const DioScene *scene) {
    Box extent = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    if (scene->shapes.count)
        extent = scene->shape_index.extent;
    if (!scene->world->columns)
        return extent;
    return box_joined(extent,
                      (Box){{0, 0}, {(float)scene->world->columns, (float)scene->world->rows}});
}

bool dio_terrain_sweep(DioScene *scene, Cylinder body, DioVec3 velocity, bool edges, Impact *first,
                       Solid *hit) {
    bool found = false;
    Pieces pieces = dio_pieces(body, velocity, first->time, dio_terrain_extent(scene));
    for (DioBounds area; dio_pieces_next(&pieces, first->time, &area);) {
        dio_terrain_gather(scene, area);
        for (int i = 0; i < scene->near.count; i++) {
            const Solid *solid = &scene->near.items[i];
            if ((edges || solid->kind != SOLID_EDGE) &&
                dio_solid_sweep(solid, body, velocity, first)) {
                *hit = *solid;
                found = true;
            }
        }
    }
    return found;
}

// Follows the middle from each piece of ground to the next that it is over when it leaves.
bool dio_terrain_ledge(DioScene *scene, Cylinder body, DioVec3 velocity, float drop, float rise,
                       Impact *first) {
    DioVec2 from = vec3_xy(body.foot), level = vec3_xy(velocity);
    Solid last = {0};
    float time = 0;
    while (time < first->time) {
        DioVec3 at = vec3_at(vec2_add(from, vec2_scale(level, time)), body.foot.z - drop);
        dio_terrain_gather(scene,
                           bounds_grown((DioBounds){at, vec3_at(vec3_xy(at), body.foot.z + rise)},
                                        2 * LEDGE_MARGIN, SLOP));
        float until = time;
        for (int i = 0; i < scene->near.count; i++) {
            const Solid *ground = &scene->near.items[i];
            if (ground->top > body.foot.z + rise + SLOP)
                continue;
            Span span = dio_solid_plan_span(ground, from, level, LEDGE_MARGIN);
            if (span.enter <= time && span.leave > until) {
                until = span.leave;
                last = *ground;
            }
        }
        if (until == time)
            break;
        time = until;
    }
    // A body that starts over nothing has no edge to keep to.
    if (time == 0 || time >= first->time)
        return false;
    DioVec2 out;
    dio_solid_gap(&last, vec2_add(from, vec2_scale(level, time)), (DioVec2){1, 0}, &out);
    *first = (Impact){time, {-out.x, -out.y, 0}};
    return true;
}

bool dio_near_overlaps(const DioScene *scene, Cylinder body, float depth) {
    DioVec3 out;
    for (int i = 0; i < scene->near.count; i++)
        if (dio_solid_depth(&scene->near.items[i], body, (DioVec2){1, 0}, &out) > depth)
            return true;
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

// Leaves one solid: up onto a floor or a step, down from under what is overhead, or else sideways.
static DioVec3 push_out_of(const Solid *solid, Cylinder body, float step_height) {
    DioVec3 out;
    float depth = dio_solid_depth(solid, body, (DioVec2){1, 0}, &out);
    if (depth <= SLOP / 4)
        return body.foot;
    DioVec2 foot = vec3_xy(body.foot), way;
    float gap = dio_solid_gap(solid, foot, (DioVec2){1, 0}, &way), up = solid->top - body.foot.z;
    bool underfoot = solid->kind == SOLID_FLOOR && gap <= 0 && (solid->column >= 0 || out.z > 0);
    if (underfoot || (up <= max_f(step_height, 2 * SLOP) && (out.z > 0 || gap <= 0)))
        return vec3_at(foot, solid->top);
    if (out.z < 0 && solid->bottom > body.foot.z)
        return vec3_at(foot, solid->bottom - body.height);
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

DioVec3 dio_terrain_free_spot(DioScene *scene, Cylinder body, float step_height) {
    enum { RINGS = 24, SPOKES = 16 };
    body.foot = within_map(scene->world, body);
    Cylinder moved = body;
    if (push_out(scene, &moved, step_height))
        return moved.foot;
    // One that is only wedged stays, for the nearest room may be through a wall.
    if (!dio_terrain_overlaps(scene, body, min_f(body.radius, body.height) / 2))
        return body.foot;
    // Solids push it into one another, as deep in a thick wall. Look further and further out.
    float distance = 0.125f;
    for (int ring = 0; ring < RINGS; ring++) {
        for (int spoke = 0; spoke < SPOKES; spoke++) {
            DioVec3 way = vec3_at(dio_forward(360.0f * (float)spoke / SPOKES), 0);
            moved.foot = vec3_along(body.foot, way, distance);
            if (!dio_terrain_overlaps(scene, (Cylinder){moved.foot, DIO_MIN_RADIUS, body.height},
                                      SLOP) &&
                push_out(scene, &moved, step_height))
                return moved.foot;
        }
        distance = distance * 1.25f + 0.125f;
    }
    return body.foot;
}
