// Bodies are upright cylinders. They are swept through each step, so nothing tunnels.
#ifndef DIORAMA_COLLISION_H
#define DIORAMA_COLLISION_H

#include <diorama/scene.h>

// Collision layers are bits. Those from DIO_COLLIDE_GAME up are the game's to name.
#define DIO_COLLIDE_WORLD 1u   // cells, doors, shapes and the map's edge
#define DIO_COLLIDE_DEFAULT 2u // where a body starts
#define DIO_COLLIDE_GAME 4u
#define DIO_COLLIDE_ALL 0xffffffffu

#define DIO_MIN_RADIUS 0.01f // a smaller body counts as this large
#define DIO_MAX_SPEED 1e5f   // units a second along each axis

typedef struct DioBody {
    float radius, height; // with a radius of 0 there is no body, and nothing stops the entity
    uint32_t layers;      // the layers that it is on: DIO_COLLIDE_DEFAULT
    uint32_t mask;        // the layers that it meets: all. Two collide if each meets the other
    float gravity;        // units a second squared: 9.8
    float bounce;         // 0 to 1: how much speed it keeps in a rebound: 0, so it slides
    float friction;       // speed lost in a second on the ground: 0
    float step_height;    // it walks up onto anything this high: 0.25
    float max_drop;       // it stops at the edge of a drop that is deeper than this: INFINITY
    bool fixed;           // never moves, and paths go round it: a tree
    bool opens_doors;     // and calls lifts and ferries, when it walks a path: true
    bool trigger;         // bodies pass through it, and both get `enter` and `leave`
    DioVec2 box;          // a trigger's width and depth, centred and turned with it: 0, a cylinder
    float max_slope;      // degrees: it stands and walks on slopes up to this, and no steeper: 50
    uint32_t keys;        // the keys that it holds, a bit for each: see mover.h
} DioBody;

DIO_API DioBody dio_body(float radius, float height);

// Bodies for pickups and zones. They have no gravity, and pass through the world.
DIO_API DioBody dio_trigger(float radius, float height);
DIO_API DioBody dio_trigger_box(DioVec3 size);

typedef struct DioHit {
    DioEntity *entity; // the other body, or the entity that carries the shape, or NULL
    DioId object;    // the tile or shape, or what the body carries; 0 for a ledge or the map's edge
    int column, row; // the tile's cell, or else -1
    DioVec3 point;
    DioVec3 normal; // out of what was hit, at length 1
    float speed;    // for a body: how fast the two were closing
    float distance; // for a ray: how far it went
    int storey;     // the tile's, from 1, or else 0
    bool crushed; // a moving shape has stopped, for the body had nowhere to go: `normal` is its way
} DioHit;

// ---- Queries. A NULL filter means dio_filter().

typedef struct DioFilter {
    uint32_t mask;           // the layers to look at: all
    const DioEntity *ignore; // such as who is shooting
    const char *type;        // of the entities to look at: NULL, any
    bool triggers;           // false
} DioFilter;

DIO_API DioFilter dio_filter(const DioEntity *ignore);

// The first thing on the way from one point to another. `hit` may be NULL. A ray passes the map's
// edge, and holes in textures mean nothing to it: for sight, use dio_world_sees.
DIO_API bool dio_scene_ray(DioScene *scene, DioVec3 from, DioVec3 to, const DioFilter *filter,
                           DioHit *hit);

// The same for an upright cylinder. `from` and `to` are the middle of its base.
DIO_API bool dio_scene_sweep(DioScene *scene, DioVec3 from, DioVec3 to, float radius, float height,
                             const DioFilter *filter, DioHit *hit);

// Whether a cylinder would overlap nothing, such as before a spawn.
DIO_API bool dio_scene_fits(DioScene *scene, DioVec3 position, float radius, float height,
                            const DioFilter *filter);

// Counts the bodies within `distance` of a point, and stores up to `capacity`, nearest first.
DIO_API int dio_scene_nearby(DioScene *scene, DioVec3 point, float distance,
                             const DioFilter *filter, DioEntity **found, int capacity);

// ---- For debug views

// An upright prism over a rectangle that is grown by `radius` all round. A sloped one has its
// top cut by a plane, and `top` is then its highest corner.
typedef struct DioCollider {
    DioVec2 center, half_size;
    DioVec2 axis; // the direction of half_size.x, at length 1
    float radius, bottom, top;
    DioId object;      // as in DioHit
    DioEntity *entity; // whose body it is, or NULL
    DioVec2 slope;     // how much its top rises for each unit east and south
    bool thin;         // it is a floor shape, whose underside slopes with its top
} DioCollider;

typedef void DioColliderFn(const DioCollider *collider, void *user);

// Calls `visit` with each wall, floor, shape, body and trigger in `area`. `visit` must not query or
// step the scene.
DIO_API void dio_scene_colliders(DioScene *scene, DioBounds area, DioColliderFn *visit, void *user);

#endif
