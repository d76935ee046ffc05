// A mixer's life, its sounds' names, its listener and its groups.
#include "audio/mixer.h"

#include "base/error.h"
#include "base/maths.h"
#include "world/world.h"

#include <stdlib.h>
#include <string.h>

enum { MIN_RATE = DIO_MAX_SOUND_RATE / MAX_STEP, MAX_RATE = 192000 };
enum { MAX_SPARES = 16, SPARE_FRAMES_AN_UPDATE = 4096 };

DioMixer *dio_mixer_create(int rate, DioError *error) {
    if (rate < MIN_RATE || rate > MAX_RATE) {
        dio_set_error(error, DIO_ERROR_LIMIT, "a mixer's rate is %d to %d Hz, not %d", MIN_RATE,
                      MAX_RATE, rate);
        return NULL;
    }
    DioMixer *mixer = dio_allocate(1, sizeof *mixer, error);
    if (!mixer)
        return NULL;
    pthread_mutex_init(&mixer->lock, NULL);
    mixer->rate = rate;
    mixer->handles.kind = HANDLE_VOICE;
    mixer->listener_right = dio_right(0);
    mixer->limiter.gain = mixer->limiter.held_allows = mixer->master.volume = 1;
    for (int group = 0; group < DIO_MAX_GROUPS; group++)
        mixer->groups[group].volume = 1;
    mixer->resampler = dio_resampler_create(error);
    if (mixer->resampler)
        return mixer;
    dio_mixer_destroy(mixer);
    return NULL;
}

static void free_named(const NamedSound *named) {
    free(named->name);
    dio_stream_destroy(named->spare);
    dio_sound_release(named->sound);
}

void dio_mixer_destroy(DioMixer *mixer) {
    if (!mixer)
        return;
    for (int slot = 0; slot < VOICE_SLOTS; slot++)
        if (mixer->voices[slot].state != VOICE_FREE)
            dio_voice_free(mixer, &mixer->voices[slot]);
    for (int i = 0; i < mixer->names.count; i++)
        free_named(&mixer->names.items[i]);
    dio_world_destroy(mixer->world);
    pthread_mutex_destroy(&mixer->lock);
    free(mixer->names.items);
    free(mixer->handles.slots.items);
    free(mixer->resampler);
    free(mixer);
}

bool dio_mixer_is_given(const DioMixer *mixer, DioError *error) {
    return mixer ||
           dio_fail(error, DIO_ERROR_DATA, "the mixer is NULL; check what dio_mixer_create gave");
}

// Filling a whole ring takes milliseconds, so it is done a little at a time before the sound plays.
static void prepare_spares(DioMixer *mixer) {
    NamedSound *unready = NULL, *bare = NULL;
    int count = 0;
    for (int i = 0; i < mixer->names.count; i++) {
        NamedSound *named = &mixer->names.items[i];
        count += named->spare != NULL;
        if (named->spare && named->spare->decoded < RING_FRAMES)
            unready = named;
        else if (!named->spare && !bare && sound_is_streamed(named->sound))
            bare = named;
    }
    if (unready)
        dio_stream_fill(unready->spare, SPARE_FRAMES_AN_UPDATE);
    else if (bare && count < MAX_SPARES && !mixer->unheard)
        bare->spare = dio_stream_create(bare->sound, STREAM_LOOP, NULL);
}

void dio_mixer_update(DioMixer *mixer) {
    if (!mixer)
        return;
    pthread_mutex_lock(&mixer->lock);
    for (int slot = 0; slot < VOICE_SLOTS; slot++)
        if (mixer->voices[slot].state == VOICE_ENDED)
            dio_voice_free(mixer, &mixer->voices[slot]);
    pthread_mutex_unlock(&mixer->lock);
    for (int slot = 0; slot < VOICE_SLOTS; slot++)
        if (mixer->voices[slot].stream) {
            dio_stream_fill(mixer->voices[slot].stream, INT32_MAX);
            dio_stream_fill(mixer->voices[slot].tail, INT32_MAX);
        }
    prepare_spares(mixer);
    dio_occlusion_update(mixer);
}

