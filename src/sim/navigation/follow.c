// Entities following paths, on foot and by lift or ferry.
#include "sim/navigation/follow.h"

#include "base/error.h"
#include "sim/collision/push.h"
#include "sim/navigation/doorways.h"
#include "sim/navigation/graph.h"

#include <stdlib.h>

#define TURN_RATE 900.0f // degrees a second
#define QUICK_DOOR 0.4f  // seconds: a slower door is waited for the longer
#define DOOR_NOTICE 1.0f // units ahead at which a door starts to open
#define EDGE_NOTICE 0.1f // units past its next stride at which a walker sees that the ground ends
#define NEAR_ENOUGH 0.01f

// A walker that gains nothing for this long finds a new path, and after a few of those gives up.
#define STALL_SECONDS 0.75f
enum { MAX_RETRIES = 3 };

// It waits this long for a mover that is standing still, besides that mover's own wait.
#define PATIENCE 5.0f

// ---- Starting and ending

void dio_follower_free(DioEntity *entity) {
    free(((Entity *)entity)->follower);
    ((Entity *)entity)->follower = NULL;
}

static PathFollower *plan_follower(DioEntity *entity, DioVec3 goal, float speed, bool held_up) {
    DioBody body = walking_body(entity);
    DioPath path;
    if (!dio_path_plan(entity->scene, &body, entity->position, goal, held_up, &path))
        return NULL;
    size_t size = (size_t)path.count * sizeof(Waypoint);
    PathFollower *follower = dio_allocate(1, sizeof *follower + size, NULL);
    if (!follower)
        return NULL;
    *follower = (PathFollower){.goal = goal,
                               .speed = speed,
                               .nearest = INFINITY,
                               .least_left = path.length,
                               .reaches = path.reaches,
                               .next = 1,
                               .count = path.count};
    memcpy(follower->points, entity->scene->waypoints.items, size);
    dio_follower_free(entity);
    return ((Entity *)entity)->follower = follower;
}

bool dio_entity_walk_to(DioEntity *entity, DioVec3 goal, float speed) {
    if (!entity || entity->removed || !(speed > 0))
        return false;
    ((Entity *)entity)->walker = true;
    if (!plan_follower(entity, goal, min_f(speed, DIO_MAX_SPEED), false))
        return false;
    dio_entity_play(entity, "walk");
    return true;
}

bool dio_entity_walking(const DioEntity *entity) {
    return entity && ((const Entity *)entity)->follower;
}

static void stand_still(DioEntity *entity) {
    entity->velocity.x = entity->velocity.y = 0;
    if (dio_entity_play(entity, "idle"))
        return;
    // With no "idle" it stands on the walk's first frame, which a fresh start shows.
    dio_entity_play(entity, NULL);
    dio_entity_play(entity, "walk");
    dio_entity_play(entity, NULL);
}

void dio_entity_stop(DioEntity *entity) {
    if (!dio_entity_walking(entity))
        return;
    dio_follower_free(entity);
    stand_still(entity);
}

static void arrive(DioEntity *entity, bool reached) {
    dio_entity_stop(entity);
    if (entity->type->arrive)
        entity->type->arrive(entity, reached);
}

void dio_entity_skip_walk(DioEntity *entity) {
    if (!dio_entity_walking(entity))
        return;
    const PathFollower *follower = ((Entity *)entity)->follower;
    dio_doors_open_ahead(entity, follower, INFINITY, true);
    DioVec3 end = follower->points[follower->count - 1].at;
    DioVec2 last_leg = vec3_xy(vec3_sub(end, follower->points[max_i(follower->count - 2, 0)].at));
    if (vec2_length(last_leg) > NEAR_ENOUGH)
        entity->angle = dio_angle_of(last_leg);
    dio_entity_place(entity, end);
    DioScene *scene = entity->scene;
    scene_hold(scene);
    arrive(entity, follower->reaches);
    dio_scene_release(scene);
}

// ---- Walking

