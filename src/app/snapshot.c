// Saving and restoring a whole game.
//
// A state holds pointers that no snapshot can. So a restore calls its load again, as it was called
// the first time, and then replaces what that made. A state that is still open from that very
// call needs no second one.
#include "app/snapshot.h"

#include "app/menu/menu_archive.h"

#include <stdlib.h>

static const DioField entry_fields[] = {
    DIO_FIELDS(StateEntry, random), DIO_FIELD_IN(StateEntry, clock, 0, MOST_STEPS), {0}};

static const DioField layer_fields[] = {DIO_FIELD_IN(StateLayer, updates, 0, MOST_STEPS),
                                        DIO_FIELDS(StateLayer, captures_mouse, saved),
                                        {0}};

static const DioField app_fields[] = {
    DIO_FIELDS(DioApp, random), DIO_FIELD_IN(DioApp, clock, 0, MOST_STEPS), {0}};

// ---- The head: whose it is, and what the game was started with

static void archive_owner(DioArchive *archive, const DioApp *app) {
    const char *name = dio_archive_text(archive, app->game.name);
    int64_t version = app->game.version;
    dio_archive_int(archive, &version);
    if (archive_ok(archive) && strcmp(name, app->game.name) != 0)
        archive_fail(archive, "a snapshot of another game, '%s'", name);
    if (archive_ok(archive) && version > app->game.version)
        dio_set_error(&archive->error, DIO_ERROR_UNSUPPORTED,
                      "a snapshot from a newer version of this game");
}

static bool is_of_game(const DioApp *app, const DioSnapshot *snapshot, DioError *error) {
    DioArchive archive;
    dio_archive_begin_reading(&archive, snapshot, SNAPSHOT_GAME);
    archive_owner(&archive, app);
    return dio_archive_end_reading(&archive, error);
}

// Gives whether the snapshot has the run too.
static bool archive_head(DioArchive *archive, bool has_run) {
    DioApp *app = archive->game->app;
    int64_t seed = (int64_t)app->options.seed;
    archive_owner(archive, app);
    dio_archive_int(archive, &seed);
    if (archive_ok(archive))
        app->options.seed = (uint64_t)seed;
    dio_archive_options(archive);
    has_run = dio_archive_index(archive, has_run, 1);
    if (has_run)
        dio_archive_files(archive);
    return has_run;
}

// ---- The stack of states

static const DioState *archive_state_name(DioArchive *archive, const DioState *state) {
    const DioApp *app = archive->game->app;
    const char *name = dio_archive_text(archive, state ? state->name : "");
    if (!archive->reading || !*name)
        return archive->reading ? NULL : state;
    state = dio_states_find(app->game.states, name);
    if (!state && !(state = dio_states_find(app->ready_states, name)))
        archive_fail(archive, "the game has no state named '%s'", name);
    return state;
}

// Its pointers are left out, as what they pointed to may have gone since.
static void archive_entry(DioArchive *archive, StateEntry *entry) {
    dio_archive_record(archive, entry_fields, entry, NULL);
    ArchiveSection section = dio_archive_open(archive);
    archive->plain_only = true;
    if (entry->game_data && (!archive->reading || archive->at != archive->end))
        dio_archive_record(archive, archive->game->app->game.fields, entry->game_data, NULL);
    archive->plain_only = false;
    dio_archive_close(archive, section);
}

static void write_states(DioArchive *archive) {
    DioApp *app = archive->game->app;
    dio_archive_index(archive, archive->game->top, COUNT_OF(app->layers) - 1);
    for (int i = 1; i <= archive->game->top; i++) {
        archive_state_name(archive, app->layers[i].state);
        archive_entry(archive, &app->layers[i].entry);
    }
}

