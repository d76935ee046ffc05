// The frames of an MP3 file: finding them, and decoding one. MPEG's "frame" is called a packet
// here, as elsewhere a frame is one sample for each channel.
#pragma once

#include "audio/formats/codec.h"

enum { MPEG_HEADER_BYTES = 4, MAX_MPEG_SAMPLES = 2 * 1152 };

typedef struct MpegPacket {
    const uint8_t *bytes;
    int size;
    int layer; // 2 or 3
    int channels, rate, frames;
} MpegPacket;

// Moves on to the packet after this one, past tags and anything else. False if there is none. To
// begin, set `bytes` and zero the rest.
bool dio_mpeg_next(MpegPacket *packet, const uint8_t *end);

// Whether packets start at or near the start.
bool dio_is_mpeg(const uint8_t *bytes, size_t size);

// Whether they start with a packet whose header gives no bit rate, and so no size.
bool dio_is_free_format_mpeg(const uint8_t *bytes, size_t size);

typedef struct MpegDecoder MpegDecoder;

MpegDecoder *dio_mpeg_create(DioError *error);
void dio_mpeg_destroy(MpegDecoder *decoder);

// Forgets the packets before.
void dio_mpeg_reset(MpegDecoder *decoder);

// `samples` has room for MAX_MPEG_SAMPLES. False if the packet is bad, or draws on earlier ones
// that the decoder has not seen.
bool dio_mpeg_decode(MpegDecoder *decoder, const MpegPacket *packet, float *samples);