void dio_follower_note_bump(DioEntity *entity, DioVec3 normal) {
    if (((Entity *)entity)->follower)
        ((Entity *)entity)->follower->bump = vec3_xy(normal);
}

static void retry(DioEntity *entity) {
    PathFollower old = *((Entity *)entity)->follower;
    PathFollower *follower =
        old.retries < MAX_RETRIES ? plan_follower(entity, old.goal, old.speed, true) : NULL;
    if (!follower) {
        arrive(entity, false);
        return;
    }
    if (follower->least_left > old.least_left - 0.25f) {
        follower->retries = old.retries + 1;
        follower->least_left = old.least_left;
    }
    follower->side_taken = -old.side_taken;
    follower->standing = old.standing;
}

// Turns a heading along the side of the body that is in the way.
static DioVec2 sidestep(PathFollower *follower, DioVec2 heading) {
    DioVec2 bump = follower->bump, side = {-bump.y, bump.x};
    follower->bump = (DioVec2){0, 0};
    if (vec2_dot(heading, bump) >= 0)
        return heading;
    if (follower->side_taken == 0)
        follower->side_taken = vec2_dot(heading, side) < -0.01f ? -1 : 1;
    // Leaning in a little keeps it in touch, and so on this course.
    return vec2_sub(vec2_scale(side, 0.98f * follower->side_taken), vec2_scale(bump, 0.19f));
}

static void head_for(PathFollower *follower, int point) {
    follower->next = point;
    follower->nearest = INFINITY;
    follower->side_taken = follower->stalled = follower->waited = 0;
}

// Counts the time for which a walker has come no nearer to its next point. False if it just has.
static bool stalls(PathFollower *follower, float distance, float seconds) {
    float stride = min_f(follower->speed * seconds, distance);
    follower->stalled += seconds;
    if (!(distance < follower->nearest - min_f(NEAR_ENOUGH, stride / 2)))
        return true;
    follower->nearest = distance;
    follower->stalled = 0;
    return false;
}

// Walks toward a point `way` from here. It finds a new path if it has stalled for long.
static void steer(DioEntity *entity, PathFollower *follower, DioVec2 way, DoorAhead door,
                  float seconds) {
    if (follower->stalled > STALL_SECONDS + max_f(door.seconds - QUICK_DOOR, 0)) {
        retry(entity);
        return;
    }
    if (follower->standing)
        dio_entity_play(entity, "walk");
    follower->standing = false;
    float distance = vec2_length(way), stride = min_f(follower->speed * seconds, distance);
    DioVec2 heading = sidestep(follower, vec2_scale(way, 1 / distance));
    float turn = dio_angle_between(entity->angle, dio_angle_of(heading));
    entity->angle =
        dio_angle_between(0, entity->angle + clamp_magnitude(turn, TURN_RATE * seconds));
    float speed = min_f(stride, door.distance) / seconds;
    if (door.retreat.x != 0 || door.retreat.y != 0) {
        heading = door.retreat;
        speed = follower->speed;
    }
    // Friction is about to take its share.
    if (entity->on_ground && entity->body.friction > 0)
        speed += entity->body.friction * seconds;
    entity->velocity = vec3_at(vec2_scale(heading, speed), entity->velocity.z);
}

static DoorAhead open_next_doors(DioEntity *entity, const PathFollower *follower, float distance,
                                 float seconds) {
    return dio_doors_open_ahead(entity, follower,
                                max_f(DOOR_NOTICE, 2 * min_f(follower->speed * seconds, distance)),
                                false);
}

// ---- Rides

static bool rests_at(const MoverState *mover, const Waypoint *deck) {
    return mover_rests(mover) && mover->goal == deck->stop;
}

// Calls a mover to a stop or keeps it there, if it obeys the walker and is not on its way
// somewhere.
static void call_mover(DioEntity *entity, const MoverState *mover, int stop) {
    if (mover_rests(mover) &&
        dio_mover_obeys(entity->scene->world, mover, entity->body.opens_doors, entity->body.keys))
        dio_mover_call(entity->scene, mover->object, stop + 1);
}

