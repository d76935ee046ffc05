// Telling a sound file's format, and handing it to that codec.
#include "audio/formats/codec.h"

#include "audio/formats/mpeg.h"
#include "audio/formats/tags.h"
#include "base/error.h"

#include <diorama/sound.h>

enum { MAX_CHANNELS = 255 };

// In the pattern, # stands for any digit and ? for any byte.
static bool matches(const uint8_t *bytes, size_t size, size_t at, const char *pattern) {
    for (; *pattern && at < size; pattern++, at++)
        if (*pattern == '#' ? bytes[at] < '0' || bytes[at] > '9'
                            : *pattern != '?' && *pattern != (char)bytes[at])
            return false;
    return !*pattern;
}

SoundFormat dio_sound_format(const uint8_t *bytes, size_t size) {
    static const struct {
        SoundFormat format;
        size_t at;
        const char *pattern;
    } signatures[] = {
        {FORMAT_MP3, 8, "WAVEfmt ????U"}, // MP3 frames in a WAV file
        {FORMAT_MP3, 8, "WAVEfmt ????P"}, // and MP2
        {FORMAT_WAV, 0, "RIF?????WAVE"},  {FORMAT_WAV, 0, "??64????WAVE"},
        {FORMAT_OGG, 0, "OggS"},          {FORMAT_FLAC, 0, "fLaC"},
        {FORMAT_MODULE, 0, "IMPM"},       {FORMAT_MODULE, 0, "Extended Module: "},
        {FORMAT_MODULE, 44, "SCRM"},      {FORMAT_MODULE, 1080, "M.K."},
        {FORMAT_MODULE, 1080, "M!K!"},    {FORMAT_MODULE, 1080, "M&K!"},
        {FORMAT_MODULE, 1080, "N.T."},    {FORMAT_MODULE, 1080, "#CHN"},
        {FORMAT_MODULE, 1080, "##CH"},    {FORMAT_MODULE, 1080, "CD#1"},
        {FORMAT_MODULE, 1080, "FA0#"},    {FORMAT_MODULE, 1080, "TDZ4"},
    };
    size_t start = dio_id3_size(bytes, size);
    // First, as some look like Ogg Vorbis, or hold MP3 packets among other things.
    if (start == size || dio_is_foreign_sound(bytes + start, size - start))
        return FORMAT_UNKNOWN;
    for (int i = 0; i < COUNT_OF(signatures); i++)
        if (matches(bytes, size, start + signatures[i].at, signatures[i].pattern))
            return signatures[i].format;
    return dio_is_mpeg(bytes, size) ? FORMAT_MP3 : FORMAT_UNKNOWN;
}

bool dio_sound_scan(SoundFile *file, const Codec *const codecs[FORMAT_COUNT], const uint8_t *bytes,
                    size_t size, DioError *error) {
    SoundFormat format = dio_sound_format(bytes, size);
    size_t start = dio_id3_size(bytes, size); // tag editors put these before any kind of file
    if (start > 0 && start == size)
        return dio_fail(error, DIO_ERROR_DATA, "the file is cut short: it holds only an ID3 tag");
    if (format == FORMAT_UNKNOWN)
        return dio_refuse_sound(size ? bytes + start : NULL, size - start, error);
    file->codec = codecs[format];
    if (!file->codec)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                        "this page was built without that format, as its data folder has no such "
                        "file; add one, or use dio_sound_decode");
    if (!file->codec->scan(file, bytes + start, size - start, error))
        return false;
    if (file->parts.count > 0)
        dio_id3_read_loop(bytes, start, file->parts.items[0].rate, &file->loop);
    return true;
}

bool dio_sound_check_format(int channels, int rate, DioError *error) {
    if (channels < 1 || channels > MAX_CHANNELS)
        return dio_fail(error, DIO_ERROR_LIMIT, "a sound has 1 to %d channels, not %d",
                        MAX_CHANNELS, channels);
    if (rate < 1 || rate > DIO_MAX_SOUND_RATE)
        return dio_fail(error, DIO_ERROR_LIMIT, "a sound's rate is 1 to %d Hz, not %d",
                        DIO_MAX_SOUND_RATE, rate);
    return true;
}

bool dio_sound_add_part(SoundFile *file, SoundPart part, DioError *error) {
    if (!dio_sound_check_format(part.channels, part.rate, error))
        return false;
    if (part.frames > MAX_PART_FRAMES)
        return dio_fail(error, DIO_ERROR_DATA, "the %s file's length is damaged",
                        file->codec->name);
    return part.frames < 1 || array_push(&file->parts, part) || dio_out_of_memory(error);
}
