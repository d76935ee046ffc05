// Walking in first person.
#include "app/extend.h"
#include "base/maths.h"
#include "kit/player/pose.h"
#include "sim/doors.h"

#include <diorama/query.h>
#include <diorama/stage.h>

// The share of the gap to their aims that speed and the eye's height close in a step.
static const float grip = 0.3f, eye_easing = 0.35f;
static const float longest_fall = 50;

DioWalker dio_walker(DioEntity *entity) {
    DioVec3 at = entity ? entity->position : (DioVec3){0};
    if (entity && entity->body.radius == 0) {
        uint32_t keys = entity->body.keys;
        entity->body = dio_body(0.2f, 0.6f);
        entity->body.keys = keys;
        entity->body.max_drop = longest_fall;
    }
    return (DioWalker){.speed = 2.6f,
                       .run = 1.8f,
                       .turn_speed = 150,
                       .jump_speed = 2.5f,
                       .eye_height = 0.5f,
                       .fov = 66,
                       .max_pitch = 35,
                       .opens_doors = true,
                       .scene = entity ? entity->scene : NULL,
                       .entity = entity ? entity->id : 0,
                       .feet = at.z,
                       .last_feet = at.z,
                       .last_safe_spot = at};
}

// A level may have no floor at all, and should still be fit to look round. That may show only once
// the body has been pushed out of what it started in.
static void float_if_floorless(DioEntity *entity) {
    DioVec3 head = vec3_add(entity->position, (DioVec3){0, 0, entity->body.height});
    if (isinf(dio_world_ground(dio_scene_world(entity->scene), head)))
        entity->body.gravity = entity->velocity.z = 0;
}

static void keep_footing(DioWalker *walker, DioEntity *entity) {
    walker->has_landed |= entity->on_ground;
    if (!walker->has_landed && entity->body.gravity > 0)
        float_if_floorless(entity);
    if (entity->on_ground)
        walker->last_safe_spot = entity->position;
    if (entity->position.z < walker->last_safe_spot.z - longest_fall) {
        dio_entity_place(entity, walker->last_safe_spot);
        entity->velocity = (DioVec3){0};
    }
    float z = entity->position.z;
    walker->last_feet = fabsf(z - walker->feet) > 2 ? z : walker->feet; // it was put elsewhere
    walker->feet =
        fabsf(z - walker->last_feet) < 1e-4f ? z : lerp(walker->last_feet, z, eye_easing);
}

bool dio_walker_move(DioApp *app, DioWalker *walker, float angle) {
    DioEntity *entity = dio_entity_get(walker->scene, walker->entity);
    if (!entity)
        return false;
    dio_carry_walker(app, walker, entity);
    walker->turned = (DioVec2){0};
    keep_footing(walker, entity);
    if (walker->jump_speed > 0)
        dio_app_offer_button(app, "jump");
    DioVec2 way = vec2_turn(
        (DioVec2){dio_action_axis(app, "back", "forward"), dio_action_axis(app, "left", "right")},
        dio_forward(angle));
    float push = vec2_length(way), speed = walker->speed;
    bool steering = push > 0 && speed > 0;
    if (steering)
        dio_entity_stop(entity);
    else if (dio_entity_walking(entity))
        return false;

    if (dio_action_held(app, "run"))
        speed *= walker->run;
    DioVec2 wanted = vec2_scale(way, speed / max_f(push, 1));
    DioVec2 velocity = {lerp(entity->velocity.x, wanted.x, grip),
                        lerp(entity->velocity.y, wanted.y, grip)};
    if (!steering && vec2_length(velocity) < 0.02f)
        velocity = (DioVec2){0};
    entity->velocity = vec3_at(velocity, entity->velocity.z);
    if (walker->jump_speed > 0 && entity->on_ground && dio_action_pressed(app, "jump"))
        entity->velocity.z = walker->jump_speed;

    if (walker->opens_doors && dio_action_pressed(app, "use"))
        dio_entity_use(entity);
    else if (walker->opens_doors && steering)
        dio_door_approach(entity, vec2_scale(way, 1 / push));
    return steering;
}

static float clamp_pitch(const DioWalker *walker, float pitch) {
    return clamp_f(pitch, -walker->max_pitch, walker->max_pitch);
}

void dio_walker_update(DioApp *app, DioWalker *walker) {
    DioEntity *entity = dio_entity_get(walker->scene, walker->entity);
    if (!entity)
        return;
    float rate = walker->turn_speed * DIO_STEP;
    float turn = rate * dio_action_axis(app, "turn_right", "turn_left");
    float tilt = rate / 2 * dio_action_axis(app, "look_down", "look_up");
    if (dio_app_settings(app).invert_look)
        tilt = -tilt;
    DioVec2 look = dio_input_look(app);
    float pitch = clamp_pitch(walker, walker->pitch + look.y);
    walker->pitch = clamp_pitch(walker, pitch + tilt);
    entity->angle = dio_angle_between(0, entity->angle + look.x + turn);
    dio_walker_move(app, walker, entity->angle);
    walker->turned = (DioVec2){turn, walker->pitch - pitch};
    dio_mixer_set_listener_in(dio_app_mixer(app), dio_scene_world(walker->scene),
                              dio_walker_camera(app, walker).position, entity->angle);
}

// Turning by keys is spread over the step, but the mouse's shows at once, even before a step has
// had it.
DioCamera dio_walker_camera(DioApp *app, const DioWalker *walker) {
    const DioEntity *entity = dio_entity_get(walker->scene, walker->entity);
    DioVec3 eye = entity ? dio_entity_drawn_position(entity) : walker->last_safe_spot;
    float blend = dio_app_blend(app);
    eye.z = lerp(walker->last_feet, walker->feet, blend) + walker->eye_height;
    DioVec2 offset = vec2_scale(walker->turned, blend - 1);
    if (dio_app_drawing(app))
        offset = vec2_add(offset, dio_input_look(app));
    DioCamera camera = dio_camera_first(eye, (entity ? entity->angle : 0) + offset.x);
    camera.pitch = clamp_pitch(walker, walker->pitch + offset.y);
    camera.fov = walker->fov;
    camera.follow = entity ? entity->object : 0;
    return camera;
}
