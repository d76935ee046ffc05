// Sound, 2D drawing and text.
#include "bench.h"

#include <FLAC/stream_encoder.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { WIDTH = 1920, HEIGHT = 1080, RATE = 48000, SOUND_RATE = 44100, BUFFER = 1024 };
enum { SCREENFUL = 36000 }; // characters of the smallest size

static void mix_buffer(void *mixer, int step) {
    float samples[2 * BUFFER];
    dio_mixer_set_listener(mixer, (DioVec3){0}, (float)step);
    dio_mixer_mix(mixer, samples, BUFFER);
}

// Every voice is placed, audible, and resampled at a pitch of its own.
static void race_voices(const Bench *bench, const char *row) {
    if (!bench_wants(bench, row))
        return;
    DioRandom random = {bench->seed};
    float *noise = bench_allocate(SOUND_RATE, sizeof *noise);
    for (int i = 0; i < SOUND_RATE; i++)
        noise[i] = dio_random_float(&random, -1, 1);
    DioError error;
    DioSound *sound = dio_sound_create(noise, SOUND_RATE, 1, SOUND_RATE, &error);
    DioMixer *mixer = sound ? dio_mixer_create(RATE, &error) : NULL;
    bench_require(mixer && dio_mixer_add(mixer, "noise", sound, &error), &error);
    for (int i = 0; i < DIO_MAX_VOICES; i++) {
        DioPlayOptions options = dio_play_options_at(
            (DioVec3){dio_random_float(&random, -9, 9), dio_random_float(&random, -9, 9), 0});
        options.pitch = dio_random_float(&random, 0.8f, 1.25f);
        options.loop = true;
        bench_require(dio_mixer_play(mixer, "noise", &options, &error), &error);
    }
    bench_race(bench, row, &(Entrant){.run = mix_buffer, .context = mixer}, 1, 10);
    dio_mixer_destroy(mixer);
    dio_sound_release(sound);
    free(noise);
}

// ---- Sound files, of about ten seconds in stereo. The Ogg file is a game's own: 17 seconds, mono.

enum { FILE_FRAMES = 10 * SOUND_RATE };

static float hiss_and_hum(DioRandom *random, int frame) {
    return 0.3f * dio_sin((float)(frame % 120) * 3) + dio_random_float(random, -0.02f, 0.02f);
}

static bool write_wav(const char *path, DioError *error) {
    DioRandom random = {1};
    DioWavWriter *wav = dio_wav_open(path, 2, SOUND_RATE, error);
    bool ok = wav != NULL;
    for (int i = 0; ok && i < FILE_FRAMES; i++)
        ok = dio_wav_write(wav, (float[]){hiss_and_hum(&random, i), hiss_and_hum(&random, i)}, 1,
                           error);
    return dio_wav_close(wav, error) && ok;
}

static bool write_flac(const char *path, DioError *error) {
    (void)error;
    DioRandom random = {1};
    FLAC__StreamEncoder *flac = FLAC__stream_encoder_new(); // for 16 bits, stereo, at 44.1 kHz
    bool ok = flac && FLAC__stream_encoder_init_file(flac, path, NULL, NULL) == 0;
    for (int i = 0; ok && i < FILE_FRAMES; i++) {
        int32_t frame[] = {(int32_t)(32768 * hiss_and_hum(&random, i)),
                           (int32_t)(32768 * hiss_and_hum(&random, i))};
        ok = FLAC__stream_encoder_process_interleaved(flac, frame, 1);
    }
    ok = ok && FLAC__stream_encoder_finish(flac);
    FLAC__stream_encoder_delete(flac);
    return ok;
}

static bool write_copies(const char *path, const void *bytes, size_t size, int copies) {
    FILE *file = fopen(path, "wb");
    for (int i = 0; file && i < copies; i++)
        fwrite(bytes, 1, size, file);
    return file && fclose(file) == 0;
}