static void wait_for(DioEntity *entity, PathFollower *follower, const MoverState *mover,
                     float seconds) {
    if (!follower->standing)
        stand_still(entity);
    follower->standing = true;
    follower->nearest = INFINITY;
    // A mover that is held up may be waiting for this rider to come in from its edge.
    const Waypoint *deck = &follower->points[follower->next];
    DioVec2 way = vec2_sub(dio_deck_place(entity->scene->world, deck), vec3_xy(entity->position));
    bool overhangs = deck[-1].mover && !mover_rests(mover) && follower->waited > 0.1f &&
                     vec2_length(way) > NEAR_ENOUGH;
    entity->velocity = vec3_at(
        vec2_scale(way, overhangs ? min_f(follower->speed / vec2_length(way), 1 / seconds) : 0),
        entity->velocity.z);
    follower->waited = mover->place == follower->mover_place ? follower->waited + seconds : 0;
    follower->mover_place = mover->place;
    if (follower->waited > PATIENCE + (mover->rules.wait < INFINITY ? mover->rules.wait : 0))
        retry(entity);
}

// From a landing to a deck. False once the walker is there.
static bool board(DioEntity *entity, PathFollower *follower, const MoverState *mover,
                  float seconds) {
    const Waypoint *deck = &follower->points[follower->next];

    bool aboard = dio_body_rides(entity, mover->object), here = rests_at(mover, deck);
    // Those who are on it, or are keeping it while they board, get a while to go first.
    bool idle = follower->waited > 0.1f && mover->rested > 1.5f * seconds &&
                !dio_body_touching(entity->scene, mover->object, true);
    if (here || (!aboard && (idle || follower->waited > PATIENCE / 2)))
        call_mover(entity, mover, deck->stop);
    DioVec3 landing = deck[-1].at;
    DioVec2 outward = dio_forward(dio_angle_to(deck->at, landing));
    bool goes_on = aboard || here;
    // It waits anywhere that is no nearer than the landing, so that it is not in the mover's way.
    if (!goes_on &&
        vec2_dot(vec3_xy(vec3_sub(entity->position, landing)), outward) > -NEAR_ENOUGH) {
        wait_for(entity, follower, mover, seconds);
        return true;
    }
    DioVec2 target = goes_on ? dio_deck_place(entity->scene->world, deck)
                             : vec2_add(vec3_xy(landing), vec2_scale(outward, entity->body.radius));
    DioVec2 way = vec2_sub(target, vec3_xy(entity->position));
    float distance = vec2_length(way);
    stalls(follower, distance, seconds);
    // Another body may have the middle of the deck.
    if (aboard && (distance <= NEAR_ENOUGH || follower->stalled > STALL_SECONDS / 2))
        return false;
    if (distance > 0)
        steer(entity, follower, way,
              goes_on ? open_next_doors(entity, follower, distance, seconds) : NO_DOOR, seconds);
    else
        retry(entity);
    return true;
}

// Takes a step of a ride. False if the walker is on none, or is only walking off it.
static bool ride(DioEntity *entity, PathFollower *follower, float seconds) {
    const Waypoint *next = &follower->points[follower->next], *last = next - 1;
    if (!next->mover && !last->mover)
        return false;
    const MoverState *mover =
        dio_mover_of(entity->scene->world, next->mover ? next->mover : last->mover);
    bool aboard = mover && dio_body_rides(entity, mover->object);
    if (!next->mover) {
        if (aboard && rests_at(mover, last))
            call_mover(entity, mover, last->stop);
        if (!aboard || rests_at(mover, last))
            return false;
        head_for(follower, follower->next - 1); // it has left with the walker still on it
    } else if (!mover || (last->mover && !aboard && entity->on_ground)) {
        retry(entity);
        return true;
    } else if (!last->mover) {
        if (board(entity, follower, mover, seconds))
            return true;
        head_for(follower, follower->next + 1);
    }
    const Waypoint *deck = &follower->points[follower->next];
    if (aboard && rests_at(mover, deck)) {
        head_for(follower, follower->next + 1);
        return false;
    }
    call_mover(entity, mover, deck->stop);
    wait_for(entity, follower, mover, seconds);
    return true;
}

