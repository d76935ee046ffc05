// The stores in which a game keeps its place through a live reload: see dio_app_carry.
#pragma once

#include "base/array.h"

#include <diorama/store.h>

typedef struct Carried {
    char *name;
    DioStore *store;
    bool due; // a reload has happened since it was last asked for
} Carried;

typedef ARRAY(Carried) CarryList; // in order of name

// Makes the store if it is new. NULL when out of memory.
Carried *dio_carry_find(CarryList *list, const char *name);

void dio_carry_over(CarryList *list); // makes all of them due
// Empties each store. The game may still hold them, so they last until the second call.
void dio_carry_clear(CarryList *list);
void dio_carry_destroy(CarryList *list);
