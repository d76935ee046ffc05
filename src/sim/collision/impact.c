// Finds each impact of a step in turn, and slides, bounces or climbs.
#include "sim/collision/motion.h"

// A body that has turned this often, as in a crush, rests for the remainder of the step.
enum { MAX_TURNS = 24 };

// In a jam of hundreds, every body would use all its turns. So once bodies have hit one another
// this often on their fourth or a later turn, a body that hits another on its second turn rests.
enum { MAX_JAM_IMPACTS = 1024 };

// After an impact on a slant, this much of a body's speed leads away, which outweighs rounding.
#define PARTING 4e-6f

// Finds what a body runs into first, from `now` on.
static void predict(DioScene *scene, int index, float now) {
    Motion *motion = scene->motion;
    MovingBody *moving = &motion->bodies.items[index];
    moving->prediction = -1;
    if (!moving->near_world && !keeps_ledge(moving) && moving->first_link < 0)
        return;
    Cylinder body = body_at(moving, now);
    Prediction next = {index, MEETS_NOTHING, .start = now, .impact.time = motion->seconds - now};
    if (moving->near_world &&
        dio_terrain_sweep(scene, body, moving->velocity, true, &next.impact, &next.solid))
        next.other = MEETS_WORLD;
    if (keeps_ledge(moving) &&
        dio_terrain_ledge(
            scene, body, moving->velocity,
            footing_of(moving, max_f(moving->entity->body.step_height, 0), motion->seconds),
            &next.impact))
        next.other = MEETS_LEDGE;
    for (int i = moving->first_link; i >= 0; i = motion->links.items[i].next) {
        BodyLink link = motion->links.items[i];
        const MovingBody *other = &motion->bodies.items[link.other];
        if (link.trigger_pair >= 0)
            continue;
        Cylinder target = body_at(other, now);
        DioVec3 closing = vec3_sub(moving->velocity, other->velocity);
        // Most neighbours are level with it and not coming nearer, which needs no sweep.
        if (closing.z == 0 && vec3_dot(closing, vec3_sub(target.foot, body.foot)) <= 0)
            continue;
        // Most of the rest are too far off to be reached before what it meets first.
        DioVec2 apart = vec3_xy(vec3_sub(target.foot, body.foot));
        float touch = body.radius + target.radius;
        if (0.999f * vec2_dot(apart, apart) -
                2 * max_f(vec2_dot(vec3_xy(closing), apart), 0) * next.impact.time >
            touch * touch)
            continue;
        Solid solid = solid_of_cylinder(target);
        if (dio_solid_sweep(&solid, body, closing, &next.impact)) {
            next.other = link.other;
            next.other_turns = other->turns;
        }
    }
    if (next.other == MEETS_NOTHING)
        return;
    int slot = motion->predictions.count;
    if (scene_allocated(scene, array_push(&motion->predictions, next) &&
                                   heap_push(&scene->heap, now + next.impact.time, slot)))
        moving->prediction = slot;
    else
        *moving = (MovingBody){moving->entity,    body, .time = now, moving->first_link,
                               moving->turns + 1, -1};
}

// Notes the triggers that a body meets on its straight way to `time`.
static void sense_triggers_until(Motion *motion, const MovingBody *moving, float time) {
    for (int i = motion->trigger_pairs.count ? moving->first_link : -1; i >= 0;
         i = motion->links.items[i].next) {
        if (motion->links.items[i].trigger_pair < 0)
            continue;
        TriggerPair *trigger_pair =
            &motion->trigger_pairs.items[motion->links.items[i].trigger_pair];
        const MovingBody *trigger = &motion->bodies.items[trigger_pair->trigger];
        const MovingBody *body = &motion->bodies.items[trigger_pair->body];
        float start = max_f(trigger->time, body->time);
        Solid zone = dio_body_solid(trigger->entity, body_at(trigger, start).foot);
        trigger_pair->met |= dio_solid_meets(
            &zone, body_at(body, start), vec3_sub(body->velocity, trigger->velocity), time - start);
    }
}

// Late in a step a time is too coarse for a fast body, so the two parts of it are kept apart.
static void advance(Motion *motion, MovingBody *moving, float start, float seconds) {
    sense_triggers_until(motion, moving, start + seconds);
    moving->body.foot = vec3_along(body_at(moving, start).foot, moving->velocity, seconds);
    moving->time = start + seconds;
}

