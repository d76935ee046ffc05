// What the tests of Bunnies share.
#pragma once

#include "bunnies/bot.h"
#include "support/test.h"

static inline DioApp *start(int level, DioAppOptions options) {
    DioError error;
    DioApp *app = bunnies_start(level, options, &error);
    if (!app)
        fail_msg("%s", error.message);
    return app;
}

static inline void run(DioApp *app, float seconds) {
    for (int i = 0; i < (int)(seconds * DIO_STEP_RATE); i++)
        assert_true(dio_app_step(app));
}

static inline void tap(DioApp *app, DioControl control) {
    dio_input_send_tap(app, control);
    run(app, 0.1f);
}

static inline double figure(DioApp *app, const char *name) {
    return dio_store_number(dio_app_figures(app), name, NAN);
}

static inline Play *play_of(const DioApp *app) {
    return dio_app_state_data(app, "play");
}

static inline void catch_all(DioApp *app) {
    for (DioEntity *e = NULL; (e = dio_entity_next(play_of(app)->field.scene, "bunny", e));)
        bunny_catch(e);
}
