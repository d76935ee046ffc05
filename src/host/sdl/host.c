// Opening SDL's devices, and pacing the frames.
#include "base/file.h"
#include "host/sdl/sdl.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

// A still game wakes this often, for its clock, its music and changed files.
enum { IDLE_MS = 50 };

char *dio_host_program_folder(const char *program) {
    (void)program;
    char *path = SDL_GetBasePath(), *copy = path ? dio_copy_text(path) : NULL;
    SDL_free(path);
    return copy;
}

static bool open_display(DioError *error) {
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
    SDL_SetHint(SDL_HINT_TOUCH_MOUSE_EVENTS, "0");
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return sdl_failure("cannot open a window", error);
    // With no display SDL falls back on drivers that show nothing, and the game would seem to hang.
    const char *driver = SDL_GetCurrentVideoDriver();
    bool unseen = SDL_strcmp(driver, "offscreen") == 0 || SDL_strcmp(driver, "dummy") == 0;
    return !unseen || SDL_getenv("SDL_VIDEODRIVER") ||
           dio_fail(error, DIO_ERROR_UNSUPPORTED,
                    "cannot open a window: there is no display (--headless needs none)");
}

static void mix(void *user, Uint8 *samples, int size) {
    const Host *host = user;
    dio_mixer_mix(dio_app_mixer(host->app), (void *)samples, size / (2 * (int)sizeof(float)));
}

static void note_card(const char *name, void *found) {
    *(bool *)found |= SDL_strncmp(name, "pcm", 3) == 0;
}

// Where there is no card ALSA prints a page of errors, but a sound server may still be there.
static void choose_audio_drivers(void) {
    bool has_card = false;
    dio_folder_list("/dev/snd", note_card, &has_card);
    if (!has_card && SDL_strcmp(SDL_GetPlatform(), "Linux") == 0)
        SDL_SetHintWithPriority("SDL_AUDIODRIVER", "pulseaudio,pipewire", SDL_HINT_DEFAULT);
}

// It starts paused. SDL converts to whatever the device wants.
static SDL_AudioDeviceID open_audio(Host *host) {
    SDL_AudioSpec wanted = {.freq = DIO_APP_SOUND_RATE,
                            .format = AUDIO_F32SYS,
                            .channels = 2,
                            .samples = 512,
                            .callback = mix,
                            .userdata = host};
    choose_audio_drivers();
    return SDL_InitSubSystem(SDL_INIT_AUDIO) == 0 ? SDL_OpenAudioDevice(NULL, 0, &wanted, NULL, 0)
                                                  : 0;
}

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

Host *dio_host_open(const DioGame *game, DioAppOptions *options, bool seeded, DioError *error) {
    Host *host = dio_allocate(1, sizeof *host, error);
    if (!host || !open_display(error)) {
        dio_host_close(host);
        return NULL;
    }
    host->game = game;
    host->audio = options->sound ? 0 : open_audio(host);
    (void)SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // a game can do without
    if (!options->record && !options->replay && game->name) {
        host->storage_folder = SDL_GetPrefPath(NULL, game->name);
        host->storage_denied = !host->storage_folder;
    }
    if (host->storage_folder)
        host->storage_folder[SDL_strlen(host->storage_folder) - 1] = 0; // its last slash
    options->storage_folder = host->storage_folder;
    options->host_mixes = host->audio;
    options->key_label = dio_host_key_label;
    options->clock = now;
    if (!seeded)
        options->seed = (uint64_t)time(NULL) << 20 ^ SDL_GetPerformanceCounter();
    return host;
}

void dio_host_close(Host *host) {
    if (!host)
        return;
    dio_window_close(host);
    SDL_free(host->storage_folder);
    SDL_Quit();
    free(host);
}

// All of one frame, and no waiting but for the screen. False when the game is over.
static bool run_frame(Host *host) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        dio_host_event(host, &event);
    double before = host->time;
    host->time = now();
    if (!dio_app_advance(host->app, host->time - before))
        return false;
    DioAppWishes wishes = dio_app_wishes(host->app);
    dio_window_obey(host, wishes);
    if (host->audio)
        SDL_PauseAudioDevice(host->audio, wishes.silence);
    DioError error;
    if ((wishes.draw || host->exposed) && !dio_window_draw(host, &error))
        dio_app_fail(host->app, &error);
    host->exposed = false;
    return true;
}

// Where vsync works it has done the waiting already, as the frames here come a little too fast.
static void wait_for_frame(Host *host) {
    if (dio_app_wishes(host->app).idle) {
        SDL_WaitEventTimeout(NULL, IDLE_MS);
        return;
    }
    double period = 1.0 / (dio_window_refresh_rate(host) + 1), time = now();
    host->next_frame = fmax(host->next_frame + period, time);
    SDL_Delay((Uint32)((host->next_frame - time) * 1000));
}

int dio_host_play(Host *host, DioApp *app, FinishFn *finish, void *context) {
    host->app = app;
    DioError error;
    if (host->storage_denied)
        dio_app_notify(app, "Your folder for saves cannot be made, so nothing will be remembered.");
    if (dio_window_open(host, &error)) {
        dio_app_step(app); // so that there is something to show at once
        host->time = host->next_frame = now();
        while (run_frame(host))
            wait_for_frame(host);
    } else {
        dio_app_fail(app, &error);
    }
    if (host->audio)
        SDL_CloseAudioDevice(host->audio);
    return finish(context);
}
