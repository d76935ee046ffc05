#include "render/stage.h"

#include <string.h>

DioFrame *draw_with(const DioRendererOptions *options, const DioWorld *world,
                    const DioCamera *camera, int width, int height) {
    DioRenderer *renderer =
        dio_renderer_create(options ? options : &(DioRendererOptions){.threads = 1}, NULL);
    DioFrame *frame = dio_frame_create(width, height, DIO_FRAME_DEPTH | DIO_FRAME_IDS, NULL);
    DioError error;
    assert_true(renderer && frame);
    if (!dio_render(renderer, world, camera, frame, &error))
        fail_msg("%s", error.message);
    dio_renderer_destroy(renderer);
    return frame;
}

static struct {
    const DioWorld *world;
    DioCamera camera;
    DioFrame *frame;
} last;

const DioFrame *draw(const DioWorld *world, DioCamera camera, int width, int height) {
    DioFrame *frame = draw_with(NULL, world, &camera, width, height);
    dio_frame_destroy(last.frame);
    last.world = world;
    last.camera = camera;
    return last.frame = frame;
}

void finish(DioWorld *world) {
    dio_world_destroy(world);
    dio_frame_destroy(last.frame);
    last.frame = NULL;
}

static int index_of(int x, int y, int stride) {
    assert_true(x >= 0 && x < last.frame->image.width && y >= 0 && y < last.frame->image.height);
    return y * stride + x;
}

DioColor color_at(int x, int y) {
    return last.frame->image.pixels[index_of(x, y, last.frame->image.stride)];
}

float depth_at(int x, int y) {
    return last.frame->depth[index_of(x, y, last.frame->image.width)];
}

DioId id_at(int x, int y) {
    return last.frame->ids[index_of(x, y, last.frame->image.width)];
}

static int count_equal(const uint32_t *values, int stride, uint32_t wanted) {
    int count = 0;
    for (int y = 0; y < last.frame->image.height; y++)
        for (int x = 0; x < last.frame->image.width; x++)
            count += values[y * stride + x] == wanted;
    return count;
}

int count_color(DioColor color) {
    return count_equal(last.frame->image.pixels, last.frame->image.stride, color);
}

int count_id(DioId id) {
    return count_equal(last.frame->ids, last.frame->image.width, id);
}

DioPick pick_at(int x, int y) {
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    DioPick pick = dio_pick(renderer, last.world, &last.camera, last.frame->image.width,
                            last.frame->image.height, x, y);
    dio_renderer_destroy(renderer);
    return pick;
}

DioColor color_of(DioVec3 point) {
    DioVec3 screen;
    assert_true(dio_camera_project(&last.camera, last.frame->image.width, last.frame->image.height,
                                   point, &screen));
    return color_at((int)screen.x, (int)screen.y);
}

bool same_frames(const DioFrame *a, const DioFrame *b) {
    size_t width = (size_t)a->image.width, count = width * (size_t)a->image.height;
    for (ptrdiff_t y = 0; y < a->image.height; y++)
        if (memcmp(a->image.pixels + y * a->image.stride, b->image.pixels + y * b->image.stride,
                   width * sizeof(DioColor)) != 0)
            return false;
    return memcmp(a->depth, b->depth, count * sizeof *a->depth) == 0 &&
           memcmp(a->ids, b->ids, count * sizeof *a->ids) == 0;
}

bool all_renderers_agree(const DioWorld *world, const DioCamera *camera, const DioFrame *frame) {
    static const DioRendererOptions choices[] = {
        {1, DIO_SIMD_BASE}, {2, DIO_SIMD_AVX2}, {3, DIO_SIMD_AVX512}, {5, DIO_SIMD_BASE}};
    bool agree = true;
    for (size_t i = 0; i < sizeof choices / sizeof *choices; i++) {
        if (!dio_simd_supported(choices[i].simd))
            continue;
        DioFrame *other =
            draw_with(&choices[i], world, camera, frame->image.width, frame->image.height);
        if (!same_frames(frame, other)) {
            print_error("  %s with %d threads draws other bits\n", dio_simd_name(choices[i].simd),
                        choices[i].threads);
            agree = false;
        }
        dio_frame_destroy(other);
    }
    return agree;
}
