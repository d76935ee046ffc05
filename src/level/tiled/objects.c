// A map's objects as shapes, lights, props, sprites and the game's entities.
#include "base/color.h"
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

const char *const dio_tiled_role_classes[ROLE_ENTITY] = {
    "wall", "floor", "box", "pixel_wall", "pixel_floor", "light", "prop"};

typedef struct Placing {
    TiledMap *map;
    const MapLayer *layer;
    MapObject object;
    Keys keys;
    const Prop *prop; // that it is part of, and so counts its place from
    int storey;
} Placing;

// ---- Places

// From pixels along the object's own turned axes to units in the world.
static DioVec2 in_world(const Placing *placing, DioVec2 offset) {
    const TiledMap *map = placing->map;
    const MapObject *object = &placing->object;
    DioVec2 pixels = vec2_add(vec2_add(object->position, placing->layer->offset),
                              vec2_turn(offset, dio_forward(-object->rotation)));
    return (DioVec2){pixels.x / (float)map->tile_width - (float)map->area.x,
                     pixels.y / (float)map->tile_height - (float)map->area.y};
}

// The same, but from its prop if it has one.
static DioVec2 locate(const Placing *placing, DioVec2 offset) {
    DioVec2 point = in_world(placing, offset);
    const Prop *prop = placing->prop;
    return prop ? vec2_turn(vec2_sub(point, vec3_xy(prop->position)), dio_forward(-prop->angle))
                : point;
}

static DioVec2 point_at(const Placing *placing, float across, float down) {
    return locate(placing, dio_tiled_point_at(&placing->object, across, down));
}

static float angle_of(const Placing *placing) {
    return 0 - placing->object.rotation - (placing->prop ? placing->prop->angle : 0);
}

static DioVec2 size_in_cells(const Placing *placing) {
    return (DioVec2){placing->object.size.x / (float)placing->map->tile_width,
                     placing->object.size.y / (float)placing->map->tile_height};
}

// A point that `locate` gave, on the base of the object's storey.
static DioVec3 on_base(const Placing *placing, DioVec2 point) {
    return vec3_at(point, dio_storey_base(placing->map->builder, placing->storey) -
                              (placing->prop ? placing->prop->base : 0));
}

static DioVec3 on_floor(const Placing *placing, DioVec2 point) {
    const DioWorld *world = placing->map->builder->level->world;
    return placing->prop ? on_base(placing, point)
                         : vec3_at(point, dio_floor_height(world, placing->storey, point));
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
        placing->map, keys,
        placing->object.art ? tile_picture(placing, placing->object.flips, 0) : NULL);
    if (!picture) {
        const char *code = dio_take(keys, "char");
        return code ? dio_find_tile(placing->map->builder, code) : 0;
    }
    const char *animation;
    DioSheet *sheet = dio_take_sheet(keys, picture, true, &animation);
    sheet = sheet ? sheet : dio_picture_sheet(loader, picture); // the keys were wrong for it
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

static void apply_tint(const Placing *placing, DioColor *tint, float *opacity) {
    *tint = placing->layer->tint | DIO_BLACK;
    *opacity = (float)color_alpha(placing->layer->tint) / 255 * placing->object.opacity;
}

// ---- Shapes

static DioId place_shape(Placing *placing, DioShape shape, DioId cover, ShapeKind kind) {
    apply_tint(placing, &shape.tint, &shape.opacity);
    return dio_place_shape(placing->map->builder, &placing->keys, shape, cover, kind);
}

// Walls that move as one, and the unlisted prop that carries them.
typedef struct WallGroup {
    DioId prop; // 0 if they do not move
    DioVec3 center;
} WallGroup;

// Takes the keys that are the whole outline's, and leaves the others for each wall.
static WallGroup group_moving_walls(Placing *placing) {
    LevelBuilder *builder = placing->map->builder;
    WallGroup group = {.center = on_base(placing, point_at(placing, 0.5f, 0.5f))};
    DioMover mover;
    if (!dio_take_mover(builder, &placing->keys, &mover) || !dio_has_room(builder, 1))
        return group;
    dio_keys_remove(&placing->keys, "move");
    Traits traits = {0};
    dio_take_traits(builder, &placing->keys, &traits);
    dio_keys_remove(&placing->keys, "hidden");
    DioError error;
    group.prop = dio_prop_add(builder->level->world, group.center, 0, &error);
    dio_apply_traits(builder, group.prop, &traits, &error);
    dio_place_mover(builder, group.prop, &mover);
    return group;
}

