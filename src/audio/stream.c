#include "audio/stream.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>

enum { RING_FRAMES = 1 << 17 }; // 2.7 seconds at 48 kHz, to ride out a level's loading

Stream *dio_stream_create(const DioSound *sound, DioError *error) {
    int channels = sound->planes.channels;
    Stream *stream =
        dio_allocate(1, sizeof *stream + (size_t)channels * RING_FRAMES * sizeof(float), error);
    if (!stream)
        return NULL;
    stream->period = sound->frames;
    stream->ring = (Planes){(float *)(stream + 1), channels, RING_FRAMES};
    stream->reader = dio_ogg_open(sound->ogg.data, sound->ogg.size, error);
    if (!stream->reader) {
        free(stream);
        return NULL;
    }
    dio_stream_fill(stream);
    return stream;
}

void dio_stream_destroy(Stream *stream) {
    if (stream)
        dio_ogg_close(stream->reader);
    free(stream);
}

void dio_stream_fill(Stream *stream) {
    int64_t end = stream->spent + RING_FRAMES;
    for (int64_t next = stream->decoded; next < end;) {
        int at = (int)(next % RING_FRAMES);
        int64_t left_in_sound = stream->period - next % stream->period;
        int frames = (int)min_i64(min_i64(end - next, RING_FRAMES - at), left_in_sound);
        (void)dio_ogg_read(stream->reader, &stream->ring, at, frames); // bad data plays as silence
        if (frames == left_in_sound)
            dio_ogg_rewind(stream->reader);
        stream->decoded = next += frames;
    }
}
