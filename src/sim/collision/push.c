// A move is cut into parts too short to pass a body. After each part the riders follow, whoever is
// inside something slides out, and they shove the bodies behind them. If one cannot get clear, the
// whole move is undone.
#include "sim/collision/push.h"

#include "base/error.h"
#include "sim/collision/body.h"
#include "sim/collision/terrain.h"
#include "world/face.h"

#include <stdlib.h>

#define RADIANS_A_DEGREE 0.01745329f

// A body that is still in something after this many slides is in too narrow a wedge.
enum { MAX_SLIDES = 16 };
enum { MAX_PARTS = 4096, MAX_SHOVES = 1024 };

// A body that a move may reach.
typedef struct Bystander {
    DioEntity *entity;
    float depth; // how far it may be in something: no further than it was before
    DioId deck;  // the moving shape that it rides, or 0
} Bystander;

typedef struct Displacement {
    DioEntity *entity;
    DioVec3 from;
} Displacement;

struct Pushing {
    ARRAY(Bystander) bystanders; // oldest first
    Solids obstacles;            // the fixed bodies among them
    ARRAY(Displacement) log;     // of the move so far, to undo it
};

void dio_pushing_destroy(Pushing *pushing) {
    if (!pushing)
        return;
    free(pushing->bystanders.items);
    free(pushing->obstacles.items);
    free(pushing->log.items);
    free(pushing);
}

// ---- What a move may reach

static bool is_part_of(const DioWorld *world, DioId part, DioId whole) {
    while (part && part != whole)
        part = dio_object_parent(world, part);
    return part;
}

static void join_solid_bounds(const DioWorld *world, const Object *object, DioBounds *bounds) {
    if (object->kind == DIO_KIND_SHAPE && object->shown && object->shape.solid)
        *bounds = (DioBounds){vec3_min(bounds->low, object->bounds.low),
                              vec3_max(bounds->high, object->bounds.high)};
    FOR_EACH_CHILD (child, world, object)
        join_solid_bounds(world, child, bounds);
}

// The box round an object's solid shapes all the way to a pose, and the furthest that any part of
// them goes. False if it has none.
static bool swept_bounds(const DioScene *scene, const Object *object, Transform to, DioBounds *area,
                         float *travel) {
    const DioEntity *carrier = dio_entity_of(scene, object->id);
    *area = (DioBounds){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}};
    if (!carrier || !body_replaces_shapes(carrier))
        join_solid_bounds(scene->world, object, area);
    if (area->low.x > area->high.x)
        return false;
    DioVec3 move = vec3_sub(to.position, object->local.position), pivot = object->pose.position;
    DioVec3 arm = vec3_max(vec3_sub(area->high, pivot), vec3_sub(pivot, area->low));
    float turn = fabsf(dio_angle_between(object->local.angle, to.angle)) * RADIANS_A_DEGREE;
    float across = vec2_length(vec3_xy(move)) + turn * vec2_length(vec3_xy(arm));
    *area = bounds_grown(*area, across + 2 * SLOP, fabsf(move.z) + 2 * SLOP);
    *travel = across + fabsf(move.z);
    return true;
}

static int compare_ages(const void *left, const void *right) {
    return older(*(DioEntity *const *)left, *(DioEntity *const *)right) ? -1 : 1;
}

// Leaves in scene->nearby the bodies that reach into an area, oldest first.
static void gather_in_order(DioScene *scene, DioBounds area) {
    dio_bodies_gather(scene, area);
    int kept = 0;
    for (int i = 0; i < scene->nearby.count; i++) {
        Cylinder body = entity_cylinder(scene->nearby.items[i]);
        if (body.foot.z <= area.high.z && body.foot.z + body.height >= area.low.z)
            scene->nearby.items[kept++] = scene->nearby.items[i];
    }
    scene->nearby.count = kept;
    if (kept > 1)
        qsort((void *)scene->nearby.items, (size_t)kept, sizeof(DioEntity *), compare_ages);
}

