// Making, stepping and saving the copies of a task.
#include "base/error.h"
#include "base/maths.h"
#include "env/env.h"
#include "render/batch.h"

#include <stdlib.h>

enum { MOST_SKIPPED = 100 };

struct DioEnvs {
    const Task *task;
    TaskSetup setup;
    Env copies[];
};

DioEnvOptions dio_env_options(DioTask task) {
    return (DioEnvOptions){
        .task = task, .count = 1, .frame_skip = 1, .max_steps = 1000, .fov = 90, .maze_size = 15};
}

static bool start_episode(const DioEnvs *envs, Env *env, DioError *error) {
    *episode_of(env) = (Episode){.random = episode_of(env)->random, .level = envs->setup.level};
    return envs->task->reset(&envs->setup, env, error);
}

// ---- Making them

static bool check_options(const DioEnvOptions *options, DioError *error) {
    if (!options || (unsigned)options->task > DIO_TASK_LEVEL)
        return dio_fail(error, DIO_ERROR_DATA, "the task is unknown: start from dio_env_options()");
    if (options->count < 1 || options->count > DIO_MAX_ENVS)
        return dio_fail(error, DIO_ERROR_LIMIT, "there may be 1 to %d environments, not %d",
                        DIO_MAX_ENVS, options->count);
    if (options->frame_skip < 1 || options->frame_skip > MOST_SKIPPED)
        return dio_fail(error, DIO_ERROR_LIMIT, "frame_skip must be from 1 to %d, not %d",
                        MOST_SKIPPED, options->frame_skip);
    if (options->max_steps < 0)
        return dio_fail(error, DIO_ERROR_DATA, "max_steps must be 0 or more, not %d",
                        options->max_steps);
    return (options->fov >= 1 && options->fov <= 179) ||
           dio_fail(error, DIO_ERROR_DATA, "fov must be from 1 to 179 degrees");
}

static bool make_scene(const TaskSetup *setup, Env *env, DioError *error) {
    DioWorld *world = dio_world_copy(setup->world, error);
    env->scene = world ? dio_scene_create(world, 0, error) : NULL;
    env->world = dio_scene_world(env->scene);
    dio_world_destroy(world);
    return env->scene && (env->agent = dio_agent_spawn(env->scene, error));
}

static bool make_copy(DioEnvs *envs, int index, DioError *error) {
    Env *env = &envs->copies[index];
    if (!make_scene(&envs->setup, env, error) ||
        (envs->task->furnish && !envs->task->furnish(&envs->setup, env, error)))
        return false;
    dio_envs_seed(envs, index, (uint64_t)index);
    return start_episode(envs, env, error);
}

DioEnvs *dio_envs_create(const DioEnvOptions *options, DioError *error) {
    static const Task *const tasks[] = {&dio_task_maze, &dio_task_collect, &dio_task_level};
    DioEnvs *envs =
        check_options(options, error)
            ? dio_allocate(1, sizeof *envs + (size_t)options->count * sizeof(Env), error)
            : NULL;
    if (!envs)
        return NULL;
    envs->task = tasks[options->task];
    envs->setup.options = *options;
    bool ok = envs->task->build(&envs->setup, error);
    const DioWorld *world = envs->setup.world;
    if (ok && (int64_t)options->count * dio_world_columns(world) * dio_world_rows(world) *
                      dio_world_storeys(world) >
                  (int64_t)8 * DIO_MAX_CELLS)
        ok = dio_fail(error, DIO_ERROR_LIMIT,
                      "%d copies of this world are past the limit of %d cells in all",
                      options->count, 8 * DIO_MAX_CELLS);
    for (int i = 0; ok && i < options->count; i++)
        ok = make_copy(envs, i, error);
    if (ok)
        return envs;
    dio_envs_destroy(envs);
    return NULL;
}

void dio_envs_destroy(DioEnvs *envs) {
    if (!envs)
        return;
    for (int i = 0; i < envs->setup.options.count; i++) {
        dio_scene_destroy(envs->copies[i].scene);
        free(envs->copies[i].steps_to_goal);
    }
    dio_world_destroy(envs->setup.world);
    dio_snapshot_destroy(envs->setup.start);
    free(envs->setup.classes);
    free(envs->setup.goals.items);
    free(envs);
}

static bool has_copy(const DioEnvs *envs, int index, DioError *error) {
    if (!envs)
        return dio_fail(error, DIO_ERROR_DATA,
                        "the environments are NULL: check what dio_envs_create gave");
    return (index >= 0 && index < envs->setup.options.count) ||
           dio_fail(error, DIO_ERROR_DATA, "there is no environment %d of %d", index,
                    envs->setup.options.count);
}

void dio_envs_seed(DioEnvs *envs, int index, uint64_t seed) {
    if (has_copy(envs, index, NULL))
        episode_of(&envs->copies[index])->random.state = seed;
}

// ---- Resets and steps

typedef struct EnvCall {
    DioEnvs *envs;
    DioEnvResult *results;
    bool resets;
    const bool *chosen;
    const int64_t *actions;
} EnvCall;

