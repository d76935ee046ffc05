// Scenes, collision and paths.
#include "bench.h"

#include <math.h>

enum { PATHS = 16 };

typedef enum Layout { PILLARS, ROOMS, MAZE } Layout;

// What sets a race apart, as bits.
enum {
    SHAPE_MOVES = 1,  // one does, before each step or path
    SPRITES = 2,      // each body carries one
    FIRST = 4,        // each path is the first in its scene
    LOCKED_ROOM = 8,  // each goal is in one
    DIVIDED = 16,     // a wall cuts the map in two
    SWARM = 32,       // the bodies keep running at one spot
    BY_LIFT = 64,     // a tower has lifts in place of stairs
    DETOUR = 128,     // a wall runs across the map, all but its northern end
    MANY_SIZES = 256, // the bodies' radii are from 0.05 to 0.45
};

typedef struct Field {
    DioWorld *world;
    DioScene *scene;
    DioRandom random;
    DioVec3 from[PATHS], to[PATHS];
    int twists;
} Field;

// Carves a maze with one way between any two places, a row at a time.
static void carve_maze(Field *field, int side) {
    for (int y = 1; y < side; y += 2)
        for (int x = 1, run = 1; x < side; x += 2) {
            dio_cell_set(field->world, DIO_LAYER_WALL, x, y, 0);
            if (x + 2 < side && (y == 1 || dio_random_int(&field->random, 0, 1))) {
                dio_cell_set(field->world, DIO_LAYER_WALL, x + 1, y, 0);
            } else {
                int up = run + 2 * dio_random_int(&field->random, 0, (x - run) / 2);
                dio_cell_set(field->world, DIO_LAYER_WALL, up, y > 1 ? y - 1 : y, 0);
                run = x + 2;
            }
        }
}

static void build_rooms(Field *field, int side, DioId wall) {
    for (int y = 0; y < side; y += 8)
        for (int x = 0; x < side; x += 8) {
            dio_cells_fill(field->world, DIO_LAYER_WALL, (DioRect){x, y, 8, 1}, wall);
            dio_cells_fill(field->world, DIO_LAYER_WALL, (DioRect){x, y, 1, 8}, wall);
            dio_cell_set(field->world, DIO_LAYER_WALL, x + dio_random_int(&field->random, 1, 7), y,
                         0);
            dio_cell_set(field->world, DIO_LAYER_WALL, x, y + dio_random_int(&field->random, 1, 7),
                         0);
        }
}

static DioVec3 free_spot(Field *field, DioRect area) {
    for (;;) {
        DioVec3 at = {(float)area.x, (float)area.y, 0};
        at.x += dio_random_float(&field->random, 0, (float)area.width);
        at.y += dio_random_float(&field->random, 0, (float)area.height);
        if (dio_scene_fits(field->scene, at, 0.25f, 0.5f, NULL))
            return at;
    }
}

// Only the first `used` cells each way have anything in them.
static Field create_field(const Bench *bench, int side, int used, Layout layout, int shapes) {
    DioError error;
    Field field = {.world = dio_world_create(side, side, &error), .random = {bench->seed}};
    field.scene = field.world ? dio_scene_create(field.world, bench->seed, &error) : NULL;
    bench_require(field.scene, &error);
    DioTile plain = dio_tile(NULL);
    DioId tile = dio_tile_add(field.world, &plain, NULL);
    DioRect area = {0, 0, used, used};
    dio_cells_fill(field.world, DIO_LAYER_FLOOR, (DioRect){0, 0, side, side}, tile);
    if (layout == MAZE) {
        dio_cells_fill(field.world, DIO_LAYER_WALL, area, tile);
        carve_maze(&field, used);
    } else if (layout == ROOMS) {
        build_rooms(&field, used, tile);
    }
    for (int i = 0; layout == PILLARS && i < used * used / 20; i++) {
        DioVec3 at = free_spot(&field, area);
        dio_cell_set(field.world, DIO_LAYER_WALL, (int)at.x, (int)at.y, tile);
    }
    for (int i = 0; i < shapes; i++) {
        DioShape box = dio_box(NULL, (DioVec3){0}, (DioVec3){0.8f, 0.5f, 1});
        box.position.x = dio_random_float(&field.random, 0, (float)used);
        box.position.y = dio_random_float(&field.random, 0, (float)used);
        box.angle = dio_random_float(&field.random, 0, 360);
        bench_require(dio_shape_add(field.world, &box, &error), &error);
    }
    return field;
}

static void destroy_field(Field *field) {
    dio_scene_destroy(field->scene);
    dio_world_destroy(field->world);
}