static void rest(MovingBody *moving) {
    moving->velocity = (DioVec3){0};
    moving->near_world = false;
}

static bool can_stand_on(const MovingBody *moving, DioVec3 normal) {
    return normal.z > 0 && (!normal_is_tilted(normal) || vec2_length(normal_slope(normal)) <=
                                                             body_steepest(&moving->entity->body));
}

// Turns a body that is gaining on a surface, which itself moves at `surface_speed` along `normal`.
static void rebound(const Motion *motion, MovingBody *moving, DioVec3 normal, float surface_speed) {
    const DioBody *rules = &moving->entity->body;
    float speed = vec3_dot(moving->velocity, normal);
    float back = (surface_speed - speed) * clamp_f(rules->bounce, 0, 1);
    bool lands = back < 2 * rules->gravity * motion->seconds && can_stand_on(moving, normal);
    if (lands) {
        back = 0; // too weak to leave the ground
        moving->entity->on_ground = true;
        moving->slope = normal_slope(normal);
        moving->steepness = max_f(moving->steepness, vec2_length(moving->slope));
    }
    if (normal.z == 0 && normal.x != 0 && normal.y != 0)
        back += PARTING * vec2_length(vec3_xy(moving->velocity));
    // On a slope a walker keeps its level velocity, so it does not slide, and goes where it is
    // sent.
    bool follows = (moving->slope.x != 0 || moving->slope.y != 0) && is_walking(moving);
    if (!(follows && lands))
        moving->velocity =
            vec3_along(vec3_along(moving->velocity, normal, -speed), normal, surface_speed + back);
    if (follows && (lands || normal.z == 0))
        moving->velocity.z = vec2_dot(moving->slope, vec3_xy(moving->velocity));
    if (++moving->turns >= MAX_TURNS)
        rest(moving);
}

static void report(DioScene *scene, DioEntity *to, DioHit hit, float speed, bool second) {
    hit.speed = speed;
    scene_allocated(scene, array_push(&scene->hits, (HitEvent){to, hit, second, false}));
}

static bool climb(DioScene *scene, MovingBody *moving, const Solid *step, DioVec3 normal) {
    DioEntity *entity = moving->entity;
    if (normal.z != 0 || !(moving->stood || entity->on_ground) ||
        moving->velocity.z > max_f(vec2_dot(moving->slope, vec3_xy(moving->velocity)), 0) ||
        moving->turns >= MAX_TURNS)
        return false;
    // There must be room all the way up, and just over the step's edge.
    Cylinder risen = moving->body, rising = moving->body;
    DioVec2 over = vec3_xy(vec3_along(risen.foot, normal, -4 * SLOP));
    float top = solid_top_at(step, vec3_xy(risen.foot), risen.radius);
    if (!(top - risen.foot.z <= entity->body.step_height + SLOP) ||
        (top < step->top && !can_stand_on(moving, slope_normal(step->slope))))
        return false;
    risen.foot = vec3_at(over, max_f(top, solid_top_at(step, over, risen.radius)));
    rising.height += top - rising.foot.z;
    if (dio_terrain_overlaps(scene, rising, 2 * SLOP) ||
        dio_terrain_overlaps(scene, risen, 2 * SLOP))
        return false;
    moving->body.foot.z = top;
    moving->velocity.z = 0;
    moving->slope = (DioVec2){0, 0};
    moving->turns++;
    entity->on_ground = true;
    return true;
}

// Sliding from one wall into another, a body stops in the corner and does not shake there.
static void settle_in_corner(MovingBody *moving, DioVec2 wall) {
    DioVec2 level = vec3_xy(moving->velocity);
    bool cornered = vec2_dot(level, moving->wall) < -1e-3f * vec2_length(level) ||
                    vec2_dot(level, vec3_xy(moving->entity->velocity)) < 0;
    if (cornered && moving->time == moving->wall_time)
        moving->velocity = (DioVec3){0, 0, moving->velocity.z - vec2_dot(moving->slope, level)};
    moving->wall = wall;
    moving->wall_time = moving->time;
}

