// Where the sticks and buttons of a touch screen lie, and how they look.
#include "app/input/touch.h"
#include "app/panel/panel.h"
#include "base/color.h"
#include "base/maths.h"

#include <diorama/draw.h>
#include <diorama/text.h>

#include <stdio.h>

enum { OPACITY = 170 }; // the game shows through them

// Everything is measured in this, so it suits a thumb whatever the frame's size.
static float unit(const TouchLayout *layout) {
    return (float)min_i(layout->frame.width, layout->frame.height) / 10;
}

static float stick_radius(const TouchLayout *layout) {
    return 1.2f * unit(layout);
}

DioVec2 dio_touch_tilt(const TouchLayout *layout, const Finger *finger) {
    DioVec2 pull = vec2_sub(finger->at, finger->start);
    return vec2_scale(pull, 1 / max_f(vec2_length(pull), stick_radius(layout)));
}

// ---- Placing

static DioRect around(float x, float y, int width, int height) {
    return (DioRect){floor_i(x) - width / 2, floor_i(y) - height / 2, width, height};
}

// On the smallest screens it is less than a menu's, or the buttons would cover the game.
static DioTextStyle label_style(const TouchLayout *layout) {
    int most = max_i(floor_i(0.7f * unit(layout)) / DIO_PIXEL_FONT_SIZE, 1) * DIO_PIXEL_FONT_SIZE;
    DioTextStyle style = dio_text_style(layout->style.font, min_i(layout->style.size, most));
    style.color = layout->style.text;
    style.align = DIO_ALIGN_CENTER;
    style.anchor = DIO_ANCHOR_MIDDLE;
    style.wrap_width = max_i(5 * style.size, floor_i(1.5f * unit(layout)));
    return style;
}

// A long word, as translations have, is not broken while a line of twice the width would hold it.
static DioTextStyle style_for(const TouchLayout *layout, const char *label) {
    DioTextStyle style = label_style(layout), plain = style;
    int most = 2 * style.wrap_width;
    plain.wrap_width = 0;
    for (size_t length; *label; label += length + (label[length] != 0)) {
        char word[128];
        length = strcspn(label, " ");
        (void)snprintf(word, sizeof word, "%.*s", (int)length, label);
        style.wrap_width =
            max_i(style.wrap_width, min_i(dio_text_measure(&plain, word).width, most));
    }
    return style;
}

static const char *label_of(const TouchLayout *layout, int index) {
    return translated(layout->texts, dio_action_label(layout->buttons[index].action));
}

// All of the state's buttons are as large as the one with the largest label.
static DioRect button_size(const TouchLayout *layout) {
    int side = max_i(floor_i(1.7f * unit(layout)), layout->target);
    DioRect size = {0, 0, side, side};
    for (int i = 0; i < DIO_MAX_BUTTONS; i++) {
        if (!layout->buttons[i].action)
            continue;
        DioTextStyle style = style_for(layout, label_of(layout, i));
        DioRect label = dio_text_measure(&style, label_of(layout, i));
        size.width = max_i(size.width, label.width + style.size);
        size.height = max_i(size.height, label.height + style.size / 2);
    }
    return size;
}

// The state's buttons go up the right edge from above the stick, and pause is on the left edge.
static DioRect button_home(const TouchLayout *layout, int index) {
    float size = unit(layout);
    int side = max_i(floor_i(size), layout->target);
    if (index == PAUSE_BUTTON)
        return around(0.8f * size, 3 * size, side, side);
    DioRect area = button_size(layout);
    int column = index / 2, row = index % 2, gap = floor_i(0.35f * size);
    area.x = layout->frame.width - (column + 1) * (area.width + gap);
    area.y = layout->frame.height - floor_i(3.7f * size) - (row + 1) * (area.height + gap) + gap;
    return area;
}

static DioRect stick_home(const TouchLayout *layout, bool left) {
    float radius = stick_radius(layout), margin = 2.9f * radius;
    return around(left ? margin : (float)layout->frame.width - margin,
                  (float)layout->frame.height - 2 * radius, floor_i(2 * radius),
                  floor_i(2 * radius));
}

static DioRect place(TouchLayout *layout, DioRect home) {
    DioRect area = dio_find_room(layout->frame, home, layout->taken, layout->taken_count);
    layout->taken[layout->taken_count++] = area;
    return area;
}

