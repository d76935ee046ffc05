// Entities following paths, and the doors that they open.
#include "sim/navigation/follow.h"

#include "base/error.h"
#include "sim/collision/body.h"
#include "sim/collision/terrain.h"

#include <stdlib.h>

#define TURN_RATE 900.0f  // degrees a second
#define DOOR_SECONDS 0.4f // to slide open
#define DOOR_NOTICE 1.0f  // units ahead at which a door starts to open
#define NEAR_ENOUGH 0.01f

// A walker that gains nothing for this long finds a new path, and after a few of those gives up.
#define STALL_SECONDS 0.75f
enum { MAX_RETRIES = 3 };

struct PathFollower {
    DioVec3 goal;
    float speed;
    float nearest, stalled; // the least distance yet to the next point, and the seconds since
    float least_left;       // the shortest that a new path has been
    int retries;
    DioVec2 bump;     // the normal of a body that it ran into in the last step, or zero
    float side_taken; // which way it is going round such bodies: 1, -1, or 0 before it has chosen
    bool reaches;
    int next, count;
    DioVec3 points[];
};

// ---- Doors

// An entity with no body walks as a small one that floats.
static DioBody walking_body(const DioEntity *entity) {
    DioBody body = dio_body(0.2f, 0.5f);
    body.gravity = 0;
    return has_body(entity) ? entity->body : body;
}

static bool is_opening(const DioWorld *world, int column, int row) {
    for (int i = 0; i < world->slides.count; i++)
        if (world->slides.items[i].column == column && world->slides.items[i].row == row)
            return world->slides.items[i].target == 1;
    return false;
}

// Opens the doors within `distance` along the rest of a walk. Gives the distance to the first.
static float open_doors(DioEntity *entity, const PathFollower *follower, float distance,
                        float seconds) {
    DioScene *scene = entity->scene;
    DioBody rules = walking_body(entity);
    Cylinder body = cylinder_at(entity->position, rules.radius, rules.height);
    float first = INFINITY, gone = 0;
    for (int i = follower->next; rules.opens_doors && i < follower->count && gone < distance; i++) {
        DioVec3 move = vec3_sub(follower->points[i], body.foot);
        float length = vec3_length(move), part = min_f((distance - gone) / length, 1);
        SweepSegments segments = dio_terrain_segments(scene, body, move, part);
        for (DioBounds area; dio_segments_next(&segments, part, &area);) {
            dio_terrain_gather(scene, area);
            for (int j = 0; j < scene->near.count; j++) {
                const Solid *door = &scene->near.items[j];
                Impact impact = {.time = part};
                if (door->kind != SOLID_DOOR || dio_door_locked(scene, door->column, door->row) ||
                    !dio_solid_sweep(door, body, move, &impact))
                    continue;
                first = min_f(first, gone + impact.time * length);
                if (seconds == 0 || !is_opening(scene->world, door->column, door->row))
                    dio_door_slide(scene->world, door->column, door->row, 1, seconds);
            }
        }
        gone += length;
        body.foot = follower->points[i];
    }
    return first;
}

// ---- Starting and ending

void dio_follower_free(DioEntity *entity) {
    free(((Entity *)entity)->follower);
    ((Entity *)entity)->follower = NULL;
}

static PathFollower *plan_follower(DioEntity *entity, DioVec3 goal, float speed) {
    DioBody body = walking_body(entity);
    DioPath path;
    if (!dio_path_find(entity->scene, &body, entity->position, goal, &path))
        return NULL;
    size_t size = (size_t)path.count * sizeof *path.points;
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
    memcpy(follower->points, path.points, size);
    dio_follower_free(entity);
    return ((Entity *)entity)->follower = follower;
}

bool dio_entity_walk_to(DioEntity *entity, DioVec3 goal, float speed) {
    if (!entity || entity->removed || !(speed > 0))
        return false;
    ((Entity *)entity)->walker = true;
    if (!plan_follower(entity, goal, min_f(speed, DIO_MAX_SPEED)))
        return false;
    dio_entity_play(entity, "walk");
    return true;
}

bool dio_entity_walking(const DioEntity *entity) {
    return entity && ((const Entity *)entity)->follower;
}

void dio_entity_stop(DioEntity *entity) {
    if (!dio_entity_walking(entity))
        return;
    dio_follower_free(entity);
    entity->velocity.x = entity->velocity.y = 0;
    if (dio_entity_play(entity, "idle"))
        return;
    // With no "idle" it stands on the walk's first frame, which a fresh start shows.
    dio_entity_play(entity, NULL);
    dio_entity_play(entity, "walk");
    dio_entity_play(entity, NULL);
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
    open_doors(entity, follower, INFINITY, 0);
    DioVec3 end = follower->points[follower->count - 1];
    DioVec2 last_leg = vec3_xy(vec3_sub(end, follower->points[max_i(follower->count - 2, 0)]));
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
        old.retries < MAX_RETRIES ? plan_follower(entity, old.goal, old.speed) : NULL;
    if (!follower) {
        arrive(entity, false);
        return;
    }
    if (follower->least_left > old.least_left - 0.25f) {
        follower->retries = old.retries + 1;
        follower->least_left = old.least_left;
    }
    follower->side_taken = -old.side_taken;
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

static void step_follower(DioEntity *entity, PathFollower *follower, float seconds) {
    DioVec2 way = {0, 0};
    float distance = 0;
    for (; follower->next < follower->count; follower->next++) {
        way = vec3_xy(vec3_sub(follower->points[follower->next], entity->position));
        distance = vec2_length(way);
        if (distance > (follower->next == follower->count - 1 ? NEAR_ENOUGH : SLOP))
            break;
        follower->nearest = INFINITY;
        follower->side_taken = 0;
    }
    if (follower->next >= follower->count) {
        arrive(entity, follower->reaches);
        return;
    }
    float stride = min_f(follower->speed * seconds, distance);
    float door = open_doors(entity, follower, max_f(DOOR_NOTICE, 2 * stride), DOOR_SECONDS);
    follower->stalled += seconds;
    if (distance < follower->nearest - min_f(NEAR_ENOUGH, stride / 2)) {
        follower->nearest = distance;
        follower->stalled = 0;
    } else if (follower->next == follower->count - 1 && distance < 5 * NEAR_ENOUGH) {
        arrive(entity, follower->reaches); // the end is at the tip of a wedge
        return;
    } else if (follower->stalled > STALL_SECONDS) {
        retry(entity);
        return;
    }
    DioVec2 heading = sidestep(follower, vec2_scale(way, 1 / distance));
    float turn = dio_angle_between(entity->angle, dio_angle_of(heading));
    entity->angle =
        dio_angle_between(0, entity->angle + clamp_magnitude(turn, TURN_RATE * seconds));
    // Friction is about to take its share.
    float speed = min_f(stride, door) / seconds;
    if (entity->on_ground && entity->body.friction > 0)
        speed += entity->body.friction * seconds;
    entity->velocity = vec3_at(vec2_scale(heading, speed), entity->velocity.z);
}

void dio_followers_step(DioScene *scene, float seconds) {
    for (int i = 0, count = scene->entities.count; i < count; i++) {
        Entity *entity = (Entity *)scene->entities.items[i];
        if (entity->follower)
            step_follower(&entity->self, entity->follower, seconds);
    }
}
