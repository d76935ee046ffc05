#include "audio/formats/wav.h"
#include "base/maths.h"

#include <assert.h>

#define FULL_SCALE 32768.0f // of 16 bits

// ---- A sample at a time

static float from_integer(uint64_t bits, int size) {
    if (size == 1) // bytes alone have no sign
        return (float)((int)bits - 128) / 128;
    uint64_t top = size > 4 ? bits >> 8 * (size - 4) : bits << 8 * (4 - size);
    return (float)(int32_t)(uint32_t)top / (FULL_SCALE * 65536);
}

static float from_float(uint64_t bits, int size) {
    float single;
    double twice;
    memcpy(&single, &(uint32_t){(uint32_t)bits}, sizeof single);
    memcpy(&twice, &bits, sizeof twice);
    return size == 4 ? single : (float)twice;
}

// G.711's two laws: a sign, 3 bits of exponent and 4 of mantissa, with some bits inverted.
static float from_a_law(int byte) {
    byte ^= 0x55;
    int exponent = byte >> 4 & 7, size = (byte & 15) << 4 | 8;
    size = exponent ? (size | 0x100) << (exponent - 1) : size;
    return (float)(byte & 0x80 ? size : -size) / FULL_SCALE;
}

static float from_mu_law(int byte) {
    byte ^= 0xff;
    int size = (((byte & 15) << 3 | 0x84) << (byte >> 4 & 7)) - 0x84;
    return (float)(byte & 0x80 ? -size : size) / FULL_SCALE;
}

__attribute__((always_inline)) static inline void
convert(int encoding, int size, bool is_big_endian, const uint8_t *bytes, int count, float *to) {
    for (int i = 0; i < count; i++, bytes += size) {
        uint64_t bits = is_big_endian ? big_endian(bytes, size) : little_endian(bytes, size);
        to[i] = encoding == WAV_PCM     ? from_integer(bits, size)
                : encoding == WAV_FLOAT ? from_float(bits, size)
                : encoding == WAV_A_LAW ? from_a_law(*bytes)
                                        : from_mu_law(*bytes);
    }
}

void dio_pcm_decode(const WavFormat *format, const uint8_t *bytes, int frames, float *samples) {
    int size = format->packet_bytes / format->channels, count = frames * format->channels;
    // The usual kinds get copies of the loop that the compiler can unroll.
    int usual = format->is_big_endian ? 0 : format->encoding;
    if (usual == WAV_PCM && size == 2)
        convert(WAV_PCM, 2, false, bytes, count, samples);
    else if (usual == WAV_PCM && size == 3)
        convert(WAV_PCM, 3, false, bytes, count, samples);
    else if (usual == WAV_FLOAT && size == 4)
        convert(WAV_FLOAT, 4, false, bytes, count, samples);
    else
        convert(format->encoding, size, format->is_big_endian, bytes, count, samples);
}

// ---- ADPCM: a header for each channel, with its first samples, and then four bits a sample

enum { MS_HEADER_BYTES = 7, IMA_HEADER_BYTES = 4, IMA_RUN = 8 }; // a channel has runs of 8 samples

int dio_adpcm_frames(const WavFormat *format, int size) {
    int channels = format->channels;
    if (format->encoding == WAV_MS_ADPCM) {
        size -= MS_HEADER_BYTES * channels;
        return size < 0 ? 0 : 2 + 2 * size / channels;
    }
    size -= IMA_HEADER_BYTES * channels;
    return size < 0 ? 0 : 1 + (channels == 1 ? 2 * size : 2 * size / channels / IMA_RUN * IMA_RUN);
}

static int int16_at(const uint8_t *bytes, int offset) {
    return (int16_t)little_endian(bytes + offset, 2);
}

static int clamp_16(int64_t sample) {
    return sample < INT16_MIN ? INT16_MIN : (int)min_i64(sample, INT16_MAX);
}

static bool decode_ms(const WavFormat *format, const uint8_t *bytes, int channel, int frames,
                      float *samples) {
    static const int growth[] = {230, 230, 230, 230, 307, 409, 512, 614, 768}; // in 256ths
    int channels = format->channels, predictor = bytes[channel];
    if (predictor >= format->predictor_count)
        return false;
    int64_t last_weight = int16_at(format->predictors, 4 * predictor),
            older_weight = int16_at(format->predictors, 4 * predictor + 2);
    int step = (uint16_t)int16_at(bytes, channels + 2 * channel);
    int last = int16_at(bytes, 3 * channels + 2 * channel),
        older = int16_at(bytes, 5 * channels + 2 * channel);
    for (int frame = 0; frame < frames; frame++) {
        if (frame >= 2) {
            int nibble = (frame - 2) * channels + channel;
            int code = bytes[MS_HEADER_BYTES * channels + nibble / 2] >> (nibble % 2 ? 0 : 4) & 15;
            int change = code < 8 ? code : code - 16;
            int64_t predicted = (last * last_weight + older * older_weight) / 256;
            older = last;
            last = clamp_16(predicted + (int64_t)change * step);
            step = clamp_i(step * growth[change < 0 ? -change : change] / 256, 16, UINT16_MAX);
        }
        samples[frame * channels + channel] = (float)(frame ? last : older) / FULL_SCALE;
    }
    return true;
}

static void decode_ima(int channels, const uint8_t *bytes, int channel, int frames,
                       float *samples) {
    static const int16_t steps[] = {
        7,     8,     9,     10,    11,    12,    13,    14,    16,    17,    19,   21,    23,
        25,    28,    31,    34,    37,    41,    45,    50,    55,    60,    66,   73,    80,
        88,    97,    107,   118,   130,   143,   157,   173,   190,   209,   230,  253,   279,
        307,   337,   371,   408,   449,   494,   544,   598,   658,   724,   796,  876,   963,
        1060,  1166,  1282,  1411,  1552,  1707,  1878,  2066,  2272,  2499,  2749, 3024,  3327,
        3660,  4026,  4428,  4871,  5358,  5894,  6484,  7132,  7845,  8630,  9493, 10442, 11487,
        12635, 13899, 15289, 16818, 18500, 20350, 22385, 24623, 27086, 29794, 32767};
    int sample = int16_at(bytes, IMA_HEADER_BYTES * channel);
    int index = bytes[IMA_HEADER_BYTES * channel + 2];
    samples[channel] = (float)sample / FULL_SCALE;
    for (int i = 0; i < frames - 1; i++) {
        int run = (1 + i / IMA_RUN) * channels + channel;
        int code = bytes[run * IMA_RUN / 2 + i % IMA_RUN / 2] >> (i % 2 ? 4 : 0) & 15;
        index = clamp_i(index, 0, COUNT_OF(steps) - 1);
        int step = steps[index];
        int change = step / 8 + (code & 1 ? step / 4 : 0) + (code & 2 ? step / 2 : 0) +
                     (code & 4 ? step : 0);
        sample = clamp_16(code & 8 ? sample - change : sample + change);
        index += code & 4 ? 2 * (code & 3) + 2 : -1;
        samples[(i + 1) * channels + channel] = (float)sample / FULL_SCALE;
    }
}

bool dio_adpcm_decode(const WavFormat *format, const uint8_t *bytes, int frames, float *samples) {
    assert(frames > 0 && frames <= format->packet_frames);
    for (int channel = 0; channel < format->channels; channel++)
        if (format->encoding == WAV_IMA_ADPCM)
            decode_ima(format->channels, bytes, channel, frames, samples);
        else if (!decode_ms(format, bytes, channel, frames, samples))
            return false;
    return true;
}
