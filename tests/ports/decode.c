// Prints, as JSON, a hash of what each file in the working folder decodes to, or its error. Other
// platforms get pared-down builds of the libraries, and the games use only some formats.
#include <diorama/diorama.h>

#include <stdio.h>

typedef uint64_t DecodeFn(const char *path, DioError *error);

static uint64_t hash_picture(const char *path, DioError *error) {
    DioImage *image = dio_image_load(path, error);
    uint64_t hash = 0;
    for (int y = 0; image && y < image->height; y++)
        hash = dio_hash(hash, image->pixels + (ptrdiff_t)y * image->stride,
                        (size_t)image->width * sizeof(DioColor));
    dio_image_destroy(image);
    return hash;
}

static uint64_t hash_sound(const char *path, DioError *error) {
    float samples[2 * 2000] = {0};
    DioMixer *mixer = dio_mixer_create(48000, error);
    if (mixer && dio_mixer_load(mixer, "it", path, error)) {
        dio_mixer_play(mixer, "it", NULL, error);
        dio_mixer_mix(mixer, samples, 2000);
    }
    dio_mixer_destroy(mixer);
    return dio_hash(0, samples, sizeof samples);
}

static uint64_t hash_font(const char *path, DioError *error) {
    DioColor pixels[200 * 30] = {0};
    DioFont *font = dio_font_load(path, error);
    if (font) {
        DioTextStyle style = dio_text_style(font, 17);
        dio_draw_text(&(DioImage){pixels, 200, 30, 200}, &style, 0, 0, "AVid façade, Ж");
    }
    dio_font_destroy(font);
    return dio_hash(0, pixels, sizeof pixels);
}

int main(void) {
    static const struct {
        const char *path;
        DecodeFn *decode;
    } files[] = {{"whole.jpg", hash_picture}, {"cut.jpg", hash_picture}, {"cut.png", hash_picture},
                 {"runs.bmp", hash_picture},  {"tone.wav", hash_sound},  {"face.ttf", hash_font}};
    for (size_t i = 0; i < sizeof files / sizeof *files; i++) {
        DioError error = {0};
        uint64_t hash = files[i].decode(files[i].path, &error);
        printf("%c\"%s\": ", i ? ',' : '{', files[i].path);
        if (error.code)
            printf("\"%s\"", error.message);
        else
            printf("%u", (unsigned)hash);
    }
    puts("}");
    return 0;
}
