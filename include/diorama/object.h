// What stands in a world, on or off the grid: shapes, sprites, lights, and props that group them.
//
//     DioSprite tree = dio_sprite(texture, (DioVec3){3.5f, 2.5f, 0});   // defaults filled in
//     tree.scale = 2;
//     DioId id = dio_sprite_add(world, &tree, &error);
//
// A get or set call returns false if the id is not of its kind, or a value is not a finite number.
#ifndef DIORAMA_OBJECT_H
#define DIORAMA_OBJECT_H

#include <diorama/world.h>

// ---- Shapes

typedef enum DioShapeForm { DIO_SHAPE_WALL, DIO_SHAPE_FLOOR, DIO_SHAPE_BOX } DioShapeForm;

// The faces of a box, named as they lie before it is turned.
typedef enum DioBoxFace {
    DIO_BOX_NORTH,
    DIO_BOX_EAST,
    DIO_BOX_SOUTH,
    DIO_BOX_WEST,
    DIO_BOX_TOP,
    DIO_BOX_FACE_COUNT
} DioBoxFace;

typedef struct DioShape {
    DioVec3 position; // the foot of a wall's left end, or the north-west corner of a floor or box
    float angle;      // turns it about `position`
    DioShapeForm form;
    DioVec3 size; // width, depth and height; a wall runs to the far corner of that width and depth
    DioTexture *texture;
    DioTexture *faces[DIO_BOX_FACE_COUNT]; // for a box; NULL for `texture`
    DioSheet *sheet;   // if set, its first animation plays in place of `texture`
    DioColor tint;     // multiplies the texels: white
    float opacity;     // 1
    bool two_sided;    // a wall is otherwise seen only from where it runs left to right
    bool repeat;       // the texture repeats each unit, in place of stretching once
    bool self_lit;     // shows its texels unchanged, whatever the light
    bool casts_shadow; // true
    bool solid;        // stops bodies: true
    float rise; // slopes a floor or a box's top: how much higher its east edge is than its west,
                // before it is turned. A slope is seen only from the side that faces up: 0
    DioMapping mapping;
} DioShape;

// A wall is 1 high, and is seen from one side. If you list a room's walls clockwise they all face
// inward, so the room view looks in through the near ones.
DIO_API DioShape dio_wall(DioTexture *texture, DioVec2 from, DioVec2 to);
DIO_API DioShape dio_floor(DioTexture *texture, DioVec3 corner, DioVec2 size);
DIO_API DioShape dio_box(DioTexture *texture, DioVec3 corner, DioVec3 size);

// A wall or floor as large as its texture, at `texels` pixels a unit. The top row runs along
// `angle`.
DIO_API DioShape dio_pixel_wall(DioTexture *texture, DioVec3 from, float angle, float texels);
DIO_API DioShape dio_pixel_floor(DioTexture *texture, DioVec3 corner, float angle, float texels);

DIO_API DioId dio_shape_add(DioWorld *world, const DioShape *shape, DioError *error);
DIO_API bool dio_shape_get(const DioWorld *world, DioId id, DioShape *shape);
DIO_API bool dio_shape_set(DioWorld *world, DioId id, const DioShape *shape);

#define DIO_MAX_STEPS 256

// Adds a flight of stairs that fills a box and climbs to its full height at the east end, before it
// is turned. It is a prop with a box for each step. With `steps` 0, each is at most 0.125 high.
DIO_API DioId dio_stairs_add(DioWorld *world, const DioShape *box, int steps, DioError *error);

// ---- Sprites stand upright, parallel to the screen. Lights reach them from either side.

typedef struct DioSprite {
    DioVec3 position;
    float angle;         // where it faces, which chooses a sheet's direction
    DioTexture *texture; // shown unless there is a sheet
    DioSheet *sheet;
    int frame;     // of the sheet; changing it stops the animation
    float scale;   // 1
    DioVec2 pivot; // the point of the picture that is at `position`: (0.5, 1), the bottom middle
    DioColor tint; // multiplies the texels: white
    float opacity; // 1
    float shadow;  // radius of a contact shadow on the floor beneath: 0, none
    bool flipped;  // left to right
    bool self_lit; // shows its texels unchanged, whatever the light
} DioSprite;

DIO_API DioSprite dio_sprite(DioTexture *texture, DioVec3 position);

// Its pivot is the sheet's: see dio_sheet_pivot.
DIO_API DioSprite dio_sheet_sprite(DioSheet *sheet, DioVec3 position);

