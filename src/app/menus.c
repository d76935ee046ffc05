// The menu of the state that is running: see <diorama/menu.h>.
#include "app/app.h"

static Menu *menu_of(DioApp *app) {
    return &app->layers[app->current].menu;
}

// Does what the menu's last call asks of the app, and passes on that call's result.
static bool obey(DioApp *app, bool result) {
    Menu *menu = menu_of(app);
    DioPlayOptions options = dio_play_options();
    options.group = DIO_GROUP_INTERFACE;
    if (menu->sound)
        dio_app_play(app, menu->sound, &options);
    menu->sound = NULL;
    if (menu->out_of_memory)
        dio_app_out_of_memory(app);
    return result;
}

DioMenuStyle *dio_menu_style(DioApp *app) {
    return app ? &menu_of(app)->style : NULL;
}

void dio_menu_begin(DioApp *app, const char *title) {
    if (!app)
        return;
    dio_menu_read(menu_of(app), title,
                  &(MenuInput){.input = &app->input,
                               .frame = dio_app_area(app),
                               .pointer = dio_input_pointer(app),
                               .accept = dio_action_pressed(app, "accept"),
                               .cancel = dio_action_pressed(app, "cancel"),
                               .age = app->layers[app->current].updates});
    obey(app, false);
}

bool dio_menu_button(DioApp *app, const char *label) {
    return app && obey(app, dio_menu_add_button(menu_of(app), label));
}

bool dio_menu_confirm(DioApp *app, const char *label, const char *question) {
    (void)question;
    return dio_menu_button(app, label);
}

void dio_menu_text(DioApp *app, const char *text) {
    (void)app, (void)text;
}

DioRect dio_menu_area(DioApp *app) {
    return app ? dio_menu_layout(menu_of(app), menu_of(app)->rows.count).panel : (DioRect){0};
}

bool dio_menu_toggle(DioApp *app, const char *label, bool *value) {
    return app && value && obey(app, dio_menu_add_toggle(menu_of(app), label, value));
}

bool dio_menu_slider(DioApp *app, const char *label, float *value, float low, float high,
                     float step) {
    return app && value &&
           obey(app, dio_menu_add_slider(menu_of(app), label, value, low, high, step));
}

bool dio_menu_choice(DioApp *app, const char *label, int *index, const char *const *names,
                     int count) {
    return app && index &&
           obey(app, dio_menu_add_choice(menu_of(app), label, index, names, names ? count : 0));
}

bool dio_menu_binding(DioApp *app, const char *action) {
    Action *found = dio_app_action(app, action);
    bool changed = found && obey(app, dio_menu_add_binding(menu_of(app), &app->actions, found));
    if (changed)
        dio_settings_changed(app);
    return changed;
}

bool dio_menu_end(DioApp *app) {
    return app && dio_menu_finish(menu_of(app));
}
