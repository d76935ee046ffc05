// Generated textures for the scenes.
#pragma once

#include <diorama/diorama.h>

// Speckled bricks, with a mark in the top left corner that shows which way round they are.
DioTexture *paint_bricks(DioRandom *random, int size);

// A speckled ball with nothing round it.
DioTexture *paint_ball(DioRandom *random, int size);

// Ends the program with the error's message unless `ok`.
void scene_require(bool ok, const DioError *error);
