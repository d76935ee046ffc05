// Where the sticks and buttons of a touch screen lie, and how they look.
#include "app/input/touch.h"
#include "base/maths.h"

#include <diorama/draw.h>
#include <diorama/text.h>

static const DioColor shade = DIO_RGBA(0, 0, 0, 70), glass = DIO_RGBA(255, 255, 255, 50),
                      lit = DIO_RGBA(255, 255, 255, 130);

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

// The state's buttons go up the right edge from above the stick, and pause is on the left edge.
TouchButton dio_touch_button(const TouchLayout *layout, int index) {
    float size = unit(layout), width = (float)layout->frame.width,
          height = (float)layout->frame.height;
    if (index == DIO_MAX_BUTTONS)
        return (TouchButton){layout->buttons[index], {0.8f * size, 3 * size}, size / 2};
    int column = index / 2, row = index % 2;
    DioVec2 center = {width - size * (1.2f + 2.1f * (float)column),
                      height - size * (4.9f + 2.1f * (float)row)};
    return (TouchButton){layout->buttons[index], center, 0.85f * size};
}

static const Finger *finger_on(const TouchScreen *touch, FingerRole role, DioControl control) {
    for (int i = 0; i < COUNT_OF(touch->fingers); i++)
        if (touch->fingers[i].role == role && touch->fingers[i].control == control)
            return &touch->fingers[i];
    return NULL;
}

static void draw_disc(const DioImage *canvas, DioVec2 center, float radius, bool held) {
    dio_draw_circle(canvas, center, radius, shade);
    dio_draw_circle(canvas, center, radius * 0.92f, held ? lit : glass);
}

// It rests in a corner, and jumps to where a finger, which may be NULL, lands.
static void draw_stick(const DioImage *canvas, const TouchLayout *layout, const Finger *finger,
                       float x) {
    float radius = stick_radius(layout);
    DioVec2 base = finger ? finger->start : (DioVec2){x, (float)layout->frame.height - 2 * radius};
    DioVec2 tilt = finger ? dio_touch_tilt(layout, finger) : (DioVec2){0};
    draw_disc(canvas, base, radius, false);
    draw_disc(canvas, vec2_add(base, vec2_scale(tilt, radius)), radius / 2, finger);
}

static void draw_label(const DioImage *canvas, DioTextStyle style, TouchButton button,
                       bool pauses) {
    const Action *action = button.action;
    style.align = DIO_ALIGN_CENTER;
    style.outline = DIO_RGBA(0, 0, 0, 160);
    style.wrap_width = floor_i(1.7f * button.radius);
    const char *label = pauses ? "II" : action->label ? action->label : action->name;
    dio_draw_text(canvas, &style, floor_i(button.center.x),
                  floor_i(button.center.y) - dio_text_measure(&style, label).height / 2, label);
}

void dio_touch_draw(const TouchScreen *touch, const TouchLayout *layout, const DioImage *canvas,
                    DioTextStyle labels) {
    if (layout->sticks) {
        float margin = 2.9f * stick_radius(layout);
        draw_stick(canvas, layout, finger_on(touch, FINGER_STICK, DIO_PAD_LEFT_STICK_LEFT), margin);
        draw_stick(canvas, layout, finger_on(touch, FINGER_STICK, DIO_PAD_RIGHT_STICK_LEFT),
                   (float)layout->frame.width - margin);
    }
    for (int i = 0; i < TOUCH_BUTTONS; i++) {
        TouchButton button = dio_touch_button(layout, i);
        if (!button.action)
            continue;
        draw_disc(canvas, button.center, button.radius,
                  finger_on(touch, FINGER_BUTTON, button.action->controls[0]));
        draw_label(canvas, labels, button, i == DIO_MAX_BUTTONS);
    }
}
