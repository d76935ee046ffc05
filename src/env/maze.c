// A new maze in each episode. Its rooms are the cells whose column and row are both odd.
#include "base/error.h"
#include "base/maths.h"
#include "env/env.h"

#include <stdlib.h>
#include <string.h>

enum { LEAST_SIZE = 5, MOST_SIZE = 255, UNREACHED = UINT16_MAX };

static bool build(TaskSetup *setup, DioError *error) {
    int size = setup->options.maze_size;
    if (size < LEAST_SIZE || size > MOST_SIZE || size % 2 == 0)
        return dio_fail(error, DIO_ERROR_LIMIT, "maze_size must be odd and from %d to %d, not %d",
                        LEAST_SIZE, MOST_SIZE, size);
    DioWorld *world = setup->world = dio_world_create(size, size, error);
    DioId floor, ceiling;
    if (!world ||
        !(setup->wall =
              dio_task_tile(setup, dio_tile(NULL), PATTERN_BRICKS, DIO_RGB(205, 120, 90), error)) ||
        !(floor =
              dio_task_tile(setup, dio_tile(NULL), PATTERN_SLABS, DIO_RGB(140, 150, 160), error)) ||
        !(ceiling =
              dio_task_tile(setup, dio_tile(NULL), PATTERN_PLANKS, DIO_RGB(120, 100, 80), error)) ||
        !(setup->goal = dio_task_item(setup, DIO_CLASS_GOAL, error)))
        return false;
    DioRect all = {0, 0, size, size};
    dio_cells_fill(world, DIO_LAYER_WALL, all, setup->wall);
    dio_cells_fill(world, DIO_LAYER_FLOOR, all, floor);
    dio_cells_fill(world, DIO_LAYER_CEILING, all, ceiling);
    return dio_world_set_baseline(world, error);
}

// The second half of the array is room to work in.
static bool furnish(TaskSetup *setup, Env *env, DioError *error) {
    size_t size = (size_t)setup->options.maze_size;
    env->steps_to_goal = dio_allocate(2 * size * size, sizeof *env->steps_to_goal, error);
    return env->steps_to_goal;
}

// A walk at random that turns back at each dead end, so that one way joins any two rooms.
static void carve(DioId *walls, int size, uint16_t *trail, DioRandom *random) {
    int length = 0;
    walls[trail[length++] = (uint16_t)(size + 1)] = 0;
    while (length > 0) {
        int cell = trail[length - 1], column = cell % size, row = cell / size, ways[4], count = 0;
        const int steps[] = {1, -1, size, -size};
        const bool inside[] = {column + 2 < size, column > 1, row + 2 < size, row > 1};
        for (int i = 0; i < 4; i++)
            if (inside[i] && walls[cell + 2 * steps[i]])
                ways[count++] = steps[i];
        if (count == 0) {
            length--;
            continue;
        }
        int step = ways[dio_random_int(random, 0, count - 1)];
        walls[cell + step] = walls[cell + 2 * step] = 0;
        trail[length++] = (uint16_t)(cell + 2 * step);
    }
}

static DioVec3 middle_of(int cell, int size) {
    int row = cell / size;
    return (DioVec3){(float)(cell % size) + 0.5f, (float)row + 0.5f, 0};
}

// The nearest cell that is not of the outer wall.
static int cell_at(DioVec3 point, int size) {
    return clamp_i(floor_i(point.y), 1, size - 2) * size + clamp_i(floor_i(point.x), 1, size - 2);
}

static void measure_ways(const TaskSetup *setup, Env *env) {
    int size = setup->options.maze_size, count = 0;
    uint16_t *steps = env->steps_to_goal, *queue = steps + (ptrdiff_t)size * size;
    memset(steps, 0xff, (size_t)(size * size) * sizeof *steps);
    steps[queue[count++] = (uint16_t)cell_at(dio_object_position(env->world, setup->goal), size)] =
        0;
    for (int i = 0; i < count; i++) {
        const int neighbours[] = {queue[i] + 1, queue[i] - 1, queue[i] + size, queue[i] - size};
        for (int n = 0; n < 4; n++) {
            int next = neighbours[n], column = next % size, row = next / size;
            if (steps[next] == UNREACHED && min_i(column, row) > 0 &&
                max_i(column, row) < size - 1 &&
                !dio_cell_get(env->world, DIO_LAYER_WALL, column, row))
                steps[queue[count++] = (uint16_t)next] = (uint16_t)(steps[queue[i]] + 1);
        }
    }
}

static DioVec3 middle_of_room(int room, int size) {
    return middle_of((room / (size / 2) * 2 + 1) * size + room % (size / 2) * 2 + 1, size);
}

static bool reset(const TaskSetup *setup, Env *env, DioError *error) {
    int size = setup->options.maze_size, rooms = (size / 2) * (size / 2);
    DioRandom *random = &episode_of(env)->random;
    DioId *walls = dio_allocate((size_t)size * (size_t)size, sizeof *walls, error);
    if (!walls)
        return false;
    for (int i = 0; i < size * size; i++)
        walls[i] = setup->wall;
    carve(walls, size, env->steps_to_goal, random);
    dio_cells_set(env->world, DIO_LAYER_WALL, (DioRect){0, 0, size, size}, walls);
    free(walls);

    int start = dio_random_int(random, 0, rooms - 1),
        goal = (start + dio_random_int(random, 1, rooms - 1)) % rooms;
    dio_object_place(env->world, setup->goal, middle_of_room(goal, size), 0);
    dio_agent_put(env, middle_of_room(start, size), 15 * (float)dio_random_int(random, -11, 12));
    measure_ways(setup, env);
    return true;
}

static float judge(const TaskSetup *setup, Env *env) {
    return episode_of(env)->terminated =
               dio_agent_touches(env, dio_object_position(env->world, setup->goal));
}

// Straight to the middle of the next cell on the way, and from there by the middles of the rest.
static float distance(const TaskSetup *setup, const Env *env) {
    int size = setup->options.maze_size, cell = cell_at(env->agent->position, size), next = cell;
    const int neighbours[] = {cell + 1, cell - 1, cell + size, cell - size};
    for (int n = 0; n < 4; n++)
        if (env->steps_to_goal[neighbours[n]] < env->steps_to_goal[next])
            next = neighbours[n];
    return (float)env->steps_to_goal[next] +
           dio_distance(env->agent->position, middle_of(next, size));
}

const Task dio_task_maze = {build, furnish, reset, judge, distance, measure_ways};
