// The body that a policy steers.
#include "base/maths.h"
#include "env/env.h"
#include "sim/doors.h"

static const float speed = 2.5f, turn = 15, eye_height = 0.5f, reach = 0.5f;

static const DioField episode_fields[] = {DIO_FIELDS(Episode, random, level, terminated, truncated),
                                          DIO_FIELD_IN(Episode, steps, 0, INT32_MAX),
                                          {0}};

DioEntity *dio_agent_spawn(DioScene *scene, DioError *error) {
    DioEntityType type = {
        .name = "dio.agent", .data_size = sizeof(Episode), .fields = episode_fields};
    DioEntity *agent = dio_scene_register(scene, &type, error)
                           ? dio_entity_spawn(scene, type.name, (DioVec3){0}, error)
                           : NULL;
    if (agent)
        agent->body = dio_body(0.2f, 0.6f);
    return agent;
}

DioEntity *dio_agent_find(const DioScene *scene) {
    return dio_entity_next(scene, "dio.agent", NULL);
}

void dio_agent_put(Env *env, DioVec3 position, float angle) {
    dio_entity_place(env->agent, position);
    env->agent->velocity = (DioVec3){0};
    env->agent->angle = angle;
}

void dio_agent_steer(DioEntity *agent, DioEnvAction action) {
    static const struct {
        DioVec2 way; // ahead, and to the right
        float turns;
    } moves[] = {[DIO_ENV_FORWARD] = {{1, 0}, 0},     [DIO_ENV_TURN_LEFT] = {{0, 0}, 1},
                 [DIO_ENV_TURN_RIGHT] = {{0, 0}, -1}, [DIO_ENV_BACK] = {{-1, 0}, 0},
                 [DIO_ENV_LEFT] = {{0, -1}, 0},       [DIO_ENV_RIGHT] = {{0, 1}, 0},
                 [DIO_ENV_USE] = {{0, 0}, 0}};
    agent->angle = dio_angle_between(0, agent->angle + turn * moves[action].turns);
    DioVec2 way = vec2_turn(moves[action].way, dio_forward(agent->angle));
    agent->velocity = vec3_at(vec2_scale(way, speed), agent->velocity.z);
    if (action == DIO_ENV_USE)
        dio_entity_use(agent);
    else if (moves[action].turns == 0)
        dio_door_approach(agent, way);
}

bool dio_agent_touches(const Env *env, DioVec3 point) {
    DioVec3 offset = vec3_sub(point, env->agent->position);
    return vec2_length(vec3_xy(offset)) < reach && offset.z > -reach &&
           offset.z < env->agent->body.height + reach / 2;
}

DioCamera dio_agent_camera(const DioEntity *agent, float fov) {
    DioCamera camera =
        dio_camera_first(vec3_add(agent->position, (DioVec3){0, 0, eye_height}), agent->angle);
    camera.fov = fov;
    return camera;
}
