// FLAC, through libFLAC, which hands its results to callbacks.
#include "audio/formats/cursor.h"
#include "audio/formats/tags.h"
#include "base/error.h"

#include <FLAC/stream_decoder.h>
#include <stdlib.h>

typedef struct FlacDecoder {
    FLAC__StreamDecoder *flac;
    ByteCursor cursor;
    SoundPart described; // as the file's header has it
    LoopTags loop;
    SampleBlock block; // decoded, and not yet handed on
    bool damaged;
} FlacDecoder;

// Every callback is given libFLAC's own decoder first.
#define FLAC_CALLBACK(name, ...) \
    name(const FLAC__StreamDecoder *flac __attribute__((unused)), __VA_ARGS__)

static ByteCursor *cursor_of(void *decoder) {
    return &((FlacDecoder *)decoder)->cursor;
}

static FLAC__StreamDecoderReadStatus FLAC_CALLBACK(read_bytes, FLAC__byte *to, size_t *count,
                                                   void *decoder) {
    *count = cursor_read(cursor_of(decoder), to, *count);
    return *count ? FLAC__STREAM_DECODER_READ_STATUS_CONTINUE
                  : FLAC__STREAM_DECODER_READ_STATUS_END_OF_STREAM;
}

static FLAC__StreamDecoderSeekStatus FLAC_CALLBACK(seek_bytes, FLAC__uint64 position,
                                                   void *decoder) {
    return cursor_seek(cursor_of(decoder), position) ? FLAC__STREAM_DECODER_SEEK_STATUS_OK
                                                     : FLAC__STREAM_DECODER_SEEK_STATUS_ERROR;
}

static FLAC__StreamDecoderTellStatus FLAC_CALLBACK(tell_bytes, FLAC__uint64 *position,
                                                   void *decoder) {
    *position = cursor_of(decoder)->position;
    return FLAC__STREAM_DECODER_TELL_STATUS_OK;
}

static FLAC__StreamDecoderLengthStatus FLAC_CALLBACK(count_bytes, FLAC__uint64 *size,
                                                     void *decoder) {
    *size = cursor_of(decoder)->size;
    return FLAC__STREAM_DECODER_LENGTH_STATUS_OK;
}

static FLAC__bool FLAC_CALLBACK(is_at_end, void *decoder) {
    return cursor_of(decoder)->position == cursor_of(decoder)->size;
}

static FLAC__StreamDecoderWriteStatus FLAC_CALLBACK(take_samples, const FLAC__Frame *frame,
                                                    const FLAC__int32 *const planes[],
                                                    void *context) {
    FlacDecoder *decoder = context;
    int channels = decoder->described.channels, frames = (int)frame->header.blocksize;
    int before = decoder->block.count; // silence comes first, in place of any that are missing
    if ((int)frame->header.channels != channels || before > (int)FLAC__MAX_BLOCK_SIZE * channels ||
        !block_resize(&decoder->block, before + frames * channels))
        return FLAC__STREAM_DECODER_WRITE_STATUS_ABORT;
    float scale = 2 / (float)((uint64_t)1 << frame->header.bits_per_sample);
    float *samples = decoder->block.items + before;
    for (int channel = 0; channel < channels; channel++)
        for (int i = 0; i < frames; i++)
            samples[i * channels + channel] = (float)planes[channel][i] * scale;
    return FLAC__STREAM_DECODER_WRITE_STATUS_CONTINUE;
}

static void FLAC_CALLBACK(take_metadata, const FLAC__StreamMetadata *metadata, void *context) {
    FlacDecoder *decoder = context;
    SoundPart *part = &decoder->described;
    if (metadata->type == FLAC__METADATA_TYPE_STREAMINFO) {
        part->channels = (int)metadata->data.stream_info.channels;
        part->rate = (int)metadata->data.stream_info.sample_rate;
        part->frames = (int64_t)metadata->data.stream_info.total_samples;
    } else if (metadata->type == FLAC__METADATA_TYPE_VORBIS_COMMENT) {
        const FLAC__StreamMetadata_VorbisComment *tags = &metadata->data.vorbis_comment;
        for (uint32_t i = 0; i < tags->num_comments; i++)
            dio_loop_read_comment((const char *)tags->comments[i].entry, tags->comments[i].length,
                                  part->rate, &decoder->loop);
    }
}

