// Cylinders moving through the world: what they hit, and where the ground ends.
#include "sim/collision/terrain.h"

#define SEGMENT_LENGTH 2.0f
enum { MAX_SEGMENTS = 4096 };

static bool is_one_segment(DioVec3 velocity, float seconds) {
    return vec2_length(vec3_xy(velocity)) * seconds <= SEGMENT_LENGTH;
}

SweepSegments dio_segments(Cylinder body, DioVec3 velocity, float seconds, Box extent) {
    SweepSegments segments = {body, velocity, 0, seconds, INFINITY};
    if (is_one_segment(velocity, seconds))
        return segments;
    float speed = vec2_length(vec3_xy(velocity)), margin = body.radius + 1;
    Interval x = dio_interval_between(body.foot.x, velocity.x, extent.low.x - margin,
                                      extent.high.x + margin);
    Interval y = dio_interval_between(body.foot.y, velocity.y, extent.low.y - margin,
                                      extent.high.y + margin);
    segments.time = max_f(max_f(x.enter, y.enter), 0);
    segments.end = extent.low.x <= extent.high.x ? min_f(min_f(x.leave, y.leave), seconds) : -1;
    segments.length =
        max_f(max_f(SEGMENT_LENGTH, body.radius) / speed,
              max_f((segments.end - segments.time) / MAX_SEGMENTS, segments.end * 1e-6f));
    return segments;
}

bool dio_segments_next(SweepSegments *segments, float until, DioBounds *area) {
    if (segments->time > min_f(until, segments->end))
        return false;
    Cylinder body = segments->body;
    body.foot = vec3_along(body.foot, segments->velocity, segments->time);
    float seconds = min_f(segments->length, segments->end - segments->time);
    // Far along a move, rounding must not leave a crack between two segments.
    float slack = segments->time > 0 ? 0.01f : 0;
    *area =
        bounds_grown(cylinder_bounds(body, vec3_scale(segments->velocity, seconds)), slack, slack);
    segments->time += segments->length;
    return true;
}

SweepSegments dio_terrain_segments(DioScene *scene, Cylinder body, DioVec3 velocity,
                                   float seconds) {
    // A short move needs no extent, which is slow to find after a shape has moved.
    return dio_segments(body, velocity, seconds,
                        is_one_segment(velocity, seconds) ? NO_BOX : dio_terrain_extent(scene));
}

bool dio_terrain_sweep(DioScene *scene, Cylinder body, DioVec3 velocity, bool edges, Impact *first,
                       Solid *hit) {
    bool found = false;
    SweepSegments segments = dio_terrain_segments(scene, body, velocity, first->time);
    for (DioBounds area; dio_segments_next(&segments, first->time, &area);) {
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
bool dio_terrain_ledge(DioScene *scene, Cylinder body, DioVec3 velocity, Footing footing,
                       Impact *first) {
    float drop = footing.drop, rise = footing.rise;
    DioVec2 from = vec3_xy(body.foot), level = vec3_xy(velocity), out;
    Solid last = {0};
    float time = 0;
    bool just_past = false; // by rounding or a jostle, its middle starts a hair beyond the margin
    while (time < first->time) {
        DioVec3 at = vec3_at(vec2_add(from, vec2_scale(level, time)), body.foot.z - drop);
        dio_terrain_gather(scene,
                           bounds_grown((DioBounds){at, vec3_at(vec3_xy(at), body.foot.z + rise)},
                                        2 * LEDGE_MARGIN, SLOP));
        float until = time;
        for (int i = 0; i < scene->near.count; i++) {
            const Solid *ground = &scene->near.items[i];
            float top = solid_top_at(ground, vec3_xy(at), 0);
            if (top > body.foot.z + rise + SLOP || top < at.z - SLOP ||
                vec2_dot(ground->slope, ground->slope) > footing.steepest * footing.steepest ||
                (footing.avoids && is_avoided(scene->world, ground)))
                continue;
            Interval interval = dio_solid_plan_interval(ground, from, level, LEDGE_MARGIN);
            if (interval.enter <= time && interval.leave > until) {
                until = interval.leave;
                last = *ground;
            } else if (until == 0 && dio_solid_gap(ground, from, (DioVec2){1, 0}, &out) <
                                         LEDGE_MARGIN + 4 * SLOP) {
                just_past = vec2_dot(out, level) > 0;
                last = *ground;
            }
        }
        if (until == time)
            break;
        time = until;
    }
    // A body that starts over nothing has no edge to keep to.
    if (time == 0 ? !just_past : time >= first->time)
        return false;
    dio_solid_gap(&last, vec2_add(from, vec2_scale(level, time)), (DioVec2){1, 0}, &out);
    *first = (Impact){time, {-out.x, -out.y, 0}};
    return true;
}

DioVec3 dio_terrain_slide(DioScene *scene, Cylinder body, DioVec3 move, const Footing *footing) {
    for (int slide = 0; slide < 2; slide++) {
        Impact impact = {.time = 1};
        Solid solid;
        dio_terrain_sweep(scene, body, move, true, &impact, &solid);
        if (footing && dio_terrain_ledge(scene, body, move, *footing, &impact))
            break;
        body.foot = vec3_along(body.foot, move, impact.time);
        if (impact.time == 1)
            break;
        move = vec3_scale(vec3_along(move, impact.normal, -vec3_dot(move, impact.normal)),
                          1 - impact.time);
    }
    return body.foot;
}

const Solid *dio_terrain_ground(DioScene *scene, Cylinder body, float drop) {
    DioVec2 at = vec3_xy(body.foot), out;
    Cylinder sole = {body.foot, body.radius, 0};
    dio_terrain_gather(scene,
                       bounds_grown(cylinder_bounds(sole, (DioVec3){0, 0, -drop}), 0, 2 * SLOP));
    const Solid *ground = NULL;
    float highest = body.foot.z - drop;
    for (int i = 0; i < scene->near.count; i++) {
        const Solid *solid = &scene->near.items[i];
        float top = solid_top_at(solid, at, body.radius);
        if (top >= highest && top <= body.foot.z + 2 * SLOP &&
            dio_solid_gap(solid, at, (DioVec2){1, 0}, &out) < body.radius - SLOP) {
            ground = solid;
            highest = top;
        }
    }
    return ground;
}
