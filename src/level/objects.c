// Objects, lights and props, from keys.
#include "asset/texture.h"
#include "base/maths.h"
#include "base/spelling.h"
#include "level/plans.h"
#include "level/sheet/sheet.h"

#include <string.h>

enum { MAX_THINGS = 1000000, BYTES_PER_THING = 400 };

static const char not_a_mover[] = "is for shapes and props: move a prop, and join it with prop=";

static DioVec3 world_position(const Prop *prop, DioVec3 local) {
    return prop ? vec3_from_pose(prop->position, dio_forward(prop->angle), local) : local;
}

void dio_take_height(Keys *keys, DioVec3 *position) {
    float z;
    if (dio_take_number(keys, "z", ANY_NUMBER, &z))
        position->z += z;
}

void dio_take_traits(LevelBuilder *builder, Keys *keys, Traits *traits) {
    dio_take_text(keys, "name", &traits->name);
    dio_take_number(keys, "hot_zone", FROM_ZERO, &traits->hot_zone);
    dio_take_switch(keys, "click_through", &traits->click_through);
    dio_take_switch(keys, "hidden", &traits->hidden);
    const char *prop = dio_take(keys, "prop");
    if (prop)
        traits->prop = dio_names_get(&builder->props, prop);
    if (prop && !traits->prop)
        dio_report(keys->loader, "unknown prop '%s': its own row must come first", prop);
}

bool dio_has_room(LevelBuilder *builder, int more) {
    int count = more;
    for (DioKind kind = DIO_KIND_SHAPE; kind <= DIO_KIND_PROP; kind++)
        count += dio_object_count(builder->level->world, kind);
    if (count <= MAX_THINGS && dio_spend(builder->loader, (uint64_t)more * BYTES_PER_THING))
        return true;
    if (!builder->full)
        dio_past_limit(builder->loader, "past the limit of %d shapes, objects and lights",
                       MAX_THINGS);
    builder->full = true;
    return false;
}

void dio_apply_traits(LevelBuilder *builder, DioId id, const Traits *traits,
                      const DioError *error) {
    Loader *loader = builder->loader;
    DioWorld *world = builder->level->world;
    if (!id) {
        dio_report_error(loader, error);
        return;
    }
    if (traits->name && dio_spend(loader, strlen(traits->name)))
        dio_allocated(loader, dio_object_set_name(world, id, traits->name));
    if (traits->click_through)
        dio_object_set_click_through(world, id, true);
    dio_object_set_hot_zone(world, id, traits->hot_zone);
    dio_object_set_hidden(world, id, traits->hidden);
    if (traits->prop && !dio_object_attach(world, id, traits->prop->id))
        dio_past_limit(loader, "props are nested too deeply");
}

// ---- Objects

ObjectPlan dio_object_plan(void) {
    return (ObjectPlan){.spawn.type = "sprite", .sprite = dio_sprite(NULL, (DioVec3){0})};
}

void dio_take_picture(Keys *keys, Picture *picture, ObjectPlan *plan) {
    plan->sheet = dio_take_sheet(keys, picture, true, &plan->animation);
    if (!plan->sheet) // the keys were wrong for it
        plan->sheet = dio_picture_sheet(keys->loader, picture);
    if (!plan->sheet)
        return;
    if (picture->origin != PICTURE_STILL)
        plan->sprite.pivot = dio_sheet_pivot(plan->sheet);
    // A plain picture is a plain texture, so that a game can change it for another.
    if (plan->sheet->frame_count * plan->sheet->directions > 1 || plan->animation)
        plan->sprite.sheet = plan->sheet;
    else
        plan->sprite.texture = dio_sheet_frame(plan->sheet, 0);
}

