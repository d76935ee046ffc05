// Foundry's heaviest fight: the two seconds of its walkthrough round the frame that is slowest.
#include "foundry.h"

#include "lua/script.h"

#include <math.h>

enum { SAMPLE_EVERY = 20, FIGHT_STEPS = 2 * DIO_STEP_RATE, ROUNDS = 3 };

typedef struct Walkthrough {
    Script *script;
    DioApp *app;
    DioImage *frame;
} Walkthrough;

static Walkthrough begin(const Bench *bench, DioAppOptions options) {
    DioError error;
    Walkthrough run = {.script = dio_script_create(FOUNDRY_DIR, NULL, &error)};
    bench_require(run.script, &error);
    run.script->game.renderer = (DioRendererOptions){1, bench->simd};
    options.replay = FOUNDRY_DIR "/walkthrough.replay";
    run.app = dio_app_create(&run.script->game, &options, &error);
    bench_require(run.app, &error);
    run.frame = dio_image_create(1920, 1080, &error);
    bench_require(run.frame, &error);
    return run;
}

static void end(const Walkthrough *run) {
    DioError error;
    bench_require(dio_app_finish(run->app, &error), &error);
    dio_image_destroy(run->frame);
    dio_app_destroy(run->app);
    dio_script_destroy(run->script);
}

// Processor time for a step and its picture, or 0 once the run is over.
static double time_frame(const Walkthrough *run) {
    double before = bench_now(false);
    return dio_app_step(run->app) && dio_app_draw(run->app, run->frame) ? bench_now(false) - before
                                                                        : 0;
}

// Three samples in a row must all be slow, so that a level's loading does not count.
void bench_save_fight(const Bench *bench) {
    Walkthrough run = begin(bench, (DioAppOptions){0});
    double times[3] = {0}, most = 0, when = 0;
    for (int sample = 0; (times[sample % 3] = time_frame(&run)) > 0; sample++) {
        double least = fmin(times[0], fmin(times[1], times[2]));
        if (least > most) {
            most = least;
            when = dio_app_seconds(run.app);
        }
        for (int i = 1; i < SAMPLE_EVERY; i++)
            dio_app_step(run.app);
    }
    end(&run);
    run = begin(bench, (DioAppOptions){.seconds = fmax(when - 1.5, 1), .save_state = FIGHT_STATE});
    while (dio_app_step(run.app))
        continue;
    end(&run);
}

void bench_foundry(const Bench *bench) {
    const char *usual = "foundry/fight 1080p", *slowest = "foundry/fight 1080p, worst frame";
    if (!bench_wants(bench, usual) && !bench_wants(bench, slowest))
        return;
    bench_save_fight(bench);
    double least[FIGHT_STEPS];
    for (int round = 0; round < ROUNDS; round++) {
        Walkthrough run = begin(bench, (DioAppOptions){.load_state = FIGHT_STATE});
        time_frame(&run); // which lights the level
        for (int i = 0; i < FIGHT_STEPS; i++)
            least[i] = fmin(time_frame(&run), round ? least[i] : INFINITY);
        end(&run);
    }
    const double limit = 1e3 / DIO_STEP_RATE, median = bench_median(least, FIGHT_STEPS);
    bench_report(bench, (Result){usual, "ms", median, "60 Hz", limit, 1});
    bench_report(bench, (Result){slowest, "ms", least[FIGHT_STEPS - 1], "60 Hz", limit, 1});
}
