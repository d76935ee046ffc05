#include "scenes.h"

#include "paint.h"
#include "upwards.h"

#include <math.h>

enum {
    KINDS = 4,    // of wall, floor, ceiling and sprite
    ROOM = 8,     // cells from one wall of the maze to the next
    USUAL = 48,   // cells a side
    HEIGHTS = 16, // of the terraces
};

typedef struct Builder {
    Recipe recipe;
    uint64_t seed;
    DioRandom random;
    DioWorld *world;
    DioTexture *walls[KINDS], *floors[KINDS], *ceilings[KINDS], *balls[KINDS];
    float middle, reach; // cameras and lights are within `reach` of (middle, middle)
    DioError error;
} Builder;

static float between(Builder *builder, float low, float high) {
    return dio_random_float(&builder->random, low, high);
}

// A choice that depends on the place alone, so that a larger map only adds to a smaller one.
static int choose_at(const Builder *builder, int x, int y, int purpose, int choices) {
    int key[] = {x, y, purpose};
    DioRandom random = {dio_hash(builder->seed, key, sizeof key)};
    return dio_random_int(&random, 0, choices - 1);
}

static bool is_block(const Builder *builder, int x, int y) {
    if (builder->recipe.layout == LAYOUT_FIELD)
        return choose_at(builder, x, y, 0, 400) == 0;
    int last = builder->recipe.size - 1, across = x % ROOM, down = y % ROOM;
    if (x == 0 || y == 0 || x == last || y == last)
        return true;
    if (across && down)
        return across % 2 == 0 && down % 2 == 0 && choose_at(builder, x, y, 0, 4) == 0;
    // Each stretch of wall has a doorway two cells wide.
    int doorway = 1 + choose_at(builder, x / ROOM, y / ROOM, across ? 1 : 2, ROOM - 2);
    return across + down != doorway && across + down != doorway + 1;
}

static DioId add_tile(Builder *builder, DioTexture *texture, float height, float floor_z) {
    DioTile tile = dio_tile(texture);
    tile.height = height;
    tile.floor_z = floor_z;
    DioId id = dio_tile_add(builder->world, &tile, &builder->error);
    scene_require(id, &builder->error);
    return id;
}

static void lay_grid(Builder *builder) {
    bool terraces = builder->recipe.layout == LAYOUT_TERRACES;
    int kinds = terraces ? HEIGHTS : KINDS;
    DioId walls[HEIGHTS], floors[HEIGHTS], ceilings[HEIGHTS] = {0};
    for (int i = 0; i < kinds; i++) {
        float rise = (float)i / HEIGHTS;
        walls[i] = add_tile(builder, builder->walls[i % KINDS], terraces ? 0.5f + 2 * rise : 1, 0);
        floors[i] = add_tile(builder, builder->floors[i % KINDS], 1, terraces ? rise * 0.4f : 0);
        if (builder->recipe.layout == LAYOUT_MAZE)
            ceilings[i] = add_tile(builder, builder->ceilings[i], 1, 0);
    }
    int patch = terraces ? 2 : ROOM; // cells a side that share their tiles
    for (int y = 0; y < builder->recipe.size; y++) {
        for (int x = 0; x < builder->recipe.size; x++) {
            int kind = choose_at(builder, x / patch, y / patch, 3, kinds);
            int level = builder->recipe.chequered ? (x + y) % 2 : kind;
            dio_cell_set(builder->world, DIO_LAYER_FLOOR, x, y, floors[level]);
            dio_cell_set(builder->world, DIO_LAYER_CEILING, x, y, ceilings[level]);
            if (is_block(builder, x, y))
                dio_cell_set(builder->world, DIO_LAYER_WALL, x, y, walls[kind]);
        }
    }
}

static void add_shape(Builder *builder, DioShape shape) {
    scene_require(dio_shape_add(builder->world, &shape, &builder->error), &builder->error);
}

static void lay_room(Builder *builder) {
    float size = (float)builder->recipe.size;
    DioShape floor = dio_floor(builder->floors[0], (DioVec3){0}, (DioVec2){size, size});
    floor.repeat = true;
    add_shape(builder, floor);
    DioVec2 corners[] = {{0, 0}, {size, 0}, {size, size}, {0, size}};
    for (int i = 0; i < 4; i++) {
        DioShape wall = dio_wall(builder->walls[i], corners[i], corners[(i + 1) % 4]);
        wall.size.z = 2;
        wall.repeat = true;
        add_shape(builder, wall);
    }
}

// Walls that face west, the first 2 east of the middle. All but the last are translucent.
static void lay_panes(Builder *builder, int count) {
    for (int i = 0; i < count; i++) {
        float x = builder->middle + 2 + (float)i / 4;
        DioShape pane = dio_wall(builder->walls[i % KINDS], (DioVec2){x, builder->middle - 16},
                                 (DioVec2){x, builder->middle + 16});
        pane.position.z = -8;
        pane.size.z = 16;
        pane.repeat = true;
        pane.opacity = i == count - 1 ? 1 : 0.25f;
        add_shape(builder, pane);
    }
}

