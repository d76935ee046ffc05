// How a menu answers the player. dio_menu_read tries the input against the rows that were on
// show, and each row then acts on it if it is the selected one.
#include "app/menu/menu.h"

#include "base/maths.h"

#include <stdio.h>

enum { REPEAT_AFTER = 24, REPEAT_EVERY = 5 }; // steps

// These cannot be rebound, so that no choice of keys can lock a player out of the menu.
typedef DioControl Controls[4];
static const Controls up = {DIO_KEY_UP, DIO_KEY_W, DIO_PAD_UP, DIO_PAD_LEFT_STICK_UP};
static const Controls down = {DIO_KEY_DOWN, DIO_KEY_S, DIO_PAD_DOWN, DIO_PAD_LEFT_STICK_DOWN};
static const Controls left = {DIO_KEY_LEFT, DIO_KEY_A, DIO_PAD_LEFT, DIO_PAD_LEFT_STICK_LEFT};
static const Controls right = {DIO_KEY_RIGHT, DIO_KEY_D, DIO_PAD_RIGHT, DIO_PAD_LEFT_STICK_RIGHT};

// A key that was down before the menu opened, such as for walking, does not repeat.
static bool repeats(const MenuInput *given, const Controls controls) {
    for (size_t i = 0; i < sizeof(Controls) / sizeof *controls; i++) {
        const Control *control = &given->input->controls[controls[i]];
        int steps = control->held_steps;
        if (control->pressed ||
            (steps > REPEAT_AFTER && steps % REPEAT_EVERY == 0 && steps <= given->age))
            return true;
    }
    return false;
}

// Or -1.
static int row_under_pointer(const Menu *menu, const MenuLayout *layout) {
    DioPointer pointer = menu->pointer;
    int x = pointer.x - layout->first_row.x, y = pointer.y - layout->first_row.y;
    bool over = pointer.inside && x >= 0 && x < layout->first_row.width && y >= 0 &&
                y < layout->shown * layout->first_row.height;
    return over ? menu->first_shown + y / layout->first_row.height : -1;
}

static void move_selection(Menu *menu, const MenuInput *given) {
    int count = menu->last_count, before = menu->selected;
    MenuLayout layout = dio_menu_layout(menu, count);
    int notches = (given->input->controls[DIO_WHEEL_DOWN].value -
                   given->input->controls[DIO_WHEEL_UP].value) /
                  DIO_CONTROL_FULL;
    menu->first_shown = clamp_i(menu->first_shown + notches, 0, count - layout.shown);
    menu->selected =
        clamp_i(menu->selected, menu->first_shown, menu->first_shown + layout.shown - 1);
    menu->selected = (menu->selected + repeats(given, down) - repeats(given, up) + count) % count;

    DioPointer pointer = menu->pointer;
    int under = row_under_pointer(menu, &layout);
    menu->clicked = under >= 0 && given->input->controls[DIO_MOUSE_LEFT].pressed;
    if (under >= 0 && (pointer.dx || pointer.dy || menu->clicked))
        menu->selected = under;
    menu->dragging = menu->clicked && pointer.x >= layout.track.x - layout.track.height;
    if (menu->selected != before)
        menu->sound = menu->style.move_sound;
}

void dio_menu_read(Menu *menu, const char *title, const MenuInput *given) {
    menu->frame = given->frame;
    menu->pointer = given->pointer;
    (void)snprintf(menu->title, sizeof menu->title, "%s", title ? title : "");
    menu->last_count = menu->rows.count;
    menu->rows.count = menu->nudge = 0;
    menu->chosen = menu->clicked = menu->cancelled = false;
    menu->heard = DIO_NO_CONTROL;
    menu->dragging &= given->input->controls[DIO_MOUSE_LEFT].held_steps > 0;
    if (menu->listening) {
        DioControl control = dio_input_first_pressed(given->input);
        menu->listening = !control;
        menu->heard = control == DIO_KEY_ESCAPE ? DIO_NO_CONTROL : control;
    } else if (!menu->dragging) {
        if (menu->last_count)
            move_selection(menu, given);
        menu->nudge = repeats(given, right) - repeats(given, left);
        menu->chosen = menu->clicked || given->accept;
        menu->cancelled = given->cancel;
    }
}

