// What the readers of each format of sound file share.
#pragma once

#include "base/array.h"

#include <diorama/base.h>

#define MAX_PART_FRAMES ((int64_t)1 << 40) // keeps sums and products of lengths within 64 bits

// A stretch of a file that one decoder reads, at one rate. Files that were joined have several.
typedef struct SoundPart {
    const uint8_t *bytes;
    size_t size;
    int channels, rate;
    int64_t frames;
    int delay; // frames that the decoder gives before the first true one
} SoundPart;

// In frames. Each is 0 unless the file gives it.
typedef struct LoopTags {
    int64_t start, length, end;
} LoopTags;

typedef struct Codec Codec;

typedef struct SoundFile {
    const Codec *codec;
    ARRAY(SoundPart) parts;
    LoopTags loop;
} SoundFile;

// Samples from -1 to 1, with the channels interleaved.
typedef ARRAY(float) SampleBlock;

struct Codec {
    const char *name;
    bool is_compressed; // enough for music to be worth streaming

    // Checks a file, and finds its parts and its loop. Lengths never depend on decoded samples, so
    // they are the same on every platform.
    bool (*scan)(SoundFile *file, const uint8_t *bytes, size_t size, DioError *error);

    // A decoder, at the start of a part that must outlive it.
    void *(*open)(const SoundPart *part, DioError *error);
    void (*close)(void *decoder);

    // Fills an empty block with as many frames as suit the format. False if there are no more.
    bool (*decode)(void *decoder, SampleBlock *block);

    // Moves to a frame or somewhat before it, and says in `reached` where the next block starts.
    // NULL for a format whose decoder goes round the loop by itself.
    bool (*seek)(void *decoder, int64_t frame, int64_t *reached);
};

extern const Codec dio_wav_codec, dio_ogg_codec, dio_flac_codec, dio_mp3_codec, dio_module_codec;

typedef enum SoundFormat {
    FORMAT_UNKNOWN,
    FORMAT_WAV,
    FORMAT_OGG,
    FORMAT_FLAC,
    FORMAT_MP3,
    FORMAT_MODULE,
    FORMAT_COUNT
} SoundFormat;

#define ALL_CODECS                                                                                 \
    [FORMAT_WAV] = &dio_wav_codec, [FORMAT_OGG] = &dio_ogg_codec, [FORMAT_FLAC] = &dio_flac_codec, \
    [FORMAT_MP3] = &dio_mp3_codec, [FORMAT_MODULE] = &dio_module_codec

// Those that load files. A web page has its own table, of the ones that its data needs.
extern const Codec *const dio_file_codecs[FORMAT_COUNT];

// Whether it has the signature of a format that is not read.
bool dio_is_foreign_sound(const uint8_t *bytes, size_t size);

// Names the format of a file that no codec takes, and how to convert it. Always false.
bool dio_refuse_sound(const uint8_t *bytes, size_t size, DioError *error);

// By content alone, as files are often misnamed.
SoundFormat dio_sound_format(const uint8_t *bytes, size_t size);

// Fills in a zeroed file. Free its parts, even after a failure.
bool dio_sound_scan(SoundFile *file, const Codec *const codecs[FORMAT_COUNT], const uint8_t *bytes,
                    size_t size, DioError *error);

// ---- For the codecs

bool dio_sound_check_format(int channels, int rate, DioError *error);

// Refuses a part that is past the limits, and leaves out an empty one.
bool dio_sound_add_part(SoundFile *file, SoundPart part, DioError *error);

// Makes a block this many samples long. NULL when out of memory.
static inline float *block_resize(SampleBlock *block, int count) {
    if (!array_reserve(block, count))
        return NULL;
    block->count = count;
    return block->items;
}

static inline uint64_t little_endian(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value |= (uint64_t)bytes[i] << 8 * i;
    return value;
}

static inline uint64_t big_endian(const uint8_t *bytes, int size) {
    uint64_t value = 0;
    for (int i = 0; i < size; i++)
        value = value << 8 | bytes[i];
    return value;
}
