// Each kind of object: its defaults, what is wrong for it, and its add, get and set calls.
#include "base/error.h"
#include "base/maths.h"
#include "world/face.h"

#include <string.h>

static bool in_range(float x, float low) {
    return x >= low && x <= MAX_COORDINATE;
}

static bool vec3_in_range(DioVec3 a, float low) {
    return in_range(a.x, low) && in_range(a.y, low) && in_range(a.z, low);
}

static const char *mapping_error(const DioMapping *mapping) {
    DioVec2 scale = mapping_scale(mapping);
    if (!vec3_in_range(vec3_at(scale, 1), 1e-3f))
        return "a texture's scale must be from a thousandth to a million";
    return vec3_in_range(vec3_at(mapping->offset, 0), -MAX_COORDINATE) &&
                   vec3_in_range(vec3_at(mapping->scroll, 0), -MAX_COORDINATE)
               ? NULL
               : "a texture's offset and scroll must be numbers, within a million of 0";
}

static const char *door_error(const DioDoor *door) {
    if ((unsigned)door->motion > DIO_DOOR_SWING || (unsigned)door->side > DIO_DOOR_BOTH ||
        (unsigned)door->start > DIO_START_CALL)
        return "a door's motion, side or start is not one that a door can have";
    return in_range(door->seconds, 0) && door->wait >= 0
               ? NULL
               : "a door's seconds and wait must be 0 or more";
}

static const char *tile_error(const DioTile *tile) {
    if ((unsigned)tile->form > DIO_TILE_DOOR || (unsigned)tile->span > DIO_SPAN_NORTH_SOUTH)
        return "a tile's form or span is unknown";
    if (!in_range(tile->height, 0) || !in_range(tile->floor_z, 0) || !in_range(tile->ceiling_z, 0))
        return "a tile's heights must be from 0 to a million";
    if (!vec3_in_range(vec3_at(tile->rise, 0), -MAX_COORDINATE))
        return "a tile's rise must be a number, within a million of 0";
    const char *fault = door_error(&tile->door);
    return fault ? fault : mapping_error(&tile->mapping);
}

static const char *shape_error(const DioShape *shape) {
    if ((unsigned)shape->form > DIO_SHAPE_BOX)
        return "a shape's form is unknown";
    // A wall may run any way.
    float least = shape->form == DIO_SHAPE_WALL ? -MAX_COORDINATE : 0;
    if (!vec3_in_range(shape->size, least) || shape->size.z < 0)
        return "a shape's size must be from 0 to a million";
    if (!in_range(shape->rise, -MAX_COORDINATE))
        return "a shape's rise must be a number, within a million of 0";
    if (shape->form == DIO_SHAPE_WALL && shape->rise != 0)
        return "only a floor or a box can have a rise";
    if (shape->form == DIO_SHAPE_BOX && shape->size.z + shape->rise < 0)
        return "a box's top cannot fall by more than its height";
    return isfinite(shape->opacity) ? mapping_error(&shape->mapping) : "opacity must be a number";
}

static const char *sprite_error(const DioSprite *sprite) {
    if (!in_range(sprite->scale, 0) || !in_range(sprite->shadow, 0))
        return "a sprite's scale and shadow must be from 0 to a million";
    DioVec3 others = {sprite->pivot.x, sprite->pivot.y, sprite->opacity};
    return vec3_in_range(others, -MAX_COORDINATE) ? NULL
                                                  : "a sprite's pivot and opacity must be numbers";
}

static const char *light_error(const DioLight *light) {
    if (!in_range(light->radius, 0) || !in_range(light->intensity, 0))
        return "a light's radius and intensity must be from 0 to a million";
    if (!vec3_in_range((DioVec3){light->flicker, light->cone, light->softness}, 0) ||
        !isfinite(light->pitch))
        return "a light's flicker, cone and softness must be 0 or more, and its pitch a number";
    return NULL;
}

const char *dio_object_error(const Object *object) {
    if (object->kind == DIO_KIND_TILE)
        return tile_error(&object->tile);
    if (!vec3_in_range(object->local.position, -MAX_COORDINATE) || !isfinite(object->local.angle))
        return "a position must be within a million units of the origin, and an angle a number";
    switch (object->kind) {
    case DIO_KIND_SHAPE:
        return shape_error(&object->shape);
    case DIO_KIND_SPRITE:
        return sprite_error(&object->sprite);
    case DIO_KIND_LIGHT:
        return light_error(&object->light);
    default:
        return NULL;
    }
}

