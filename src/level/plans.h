// Things for a world, from keys. A plan starts as the defaults, takes keys from one or more places,
// later ones winning, and can then be placed any number of times.
#pragma once

#include "level/level.h"
#include "level/pictures.h"

// A prop, and where it is in the world.
typedef struct Prop {
    DioId id;
    DioVec3 position;
    float angle;
    float base; // of the storey that it is on
} Prop;

// What shapes, sprites, lights and props have in common.
typedef struct Traits {
    const char *name;
    const Prop *prop; // that it is part of
    float hot_zone;
    bool click_through, hidden;
} Traits;

// The built-in pictures (builtin.c): the default floor, and what shows for an object without one.
DioTexture *dio_grass(LevelBuilder *builder);
DioTexture *dio_marker(LevelBuilder *builder);

// The `game.KEY` keys over inherited properties.
PropertyList dio_take_properties(Keys *keys, PropertyList inherited);

// ---- Tiles and shapes (surfaces.c)

typedef struct TilePlan {
    DioTile tile;
    const char *name;
    const char *top, *side; // codes of other tiles, which may not exist yet
    PropertyList properties;
} TilePlan;

TilePlan dio_take_tile(LevelBuilder *builder, Keys *keys, Picture *picture);

// Adds the tile under a code, which may be NULL. Its top and side wait for dio_link_tile.
DioId dio_place_tile(LevelBuilder *builder, const TilePlan *plan, const char *code);
void dio_link_tile(LevelBuilder *builder, DioId id, const TilePlan *plan);

// Reports a code that is unknown, and gives 0 for it.
DioId dio_find_tile(LevelBuilder *builder, const char *code);

extern const char *const dio_face_keys[DIO_BOX_FACE_COUNT]; // by DioBoxFace

// Covers `shape` with a tile, changes it as the keys say, and adds it. The
// key `z` is added to its height.
typedef enum ShapeKind {
    SHAPE_PLAIN,
    SHAPE_FIXED,  // it has its texture's size, and so takes no height
    SHAPE_STAIRS, // a flight that fills a box
} ShapeKind;
DioId dio_place_shape(LevelBuilder *builder, Keys *keys, DioShape shape, DioId tile,
                      ShapeKind kind);
void dio_place_pixel_shape(LevelBuilder *builder, Keys *keys, DioShapeForm form, DioVec3 corner,
                           float angle, DioId id);

// ---- Objects, lights and props (objects.c). `at` is added to a plan's own position.

typedef struct ObjectPlan {
    DioSpawn spawn;
    DioSprite sprite; // with no picture it shows as a marker
    DioSheet *sheet;  // that the picture is from, even if it has one frame
    const char *animation;
    Traits traits;
} ObjectPlan;

ObjectPlan dio_object_plan(void);
void dio_take_picture(Keys *keys, Picture *picture, ObjectPlan *plan);
void dio_take_object(LevelBuilder *builder, Keys *keys, ObjectPlan *plan);
void dio_place_object(LevelBuilder *builder, const ObjectPlan *plan, DioVec3 at);

// Adds only the object's picture, which the game is not told of.
void dio_place_picture(LevelBuilder *builder, const ObjectPlan *plan, DioVec3 at);

// Remembers a name that makes no player but looks meant to, for a warning if the level has none.
void dio_suspect_player(LevelBuilder *builder, const char *name);

typedef struct LightPlan {
    DioLight light;
    Traits traits;
} LightPlan;

LightPlan dio_light_plan(DioColor color, float radius);
void dio_take_light(LevelBuilder *builder, Keys *keys, LightPlan *plan);
void dio_place_light(LevelBuilder *builder, const LightPlan *plan, DioVec3 at);

// Adds the prop that `spawn` starts to describe, on a storey with that `base`. Its parts name it by
// `code`. NULL after a problem.
const Prop *dio_place_prop(LevelBuilder *builder, Keys *keys, const char *code, DioSpawn spawn,
                           float base);

// Adds the key `z` to a position that stands on a storey's base.
void dio_take_height(Keys *keys, DioVec3 *position);
void dio_take_traits(LevelBuilder *builder, Keys *keys, Traits *traits);

// Whether the level may have this many more shapes, objects or lights.
bool dio_has_room(LevelBuilder *builder, int more);

// Gives a new thing its traits, or reports `error` if its id is 0.
void dio_apply_traits(LevelBuilder *builder, DioId id, const Traits *traits, const DioError *error);

// Adds the last player, or chooses a start for lack of one.
void dio_place_player(LevelBuilder *builder);

// ---- Storeys and ramps (storeys.c). Storeys count from 1.

enum { WORLD_BYTES_PER_CELL = 24 };
#define STOREY_HEIGHTS ((Range){1e-3f, 1000, false})

// Gives the world the builder's storey height, and at least this many storeys.
bool dio_reach_storey(LevelBuilder *builder, int storey);
float dio_storey_base(const LevelBuilder *builder, int storey);
bool dio_take_storey(LevelBuilder *builder, Keys *keys, int *storey);

// The height of a storey's floor at a point, or of its base where it has none.
float dio_floor_height(const DioWorld *world, int storey, DioVec2 point);

// Whether a point is within the blocks, or under the raised floors. One on a face is not.
bool dio_is_inside_tiles(const DioWorld *world, DioLayer layer, DioVec3 point);

// Makes each run of like ramp cells climb as one. Call it once a storey's floors are laid.
void dio_join_ramps(LevelBuilder *builder, int storey);

// ---- Doors and movers (motion.c)

// Takes `door` and the keys that go with it. The tile's span must be set.
void dio_take_door(LevelBuilder *builder, Keys *keys, DioTile *tile);

// Takes `move` and the keys that go with it. False if they make no mover.
bool dio_take_mover(LevelBuilder *builder, Keys *keys, DioMover *mover);
void dio_place_mover(LevelBuilder *builder, DioId id, const DioMover *mover);

void dio_note_carried_key(LevelBuilder *builder, const DioSpawn *spawn);
void dio_warn_of_misspelt_keys(LevelBuilder *builder);