static void place_walls(Placing *placing) {
    TiledMap *map = placing->map;
    const MapObject *object = &placing->object;
    DioId cover = take_cover(placing);
    int problems = map->loader->problems, count = dio_tiled_count_edges(object);
    if (!dio_tiled_work(map, (uint64_t)count * 16 * (uint64_t)(1 + placing->keys.count)))
        return;
    WallGroup group = count > 1 ? group_moving_walls(placing) : (WallGroup){0};
    for (int i = 0; i < count && map->loader->problems == problems && !map->builder->full; i++) {
        DioShape wall = dio_wall(NULL, locate(placing, dio_tiled_outline_corner(object, i)),
                                 locate(placing, dio_tiled_outline_corner(object, i + 1)));
        if (object->art)
            wall.size.z = size_in_cells(placing).y;
        if (wall.size.x == 0 && wall.size.y == 0)
            continue;
        wall.position = on_base(placing, vec3_xy(wall.position));
        if (group.prop)
            wall.position = vec3_sub(wall.position, group.center);
        DioId id = place_shape(placing, wall, cover, SHAPE_PLAIN);
        if (group.prop)
            dio_object_attach(map->builder->level->world, id, group.prop);
    }
}

static void place_slab(Placing *placing, ObjectRole role) {
    bool box = role != ROLE_FLOOR;
    DioVec2 size = size_in_cells(placing);
    for (int face = 0; box && face < DIO_BOX_FACE_COUNT; face++)
        dio_tiled_define_file(placing->map, &placing->keys, dio_face_keys[face]);
    DioVec3 corner = on_base(placing, point_at(placing, 0, 0));
    DioShape shape = box ? dio_box(NULL, corner, vec3_at(size, 1)) : dio_floor(NULL, corner, size);
    shape.angle = angle_of(placing);
    place_shape(placing, shape, take_cover(placing),
                role == ROLE_STAIRS ? SHAPE_STAIRS : SHAPE_PLAIN);
}

static void place_pixel_shape(Placing *placing, DioShapeForm form) {
    float angle = angle_of(placing);
    dio_take_number(&placing->keys, "angle", ANY_NUMBER, &angle);
    DioVec2 corner = placing->object.art ? point_at(placing, 0, form == DIO_SHAPE_WALL)
                                         : locate(placing, (DioVec2){0});
    dio_place_pixel_shape(placing->map->builder, &placing->keys, form, on_base(placing, corner),
                          angle, take_cover(placing));
}

// ---- Sprites, lights and props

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

static ObjectPlan take_look(Placing *placing) {
    Keys *keys = &placing->keys;
    ObjectPlan plan = dio_object_plan();
    plan.spawn.angle = angle_of(placing);
    apply_tint(placing, &plan.sprite.tint, &plan.sprite.opacity);
    Picture *drawn = placing->object.art ? sprite_picture(placing, &plan.sprite) : NULL;
    dio_take_picture(keys, dio_tiled_take_texture(placing->map, keys, drawn), &plan);
    float drawn_scale = plan.sprite.scale;
    plan.sprite.scale = 1;
    dio_take_object(placing->map->builder, keys, &plan);
    plan.sprite.scale *= drawn_scale;
    return plan;
}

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
          radius = placing->object.outline == ELLIPSE && drawn > 1 ? drawn : 8;
    dio_take_number(keys, "radius", ABOVE_ZERO, &radius);

    LightPlan plan = dio_light_plan(colored ? DIO_RGB(red, green, blue) : DIO_WHITE, radius);
    plan.light.casts_shadow = !global;
    plan.light.angle = angle_of(placing);
    dio_take_light(placing->map->builder, keys, &plan);
    if (placing->object.art) {
        ObjectPlan shown = take_look(placing);
        shown.traits = (Traits){.prop = plan.traits.prop, .hidden = plan.traits.hidden};
        shown.spawn.type = "light";
        dio_place_picture(placing->map->builder, &shown,
                          on_floor(placing, point_at(placing, 0.5f, 1)));
    }
    dio_tiled_close_keys(keys); // what is wrong with its place is no property's fault
    dio_place_light(placing->map->builder, &plan, on_floor(placing, point_at(placing, 0.5f, 0.5f)));
}

static Digits cells_text(float cells) {
    return dio_digits(round((double)cells * 1e5) / 1e5 + 0.0); // the sum turns -0 into 0
}

