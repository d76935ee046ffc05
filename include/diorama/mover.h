// Doors, lifts, ferries and push-walls. Their rules are part of the world, and a scene runs them.
//
//     DioMover lift = dio_mover((DioVec3){0, 0, 1});   // one unit up, and back
//     lift.start = DIO_START_TOUCH;
//     dio_mover_set(world, platform, &lift, &error);
//
// They carry what stands on them and push what is in their way. One that would crush a body stops.
#ifndef DIORAMA_MOVER_H
#define DIORAMA_MOVER_H

#include <diorama/entity.h>

// ---- Movers

#define DIO_MAX_STOPS 16

typedef struct DioStop {
    DioVec3 offset; // from where the object stood when it became a mover
    float turn;     // degrees, from the angle that it had then
    bool passes;    // it is only a corner of the way, and the mover does not rest there
} DioStop;

// Each time that it is started, a mover goes to its next stop. From the last it retraces its way.
typedef struct DioMover {
    DioStop stops[DIO_MAX_STOPS]; // it begins at the first
    int stop_count;               // 2 or more
    DioStart start;               // DIO_START_USE
    float speed;                  // units a second: 1
    float turn_speed;             // degrees a second: 90
    float wait;                   // seconds that it rests before it moves by itself: 2
    bool returns;                 // it goes back to its first stop after that wait: true
    bool once;                    // it stays at its last stop unless the game calls it: false
    bool loops;                   // from its last stop it goes straight on to the first: false
    const char *key;              // the name of the key that starts it: NULL, none
    const char *start_sound, *stop_sound, *locked_sound; // files, as for dio_app_sound: NULL
} DioMover;

// A mover with two stops: where the object is, and `offset` from there.
DIO_API DioMover dio_mover(DioVec3 offset);

// Makes an object travel, with all that is attached to it. The world copies the rules and
// their texts. One that is a mover already starts afresh from where it first stood.
DIO_API bool dio_mover_set(DioWorld *world, DioId object, const DioMover *mover, DioError *error);
DIO_API bool dio_mover_get(const DioWorld *world, DioId object, DioMover *mover);

// The object stays where it is, and is a mover no more.
DIO_API void dio_mover_clear(DioWorld *world, DioId object);

// The stop at which it rests, counted from 1. 0 while it travels, or if it is no mover.
DIO_API int dio_mover_stop(const DioWorld *world, DioId object);

// Sends it to a stop, counted from 1, or with 0 to its next one, whatever its `start` and key.
// One that is on its way turns back if need be, or if it `loops` goes on round; 0 leaves it to
// arrive. False if it is no mover or has no such stop.
DIO_API bool dio_mover_call(DioScene *scene, DioId object, int stop);

// ---- Doors. Two side by side, that open away from each other, move as a pair. See DioDoor.

// Opens a door at its own speed. If `by` is not NULL, the door must not be locked or open only on
// a call, and `by` must have its key. False if it stays shut, or there is no door in that cell.
DIO_API bool dio_door_open(DioScene *scene, DioCell cell, const DioEntity *by);

// It opens again if it meets a body on its way.
DIO_API bool dio_door_close(DioScene *scene, DioCell cell);

// A locked door opens for no entity, whatever its keys, and paths go round it unless it stands wide
// open. Locking is false only when out of memory.
DIO_API bool dio_door_lock(DioScene *scene, DioCell cell, bool locked);
DIO_API bool dio_door_is_locked(const DioScene *scene, DioCell cell);

// ---- Using, and keys

// What the player's use key does. It takes the first of these within a unit: a shut door or a
// push-wall in front of the entity, whichever is nearer; the mover that it stands on; an open door,
// which it closes; a platform in front, or an empty stop, to which it calls the mover. False if
// there is none.
DIO_API bool dio_entity_use(DioEntity *entity);

#define DIO_MAX_KEYS 32 // different names in a world

// Keys are kept in the entity's `body.keys`, so give them after you have set its body.
// Names are in any letter case. False if the name is empty, or the world has too many others.
DIO_API bool dio_entity_give_key(DioEntity *entity, const char *key);
DIO_API void dio_entity_take_key(DioEntity *entity, const char *key);
DIO_API bool dio_entity_has_key(const DioEntity *entity, const char *key);

// ---- What they tell the game

typedef enum DioMoveKind {
    DIO_MOVE_OPENING, // a door
    DIO_MOVE_OPENED,
    DIO_MOVE_CLOSING,
    DIO_MOVE_CLOSED,
    DIO_MOVE_STARTED, // a mover
    DIO_MOVE_ARRIVED,
    DIO_MOVE_BLOCKED, // either: `entity` is in the way
    DIO_MOVE_LOCKED,  // either: `entity` lacks the key, or the game has locked the door
} DioMoveKind;

typedef struct DioMoveEvent {
    DioMoveKind kind;
    DioId object;       // the mover, or the door's tile
    DioCell cell;       // the door's, or else all -1
    int stop;           // that a mover is bound for or has reached, counted from 1; 0 for a door
    DioEntityId entity; // who started it, is in its way or was refused; or 0
    DioVec3 position;   // of its middle
    const char *key;    // that it needs, or NULL
    const char *sound;  // that goes with this, or NULL. An app plays it for you
} DioMoveEvent;

// What doors and movers did in the last step, and between it and the one before. Valid until the
// next step ends.
DIO_API const DioMoveEvent *dio_scene_move_events(const DioScene *scene, int *count);

#endif
