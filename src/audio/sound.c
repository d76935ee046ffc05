// Making sounds, from samples or from a file that is decoded at once or kept to be streamed.
#include "audio/sound.h"

#include "audio/reader.h"
#include "audio/resample.h"
#include "base/error.h"
#include "base/file.h"
#include "base/maths.h"

#include <stdlib.h>

enum { MAX_FILE_BYTES = 512 << 20 };

// A silent sound. A streamed one gets no samples.
static DioSound *allocate(int64_t frames, bool stereo, int rate, bool streamed, DioError *error) {
    if (frames < 1) {
        dio_set_error(error, DIO_ERROR_DATA, "the sound is empty");
        return NULL;
    }
    if (!streamed && frames > DIO_MAX_SOUND_FRAMES) {
        dio_set_error(error, DIO_ERROR_LIMIT,
                      "the sound is past the limit of %d frames; load it as music, from a file "
                      "that has one rate throughout",
                      DIO_MAX_SOUND_FRAMES);
        return NULL;
    }
    int channels = stereo ? 2 : 1, length = streamed ? 0 : (int)frames;
    DioSound *sound =
        dio_allocate(1, sizeof *sound + (size_t)channels * (size_t)length * sizeof(float), error);
    if (sound)
        *sound = (DioSound){.references = 1,
                            .rate = rate,
                            .frames = frames,
                            .loop_end = frames,
                            .peak = 1,
                            .planes = {(float *)(sound + 1), channels, length}};
    return sound;
}

// Sizes of floats compare as their bits do, and a compiler can vectorise that.
static void find_peak(DioSound *sound) {
    int32_t peak = 0;
    for (int i = 0; i < sound->planes.channels * sound->planes.length; i++) {
        int32_t bits;
        memcpy(&bits, &sound->planes.samples[i], sizeof bits);
        peak = max_i(peak, bits & INT32_MAX);
    }
    memcpy(&sound->peak, &peak, sizeof peak);
}

DioSound *dio_sound_create(const float *samples, int frames, int channels, int rate,
                           DioError *error) {
    if (!dio_sound_check_format(channels, rate, error))
        return NULL;
    DioSound *sound = allocate(samples ? frames : 0, channels == 2, rate, false, error);
    if (!sound)
        return NULL;
    dio_planes_write(&sound->planes, 0, samples, frames, channels);
    find_peak(sound);
    return sound;
}

// ---- From files

// Rounded up. A file's parts are brought to the highest of their rates.
static int64_t frames_at_rate(const SoundPart *part, int rate) {
    return (part->frames * rate + part->rate - 1) / part->rate;
}

static bool read_resampled(SoundReader *reader, const SoundPart *part, const Resampler *resampler,
                           const DioSound *sound, int at, DioError *error) {
    Planes source = {NULL, sound->planes.channels, (int)part->frames + 2 * MAX_REACH + 1};
    source.samples =
        dio_allocate((size_t)source.channels * (size_t)source.length, sizeof(float), error);
    bool ok =
        source.samples && dio_reader_read(reader, &source, MAX_REACH, (int)part->frames, error);
    uint64_t step = WHOLE_STEP * (uint64_t)part->rate / (uint64_t)sound->rate;
    for (int channel = 0; ok && channel < source.channels; channel++)
        dio_resample(resampler, plane(&source, channel) + MAX_REACH, 0, step,
                     plane(&sound->planes, channel) + at, (int)frames_at_rate(part, sound->rate));
    free(source.samples);
    return ok;
}

static bool decode_whole(DioSound *sound, const SoundFile *file, DioError *error) {
    SoundReader reader = {.file = file};
    Resampler *resampler = NULL;
    bool ok = true;
    for (int i = 0, at = 0; ok && i < file->parts.count; i++) {
        const SoundPart *part = &file->parts.items[i];
        if (part->rate == sound->rate) {
            ok = dio_reader_read(&reader, &sound->planes, at, (int)part->frames, error);
        } else {
            resampler = resampler ? resampler : dio_resampler_create(error);
            ok = resampler && read_resampled(&reader, part, resampler, sound, at, error);
        }
        at += (int)frames_at_rate(part, sound->rate);
    }
    free(resampler);
    dio_reader_close(&reader);
    find_peak(sound);
    return ok;
}

