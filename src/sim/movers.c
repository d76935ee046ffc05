#include "sim/collision/push.h"
#include "sim/scene.h"

#include <diorama/query.h>

#include <float.h>

// A body has this many seconds to get right onto a mover that starts at its touch.
#define BOARDING 0.4f

enum { NEXT_STOP = -1 };

static void tell(DioScene *scene, DioMoveKind kind, const MoverState *mover,
                 const DioEntity *entity) {
    const DioMover *rules = &mover->rules;
    DioBounds box = dio_object_bounds(scene->world, mover->object);
    dio_move_event_send(scene,
                        (DioMoveEvent){.kind = kind,
                                       .object = mover->object,
                                       .cell = {-1, -1, -1},
                                       .stop = mover->goal + 1,
                                       .entity = entity ? entity->id : 0,
                                       .position = vec3_lerp(box.low, box.high, 0.5f),
                                       .key = rules->key,
                                       .sound = kind == DIO_MOVE_STARTED   ? rules->start_sound
                                                : kind == DIO_MOVE_ARRIVED ? rules->stop_sound
                                                : kind == DIO_MOVE_LOCKED  ? rules->locked_sound
                                                                           : NULL});
}

// ---- Where to go

static int next_stop(const MoverState *mover) {
    int last = mover->rules.stop_count - 1, stop = mover->goal;
    int way = !mover->rules.loops && stop > 0 && (stop == last || mover->backward) ? -1 : 1;
    do
        stop = (stop + way) % (last + 1);
    while (mover->rules.stops[stop].passes);
    return stop;
}

bool dio_mover_is_spent(const MoverState *mover) {
    return mover->rules.once && mover->goal == dio_mover_last_stop(&mover->rules);
}

static void arrive(DioScene *scene, MoverState *mover) {
    mover->touched = -1; // a rider must step off before its touch counts again
    tell(scene, DIO_MOVE_ARRIVED, mover, NULL);
}

// NEXT_STOP is only for one that rests.
static void send(DioScene *scene, MoverState *mover, int stop, const DioEntity *by) {
    mover->rested = 0;
    if (stop == mover->goal)
        return;
    if (stop == NEXT_STOP)
        stop = next_stop(mover);
    if (stop == mover->goal) // a circuit with one stop, which it has now just left
        mover->place = FLT_MIN;
    mover->goal = stop;
    mover->backward = !mover->rules.loops && (float)stop < mover->place;
    if (mover_rests(mover)) // it is called back before it has moved
        arrive(scene, mover);
    else
        tell(scene, DIO_MOVE_STARTED, mover, by);
}

bool dio_mover_call(DioScene *scene, DioId object, int stop) {
    MoverState *mover = scene ? dio_mover_of(scene->world, object) : NULL;
    if (!mover || stop < 0 || stop > mover->rules.stop_count ||
        (stop && mover->rules.stops[stop - 1].passes))
        return false;
    send(scene, mover, stop ? stop - 1 : mover_rests(mover) ? NEXT_STOP : mover->goal, NULL);
    return true;
}

static void send_for(DioScene *scene, MoverState *mover, int stop, const DioEntity *by) {
    if (keys_fit(scene->world, by->body.keys, mover->rules.key))
        send(scene, mover, stop, by);
    else
        tell(scene, DIO_MOVE_LOCKED, mover, by);
}

// ---- Each step

// Brushing past a platform does not start it, but walking into a wall does.
static DioEntity *toucher(DioScene *scene, const MoverState *mover) {
    DioEntity *body = dio_body_touching(scene, mover->object, true);
    if (body)
        return body;
    body = dio_body_touching(scene, mover->object, false);
    float top = dio_object_bounds(scene->world, mover->object).high.z;
    return body && top > body->position.z + body->body.step_height ? body : NULL;
}

static void rest(DioScene *scene, MoverState *mover, float seconds) {
    const DioMover *rules = &mover->rules;
    if (dio_mover_is_spent(mover))
        return;
    mover->rested += seconds;
    if (rules->start == DIO_START_TOUCH) {
        const DioEntity *body = toucher(scene, mover);
        mover->touched = !body ? 0 : mover->touched < 0 ? -1 : mover->touched + seconds;
        if (body && mover->touched >= BOARDING) {
            mover->touched = -1;
            send_for(scene, mover, NEXT_STOP, body);
        }
        if (mover->touched > 0)
            return;
    }
    if (mover->rested < rules->wait || !mover_rests(mover))
        return;
    if (rules->start == DIO_START_ALWAYS)
        send(scene, mover, NEXT_STOP, NULL);
    else if (rules->returns && !rules->once)
        send(scene, mover, 0, NULL);
}

// A circuit with no wait, such as a turntable, must not stand still for a step.
static bool is_continuous(const DioMover *rules) {
    return rules->loops && rules->wait == 0;
}

static float leg_seconds(const DioMover *rules, int from) {
    const DioStop *a = &rules->stops[from], *b = &rules->stops[(from + 1) % rules->stop_count];
    float turn = b == rules->stops ? dio_angle_between(a->turn, b->turn) : b->turn - a->turn;
    return max_f(vec3_length(vec3_sub(b->offset, a->offset)) / rules->speed,
                 fabsf(turn) / rules->turn_speed);
}