PropertyList dio_take_properties(Keys *keys, PropertyList inherited) {
    DioProperty found[MAX_KEYS];
    PropertyList own = {found, 0};
    for (int i = 0; i < keys->count; i++) {
        DioProperty property;
        if (!dio_take_prefixed(keys, "game.KEY", i, &property))
            continue;
        if (dio_find_property(own, property.key))
            dio_report(keys->loader, "key 'game.%s' is given twice", property.key);
        found[own.count++] = property;
    }
    size_t size = (size_t)(own.count + inherited.count) * sizeof *found;
    DioProperty *merged = own.count ? dio_keep_new(keys->loader, size) : NULL;
    if (!merged)
        return inherited;
    int count = own.count;
    memcpy(merged, found, (size_t)count * sizeof *found);
    for (int i = 0; i < inherited.count; i++)
        if (!dio_find_property(own, inherited.items[i].key))
            merged[count++] = inherited.items[i];
    return (PropertyList){merged, count};
}

static void take_spawn(Keys *keys, DioSpawn *spawn) {
    dio_take_number(keys, "angle", ANY_NUMBER, &spawn->angle);
    dio_take_number(keys, "radius", FROM_ZERO, &spawn->radius);
    PropertyList properties =
        dio_take_properties(keys, (PropertyList){spawn->properties, spawn->property_count});
    spawn->properties = properties.items;
    spawn->property_count = properties.count;
}

// Sets one of a spawn's properties, or with NULL removes it.
static void set_property(Loader *loader, DioSpawn *spawn, const char *key, const char *value) {
    DioProperty *items = dio_keep_new(loader, (size_t)(spawn->property_count + 1) * sizeof *items);
    int count = 0;
    if (!items)
        return;
    for (int i = 0; i < spawn->property_count; i++)
        if (!dio_is_word(spawn->properties[i].key, key))
            items[count++] = spawn->properties[i];
    if (value)
        items[count++] = (DioProperty){key, value};
    spawn->properties = items;
    spawn->property_count = count;
}

// Where keys are shared, the spawn gets this one with all the others.
static void take_carried_key(Keys *keys, DioSpawn *spawn) {
    const char *name = keys->shared ? NULL : dio_take(keys, "key");
    if (name)
        set_property(keys->loader, spawn, "key", *name ? name : NULL);
}

static void take_frame(Keys *keys, ObjectPlan *plan) {
    float frame, last = plan->sheet ? (float)plan->sheet->frame_count - 1 : ANY_NUMBER.high;
    const char *animated = dio_take(keys, "animation");
    if (animated && plan->sheet && dio_sheet_find_animation(plan->sheet, animated) < 0)
        dio_report_no_animation(keys->loader, plan->sheet, animated);
    else if (animated)
        plan->animation = animated;
    if (!dio_take_number(keys, "frame", WHOLE(0, last), &frame))
        return;
    if (animated)
        dio_report(keys->loader, "give animation= or frame=, not both");
    plan->sprite.frame = (int)frame;
    plan->animation = NULL;
}

void dio_take_object(LevelBuilder *builder, Keys *keys, ObjectPlan *plan) {
    DioSprite *sprite = &plan->sprite;
    dio_take_number(keys, "z", ANY_NUMBER, &plan->spawn.position.z);
    take_spawn(keys, &plan->spawn);
    take_carried_key(keys, &plan->spawn);
    dio_keys_need(keys, "move", not_a_mover);
    dio_take_number(keys, "scale", ABOVE_ZERO, &sprite->scale);
    dio_take_pair(keys, "pivot", ANY_NUMBER, &sprite->pivot);
    dio_take_color(keys, "tint", &sprite->tint);
    dio_take_number(keys, "opacity", FRACTION, &sprite->opacity);
    dio_take_switch(keys, "flipped", &sprite->flipped);
    dio_take_number(keys, "shadow", FROM_ZERO, &sprite->shadow);
    dio_take_switch(keys, "self_lit", &sprite->self_lit);
    take_frame(keys, plan);
    dio_take_traits(builder, keys, &plan->traits);
}

// Lists a spawn, whose position and angle count from its prop, and returns it as the game sees it.
static DioSpawn add_spawn(LevelBuilder *builder, DioSpawn spawn, const Traits *traits) {
    spawn.name = traits->name ? traits->name : "";
    spawn.position = world_position(traits->prop, spawn.position);
    spawn.angle += traits->prop ? traits->prop->angle : 0;
    dio_allocated(builder->loader, array_push(&builder->level->spawns, spawn));
    return spawn;
}

