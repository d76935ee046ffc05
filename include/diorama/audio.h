// The mixer plays sounds by name. It knows of no device: it fills a buffer when asked.
// One thread may call dio_mixer_mix while another makes all the other calls.
#ifndef DIORAMA_AUDIO_H
#define DIORAMA_AUDIO_H

#include <diorama/sound.h>
#include <diorama/world.h>

#define DIO_MAX_VOICES 256 // sounds at once; past that the quietest gives way

typedef struct DioMixer DioMixer;

// `rate` is from 8000 to 192000 frames a second; 48000 is usual.
DIO_API DioMixer *dio_mixer_create(int rate, DioError *error);
DIO_API void dio_mixer_destroy(DioMixer *mixer);

// Decodes music ahead, and frees what has ended. Call it every frame, even while paused: music
// that goes some two seconds without it waits in silence.
DIO_API void dio_mixer_update(DioMixer *mixer);

// Fills `samples` with left and right in turn, each from -1 to 1. It never allocates or decodes.
DIO_API void dio_mixer_mix(DioMixer *mixer, float *samples, int frames);

// ---- Names

// Adding a name again replaces its sound from the next play on.
DIO_API bool dio_mixer_add(DioMixer *mixer, const char *name, DioSound *sound, DioError *error);

// Load and add in one. Music is streamed.
DIO_API bool dio_mixer_load(DioMixer *mixer, const char *name, const char *path, DioError *error);
DIO_API bool dio_mixer_load_music(DioMixer *mixer, const char *name, const char *path,
                                  DioError *error);

// Forgets a name. What is playing plays on.
DIO_API void dio_mixer_remove(DioMixer *mixer, const char *name);

// ---- Playing

// Volume groups. A game may use any other number below DIO_MAX_GROUPS too.
enum { DIO_GROUP_EFFECTS, DIO_GROUP_MUSIC, DIO_GROUP_INTERFACE, DIO_MAX_GROUPS = 16 };

// In place of a group: the master volume, or every voice.
enum { DIO_GROUP_ALL = -1 };

typedef struct DioPlayOptions {
    float volume;  // scales the samples: 1
    float pitch;   // scales the speed, so 2 is an octave up: 1
    float pan;     // from -1, left, to 1, for a sound that is not placed: 0
    float fade_in; // seconds: 0
    bool loop;     // between the file's loop tags, or else all of it: false
    int group;     // DIO_GROUP_EFFECTS
    bool placed;   // heard from `position`, and not from everywhere
    DioVec3 position;
    float full_distance;   // volume is full up to here, then falls as 1 / distance: 2
    float silent_distance; // and tapers to nothing here: 32
} DioPlayOptions;

DIO_API DioPlayOptions dio_play_options(void);
DIO_API DioPlayOptions dio_play_options_at(DioVec3 position);
DIO_API DioPlayOptions dio_play_options_music(void); // looping, in DIO_GROUP_MUSIC

// A playing sound. Calls on 0, or on one that has ended, do nothing.
typedef uint32_t DioVoice;

// `options` may be NULL. Gives 0 for an unknown name, or if this is the quietest of too many.
DIO_API DioVoice dio_mixer_play(DioMixer *mixer, const char *name, const DioPlayOptions *options,
                                DioError *error);
DIO_API DioVoice dio_mixer_play_at(DioMixer *mixer, const char *name, DioVec3 position,
                                   DioError *error);

// This follows the device's clock, so rules that depend on it will not replay.
DIO_API bool dio_voice_playing(DioMixer *mixer, DioVoice voice);

// With 0 seconds these take a few milliseconds, so as not to click.
DIO_API void dio_voice_stop(DioMixer *mixer, DioVoice voice, float fade_seconds);
DIO_API void dio_voice_fade(DioMixer *mixer, DioVoice voice, float volume, float seconds);

// A voice that stops looping plays on to the end of its sound.
DIO_API void dio_voice_set_loop(DioMixer *mixer, DioVoice voice, bool loop);

DIO_API void dio_voice_set_pitch(DioMixer *mixer, DioVoice voice, float pitch);
DIO_API void dio_voice_set_pan(DioMixer *mixer, DioVoice voice, float pan);
DIO_API void dio_voice_move(DioMixer *mixer, DioVoice voice, DioVec3 position);

// ---- The listener and the groups

// Where placed sounds are heard from, and which way the ears face.
DIO_API void dio_mixer_set_listener(DioMixer *mixer, DioVec3 position, float angle);

// The same, in a world whose walls, floors and shut doors muffle the sounds behind them. The mixer
// keeps the world alive until the listener is next set, and reads it in each update and play.
DIO_API void dio_mixer_set_listener_in(DioMixer *mixer, DioWorld *world, DioVec3 position,
                                       float angle);

DIO_API void dio_mixer_set_volume(DioMixer *mixer, int group, float volume);
DIO_API float dio_mixer_volume(const DioMixer *mixer, int group);

// A voice keeps its place while its group, or DIO_GROUP_ALL, is paused.
DIO_API void dio_mixer_pause(DioMixer *mixer, int group, bool paused);
DIO_API void dio_mixer_stop(DioMixer *mixer, int group, float fade_seconds);

DIO_API int dio_mixer_voice_count(DioMixer *mixer);

#endif
