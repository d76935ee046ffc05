// Saving and restoring scenes. Several can go into one archive, and their entities' data may point
// from one to another, so that data follows them all. As for a world, reading changes nothing that
// shows, and committing cannot fail.
#pragma once

#include "sim/scene.h"
#include "world/snapshot/snapshot.h"

typedef struct StagedEntity {
    Entity *made; // as the snapshot has it
    Entity *home; // where it will be: the same, or the scene's entity of that id
} StagedEntity;

// An object whose place, as the scene last saw it, does not follow from the world.
typedef struct OddPlace {
    PlacedObject placed;
    bool listed;
} OddPlace;

typedef struct SceneStage {
    DioScene *scene;
    WorldStage world;
    DioScene *next; // only the numbers, ids and lists that are saved
    ARRAY(StagedEntity) entities;
    bool has_places;
    ARRAY(OddPlace) odd_places;
} SceneStage;

typedef struct EntityAddress {
    uintptr_t address;
    int scene, order;
} EntityAddress;

// Zeroed is empty.
struct SceneContext {
    ARRAY(SceneStage) stages;       // one for each scene. Writing uses only its `scene`
    ARRAY(EntityAddress) addresses; // in their order, once a pointer has been looked up
    ARRAY(Entity *) dropped;        // by a commit, and kept while the game may point to them
    int own_holds; // that the scenes' owner has on each, which are no sign of a callback
};

// ---- scene.c

// Writes or reads one more scene.
void dio_archive_add_scene(DioArchive *archive, DioScene *scene);
void dio_scenes_commit(DioArchive *archive);
void dio_archive_free_scenes(DioArchive *archive);

// Gives a scene the types that it lacks, and the timers' names, of another.
bool dio_scene_equip_like(DioScene *scene, const DioScene *model, DioError *error);

// The type of an entity in the scene that is not registered in `other`, which may be NULL; or NULL.
const char *dio_type_unknown_to(const DioScene *scene, const DioScene *other);

// ---- entities.c

void dio_entities_write(DioArchive *archive, const DioScene *scene);
void dio_entities_read(DioArchive *archive, SceneStage *stage);

// Of all the scenes that have been added.
void dio_archive_entity_data(DioArchive *archive);

void dio_entities_commit(DioArchive *archive, SceneStage *stage);

// Frees those that were read, if they have not been committed.
void dio_staged_entities_free(DioArchive *archive, SceneStage *stage);

// ---- timers.c

void dio_timers_write(DioArchive *archive, const DioScene *scene);
void dio_timers_read(DioArchive *archive, SceneStage *stage);

// The name of a running timer that `other`, which may be NULL, has not been given; or NULL.
const char *dio_timer_unknown_to(const DioScene *scene, const DioScene *other);

// ---- places.c

void dio_places_write(DioArchive *archive, const DioScene *scene);
void dio_places_read(DioArchive *archive, SceneStage *stage);
void dio_places_commit(const SceneStage *stage); // after the world