static bool is_same_entry(DioArchive *archive, const StateEntry *entry) {
    size_t size = archive->game->app->game.size;
    const uint8_t *start = archive->at;
    StateEntry saved = {.game_data = entry->game_data ? malloc(size) : NULL};
    if (saved.game_data)
        memcpy(saved.game_data, entry->game_data, size);
    archive_entry(archive, &saved);
    bool same = saved.clock == entry->clock && saved.random.state == entry->random.state &&
                (!entry->game_data ||
                 (saved.game_data && memcmp(saved.game_data, entry->game_data, size) == 0));
    free(saved.game_data);
    if (!same)
        archive->at = start;
    return same;
}

static void close_states_above(DioApp *app, int layer) {
    while (app->top > layer)
        dio_states_pop(app);
}

static void load_state(DioArchive *archive, const DioState *state) {
    DioApp *app = archive->game->app;
    StateEntry entry = {.game_data =
                            app->game.size && app->game.fields ? app->layers[0].data : NULL};
    archive_entry(archive, &entry);
    if (!archive_ok(archive))
        return;
    app->random = entry.random;
    app->clock = entry.clock;
    dio_states_push(app, state);
    if (app->failure.code)
        archive->error = app->failure;
    app->failure = (DioError){0};
}

static void read_states(DioArchive *archive) {
    DioApp *app = archive->game->app;
    int top = archive->game->top = dio_archive_index(archive, 0, COUNT_OF(app->layers) - 1);
    dio_archive_expect(archive, top > 0);
    for (int i = 1; i <= top; i++) {
        const DioState *state = archive_state_name(archive, NULL);
        if (!dio_archive_expect(archive, state))
            return;
        if (i <= app->top && app->layers[i].state == state &&
            is_same_entry(archive, &app->layers[i].entry))
            continue;
        close_states_above(app, i - 1);
        load_state(archive, state);
    }
    if (archive_ok(archive))
        close_states_above(app, top);
}

// ---- What they hold

static void archive_scenes(DioArchive *archive) {
    DioApp *app = archive->game->app;
    for (app->current = 0; app->current <= archive->game->top && archive_ok(archive);
         app->current++) {
        dio_archive_resources(archive);
        dio_archive_loops(archive);
    }
    for (app->current = 0; app->current <= archive->game->top; app->current++) {
        const StateLayer *layer = &app->layers[app->current];
        for (int i = 0; archive_ok(archive) && i < layer->resources.count; i++) {
            DioScene *scene = layer->resources.items[i].thing;
            if (layer->resources.items[i].kind == RESOURCE_SCENE && scene_is_live(scene, NULL))
                dio_archive_add_scene(archive, scene);
        }
    }
    app->current = 1;
    dio_archive_entity_data(archive);
    if (archive->reading)
        dio_scenes_commit(archive);
}

// A level's world may be drawn and changed with no scene in it.
static void archive_idle_levels(DioArchive *archive) {
    const GameContext *context = archive->game;
    for (int i = 0; i < context->levels.count && archive_ok(archive); i++) {
        DioWorld *world = dio_level_world(context->levels.items[i]);
        bool idle = !dio_scene_of(context->app, world);
        ArchiveSection section = dio_archive_open(archive);
        if (idle && (!archive->reading || archive->at != archive->end))
            dio_archive_whole_world(archive, world);
        dio_archive_close(archive, section);
    }
}

static void archive_data(DioArchive *archive, const DioField *fields, void *data, size_t size) {
    dio_archive_struct(archive, fields, data, size);
    if (archive->reading && archive_ok(archive))
        dio_archive_without(archive, fields, data, DIO_FIELD_LINK);
}

static void archive_layer(DioArchive *archive, StateLayer *layer) {
    DioApp *app = archive->game->app;
    dio_archive_record(archive, layer_fields, layer, NULL);
    dio_archive_menu(archive, &layer->menu, &app->actions);
    dio_archive_question(archive, &layer->question, &app->actions);
    Menu *menus[] = {&layer->menu, &layer->question.menu};
    for (int i = 0; archive->reading && i < COUNT_OF(menus); i++) {
        menus[i]->texts[SIDE_RUN] = app->languages.texts;
        menus[i]->texts[SIDE_VIEWER] = app->languages.shown_texts;
    }
    if (layer->state)
        archive_data(archive, layer->state->fields, layer->data, layer->state->size);
}

