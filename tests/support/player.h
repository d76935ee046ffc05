// A person at a desktop or a phone, as a host would describe them, for a frame of 640 x 360.
#pragma once

#include "support/probe.h"

static const DioDevice desktop = {
    .scale = 2, .keyboard = true, .can_quit = true, .can_fullscreen = true};
static const DioDevice phone = {.scale = 1.04f, .touch = true};

enum { A_WHILE = DIO_STEP_RATE }; // steps after which any press counts

// In its first state, which has had a while. `device` is NULL for a bot, and so may `options` be.
static inline DioApp *start_on(const DioDevice *device, const DioGame *game,
                               const DioAppOptions *options) {
    DioApp *app = dio_app_create(game, options, NULL);
    assert_non_null(app);
    if (device)
        dio_input_send_device(app, *device);
    run_steps(app, A_WHILE);
    return app;
}

// The control is down for a tenth of a second, and then up for `gap` steps.
static inline void press_for(DioApp *app, DioControl control, int gap) {
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, DIO_CONTROL_FULL});
    run_steps(app, DIO_STEP_RATE / 10);
    dio_input_send(app, (DioEvent){DIO_EVENT_CONTROL, (int)control, 0});
    run_steps(app, gap);
}

static inline void click_at(DioApp *app, int x, int y, int gap) {
    dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, x, y});
    press_for(app, DIO_MOUSE_LEFT, gap);
}

// A finger lands, goes by `dx` and `dy` in a third of a second, and lifts.
static inline void swipe(DioApp *app, int x, int y, int dx, int dy) {
    enum { STEPS = DIO_STEP_RATE / 3 };
    dio_input_send_touch(app, 1, DIO_TOUCH_DOWN, x, y);
    for (int i = 1; i <= STEPS; i++) {
        run_steps(app, 1);
        dio_input_send_touch(app, 1, DIO_TOUCH_MOVE, x + dx * i / STEPS, y + dy * i / STEPS);
    }
    dio_input_send_touch(app, 1, DIO_TOUCH_UP, x + dx, y + dy);
    run_steps(app, A_WHILE);
}

static inline void finger_tap(DioApp *app, int x, int y) {
    dio_input_send_touch(app, 1, DIO_TOUCH_DOWN, x, y);
    run_steps(app, 4);
    dio_input_send_touch(app, 1, DIO_TOUCH_UP, x, y);
    run_steps(app, A_WHILE);
}

static inline const char *top_state(const DioApp *app) {
    return dio_app_overlay(app) ? dio_app_overlay(app) : dio_app_state(app);
}
