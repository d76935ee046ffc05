// The figure is a heap of balls, drawn from each side.
#include "asset/figure.h"

#include "asset/image.h"
#include "base/array.h"
#include "base/color.h"
#include "base/maths.h"

enum { WIDTH = 28, HEIGHT = 46, DIRECTIONS = 8, STRIDES = 6, FRAMES = 1 + STRIDES };

typedef struct Ball {
    float ahead, aside, up, radius; // pixels; with an `aside` there is one on each side
    float swing;                    // how far a stride takes it ahead
    DioColor color;
} Ball;

static const Ball balls[] = {
    {1, 3, 3.4f, 2.7f, 4.5f, 0xff5a3a2e}, // shoes
    {0, 3, 7, 2.6f, 3, 0xff33477a},       // legs
    {0, 2.8f, 10.5f, 3.1f, 1.5f, 0xff33477a},
    {0, 0, 16, 6.3f, 0, 0xffe0523c}, // coat
    {0, 0, 20, 5.8f, 0, 0xffe0523c},
    {-5.5f, 0, 19, 4, 0, 0xffd9a441},    // pack
    {0, 6.3f, 21, 2.5f, -1, 0xffe0523c}, // arms
    {0, 7.6f, 17.5f, 2.2f, -2.5f, 0xffe0523c},
    {0.5f, 8, 14, 2, -4, 0xfff6c89f},      // hands
    {0.5f, 0, 31.5f, 7, 0, 0xfff6c89f},    // head
    {-1, 0, 33.5f, 7.4f, 0, 0xff6b3f2a},   // hair
    {6.2f, 2.8f, 31, 1.2f, 0, 0xff1c1826}, // eyes
};

typedef struct Sample {
    float depth;
    DioColor color;
} Sample;

// Keeps the ball's surface at a pixel, if that is the nearest so far. `at` is the pixel's place
// beside the ball's centre, and in z how near the centre is.
static void touch(Sample *sample, const Ball *ball, DioVec3 at) {
    float square = ball->radius * ball->radius - at.x * at.x - at.y * at.y;
    if (square < 0 || at.z + sqrtf(square) <= sample->depth)
        return;
    float facing = (at.y - 0.6f * at.x + sqrtf(square)) / ball->radius;
    DioVec3 color = vec3_scale(color_to_vec3(ball->color), facing > 1.1f   ? 255.f
                                                           : facing > 0.3f ? 220.f
                                                                           : 170.f);
    *sample = (Sample){at.z + sqrtf(square), DIO_RGB(color.x, color.y, color.z)};
}

static void draw_pose(const DioImage *image, float angle, float stride) {
    DioVec2 ahead = {dio_sin(angle), dio_cos(angle)}; // to the right, and towards the viewer
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) {
            Sample sample = {-INFINITY, 0};
            for (int i = 0; i < 2 * COUNT_OF(balls); i++) {
                const Ball *ball = &balls[i / 2];
                float side = i % 2 ? -1 : 1;
                DioVec2 centre = vec2_turn(
                    (DioVec2){ball->ahead + ball->swing * stride * side, ball->aside * side},
                    ahead);
                touch(&sample, ball,
                      (DioVec3){(float)x + 0.5f - WIDTH / 2.f - centre.x,
                                HEIGHT - 0.5f - (float)y - ball->up, centre.y});
            }
            image_row(image, y)[x] = sample.color;
        }
}

static void outline(const DioImage *image) {
    const DioColor ink = 0xff16121e;
    const ptrdiff_t around[] = {-1, 1, -image->stride, image->stride};
    for (int y = 1; y < HEIGHT - 1; y++)
        for (int x = 1; x < WIDTH - 1; x++) {
            DioColor *pixel = &image_row(image, y)[x];
            for (int i = 0; i < COUNT_OF(around) && *pixel && *pixel != ink; i++)
                if (!pixel[around[i]])
                    pixel[around[i]] = ink;
        }
}

DioSheet *dio_figure_create(DioError *error) {
    DioImage *image = dio_image_create(FRAMES * WIDTH, DIRECTIONS * HEIGHT, error);
    if (!image)
        return NULL;
    DioAnimationStep steps[FRAMES];
    for (int frame = 0; frame < FRAMES; frame++) {
        steps[frame] = (DioAnimationStep){frame, 0.08f};
        for (int direction = 0; direction < DIRECTIONS; direction++) {
            DioImage pose =
                dio_image_crop(image, (DioRect){frame * WIDTH, direction * HEIGHT, WIDTH, HEIGHT});
            draw_pose(&pose, 45 * (float)direction, dio_sin(360 * (float)frame / STRIDES));
            outline(&pose);
        }
    }
    DioSheet *sheet =
        dio_sheet_create(image, (DioSheetLayout){WIDTH, HEIGHT, DIRECTIONS, false}, error);
    dio_image_destroy(image);
    if (sheet && dio_sheet_add_animation(sheet, "idle", steps, 1, true, error) &&
        dio_sheet_add_animation(sheet, "walk", steps + 1, STRIDES, true, error))
        return sheet;
    dio_sheet_release(sheet);
    return NULL;
}
