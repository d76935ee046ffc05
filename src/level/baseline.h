#pragma once

#include <diorama/level.h>

// Names a level's pictures, and makes its world's baseline, for snapshots.
bool dio_level_set_baseline(DioLevel *level, DioError *error);
