// Ogg Vorbis. Files may be joined end to end, and each such link is opened as a file of its own:
// libvorbisfile misjudges short links, and refuses those that share a serial number.
#include "audio/formats/cursor.h"
#include "audio/formats/tags.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

enum { BLOCK_FRAMES = 4096, FEED_BYTES = 1 << 16 };

typedef struct OggDecoder {
    ByteCursor cursor;
    int channels;
    OggVorbis_File file;
} OggDecoder;

static size_t read_bytes(void *to, size_t item_size, size_t count, void *cursor) {
    return cursor_read(cursor, to, item_size * count) / item_size;
}

static int seek_bytes(void *context, ogg_int64_t offset, int whence) {
    ByteCursor *cursor = context;
    if (whence != SEEK_SET)
        offset += (ogg_int64_t)(whence == SEEK_CUR ? cursor->position : cursor->size);
    return cursor_seek(cursor, (uint64_t)offset) ? 0 : -1;
}

static long tell_bytes(void *cursor) {
    return (long)((ByteCursor *)cursor)->position;
}

static void *open_decoder(const SoundPart *part, DioError *error) {
    OggDecoder *decoder = dio_allocate(1, sizeof *decoder, error);
    if (!decoder)
        return NULL;
    decoder->cursor = (ByteCursor){part->bytes, part->size, 0};
    decoder->channels = part->channels;
    int status = ov_open_callbacks(&decoder->cursor, &decoder->file, NULL, 0,
                                   (ov_callbacks){read_bytes, seek_bytes, NULL, tell_bytes});
    if (status == 0)
        return decoder;
    dio_set_error(error, DIO_ERROR_DATA,
                  status == OV_ENOTVORBIS ? "this Ogg file holds something other than Vorbis"
                                          : "the Vorbis headers are damaged");
    free(decoder);
    return NULL;
}

static void close_decoder(void *decoder) {
    ov_clear(&((OggDecoder *)decoder)->file);
    free(decoder);
}

static bool decode(void *context, SampleBlock *block) {
    OggDecoder *decoder = context;
    float **planes;
    int frames = (int)ov_read_float(&decoder->file, &planes, BLOCK_FRAMES, NULL);
    if (frames == OV_HOLE) // pages are numbered so in a recorded broadcast
        return true;
    int channels = decoder->channels;
    if (frames <= 0 || ov_info(&decoder->file, -1)->channels != channels ||
        !block_resize(block, frames * channels))
        return false;
    for (int channel = 0; channel < channels; channel++)
        for (int i = 0; i < frames; i++)
            block->items[i * channels + channel] = planes[channel][i];
    return true;
}

static bool seek(void *decoder, int64_t frame, int64_t *reached) {
    *reached = frame;
    return ov_pcm_seek(&((OggDecoder *)decoder)->file, frame) == 0;
}

static bool add_link(SoundFile *file, const uint8_t *bytes, size_t size, DioError *error) {
    SoundPart part = {.bytes = bytes, .size = size};
    OggDecoder *decoder = open_decoder(&part, error);
    if (!decoder)
        return false;
    const vorbis_info *info = ov_info(&decoder->file, 0);
    part.channels = info->channels;
    part.rate = (int)min_i64(info->rate, INT32_MAX);
    part.frames = ov_pcm_total(&decoder->file, 0);
    const vorbis_comment *tags = ov_comment(&decoder->file, 0);
    for (int i = 0; i < tags->comments; i++)
        dio_loop_read_comment(tags->user_comments[i], (size_t)tags->comment_lengths[i], part.rate,
                              &file->loop);
    close_decoder(decoder);
    return dio_sound_add_part(file, part, error);
}

// As ogg_sync_pageseek: the page's length, minus the bytes that are no page, or 0 at the end.
static long next_page(ogg_sync_state *sync, ByteCursor *cursor, ogg_page *page) {
    long length;
    while ((length = ogg_sync_pageseek(sync, page)) == 0 && cursor->position < cursor->size) {
        char *buffer = ogg_sync_buffer(sync, FEED_BYTES);
        if (!buffer)
            break;
        ogg_sync_wrote(sync, (long)cursor_read(cursor, buffer, FEED_BYTES));
    }
    return length;
}

// The decoder skips damage and takes a cut for the end, so every page's sum is checked here. A tag
// after a link's last page is harmless.
static bool add_links(SoundFile *file, ogg_sync_state *sync, ByteCursor cursor, DioError *error) {
    long at = 0, link_start = 0, link_end = 0, length;
    bool opening = true, ended = false; // a link opens with a first page for each of its streams
    for (ogg_page page; (length = next_page(sync, &cursor, &page)); at += labs(length)) {
        bool is_first = length > 0 && ogg_page_bos(&page);
        if (length < 0 ? !ended : at != link_end && !is_first)
            return dio_fail(error, DIO_ERROR_DATA, "the Ogg file is damaged at byte %ld", link_end);
        if (length < 0)
            continue;
        if (is_first && !opening) {
            if (!add_link(file, cursor.bytes + link_start, (size_t)(link_end - link_start), error))
                return false;
            link_start = at;
        }
        opening = is_first;
        ended = ogg_page_eos(&page);
        link_end = at + length;
    }
    if (!ended)
        return dio_fail(error, DIO_ERROR_DATA, "the Ogg file is cut short at byte %ld", link_end);
    return add_link(file, cursor.bytes + link_start, (size_t)(link_end - link_start), error);
}

static bool scan(SoundFile *file, const uint8_t *bytes, size_t size, DioError *error) {
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    bool ok = add_links(file, &sync, (ByteCursor){bytes, size, 0}, error);
    ogg_sync_clear(&sync);
    return ok;
}

const Codec dio_ogg_codec = {"Vorbis", true, scan, open_decoder, close_decoder, decode, seek};
