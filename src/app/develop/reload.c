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
    return app->reload.restarting;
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
    if (!reload->stalled) {
        keep_picture(app);
        reload->due = reload->pose;
    }
    for (int i = 0; i < reload->sources.count; i++)
        reload->sources.items[i].leftover = true;
    Pose due = reload->due;
    reload->restarting = true;
    dio_states_restart(app, state);
    reload->stalled = app->failure.code ? state : NULL;
    if (reload->stalled) {
        *error = app->failure;
        app->failure = (DioError){0};
        dio_states_restart(app, &stalled_state);
        reload->due = due;
    } else {
        dio_unwatch(reload, 1, true);
        dio_store_destroy(reload->adventure);
        reload->adventure = NULL;
    }
    reload->restarting = false;
    return !reload->stalled;
}

// ---- Taking changes in

// A sound is known only by its name, so the new one takes its place at once.
static bool try_source(DioApp *app, Source *source, DioError *error) {
    source->fresh = source->type.load(source->files.items[0].path, error);
    return source->fresh && (source->type.kind != RESOURCE_SOUND ||
                             dio_mixer_add(app->mixer, source->name, source->fresh, error));
}

static void drop_untaken(DioApp *app) {
    for (int i = 0; i < app->reload.sources.count; i++) {
        const Source *source = &app->reload.sources.items[i];
        if (source->fresh)
            source->type.destroy(dio_watch_take(app, source->type.kind, source->name));
    }
}

static bool take_changes(DioApp *app, DioError *error) {
    Reload *reload = &app->reload;
    bool loadable = true, needs_restart = reload->stalled, game_decides = false;
    for (int i = 0; i < reload->sources.count; i++) {
        Source *source = &reload->sources.items[i];
        if (!source->changed)
            continue;
        // A file that the game reads itself, such as a story, may no longer name the broken one.
        game_decides |= source->type.kind == RESOURCE_PATH;
        if (!try_source(app, source, error))
            loadable = false;
        else if (source->type.kind == RESOURCE_SOUND && !source->loops)
            source->changed = false;
        else
            needs_restart = true;
    }
    if (!needs_restart || (!loadable && !game_decides))
        return loadable;
    for (int i = 0; i < reload->sources.count; i++)
        if (reload->sources.items[i].changed)
            dio_resource_retire(app, reload->sources.items[i].name);
    if (!restart(app, error))
        return false;
    for (int i = 0; i < reload->sources.count; i++)
        reload->sources.items[i].changed = false;
    return true;
}

void dio_reload_advance(DioApp *app, double seconds) {
    Reload *reload = &app->reload;
    // A replay must meet the files that its recording met.
    if (!app->options.develop || app->options.record || app->options.replay)
        return;
    reload->unwatched += seconds;
    if (reload->unwatched < look_seconds)
        return;
    reload->unwatched = 0;
    bool retry = reload->problem.code && ++reload->looks % LOOKS_BETWEEN_RETRIES == 0;
    if (!dio_watch_look(reload) && !retry)
        return;
    DioError error = {0};
    if (take_changes(app, &error))
        error = (DioError){0};
    drop_untaken(app);
    bool is_news = strcmp(error.message, reload->problem.message) != 0;
    reload->problem = error;
    app->stale |= is_news;
    if (is_news && error.code && app->options.notice)
        app->options.notice(error.message, app->options.host);
}

void dio_reload_forget_layer(DioApp *app, int layer) {
    Reload *reload = &app->reload;
    if (reload->restarting)
        return;
    dio_unwatch(reload, layer, false);
    if (layer == 1)
        reload->pose = reload->due = (Pose){0};
}

void dio_reload_destroy(Reload *reload) {
    dio_unwatch(reload, 0, false);
    free(reload->sources.items);
    dio_image_destroy(reload->last_picture);
    dio_store_destroy(reload->adventure);
}