DioVec2 dio_sprite_size(const DioWorld *world, const DioSprite *sprite) {
    const DioTexture *texture =
        sprite->sheet ? sprite->sheet->frames[0] : texture_or_white(world, sprite->texture);
    DioVec2 pixels = {(float)texture->levels[0].width, (float)texture->levels[0].height};
    return vec2_scale(pixels, sprite->scale / world->settings.texels);
}

DioBounds dio_object_own_bounds(const DioWorld *world, const Object *object) {
    DioVec3 at = object->pose.position;
    DioBounds bounds = {at, at};
    if (object->kind == DIO_KIND_SPRITE) {
        DioVec2 size = dio_sprite_size(world, &object->sprite), pivot = object->sprite.pivot;
        float reach = size.x * max_f(fabsf(pivot.x), fabsf(1 - pivot.x));
        bounds.low = vec3_sub(at, (DioVec3){reach, reach, size.y * (1 - pivot.y)});
        bounds.high = vec3_add(at, (DioVec3){reach, reach, size.y * pivot.y});
    } else if (object->kind == DIO_KIND_SHAPE) {
        Face faces[MAX_SHAPE_FACES];
        for (int i = dio_shape_faces(world, object, faces); i-- > 0;)
            for (int corner = 0; corner < 4; corner++) {
                bounds.low = vec3_min(bounds.low, face_corner(&faces[i], corner));
                bounds.high = vec3_max(bounds.high, face_corner(&faces[i], corner));
            }
    }
    return bounds;
}

static bool get(const DioWorld *world, DioId id, DioKind kind, void *description, size_t size) {
    const Object *object = world_object_of(world, id, kind);
    if (object)
        memcpy(description, (const char *)object + offsetof(Object, local), size);
    return object;
}

// ---- Tiles

DioTile dio_tile(DioTexture *texture) {
    return (DioTile){.texture = texture,
                     .height = 1,
                     .ceiling_z = 1,
                     .solid = true,
                     .mapping.scale = {1, 1},
                     .door.seconds = 0.4f};
}

static void note_steps(DioWorld *world, const DioTile *tile) {
    if (tile->floor_z != 0 || tile->ceiling_z != 1 || tile_is_ramp(tile))
        world->stepped = true;
}

DioId dio_tile_add(DioWorld *world, const DioTile *tile, DioError *error) {
    if (!world_given(world, error))
        return 0;
    if (world->objects[DIO_KIND_TILE].count == MAX_TILES)
        return dio_fail(error, DIO_ERROR_LIMIT, "no room for another tile: the limit is %d",
                        MAX_TILES);
    Object object = {.kind = DIO_KIND_TILE, .tile = *tile};
    if (!dio_door_keep_texts(world, &object.tile.door))
        return dio_out_of_memory(error);
    note_steps(world, tile);
    return dio_object_add(world, object, error);
}

bool dio_tile_get(const DioWorld *world, DioId id, DioTile *tile) {
    return get(world, id, DIO_KIND_TILE, tile, sizeof *tile);
}

void dio_tile_changed(DioWorld *world, const DioTile *old, const DioTile *tile) {
    note_steps(world, tile);
    world->grid_revision++;
    dio_note_cells_changed(world, (DioRect){0, 0, world->columns, world->rows});
    if (old->height != tile->height || old->floor_z != tile->floor_z ||
        old->ceiling_z != tile->ceiling_z || old->rise.x != tile->rise.x ||
        old->rise.y != tile->rise.y)
        for (int storey = 0; storey < world->storeys; storey++)
            dio_tree_update(world, storey, (DioRect){0, 0, world->columns, world->rows});
}

bool dio_tile_set(DioWorld *world, DioId id, const DioTile *tile) {
    DioTile old;
    if (!dio_tile_get(world, id, &old))
        return false;
    DioTile kept = *tile;
    if (!dio_door_keep_texts(world, &kept.door) ||
        !dio_object_describe(world, id, DIO_KIND_TILE, &kept, sizeof kept))
        return false;
    dio_tile_changed(world, &old, tile);
    return true;
}

// ---- Shapes

static DioShape shape_of(DioShapeForm form, DioTexture *texture, DioVec3 position, DioVec3 size) {
    return (DioShape){.position = position,
                      .form = form,
                      .size = size,
                      .texture = texture,
                      .tint = DIO_WHITE,
                      .opacity = 1,
                      .casts_shadow = true,
                      .solid = true,
                      .mapping.scale = {1, 1}};
}

DioShape dio_wall(DioTexture *texture, DioVec2 from, DioVec2 to) {
    return shape_of(DIO_SHAPE_WALL, texture, vec3_at(from, 0), vec3_at(vec2_sub(to, from), 1));
}

DioShape dio_floor(DioTexture *texture, DioVec3 corner, DioVec2 size) {
    return shape_of(DIO_SHAPE_FLOOR, texture, corner, vec3_at(size, 0));
}

