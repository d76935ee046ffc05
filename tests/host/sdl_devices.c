// The SDL host with virtual pads and fingers. A test's script acts from inside the game's updates.
#include "support/test.h"

#include <diorama/app.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

// One frame may hold 15 steps, and events come only between frames.
enum { STEPS_PER_TURN = 20 };

typedef struct Script Script;
typedef bool TurnFn(DioApp *app, Script *script, int turn); // false after the last

struct Script {
    TurnFn *take_turn;
    int steps, clicks;
    DioPointer clicked;
    bool typing, finished;
    SDL_Joystick *pads[2];
};

static void update(DioApp *app, void *data) {
    (void)data;
    Script *script = dio_app_data(app);
    char text[8] = "";
    if (script->typing)
        dio_input_edit_text(app, text, sizeof text);
    if (dio_action_pressed(app, "click")) {
        script->clicks++;
        script->clicked = dio_input_pointer(app);
    }
    if (++script->steps % STEPS_PER_TURN == 0 &&
        !script->take_turn(app, script, script->steps / STEPS_PER_TURN)) {
        script->finished = true;
        dio_app_quit(app);
    }
}

static void play(TurnFn *take_turn) {
    Script script = {.take_turn = take_turn};
    DioGame game = {.name = "devices",
                    .width = 160,
                    .height = 100,
                    .window_scale = 2,
                    .user = &script,
                    .states = (DioState[]){{"play", .update = update}, {0}}};
    SDL_SetHint(SDL_HINT_JOYSTICK_ALLOW_BACKGROUND_EVENTS, "1");
    assert_int_equal(dio_run(&game, 1, (char *[]){"devices", NULL}), 0);
    assert_true(script.finished);
}

static void push_pad(SDL_Joystick *pad, Sint16 y, bool jump) {
    SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTY, y);
    SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, jump);
}

static void unplug(SDL_Joystick *pad) {
    for (int i = 0; i < SDL_NumJoysticks(); i++)
        if (SDL_JoystickGetDeviceInstanceID(i) == SDL_JoystickInstanceID(pad))
            SDL_JoystickDetachVirtual(i);
}

static bool two_pads(DioApp *app, Script *script, int turn) {
    bool held = turn >= 3 && turn <= 5;
    assert_int_equal(dio_action_held(app, "forward"), held);
    assert_int_equal(dio_control_held(app, DIO_PAD_A), held);
    for (int i = 0; i < 2; i++)
        if (turn == 1)
            script->pads[i] = SDL_JoystickOpen(
                SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, 6, 15, 0));
        else if (turn == 2)
            push_pad(script->pads[i], INT16_MIN, true);
    if (turn == 3)
        push_pad(script->pads[1], 300, false);
    if (turn == 4 || turn == 5) {
        assert_true(dio_input_device(app).gamepad);
        unplug(script->pads[5 - turn]);
    }
    return turn < 6;
}

TEST(a_pad_that_rests_or_is_unplugged_leaves_the_other_alone) {
    play(two_pads);
}

static bool finger_then_mouse(DioApp *app, Script *script, int turn) {
    bool touch = dio_input_device(app).touch;
    if (turn == 2) {
        assert_false(touch);
        for (Uint32 type = SDL_FINGERDOWN; type <= SDL_FINGERUP; type++)
            SDL_PushEvent(&(SDL_Event){.tfinger = {.type = type, .x = 0.25f, .y = 0.75f}});
    } else if (turn == 5) {
        assert_true(touch);
        assert_int_equal(script->clicks, 1);
        assert_true(script->clicked.x == 40 && script->clicked.y == 75);
        SDL_PushEvent(
            &(SDL_Event){.button = {.type = SDL_MOUSEBUTTONUP, .button = SDL_BUTTON_LEFT}});
    } else if (turn == 8) {
        assert_false(touch);
    }
    return turn < 8;
}

TEST(a_finger_taps_and_the_last_press_decides_the_layout) {
    play(finger_then_mouse);
}

static bool type_a_while(DioApp *app, Script *script, int turn) {
    (void)app;
    assert_int_equal(SDL_IsTextInputActive(), script->typing);
    script->typing = turn == 1;
    return turn < 3;
}

TEST(text_input_is_on_only_while_the_game_reads_text) {
    play(type_a_while);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_pad_that_rests_or_is_unplugged_leaves_the_other_alone),
        cmocka_unit_test(a_finger_taps_and_the_last_press_decides_the_layout),
        cmocka_unit_test(text_input_is_on_only_while_the_game_reads_text),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
