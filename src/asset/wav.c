// WAV files: read by SDL, and written as 16-bit PCM.
#include "asset/sound.h"
#include "base/error.h"
#include "base/maths.h"

#include <SDL_audio.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { HEADER_BYTES = 44, SAMPLE_BYTES = 2, CHUNK_SAMPLES = 4096 };

// A recorder that cannot go back to fill in the length leaves one of at least this.
#define UNKNOWN_LENGTH 0x7fff0000u

// SDL would load what there is of the samples, and say nothing. The rest of the file may be cut,
// as careless tag editors leave it.
static bool samples_are_cut(const uint8_t *bytes, size_t size) {
    for (uint64_t at = 12; at + 8 <= size;) {
        uint32_t length;
        memcpy(&length, bytes + at + 4, sizeof length);
        length = SDL_SwapLE32(length);
        if (memcmp(bytes + at, "data", 4) == 0)
            return length < UNKNOWN_LENGTH && at + 8 + length > size;
        at += 8 + (uint64_t)length + length % 2;
    }
    return false;
}

static bool sdl_error(DioError *error) {
    return dio_fail(error, DIO_ERROR_DATA, "cannot read this WAV file: %s", SDL_GetError());
}

static bool fill(DioSound *sound, const SDL_AudioSpec *spec, const uint8_t *data, DioError *error) {
    SDL_AudioCVT convert; // only the format changes, so the channels can be taken as one
    if (SDL_BuildAudioCVT(&convert, spec->format, 1, spec->freq, AUDIO_F32SYS, 1, spec->freq) < 0)
        return sdl_error(error);
    _Alignas(16) float chunk[CHUNK_SAMPLES];
    int channels = max_i(spec->channels, 1),
        frame_bytes = channels * SDL_AUDIO_BITSIZE(spec->format) / 8;
    for (int at = 0, frames; at < sound->frames; at += frames, data += convert.len) {
        frames = min_i((int)sound->frames - at, CHUNK_SAMPLES / channels);
        convert.len = frames * frame_bytes;
        convert.buf = memcpy(chunk, data, (size_t)convert.len);
        if (SDL_ConvertAudio(&convert) < 0)
            return sdl_error(error);
        for (int channel = 0; channel < channels; channel++)
            dio_planes_add(&sound->planes, at, chunk + channel, frames, channels, channel,
                           channels);
    }
    dio_sound_find_peak(sound);
    return true;
}

DioSound *dio_wav_decode(const uint8_t *bytes, size_t size, DioError *error) {
    if (samples_are_cut(bytes, size)) {
        dio_set_error(error, DIO_ERROR_DATA, "the WAV file is cut short");
        return NULL;
    }
    SDL_AudioSpec spec;
    uint8_t *data;
    uint32_t length;
    if (!SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes, (int)size), 1, &spec, &data, &length)) {
        sdl_error(error);
        return NULL;
    }
    int frame_bytes = max_i(spec.channels * SDL_AUDIO_BITSIZE(spec.format) / 8, 1);
    DioSound *sound =
        dio_sound_allocate((int64_t)length / frame_bytes, spec.channels, spec.freq, false, error);
    if (sound && !fill(sound, &spec, data, error)) {
        dio_sound_release(sound);
        sound = NULL;
    }
    SDL_FreeWAV(data);
    return sound;
}

struct DioWavWriter {
    FILE *file;
    uint32_t channels, rate;
    uint32_t length; // bytes of samples so far
    char path[];
};

static bool write_header(const DioWavWriter *wav, uint32_t length) {
    enum { RIFF = 0x46464952, WAVE = 0x45564157, FORMAT = 0x20746d66, DATA = 0x61746164, PCM = 1 };
    uint32_t frame_bytes = wav->channels * SAMPLE_BYTES;
    uint32_t words[HEADER_BYTES / 4] = {RIFF,
                                        HEADER_BYTES - 8 + length,
                                        WAVE, //
                                        FORMAT,
                                        16,
                                        PCM | wav->channels << 16, //
                                        wav->rate,
                                        wav->rate * frame_bytes,
                                        frame_bytes | 8 * SAMPLE_BYTES << 16, //
                                        DATA,
                                        length};
    for (int i = 0; i < HEADER_BYTES / 4; i++)
        words[i] = SDL_SwapLE32(words[i]);
    return fwrite(words, sizeof words, 1, wav->file) == 1;
}

DioWavWriter *dio_wav_open(const char *path, int channels, int rate, DioError *error) {
    if (!dio_sound_check_format(channels, rate, error))
        return NULL;
    DioWavWriter *wav = dio_allocate(1, sizeof *wav + strlen(path) + 1, error);
    if (!wav)
        return NULL;
    *wav = (DioWavWriter){fopen(path, "wb"), (uint32_t)channels, (uint32_t)rate, 0};
    memcpy(wav->path, path, strlen(path) + 1);
    // If the program dies, the file still plays as far as it got.
    if (wav->file && write_header(wav, UNKNOWN_LENGTH))
        return wav;
    dio_file_failed(wav->path, error);
    if (wav->file)
        (void)fclose(wav->file);
    free(wav);
    return NULL;
}

bool dio_wav_write(DioWavWriter *wav, const float *samples, int frames, DioError *error) {
    int64_t left = (int64_t)max_i(frames, 0) * wav->channels;
    if (wav->length + left * SAMPLE_BYTES >= UNKNOWN_LENGTH)
        return dio_fail(error, DIO_ERROR_LIMIT, "%s: past a WAV file's limit of 2 GB", wav->path);
    while (left > 0) {
        uint16_t chunk[CHUNK_SAMPLES];
        size_t count = left < CHUNK_SAMPLES ? (size_t)left : CHUNK_SAMPLES;
        for (size_t i = 0; i < count; i++, samples++) {
            int sample = isnan(*samples) ? 0 : floor_i(*samples * 32768 + 0.5f);
            chunk[i] = SDL_SwapLE16((uint16_t)clamp_i(sample, INT16_MIN, INT16_MAX));
        }
        if (fwrite(chunk, SAMPLE_BYTES, count, wav->file) != count)
            return dio_file_failed(wav->path, error);
        wav->length += (uint32_t)count * SAMPLE_BYTES;
        left -= (int64_t)count;
    }
    return true;
}

bool dio_wav_close(DioWavWriter *wav, DioError *error) {
    if (!wav)
        return true;
    bool ok =
        !ferror(wav->file) && fseek(wav->file, 0, SEEK_SET) == 0 && write_header(wav, wav->length);
    ok = (fclose(wav->file) == 0 && ok) || dio_file_failed(wav->path, error);
    free(wav);
    return ok;
}
