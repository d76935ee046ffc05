// The renderer's rows. Diorama writes colour, depth and ids at 1920 x 1080 unless a row says not.
#include "bench.h"
#include "peers/llvmpipe.h"
#include "peers/raycaster.h"
#include "subject.h"

#include <dlfcn.h>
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
    const char *baseline_name;
} Row;

#define LIT .lights = 16
#define ROOM .layout = LAYOUT_ROOM, .size = 12, .boxes = 40

// A level's path is from the top of the source tree.
#define LEVEL(name, path) \
    { "level/" name, {.level = (path)}, .llvmpipe = SHOWN }
#define BUNNIES(name) LEVEL("bunnies-" name, "games/bunnies/levels/" name)
#define ROOMS(name) LEVEL("rooms-" name, "games/rooms/data/levels/" name)

static const Row rows[] = {
    {"level/keep", {.level = "levels/keep"}, .llvmpipe = SHOWN, .one_thread = SHOWN},
    {"level/lab", {.level = "levels/lab"}, .llvmpipe = SHOWN, .one_thread = SHOWN},
    BUNNIES("1"),
    BUNNIES("2"),
    BUNNIES("3"),
    ROOMS("arcade"),
    ROOMS("crypt"),
    ROOMS("exchange"),
    ROOMS("garden"),
    ROOMS("lab"),
    ROOMS("street"),
    {"base/keep", {.level = "levels/keep"}, .simd = DIO_SIMD_BASE},
    {"base/lab", {.level = "levels/lab"}, .simd = DIO_SIMD_BASE},
    {"base/maze-lit", {LIT}, .simd = DIO_SIMD_BASE, .llvmpipe = SHOWN},
    {"avx512/keep", {.level = "levels/keep"}, .simd = DIO_SIMD_AVX512, .llvmpipe = SHOWN},
    {"avx512/lab", {.level = "levels/lab"}, .simd = DIO_SIMD_AVX512, .llvmpipe = SHOWN},
    {"avx512/maze-unlit", .simd = DIO_SIMD_AVX512, .llvmpipe = SHOWN},
    {"avx512/unlit-1400x1050", .width = 1400, 1050, .simd = DIO_SIMD_AVX512},
    {"avx512/lit-chequered", {LIT, .chequered = true}, .simd = DIO_SIMD_AVX512},
    {"avx512/wall-fills-screen", {.layout = LAYOUT_WALL}, .simd = DIO_SIMD_AVX512},
    {"avx512/lit-3840x2160", {LIT}, 3840, 2160, .simd = DIO_SIMD_AVX512},
    {"avx512/maze-lit", {LIT}, .simd = DIO_SIMD_AVX512, .llvmpipe = SHOWN},
    {"maze/unlit", .llvmpipe = 5, .raycaster = 2, .writing = SHOWN, .one_thread = 1.8},
    {"maze/unlit-color-only", .color_only = true, .raycaster = SHOWN, .writing = SHOWN},
    {"maze/lit", {LIT}, .llvmpipe = 13, .one_thread = 1.8},
    {"maze/spotlights", .recipe = {LIT, .spots = true}},
    {"maze/lit-chequered", {LIT, .chequered = true}, .llvmpipe = SHOWN},
    {"maze/unlit-1400x1050", .width = 1400, 1050, .llvmpipe = SHOWN},
    {"maze/moving", {LIT}, .moving = true, .llvmpipe = 2.5},
    {"maze/moving-100-sprites", {LIT, .sprites = 100}, .moving = true, .llvmpipe = 4},
    {"maze/unlit-1366x768", .width = 1366, 768, .llvmpipe = SHOWN},
    {"maze/unlit-64x64", .width = 64, 64, .llvmpipe = SHOWN},
    {"maze/lit-320x240", {LIT}, 320, 240, .llvmpipe = 6, .one_thread = 1},
    {"maze/lit-160x120", {LIT}, 160, 120, .llvmpipe = 6, .one_thread = 1},
    {"maze/lit-64x64", {LIT}, 64, 64, .llvmpipe = SHOWN},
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
     .baseline_recipe = {.layout = LAYOUT_FIELD, .size = 96, .sprites = 1000},
     "a tenth as many"},
    {"many/5000-shapes",
     {.layout = LAYOUT_FIELD, .size = 96, .boxes = 5000},
     .llvmpipe = SHOWN,
     .baseline = 0.1,
     .baseline_recipe = {.layout = LAYOUT_FIELD, .size = 96, .boxes = 500},
     "a tenth as many"},
    {"many/5000-shapes-lit",
     {.layout = LAYOUT_FIELD, .size = 96, .boxes = 5000, LIT},
     .llvmpipe = SHOWN},
    {"many/1000-lights-512x512",
     {.size = 512, LIT, .far_lights = 984},
     .baseline = 1 / 1.2,
     .baseline_recipe = {LIT},
     "the 48x48 maze"},
    {"many/far-shape-moves",
     {.size = 512, LIT, .far_mover = true},
     .baseline = 1 / 1.2,
     .baseline_recipe = {LIT},
     "the 48x48 maze"},
    {"many/4096x4096-cells",
     {.size = 4096},
     .baseline = 1 / 1.2,
     .baseline_name = "the 48x48 maze"},
    {"upwards/8-storeys", {.storeys = 8}, .baseline = 1 / 1.3, {.storeys = 1}, "one storey"},
    {"upwards/8-storeys-lit",
     {LIT, .storeys = 8},
     .baseline = 1 / 1.3,
     {LIT, .storeys = 1},
     "one storey"},
    {"upwards/8-storeys-from-above",
     {.storeys = 8, .effect = EFFECT_ABOVE},
     .baseline = SHOWN,
     {.storeys = 1, .effect = EFFECT_ABOVE},
     "one storey"},
    {"upwards/40-sloped-boxes",
     {ROOM, .lights = 4, .sloped = true},
     .llvmpipe = SHOWN,
     .baseline = SHOWN,
     {ROOM, .lights = 4},
     "level tops"},
    {"upwards/every-floor-a-ramp",
     {.layout = LAYOUT_TERRACES, .sloped = true},
     .llvmpipe = SHOWN,
     .baseline = SHOWN,
     {.layout = LAYOUT_TERRACES},
     "level floors"},
    {"upwards/1000-decals", {.decals = 1000}, .baseline = 1 / 1.2, .baseline_name = "no decals"},
    {"upwards/1000-decals-keep",
     {.level = "levels/keep", .decals = 1000},
     .baseline = 1 / 1.2,
     {.level = "levels/keep"},
     "no decals"},
    {"upwards/1000-decals-lit", {LIT, .decals = 1000}, .baseline = 1 / 1.2, {LIT}, "no decals"},
};

