// Levels: a world from files, with the objects that a game turns into its own things.
#ifndef DIORAMA_LEVEL_H
#define DIORAMA_LEVEL_H

#include <diorama/camera.h>

typedef struct DioLevel DioLevel;

typedef struct DioProperty {
    const char *key, *value;
} DioProperty;

// An object that the level places.
typedef struct DioSpawn {
    const char *type; // in lower case: "player", "bunny"; "" for a bare shape from Tiled
    const char *name; // or ""
    DioVec3 position;
    float angle;
    float radius; // above 0 if it is a solid obstacle
    DioId sprite; // what shows for it: its picture, a marker or a prop; 0 for a bare player
    const DioProperty *properties; // its `game.KEY` fields, without the "game.", and its `key`
    int property_count;
    int id; // Tiled's id for it, which is the value of a property that refers to it; otherwise 0
} DioSpawn;

// `path` is a level folder (docs/levels.md) or a Tiled map (docs/tiled.md).
// Gives the first problem in `error`.
DIO_API DioLevel *dio_level_load(const char *path, DioError *error);
DIO_API void dio_level_destroy(DioLevel *level);

// Calls `report` with every problem, as "file:line: cause", and returns how many there were.
typedef void DioProblemFn(const char *message, void *user);
DIO_API int dio_level_check(const char *path, DioProblemFn *report, void *user);

// The level owns all that these calls return. The first scene made from its world runs in that
// world: see dio_scene_create.
DIO_API DioWorld *dio_level_world(const DioLevel *level);
DIO_API const DioSpawn *dio_level_spawns(const DioLevel *level, int *count);

// Every file that the level was read from, such as to watch for changes.
DIO_API const char *const *dio_level_files(const DioLevel *level, int *count);

// What loaded but is probably a slip, each as "file:line: warning: cause".
DIO_API const char *const *dio_level_warnings(const DioLevel *level, int *count);

// A property's value, or NULL.
DIO_API const char *dio_spawn_property(const DioSpawn *spawn, const char *key);

// A property as a number, in any locale; `fallback` if it is missing or is not one.
DIO_API float dio_spawn_number(const DioSpawn *spawn, const char *key, float fallback);

// The game's own property of the whole level, or of one of its tiles, or NULL.
DIO_API const char *dio_level_property(const DioLevel *level, const char *key);
DIO_API const char *dio_level_tile_property(const DioLevel *level, DioId tile, const char *key);

// The player's start: the last `player`, or else the first cell with a floor and no wall.
DIO_API const DioSpawn *dio_level_player(const DioLevel *level);

// The view that the level asks for, and a useful camera: the player's eye, or the whole room.
DIO_API DioView dio_level_view(const DioLevel *level);
DIO_API DioCamera dio_level_camera(const DioLevel *level, DioView view, int width, int height);

// The level's tiles by their characters, and its object pictures by number. 0 or NULL if unknown.
// The cells of a long ramp hold copies of its tile, with the same name and properties.
DIO_API DioId dio_level_tile(const DioLevel *level, const char *code);
DIO_API DioSheet *dio_level_sheet(const DioLevel *level, int number);

#endif