static bool act(const DioEnvs *envs, Env *env, DioEnvAction action, float *reward,
                DioError *error) {
    const DioEnvOptions *options = &envs->setup.options;
    Episode *episode = episode_of(env);
    for (int tick = 0; tick < options->frame_skip && !episode->terminated; tick++) {
        if (action != DIO_ENV_USE || tick == 0)
            dio_agent_steer(env->agent, action);
        if (!dio_scene_step(env->scene, DIO_ENV_TICK))
            return dio_out_of_memory(error);
        *reward += envs->task->judge(&envs->setup, env);
    }
    episode->steps += episode->steps < INT32_MAX;
    episode->truncated =
        !episode->terminated && options->max_steps && episode->steps >= options->max_steps;
    return true;
}

static bool serve_copy(int index, DioShot *shot, void *context, DioError *error) {
    const EnvCall *call = context;
    const TaskSetup *setup = &call->envs->setup;
    Env *env = &call->envs->copies[index];
    if (call->chosen && !call->chosen[index])
        return true;
    float reward = 0;
    bool ended = episode_of(env)->terminated || episode_of(env)->truncated;
    if (call->resets || (call->actions && ended)
            ? !start_episode(call->envs, env, error)
            : call->actions &&
                  !act(call->envs, env, (DioEnvAction)call->actions[index], &reward, error))
        return false;
    if (call->results)
        call->results[index] = (DioEnvResult){reward,
                                              env->agent->position,
                                              env->agent->angle,
                                              call->envs->task->distance(setup, env),
                                              episode_of(env)->terminated,
                                              episode_of(env)->truncated};
    *shot = (DioShot){env->world, dio_agent_camera(env->agent, setup->options.fov), setup->classes,
                      setup->class_count};
    return true;
}

static bool serve(EnvCall call, DioBatch *batch, const DioPictures *pictures, DioError *error) {
    return has_copy(call.envs, 0, error) && dio_batch_run(batch, call.envs->setup.options.count,
                                                          true, serve_copy, &call, pictures, error);
}

bool dio_envs_reset(DioEnvs *envs, DioBatch *batch, const bool *chosen, DioEnvResult *results,
                    const DioPictures *pictures, DioError *error) {
    return serve((EnvCall){envs, results, .resets = true, .chosen = chosen}, batch, pictures,
                 error);
}

bool dio_envs_step(DioEnvs *envs, DioBatch *batch, const int64_t *actions, DioEnvResult *results,
                   const DioPictures *pictures, DioError *error) {
    if (!actions)
        return dio_fail(error, DIO_ERROR_DATA, "a step needs actions, and was given NULL");
    for (int i = 0; envs && i < envs->setup.options.count; i++)
        if (actions[i] < 0 || actions[i] > DIO_ENV_USE)
            return dio_fail(error, DIO_ERROR_DATA,
                            "an action must be from 0 to %d, and the one at index %d is %.0f",
                            DIO_ENV_USE, i, (double)actions[i]);
    return serve((EnvCall){envs, results, .actions = actions}, batch, pictures, error);
}

bool dio_envs_observe(DioEnvs *envs, DioBatch *batch, DioEnvResult *results,
                      const DioPictures *pictures, DioError *error) {
    return serve((EnvCall){.envs = envs, .results = results}, batch, pictures, error);
}

// ---- Snapshots

DioSnapshot *dio_envs_snapshot(const DioEnvs *envs, int index, DioError *error) {
    return has_copy(envs, index, error) ? dio_scene_snapshot(envs->copies[index].scene, error)
                                        : NULL;
}

static bool restore_copy(const TaskSetup *setup, Env *env, const DioSnapshot *snapshot,
                         DioError *error) {
    DioError cause;
    if (!dio_scene_restore(env->scene, snapshot, &cause))
        return dio_fail(error, cause.code,
                        "the state is damaged, or of another task, maze size or level (%s)",
                        cause.message);
    if (!(env->agent = dio_agent_find(env->scene)))
        return dio_fail(error, DIO_ERROR_DATA,
                        "the snapshot is of a scene, but not of an environment");
    return episode_of(env)->level == setup->level ||
           dio_fail(error, DIO_ERROR_DATA,
                    "the state is of another level, or of this one before it was changed");
}

// The snapshot is tried in a new copy, which takes the old one's place only if all is well.
bool dio_envs_restore(DioEnvs *envs, int index, const DioSnapshot *snapshot, DioError *error) {
    if (!has_copy(envs, index, error))
        return false;
    Env *env = &envs->copies[index], fresh = *env;
    bool ok = make_scene(&envs->setup, &fresh, error) &&
              restore_copy(&envs->setup, &fresh, snapshot, error);
    dio_scene_destroy(ok ? env->scene : fresh.scene);
    if (ok)
        *env = fresh;
    if (ok && envs->task->refresh)
        envs->task->refresh(&envs->setup, env);
    return ok;
}
