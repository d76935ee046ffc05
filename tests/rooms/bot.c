#include "bot.h"

#include <stdio.h>
#include <string.h>

enum { SKY_X = 60, SKY_Y = 300 }; // where a click reaches nothing in the room view

DioApp *bot_open(const DioAppOptions *options) {
    DioError error;
    DioApp *app = dio_app_create(&rooms_game, options, &error);
    if (!app)
        fail_msg("%s", error.message);
    run_steps(app, 2);
    return app;
}

void bot_click_at(DioApp *app, int x, int y) {
    dio_input_send_click(app, x, y);
    run_steps(app, 3);
}

void bot_begin(DioApp *app) {
    const Rooms *rooms = dio_app_data(app);
    bot_click_at(app, 124, dio_store_count(rooms->save) ? 213 : 221);
    assert_string_equal(dio_app_state(app), "play");
}

DioAdventure *bot_adventure(DioApp *app) {
    const Play *play = dio_app_state_data(app, "play");
    return play ? play->adventure : NULL;
}

// By about 45 degrees.
static void drag(DioApp *app) {
    for (int i = 0; i <= 10; i++) {
        dio_input_send(app, (DioEvent){DIO_EVENT_POINTER, SKY_X + 8 * i, SKY_Y});
        if (i == 0)
            dio_input_send_action(app, "click", true);
        run_steps(app, 1);
    }
    dio_input_send_action(app, "click", false);
    run_steps(app, 1);
}

bool bot_click(DioApp *app, const char *name) {
    for (int turn = 0, x, y; turn < 8; turn++) {
        if (dio_adventure_locate(bot_adventure(app), name, &x, &y)) {
            bot_click_at(app, x, y);
            return true;
        }
        drag(app);
    }
    return false;
}

void bot_settle(DioApp *app) {
    const int patience = 120 * DIO_STEP_RATE, between_clicks = 15; // steps
    int calm = 0, talking = 0;
    for (int i = 0; calm < 2 && bot_adventure(app); i++) {
        assert_true(i < patience);
        DioAdventure *adventure = bot_adventure(app);
        DioAdventureMode mode = dio_adventure_mode(adventure);
        DioCamera camera = dio_adventure_camera(adventure);
        bool gliding = camera.view == DIO_VIEW_ROOM && camera.perspective > 0;
        calm = (mode == DIO_ADVENTURE_FREE || mode == DIO_ADVENTURE_CHOOSING) && !gliding ? calm + 1
                                                                                          : 0;
        talking = mode == DIO_ADVENTURE_SEQUENCE ? talking + 1 : 0;
        if (talking % between_clicks == between_clicks - 1)
            bot_click_at(app, SKY_X, SKY_Y);
        else
            run_steps(app, 1);
    }
}

void bot_move(DioApp *app, const char *move) {
    while (*move) {
        char name[64];
        int length = (int)strcspn(move, "|");
        (void)snprintf(name, sizeof name, "%.*s", length, move);
        if (!bot_click(app, name))
            fail_msg("nothing named '%s' can be clicked", name);
        bot_settle(app);
        move += length + (move[length] == '|');
    }
}
