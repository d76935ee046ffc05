// Keeping the player's place and camera through a live reload, with no help from the game. Each
// call notes its part, or after a reload puts it back.
#pragma once

#include <diorama/stage.h>

void dio_carry_walker(DioApp *app, DioWalker *walker, DioEntity *entity);
void dio_carry_rig(DioApp *app, DioRig *rig);
bool dio_carry_view(DioApp *app, DioView *view); // true if it was put back
