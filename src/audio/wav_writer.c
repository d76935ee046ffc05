// Writing WAV files, as 16-bit PCM.
#include "audio/formats/wav.h"
#include "base/error.h"
#include "base/maths.h"

#include <diorama/sound.h>

#include <stdio.h>
#include <stdlib.h>

enum { HEADER_BYTES = 44, SAMPLE_BYTES = 2, CHUNK_SAMPLES = 4096 };

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are written as they lie");

struct DioWavWriter {
    FILE *file;
    uint32_t channels, rate;
    uint32_t length; // bytes of samples so far
    char path[];
};

static bool write_header(const DioWavWriter *wav, uint32_t length) {
    enum { RIFF = 0x46464952, WAVE = 0x45564157, FORMAT = 0x20746d66, DATA = 0x61746164 };
    uint32_t frame_bytes = wav->channels * SAMPLE_BYTES;
    uint32_t words[HEADER_BYTES / 4] = {RIFF,
                                        HEADER_BYTES - 8 + length,
                                        WAVE, //
                                        FORMAT,
                                        16,
                                        WAV_PCM | wav->channels << 16, //
                                        wav->rate,
                                        wav->rate * frame_bytes,
                                        frame_bytes | 8 * SAMPLE_BYTES << 16, //
                                        DATA,
                                        length};
    return fwrite(words, sizeof words, 1, wav->file) == 1;
}

DioWavWriter *dio_wav_open(const char *path, int channels, int rate, DioError *error) {
    if (!path) {
        dio_set_error(error, DIO_ERROR_FILE, "no path was given for the WAV file");
        return NULL;
    }
    if (!dio_sound_check_format(channels, rate, error))
        return NULL;
    DioWavWriter *wav = dio_allocate(1, sizeof *wav + strlen(path) + 1, error);
    if (!wav)
        return NULL;
    *wav = (DioWavWriter){fopen(path, "wb"), (uint32_t)channels, (uint32_t)rate, 0};
    memcpy(wav->path, path, strlen(path) + 1);
    // If the program dies, the file still plays as far as it got.
    if (wav->file && write_header(wav, WAV_UNKNOWN_LENGTH))
        return wav;
    dio_file_failed(wav->path, error);
    if (wav->file)
        (void)fclose(wav->file);
    free(wav);
    return NULL;
}

bool dio_wav_write(DioWavWriter *wav, const float *samples, int frames, DioError *error) {
    if (!wav)
        return dio_fail(error, DIO_ERROR_DATA, "the writer is NULL; check what dio_wav_open gave");
    if (!samples && frames > 0)
        return dio_fail(error, DIO_ERROR_DATA, "%s: no samples were given", wav->path);
    int64_t left = (int64_t)max_i(frames, 0) * wav->channels;
    if (wav->length + left * SAMPLE_BYTES >= WAV_UNKNOWN_LENGTH)
        return dio_fail(error, DIO_ERROR_LIMIT, "%s: past a WAV file's limit of 2 GB", wav->path);
    while (left > 0) {
        int16_t chunk[CHUNK_SAMPLES];
        size_t count = left < CHUNK_SAMPLES ? (size_t)left : CHUNK_SAMPLES;
        for (size_t i = 0; i < count; i++, samples++) {
            int sample = isnan(*samples) ? 0 : floor_i(*samples * 32768 + 0.5f);
            chunk[i] = (int16_t)clamp_i(sample, INT16_MIN, INT16_MAX);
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