static bool next_is_selected(const Menu *menu) {
    return menu->rows.count == menu->selected;
}

// Returns `changed`.
static bool add_row(Menu *menu, MenuRow row, const char *label, bool changed) {
    (void)snprintf(row.label, sizeof row.label, "%s", label ? label : "");
    if (row.kind != ROW_SLIDER && next_is_selected(menu))
        menu->dragging = false;
    menu->out_of_memory |= !array_push(&menu->rows, row);
    if (changed)
        menu->sound = row.kind == ROW_SLIDER ? menu->style.move_sound : menu->style.choose_sound;
    return changed;
}

bool dio_menu_add_button(Menu *menu, const char *label) {
    return add_row(menu, (MenuRow){.kind = ROW_BUTTON}, label,
                   next_is_selected(menu) && menu->chosen);
}

bool dio_menu_add_toggle(Menu *menu, const char *label, bool *value) {
    bool changed = next_is_selected(menu) && (menu->chosen || menu->nudge == (*value ? -1 : 1));
    *value ^= changed;
    return add_row(menu, (MenuRow){.kind = ROW_TOGGLE, .share = *value}, label, changed);
}

bool dio_menu_add_slider(Menu *menu, const char *label, float *value, float low, float high,
                         float step) {
    float before = *value;
    if (next_is_selected(menu) && (menu->nudge || menu->dragging)) {
        DioRect track = dio_menu_layout(menu, menu->last_count).track;
        float share = (float)(menu->pointer.x - track.x) / (float)track.width;
        float unit = step > 0 ? step : (high - low) / 100;
        float wanted = menu->dragging ? lerp(low, high, share) : before + (float)menu->nudge * unit;
        *value = clamp_f(low + (float)floor_i((wanted - low) / unit + 0.5f) * unit, low, high);
    }
    MenuRow row = {.kind = ROW_SLIDER, .share = clamp_f((*value - low) / (high - low), 0, 1)};
    return add_row(menu, row, label, *value != before);
}

// A click on the left of the name goes back, and any other way of choosing the row goes on.
bool dio_menu_add_choice(Menu *menu, const char *label, int *index, const char *const *names,
                         int count) {
    MenuRow row = {.kind = ROW_CHOICE};
    int before = *index;
    if (count > 0) {
        MenuLayout layout = dio_menu_layout(menu, menu->last_count);
        DioRect area = label && *label ? layout.track : layout.first_row;
        bool back = menu->clicked && menu->pointer.x < area.x + area.width / 4;
        int move = !next_is_selected(menu) ? 0 : back ? -1 : menu->chosen ? 1 : menu->nudge;
        *index = (clamp_i(*index, 0, count - 1) + move + count) % count;
        (void)snprintf(row.choice, sizeof row.choice, "%s", names[*index] ? names[*index] : "");
    }
    return add_row(menu, row, label, *index != before);
}

bool dio_menu_add_binding(Menu *menu, Actions *actions, Action *action) {
    bool changed = next_is_selected(menu) && menu->heard;
    menu->listening |= next_is_selected(menu) && menu->chosen;
    if (changed)
        dio_actions_rebind(actions, action, menu->heard);
    return add_row(menu, (MenuRow){.kind = ROW_BINDING, .action = action},
                   action->label ? action->label : action->name, changed);
}

bool dio_menu_finish(Menu *menu) {
    int count = menu->rows.count, shown = dio_menu_layout(menu, count).shown;
    menu->selected = clamp_i(menu->selected, 0, max_i(count - 1, 0));
    menu->first_shown = clamp_i(menu->first_shown, menu->selected - shown + 1, menu->selected);
    menu->first_shown = clamp_i(menu->first_shown, 0, count - shown);
    menu->shown = true;
    return menu->cancelled;
}
