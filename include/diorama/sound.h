// Sounds: samples from a file or from your own code, ready for a mixer.
// They are counted. A mixer keeps what it uses, so release yours as soon as you are done with it.
#ifndef DIORAMA_SOUND_H
#define DIORAMA_SOUND_H

#include <diorama/base.h>

#define DIO_MAX_SOUND_RATE 768000      // frames a second; a frame is one sample for each channel
#define DIO_MAX_SOUND_FRAMES (1 << 25) // in a sound that is not streamed: 11 minutes at 48 kHz

typedef struct DioSound DioSound;

// Reads WAV, Ogg Vorbis, FLAC or MP3 at any rate, or a MOD, XM, S3M or IT module. The file's
// content decides, not its name. More than two channels are mixed down to one.
DIO_API DioSound *dio_sound_load(const char *path, DioError *error);
DIO_API DioSound *dio_sound_decode(const void *bytes, size_t size, DioError *error);

// For music: the file stays compressed, and is decoded as it plays. WAV loads as usual, unless it
// is past DIO_MAX_SOUND_FRAMES.
DIO_API DioSound *dio_sound_load_streamed(const char *path, DioError *error);

// Copies samples from -1 to 1, with the channels interleaved.
DIO_API DioSound *dio_sound_create(const float *samples, int frames, int channels, int rate,
                                   DioError *error);

DIO_API DioSound *dio_sound_retain(DioSound *sound);
DIO_API void dio_sound_release(DioSound *sound);

// The time that it takes to play once, without looping. It is the same on every platform.
DIO_API float dio_sound_seconds(const DioSound *sound);

// Writes a 16-bit WAV file piece by piece, such as from dio_mixer_mix.
typedef struct DioWavWriter DioWavWriter;

DIO_API DioWavWriter *dio_wav_open(const char *path, int channels, int rate, DioError *error);
DIO_API bool dio_wav_write(DioWavWriter *wav, const float *samples, int frames, DioError *error);

// Finishes the file, and frees the writer even if that fails. Accepts NULL.
DIO_API bool dio_wav_close(DioWavWriter *wav, DioError *error);

#endif
