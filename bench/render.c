// The renderer's rows. Diorama writes colour, depth and ids at 1920 x 1080 unless a row says not.
#include "bench.h"
#include "peers/llvmpipe.h"
#include "peers/raycaster.h"
#include "scenes/scenes.h"

#include <stdio.h>
#include <string.h>

// A row's target against an entrant that it is only shown beside.
#define SHOWN (-1.0)

typedef struct Row {
    const char *name;
    Recipe recipe;
    int width, height;
    DioSimd simd;
    bool moving;     // lights and sprites move in every frame; llvmpipe has still lights alone
    bool color_only; // no depth or ids
    // Targets. An entrant with none does not run.
    double llvmpipe, raycaster, writing, one_thread;
    double baseline; // against Diorama itself on `baseline_recipe`
    Recipe baseline_recipe;
} Row;

#define LIT .lights = 16
#define ROOM .layout = LAYOUT_ROOM, .size = 12, .boxes = 40

static const Row rows[] = {
    {"maze/unlit", .llvmpipe = 5, .raycaster = 2, .writing = SHOWN, .one_thread = 1.8},
    {"maze/unlit-color-only", .color_only = true, .raycaster = SHOWN, .writing = SHOWN},
    {"maze/lit", {LIT}, .llvmpipe = 10, .one_thread = 1.8},
    {"maze/lit-avx2", {LIT}, .simd = DIO_SIMD_AVX2, .llvmpipe = 7},
    {"maze/lit-base", {LIT}, .simd = DIO_SIMD_BASE, .llvmpipe = SHOWN},
    {"maze/moving", {LIT}, .moving = true, .llvmpipe = 2.5},
    {"maze/moving-100-sprites", {LIT, .sprites = 100}, .moving = true, .llvmpipe = 4},
    {"maze/lit-320x240", {LIT}, 320, 240, .llvmpipe = 6, .one_thread = 1},
    {"maze/lit-160x120", {LIT}, 160, 120, .llvmpipe = 6, .one_thread = 1},
    {"room/40-boxes", {ROOM}, .llvmpipe = 6},
    {"room/lit", {ROOM, .lights = 4}, .llvmpipe = SHOWN},
    {"room/warp", {ROOM, .effect = EFFECT_WARP}, .llvmpipe = SHOWN},
    {"room/glide", {ROOM, .effect = EFFECT_GLIDE}, .llvmpipe = SHOWN},
    {"room/terraces", {.layout = LAYOUT_TERRACES, .effect = EFFECT_ABOVE}, .llvmpipe = SHOWN},
    {"wide/lit-3840x2160", {LIT}, 3840, 2160, .llvmpipe = SHOWN, .writing = SHOWN},
    {"wide/far-field", {.layout = LAYOUT_FIELD, .size = 256}, .llvmpipe = SHOWN},
    {"wide/1024-pixel-textures", {.texture_size = 1024}, .llvmpipe = SHOWN},
    {"wide/odd-textures", {.texture_size = 173}, .llvmpipe = SHOWN},
    {"wide/wall-fills-screen", {.layout = LAYOUT_WALL}, .llvmpipe = SHOWN},
    {"wide/8-see-through-layers", {.layout = LAYOUT_PANES, .size = 9}, .llvmpipe = SHOWN},
    {"wide/varied-heights", {.layout = LAYOUT_TERRACES}, .llvmpipe = SHOWN},
    {"wide/fog", {.effect = EFFECT_FOG}, .llvmpipe = SHOWN},
    {"many/10000-sprites",
     {.layout = LAYOUT_FIELD, .size = 96, .sprites = 10000},
     .llvmpipe = SHOWN,
     .baseline = 0.1,
     .baseline_recipe = {.layout = LAYOUT_FIELD, .size = 96, .sprites = 1000}},
    {"many/5000-shapes",
     {.layout = LAYOUT_FIELD, .size = 96, .boxes = 5000},
     .llvmpipe = SHOWN,
     .baseline = 0.1,
     .baseline_recipe = {.layout = LAYOUT_FIELD, .size = 96, .boxes = 500}},
    {"many/1000-lights-512x512",
     {.size = 512, LIT, .far_lights = 984},
     .baseline = 1 / 1.2,
     .baseline_recipe = {LIT}},
    {"many/4096x4096-cells", {.size = 4096}, .baseline = 1 / 1.2},
};

// ---- Entrants

typedef struct Job {
    const Scene *scene;
    DioFrame *frame;
    bool moving;
    DioRenderer *renderer;
    Llvmpipe *llvmpipe;
    Raycaster *raycaster;
} Job;

static void draw_diorama(void *context, int step) {
    const Job *job = context;
    if (job->moving)
        scene_stir(job->scene, step);
    DioError error;
    bench_require(dio_render(job->renderer, job->scene->world, &job->scene->cameras[step],
                             job->frame, &error),
                  &error);
}

static void draw_llvmpipe(void *context, int step) {
    const Job *job = context;
    llvmpipe_draw(job->llvmpipe, &job->scene->cameras[step]);
}

static void draw_raycaster(void *context, int step) {
    const Job *job = context;
    raycaster_draw(job->raycaster, &job->scene->cameras[step], &job->frame->image);
}

static void only_write(void *context, int step) {
    const DioFrame *frame = ((const Job *)context)->frame;
    size_t height = (size_t)frame->image.height, count = (size_t)frame->image.width * height;
    memset(frame->image.pixels, step + 1, (size_t)frame->image.stride * height * sizeof(DioColor));
    if (frame->depth)
        memset(frame->depth, step + 1, count * sizeof *frame->depth);
    if (frame->ids)
        memset(frame->ids, step + 1, count * sizeof *frame->ids);
}

