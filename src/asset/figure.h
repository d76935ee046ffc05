// A little person, for a player whose level gives it no picture.
#pragma once

#include <diorama/texture.h>

#define FIGURE_NAME "dio.figure" // under which a world has it, and a snapshot finds it

enum { FIGURE_TEXELS = 64 }; // a unit

// Eight directions, with the animations "walk" and "idle".
DioSheet *dio_figure_create(DioError *error);
