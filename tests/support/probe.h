// A game whose first state runs a test's function in each step.
#pragma once

#include "support/test.h"

typedef struct Probe {
    void (*update)(DioApp *app, void *data); // gets the probe
    DioApp *app;
    int updates, presses, releases; // the last two of the action "jump"
} Probe;

// `options` may be NULL. It has taken no step yet.
DioApp *probe_start(Probe *probe, const DioAppOptions *options);
extern const DioGame probe_game;

void run_steps(DioApp *app, int count);

// Taps a control, and steps until it is up again.
void tap(DioApp *app, DioControl control);

// An empty folder under the build's, which lasts until the next call with that name.
typedef struct TestPath {
    char text[1024];
} TestPath;

TestPath fresh_folder(const char *name);
TestPath path_in(const TestPath *folder, const char *name);
