// Mixing, in whole blocks, so that the samples do not depend on how many are asked for at a time.
#include "audio/mixer.h"
#include "base/maths.h"

#include <assert.h>
#include <string.h>

#define CEILING 0.99f
#define RELEASE_SECONDS 0.25f // for the limiter's gain to recover by a factor of e
// What gets through a wall: the low tones, at this much of their volume.
#define WALL_HERTZ 700.0f
#define WALL_GAIN 0.5f

// Frames of a voice that lie side by side in memory.
typedef struct FrameRun {
    const Planes *planes;
    int64_t at, frames;
} FrameRun;

static FrameRun run_of_stream(const Stream *stream, int64_t first, int64_t end) {
    if (!stream)
        return (FrameRun){0};
    int64_t at = first % stream->ring.length;
    return (FrameRun){&stream->ring, at,
                      min_i64(min_i64(end, stream->decoded) - first, stream->ring.length - at)};
}

// Has no frames past the sound's end, or past what has been decoded.
static FrameRun run_from(const VoicePlan *plan, int64_t frame) {
    const DioSound *sound = plan->voice->sound;
    bool in_tail = frame >= plan->exit;
    if (sound_is_streamed(sound))
        return in_tail ? run_of_stream(plan->tail, frame - plan->exit, NEVER)
                       : run_of_stream(plan->voice->stream, frame, plan->exit);
    int64_t at =
        in_tail ? sound->loop_end + (frame - plan->exit) : sound_looped_frame(sound, frame);
    return (FrameRun){&sound->planes, at, (in_tail ? sound->frames : sound->loop_end) - at};
}

// Copies a run of a voice's frames, with silence before its start and after its end.
static void fetch(const VoicePlan *plan, int channel, int64_t first, int count, float *to) {
    memset(to, 0, (size_t)count * sizeof *to);
    for (int64_t frame = first < 0 ? 0 : first, run; frame < first + count; frame += run) {
        FrameRun source = run_from(plan, frame);
        run = min_i64(first + count - frame, source.frames);
        if (run <= 0)
            return;
        const float *from = plane(source.planes, channel) + source.at;
        float *out = to + (frame - first);
        if (plan->voice->head.mono && source.planes->channels == 2)
            for (int i = 0; i < run; i++)
                out[i] = (from[i] + from[i + source.planes->length]) / 2;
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

// Blends towards the samples as they are after two one-pole low-pass filters.
static void muffle(float samples[BLOCK], float lows[2], float from, float to, int rate) {
    float turn = 6.2831853f * WALL_HERTZ / (float)rate, pull = turn / (1 + turn / 2);
    for (int i = 0; i < BLOCK; i++) {
        lows[0] += pull * (samples[i] + 1e-20f - lows[0]); // never down to the slow subnormals
        lows[1] += pull * (lows[0] - lows[1]);
        samples[i] = lerp(samples[i], WALL_GAIN * lows[1], ramp(from, to, i));
    }
}

static void add_voice(DioMixer *mixer, const VoicePlan *plan, int span, float sums[SIDES][BLOCK]) {
    Voice *voice = plan->voice;
    Playhead *head = &voice->head;
    assert(span <= BLOCK * MAX_STEP);
    float samples[BLOCK];
    for (int side = 0; side < SIDES; side++) {
        if (side == 0 || (voice->sound->planes.channels == 2 && !head->mono)) {
            fetch(plan, side, head->frame - MAX_REACH, span + 2 * MAX_REACH + 1, mixer->window);
            dio_resample(mixer->resampler, mixer->window + MAX_REACH, head->fraction, plan->step,
                         samples, BLOCK);
            if (head->muffle + plan->muffle > 0)
                muffle(samples, head->lows[side], head->muffle, plan->muffle, mixer->rate);
        }
        add_ramped(sums[side], samples, head->gains[side], plan->gains[side]);
    }
}

static void consume(Stream *stream, int64_t frame) {
    if (stream && frame > MAX_REACH)
        stream->consumed = frame - MAX_REACH;
}

static void play_voice(DioMixer *mixer, VoicePlan *plan, float sums[SIDES][BLOCK]) {
    Voice *voice = plan->voice;
    Playhead *head = &voice->head;
    uint64_t travel = head->fraction + plan->step * BLOCK;
    int span = (int)(travel >> 32);
    if (!mixer->unheard && head->gains[0] + head->gains[1] + plan->gains[0] + plan->gains[1] > 0)
        add_voice(mixer, plan, span, sums);

    memcpy(head->gains, plan->gains, sizeof head->gains);
    head->muffle = plan->muffle;
    head->frame += span;
    head->fraction = (uint32_t)travel;
    const DioSound *sound = voice->sound;
    if (plan->exit == NEVER)
        head->exit = head->frame + (sound->loop_end - sound_looped_frame(sound, head->frame));
    consume(voice->stream, min_i64(head->frame, head->exit));
    consume(plan->tail, head->frame - head->exit);
    plan->last |= head->frame >= head->exit + sound_tail_frames(sound);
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
    int count = dio_mixer_plan_block(mixer);
    for (int i = 0; i < count; i++)
        play_voice(mixer, &mixer->plans[i], sums);
    pthread_mutex_lock(&mixer->lock);
    for (int i = 0; i < count; i++)
        if (mixer->plans[i].last)
            mixer->plans[i].voice->state = VOICE_ENDED;
    pthread_mutex_unlock(&mixer->lock);
    limit(&mixer->limiter, sums, mixer->rate, mixer->output);
    mixer->output_left = BLOCK;
}

void dio_mixer_mix(DioMixer *mixer, float *samples, int frames) {
    if (!samples || frames < 1)
        return;
    if (!mixer) {
        memset(samples, 0, (size_t)frames * SIDES * sizeof *samples);
        return;
    }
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