// ---- Entrants

// One of the peers, which all draw the same scene.
typedef struct Peer {
    Scene scene;
    DioFrame *frame;
    Llvmpipe *llvmpipe;
    Raycaster *raycaster;
} Peer;

static void draw_llvmpipe(void *context, int step) {
    const Peer *peer = context;
    llvmpipe_draw(peer->llvmpipe, &peer->scene.cameras[step]);
}

static void draw_raycaster(void *context, int step) {
    const Peer *peer = context;
    raycaster_draw(peer->raycaster, &peer->scene.cameras[step], &peer->frame->image);
}

static void only_write(void *context, int step) {
    const DioFrame *frame = ((const Peer *)context)->frame;
    size_t height = (size_t)frame->image.height, count = (size_t)frame->image.width * height;
    memset(frame->image.pixels, step + 1, (size_t)frame->image.stride * height * sizeof(DioColor));
    if (frame->depth)
        memset(frame->depth, step + 1, count * sizeof *frame->depth);
    if (frame->ids)
        memset(frame->ids, step + 1, count * sizeof *frame->ids);
}

// NULL unless there is a commit to race against.
static const Build *other_build(const Bench *bench) {
    if (!bench->against)
        return NULL;
    void *module = dlopen(AGAINST_DIR "/subject.so", RTLD_NOW);
    const Build *build = module ? dlsym(module, "bench_build") : NULL;
    DioError error = {0};
    if (!build)
        snprintf(error.message, sizeof error.message, "%s", dlerror());
    bench_require(build, &error);
    return build;
}

// ---- Races

enum { MAX_ENTRANTS = 8, PATH_SIZE = 4096 };

typedef struct Race {
    Entrant entrants[MAX_ENTRANTS];
    const Build *builds[MAX_ENTRANTS]; // NULL for a peer
    int count;
} Race;

static void enter_build(Race *race, const char *name, const Build *build, Setup setup,
                        double target) {
    race->builds[race->count] = build;
    race->entrants[race->count++] =
        (Entrant){name, build->draw, build->create(&setup), target, setup.threads > 1};
}

static void enter_peers(const Bench *bench, const Row *row, const Setup *setup, Race *race,
                        Peer *peer) {
    bool threaded = bench->threads > 1;
    Recipe recipe = setup->recipe;
    recipe.sprites = row->moving ? 0 : recipe.sprites;
    DioError error;
    peer->frame = dio_frame_create(
        setup->width, setup->height,
        row->color_only ? DIO_FRAME_COLOR : DIO_FRAME_DEPTH | DIO_FRAME_IDS, &error);
    bench_require(peer->frame, &error);
    if (bench->peers && (row->llvmpipe != 0 || row->raycaster != 0))
        peer->scene = scene_create(recipe, bench->seed, setup->width);
    if (bench->peers && row->llvmpipe != 0) {
        peer->llvmpipe =
            llvmpipe_create(peer->scene.world, setup->width, setup->height, bench->threads);
        llvmpipe_tune(peer->llvmpipe, peer->scene.cameras, SCENE_CAMERAS);
        // Small frames have their target at one thread alone.
        race->entrants[race->count++] =
            (Entrant){"llvmpipe", draw_llvmpipe, peer,
                      .target = threaded && setup->width < 1920 ? SHOWN : row->llvmpipe};
    }
    if (bench->peers && row->raycaster != 0 && !threaded) {
        peer->raycaster = raycaster_create(peer->scene.world);
        race->entrants[race->count++] =
            (Entrant){"scalar raycaster", draw_raycaster, peer, .target = row->raycaster};
    }
}

