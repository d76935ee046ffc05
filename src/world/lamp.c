#include "world/lamp.h"

#include "base/color.h"
#include "world/face.h"

// From 0 to 1, wandering to a new value nine times a second, and different for each light.
static float waver(DioId id, double seconds) {
    double beats = seconds * 9 + id * 0.37, whole = floor(beats);
    float ends[2];
    for (int i = 0; i < 2; i++)
        ends[i] = dio_random_float(
            &(DioRandom){((uint64_t)id << 40) + (uint64_t)whole + (uint64_t)i}, 0, 1);
    return lerp(ends[0], ends[1], smoothstep((float)(beats - whole)));
}

bool dio_lamp_of(const DioWorld *world, const Object *object, const Transform *camera, Lamp *lamp) {
    const DioLight *light = &object->light;
    if (!object->shown || light->radius < 1e-4f || light->intensity == 0 ||
        (light->on_camera && !camera))
        return false;
    Transform pose = object->pose;
    if (light->on_camera) {
        pose.position = vec3_from_pose(camera->position, dio_forward(camera->angle), pose.position);
        pose.angle += camera->angle;
    }
    float intensity = light->intensity;
    if (light->flicker > 0)
        intensity *= 1 - min_f(light->flicker, 1) * waver(object->id, world->seconds);

    *lamp = (Lamp){.position = pose.position,
                   .color = vec3_scale(color_to_vec3(light->color), intensity),
                   .radius = light->radius,
                   .casts_shadow = light->casts_shadow,
                   .spot = light->cone > 0 && light->cone < 360};
    if (lamp->spot) {
        lamp->direction = vec3_at(vec2_scale(dio_forward(pose.angle), dio_cos(light->pitch)),
                                  dio_sin(light->pitch));
        lamp->cone_cosine = dio_cos(light->cone / 2);
        float full_cosine = dio_cos(light->cone / 2 * (1 - min_f(light->softness, 1)));
        lamp->cone_sharpness = 1 / max_f(full_cosine - lamp->cone_cosine, 1e-6f);
    }
    return !light->casts_shadow || !dio_inside_block(world, pose.position);
}
