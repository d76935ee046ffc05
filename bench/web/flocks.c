// Prints, as JSON, the milliseconds that FLOCK_STEPS steps of the flock take in Lua and in C.
#include "flock/flock.h"

#include <math.h>
#include <stdio.h>
#include <time.h>

enum { TRIES = 20 };

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static bool race(const char *before, FlockSetting setting) {
    Flock flocks[2] = {0};
    DioError error;
    bool ok = flock_start(&flocks[0], FLOCK, setting, &error) &&
              flock_start(&flocks[1], NULL, setting, &error);
    double least[2] = {INFINITY, INFINITY};
    for (int i = 0; ok && i < 2 * TRIES; i++) {
        double start = milliseconds();
        ok = flock_run(&flocks[i % 2]) || dio_app_finish(flocks[i % 2].app, &error);
        least[i % 2] = fmin(least[i % 2], milliseconds() - start);
    }
    if (ok)
        printf("%s[%f, %f]", before, least[0], least[1]);
    else
        (void)fprintf(stderr, "%s\n", error.message);
    flock_end(&flocks[0]);
    flock_end(&flocks[1]);
    return ok;
}

int main(void) {
    bool ok = race("{\"directly\": ", FLOCK_DIRECT) && race(", \"smoothly\": ", FLOCK_SMOOTH);
    puts("}");
    return !ok;
}
