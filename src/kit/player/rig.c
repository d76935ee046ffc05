// Working a room camera.
#include "kit/player/rig.h"

#include "base/maths.h"
#include "kit/player/pose.h"

enum { CLICK_SLACK = 4 }; // pixels that a click may slip before it is a drag

// The share of the gap to their aims that zoom and position close in a step.
static const float zoom_easing = 0.25f, follow_easing = 0.08f;

DioRig dio_rig(DioCamera room) {
    return (DioRig){.camera = room,
                    .zoom = room.zoom,
                    .min_zoom = room.zoom * 0.6f,
                    .max_zoom = max_f(room.zoom * 3, 256),
                    .turn_speed = 120,
                    .drag_turns = true,
                    .home = room.position,
                    .home_zoom = room.zoom,
                    .dragged = -1,
                    .last = room};
}

static void turn(DioApp *app, DioRig *rig) {
    DioPointer pointer = dio_input_pointer(app);
    bool held = dio_action_held(app, "click");
    if (dio_action_pressed(app, "click"))
        rig->dragged = pointer.inside ? 0 : -1;
    else if (rig->dragged >= 0 && rig->dragged <= CLICK_SLACK)
        rig->dragged += max_i(max_i(pointer.dx, -pointer.dx), max_i(pointer.dy, -pointer.dy));
    rig->turning = rig->drag_turns && rig->dragged > CLICK_SLACK;
    rig->clicked =
        dio_action_released(app, "click") && rig->dragged >= 0 && rig->dragged <= CLICK_SLACK;
    if (!held)
        rig->dragged = -1;

    // Dragging takes the near side of the room along, by a whole turn across the frame.
    float degrees = rig->turn_speed * DIO_STEP * dio_action_axis(app, "turn_right", "turn_left");
    if (rig->turning)
        degrees -= 360 * (float)pointer.dx / (float)dio_app_area(app).width;
    if (degrees != 0)
        rig->camera.angle = dio_angle_between(0, rig->camera.angle + degrees);
}

// A press or a notch of the wheel makes a jump, and a held key carries on smoothly.
static float zoom_factor(DioApp *app, const char *action) {
    float rate = dio_action_pressed(app, action) ? 0.15f : 0.02f;
    return 1 + rate * dio_action_amount(app, action);
}

static void zoom(DioApp *app, DioRig *rig) {
    float factor = zoom_factor(app, "zoom_in") / zoom_factor(app, "zoom_out");
    if (factor != 1) {
        rig->zoom = clamp_f(rig->zoom * factor, rig->min_zoom, rig->max_zoom);
        rig->tracking = true;
    }
    bool there = fabsf(rig->camera.zoom - rig->zoom) < 0.002f * rig->zoom;
    rig->camera.zoom = there ? rig->zoom : lerp(rig->camera.zoom, rig->zoom, zoom_easing);
}

// The ground under the pointer stays under it.
static void pan(DioApp *app, DioRig *rig) {
    DioCamera *camera = &rig->camera;
    DioPointer pointer = dio_input_pointer(app);
    DioVec2 move = {(float)pointer.dy / (camera->zoom * max_f(camera->squash, 0.1f)),
                    (float)-pointer.dx / camera->zoom};
    camera->position =
        vec3_add(camera->position, vec3_at(vec2_turn(move, dio_forward(camera->angle)), 0));
    rig->tracking = false;
}

DioVec3 dio_rig_aim(const DioRig *rig, const DioEntity *follow) {
    return vec3_add(vec3_add(follow->position, (DioVec3){0, 0, follow->body.height / 2}),
                    rig->lead);
}

void dio_rig_update(DioApp *app, DioRig *rig, const DioEntity *follow) {
    if (!app)
        return;
    rig->last = rig->camera;
    turn(app, rig);
    zoom(app, rig);
    if (follow) {
        rig->camera.follow = follow->object;
        rig->tracking |= follow->velocity.x != 0 || follow->velocity.y != 0;
    }
    if (dio_action_held(app, "drag") && !dio_action_pressed(app, "drag"))
        pan(app, rig);
    bool close = rig->zoom > rig->home_zoom * 1.05f;
    if (rig->tracking && (follow || !close)) {
        DioVec3 aim = close ? dio_rig_aim(rig, follow) : rig->home;
        rig->camera.position = vec3_lerp(rig->camera.position, aim, follow_easing);
    }
    dio_carry_rig(app, rig);
}

DioCamera dio_rig_camera(DioApp *app, const DioRig *rig) {
    DioCamera camera = rig->camera;
    float back = 1 - dio_app_blend(app);
    camera.position = vec3_lerp(camera.position, rig->last.position, back);
    camera.angle += dio_angle_between(camera.angle, rig->last.angle) * back;
    camera.zoom = lerp(camera.zoom, rig->last.zoom, back);
    return camera;
}
