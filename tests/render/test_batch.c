// A batch's arrays, against a frame of the same world that is converted as batch.h says.
#include "render/reference/sketch.h"
#include "render/stage.h"

#include <stdlib.h>

enum { SHOTS = 2, CLASSES = 6 };

static const uint8_t classes[CLASSES] = {0, 20, 0, 22, 0, 24};

// Exactly as large as they need be, so that the sanitizers see any write past them.
static DioPictures random_pictures(DioRandom *random, int width, int height) {
    size_t area = (size_t)SHOTS * (size_t)width * (size_t)height;
    int wanted = dio_random_int(random, 1, 63) | dio_random_int(random, 0, 31);
    if (dio_random_int(random, 0, 2) == 0) // with no colour, much is skipped
        wanted &= ~3;
    return (DioPictures){width,
                         height,
                         .channels_first = wanted & 32,
                         .rgb = wanted & 1 ? malloc(3 * area) : NULL,
                         .grey = wanted & 2 ? malloc(area) : NULL,
                         .depth = wanted & 4 ? malloc(area * sizeof(float)) : NULL,
                         .max_depth = (float)(3 * dio_random_int(random, 0, 1)),
                         .classes = wanted & 8 ? malloc(area) : NULL,
                         .instances = wanted & 16 ? malloc(area * sizeof(int32_t)) : NULL};
}

static void check_color(const DioPictures *seen, ptrdiff_t shot, ptrdiff_t i, DioColor color) {
    ptrdiff_t area = (ptrdiff_t)seen->width * seen->height;
    const unsigned rgb[] = {color >> 16 & 255, color >> 8 & 255, color & 255};
    for (ptrdiff_t c = 0; seen->rgb && c < 3; c++)
        assert_int_equal(
            seen->rgb[3 * shot * area + (seen->channels_first ? c * area + i : 3 * i + c)], rgb[c]);
    if (seen->grey)
        assert_int_equal(seen->grey[shot * area + i],
                         (77 * rgb[0] + 150 * rgb[1] + 29 * rgb[2] + 128) / 256);
}

static void check_picture(const DioPictures *seen, const DioShot *shots, int shot) {
    const DioFrame *frame = draw(shots->world, shots[shot].camera, seen->width, seen->height);
    ptrdiff_t area = (ptrdiff_t)seen->width * seen->height;
    for (int y = 0; y < seen->height; y++)
        for (int x = 0; x < seen->width; x++) {
            ptrdiff_t i = (ptrdiff_t)y * frame->image.width + x, at = shot * area + i;
            check_color(seen, shot, i, color_at(x, y));
            float most = seen->max_depth > 0 ? seen->max_depth : INFINITY;
            int instance = dio_object_number(shots->world, id_at(x, y));
            assert_true(!seen->depth || seen->depth[at] == fminf(depth_at(x, y), most));
            assert_true(!seen->instances || seen->instances[at] == instance);
            if (seen->classes && instance < CLASSES && (classes[instance] || !instance))
                assert_int_equal(seen->classes[at], classes[instance]);
            else if (seen->classes)
                assert_in_range(seen->classes[at], DIO_SURFACE_WALL, DIO_SURFACE_SPRITE);
        }
}

TEST(every_array_at_any_size_holds_what_a_frame_does) {
    static const int sizes[][2] = {{1, 1},   {64, 64},  {84, 84}, {15, 97},
                                   {17, 33}, {161, 31}, {48, 200}};
    for (uint64_t seed = 0; seed < 84; seed++) {
        DioRandom random = {seed};
        DioRendererOptions options = {.threads = 1 + (int)(seed / 42),
                                      .simd = (DioSimd)(DIO_SIMD_BASE + seed % 3)};
        if (!dio_simd_supported(options.simd))
            continue;
        DioBatch *batch = dio_batch_create(&options, NULL);
        Sketch *sketch = random_sketch(&random, seed % 2 ? WITH_EVERYTHING : WITH_MIPMAPS);
        DioPictures seen = random_pictures(&random, sizes[seed % 7][0], sizes[seed % 7][1]);
        DioShot shots[SHOTS];
        for (int i = 0; i < SHOTS; i++) {
            Shot view = i ? (Shot)dio_random_int(&random, 0, SHOT_COUNT - 1) : SHOT_FIRST;
            shots[i] = (DioShot){sketch->world, random_camera(&random, sketch, view, seen.width),
                                 classes, CLASSES};
        }
        assert_true(dio_batch_draw(batch, shots, SHOTS, &seen, NULL));
        for (int i = 0; i < SHOTS; i++)
            check_picture(&seen, shots, i);
        free(seen.rgb);
        free(seen.grey);
        free(seen.depth);
        free(seen.classes);
        free(seen.instances);
        sketch_destroy(sketch);
        dio_batch_destroy(batch);
    }
    finish(NULL);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_array_at_any_size_holds_what_a_frame_does),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
