// The menu of the state that is running: see <diorama/menu.h>.
#include "app/app.h"

#include <stdio.h>
#include <string.h>

static Menu *menu_of(DioApp *app) {
    return &app->layers[app->current].menu;
}

// Does what a menu's last call asks of the app.
static void serve(DioApp *app, Menu *menu) {
    DioPlayOptions options = dio_play_options();
    options.group = DIO_GROUP_INTERFACE;
    if (menu->sound)
        dio_app_play(app, menu->sound, &options);
    menu->sound = NULL;
    if (menu->out_of_memory)
        dio_app_out_of_memory(app);
}

// The same for the state's own, passing on that call's result.
static bool obey(DioApp *app, bool result) {
    serve(app, menu_of(app));
    return result;
}

static MenuInput input_of(DioApp *app, bool ignored) {
    return (MenuInput){.input = &app->input,
                       .frame = dio_app_area(app),
                       .pointer = dio_input_pointer(app),
                       .accept = dio_action_pressed(app, "accept"),
                       .cancel = dio_action_pressed(app, "cancel"),
                       .age = app->layers[app->current].updates,
                       .ignored = ignored,
                       .texts = {app->languages.texts, app->languages.shown_texts}};
}

static void update_question(DioApp *app, bool just_opened) {
    MenuQuestion *question = &app->layers[app->current].question;
    MenuInput input = input_of(app, just_opened);
    dio_question_update(question, &input);
    serve(app, &question->menu);
}

DioMenuStyle *dio_menu_style(DioApp *app) {
    return app ? &menu_of(app)->style : NULL;
}

void dio_menu_begin(DioApp *app, const char *title) {
    if (!app)
        return;
    MenuQuestion *question = &app->layers[app->current].question;
    bool unseen = dio_app_has_player(app) && !menu_of(app)->was_shown;
    MenuInput input = input_of(app, question->open || unseen);
    question->agreed = false;
    if (question->open)
        update_question(app, false);
    app->stale |= menu_of(app)->texts[SIDE_VIEWER] != input.texts[SIDE_VIEWER];
    dio_menu_read(menu_of(app), dio_menu_words(input.texts, title), &input);
    obey(app, false);
}

bool dio_menu_button(DioApp *app, const char *label) {
    return app && obey(app, dio_menu_add_button(menu_of(app), label));
}

bool dio_menu_confirm(DioApp *app, const char *label, const char *question) {
    if (!app)
        return false;
    StateLayer *layer = &app->layers[app->current];
    bool agreed = layer->question.agreed && layer->question.item == layer->menu.item_count;
    bool chosen = dio_menu_button(app, label);
    if (!chosen || !question)
        return chosen || agreed;
    dio_question_open(&layer->question, &layer->menu, label, question);
    update_question(app, true);
    return false;
}

void dio_menu_text(DioApp *app, const char *text) {
    if (!app || !text)
        return;
    dio_menu_add_text(menu_of(app), text);
    obey(app, false);
}

DioRect dio_menu_area(DioApp *app) {
    if (!app)
        return (DioRect){0};
    const StateLayer *layer = &app->layers[app->current];
    return dio_menu_layout(layer->question.open ? &layer->question.menu : &layer->menu).panel;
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

// Only the names that a press can bring up are asked for, as each loads a file.
bool dio_menu_language(DioApp *app) {
    int count = dio_app_language_count(app);
    if (count < 2)
        return false;
    int index = app->languages.current;
    const char *names[MAX_LANGUAGES] = {0};
    for (int i = index + count - 1; i <= index + count + 1; i++)
        names[i % count] = dio_app_language_name(app, i % count);
    return dio_menu_choice(app, "Language", &index, names, count) &&
           dio_app_set_language(app, dio_app_language_code(app, index));
}

// Binds a control, and tells the player of any actions that had it.
static void rebind(DioApp *app, Action *action, DioControl control) {
    char name[128];
    const char *others = NULL;
    for (int i = 0; i < app->actions.count; i++) {
        const Action *other = &app->actions.items[i];
        if (other == action || !other->listed || !dio_action_has(other, control))
            continue;
        const char *label = dio_translate(app, dio_action_label(other));
        // TRANSLATORS: Joins the names of two actions.
        others = others ? dio_translatef(app, "%s and %s", others, label) : label;
    }
    DioControl old = dio_actions_rebind(&app->actions, action, control);
    dio_settings_changed(app);
    if (!others || old == control)
        return;
    (void)snprintf(name, sizeof name, "%s", dio_control_label(app, control));
    // TRANSLATORS: A key, the action that had it, and the key that this action now has.
    dio_app_notify(
        app, old ? dio_translatef(app, "%s is taken from %s, which gets %s in its place.", name,
                                  others, dio_control_label(app, old))
                 // TRANSLATORS: A key, and the action that had it.
                 : dio_translatef(app, "%s is taken from %s, which gets nothing in its place.",
                                  name, others));
}

bool dio_menu_binding(DioApp *app, const char *action) {
    Action *found = dio_app_action(app, action);
    bool changed = found && obey(app, dio_menu_add_binding(menu_of(app), found));
    if (changed)
        rebind(app, found, menu_of(app)->heard);
    return changed;
}

bool dio_menu_end(DioApp *app) {
    return app && dio_menu_finish(menu_of(app));
}
