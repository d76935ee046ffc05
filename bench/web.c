// The games as web pages. web/measure.py drives the browser, and its rows are reported here.
#include "bench.h"
#include "foundry.h"

#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

void bench_web(const Bench *bench) {
    static const char *const rows[] = {
        "web/frame keep 1080p",   "web/frame lab 1080p",
        "web/size bunnies",       "web/start bunnies",
        "web/play bunnies 1080p", "web/size rooms",
        "web/start rooms",        "web/play rooms 1080p",
        "web/steer directly",     "web/steer smoothly",
        "web/size foundry",       "web/start foundry",
        "web/fight foundry 720p", "web/fight foundry 720p, worst frame"};
    bool wanted = false;
    for (int i = 0; i < LENGTH(rows); i++)
        wanted |= bench_wants(bench, rows[i]);
    if (!wanted)
        return;
    bench_save_fight(bench);
    const DioError failure = {.message = "the pages could not be built or measured"};
    bench_require(chdir(SOURCE_DIR) == 0 && setenv("BUILD", BINARY_DIR, 1) == 0 &&
                      setenv("AGAINST", bench->against ? bench->against : "", 1) == 0,
                  &failure);
    FILE *lines = popen("bench/web/run.sh", "r"); // NOLINT(cert-env33-c): a fixed command
    bench_require(lines, &failure);
    char row[64], unit[8], against[256];
    Result result = {.row = row, .unit = unit, .against = against};
    // NOLINTNEXTLINE(cert-err34-c): the numbers are our own
    while (fscanf(lines, " %63[^\t] %7s %lf %255[^\t] %lf %lf", row, unit, &result.ours, against,
                  &result.theirs, &result.target) == 6)
        if (bench_wants(bench, row))
            bench_report(bench, result);
    bench_require(pclose(lines) == 0, &failure);
}