DIO_API DioId dio_sprite_add(DioWorld *world, const DioSprite *sprite, DioError *error);
DIO_API bool dio_sprite_get(const DioWorld *world, DioId id, DioSprite *sprite);
DIO_API bool dio_sprite_set(DioWorld *world, DioId id, const DioSprite *sprite);

// Starts an animation of the sprite's sheet, unless it is already running; NULL stops it.
// False if the sheet has none of that name.
DIO_API bool dio_sprite_play(DioWorld *world, DioId id, const char *animation);

// ---- Lights add color x intensity x (1 - distance^2 / radius^2)^2 to what they reach.

typedef struct DioLight {
    DioVec3 position;
    float angle; // where a spotlight points
    DioColor color;
    float radius;
    float intensity;   // 1
    float flicker;     // 0 to 1: how much of the intensity wavers like a flame: 0
    float cone;        // a spotlight's whole opening in degrees: 0, which shines all round
    float softness;    // the outer part of the cone's angle over which it fades: 0.25
    float pitch;       // degrees that a spotlight points above level: 0
    bool casts_shadow; // true; without, it shines through everything and on both sides
    bool on_camera;    // `position` and `angle` are relative to the camera that draws it
} DioLight;

DIO_API DioLight dio_light(DioVec3 position, DioColor color, float radius);

DIO_API DioId dio_light_add(DioWorld *world, const DioLight *light, DioError *error);
DIO_API bool dio_light_get(const DioWorld *world, DioId id, DioLight *light);
DIO_API bool dio_light_set(DioWorld *world, DioId id, const DioLight *light);

// ---- Props draw nothing themselves. What is attached to one is picked and outlined as the prop.

DIO_API DioId dio_prop_add(DioWorld *world, DioVec3 position, float angle, DioError *error);

// ---- Any object

typedef enum DioKind {
    DIO_KIND_NONE, // no such object, or it was removed
    DIO_KIND_TILE,
    DIO_KIND_SHAPE,
    DIO_KIND_SPRITE,
    DIO_KIND_LIGHT,
    DIO_KIND_PROP,
} DioKind;

DIO_API DioKind dio_object_kind(const DioWorld *world, DioId id);

// Lists the objects of a kind. Removing one renumbers the others.
DIO_API int dio_object_count(const DioWorld *world, DioKind kind);
DIO_API DioId dio_object_at(const DioWorld *world, DioKind kind, int index);

// Removes an object and all that is attached to it. Tiles stay as long as their world.
DIO_API void dio_object_remove(DioWorld *world, DioId id);

// Position and angle are relative to the parent, if there is one, with x ahead of it and y to its
// right.
DIO_API DioVec3 dio_object_position(const DioWorld *world, DioId id);
DIO_API float dio_object_angle(const DioWorld *world, DioId id);

// In a scene, solid shapes that are placed up to 4 units and 45 degrees from where they were carry
// and push bodies in the next step, and stop for one that has nowhere to go.
DIO_API bool dio_object_place(DioWorld *world, DioId id, DioVec3 position, float angle);

// Makes `id` move, turn, hide and be removed with `parent`; a parent of 0 detaches it. Its position
// and angle keep their values, which are now relative to the new parent. False for a tile, or if it
// would make a loop.
DIO_API bool dio_object_attach(DioWorld *world, DioId id, DioId parent);
DIO_API DioId dio_object_parent(const DioWorld *world, DioId id);

// The name is copied. An object without one has "". Finding gives the oldest of that name, or 0.
DIO_API bool dio_object_set_name(DioWorld *world, DioId id, const char *name);
DIO_API const char *dio_object_name(const DioWorld *world, DioId id);
DIO_API DioId dio_object_find(const DioWorld *world, const char *name);

// A hidden object is not drawn, picked or collided with, and gives no light or shadow.
DIO_API void dio_object_set_hidden(DioWorld *world, DioId id, bool hidden);
DIO_API bool dio_object_hidden(const DioWorld *world, DioId id);

// Picks pass through a click-through object to what is behind it.
DIO_API void dio_object_set_click_through(DioWorld *world, DioId id, bool click_through);

// Makes a small object easier to click: picks also hit it within `margin` units of its box.
DIO_API void dio_object_set_hot_zone(DioWorld *world, DioId id, float margin);

typedef struct DioBounds {
    DioVec3 low, high;
} DioBounds;

// The box in the world round an object and all that is attached to it.
DIO_API DioBounds dio_object_bounds(const DioWorld *world, DioId id);

// The box round the grid and every shape and sprite.
DIO_API DioBounds dio_world_bounds(const DioWorld *world);

#endif
