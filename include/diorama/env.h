// Environments for reinforcement learning: many copies of a task, which step and draw in one call.
// Seeds and actions fix every episode, on every machine and with any number of threads.
#ifndef DIORAMA_ENV_H
#define DIORAMA_ENV_H

#include <diorama/batch.h>
#include <diorama/level.h>
#include <diorama/snapshot.h>

#define DIO_MAX_ENVS 65536
#define DIO_ENV_TICK 0.1f // seconds

typedef enum DioTask {
    DIO_TASK_MAZE,    // reach the goal of a new maze, for 1
    DIO_TASK_COLLECT, // gather the gems of a house, for 1 each, and avoid its mines, which cost 1
    DIO_TASK_LEVEL,   // reach any of a level's goals, for 1. With none, each new cell gives 1
} DioTask;

// In a tick an agent goes 0.25 units, or turns 15 degrees.
typedef enum DioEnvAction {
    DIO_ENV_FORWARD,
    DIO_ENV_TURN_LEFT,
    DIO_ENV_TURN_RIGHT,
    DIO_ENV_BACK,
    DIO_ENV_LEFT,
    DIO_ENV_RIGHT,
    DIO_ENV_USE, // as dio_entity_use; where there is nothing to use, the agent waits
} DioEnvAction;

// The classes of a task's own things. Those below them are the values of DioSurface.
typedef enum DioEnvClass { DIO_CLASS_GOAL = 5, DIO_CLASS_GEM, DIO_CLASS_MINE } DioEnvClass;

typedef struct DioEnvOptions {
    DioTask task;
    int count;              // of copies: 1
    int frame_skip;         // ticks for which each action is held, from 1 to 100: 1
    int max_steps;          // after which an episode is cut short; 0 for never: 1000
    float fov;              // degrees across: 90
    int maze_size;          // cells a side with the walls, odd, from 5 to 255: 15
    const DioLevel *level;  // for DIO_TASK_LEVEL. Each copy has its own world
    const char *goal;       // the name or type of things in it: NULL, for "goal" if there are any
    const uint8_t *classes; // of its objects, as in DioShot: NULL
    int class_count;
    bool path_distance; // a level's distance is along a path, as if with every key. Slower: false
} DioEnvOptions;

DIO_API DioEnvOptions dio_env_options(DioTask task);

// Where one copy stands after a reset or a step.
typedef struct DioEnvResult {
    float reward;
    DioVec3 position; // of the agent's feet
    float angle;
    float distance; // to the goal: through a maze, by path_distance, or straight; INFINITY for none
    bool terminated; // the task is done, or the agent has fallen out of the world
    bool truncated;  // it has run out of steps
} DioEnvResult;

typedef struct DioEnvs DioEnvs;

// Copy n starts as if it had been reset with the seed n. The options are copied.
DIO_API DioEnvs *dio_envs_create(const DioEnvOptions *options, DioError *error);
DIO_API void dio_envs_destroy(DioEnvs *envs);

// Starts a copy's random numbers from a seed, for its next reset and all those after it.
DIO_API void dio_envs_seed(DioEnvs *envs, int index, uint64_t seed);

// The three calls below take an array with one item for each copy, use the batch's threads, and
// fill in a result and a picture for each. `results` and `pictures` may be NULL.

// Starts a new episode in each copy that is `chosen`, or in all if that is NULL. The results and
// pictures of the others are left as they are.
DIO_API bool dio_envs_reset(DioEnvs *envs, DioBatch *batch, const bool *chosen,
                            DioEnvResult *results, const DioPictures *pictures, DioError *error);

// Takes a DioEnvAction in each copy. One whose episode ended in the last step is reset instead,
// with a reward of 0. If any action is unknown, nothing happens.
DIO_API bool dio_envs_step(DioEnvs *envs, DioBatch *batch, const int64_t *actions,
                           DioEnvResult *results, const DioPictures *pictures, DioError *error);

// Changes nothing. The rewards are 0.
DIO_API bool dio_envs_observe(DioEnvs *envs, DioBatch *batch, DioEnvResult *results,
                              const DioPictures *pictures, DioError *error);

// One copy's whole state, with its random numbers. It can be restored into any copy of the same
// task, maze size or level. A restore that fails changes nothing.
DIO_API DioSnapshot *dio_envs_snapshot(const DioEnvs *envs, int index, DioError *error);
DIO_API bool dio_envs_restore(DioEnvs *envs, int index, const DioSnapshot *snapshot,
                              DioError *error);

#endif
