// Tiles and shapes, from keys.
#include "level/plans.h"

TilePlan dio_take_tile(Keys *keys, Picture *picture) {
    TilePlan plan = {.tile = dio_tile(NULL)};
    DioTile *tile = &plan.tile;
    bool thin = false, door = false;
    dio_take_number(keys, "height", FROM_ZERO, &tile->height);
    dio_take_switch(keys, "thin", &thin);
    dio_take_switch(keys, "door", &door);
    tile->form = door ? DIO_TILE_DOOR : thin ? DIO_TILE_THIN : DIO_TILE_BLOCK;
    const char *span = dio_take(keys, "span");
    int way = DIO_SPAN_AUTO;
    if (span)
        dio_parse_choice(keys->loader, "span", span, "auto, ew, ns", &way);
    tile->span = (DioSpan)way;
    dio_take_number(keys, "floor_z", FROM_ZERO, &tile->floor_z);
    dio_take_number(keys, "ceiling_z", FROM_ZERO, &tile->ceiling_z);
    dio_take_text(keys, "top", &plan.top);
    dio_take_text(keys, "side", &plan.side);
    dio_take_switch(keys, "self_lit", &tile->self_lit);
    dio_take_switch(keys, "solid", &tile->solid);
    dio_take_text(keys, "name", &plan.name);

    plan.properties = dio_take_properties(keys, plan.properties);

    const char *animation;
    tile->sheet = dio_take_sheet(keys, picture, false, &animation);
    tile->texture =
        tile->sheet ? dio_sheet_frame(tile->sheet, 0) : dio_picture_texture(keys->loader, picture);
    return plan;
}

DioId dio_place_tile(LevelBuilder *builder, const TilePlan *plan, const char *code) {
    DioError error;
    DioId id = dio_tile_add(builder->level->world, &plan->tile, &error);
    dio_apply_traits(builder, id, &(Traits){.name = plan->name}, &error);
    if (plan->properties.count > 0)
        dio_keep_named(builder->loader, &builder->level->tile_properties, dio_digits(id).text,
                       &plan->properties, sizeof plan->properties);
    if (code)
        dio_keep_named(builder->loader, &builder->level->tiles, code, &id, sizeof id);
    return id;
}

DioId dio_find_tile(LevelBuilder *builder, const char *code) {
    const DioId *id = dio_names_get(&builder->level->tiles, code);
    if (!id && !builder->tiles_lost)
        dio_report(builder->loader, "unknown code '%s': no tile has it", code);
    return id ? *id : 0;
}

// Changes `texture` to that of the tile with this code, if there is a code.
static void borrow_texture(LevelBuilder *builder, const char *code, DioTexture **texture) {
    DioTile tile;
    if (code && dio_tile_get(builder->level->world, dio_find_tile(builder, code), &tile))
        *texture = tile.texture;
}

void dio_link_tile(LevelBuilder *builder, DioId id, const TilePlan *plan) {
    DioTile tile = plan->tile;
    borrow_texture(builder, plan->top, &tile.top);
    borrow_texture(builder, plan->side, &tile.side);
    dio_tile_set(builder->level->world, id, &tile);
}

const char *const dio_face_keys[DIO_BOX_FACE_COUNT] = {"north", "east", "south", "west", "top"};

static void take_form_keys(LevelBuilder *builder, Keys *keys, DioShape *shape, bool fixed) {
    if (shape->form != DIO_SHAPE_FLOOR && !fixed)
        dio_take_number(keys, "height", ABOVE_ZERO, &shape->size.z);
    float sides = 1;
    if (shape->form == DIO_SHAPE_WALL)
        dio_take_number(keys, "sides", WHOLE(1, 2), &sides);
    else
        dio_take_number(keys, "angle", ANY_NUMBER, &shape->angle);
    shape->two_sided = sides == 2;
    for (int face = 0; shape->form == DIO_SHAPE_BOX && face < DIO_BOX_FACE_COUNT; face++)
        borrow_texture(builder, dio_take(keys, dio_face_keys[face]), &shape->faces[face]);
}

void dio_place_shape(LevelBuilder *builder, Keys *keys, DioShape shape, DioId tile_id, bool fixed) {
    DioTile tile = dio_tile(NULL);
    dio_tile_get(builder->level->world, tile_id, &tile);
    shape.texture = tile.texture;
    shape.sheet = tile.sheet;
    shape.faces[DIO_BOX_TOP] = tile.top;
    shape.self_lit = tile.self_lit;
    shape.solid = tile.solid;

    Traits traits = {0};
    dio_take_number(keys, "z", ANY_NUMBER, &shape.position.z);
    take_form_keys(builder, keys, &shape, fixed);
    dio_take_switch(keys, "repeat", &shape.repeat);
    dio_take_color(keys, "tint", &shape.tint);
    dio_take_number(keys, "opacity", FRACTION, &shape.opacity);
    dio_take_switch(keys, "self_lit", &shape.self_lit);
    dio_take_switch(keys, "solid", &shape.solid);
    dio_take_switch(keys, "casts_shadow", &shape.casts_shadow);
    dio_take_traits(builder, keys, &traits);

    DioError error;
    if (dio_has_room(builder))
        dio_apply_traits(builder, dio_shape_add(builder->level->world, &shape, &error), &traits,
                         &error);
}

void dio_place_pixel_shape(LevelBuilder *builder, Keys *keys, DioShapeForm form, DioVec3 corner,
                           float angle, DioId id) {
    const DioWorld *world = builder->level->world;
    DioTile tile = {0};
    dio_tile_get(world, id, &tile);
    // A tile lacks a texture only after a problem, and then any will do to check the keys.
    DioTexture *texture = tile.texture ? tile.texture : dio_grass(builder);
    float texels = dio_world_settings(world).texels;
    if (texture)
        dio_place_shape(builder, keys,
                        form == DIO_SHAPE_WALL ? dio_pixel_wall(texture, corner, angle, texels)
                                               : dio_pixel_floor(texture, corner, angle, texels),
                        id, true);
}