bool dio_push_reaches_body(DioScene *scene, const Object *object, Transform to) {
    DioBounds area;
    float travel;
    if (!swept_bounds(scene, object, to, &area, &travel))
        return false;
    gather_in_order(scene, area);
    return scene->nearby.count;
}

// ---- Riders

DioId dio_deck_under(DioScene *scene, Cylinder body, DioId object) {
    dio_terrain_gather(
        scene, bounds_grown(cylinder_bounds((Cylinder){body.foot, body.radius, 0}, (DioVec3){0}), 0,
                            2 * SLOP));
    DioId deck = 0;
    float least = body.radius - SLOP;
    for (int i = 0; i < scene->near.count; i++) {
        const Solid *solid = &scene->near.items[i];
        DioVec2 at = vec3_xy(body.foot), out;
        float gap = max_f(dio_solid_gap(solid, at, (DioVec2){1, 0}, &out), 0);
        if (gap > least || fabsf(solid_top_at(solid, at, body.radius) - body.foot.z) > 2 * SLOP)
            continue;
        if (is_part_of(scene->world, solid->object, object))
            deck = solid->object;
        else if (gap < least)
            deck = 0;
        least = gap;
    }
    return deck;
}

static DioId deck_under(const DioEntity *entity, DioId object) {
    return entity->body.gravity > 0 ? dio_deck_under(entity->scene, entity_cylinder(entity), object)
                                    : 0;
}

bool dio_body_rides(const DioEntity *entity, DioId object) {
    return has_body(entity) && body_meets_world(&entity->body) && deck_under(entity, object);
}

static bool touches(const DioEntity *entity, DioId object) {
    DioScene *scene = entity->scene;
    Cylinder body = entity_cylinder(entity);
    dio_terrain_gather(scene, bounds_grown(cylinder_bounds(body, (DioVec3){0}), SLOP, SLOP));
    DioVec3 out;
    for (int i = 0; i < scene->near.count; i++)
        if (is_part_of(scene->world, scene->near.items[i].object, object) &&
            dio_solid_depth(&scene->near.items[i], body, (DioVec2){1, 0}, &out) > -SLOP)
            return true;
    return false;
}

DioEntity *dio_body_touching(DioScene *scene, DioId id, bool riders_only) {
    const Object *object = world_object(scene->world, id);
    if (!object || !dio_push_reaches_body(scene, object, object->local))
        return NULL;
    for (int i = 0; i < scene->nearby.count; i++) {
        DioEntity *entity = scene->nearby.items[i];
        if (body_meets_world(&entity->body) && !entity->body.trigger &&
            (riders_only ? deck_under(entity, id) != 0 : touches(entity, id)))
            return entity;
    }
    return NULL;
}

// ---- Moving bodies out of the way

static bool bodies_collide(const DioBody *a, const DioBody *b) {
    return !a->trigger && !b->trigger && a->mask & b->layers && b->mask & a->layers;
}

// How deep a body is in what it is deepest in, and the move that takes it out of that.
static float deepest_overlap(DioScene *scene, const DioEntity *entity, DioVec3 *way_out) {
    Cylinder body = entity_cylinder(entity);
    dio_terrain_gather(scene, cylinder_bounds(body, (DioVec3){0}));
    const Solids *obstacles = &scene->pushing->obstacles;
    int terrain = scene->near.count;
    float deepest = 0;
    for (int i = 0; i < terrain + (entity->body.trigger ? 0 : obstacles->count); i++) {
        const Solid *solid = i < terrain ? &scene->near.items[i] : &obstacles->items[i - terrain];
        DioVec3 out;
        float depth = dio_solid_depth(solid, body, (DioVec2){1, 0}, &out);
        if (depth <= deepest ||
            (i >= terrain &&
             !bodies_collide(&entity->body, &dio_entity_get(scene, solid->object)->body)))
            continue;
        deepest = depth;
        float up = solid_top_at(solid, vec3_xy(body.foot), body.radius) - body.foot.z;
        if (i < terrain && entity->on_ground && up <= entity->body.step_height)
            *way_out = (DioVec3){0, 0, up};
        else if (out.z == 0)
            *way_out = vec3_scale(out, depth);
        else
            *way_out = (DioVec3){0, 0, copysignf(depth, out.z)};
    }
    return deepest;
}

