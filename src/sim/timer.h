// Timers, of a scene or of an entity.
#pragma once

#include <diorama/entity.h>

typedef struct Timer {
    DioTimerId id;
    DioEntityId owner; // or 0
    uint64_t serial;
    double due, period;
    DioTimerFn *ring;
    DioEntityFn *entity_callback;
    void *user;
} Timer;

// Calls the timers that are due, earliest first.
void dio_timers_step(DioScene *scene);
