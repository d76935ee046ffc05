// A player of Bunnies. It may look at anything, but it acts only by sending input.
#pragma once

#include "play.h"

// Starts in play at a level from 1 up, or on the title for 0. `options` gives all else.
DioApp *bunnies_start(int level, DioAppOptions options, DioError *error);

bool in_state(const DioApp *app, const char *state);

// Plays until the round is over, or gives up after five minutes. True for a win.
bool bot_play_round(DioApp *app);
