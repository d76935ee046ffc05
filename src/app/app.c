// A game's life: starting, stepping at a fixed rate, and finishing.
#include "app/app.h"

#include "app/store/store.h"
#include "asset/image.h"
#include "audio/mixer.h"
#include "base/maths.h"
#include "base/replace.h"

#include <stdlib.h>
#include <string.h>

// Sounds must run their course even where nobody hears them, and then a low rate will do.
enum { UNHEARD_RATE = 9000 };

// After a longer stall the game carries on from where it was, and does not race to catch up.
static const double longest_frame = 0.25; // seconds

void dio_app_quit(DioApp *app) {
    app->ended = true;
}

void dio_app_fail(DioApp *app, const DioError *error) {
    app_fail(app, error->code ? error->code : DIO_ERROR_DATA, "%s", error->message);
}

void dio_app_report(DioApp *app, const DioError *cause, DioError *error) {
    if (error)
        *error = *cause;
    else
        dio_app_fail(app, cause);
}

// False, with the cause, if the game has failed.
static bool check_failure(const DioApp *app, DioError *error) {
    return !app->failure.code || dio_fail(error, app->failure.code, "%s", app->failure.message);
}

static int sound_rate(const DioApp *app) {
    return app->options.host_mixes || app->options.sound ? DIO_APP_SOUND_RATE : UNHEARD_RATE;
}

// ---- Options

static int option_count(const DioGame *game) {
    int count = 0;
    while (game->options && game->options[count].name)
        count++;
    return count;
}

const char *dio_app_option(const DioApp *app, const char *name) {
    for (int i = 0; i < option_count(&app->game); i++)
        if (strcmp(app->game.options[i].name, name) == 0)
            return app->options.values[i];
    return NULL;
}

static bool parse_int(const char *text, int low, int high, int *value) {
    char *end;
    long long number = strtoll(text, &end, 10);
    bool fits = end != text && !*end && number >= low && number <= high;
    if (fits)
        *value = (int)number;
    return fits;
}

int dio_app_option_int(const DioApp *app, const char *name, int fallback) {
    const char *text = dio_app_option(app, name);
    int value;
    return text && parse_int(text, INT32_MIN, INT32_MAX, &value) ? value : fallback;
}

bool dio_option_accepts(const DioOption *option, const char *text, DioError *error) {
    int value;
    return (!option->low && !option->high) || parse_int(text, option->low, option->high, &value) ||
           dio_fail(error, DIO_ERROR_DATA, "--%s takes a whole number from %d to %d, not '%s'",
                    option->name, option->low, option->high, text);
}

// ---- Starting

static bool check_game(DioGame *game, DioError *error) {
    if (!game->name || !dio_is_plain_name(game->name))
        return dio_fail(error, DIO_ERROR_DATA, "a game needs a name of letters, digits, - and _");
    if (!game->states || !game->states->name)
        return dio_fail(error, DIO_ERROR_DATA, "a game needs a state");
    if (option_count(game) > DIO_MAX_OPTIONS)
        return dio_fail(error, DIO_ERROR_LIMIT, "more than %d options", DIO_MAX_OPTIONS);
    if (!game->width && !game->height) {
        game->width = 640;
        game->height = 360;
    }
    return dio_image_check_size(game->width, game->height, error);
}

static bool open_replays(DioApp *app, DioError *error) {
    DioAppOptions *options = &app->options;
    ReplayStart start = {app->game.name, app->game.version, options->seed, options->values,
                         option_count(&app->game)};
    if (options->replay &&
        !dio_replay_load(&app->playback, options->replay, &start, options->values, error))
        return false;
    for (int i = 0; i < start.argument_count; i++)
        if (options->values[i] &&
            !dio_option_accepts(&app->game.options[i], options->values[i], error))
            return false;
    if (options->record || options->replay)
        options->storage_folder = NULL;
    app->random = (DioRandom){start.seed};
    if (!options->record)
        return true;
    // A path that cannot be written should be found out before the run, not after it.
    dio_replay_begin(&app->recording, &start);
    return dio_file_can_write(options->record, error);
}

