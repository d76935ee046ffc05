// A map's objects as shapes, lights, props, sprites and the game's entities.
#include "base/color.h"
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { ELLIPSE_WALLS = 16 };

typedef struct Placing {
    TiledMap *map;
    const MapLayer *layer;
    MapObject object;
    Keys keys;
    const Prop *prop; // that it is part of, and so counts its place from
} Placing;

static bool is_class(const MapObject *object, const char *name) {
    return object->class_name && strcmp(object->class_name, name) == 0;
}

// ---- Places

// From pixels along the object's own turned axes to units in the world, or from its prop.
static DioVec2 locate(const Placing *placing, DioVec2 offset) {
    const TiledMap *map = placing->map;
    const MapObject *object = &placing->object;
    DioVec2 pixels = vec2_add(vec2_add(object->position, placing->layer->offset),
                              vec2_turn(offset, dio_forward(-object->rotation)));
    DioVec2 point = {pixels.x / (float)map->tile_width - (float)map->area.x,
                     pixels.y / (float)map->tile_height - (float)map->area.y};
    const Prop *prop = placing->prop;
    return prop ? vec2_turn(vec2_sub(point, vec3_xy(prop->position)), dio_forward(-prop->angle))
                : point;
}

// A point of the object's rectangle, from 0, 0 at its top left to 1, 1.
static DioVec2 point_at(const Placing *placing, float across, float down) {
    const MapObject *object = &placing->object;
    DioVec2 offset = {across * object->size.x, down * object->size.y};
    if (object->art) {
        const Tileset *tileset = object->art->tileset;
        const DioImage *image = &object->art->image;
        offset.x +=
            object->size.x * ((float)tileset->offset_x / (float)image->width - tileset->anchor.x);
        offset.y +=
            object->size.y * ((float)tileset->offset_y / (float)image->height - tileset->anchor.y);
    }
    return locate(placing, offset);
}

static float angle_of(const Placing *placing) {
    return 0 - placing->object.rotation - (placing->prop ? placing->prop->angle : 0);
}

static DioVec2 size_in_cells(const Placing *placing) {
    return (DioVec2){placing->object.size.x / (float)placing->map->tile_width,
                     placing->object.size.y / (float)placing->map->tile_height};
}

static DioVec3 on_floor(const Placing *placing, DioVec2 point) {
    const DioWorld *world = placing->map->builder->level->world;
    return vec3_at(point,
                   placing->prop ? 0 : dio_floor_height(world, floor_i(point.x), floor_i(point.y)));
}

// ---- Pictures

// A tile object's own picture, which is `width` pixels wide, or as wide as the tile for 0.
static Picture *tile_picture(Placing *placing, uint32_t flips, int width) {
    TiledMap *map = placing->map;
    SourceTile *art = placing->object.art;
    char name[64];
    snprintf(name, sizeof name, "%p %x %d", (void *)art, (unsigned)flips, width);
    Picture *const *known = dio_names_get(&map->object_pictures, name);
    if (known)
        return *known;
    CellPart part = dio_tiled_whole_part(map, art, flips);
    Picture *picture = dio_tiled_paint(map, &part, 1, width, width ? art->image.height : 0);
    dio_keep_named(map->loader, &map->object_pictures, name, &picture, sizeof(Picture *));
    return picture;
}

// The tile that covers a shape: from `texture`, its own tile, or `char`. With none it is white.
static DioId take_cover(Placing *placing) {
    Loader *loader = placing->map->loader;
    Keys *keys = &placing->keys;
    Picture *picture = dio_tiled_take_texture(
        keys, placing->object.art ? tile_picture(placing, placing->object.flips, 0) : NULL);
    if (!picture) {
        const char *code = dio_take(keys, "char");
        return code ? dio_find_tile(placing->map->builder, code) : 0;
    }
    const char *animation;
    DioSheet *sheet = dio_take_sheet(keys, picture, true, &animation);
    TilePlan plan = {.tile = dio_tile(sheet ? dio_sheet_frame(sheet, 0) : NULL)};
    plan.tile.sheet = animation ? sheet : NULL;
    char name[32];
    snprintf(name, sizeof name, "%p", (void *)sheet);
    const DioId *known = dio_names_get(&placing->map->shape_tiles, name);
    DioId tile = known ? *known : dio_place_tile(placing->map->builder, &plan, NULL);
    if (!known)
        dio_keep_named(loader, &placing->map->shape_tiles, name, &tile, sizeof tile);
    return tile;
}

