// The host that a web page makes. The browser owns the loop, and calls in for each frame and event.
#include "base/array.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/wide.h"
#include "host/pads.h"
#include "host/viewport.h"
#include "host/web/page.h"

#include <diorama/language.h>

#include <emscripten.h>
#include <stdlib.h>

struct Host {
    DioApp *app;
    FinishFn *finish;
    void *context;
    Pads pads;
    DioImage *image;
    DioRect place;               // of the picture on the page
    int most_scale, slow_frames; // see pace
    bool storage_denied, mixes;
    char label[16], languages[256];
    const char *language; // that the page's texts are in
    float samples[2 * SOUND_FRAMES];
};

static const char storage_folder[] = "/saves";

char *dio_host_program_folder(const char *program) {
    (void)program;
    return dio_copy_text("/");
}

static const char *key_label(DioControl key, void *user) {
    Host *host = user;
    dio_page_key_label((int)key, host->label, sizeof host->label);
    return host->label;
}

static double now(void) {
    return emscripten_get_now() / 1000;
}

Host *dio_host_open(const DioGame *game, DioAppOptions *options, bool seeded, DioError *error) {
    Host *host = dio_allocate(1, sizeof *host, error);
    if (!host)
        return NULL;
    dio_page_open(host, game->title ? game->title : game->name);
    if (!options->replay && game->name) {
        host->storage_denied =
            !dio_page_open_storage(storage_folder, game->saves ? game->saves : game->name);
        options->storage_folder = host->storage_denied ? NULL : storage_folder;
    }
    options->host_mixes = !options->sound;
    options->key_label = key_label;
    options->clock = now;
    options->host = host;
    options->resume = options->storage_folder ? "/session/resume" : NULL; // see storage.js
    dio_page_languages(host->languages, sizeof host->languages);
    options->system_languages = host->languages;
    if (!seeded)
        options->seed = (uint64_t)(emscripten_random() * 0x1p53);
    host->mixes = options->host_mixes;
    return host;
}

void dio_host_close(Host *host) {
    if (!host)
        return;
    dio_page_close();
    dio_image_destroy(host->image);
    free(host);
}

void dio_host_end(Ending ending, const char *problem) {
    dio_page_end(ending, problem);
}

// ---- Frames

// A canvas wants red first, and would show the page through any alpha.
static void to_canvas_order(const DioImage *image) {
    int count = image->width * image->height;
    for (int i = 0; i < count; i += LANES) {
        int lanes = min_i(count - i, LANES);
        WideU color = wide_load_first(image->pixels + i, lanes);
        color = (color >> 16 & 0xff) | (color & 0xff00) | color << 16 | 0xff000000;
        wide_store_first(image->pixels + i, color, lanes);
    }
}

// One thread cannot fill a dense screen, or a phone's. While drawing stays slow, the picture steps
// down through whole multiples of the logical frame, which leave 2D as crisp as it was.
static void pace(Host *host, double seconds) {
    enum { PATIENCE = 20 }; // frames
    host->slow_frames = seconds > 0.8 / DIO_STEP_RATE ? host->slow_frames + 1 : 0;
    if (host->slow_frames < PATIENCE)
        return;
    host->slow_frames = 0;
    host->most_scale = max_i((host->image->width - 1) / dio_app_area(host->app).width, 1);
}

static DioRect viewport(const Host *host) {
    DioRect page, frame = dio_app_area(host->app);
    dio_page_size((double)frame.width / frame.height, &page.width, &page.height);
    return dio_viewport(frame, page.width, page.height, dio_app_settings(host->app).whole_scale);
}

static void send_device(const Host *host) {
    DioDevice device = {.gamepad = dio_pads_any(&host->pads)};
    double density = dio_page_device(&device.touch, &device.keyboard, &device.can_fullscreen);
    device.scale = dio_viewport_scale(dio_app_area(host->app), viewport(host), density);
    dio_input_send_device(host->app, device);
}

static bool draw(Host *host, bool changed, DioError *error) {
    DioRect place = viewport(host), frame = dio_app_area(host->app);
    bool native = dio_app_settings(host->app).native;
    changed |= place.width != host->place.width || place.height != host->place.height;
    if (place.width != host->place.width || !native)
        host->most_scale = DIO_MAX_IMAGE_SIZE;
    host->place = place;
    if (place.width <= 0 || place.height <= 0)
        return true;
    DioRect most = {0, 0, frame.width * host->most_scale, frame.height * host->most_scale};
    DioRect size = !native ? frame : place.width < most.width ? place : most;
    Enlargement plan = dio_viewport_enlargement(size, place);
    dio_page_place(place.x, place.y, place.width, place.height, plan.smooth);
    if (!host->image || host->image->width != size.width || host->image->height != size.height) {
        dio_image_destroy(host->image);
        host->image = dio_image_create(size.width, size.height, error);
        changed = true;
    }
    if (host->image && changed) {
        double start = now();
        dio_app_draw(host->app, host->image);
        to_canvas_order(host->image);
        dio_page_show(host->image->pixels, size.width, size.height, plan.times);
        pace(host, now() - start);
    }
    return host->image;
}

// Those that the page can show once a game has started.
static void translate_page(Host *host) {
    static const char *const texts[] = {
        DIO_TEXT("Click to look around"), DIO_TEXT("Thanks for playing."), DIO_TEXT("Play again"),
        DIO_TEXT("Sorry, something went wrong and the game had to stop."), DIO_TEXT("Start again")};
    if (host->language == dio_app_language(host->app))
        return;
    host->language = dio_app_language(host->app);
    dio_page_set_language(host->language);
    for (int i = 0; i < COUNT_OF(texts); i++)
        dio_page_translate(texts[i], dio_translate(host->app, texts[i]));
}