// A change that the last step left for the next. One that leads to what is left out is left out.
static void archive_change(DioArchive *archive) {
    DioApp *app = archive->game->app;
    StateChange change = archive->game->top == app->top ? app->change : (StateChange){0};
    change.closes = dio_archive_index(archive, change.closes, INT16_MAX);
    change.state = archive_state_name(archive, change.state);
    change.overlay = archive_state_name(archive, change.overlay);
    if (archive->reading)
        app->change = change;
}

// The game's own data comes last, so that its functions find all else in place.
static void archive_contents(DioArchive *archive) {
    DioApp *app = archive->game->app;
    const DioGame *game = &app->game;
    archive_scenes(archive);
    archive_idle_levels(archive);
    for (app->current = 0; app->current <= archive->game->top && archive_ok(archive);
         app->current++) {
        const DioState *state = app->layers[app->current].state;
        archive_layer(archive, &app->layers[app->current]);
        dio_archive_blame_owner(archive, "the state", state ? state->name : "");
    }
    app->current = 1;
    if (archive_ok(archive)) {
        archive_data(archive, game->fields,
                     dio_app_data(app) ? dio_app_data(app) : app->layers[0].data, game->size);
        dio_archive_blame_owner(archive, "the game", game->name);
    }
    archive_change(archive);
    dio_archive_record(archive, app_fields, app, NULL);
}

// ---- Saving

static bool is_between_steps(const DioApp *app, DioError *error) {
    if (!app) {
        dio_app_exists(app, error);
        return false;
    }
    return !(app->callbacks || dio_app_drawing(app)) ||
           dio_fail(error, DIO_ERROR_DATA,
                    "a game cannot be saved or restored from its own callbacks: use dio_app_save "
                    "and dio_app_load");
}

// First, so that a game which has never heard of snapshots pays for none.
static void check_listed(DioArchive *archive) {
    const DioApp *app = archive->game->app;
    if (!app->game.fields && (app->game.size || app->game.user))
        archive_fail(archive, "the game has data, but no `fields` that list it");
    for (int i = 1; i <= archive->game->top && archive_ok(archive); i++) {
        const DioState *state = app->layers[i].state;
        if (state->size && !state->fields)
            archive_fail(archive, "the state '%s' has data, but no `fields` that list it",
                         state->name);
    }
}

DioSnapshot *dio_game_write(DioApp *app, int top, bool with_run, DioError *error) {
    if (!is_between_steps(app, error))
        return NULL;
    DioArchive archive;
    GameContext context;
    dio_archive_begin_writing(&archive, SNAPSHOT_GAME);
    dio_game_context_open(&archive, &context, app);
    context.top = top;
    if (app->reload.stalled || app->failure.code || !top)
        archive_fail(&archive, "the game has failed, so there is nothing to save");
    check_listed(&archive);
    app->callbacks++;
    if (archive_head(&archive, with_run))
        dio_archive_run(&archive);
    write_states(&archive);
    archive_contents(&archive);
    app->callbacks--;
    app->current = app->top;
    if (*archive.suspect && app->options.develop && !app->saving.warned) {
        app->saving.warned = true;
        dio_app_warn(app, archive.suspect, false);
    }
    dio_game_context_close(&archive);
    return dio_archive_end_writing(&archive, error);
}

DioSnapshot *dio_app_snapshot(DioApp *app, DioError *error) {
    return dio_game_write(app, app ? app->top : 0, true, error);
}

// ---- Restoring

bool dio_app_restoring(const DioApp *app) {
    return app && app->saving.restoring;
}

