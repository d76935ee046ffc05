// Pointing without a mouse: a pad steers a cursor, and keys send it from one target to the next.
#include "app/extend.h"
#include "base/maths.h"
#include "kit/adventure/adventure.h"

static const float stick_speed = 0.9f, cross_speed = 0.45f; // heights of the frame a second

// Controls, and not the actions for walking, which share keys with those for turning.
static float pad_axis(const DioApp *app, DioControl less, DioControl more) {
    return dio_control_amount(app, more) - dio_control_amount(app, less);
}

static void steer(DioAdventure *adventure) {
    DioApp *app = adventure->app;
    DioVec2 stick = {pad_axis(app, DIO_PAD_LEFT_STICK_LEFT, DIO_PAD_LEFT_STICK_RIGHT),
                     pad_axis(app, DIO_PAD_LEFT_STICK_UP, DIO_PAD_LEFT_STICK_DOWN)};
    DioVec2 cross = {pad_axis(app, DIO_PAD_LEFT, DIO_PAD_RIGHT),
                     pad_axis(app, DIO_PAD_UP, DIO_PAD_DOWN)};
    // Small things need the finer control near the centre, and it slows over any target.
    DioVec2 way = vec2_add(vec2_scale(stick, stick_speed * min_f(vec2_length(stick), 1)),
                           vec2_scale(cross, cross_speed));
    DioRect frame = dio_app_area(app);
    float step = (float)frame.height * DIO_STEP / (adventure->hover.kind > TARGET_GROUND ? 2 : 1);
    DioVec2 to = vec2_add(adventure->cursor.at, vec2_scale(way, step));
    adventure->cursor.at = (DioVec2){clamp_f(to.x, 0, (float)frame.width - 1),
                                     clamp_f(to.y, 0, (float)frame.height - 1)};
}

// The best of the pixels that the cursor could jump to.
typedef struct CursorJump {
    DioRect frame;
    int from, way; // a place in the order of pixels, and 1 or -1
    int least;     // the distance in that order to `to`
    DioVec2 to;
} CursorJump;

// The order is column by column, and goes round.
static void consider(CursorJump *jump, int x, int y) {
    int pixels = jump->frame.width * jump->frame.height;
    int distance = (jump->way * (x * jump->frame.height + y - jump->from) + pixels) % pixels;
    if (distance > 0 && distance < jump->least) {
        jump->least = distance;
        jump->to = (DioVec2){(float)x, (float)y};
    }
}

// To the next thing, item or button on the right, or with a `way` of -1 on the left.
static void jump_to_next(DioAdventure *adventure, int way) {
    DioRect frame = dio_app_area(adventure->app);
    DioVec2 at = adventure->cursor.at;
    CursorJump jump = {frame, (int)at.x * frame.height + (int)at.y, way, INT32_MAX, at};
    for (int i = 0; i < adventure->controls.count; i++) {
        DioRect area = adventure->controls.items[i].area;
        consider(&jump, area.x + area.width / 2, area.y + area.height / 2);
    }
    for (int i = 0, x, y; i < adventure->room.parts.count; i++) {
        const Part *part = &adventure->room.parts.items[i];
        // What it is over may have moved a little, and must not hold it back.
        if (part->named && *adventure->story->things.items[part->thing].label &&
            part->id != adventure->hover.object &&
            !dio_object_hidden(dio_adventure_world(adventure), part->id) &&
            dio_part_pixel(adventure, part, &x, &y))
            consider(&jump, x, y);
    }
    adventure->cursor.at = jump.to;
}

void dio_cursor_update(DioAdventure *adventure) {
    DioApp *app = adventure->app;
    PadCursor *cursor = &adventure->cursor;
    DioPointer pointer = dio_input_pointer(app);
    DioControl key = dio_input_any_pressed(app);
    if (pointer.dx || pointer.dy || dio_action_held(app, "click"))
        cursor->shown = false;
    // The same controls move through replies. A bot points for itself.
    if (dio_adventure_mode(adventure) == DIO_ADVENTURE_CHOOSING || dio_input_device(app).scale == 0)
        return;
    int way = (key == DIO_KEY_DOWN || key == DIO_KEY_S) - (key == DIO_KEY_UP || key == DIO_KEY_W);
    if (!cursor->shown && (way || (key >= DIO_PAD_UP && key <= DIO_PAD_LEFT_STICK_DOWN))) {
        DioRect frame = dio_app_area(app);
        *cursor = (PadCursor){{(float)frame.width / 2, (float)frame.height / 2}, true};
    }
    if (way)
        jump_to_next(adventure, way);
    if (cursor->shown) // or to ask about the stick would bring one up on a touch screen
        steer(adventure);
}

DioPointer dio_cursor_pointer(const DioAdventure *adventure) {
    const PadCursor *cursor = &adventure->cursor;
    if (!cursor->shown)
        return dio_input_pointer(adventure->app);
    return (DioPointer){.x = (int)cursor->at.x,
                        .y = (int)cursor->at.y,
                        .inside = dio_adventure_mode(adventure) != DIO_ADVENTURE_CHOOSING};
}
