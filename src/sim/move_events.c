// What doors and movers tell the game.
#include "sim/scene.h"

// A try that comes this soon after the last, in seconds, is the same one.
#define SAME_TRY 0.25

static bool is_repeat(DioScene *scene, const DioMoveEvent *event) {
    for (int i = 0; i < scene->refusals.count; i++) {
        Refusal *last = &scene->refusals.items[i];
        if (last->kind == event->kind && last->object == event->object &&
            last->entity == event->entity &&
            memcmp(&last->cell, &event->cell, sizeof last->cell) == 0) {
            last->seconds = scene->seconds;
            return true;
        }
    }
    scene_allocated(scene,
                    array_push(&scene->refusals, (Refusal){event->kind, event->object, event->cell,
                                                           event->entity, scene->seconds}));
    return false;
}

void dio_move_event_send(DioScene *scene, DioMoveEvent event) {
    bool refusal = event.kind == DIO_MOVE_LOCKED || event.kind == DIO_MOVE_BLOCKED;
    if (!refusal || !is_repeat(scene, &event))
        scene_allocated(scene, array_push(&scene->sent_moves, event));
}

void dio_move_events_publish(DioScene *scene) {
    MoveEvents spare = scene->moves;
    scene->moves = scene->sent_moves;
    scene->sent_moves = spare;
    scene->sent_moves.count = 0;
    for (int i = scene->refusals.count; i-- > 0;)
        if (scene->seconds - scene->refusals.items[i].seconds > SAME_TRY)
            array_remove(&scene->refusals, i);
}

const DioMoveEvent *dio_scene_move_events(const DioScene *scene, int *count) {
    *count = scene ? scene->moves.count : 0;
    return scene ? scene->moves.items : NULL;
}
