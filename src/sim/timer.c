#include "sim/scene.h"

#include <assert.h>
#include <stdlib.h>

// Steps such as 1/60 are not exact, and must not make a timer a whole step late.
#define TIME_SLACK 1e-5

static DioTimerId start(DioScene *scene, float seconds, bool repeats, Timer timer) {
    if (!scene_is_live(scene, NULL) || (!timer.ring && !timer.entity_callback) ||
        !scene_allocated(scene, array_reserve(&scene->timers, scene->timers.count + 1)))
        return 0;
    seconds = max_f(seconds, repeats ? LEAST_PERIOD : 0);
    timer.due = scene->seconds + seconds;
    timer.period = repeats ? seconds : 0;
    timer.serial = scene->timers_made++;
    timer.id = dio_handle_create(&scene->timer_ids, scene->timers.count);
    if (scene_allocated(scene, timer.id))
        scene->timers.items[scene->timers.count++] = timer;
    return timer.id;
}

DioTimerId dio_timer_after(DioScene *scene, float seconds, DioTimerFn *ring, void *user) {
    return start(scene, seconds, false, (Timer){.ring = ring, .user = user});
}

DioTimerId dio_timer_every(DioScene *scene, float seconds, DioTimerFn *ring, void *user) {
    return start(scene, seconds, true, (Timer){.ring = ring, .user = user});
}

static DioTimerId start_owned(DioEntity *entity, float seconds, bool repeats, DioEntityFn *ring) {
    if (!entity || entity->removed)
        return 0;
    return start(entity->scene, seconds, repeats,
                 (Timer){.owner = entity->id, .entity_callback = ring});
}

DioTimerId dio_entity_after(DioEntity *entity, float seconds, DioEntityFn *ring) {
    return start_owned(entity, seconds, false, ring);
}

DioTimerId dio_entity_every(DioEntity *entity, float seconds, DioEntityFn *ring) {
    return start_owned(entity, seconds, true, ring);
}

void dio_timer_cancel(DioScene *scene, DioTimerId timer) {
    int index = scene ? handle_value(&scene->timer_ids, timer) : -1;
    if (index < 0)
        return;
    array_swap_remove(&scene->timers, index);
    dio_handle_set(&scene->timer_ids, scene->timers.items[index].id, index);
    dio_handle_free(&scene->timer_ids, timer);
}

// NULL if it is over, or its entity or scene has gone.
static Timer *running(const DioScene *scene, DioTimerId id) {
    int index = scene_is_live(scene, NULL) ? handle_value(&scene->timer_ids, id) : -1;
    assert(index < 0 || scene->timers.items[index].id == id);
    Timer *timer = index < 0 ? NULL : &scene->timers.items[index];
    return timer && (!timer->owner || dio_entity_get(scene, timer->owner)) ? timer : NULL;
}

float dio_timer_left(const DioScene *scene, DioTimerId id) {
    const Timer *timer = running(scene, id);
    return timer ? max_f((float)(timer->due - scene->seconds), 0) : 0;
}

DioTimerId dio_timer_ringing(const DioScene *scene) {
    return scene ? scene->ringing : 0;
}

static bool add_name(DioScene *scene, const char *name, TimerName named, DioError *error) {
    if (!scene_is_live(scene, error))
        return false;
    if (!name || !*name || (!named.ring && !named.entity_callback))
        return dio_fail(error, DIO_ERROR_DATA, "naming a timer takes a name and a function");
    TimerNames *names = named.ring ? &scene->timer_names : &scene->entity_timer_names;
    int at;
    if (array_locate(names, name, &at)) {
        named.name = names->items[at].name;
        names->items[at] = named;
        return true;
    }
    if (!array_reserve(names, names->count + 1) || !(named.name = dio_copy_text(name)))
        return dio_out_of_memory(error);
    array_insert(names, at, named);
    return true;
}

bool dio_timer_name(DioScene *scene, const char *name, DioTimerFn *ring, void *user,
                    DioError *error) {
    return add_name(scene, name, (TimerName){.ring = ring, .user = user}, error);
}

bool dio_entity_timer_name(DioScene *scene, const char *name, DioEntityFn *ring, DioError *error) {
    return add_name(scene, name, (TimerName){.entity_callback = ring}, error);
}

void dio_timer_names_free(TimerNames *names) {
    for (int i = 0; i < names->count; i++)
        free(names->items[i].name);
    free(names->items);
}

static int compare_timers(const void *left, const void *right) {
    const Timer *a = left, *b = right;
    if (a->due != b->due)
        return a->due < b->due ? -1 : 1;
    return (a->serial > b->serial) - (a->serial < b->serial);
}

// Lists every ring of this step first, so a timer that starts another cannot hold the step up.
void dio_timers_step(DioScene *scene) {
    scene->due_timers.count = 0;
    for (int i = scene->timers.count; i-- > 0;) {
        Timer timer = scene->timers.items[i];
        if (!running(scene, timer.id)) {
            dio_timer_cancel(scene, timer.id);
            continue;
        }
        while (timer.due <= scene->seconds + TIME_SLACK &&
               scene_allocated(scene, array_push(&scene->due_timers, timer)) && timer.period > 0)
            timer.due += timer.period;
    }
    if (scene->due_timers.count > 1)
        qsort(scene->due_timers.items, (size_t)scene->due_timers.count, sizeof(Timer),
              compare_timers);
    for (int i = 0; i < scene->due_timers.count; i++) {
        const Timer *ring = &scene->due_timers.items[i];
        Timer *timer = running(scene, ring->id);
        if (!timer)
            continue;
        timer->due += timer->period;
        if (ring->period == 0)
            dio_timer_cancel(scene, ring->id);
        scene->ringing = ring->id;
        if (ring->owner)
            ring->entity_callback(dio_entity_get(scene, ring->owner));
        else
            ring->ring(scene, ring->user);
    }
    scene->ringing = 0;
}
