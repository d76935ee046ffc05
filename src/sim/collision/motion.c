// A step's movement: forces, who may meet whom, the impacts, and then overlaps and triggers.
#include "sim/collision/motion.h"

#include "base/error.h"
#include "world/face.h"

#include <stdlib.h>

// A body that can go further than this in a step looks at the world along its way, not all round.
#define SHORT_REACH 1.0f

static bool meets_world(const DioBody *body) {
    return !body->fixed && body->mask & DIO_COLLIDE_WORLD;
}

// Most bodies stand on a cell's floor, and need no sweep to find that out.
static bool rests_on_cell(const DioWorld *world, DioVec3 foot) {
    Cell cell = world_cell(world, floor_i(foot.x), floor_i(foot.y));
    return cell.tiles[DIO_LAYER_FLOOR] && cell_floor_z(world, cell) == foot.z;
}

// Half of gravity acts before the move and half after, which follows the true parabola.
static void apply_forces(const DioScene *scene, MovingBody *moving, float seconds) {
    DioEntity *entity = moving->entity;
    const DioBody *body = &entity->body;
    DioVec3 velocity = entity->velocity;
    bool held = meets_world(body) && body->gravity > 0 && velocity.z <= 0;
    bool rests = held && velocity.z == 0 && rests_on_cell(scene->world, moving->body.foot);
    moving->stood = rests || (entity->on_ground && velocity.z <= 0);
    moving->keeps_ledge = held && moving->stood && body->max_drop < INFINITY;
    entity->on_ground = rests;
    if (moving->stood && body->friction > 0) {
        float kept = max_f(1 - body->friction * seconds / vec2_length(vec3_xy(velocity)), 0);
        velocity = vec3_at(vec2_scale(vec3_xy(velocity), kept), velocity.z);
    }
    if (!rests)
        velocity.z = clamp_magnitude(velocity.z - clamp_magnitude(body->gravity, DIO_MAX_SPEED) *
                                                      seconds / 2,
                                     DIO_MAX_SPEED);
    moving->velocity = body->fixed ? (DioVec3){0} : velocity;
}

// Frees a body that is inside something, and sees whether it could reach anything at all.
static void check_terrain(DioScene *scene, MovingBody *moving, float reach, float seconds) {
    DioBounds area = cylinder_bounds(moving->body, (DioVec3){0});
    bool slow = reach <= SHORT_REACH;
    dio_terrain_gather(scene, slow ? bounds_grown(area, reach, fabsf(moving->velocity.z) * seconds)
                                   : area);
    moving->near_world = !slow || scene->near.count;
    if (off_the_map(scene->world, moving->body.foot) ||
        (scene->near.count && dio_near_overlaps(scene, moving->body, SLOP / 2))) {
        moving->body.foot =
            dio_terrain_free_spot(scene, moving->body, moving->entity->body.step_height);
        moving->near_world = true;
    }
}

static void add_body(DioScene *scene, DioEntity *entity, float seconds) {
    Motion *motion = scene->motion;
    MovingBody *moving = &motion->bodies.items[motion->bodies.count++];
    *moving = (MovingBody){entity, entity_cylinder(entity), .first_link = -1, .wall_time = -1};
    apply_forces(scene, moving, seconds);
    float reach = vec2_length(vec3_xy(moving->velocity)) * seconds;
    if (meets_world(&entity->body))
        check_terrain(scene, moving, reach, seconds);
    DioBounds bounds = cylinder_bounds(moving->body, (DioVec3){0});
    if (entity->body.trigger) {
        Solid zone = dio_body_solid(entity, moving->body.foot);
        bounds = dio_solid_bounds(&zone);
    }
    motion->index.boxes.items[motion->index.boxes.count++] =
        box_of(bounds_grown(bounds, reach + SLOP, 0));
}

// Moves a body aside, sliding along the world but never into it.
static void push_aside(DioScene *scene, MovingBody *moving, DioVec3 move) {
    for (int slide = 0; slide < 2; slide++) {
        Impact impact = {.time = 1};
        Solid solid;
        const DioBody *body = &moving->entity->body;
        if (meets_world(body))
            dio_terrain_sweep(scene, moving->body, move, true, &impact, &solid);
        if (moving->keeps_ledge &&
            dio_terrain_ledge(scene, moving->body, move, max_f(body->max_drop, 0), 0, &impact))
            return;
        moving->body.foot = vec3_along(moving->body.foot, move, impact.time);
        if (impact.time == 1)
            return;
        move = vec3_scale(vec3_along(move, impact.normal, -vec3_dot(move, impact.normal)),
                          1 - impact.time);
    }
}

// Parts two bodies that were put in one another.
static void separate(DioScene *scene, Pair pair) {
    MovingBody *a = &scene->motion->bodies.items[pair.a], *b = &scene->motion->bodies.items[pair.b];
    Solid solid = solid_of_cylinder(b->body);
    DioVec3 out;
    if (dio_solid_depth(&solid, a->body, (DioVec2){1, 0}, &out) <= SLOP)
        return;
    // Bodies on one spot leave in many directions, so that a heap spreads and makes no queue.
    DioVec2 way, tie = dio_forward(137.5f * (float)((pair.a + pair.b) % 360));
    float depth = a->body.radius - dio_solid_gap(&solid, vec3_xy(a->body.foot), tie, &way);
    float share = a->entity->body.fixed ? 0 : b->entity->body.fixed ? 1 : 0.5f;
    push_aside(scene, a, vec3_at(vec2_scale(way, depth * share), 0));
    push_aside(scene, b, vec3_at(vec2_scale(way, depth * (share - 1)), 0));
}

