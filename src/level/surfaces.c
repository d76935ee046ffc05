// Tiles and shapes, from keys.
#include "base/maths.h"
#include "level/plans.h"

static void take_mapping(Keys *keys, DioMapping *mapping) {
    const Range scales = {1e-3f, 1e6f, false};
    const char *scale = dio_take(keys, "texture_scale");
    float both;
    const char *end = scale ? dio_scan_number(scale, &both) : NULL;
    if (end && !*end && dio_parse_number(keys->loader, "texture_scale", scale, scales, &both))
        mapping->scale = (DioVec2){both, both};
    else if (scale && !(end && !*end))
        dio_take_pair(keys, "texture_scale", scales, &mapping->scale);
    dio_take_pair(keys, "texture_offset", ANY_NUMBER, &mapping->offset);
    dio_take_pair(keys, "texture_scroll", ANY_NUMBER, &mapping->scroll);
    dio_take_switch(keys, "keep_proportions", &mapping->keep_proportions);
}

// ---- Tiles

static void take_ramp(LevelBuilder *builder, Keys *keys, DioTile *tile) {
    static const DioVec2 ways[] = {{1, 0},        {0, -1},        {-1, 0},       {0, 1},
                                   {0.5f, -0.5f}, {-0.5f, -0.5f}, {-0.5f, 0.5f}, {0.5f, 0.5f}};
    int way = 0;
    bool climbs = dio_take_choice(
        keys, "climbs", "east, north, west, south, northeast, northwest, southwest, southeast",
        &way);
    float rise = builder->storey_height;
    if (!climbs && keys->shared)
        dio_keys_leave(keys, "rise", "say which way the ramp goes up, as with climbs = east");
    else if (dio_take_number(keys, "rise", ABOVE_ZERO, &rise) || climbs)
        tile->rise = vec2_scale(ways[way], rise);
    builder->has_ramps |= tile->rise.x != 0 || tile->rise.y != 0;
}

