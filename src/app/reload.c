// A game holds pointers into what it has loaded, so the one safe way to show a changed file is to
// load the state again. The file is tried first, and the old state plays on if it is broken.
#include "app/app.h"

#include <diorama/draw.h>

#include <stdlib.h>
#include <string.h>

static const double look_seconds = 0.03;

// The cure for a problem may be a file that is not watched, as it did not exist.
enum { LOOKS_BETWEEN_RETRIES = 4 };

bool dio_app_reloading(const DioApp *app) {
    return app && app->reload.restarting;
}

DioStore *dio_app_carry(DioApp *app, const char *name, bool *reloaded) {
    bool wanted = app && name && can_reload(app);
    Carried *carried = wanted ? dio_carry_find(&app->reload.carried, name) : NULL;
    if (reloaded)
        *reloaded = carried && carried->due;
    if (wanted && !carried)
        dio_app_out_of_memory(app);
    if (carried && reloaded)
        carried->due = false;
    return carried ? carried->store : NULL;
}

// ---- Restarting

static void draw_last_picture(DioApp *app, void *data) {
    (void)data;
    if (app->reload.last_picture)
        dio_draw_image(dio_app_canvas(app), app->reload.last_picture, 0, 0);
}

static const DioState stalled_state = {"reloading", .draw = draw_last_picture, .still = true};

static void keep_picture(DioApp *app) {
    Reload *reload = &app->reload;
    if (!reload->last_picture)
        reload->last_picture = dio_image_create(app->game.width, app->game.height, NULL);
    if (reload->last_picture)
        dio_app_draw_state(app, reload->last_picture);
}

// What only the game can judge, such as a missing object, shows when it is too late to go back.
// Then the last picture stands in for the state.
static bool restart(DioApp *app, DioError *error) {
    Reload *reload = &app->reload;
    const DioState *state = reload->stalled ? reload->stalled : app->layers[1].state;
    if (!reload->stalled)
        keep_picture(app);
    for (int i = 0; i < reload->watched.count; i++)
        reload->watched.items[i].leftover = true;
    reload->restarting = true;
    dio_states_unload(app);
    dio_carry_over(&reload->carried);
    dio_states_restart(app, state);
    reload->stalled = app->failure.code ? state : NULL;
    if (reload->stalled) {
        *error = app->failure;
        app->failure = (DioError){0};
        dio_states_restart(app, &stalled_state);
    } else {
        dio_unwatch(&reload->watched, 1, true);
    }
    reload->restarting = false;
    return !reload->stalled;
}

static void show_problem(DioApp *app, DioError *shown, const DioError *problem) {
    bool is_news = strcmp(problem->message, shown->message) != 0;
    *shown = *problem;
    app->stale |= is_news;
    if (is_news && problem->code && app->options.notice)
        app->options.notice(problem->message, app->options.host);
}

void dio_app_restart(DioApp *app) {
    DioError error;
    show_problem(app, &app->reload.problem, restart(app, &error) ? &(DioError){0} : &error);
}

void dio_app_halt(DioApp *app, const DioError *problem) {
    bool is_watched = app->options.clock && !(app->options.seconds > 0) && !app->options.replay;
    app->stale = true;
    if (problem && !is_watched)
        dio_app_fail(app, problem);
    else if (!problem || !app->reload.halt.code) // the first problem is the cause of the rest
        show_problem(app, &app->reload.halt, problem ? problem : &(DioError){0});
}

void dio_app_watch(DioApp *app, void (*look)(DioApp *app, void *user), void *user) {
    app->reload.look = look;
    app->reload.look_user = user;
}

// ---- Taking changes in

// A sound is known only by its name, so the new one takes its place at once.
static bool try_change(DioApp *app, Watched *watched, DioError *error) {
    watched->fresh = watched->type.load(watched->files.items[0].path, error);
    return watched->fresh && (watched->type.kind != RESOURCE_SOUND ||
                              dio_mixer_add(app->mixer, watched->name, watched->fresh, error));
}

static void drop_untaken(DioApp *app) {
    for (int i = 0; i < app->reload.watched.count; i++) {
        const Watched *watched = &app->reload.watched.items[i];
        if (watched->fresh)
            watched->type.destroy(
                dio_watch_take(&app->reload.watched, watched->type.kind, watched->name));
    }
}

static bool take_changes(DioApp *app, DioError *error) {
    Reload *reload = &app->reload;
    bool loadable = true, needs_restart = reload->stalled, game_decides = false;
    for (int i = 0; i < reload->watched.count; i++) {
        Watched *watched = &reload->watched.items[i];
        if (!watched->changed)
            continue;
        // A file that the game reads itself, such as a story, may no longer name the broken one.
        game_decides |= watched->type.kind == RESOURCE_PATH;
        if (!try_change(app, watched, error))
            loadable = false;
        else if (watched->type.kind == RESOURCE_SOUND && !watched->loops)
            watched->changed = false;
        else
            needs_restart = true;
    }
    if (!needs_restart || (!loadable && !game_decides))
        return loadable;
    for (int i = 0; i < reload->watched.count; i++)
        if (reload->watched.items[i].changed)
            dio_resource_retire(app, reload->watched.items[i].name);
    if (!restart(app, error))
        return false;
    for (int i = 0; i < reload->watched.count; i++)
        reload->watched.items[i].changed = false;
    return true;
}

void dio_reload_advance(DioApp *app, double seconds) {
    Reload *reload = &app->reload;
    if (!can_reload(app))
        return;
    reload->unwatched += seconds;
    if (reload->unwatched < look_seconds)
        return;
    reload->unwatched = 0;
    if (reload->look)
        reload->look(app, reload->look_user);
    dio_app_refresh_languages(app);
    bool retry = reload->problem.code && ++reload->looks % LOOKS_BETWEEN_RETRIES == 0;
    if (!dio_watch_look(&reload->watched) && !retry)
        return;
    DioError error = {0};
    if (take_changes(app, &error))
        error = (DioError){0};
    drop_untaken(app);
    show_problem(app, &reload->problem, &error);
}

void dio_reload_destroy(Reload *reload) {
    dio_unwatch(&reload->watched, 0, false);
    free(reload->watched.items);
    dio_image_destroy(reload->last_picture);
    dio_carry_destroy(&reload->carried);
}
