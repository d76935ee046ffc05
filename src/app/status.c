// What can be asked of a running game, and how it is ended or told something.
#include "app/app.h"
#include "base/text.h"

#include <stdio.h>
#include <string.h>

enum { NOTICE_STEPS = 6 * DIO_STEP_RATE };

void dio_app_quit(DioApp *app) {
    if (app)
        app->ended = true;
}

void dio_app_fail(DioApp *app, const DioError *error) {
    if (app)
        app_fail(app, error && error->code ? error->code : DIO_ERROR_DATA, "%s",
                 error ? error->message : "the game has failed");
}

void dio_app_report(DioApp *app, const DioError *cause, DioError *error) {
    if (error)
        *error = *cause;
    else
        dio_app_fail(app, cause);
}

void dio_app_out_of_memory(DioApp *app) {
    dio_app_fail(app, &(DioError){DIO_ERROR_MEMORY, "out of memory"});
}

bool dio_app_exists(const DioApp *app, DioError *error) {
    return app || dio_fail(error, DIO_ERROR_DATA, "the app is NULL: did dio_app_create fail?");
}

void dio_app_notify(DioApp *app, const char *message) {
    if (!app || !message)
        return;
    (void)snprintf(app->notice, sizeof app->notice, "%s",
                   translated(app->languages.shown_texts, message));
    app->notice_steps = NOTICE_STEPS;
    app->stale = true;
    if (app->options.notice)
        app->options.notice(message, app->options.host);
}

bool dio_option_check(const DioOption *option, const char *text, DioError *error) {
    int value;
    return !text || (!option->low && !option->high) ||
           dio_scan_whole(text, option->low, option->high, &value) ||
           dio_fail(error, DIO_ERROR_DATA, "--%s takes a whole number from %d to %d, not '%s'",
                    option->name, option->low, option->high, text);
}

const char *dio_app_option(const DioApp *app, const char *name) {
    const DioOption *options = app && name ? app->game.options : NULL;
    for (int i = 0; options && options[i].name; i++)
        if (strcmp(options[i].name, name) == 0)
            return app->options.values[i];
    return NULL;
}

int dio_app_option_int(const DioApp *app, const char *name, int fallback) {
    const char *text = dio_app_option(app, name);
    int value;
    return text && dio_scan_whole(text, INT32_MIN, INT32_MAX, &value) ? value : fallback;
}

void *dio_app_data(const DioApp *app) {
    return !app ? NULL : app->game.size ? app->layers[0].data : app->game.user;
}

double dio_app_seconds(const DioApp *app) {
    return app ? (double)app->clock / DIO_STEP_RATE : 0;
}

DioRandom *dio_app_random(DioApp *app) {
    return app ? &app->random : NULL;
}

DioRect dio_app_area(const DioApp *app) {
    return app ? (DioRect){0, 0, app->game.width, app->game.height} : (DioRect){0};
}

DioRenderer *dio_app_renderer(const DioApp *app) {
    return app ? app->renderer : NULL;
}

DioMixer *dio_app_mixer(const DioApp *app) {
    return app ? app->mixer : NULL;
}

bool dio_app_drawing(const DioApp *app) {
    return app && app->screen.target;
}

float dio_app_blend(const DioApp *app) {
    return dio_app_drawing(app) && app->current == app->top ? app->blend : 1;
}