static void apply_layer_tint(const MapLayer *layer, DioColor *tint, float *opacity) {
    *tint = layer->tint | DIO_BLACK;
    *opacity = (float)color_alpha(layer->tint) / 255;
}

// ---- Shapes

static void place_shape(Placing *placing, DioShape shape, DioId cover) {
    apply_layer_tint(placing->layer, &shape.tint, &shape.opacity);
    dio_place_shape(placing->map->builder, &placing->keys, shape, cover, false);
}

// A rectangle or an ellipse goes clockwise, and so is seen from inside.
static DioVec2 outline_point(const Placing *placing, int index) {
    const MapObject *object = &placing->object;
    if (object->points)
        return locate(placing, object->points[index % object->point_count]);
    if (object->art) // along its bottom edge
        return point_at(placing, (float)index, 1);
    if (!object->ellipse)
        return point_at(placing, index % 4 == 1 || index % 4 == 2, index % 4 >= 2);
    DioVec2 way = dio_forward(-360.0f * (float)(index % ELLIPSE_WALLS) / ELLIPSE_WALLS);
    return point_at(placing, 0.5f + way.x / 2, 0.5f + way.y / 2);
}

static int count_walls(const MapObject *object) {
    if (object->points)
        return object->point_count - !object->closed;
    if (object->art)
        return 1;
    if (object->ellipse)
        return ELLIPSE_WALLS;
    return object->size.x == 0 || object->size.y == 0 ? 2 : 4; // a flat rectangle is one line
}

static void place_walls(Placing *placing) {
    Loader *loader = placing->map->loader;
    DioId cover = take_cover(placing);
    int placed = 0, problems = loader->problems, count = count_walls(&placing->object);
    for (int i = 0; i < count && loader->problems == problems && !placing->map->builder->full;
         i++) {
        DioShape wall = dio_wall(NULL, outline_point(placing, i), outline_point(placing, i + 1));
        if (placing->object.art)
            wall.size.z = size_in_cells(placing).y;
        if (wall.size.x == 0 && wall.size.y == 0)
            continue;
        place_shape(placing, wall, cover);
        placed++;
    }
    if (placed == 0 && !placing->map->builder->full)
        dio_report(loader, "the wall has zero length: draw it as a polyline or a rectangle");
    dio_tiled_work(placing->map, (uint64_t)count * 16);
}

static void place_slab(Placing *placing, bool box) {
    const MapObject *object = &placing->object;
    DioVec2 size = size_in_cells(placing);
    if (object->points || object->ellipse || size.x <= 0 || size.y <= 0) {
        dio_report(placing->map->loader,
                   "a %s must be a rectangle or a tile, with a width and a height",
                   object->class_name);
        return;
    }
    for (int face = 0; box && face < DIO_BOX_FACE_COUNT; face++)
        dio_tiled_define_file(placing->map->builder, &placing->keys, dio_face_keys[face]);
    DioVec3 corner = vec3_at(point_at(placing, 0, 0), 0);
    DioShape shape = box ? dio_box(NULL, corner, vec3_at(size, 1)) : dio_floor(NULL, corner, size);
    shape.angle = angle_of(placing);
    place_shape(placing, shape, take_cover(placing));
}

