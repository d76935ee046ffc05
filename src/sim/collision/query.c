// Rays, sweeps and overlap tests, against bodies and the terrain together.
#include "sim/collision/body.h"
#include "sim/collision/terrain.h"

// A ray is a cylinder this thin, which still cannot pass between blocks that touch at a corner.
#define RAY_RADIUS 2e-4f

DioFilter dio_filter(const DioEntity *ignore) {
    return (DioFilter){.mask = DIO_COLLIDE_ALL, .ignore = ignore};
}

static bool passes(const DioFilter *filter, const DioEntity *entity) {
    return entity != filter->ignore && entity->body.layers & filter->mask &&
           (filter->triggers || !entity->body.trigger) && dio_entity_is(entity, filter->type);
}

static DioEntity *sweep_bodies(DioScene *scene, Cylinder body, DioVec3 move,
                               const DioFilter *filter, Impact *first, Solid *hit) {
    Box extent = dio_bodies_extent(scene);
    DioEntity *found = NULL;
    SweepSegments segments = dio_segments(body, move, first->time, extent);
    for (DioBounds area; dio_segments_next(&segments, first->time, &area);) {
        dio_bodies_gather(scene, area);
        for (int i = 0; i < scene->nearby.count; i++) {
            DioEntity *entity = scene->nearby.items[i];
            Solid solid = dio_body_solid(entity, entity->position);
            Impact impact = {.time = 1};
            // Ties go to the oldest, whatever order the index has them in.
            if (!passes(filter, entity) || !dio_solid_sweep(&solid, body, move, &impact) ||
                impact.time > first->time ||
                (impact.time == first->time && !(found && older(entity, found))))
                continue;
            *first = impact;
            *hit = solid;
            found = entity;
        }
    }
    return found;
}

static bool sweep(DioScene *scene, Cylinder body, DioVec3 to, bool edges, DioFilter filter,
                  DioHit *hit) {
    if (!scene || !in_world(body.foot) || !vec3_finite(to))
        return false;
    DioVec3 move = vec3_sub(to, body.foot);
    float longest = max_f(max_f(fabsf(move.x), fabsf(move.y)), fabsf(move.z));
    move = vec3_scale(move, min_f(4 * MAX_COORDINATE / longest, 1));
    Impact first = {.time = 1};
    Solid solid = {0};
    if (filter.mask & DIO_COLLIDE_WORLD)
        dio_terrain_sweep(scene, body, move, edges, &first, &solid);
    DioEntity *entity = filter.mask & ~DIO_COLLIDE_WORLD
                            ? sweep_bodies(scene, body, move, &filter, &first, &solid)
                            : NULL;
    if (first.time < 1 && hit) {
        body.foot = vec3_along(body.foot, move, first.time);
        *hit = dio_hit_on(scene, &solid, entity, body, first.normal);
        hit->distance = vec3_length(move) * first.time;
    }
    return first.time < 1;
}

static DioFilter or_default(const DioFilter *filter) {
    return filter ? *filter : dio_filter(NULL);
}

bool dio_scene_ray(DioScene *scene, DioVec3 from, DioVec3 to, const DioFilter *filter,
                   DioHit *hit) {
    return sweep(scene, (Cylinder){from, RAY_RADIUS, 2 * RAY_RADIUS}, to, false, or_default(filter),
                 hit);
}

bool dio_scene_sweep(DioScene *scene, DioVec3 from, DioVec3 to, float radius, float height,
                     const DioFilter *filter, DioHit *hit) {
    return sweep(scene, cylinder_at(from, radius, height), to, true, or_default(filter), hit);
}

bool dio_scene_fits(DioScene *scene, DioVec3 position, float radius, float height,
                    const DioFilter *filter) {
    DioFilter rules = or_default(filter);
    Cylinder body = cylinder_at(position, radius, height);
    if (!scene || !in_world(position) ||
        (rules.mask & DIO_COLLIDE_WORLD && dio_terrain_overlaps(scene, body, 2 * SLOP)))
        return false;
    dio_bodies_gather(scene, cylinder_bounds(body, (DioVec3){0}));
    for (int i = 0; i < scene->nearby.count; i++) {
        const DioEntity *entity = scene->nearby.items[i];
        Solid solid = dio_body_solid(entity, entity->position);
        DioVec3 out;
        if (passes(&rules, entity) &&
            dio_solid_depth(&solid, body, (DioVec2){1, 0}, &out) > 2 * SLOP)
            return false;
    }
    return true;
}

int dio_scene_nearby(DioScene *scene, DioVec3 point, float distance, const DioFilter *filter,
                     DioEntity **found, int capacity) {
    if (!scene || !in_world(point) || !(distance >= 0))
        return 0;
    DioFilter rules = or_default(filter);
    dio_bodies_gather(scene, bounds_grown((DioBounds){point, point}, distance, distance));
    scene->heap.count = 0;
    for (int i = 0; i < scene->nearby.count; i++) {
        const DioEntity *entity = scene->nearby.items[i];
        Solid solid = dio_body_solid(entity, entity->position);
        DioVec2 out;
        DioVec2 gap = {max_f(dio_solid_gap(&solid, vec3_xy(point), (DioVec2){1, 0}, &out), 0),
                       point.z - clamp_f(point.z, solid.bottom, solid.top)};
        if (passes(&rules, entity) && vec2_length(gap) <= distance)
            scene_allocated(
                scene, heap_push(&scene->heap, vec2_length(gap), ((const Entity *)entity)->order));
    }
    int count = scene->heap.count;
    for (int i = 0; i < min_i(count, capacity); i++)
        found[i] = scene->entities.items[heap_pop(&scene->heap)];
    return count;
}

static void visit_solid(const DioScene *scene, Solid solid, DioEntity *entity, DioColliderFn *visit,
                        void *user) {
    if (!scene->destroyed)
        visit(&(DioCollider){solid.centre, solid.half, solid.axis, solid.radius, solid.bottom,
                             solid.top, solid.object, entity, solid.slope, solid_is_sheet(&solid)},
              user);
}

void dio_scene_colliders(DioScene *scene, DioBounds area, DioColliderFn *visit, void *user) {
    if (!scene || !visit)
        return;
    scene_hold(scene);
    dio_terrain_gather(scene, bounds_grown(area, 0, SLOP));
    for (int i = 0; i < scene->near.count; i++)
        if (scene->near.items[i].kind != SOLID_EDGE)
            visit_solid(scene, scene->near.items[i], NULL, visit, user);
    dio_bodies_gather(scene, area);
    for (int i = 0; i < scene->nearby.count; i++) {
        DioEntity *entity = scene->nearby.items[i];
        Solid solid = dio_body_solid(entity, entity->position);
        if (solid.top >= area.low.z && solid.bottom <= area.high.z)
            visit_solid(scene, solid, entity, visit, user);
    }
    dio_scene_release(scene);
}
