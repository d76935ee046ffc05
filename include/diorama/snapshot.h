// A snapshot holds all that decides what happens next in a world, a scene or a whole game.
//
//     DioSnapshot *before = dio_scene_snapshot(scene, &error);
//     try_something(scene);
//     dio_scene_restore(scene, before, &error);
//     dio_snapshot_destroy(before);
//
// Its bytes are the same on every platform. It refers to art and to the unchanged level, and does
// not copy them. A restore that fails changes nothing. For a whole game, see dio_app_save in app.h
// and dio_app_snapshot in drive.h; for your own data, fields.h.
#ifndef DIORAMA_SNAPSHOT_H
#define DIORAMA_SNAPSHOT_H

#include <diorama/fields.h>

#define DIO_MAX_SNAPSHOT_BYTES (256 << 20)

typedef struct DioSnapshot DioSnapshot;
typedef struct DioWorld DioWorld;
typedef struct DioScene DioScene;
typedef struct DioTexture DioTexture;
typedef struct DioSheet DioSheet;

// A snapshot never changes, so any number of threads may restore from it at once.
DIO_API void dio_snapshot_destroy(DioSnapshot *snapshot);

// Its bytes, which last as long as it does; and a snapshot from a copy of such bytes. That refuses
// bytes which are damaged, or from a newer Diorama.
DIO_API const void *dio_snapshot_bytes(const DioSnapshot *snapshot, size_t *size);
DIO_API DioSnapshot *dio_snapshot_create(const void *bytes, size_t size, DioError *error);

// The same through a file, which is written all or nothing.
DIO_API bool dio_snapshot_save(const DioSnapshot *snapshot, const char *path, DioError *error);
DIO_API DioSnapshot *dio_snapshot_load(const char *path, DioError *error);

// ---- Worlds

// What differs from the world's baseline, or if it has none, all of it.
DIO_API DioSnapshot *dio_world_snapshot(const DioWorld *world, DioError *error);

// The world must have the same baseline as the one that was saved, or like it none. Ids are as they
// were then. For a world in which a scene runs, restore the scene.
DIO_API bool dio_world_restore(DioWorld *world, const DioSnapshot *snapshot, DioError *error);

// Takes the world as it is now for its baseline, which snapshots refer to and do not copy. Call it
// once you have built a world that you can build again. A level's world has one already, and a copy
// of a world shares its baseline.
DIO_API bool dio_world_set_baseline(DioWorld *world, DioError *error);

// Art that is neither in the baseline nor loaded by an app is copied into each snapshot, unless it
// has been given a name here. The world that is restored must have art of the same name.
DIO_API bool dio_world_name_texture(DioWorld *world, const char *name, DioTexture *texture,
                                    DioError *error);
DIO_API bool dio_world_name_sheet(DioWorld *world, const char *name, DioSheet *sheet,
                                  DioError *error);

// ---- Scenes. Call these between steps, and not from the scene's callbacks.

// The scene with its world. It fails, naming the cause, if an entity has data that its type's
// `fields` do not list, or a timer's function has no name (see dio_timer_name).
DIO_API DioSnapshot *dio_scene_snapshot(const DioScene *scene, DioError *error);

// The scene must have the snapshot's types registered and its timers named. No `spawn` or `remove`
// is called. The pointer of an entity that is in both the scene and the snapshot stays valid.
DIO_API bool dio_scene_restore(DioScene *scene, const DioSnapshot *snapshot, DioError *error);

#endif
