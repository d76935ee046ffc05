// The files that a run starts from and leaves behind: replays and saved states.
#include "app/app.h"
#include "base/file.h"
#include "base/replace.h"

#include <string.h>

// ---- Before the game starts

int dio_option_count(const DioGame *game) {
    int count = 0;
    while (game->options && game->options[count].name)
        count++;
    return count;
}

static ReplayStart replay_start(const DioApp *app) {
    return (ReplayStart){app->game.name, app->game.version, app->options.seed, app->options.values,
                         dio_option_count(&app->game)};
}

static bool open_playback(DioApp *app, DioError *error) {
    DioAppOptions *options = &app->options;
    ReplayStart start = replay_start(app);
    if (options->replay &&
        !dio_replay_load(&app->playback, options->replay, &start, options->values, error))
        return false;
    options->seed = start.seed;
    app->first_format = app->playback.first_format;
    for (int i = 0; i < start.argument_count; i++)
        if (!dio_option_check(&app->game.options[i], options->values[i], error))
            return false;
    return true;
}

static bool is_same_file(const char *a, const char *b) {
    uint64_t stamp = a && b ? dio_file_stamp(a) : 0;
    return a && b && (strcmp(a, b) == 0 || (stamp && stamp == dio_file_stamp(b)));
}

// Only a state may take the place of the one that was loaded.
static bool files_are_apart(const DioAppOptions *options, DioError *error) {
    enum { REPLAY, LOADED, SAVED, RECORDING, SHOT, SOUND, COUNT };
    const struct {
        const char *path, *use;
    } files[COUNT] = {{options->replay, "the replay to play"},
                      {options->load_state, "the state to load"},
                      {options->save_state, "the state to save"},
                      {options->record, "the replay to record"},
                      {options->shot, "the shot"},
                      {options->sound, "the sound"}};
    for (int written = SAVED; written < COUNT; written++)
        for (int other = 0; other < written; other++)
            if (!(written == SAVED && other == LOADED) &&
                is_same_file(files[written].path, files[other].path))
                return dio_fail(error, DIO_ERROR_DATA, "%s: it cannot be both %s and %s",
                                files[written].path, files[other].use, files[written].use);
    return true;
}

// A path that cannot be written should be found out before the run, not after it.
static bool can_write(const char *path, DioError *error) {
    bool is_new = path && dio_path_kind(path) == PATH_MISSING;
    return !path || (dio_file_can_write(path, error) && (!is_new || remove(path) == 0));
}

bool dio_run_files_open(DioApp *app, DioError *error) {
    return files_are_apart(&app->options, error) && open_playback(app, error) &&
           can_write(app->options.save_state, error);
}

// ---- Recording

void dio_recording_save(DioApp *app, int64_t steps, uint64_t hash) {
    DioError error;
    if (app->options.record &&
        !dio_replay_save(&app->recording, steps, hash, app->options.record, &error))
        dio_app_fail(app, &error);
}

static void record_file(StoredFile file, void *user) {
    DioApp *app = user;
    dio_replay_add_file(&app->recording, app->steps, file);
    if (app->recording.last_step) // at once, as the game may crash on what it has read
        dio_recording_save(app, app->recording.last_step, 0);
}

// `first` is the game as it is now, or NULL if that is at its start.
static bool begin_recording(DioApp *app, const DioSnapshot *first, DioError *error) {
    ReplayStart start = replay_start(app);
    ReplayState state = {.step = app->steps};
    state.bytes = dio_snapshot_bytes(first, &state.size);
    dio_replay_begin(&app->recording, &start, state);
    app->storage.saw = record_file;
    app->storage.user = app;
    return dio_file_can_write(app->options.record, error);
}

// ---- Starting from a state

static DioSnapshot *state_in_replay(const DioApp *app, DioError *error) {
    return dio_snapshot_create(app->playback.state.bytes, app->playback.state.size, error);
}

static bool blame_state(const DioAppOptions *options, DioError *error) {
    return dio_blame_file(options->load_state ? options->load_state : options->replay, error);
}

// The game's start finds the seed, the options and the files that the snapshot's game has.
bool dio_run_files_begin(DioApp *app, DioSnapshot **snapshot, DioError *error) {
    const DioAppOptions given = app->options;
    if (!given.load_state && !app->playback.state.size)
        return !given.record || begin_recording(app, NULL, error);
    *snapshot =
        given.load_state ? dio_snapshot_load(given.load_state, error) : state_in_replay(app, error);
    if (!*snapshot && given.load_state) // its error has the path
        return false;
    if (!*snapshot || !dio_game_read_head(app, *snapshot, error))
        return blame_state(&given, error);
    return !given.replay || app->options.seed == given.seed ||
           dio_fail(error, DIO_ERROR_DATA, "%s: it is not from the run that %s recorded",
                    given.load_state ? given.load_state : "its state", given.replay);
}

// The state has all that the replay did before it. The one that a replay was recorded from gives
// way to the replay's own, which has the controls and settings of whoever recorded it.
static bool catch_up_replay(DioApp *app, DioError *error) {
    const Replay *replay = &app->playback;
    if (app->steps > replay->last_step || app->steps < replay->state.step)
        return dio_fail(error, DIO_ERROR_DATA, "it is from %s of %s",
                        app->steps > replay->last_step ? "after the end" : "before the start",
                        app->options.replay);
    if (app->options.load_state && replay->state.size && app->steps == replay->state.step) {
        DioSnapshot *own = state_in_replay(app, error);
        bool read = own && dio_game_read(app, own, error);
        dio_snapshot_destroy(own);
        if (!read)
            return false;
    }
    dio_replay_skip(&app->playback, app->steps);
    return true;
}

bool dio_run_files_restore(DioApp *app, const DioSnapshot *snapshot, DioError *error) {
    if (!dio_game_read(app, snapshot, error) ||
        (app->options.replay && !catch_up_replay(app, error)))
        return blame_state(&app->options, error);
    if (!app->options.record)
        return true;
    DioSnapshot *first = dio_app_snapshot(app, error);
    bool begun = first ? begin_recording(app, first, error) : blame_state(&app->options, error);
    dio_snapshot_destroy(first);
    return begun;
}

// ---- At the end

bool dio_run_files_save_state(DioApp *app, DioError *error) {
    DioSnapshot *snapshot = dio_app_snapshot(app, error);
    bool ok = snapshot && dio_game_loads_afresh(app, app->top, error)
                  ? dio_snapshot_save(snapshot, app->options.save_state, error)
                  : dio_blame_file(app->options.save_state, error);
    dio_snapshot_destroy(snapshot);
    return ok;
}

bool dio_playback_has_ended(const DioApp *app) {
    return app->options.replay && app->steps >= app->playback.last_step;
}

// A run that its host or its time has cut short has no end to compare.
void dio_playback_compare(DioApp *app, uint64_t hash) {
    const Replay *replay = &app->playback;
    if (!replay->hash || !(dio_playback_has_ended(app) || app->quit_itself) ||
        (hash == replay->hash && dio_playback_has_ended(app)))
        return;
    if (replay->first_format)
        dio_app_notify(app, "This replay is from an older Diorama, whose hash covered less, so its "
                            "end cannot be compared.");
    else
        app_fail(
            app, DIO_ERROR_DATA,
            "%s: the replay did not end as it was recorded: %shas the game or its data changed?",
            app->options.replay,
            app->options.load_state ? "is the state from another run, or " : "");
}