// MP3 files without tags join into one.
static bool write_mp3(const char *path, DioError *error) {
    (void)error;
    char bytes[8192];
    FILE *file = fopen(SOURCE_DIR "/tests/audio/files/bare.mp3", "rb");
    size_t size = file ? fread(bytes, 1, sizeof bytes, file) : 0;
    return file && fclose(file) == 0 && write_copies(path, bytes, size, 35);
}

// A MOD of one pattern, in which all of 32 channels start a note on every row.
static bool write_module(const char *path, DioError *error) {
    enum { INSTRUMENT = 42, ORDERS = 950, SIGNATURE = 1080, PATTERN = 1084, NOTES = 64 * 32 };
    enum { SAMPLE = PATTERN + 4 * NOTES, SAMPLE_BYTES = 512 };
    (void)error;
    DioRandom random = {1};
    uint8_t bytes[SAMPLE + SAMPLE_BYTES] = {
        [INSTRUMENT] = 1, 0, 0, 16, 0, 0, 1, [ORDERS] = 1, [SIGNATURE] = '3', '2', 'C', 'H'};
    for (int at = PATTERN; at < SAMPLE; at += 4) {
        bytes[at + 1] = (uint8_t)dio_random_int(&random, 113, 255); // the pitch, as a period
        bytes[at + 2] = 0x10;                                       // the instrument
    }
    for (int at = SAMPLE; at < LENGTH(bytes); at++)
        bytes[at] = (uint8_t)dio_random_bits(&random);
    return write_copies(path, bytes, sizeof bytes, 1);
}

typedef struct Jukebox {
    const char *path;
    DioMixer *mixer;
} Jukebox;

static void decode_file(void *context, int step) {
    (void)step;
    DioError error;
    DioSound *sound = dio_sound_load(((Jukebox *)context)->path, &error);
    bench_require(sound, &error);
    dio_sound_release(sound);
}

static void start_music(void *context, int step) {
    (void)step;
    DioMixer *mixer = ((Jukebox *)context)->mixer;
    DioError error;
    DioPlayOptions options = dio_play_options_music();
    dio_mixer_stop(mixer, DIO_GROUP_ALL, 0);
    bench_require(dio_mixer_play(mixer, "music", &options, &error), &error);
}

// A second's worth, as a game asks for it.
static void play_music(void *context, int step) {
    (void)step;
    DioMixer *mixer = ((Jukebox *)context)->mixer;
    for (int frame = 0; frame < 60; frame++) {
        float samples[2 * RATE / 60];
        dio_mixer_update(mixer);
        dio_mixer_mix(mixer, samples, RATE / 60);
    }
}

// `write` makes the file, unless it is NULL.
static void race_format(const Bench *bench, const char *format, const char *path,
                        bool (*write)(const char *, DioError *)) {
    static const struct {
        const char *name;
        void (*run)(void *, int);
    } races[] = {{"decode", decode_file}, {"start", start_music}, {"play-1-s", play_music}};
    for (int i = 0; i < LENGTH(races); i++) {
        char row[64];
        snprintf(row, sizeof row, "sound/%s-%s", format, races[i].name);
        if (!bench_wants(bench, row) || (write == write_wav && i > 0)) // which is not streamed
            continue;
        DioError error = {DIO_ERROR_FILE, "cannot write a sound file"};
        bench_require(!write || write(path, &error), &error);
        Jukebox jukebox = {path, dio_mixer_create(RATE, &error)};
        bench_require(dio_mixer_load_music(jukebox.mixer, "music", path, &error), &error);
        start_music(&jukebox, 0);
        bench_race(bench, row, &(Entrant){.run = races[i].run, .context = &jukebox}, 1, 3);
        dio_mixer_destroy(jukebox.mixer);
    }
}

// ---- Drawing

typedef struct Canvas {
    DioImage frame;
    DioImage picture; // every pixel has a random colour and alpha
    DioPalette *palette;
    DioFont *font;
    char text[SCREENFUL + 1];
} Canvas;

static void blit_whole(void *context, int step) {
    Canvas *canvas = context;
    (void)step;
    dio_draw_image(&canvas->frame, &canvas->picture, 0, 0);
}