// Steps of the golden angle spread a pile evenly. Bodies that pass through their like may stay.
static void leave_pile(DioScene *scene, int index) {
    MovingBody *moving = &scene->motion->bodies.items[index];
    const DioBody *body = &moving->entity->body;
    if (moving->group != GROUP_PILED || !(body->layers & body->mask))
        return;
    DioVec2 way = dio_forward(137.508f * (float)(index % 4096));
    push_aside(scene, moving, vec3_at(vec2_scale(way, moving->body.radius / 2), 0));
}

static void record_overlaps(DioScene *scene) {
    const Motion *motion = scene->motion;
    TriggerOverlaps spare = scene->old_overlaps;
    scene->old_overlaps = scene->overlaps;
    scene->overlaps = spare;
    scene->overlaps.count = 0;
    for (int i = 0; i < motion->trigger_pairs.count; i++) {
        TriggerPair trigger_pair = motion->trigger_pairs.items[i];
        const MovingBody *trigger = &motion->bodies.items[trigger_pair.trigger];
        const MovingBody *body = &motion->bodies.items[trigger_pair.body];
        Solid zone = dio_body_solid(trigger->entity, trigger->body.foot);
        bool stays = dio_solid_meets(&zone, body->body, (DioVec3){0}, 0);
        if (trigger_pair.met || stays)
            scene_allocated(scene,
                            array_push(&scene->overlaps,
                                       (TriggerOverlap){trigger->entity, body->entity, stays}));
    }
}

static void finish(const MovingBody *moving, float seconds) {
    DioEntity *entity = moving->entity;
    entity->position = vec3_clamp_magnitude(moving->body.foot, MAX_COORDINATE);
    entity->velocity = moving->velocity;
    if (!entity->on_ground && !entity->body.fixed)
        entity->velocity.z -= clamp_magnitude(entity->body.gravity, DIO_MAX_SPEED) * seconds / 2;
}

// Of the cell that is `south` of a point, or NULL.
static const Cell *cell_address(const DioWorld *world, DioVec3 at, float south) {
    int column = (int)at.x, row = (int)(at.y + south);
    return world_has_cell(world, column, row) ? &world->cells[row * world->columns + column] : NULL;
}

void dio_motion_step(DioScene *scene, float seconds) {
    if (!scene->motion)
        scene->motion = dio_allocate(1, sizeof(Motion), NULL);
    Motion *motion = scene->motion;
    int count = scene->entities.count;
    if (!scene_allocated(scene, motion && array_reserve(&motion->bodies, count) &&
                                    array_reserve(&motion->index.boxes, count))) {
        scene->overlaps.count = scene->old_overlaps.count = 0;
        return;
    }
    motion->seconds = seconds;
    motion->bodies.count = motion->index.boxes.count = 0;
    motion->links.count = motion->trigger_pairs.count = motion->pairs.count = 0;
    motion->piles.count = 0;
    scene->body_index_valid = false;
    for (int i = 0; i < count; i++) {
        // Bodies come in no order of place, so on a large map each would wait for its cells.
        const DioEntity *soon = scene->entities.items[min_i(i + 8, count - 1)];
        __builtin_prefetch(cell_address(scene->world, soon->position, -0.5f));
        __builtin_prefetch(cell_address(scene->world, soon->position, 0.5f));
        DioEntity *entity = scene->entities.items[i];
        entity->velocity = vec3_clamp_magnitude(entity->velocity, DIO_MAX_SPEED);
        if (!isfinite(entity->angle))
            entity->angle = 0;
        if (has_body(entity))
            add_body(scene, entity, seconds);
        else
            entity->position = vec3_clamp_magnitude(
                vec3_along(entity->position, entity->velocity, seconds), MAX_COORDINATE);
    }
    if (!scene_allocated(scene, dio_bodies_pair(motion, &scene->found)))
        motion->pairs.count = 0;
    dio_impacts_solve(scene);
    for (int i = 0; motion->piles.count && i < motion->bodies.count; i++)
        leave_pile(scene, i);
    for (int i = 0; i < motion->pairs.count; i++)
        separate(scene, motion->pairs.items[i]);
    record_overlaps(scene);
    for (int i = 0; i < motion->bodies.count; i++)
        finish(&motion->bodies.items[i], seconds);
}

void dio_motion_destroy(Motion *motion) {
    if (!motion)
        return;
    dio_spatial_hash_free(&motion->index);
    dio_spatial_hash_free(&motion->group_index);
    free(motion->members.items);
    free(motion->piles.items);
    free(motion->bodies.items);
    free(motion->pairs.items);
    free(motion->links.items);
    free(motion->trigger_pairs.items);
    free(motion->predictions.items);
    free(motion);
}
