// Sound, 2D drawing and text.
#include "bench.h"

#include <stdlib.h>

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
    race_drawing(bench, "2d/alpha-blit", blit_whole);
    race_drawing(bench, "2d/stretched-tinted-blit", blit_stretched);
    race_drawing(bench, "2d/fade", fade);
    race_drawing(bench, "2d/blit-and-palette-lock", lock_palette);
    race_drawing(bench, "text/36000-small-letters", small_text);
    race_drawing(bench, "text/4000-large-letters", large_text);
}