NamedSound *dio_mixer_find(const DioMixer *mixer, const char *name) {
    int index;
    return name && array_locate(&mixer->names, name, &index) ? &mixer->names.items[index] : NULL;
}

bool dio_mixer_add(DioMixer *mixer, const char *name, DioSound *sound, DioError *error) {
    if (!dio_mixer_is_given(mixer, error))
        return false;
    if (!name)
        return dio_fail(error, DIO_ERROR_DATA, "no name was given for the sound");
    if (!sound)
        return dio_fail(error, DIO_ERROR_DATA, "no sound was given for \"%s\"", name);
    char *copy = array_reserve(&mixer->names, mixer->names.count + 1) ? dio_copy_text(name) : NULL;
    if (!copy)
        return dio_out_of_memory(error);
    NamedSound named = {.name = copy, .sound = dio_sound_retain(sound)};
    dio_mixer_remove(mixer, copy);
    int index;
    array_locate(&mixer->names, copy, &index);
    array_insert(&mixer->names, index, named);
    return true;
}

void dio_mixer_remove(DioMixer *mixer, const char *name) {
    int index;
    if (!mixer || !name || !array_locate(&mixer->names, name, &index))
        return;
    free_named(&mixer->names.items[index]);
    array_remove(&mixer->names, index);
}

static bool add_loaded(DioMixer *mixer, const char *name, DioSound *sound, DioError *error) {
    bool ok = sound && dio_mixer_add(mixer, name, sound, error);
    dio_sound_release(sound);
    return ok;
}

bool dio_mixer_load(DioMixer *mixer, const char *name, const char *path, DioError *error) {
    return add_loaded(mixer, name, dio_sound_load(path, error), error);
}

bool dio_mixer_load_music(DioMixer *mixer, const char *name, const char *path, DioError *error) {
    return add_loaded(mixer, name, dio_sound_load_streamed(path, error), error);
}

void dio_mixer_set_listener(DioMixer *mixer, DioVec3 position, float angle) {
    dio_mixer_set_listener_in(mixer, NULL, position, angle);
}

void dio_mixer_set_listener_in(DioMixer *mixer, DioWorld *world, DioVec3 position, float angle) {
    if (!mixer || !vec3_finite(position) || !isfinite(angle))
        return;
    if (world)
        world->owners.references++;
    dio_world_destroy(mixer->world);
    mixer->world = world;
    pthread_mutex_lock(&mixer->lock);
    mixer->listener = position;
    mixer->listener_right = dio_right(angle);
    pthread_mutex_unlock(&mixer->lock);
}

// NULL if there is no such group.
static Group *group_of(DioMixer *mixer, int group) {
    if (!mixer)
        return NULL;
    if (group == DIO_GROUP_ALL)
        return &mixer->master;
    return group >= 0 && group < DIO_MAX_GROUPS ? &mixer->groups[group] : NULL;
}

void dio_mixer_set_volume(DioMixer *mixer, int group, float volume) {
    Group *found = group_of(mixer, group);
    if (!found)
        return;
    pthread_mutex_lock(&mixer->lock);
    found->volume = clamp_f(volume, 0, MAX_VOLUME);
    pthread_mutex_unlock(&mixer->lock);
}

float dio_mixer_volume(const DioMixer *mixer, int group) {
    const Group *found = group_of((DioMixer *)mixer, group);
    return found ? found->volume : 0;
}

void dio_mixer_pause(DioMixer *mixer, int group, bool paused) {
    Group *found = group_of(mixer, group);
    if (!found)
        return;
    pthread_mutex_lock(&mixer->lock);
    found->paused = paused;
    pthread_mutex_unlock(&mixer->lock);
}
