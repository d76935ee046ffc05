// A step's movement: forces, who may meet whom, the impacts, and then overlaps and triggers.
#include "sim/collision/motion.h"

#include "base/error.h"
#include "world/face.h"

#include <stdlib.h>

// A body that can go further than this in a step looks at the world along its way, not all round.
#define SHORT_REACH 1.0f

// Most bodies stand on a cell's floor, and need no sweep to find that out.
static bool rests_on_cell(const DioWorld *world, DioVec3 foot) {
    int storey = world->storeys > 1 ? dio_world_storey_at(world, foot.z + SLOP) - 1 : 0;
    Cell cell = storey_cell(world, storey, floor_i(foot.x), floor_i(foot.y));
    return cell.tiles[DIO_LAYER_FLOOR] &&
           storey_z(world, storey) + cell_floor_z(world, cell) == foot.z;
}

static DioVec2 after_friction(const DioBody *body, DioVec2 velocity, float seconds) {
    return body->friction > 0
               ? vec2_scale(velocity,
                            max_f(1 - body->friction * seconds / vec2_length(velocity), 0))
               : velocity;
}

// For a body that ended the last step on a slope. A ball rolls down it; any other body keeps the
// level speed that it is given. False if the body is leaving the ground.
static bool follow_slope(MovingBody *moving, DioVec2 slope, float seconds) {
    DioEntity *entity = moving->entity;
    const DioBody *body = &entity->body;
    DioVec2 level = vec3_xy(entity->velocity);
    float climb = vec2_dot(slope, level),
          pull = clamp_magnitude(body->gravity, DIO_MAX_SPEED) * seconds;
    bool rolls = body->bounce > 0;
    if (entity->velocity.z > (rolls ? climb + 0.01f : 0)) {
        // Running uphill must not swallow a jump.
        if (!rolls)
            entity->velocity.z = max_f(entity->velocity.z, climb + entity->velocity.z / 2);
        return false;
    }
    if (rolls)
        level = vec2_sub(level, vec2_scale(slope, pull / (1 + vec2_dot(slope, slope))));
    level = after_friction(body, level, seconds);
    // It presses on the ground, which tells whether that is still there.
    moving->velocity = vec3_along(vec3_at(level, vec2_dot(slope, level)),
                                  rolls ? slope_normal(slope) : (DioVec3){0, 0, 1}, -pull / 2);
    moving->steepness = vec2_length(slope);
    moving->stood = moving->held = true;
    entity->on_ground = false;
    return true;
}

// Half of gravity acts before the move and half after, which follows the true parabola.
static void apply_forces(const DioScene *scene, MovingBody *moving, float seconds) {
    DioEntity *entity = moving->entity;
    const DioBody *body = &entity->body;
    DioVec2 slope = ((Entity *)entity)->ground_slope;
    bool falls = body_meets_world(body) && body->gravity > 0;
    if ((slope.x != 0 || slope.y != 0) && entity->on_ground && falls &&
        follow_slope(moving, slope, seconds))
        return;
    DioVec3 velocity = entity->velocity;
    bool held = falls && velocity.z <= 0;
    bool rests = held && velocity.z == 0 && rests_on_cell(scene->world, moving->body.foot);
    moving->stood = rests || (entity->on_ground && velocity.z <= 0);
    moving->held = held && moving->stood;
    entity->on_ground = rests;
    if (moving->stood)
        velocity = vec3_at(after_friction(body, vec3_xy(velocity), seconds), velocity.z);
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
    moving->near_stairs = scene->near_stairs;
    if (scene->steepest > 0)
        moving->steepness =
            min_f(max_f(scene->steepest, moving->steepness), body_steepest(&moving->entity->body));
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
    if (body_meets_world(&entity->body))
        check_terrain(scene, moving, reach, seconds);
    if (moving->steepness > 0) // a slope can turn a fall aside
        reach = vec3_length(moving->velocity) * seconds;
    DioBounds bounds = cylinder_bounds(moving->body, (DioVec3){0});
    if (entity->body.trigger) {
        Solid zone = dio_body_solid(entity, moving->body.foot);
        bounds = dio_solid_bounds(&zone);
    }
    motion->index.boxes.items[motion->index.boxes.count++] =
        box_of(bounds_grown(bounds, reach + SLOP, 0));
}

static void push_aside(DioScene *scene, MovingBody *moving, DioVec3 move) {
    Footing footing = keeps_ledge(moving) ? footing_of(moving, 0, 0) : (Footing){0};
    moving->body.foot =
        body_meets_world(&moving->entity->body)
            ? dio_terrain_slide(scene, moving->body, move, keeps_ledge(moving) ? &footing : NULL)
            : vec3_add(moving->body.foot, move);
}

// Parts two bodies that were put in one another.
static void separate(DioScene *scene, BoxPair pair) {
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

// Where the ground bends or stairs go down, a body that went straight on is brought back to it.
static void keep_to_ground(DioScene *scene, MovingBody *moving) {
    DioEntity *entity = moving->entity;
    DioVec2 at = vec3_xy(moving->body.foot);
    float gone = vec2_length(vec2_sub(at, vec3_xy(entity->position)));
    float stair = moving->near_stairs ? clamp_f(entity->body.step_height, 0, MAX_COORDINATE) : 0;
    const Solid *ground =
        dio_terrain_ground(scene, moving->body, 2 * (gone * moving->steepness + SLOP) + stair);
    float top = ground ? solid_top_at(ground, at, moving->body.radius) : 0;
    DioVec2 slope = ground && top < ground->top ? ground->slope : (DioVec2){0, 0};
    moving->slope = (DioVec2){0, 0};
    if (ground && vec2_length(slope) <= body_steepest(&entity->body)) {
        moving->body.foot.z = top;
        moving->slope = slope;
        entity->on_ground = true;
    }
    moving->velocity.z = entity->on_ground ? 0 : min_f(moving->velocity.z, 0);
}

static void finish(DioScene *scene, MovingBody *moving, float seconds) {
    DioEntity *entity = moving->entity;
    if ((moving->steepness > 0 || moving->near_stairs) && is_walking(moving))
        keep_to_ground(scene, moving);
    ((Entity *)entity)->ground_slope = entity->on_ground ? moving->slope : (DioVec2){0, 0};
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
        finish(scene, &motion->bodies.items[i], seconds);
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
