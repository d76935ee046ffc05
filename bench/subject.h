// Diorama drawing a scene, behind an interface with none of the library's own structs in it. So
// these sources can also be built against another commit's library, and loaded beside this one's.
#pragma once

#include "scenes/scenes.h"

typedef struct Setup {
    Recipe recipe;
    uint64_t seed;
    int width, height;
    int threads;
    DioSimd simd;
    bool moving;     // lights and sprites move in every frame
    bool color_only; // no depth or ids
} Setup;

typedef struct Subject Subject;

// Any failure ends the program.
typedef struct Build {
    Subject *(*create)(const Setup *setup);
    void (*destroy)(Subject *subject);
    // These take a Subject, and the index of one of its scene's cameras.
    void (*draw)(void *subject, int camera);
    void (*pick_100)(void *subject, int camera);
    void (*save)(const Subject *subject, const char *png_path); // what was drawn last
} Build;

extern const Build bench_build;
