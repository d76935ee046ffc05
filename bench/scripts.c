// Rules in Lua against the same rules in C: FLOCK_STEPS steps of 1,000 entities.
#include "bench.h"
#include "flock/flock.h"

static void run(void *context, int step) {
    (void)step;
    Flock *flock = context;
    DioError error;
    bench_require(flock_run(flock) || dio_app_finish(flock->app, &error), &error);
}

static void race_flocks(const Bench *bench, const char *row, FlockSetting setting, double target) {
    if (!bench_wants(bench, row))
        return;
    Flock lua, c;
    DioError error;
    bench_require(flock_start(&lua, SOURCE_DIR "/bench/flock", setting, &error) &&
                      flock_start(&c, NULL, setting, &error),
                  &error);
    Entrant entrants[] = {{.run = run, .context = &lua},
                          {.name = "C", .run = run, .context = &c, .target = target}};
    bench_race(bench, row, entrants, LENGTH(entrants), 3);
    flock_end(&lua);
    flock_end(&c);
}

void bench_scripts(const Bench *bench) {
    race_flocks(bench, "scripts/steer directly", FLOCK_DIRECT, 0.25);
    race_flocks(bench, "scripts/steer smoothly", FLOCK_SMOOTH, 0.25);
    race_flocks(bench, "scripts/steer with no bodies", FLOCK_BARE, 0);
}