static void save_shots(const Bench *bench, const char *row, const Race *race, const Peer *peer) {
    for (int i = 0; i < race->count; i++) {
        const Entrant *entrant = &race->entrants[i];
        char path[PATH_SIZE];
        snprintf(path, sizeof path, "%s/%s.%s.png", bench->shots, strchr(row, '/') + 1,
                 entrant->name);
        entrant->run(entrant->context, SCENE_CAMERAS / 4);
        if (entrant->run == draw_llvmpipe)
            llvmpipe_read(peer->llvmpipe, &peer->frame->image);
        DioError error;
        if (race->builds[i])
            race->builds[i]->save(entrant->context, path);
        else
            bench_require(dio_image_save_png(&peer->frame->image, path, &error), &error);
    }
}

static void run_race(const Bench *bench, const char *row, const Race *race) {
    bench_race(bench, row, race->entrants, race->count, SCENE_CAMERAS);
    for (int i = 0; i < race->count; i++)
        if (race->builds[i])
            race->builds[i]->destroy(race->entrants[i].context);
}

static void run_row(const Bench *bench, const Row *row) {
    Setup setup = {.recipe = row->recipe,
                   .seed = bench->seed,
                   .width = row->width ? row->width : 1920,
                   .height = row->height ? row->height : 1080,
                   .threads = bench->threads,
                   .simd = row->simd ? row->simd : bench->simd,
                   .moving = row->moving,
                   .color_only = row->color_only};
    // Both builds draw the other commit's levels, since it may not be able to read today's.
    char level[PATH_SIZE];
    if (row->recipe.level) {
        snprintf(level, sizeof level, "%s/%s", bench->against ? AGAINST_DIR "/source" : SOURCE_DIR,
                 row->recipe.level);
        setup.recipe.level = level;
    }
    Race race = {0};
    Peer peer = {0};
    enter_build(&race, "Diorama", &bench_build, setup, 0);
    if (bench->against && !recipe_builds_upwards(&row->recipe))
        enter_build(&race, bench->against, other_build(bench), setup, 0);
    enter_peers(bench, row, &setup, &race, &peer);
    if (bench->shots)
        save_shots(bench, row->name, &race, &peer);

    if (row->writing != 0 && bench->threads == 1)
        race.entrants[race.count++] = (Entrant){.name = "only writing", only_write, &peer};
    if (row->one_thread != 0 && bench->threads > 1) {
        Setup alone = setup;
        alone.threads = 1;
        enter_build(&race, "one thread", &bench_build, alone, row->one_thread);
    }
    if (row->baseline != 0) {
        setup.recipe = row->baseline_recipe;
        setup.recipe.level = setup.recipe.level ? level : NULL; // the row's own
        enter_build(&race, row->baseline_name, &bench_build, setup, row->baseline);
    }
    run_race(bench, row->name, &race);
    llvmpipe_destroy(peer.llvmpipe);
    raycaster_destroy(peer.raycaster);
    scene_destroy(&peer.scene);
    dio_frame_destroy(peer.frame);
}

static void run_picks(const Bench *bench, const char *row, Recipe recipe) {
    if (!bench_wants(bench, row))
        return;
    Setup setup = {recipe, bench->seed, 1920, 1080, 1, bench->simd, .color_only = true};
    Race race = {0};
    enter_build(&race, "Diorama", &bench_build, setup, 0);
    if (bench->against)
        enter_build(&race, bench->against, other_build(bench), setup, 0);
    for (int i = 0; i < race.count; i++)
        race.entrants[i].run = race.builds[i]->pick_100;
    run_race(bench, row, &race);
}

void bench_render(const Bench *bench) {
    // With several threads, a run with no filter keeps to the rows that have a target, and the
    // sample levels.
    bool all = bench->threads == 1 || bench->filter_count;
    for (const Row *row = rows; row < rows + LENGTH(rows); row++)
        if (bench_wants(bench, row->name) && dio_simd_supported(row->simd) &&
            (all || row->llvmpipe > 0 || row->one_thread != 0))
            run_row(bench, row);
    if (bench->threads == 1) {
        run_picks(bench, "100-picks/maze", (Recipe){LIT, .sprites = 100});
        run_picks(bench, "100-picks/room", (Recipe){ROOM});
        run_picks(bench, "100-picks/10000-sprites",
                  (Recipe){.layout = LAYOUT_FIELD, .size = 96, .sprites = 10000});
    }
}
