// A saved game as a store, which brings it all that stores have: whole writes, care for a second
// copy of the game, a place in replays and in a browser.
#pragma once

#include <diorama/image.h>
#include <diorama/snapshot.h>
#include <diorama/store.h>

enum { SLOT_VERSION = 1, READY_SLOTS = 6 };

extern const char *const dio_ready_slots[READY_SLOTS];

typedef struct SlotName {
    char text[80];
} SlotName;

// Of a slot's store.
SlotName dio_slot_store_name(const char *slot);

// `date` is in seconds since 1970, or 0. `seconds` is how long the game has been played.
DioStore *dio_slot_create(const DioSnapshot *snapshot, const DioImage *picture, double date,
                          double seconds, DioError *error);

bool dio_slot_is_used(const DioStore *store);
DioSnapshot *dio_slot_snapshot(const DioStore *store, DioError *error);
DioImage *dio_slot_picture(const DioStore *store); // or NULL
double dio_slot_date(const DioStore *store);
double dio_slot_seconds(const DioStore *store);