// Where it would be after this time, if nothing stopped it. It ends each leg in a step of its own,
// so that the sweep never cuts a corner.
static float next_place(const MoverState *mover, float seconds) {
    const DioMover *rules = &mover->rules;
    float from = mover->backward ? ceilf(mover->place) - 1 : floorf(mover->place);
    float leg = leg_seconds(rules, (int)from);
    const float least = 4e-6f; // that still changes a place
    float share = leg > seconds ? max_f(seconds / leg, least) : 1;
    float place = clamp_f(mover->place + (mover->backward ? -share : share), from, from + 1);
    if (is_continuous(rules) && from + 1 - place < share / 2)
        place = from + 1;
    int last = rules->stop_count - 1;
    bool is_home =
        place == (float)last && rules->stops[last].passes && leg_seconds(rules, last) == 0;
    return place < (float)rules->stop_count && !is_home ? place : 0;
}

static void travel(DioScene *scene, MoverState *mover, float seconds) {
    float place = next_place(mover, seconds);
    Transform pose = dio_mover_pose(mover, place);
    // The same heading, by the short way from the one that it has.
    float angle = dio_object_angle(scene->world, mover->object);
    if (fabsf(pose.angle - angle) > 180)
        pose.angle = angle + dio_angle_between(angle, pose.angle);
    const DioEntity *blocker = dio_push_object(scene, mover->object, pose.position, pose.angle);
    if (blocker)
        tell(scene, DIO_MOVE_BLOCKED, mover, blocker);
    else
        mover->place = place;
    if (mover_rests(mover))
        arrive(scene, mover);
}

void dio_movers_step(DioScene *scene, float seconds) {
    for (int i = 0; i < scene->world->movers.count; i++) {
        MoverState *mover = &scene->world->movers.items[i];
        bool rested = mover_rests(mover);
        if (rested)
            rest(scene, mover, seconds);
        if (!mover_rests(mover) && (!rested || is_continuous(&mover->rules)))
            travel(scene, mover, seconds);
    }
}

// ---- Using

// How far ahead of an entity a box is, at the height of its body or of the floor under it.
static float distance_ahead(const DioEntity *entity, DioBounds box) {
    if (box.high.z < entity->position.z - entity->body.step_height ||
        box.low.z > entity->position.z + entity->body.height)
        return INFINITY;
    DioVec2 way = dio_forward(entity->angle);
    DioVec3 middle = vec3_add(entity->position, (DioVec3){0, 0, entity->body.height / 2});
    for (int i = 0; i <= 10; i++) {
        float distance = (USE_REACH + entity->body.radius) * (float)i / 10;
        DioVec3 at = vec3_add(middle, vec3_at(vec2_scale(way, distance), 0));
        const float slack = 0.1f; // a thin wall may lie between two of these points
        if (at.x >= box.low.x - slack && at.x <= box.high.x + slack && at.y >= box.low.y - slack &&
            at.y <= box.high.y + slack)
            return dio_world_sees(
                       entity->scene->world, middle,
                       vec3_add(middle,
                                vec3_at(vec2_scale(way, max_f(distance - 2 * slack, 0)), 0)))
                       ? distance
                       : INFINITY;
    }
    return INFINITY;
}

// A box round it as it would be at a stop.
static DioBounds bounds_at(const DioWorld *world, const MoverState *mover, int stop) {
    const Object *object = world_object(world, mover->object),
                 *parent = world_object(world, object->parent);
    Transform pose = dio_mover_pose(mover, (float)stop);
    DioVec3 shift = vec3_sub(pose.position, object->local.position);
    if (parent)
        shift = vec3_from_pose((DioVec3){0}, parent->forward, shift);
    DioBounds box = dio_object_bounds(world, mover->object);
    DioVec3 pivot = object->pose.position, half = vec3_scale(vec3_sub(box.high, box.low), 0.5f);
    DioVec2 turn = dio_forward(pose.angle - object->local.angle);
    DioVec3 middle =
        vec3_from_pose(vec3_add(pivot, shift), turn, vec3_sub(vec3_add(box.low, half), pivot));
    half = (DioVec3){fabsf(turn.x) * half.x + fabsf(turn.y) * half.y,
                     fabsf(turn.y) * half.x + fabsf(turn.x) * half.y, half.z};
    return (DioBounds){vec3_sub(middle, half), vec3_add(middle, half)};
}

MoverInReach dio_mover_in_reach(const DioEntity *entity) {
    const DioWorld *world = entity->scene->world;
    MoverInReach best = {.distance = INFINITY};
    for (int i = 0; i < world->movers.count; i++) {
        MoverState *mover = &world->movers.items[i];
        if (mover->rules.start > DIO_START_USE || dio_mover_is_spent(mover) ||
            !world_object(world, mover->object)->shown)
            continue;
        // Its own stop comes first, so that it wins a tie.
        for (int n = 0; n < mover->rules.stop_count; n++) {
            int stop = (mover->goal + n) % mover->rules.stop_count;
            if (mover->rules.stops[stop].passes || (n && mover->rules.once))
                continue;
            DioBounds box = bounds_at(world, mover, stop);
            float distance = distance_ahead(entity, box);
            bool bars_way = n == 0 && mover_rests(mover) && distance > 0 && distance < INFINITY &&
                            box.high.z > entity->position.z + entity->body.step_height;
            if (bars_way == best.bars_way ? distance < best.distance : bars_way)
                best = (MoverInReach){mover, stop, distance, bars_way};
        }
    }
    return best;
}

bool dio_mover_use(const DioEntity *entity, MoverInReach near) {
    if (near.mover && mover_rests(near.mover))
        send_for(entity->scene, near.mover, near.stop == near.mover->goal ? NEXT_STOP : near.stop,
                 entity);
    return near.mover;
}
