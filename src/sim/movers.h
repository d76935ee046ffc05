// Running movers, and what they and doors tell the game.
#pragma once

#include "base/array.h"

#include <diorama/mover.h>

void dio_movers_step(DioScene *scene, float seconds);

// Starts or calls the mover that an entity stands on or faces. False if there is none.
bool dio_mover_use(DioEntity *entity);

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
