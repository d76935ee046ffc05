// Starting and steering voices, on the game's thread.
#include "audio/mixer.h"
#include "base/error.h"
#include "base/maths.h"

#include <assert.h>

DioPlayOptions dio_play_options(void) {
    return (DioPlayOptions){.volume = 1, .pitch = 1, .full_distance = 2, .silent_distance = 32};
}

DioPlayOptions dio_play_options_at(DioVec3 position) {
    DioPlayOptions options = dio_play_options();
    options.placed = true;
    options.position = position;
    return options;
}

DioPlayOptions dio_play_options_music(void) {
    DioPlayOptions options = dio_play_options();
    options.loop = true;
    options.group = DIO_GROUP_MUSIC;
    return options;
}

void dio_voice_free(DioMixer *mixer, Voice *voice) {
    assert(voice->state != VOICE_FREE);
    dio_handle_free(&mixer->handles, voice->handle);
    dio_stream_destroy(voice->stream);
    dio_stream_destroy(voice->tail);
    dio_sound_release(voice->sound);
    *voice = (Voice){0};
}

static void fade(const DioMixer *mixer, Voice *voice, float volume, float seconds) {
    voice->options.volume = clamp_f(volume, 0, MAX_VOLUME);
    float blocks = max_f(seconds * (float)mixer->rate / BLOCK, 1);
    voice->fade_rate = fabsf(voice->options.volume - voice->level) / blocks;
}

static void stop(DioMixer *mixer, Voice *voice, float seconds) {
    if (seconds > 0 && !voice_is_paused(mixer, voice)) {
        voice->stopping = true;
        fade(mixer, voice, 0, seconds);
    } else if (voice->state == VOICE_WAITING) {
        dio_voice_free(mixer, voice);
    } else {
        voice->cut = true;
    }
}

// Group volumes are left out, so that muted music is still there when it is turned up.
static float loudness(const DioMixer *mixer, const Voice *voice) {
    return voice->sound->peak * max_f(voice->level, voice->options.volume) *
           dio_spatialize(mixer, &voice->options).gain;
}

// Of equals the oldest is chosen.
static Voice *quietest(DioMixer *mixer, Voice *newcomer) {
    Voice *choice = newcomer;
    float least = loudness(mixer, newcomer);
    for (Voice *voice = mixer->voices; voice < mixer->voices + VOICE_SLOTS; voice++) {
        float level = voice_is_live(voice) ? loudness(mixer, voice) : INFINITY;
        if (level < least || (level == least && voice->order < choice->order)) {
            choice = voice;
            least = level;
        }
    }
    return choice;
}

static int count_live(const DioMixer *mixer) {
    int count = 0;
    for (int slot = 0; slot < VOICE_SLOTS; slot++)
        count += voice_is_live(&mixer->voices[slot]);
    return count;
}

// An empty slot, or -1 if the newcomer must give way.
static int make_room(DioMixer *mixer, Voice *newcomer) {
    if (count_live(mixer) >= DIO_MAX_VOICES) {
        Voice *loser = quietest(mixer, newcomer);
        if (loser == newcomer)
            return -1;
        stop(mixer, loser, 0);
    }
    for (int slot = 0; slot < VOICE_SLOTS; slot++) {
        if (mixer->voices[slot].state == VOICE_ENDED)
            dio_voice_free(mixer, &mixer->voices[slot]);
        if (mixer->voices[slot].state == VOICE_FREE)
            return slot;
    }
    return -1;
}

static bool admit(DioMixer *mixer, Voice *voice, DioError *error) {
    int slot = make_room(mixer, voice);
    if (slot < 0)
        return dio_fail(error, DIO_ERROR_LIMIT, "%d louder sounds are playing", DIO_MAX_VOICES);
    voice->handle = dio_handle_create(&mixer->handles, slot);
    if (!voice->handle)
        return dio_out_of_memory(error);
    dio_sound_retain(voice->sound);
    mixer->voices[slot] = *voice;
    return true;
}

static bool needs_tail(const Voice *voice, bool loop) {
    return !loop && voice->stream && !voice->tail && sound_tail_frames(voice->sound) > 0;
}

static bool prepare(DioMixer *mixer, const char *name, Voice *voice, DioError *error) {
    const DioPlayOptions *options = &voice->options;
    NamedSound *named = dio_mixer_find(mixer, name);
    if (!name)
        return dio_fail(error, DIO_ERROR_DATA, "no name was given for the sound to play");
    if (!named)
        return dio_fail(error, DIO_ERROR_DATA, "there is no sound named \"%s\"", name);
    if (options->group < 0 || options->group >= DIO_MAX_GROUPS)
        return dio_fail(error, DIO_ERROR_LIMIT, "groups run from 0 to %d, not %d",
                        DIO_MAX_GROUPS - 1, options->group);
    if (!(options->pitch > 0))
        return dio_fail(error, DIO_ERROR_DATA,
                        "the pitch must be above 0; start from dio_play_options()");
    voice->sound = named->sound;
    fade(mixer, voice, options->volume, options->fade_in);
    voice->level = options->fade_in > 0 ? 0 : options->volume;
    voice->head = (Playhead){.exit = voice->sound->loop_end, .mono = options->placed};
    if (mixer->unheard || !sound_is_streamed(voice->sound))
        return true;
    voice->stream =
        named->spare ? named->spare : dio_stream_create(voice->sound, STREAM_LOOP, error);
    named->spare = NULL;
    dio_stream_fill(voice->stream, RING_FRAMES);
    if (!needs_tail(voice, options->loop))
        return voice->stream != NULL;
    voice->tail = dio_stream_create(voice->sound, STREAM_TAIL, error);
    dio_stream_fill(voice->tail, RING_FRAMES);
    return voice->tail != NULL;
}

