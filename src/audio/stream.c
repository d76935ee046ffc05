#include "audio/stream.h"

#include "base/error.h"
#include "base/maths.h"

#include <assert.h>
#include <stdlib.h>

Stream *dio_stream_create(const DioSound *sound, StreamKind kind, DioError *error) {
    assert(sound_is_streamed(sound));
    int channels = sound->planes.channels;
    Stream *stream =
        dio_allocate(1, sizeof *stream + (size_t)channels * RING_FRAMES * sizeof(float), error);
    if (!stream)
        return NULL;
    stream->sound = sound;
    stream->kind = kind;
    stream->reader.file = &sound->file;
    stream->ring = (Planes){(float *)(stream + 1), channels, RING_FRAMES};
    if (kind == STREAM_TAIL)
        dio_reader_seek(&stream->reader, sound->loop_end);
    return stream;
}

void dio_stream_destroy(Stream *stream) {
    if (stream)
        dio_reader_close(&stream->reader);
    free(stream);
}

// These add up to `frames` frames to the stream at its frame `next`, and return how many.

static int decode(Stream *stream, int64_t next, int frames) {
    // Bad data plays as silence.
    (void)dio_reader_read(&stream->reader, &stream->ring, (int)(next % RING_FRAMES), frames, NULL);
    return frames;
}

static int copy_from(Stream *stream, int64_t first, int64_t next, int frames) {
    int from = (int)(first % RING_FRAMES);
    frames = min_i(frames, RING_FRAMES - from);
    for (int channel = 0; channel < stream->ring.channels; channel++) {
        float *samples = plane(&stream->ring, channel);
        memmove(samples + next % RING_FRAMES, samples + from, (size_t)frames * sizeof *samples);
    }
    return frames;
}

static int add_looped(Stream *stream, int64_t next, int frames) {
    const DioSound *sound = stream->sound;
    int64_t frame = sound_looped_frame(sound, next), period = sound->loop_end - sound->loop_start;
    bool repeating = next >= sound->loop_end;
    frames = (int)min_i64(frames, sound->loop_end - frame);
    if (repeating && period <= RING_FRAMES) // a short loop would spend all its time seeking
        return copy_from(stream, next - period, next, frames);
    if (repeating && frame == sound->loop_start)
        dio_reader_seek(&stream->reader, frame);
    return decode(stream, next, frames);
}

void dio_stream_fill(Stream *stream, int frames) {
    if (!stream)
        return;
    bool is_tail = stream->kind == STREAM_TAIL;
    int64_t end = min_i64(stream->consumed + RING_FRAMES, stream->decoded + frames);
    if (is_tail)
        end = min_i64(end, sound_tail_frames(stream->sound));
    for (int64_t next = stream->decoded; next < end; stream->decoded = next) {
        int room = (int)min_i64(end - next, RING_FRAMES - next % RING_FRAMES);
        next += is_tail ? decode(stream, next, room) : add_looped(stream, next, room);
    }
}
