// How much of each placed sound the walls take away.
#include "audio/mixer.h"
#include "base/maths.h"
#include "world/face.h"
#include "world/sight.h"

// Footsteps are heard over a step or a rug, as if from this high above the ground.
#define LEAST_HEIGHT 0.3f
// A sound that gets through by a point this far from the straight way is only a little muffled.
#define DETOUR 1.0f
#define ROUND_A_CORNER 0.35f

static DioVec3 off_the_ground(const DioWorld *world, DioVec3 point) {
    point.z = max_f(point.z, dio_world_ground(world, point) + LEAST_HEIGHT);
    return point;
}

float dio_occlusion(const DioMixer *mixer, const DioPlayOptions *options) {
    const DioWorld *world = mixer->world;
    if (!world || !options->placed || mixer->unheard || !(dio_spatialize(mixer, options).gain > 0))
        return 0;
    DioVec3 ear = off_the_ground(world, mixer->listener),
            source = off_the_ground(world, options->position);
    if (dio_inside_block(world, ear) || dio_world_reaches(world, ear, source))
        return 0;
    DioVec2 way = vec2_sub(vec3_xy(source), vec3_xy(ear));
    DioVec2 aside = vec2_scale((DioVec2){-way.y, way.x}, DETOUR / max_f(vec2_length(way), 1e-6f));
    const DioVec3 detours[] = {{aside.x, aside.y, 0}, {-aside.x, -aside.y, 0}};
    for (int i = 0; i < COUNT_OF(detours); i++) {
        DioVec3 corner = vec3_add(vec3_lerp(ear, source, 0.5f), detours[i]);
        // A corner that lies in a thin wall can be seen from both sides, so look a little past it.
        DioVec3 past = vec3_lerp(ear, corner, 1.01f);
        if (dio_world_sees(world, ear, past) && dio_world_reaches(world, corner, source))
            return ROUND_A_CORNER;
    }
    return 1;
}

// Only this thread changes a voice's sound and options, so it reads them without the lock.
void dio_occlusion_update(DioMixer *mixer) {
    for (Voice *voice = mixer->voices; voice < mixer->voices + VOICE_SLOTS; voice++) {
        float occlusion = voice->sound ? dio_occlusion(mixer, &voice->options) : 0;
        if (occlusion != voice->occlusion) {
            pthread_mutex_lock(&mixer->lock);
            voice->occlusion = occlusion;
            pthread_mutex_unlock(&mixer->lock);
        }
    }
}
