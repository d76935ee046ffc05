// Each kind of row. It acts on what dio_menu_read found if it is the selected one.
#include "app/menu/menu.h"
#include "base/maths.h"

#include <stdio.h>
#include <string.h>

static bool next_is_selected(const Menu *menu) {
    return menu->item_count == menu->selected;
}

// The width that a row needs, from those of its label and its value. A track has two fifths of it.
static int row_width(MenuRowKind kind, int label, int value) {
    enum { EM = 100, MARGINS = 160 };
    switch (kind) {
    case ROW_BUTTON:
        return label + EM;
    case ROW_SLIDER:
        return (label + 3 * EM + MARGINS) * 5 / 3;
    case ROW_CHOICE:
        return label ? max_i((label + MARGINS) * 5 / 3, (value + 3 * EM) * 5 / 2) : value + 3 * EM;
    case ROW_TOGGLE:
        return label + value + 3 * EM + MARGINS;
    case ROW_BINDING:
        return label + 16 * EM + MARGINS;
    default:
        return label + value + EM + MARGINS;
    }
}

// Translates the label and the value, which may be NULL. Returns `changed`.
static bool add_item(Menu *menu, MenuRow row, const char *label, const char *value, bool changed) {
    MenuWords labels = dio_menu_words(menu->texts, label),
              values = dio_menu_words(menu->texts, value);
    for (MenuSide side = 0; side < SIDE_COUNT; side++)
        dio_menu_need(menu, side,
                      row_width(row.kind,
                                dio_menu_words_width(labels.in[side], strlen(labels.in[side])),
                                dio_menu_words_width(values.in[side], strlen(values.in[side]))));
    (void)snprintf(row.label, sizeof row.label, "%s", labels.in[SIDE_VIEWER]);
    (void)snprintf(row.value, sizeof row.value, "%s", values.in[SIDE_VIEWER]);
    row.item = menu->item_count++;
    menu->out_of_memory |= !array_push(&menu->rows, row);
    if (changed)
        menu->sound = row.kind == ROW_SLIDER ? menu->style.move_sound : menu->style.choose_sound;
    return changed;
}

bool dio_menu_add_button(Menu *menu, const char *label) {
    return add_item(menu, (MenuRow){.kind = ROW_BUTTON}, label, NULL,
                    next_is_selected(menu) && menu->chosen);
}

bool dio_menu_add_toggle(Menu *menu, const char *label, bool *value) {
    bool changed = next_is_selected(menu) && (menu->chosen || menu->nudge == (*value ? -1 : 1));
    *value ^= changed;
    MenuRow row = {.kind = ROW_TOGGLE, .share = *value};
    // TRANSLATORS: Beside a switch, so keep it short.
    return add_item(menu, row, label, *value ? DIO_TEXT("On") : DIO_TEXT("Off"), changed);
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
    char number[64];
    if (low == 0 && high == 1)
        (void)snprintf(number, sizeof number, "%.0f%%", (double)*value * 100);
    else
        (void)snprintf(number, sizeof number, "%.*f", decimals(unit), (double)*value);
    return add_item(menu, row, label, number, *value != before);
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
    }
    return add_item(menu, row, label, count > 0 ? names[*index] : NULL, *index != before);
}

bool dio_menu_add_binding(Menu *menu, const Action *action) {
    bool changed = next_is_selected(menu) && menu->heard;
    menu->listening |= next_is_selected(menu) && menu->chosen;
    return add_item(menu, (MenuRow){.kind = ROW_BINDING, .action = action},
                    dio_action_label(action), NULL, changed);
}

// One row of a text. With a tab in it, it has a value and does not wrap.
typedef struct WrappedLine {
    const char *label, *value, *next;
    int label_length, value_length;
} WrappedLine;

static WrappedLine first_line(const char *text, int room) {
    WrappedLine line = {text, "", .label_length = (int)strcspn(text, "\t\n")};
    if (text[line.label_length] == '\t') {
        line.value = text + line.label_length + 1;
        line.value_length = (int)strcspn(line.value, "\n");
        text = line.value + line.value_length;
    } else {
        text += line.label_length = dio_menu_line_length(text, room);
    }
    line.next = text + (*text == ' ' || *text == '\n');
    return line;
}

static int count_lines(Menu *menu, MenuSide side, const char *text, int room) {
    int count = 0;
    do {
        WrappedLine line = first_line(text, room);
        int label = dio_menu_words_width(line.label, (size_t)line.label_length);
        int value = dio_menu_words_width(line.value, (size_t)line.value_length);
        dio_menu_need(menu, side, value ? row_width(ROW_TEXT, label, value) : label);
        text = line.next;
        count++;
    } while (*text);
    return count;
}

void dio_menu_add_text(Menu *menu, const char *original) {
    enum { MOST_ROOM = 100 * 100 };
    MenuWords words = dio_menu_words(menu->texts, original);
    const char *text = words.in[SIDE_VIEWER];
    int room = 100 * menu->seen.text_width / max_i(menu->seen.size, 1);
    int count = count_lines(menu, SIDE_RUN, words.in[SIDE_RUN], room);
    // The viewer's words have to make do with the run's rows.
    while (count_lines(menu, SIDE_VIEWER, text, room) > count && room < MOST_ROOM)
        room += 100;
    for (int i = 0; i < count; i++) {
        WrappedLine line = first_line(text, room);
        MenuRow row = {.kind = ROW_TEXT, .item = -1};
        (void)snprintf(row.label, sizeof row.label, "%.*s", line.label_length, line.label);
        (void)snprintf(row.value, sizeof row.value, "%.*s", line.value_length, line.value);
        menu->out_of_memory |= !array_push(&menu->rows, row);
        text = line.next;
    }
}
