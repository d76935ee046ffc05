// A renderer shares the strips of a frame among its threads.
#include "render/renderer.h"

#include "base/error.h"

#include <stdlib.h>
#include <string.h>

// A smaller frame is done before a second thread could wake and help.
enum { LEAST_PIXELS_TO_SHARE = 200 * 150 };

// Of a whole frame. A larger one is quicker to write past the caches.
enum { MOST_CACHED_BYTES = 8 << 20 };

// NULL if this build or processor lacks the level.
static const Kernel *kernel_for(DioSimd simd) {
#ifdef DIO_X86_KERNELS
    if (simd == DIO_SIMD_AVX512 && __builtin_cpu_supports("avx512f") &&
        __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
        __builtin_cpu_supports("avx512vl"))
        return &dio_kernel_avx512;
    if (simd == DIO_SIMD_AVX2 && __builtin_cpu_supports("avx2"))
        return &dio_kernel_avx2;
#endif
    return simd == DIO_SIMD_BASE ? &dio_kernel_base : NULL;
}

bool dio_simd_supported(DioSimd simd) {
    return simd == DIO_SIMD_AUTO || kernel_for(simd);
}

const char *dio_simd_name(DioSimd simd) {
    static const char *const names[] = {"auto", "base", "avx2", "avx512"};
    return (unsigned)simd <= DIO_SIMD_AVX512 ? names[simd] : "unknown";
}

int dio_count_threads(int wanted, const char *owner, DioError *error) {
    if (wanted < 0 || wanted > DIO_MAX_THREADS)
        return dio_fail(error, DIO_ERROR_LIMIT, "a %s has 1 to %d threads, not %d", owner,
                        DIO_MAX_THREADS, wanted);
    return wanted ? wanted : min_i(dio_core_count(), DIO_MAX_THREADS);
}

DioRenderer *dio_renderer_create(const DioRendererOptions *options, DioError *error) {
    DioRendererOptions chosen = options ? *options : (DioRendererOptions){0};
    if (!(chosen.threads = dio_count_threads(chosen.threads, "renderer", error)))
        return NULL;
    if (!dio_simd_supported(chosen.simd)) {
        dio_set_error(error, DIO_ERROR_UNSUPPORTED, "this processor has no %s",
                      dio_simd_name(chosen.simd));
        return NULL;
    }
    for (DioSimd simd = DIO_SIMD_AVX512; chosen.simd == DIO_SIMD_AUTO; simd--)
        if (kernel_for(simd))
            chosen.simd = simd;

    DioRenderer *renderer = dio_allocate(
        1, sizeof *renderer + (size_t)chosen.threads * sizeof *renderer->threads, error);
    if (!renderer)
        return NULL;
    renderer->options = chosen;
    renderer->kernel = kernel_for(chosen.simd);
    renderer->pool = dio_pool_create(chosen.threads, error);
    if (!renderer->pool) {
        free(renderer);
        return NULL;
    }
    return renderer;
}

static void free_scratch(const Scratch *scratch) {
    for (const StripLists *lists = scratch->lists; lists < scratch->lists + GROUP; lists++) {
        void *arrays[] = {lists->backdrop.memory, lists->overlays.memory,  lists->cuts.memory,
                          lists->layers.items,    lists->layer_bits.items, lists->painters.memory,
                          lists->lights.memory,   lists->shadows.memory,   lists->decals.memory,
                          lists->planes.memory};
        for (int i = 0; i < COUNT_OF(arrays); i++)
            free(arrays[i]);
    }
    void *arrays[] = {scratch->patches.memory,    scratch->translucents.memory,
                      scratch->blend_order.items, scratch->sky_row.memory,
                      scratch->sky_runs.items,    scratch->picked.items};
    for (int i = 0; i < COUNT_OF(arrays); i++)
        free(arrays[i]);
}

void dio_renderer_destroy(DioRenderer *renderer) {
    if (!renderer)
        return;
    dio_pool_destroy(renderer->pool);
    for (int i = 0; i < renderer->options.threads; i++)
        free_scratch(&renderer->threads[i].scratch);
    dio_plan_free(&renderer->plan);
    free(renderer->last_strip.items);
    free(renderer->written.items);
    free(renderer->outline_ids.items);
    free(renderer);
}

DioRendererOptions dio_renderer_options(const DioRenderer *renderer) {
    return renderer ? renderer->options : (DioRendererOptions){0};
}

typedef struct FrameJob {
    DioRenderer *renderer;
    RenderTarget targets[BUFFER_COUNT];
    Streaming streaming;
    const DioPictures *picture;
} FrameJob;

static StripJob strip_job(const FrameJob *frame, int strip) {
    DioRenderer *renderer = frame->renderer;
    const View *view = &renderer->plan.view;
    int column = strip * STRIP;
    bool whole = column + STRIP <= view->width;
    StripJob job = {.plan = &renderer->plan,
                    .strip = strip,
                    .end_row = view->height,
                    .picture = frame->picture,
                    .written = renderer->written.items + (ptrdiff_t)strip * band_count(view),
                    .streaming = whole ? frame->streaming : STREAM_NONE};
    for (int i = 0; i < BUFFER_COUNT; i++) {
        RenderTarget buffer = frame->targets[i];
        if (buffer.top && whole)
            job.targets[i] = (RenderTarget){(uint32_t *)buffer.top + column, buffer.stride};
        else if (buffer.top)
            job.targets[i] = (RenderTarget){
                renderer->last_strip.items + (ptrdiff_t)i * view->height * STRIP, STRIP};
    }
    return job;
}