int dio_host_play(Host *host, DioApp *app, FinishFn *finish, void *context) {
    host->app = host->pads.app = app;
    host->finish = finish;
    host->context = context;
    send_device(host);
    dio_app_step(app); // so that there is something to show at once
    dio_page_play(host->mixes ? DIO_APP_SOUND_RATE : 0);
    if (host->storage_denied)
        dio_app_notify(app, "This browser denies storage, so the game cannot save.");
    // This throws, and leaves the C stack as it is: the game's description may lie there.
    emscripten_exit_with_live_runtime();
}

// ---- What the page tells

#define FOR_PAGE EMSCRIPTEN_KEEPALIVE

FOR_PAGE void dio_web_frame(Host *host, double seconds) {
    DioApp *app = host->app;
    send_device(host);
    translate_page(host);
    if (!dio_app_advance(app, seconds)) {
        host->finish(host->context);
        return;
    }
    DioAppWishes wishes = dio_app_wishes(app);
    dio_page_obey(wishes.capture_mouse, dio_app_settings(app).fullscreen, wishes.silence);
    dio_page_name_state(dio_app_overlay(app) ? dio_app_overlay(app) : dio_app_state(app));
    DioError error;
    if (!draw(host, wishes.draw, &error))
        dio_app_fail(app, &error);
}

static DioEvent pointer_at(const Host *host, double x, double y) {
    return dio_viewport_pointer(dio_app_area(host->app), host->place, x, y);
}

FOR_PAGE void dio_web_key(Host *host, int place, KeyChange change, bool with_alt) {
    dio_send_key(host->app, place, change, with_alt);
}

FOR_PAGE bool dio_web_uses_key(Host *host, int place) {
    return dio_app_uses_control(host->app, (DioControl)place);
}

FOR_PAGE void dio_web_text(Host *host, int code_point) {
    dio_input_send(host->app, (DioEvent){DIO_EVENT_TEXT, code_point, 0});
}

FOR_PAGE void dio_web_point(Host *host, double x, double y) {
    dio_input_send(host->app, pointer_at(host, x, y));
}

FOR_PAGE void dio_web_motion(Host *host, int x, int y) {
    dio_input_send(host->app, (DioEvent){DIO_EVENT_MOTION, x, y});
}

FOR_PAGE void dio_web_mouse_button(Host *host, int button, bool down) {
    if (button <= DIO_MOUSE_FORWARD - DIO_MOUSE_LEFT)
        dio_send_button(host->app, DIO_MOUSE_LEFT + button, down);
}

FOR_PAGE void dio_web_wheel(Host *host, int notches) {
    DioControl way = notches < 0 ? DIO_WHEEL_UP : DIO_WHEEL_DOWN;
    dio_input_send(host->app, (DioEvent){DIO_EVENT_CONTROL, (int)way, abs(notches)});
}

FOR_PAGE void dio_web_touch(Host *host, int finger, DioTouchPhase phase, double x, double y) {
    DioEvent at = pointer_at(host, x, y);
    dio_input_send_touch(host->app, finger, phase, at.x, at.y);
}

FOR_PAGE void dio_web_pad_plugged(Host *host, int pad, bool plugged) {
    (plugged ? dio_pads_plug : dio_pads_unplug)(&host->pads, pad);
}

FOR_PAGE void dio_web_pad_axis(Host *host, int pad, int axis, double position) {
    dio_pads_axis(&host->pads, pad, axis, (int)(position * INT16_MAX));
}

FOR_PAGE void dio_web_pad_button(Host *host, int pad, int button, double amount) {
    static const DioControl layout[] = {DIO_PAD_A,
                                        DIO_PAD_B,
                                        DIO_PAD_X,
                                        DIO_PAD_Y,
                                        DIO_PAD_LEFT_BUMPER,
                                        DIO_PAD_RIGHT_BUMPER,
                                        DIO_PAD_LEFT_TRIGGER,
                                        DIO_PAD_RIGHT_TRIGGER,
                                        DIO_PAD_BACK,
                                        DIO_PAD_START,
                                        DIO_PAD_LEFT_STICK,
                                        DIO_PAD_RIGHT_STICK,
                                        DIO_PAD_UP,
                                        DIO_PAD_DOWN,
                                        DIO_PAD_LEFT,
                                        DIO_PAD_RIGHT,
                                        DIO_PAD_GUIDE};
    if (button >= COUNT_OF(layout))
        return;
    int control = (int)layout[button];
    if (control >= DIO_PAD_LEFT_TRIGGER)
        dio_web_pad_axis(host, pad, STICK_AXES + control - DIO_PAD_LEFT_TRIGGER, amount);
    else
        dio_pads_button(&host->pads, pad, control, amount > 0.5);
}

// A hidden tab gets no frames and may never come back, so the game pauses and saves at once.
FOR_PAGE void dio_web_focus(Host *host, bool focused) {
    dio_input_send(host->app, (DioEvent){DIO_EVENT_FOCUS, focused, 0});
    if (!focused)
        dio_app_advance(host->app, 1); // it stops as soon as it has taken the event
}

FOR_PAGE void dio_web_left_fullscreen(Host *host) {
    DioSettings settings = dio_app_settings(host->app);
    settings.fullscreen = false;
    dio_app_set_settings(host->app, &settings);
}

FOR_PAGE void dio_web_quit(Host *host) {
    dio_app_quit(host->app);
}

FOR_PAGE const float *dio_web_mix(Host *host, int frames) {
    dio_mixer_mix(dio_app_mixer(host->app), host->samples, min_i(frames, SOUND_FRAMES));
    return host->samples;
}
