// The keys that lie about in a level, for the player to pick up.
#pragma once

#include <diorama/mover.h>

// Makes a trigger of each thing in the level that has a `key` which some door or mover needs, and
// no rules of the game's own.
bool dio_keys_lay_out(DioScene *scene, const DioLevel *level, DioError *error);

void dio_keys_pick_up(DioEntity *player);