// A place from `low` to `high` on both axes, with room for scene_stir to move it.
static DioVec3 free_spot(Builder *builder, float low, float high, float z) {
    for (;;) {
        DioVec3 spot = {between(builder, low, high), between(builder, low, high), z};
        bool clear = true;
        for (int corner = 0; corner < 4; corner++)
            clear &= !dio_cell_get(builder->world, DIO_LAYER_WALL,
                                   (int)(spot.x + (corner & 1 ? 0.3f : -0.3f)),
                                   (int)(spot.y + (corner & 2 ? 0.3f : -0.3f)));
        if (clear)
            return spot;
    }
}

static DioVec3 spot_near_middle(Builder *builder, float z) {
    return free_spot(builder, builder->middle - builder->reach, builder->middle + builder->reach,
                     z);
}

static void add_light(Builder *builder, DioVec3 position) {
    int red = dio_random_int(&builder->random, 60, 200);
    int green = dio_random_int(&builder->random, 60, 200);
    DioLight light = dio_light(position, DIO_RGB(red, green, 260 - red), 8);
    if (builder->recipe.spots) {
        light.cone = 70;
        light.angle = between(builder, 0, 360);
    }
    scene_require(dio_light_add(builder->world, &light, &builder->error), &builder->error);
}

static void add_objects(Builder *builder) {
    const Recipe *recipe = &builder->recipe;
    float far = (float)recipe->size - 1;
    for (int i = 0; i < recipe->lights; i++)
        add_light(builder, spot_near_middle(builder, 0.5f));
    for (int i = 0; i < recipe->far_lights;) {
        DioVec3 spot = free_spot(builder, 1, far, 0.5f);
        if (fmaxf(spot.x, spot.y) > USUAL + ROOM) {
            add_light(builder, spot);
            i++;
        }
    }
    for (int i = 0; i < recipe->sprites; i++) {
        // A few stay near the cameras, where they will be seen.
        DioVec3 spot =
            recipe->sprites <= 100 ? spot_near_middle(builder, 0) : free_spot(builder, 1, far, 0);
        DioSprite sprite = dio_sprite(builder->balls[i % KINDS], spot);
        sprite.scale = between(builder, 0.3f, 0.6f);
        scene_require(dio_sprite_add(builder->world, &sprite, &builder->error), &builder->error);
    }
    for (int i = 0; i < recipe->boxes; i++) {
        DioVec3 corner = free_spot(builder, 1, far, 0), size;
        size.x = between(builder, 0.3f, 1);
        size.y = between(builder, 0.3f, 1);
        size.z = between(builder, 0.2f, 1);
        DioShape box = dio_box(builder->ceilings[i % KINDS], corner, size);
        box.angle = between(builder, 0, 360);
        add_shape(builder, box);
    }
}

static DioCamera make_camera(Builder *builder, int index, int frame_width) {
    Layout layout = builder->recipe.layout;
    Effect effect = builder->recipe.effect;
    float progress = ((float)index + 0.5f) / SCENE_CAMERAS;
    float angle = 360 * progress + between(builder, -10, 10);
    DioVec3 middle = {builder->middle, builder->middle, 0.5f};
    if (layout == LAYOUT_WALL || layout == LAYOUT_PANES) {
        middle.x += layout == LAYOUT_WALL ? 1.5f : 0;
        return dio_camera_first(middle, 40 * progress - 20);
    }
    float eye = layout == LAYOUT_TERRACES || layout == LAYOUT_FIELD ? 1.2f : 0.5f;
    DioCamera first = dio_camera_first(spot_near_middle(builder, eye), angle);
    DioCamera room = dio_camera_room(middle, angle, (float)frame_width / 15);
    if (effect == EFFECT_GLIDE)
        return dio_camera_glide(&room, &first, frame_width, progress);
    if (effect == EFFECT_WARP)
        room.warp = dio_warp(progress);
    return layout == LAYOUT_ROOM || effect == EFFECT_ABOVE ? room : first;
}

// A place a few steps from one of the level's objects, with floor under it and nothing in the way.
// Failing that it is `eye`, the player's.
static DioVec3 place_to_stand(const DioLevel *level, DioVec3 eye, DioRandom *random) {
    const DioWorld *world = dio_level_world(level);
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    float height = eye.z - dio_world_ground(world, eye);
    for (int tries = 0; tries < 100 && count; tries++) {
        DioVec3 from = spawns[dio_random_int(random, 0, count - 1)].position;
        DioVec2 way = dio_forward(dio_random_float(random, 0, 360));
        float length = dio_random_float(random, 1, 4), clear = length + 0.5f;
        from.z += height;
        DioVec3 to = {from.x + way.x * length, from.y + way.y * length, from.z};
        if (dio_world_sees(world, from,
                           (DioVec3){from.x + way.x * clear, from.y + way.y * clear, from.z}) &&
            fabsf(to.z - dio_world_ground(world, to) - height) < 0.2f)
            return to;
    }
    return eye;
}

