// Any level, with its doors, movers and keys. Each episode begins at the player's start.
#include "base/maths.h"
#include "base/text.h"
#include "env/env.h"
#include "level/keys.h"
#include "world/world.h"

#include <diorama/map.h>

#include <stdlib.h>

static bool find_goal(TaskSetup *setup, DioError *error) {
    const char *wanted = setup->options.goal ? setup->options.goal : "goal";
    int count;
    const DioSpawn *spawns = dio_level_spawns(setup->options.level, &count);
    for (int i = 0; i < count && !setup->has_goal; i++) {
        setup->has_goal =
            *wanted && (dio_is_word(spawns[i].name, wanted) || dio_is_word(spawns[i].type, wanted));
        setup->goal_position = spawns[i].position;
    }
    return setup->has_goal || !setup->options.goal ||
           dio_fail(error, DIO_ERROR_DATA,
                    "the goal \"%s\" is not the name or type of a thing in the level", wanted);
}

static bool build(TaskSetup *setup, DioError *error) {
    const DioEnvOptions *options = &setup->options;
    if (!options->level)
        return dio_fail(error, DIO_ERROR_DATA, "the task needs a level, and was given none");
    if (options->classes && options->class_count > 0) {
        if (!(setup->classes = dio_allocate((size_t)options->class_count, 1, error)))
            return false;
        memcpy(setup->classes, options->classes, (size_t)options->class_count);
        setup->class_count = options->class_count;
    }
    setup->lowest = dio_world_bounds(dio_level_world(options->level)).low.z - 2;
    return find_goal(setup, error) &&
           (setup->world = dio_world_copy(dio_level_world(options->level), error));
}

// The first copy is set up from the level, and its snapshot starts every episode of them all.
static bool furnish(TaskSetup *setup, Env *env, DioError *error) {
    if (setup->start)
        return true;
    const DioLevel *level = setup->options.level;
    const DioSpawn *player = dio_level_player(level);
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    for (int i = 0; i < count; i++)
        if (strcmp(spawns[i].type, "player") == 0)
            dio_object_set_hidden(env->world, spawns[i].sprite, true);
        else if (!dio_scene_populate(env->scene, &spawns[i], 1, error))
            return false;
    dio_agent_put(env, player->position, player->angle);
    dio_map_set_seen(env->world, dio_world_storey_at(env->world, player->position.z),
                     (DioRect){floor_i(player->position.x), floor_i(player->position.y), 1, 1},
                     true);
    return dio_keys_lay_out(env->scene, level, error) &&
           (setup->start = dio_scene_snapshot(env->scene, error));
}

static bool reset(const TaskSetup *setup, Env *env, DioError *error) {
    Episode episode = *episode_of(env);
    if (!dio_scene_restore(env->scene, setup->start, error))
        return false;
    env->agent = dio_agent_find(env->scene);
    *episode_of(env) = episode;
    return true;
}

static float judge(const TaskSetup *setup, Env *env) {
    DioVec3 at = env->agent->position;
    dio_keys_pick_up(env->agent);
    if (setup->has_goal && dio_agent_touches(env, setup->goal_position))
        return episode_of(env)->terminated = true;
    if (at.z < setup->lowest) {
        episode_of(env)->terminated = true;
        return 0;
    }
    DioCell cell = {floor_i(at.x), floor_i(at.y), dio_world_storey_at(env->world, at.z)};
    if (setup->has_goal || dio_map_seen(env->world, cell))
        return 0;
    dio_map_set_seen(env->world, cell.storey, (DioRect){cell.column, cell.row, 1, 1}, true);
    return dio_map_seen(env->world, cell);
}

static float distance(const TaskSetup *setup, const Env *env) {
    return setup->has_goal ? vec3_length(vec3_sub(setup->goal_position, env->agent->position))
                           : INFINITY;
}

const Task dio_task_level = {build, furnish, reset, judge, distance, NULL};