// A loop that is not within the sound is ignored, as other players ignore it.
static void set_loop(DioSound *sound, LoopTags tags) {
    int64_t end = tags.length > 0 ? tags.start + tags.length : tags.end;
    end = end > 0 ? min_i64(end, sound->frames) : sound->frames;
    if (tags.start < end) {
        sound->loop_start = tags.start;
        sound->loop_end = end;
    }
}

static DioSound *allocate_for(const SoundFile *file, bool stream, DioError *error) {
    int rate = 1;
    bool stereo = false;
    for (int i = 0; i < file->parts.count; i++) {
        rate = max_i(rate, file->parts.items[i].rate);
        stereo |= file->parts.items[i].channels == 2;
    }
    int64_t frames = 0;
    for (int i = 0; i < file->parts.count; i++) {
        frames = min_i64(frames + frames_at_rate(&file->parts.items[i], rate), MAX_PART_FRAMES);
        stream &= file->parts.items[i].rate == rate;
    }
    stream &= file->codec->is_compressed || frames > DIO_MAX_SOUND_FRAMES;
    DioSound *sound = allocate(frames, stereo, rate, stream, error);
    if (sound && file->parts.count == 1) // a loop in one of several parts would hide the others
        set_loop(sound, file->loop);
    return sound;
}

// `owned` is NULL, or else the same bytes, which the sound keeps if it can be streamed.
static DioSound *decode(const Codec *const codecs[FORMAT_COUNT], const uint8_t *bytes, size_t size,
                        uint8_t *owned, DioError *error) {
    SoundFile file = {0};
    DioSound *sound = dio_sound_scan(&file, codecs, bytes, size, error)
                          ? allocate_for(&file, owned != NULL, error)
                          : NULL;
    if (sound && owned && sound->planes.length == 0) {
        sound->bytes = owned;
        sound->file = file;
        return sound;
    }
    if (sound && !decode_whole(sound, &file, error)) {
        dio_sound_release(sound);
        sound = NULL;
    }
    free(file.parts.items);
    return sound;
}

DioSound *dio_sound_decode(const void *bytes, size_t size, DioError *error) {
    // These bytes may come from anywhere, so a page that makes this call carries every decoder.
    static const Codec *const codecs[FORMAT_COUNT] = {ALL_CODECS};
    if (size <= MAX_FILE_BYTES)
        return decode(codecs, bytes, bytes ? size : 0, NULL, error);
    dio_set_error(error, DIO_ERROR_LIMIT, "larger than the limit of %d bytes", MAX_FILE_BYTES);
    return NULL;
}

static DioSound *load(const char *path, bool stream, DioError *error) {
    Bytes file;
    if (!path) {
        dio_set_error(error, DIO_ERROR_FILE, "no path was given for the sound");
        return NULL;
    }
    if (!dio_file_read(path, MAX_FILE_BYTES, &file, error))
        return NULL;
    DioSound *sound =
        decode(dio_file_codecs, file.data, file.size, stream ? file.data : NULL, error);
    if (!sound || !sound_is_streamed(sound))
        free(file.data);
    if (!sound)
        dio_blame_file(path, error);
    return sound;
}

DioSound *dio_sound_load(const char *path, DioError *error) {
    return load(path, false, error);
}

DioSound *dio_sound_load_streamed(const char *path, DioError *error) {
    return load(path, true, error);
}

DioSound *dio_sound_retain(DioSound *sound) {
    if (sound)
        atomic_fetch_add(&sound->references, 1);
    return sound;
}

void dio_sound_release(DioSound *sound) {
    if (sound && atomic_fetch_sub(&sound->references, 1) == 1) {
        free(sound->file.parts.items);
        free(sound->bytes);
        free(sound);
    }
}

float dio_sound_seconds(const DioSound *sound) {
    return sound ? (float)((double)sound->frames / sound->rate) : 0;
}
