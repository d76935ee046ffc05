// A lit house of two storeys, with gems and mines in new places in each episode.
#include "base/array.h"
#include "base/maths.h"
#include "env/env.h"

#include <string.h>

enum { SIDE = 12, STOREYS = 2, RAMP_CELLS = 3 };

// '#' is a wall, '.' a floor, '*' a floor under a lamp, and a digit is a ramp up to the north.
// clang-format off
static const char plans[STOREYS][SIDE][SIDE + 1] = {
    {"############",
     "#.....#....#",
     "#..*.......#",
     "#.......*..#",
     "#.....#....#",
     "##..####..##",
     "#..........#",
     "#.........2#",
     "#...*.....1#",
     "#.........0#",
     "#..........#",
     "############"},
    {"############",
     "#..........#",
     "#..*....*..#",
     "#..........#",
     "#..........#",
     "#..######..#",
     "#..........#",
     "#          #",
     "#       *  #",
     "#          #",
     "#          #",
     "############"},
};
// clang-format on

static bool is_ramp(char code) {
    return code >= '0' && code < '0' + RAMP_CELLS;
}

// The lamp over the hall hangs in the upper storey, where there is no floor.
static bool has_floor(int storey, int column, int row) {
    return plans[storey][row][column] != ' ' && (storey == 0 || row <= 6);
}

static bool add_lamp(DioWorld *world, DioVec3 position, DioError *error) {
    static const DioColor colors[] = {DIO_RGB(255, 200, 130), DIO_RGB(150, 190, 255),
                                      DIO_RGB(255, 240, 210)};
    DioLight light =
        dio_light(position, colors[dio_object_count(world, DIO_KIND_LIGHT) % COUNT_OF(colors)], 5);
    return dio_light_add(world, &light, error);
}

static bool build_storey(TaskSetup *setup, int storey, const DioId ramps[RAMP_CELLS],
                         DioError *error) {
    static const DioColor walls[] = {DIO_RGB(200, 190, 175), DIO_RGB(150, 170, 205)};
    DioWorld *world = setup->world;
    DioId wall = dio_task_tile(setup, dio_tile(NULL), PATTERN_BRICKS, walls[storey], error);
    DioId floor =
        wall ? dio_task_tile(setup, dio_tile(NULL), storey ? PATTERN_PLANKS : PATTERN_SLABS,
                             storey ? DIO_RGB(190, 145, 100) : DIO_RGB(150, 150, 160), error)
             : 0;
    for (int row = 0; floor && row < SIDE; row++)
        for (int column = 0; column < SIDE; column++) {
            char code = plans[storey][row][column];
            dio_storey_set(world, storey + 1, DIO_LAYER_WALL, column, row, code == '#' ? wall : 0);
            dio_storey_set(world, storey + 1, DIO_LAYER_FLOOR, column, row,
                           is_ramp(code)                    ? ramps[code - '0']
                           : has_floor(storey, column, row) ? floor
                                                            : 0);
            dio_storey_set(world, storey + 1, DIO_LAYER_CEILING, column, row,
                           storey == STOREYS - 1 ? floor : 0);
            if (code == '*' &&
                !add_lamp(world,
                          (DioVec3){(float)column + 0.5f, (float)row + 0.5f, (float)storey + 0.7f},
                          error))
                return false;
        }
    return floor;
}

static bool build(TaskSetup *setup, DioError *error) {
    DioWorld *world = setup->world = dio_world_create(SIDE, SIDE, error);
    bool ok = world && dio_world_set_storeys(world, STOREYS, 1, error);
    DioId ramps[RAMP_CELLS];
    for (int i = 0; ok && i < RAMP_CELLS; i++) {
        DioTile ramp = dio_tile(NULL);
        ramp.floor_z = (float)i / RAMP_CELLS;
        ramp.rise.y = -1.0f / RAMP_CELLS;
        ramps[i] = dio_task_tile(setup, ramp, PATTERN_PLANKS, DIO_RGB(220, 170, 90), error);
        ok = ramps[i];
    }
    for (int storey = 0; ok && storey < STOREYS; storey++)
        ok = build_storey(setup, storey, ramps, error);
    for (int i = 0; ok && i < ITEMS; i++) {
        setup->items[i] = dio_task_item(setup, i < GEMS ? DIO_CLASS_GEM : DIO_CLASS_MINE, error);
        ok = setup->items[i];
    }
    DioWorldSettings settings = dio_world_settings(world);
    settings.ambient = DIO_RGB(90, 90, 105);
    dio_world_set_settings(world, &settings);
    return ok && dio_world_set_baseline(world, error);
}

// The middle of a level floor that has not been given out yet. None is in the ramp's way.
static DioVec3 take_spot(bool taken[STOREYS][SIDE][SIDE], DioRandom *random) {
    for (;;) {
        int cell = dio_random_int(random, 0, STOREYS * SIDE * SIDE - 1);
        int column = cell % SIDE, row = cell / SIDE % SIDE, storey = cell / (SIDE * SIDE);
        char code = plans[storey][row][column];
        if (code != '#' && has_floor(storey, column, row) && !(column == SIDE - 2 && row >= 6) &&
            !taken[storey][row][column]) {
            taken[storey][row][column] = true;
            return (DioVec3){(float)column + 0.5f, (float)row + 0.5f, (float)storey};
        }
    }
}

static bool reset(const TaskSetup *setup, Env *env, DioError *error) {
    (void)error;
    DioRandom *random = &episode_of(env)->random;
    bool taken[STOREYS][SIDE][SIDE] = {0};
    for (int i = 0; i < ITEMS; i++) {
        dio_object_place(env->world, setup->items[i], take_spot(taken, random), 0);
        dio_object_set_hidden(env->world, setup->items[i], false);
    }
    DioVec3 start = take_spot(taken, random);
    dio_agent_put(env, start, 15 * (float)dio_random_int(random, -11, 12));
    return true;
}

static float judge(const TaskSetup *setup, Env *env) {
    float reward = 0;
    bool gems_left = false;
    for (int i = 0; i < ITEMS; i++) {
        if (dio_object_hidden(env->world, setup->items[i]))
            continue;
        if (dio_agent_touches(env, dio_object_position(env->world, setup->items[i]))) {
            dio_object_set_hidden(env->world, setup->items[i], true);
            reward += i < GEMS ? 1 : -1;
        } else {
            gems_left |= i < GEMS;
        }
    }
    episode_of(env)->terminated = !gems_left;
    return reward;
}

// To the nearest gem, or 0 once all are gone.
static float distance(const TaskSetup *setup, const Env *env) {
    float least = INFINITY;
    for (int i = 0; i < GEMS; i++)
        if (!dio_object_hidden(env->world, setup->items[i]))
            least =
                min_f(least, vec3_length(vec3_sub(dio_object_position(env->world, setup->items[i]),
                                                  env->agent->position)));
    return isinf(least) ? 0 : least;
}

const Task dio_task_collect = {
    .build = build, .reset = reset, .judge = judge, .distance = distance};