// 0 if the plan has no picture.
static DioId add_sprite(LevelBuilder *builder, ObjectPlan plan) {
    DioWorld *world = builder->level->world;
    if (!(plan.sprite.texture || plan.sprite.sheet) || !dio_has_room(builder, 1))
        return 0;
    plan.sprite.position = plan.spawn.position;
    plan.sprite.angle = plan.spawn.angle;
    plan.traits.name = plan.traits.name ? plan.traits.name : plan.spawn.type;
    DioError error;
    DioId id = dio_sprite_add(world, &plan.sprite, &error);
    dio_apply_traits(builder, id, &plan.traits, &error);
    dio_sprite_play(world, id, plan.animation);
    return id;
}

static DioSpawn add_object(LevelBuilder *builder, ObjectPlan plan) {
    plan.spawn.sprite = add_sprite(builder, plan);
    return builder->full ? plan.spawn : add_spawn(builder, plan.spawn, &plan.traits);
}

void dio_place_picture(LevelBuilder *builder, const ObjectPlan *plan, DioVec3 at) {
    ObjectPlan placed = *plan;
    placed.spawn.position = at;
    add_sprite(builder, placed);
}

void dio_suspect_player(LevelBuilder *builder, const char *name) {
    if (builder->near_player || builder->player ||
        !(dio_starts_with_word(name, "player", strlen("player")) || dio_is_near(name, "player")))
        return;
    builder->near_player = name;
    builder->player_place = builder->loader->place;
}

void dio_place_object(LevelBuilder *builder, const ObjectPlan *plan, DioVec3 at) {
    ObjectPlan placed = *plan;
    placed.spawn.position = vec3_add(at, plan->spawn.position);
    dio_note_carried_key(builder, &plan->spawn);
    if (strcmp(plan->spawn.type, "player") != 0) {
        dio_suspect_player(builder, plan->spawn.type);
        if (!plan->sheet)
            placed.sprite.texture = dio_marker(builder);
        add_object(builder, placed);
        return;
    }
    builder->player_place = builder->loader->place;
    if (builder->player)
        *builder->player = placed;
    else
        builder->player = dio_keep_copy(builder->loader, &placed, sizeof placed);
}

// The first cell without a wall, with a floor if any has one, or else the middle of the level.
static DioVec3 free_place(const DioWorld *world) {
    for (int need_floor = 1; need_floor >= 0; need_floor--)
        for (int row = 0; row < dio_world_rows(world); row++)
            for (int column = 0; column < dio_world_columns(world); column++)
                if (!dio_cell_get(world, DIO_LAYER_WALL, column, row) &&
                    (!need_floor || dio_cell_get(world, DIO_LAYER_FLOOR, column, row)))
                    return (DioVec3){
                        (float)column + 0.5f, (float)row + 0.5f,
                        dio_floor_height(world, 1,
                                         (DioVec2){(float)column + 0.5f, (float)row + 0.5f})};
    DioBounds bounds = dio_world_bounds(world);
    return vec3_at(vec3_xy(vec3_lerp(bounds.low, bounds.high, 0.5f)), 0);
}

static void warn_if_stuck(Loader *loader, const DioWorld *world, DioVec3 start) {
    int columns = dio_world_columns(world), rows = dio_world_rows(world);
    DioTile tile = {0};
    for (int storey = dio_world_storey_at(world, start.z); storey > 0; storey--) {
        DioId wall =
            dio_storey_get(world, storey, DIO_LAYER_WALL, floor_i(start.x), floor_i(start.y));
        if (dio_tile_get(world, wall, &tile))
            break;
    }
    bool buried = tile.solid && dio_is_inside_tiles(world, DIO_LAYER_WALL, start);
    bool outside = start.x < 0 || start.y < 0 || start.x > (float)columns || start.y > (float)rows;
    if (buried || (columns > 0 && outside))
        dio_warn(loader, "the player starts at %g, %g, which is %s", (double)start.x,
                 (double)start.y, buried ? "inside a block" : "off the map");
}

