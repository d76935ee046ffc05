#include "render/batch.h"

#include "asset/image.h"
#include "render/renderer.h"

#include <stdlib.h>

typedef struct BatchWorker {
    DioRenderer *renderer;
    int failed_item; // or -1
    DioError error;
} BatchWorker;

struct DioBatch {
    // By item. A renderer keeps the shadows of one world, so where each item has its own, it takes
    // these in turn.
    ARRAY(ShadowCache) shadows;
    ThreadPool *pool;
    int thread_count;
    BatchWorker workers[];
};

int dio_object_number(const DioWorld *world, DioId id) {
    const Object *object = world_object(world, id);
    return object ? (int)(object->age_rank & INT32_MAX) : 0;
}

uint32_t dio_label(const DioShot *shot, const Face *face) {
    const Object *object = face->object;
    uint32_t instance =
        (object->owner == object->id ? object : world_object(shot->world, object->owner))->age_rank;
    uint32_t given =
        shot->classes && (int64_t)instance < shot->class_count ? shot->classes[instance] : 0;
    return instance << CLASS_BITS | (given ? given : (uint32_t)face->surface);
}

DioBatch *dio_batch_create(const DioRendererOptions *options, DioError *error) {
    DioRendererOptions each = options ? *options : (DioRendererOptions){0};
    int threads = dio_count_threads(each.threads, "batch", error);
    if (!threads)
        return NULL;
    DioBatch *batch = dio_allocate(1, sizeof *batch + (size_t)threads * sizeof(BatchWorker), error);
    if (!batch)
        return NULL;
    batch->thread_count = threads;
    each.threads = 1;
    bool ok = true;
    for (int i = 0; ok && i < threads; i++)
        ok = (batch->workers[i].renderer = dio_renderer_create(&each, error)) != NULL;
    if (!ok || !(batch->pool = dio_pool_create(threads, error))) {
        dio_batch_destroy(batch);
        return NULL;
    }
    return batch;
}

void dio_batch_destroy(DioBatch *batch) {
    if (!batch)
        return;
    dio_pool_destroy(batch->pool);
    for (int i = 0; i < batch->thread_count; i++)
        dio_renderer_destroy(batch->workers[i].renderer);
    for (int i = 0; i < batch->shadows.count; i++)
        dio_shadow_cache_free(&batch->shadows.items[i]);
    free(batch->shadows.items);
    free(batch);
}

typedef struct BatchJob {
    DioBatch *batch;
    ShotFn *make;
    void *context;
    const DioPictures *pictures;
    bool many_worlds;
} BatchJob;

static DioPictures pictures_from(const DioPictures *pictures, int index) {
    ptrdiff_t first = (ptrdiff_t)index * pictures->width * pictures->height;
    DioPictures rest = *pictures;
    rest.rgb = rest.rgb ? rest.rgb + 3 * first : NULL;
    rest.grey = rest.grey ? rest.grey + first : NULL;
    rest.depth = rest.depth ? rest.depth + first : NULL;
    rest.classes = rest.classes ? rest.classes + first : NULL;
    rest.instances = rest.instances ? rest.instances + first : NULL;
    return rest;
}

static bool draw_shot(const BatchJob *job, BatchWorker *worker, const DioShot *shot, int index,
                      DioError *error) {
    DioPictures picture = pictures_from(job->pictures, index);
    if (picture.instances && shot->world->objects_added >> (32 - CLASS_BITS))
        return dio_fail(error, DIO_ERROR_LIMIT,
                        "instances are numbered only up to %d, and the world has had more objects",
                        (1 << (32 - CLASS_BITS)) - 1);
    Plan *plan = &worker->renderer->plan;
    bool swaps = job->many_worlds && shot->world->objects[DIO_KIND_LIGHT].count;
    if (swaps)
        SWAP(plan->shadows, job->batch->shadows.items[index]);
    bool drawn = dio_render_picture(worker->renderer, shot, &picture, error);
    if (swaps)
        SWAP(plan->shadows, job->batch->shadows.items[index]);
    return drawn;
}

static void note_failure(BatchWorker *worker, int index, const DioError *error) {
    if (worker->failed_item >= 0 && worker->failed_item < index)
        return;
    worker->failed_item = index;
    worker->error = *error;
}

// Several shots are made and then drawn, as the code for both does not fit the processor's cache.
static void do_items(int first, int end, int thread, void *context) {
    enum { TOGETHER = 16 };
    const BatchJob *job = context;
    BatchWorker *worker = &job->batch->workers[thread];
    DioError error;
    for (; first < end; first += TOGETHER) {
        int count = min_i(end - first, TOGETHER);
        DioShot shots[TOGETHER];
        for (int i = 0; i < count; i++) {
            shots[i].world = NULL;
            if (!job->make(first + i, &shots[i], job->context, &error)) {
                shots[i].world = NULL;
                note_failure(worker, first + i, &error);
            }
        }
        for (int i = 0; i < count && job->pictures; i++)
            if (shots[i].world && !draw_shot(job, worker, &shots[i], first + i, &error))
                note_failure(worker, first + i, &error);
    }
}

bool dio_batch_run(DioBatch *batch, int count, bool many_worlds, ShotFn *make, void *context,
                   const DioPictures *pictures, DioError *error) {
    if (!batch)
        return dio_fail(error, DIO_ERROR_DATA,
                        "the batch is NULL: check what dio_batch_create gave");
    if (pictures && !dio_image_check_size(pictures->width, pictures->height, error))
        return false;
    for (int i = 0; i < batch->thread_count; i++)
        batch->workers[i].failed_item = -1;
    while (many_worlds && batch->shadows.count < count)
        if (!array_push(&batch->shadows, (ShadowCache){0}))
            return dio_out_of_memory(error);
    BatchJob job = {batch, make, context, pictures, many_worlds};
    if (count > 1)
        dio_pool_run(batch->pool, count, do_items, &job);
    else
        do_items(0, count, 0, &job);

    const BatchWorker *first = NULL;
    for (const BatchWorker *worker = batch->workers; worker < batch->workers + batch->thread_count;
         worker++)
        if (worker->failed_item >= 0 && (!first || worker->failed_item < first->failed_item))
            first = worker;
    return !first || (count == 1 ? dio_fail(error, first->error.code, "%s", first->error.message)
                                 : dio_fail(error, first->error.code, "at index %d: %s",
                                            first->failed_item, first->error.message));
}

static bool copy_shot(int index, DioShot *shot, void *context, DioError *error) {
    *shot = (*(const DioShot **)context)[index];
    return world_given(shot->world, error);
}

bool dio_batch_draw(DioBatch *batch, const DioShot *shots, int count, const DioPictures *pictures,
                    DioError *error) {
    if (!pictures || (count > 0 && !shots))
        return dio_fail(error, DIO_ERROR_DATA,
                        "dio_batch_draw needs shots and pictures, and was given NULL");
    bool many_worlds = count > 1 && shots[0].world != shots[1].world;
    return dio_batch_run(batch, count, many_worlds, copy_shot, &shots, pictures, error);
}
