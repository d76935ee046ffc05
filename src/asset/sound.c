// Sounds in memory, and choosing the reader for a file.
#include "asset/sound.h"

#include "asset/ogg.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"

#include <stdlib.h>
#include <string.h>

enum { MAX_FILE_BYTES = 512 << 20, MAX_CHANNELS = 255 };

// Float files may pass full scale, but not so far that sums overflow.
#define MAX_SAMPLE 16.0f

bool dio_sound_check_format(int channels, int rate, DioError *error) {
    if (channels < 1 || channels > MAX_CHANNELS)
        return dio_fail(error, DIO_ERROR_LIMIT, "a sound has 1 to %d channels, not %d",
                        MAX_CHANNELS, channels);
    if (rate < 1 || rate > DIO_MAX_SOUND_RATE)
        return dio_fail(error, DIO_ERROR_LIMIT, "a sound's rate is 1 to %d Hz, not %d",
                        DIO_MAX_SOUND_RATE, rate);
    return true;
}

static bool check_length(int64_t frames, bool streamed, DioError *error) {
    if (frames < 1)
        return dio_fail(error, DIO_ERROR_DATA, "the sound is empty");
    if (!streamed && frames > DIO_MAX_SOUND_FRAMES)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        "the sound is past the limit of %d frames; stream it from Ogg Vorbis",
                        DIO_MAX_SOUND_FRAMES);
    return true;
}

DioSound *dio_sound_allocate(int64_t frames, int channels, int rate, bool streamed,
                             DioError *error) {
    if (!dio_sound_check_format(channels, rate, error) || !check_length(frames, streamed, error))
        return NULL;
    int kept = channels == 2 ? 2 : 1, length = streamed ? 0 : (int)frames;
    DioSound *sound =
        dio_allocate(1, sizeof *sound + (size_t)kept * (size_t)length * sizeof(float), error);
    if (sound)
        *sound = (DioSound){.references = 1,
                            .rate = rate,
                            .frames = frames,
                            .peak = 1,
                            .planes = {(float *)(sound + 1), kept, length}};
    return sound;
}

void dio_planes_add(const Planes *planes, int at, const float *samples, int frames, int stride,
                    int channel, int channels) {
    float *to = plane(planes, channel % planes->channels) + at;
    float share = (float)planes->channels / (float)channels;
    for (ptrdiff_t i = 0; i < frames; i++) {
        float sample = samples[i * stride];
        to[i] += isnan(sample) ? 0 : share * clamp_f(sample, -MAX_SAMPLE, MAX_SAMPLE);
    }
}

void dio_sound_find_peak(DioSound *sound) {
    float peak = 0;
    for (int i = 0; i < sound->planes.channels * sound->planes.length; i++)
        peak = max_f(peak, fabsf(sound->planes.samples[i]));
    sound->peak = peak;
}

DioSound *dio_sound_create(const float *samples, int frames, int channels, int rate,
                           DioError *error) {
    DioSound *sound = dio_sound_allocate(frames, channels, rate, false, error);
    if (!sound)
        return NULL;
    for (int channel = 0; channel < channels; channel++)
        dio_planes_add(&sound->planes, 0, samples + channel, frames, channels, channel, channels);
    dio_sound_find_peak(sound);
    return sound;
}

DioSound *dio_sound_decode(const void *bytes, size_t size, DioError *error) {
    if (size > MAX_FILE_BYTES)
        dio_set_error(error, DIO_ERROR_LIMIT, "larger than the limit of %d bytes", MAX_FILE_BYTES);
    else if (has_signature(bytes, size, "RIFF"))
        return dio_wav_decode(bytes, size, error);
    else if (has_signature(bytes, size, "OggS"))
        return dio_ogg_decode(bytes, size, false, error);
    else
        dio_set_error(error, DIO_ERROR_DATA, "not a WAV or Ogg Vorbis file");
    return NULL;
}

static DioSound *load(const char *path, bool streamed, DioError *error) {
    Bytes file;
    if (!dio_file_read(path, MAX_FILE_BYTES, &file, error))
        return NULL;
    streamed = streamed && has_signature(file.data, file.size, "OggS");
    DioSound *sound = streamed ? dio_ogg_decode(file.data, file.size, true, error)
                               : dio_sound_decode(file.data, file.size, error);
    if (sound && streamed)
        sound->ogg = file;
    else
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
        free(sound->ogg.data);
        free(sound);
    }
}

float dio_sound_seconds(const DioSound *sound) {
    return (float)((double)sound->frames / sound->rate);
}
