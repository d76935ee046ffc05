// What the mixer sees of a sound.
#pragma once

#include "audio/formats/codec.h"
#include "audio/planes.h"

#include <diorama/sound.h>

#include <stdatomic.h>

// A looping sound plays up to `loop_end`, and repeats from `loop_start`. The frames from `loop_end`
// on are its tail, which is heard once it stops looping.
struct DioSound {
    atomic_int references;
    int rate;
    int64_t frames, loop_start, loop_end;
    float peak;    // the largest sample; 1 if streamed
    Planes planes; // if streamed, only `channels` is set

    // If streamed:
    uint8_t *bytes;
    SoundFile file;
};

static inline bool sound_is_streamed(const DioSound *sound) {
    return sound->bytes != NULL;
}

static inline int64_t sound_tail_frames(const DioSound *sound) {
    return sound->frames - sound->loop_end;
}

// Which of its frames a looping sound has reached after playing this many.
static inline int64_t sound_looped_frame(const DioSound *sound, int64_t played) {
    if (played < sound->loop_end)
        return played;
    return sound->loop_start + (played - sound->loop_start) % (sound->loop_end - sound->loop_start);
}