TilePlan dio_take_tile(LevelBuilder *builder, Keys *keys, Picture *picture) {
    TilePlan plan = {.tile = dio_tile(NULL)};
    DioTile *tile = &plan.tile;
    bool thin = false;
    dio_take_number(keys, "height", FROM_ZERO, &tile->height);
    dio_take_switch(keys, "thin", &thin);
    tile->form = thin ? DIO_TILE_THIN : DIO_TILE_BLOCK;
    int span;
    if (dio_take_choice(keys, "span", "auto, ew, ns", &span))
        tile->span = (DioSpan)span;
    dio_take_door(builder, keys, tile);
    dio_take_number(keys, "floor_z", FROM_ZERO, &tile->floor_z);
    dio_take_number(keys, "ceiling_z", FROM_ZERO, &tile->ceiling_z);
    take_ramp(builder, keys, tile);
    take_mapping(keys, &tile->mapping);
    dio_take_text(keys, "top", &plan.top);
    dio_take_text(keys, "side", &plan.side);
    dio_take_switch(keys, "self_lit", &tile->self_lit);
    dio_take_switch(keys, "solid", &tile->solid);
    dio_take_switch(keys, "paths_avoid", &tile->paths_avoid);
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

// ---- Shapes

const char *const dio_face_keys[DIO_BOX_FACE_COUNT] = {"north", "east", "south", "west", "top"};

static void take_form_keys(LevelBuilder *builder, Keys *keys, DioShape *shape, ShapeKind kind) {
    if (shape->form != DIO_SHAPE_FLOOR && kind != SHAPE_FIXED)
        dio_take_number(keys, "height", dio_find_key(keys, "rise") ? FROM_ZERO : ABOVE_ZERO,
                        &shape->size.z);
    float sides = 1;
    if (shape->form == DIO_SHAPE_WALL)
        dio_take_number(keys, "sides", WHOLE(1, 2), &sides);
    else
        dio_take_number(keys, "angle", ANY_NUMBER, &shape->angle);
    shape->two_sided = sides == 2;
    for (int face = 0; shape->form == DIO_SHAPE_BOX && face < DIO_BOX_FACE_COUNT; face++)
        borrow_texture(builder, dio_take(keys, dio_face_keys[face]), &shape->faces[face]);
}

// Turns a floor or box counterclockwise within its own outline. Its sides keep their textures.
static void turn_a_quarter(DioShape *shape) {
    DioShape old = *shape;
    shape->position =
        vec3_from_pose(old.position, dio_forward(old.angle), (DioVec3){0, old.size.y, 0});
    shape->angle += 90;
    shape->size = (DioVec3){old.size.y, old.size.x, old.size.z};
    for (int face = 0; face < DIO_BOX_TOP; face++)
        shape->faces[(face + 1) % DIO_BOX_TOP] = old.faces[face];
}

static void take_slope(Keys *keys, DioShape *shape, ShapeKind kind) {
    if (kind != SHAPE_STAIRS && !dio_take_number(keys, "rise", ANY_NUMBER, &shape->rise) &&
        !dio_find_key(keys, "rise")) {
        dio_keys_need(keys, "climbs", "needs rise= on its row");
        return;
    }
    if (shape->form == DIO_SHAPE_BOX && shape->size.z + shape->rise < 0) {
        dio_report(keys->loader, "rise=%g takes the top below the foot: make height %g or more",
                   (double)shape->rise, (double)-shape->rise);
        shape->rise = 0;
    }
    int quarters = 0;
    dio_take_choice(keys, "climbs", "east, north, west, south", &quarters);
    while (quarters-- > 0)
        turn_a_quarter(shape);
}

// 0 if there is no room, and `error` is then left as it is.
static DioId add_stairs(LevelBuilder *builder, Keys *keys, const DioShape *box, DioError *error) {
    const float usual_step = 0.125f;
    float steps = min_f(ceilf(box->size.z / usual_step - 1e-3f), DIO_MAX_STEPS);
    dio_take_number(keys, "steps", WHOLE(1, DIO_MAX_STEPS), &steps);
    int count = max_i((int)steps, 1);
    return dio_has_room(builder, count) ? dio_stairs_add(builder->level->world, box, count, error)
                                        : 0;
}

DioId dio_place_shape(LevelBuilder *builder, Keys *keys, DioShape shape, DioId tile_id,
                      ShapeKind kind) {
    DioWorld *world = builder->level->world;
    DioTile tile = dio_tile(NULL);
    dio_tile_get(world, tile_id, &tile);
    shape.texture = tile.texture;
    shape.sheet = tile.sheet;
    shape.faces[DIO_BOX_TOP] = tile.top;
    shape.self_lit = tile.self_lit;
    shape.solid = tile.solid;
    shape.mapping = tile.mapping;
    if (kind == SHAPE_STAIRS) {
        shape.size.z = builder->storey_height;
        shape.repeat = true;
    }

    Traits traits = {0};
    dio_take_height(keys, &shape.position);
    take_form_keys(builder, keys, &shape, kind);
    if (shape.form != DIO_SHAPE_WALL)
        take_slope(keys, &shape, kind);
    dio_take_switch(keys, "repeat", &shape.repeat);
    take_mapping(keys, &shape.mapping);
    dio_take_color(keys, "tint", &shape.tint);
    dio_take_number(keys, "opacity", FRACTION, &shape.opacity);
    dio_take_switch(keys, "self_lit", &shape.self_lit);
    dio_take_switch(keys, "solid", &shape.solid);
    dio_take_switch(keys, "casts_shadow", &shape.casts_shadow);
    dio_take_traits(builder, keys, &traits);
    DioMover mover;
    bool moves = dio_take_mover(builder, keys, &mover);

    DioError error;
    if (!dio_has_room(builder, 1))
        return 0;
    DioId id = kind == SHAPE_STAIRS ? add_stairs(builder, keys, &shape, &error)
                                    : dio_shape_add(world, &shape, &error);
    if (!builder->full)
        dio_apply_traits(builder, id, &traits, &error);
    if (moves)
        dio_place_mover(builder, id, &mover);
    return id;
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
                        id, SHAPE_FIXED);
}