void dio_touch_arrange(TouchLayout *layout) {
    const ReservedAreas *reserved = layout->reserved;
    for (int i = 0; i < reserved->count; i++) {
        layout->taken[layout->taken_count++] = reserved->areas[i];
        for (int k = 0; k < TOUCH_BUTTONS; k++)
            if (layout->buttons[k].action == reserved->actions[i])
                layout->buttons[k].action = NULL;
    }
    layout->taken[layout->taken_count++] = layout->menu;
    if (layout->looks || layout->walks)
        layout->left_stick = place(layout, stick_home(layout, true));
    if (layout->looks)
        layout->right_stick = place(layout, stick_home(layout, false));
    for (int i = 0; i < TOUCH_BUTTONS; i++)
        if (layout->buttons[i].action)
            layout->buttons[i].area = place(layout, button_home(layout, i));
}

// ---- Drawing

static const Finger *finger_on(const TouchScreen *touch, FingerRole role, DioControl control) {
    for (int i = 0; i < COUNT_OF(touch->fingers); i++)
        if (touch->fingers[i].role == role && touch->fingers[i].control == control)
            return &touch->fingers[i];
    return NULL;
}

static DioVec2 middle(DioRect area) {
    return (DioVec2){(float)area.x + (float)area.width / 2, (float)area.y + (float)area.height / 2};
}

// It jumps from its place to where a finger, which may be NULL, lands.
static void draw_stick(const DioImage *canvas, const TouchLayout *layout, const Finger *finger,
                       DioRect area) {
    if (!area.width)
        return;
    const DioMenuStyle *style = &layout->style;
    float radius = stick_radius(layout);
    DioVec2 base = finger ? finger->start : middle(area);
    DioVec2 knob =
        finger ? vec2_add(base, vec2_scale(dio_touch_tilt(layout, finger), radius)) : base;
    dio_draw_circle(canvas, base, radius, color_with_alpha(style->accent, 40));
    dio_draw_circle(canvas, base, 0.94f * radius, color_with_alpha(style->panel, OPACITY * 2 / 3));
    dio_draw_circle(canvas, knob, radius / 2,
                    finger ? style->accent : color_with_alpha(style->text, OPACITY * 2 / 3));
}

static void draw_pause_sign(const DioImage *canvas, DioRect area, DioColor color) {
    int bar = max_i(area.width / 8, 1);
    DioVec2 center = middle(area);
    for (int side = -1; side <= 1; side += 2)
        dio_draw_rect(canvas, around(center.x + (float)(side * bar), center.y, bar, 3 * bar),
                      color);
}

// A held one looks as a menu's selected row does.
static void draw_button(const DioImage *canvas, const TouchLayout *layout, int index, bool held) {
    TouchButton button = layout->buttons[index];
    DioMenuStyle look = layout->style;
    DioTextStyle style = style_for(layout, label_of(layout, index));
    if (held)
        style.color = color_with_alpha(look.panel, 255);
    look.panel = held ? look.accent : color_with_alpha(look.panel, OPACITY);
    dio_draw_panel(canvas, button.area, max_i(floor_i(unit(layout)) / 24, 1), &look);
    DioVec2 center = middle(button.area);
    if (index == PAUSE_BUTTON)
        draw_pause_sign(canvas, button.area, style.color);
    else
        dio_draw_text(canvas, &style, floor_i(center.x), floor_i(center.y),
                      label_of(layout, index));
}

void dio_touch_draw(const TouchScreen *touch, const TouchLayout *layout, const DioImage *canvas) {
    draw_stick(canvas, layout, finger_on(touch, FINGER_STICK, DIO_PAD_LEFT_STICK_LEFT),
               layout->left_stick);
    draw_stick(canvas, layout, finger_on(touch, FINGER_STICK, DIO_PAD_RIGHT_STICK_LEFT),
               layout->right_stick);
    for (int i = 0; i < TOUCH_BUTTONS; i++) {
        const Action *action = layout->buttons[i].action;
        if (action)
            draw_button(canvas, layout, i,
                        finger_on(touch, FINGER_BUTTON, dio_action_first_control(action)));
    }
}
