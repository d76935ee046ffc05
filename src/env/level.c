// Any level, with its doors, movers and keys. Each episode begins at the player's start.
#include "base/maths.h"
#include "base/text.h"
#include "env/env.h"
#include "level/keys.h"
#include "world/world.h"

#include <diorama/map.h>
#include <diorama/path.h>

#include <stdlib.h>

static bool find_goals(TaskSetup *setup, DioError *error) {
    const char *wanted = setup->options.goal ? setup->options.goal : "goal";
    int count;
    const DioSpawn *spawns = dio_level_spawns(setup->options.level, &count);
    for (int i = 0; *wanted && i < count; i++)
        if ((dio_is_word(spawns[i].name, wanted) || dio_is_word(spawns[i].type, wanted)) &&
            !array_push(&setup->goals,
                        (Goal){spawns[i].sprite, spawns[i].position, spawns[i].radius}))
            return dio_out_of_memory(error);
    FOR_EACH_OBJECT (shape, dio_level_world(setup->options.level), DIO_KIND_SHAPE)
        if (*wanted && shape->name && dio_is_word(shape->name, wanted) &&
            !array_push(&setup->goals, (Goal){.object = shape->id}))
            return dio_out_of_memory(error);
    return setup->goals.count || !setup->options.goal ||
           dio_fail(error, DIO_ERROR_DATA,
                    "the goal \"%s\" is not the name or type of a thing in the level", wanted);
}

// The nearest point of a goal: of the box round a shape or prop, or else of its body's foot.
static DioVec3 goal_point(const Env *env, const Goal *goal) {
    DioVec3 agent = env->agent->position;
    const Object *object = world_object(env->world, goal->object);
    if (object && object->kind != DIO_KIND_SPRITE && goal->radius == 0) {
        DioBounds box = dio_object_bounds(env->world, goal->object);
        return vec3_min(vec3_max(agent, box.low), box.high);
    }
    DioVec3 middle = object ? object->pose.position : goal->position;
    DioVec3 outward = {agent.x - middle.x, agent.y - middle.y, 0};
    return vec3_add(middle, vec3_clamp_magnitude(outward, goal->radius));
}

static uint64_t hash_geometry(const DioLevel *level) {
    const DioWorld *world = dio_level_world(level);
    uint64_t hash = 0;
    for (int i = 0; i < world->storeys * world->rows * world->columns; i++)
        hash = dio_hash(hash, world->cells[i].tiles, sizeof world->cells[i].tiles);
    FOR_EACH_OBJECT (object, world, DIO_KIND_TILE) {
        const DioTile *tile = &object->tile;
        const float numbers[] = {(float)tile->form, tile->solid,  tile->height, tile->floor_z,
                                 tile->ceiling_z,   tile->rise.x, tile->rise.y};
        hash = dio_hash(hash, numbers, sizeof numbers);
    }
    FOR_EACH_OBJECT (shape, world, DIO_KIND_SHAPE) {
        DioBounds box = dio_object_bounds(world, shape->id);
        hash = dio_hash(hash, &box, sizeof box);
    }
    int count;
    const DioSpawn *spawns = dio_level_spawns(level, &count);
    for (int i = 0; i < count; i++)
        hash = dio_hash(hash, &spawns[i].position, sizeof spawns[i].position);
    return hash;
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
    setup->level = hash_geometry(options->level);
    setup->lowest = dio_world_bounds(dio_level_world(options->level)).low.z - 2;
    return find_goals(setup, error) &&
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
    for (int i = 0; i < setup->goals.count; i++)
        if (dio_agent_touches(env, goal_point(env, &setup->goals.items[i])))
            return episode_of(env)->terminated = true;
    dio_keys_pick_up(env->agent);
    if (at.z < setup->lowest) {
        episode_of(env)->terminated = true;
        return 0;
    }
    DioCell cell = {floor_i(at.x), floor_i(at.y), dio_world_storey_at(env->world, at.z)};
    if (setup->goals.count || dio_map_seen(env->world, cell))
        return 0;
    dio_map_set_seen(env->world, cell.storey, (DioRect){cell.column, cell.row, 1, 1}, true);
    return dio_map_seen(env->world, cell);
}

// As far as a body with every key can walk and ride towards a point, and straight from there.
static float path_distance(const Env *env, DioVec3 to) {
    DioBody body = env->agent->body;
    body.keys = UINT32_MAX;
    DioPath path;
    if (!dio_path_find(env->scene, &body, env->agent->position, to, &path) || path.count == 0)
        return vec3_length(vec3_sub(to, env->agent->position));
    return path.length + vec3_length(vec3_sub(to, path.points[path.count - 1]));
}

static float distance(const TaskSetup *setup, const Env *env) {
    float least = INFINITY;
    for (int i = 0; i < setup->goals.count; i++) {
        DioVec3 point = goal_point(env, &setup->goals.items[i]);
        float straight = vec3_length(vec3_sub(point, env->agent->position));
        if (straight < least)
            least =
                min_f(least, setup->options.path_distance ? path_distance(env, point) : straight);
    }
    return least;
}

const Task dio_task_level = {build, furnish, reset, judge, distance, NULL};
