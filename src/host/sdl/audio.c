// The sound device, which may come and go while the game runs.
#include "base/file.h"
#include "base/maths.h"
#include "host/sdl/sdl.h"

enum { BLOCK = 512 }; // frames

// Seconds between tries. SDL tells of a new device, but not of a sound server that has started.
static const double first_wait = 0.5, longest_wait = 8;

static void mix(void *mixer, Uint8 *samples, int size) {
    dio_mixer_mix(mixer, (void *)samples, size / (2 * (int)sizeof(float)));
}

static void note_card(const char *name, void *found) {
    *(bool *)found |= SDL_strncmp(name, "pcm", 3) == 0;
}

// Where there is no card ALSA prints a page of errors, but a sound server may still be there.
static bool start_driver(void) {
    bool has_card = false;
    dio_folder_list("/dev/snd", note_card, &has_card);
    bool servers_only = !has_card && SDL_strcmp(SDL_GetPlatform(), "Linux") == 0;
    SDL_SetHintWithPriority("SDL_AUDIODRIVER", servers_only ? "pulseaudio,pipewire" : "",
                            SDL_HINT_DEFAULT);
    return SDL_InitSubSystem(SDL_INIT_AUDIO) == 0;
}

// SDL converts to whatever the device wants.
static void open_device(SoundOutput *output) {
    SDL_AudioSpec wanted = {.freq = DIO_APP_SOUND_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = BLOCK,
                            .callback = mix,
                            .userdata = output->mixer};
    if (SDL_WasInit(SDL_INIT_AUDIO) || start_driver())
        output->device = SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0);
    output->wait = fmin(fmax(2 * output->wait, first_wait), longest_wait);
    output->until_try = output->wait;
}

// Sounds run their course unheard, or they would all burst out when a device comes.
static void skip(SoundOutput *output, double seconds) {
    float samples[2 * BLOCK];
    for (int left = (int)(fmin(seconds, 1) * DIO_APP_SOUND_RATE); left > 0; left -= BLOCK)
        dio_mixer_mix(output->mixer, samples, min_i(left, BLOCK));
}

void dio_output_update(SoundOutput *output, double seconds, bool silent) {
    if (!output->mixer)
        return;
    output->until_try -= seconds;
    if (output->device && SDL_GetAudioDeviceStatus(output->device) == SDL_AUDIO_STOPPED)
        dio_output_close(output); // it was lost
    if (!output->device && output->until_try <= 0)
        open_device(output);
    if (output->device)
        SDL_PauseAudioDevice(output->device, silent);
    else if (!silent)
        skip(output, seconds);
}

void dio_output_close(SoundOutput *output) {
    if (output->device)
        SDL_CloseAudioDevice(output->device);
    output->device = 0;
    output->wait = 0;
}
