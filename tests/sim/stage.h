// Worlds for the simulation's tests, and their geometry worked out afresh to check it against.
#pragma once

#include "support/test.h"

#include <math.h>
#include <string.h>

#define STEP (1.0f / 60)
#define assert_near(value, expected, tolerance) assert_float_equal((value), (expected), (tolerance))

typedef struct Stage {
    DioWorld *world;
    DioScene *scene;
} Stage;

// '#' is a block, 'D' a door, '|' a thin wall, ' ' a hole, '_' a ceiling at 0.4, '~' a floor that
// paths avoid, and '1' to '9' a floor that many tenths high. NULL rows give a world with no grid.
static inline Stage stage_of(const char *const *rows, int count) {
    DioWorld *world = dio_world_create(rows ? (int)strlen(rows[0]) : 0, count, NULL);
    for (int y = 0; y < count; y++)
        for (int x = 0; rows[y][x]; x++) {
            char code = rows[y][x];
            DioTile tile = dio_tile(NULL);
            tile.form = code == 'D' ? DIO_TILE_DOOR : code == '|' ? DIO_TILE_THIN : DIO_TILE_BLOCK;
            tile.floor_z = code >= '1' && code <= '9' ? (float)(code - '0') / 10 : 0;
            tile.ceiling_z = code == '_' ? 0.4f : 1;
            tile.paths_avoid = code == '~';
            DioId id = dio_tile_add(world, &tile, NULL);
            dio_cell_set(world, DIO_LAYER_FLOOR, x, y, code == ' ' ? 0 : id);
            dio_cell_set(world, DIO_LAYER_WALL, x, y, strchr("#D|", code) ? id : 0);
            dio_cell_set(world, DIO_LAYER_CEILING, x, y, code == '_' ? id : 0);
        }
    return (Stage){world, dio_scene_create(world, 1, NULL)};
}

#define STAGE(...) \
    stage_of((const char *[]){__VA_ARGS__}, sizeof((const char *[]){__VA_ARGS__}) / sizeof(char *))

static inline void stage_destroy(Stage stage) {
    dio_scene_destroy(stage.scene);
    dio_world_destroy(stage.world);
}

static inline void run(Stage stage, int steps) {
    while (steps-- > 0)
        assert_true(dio_scene_step(stage.scene, STEP));
}

static inline DioEntity *add_body(Stage stage, const char *type, float x, float y, float radius) {
    DioEntity *entity = dio_entity_spawn(stage.scene, type, (DioVec3){x, y, 0}, NULL);
    assert_non_null(entity);
    entity->body = dio_body(radius, 0.5f);
    return entity;
}

static inline DioId add_shape(Stage stage, DioShape shape) {
    return dio_shape_add(stage.world, &shape, NULL);
}

// ---- Random rooms, with everything in them 1 high

enum { ROOM = 10, MAX_SIDES = 4 * ROOM * ROOM };

typedef struct Room {
    Stage stage;
    DioVec2 sides[MAX_SIDES][2]; // boxes come first, four sides each
    int count, box_sides;
} Room;

static inline void add_sides(Room *room, DioVec2 corner, DioVec2 size, float angle, int sides) {
    double c = cos(angle * 3.14159265358979 / 180), s = -sin(angle * 3.14159265358979 / 180);
    const double xs[] = {0, size.x, size.x, 0, 0}, ys[] = {0, 0, size.y, size.y, 0};
    for (int i = 0; i < sides; i++, room->count++)
        for (int end = 0; end < 2; end++)
            room->sides[room->count][end] =
                (DioVec2){(float)(corner.x + xs[i + end] * c - ys[i + end] * s),
                          (float)(corner.y + xs[i + end] * s + ys[i + end] * c)};
}

static inline DioVec3 random_spot(DioRandom *random) {
    float x = dio_random_float(random, 0, ROOM);
    return (DioVec3){x, dio_random_float(random, 0, ROOM), 0};
}

static inline void room_create(Room *room, DioRandom *random, int blocks, int boxes, int walls) {
    char text[ROOM][ROOM + 1];
    const char *rows[ROOM];
    room->count = 0;
    for (int y = 0; y < ROOM; y++)
        rows[y] = strcpy(text[y], "..........");
    for (int i = 0; i < blocks; i++) {
        DioVec3 at = random_spot(random);
        text[(int)at.y][(int)at.x] = '#';
        add_sides(room, (DioVec2){floorf(at.x), floorf(at.y)}, (DioVec2){1, 1}, 0, 4);
    }
    room->stage = stage_of(rows, ROOM);
    for (int i = 0; i < boxes + walls; i++) {
        DioVec3 at = random_spot(random), size = random_spot(random);
        DioShape shape = dio_box(NULL, at, (DioVec3){0.1f + size.x / 4, 0.1f + size.y / 8, 1});
        if (i >= boxes)
            shape = dio_wall(NULL, (DioVec2){at.x, at.y}, (DioVec2){at.x + size.x / 2, at.y});
        shape.angle = dio_random_float(random, 0, 360);
        add_shape(room->stage, shape);
        add_sides(room, (DioVec2){at.x, at.y}, (DioVec2){shape.size.x, shape.size.y}, shape.angle,
                  i < boxes ? 4 : 1);
    }
    room->box_sides = 4 * (blocks + boxes);
}

// The distance from a point to the nearest thing or the room's edge; 0 or less inside one.
static inline double clearance(const Room *room, double x, double y) {
    double least = fmin(fmin(x, y), fmin(ROOM - x, ROOM - y));
    for (int i = 0, inward = 0; i < room->count; i++) {
        DioVec2 a = room->sides[i][0], b = room->sides[i][1];
        double ux = b.x - a.x, uy = b.y - a.y, px = x - a.x, py = y - a.y;
        double t = (px * ux + py * uy) / (ux * ux + uy * uy);
        t = t < 0 ? 0 : t > 1 ? 1 : t;
        double square = (px - t * ux) * (px - t * ux) + (py - t * uy) * (py - t * uy);
        if (least > 0 && square < least * least)
            least = sqrt(square);
        inward = (i % 4 ? inward : 0) + (ux * py - uy * px > 0);
        if (i < room->box_sides && inward == 4)
            return 0;
    }
    return least;
}

static inline DioVec3 free_spot(const Room *room, DioRandom *random, float radius) {
    for (;;) {
        DioVec3 at = random_spot(random);
        if (clearance(room, at.x, at.y) > radius + 0.01)
            return at;
    }
}

static inline float level_distance(DioVec3 a, DioVec3 b) {
    return hypotf(a.x - b.x, a.y - b.y);
}

static inline float distance_between(DioVec3 a, DioVec3 b) {
    return hypotf(level_distance(a, b), a.z - b.z);
}
