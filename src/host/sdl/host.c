// Opening SDL's devices, and pacing the frames.
#include "host/sdl/sdl.h"

#include <math.h>
#include <stdlib.h>
#include <time.h>

// A still game wakes this often, for its clock, its music and changed files.
enum { IDLE_MS = 50 };

static const double settle_seconds = 0.25;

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

static double now(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

// gettext's variables come first, in its order, which SDL does not keep to. SDL asks the systems
// that have none.
static void find_languages(char *languages, size_t size) {
    static const char *const names[] = {"LC_ALL", "LC_MESSAGES", "LANG"};
    const char *list = SDL_getenv("LANGUAGE"), *locale = NULL;
    for (size_t i = 0; i < SDL_arraysize(names) && !(locale && *locale); i++)
        locale = SDL_getenv(names[i]);
    (void)SDL_snprintf(languages, size, "%s:%s", list ? list : "", locale ? locale : "");
    SDL_Locale *locales = locale && *locale ? NULL : SDL_GetPreferredLocales();
    for (const SDL_Locale *each = locales; each && each->language; each++) {
        size_t length = SDL_strlen(languages);
        (void)SDL_snprintf(languages + length, size - length, ":%s_%s", each->language,
                           each->country ? each->country : "");
    }
    SDL_free(locales);
}

Host *dio_host_open(const DioGame *game, DioAppOptions *options, bool seeded, DioError *error) {
    Host *host = dio_allocate(1, sizeof *host, error);
    if (!host || !open_display(error)) {
        dio_host_close(host);
        return NULL;
    }
    host->game = game;
    host->mixes = !options->sound;
    (void)SDL_InitSubSystem(SDL_INIT_GAMECONTROLLER); // a game can do without
    if (!options->replay && game->name) {
        host->storage_folder = SDL_GetPrefPath(NULL, game->saves ? game->saves : game->name);
        host->storage_denied = !host->storage_folder;
    }
    if (host->storage_folder)
        host->storage_folder[SDL_strlen(host->storage_folder) - 1] = 0; // its last slash
    options->storage_folder = host->storage_folder;
    options->host_mixes = host->mixes;
    options->key_label = dio_host_key_label;
    options->clock = now;
    find_languages(host->languages, sizeof host->languages);
    options->system_languages = host->languages;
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

// A laptop with a touch screen is still mostly used by its mouse, so the last press decides. The
// layout that changes with it must wait until that press has been dealt with.
static void send_device(Host *host) {
    if (host->time > host->lifted_at + settle_seconds)
        host->touch = host->finger_last;
    dio_input_send_device(host->app, (DioDevice){.scale = dio_window_scale(host),
                                                 .touch = host->touch,
                                                 .keyboard = true,
                                                 .gamepad = dio_pads_any(&host->pads),
                                                 .can_quit = true,
                                                 .can_fullscreen = true});
}

// All of one frame, and no waiting but for the screen. False when the game is over.
static bool run_frame(Host *host) {
    for (SDL_Event event; SDL_PollEvent(&event);)
        dio_host_event(host, &event);
    double before = host->time;
    host->time = now();
    send_device(host);
    if (!dio_app_advance(host->app, host->time - before))
        return false;
    DioAppWishes wishes = dio_app_wishes(host->app);
    dio_window_obey(host, wishes);
    DioError error;
    if ((wishes.draw || host->exposed) && !dio_window_draw(host, &error))
        dio_app_fail(host->app, &error);
    host->exposed = false;
    dio_output_update(&host->output, host->time - before, wishes.silence);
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
    host->app = host->pads.app = app;
    host->output.mixer = host->mixes ? dio_app_mixer(app) : NULL;
    DioError error;
    if (host->storage_denied)
        dio_app_notify(app, "Your folder for saves cannot be made, so nothing will be remembered.");
    if (dio_window_open(host, &error)) {
        send_device(host);
        dio_app_step(app); // so that there is something to show at once
        host->time = host->next_frame = now();
        while (run_frame(host))
            wait_for_frame(host);
    } else {
        dio_app_fail(app, &error);
    }
    dio_output_close(&host->output);
    return finish(context);
}

void dio_host_end(Ending ending, const char *problem) {
    (void)ending, (void)problem;
}