DioShape dio_box(DioTexture *texture, DioVec3 corner, DioVec3 size) {
    return shape_of(DIO_SHAPE_BOX, texture, corner, size);
}

DioShape dio_pixel_floor(DioTexture *texture, DioVec3 corner, float angle, float texels) {
    // A NULL texture is drawn as one white pixel.
    const DioImage *image = texture ? dio_texture_image(texture) : &(DioImage){NULL, 1, 1, 1};
    DioShape shape = dio_floor(
        texture, corner, (DioVec2){(float)image->width / texels, (float)image->height / texels});
    shape.angle = angle;
    return shape;
}

DioShape dio_pixel_wall(DioTexture *texture, DioVec3 from, float angle, float texels) {
    DioShape shape = dio_pixel_floor(texture, from, angle, texels);
    shape.form = DIO_SHAPE_WALL;
    shape.size = (DioVec3){shape.size.x, 0, shape.size.y};
    return shape;
}

DioId dio_shape_add(DioWorld *world, const DioShape *shape, DioError *error) {
    return dio_object_add(world, (Object){.kind = DIO_KIND_SHAPE, .shape = *shape}, error);
}

bool dio_shape_get(const DioWorld *world, DioId id, DioShape *shape) {
    return get(world, id, DIO_KIND_SHAPE, shape, sizeof *shape);
}

bool dio_shape_set(DioWorld *world, DioId id, const DioShape *shape) {
    return dio_object_describe(world, id, DIO_KIND_SHAPE, shape, sizeof *shape);
}

// ---- Sprites

DioSprite dio_sprite(DioTexture *texture, DioVec3 position) {
    return (DioSprite){.position = position,
                       .texture = texture,
                       .scale = 1,
                       .pivot = {0.5f, 1},
                       .tint = DIO_WHITE,
                       .opacity = 1};
}

DioSprite dio_sheet_sprite(DioSheet *sheet, DioVec3 position) {
    DioSprite sprite = dio_sprite(NULL, position);
    sprite.sheet = sheet;
    sprite.pivot = dio_sheet_pivot(sheet);
    return sprite;
}

DioId dio_sprite_add(DioWorld *world, const DioSprite *sprite, DioError *error) {
    return dio_object_add(world, (Object){.kind = DIO_KIND_SPRITE, .sprite = *sprite}, error);
}

bool dio_sprite_get(const DioWorld *world, DioId id, DioSprite *sprite) {
    return get(world, id, DIO_KIND_SPRITE, sprite, sizeof *sprite);
}

bool dio_sprite_set(DioWorld *world, DioId id, const DioSprite *sprite) {
    Object *object = world_object_of(world, id, DIO_KIND_SPRITE);
    bool same_frame =
        object && object->sprite.sheet == sprite->sheet && object->sprite.frame == sprite->frame;
    if (!object || !dio_object_describe(world, id, DIO_KIND_SPRITE, sprite, sizeof *sprite))
        return false;
    if (!same_frame)
        object->animation = -1;
    return true;
}

bool dio_sprite_play(DioWorld *world, DioId id, const char *animation) {
    Object *object = world_object_of(world, id, DIO_KIND_SPRITE);
    const DioSheet *sheet = object ? object->sprite.sheet : NULL;
    int index = sheet && animation ? dio_sheet_find_animation(sheet, animation) : -1;
    if (!object || (animation && index < 0))
        return false;
    if (index >= 0 && index != object->animation) {
        object->animation_seconds = 0;
        object->sprite.frame = sheet->animations.items[index].steps[0].frame;
    }
    object->animation = index;
    return true;
}

// ---- Lights and props

DioLight dio_light(DioVec3 position, DioColor color, float radius) {
    return (DioLight){.position = position,
                      .color = color,
                      .radius = radius,
                      .intensity = 1,
                      .softness = 0.25f,
                      .casts_shadow = true};
}

DioId dio_light_add(DioWorld *world, const DioLight *light, DioError *error) {
    return dio_object_add(world, (Object){.kind = DIO_KIND_LIGHT, .light = *light}, error);
}

bool dio_light_get(const DioWorld *world, DioId id, DioLight *light) {
    return get(world, id, DIO_KIND_LIGHT, light, sizeof *light);
}

bool dio_light_set(DioWorld *world, DioId id, const DioLight *light) {
    return dio_object_describe(world, id, DIO_KIND_LIGHT, light, sizeof *light);
}

DioId dio_prop_add(DioWorld *world, DioVec3 position, float angle, DioError *error) {
    return dio_object_add(world, (Object){.kind = DIO_KIND_PROP, .local = {position, angle}},
                          error);
}
