// The samples of a WAV file. They come in packets of one size: a frame, or a block of ADPCM.
#pragma once

#include "audio/formats/codec.h"

enum {
    WAV_PCM = 1,
    WAV_MS_ADPCM = 2,
    WAV_FLOAT = 3,
    WAV_A_LAW = 6,
    WAV_MU_LAW = 7,
    WAV_IMA_ADPCM = 0x11,
};

// A recorder that cannot go back to fill in the length leaves 0, or at least this.
#define WAV_UNKNOWN_LENGTH 0x7fff0000u

typedef struct WavFormat {
    int encoding;
    int channels, rate;
    int packet_bytes, packet_frames;
    bool is_big_endian;
    const uint8_t *predictors; // of MS ADPCM: pairs of 16-bit weights
    int predictor_count;
} WavFormat;

// How many frames this many bytes of an ADPCM packet hold. The last packet may be short.
int dio_adpcm_frames(const WavFormat *format, int size);

// These write `frames` frames. The second reads one packet, and gives false if it is damaged.
void dio_pcm_decode(const WavFormat *format, const uint8_t *bytes, int frames, float *samples);
bool dio_adpcm_decode(const WavFormat *format, const uint8_t *bytes, int frames, float *samples);
