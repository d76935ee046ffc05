// From what the game has asked for to the gains and speeds of one block.
#include "audio/mixer.h"
#include "base/maths.h"

// A sound at one side is still heard a little in the far ear.
#define WIDEST_PAN 0.9f
// Nearer than this a sound moves to the centre, so that it does not jump as it passes through.
#define HEAD_RADIUS 0.5f
// A sound takes this long to go wholly behind a wall, or to come out.
#define MUFFLE_SECONDS 0.15f
#define MIN_PITCH (1.0f / 64)

Spatial dio_spatialize(const DioMixer *mixer, const DioPlayOptions *options) {
    if (!options->placed)
        return (Spatial){1, clamp_f(options->pan, -1, 1)};
    DioVec3 offset = vec3_sub(options->position, mixer->listener);
    float distance = vec3_length(offset), full = max_f(options->full_distance, 0.001f);
    if (!(distance < options->silent_distance))
        return (Spatial){0, 0};
    float taper = 1 - (distance - full) / (options->silent_distance - full);
    float side = vec2_dot(vec3_xy(offset), mixer->listener_right) / max_f(distance, HEAD_RADIUS);
    return (Spatial){distance <= full ? 1 : full / distance * taper, WIDEST_PAN * side};
}

static uint64_t step_of(const DioMixer *mixer, const Voice *voice) {
    double step = (double)max_f(voice->options.pitch, MIN_PITCH) * voice->sound->rate / mixer->rate;
    return (uint64_t)((step < MAX_STEP ? step : MAX_STEP) * (double)WHOLE_STEP);
}

// Two blocks are asked for, to leave one in which to ramp down.
static bool would_underrun(const VoicePlan *plan) {
    const Voice *voice = plan->voice;
    int64_t needed = voice->head.frame + (int64_t)(plan->step * 2 * BLOCK >> 32) + MAX_REACH + 1;
    int64_t needed_of_tail = min_i64(needed - plan->exit, sound_tail_frames(voice->sound));
    return (voice->stream && voice->stream->decoded < min_i64(needed, plan->exit)) ||
           (plan->tail && plan->tail->decoded < needed_of_tail);
}

static void set_gains(const DioMixer *mixer, const Voice *voice, float gains[SIDES]) {
    Spatial spatial = dio_spatialize(mixer, &voice->options);
    float gain = voice->level * spatial.gain * mixer->master.volume *
                 mixer->groups[voice->options.group].volume;
    // The two sides' power adds up to the same wherever the sound is.
    gains[0] = gain * sqrtf(1 - spatial.pan);
    gains[1] = gain * sqrtf(1 + spatial.pan);
}

// False if the voice stands still for this block.
static bool plan_voice(const DioMixer *mixer, Voice *voice, VoicePlan *plan) {
    bool loops = voice->options.loop && voice->head.frame < voice->head.exit;
    *plan = (VoicePlan){.voice = voice,
                        .muffle = voice->head.muffle,
                        .step = step_of(mixer, voice),
                        .exit = loops ? NEVER : voice->head.exit,
                        .tail = voice->tail,
                        .last = voice->cut};
    if (voice->cut)
        return true;
    if (voice_is_paused(mixer, voice) || would_underrun(plan))
        return voice->head.gains[0] > 0 || voice->head.gains[1] > 0;
    // A sound starts at its full gain, which keeps its attack as sharp as it was made.
    if (voice->state == VOICE_WAITING) {
        set_gains(mixer, voice, voice->head.gains);
        voice->head.muffle = voice->occlusion;
    }
    float change = BLOCK / (MUFFLE_SECONDS * (float)mixer->rate);
    plan->muffle =
        clamp_f(voice->occlusion, voice->head.muffle - change, voice->head.muffle + change);
    voice->state = VOICE_MIXING;
    voice->level = clamp_f(voice->options.volume, voice->level - voice->fade_rate,
                           voice->level + voice->fade_rate);
    set_gains(mixer, voice, plan->gains);
    plan->last = voice->stopping && voice->level == 0;
    return true;
}

int dio_mixer_plan_block(DioMixer *mixer) {
    int count = 0;
    pthread_mutex_lock(&mixer->lock);
    for (Voice *voice = mixer->voices; voice < mixer->voices + VOICE_SLOTS; voice++)
        if (voice->state == VOICE_WAITING || voice->state == VOICE_MIXING)
            count += plan_voice(mixer, voice, &mixer->plans[count]);
    pthread_mutex_unlock(&mixer->lock);
    return count;
}
