#include "bot.h"

#include <string.h>

enum { PATIENCE = 300 * DIO_STEP_RATE, THINK_STEPS = 10 };
static const float turn_rate = 5;                  // degrees a step, about as fast as a person
static const float range = 6, close_enough = 2.5f; // to throw from, and to stop walking at
static const float ball_speed = 11;

typedef struct Bot {
    DioEntityId quarry;
    DioVec3 waypoint;
} Bot;

DioApp *bunnies_start(int level, DioAppOptions options, DioError *error) {
    static const char *const numbers[LEVEL_COUNT + 1] = {NULL, "1", "2", "3"};
    options.values[0] = numbers[level];
    return dio_app_create(&bunnies_game, &options, error);
}

bool in_state(const DioApp *app, const char *state) {
    return strcmp(dio_app_state(app), state) == 0;
}

static bool has_clear_throw(const Field *field, const DioEntity *bunny) {
    DioVec3 from = field->gardener->position, to = bunny->position;
    from.z += 0.3f;
    to.z += 0.2f;
    return dio_distance(from, to) < range &&
           !dio_scene_sweep(field->scene, from, to, 0.14f, 0.28f,
                            &(DioFilter){.mask = LAYER_SCENERY}, NULL);
}

// Prefers what is near, in the open, ahead, and already its quarry.
static void think(Bot *bot, const Field *field) {
    const DioEntity *self = field->gardener, *best = NULL;
    float least = INFINITY;
    for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));) {
        float turn = dio_angle_between(self->angle, dio_angle_to(self->position, e->position));
        float cost = dio_distance(self->position, e->position) + fabsf(turn) / 90 +
                     (has_clear_throw(field, e) ? 0 : 10.f) + (e->id == bot->quarry ? 0 : 4.f);
        if (cost < least) {
            least = cost;
            best = e;
        }
    }
    DioPath path;
    if (!best || !dio_path_find(field->scene, &self->body, self->position,
                                ((Bunny *)best->data)->takeoff, &path))
        return;
    bot->quarry = best->id;
    for (int i = 0; i < path.count; i++) {
        bot->waypoint = path.points[i];
        if (dio_distance(self->position, bot->waypoint) > 0.3f)
            break;
    }
}

static void act(DioApp *app, const Bot *bot, const Field *field) {
    const DioEntity *self = field->gardener, *quarry = dio_entity_get(field->scene, bot->quarry);
    bool aiming = quarry && has_clear_throw(field, quarry);
    float distance = quarry ? dio_distance(self->position, quarry->position) : 0;
    DioVec3 mark = aiming ? quarry->position : bot->waypoint;
    if (aiming) {
        mark.x += quarry->velocity.x * distance / ball_speed / 2;
        mark.y += quarry->velocity.y * distance / ball_speed / 2;
    }
    float turn = dio_angle_between(self->angle, dio_angle_to(self->position, mark));
    dio_input_send_look(app, (DioVec2){fmaxf(fminf(turn, turn_rate), -turn_rate), 0});
    dio_input_send_action(app, "throw", aiming && fabsf(turn) < 3);

    bool walking = quarry && !(aiming && distance < close_enough);
    DioVec2 way = dio_forward(dio_angle_to(self->position, bot->waypoint) - self->angle);
    dio_input_send_action(app, "forward", walking && way.x > 0.38f);
    dio_input_send_action(app, "back", walking && way.x < -0.38f);
    dio_input_send_action(app, "right", walking && way.y > 0.38f);
    dio_input_send_action(app, "left", walking && way.y < -0.38f);
}

bool bot_play_round(DioApp *app) {
    Bot bot = {0};
    for (int step = 0; step < PATIENCE && in_state(app, "play"); step++) {
        const Play *play = dio_app_state_data(app, "play");
        if (step % THINK_STEPS == 0)
            think(&bot, &play->field);
        act(app, &bot, &play->field);
        if (!dio_app_step(app))
            return false;
    }
    return in_state(app, "win");
}