static void blit_stretched(void *context, int step) {
    Canvas *canvas = context;
    DioBlit blit = dio_blit(&canvas->picture, (DioRect){0, 0, WIDTH, HEIGHT});
    blit.from = (DioRect){step, 0, 1280, 720};
    blit.tint = DIO_RGBA(255, 200, 100, 200);
    dio_draw_blit(&canvas->frame, &blit);
}

static void fade(void *context, int step) {
    dio_draw_fade(&((Canvas *)context)->frame, DIO_BLACK, 0.1f * (float)(step + 1));
}

// Locking changes the frame, so this includes laying a fresh picture on it.
static void lock_palette(void *context, int step) {
    Canvas *canvas = context;
    blit_whole(canvas, step);
    dio_draw_palette(&canvas->frame, canvas->palette, 1);
}

static void fill_with_text(Canvas *canvas, int size) {
    DioTextStyle style = dio_text_style(canvas->font, size);
    style.wrap_width = WIDTH;
    int zoom = size / DIO_PIXEL_FONT_SIZE, length = SCREENFUL / (zoom * zoom);
    dio_draw_text(&canvas->frame, &style, 0, 0, canvas->text + sizeof canvas->text - 1 - length);
}

static void small_text(void *context, int step) {
    (void)step;
    fill_with_text(context, 10);
}

static void large_text(void *context, int step) {
    (void)step;
    fill_with_text(context, 30);
}

static void race_drawing(const Bench *bench, const char *row, void (*run)(void *, int)) {
    if (!bench_wants(bench, row))
        return;
    DioRandom random = {bench->seed};
    DioError error;
    Canvas *canvas = bench_allocate(1, sizeof *canvas);
    DioColor *pixels = bench_allocate((size_t)WIDTH * HEIGHT, sizeof *pixels);
    canvas->picture = (DioImage){pixels, WIDTH, HEIGHT, WIDTH};
    canvas->font = dio_font_create_builtin(&error);
    bench_require(canvas->font, &error);
    for (int i = 0; i < WIDTH * HEIGHT; i++)
        pixels[i] = dio_random_bits(&random);
    canvas->palette = dio_palette_create(pixels, 32, &error);
    bench_require(canvas->palette, &error);
    for (int i = 0; i < LENGTH(canvas->text) - 1; i++)
        canvas->text[i] =
            (char)(dio_random_int(&random, 0, 5) ? dio_random_int(&random, 'a', 'z') : ' ');
    canvas->frame =
        (DioImage){bench_allocate((size_t)WIDTH * HEIGHT, sizeof *pixels), WIDTH, HEIGHT, WIDTH};
    dio_draw_clear(&canvas->frame, DIO_BLACK);
    bench_race(bench, row, &(Entrant){.run = run, .context = canvas}, 1, 3);
    dio_font_destroy(canvas->font);
    dio_palette_destroy(canvas->palette);
    free(pixels);
    free(canvas->frame.pixels);
    free(canvas);
}

void bench_media(const Bench *bench) {
    race_voices(bench, "sound/256-voices-for-21-ms");
    race_format(bench, "wav", SCRATCH_DIR "/music.wav", write_wav);
    race_format(bench, "ogg", SOURCE_DIR "/games/bunnies/music/title.ogg", NULL);
    race_format(bench, "flac", SCRATCH_DIR "/music.flac", write_flac);
    race_format(bench, "mp3", SCRATCH_DIR "/music.mp3", write_mp3);
    race_format(bench, "mod", SCRATCH_DIR "/music.mod", write_module);
    race_drawing(bench, "2d/alpha-blit", blit_whole);
    race_drawing(bench, "2d/stretched-tinted-blit", blit_stretched);
    race_drawing(bench, "2d/fade", fade);
    race_drawing(bench, "2d/blit-and-palette-lock", lock_palette);
    race_drawing(bench, "text/36000-small-letters", small_text);
    race_drawing(bench, "text/4000-large-letters", large_text);
}
