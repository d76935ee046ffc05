#pragma once

#include <diorama/query.h>

// As dio_world_sees, but a box does not hide what is inside it, such as a machine's own noise.
bool dio_world_reaches(const DioWorld *world, DioVec3 from, DioVec3 source);
