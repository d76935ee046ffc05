// The window. With a GPU, a frame is uploaded once and scaled there. Without one, it is drawn
// straight into memory that the X server shares.
#include "base/file.h"
#include "base/maths.h"
#include "host/sdl/sdl.h"
#include "host/viewport.h"
#include "render/draw/scale.h"

#include <diorama/draw.h>

// SDL would then emulate one, at many times the memory and time that the whole game takes.
static bool lacks_gpu(void) {
#ifdef __linux__
    return SDL_strcmp(SDL_GetCurrentVideoDriver(), "x11") == 0 &&
           !SDL_GetHint(SDL_HINT_RENDER_DRIVER) && dio_path_kind("/dev/dri") == PATH_MISSING &&
           dio_path_kind("/dev/nvidiactl") == PATH_MISSING;
#else
    return false;
#endif
}

static int first_scale(const Host *host, DioRect frame) {
    SDL_Rect screen;
    if (host->game->window_scale > 0 || SDL_GetDisplayUsableBounds(0, &screen) != 0)
        return max_i(host->game->window_scale, 1);
    // A twentieth is left for the title bar and borders.
    return max_i(min_i(screen.w * 19 / 20 / frame.width, screen.h * 19 / 20 / frame.height), 1);
}

bool dio_window_open(Host *host, DioError *error) {
    DioRect frame = dio_app_area(host->app);
    int scale = first_scale(host, frame);
    host->fullscreen = dio_app_settings(host->app).fullscreen;
    bool plain = lacks_gpu();
    if (plain)
        SDL_SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");
    host->window = SDL_CreateWindow(host->game->title ? host->game->title : host->game->name,
                                    SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    frame.width * scale, frame.height * scale,
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI |
                                        (host->fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0));
    if (!host->window)
        return sdl_failure("cannot open a window", error);
    if (!plain)
        host->renderer = SDL_CreateRenderer(host->window, -1,
                                            SDL_RENDERER_ACCELERATED | SDL_RENDERER_PRESENTVSYNC);
    if (host->renderer || SDL_GetWindowPixelFormat(host->window) == SDL_PIXELFORMAT_RGB888)
        return true;
    host->renderer = SDL_CreateRenderer(host->window, -1, SDL_RENDERER_SOFTWARE); // it converts
    return host->renderer || sdl_failure("cannot open a window", error);
}

void dio_window_close(Host *host) {
    dio_frame_destroy(host->frame);
    if (host->renderer)
        SDL_DestroyRenderer(host->renderer); // and its textures
    if (host->window)
        SDL_DestroyWindow(host->window);
}

static DioRect pixel_size(const Host *host) {
    DioRect size = {0};
    if (host->renderer)
        SDL_GetRendererOutputSize(host->renderer, &size.width, &size.height);
    else
        SDL_GetWindowSize(host->window, &size.width, &size.height);
    return size;
}

static DioRect viewport(const Host *host) {
    DioRect size = pixel_size(host);
    return dio_viewport(dio_app_area(host->app), size.width, size.height,
                        dio_app_settings(host->app).whole_scale);
}

DioEvent dio_window_pointer(const Host *host, int x, int y) {
    DioRect pixels = pixel_size(host), points = {0};
    SDL_GetWindowSize(host->window, &points.width, &points.height);
    return dio_viewport_pointer(dio_app_area(host->app), viewport(host),
                                (x + 0.5) * pixels.width / max_i(points.width, 1),
                                (y + 0.5) * pixels.height / max_i(points.height, 1));
}

float dio_window_scale(const Host *host) {
    int points;
    SDL_GetWindowSize(host->window, &points, NULL);
    return dio_viewport_scale(dio_app_area(host->app), viewport(host),
                              (double)pixel_size(host).width / max_i(points, 1));
}

int dio_window_refresh_rate(const Host *host) {
    SDL_DisplayMode mode;
    bool known = SDL_GetCurrentDisplayMode(SDL_GetWindowDisplayIndex(host->window), &mode) == 0;
    return known && mode.refresh_rate > 0 ? mode.refresh_rate : DIO_STEP_RATE;
}

