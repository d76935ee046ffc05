// Where the sticks and buttons of a touch screen lie, and how they look.
#include "app/app.h"
#include "base/maths.h"

#include <diorama/draw.h>
#include <diorama/text.h>

static const DioColor shade = DIO_RGBA(0, 0, 0, 70), glass = DIO_RGBA(255, 255, 255, 50),
                      lit = DIO_RGBA(255, 255, 255, 130);

// Everything is measured in this, so it suits a thumb whatever the frame's size.
static float unit(const DioApp *app) {
    return (float)min_i(app->game.width, app->game.height) / 10;
}

float dio_touch_stick_radius(const DioApp *app) {
    return 1.2f * unit(app);
}

DioVec2 dio_touch_tilt(const DioApp *app, const Finger *finger) {
    DioVec2 pull = vec2_sub(finger->at, finger->start);
    return vec2_scale(pull, 1 / max_f(vec2_length(pull), dio_touch_stick_radius(app)));
}

// The state's buttons go up the right edge from above the stick, and pause is on the left edge.
TouchButton dio_touch_button(const DioApp *app, int index) {
    const DioState *state = app->layers[app->top].state;
    float size = unit(app), width = (float)app->game.width, height = (float)app->game.height;
    if (index == DIO_MAX_BUTTONS)
        return (TouchButton){state->pause ? "pause" : NULL, {0.8f * size, 3 * size}, size / 2};
    int column = index / 2, row = index % 2;
    DioVec2 center = {width - size * (1.2f + 2.1f * (float)column),
                      height - size * (4.9f + 2.1f * (float)row)};
    return (TouchButton){state->buttons[index], center, 0.85f * size};
}

static const Finger *finger_on(const DioApp *app, FingerRole role, DioControl control) {
    for (int i = 0; i < COUNT_OF(app->touch.fingers); i++)
        if (app->touch.fingers[i].role == role && app->touch.fingers[i].control == control)
            return &app->touch.fingers[i];
    return NULL;
}

static void draw_disc(DioApp *app, DioVec2 center, float radius, bool held) {
    dio_draw_circle(dio_app_canvas(app), center, radius, shade);
    dio_draw_circle(dio_app_canvas(app), center, radius * 0.92f, held ? lit : glass);
}

// It rests in a corner, and jumps to where a finger lands.
static void draw_stick(DioApp *app, DioControl stick, float x) {
    const Finger *finger = finger_on(app, FINGER_STICK, stick);
    float radius = dio_touch_stick_radius(app);
    DioVec2 base = finger ? finger->start : (DioVec2){x, (float)app->game.height - 2 * radius};
    DioVec2 tilt = finger ? dio_touch_tilt(app, finger) : (DioVec2){0};
    draw_disc(app, base, radius, false);
    draw_disc(app, vec2_add(base, vec2_scale(tilt, radius)), radius / 2, finger);
}

static void draw_button(DioApp *app, TouchButton button, bool pauses) {
    const Action *action = dio_action_find(app, button.action);
    if (!action)
        return;
    draw_disc(app, button.center, button.radius,
              finger_on(app, FINGER_BUTTON, action->controls[0]));
    DioMenuStyle look = dio_menu_default_style(app->font, dio_app_area(app));
    DioTextStyle style = dio_text_style(look.font, max_i(look.size / 2, 1));
    style.align = DIO_ALIGN_CENTER;
    style.outline = DIO_RGBA(0, 0, 0, 160);
    style.wrap_width = floor_i(1.7f * button.radius);
    const char *label = pauses ? "II" : action->label ? action->label : action->name;
    dio_draw_text(dio_app_canvas(app), &style, floor_i(button.center.x),
                  floor_i(button.center.y) - dio_text_measure(&style, label).height / 2, label);
}

void dio_touch_draw(DioApp *app) {
    if (app->layers[app->top].captures_mouse) {
        float margin = 2.9f * dio_touch_stick_radius(app);
        draw_stick(app, DIO_PAD_LEFT_STICK_LEFT, margin);
        draw_stick(app, DIO_PAD_RIGHT_STICK_LEFT, (float)app->game.width - margin);
    }
    for (int i = 0; i < TOUCH_BUTTONS; i++) {
        TouchButton button = dio_touch_button(app, i);
        if (button.action)
            draw_button(app, button, i == DIO_MAX_BUTTONS);
    }
}