// The normal that a body turns by. To one that does not bounce, a slope that it cannot stand on is
// a wall along the line where that meets its ground, so it never gains height by pushing at one.
static DioVec3 turning_normal(const MovingBody *moving, DioVec3 normal) {
    const DioBody *rules = &moving->entity->body;
    if (normal.z == 0 || rules->bounce > 0 || !(rules->gravity > 0) ||
        can_stand_on(moving, normal) || (normal.z < 0 && !is_walking(moving)))
        return normal;
    DioVec2 wall = vec2_add(vec3_xy(normal), vec2_scale(moving->slope, normal.z));
    float length = vec2_length(wall);
    return length > SLOP && vec2_dot(vec3_xy(moving->velocity), wall) < 0
               ? vec3_at(vec2_scale(wall, 1 / length), 0)
               : normal;
}

static void hit_world(DioScene *scene, MovingBody *moving, const Prediction *next) {
    DioEntity *entity = moving->entity;
    DioVec3 normal = next->impact.normal;
    float top = solid_top_at(&next->solid, vec3_xy(moving->body.foot), moving->body.radius);
    if (next->other == MEETS_LEDGE)
        moving->body.foot = vec3_along(moving->body.foot, normal, SLOP / 2);
    else if (climb(scene, moving, &next->solid, normal))
        return;
    else if (can_stand_on(moving, normal) && fabsf(moving->body.foot.z - top) < 2 * SLOP)
        moving->body.foot.z = top;

    bool resting = (moving->stood || entity->on_ground) && can_stand_on(moving, normal);
    if (entity->type->hit && !resting) {
        Solid ledge = solid_of_cylinder((Cylinder){.foot = moving->body.foot});
        const Solid *solid = next->other == MEETS_LEDGE ? &ledge : &next->solid;
        report(scene, entity, dio_hit_on(scene, solid, NULL, moving->body, normal),
               -vec3_dot(moving->velocity, normal), false);
    }
    normal = turning_normal(moving, normal);
    rebound(scene->motion, moving, normal, 0);
    if (normal.z == 0 && !(entity->body.bounce > 0))
        settle_in_corner(moving, vec3_xy(normal));
}

// Bodies do not push. Each that is moving toward the other gives way, as if it had hit a wall.
static void hit_body(DioScene *scene, MovingBody *a, MovingBody *b, DioVec3 normal) {
    MovingBody *pair[] = {a, b};
    DioVec3 normals[] = {normal, vec3_scale(normal, -1)};
    float speeds[] = {vec3_dot(a->velocity, normals[0]), vec3_dot(b->velocity, normals[1])};
    bool heard = a->entity->type->hit || b->entity->type->hit;
    for (int i = 0; i < 2; i++) {
        MovingBody *self = pair[i], *other = pair[1 - i];
        if (heard) {
            Solid solid = dio_body_solid(other->entity, other->body.foot);
            report(scene, self->entity,
                   dio_hit_on(scene, &solid, other->entity, self->body, normals[i]),
                   -speeds[0] - speeds[1], i == 1 && !scene->out_of_memory);
        }
        if (speeds[i] < 0) {
            rebound(scene->motion, self, normals[i], -max_f(speeds[1 - i], 0));
            scene->motion->jam_impacts += self->turns >= 4;
            if (self->turns >= 2 && scene->motion->jam_impacts > MAX_JAM_IMPACTS)
                rest(self);
            dio_follower_note_bump(self->entity, normals[i]);
        }
    }
}

void dio_impacts_solve(DioScene *scene) {
    Motion *motion = scene->motion;
    MovingBody *bodies = motion->bodies.items;
    scene->heap.count = motion->predictions.count = motion->jam_impacts = 0;
    for (int i = 0; i < motion->bodies.count; i++)
        predict(scene, i, 0);
    while (scene->heap.count) {
        int slot = heap_pop(&scene->heap);
        Prediction next = motion->predictions.items[slot];
        MovingBody *moving = &bodies[next.moving],
                   *other = next.other < 0 ? NULL : &bodies[next.other];
        if (moving->prediction != slot)
            continue;
        // Moving it on first keeps a fast body from starting its new sweep inside something.
        advance(motion, moving, next.start, next.impact.time);
        if (!other) {
            hit_world(scene, moving, &next);
        } else if (other->turns == next.other_turns) {
            advance(motion, other, next.start, next.impact.time);
            hit_body(scene, moving, other, next.impact.normal);
            predict(scene, next.other, other->time);
        }
        predict(scene, next.moving, moving->time);
    }
    for (int i = 0; i < motion->bodies.count; i++)
        advance(motion, &bodies[i], motion->seconds, 0);
}