// "x,y x,y" in the world.
static const char *points_text(const Placing *placing) {
    Loader *loader = placing->map->loader;
    size_t room = (size_t)placing->object.point_count * 2 * sizeof(Digits), length = 0;
    char *text = dio_keep_new(loader, room);
    for (int i = 0; text && i < placing->object.point_count; i++) {
        DioVec2 point = in_world(placing, placing->object.points[i]);
        length += (size_t)snprintf(text + length, room - length, "%s%s,%s", i ? " " : "",
                                   cells_text(point.x).text, cells_text(point.y).text);
    }
    return text;
}

// The game is told what is drawn, unless the object has properties of the same names.
static void describe(const Placing *placing, DioSpawn *spawn) {
    Loader *loader = placing->map->loader;
    const MapObject *object = &placing->object;
    DioVec2 size = size_in_cells(placing);
    bool sized = !object->art && (size.x != 0 || size.y != 0);
    Property drawn[] = {
        {"width", .value = sized ? dio_keep_text(loader, "%s", cells_text(size.x).text) : NULL},
        {"depth", .value = sized ? dio_keep_text(loader, "%s", cells_text(size.y).text) : NULL},
        {"points", .value = object->points ? points_text(placing) : NULL},
        {"text", .value = object->text}};
    int count = 0;
    for (int i = 0; i < COUNT_OF(drawn); i++)
        if (drawn[i].value)
            drawn[count++] = drawn[i];
    PropertyList list = dio_tiled_game_properties(
        placing->map,
        dio_tiled_merge(placing->map, (Properties){drawn, count}, object->properties));
    spawn->properties = list.items;
    spawn->property_count = list.count;
    spawn->id = object->id;
}

// A prop draws nothing itself, so its tile becomes a part of it.
static void place_prop(Placing *placing, const char *code) {
    LevelBuilder *builder = placing->map->builder;
    DioSpawn spawn = {.name = dio_keep_text(builder->loader, "%d", placing->object.id),
                      .position = on_base(placing, point_at(placing, 0.5f, 0.5f)),
                      .angle = angle_of(placing)};
    describe(placing, &spawn);
    const Prop *prop = dio_place_prop(builder, &placing->keys, code, spawn,
                                      dio_storey_base(builder, placing->storey));
    if (!prop || !placing->object.art)
        return;
    float ground = on_floor(placing, point_at(placing, 0.5f, 1)).z - spawn.position.z;
    ObjectPlan shown = take_look(placing);
    shown.traits = (Traits){.prop = prop};
    shown.spawn.angle = 0;
    placing->prop = prop;
    dio_place_picture(builder, &shown, vec3_at(point_at(placing, 0.5f, 1), ground));
}

static void place_entity(Placing *placing) {
    const MapObject *object = &placing->object;
    ObjectPlan plan = take_look(placing);
    plan.spawn.type = object->class_name ? object->class_name : plan.spawn.type;
    describe(placing, &plan.spawn);
    dio_place_object(placing->map->builder, &plan,
                     on_floor(placing, point_at(placing, 0.5f, object->art ? 1 : 0.5f)));
}

// Such as a guard's route. It shows nothing, and all its properties are the game's.
static void place_target(Placing *placing) {
    const MapObject *object = &placing->object;
    DioSpawn spawn = {.type = "",
                      .name = object->name ? object->name : "",
                      .position = on_floor(placing, point_at(placing, 0.5f, 0.5f)),
                      .angle = angle_of(placing)};
    describe(placing, &spawn);
    dio_allocated(placing->map->loader, array_push(&placing->map->builder->level->spawns, spawn));
}

// A game may have a class of its own named `box`, so what cannot be that shape is left to it.
static ObjectRole possible_role(Loader *loader, const MapObject *object, ObjectRole role) {
    bool slab = role == ROLE_FLOOR || role == ROLE_BOX || role == ROLE_STAIRS;
    if (role == ROLE_WALL && object->size.x == 0 && object->size.y == 0) {
        dio_warn(
            loader,
            "the wall has zero length, so it is an entity: draw it as a polyline or a rectangle");
        return ROLE_ENTITY;
    }
    if (slab && (object->size.x <= 0 || object->size.y <= 0)) {
        dio_warn(loader,
                 "a %s needs a width and a height, so this is an entity: draw it as a rectangle or "
                 "a tile",
                 object->class_name);
        return ROLE_ENTITY;
    }
    if (slab && object->outline != RECTANGLE)
        dio_warn(loader, "a %s is a rectangle, so this one fills the rectangle round its outline",
                 object->class_name);
    return role;
}

static void replace_key(Keys *keys, const char *name, const char *value) {
    dio_keys_remove(keys, name);
    if (value)
        dio_keys_add(keys, (KeyValue){.name = name, .value = value, .place = keys->place});
}

// ---- Ways that are drawn