// ---- Each step

// The ground has changed since the path was found, or the game has moved the walker off its line.
static bool nears_edge(const DioEntity *entity, DioVec2 way, float stride) {
    const DioBody *body = &entity->body;
    if (!has_body(entity) || !body_meets_world(body) || !(body->gravity > 0) || !entity->on_ground)
        return false;
    float reach = stride + EDGE_NOTICE,
          slack = vec2_length(((const Entity *)entity)->ground_slope) * (body->radius + reach);
    Footing footing = {walker_drop(body) + slack, body->step_height + slack, INFINITY, true};
    return dio_terrain_ledge(entity->scene, (Cylinder){.foot = entity->position}, vec3_at(way, 0),
                             footing, &(Impact){.time = min_f(reach / vec2_length(way), 1)});
}

// It is no retry, as the walker is not to blame. NULL if the walk has ended.
static PathFollower *turn_from_edge(DioEntity *entity, const PathFollower *follower) {
    PathFollower old = *follower;
    DioVec3 next = follower->points[follower->next].at;
    PathFollower *fresh = plan_follower(entity, old.goal, old.speed, false);
    if (!fresh) {
        arrive(entity, false);
        return NULL;
    }
    fresh->retries = old.retries;
    fresh->least_left = min_f(old.least_left, fresh->least_left);
    fresh->standing = old.standing;
    // The way may be sound after all, and a walker that is held up there must still come to stall.
    if (vec3_length(vec3_sub(fresh->points[1].at, next)) <= SLOP) {
        fresh->nearest = old.nearest;
        fresh->stalled = old.stalled;
    }
    return fresh;
}

// One that has fallen on the way may be far under the path's end.
static void end_path(DioEntity *entity, const PathFollower *follower) {
    DioBody body = walking_body(entity);
    if (body.gravity > 0 &&
        entity->position.z < follower->points[follower->count - 1].at.z - body.height)
        retry(entity);
    else
        arrive(entity, follower->reaches);
}

// A path that has just been found is `trusted`.
static void step_follower(DioEntity *entity, PathFollower *follower, bool trusted, float seconds) {
    DioVec2 way = {0, 0};
    float distance = 0;
    for (; follower->next < follower->count; head_for(follower, follower->next + 1)) {
        if (ride(entity, follower, seconds))
            return;
        way = vec3_xy(vec3_sub(follower->points[follower->next].at, entity->position));
        distance = vec2_length(way);
        bool last = follower->next == follower->count - 1;
        // Others may be waiting at a landing, so near it will do.
        bool queues = !last &&
                      (follower->points[follower->next + 1].mover ||
                       follower->points[follower->next - 1].mover) &&
                      follower->stalled > STALL_SECONDS / 2 && distance < 4 * entity->body.radius;
        if (distance > (last ? NEAR_ENOUGH : SLOP) && !queues)
            break;
    }
    if (follower->next >= follower->count) {
        end_path(entity, follower);
        return;
    }
    if (!trusted && !has_swerved(follower) && !follower->points[follower->next - 1].mover &&
        nears_edge(entity, way, follower->speed * seconds)) {
        if ((follower = turn_from_edge(entity, follower)))
            step_follower(entity, follower, true, seconds);
        return;
    }
    DoorAhead door = open_next_doors(entity, follower, distance, seconds);
    if (stalls(follower, distance, seconds) && follower->next == follower->count - 1 &&
        distance < 5 * NEAR_ENOUGH)
        end_path(entity, follower); // the end is at the tip of a wedge
    else
        steer(entity, follower, way, door, seconds);
}

void dio_followers_step(DioScene *scene, float seconds) {
    for (int i = 0, count = scene->entities.count; i < count; i++) {
        Entity *entity = (Entity *)scene->entities.items[i];
        if (entity->follower)
            step_follower(&entity->self, entity->follower, false, seconds);
    }
}