static void pick_many(void *context, int step) {
    const Job *job = context;
    DioRandom random = {(uint64_t)step};
    for (int i = 0; i < 100; i++) {
        int x = dio_random_int(&random, 0, 1919), y = dio_random_int(&random, 0, 1079);
        dio_pick(job->renderer, job->scene->world, &job->scene->cameras[step], 1920, 1080, x, y);
    }
}

// ---- Races

typedef struct Race {
    Entrant entrants[6];
    Job jobs[6];
    int count;
} Race;

static void enter(Race *race, Entrant entrant, Job job) {
    race->jobs[race->count] = job;
    entrant.context = &race->jobs[race->count];
    race->entrants[race->count++] = entrant;
}

static DioRenderer *create_renderer(int threads, DioSimd simd) {
    DioError error;
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){threads, simd}, &error);
    bench_require(renderer, &error);
    return renderer;
}

static void save_shot(const Bench *bench, const char *row, const Entrant *entrant) {
    const Job *job = entrant->context;
    entrant->run(entrant->context, SCENE_CAMERAS / 4);
    if (job->llvmpipe)
        llvmpipe_read(job->llvmpipe, &job->frame->image);
    char path[4096];
    snprintf(path, sizeof path, "%s/%s.%s.png", bench->shots, strchr(row, '/') + 1, entrant->name);
    DioError error;
    bench_require(dio_image_save_png(&job->frame->image, path, &error), &error);
}

static void run_row(const Bench *bench, const Row *row) {
    int width = row->width ? row->width : 1920, height = row->height ? row->height : 1080;
    DioSimd simd = row->simd ? row->simd : bench->simd;
    bool threaded = bench->threads > 1;
    DioError error;
    DioFrame *frame = dio_frame_create(
        width, height, row->color_only ? DIO_FRAME_COLOR : DIO_FRAME_DEPTH | DIO_FRAME_IDS, &error);
    bench_require(frame, &error);

    Scene scene = scene_create(row->recipe, bench->seed, width), still = {0}, baseline = {0};
    Race race = {0};
    enter(&race, (Entrant){"Diorama", draw_diorama, .threaded = threaded},
          (Job){&scene, frame, row->moving, .renderer = create_renderer(bench->threads, simd)});
    if (row->llvmpipe != 0 && bench->peers) {
        Recipe recipe = row->recipe;
        recipe.sprites = row->moving ? 0 : recipe.sprites;
        still = scene_create(recipe, bench->seed, width);
        // Small frames have their target at one thread alone.
        double target = threaded && width < 1920 ? SHOWN : row->llvmpipe;
        enter(&race, (Entrant){"llvmpipe", draw_llvmpipe, .target = target},
              (Job){&still, frame,
                    .llvmpipe = llvmpipe_create(still.world, width, height, bench->threads)});
    }
    if (row->raycaster != 0 && bench->peers && !threaded)
        enter(&race, (Entrant){"scalar raycaster", draw_raycaster, .target = row->raycaster},
              (Job){&scene, frame, .raycaster = raycaster_create(scene.world)});
    for (int i = 0; bench->shots && i < race.count; i++)
        save_shot(bench, row->name, &race.entrants[i]);

    if (row->writing != 0 && !threaded)
        enter(&race, (Entrant){.name = "only writing", only_write}, (Job){.frame = frame});
    if (row->one_thread != 0 && threaded)
        enter(&race, (Entrant){"one thread", draw_diorama, .target = row->one_thread},
              (Job){&scene, frame, .renderer = create_renderer(1, simd)});
    if (row->baseline != 0) {
        baseline = scene_create(row->baseline_recipe, bench->seed, width);
        enter(&race,
              (Entrant){row->baseline_recipe.size ? "a tenth as many" : "the 48x48 maze",
                        draw_diorama, .target = row->baseline},
              (Job){&baseline, frame, .renderer = create_renderer(bench->threads, simd)});
    }
    bench_race(bench, row->name, race.entrants, race.count, SCENE_CAMERAS);

    for (int i = 0; i < race.count; i++) {
        dio_renderer_destroy(race.jobs[i].renderer);
        llvmpipe_destroy(race.jobs[i].llvmpipe);
        raycaster_destroy(race.jobs[i].raycaster);
    }
    dio_world_destroy(scene.world);
    dio_world_destroy(still.world);
    dio_world_destroy(baseline.world);
    dio_frame_destroy(frame);
}

static void run_picks(const Bench *bench, const char *name, Recipe recipe) {
    if (!bench_wants(bench, name))
        return;
    Scene scene = scene_create(recipe, bench->seed, 1920);
    Job job = {&scene, .renderer = create_renderer(1, bench->simd)};
    bench_race(bench, name, &(Entrant){.run = pick_many, .context = &job}, 1, SCENE_CAMERAS);
    dio_renderer_destroy(job.renderer);
    dio_world_destroy(scene.world);
}

void bench_render(const Bench *bench) {
    // With several threads, a run with no filter keeps to the rows that have a target.
    bool all = bench->threads == 1 || bench->filter_count;
    for (const Row *row = rows; row < rows + LENGTH(rows); row++)
        if (bench_wants(bench, row->name) && dio_simd_supported(row->simd) &&
            (all || row->llvmpipe > 0))
            run_row(bench, row);
    if (bench->threads == 1) {
        run_picks(bench, "100-picks/maze", (Recipe){LIT, .sprites = 100});
        run_picks(bench, "100-picks/room", (Recipe){ROOM});
        run_picks(bench, "100-picks/10000-sprites",
                  (Recipe){.layout = LAYOUT_FIELD, .size = 96, .sprites = 10000});
    }
}
