// Shapes and doors that move. They carry and push bodies, and stop for one that has nowhere to go.
// Nothing here calls the game back.
#pragma once

#include "sim/scene.h"

// ---- push.c

// Sweeps an object, with all that is attached to it, to a pose as dio_object_place takes it. Gives
// NULL if it got there. Otherwise nothing has moved, and it gives the entity in the way, which gets
// a `hit` in this step. An entity that carries the object goes with it.
DioEntity *dio_push_object(DioScene *scene, DioId object, DioVec3 position, float angle);

// Clears the way for a door to go to `open`, but does not move the door. Gives NULL, or else the
// entity in the way. Only a swinging door pushes bodies aside.
DioEntity *dio_push_door(DioScene *scene, DioCell cell, float open);

// The shape of an object that a body would ride, or 0. A body that stands on several things rides
// whichever is under its middle, or nearest to that.
DioId dio_deck_under(DioScene *scene, Cylinder body, DioId object);

// Whether an entity stands on an object's shapes, so that it would go with them.
bool dio_body_rides(const DioEntity *entity, DioId object);

// The oldest moving body that rides an object or, unless `riders_only`, touches it. Or NULL.
DioEntity *dio_body_touching(DioScene *scene, DioId object, bool riders_only);

// Whether there is a body that a move from the object's pose to another could disturb.
bool dio_push_reaches_body(DioScene *scene, const Object *object, Transform to);

// dio_object_place, for the entity that carries the object as well.
void dio_place_with_carrier(DioScene *scene, DioId object, Transform pose);

void dio_pushing_destroy(Pushing *pushing);

// ---- placed.c: the moves that the game makes

// Takes back what the game has placed since the last step, and makes each move again as a sweep.
void dio_placed_sweep(DioScene *scene);

// Sweeps the shapes that entities carry to where those entities now are.
void dio_carried_sweep(DioScene *scene);

// Notes that an object is where it should be, so that its last move is not swept.
void dio_placed_settle(DioScene *scene, DioId object);