// Copies in what is on the frame of a strip that overhangs it.
static void copy_last_strip(const FrameJob *frame, const StripJob *job) {
    const View *view = &job->plan->view;
    int column = job->strip * STRIP, width = view->width - column;
    for (int i = 0; i < BUFFER_COUNT && width < STRIP; i++)
        for (ptrdiff_t y = 0; y < view->height && job->targets[i].top; y++)
            memcpy((uint32_t *)frame->targets[i].top + y * frame->targets[i].stride + column,
                   (uint32_t *)job->targets[i].top + y * STRIP, (size_t)width * sizeof(uint32_t));
}

static void draw_strips(int first, int end, int thread, void *context) {
    const FrameJob *frame = context;
    DioRenderer *renderer = frame->renderer;
    for (int strip = first; strip < end;) {
        StripJob jobs[GROUP];
        int count = 0;
        do
            jobs[count++] = strip_job(frame, strip++);
        while (strip < end && strip % GROUP);
        renderer->kernel->draw_strips(jobs, count, &renderer->threads[thread].scratch);
        copy_last_strip(frame, &jobs[count - 1]);
    }
}

static void draw_sky(int first, int end, int thread, void *context) {
    const FrameJob *frame = context;
    DioRenderer *renderer = frame->renderer;
    for (int band = first; band < end; band++)
        renderer->kernel->draw_sky(&(SkyJob){&renderer->plan, band, frame->targets,
                                             renderer->written.items, frame->streaming},
                                   &renderer->threads[thread].scratch);
}

// Buffers that the caches could not keep anyway are written past them, which saves reading them in.
// But memory takes them no faster from several threads than from one. So then the colours go
// through the caches if they fit, while the rest stream.
static Streaming choose_streaming(const RenderTarget targets[BUFFER_COUNT], int height,
                                  int threads) {
    ptrdiff_t bytes[BUFFER_COUNT], total = 0;
    for (int i = 0; i < BUFFER_COUNT; i++) {
        if (!targets[i].top || (uintptr_t)targets[i].top % CACHE_LINE || targets[i].stride % STRIP)
            return STREAM_NONE;
        total += bytes[i] = targets[i].stride * height * (ptrdiff_t)sizeof(uint32_t);
    }
    if (total <= MOST_CACHED_BYTES)
        return STREAM_NONE;
    return threads > 1 && bytes[BUFFER_COLOR] <= MOST_CACHED_BYTES ? STREAM_ALL_BUT_COLOR
                                                                   : STREAM_ALL;
}

static void share(FrameJob *job, ParallelFn *work, int count) {
    const View *view = &job->renderer->plan.view;
    if (view->width * view->height < LEAST_PIXELS_TO_SHARE)
        work(0, count, 0, job);
    else
        dio_pool_run(job->renderer->pool, count, work, job);
}

// False if any thread ran out of memory in this frame.
static bool check_memory(DioRenderer *renderer, DioError *error) {
    bool failed = false;
    for (int i = 0; i < renderer->options.threads; i++) {
        failed |= renderer->threads[i].scratch.out_of_memory;
        renderer->threads[i].scratch.out_of_memory = false;
    }
    return !failed || dio_out_of_memory(error);
}

static bool start_frame(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                        int width, int height, DioError *error) {
    const View *view = &renderer->plan.view;
    return dio_plan_frame(&renderer->plan, world, camera, width, height, (ColumnSpan){0, width},
                          false, error) &&
           (array_reserve(&renderer->written, strip_count(view) * band_count(view)) ||
            dio_out_of_memory(error));
}

bool dio_render_picture(DioRenderer *renderer, const DioShot *shot, const DioPictures *picture,
                        DioError *error) {
    renderer->plan.labels = shot;
    bool planned =
        start_frame(renderer, shot->world, &shot->camera, picture->width, picture->height, error);
    if (planned)
        share(&(FrameJob){.renderer = renderer, .picture = picture}, draw_strips,
              strip_count(&renderer->plan.view));
    renderer->plan.labels = NULL;
    return planned && check_memory(renderer, error);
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
    if (!start_frame(renderer, world, camera, width, height, error))
        return false;
    int strips = strip_count(&renderer->plan.view), bands = band_count(&renderer->plan.view);
    if (!array_reserve(&renderer->last_strip, BUFFER_COUNT * STRIP * height))
        return dio_out_of_memory(error);
    if (camera->outlined && !target.ids) {
        if (!array_reserve(&renderer->outline_ids, width * height))
            return dio_out_of_memory(error);
        target.ids = renderer->outline_ids.items;
    }

    FrameJob job = {.renderer = renderer,
                    {{.top = target.image.pixels, target.image.stride},
                     {.top = target.depth, width},
                     {.top = target.ids, width}}};
    job.streaming = choose_streaming(job.targets, height, renderer->options.threads);
    share(&job, draw_strips, strips);
    int unfinished = 0;
    for (int i = 0; i < strips * bands; i++)
        unfinished += renderer->written.items[i] != UINT32_MAX;
    // A frame that is mostly sky waits on memory even with one thread.
    if (job.streaming == STREAM_ALL && unfinished > strips * bands * 3 / 4)
        job.streaming = STREAM_ALL_BUT_COLOR;
    if (unfinished)
        share(&job, draw_sky, bands);
    if (camera->outlined)
        dio_draw_outline(&renderer->plan, camera, &target);
    return check_memory(renderer, error);
}
