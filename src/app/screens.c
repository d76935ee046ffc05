// What is on show for the player to answer, and which of their presses are meant for it.
#include "app/app.h"
#include "base/maths.h"

const Menu *dio_app_menu(const DioApp *app) {
    const StateLayer *top = &app->layers[app->top];
    return !top->menu.shown ? NULL : top->question.open ? &top->question.menu : &top->menu;
}

bool dio_app_has_player(const DioApp *app) {
    return device_has_player(app->input.device);
}

bool dio_app_is_playing(const DioApp *app) {
    const StateLayer *top = &app->layers[app->top];
    return app->top > 0 && (top->state->pause || top->captures_mouse) && !top->menu.shown;
}

// Walking and the like carry on from one screen to the next.
static bool answers_screens(const DioApp *app, DioControl control) {
    static const char *const names[] = {"click", "accept", "cancel", "pause"};
    bool answers = control == DIO_MOUSE_LEFT;
    for (int i = 0; i < COUNT_OF(names); i++)
        answers |= dio_action_has(dio_actions_find(&app->actions, names[i]), control);
    return answers;
}

bool dio_screen_takes(DioApp *app, DioEvent event) {
    if (!dio_app_has_player(app) || !dio_input_flips(&app->input, event))
        return true;
    DioControl control = (DioControl)event.x;
    if (app->input.controls[control].held_steps) {
        dio_guard_release(&app->guard, control);
        return true;
    }
    int reach = max_i(dio_device_target_size(app->input.device) / 2, app->game.height / 45);
    return dio_guard_allows(&app->guard,
                            (GuardedPress){control, answers_screens(app, control),
                                           dio_app_menu(app) != NULL, app->input.pointer, reach});
}

// What is held was recorded before the change, so the step itself has to let go of it.
void dio_screen_changed(DioApp *app, ScreenKind kind) {
    if (!dio_app_has_player(app))
        return;
    dio_guard_new_screen(&app->guard, kind);
    for (int i = 1; i < DIO_CONTROL_COUNT; i++)
        if (app->input.controls[i].held_steps && answers_screens(app, (DioControl)i))
            app->input.controls[i] = (Control){0};
}

void dio_input_new_screen(DioApp *app) {
    if (app && !dio_app_drawing(app))
        dio_screen_changed(app, SCREEN_SUDDEN);
}
