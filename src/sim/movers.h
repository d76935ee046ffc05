// Running movers, and what they and doors tell the game.
#pragma once

#include "base/array.h"
#include "world/world.h"

#include <diorama/mover.h>

void dio_movers_step(DioScene *scene, float seconds);

// It goes only once, and is at its last stop or bound for it.
bool dio_mover_is_spent(const MoverState *mover);

#define USE_REACH 1.0f // units

// What the use key would start or fetch.
typedef struct MoverInReach {
    MoverState *mover; // or NULL
    int stop;          // the one that is faced
    float distance;    // 0 for one that the entity stands on, and INFINITY for none
    bool bars_way;     // it rests in front of the entity, and is too high to step onto
} MoverInReach;

// The nearest that bars the entity's way, or else the nearest of all.
MoverInReach dio_mover_in_reach(const DioEntity *entity);

// False if there is none.
bool dio_mover_use(const DioEntity *entity, MoverInReach near);

typedef ARRAY(DioMoveEvent) MoveEvents;

// Something that was locked or blocked. While it is tried again and again, it is told only once.
typedef struct Refusal {
    DioMoveKind kind;
    DioId object;
    DioCell cell;
    DioEntityId entity;
    double seconds; // when it was last tried
} Refusal;

void dio_move_event_send(DioScene *scene, DioMoveEvent event);

// At the end of a step: what has been sent since the last becomes what the game reads.
void dio_move_events_publish(DioScene *scene);