static void move_shape(const Field *field, int step) {
    if (field->twists & SHAPE_MOVES)
        dio_object_place(field->world, dio_object_at(field->world, DIO_KIND_SHAPE, 0),
                         (DioVec3){100, 100, 0}, (float)step);
}

static void step_scene(void *context, int step) {
    Field *field = context;
    move_shape(field, step);
    dio_scene_step(field->scene, 1.0f / 60);
}

// Bodies bounce about at 3 units a second, one to every four cells.
static void race_bodies(const Bench *bench, const char *row, int count, int side, int shapes,
                        int twists) {
    if (!bench_wants(bench, row))
        return;
    int used = (int)(2 * sqrt(count));
    Field field = create_field(bench, side ? side : used, used, PILLARS, shapes);
    field.twists = twists;
    DioSprite look = dio_sprite(NULL, (DioVec3){0});
    for (int i = 0; i < count; i++) {
        DioError error;
        DioEntity *entity = dio_entity_spawn(
            field.scene, NULL, free_spot(&field, (DioRect){0, 0, used, used}), &error);
        bench_require(entity, &error);
        if (twists & SPRITES)
            bench_require(dio_entity_show(entity, &look, &error), &error);
        DioVec2 way = dio_forward(dio_random_float(&field.random, 0, 360));
        entity->body = dio_body(0.25f, 0.5f);
        entity->body.bounce = 1;
        entity->velocity = (DioVec3){3 * way.x, 3 * way.y, 0};
    }
    bench_race(bench, row, &(Entrant){.run = step_scene, .context = &field}, 1, 10);
    destroy_field(&field);
}

// Ridges and valleys run north to south, and the bodies keep turning as they walk over them.
static void step_hills(void *context, int step) {
    const Field *field = context;
    for (DioEntity *entity = NULL; (entity = dio_entity_next(field->scene, NULL, entity));) {
        DioVec2 way = dio_forward(entity->angle + (float)step);
        entity->velocity = (DioVec3){3 * way.x, 3 * way.y, entity->velocity.z};
    }
    dio_scene_step(field->scene, 1.0f / 60);
}

static DioEntity *add_walker(const Field *field, float x, float y) {
    DioError error;
    DioEntity *entity = dio_entity_spawn(field->scene, NULL, (DioVec3){x, y, 0}, &error);
    bench_require(entity, &error);
    entity->body = dio_body(0.25f, 0.5f);
    return entity;
}

static void race_hills(const Bench *bench, const char *row, int side) {
    if (!bench_wants(bench, row))
        return;
    Field field = create_field(bench, side, 0, PILLARS, 0);
    for (int x = 0; x < side; x++) {
        DioTile ramp = dio_tile(NULL);
        ramp.rise.x = x % 2 ? -0.5f : 0.5f;
        dio_cells_fill(field.world, DIO_LAYER_FLOOR, (DioRect){x, 0, 1, side},
                       dio_tile_add(field.world, &ramp, NULL));
    }
    for (int y = 1; y < side; y += 2)
        for (int x = 1; x < side; x += 2)
            add_walker(&field, (float)x, (float)y)->angle = dio_random_float(&field.random, 0, 360);
    bench_race(bench, row, &(Entrant){.run = step_hills, .context = &field}, 1, 10);
    destroy_field(&field);
}

// Ferries that climb and turn as they go, with four riders on each.
static void race_ferries(const Bench *bench, const char *row, int each_way) {
    if (!bench_wants(bench, row))
        return;
    Field field = create_field(bench, 8 * each_way, 0, PILLARS, 0);
    DioMover ferry = dio_mover((DioVec3){2, 0, 1});
    ferry.stops[1].turn = 45;
    ferry.start = DIO_START_ALWAYS;
    ferry.wait = 0;
    for (int y = 0; y < each_way; y++)
        for (int x = 0; x < each_way; x++) {
            DioError error;
            DioVec3 at = {8 * (float)x + 1, 8 * (float)y + 3, 0};
            DioShape deck = dio_floor(NULL, at, (DioVec2){2, 2});
            bench_require(
                dio_mover_set(field.world, dio_shape_add(field.world, &deck, NULL), &ferry, &error),
                &error);
            for (int i = 0; i < 4; i++)
                add_walker(&field, at.x + (i % 2 ? 0.5f : 1.5f), at.y + (i < 2 ? 0.5f : 1.5f));
        }
    bench_race(bench, row, &(Entrant){.run = step_scene, .context = &field}, 1, 60);
    destroy_field(&field);
}

