#include "asset/ogg.h"

#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

#define OV_EXCLUDE_STATIC_CALLBACKS
#include <vorbis/vorbisfile.h>

struct OggReader {
    const uint8_t *bytes;
    size_t size, position;
    OggVorbis_File file;
};

static size_t read_bytes(void *to, size_t item_size, size_t count, void *context) {
    OggReader *reader = context;
    size_t left = (reader->size - reader->position) / item_size;
    count = count < left ? count : left;
    memcpy(to, reader->bytes + reader->position, count * item_size);
    reader->position += count * item_size;
    return count;
}

static int seek_bytes(void *context, ogg_int64_t offset, int whence) {
    OggReader *reader = context;
    if (whence != SEEK_SET)
        offset += (ogg_int64_t)(whence == SEEK_CUR ? reader->position : reader->size);
    if (offset < 0 || (uint64_t)offset > reader->size)
        return -1;
    reader->position = (size_t)offset;
    return 0;
}

static long tell_bytes(void *context) {
    return (long)((OggReader *)context)->position;
}

OggReader *dio_ogg_open(const uint8_t *bytes, size_t size, DioError *error) {
    OggReader *reader = dio_allocate(1, sizeof *reader, error);
    if (!reader)
        return NULL;
    reader->bytes = bytes;
    reader->size = size;
    int status = ov_open_callbacks(reader, &reader->file, NULL, 0,
                                   (ov_callbacks){read_bytes, seek_bytes, NULL, tell_bytes});
    if (status == 0)
        return reader;
    dio_set_error(error, DIO_ERROR_DATA,
                  status == OV_ENOTVORBIS ? "this Ogg file holds something other than Vorbis"
                                          : "the Vorbis headers are damaged");
    free(reader);
    return NULL;
}

void dio_ogg_close(OggReader *reader) {
    if (reader)
        ov_clear(&reader->file);
    free(reader);
}

void dio_ogg_rewind(OggReader *reader) {
    (void)ov_pcm_seek(&reader->file, 0); // a failure shows in the next read
}

bool dio_ogg_read(OggReader *reader, const Planes *planes, int at, int frames) {
    for (int channel = 0; channel < planes->channels; channel++)
        memset(plane(planes, channel) + at, 0, (size_t)frames * sizeof(float));
    for (int end = at + frames; at < end;) {
        float **decoded;
        int count = (int)ov_read_float(&reader->file, &decoded, end - at, NULL);
        if (count == OV_HOLE) // every page is there, so this is where two files were joined
            continue;
        if (count <= 0)
            return false;
        int channels = ov_info(&reader->file, -1)->channels;
        for (int channel = 0; channel < channels; channel++)
            dio_planes_add(planes, at, decoded[channel], count, 1, channel, channels);
        at += count;
    }
    return true;
}

// The decoder skips damage and takes a cut for the end, so check every page's sum first. A tag
// after the last page is harmless.
static bool check_pages(const uint8_t *bytes, size_t size, DioError *error) {
    ogg_sync_state sync;
    ogg_sync_init(&sync);
    char *buffer = ogg_sync_buffer(&sync, (long)size);
    if (!buffer)
        return dio_out_of_memory(error);
    memcpy(buffer, bytes, size);
    ogg_sync_wrote(&sync, (long)size);
    bool ended = false;
    long length, offset = 0;
    for (ogg_page page; (length = ogg_sync_pageseek(&sync, &page)) > 0; offset += length)
        ended = ogg_page_eos(&page);
    ogg_sync_clear(&sync);
    return ended || dio_fail(error, DIO_ERROR_DATA, "the Ogg file is %s at byte %ld",
                             length < 0 ? "damaged" : "cut short", offset);
}

static DioSound *allocate_for(OggVorbis_File *file, bool streamed, DioError *error) {
    const vorbis_info *first = ov_info(file, 0);
    for (int link = 1; link < ov_streams(file); link++) {
        const vorbis_info *info = ov_info(file, link);
        if (info->rate != first->rate || info->channels != first->channels) {
            dio_set_error(error, DIO_ERROR_UNSUPPORTED,
                          "the Ogg file changes its rate or channels part way");
            return NULL;
        }
    }
    int rate = first->rate > INT32_MAX ? INT32_MAX : (int)first->rate;
    return dio_sound_allocate(ov_pcm_total(file, -1), first->channels, rate, streamed, error);
}

DioSound *dio_ogg_decode(const uint8_t *bytes, size_t size, bool streamed, DioError *error) {
    OggReader *reader = check_pages(bytes, size, error) ? dio_ogg_open(bytes, size, error) : NULL;
    DioSound *sound = reader ? allocate_for(&reader->file, streamed, error) : NULL;
    if (sound && !streamed) {
        if (dio_ogg_read(reader, &sound->planes, 0, sound->planes.length)) {
            dio_sound_find_peak(sound);
        } else {
            dio_set_error(error, DIO_ERROR_DATA, "the Vorbis data is damaged");
            dio_sound_release(sound);
            sound = NULL;
        }
    }
    dio_ogg_close(reader);
    return sound;
}