static void place_pixel_shape(Placing *placing, DioShapeForm form) {
    float angle = angle_of(placing);
    dio_take_number(&placing->keys, "angle", ANY_NUMBER, &angle);
    DioVec2 corner = point_at(placing, 0, form == DIO_SHAPE_WALL && placing->object.art);
    dio_place_pixel_shape(placing->map->builder, &placing->keys, form, vec3_at(corner, 0), angle,
                          take_cover(placing));
}

// ---- Lights, props and sprites

static void place_light(Placing *placing) {
    Keys *keys = &placing->keys;
    DioColor color = DIO_WHITE;
    dio_take_color(keys, "color", &color);
    float red = (float)color_red(color), green = (float)color_green(color),
          blue = (float)color_blue(color);
    dio_take_number(keys, "r", WHOLE(0, 255), &red);
    dio_take_number(keys, "g", WHOLE(0, 255), &green);
    dio_take_number(keys, "b", WHOLE(0, 255), &blue);
    bool colored = true, global = false;
    dio_take_switch(keys, "colored", &colored);
    dio_take_switch(keys, "global", &global);
    // A small ellipse only marks the place.
    float drawn = size_in_cells(placing).x / 2,
          radius = placing->object.ellipse && drawn > 1 ? drawn : 8;
    dio_take_number(keys, "radius", ABOVE_ZERO, &radius);

    LightPlan plan = dio_light_plan(colored ? DIO_RGB(red, green, blue) : DIO_WHITE, radius);
    plan.light.casts_shadow = !global;
    plan.light.angle = angle_of(placing);
    dio_take_light(placing->map->builder, keys, &plan);
    dio_place_light(placing->map->builder, &plan, on_floor(placing, point_at(placing, 0.5f, 0.5f)));
}

// Its parts may name it by its id too, as a property of type "object" does.
static void place_prop(Placing *placing) {
    Loader *loader = placing->map->loader;
    const char *id = dio_keep_text(loader, "%d", placing->object.id), *name = id;
    dio_take_text(&placing->keys, "name", &name);
    if (!id)
        return;
    dio_place_prop(placing->map->builder, &placing->keys, name, point_at(placing, 0.5f, 0.5f),
                   angle_of(placing));
    Prop *prop = dio_names_get(&placing->map->builder->props, name);
    if (prop && !dio_names_get(&placing->map->builder->props, id))
        dio_allocated(loader, dio_names_set(&placing->map->builder->props, id, prop));
}

// A sprite has one scale, so a tile that is stretched out of shape gets a picture of that shape.
static Picture *sprite_picture(Placing *placing, DioSprite *sprite) {
    const MapObject *object = &placing->object;
    const DioImage *image = &object->art->image;
    sprite->flipped = object->flips & FLIP_ACROSS;
    sprite->scale = object->size.y / (float)image->height;
    if (dio_take(&placing->keys, "texture"))
        return NULL;
    int width = clamp_i(floor_i(object->size.x / sprite->scale + 0.5f), 1, DIO_MAX_IMAGE_SIZE);
    bool plain = width == image->width || object->art->tileset->keep_aspect ||
                 dio_take(&placing->keys, "frame_size");
    if (object->art->tileset->keep_aspect)
        sprite->scale = min_f(sprite->scale, object->size.x / (float)image->width);
    return tile_picture(placing, object->flips & ~FLIP_ACROSS, plain ? 0 : width);
}

static void place_entity(Placing *placing) {
    const MapObject *object = &placing->object;
    Keys *keys = &placing->keys;
    ObjectPlan plan = dio_object_plan();
    plan.spawn.type = object->class_name ? object->class_name : plan.spawn.type;
    plan.spawn.angle = angle_of(placing);
    apply_layer_tint(placing->layer, &plan.sprite.tint, &plan.sprite.opacity);
    Picture *picture =
        dio_tiled_take_texture(keys, object->art ? sprite_picture(placing, &plan.sprite) : NULL);
    dio_take_picture(keys, picture, &plan);
    float drawn_scale = plan.sprite.scale;
    plan.sprite.scale = 1;
    dio_take_object(placing->map->builder, keys, &plan);
    plan.sprite.scale *= drawn_scale;
    dio_place_object(placing->map->builder, &plan,
                     on_floor(placing, point_at(placing, 0.5f, object->art ? 1 : 0.5f)));
}