// After a failure the game may be in any state.
static bool try_reading(DioApp *app, const DioSnapshot *snapshot, bool *lacks_scene,
                        DioError *error) {
    DioArchive archive;
    GameContext context;
    dio_archive_begin_reading(&archive, snapshot, SNAPSHOT_GAME);
    dio_game_context_open(&archive, &context, app);
    app->saving.restoring = true;
    app->callbacks++;
    if (archive_head(&archive, false))
        dio_archive_run(&archive);
    if (archive_ok(&archive))
        read_states(&archive);
    if (archive_ok(&archive)) {
        app->saving.linking = true;
        archive_contents(&archive);
        app->saving.linking = false;
        app->current = app->top;
        // Now, while all that they point to is still there.
        if (!archive_ok(&archive) && (app->saving.dropped.count || context.scenes.dropped.count))
            close_states_above(app, 0);
    }
    app->callbacks--;
    app->saving.restoring = false;
    app->stale = true;
    app->blend = 1;
    *lacks_scene = context.lacks_scene;
    dio_game_context_close(&archive);
    return dio_archive_end_reading(&archive, error);
}

// A state that is still open may have freed a world which only its load can build.
static bool read_game(DioApp *app, const DioSnapshot *snapshot, DioError *error) {
    bool lacks_scene, read = try_reading(app, snapshot, &lacks_scene, error);
    if (read || !lacks_scene)
        return read;
    app->saving.restoring = true;
    close_states_above(app, 0);
    return try_reading(app, snapshot, &lacks_scene, error);
}

bool dio_game_read_head(DioApp *app, const DioSnapshot *snapshot, DioError *error) {
    DioArchive archive;
    GameContext context;
    dio_archive_begin_reading(&archive, snapshot, SNAPSHOT_GAME);
    dio_game_context_open(&archive, &context, app);
    archive_head(&archive, false);
    dio_game_context_close(&archive);
    return dio_archive_end_reading(&archive, error);
}

// For a state that cannot be saved, such as a title. The best that can be done is to start it
// again.
typedef struct Fallback {
    const DioState *state;
    StateEntry entry;
    int64_t steps;
} Fallback;

static void fall_back(DioApp *app, const Fallback *fallback) {
    close_states_above(app, 0);
    if (fallback->entry.game_data)
        dio_fields_copy_plain(app->game.fields, app->layers[0].data, fallback->entry.game_data);
    app->random = fallback->entry.random;
    app->clock = fallback->entry.clock;
    app->steps = fallback->steps;
    dio_states_restart(app, fallback->state);
}

// Whatever the snapshot is found to lack on the way, another of the present takes the game back.
bool dio_game_read(DioApp *app, const DioSnapshot *snapshot, DioError *error) {
    if (!is_between_steps(app, error))
        return false;
    if (app->failure.code)
        return dio_fail(error, app->failure.code, "%s", app->failure.message);
    if (!app->top)
        return read_game(app, snapshot, error);
    if (!is_of_game(app, snapshot, error))
        return false;
    DioSnapshot *present = dio_app_snapshot(app, NULL);
    Fallback fallback = {.state = app->reload.stalled ? app->reload.stalled : app->layers[1].state,
                         .steps = app->steps};
    if (!dio_state_entry_take(app, &fallback.entry, error)) {
        dio_snapshot_destroy(present);
        return false;
    }
    bool restored = read_game(app, snapshot, error);
    if (!restored && !(present && read_game(app, present, NULL)))
        fall_back(app, &fallback);
    app->reload.stalled = NULL;
    dio_snapshot_destroy(present);
    free(fallback.entry.game_data);
    return restored;
}

bool dio_app_restore(DioApp *app, const DioSnapshot *snapshot, DioError *error) {
    if (app && (app->options.record || app->options.replay))
        return dio_fail(
            error, DIO_ERROR_DATA,
            "a replay could not follow that: start it with `load_state`, or use dio_app_load");
    return dio_game_read(app, snapshot, error);
}
