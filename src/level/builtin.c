// The pictures that a level gets without any file: grass, and a marker for objects.
#include "base/maths.h"
#include "level/plans.h"

enum { GRASS_SIZE = 64, PATCH_SIZE = 16, PATCHES = GRASS_SIZE / PATCH_SIZE };

// From deep shade to a sunlit tip.
static const DioColor greens[] = {0xff2c5f2e, 0xff366f33, 0xff417f38, 0xff4c8d3d,
                                  0xff5a9b43, 0xff70ae4c, 0xff8cc259};

// Smooth noise from 0 to 1 that repeats with the texture.
static float lushness(float corners[PATCHES][PATCHES], int x, int y) {
    int left = x / PATCH_SIZE, right = (left + 1) % PATCHES;
    const float *above = corners[y / PATCH_SIZE], *below = corners[(y / PATCH_SIZE + 1) % PATCHES];
    float across = smoothstep((float)(x % PATCH_SIZE) / PATCH_SIZE);
    return lerp(lerp(above[left], above[right], across), lerp(below[left], below[right], across),
                smoothstep((float)(y % PATCH_SIZE) / PATCH_SIZE));
}

static void plot_green(DioImage *image, int x, int y, int shade) {
    image->pixels[(y & (GRASS_SIZE - 1)) * GRASS_SIZE + (x & (GRASS_SIZE - 1))] =
        greens[clamp_i(shade, 0, COUNT_OF(greens) - 1)];
}

static void paint_grass(DioImage *image) {
    DioRandom random = {7};
    float corners[PATCHES][PATCHES];
    for (int i = 0; i < PATCHES * PATCHES; i++)
        corners[i / PATCHES][i % PATCHES] = dio_random_float(&random, 0, 1);
    for (int y = 0; y < GRASS_SIZE; y++)
        for (int x = 0; x < GRASS_SIZE; x++)
            plot_green(
                image, x, y,
                (int)(1.9f + 0.7f * lushness(corners, x, y) + dio_random_float(&random, 0, 1)));
    // Each blade leans a little, and lightens from a dark root to its tip.
    for (int blade = 0; blade < 300; blade++) {
        int x = dio_random_int(&random, 0, GRASS_SIZE - 1);
        int y = dio_random_int(&random, 0, GRASS_SIZE - 1);
        int lean = dio_random_int(&random, -1, 1);
        int length = (int)(2 + lushness(corners, x, y) + dio_random_float(&random, 0, 1.6f));
        plot_green(image, x, y + 1, length > 3 ? 0 : 1);
        for (int i = 0; i < length; i++)
            plot_green(image, x + lean * (i / 2), y - i, 3 + i);
    }
}

// How far a point is inside a map pin that stands in a unit square: a ball on a spike.
static float inside_pin(DioVec2 point, DioVec2 head, float radius) {
    DioVec2 offset = vec2_sub(point, head);
    float sine = radius / (1 - head.y), cosine = sqrtf(1 - sine * sine);
    float distance = vec2_length(offset);
    return offset.y > sine * distance ? (1 - point.y) * sine - fabsf(offset.x) * cosine
                                      : radius - distance;
}

static void paint_marker(DioImage *image) {
    static const DioColor outline = 0xff3b1633;
    static const DioColor reds[] = {0xffb02a4c, 0xffe2444e, 0xffff7560, 0xfffff1dc};
    const DioVec2 head = {0.5f, 0.35f}, shine = {0.35f, 0.19f};
    float pixel = 1 / (float)image->width;
    for (int y = 0; y < image->height; y++)
        for (int x = 0; x < image->width; x++) {
            DioVec2 point = {((float)x + 0.5f) * pixel, ((float)y + 0.5f) * pixel};
            float inside = inside_pin(point, head, 0.34f) + pixel / 4;
            float glare = vec2_length(vec2_sub(point, shine));
            bool eye = vec2_length(vec2_sub(point, head)) < 0.12f;
            int shade = eye ? 3 : (glare < 0.16f) + (glare < 0.45f);
            if (inside > 0)
                image->pixels[y * image->width + x] =
                    inside < max_f(pixel, 0.035f) ? outline : reds[shade];
        }
}

static DioTexture *painted(Loader *loader, int size, void (*paint)(DioImage *)) {
    DioImage *image = dio_image_create(size, size, NULL);
    if (image)
        paint(image);
    DioTexture *texture = image ? dio_texture_create(image, NULL) : NULL;
    dio_image_destroy(image);
    dio_allocated(loader, texture);
    return texture;
}

DioTexture *dio_grass(LevelBuilder *builder) {
    if (!builder->grass)
        builder->grass = painted(builder->loader, GRASS_SIZE, paint_grass);
    return builder->grass;
}

// It is painted at the level's own resolution and not scaled, so that a game can swap the picture
// and nothing else. It is 5/8 of a unit high, which reaches above eye level.
DioTexture *dio_marker(LevelBuilder *builder) {
    float texels = dio_world_settings(builder->level->world).texels;
    if (!builder->marker)
        builder->marker =
            painted(builder->loader, (int)clamp_f(texels * 5 / 8, 4, 1024), paint_marker);
    return builder->marker;
}
