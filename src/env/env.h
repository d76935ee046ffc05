// One copy of a task, and what each task must provide.
#pragma once

#include "base/array.h"

#include <diorama/env.h>
#include <diorama/mover.h>

// All that lasts beside the scene. It is the agent's `data`, so the scene's snapshot holds it.
typedef struct Episode {
    DioRandom random;
    uint64_t level; // see TaskSetup
    int steps;
    bool terminated, truncated;
} Episode;

typedef struct Env {
    DioScene *scene;
    DioWorld *world; // the scene's
    DioEntity *agent;
    uint16_t *steps_to_goal; // of each cell, in a maze
} Env;

static inline Episode *episode_of(const Env *env) {
    return env->agent->data;
}

enum { GEMS = 8, MINES = 6, ITEMS = GEMS + MINES };

typedef struct Goal {
    DioId object;     // which may move, or be 0
    DioVec3 position; // where it is without one
    float radius;     // of its solid body
} Goal;

// What all the copies share. Ids are the same in each copy's world.
typedef struct TaskSetup {
    DioEnvOptions options; // its pointers are good only while the copies are being made
    DioWorld *world;       // that each is copied from
    uint8_t *classes;
    int class_count;

    DioId wall, goal;   // of a maze
    DioId items[ITEMS]; // to collect, the gems first
    ARRAY(Goal) goals;  // of a level
    float lowest;       // an agent below this height has fallen out of the world
    DioSnapshot *start;
    // A hash of its geometry, or 0 in other tasks. A scene's snapshot alone would also open in a
    // level that is much alike, where the episode could not go on as it did.
    uint64_t level;
} TaskSetup;

typedef struct Task {
    bool (*build)(TaskSetup *setup, DioError *error);
    // Adds what else a new copy needs, once it has its scene. May be NULL.
    bool (*furnish)(TaskSetup *setup, Env *env, DioError *error);
    bool (*reset)(const TaskSetup *setup, Env *env, DioError *error);
    // After each tick: gives its reward, and may end the episode.
    float (*judge)(const TaskSetup *setup, Env *env);
    float (*distance)(const TaskSetup *setup, const Env *env);
    // Works out again what follows from the world, after a restore. May be NULL.
    void (*refresh)(const TaskSetup *setup, Env *env);
} Task;

extern const Task dio_task_maze, dio_task_collect, dio_task_level;

// ---- The agent

DioEntity *dio_agent_spawn(DioScene *scene, DioError *error);
DioEntity *dio_agent_find(const DioScene *scene);
void dio_agent_steer(DioEntity *agent, DioEnvAction action); // for the next tick
DioCamera dio_agent_camera(const DioEntity *agent, float fov);

// Whether the agent is near enough to take or reach what stands at a point.
bool dio_agent_touches(const Env *env, DioVec3 point);

void dio_agent_put(Env *env, DioVec3 position, float angle);

// ---- The tasks' own art, which is drawn in code. Each call adds to the setup's world, or gives 0.

typedef enum Pattern { PATTERN_BRICKS, PATTERN_SLABS, PATTERN_PLANKS } Pattern;

DioId dio_task_tile(TaskSetup *setup, DioTile tile, Pattern pattern, DioColor color,
                    DioError *error);
DioId dio_task_item(TaskSetup *setup, DioEnvClass kind, DioError *error);