static Scene load_scene(const char *path, uint64_t seed, int frame_width) {
    DioError error;
    Scene scene = {.level = dio_level_load(path, &error)};
    scene_require(scene.level, &error);
    scene.world = dio_level_world(scene.level);
    DioRandom random = {seed};
    for (int i = 0; i < SCENE_CAMERAS; i++) {
        DioCamera *camera = &scene.cameras[i];
        *camera = dio_level_camera(scene.level, dio_level_view(scene.level), frame_width,
                                   frame_width * 9 / 16);
        camera->angle += 360 * ((float)i + dio_random_float(&random, 0, 1)) / SCENE_CAMERAS;
        if (camera->view == DIO_VIEW_FIRST)
            camera->position = place_to_stand(scene.level, camera->position, &random);
    }
    return scene;
}

Scene scene_create(Recipe recipe, uint64_t seed, int frame_width) {
    if (recipe.level) {
        Scene scene = load_scene(recipe.level, seed, frame_width);
        build_upwards(&recipe, &(DioRandom){seed}, &scene);
        return scene;
    }
    recipe.size = recipe.size ? recipe.size : USUAL;
    recipe.texture_size = recipe.texture_size ? recipe.texture_size : 64;
    Builder builder = {.recipe = recipe, .seed = seed, .random = {seed}};
    builder.middle = (float)(recipe.layout == LAYOUT_MAZE ? USUAL : recipe.size) / 2;
    builder.reach = fminf(ROOM, builder.middle - 1);

    int cells = recipe.layout <= LAYOUT_TERRACES ? recipe.size : 0;
    builder.world = dio_world_create(cells, cells, &builder.error);
    scene_require(builder.world, &builder.error);
    for (int i = 0; i < KINDS; i++) {
        builder.walls[i] = paint_bricks(&builder.random, recipe.texture_size);
        builder.floors[i] = paint_bricks(&builder.random, recipe.texture_size);
        builder.ceilings[i] = paint_bricks(&builder.random, recipe.texture_size);
        builder.balls[i] = paint_ball(&builder.random, 64);
    }

    DioWorldSettings settings = dio_world_settings(builder.world);
    settings.ambient = recipe.lights ? DIO_RGB(48, 48, 48) : DIO_WHITE;
    settings.background_color = settings.fog_color = DIO_RGB(120, 150, 190);
    settings.fog_distance = recipe.effect == EFFECT_FOG ? 16 : 0;
    dio_world_set_settings(builder.world, &settings);

    if (cells)
        lay_grid(&builder);
    else if (recipe.layout == LAYOUT_ROOM)
        lay_room(&builder);
    else
        lay_panes(&builder, recipe.layout == LAYOUT_PANES ? recipe.size : 1);

    // Cameras come before objects, so that scenes which differ only in objects share them.
    Scene scene = {.world = builder.world};
    for (int i = 0; i < SCENE_CAMERAS; i++)
        scene.cameras[i] = make_camera(&builder, i, frame_width);
    add_objects(&builder);
    if (recipe.far_mover) {
        float far = (float)recipe.size - 3;
        DioShape box = dio_box(builder.walls[0], (DioVec3){far, far, 0}, (DioVec3){1, 1, 1});
        scene.far_mover = dio_shape_add(builder.world, &box, &builder.error);
        scene_require(scene.far_mover, &builder.error);
    }
    build_upwards(&recipe, &builder.random, &scene);

    for (int i = 0; i < KINDS; i++) {
        dio_texture_release(builder.walls[i]);
        dio_texture_release(builder.floors[i]);
        dio_texture_release(builder.ceilings[i]);
        dio_texture_release(builder.balls[i]);
    }
    return scene;
}

void scene_destroy(const Scene *scene) {
    if (scene->level)
        dio_level_destroy(scene->level);
    else
        dio_world_destroy(scene->world);
}

void scene_stir(const Scene *scene, int step) {
    DioVec2 way = dio_forward(90 * (float)step);
    for (DioKind kind = DIO_KIND_SPRITE; kind <= DIO_KIND_LIGHT; kind++) {
        for (int i = 0; i < dio_object_count(scene->world, kind); i++) {
            DioId id = dio_object_at(scene->world, kind, i);
            DioVec3 at = dio_object_position(scene->world, id);
            dio_object_place(scene->world, id, (DioVec3){at.x + way.x / 4, at.y + way.y / 4, at.z},
                             0);
        }
    }
}
