// A renderer shares the strips of a frame among its threads.
#include "render/renderer.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// A smaller frame is done before a second thread could wake and help.
enum { LEAST_PIXELS_TO_SHARE = 200 * 150 };

// NULL if this build or processor lacks the level.
static DrawStripFn *kernel_for(DioSimd simd) {
#ifdef DIO_X86_KERNELS
    if (simd == DIO_SIMD_AVX512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return dio_draw_strip_avx512;
    if (simd == DIO_SIMD_AVX2 && __builtin_cpu_supports("avx2"))
        return dio_draw_strip_avx2;
#endif
    return simd == DIO_SIMD_BASE ? dio_draw_strip_base : NULL;
}

bool dio_simd_supported(DioSimd simd) {
    return simd == DIO_SIMD_AUTO || kernel_for(simd);
}

const char *dio_simd_name(DioSimd simd) {
    static const char *const names[] = {"auto", "base", "avx2", "avx512"};
    return (unsigned)simd <= DIO_SIMD_AVX512 ? names[simd] : "unknown";
}

DioRenderer *dio_renderer_create(const DioRendererOptions *options, DioError *error) {
    DioRendererOptions chosen = options ? *options : (DioRendererOptions){0};
    if (chosen.threads < 0 || chosen.threads > DIO_MAX_THREADS) {
        dio_set_error(error, DIO_ERROR_LIMIT, "a renderer has 1 to %d threads, not %d",
                      DIO_MAX_THREADS, chosen.threads);
        return NULL;
    }
    if (!dio_simd_supported(chosen.simd)) {
        dio_set_error(error, DIO_ERROR_UNSUPPORTED, "this processor has no %s",
                      dio_simd_name(chosen.simd));
        return NULL;
    }
    if (chosen.threads == 0)
        chosen.threads = min_i(dio_core_count(), DIO_MAX_THREADS);
    for (DioSimd simd = DIO_SIMD_AVX512; chosen.simd == DIO_SIMD_AUTO; simd--)
        if (kernel_for(simd))
            chosen.simd = simd;

    DioRenderer *renderer = dio_allocate(
        1, sizeof *renderer + (size_t)chosen.threads * sizeof *renderer->threads, error);
    if (!renderer)
        return NULL;
    renderer->options = chosen;
    renderer->draw_strip = kernel_for(chosen.simd);
    renderer->pool = dio_pool_create(chosen.threads, error);
    if (!renderer->pool) {
        free(renderer);
        return NULL;
    }
    return renderer;
}

void dio_renderer_destroy(DioRenderer *renderer) {
    if (!renderer)
        return;
    dio_pool_destroy(renderer->pool);
    for (int i = 0; i < renderer->options.threads; i++) {
        Scratch *scratch = &renderer->threads[i].scratch;
        free(scratch->backdrop.memory);
        free(scratch->overlays.memory);
        free(scratch->glows.memory);
        free(scratch->shades.memory);
        free(scratch->fragments.memory);
        free(scratch->layer_memory.memory);
        free(scratch->picked.items);
    }
    dio_plan_free(&renderer->plan);
    free(renderer->last_strip.items);
    free(renderer->outline_ids.items);
    free(renderer);
}

DioRendererOptions dio_renderer_options(const DioRenderer *renderer) {
    return renderer ? renderer->options : (DioRendererOptions){0};
}

typedef struct FrameJob {
    DioRenderer *renderer;
    RenderTarget buffers[BUFFER_COUNT];
} FrameJob;

static void draw_strips(int first, int end, int thread, void *context) {
    const FrameJob *frame = context;
    DioRenderer *renderer = frame->renderer;
    const View *view = &renderer->plan.view;
    for (int strip = first; strip < end; strip++) {
        int column = strip * STRIP, width = min_i(view->width - column, STRIP);
        RenderTarget targets[BUFFER_COUNT] = {0};
        for (int i = 0; i < BUFFER_COUNT; i++)
            if (frame->buffers[i].top && width == STRIP)
                targets[i] = (RenderTarget){(uint32_t *)frame->buffers[i].top + column,
                                            frame->buffers[i].stride};
            else if (frame->buffers[i].top)
                targets[i] = (RenderTarget){
                    renderer->last_strip.items + (ptrdiff_t)i * view->height * STRIP, STRIP};

        StripJob job = {&renderer->plan, strip,      0,         view->height,
                        targets[0],      targets[1], targets[2]};
        renderer->draw_strip(&job, &renderer->threads[thread].scratch);

        for (int i = 0; i < BUFFER_COUNT && width < STRIP; i++)
            for (ptrdiff_t y = 0; y < view->height && targets[i].top; y++)
                memcpy((uint32_t *)frame->buffers[i].top + y * frame->buffers[i].stride + column,
                       (uint32_t *)targets[i].top + y * STRIP, (size_t)width * sizeof(uint32_t));
    }
}

bool dio_render(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                const DioFrame *frame, DioError *error) {
    if (!renderer || !world || !camera || !frame)
        return dio_fail(error, DIO_ERROR_DATA, "dio_render needs a %s, and was given NULL",
                        !renderer ? "renderer"
                        : !world  ? "world"
                        : !camera ? "camera"
                                  : "frame");
    DioFrame target = *frame;
    int width = target.image.width, height = target.image.height;
    if (width == 0 || height == 0)
        return true;
    if (!target.image.pixels || target.image.stride < width)
        return dio_fail(error, DIO_ERROR_DATA,
                        "the frame needs pixels, and a stride of at least its width");
    if (!dio_plan_frame(&renderer->plan, world, camera, width, height, (ColumnSpan){0, width},
                        false, error))
        return false;
    if (!array_reserve(&renderer->last_strip, BUFFER_COUNT * STRIP * height))
        return dio_out_of_memory(error);
    if (camera->outlined && !target.ids) {
        if (!array_reserve(&renderer->outline_ids, width * height))
            return dio_out_of_memory(error);
        target.ids = renderer->outline_ids.items;
    }

    FrameJob job = {
        renderer,
        {{target.image.pixels, target.image.stride}, {target.depth, width}, {target.ids, width}}};
    int strips = (width + STRIP - 1) / STRIP;
    if (width * height < LEAST_PIXELS_TO_SHARE)
        draw_strips(0, strips, 0, &job);
    else
        dio_pool_run(renderer->pool, strips, draw_strips, &job);
    if (camera->outlined)
        dio_draw_outline(&renderer->plan, camera, &target);

    bool failed = false;
    for (int i = 0; i < renderer->options.threads; i++) {
        failed |= renderer->threads[i].scratch.out_of_memory;
        renderer->threads[i].scratch.out_of_memory = false;
    }
    return !failed || dio_out_of_memory(error);
}
