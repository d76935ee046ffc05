#pragma once

#include <diorama/stage.h>

// What a rig looks at while it follows an entity.
DioVec3 dio_rig_aim(const DioRig *rig, const DioEntity *follow);
