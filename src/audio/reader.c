#include "audio/reader.h"

#include "base/error.h"
#include "base/maths.h"

#include <assert.h>
#include <stdlib.h>

static const SoundPart *current_part(const SoundReader *reader) {
    assert(reader->part < reader->file->parts.count);
    return &reader->file->parts.items[reader->part];
}

static void close_decoder(SoundReader *reader) {
    if (reader->decoder)
        reader->file->codec->close(reader->decoder);
    reader->decoder = NULL;
}

void dio_reader_close(SoundReader *reader) {
    close_decoder(reader);
    free(reader->block.items);
}

void dio_reader_seek(SoundReader *reader, int64_t frame) {
    const SoundPart *parts = reader->file->parts.items;
    int part = 0;
    for (; part < reader->file->parts.count - 1 && frame >= parts[part].frames; part++)
        frame -= parts[part].frames;
    if (part != reader->part)
        close_decoder(reader);
    if (reader->file->codec->seek)
        reader->must_seek = true;
    else // the decoder has come round to that frame by itself
        reader->decoded += frame - reader->frame;
    reader->part = part;
    reader->frame = frame;
}

static bool damaged(const SoundReader *reader, DioError *error) {
    return dio_fail(error, DIO_ERROR_DATA, "the %s data is damaged", reader->file->codec->name);
}

// Decodes until the block holds the next frame.
static bool reach_frame(SoundReader *reader, DioError *error) {
    const Codec *codec = reader->file->codec;
    const SoundPart *part = current_part(reader);
    if (!reader->decoder) {
        reader->decoder = codec->open(part, error);
        if (!reader->decoder)
            return false;
        reader->decoded = -part->delay;
        reader->must_seek = reader->frame > 0 && codec->seek;
    }
    if (reader->must_seek && !codec->seek(reader->decoder, reader->frame, &reader->decoded))
        return damaged(reader, error);
    assert(!reader->must_seek || reader->decoded <= reader->frame);
    reader->must_seek = false;
    while (reader->decoded <= reader->frame) {
        reader->block.count = 0;
        if (!codec->decode(reader->decoder, &reader->block))
            return damaged(reader, error);
        reader->decoded += reader->block.count / part->channels;
    }
    return true;
}

bool dio_reader_read(SoundReader *reader, const Planes *planes, int at, int frames,
                     DioError *error) {
    bool ok = true;
    for (int count; frames > 0; at += count, frames -= count, reader->frame += count) {
        if (reader->frame == current_part(reader)->frames) {
            close_decoder(reader);
            reader->part++;
            reader->frame = 0;
        }
        const SoundPart *part = current_part(reader);
        count = (int)min_i64(frames, part->frames - reader->frame);
        if (ok && reach_frame(reader, error)) {
            int ready = (int)(reader->decoded - reader->frame);
            count = min_i(count, ready);
            int first = reader->block.count - ready * part->channels;
            assert(first >= 0);
            dio_planes_write(planes, at, reader->block.items + first, count, part->channels);
        } else {
            ok = false;
            reader->must_seek = reader->file->codec->seek != NULL;
            dio_planes_clear(planes, at, count);
        }
    }
    return ok;
}