DioVoice dio_mixer_play(DioMixer *mixer, const char *name, const DioPlayOptions *options,
                        DioError *error) {
    if (!dio_mixer_is_given(mixer, error))
        return 0;
    Voice voice = {.state = VOICE_WAITING,
                   .order = mixer->plays++,
                   .options = options ? *options : dio_play_options()};
    if (prepare(mixer, name, &voice, error)) {
        voice.occlusion = dio_occlusion(mixer, &voice.options);
        pthread_mutex_lock(&mixer->lock);
        admit(mixer, &voice, error);
        pthread_mutex_unlock(&mixer->lock);
    }
    if (!voice.handle) {
        dio_stream_destroy(voice.stream);
        dio_stream_destroy(voice.tail);
    }
    return voice.handle;
}

DioVoice dio_mixer_play_at(DioMixer *mixer, const char *name, DioVec3 position, DioError *error) {
    DioPlayOptions options = dio_play_options_at(position);
    return dio_mixer_play(mixer, name, &options, error);
}

// A live voice, with the lock taken; or else NULL, without it.
static Voice *lock_voice(DioMixer *mixer, DioVoice handle) {
    int slot = mixer ? handle_value(&mixer->handles, handle) : -1;
    if (slot < 0)
        return NULL;
    assert(slot < VOICE_SLOTS && mixer->voices[slot].handle == handle);
    pthread_mutex_lock(&mixer->lock);
    if (voice_is_live(&mixer->voices[slot]))
        return &mixer->voices[slot];
    pthread_mutex_unlock(&mixer->lock);
    return NULL;
}

bool dio_voice_playing(DioMixer *mixer, DioVoice voice) {
    if (!lock_voice(mixer, voice))
        return false;
    pthread_mutex_unlock(&mixer->lock);
    return true;
}

void dio_voice_stop(DioMixer *mixer, DioVoice voice, float fade_seconds) {
    Voice *live = lock_voice(mixer, voice);
    if (!live)
        return;
    stop(mixer, live, fade_seconds);
    pthread_mutex_unlock(&mixer->lock);
}

void dio_voice_fade(DioMixer *mixer, DioVoice voice, float volume, float seconds) {
    Voice *live = lock_voice(mixer, voice);
    if (!live)
        return;
    if (!live->stopping)
        fade(mixer, live, volume, seconds);
    pthread_mutex_unlock(&mixer->lock);
}

void dio_voice_set_loop(DioMixer *mixer, DioVoice voice, bool loop) {
    Voice *live = lock_voice(mixer, voice);
    if (!live)
        return;
    if (needs_tail(live, loop)) {
        // The mixing thread must not wait for this. Without the memory, the tail is silent.
        pthread_mutex_unlock(&mixer->lock);
        Stream *tail = dio_stream_create(live->sound, STREAM_TAIL, NULL);
        dio_stream_fill(tail, RING_FRAMES);
        pthread_mutex_lock(&mixer->lock);
        live->tail = tail;
    }
    live->options.loop = loop;
    pthread_mutex_unlock(&mixer->lock);
}

void dio_voice_set_pitch(DioMixer *mixer, DioVoice voice, float pitch) {
    Voice *live = pitch > 0 ? lock_voice(mixer, voice) : NULL;
    if (!live)
        return;
    live->options.pitch = pitch;
    pthread_mutex_unlock(&mixer->lock);
}

void dio_voice_set_pan(DioMixer *mixer, DioVoice voice, float pan) {
    Voice *live = lock_voice(mixer, voice);
    if (!live)
        return;
    live->options.pan = pan;
    pthread_mutex_unlock(&mixer->lock);
}

void dio_voice_move(DioMixer *mixer, DioVoice voice, DioVec3 position) {
    Voice *live = lock_voice(mixer, voice);
    if (!live)
        return;
    live->options.placed = true;
    live->options.position = position;
    pthread_mutex_unlock(&mixer->lock);
}

void dio_mixer_stop(DioMixer *mixer, int group, float fade_seconds) {
    if (!mixer)
        return;
    pthread_mutex_lock(&mixer->lock);
    for (Voice *voice = mixer->voices; voice < mixer->voices + VOICE_SLOTS; voice++)
        if (voice_is_live(voice) && (group == DIO_GROUP_ALL || group == voice->options.group))
            stop(mixer, voice, fade_seconds);
    pthread_mutex_unlock(&mixer->lock);
}

int dio_mixer_voice_count(DioMixer *mixer) {
    if (!mixer)
        return 0;
    pthread_mutex_lock(&mixer->lock);
    int count = count_live(mixer);
    pthread_mutex_unlock(&mixer->lock);
    assert(count <= DIO_MAX_VOICES);
    return count;
}
