#pragma once

#include "bench.h"

#define FOUNDRY_DIR SOURCE_DIR "/games/foundry"
#define FIGHT_STATE BINARY_DIR "/foundry-fight.state"

// Finds the heaviest fight of Foundry's walkthrough, and saves the game just before it.
void bench_save_fight(const Bench *bench);
