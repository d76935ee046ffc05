// The host that SDL2 makes: a window, input devices and a sound device.
#pragma once

#include "base/error.h"
#include "host/host.h"
#include "host/pads.h"

#define SDL_MAIN_HANDLED // the game has the main function
#include <SDL.h>

typedef struct SoundOutput {
    DioMixer *mixer;          // NULL if the sound is not to be played
    SDL_AudioDeviceID device; // or 0
    double wait, until_try;   // seconds, while there is no device
} SoundOutput;

struct Host {
    const DioGame *game;
    DioApp *app;
    char *storage_folder;
    char languages[256];
    bool storage_denied, mixes;
    SoundOutput output;
    Pads pads;

    SDL_Window *window;
    SDL_Renderer *renderer; // NULL with no GPU
    SDL_Texture *texture;   // of the same size as the frame
    SDL_Texture *enlarged;  // a whole number of times that, or NULL
    DioFrame *frame;
    int last_width; // of the picture in the window
    bool fullscreen, captured;
    bool exposed; // the window needs its picture again

    bool touch;       // as the game was told
    bool finger_last; // a finger was the last to press, and not the mouse
    double lifted_at; // when; infinity while it is down

    double time, next_frame; // seconds
};

static inline bool sdl_failure(const char *what, DioError *error) {
    return dio_fail(error, DIO_ERROR_UNSUPPORTED, "%s: %s", what, SDL_GetError());
}

// ---- audio.c

// Opens a device if there is none yet, or no longer one. `seconds` have passed since the last call.
void dio_output_update(SoundOutput *output, double seconds, bool silent);
void dio_output_close(SoundOutput *output);

// ---- window.c
bool dio_window_open(Host *host, DioError *error);
void dio_window_close(Host *host);

// Makes fullscreen, the mouse's capture and text input as the game wishes.
void dio_window_obey(Host *host, DioAppWishes wishes);
bool dio_window_draw(Host *host, DioError *error);

// x and y are in the window's points, which may be several pixels each.
DioEvent dio_window_pointer(const Host *host, int x, int y);
float dio_window_scale(const Host *host); // DioDevice's
int dio_window_refresh_rate(const Host *host);

// ---- events.c
void dio_host_event(Host *host, const SDL_Event *event);
const char *dio_host_key_label(DioControl key, void *host);
