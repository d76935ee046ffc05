// Storeys, slopes and decals, added to a scene that is otherwise finished.
#pragma once

#include "scenes.h"

void build_upwards(const Recipe *recipe, DioRandom *random, Scene *scene);
