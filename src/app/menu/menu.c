// How a menu answers the player. dio_menu_begin reads the input against the rows that were on
// show, and each row then acts on it if it is the selected one.
#include "app/app.h"
#include "base/maths.h"

#include <stdio.h>

enum { REPEAT_AFTER = 24, REPEAT_EVERY = 5 }; // steps

// These cannot be rebound, so that no choice of keys can lock a player out of the menu.
typedef DioControl Controls[4];
static const Controls up = {DIO_KEY_UP, DIO_KEY_W, DIO_PAD_UP, DIO_PAD_LEFT_STICK_UP};
static const Controls down = {DIO_KEY_DOWN, DIO_KEY_S, DIO_PAD_DOWN, DIO_PAD_LEFT_STICK_DOWN};
static const Controls left = {DIO_KEY_LEFT, DIO_KEY_A, DIO_PAD_LEFT, DIO_PAD_LEFT_STICK_LEFT};
static const Controls right = {DIO_KEY_RIGHT, DIO_KEY_D, DIO_PAD_RIGHT, DIO_PAD_LEFT_STICK_RIGHT};

static Menu *menu_of(DioApp *app) {
    return &app->layers[app->current].menu;
}

DioMenuStyle *dio_menu_style(DioApp *app) {
    return &menu_of(app)->style;
}

// A key that was down before the menu opened, such as for walking, does not repeat.
static bool repeats(const DioApp *app, const Controls controls) {
    for (size_t i = 0; i < sizeof(Controls) / sizeof *controls; i++) {
        const Control *control = &app->input.controls[controls[i]];
        int steps = control->held_steps;
        if (control->pressed || (steps > REPEAT_AFTER && steps % REPEAT_EVERY == 0 &&
                                 steps <= app->layers[app->current].updates))
            return true;
    }
    return false;
}

static void sound(DioApp *app, const char *path) {
    DioPlayOptions options = dio_play_options();
    options.group = DIO_GROUP_INTERFACE;
    if (path)
        dio_app_play(app, path, &options);
}

// Or -1.
static int row_under_pointer(const DioApp *app, const Menu *menu, const MenuLayout *layout) {
    DioPointer pointer = dio_input_pointer(app);
    int x = pointer.x - layout->first_row.x, y = pointer.y - layout->first_row.y;
    bool over = pointer.inside && x >= 0 && x < layout->first_row.width && y >= 0 &&
                y < layout->shown * layout->first_row.height;
    return over ? menu->first_shown + y / layout->first_row.height : -1;
}

static void move_selection(DioApp *app, Menu *menu) {
    int count = menu->last_count, before = menu->selected;
    MenuLayout layout = dio_menu_layout(menu, dio_app_area(app), count);
    int notches =
        (app->input.controls[DIO_WHEEL_DOWN].value - app->input.controls[DIO_WHEEL_UP].value) /
        DIO_CONTROL_FULL;
    menu->first_shown = clamp_i(menu->first_shown + notches, 0, count - layout.shown);
    menu->selected =
        clamp_i(menu->selected, menu->first_shown, menu->first_shown + layout.shown - 1);
    menu->selected = (menu->selected + repeats(app, down) - repeats(app, up) + count) % count;

    DioPointer pointer = dio_input_pointer(app);
    int under = row_under_pointer(app, menu, &layout);
    menu->clicked = under >= 0 && dio_control_pressed(app, DIO_MOUSE_LEFT);
    if (under >= 0 && (pointer.dx || pointer.dy || menu->clicked))
        menu->selected = under;
    menu->dragging = menu->clicked && pointer.x >= layout.track.x - layout.track.height;
    if (menu->selected != before)
        sound(app, menu->style.move_sound);
}

void dio_menu_begin(DioApp *app, const char *title) {
    Menu *menu = menu_of(app);
    (void)snprintf(menu->title, sizeof menu->title, "%s", title ? title : "");
    menu->last_count = menu->rows.count;
    menu->rows.count = menu->nudge = 0;
    menu->chosen = menu->clicked = menu->cancelled = false;
    menu->heard = DIO_NO_CONTROL;
    menu->dragging &= dio_control_held(app, DIO_MOUSE_LEFT);
    if (menu->listening) {
        DioControl control = dio_input_any_pressed(app);
        menu->listening = !control;
        menu->heard = control == DIO_KEY_ESCAPE ? DIO_NO_CONTROL : control;
    } else if (!menu->dragging) {
        if (menu->last_count)
            move_selection(app, menu);
        menu->nudge = repeats(app, right) - repeats(app, left);
        menu->chosen = menu->clicked || dio_action_pressed(app, "accept");
        menu->cancelled = dio_action_pressed(app, "cancel");
    }
}

static bool next_is_selected(const Menu *menu) {
    return menu->rows.count == menu->selected;
}