void dio_place_player(LevelBuilder *builder) {
    DioLevel *level = builder->level;
    if (builder->player) {
        builder->loader->place = builder->player_place;
        level->player = add_object(builder, *builder->player);
        warn_if_stuck(builder->loader, level->world, level->player.position);
        return;
    }
    if (builder->near_player) {
        builder->loader->place = builder->player_place;
        dio_warn(builder->loader,
                 "the level has no player: to make '%s' the start, give it the type 'player'",
                 builder->near_player);
    }
    level->player = (DioSpawn){.type = "player", .name = "", .position = free_place(level->world)};
}

// ---- Props

const Prop *dio_place_prop(LevelBuilder *builder, Keys *keys, const char *code, DioSpawn spawn,
                           float base) {
    Loader *loader = keys->loader;
    Traits traits = {.name = spawn.name};
    spawn.type = "prop";
    dio_take_height(keys, &spawn.position);
    take_spawn(keys, &spawn);
    dio_take_traits(builder, keys, &traits);
    DioMover mover;
    bool moves = dio_take_mover(builder, keys, &mover);
    if (moves && spawn.radius > 0)
        moves = dio_problem(loader, "a prop that moves takes no radius: its shapes are solid");
    if (moves && mover.key && keys->shared) // it needs the key, and is none to pick up
        set_property(loader, &spawn, "key", NULL);
    if (!moves)
        take_carried_key(keys, &spawn);
    dio_note_carried_key(builder, &spawn);
    if (dio_names_get(&builder->props, code))
        dio_report(loader, "prop '%s' is defined twice", code);
    if (!dio_has_room(builder, 1))
        return NULL;
    DioError error;
    spawn.sprite = dio_prop_add(builder->level->world, spawn.position, spawn.angle, &error);
    dio_apply_traits(builder, spawn.sprite, &traits, &error);
    if (moves)
        dio_place_mover(builder, spawn.sprite, &mover);
    spawn = add_spawn(builder, spawn, &traits);
    Prop prop = {spawn.sprite, spawn.position, spawn.angle, base};
    return dio_keep_named(loader, &builder->props, code, &prop, sizeof prop);
}

// ---- Lights

LightPlan dio_light_plan(DioColor color, float radius) {
    return (LightPlan){.light = dio_light((DioVec3){0, 0, 0.5f}, color, radius)};
}

void dio_take_light(LevelBuilder *builder, Keys *keys, LightPlan *plan) {
    DioLight *light = &plan->light;
    if (dio_take_switch(keys, "on_camera", &light->on_camera) && light->on_camera)
        light->position.z = 0;
    dio_take_number(keys, "z", ANY_NUMBER, &light->position.z);
    dio_take_number(keys, "intensity", FROM_ZERO, &light->intensity);
    dio_take_number(keys, "flicker", FRACTION, &light->flicker);
    dio_take_number(keys, "cone", (Range){0, 360, false}, &light->cone);
    dio_take_number(keys, "angle", ANY_NUMBER, &light->angle);
    dio_take_number(keys, "pitch", (Range){-90, 90, false}, &light->pitch);
    dio_take_number(keys, "softness", FRACTION, &light->softness);
    dio_take_traits(builder, keys, &plan->traits);
    dio_keys_need(keys, "move", not_a_mover);
}

void dio_place_light(LevelBuilder *builder, const LightPlan *plan, DioVec3 at) {
    DioWorld *world = builder->level->world;
    DioLight light = plan->light;
    if (!light.on_camera)
        light.position = vec3_add(at, light.position);
    DioVec3 point = world_position(plan->traits.prop, light.position);
    const char *fault = dio_is_inside_tiles(world, DIO_LAYER_WALL, point) ? "inside a block"
                        : dio_is_inside_tiles(world, DIO_LAYER_FLOOR, point)
                            ? "under a raised floor"
                            : NULL;
    // It does no harm, so it stops neither a load nor a package.
    Loader *loader = builder->loader;
    if (fault && !light.on_camera)
        (loader->report && !loader->why_left_out ? dio_report : dio_warn)(
            loader, "the light at %g, %g is %s", (double)point.x, (double)point.y, fault);
    DioError error;
    if (dio_has_room(builder, 1))
        dio_apply_traits(builder, dio_light_add(world, &light, &error), &plan->traits, &error);
}
