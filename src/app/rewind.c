// Stepping back through the last half minute, on the debug pages.
#include "app/app.h"
#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>

enum { KEPT_STEPS = 30 * DIO_STEP_RATE };
enum { BUDGET = 64 << 20 };         // bytes. A larger game keeps only some of its steps
enum { HOLD_AFTER = 12, FAST = 8 }; // steps before a key repeats, and moments a step with Shift

enum { PATIENCE = 4 }; // snapshots in a row that each cost a frame

static const double seconds_a_step = 1e-3; // that they may take on average

static bool is_on(const DioApp *app) {
    return can_reload(app) && app->options.clock;
}

static void forget(Rewind *rewind, int first, int count) {
    if (count <= 0)
        return;
    Moments *moments = &rewind->moments;
    for (int i = first; i < first + count; i++)
        dio_snapshot_destroy(moments->items[i].snapshot);
    memmove(&moments->items[first], &moments->items[first + count],
            (size_t)(moments->count - first - count) * sizeof *moments->items);
    moments->count -= count;
}

void dio_rewind_destroy(Rewind *rewind) {
    forget(rewind, 0, rewind->moments.count);
    free(rewind->moments.items);
}

static void give_up(DioApp *app, const char *cause, int64_t steps) {
    (void)snprintf(app->debug.rewind, sizeof app->debug.rewind, "No stepping back: %.100s", cause);
    app->rewind.next = app->rewind.played + steps;
}

// The next is put off for as long as it takes to pay for this one, in memory and in time.
static void take_moment(DioApp *app) {
    Rewind *rewind = &app->rewind;
    DioError error = {DIO_ERROR_MEMORY, "out of memory"};
    double start = app->options.clock();
    KeptMoment moment = {dio_game_write(app, app->top, false, &error), rewind->played};
    double seconds = app->options.clock() - start;
    size_t size;
    dio_snapshot_bytes(moment.snapshot, &size);
    int64_t steps = 1 + (int64_t)fmax((double)size * KEPT_STEPS / BUDGET,
                                      fmin(seconds / seconds_a_step, KEPT_STEPS));
    rewind->slow_ones = seconds > DIO_STEP ? rewind->slow_ones + 1 : 0;
    if (rewind->slow_ones < PATIENCE && moment.snapshot && array_push(&rewind->moments, moment)) {
        (void)snprintf(app->debug.rewind, sizeof app->debug.rewind, "Comma: step back");
        rewind->next = rewind->played + steps;
        return;
    }
    if (rewind->slow_ones < PATIENCE)
        give_up(app, error.message, steps + DIO_STEP_RATE);
    else
        give_up(app, "a snapshot takes too long. See dio_world_set_baseline", INT32_MAX);
    dio_snapshot_destroy(moment.snapshot);
}

void dio_rewind_record(DioApp *app) {
    Rewind *rewind = &app->rewind;
    bool in_menu = app->top > 1 && app->layers[app->top].state->still;
    if (!is_on(app) || in_menu || app->reload.halt.code || app->failure.code ||
        ++rewind->played < rewind->next)
        return;
    take_moment(app);
    int old = 0;
    while (old < rewind->moments.count - 1 &&
           rewind->moments.items[old].played < rewind->played - KEPT_STEPS)
        old++;
    forget(rewind, 0, old);
}

static bool show(DioApp *app, int number) {
    Rewind *rewind = &app->rewind;
    const KeptMoment *moment = &rewind->moments.items[number - 1];
    DioError error;
    if (!dio_game_read(app, moment->snapshot, &error)) {
        dio_app_notify(app, error.message);
        return false;
    }
    rewind->shown = number;
    (void)snprintf(app->debug.rewind, sizeof app->debug.rewind,
                   "%.2f s back  Comma, period: step  Shift: fast  Enter: play on",
                   (double)(rewind->played - moment->played) / DIO_STEP_RATE);
    return true;
}

static void play_on(DioApp *app) {
    Rewind *rewind = &app->rewind;
    rewind->next = rewind->played = rewind->moments.items[rewind->shown - 1].played;
    forget(rewind, rewind->shown, rewind->moments.count - rewind->shown);
    rewind->shown = 0;
    dio_input_settle(&app->input);
}

bool dio_app_step_back(DioApp *app) {
    if (!app->rewind.moments.count || !show(app, app->rewind.moments.count))
        return false;
    play_on(app);
    return true;
}

static int repeats(const DioApp *app, DioControl key) {
    return app->input.controls[key].pressed || app->input.controls[key].held_steps > HOLD_AFTER;
}

bool dio_rewind_holds(DioApp *app) {
    Rewind *rewind = &app->rewind;
    const Control *controls = app->input.controls;
    if (rewind->shown && (!app->debug.page || controls[DIO_KEY_ENTER].pressed))
        play_on(app);
    if (!app->debug.page || !rewind->moments.count)
        return false;
    bool fast = controls[DIO_KEY_LEFT_SHIFT].held_steps || controls[DIO_KEY_RIGHT_SHIFT].held_steps;
    int way = (repeats(app, DIO_KEY_PERIOD) - repeats(app, DIO_KEY_COMMA)) * (fast ? FAST : 1);
    int from = rewind->shown ? rewind->shown : rewind->moments.count;
    int to = clamp_i(from + way, 1, rewind->moments.count);
    if (to != from)
        show(app, to);
    return rewind->shown;
}