static const char *length_text(Loader *loader, float cells) {
    return dio_keep_text(loader, "%s", dio_digits(round((double)cells * 1e5) / 1e5).text);
}

// The game is told the size of an area, unless the object has properties of those names.
static Properties size_properties(const Placing *placing) {
    Loader *loader = placing->map->loader;
    DioVec2 size = size_in_cells(placing);
    if (placing->object.art || (size.x == 0 && size.y == 0))
        return (Properties){0};
    Property both[] = {{.name = "width", .value = length_text(loader, size.x)},
                       {.name = "depth", .value = length_text(loader, size.y)}};
    const Property *items = dio_keep_copy(loader, both, sizeof both);
    return (Properties){items, items && both[0].value && both[1].value ? COUNT_OF(both) : 0};
}

static void take_keys(Placing *placing, bool for_game) {
    Loader *loader = placing->map->loader;
    Keys *keys = &placing->keys;
    Properties properties =
        dio_tiled_merge(loader, placing->layer->properties, placing->object.properties);
    if (for_game)
        properties = dio_tiled_merge(loader, size_properties(placing), properties);
    dio_tiled_keys(loader, properties, for_game, keys);
    if (placing->object.name)
        dio_keys_replace(keys, "name", placing->object.name);
    const char *prop = dio_take(keys, "prop");
    placing->prop = prop ? dio_names_get(&placing->map->builder->props, prop) : NULL;
}

static void place(Placing *placing) {
    enum { WALL, FLOOR, BOX, PIXEL_WALL, PIXEL_FLOOR, LIGHT, PROP, ENTITY };
    static const char *const classes[] = {"wall",        "floor", "box", "pixel_wall",
                                          "pixel_floor", "light", "prop"};
    int kind = 0;
    while (kind < ENTITY && !is_class(&placing->object, classes[kind]))
        kind++;
    take_keys(placing, kind >= PROP);
    if (kind == WALL)
        place_walls(placing);
    else if (kind == FLOOR || kind == BOX)
        place_slab(placing, kind == BOX);
    else if (kind == PIXEL_WALL || kind == PIXEL_FLOOR)
        place_pixel_shape(placing, kind == PIXEL_WALL ? DIO_SHAPE_WALL : DIO_SHAPE_FLOOR);
    else if (kind == LIGHT)
        place_light(placing);
    else if (kind == PROP)
        place_prop(placing);
    else
        place_entity(placing);
}

typedef struct Waiting {
    MapObject object;
    const MapLayer *layer;
    int line;
} Waiting;

// Props come first, as their parts may be anywhere in the map.
void dio_tiled_place_objects(TiledMap *map) {
    Loader *loader = map->loader;
    Placing placing = {.map = map};
    ARRAY(Waiting) waiting = {0};
    for (int i = 0; i < map->layers.count; i++) {
        placing.layer = &map->layers.items[i];
        FOR_EACH_ITEM (node, loader, placing.layer->visible ? placing.layer->node : NULL,
                       "objects") {
            MapObject *object = &placing.object;
            if (!dio_tiled_read_object(map, node, object) || !object->visible ||
                !(object->class_name || object->art))
                continue;
            if (is_class(object, "prop"))
                place(&placing);
            else if (dio_spend(loader, 2 * sizeof(Waiting)))
                dio_allocated(loader, array_push(&waiting, (Waiting){*object, placing.layer,
                                                                     loader->place.line}));
        }
    }
    for (int i = 0; i < waiting.count && !dio_loader_stopped(loader); i++) {
        placing.object = waiting.items[i].object;
        placing.layer = waiting.items[i].layer;
        loader->place.line = waiting.items[i].line;
        place(&placing);
    }
    free(waiting.items);
}
