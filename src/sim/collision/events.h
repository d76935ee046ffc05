// Hits and trigger overlaps are recorded while bodies move, and sent to entities afterwards.
#pragma once

#include "base/array.h"

#include <diorama/entity.h>

// A body in a trigger.
typedef struct TriggerOverlap {
    DioEntity *trigger, *body;
    bool stays; // it is still inside at the end of the step
} TriggerOverlap;

typedef struct HitEvent {
    DioEntity *to;
    DioHit hit;
    bool second; // the other side of the report before it
    bool told;
} HitEvent;

typedef ARRAY(TriggerOverlap) TriggerOverlaps;

// Calls `hit`, and then `enter` and `leave`.
void dio_collision_events_send(DioScene *scene);

// Calls `leave` for each overlap that a removed entity was part of.
void dio_overlaps_end_removed(DioScene *scene);