// The first step of each round puts the bodies back on one spot.
static void step_pile(void *context, int step) {
    Field *field = context;
    const DioVec3 spot = {32, 32, 0};
    for (DioEntity *entity = NULL; (entity = dio_entity_next(field->scene, NULL, entity));) {
        if (step == 0)
            dio_entity_place(entity, spot);
        DioVec2 way = dio_forward(dio_angle_to(entity->position, spot));
        if (field->twists & SWARM)
            entity->velocity = (DioVec3){3 * way.x, 3 * way.y, 0};
    }
    dio_scene_step(field->scene, 1.0f / 60);
}

static void race_pile(const Bench *bench, const char *row, int count, int twists) {
    if (!bench_wants(bench, row))
        return;
    Field field = create_field(bench, 64, 0, PILLARS, 0);
    field.twists = twists;
    for (int i = 0; i < count; i++)
        add_walker(&field, 0, 0)->body.radius =
            twists & MANY_SIZES ? dio_random_float(&field.random, 0.05f, 0.45f) : 0.25f;
    bench_race(bench, row, &(Entrant){.run = step_pile, .context = &field}, 1, 120);
    destroy_field(&field);
}

static void find_path(void *context, int step) {
    Field *field = context;
    move_shape(field, step);
    DioScene *scene =
        field->twists & FIRST ? dio_scene_create(field->world, 0, NULL) : field->scene;
    DioBody body = dio_body(0.25f, 0.5f);
    DioPath path;
    bench_require(scene && dio_path_find(scene, &body, field->from[step], field->to[step], &path),
                  &(DioError){DIO_ERROR_MEMORY, "out of memory"});
    if (field->twists & FIRST)
        dio_scene_destroy(scene);
}

static void wall_in(const Field *field, DioRect room) {
    DioId wall = dio_object_at(field->world, DIO_KIND_TILE, 0);
    dio_cells_fill(field->world, DIO_LAYER_WALL,
                   (DioRect){room.x - 1, room.y - 1, room.width + 2, room.height + 2}, wall);
    dio_cells_fill(field->world, DIO_LAYER_WALL, room, 0);
}

// From one side of a 256 x 256 map to the other.
static void race_paths(const Bench *bench, const char *row, Layout layout, int shapes, int twists) {
    if (!bench_wants(bench, row))
        return;
    Field field = create_field(bench, 256, 256, layout, shapes);
    field.twists = twists;
    for (int i = 0; i < PATHS; i++) {
        field.from[i] = free_spot(&field, (DioRect){0, 0, 8, 256});
        field.to[i] = free_spot(&field, (DioRect){248, 0, 8, 256});
        if (twists & LOCKED_ROOM)
            wall_in(&field, (DioRect){249, (int)field.to[i].y / 8 * 8 + 1, 7, 7});
    }
    if (twists & DIVIDED)
        wall_in(&field, (DioRect){128, 0, 0, 256});
    if (twists & DETOUR)
        wall_in(&field, (DioRect){240, 8, 0, 248});
    bench_race(bench, row, &(Entrant){.run = find_path, .context = &field}, 1, PATHS);
    destroy_field(&field);
}

// Storeys of rooms, each with a way up to the next at the far side from the last.
static void race_tower(const Bench *bench, const char *row, int twists) {
    enum { SIDE = 64, STOREYS = 8 };
    if (!bench_wants(bench, row))
        return;
    DioError error;
    Field field = create_field(bench, SIDE, SIDE, ROOMS, 0);
    DioWorld *world = field.world;
    DioId tile = dio_object_at(world, DIO_KIND_TILE, 0);
    field.twists = twists;
    bench_require(dio_world_set_storeys(world, STOREYS, 1, &error), &error);
    for (int storey = 2; storey <= STOREYS; storey++) {
        for (int i = 0; i < SIDE * SIDE; i++)
            dio_storey_set(world, storey, DIO_LAYER_WALL, i % SIDE, i / SIDE,
                           dio_cell_get(world, DIO_LAYER_WALL, i % SIDE, i / SIDE));
        DioRect well = {storey % 2 ? 3 : SIDE - 5, 28, 2, 1};
        dio_storey_fill(world, storey, DIO_LAYER_FLOOR, (DioRect){0, 0, SIDE, SIDE}, tile);
        dio_storey_fill(world, storey, DIO_LAYER_FLOOR, well, 0);
        DioShape box = dio_box(NULL, (DioVec3){(float)well.x, (float)well.y, (float)storey - 2},
                               (DioVec3){2, 1, twists & BY_LIFT ? 0 : 1});
        DioMover lift = dio_mover((DioVec3){0, 0, 1});
        bench_require(twists & BY_LIFT
                          ? dio_mover_set(world, dio_shape_add(world, &box, NULL), &lift, &error)
                          : dio_stairs_add(world, &box, 0, &error) != 0,
                      &error);
    }
    for (int i = 0; i < PATHS; i++) {
        field.from[i] = free_spot(&field, (DioRect){8, 0, SIDE - 16, SIDE});
        field.to[i] = free_spot(&field, (DioRect){8, 0, SIDE - 16, SIDE});
        field.to[i].z = STOREYS - 1;
    }
    DioBody body = dio_body(0.25f, 0.5f);
    DioPath path;
    bench_require(dio_path_find(field.scene, &body, field.from[0], field.to[0], &path) &&
                      path.reaches,
                  &(DioError){DIO_ERROR_DATA, "the tower has no way up"});
    bench_race(bench, row, &(Entrant){.run = find_path, .context = &field}, 1, PATHS);
    destroy_field(&field);
}

