// Timers, of a scene or of an entity.
#pragma once

#include "base/array.h"

#include <diorama/entity.h>

#define LEAST_PERIOD 1e-3f // seconds

typedef struct Timer {
    DioTimerId id;
    DioEntityId owner; // or 0
    uint64_t serial;
    double due, period;
    DioTimerFn *ring;
    DioEntityFn *entity_callback;
    void *user;
} Timer;

// What a snapshot calls the function of a timer.
typedef struct TimerName {
    char *name;
    DioTimerFn *ring;
    DioEntityFn *entity_callback;
    void *user;
} TimerName;

typedef ARRAY(TimerName) TimerNames; // in order of name

void dio_timer_names_free(TimerNames *names);

// Calls the timers that are due, earliest first.
void dio_timers_step(DioScene *scene);
