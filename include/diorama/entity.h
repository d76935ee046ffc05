// Entities are a game's things. Each has a place, and may have a body, a look and rules.
//
//     static void ball_spawn(DioEntity *ball, const DioSpawn *spawn) {
//         ball->body = dio_body(0.1f, 0.2f);
//         ball->body.bounce = 0.8f;
//     }
//     static void ball_hit(DioEntity *ball, const DioHit *hit) {
//         if (dio_entity_is(hit->entity, "bunny"))
//             dio_entity_remove(hit->entity);
//     }
//     DioEntityType ball = {.name = "ball", .spawn = ball_spawn, .hit = ball_hit};
//     dio_scene_register(scene, &ball, &error);
//
// A DioEntity pointer is valid until the end of the step in which the entity is removed, or of the
// next step if it is removed between two. To remember an entity for longer, keep its id. A call on
// a NULL entity or scene does nothing.
#ifndef DIORAMA_ENTITY_H
#define DIORAMA_ENTITY_H

#include <diorama/collision.h>
#include <diorama/fields.h>
#include <diorama/level.h>

typedef uint32_t DioEntityId; // 0 is none, and a scene never uses an id again

// All but the name may be left out. Callbacks may spawn and remove entities, and destroy the scene.
typedef struct DioEntityType {
    const char *name; // in any letter case
    size_t data_size; // each entity gets this many zeroed bytes as its `data`
    void *user;       // shared by the type, such as its sheet

    void (*spawn)(DioEntity *self, const DioSpawn *spawn);
    void (*update)(DioEntity *self, float seconds);   // in each step after the one that spawned it
    void (*hit)(DioEntity *self, const DioHit *hit);  // it ran into something, or was run into
    void (*enter)(DioEntity *self, DioEntity *other); // one of the two is a trigger
    void (*leave)(DioEntity *self, DioEntity *other); // also when `other` has been removed
    void (*arrive)(DioEntity *self, bool reached);    // its walk is over: see path.h
    void (*animation_end)(DioEntity *self);           // of the sprite that it carries
    void (*remove)(DioEntity *self);                  // also when the scene is destroyed

    const DioField *fields; // what its `data` holds, for snapshots. The list is not copied
} DioEntityType;

struct DioEntity {
    // Change these at any time.
    DioVec3 velocity; // units a second
    float angle;
    DioBody body; // none at first

    // Only read these.
    DioVec3 position; // of its feet; see dio_entity_place
    bool on_ground;
    bool removed;
    DioEntityId id;
    DioId object; // what it carries, or 0
    void *data;
    DioScene *scene;
    const DioEntityType *type; // its rules, which are empty if its type is not registered
    const char *name;          // or ""
};

// The type is copied. It is an error to register a name twice.
DIO_API bool dio_scene_register(DioScene *scene, const DioEntityType *type, DioError *error);

// Makes an entity of each spawn whose type is registered, and leaves the rest as scenery.
// Scenery that has a radius also becomes an entity, with no rules and a fixed body to block the
// way.
DIO_API bool dio_scene_populate(DioScene *scene, const DioSpawn *spawns, int count,
                                DioError *error);

// The type must be registered, or be "player" or NULL; those two make an entity with no rules.
// An entity made from a spawn carries the spawn's sprite. If the spawn has a radius and is not the
// player's, the entity starts with a fixed body as tall as that sprite.
// These and dio_scene_populate also fail if a `spawn` callback destroys the scene. That callback
// must not free the level whose spawns are being read.
DIO_API DioEntity *dio_entity_spawn(DioScene *scene, const char *type, DioVec3 position,
                                    DioError *error);
DIO_API DioEntity *dio_entity_spawn_from(DioScene *scene, const DioSpawn *spawn, DioError *error);

// Also cancels its timers and removes the object that it carries. To give an entity a lifetime:
//     dio_entity_after(entity, 3, dio_entity_remove);
DIO_API void dio_entity_remove(DioEntity *entity);

// ---- Finding. These give NULL for none, and never a removed entity. A NULL type means any.

DIO_API DioEntity *dio_entity_get(const DioScene *scene, DioEntityId id);

// The oldest entity with that name, or else the oldest of that type that has no name.
DIO_API DioEntity *dio_entity_find(const DioScene *scene, const char *name);

// The entity that carries an object, or what the object is attached to. Use it on a pick's id.
DIO_API DioEntity *dio_entity_of(const DioScene *scene, DioId object);

// The player and a level's solid scenery are of their types even if those are not registered.
DIO_API bool dio_entity_is(const DioEntity *entity, const char *type);
DIO_API int dio_entity_count(const DioScene *scene, const char *type);

// Oldest first, and safe while spawning and removing:
//     for (DioEntity *e = NULL; (e = dio_entity_next(scene, "bunny", e));)
DIO_API DioEntity *dio_entity_next(const DioScene *scene, const char *type, const DioEntity *after);

// ---- Place and look

// Teleports it: nothing on the way stops it, and it is not drawn in between. False unless the
// position is within a million units of the origin. Solid shapes that it carries move as they do
// for dio_object_place: if they go no more than 4 units, they carry and push bodies.
DIO_API bool dio_entity_place(DioEntity *entity, DioVec3 position);

// Where it is drawn: use these for a camera that follows it. Outside dio_scene_begin_draw and
// dio_scene_end_draw they are its position and angle.
DIO_API DioVec3 dio_entity_drawn_position(const DioEntity *entity);
DIO_API float dio_entity_drawn_angle(const DioEntity *entity);

// Makes a sprite, shape, light or prop move and turn with the entity, and be removed with it. What
// it carried before is removed. To carry more, attach them to that object. False if there is no
// such object, or another entity carries it. With 0 it carries nothing from now on.
DIO_API bool dio_entity_carry(DioEntity *entity, DioId object);

// Adds a sprite to the world and carries it. Gives its id, or 0.
DIO_API DioId dio_entity_show(DioEntity *entity, const DioSprite *sprite, DioError *error);

// dio_sprite_play on the sprite that it carries.
DIO_API bool dio_entity_play(DioEntity *entity, const char *animation);

// ---- Timers that end with their entity

typedef void DioEntityFn(DioEntity *entity);

DIO_API DioTimerId dio_entity_after(DioEntity *entity, float seconds, DioEntityFn *ring);
DIO_API DioTimerId dio_entity_every(DioEntity *entity, float seconds, DioEntityFn *ring);

// As dio_timer_name, for the function of such timers. dio_entity_remove has a name already.
DIO_API bool dio_entity_timer_name(DioScene *scene, const char *name, DioEntityFn *ring,
                                   DioError *error);

#endif
