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

bool dio_menu_goes(const MenuInput *given, MenuWay way) {
    return repeats(given, (const DioControl *[]){up, down, left, right}[way]);
}

static int row_of(const Menu *menu, int item) {
    int row = 0;
    while (row < menu->rows.count && menu->rows.items[row].item != item)
        row++;
    return row;
}

// The selection is pushed along by the edge of the list.
static void scroll(Menu *menu, int rows) {
    menu->first_shown = clamp_i(menu->first_shown + rows, 0, menu->seen.last_first_shown);
    int end = dio_menu_shown_end(menu, &menu->seen, menu->first_shown);
    int row = clamp_i(row_of(menu, menu->selected), menu->first_shown, end - 1);
    if (menu->rows.items[row].kind != ROW_TEXT)
        menu->selected = menu->rows.items[row].item;
}

// Goes round the items, but first scrolls through any text on the way. `way` is 1 or -1.
static void step(Menu *menu, int way) {
    int first = menu->first_shown, end = dio_menu_shown_end(menu, &menu->seen, first);
    int beyond = way > 0 ? end : first - 1, next = row_of(menu, menu->selected + way);
    bool next_shows = menu->selected + way >= 0 && next >= first && next < end;
    if (!next_shows && beyond >= 0 && beyond < menu->rows.count &&
        menu->rows.items[beyond].kind == ROW_TEXT) {
        menu->first_shown += way;
    } else if (menu->item_count) {
        menu->selected = (menu->selected + way + menu->item_count) % menu->item_count;
        menu->stepped = true;
    }
}

// Or -1.
static int item_under_pointer(const Menu *menu) {
    DioPointer pointer = menu->pointer;
    const MenuRow *row = dio_menu_row_at(menu, &menu->seen, pointer.x, pointer.y);
    return row && pointer.inside ? row->item : -1;
}

// A tap on the arrow below the rows turns the page, as does one above them. A row stays in view.
static int rows_paged(const Menu *menu) {
    DioRect list = menu->seen.list;
    DioPointer pointer = menu->pointer;
    if (!pointer.inside || pointer.x < list.x || pointer.x >= list.x + list.width ||
        dio_menu_row_at(menu, &menu->seen, pointer.x, pointer.y))
        return 0;
    int shown = dio_menu_shown_end(menu, &menu->seen, menu->first_shown) - menu->first_shown;
    return max_i(shown - 1, 1) * (pointer.y < list.y ? -1 : 1);
}

static void move_selection(Menu *menu, const MenuInput *given) {
    const Control *controls = given->input->controls;
    int before = menu->selected, way = repeats(given, down) - repeats(given, up);
    int notches =
        (controls[DIO_WHEEL_DOWN].value - controls[DIO_WHEEL_UP].value) / DIO_CONTROL_FULL;
    if (controls[DIO_MOUSE_LEFT].pressed && menu->seen.last_first_shown > 0)
        notches += rows_paged(menu);
    if (notches)
        scroll(menu, notches);
    if (way)
        step(menu, way);

    DioPointer pointer = menu->pointer;
    int under = item_under_pointer(menu);
    menu->clicked = under >= 0 && controls[DIO_MOUSE_LEFT].pressed;
    if (under >= 0 && (pointer.dx || pointer.dy || menu->clicked))
        menu->selected = under;
    menu->dragging = menu->clicked && dio_menu_slider_at(menu, &menu->seen, pointer.x, pointer.y);
    if (menu->selected != before)
        menu->sound = menu->style.move_sound;
}

// False if the press is for the rest of the menu. A player's F11 is for fullscreen, and their click
// off the row is for what it is over.
static bool listen(Menu *menu, const Input *input) {
    DioControl control = dio_input_first_pressed(input);
    bool player = device_has_player(menu->device);
    if (!control || (player && control == DIO_KEY_F11))
        return true;
    menu->listening = false;
    if (player && control == DIO_MOUSE_LEFT && item_under_pointer(menu) != menu->selected)
        return false;
    menu->heard = control == DIO_KEY_ESCAPE ? DIO_NO_CONTROL : control;
    return true;
}

void dio_menu_read(Menu *menu, MenuWords title, const MenuInput *given) {
    menu->frame = given->frame;
    menu->pointer = given->pointer;
    (void)snprintf(menu->title, sizeof menu->title, "%s", title.in[SIDE_VIEWER]);
    menu->device = given->input->device;
    menu->seen = dio_menu_layout(menu);
    menu->nudge = 0;
    menu->stepped = menu->chosen = menu->clicked = menu->cancelled = false;
    menu->heard = DIO_NO_CONTROL;
    menu->dragging &= given->input->controls[DIO_MOUSE_LEFT].held_steps > 0;
    if (!given->ignored && !menu->dragging && !(menu->listening && listen(menu, given->input))) {
        if (menu->rows.count)
            move_selection(menu, given);
        menu->nudge = repeats(given, right) - repeats(given, left);
        menu->chosen = menu->clicked || given->accept;
        menu->cancelled = given->cancel;
    }
    menu->rows.count = menu->item_count = 0;
    for (MenuSide side = 0; side < SIDE_COUNT; side++) {
        int width = dio_menu_words_width(title.in[side], strlen(title.in[side]));
        menu->texts[side] = given->texts[side];
        menu->needs[side] = 0;
        dio_menu_need(menu, side, width * menu->seen.title_size / max_i(menu->seen.size, 1));
    }
}

bool dio_menu_finish(Menu *menu) {
    MenuLayout layout = dio_menu_layout(menu);
    menu->selected = clamp_i(menu->selected, 0, max_i(menu->item_count - 1, 0));
    // The selection stays in view, except while the player is reading text.
    if (menu->item_count && (menu->stepped || menu->item_count == menu->rows.count)) {
        int row = row_of(menu, menu->selected);
        menu->first_shown = min_i(menu->first_shown, row);
        while (menu->first_shown < row &&
               dio_menu_shown_end(menu, &layout, menu->first_shown) <= row)
            menu->first_shown++;
    }
    menu->first_shown = clamp_i(menu->first_shown, 0, layout.last_first_shown);
    menu->shown = true;
    return menu->cancelled;
}
