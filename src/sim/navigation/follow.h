// Entities that follow paths.
#pragma once

#include <diorama/path.h>

// Sets the velocity of each entity that is walking, and calls `arrive` for those that are done.
void dio_followers_step(DioScene *scene, float seconds);

// Tells a walking entity that a body is in its way.
void dio_follower_note_bump(DioEntity *entity, DioVec3 normal);

// Ends an entity's walk, if it has one, and changes nothing else.
void dio_follower_free(DioEntity *entity);
