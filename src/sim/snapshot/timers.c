// Timers, with the names of their functions.
#include "sim/snapshot/snapshot.h"

static const DioField timer_fields[] = {DIO_FIELDS(Timer, id, owner, serial),
                                        DIO_FIELD_IN(Timer, due, 0, INFINITY),
                                        DIO_FIELD_IN(Timer, period, 0, INFINITY),
                                        {0}};

static const TimerName removal = {"dio_entity_remove", NULL, dio_entity_remove, NULL};

static const TimerNames *names_for(const DioScene *scene, const Timer *timer) {
    return timer->owner ? &scene->entity_timer_names : &scene->timer_names;
}

static bool is_called_by(const TimerName *name, const Timer *timer) {
    return name->ring == timer->ring && name->entity_callback == timer->entity_callback &&
           name->user == timer->user;
}

// NULL if the game has given it none.
static const char *given_name(const DioScene *scene, const Timer *timer) {
    const TimerNames *names = names_for(scene, timer);
    for (int i = 0; i < names->count; i++)
        if (is_called_by(&names->items[i], timer))
            return names->items[i].name;
    return NULL;
}

const char *dio_timer_unknown_to(const DioScene *scene, const DioScene *other) {
    for (int i = 0, at; i < scene->timers.count; i++) {
        const Timer *timer = &scene->timers.items[i];
        const char *name = given_name(scene, timer);
        if (name && !(other && array_locate(names_for(other, timer), name, &at)))
            return name;
    }
    return NULL;
}

static const char *name_of(DioArchive *archive, const DioScene *scene, const Timer *timer) {
    const char *name = given_name(scene, timer);
    if (name)
        return name;
    const DioEntity *owner = dio_entity_get(scene, timer->owner);
    // One whose entity has gone never rings, so any function will do.
    if (is_called_by(&removal, timer) || (timer->owner && !owner))
        return removal.name;
    if (owner)
        archive_fail(archive, "a timer of the entity '%s' has no name: see dio_entity_timer_name",
                     *owner->name ? owner->name : owner->type->name);
    else
        archive_fail(archive, "the timer that rings in %.2f s has no name: see dio_timer_name",
                     timer->due - scene->seconds);
    return "";
}

void dio_timers_write(DioArchive *archive, const DioScene *scene) {
    DioScene *saved = (DioScene *)scene;
    archive_list(archive, timer_fields, &saved->timers);
    dio_archive_handles(archive, &saved->timer_ids, scene->timers.count);
    for (int i = 0; i < scene->timers.count; i++)
        dio_archive_text(archive, name_of(archive, scene, &scene->timers.items[i]));
}

static void find_function(DioArchive *archive, const DioScene *scene, Timer *timer) {
    const TimerNames *names = names_for(scene, timer);
    const char *text = dio_archive_text(archive, NULL);
    int at;
    const TimerName *name = array_locate(names, text, &at)                    ? &names->items[at]
                            : timer->owner && strcmp(text, removal.name) == 0 ? &removal
                                                                              : NULL;
    if (!name) {
        archive_fail(archive, "the scene has no timer named '%s'", text);
        return;
    }
    timer->ring = name->ring;
    timer->entity_callback = name->entity_callback;
    timer->user = name->user;
}

void dio_timers_read(DioArchive *archive, SceneStage *stage) {
    DioScene *next = stage->next;
    next->timer_ids.kind = HANDLE_TIMER;
    archive_list(archive, timer_fields, &next->timers);
    dio_archive_handles(archive, &next->timer_ids, next->timers.count);
    for (int i = 0; i < next->timers.count && archive_ok(archive); i++) {
        Timer *timer = &next->timers.items[i];
        find_function(archive, stage->scene, timer);
        // A step rings a timer as often as it has been due.
        dio_archive_expect(archive, timer->due >= next->seconds - 1 &&
                                        (timer->period == 0 || timer->period >= LEAST_PERIOD) &&
                                        dio_handle_restore(&next->timer_ids, timer->id, i));
    }
}
