// Tells entities what they hit, entered and left, once everything has finished moving.
#include "sim/scene.h"

#include <stdlib.h>

static int compare_touches(const void *left, const void *right) {
    const Touch *a = left, *b = right;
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

static void part(Touch touch) {
    tell_leave(touch.trigger, touch.body);
    tell_leave(touch.body, touch.trigger);
}

static void report_hits(DioScene *scene) {
    for (int i = 0; i < scene->reports.count; i++) {
        Report *report = &scene->reports.items[i];
        DioEntity *self = report->to, *other = report->hit.entity;
        // Both sides of one hit hear of it, even if the first removes itself.
        bool was_there = report->second ? report[-1].told : !other || !other->removed;
        report->told = was_there && !self->removed;
        if (report->told && self->type->hit)
            self->type->hit(self, &report->hit);
    }
    scene->reports.count = 0;
}

// Walks this step's touches and the last's together, both in order.
static void report_touches(DioScene *scene) {
    Touches *now = &scene->touches, *before = &scene->old_touches;
    if (now->count > 1)
        qsort(now->items, (size_t)now->count, sizeof(Touch), compare_touches);
    int old = 0, kept = 0;
    for (int i = 0; i < now->count; i++) {
        Touch touch = now->items[i];
        while (old < before->count && compare_touches(&before->items[old], &touch) < 0)
            part(before->items[old++]);
        if (old < before->count && compare_touches(&before->items[old], &touch) == 0) {
            old++;
        } else if (touch.trigger->removed || touch.body->removed) {
            continue;
        } else {
            tell_enter(touch.trigger, touch.body);
            tell_enter(touch.body, touch.trigger);
        }
        if (touch.stays)
            now->items[kept++] = touch;
        else
            part(touch);
    }
    while (old < before->count)
        part(before->items[old++]);
    now->count = kept;
}

void dio_contacts_report(DioScene *scene) {
    report_hits(scene);
    report_touches(scene);
}

void dio_contacts_forget_removed(DioScene *scene) {
    int kept = 0;
    for (int i = 0; i < scene->touches.count; i++) {
        Touch touch = scene->touches.items[i];
        if (touch.trigger->removed || touch.body->removed)
            part(touch);
        else
            scene->touches.items[kept++] = touch;
    }
    scene->touches.count = kept;
}
