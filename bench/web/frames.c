// Prints, as JSON, the milliseconds that each camera of each sample level takes at least, on one
// thread at the base level. The levels are in the folder $LEVELS, or in the page.
#include "subject.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

// In the first few, a browser is still optimising the code.
enum { ROUNDS = 8 };

static double milliseconds(void) {
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec * 1e3 + (double)now.tv_nsec / 1e6;
}

static void time_level(const char *name) {
    const char *folder = getenv("LEVELS");
    char path[4096];
    snprintf(path, sizeof path, "%s/%s", folder ? folder : "/data/frames", name);
    Subject *subject = bench_build.create(&(Setup){.recipe.level = path,
                                                   .seed = 1,
                                                   .width = 1920,
                                                   .height = 1080,
                                                   .threads = 1,
                                                   .simd = DIO_SIMD_BASE});
    double least[SCENE_CAMERAS];
    for (int round = 0; round < ROUNDS; round++)
        for (int camera = 0; camera < SCENE_CAMERAS; camera++) {
            double before = milliseconds();
            bench_build.draw(subject, camera);
            least[camera] = fmin(round ? least[camera] : INFINITY, milliseconds() - before);
        }
    printf("\"%s\": [", name);
    for (int camera = 0; camera < SCENE_CAMERAS; camera++)
        printf("%f%s", least[camera], camera + 1 < SCENE_CAMERAS ? ", " : "]");
    bench_build.destroy(subject);
}

int main(void) {
    printf("{");
    time_level("keep");
    printf(", ");
    time_level("lab");
    printf("}\n");
}
