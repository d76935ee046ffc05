// A loaded level, and one that is being built from its files, whatever their format.
#pragma once

#include "level/int_map.h"
#include "level/loader.h"

#include <diorama/level.h>
#include <diorama/mover.h>
#include <diorama/object.h>

// How the level asks to be seen. NAN leaves a value to the camera.
typedef struct Viewpoint {
    DioView view;
    bool view_given;
    float fov, room_angle, room_zoom, room_squash;
    DioVec3 room_center;
} Viewpoint;

// The game's own properties of one thing.
typedef struct PropertyList {
    const DioProperty *items;
    int count;
} PropertyList;

// A property's value, or NULL.
const char *dio_find_property(PropertyList list, const char *key);

struct DioLevel {
    DioWorld *world;
    ARRAY(DioSpawn) spawns;
    DioSpawn player;
    Viewpoint viewpoint;
    Names tiles;    // code -> DioId
    Names pictures; // number, in decimal -> DioSheet
    PropertyList properties;
    Names tile_properties; // id, in decimal -> PropertyList
    Kept kept;             // all that the fields above point to
};

const DioLevel *dio_level_or_empty(const DioLevel *level);

// The name of a key that unlocks something, and where it is first written.
typedef struct KeyName {
    const char *name;
    FilePlace place;
} KeyName;

typedef struct KeyNames {
    KeyName items[DIO_MAX_KEYS];
    int count;
} KeyNames;

typedef struct LevelBuilder {
    Loader *loader;
    DioLevel *level;
    bool tiles_lost;            // their file could not be read, so no code is called unknown
    bool ambient_given;         // by the level, which otherwise leaves it to its lights
    bool full;                  // of shapes, objects and lights, and that has been reported
    struct ObjectPlan *player;  // the last so far (objects.c)
    const char *near_player;    // the first name that may have been meant to make a player
    FilePlace player_place;     // of the player, or else of that name
    Names props;                // code -> Prop (objects.c)
    DioTexture *marker, *grass; // made when first needed (builtin.c)
    float storey_height;
    bool has_ramps;               // among its tiles
    IntMap ramp_pieces;           // a RampPiece's hash -> DioId (storeys.c)
    Names sounds;                 // the files that have been found (motion.c)
    KeyNames locks, carried_keys; // that doors and movers need, and that objects are
} LevelBuilder;

// Loads with a new loader, and closes it. NULL if there were any problems.
DioLevel *dio_load_level(Loader *loader, const char *path);

// The same, but the level is not kept, and `warn`, which may be NULL, gets its warnings.
void dio_check_level(Loader *loader, const char *path, DioProblemFn *warn);

// Calls `visit` with each path, as dio_file_stamp takes it, whose change could change the level:
// the files that were read, and those that would be if they appeared.
void dio_level_inputs(const DioLevel *level, NameFn *visit, void *user);
