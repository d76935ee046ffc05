// What each file that make_files.py writes must sound like. Every platform's build is held to this,
// through the public API alone.
#pragma once

#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

enum { MIXER_LATENCY = 256 };

// It rises in pitch, so a frame that is out of place shows.
static inline double chirp(int channel, int frame, int rate) {
    double seconds = (double)frame / rate;
    return 0.5 * sin(2 * M_PI * (200 + 150 * channel + 900 * seconds) * seconds);
}

typedef struct Recording {
    const char *name;
    int channels, rate, frames;
    double tolerance;         // of the root mean square error. A frame's slip gives more
    int loop_start, loop_end; // 0 for none
    int lead, trail;          // frames of an encoder's padding that the file does not own up to
} Recording;

#define LOW 2, 8000, 1201
#define MONO 1, 8000, 1201
#define HIGH 2, 44100, 11026
#define LOSSLESS .tolerance = 2e-5
#define LOSSY .tolerance = 0.012

static const Recording recordings[] = {
    {"u8.wav", LOW, .tolerance = 0.003},
    {"s24.wav", LOW, LOSSLESS},
    {"f64.wav", MONO, LOSSLESS},
    {"rifx.wav", LOW, LOSSLESS},
    {"sox-pipe.wav", LOW, LOSSLESS},
    {"ffmpeg-pipe.wav", LOW, LOSSLESS},
    {"rf64.wav", LOW, LOSSLESS},
    {"rf64-pipe.wav", LOW, LOSSLESS},
    {"a-law.wav", LOW, LOSSY},
    {"mu-law.wav", LOW, LOSSY},
    {"ima-adpcm.wav", LOW, .tolerance = 0.03},
    {"ms-adpcm.wav", LOW, LOSSY},
    {"mp3.wav", HIGH, .tolerance = 0.02, .lead = 1105, .trail = 541},
    {"mp2.wav", HIGH, .tolerance = 0.02, .lead = 481, .trail = 13},
    {"loop.ogg", HIGH, LOSSY, .loop_start = 3001, .loop_end = 8001},
    {"skeleton.ogg", LOW, LOSSY},
    {"ffmpeg.ogg", MONO, LOSSY},
    {"loop.flac", HIGH, LOSSLESS, .loop_start = 4410, .loop_end = 9000},
    {"s24-pipe.flac", LOW, LOSSLESS},
    {"cover.mp3", HIGH, LOSSY},
    {"loop.mp3", HIGH, LOSSY, .loop_start = 3001, .loop_end = 9000},
    {"mpeg-2.5.mp3", MONO, .tolerance = 0.02},
    {"bare.mp3", HIGH, LOSSY, .lead = 1105, .trail = 541},
};

static const char *const modules[] = {"tune.mod", "tune.xm", "tune.s3m", "tune.it"};

// The first frames of a file that loops, as left and right in turn, to free(). Prints any error.
static inline float *play_file(const char *folder, const char *name, bool streamed, int rate,
                               int frames, float *seconds) {
    char path[1000];
    snprintf(path, sizeof path, "%s/%s", folder, name);
    DioError error = {0};
    DioSound *sound = (streamed ? dio_sound_load_streamed : dio_sound_load)(path, &error);
    DioMixer *mixer = sound ? dio_mixer_create(rate, &error) : NULL;
    DioPlayOptions options = dio_play_options_music();
    float *heard = NULL;
    if (mixer && dio_mixer_add(mixer, name, sound, &error) &&
        dio_mixer_play(mixer, name, &options, &error)) {
        heard = calloc(2 * (size_t)frames, sizeof *heard);
        dio_mixer_mix(mixer, heard, MIXER_LATENCY);
        dio_mixer_mix(mixer, heard, frames);
    } else {
        fprintf(stderr, "%s\n", error.message);
    }
    *seconds = dio_sound_seconds(sound);
    dio_mixer_destroy(mixer);
    dio_sound_release(sound);
    return heard;
}

static inline bool recording_plays_right(const char *folder, const Recording *file, bool streamed) {
    int length = file->lead + file->frames + file->trail, count = 3 * length;
    int loop_end = file->loop_end ? file->loop_end : length;
    float seconds, *heard = play_file(folder, file->name, streamed, file->rate, count, &seconds);
    double squares = heard ? 0 : INFINITY;
    for (int i = 0, frame = 0; heard && i < count; i++) {
        for (int side = 0; side < 2; side++) {
            int at = frame - file->lead;
            double expected =
                at >= 0 && at < file->frames ? chirp(side % file->channels, at, file->rate) : 0;
            squares += pow(heard[2 * i + side] - expected, 2);
        }
        frame = frame + 1 == loop_end ? file->loop_start : frame + 1;
    }
    free(heard);
    double error = sqrt(squares / (2 * count));
    bool ok = seconds == (float)((double)length / file->rate) && error < file->tolerance;
    if (!ok)
        fprintf(stderr, "%s: %g seconds, with an error of %g\n", file->name, seconds, error);
    return ok;
}

// A module plays middle C, at about 260 Hz, for 0.48 seconds, and then loops on the C above.
static inline bool module_plays_right(const char *folder, const char *name, bool streamed) {
    enum { MODULE_RATE = 48000, PATTERN = 23040, PATTERNS = 5, CYCLES = 125 };
    float seconds,
        *heard = play_file(folder, name, streamed, MODULE_RATE, PATTERNS * PATTERN, &seconds);
    bool ok = heard && seconds == 0.96f;
    for (int pattern = 0; ok && pattern < PATTERNS; pattern++) {
        const float *left = heard + (ptrdiff_t)pattern * 2 * PATTERN;
        int rises = 0;
        for (ptrdiff_t i = 1; i < PATTERN; i++)
            rises += left[2 * i - 2] < 0.02f && left[2 * i] >= 0.02f;
        ok = abs(rises - (pattern ? 2 : 1) * CYCLES) <= 2;
    }
    free(heard);
    if (!ok)
        fprintf(stderr, "%s: %g seconds, or the wrong notes\n", name, seconds);
    return ok;
}
