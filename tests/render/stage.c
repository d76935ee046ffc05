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
