// The mixer's state, which two threads share. The game's thread sets what should be heard. For each
// block the mixing thread copies that into plans under the lock, and then mixes without it, so
// neither waits on the other for more than microseconds. Only the game's thread allocates or frees.
#pragma once

#include "audio/resample.h"
#include "audio/stream.h"
#include "base/handle.h"

#include <diorama/audio.h>

#include <pthread.h>

enum {
    BLOCK = 256,   // frames mixed at once; every change of gain is a ramp over one block
    SIDES = 2,     // left and right
    MAX_STEP = 96, // source frames for each one mixed: the highest rate over the lowest
    // Beside the live voices there are those being cut in this block, and those to be in the next.
    VOICE_SLOTS = 3 * DIO_MAX_VOICES,
};

#define MAX_VOLUME 16.0f
#define NEVER INT64_MAX

typedef enum VoiceState {
    VOICE_FREE,
    VOICE_WAITING, // the mixing thread has not seen it
    VOICE_MIXING,
    VOICE_ENDED, // the mixing thread is done with it
} VoiceState;

// What only the mixing thread touches, once a voice has begun.
typedef struct Playhead {
    int64_t frame; // counts on through each repeat
    uint32_t fraction;
    int64_t exit; // the end of the repeat that was last heard to begin, where the tail would follow
    float gains[SIDES];
    float muffle;         // follows the voice's `occlusion`
    float lows[SIDES][2]; // the two stages of the filter that muffles it
    bool mono;            // a stereo sound is folded to one channel, to come from one place
} Playhead;

typedef struct Voice {
    VoiceState state;
    DioVoice handle;
    uint64_t order; // of starting
    DioSound *sound;
    Stream *stream, *tail; // of a streamed sound; the second only once it may be needed
    DioPlayOptions options;
    float occlusion; // from 0, in the open, to 1, behind a wall
    float level;     // moves towards options.volume
    float fade_rate; // a block
    bool stopping;   // it ends when the level reaches 0
    bool cut;        // it ends after one more block, and no longer counts as live
    Playhead head;
} Voice;

// What one voice is to do for one block.
typedef struct VoicePlan {
    Voice *voice;
    float gains[SIDES]; // at the block's end
    float muffle;       // likewise
    uint64_t step;
    int64_t exit; // the frame at which it leaves its loop, or NEVER
    Stream *tail;
    bool last;
} VoicePlan;

typedef struct Group {
    float volume;
    bool paused;
} Group;

typedef struct NamedSound {
    char *name;
    DioSound *sound;
    Stream *spare; // the start of a streamed sound, decoded for its next voice; or NULL
} NamedSound;

// Holds one block back, so that the gain is already down when a peak arrives.
typedef struct Limiter {
    float held[SIDES][BLOCK];
    float held_allows; // the gain that keeps the held block within full scale
    float gain;
} Limiter;

struct DioMixer {
    int rate;
    bool unheard; // set before any play: voices run their course, but are not decoded or mixed
    Resampler *resampler;

    // The game's thread alone:
    ARRAY(NamedSound) names; // in order of name
    HandleTable handles;
    uint64_t plays;
    DioWorld *world; // that the listener is in, or NULL; it holds a reference

    // Both, under the lock:
    pthread_mutex_t lock;
    Voice voices[VOICE_SLOTS];
    Group master, groups[DIO_MAX_GROUPS];
    DioVec3 listener;
    DioVec2 listener_right;

    // The mixing thread alone:
    VoicePlan plans[VOICE_SLOTS];
    float window[BLOCK * MAX_STEP + 2 * MAX_REACH + 1];
    Limiter limiter;
    float output[BLOCK * SIDES];
    int output_left; // frames of it that have not been asked for
};

static inline bool voice_is_live(const Voice *voice) {
    return (voice->state == VOICE_WAITING || voice->state == VOICE_MIXING) && !voice->cut;
}

static inline bool voice_is_paused(const DioMixer *mixer, const Voice *voice) {
    return mixer->master.paused || mixer->groups[voice->options.group].paused;
}

// Fails, with a message, for NULL.
bool dio_mixer_is_given(const DioMixer *mixer, DioError *error);

NamedSound *dio_mixer_find(const DioMixer *mixer, const char *name);

// Frees a voice that the mixing thread cannot be using.
void dio_voice_free(DioMixer *mixer, Voice *voice);

// How a voice reaches the listener, before any volume. The lock must be held.
typedef struct Spatial {
    float gain, pan;
} Spatial;

Spatial dio_spatialize(const DioMixer *mixer, const DioPlayOptions *options);

// These are for the game's thread.
float dio_occlusion(const DioMixer *mixer, const DioPlayOptions *options);
void dio_occlusion_update(DioMixer *mixer);

// Moves every fade on by a block and fills in the plans. Returns how many there are.
int dio_mixer_plan_block(DioMixer *mixer);