// Lists the bodies in an area. False if there are none to push.
static bool find_bystanders(DioScene *scene, DioBounds area) {
    if (!scene->pushing)
        scene->pushing = dio_allocate(1, sizeof(Pushing), NULL);
    Pushing *pushing = scene->pushing;
    if (!scene_allocated(scene, pushing))
        return false;
    pushing->bystanders.count = pushing->obstacles.count = pushing->log.count = 0;
    gather_in_order(scene, area);
    float widest = 0;
    for (int i = 0; i < scene->nearby.count; i++) {
        DioEntity *entity = scene->nearby.items[i];
        if (body_meets_world(&entity->body) &&
            scene_allocated(scene, array_push(&pushing->bystanders, (Bystander){.entity = entity})))
            widest = max_f(widest, max_f(2 * entity->body.radius, entity->body.height));
    }
    if (!pushing->bystanders.count)
        return false;
    gather_in_order(scene, bounds_grown(area, widest, widest));
    for (int i = 0; i < scene->nearby.count; i++) {
        const DioEntity *entity = scene->nearby.items[i];
        Solid solid = solid_of_cylinder(entity_cylinder(entity));
        solid.object = entity->id;
        if (entity->body.fixed)
            scene_allocated(scene, array_push(&pushing->obstacles, solid));
    }
    for (int i = 0; i < pushing->bystanders.count; i++) {
        Bystander *bystander = &pushing->bystanders.items[i];
        DioVec3 out;
        bystander->depth = max_f(deepest_overlap(scene, bystander->entity, &out), SLOP / 2);
    }
    return true;
}

// How many parts a move needs so that none can pass a bystander.
static int count_parts(const Pushing *pushing, float travel) {
    float least = INFINITY;
    for (int i = 0; i < pushing->bystanders.count; i++) {
        Cylinder body = entity_cylinder(pushing->bystanders.items[i].entity);
        least = min_f(least, min_f(body.radius, body.height / 2));
    }
    return min_i(floor_i(2 * travel / least) + 1, MAX_PARTS);
}

// Slides a body along the world, never into it.
static void displace(DioEntity *entity, DioVec3 move) {
    DioScene *scene = entity->scene;
    if (!scene_allocated(
            scene, array_push(&scene->pushing->log, (Displacement){entity, entity->position})))
        return;
    entity->position = vec3_clamp_magnitude(
        dio_terrain_slide(scene, entity_cylinder(entity), move, NULL), MAX_COORDINATE);
    dio_bodies_note_moved(entity);
}

static void undo_displacements(Pushing *pushing) {
    while (pushing->log.count) {
        Displacement last = pushing->log.items[--pushing->log.count];
        last.entity->position = last.from;
        dio_bodies_note_moved(last.entity);
    }
}

static bool get_clear(DioScene *scene, const Bystander *bystander, int slides) {
    DioVec3 out = {0};
    while (deepest_overlap(scene, bystander->entity, &out) > bystander->depth) {
        if (slides-- == 0)
            return false;
        displace(bystander->entity, out);
    }
    return true;
}

