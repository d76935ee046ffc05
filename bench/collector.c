// How long Lua's collector holds a step up. A game keeps some tables and makes garbage at a steady
// rate, so whatever a step takes beyond the quickest is the collector's.
#include "bench.h"
#include "lua/script.h"

#include <math.h>
#include <stdio.h>
#include <sys/stat.h>

// The least of several runs' longest steps leaves some of the machine's noise out.
enum { RUNS = 5 };

static void write_game(const char *folder, int kept, int garbage) {
    char path[1024];
    snprintf(path, sizeof path, "%s/main.lua", folder);
    mkdir(folder, 0777);
    FILE *file = fopen(path, "w");
    bench_require(file, &(DioError){DIO_ERROR_FILE, "the game could not be written"});
    fprintf(
        file,
        "local things, turn = {}, 0\n"
        "function dio.load()\n"
        "  for i = 1, %d do things[i] = {name = 'thing ' .. i, at = vec(i, 0), list = {i}} end\n"
        "end\n"
        "function dio.update()\n"
        "  for i = 1, %d do\n"
        "    turn = turn %% #things + 1\n"
        "    local thing = things[turn]\n"
        "    thing.at, thing.list = thing.at + vec(0, 1), {i}\n"
        "  end\n"
        "end\n",
        kept, garbage);
    fclose(file);
}

static double longest_pause(const char *folder, int steps) {
    DioError error;
    Script *script = dio_script_create(folder, NULL, &error);
    DioApp *app = script ? dio_app_create(&script->game, NULL, &error) : NULL;
    bench_require(app, &error);
    double quickest = INFINITY, slowest = 0;
    for (int i = 0; i < steps; i++) {
        double before = bench_now(false);
        dio_app_step(app);
        double time = bench_now(false) - before;
        quickest = fmin(quickest, time);
        slowest = fmax(slowest, time);
    }
    bench_require(dio_app_finish(app, &error), &error);
    dio_app_destroy(app);
    dio_script_destroy(script);
    return slowest - quickest;
}

static void time_pause(const Bench *bench, const char *row, int kept, int garbage) {
    if (!bench_wants(bench, row))
        return;
    const char *folder = SCRATCH_DIR "/collector";
    write_game(folder, kept, garbage);
    double least = INFINITY;
    for (int run = 0; run < RUNS; run++) // each of several cycles
        least = fmin(least, longest_pause(folder, 20 * kept / garbage + 300));
    bench_report(bench, (Result){row, "ms", least, "the limit", 1, 1});
}

// With little garbage a step holds one pause at most. With much, it is the sum of many.
void bench_collector(const Bench *bench) {
    time_pause(bench, "collector/pause, 1000 things", 1000, 10);
    time_pause(bench, "collector/pause, 20000 things", 20000, 10);
    time_pause(bench, "collector/a step, 1000 things", 1000, 1000);
}