typedef struct DrawnWay {
    DioVec2 points[DIO_MAX_STOPS + 1]; // from the mover's prop, if it has one
    int legs;
    float climb, length;
} DrawnWay;

// An outline is followed from its first point, wherever it lies. Anything else is a place to go to.
static DrawnWay measure_way(Placing *placing, const LayerObject *drawn) {
    Placing route; // of which only the place is used
    route.map = placing->map;
    route.layer = drawn->layer;
    route.object = drawn->object;
    route.prop = placing->prop;
    const MapObject *object = &drawn->object;
    DrawnWay way = {{point_at(placing, 0.5f, 0.5f), point_at(&route, 0.5f, 0.5f)}, .legs = 1};
    if (object->points) {
        way.legs = object->point_count - 1;
        for (int i = 0; i <= min_i(way.legs, DIO_MAX_STOPS); i++)
            way.points[i] = locate(&route, object->points[i]);
    } else {
        way.climb = dio_storey_base(route.map->builder, drawn->layer->storey) -
                    dio_storey_base(route.map->builder, placing->storey);
    }
    dio_tiled_open_keys(route.map, object->properties, &route.keys);
    dio_take_number(&route.keys, "rise", ANY_NUMBER, &way.climb);
    dio_tiled_close_keys(&route.keys);
    for (int i = 0; i < min_i(way.legs, DIO_MAX_STOPS); i++)
        way.length += vec2_length(vec2_sub(way.points[i + 1], way.points[i]));
    return way;
}

// Gives the key `move` the words for a way that is drawn.
static void follow_way(Placing *placing, const LayerObject *drawn) {
    Loader *loader = placing->map->loader;
    const char *excuse = loader->excuse, *text = "";
    loader->place = (FilePlace){placing->map->path, drawn->line};
    DrawnWay way = measure_way(placing, drawn);
    if (way.legs >= DIO_MAX_STOPS)
        dio_report(loader, "a mover's way has at most %d points, and this has %d", DIO_MAX_STOPS,
                   way.legs + 1);
    dio_excuse(loader, excuse);
    for (int i = 0; text && i < way.legs && way.legs < DIO_MAX_STOPS; i++) {
        DioVec2 leg = vec2_sub(way.points[i + 1], way.points[i]);
        float share = way.length > 0 ? vec2_length(leg) / way.length : 1 / (float)way.legs;
        text = dio_keep_text(loader, "%s%seast %s south %s up %s", text, i ? " then " : "",
                             cells_text(leg.x).text, cells_text(leg.y).text,
                             cells_text(way.climb * share).text);
    }
    if (text && *text && drawn->object.outline == POLYGON)
        text = dio_keep_text(loader, "%s then home", text);
    replace_key(&placing->keys, "move", text && *text ? text : NULL);
}

void dio_tiled_place_object(TiledMap *map, const LayerObject *placed) {
    Placing placing; // not zeroed, as its keys are many kilobytes
    placing.map = map;
    placing.layer = placed->layer;
    placing.object = placed->object;
    placing.storey = placed->layer->storey;
    placing.prop =
        placed->parent_code ? dio_names_get(&map->builder->props, placed->parent_code) : NULL;
    map->loader->place = (FilePlace){map->path, placed->line};
    ObjectRole role = possible_role(map->loader, &placed->object, placed->role);
    if (role == ROLE_TARGET) {
        place_target(&placing);
        return;
    }
    dio_tiled_open_keys(map, placed->object.properties, &placing.keys);
    if (placed->object.name)
        replace_key(&placing.keys, "name", placed->object.name);
    replace_key(&placing.keys, "prop", placing.prop ? placed->parent_code : NULL);
    // In a map of one storey, the property can only be the game's.
    if (dio_world_storeys(map->builder->level->world) > 1)
        dio_take_storey(map->builder, &placing.keys, &placing.storey);
    if (placed->way)
        follow_way(&placing, placed->way);
    if (role == ROLE_WALL)
        place_walls(&placing);
    else if (role == ROLE_FLOOR || role == ROLE_BOX || role == ROLE_STAIRS)
        place_slab(&placing, role);
    else if (role == ROLE_PIXEL_WALL || role == ROLE_PIXEL_FLOOR)
        place_pixel_shape(&placing, role == ROLE_PIXEL_WALL ? DIO_SHAPE_WALL : DIO_SHAPE_FLOOR);
    else if (role == ROLE_LIGHT)
        place_light(&placing);
    else if (role == ROLE_PROP)
        place_prop(&placing, placed->code);
    else
        place_entity(&placing);
    dio_tiled_close_keys(&placing.keys);
}