static bool create_parts(DioApp *app, DioError *error) {
    app->renderer = dio_renderer_create(&app->game.renderer, error);
    app->font = app->renderer ? dio_font_create_builtin(error) : NULL;
    app->mixer = app->font ? dio_mixer_create(sound_rate(app), error) : NULL;
    if (app->mixer)
        app->mixer->unheard = sound_rate(app) == UNHEARD_RATE;
    app->files = app->mixer ? dio_store_create(1, error) : NULL;
    if (app->files && app->options.sound)
        app->wav = dio_wav_open(app->options.sound, 2, sound_rate(app), error);
    return app->files && (app->wav || !app->options.sound) && dio_actions_create(app, error);
}

static bool start(DioApp *app, DioError *error) {
    Layer *game = &app->layers[0];
    game->menu.style = dio_menu_default_style(app->font, dio_app_area(app));
    game->data = dio_allocate(1, app->game.size + 1, error);
    if (!game->data)
        return false;
    dio_settings_load(app);
    DioError cause = {DIO_ERROR_DATA, "the game could not start"};
    if (app->game.start && !app->game.start(app, dio_app_data(app), &cause))
        dio_app_fail(app, &cause);
    if (!app->change.state)
        app->change.state = app->game.states;
    dio_states_change(app);
    return check_failure(app, error);
}

DioApp *dio_app_create(const DioGame *game, const DioAppOptions *options, DioError *error) {
    DioApp *app = dio_allocate(1, sizeof *app, error);
    if (!app)
        return NULL;
    app->game = *game;
    app->options = options ? *options : (DioAppOptions){0};
    if (!app->options.data_folder)
        app->options.data_folder = game->source_folder;
    app->input.pointer = (DioPointer){.x = -1, .y = -1};
    if (check_game(&app->game, error) && open_replays(app, error) && create_parts(app, error) &&
        start(app, error))
        return app;
    dio_app_destroy(app);
    return NULL;
}

void dio_app_destroy(DioApp *app) {
    if (!app)
        return;
    dio_states_unload(app);
    if (app->layers[0].data && app->game.stop)
        app->game.stop(app, dio_app_data(app));
    dio_resources_free(app, &app->layers[0]);
    free(app->layers[0].data);
    dio_reload_destroy(&app->reload);
    dio_frame_destroy(app->debug.frame);
    dio_wav_close(app->wav, NULL);
    dio_mixer_destroy(app->mixer);
    dio_image_destroy(app->screen.sheet);
    dio_font_destroy(app->font);
    dio_renderer_destroy(app->renderer);
    dio_store_destroy(app->files);
    dio_store_destroy(app->figures);
    dio_replay_free(&app->recording);
    dio_replay_free(&app->playback);
    free(app->actions.items);
    free(app->input.waiting.items);
    free(app);
}

// ---- Stepping

double dio_app_seconds(const DioApp *app) {
    return (double)app->steps / DIO_STEP_RATE;
}

DioRandom *dio_app_random(DioApp *app) {
    return &app->random;
}

static bool replay_has_ended(const DioApp *app) {
    return app->options.replay && app->steps >= app->playback.last_step;
}

static bool is_running(const DioApp *app) {
    return !app->ended && !app->failure.code && !replay_has_ended(app) &&
           !(app->options.seconds > 0 && dio_app_seconds(app) >= app->options.seconds);
}

static void mix_step(DioApp *app) {
    dio_mixer_update(app->mixer);
    if (app->options.host_mixes)
        return;
    float samples[2 * DIO_APP_SOUND_RATE / DIO_STEP_RATE];
    int frames = sound_rate(app) / DIO_STEP_RATE;
    dio_mixer_mix(app->mixer, samples, frames);
    DioError error;
    if (app->wav && !dio_wav_write(app->wav, samples, frames, &error))
        dio_app_fail(app, &error);
}

static void save_recording(DioApp *app, int64_t steps, uint64_t hash) {
    DioError error;
    if (app->options.record &&
        !dio_replay_save(&app->recording, steps, hash, app->options.record, &error))
        dio_app_fail(app, &error);
}

