// Testing a game: a bot plays with no window and records, and the replay must end the same.
#include <diorama/diorama.h>

#include <stdio.h>

static bool load(DioApp *app, void *player, DioError *error) {
    return dio_player_load(app, player, LEVELS "/keep", error);
}

static void update(DioApp *app, void *player) {
    dio_player_update(app, player);
}

// Walks on, and turns wherever something is in the way.
static void steer(DioApp *app) {
    const DioEntity *me = dio_player_entity(dio_app_state_data(app, "play"));
    DioVec3 knee = {me->position.x, me->position.y, me->position.z + 0.3f};
    DioFilter others = dio_filter(me);
    bool blocked = dio_scene_ray(me->scene, knee, dio_ahead(knee, me->angle, 1), &others, NULL);
    dio_input_send_action(app, "forward", !blocked);
    dio_input_send_action(app, "turn_left", blocked);
}

static bool run(DioAppOptions options, uint64_t *hash, DioError *error) {
    static const DioState states[] = {{"play", sizeof(DioPlayer), .load = load, .update = update},
                                      {0}};
    DioApp *app = dio_app_create(&(DioGame){.name = "bot", .states = states}, &options, error);
    if (!app)
        return false;
    while (dio_app_step(app))
        if (!options.replay)
            steer(app);
    *hash = dio_app_hash(app);
    bool ok = dio_app_finish(app, error);
    dio_app_destroy(app);
    return ok;
}

int main(void) {
    DioError error;
    uint64_t played, replayed;
    if (!run((DioAppOptions){.record = "bot.replay", .seconds = 20}, &played, &error) ||
        !run((DioAppOptions){.replay = "bot.replay"}, &replayed, &error)) {
        fprintf(stderr, "%s\n", error.message);
        return 1;
    }
    puts(played == replayed ? "The replay ended as the run did." : "The replay went astray.");
    return played != replayed;
}
