// Saving and restoring in memory.
#include "bench.h"
#include "game.h"

#include <stdio.h>
#include <stdlib.h>

enum { TRIES = 200 };

// Two moments of a game, or else of a scene.
typedef struct Saved {
    DioApp *app;
    DioScene *scene;
    DioSnapshot *moments[2];
} Saved;

static DioSnapshot *save(const Saved *subject) {
    DioError error;
    DioSnapshot *snapshot = subject->app ? dio_app_snapshot(subject->app, &error)
                                         : dio_scene_snapshot(subject->scene, &error);
    bench_require(snapshot, &error);
    return snapshot;
}

static void restore(const Saved *subject, const DioSnapshot *snapshot) {
    DioError error;
    bench_require(subject->app ? dio_app_restore(subject->app, snapshot, &error)
                               : dio_scene_restore(subject->scene, snapshot, &error),
                  &error);
}

static void report(const Bench *bench, const char *row, const char *figure, const char *unit,
                   double ours, double limit) {
    char name[64];
    snprintf(name, sizeof name, "%s-%s", row, figure);
    bench_report(bench,
                 (Result){name, unit, ours, limit > 0 ? "the limit" : NULL, limit, limit > 0});
}

// Each restore goes from one moment to the other. The figures are medians, for the slower moment.
static void measure(const Bench *bench, const char *row, Saved *subject, double limit,
                    double kilobytes) {
    double saves[2][TRIES], restores[2][TRIES];
    size_t sizes[2];
    for (int i = 0; i < 2 * TRIES; i++) {
        double start = bench_now(true);
        restore(subject, subject->moments[i % 2]);
        double middle = bench_now(true);
        dio_snapshot_destroy(save(subject));
        restores[i % 2][i / 2] = 1e3 * (middle - start);
        saves[i % 2][i / 2] = 1e3 * (bench_now(true) - middle);
    }
    for (int i = 0; i < 2; i++) {
        dio_snapshot_bytes(subject->moments[i], &sizes[i]);
        dio_snapshot_destroy(subject->moments[i]);
    }
    report(bench, row, "save", "us",
           fmax(bench_median(saves[0], TRIES), bench_median(saves[1], TRIES)), limit);
    report(bench, row, "restore", "us",
           fmax(bench_median(restores[0], TRIES), bench_median(restores[1], TRIES)), limit);
    report(bench, row, "size", "KB", fmax((double)sizes[0], (double)sizes[1]) / 1e3, kilobytes);
}

// From a replay, or with `level` a round that is left alone until the bunnies have nearly won.
static void time_bunnies(const Bench *bench, const char *row, const char *replay,
                         const char *level) {
    if (!bench_wants(bench, row))
        return;
    DioError error;
    DioApp *app = dio_app_create(&bunnies_game,
                                 &(DioAppOptions){.replay = replay, .values = {level}}, &error);
    bench_require(app, &error);
    const Game *game = dio_app_data(app);
    Saved subject = {.app = app};
    for (int i = 0; i < 2; i++) {
        while (
            (level ? game->round.bunnies < OVERRUN - 10 + 6 * i : dio_app_seconds(app) < 6 + i) &&
            dio_app_step(app))
            continue;
        subject.moments[i] = save(&subject);
    }
    dio_app_destroy(app);
    bench_require((subject.app = dio_app_create(&bunnies_game, NULL, &error)), &error);
    measure(bench, row, &subject, 200, 64);
    dio_app_destroy(subject.app);
}

// A player and eight things to find. Between the moments it walks, and takes one and opens a wall.
static void time_maze(const Bench *bench, const char *row, int side, double limit) {
    if (!bench_wants(bench, row))
        return;
    DioError error;
    DioRandom random = {bench->seed};
    DioWorld *world = dio_world_create(side, side, &error);
    DioTile tile = dio_tile(NULL);
    DioId wall = dio_tile_add(world, &tile, &error),
          *cells = bench_allocate((size_t)side * (size_t)side, sizeof wall), thing = 0;
    for (int i = 0; i < side * side; i++)
        cells[i] = (i / side % 2 || i % side % 2) && dio_random_int(&random, 0, 1) ? wall : 0;
    dio_cells_set(world, DIO_LAYER_WALL, (DioRect){0, 0, side, side}, cells);
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, side, side}, wall);
    free(cells);
    for (int i = 0; i < 8; i++) {
        DioSprite sprite = dio_sprite(NULL, (DioVec3){0.5f + 2 * (float)i, 4.5f, 0});
        thing = dio_sprite_add(world, &sprite, &error);
    }
    bench_require(dio_world_set_baseline(world, &error), &error);
    Saved subject = {.scene = dio_scene_create(world, bench->seed, &error)};
    DioEntity *player = dio_entity_spawn(subject.scene, "player", (DioVec3){0.5f, 0.5f, 0}, &error);
    bench_require(player, &error);
    player->body = dio_body(0.2f, 0.5f);
    subject.moments[0] = save(&subject);
    player->velocity.x = 1;
    dio_scene_step(subject.scene, 1);
    dio_object_remove(world, thing);
    dio_cell_set(world, DIO_LAYER_WALL, 2, 2, wall);
    subject.moments[1] = save(&subject);
    measure(bench, row, &subject, limit, 0);
    dio_scene_destroy(subject.scene);
    dio_world_destroy(world);
}

void bench_snapshots(const Bench *bench) {
    time_bunnies(bench, "snapshot/bunnies-1", SOURCE_DIR "/tests/bunnies/replays/1.replay", NULL);
    time_bunnies(bench, "snapshot/bunnies-2", SOURCE_DIR "/tests/bunnies/replays/2.replay", NULL);
    time_bunnies(bench, "snapshot/bunnies-3", SOURCE_DIR "/tests/bunnies/replays/3.replay", NULL);
    time_bunnies(bench, "snapshot/overrun", NULL, "3");
    time_maze(bench, "snapshot/maze-17", 17, 20);
    time_maze(bench, "snapshot/maze-2048", 2048, 20);
}