// Passes a body's move on to those that it has been put into. Gives one that will not go, or NULL.
static DioEntity *shove_neighbours(DioScene *scene, Displacement moved) {
    Cylinder body = entity_cylinder(moved.entity);
    Solid solid = solid_of_cylinder(body);
    gather_in_order(scene, cylinder_bounds(body, (DioVec3){0}));
    for (int i = 0; i < scene->nearby.count; i++) {
        DioEntity *other = scene->nearby.items[i];
        if (other == moved.entity || !bodies_collide(&moved.entity->body, &other->body) ||
            (((Entity *)other)->deck && ((Entity *)moved.entity)->deck))
            continue;
        DioVec3 out;
        float depth = dio_solid_depth(&solid, entity_cylinder(other), (DioVec2){1, 0}, &out);
        if (depth <= SLOP || vec3_dot(vec3_sub(body.foot, moved.from), out) <= 0)
            continue;
        DioVec3 before = other->position;
        if (body_meets_world(&other->body))
            displace(other, vec3_scale(out, depth));
        // Bodies give a little, so that a crowd is pushed round a corner and does not lock.
        if (vec3_length(vec3_sub(other->position, before)) < depth / 4 &&
            depth > min_f(body.radius, other->body.radius) / 4)
            return other->body.fixed ? moved.entity : other;
    }
    return NULL;
}

// Gets everyone clear after one part of a move, whose displacements start at `first` in the log.
// Gives the entity for which that failed, or NULL. A trigger is in nobody's way.
static DioEntity *make_way(DioScene *scene, int first, int slides) {
    const Pushing *pushing = scene->pushing;
    for (int i = 0; i < pushing->bystanders.count; i++) {
        const Bystander *bystander = &pushing->bystanders.items[i];
        if (!get_clear(scene, bystander, slides) && !bystander->entity->body.trigger)
            return bystander->entity;
    }
    DioEntity *stuck = NULL;
    for (int i = first, end = pushing->log.count + MAX_SHOVES;
         !stuck && i < min_i(pushing->log.count, end); i++)
        stuck = shove_neighbours(scene, pushing->log.items[i]);
    return stuck;
}

// ---- Objects

void dio_place_with_carrier(DioScene *scene, DioId id, Transform pose) {
    const Object *object = world_object(scene->world, id);
    Transform old = object->local;
    DioEntity *carrier = dio_entity_of(scene, id);
    if (!dio_object_place(scene->world, id, pose.position, pose.angle) || !carrier ||
        carrier->object != id)
        return;
    // What the game has changed of the carrier since they were last together is still to come.
    if (transform_is(old, carrier->position, old.angle))
        carrier->position = pose.position;
    if (carrier->angle == old.angle)
        carrier->angle = pose.angle;
    dio_bodies_note_moved(carrier);
}

// Takes the riders from where they were on something at one pose to that place on it at another.
static void carry_riders(const Pushing *pushing, Transform from, Transform to) {
    DioVec2 turn = dio_forward(dio_angle_between(from.angle, to.angle));
    for (int i = 0; i < pushing->bystanders.count; i++) {
        DioEntity *entity = pushing->bystanders.items[i].entity;
        DioVec2 arm = vec3_xy(vec3_sub(entity->position, from.position));
        if (pushing->bystanders.items[i].deck)
            displace(entity, vec3_add(vec3_sub(to.position, from.position),
                                      vec3_at(vec2_sub(vec2_turn(arm, turn), arm), 0)));
    }
}

// A body keeps to one deck for a whole step, so that two which move side by side carry it once.
static void find_riders(DioScene *scene, DioId object) {
    for (int i = 0; i < scene->pushing->bystanders.count; i++) {
        Bystander *bystander = &scene->pushing->bystanders.items[i];
        Entity *entity = (Entity *)bystander->entity;
        if (!entity->deck || is_part_of(scene->world, entity->deck, object))
            bystander->deck = deck_under(bystander->entity, object);
        if (bystander->deck)
            entity->deck = bystander->deck;
    }
}

