// Finds each impact of a step in turn, and slides, bounces or climbs.
#include "sim/collision/motion.h"
#include "sim/navigation/follow.h"

// A body that has turned this often, as in a crush, rests for the remainder of the step.
enum { MAX_TURNS = 24 };

// In a jam of hundreds, every body would use all its turns. So once bodies have hit one another
// this often on their fourth or a later turn, a body that hits another on its second turn rests.
enum { MAX_JAM_IMPACTS = 1024 };

// After an impact on a slant, this much of a body's speed leads away, which outweighs rounding.
#define PARTING 4e-6f

// Finds what a mover runs into first, from `now` on.
static void predict(DioScene *scene, int index, float now) {
    Motion *motion = scene->motion;
    Mover *mover = &motion->movers.items[index];
    mover->prediction = -1;
    if (!mover->near_world && !mover->keeps_ledge && mover->first_link < 0)
        return;
    Cylinder body = mover_at(mover, now);
    Prediction next = {index, MEETS_NOTHING, .start = now, .impact.time = motion->seconds - now};
    if (mover->near_world &&
        dio_terrain_sweep(scene, body, mover->velocity, true, &next.impact, &next.solid))
        next.other = MEETS_WORLD;
    const DioBody *rules = &mover->entity->body;
    if (mover->keeps_ledge &&
        dio_terrain_ledge(scene, body, mover->velocity, max_f(rules->max_drop, 0),
                          max_f(rules->step_height, 0), &next.impact))
        next.other = MEETS_LEDGE;
    for (int i = mover->first_link; i >= 0; i = motion->links.items[i].next) {
        MoverLink link = motion->links.items[i];
        const Mover *other = &motion->movers.items[link.other];
        if (link.trigger_pair >= 0)
            continue;
        Cylinder target = mover_at(other, now);
        DioVec3 closing = vec3_sub(mover->velocity, other->velocity);
        // Most neighbours are level with it and not coming nearer, which needs no sweep.
        if (closing.z == 0 && vec3_dot(closing, vec3_sub(target.foot, body.foot)) <= 0)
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
        mover->prediction = slot;
    else
        *mover = (Mover){mover->entity, body, .time = now, mover->first_link, mover->turns + 1, -1};
}

// Notes the triggers that a mover meets on its straight way to `time`.
static void sense_triggers_until(Motion *motion, const Mover *mover, float time) {
    for (int i = motion->trigger_pairs.count ? mover->first_link : -1; i >= 0;
         i = motion->links.items[i].next) {
        if (motion->links.items[i].trigger_pair < 0)
            continue;
        TriggerPair *trigger_pair =
            &motion->trigger_pairs.items[motion->links.items[i].trigger_pair];
        const Mover *trigger = &motion->movers.items[trigger_pair->trigger];
        const Mover *body = &motion->movers.items[trigger_pair->body];
        float start = max_f(trigger->time, body->time);
        Solid zone = dio_body_solid(trigger->entity, mover_at(trigger, start).foot);
        trigger_pair->met |=
            dio_solid_meets(&zone, mover_at(body, start),
                            vec3_sub(body->velocity, trigger->velocity), time - start);
    }
}

// Late in a step a time is too coarse for a fast body, so the two parts of it are kept apart.
static void advance(Motion *motion, Mover *mover, float start, float seconds) {
    sense_triggers_until(motion, mover, start + seconds);
    mover->body.foot = vec3_along(mover_at(mover, start).foot, mover->velocity, seconds);
    mover->time = start + seconds;
}

static void rest(Mover *mover) {
    mover->velocity = (DioVec3){0};
    mover->near_world = mover->keeps_ledge = false;
}

// Turns a mover that is gaining on a surface, which itself moves at `surface_speed` along `normal`.
static void rebound(const Motion *motion, Mover *mover, DioVec3 normal, float surface_speed) {
    const DioBody *rules = &mover->entity->body;
    float speed = vec3_dot(mover->velocity, normal);
    float back = (surface_speed - speed) * clamp_f(rules->bounce, 0, 1);
    if (normal.z > 0 && back < 2 * rules->gravity * motion->seconds) {
        back = 0; // too weak to leave the ground
        mover->entity->on_ground = true;
    }
    if (normal.x != 0 && normal.y != 0)
        back += PARTING * vec2_length(vec3_xy(mover->velocity));
    mover->velocity =
        vec3_along(vec3_along(mover->velocity, normal, -speed), normal, surface_speed + back);
    if (++mover->turns >= MAX_TURNS)
        rest(mover);
}

static void report(DioScene *scene, DioEntity *to, DioHit hit, float speed, bool second) {
    hit.speed = speed;
    scene_allocated(scene, array_push(&scene->hits, (HitEvent){to, hit, second, false}));
}

static bool climb(DioScene *scene, Mover *mover, const Solid *step, DioVec3 normal) {
    DioEntity *entity = mover->entity;
    if (normal.z != 0 || !(mover->stood || entity->on_ground) || mover->velocity.z > 0 ||
        !(step->top - mover->body.foot.z <= entity->body.step_height + SLOP) ||
        mover->turns >= MAX_TURNS)
        return false;
    // There must be room all the way up, and just over the step's edge.
    Cylinder risen = mover->body, rising = mover->body;
    risen.foot = vec3_at(vec3_xy(vec3_along(risen.foot, normal, -4 * SLOP)), step->top);
    rising.height += step->top - rising.foot.z;
    if (dio_terrain_overlaps(scene, rising, 2 * SLOP) ||
        dio_terrain_overlaps(scene, risen, 2 * SLOP))
        return false;
    mover->body.foot.z = step->top;
    mover->velocity.z = 0;
    mover->turns++;
    entity->on_ground = true;
    return true;
}

// Sliding from one wall into another, a body stops in the corner and does not shake there.
static void settle_in_corner(Mover *mover, DioVec2 wall) {
    DioVec2 level = vec3_xy(mover->velocity);
    bool cornered = vec2_dot(level, mover->wall) < -1e-3f * vec2_length(level) ||
                    vec2_dot(level, vec3_xy(mover->entity->velocity)) < 0;
    if (cornered && mover->time == mover->wall_time)
        mover->velocity.x = mover->velocity.y = 0;
    mover->wall = wall;
    mover->wall_time = mover->time;
}

static void hit_world(DioScene *scene, Mover *mover, const Prediction *next) {
    DioEntity *entity = mover->entity;
    DioVec3 normal = next->impact.normal;
    if (next->other == MEETS_LEDGE)
        mover->body.foot = vec3_along(mover->body.foot, normal, SLOP / 2);
    else if (climb(scene, mover, &next->solid, normal))
        return;
    else if (normal.z > 0 && fabsf(mover->body.foot.z - next->solid.top) < 2 * SLOP)
        mover->body.foot.z = next->solid.top;

    bool resting = normal.z > 0 && (mover->stood || entity->on_ground);
    if (entity->type->hit && !resting) {
        Solid ledge = solid_of_cylinder((Cylinder){.foot = mover->body.foot});
        const Solid *solid = next->other == MEETS_LEDGE ? &ledge : &next->solid;
        report(scene, entity, dio_hit_on(scene, solid, NULL, mover->body, normal),
               -vec3_dot(mover->velocity, normal), false);
    }
    rebound(scene->motion, mover, normal, 0);
    if (normal.z == 0 && !(entity->body.bounce > 0))
        settle_in_corner(mover, vec3_xy(normal));
}

// Bodies do not push. Each that is moving toward the other gives way, as if it had hit a wall.
static void hit_mover(DioScene *scene, Mover *a, Mover *b, DioVec3 normal) {
    Mover *pair[] = {a, b};
    DioVec3 normals[] = {normal, vec3_scale(normal, -1)};
    float speeds[] = {vec3_dot(a->velocity, normals[0]), vec3_dot(b->velocity, normals[1])};
    bool heard = a->entity->type->hit || b->entity->type->hit;
    for (int i = 0; i < 2; i++) {
        Mover *self = pair[i], *other = pair[1 - i];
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
    Mover *movers = motion->movers.items;
    scene->heap.count = motion->predictions.count = motion->jam_impacts = 0;
    for (int i = 0; i < motion->movers.count; i++)
        predict(scene, i, 0);
    while (scene->heap.count) {
        int slot = heap_pop(&scene->heap);
        Prediction next = motion->predictions.items[slot];
        Mover *mover = &movers[next.mover], *other = next.other < 0 ? NULL : &movers[next.other];
        if (mover->prediction != slot)
            continue;
        // Moving it on first keeps a fast body from starting its new sweep inside something.
        advance(motion, mover, next.start, next.impact.time);
        if (!other) {
            hit_world(scene, mover, &next);
        } else if (other->turns == next.other_turns) {
            advance(motion, other, next.start, next.impact.time);
            hit_mover(scene, mover, other, next.impact.normal);
            predict(scene, next.other, other->time);
        }
        predict(scene, next.mover, mover->time);
    }
    for (int i = 0; i < motion->movers.count; i++)
        advance(motion, &movers[i], motion->seconds, 0);
}