static void copy_scene(void *context, int step) {
    const Field *field = context;
    DioError error;
    DioWorld *world = dio_world_copy(field->world, &error);
    DioScene *scene = world ? dio_scene_create(world, (uint64_t)step, &error) : NULL;
    bench_require(scene, &error);
    dio_world_destroy(world);
    dio_scene_destroy(scene);
}

// Making and destroying a scene in its own copy of a world, which is what a level's scene costs.
static void race_scenes(const Bench *bench, const char *row, int side, int shapes) {
    if (!bench_wants(bench, row))
        return;
    Field field = create_field(bench, side, side, ROOMS, shapes);
    bench_race(bench, row, &(Entrant){.run = copy_scene, .context = &field}, 1, 10);
    destroy_field(&field);
}

void bench_sim(const Bench *bench) {
    race_scenes(bench, "scenes/32-shapes-200", 32, 200);
    race_scenes(bench, "scenes/256-shapes-5000", 256, 5000);
    race_bodies(bench, "bodies/1000", 1000, 0, 0, 0);
    race_bodies(bench, "bodies/10000", 10000, 0, 0, 0);
    race_bodies(bench, "bodies/100000", 100000, 0, 0, 0);
    race_bodies(bench, "bodies/10000-sprites", 10000, 0, 0, SPRITES);
    race_bodies(bench, "bodies/10000-map-4096", 10000, DIO_MAX_MAP_SIZE, 0, 0);
    race_bodies(bench, "bodies/10000-shapes-5000", 10000, 0, 5000, 0);
    race_bodies(bench, "bodies/10000-shape-moves", 10000, 0, 5000, SHAPE_MOVES);
    race_hills(bench, "bodies/10000-ramps", 200);
    race_ferries(bench, "bodies/1024-on-256-ferries", 16);
    race_pile(bench, "bodies/300-on-one-spot", 300, 0);
    race_pile(bench, "bodies/3000-on-one-spot", 3000, 0);
    race_pile(bench, "bodies/3000-swarm", 3000, SWARM);
    race_pile(bench, "bodies/3000-swarm-many-sizes", 3000, SWARM | MANY_SIZES);
    race_paths(bench, "paths/pillars", PILLARS, 0, 0);
    race_paths(bench, "paths/rooms", ROOMS, 0, 0);
    race_paths(bench, "paths/maze", MAZE, 0, 0);
    race_paths(bench, "paths/shapes-5000", PILLARS, 5000, 0);
    race_paths(bench, "paths/rooms-first", ROOMS, 0, FIRST);
    race_paths(bench, "paths/shapes-5000-first", PILLARS, 5000, FIRST);
    race_paths(bench, "paths/shape-moves", PILLARS, 5000, SHAPE_MOVES);
    race_paths(bench, "paths/locked-room-first", ROOMS, 0, LOCKED_ROOM | FIRST);
    race_paths(bench, "paths/divided", ROOMS, 0, DIVIDED);
    race_paths(bench, "paths/divided-first", ROOMS, 0, DIVIDED | FIRST);
    race_paths(bench, "paths/shapes-detour", PILLARS, 5000, DETOUR);
    race_paths(bench, "paths/shapes-detour-first", PILLARS, 5000, DETOUR | FIRST);
    race_paths(bench, "paths/shapes-divided-first", PILLARS, 5000, DIVIDED | FIRST);
    race_tower(bench, "paths/tower-stairs", 0);
    race_tower(bench, "paths/tower-stairs-first", FIRST);
    race_tower(bench, "paths/tower-lifts-first", BY_LIFT | FIRST);
}