static void report_crush(DioScene *scene, DioId object, DioEntity *stuck, DioVec3 move) {
    DioEntity *carrier = dio_entity_of(scene, object);
    float length = vec3_length(move);
    DioHit hit = {.entity = carrier,
                  .object = object,
                  .column = -1,
                  .row = -1,
                  .point = stuck->position,
                  .normal = length > 0 ? vec3_scale(move, 1 / length) : (DioVec3){0, 0, 1},
                  .crushed = true};
    if (!scene->stepping ||
        !scene_allocated(scene, array_push(&scene->hits, (HitEvent){.to = stuck, .hit = hit})))
        return;
    hit.entity = stuck;
    hit.object = stuck->object;
    hit.normal = vec3_scale(hit.normal, -1);
    if (carrier)
        scene_allocated(
            scene, array_push(&scene->hits, (HitEvent){.to = carrier, .hit = hit, .second = true}));
}

static DioEntity *sweep_object(DioScene *scene, const Object *object, Transform to, float travel) {
    Pushing *pushing = scene->pushing;
    Transform from = object->local;
    DioVec3 start = object->pose.position;
    float turn = dio_angle_between(from.angle, to.angle);
    find_riders(scene, object->id);
    for (int part = 1, parts = count_parts(pushing, travel); part <= parts; part++) {
        float t = (float)part / (float)parts;
        Transform before = object->pose;
        Transform next = {vec3_lerp(from.position, to.position, t), from.angle + turn * t};
        dio_place_with_carrier(scene, object->id, part == parts ? to : next);
        int first = pushing->log.count;
        carry_riders(pushing, before, object->pose);
        DioEntity *stuck = make_way(scene, first, MAX_SLIDES);
        if (stuck) {
            report_crush(scene, object->id, stuck, vec3_sub(object->pose.position, start));
            undo_displacements(pushing);
            dio_place_with_carrier(scene, object->id, from);
            return stuck;
        }
    }
    for (int i = 0; i < pushing->bystanders.count; i++)
        if (pushing->bystanders.items[i].deck)
            pushing->bystanders.items[i].entity->angle += turn;
    return NULL;
}

DioEntity *dio_push_object(DioScene *scene, DioId id, DioVec3 position, float angle) {
    const Object *object = world_object(scene->world, id);
    if (!object || transform_is(object->local, position, angle))
        return NULL;
    Transform from = object->local, to = {position, angle};
    DioBounds area;
    float travel;
    DioEntity *stuck = NULL;
    if (swept_bounds(scene, object, to, &area, &travel) && find_bystanders(scene, area))
        stuck = sweep_object(scene, object, to, travel);
    else
        dio_place_with_carrier(scene, id, to);
    dio_placed_settle(scene, id);
    if (!stuck && scene->stepping)
        scene_allocated(scene, array_push(&scene->swept, (SweptMove){id, from, to}));
    return stuck;
}

// ---- Doors

DioEntity *dio_push_door(DioScene *scene, DioCell cell, float open) {
    const float leaf_travel = 1.5f; // of a swinging leaf's end, from shut to open
    DioWorld *world = scene->world;
    const Object *door = dio_door_tile(world, cell);
    if (!door || !door->tile.solid)
        return NULL;
    DioVec3 corner = {(float)cell.column, (float)cell.row, storey_z(world, cell_storey(cell))};
    if (!find_bystanders(scene,
                         (DioBounds){corner, vec3_add(corner, (DioVec3){1, 1, door->tile.height})}))
        return NULL;
    // The door is tried at each place without the world's knowing, and then put back.
    uint16_t *tried =
        &world->cells[cell_index(world, cell_storey(cell), cell.column, cell.row)].open;
    uint16_t kept = *tried;
    float from = dio_door_openness(world, cell);
    int slides = door->tile.door.motion == DIO_DOOR_SWING ? MAX_SLIDES : 0;
    int parts =
        count_parts(scene->pushing, fabsf(open - from) * max_f(leaf_travel, door->tile.height));
    DioEntity *stuck = NULL;
    for (int part = 1; !stuck && part <= parts; part++) {
        *tried = (uint16_t)(lerp(from, open, (float)part / (float)parts) * UINT16_MAX + 0.5f);
        stuck = make_way(scene, scene->pushing->log.count, slides);
    }
    *tried = kept;
    if (stuck)
        undo_displacements(scene->pushing);
    return stuck;
}
