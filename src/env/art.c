// The tasks' textures and sprites, so that they need no files.
#include "base/color.h"
#include "base/error.h"
#include "base/maths.h"
#include "env/env.h"

#include <stdlib.h>

enum { SIZE = 32 };

static DioColor shaded(DioColor color, int level) {
    return color_multiply(color, DIO_RGB(level, level, level));
}

// How bright a texel of a pattern is, out of 255. Each stone or board has a shade of its own.
static int brightness(Pattern pattern, int x, int y) {
    static const int widths[] = {16, 16, 32}, heights[] = {8, 16, 8};
    int width = widths[pattern], height = heights[pattern], row = y / height;
    x = (x + (pattern == PATTERN_SLABS ? 0 : row % 2 * width / 2)) % SIZE;
    if (x % width == 0 || y % height == 0)
        return 130;
    DioRandom stone = {(uint64_t)(row * SIZE + x / width)},
              grain = {(uint64_t)(y * SIZE + x + SIZE * SIZE)};
    return dio_random_int(&stone, 195, 240) + dio_random_int(&grain, 0, 15);
}

DioId dio_task_tile(TaskSetup *setup, DioTile tile, Pattern pattern, DioColor color,
                    DioError *error) {
    DioColor pixels[SIZE * SIZE];
    for (int i = 0; i < SIZE * SIZE; i++)
        pixels[i] = shaded(color, brightness(pattern, i % SIZE, i / SIZE));
    tile.texture = dio_texture_create(&(DioImage){pixels, SIZE, SIZE, SIZE}, error);
    DioId id = tile.texture ? dio_tile_add(setup->world, &tile, error) : 0;
    dio_texture_release(tile.texture);
    return id;
}

// A gold ball, a green diamond or a red star. x and y are from -1 to 1.
static DioColor item_texel(DioEnvClass kind, float x, float y) {
    static const DioColor colors[] = {DIO_RGB(255, 215, 40), DIO_RGB(60, 255, 110),
                                      DIO_RGB(255, 50, 50)};
    float a = fabsf(x), b = fabsf(y), radius = sqrtf(x * x + y * y);
    bool spike = min_f(min_f(a, b), 0.7f * fabsf(a - b)) < 0.3f * (1 - radius);
    bool inside = kind == DIO_CLASS_GOAL  ? radius < 1
                  : kind == DIO_CLASS_GEM ? 1.3f * a + b < 1
                                          : radius < 0.6f || spike;
    float from_shine = vec2_length((DioVec2){x + 0.3f, y + 0.3f});
    return inside ? shaded(colors[kind - DIO_CLASS_GOAL], 255 - (int)(70 * from_shine)) : 0;
}

DioId dio_task_item(TaskSetup *setup, DioEnvClass kind, DioError *error) {
    DioColor pixels[SIZE * SIZE];
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++)
            pixels[y * SIZE + x] =
                item_texel(kind, (float)(2 * x + 1) / SIZE - 1, (float)(2 * y + 1) / SIZE - 1);
    DioSprite sprite =
        dio_sprite(dio_texture_create(&(DioImage){pixels, SIZE, SIZE, SIZE}, error), (DioVec3){0});
    sprite.pivot.y = 1.2f; // it floats
    sprite.self_lit = true;
    DioId id = sprite.texture ? dio_sprite_add(setup->world, &sprite, error) : 0;
    dio_texture_release(sprite.texture);
    int number = dio_object_number(setup->world, id);
    uint8_t *classes = id ? realloc(setup->classes, (size_t)number + 1) : NULL;
    if (!classes)
        return id ? dio_out_of_memory(error) : 0;
    while (setup->class_count <= number)
        classes[setup->class_count++] = 0;
    classes[number] = (uint8_t)kind;
    setup->classes = classes;
    return id;
}
