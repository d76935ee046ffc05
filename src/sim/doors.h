// Doors that open and close by their rules. The world moves them: see world/door.c.
#pragma once

#include <diorama/mover.h>

// A door that is on its way, or is open and will close by itself.
typedef struct ActiveDoor {
    DioCell cell; // its storey is 1 or more
    bool opening, moving;
    float wait;         // seconds until it closes, once it is open
    DioEntityId opener; // or 0
} ActiveDoor;

// Whether a body with these keys could open the door in a cell.
bool dio_door_admits(const DioScene *scene, DioCell cell, uint32_t keys);

// Call it just before the world advances by the same time.
void dio_doors_step(DioScene *scene, float seconds);

// Opens the door that a player walks into, if it opens at a touch.
void dio_door_approach(const DioEntity *entity, DioVec2 way);
