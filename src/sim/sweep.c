// Cylinders moving through the world: what they hit, and where the ground ends.
#include "sim/scene.h"

#define PIECE_LENGTH 2.0f
enum { MAX_PIECES = 4096 };

static bool is_one_piece(DioVec3 velocity, float seconds) {
    return vec2_length(vec3_xy(velocity)) * seconds <= PIECE_LENGTH;
}

Pieces dio_pieces(Cylinder body, DioVec3 velocity, float seconds, Box extent) {
    Pieces pieces = {body, velocity, 0, seconds, INFINITY};
    if (is_one_piece(velocity, seconds))
        return pieces;
    float speed = vec2_length(vec3_xy(velocity)), margin = body.radius + 1;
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

Pieces dio_terrain_pieces(DioScene *scene, Cylinder body, DioVec3 velocity, float seconds) {
    // A short move needs no extent, which is slow to find after a shape has moved.
    return dio_pieces(body, velocity, seconds,
                      is_one_piece(velocity, seconds) ? NO_BOX : dio_terrain_extent(scene));
}

bool dio_terrain_sweep(DioScene *scene, Cylinder body, DioVec3 velocity, bool edges, Impact *first,
                       Solid *hit) {
    bool found = false;
    Pieces pieces = dio_terrain_pieces(scene, body, velocity, first->time);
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
