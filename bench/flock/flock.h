// One game in Lua and in C, to be raced natively and in a page.
#pragma once

#include "lua/script.h"

#include <diorama/diorama.h>

// Enough to take in whole cycles of Lua's collector.
enum { FLOCK_STEPS = 30 };

typedef enum FlockSetting {
    FLOCK_DIRECT, // bodies with sprites, among pillars, each heading straight for its point
    FLOCK_SMOOTH, // the same, but easing into each turn and facing the way that they go
    FLOCK_BARE,   // as the first with no bodies or sprites, so little is timed but the language
} FlockSetting;

typedef struct Flock {
    DioGame game;
    Script *script;
    DioApp *app;
} Flock;

// `folder` has main.lua, or is NULL for the game in C.
bool flock_start(Flock *flock, const char *folder, FlockSetting setting, DioError *error);
bool flock_run(Flock *flock); // for FLOCK_STEPS
void flock_end(Flock *flock);
