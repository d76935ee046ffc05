// Tells entities what they hit, entered and left, once everything has finished moving.
#include "sim/scene.h"

#include <assert.h>
#include <stdlib.h>

static int compare_overlaps(const void *left, const void *right) {
    const TriggerOverlap *a = left, *b = right;
    if (a->trigger != b->trigger)
        return older(a->trigger, b->trigger) ? -1 : 1;
    return a->body == b->body ? 0 : older(a->body, b->body) ? -1 : 1;
}

static void tell_enter(DioEntity *self, DioEntity *other) {
    if (!self->removed && self->type->enter)
        self->type->enter(self, other);
}

static void tell_leave(DioEntity *self, DioEntity *other) {
    if (!self->removed && self->type->leave)
        self->type->leave(self, other);
}

static void send_leave(TriggerOverlap overlap) {
    tell_leave(overlap.trigger, overlap.body);
    tell_leave(overlap.body, overlap.trigger);
}

static void report_hits(DioScene *scene) {
    for (int i = 0; i < scene->hits.count; i++) {
        HitEvent *event = &scene->hits.items[i];
        DioEntity *self = event->to, *other = event->hit.entity;
        assert(!event->second || (i > 0 && event[-1].to == other));
        // Both sides of one hit hear of it, even if the first removes itself.
        bool was_there = event->second ? event[-1].told : !other || !other->removed;
        event->told = was_there && !self->removed;
        if (event->told && self->type->hit)
            self->type->hit(self, &event->hit);
    }
    scene->hits.count = 0;
}

// Walks this step's touches and the last's together, both in order.
static void report_overlaps(DioScene *scene) {
    TriggerOverlaps *now = &scene->overlaps, *before = &scene->old_overlaps;
    if (now->count > 1)
        qsort(now->items, (size_t)now->count, sizeof(TriggerOverlap), compare_overlaps);
    int old = 0, kept = 0;
    for (int i = 0; i < now->count; i++) {
        TriggerOverlap overlap = now->items[i];
        while (old < before->count && compare_overlaps(&before->items[old], &overlap) < 0)
            send_leave(before->items[old++]);
        if (old < before->count && compare_overlaps(&before->items[old], &overlap) == 0) {
            old++;
        } else if (overlap.trigger->removed || overlap.body->removed) {
            continue;
        } else {
            tell_enter(overlap.trigger, overlap.body);
            tell_enter(overlap.body, overlap.trigger);
        }
        if (overlap.stays)
            now->items[kept++] = overlap;
        else
            send_leave(overlap);
    }
    while (old < before->count)
        send_leave(before->items[old++]);
    now->count = kept;
}

void dio_collision_events_send(DioScene *scene) {
    report_hits(scene);
    report_overlaps(scene);
}

void dio_overlaps_end_removed(DioScene *scene) {
    int kept = 0;
    for (int i = 0; i < scene->overlaps.count; i++) {
        TriggerOverlap overlap = scene->overlaps.items[i];
        if (overlap.trigger->removed || overlap.body->removed)
            send_leave(overlap);
        else
            scene->overlaps.items[kept++] = overlap;
    }
    scene->overlaps.count = kept;
}
