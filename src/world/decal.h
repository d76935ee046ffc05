// Marks on surfaces, as the renderer reads them.
#pragma once

#include "world/face.h"

// The mark that is `age` places after the oldest, where it is now. False if its surface is hidden
// or gone. The face has the decal's texture, and the object, layer, storey and front of the surface
// under it. It may reach past that surface's edge, and shows only where it lies on a face in its
// plane: of the same object, of a shape with the same parent, or of another tile if neither is a
// door.
bool dio_decal_face(const DioWorld *world, int age, Face *face);
