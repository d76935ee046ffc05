// A scene is a world in motion: its entities (entity.h), timers, particles and random numbers.
// A seed and the calls made on a scene fix its run, bit for bit. One thread uses it at a time.
#ifndef DIORAMA_SCENE_H
#define DIORAMA_SCENE_H

#include <diorama/maths.h>
#include <diorama/object.h>

typedef struct DioScene DioScene;
typedef struct DioEntity DioEntity;

// Starts a scene in a world, which the scene keeps alive. Draw and change dio_scene_world(scene).
//
// Scenes made from a level's world never affect each other. The first runs in that world itself,
// which goes back to how it was when the scene is destroyed. Any made meanwhile gets its own copy,
// as the world was before the first began.
//
// A world that you made or copied is used as it is. For a second, separate scene, or one on another
// thread, pass a dio_world_copy.
DIO_API DioScene *dio_scene_create(DioWorld *world, uint64_t seed, DioError *error);

// Removes the entities, calling each one's `remove`, and the particles. No callback runs after it
// returns. Any of the scene's own callbacks may call it.
DIO_API void dio_scene_destroy(DioScene *scene);

DIO_API DioWorld *dio_scene_world(const DioScene *scene);
DIO_API DioRandom *dio_scene_random(DioScene *scene);
DIO_API double dio_scene_seconds(const DioScene *scene); // the sum of its steps

// The game's own state, for callbacks to find.
DIO_API void dio_scene_set_user(DioScene *scene, void *user);
DIO_API void *dio_scene_user(const DioScene *scene);

// Runs one step: dio_world_advance, timers, updates, walking, movement, hits, triggers, particles.
// Give it the same `seconds` every time. False if it ran out of memory and left something undone.
DIO_API bool dio_scene_step(DioScene *scene, float seconds);

// A hash of the clock, random numbers, timers, sliding doors and entities, to tell whether two runs
// are the same. It leaves out particles and entities' `data`.
DIO_API uint64_t dio_scene_hash(const DioScene *scene);

// Draw between these two. The first shows entities and particles `blend` (0 to 1) of the way
// through the last step; the second puts them back exactly, so drawing never changes a run.
DIO_API void dio_scene_begin_draw(DioScene *scene, float blend);
DIO_API void dio_scene_end_draw(DioScene *scene);

// ---- Timers. Each calls `ring` in the first step that reaches its time, earliest first.

typedef uint32_t DioTimerId; // 0 is none, and a scene never uses an id again
typedef void DioTimerFn(DioScene *scene, void *user);

DIO_API DioTimerId dio_timer_after(DioScene *scene, float seconds, DioTimerFn *ring, void *user);
DIO_API DioTimerId dio_timer_every(DioScene *scene, float seconds, DioTimerFn *ring, void *user);
DIO_API void dio_timer_cancel(DioScene *scene, DioTimerId timer);
DIO_API float dio_timer_left(const DioScene *scene, DioTimerId timer); // seconds; 0 once it is over

// The timer whose function is being called, or 0.
DIO_API DioTimerId dio_timer_ringing(const DioScene *scene);

// Gives a function and its `user` a name, under which snapshots save the timers that call it. Do so
// where the scene's types are registered. The name is copied, and giving it again replaces it.
DIO_API bool dio_timer_name(DioScene *scene, const char *name, DioTimerFn *ring, void *user,
                            DioError *error);

// ---- Easing

typedef enum DioEase {
    DIO_EASE_LINEAR,
    DIO_EASE_IN,      // starts at rest
    DIO_EASE_OUT,     // ends at rest
    DIO_EASE_IN_OUT,  // both
    DIO_EASE_BACK,    // overshoots, and comes back
    DIO_EASE_ELASTIC, // wobbles about the end
    DIO_EASE_BOUNCE,  // bounces on the end
} DioEase;

// Goes from exactly 0 to exactly 1 as `t` does, and stays there beyond.
DIO_API float dio_ease(DioEase ease, float t);

// ---- Particles are short-lived sprites. Picks pass through them, and they touch no entity.

#define DIO_MAX_PARTICLES 16384 // in a scene; a burst past this is cut short

typedef struct DioBurst {
    DioSprite sprite;      // how each looks, and where it starts
    const char *animation; // of the sprite's sheet, or NULL
    int count;
    float radius;      // they start within this of the sprite's position: 0
    DioVec3 velocity;  // the velocity that all start with: (0, 0, 1)
    float spread;      // the greatest speed that each adds, in any direction: 1.5
    float gravity;     // 4
    float drag;        // the part of its speed that each loses in a second: 0
    float seconds;     // each lives for between half of this and all of it: 0.8
    float end_scale;   // multiplies the sprite's scale by the end of its life: 0
    float end_opacity; // and its opacity: 1
    bool collides;     // bounces off the world: false
} DioBurst;

// With a NULL texture they are small squares, to be coloured by `sprite.tint`.
DIO_API DioBurst dio_burst(DioTexture *texture, DioVec3 position, int count);
DIO_API void dio_particles_emit(DioScene *scene, const DioBurst *burst);
DIO_API int dio_particle_count(const DioScene *scene);

#endif
