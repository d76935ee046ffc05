// Each kind of row. It acts on what dio_menu_read found if it is the selected one.
#include "app/menu/menu.h"
#include "base/maths.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

static bool next_is_selected(const Menu *menu) {
    return menu->item_count == menu->selected;
}

// Returns `changed`.
static bool add_item(Menu *menu, MenuRow row, const char *label, bool changed) {
    (void)snprintf(row.label, sizeof row.label, "%s", label ? label : "");
    row.item = menu->item_count++;
    menu->out_of_memory |= !array_push(&menu->rows, row);
    if (changed)
        menu->sound = row.kind == ROW_SLIDER ? menu->style.move_sound : menu->style.choose_sound;
    return changed;
}

bool dio_menu_add_button(Menu *menu, const char *label) {
    return add_item(menu, (MenuRow){.kind = ROW_BUTTON}, label,
                    next_is_selected(menu) && menu->chosen);
}

bool dio_menu_add_toggle(Menu *menu, const char *label, bool *value) {
    bool changed = next_is_selected(menu) && (menu->chosen || menu->nudge == (*value ? -1 : 1));
    *value ^= changed;
    MenuRow row = {.kind = ROW_TOGGLE, .share = *value};
    (void)snprintf(row.value, sizeof row.value, "%s", *value ? "On" : "Off");
    return add_item(menu, row, label, changed);
}

// As many decimal places as it takes to write a slider's step, up to three.
static int decimals(float unit) {
    int count = 0;
    for (; count < 3 && (unit < 0.5f || fabsf(unit - roundf(unit)) > 0.001f); count++)
        unit *= 10;
    return count;
}

bool dio_menu_add_slider(Menu *menu, const char *label, float *value, float low, float high,
                         float step) {
    float before = *value, unit = step > 0 ? step : (high - low) / 100;
    if (next_is_selected(menu) && (menu->nudge || menu->dragging)) {
        DioRect track = menu->seen.track;
        float share = (float)(menu->pointer.x - track.x) / (float)track.width;
        float wanted = menu->dragging ? lerp(low, high, share) : before + (float)menu->nudge * unit;
        *value = clamp_f(low + (float)floor_i((wanted - low) / unit + 0.5f) * unit, low, high);
    }
    MenuRow row = {.kind = ROW_SLIDER, .share = clamp_f((*value - low) / (high - low), 0, 1)};
    if (low == 0 && high == 1)
        (void)snprintf(row.value, sizeof row.value, "%.0f%%", (double)*value * 100);
    else
        (void)snprintf(row.value, sizeof row.value, "%.*f", decimals(unit), (double)*value);
    return add_item(menu, row, label, *value != before);
}

// A click on the left of the name goes back, and any other way of choosing the row goes on.
bool dio_menu_add_choice(Menu *menu, const char *label, int *index, const char *const *names,
                         int count) {
    MenuRow row = {.kind = ROW_CHOICE};
    int before = *index;
    if (count > 0) {
        DioRect area = label && *label ? menu->seen.track : menu->seen.list;
        bool back = menu->clicked && menu->pointer.x < area.x + area.width / 4;
        int move = !next_is_selected(menu) ? 0 : back ? -1 : menu->chosen ? 1 : menu->nudge;
        *index = (clamp_i(*index, 0, count - 1) + move + count) % count;
        (void)snprintf(row.value, sizeof row.value, "%s", names[*index] ? names[*index] : "");
    }
    return add_item(menu, row, label, *index != before);
}

bool dio_menu_add_binding(Menu *menu, const Action *action) {
    bool changed = next_is_selected(menu) && menu->heard;
    menu->listening |= next_is_selected(menu) && menu->chosen;
    return add_item(menu, (MenuRow){.kind = ROW_BINDING, .action = action},
                    dio_action_label(action), changed);
}

// What a character that starts with this byte is allowed, in hundredths of the text's size. A line
// that proves wider is drawn smaller.
static int character_width(char first) {
    enum { FIRST_OF_CJK = 0xe3 };
    return (uint8_t)first >= FIRST_OF_CJK ? 100 : first >= 'A' && first <= 'Z' ? 75 : 56;
}

// The bytes of the first line: as many words as fit in `room` hundredths, and in a row's label.
static int line_length(const char *text, int room) {
    enum { MOST_BYTES = sizeof(MenuRow){0}.label - 4 };
    int length = 0, words = 0;
    for (; text[length] && text[length] != '\n'; length++) {
        if (text[length] == ' ')
            words = length;
        room -= continues_character(text[length]) ? 0 : character_width(text[length]);
        bool full = room < 0 || length >= MOST_BYTES;
        if (full && length && !continues_character(text[length]))
            return words ? words : length;
    }
    return length;
}

// Returns where the next line starts.
static const char *add_line(Menu *menu, const char *text, int room) {
    MenuRow row = {.kind = ROW_TEXT, .item = -1};
    int length = (int)strcspn(text, "\t\n");
    bool has_tab = text[length] == '\t';
    if (!has_tab)
        length = line_length(text, room);
    (void)snprintf(row.label, sizeof row.label, "%.*s", length, text);
    text += length;
    if (has_tab) {
        length = (int)strcspn(++text, "\n");
        (void)snprintf(row.value, sizeof row.value, "%.*s", length, text);
        text += length;
    }
    menu->out_of_memory |= !array_push(&menu->rows, row);
    return text + (*text == ' ' || *text == '\n');
}

void dio_menu_add_text(Menu *menu, const char *text) {
    const MenuLayout *layout = &menu->seen;
    int width = layout->list.width - 2 * layout->margin;
    int room = 100 * width / max_i(layout->size, 1);
    do
        text = add_line(menu, text, room);
    while (*text);
}