static void FLAC_CALLBACK(take_error, FLAC__StreamDecoderErrorStatus status, void *decoder) {
    (void)status;
    ((FlacDecoder *)decoder)->damaged = true;
}

static void close_decoder(void *context) {
    FlacDecoder *decoder = context;
    if (decoder->flac)
        FLAC__stream_decoder_delete(decoder->flac);
    free(decoder->block.items);
    free(decoder);
}

static void *open_decoder(const SoundPart *part, DioError *error) {
    FlacDecoder *decoder = dio_allocate(1, sizeof *decoder, error);
    if (!decoder)
        return NULL;
    decoder->cursor = (ByteCursor){part->bytes, part->size, 0};
    decoder->described = (SoundPart){.bytes = part->bytes, .size = part->size};
    FLAC__StreamDecoder *flac = decoder->flac = FLAC__stream_decoder_new();
    if (!flac ||
        !FLAC__stream_decoder_set_metadata_respond(flac, FLAC__METADATA_TYPE_VORBIS_COMMENT) ||
        FLAC__stream_decoder_init_stream(flac, read_bytes, seek_bytes, tell_bytes, count_bytes,
                                         is_at_end, take_samples, take_metadata, take_error,
                                         decoder) != FLAC__STREAM_DECODER_INIT_STATUS_OK)
        dio_out_of_memory(error);
    else if (!FLAC__stream_decoder_process_until_end_of_metadata(flac) || decoder->damaged)
        dio_set_error(error, DIO_ERROR_DATA, "the FLAC headers are cut short or damaged");
    else
        return decoder;
    close_decoder(decoder);
    return NULL;
}

static bool decode(void *context, SampleBlock *block) {
    FlacDecoder *decoder = context;
    if (decoder->block.count == 0)
        (void)FLAC__stream_decoder_process_single(decoder->flac); // a failure gives no samples
    SampleBlock empty = *block;
    *block = decoder->block;
    decoder->block = empty;
    return block->count > 0 && !decoder->damaged;
}

// libFLAC decodes the block that it lands in, and gives it from that frame on.
static bool seek(void *context, int64_t frame, int64_t *reached) {
    FlacDecoder *decoder = context;
    decoder->block.count = 0;
    bool ok = FLAC__stream_decoder_flush(decoder->flac) && // which recovers from any failure
              FLAC__stream_decoder_seek_absolute(decoder->flac, (FLAC__uint64)frame);
    decoder->damaged = false;
    *reached = frame;
    return ok;
}

// An encoder that writes to a pipe cannot go back to fill in the length.
static int64_t count_frames(FlacDecoder *decoder) {
    int64_t frames = 0;
    while (FLAC__stream_decoder_skip_single_frame(decoder->flac) &&
           FLAC__stream_decoder_get_state(decoder->flac) != FLAC__STREAM_DECODER_END_OF_STREAM)
        frames += FLAC__stream_decoder_get_blocksize(decoder->flac);
    return frames;
}

static bool scan(SoundFile *file, const uint8_t *bytes, size_t size, DioError *error) {
    FlacDecoder *decoder = open_decoder(&(SoundPart){.bytes = bytes, .size = size}, error);
    if (!decoder)
        return false;
    SoundPart part = decoder->described;
    file->loop = decoder->loop;
    bool whole = part.frames == 0 || seek(decoder, part.frames - 1, &(int64_t){0});
    if (part.frames == 0)
        part.frames = count_frames(decoder);
    close_decoder(decoder);
    return whole ? dio_sound_add_part(file, part, error)
                 : dio_fail(error, DIO_ERROR_DATA, "the FLAC file is cut short");
}

const Codec dio_flac_codec = {"FLAC", true, scan, open_decoder, close_decoder, decode, seek};