bool dio_app_step(DioApp *app) {
    if (!is_running(app))
        return false;
    dio_touch_step(app);
    dio_input_step(app);
    save_recording(app, app->steps + 1, 0); // before the update, so that a crash in it replays
    dio_settings_step(app);
    dio_debug_step(app);
    dio_states_update(app);
    mix_step(app);
    if (app->notice_steps > 0 && --app->notice_steps == 0)
        app->stale = true;
    app->steps++;
    app->blend = 1;
    return is_running(app);
}

static bool is_paused(const DioApp *app) {
    return app->input.unfocused && !app->input.waiting.count && !app->options.replay;
}

bool dio_app_advance(DioApp *app, double seconds) {
    if (seconds > 0 && is_running(app))
        dio_reload_advance(app, seconds);
    dio_debug_end_frame(&app->debug, seconds);
    double start = dio_debug_clock(app);
    if (seconds > 0 && !is_paused(app))
        app->owed += fmin(seconds, longest_frame) * DIO_STEP_RATE;
    // Rounding must not put off a step that is exactly due.
    while (app->owed >= 1 - 1e-9 && !is_paused(app) && dio_app_step(app))
        app->owed -= 1;
    if (is_paused(app))
        app->owed = 0;
    app->blend = is_paused(app) ? 1 : clamp_f((float)app->owed, 0, 1);
    app->debug.step_seconds = dio_debug_clock(app) - start;
    return is_running(app);
}

DioAppWishes dio_app_wishes(const DioApp *app) {
    const Layer *top = &app->layers[app->top];
    bool replaying = app->options.replay;
    bool still = is_paused(app) || (top->state->still && !dio_input_any_held(&app->input));
    return (DioAppWishes){.capture_mouse = top->captures_mouse && !is_paused(app) && !replaying,
                          .silence = is_paused(app),
                          .draw = app->steps > 0 && (app->stale || !still),
                          .idle = still && !app->stale && !app->input.waiting.count && !replaying};
}

// ---- Finishing

const DioStore *dio_app_figures(DioApp *app) {
    dio_store_destroy(app->figures);
    app->figures = dio_store_create(1, &app->failure);
    if (app->figures && app->game.report)
        app->game.report(app, dio_app_data(app), app->figures);
    return app->figures;
}

uint64_t dio_app_hash(DioApp *app) {
    const DioStore *figures = dio_app_figures(app);
    uint64_t hash = figures ? dio_store_hash(figures, app->random.state) : 0;
    for (int i = 1; i <= app->top; i++) {
        const char *name = app->layers[i].state->name;
        hash = dio_stage_hash(&app->layers[i], dio_hash(hash, name, strlen(name)));
    }
    return hash;
}

static bool save_shot(DioApp *app, DioError *error) {
    DioImage *image = dio_image_create(app->game.width, app->game.height, error);
    app->blend = 1;
    bool ok = image && (dio_app_draw(app, image) || check_failure(app, error)) &&
              dio_image_save_png(image, app->options.shot, error);
    dio_image_destroy(image);
    return ok;
}

bool dio_app_finish(DioApp *app, DioError *error) {
    if (app->settings_due)
        dio_settings_save(app);
    if (app->reload.stalled) // there is no state to report on
        dio_app_fail(app, &app->reload.problem);
    // The recording of a run that failed is the way to see it fail again.
    uint64_t hash = app->failure.code ? 0 : dio_app_hash(app);
    save_recording(app, app->steps, hash);
    DioError cause;
    if (!dio_wav_close(app->wav, &cause))
        dio_app_fail(app, &cause);
    app->wav = NULL;
    if (!app->failure.code && app->options.shot && !save_shot(app, &cause))
        dio_app_fail(app, &cause);
    if (!app->failure.code && replay_has_ended(app) && app->playback.hash &&
        hash != app->playback.hash)
        dio_app_notify(app, "The replay did not end as it was recorded: has the game changed?");
    app->ended = true;
    return check_failure(app, error);
}
