// Mixing, in whole blocks, so that the samples do not depend on how many are asked for at a time.
#include "audio/mixer.h"
#include "base/maths.h"

#include <string.h>

#define CEILING 0.99f
#define RELEASE_SECONDS 0.25f // for the limiter's gain to recover by a factor of e

// Copies a run of a voice's frames, with silence before its start and from `end` on.
static void fetch(const Voice *voice, int channel, int64_t first, int count, int64_t end,
                  float *to) {
    const Planes *planes = voice->stream ? &voice->stream->ring : &voice->sound->planes;
    bool fold = voice->head.mono && planes->channels == 2;
    memset(to, 0, (size_t)count * sizeof *to);
    end = min_i64(end, first + count);
    for (int64_t frame = first < 0 ? 0 : first, run; frame < end; frame += run) {
        int64_t at = frame % planes->length;
        run = min_i64(end - frame, planes->length - at);
        const float *from = plane(planes, channel) + at;
        float *out = to + (frame - first);
        if (fold)
            for (int i = 0; i < run; i++)
                out[i] = (from[i] + from[i + planes->length]) / 2;
        else
            memcpy(out, from, (size_t)run * sizeof *out);
    }
}

static float ramp(float from, float to, int frame) {
    return lerp(from, to, (float)(frame + 1) / BLOCK);
}

static void add_ramped(float *restrict sum, const float *restrict samples, float from, float to) {
    for (int i = 0; i < BLOCK; i++)
        sum[i] += samples[i] * ramp(from, to, i);
}

static void add_voice(DioMixer *mixer, const Cue *cue, int span, float sums[SIDES][BLOCK]) {
    const Voice *voice = cue->voice;
    const Playhead *head = &voice->head;
    int64_t end = cue->loop ? INT64_MAX : head->end;
    if (voice->stream)
        end = min_i64(end, voice->stream->decoded);
    float samples[BLOCK];
    for (int side = 0; side < SIDES; side++) {
        if (side == 0 || (voice->sound->planes.channels == 2 && !head->mono)) {
            fetch(voice, side, head->frame - MAX_REACH, span + 2 * MAX_REACH + 1, end,
                  mixer->window);
            dio_resample(mixer->resampler, mixer->window + MAX_REACH, head->fraction, cue->step,
                         samples, BLOCK);
        }
        add_ramped(sums[side], samples, head->gains[side], cue->gains[side]);
    }
}

static void play_cue(DioMixer *mixer, Cue *cue, float sums[SIDES][BLOCK]) {
    Voice *voice = cue->voice;
    Playhead *head = &voice->head;
    uint64_t travel = head->fraction + cue->step * BLOCK;
    int span = (int)(travel >> 32);
    if (!mixer->unheard && head->gains[0] + head->gains[1] + cue->gains[0] + cue->gains[1] > 0)
        add_voice(mixer, cue, span, sums);

    memcpy(head->gains, cue->gains, sizeof head->gains);
    head->frame += span;
    head->fraction = (uint32_t)travel;
    if (cue->loop)
        head->end = (head->frame / voice->sound->frames + 1) * voice->sound->frames;
    if (voice->stream && head->frame > MAX_REACH)
        voice->stream->spent = head->frame - MAX_REACH;
    cue->last |= head->frame >= head->end;
}

// Writes out the held block, and holds `next`.
static void limit(Limiter *limiter, float next[SIDES][BLOCK], int rate, float *output) {
    float peak = CEILING;
    for (int side = 0; side < SIDES; side++)
        for (int i = 0; i < BLOCK; i++)
            peak = max_f(fabsf(next[side][i]), peak);
    float next_allows = CEILING / peak;
    float recovered = limiter->gain * (1 + BLOCK / (RELEASE_SECONDS * (float)rate));
    float gain = min_f(recovered, min_f(limiter->held_allows, next_allows));
    // The clamp catches only rounding, when the gain falls a very long way.
    for (int i = 0; i < BLOCK; i++)
        for (int side = 0; side < SIDES; side++)
            *output++ = clamp_f(limiter->held[side][i] * ramp(limiter->gain, gain, i), -1, 1);
    memcpy(limiter->held, next, sizeof limiter->held);
    limiter->held_allows = next_allows;
    limiter->gain = gain;
}

static void mix_block(DioMixer *mixer) {
    float sums[SIDES][BLOCK] = {0};
    int count = dio_mixer_cue(mixer);
    for (int i = 0; i < count; i++)
        play_cue(mixer, &mixer->cues[i], sums);
    pthread_mutex_lock(&mixer->lock);
    for (int i = 0; i < count; i++)
        if (mixer->cues[i].last)
            mixer->cues[i].voice->state = VOICE_ENDED;
    pthread_mutex_unlock(&mixer->lock);
    limit(&mixer->limiter, sums, mixer->rate, mixer->output);
    mixer->output_left = BLOCK;
}

void dio_mixer_mix(DioMixer *mixer, float *samples, int frames) {
    while (frames > 0) {
        if (mixer->output_left == 0)
            mix_block(mixer);
        int count = min_i(frames, mixer->output_left);
        memcpy(samples, mixer->output + (ptrdiff_t)(BLOCK - mixer->output_left) * SIDES,
               (size_t)count * SIDES * sizeof *samples);
        samples += (ptrdiff_t)count * SIDES;
        mixer->output_left -= count;
        frames -= count;
    }
}