void dio_window_obey(Host *host, DioAppWishes wishes) {
    bool fullscreen = dio_app_settings(host->app).fullscreen;
    if (fullscreen != host->fullscreen)
        SDL_SetWindowFullscreen(host->window, fullscreen ? SDL_WINDOW_FULLSCREEN_DESKTOP : 0);
    host->fullscreen = fullscreen;
    if (wishes.capture_mouse != host->captured)
        SDL_SetRelativeMouseMode(wishes.capture_mouse ? SDL_TRUE : SDL_FALSE);
    host->captured = wishes.capture_mouse;
    // An input method would take the walking keys for typing.
    if (wishes.text != (bool)SDL_IsTextInputActive())
        (wishes.text ? SDL_StartTextInput : SDL_StopTextInput)();
}

static bool resize_frame(Host *host, DioRect size, DioError *error) {
    if (host->frame && host->frame->image.width == size.width &&
        host->frame->image.height == size.height)
        return true;
    dio_frame_destroy(host->frame);
    host->frame = dio_frame_create(size.width, size.height, DIO_FRAME_COLOR, error);
    return host->frame;
}

static bool resize_texture(const Host *host, SDL_Texture **texture, SDL_TextureAccess access,
                           int width, int height) {
    int old_width = 0, old_height = 0;
    if (*texture)
        SDL_QueryTexture(*texture, NULL, NULL, &old_width, &old_height);
    if (old_width == width && old_height == height)
        return true;
    if (*texture)
        SDL_DestroyTexture(*texture);
    *texture =
        SDL_CreateTexture(host->renderer, SDL_PIXELFORMAT_RGB888, (int)access, width, height);
    return *texture;
}

// The texture to stretch over `place`, with its filter set.
static SDL_Texture *enlarge(Host *host, DioRect place, DioRect size) {
    Enlargement plan = dio_viewport_enlargement(size, place);
    SDL_Texture *result = host->texture;
    SDL_SetTextureScaleMode(result, SDL_ScaleModeNearest);
    if (plan.times > 1 &&
        resize_texture(host, &host->enlarged, SDL_TEXTUREACCESS_TARGET, plan.times * size.width,
                       plan.times * size.height) &&
        SDL_SetRenderTarget(host->renderer, host->enlarged) == 0) {
        SDL_RenderCopy(host->renderer, host->texture, NULL, NULL);
        SDL_SetRenderTarget(host->renderer, NULL);
        result = host->enlarged;
    }
    if (plan.smooth)
        SDL_SetTextureScaleMode(result, SDL_ScaleModeLinear);
    return result;
}

// A locked texture may be memory that is slow to read, and blending reads, so the frame is ours.
static bool draw_by_gpu(Host *host, DioRect place, DioRect size, DioError *error) {
    if (!resize_frame(host, size, error))
        return false;
    if (!resize_texture(host, &host->texture, SDL_TEXTUREACCESS_STREAMING, size.width, size.height))
        return sdl_failure("cannot show a frame", error);
    const DioImage *image = &host->frame->image;
    dio_app_draw(host->app, image);
    SDL_UpdateTexture(host->texture, NULL, image->pixels, image->stride * (int)sizeof(DioColor));
    SDL_Texture *shown = enlarge(host, place, size);
    SDL_RenderClear(host->renderer);
    SDL_RenderCopy(host->renderer, shown, NULL,
                   &(SDL_Rect){place.x, place.y, place.width, place.height});
    SDL_RenderPresent(host->renderer);
    return true;
}

static bool draw_in_place(Host *host, DioRect place, DioRect size, DioError *error) {
    const SDL_Surface *surface = SDL_GetWindowSurface(host->window);
    if (!surface)
        return sdl_failure("cannot show a frame", error);
    DioImage whole = {surface->pixels, surface->w, surface->h,
                      surface->pitch / (int)sizeof(DioColor)};
    if (host->exposed || place.width != host->last_width)
        dio_draw_clear(&whole, DIO_BLACK);
    host->last_width = place.width;
    DioImage part = dio_image_crop(&whole, place);
    if (size.width == place.width) {
        dio_app_draw(host->app, &part);
    } else if (resize_frame(host, size, error)) {
        dio_app_draw(host->app, &host->frame->image);
        dio_copy_scaled(&part, &host->frame->image);
    } else {
        return false;
    }
    SDL_UpdateWindowSurface(host->window);
    return true;
}

bool dio_window_draw(Host *host, DioError *error) {
    DioRect place = viewport(host);
    if (place.width <= 0 || place.height <= 0 ||
        SDL_GetWindowFlags(host->window) & SDL_WINDOW_MINIMIZED)
        return true;
    DioRect size = dio_app_settings(host->app).native ? place : dio_app_area(host->app);
    return (host->renderer ? draw_by_gpu : draw_in_place)(host, place, size, error);
}
