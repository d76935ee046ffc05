// What a run has besides its game: its seed and options, the files that it has seen, the settings,
// and the controls that are held. A player at a window keeps their own of all but the first two.
#include "app/menu/menu_archive.h"
#include "app/snapshot.h"
#include "app/store/settings.h"
#include "app/store/store.h"

#include <stdlib.h>

// A bot or a replay carries on exactly where the snapshot was.
static bool takes_run(const DioArchive *archive) {
    const DioAppOptions *options = &archive->game->app->options;
    return archive->reading && archive_ok(archive) && (!options->clock || options->replay);
}

// ---- Options

static bool same_value(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

// The game may still hold the text that this replaces, so none is freed before the app.
static void take_option(DioArchive *archive, int index, const char *value) {
    DioApp *app = archive->game->app;
    if (same_value(value, app->options.values[index]) || !archive_ok(archive) ||
        !dio_option_check(&app->game.options[index], value, &archive->error))
        return;
    char *copy = value ? dio_copy_text(value) : NULL;
    if (dio_archive_allocated(archive, !value || (copy && array_push(&app->option_texts, copy))))
        app->options.values[index] = copy;
    else
        free(copy);
}

typedef struct SavedOption {
    const char *name, *value;
} SavedOption;

static const DioField option_fields[] = {
    STRING_FIELD(SavedOption, name), STRING_FIELD(SavedOption, value), {0}};

void dio_archive_options(DioArchive *archive) {
    DioApp *app = archive->game->app;
    const DioOption *options = app->game.options;
    ARRAY(SavedOption) given = {0};
    for (int i = 0; !archive->reading && options && options[i].name; i++)
        if (app->options.values[i])
            dio_archive_allocated(
                archive,
                array_push(&given, (SavedOption){options[i].name, app->options.values[i]}));
    archive_list(archive, option_fields, &given);
    for (int i = 0; archive->reading && options && options[i].name; i++) {
        const char *value = NULL;
        for (int j = 0; j < given.count; j++)
            if (same_value(given.items[j].name, options[i].name))
                value = given.items[j].value;
        take_option(archive, i, value);
    }
    free(given.items);
}

// ---- Files

// Only those that are kept in memory go back. What was known of them goes too, or the next save
// would take the change for another copy's.
void dio_archive_files(DioArchive *archive) {
    Storage *storage = &archive->game->app->storage;
    DioStore *files = archive->reading ? NULL : storage->files;
    dio_archive_store(archive, &files);
    if (archive->reading && archive_ok(archive) && !storage->folder &&
        !dio_store_equals(files, storage->files)) {
        dio_storage_close(storage);
        *storage = (Storage){.saw = storage->saw, .user = storage->user, .loads = storage->loads};
        if (!dio_storage_open(storage, NULL, &archive->error))
            dio_app_fail(archive->game->app, &archive->error);
        for (int i = 0; i < dio_store_count(files) && archive_ok(archive); i++) {
            const char *name = dio_store_key(files, i);
            dio_storage_put(storage, (StoredFile){name, dio_store_text(files, name, NULL), false});
        }
    }
    if (archive->reading)
        dio_store_destroy(files);
}

// ---- Input

enum { FAR = 1 << 30 }; // steps or pixels, past which a sum could overflow

static const DioField control_fields[] = {DIO_FIELD_IN(Control, value, 0, INT32_MAX),
                                          DIO_FIELD_IN(Control, held_steps, 0, FAR),
                                          DIO_FIELDS(Control, pressed, released),
                                          {0}};

static const DioField press_fields[] = {
    DIO_FIELD_IN(RecentPress, steps_left, 0, FAR), DIO_FIELDS(RecentPress, repeated, carried), {0}};

// All that is known of one control. Most have nothing, and are left out.
typedef struct SavedControl {
    int control, sent;
    Control state;
    RecentPress press;
} SavedControl;

static const DioField saved_control_fields[] = {
    DIO_FIELD_IN(SavedControl, control, 0, DIO_CONTROL_COUNT - 1),
    DIO_FIELD_IN(SavedControl, sent, 0, INT32_MAX),
    DIO_STRUCT(SavedControl, state, control_fields),
    DIO_STRUCT(SavedControl, press, press_fields),
    {0}};

static const DioField event_fields[] = {
    DIO_FIELD_IN(DioEvent, type, 0, DIO_EVENT_TYPE_COUNT - 1), DIO_FIELDS(DioEvent, x, y), {0}};

static const DioField pointer_fields[] = {DIO_FIELD_IN(DioPointer, x, -FAR, FAR),
                                          DIO_FIELD_IN(DioPointer, y, -FAR, FAR),
                                          DIO_FIELDS(DioPointer, dx, dy, inside),
                                          {0}};

static const DioField input_fields[] = {
    DIO_FIELDS(Input, sent_unfocused, motion, focus_lost, unfocused),
    DIO_STRUCT(Input, sent_device, event_fields),
    DIO_STRUCT(Input, pointer, pointer_fields),
    DIO_STRUCT(Input, device, dio_device_fields),
    {0}};

static const DioField guard_fields[] = {DIO_FIELD_IN(PressGuard, click_x, -FAR, FAR),
                                        DIO_FIELD_IN(PressGuard, click_y, -FAR, FAR),
                                        DIO_FIELD_IN(PressGuard, deaf_steps, 0, FAR),
                                        DIO_FIELD_IN(PressGuard, double_click_steps, -FAR, FAR),
                                        DIO_FIELDS(PressGuard, deliberate),
                                        {0}};

// When reading, both start with no control held.
static void archive_controls(DioArchive *archive, Input *input, PressGuard *guard) {
    ARRAY(SavedControl) list = {0};
    for (int i = 0; !archive->reading && i < DIO_CONTROL_COUNT; i++) {
        SavedControl saved = {i, input->sent[i], input->controls[i], guard->presses[i]};
        if (saved.sent | saved.state.value | saved.state.held_steps | saved.state.pressed |
            saved.state.released | saved.press.steps_left | saved.press.repeated |
            saved.press.carried)
            dio_archive_allocated(archive, array_push(&list, saved));
    }
    archive_list(archive, saved_control_fields, &list);
    for (int i = 0; archive->reading && i < list.count; i++) {
        const SavedControl *saved = &list.items[i];
        input->sent[saved->control] = saved->sent;
        input->controls[saved->control] = saved->state;
        guard->presses[saved->control] = saved->press;
    }
    free(list.items);
}

static void archive_input(DioArchive *archive) {
    DioApp *app = archive->game->app;
    Input read = {.key_label = app->input.key_label, .host = app->input.host};
    PressGuard read_guard = {0};
    Input *input = archive->reading ? &read : &app->input;
    PressGuard *guard = archive->reading ? &read_guard : &app->guard;
    dio_archive_record(archive, input_fields, input, NULL);
    dio_archive_record(archive, guard_fields, guard, NULL);
    archive_controls(archive, input, guard);
    archive_list(archive, event_fields, &input->waiting);
    for (int i = 0; i < read.waiting.count; i++)
        dio_archive_expect(archive, read.waiting.items[i].type != DIO_EVENT_CONTROL ||
                                        control_exists(read.waiting.items[i].x));
    if (app->options.replay) // which has them too
        read.waiting.count = 0;
    if (takes_run(archive)) {
        SWAP(app->input.waiting, read.waiting);
        Input old = app->input;
        app->input = read;
        app->input.waiting = old.waiting;
        app->guard = read_guard;
    }
    free(read.waiting.items);
}

// ---- Settings and language

static void archive_settings(DioArchive *archive) {
    DioApp *app = archive->game->app;
    DioSettings settings = dio_settings_default(&app->game);
    DioStore *store = archive->reading ? NULL : dio_store_create(1, &archive->error);
    if (store)
        dio_settings_write(store, app->settings, settings, &app->actions);
    dio_archive_store(archive, &store);
    int due = dio_archive_index(archive, app->settings_due, FAR);
    if (takes_run(archive) && !app->storage.folder) {
        dio_actions_reset(app);
        dio_settings_read(store, &settings, &app->actions);
        dio_app_set_settings(app, &settings);
        app->settings_due = due;
    }
    dio_store_destroy(store);
}

static void archive_language(DioArchive *archive) {
    Languages *languages = &archive->game->app->languages;
    const char *code = dio_archive_text(archive, languages->offered.codes[languages->current].text);
    for (int i = 0; takes_run(archive) && i < languages->offered.count; i++)
        if (i != languages->current && strcmp(code, languages->offered.codes[i].text) == 0)
            dio_languages_use(languages, i);
}

static const DioField notice_fields[] = {
    DIO_ARRAY(DioApp, notice), DIO_FIELD_IN(DioApp, notice_steps, 0, FAR), {0}};

static const DioField steps_fields[] = {
    DIO_FIELD_IN(DioApp, steps, 0, MOST_STEPS), DIO_FIELDS(DioApp, first_format), {0}};

void dio_archive_run(DioArchive *archive) {
    DioApp *app = archive->game->app;
    bool first_format = app->first_format;
    dio_archive_record(archive, steps_fields, app, NULL);
    if (!takes_run(archive))
        app->first_format = first_format;
    dio_archive_record(archive, notice_fields, app, NULL);
    app->notice[sizeof app->notice - 1] = 0;
    archive_input(archive);
    archive_settings(archive);
    archive_language(archive);
}
