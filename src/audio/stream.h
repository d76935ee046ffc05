// Music that one thread decodes into a ring while another mixes it. Frame n of a stream is at n
// modulo the ring's length.
#pragma once

#include "audio/reader.h"
#include "audio/sound.h"

// A voice can leave its loop at a moment's notice, when the next repeat has long been decoded. So
// the tail is a stream of its own.
typedef enum StreamKind {
    STREAM_LOOP, // from the sound's start, and round its loop without end
    STREAM_TAIL, // from the loop's end to the sound's
} StreamKind;

typedef struct Stream {
    const DioSound *sound;
    StreamKind kind;
    SoundReader reader;
    _Atomic int64_t decoded;  // frames so far
    _Atomic int64_t consumed; // the mixer needs none before this one
    Planes ring;
} Stream;

enum { RING_FRAMES = 1 << 17 }; // 2.7 seconds at 48 kHz, to ride out a level's loading

// `sound` must be streamed, and outlive the stream. Nothing is decoded yet.
Stream *dio_stream_create(const DioSound *sound, StreamKind kind, DioError *error);

// These accept NULL. The second decodes `frames` more, or until the ring is full.
void dio_stream_destroy(Stream *stream);
void dio_stream_fill(Stream *stream, int frames);
