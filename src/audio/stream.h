// Music that one thread decodes into a ring while another mixes it. The stream repeats its sound
// without end, and frame n of it is at n modulo the ring's length.
#pragma once

#include "asset/ogg.h"

typedef struct Stream {
    OggReader *reader;
    int64_t period;          // frames in the sound
    _Atomic int64_t decoded; // frames so far
    _Atomic int64_t spent;   // the mixer needs none before this one
    Planes ring;
} Stream;

// `sound` must be streamed, and outlive the stream.
Stream *dio_stream_create(const DioSound *sound, DioError *error);
void dio_stream_destroy(Stream *stream);

void dio_stream_fill(Stream *stream);