// Returns `changed`.
static bool add_row(DioApp *app, Row row, const char *label, bool changed) {
    Menu *menu = menu_of(app);
    (void)snprintf(row.label, sizeof row.label, "%s", label);
    if (row.kind != ROW_SLIDER && next_is_selected(menu))
        menu->dragging = false;
    if (!array_push(&menu->rows, row))
        app_out_of_memory(app);
    if (changed)
        sound(app, row.kind == ROW_SLIDER ? menu->style.move_sound : menu->style.choose_sound);
    return changed;
}

bool dio_menu_button(DioApp *app, const char *label) {
    const Menu *menu = menu_of(app);
    return add_row(app, (Row){.kind = ROW_BUTTON}, label, next_is_selected(menu) && menu->chosen);
}

bool dio_menu_toggle(DioApp *app, const char *label, bool *value) {
    const Menu *menu = menu_of(app);
    bool changed = next_is_selected(menu) && (menu->chosen || menu->nudge == (*value ? -1 : 1));
    *value ^= changed;
    return add_row(app, (Row){.kind = ROW_TOGGLE, .share = *value}, label, changed);
}

bool dio_menu_slider(DioApp *app, const char *label, float *value, float low, float high,
                     float step) {
    const Menu *menu = menu_of(app);
    float before = *value;
    if (next_is_selected(menu) && (menu->nudge || menu->dragging)) {
        DioRect track = dio_menu_layout(menu, dio_app_area(app), menu->last_count).track;
        float share = (float)(dio_input_pointer(app).x - track.x) / (float)track.width;
        float unit = step > 0 ? step : (high - low) / 100;
        float wanted = menu->dragging ? lerp(low, high, share) : before + (float)menu->nudge * unit;
        *value = clamp_f(low + (float)floor_i((wanted - low) / unit + 0.5f) * unit, low, high);
    }
    Row row = {.kind = ROW_SLIDER, .share = clamp_f((*value - low) / (high - low), 0, 1)};
    return add_row(app, row, label, *value != before);
}

// A click on the left of the name goes back, and any other way of choosing the row goes on.
bool dio_menu_choice(DioApp *app, const char *label, int *index, const char *const *names,
                     int count) {
    const Menu *menu = menu_of(app);
    Row row = {.kind = ROW_CHOICE};
    int before = *index;
    if (count > 0) {
        MenuLayout layout = dio_menu_layout(menu, dio_app_area(app), menu->last_count);
        DioRect area = label && *label ? layout.track : layout.first_row;
        bool back = menu->clicked && dio_input_pointer(app).x < area.x + area.width / 4;
        int move = !next_is_selected(menu) ? 0 : back ? -1 : menu->chosen ? 1 : menu->nudge;
        *index = (clamp_i(*index, 0, count - 1) + move + count) % count;
        (void)snprintf(row.choice, sizeof row.choice, "%s", names[*index]);
    }
    return add_row(app, row, label ? label : "", *index != before);
}

// A key replaces the action's first key, and a gamepad's button its first button.
static int slot_for(const Action *action, DioControl control) {
    int slot = DIO_MAX_BINDINGS - 1;
    for (int i = slot; i >= 0; i--)
        if (!action->controls[i])
            slot = i;
    for (int i = DIO_MAX_BINDINGS - 1; i >= 0; i--)
        if (action->controls[i] && control_is_pad(action->controls[i]) == control_is_pad(control))
            slot = i;
    return slot;
}

static void rebind(DioApp *app, Action *action, DioControl control) {
    int slot = slot_for(action, control);
    DioControl old = action->controls[slot];
    for (int i = 0; i < app->actions.count; i++) {
        Action *other = &app->actions.items[i];
        for (int k = 0; other->listed && k < DIO_MAX_BINDINGS; k++)
            if (other->controls[k] == control)
                other->controls[k] = old;
    }
    dio_action_bind(app, action->name, slot, control);
}

bool dio_menu_binding(DioApp *app, const char *action) {
    Menu *menu = menu_of(app);
    Action *found = dio_action_find(app, action);
    if (!found)
        return false;
    bool changed = next_is_selected(menu) && menu->heard;
    menu->listening |= next_is_selected(menu) && menu->chosen;
    if (changed)
        rebind(app, found, menu->heard);
    return add_row(app, (Row){.kind = ROW_BINDING, .action = found->name},
                   found->label ? found->label : found->name, changed);
}

bool dio_menu_end(DioApp *app) {
    Menu *menu = menu_of(app);
    int count = menu->rows.count, shown = dio_menu_layout(menu, dio_app_area(app), count).shown;
    menu->selected = clamp_i(menu->selected, 0, max_i(count - 1, 0));
    menu->first_shown = clamp_i(menu->first_shown, menu->selected - shown + 1, menu->selected);
    menu->first_shown = clamp_i(menu->first_shown, 0, count - shown);
    menu->shown = true;
    return menu->cancelled;
}
