// Which objects are movers, and the names of keys.
#include "base/maths.h"
#include "base/text.h"
#include "world/world.h"

DioMover dio_mover(DioVec3 offset) {
    return (DioMover){.stops[1].offset = offset,
                      .stop_count = 2,
                      .start = DIO_START_USE,
                      .speed = 1,
                      .turn_speed = 90,
                      .wait = 2,
                      .returns = true};
}

int dio_mover_last_stop(const DioMover *mover) {
    int stop = mover->stop_count - 1;
    while (mover->stops[stop].passes)
        stop--;
    return stop;
}

const char *dio_mover_error(const DioMover *mover) {
    if (mover->stop_count < 2 || mover->stop_count > DIO_MAX_STOPS)
        return "a mover has from 2 to 16 stops";
    if (mover->stops[0].passes || (!mover->loops && mover->stops[mover->stop_count - 1].passes))
        return "a mover must rest at both ends of its way, and cannot pass them";
    if (mover->once && dio_mover_last_stop(mover) == 0)
        return "a mover that goes once needs a second stop to stay at";
    for (const DioStop *stop = mover->stops; stop < mover->stops + mover->stop_count; stop++)
        if (!(vec3_length(stop->offset) <= MAX_COORDINATE && fabsf(stop->turn) <= MAX_COORDINATE))
            return "a mover's stops must be within a million units and degrees of its start";
    if ((unsigned)mover->start > DIO_START_ALWAYS)
        return "a mover's start is unknown";
    if (!(mover->speed > 0 && mover->turn_speed > 0 && isfinite(mover->speed + mover->turn_speed)))
        return "a mover's speed and turn_speed must be above 0";
    return mover->wait >= 0 ? NULL : "a mover's wait must be 0 or more";
}

bool dio_mover_keep_texts(DioWorld *world, DioMover *mover) {
    return dio_world_keep_text(world, &mover->key) &&
           dio_world_keep_text(world, &mover->start_sound) &&
           dio_world_keep_text(world, &mover->stop_sound) &&
           dio_world_keep_text(world, &mover->locked_sound);
}

MoverState *dio_mover_of(const DioWorld *world, DioId object) {
    const Object *found = world_object(world, object);
    for (int i = 0; found && found->moves && i < world->movers.count; i++)
        if (world->movers.items[i].object == object)
            return &world->movers.items[i];
    return NULL;
}

Transform dio_mover_pose(const MoverState *mover, float place) {
    int from = (int)place, count = mover->rules.stop_count;
    const DioStop *a = &mover->rules.stops[from % count],
                  *b = &mover->rules.stops[(from + 1) % count];
    float t = place - (float)from;
    // A loop that has made a whole turn does not wind back to close.
    float turn = from + 1 == count ? dio_angle_between(a->turn, b->turn) : b->turn - a->turn;
    return (Transform){vec3_add(mover->home.position, vec3_lerp(a->offset, b->offset, t)),
                       mover->home.angle + a->turn + turn * t};
}

bool dio_mover_set(DioWorld *world, DioId object, const DioMover *mover, DioError *error) {
    if (!world_given(world, error))
        return false;
    Object *found = world_object(world, object);
    if (!found || found->kind == DIO_KIND_TILE)
        return dio_fail(error, DIO_ERROR_DATA,
                        "a mover must be a shape, prop, sprite or light of this world");
    const char *fault = dio_mover_error(mover);
    if (fault)
        return dio_fail(error, DIO_ERROR_DATA, "%s", fault);
    MoverState *old = dio_mover_of(world, object);
    MoverState made = {.object = object, .rules = *mover, .home = old ? old->home : found->local};
    if (!dio_mover_keep_texts(world, &made.rules) || (!old && !array_push(&world->movers, made)))
        return dio_out_of_memory(error);
    if (old)
        *old = made;
    found->moves = true;
    world->shape_revision++;
    Transform first = dio_mover_pose(&made, 0);
    dio_object_place(world, object, first.position, first.angle);
    return true;
}

bool dio_mover_get(const DioWorld *world, DioId object, DioMover *mover) {
    const MoverState *found = dio_mover_of(world, object);
    if (found)
        *mover = found->rules;
    return found;
}

void dio_mover_clear(DioWorld *world, DioId object) {
    const MoverState *mover = dio_mover_of(world, object);
    if (!mover)
        return;
    array_remove(&world->movers, (int)(mover - world->movers.items));
    world_object(world, object)->moves = false;
    world->shape_revision++;
}

int dio_mover_stop(const DioWorld *world, DioId object) {
    const MoverState *mover = dio_mover_of(world, object);
    return mover && mover_rests(mover) ? mover->goal + 1 : 0;
}

// ---- Keys

uint32_t dio_key_bit(const DioWorld *world, const char *name) {
    for (int i = 0; name && i < world->keys.count; i++)
        if (dio_is_word(name, world->keys.items[i]))
            return 1u << i;
    return 0;
}

uint32_t dio_key_add(DioWorld *world, const char *name) {
    uint32_t bit = dio_key_bit(world, name);
    if (bit || world->keys.count == DIO_MAX_KEYS || !dio_world_keep_text(world, &name) || !name ||
        !array_push(&world->keys, name))
        return bit;
    return 1u << (world->keys.count - 1);
}
