// A script's life: running its files, and replacing its state for a snapshot or an edit.
#include "app/extend.h"
#include "base/error.h"
#include "base/fence.h"
#include "base/file.h"
#include "base/path.h"
#include "lua/bind/bind.h"
#include "lua/library/library.h"
#include "lua/save/baseline.h"
#include "lua/save/frames.h"
#include "lua/save/save.h"

#include <ctype.h>
#include <locale.h>
#include <stdio.h>
#include <stdlib.h>

enum { TIME_LIMIT_SECONDS = 5 };

// ---- States

static void destroy_vm(Vm *vm) {
    if (!vm)
        return;
    dio_heap_close(&vm->heap, vm->main);
    dio_baseline_destroy(vm->baseline);
    dio_baseline_destroy(vm->survey);
    free(vm->keys.items);
    free(vm);
}

static int define(lua_State *L) {
    dio_heap_pace(&vm_of(L)->heap, L);
    dio_library_open(L);
    dio_frames_open(L);
    dio_bind_open(L);
    lua_getglobal(L, "dio");
    dio_tasks_open(L);
    dio_permanents_close(L);
    dio_source_run_main(L);
    dio_baseline_take(L);
    return 0;
}

// A state that has run the files as they are now.
static Vm *create_vm(Script *script, bool quiet, DioError *error) {
    Vm *vm = dio_allocate(1, sizeof *vm, error);
    if (!vm)
        return NULL;
    *vm = (Vm){.script = script,
               .binding = script->binding,
               .defining = true,
               .quiet = quiet,
               .heap = {.overflow = dio_script_overflow, .user = vm}};
    if ((vm->main = dio_heap_open(&vm->heap)))
        *(Vm **)lua_getextraspace(vm->main) = vm;
    if (vm->main ? dio_script_try(vm->main, define, NULL, error) : dio_out_of_memory(error))
        return vm;
    destroy_vm(vm);
    return NULL;
}

static int describe_game(lua_State *L) {
    DioError error;
    if (dio_bind_game(L, lua_touserdata(L, 1), &error))
        return 0;
    lua_pushstring(L, error.message);
    return lua_error(L);
}

// Takes the state either way. `data` may be NULL.
static bool adopt(Vm *vm, const Slice *data, bool is_reload, DioError *error) {
    Script *script = vm->script;
    DioGame unused = script->game;
    if ((data && !dio_save_read(vm, *data, is_reload, error)) ||
        !dio_script_try(vm->main, describe_game, script->vm ? &unused : &script->game, error)) {
        destroy_vm(vm);
        return false;
    }
    destroy_vm(script->vm);
    script->vm = vm;
    vm->defining = vm->quiet = false;
    return true;
}

// ---- Snapshots

bool dio_script_restore(Script *script, const void *bytes, size_t size, DioError *error) {
    Vm *vm = create_vm(script, true, error);
    return vm && adopt(vm, &(Slice){bytes, size}, false, error);
}

static void archive_script(DioArchive *archive, void *binding) {
    Script *script = dio_bind_script(binding);
    bool reading = dio_archive_reading(archive);
    DioError error;
    ByteList written = {0};
    bool ok = reading || dio_save_write(script->vm, NULL, &written, &error);
    const char *bytes = written.items;
    size_t size = (size_t)written.count;
    if (ok) {
        dio_bind_archive(binding, archive);
        dio_archive_bytes(archive, &bytes, &size);
    }
    if (reading && !dio_archive_failed(archive))
        ok = dio_script_restore(script, bytes, size, &error);
    if (!ok)
        dio_archive_fail(archive, error.message);
    free(written.items);
}

static const DioField fields[] = {
    {.name = "scripts", .type = DIO_FIELD_CUSTOM, .count = 1, .archive = archive_script}, {0}};

// ---- Edits

static bool carry_on_in(Vm *vm, DioError *error) {
    Vm *old = vm->script->vm;
    ByteList bytes = {0};
    if (old->heap.used > (size_t)HEAP_LIMIT_MB << 19) // which may be a runaway's garbage
        lua_gc(old->main, LUA_GCCOLLECT);
    int *match = dio_baseline_match(old->baseline, vm->baseline);
    bool ok = match ? dio_save_write(old, match, &bytes, error) : dio_out_of_memory(error);
    if (ok)
        ok = adopt(vm, &(Slice){bytes.items, (size_t)bytes.count}, true, error);
    else
        destroy_vm(vm);
    free(match);
    free(bytes.items);
    return ok;
}

static void set_problem(Script *script, const DioError *problem) {
    script->problem = problem ? *problem : (DioError){0};
    script->folder_stamp = 0;
    dio_app_halt(script->app, NULL);
    if (problem)
        dio_app_halt(script->app, problem);
}

static void start_again(Script *script) {
    script->starts_again = true;
    set_problem(script, NULL);
    script->problem.code = DIO_ERROR_DATA; // so that no more of it runs
    dio_app_quit(script->app);
}

// What such a file has made is the game's data like any other, so only its functions follow an
// edit.
static void warn_of_late_files(const Script *script) {
    for (int i = 0; i < script->files.count; i++) {
        SourceFile *file = script->files.items[i];
        if (!file->is_late || !file->outdated)
            continue;
        char warning[512];
        snprintf(warning, sizeof warning,
                 "%s:1: warning: only this file's existing functions are reloaded, as it is "
                 "required inside a function. Require it at the top of a file, and start again",
                 file->name + 1);
        dio_app_warn(script->app, warning, true);
        file->is_late = false;
    }
}

static void warn_of_old_code(const Script *script) {
    const Prototype *old = script->vm->old_code;
    char warning[512];
    if (!old)
        return;
    snprintf(warning, sizeof warning,
             "%s:%d: warning: the function that was here has changed too much to be replaced while "
             "it is in use, so the old code runs on",
             old->file->name + 1, old->first_line);
    dio_app_warn(script->app, warning, true);
}

// An error has left a step half done, and may have ended a coroutine, so that step is taken again.
static void resume(Script *script) {
    bool was_cut_short = script->is_cut_short;
    script->is_cut_short = false;
    if (was_cut_short && dio_app_step_back(script->app))
        script->phase = PHASE_PLAY;
    else if (script->phase == PHASE_LOAD)
        dio_app_restart(script->app);
}

static void reload(Script *script) {
    DioError error;
    Vm *vm = create_vm(script, false, &error);
    if (!vm || !dio_script_try(vm->main, describe_game, &(DioGame){0}, &error)) {
        destroy_vm(vm);
        set_problem(script, &error);
    } else if (script->phase == PHASE_START) {
        destroy_vm(vm);
        start_again(script);
    } else if (carry_on_in(vm, &error)) {
        script->is_stuck = false;
        set_problem(script, NULL);
        warn_of_late_files(script);
        resume(script);
        warn_of_old_code(script);
    } else if (script->is_stuck) {
        start_again(script);
    } else {
        script->is_stuck = true;
        dio_set_error(&error, error.code,
                      "The game cannot carry on: %s\nSave a script once more to start it again.",
                      error.message);
        set_problem(script, &error);
    }
}

// What has halted a game may be a picture or a level, so then a change to any file is worth a try.
static void look(DioApp *app, void *user) {
    (void)app;
    Script *script = user;
    if (script->starts_again)
        return;
    if (dio_sources_look(script) ||
        (script->problem.code && !script->is_stuck && !dio_sources_are_changing(script) &&
         dio_folder_has_changed(script->folder, &script->folder_stamp)))
        reload(script);
}

// ---- The game

// Lua compares texts, changes their case, and reads and writes numbers as the locale says.
static void use_plain_locale(void) {
    setlocale(LC_ALL, "C");
}

static bool start(DioApp *app, void *data, DioError *error) {
    Script *script = dio_bind_script(data);
    script->app = app;
    use_plain_locale(); // which opening a window may have changed
    dio_app_watch(app, look, script);
    return script->start(app, data, error);
}

// A folder may be called anything, so what a game's name cannot have becomes a dash.
static void name_game(Script *script, const char *name) {
    FilePath parent, own;
    if (!name)
        name = dio_path_join(script->folder, "..", &parent, NULL) &&
                       dio_path_relative(parent.text, script->folder, &own)
                   ? own.text
                   : "game";
    snprintf(script->title, sizeof script->title, "%.255s", name);
    snprintf(script->name, sizeof script->name, "%.60s", *name ? name : "game");
    bool is_plain = true;
    for (char *c = script->name; *c; c++) {
        if (!isalnum((unsigned char)*c) && *c != '_' && *c != '-') {
            is_plain &= *c == ' ';
            *c = '-';
        }
    }
    if (!is_plain) // or all games named in another alphabet would share their saves
        snprintf(script->name + strlen(script->name), 10, "-%08x",
                 (unsigned)dio_hash(0, name, strlen(name)));
}

Script *dio_script_create(const char *folder, const char *name, DioError *error) {
    use_plain_locale();
    Script *script = dio_allocate(1, sizeof *script, error);
    if (!script || !(script->folder = dio_copy_text(*folder ? folder : "."))) {
        free(script);
        dio_out_of_memory(error);
        return NULL;
    }
    for (size_t end = strlen(script->folder); end > 1 && strchr("/\\", script->folder[end - 1]);)
        script->folder[--end] = 0;
    name_game(script, name);
    script->time_limit = TIME_LIMIT_SECONDS;
    script->game =
        (DioGame){.name = script->name, .title = script->title, .source_folder = script->folder};
    script->binding = dio_bind_create(script, error);
    Vm *vm = script->binding ? create_vm(script, false, error) : NULL;
    if (!vm || !adopt(vm, NULL, false, error)) {
        dio_script_destroy(script);
        return NULL;
    }
    script->start = script->game.start;
    script->game.start = start;
    script->game.fields = fields;
    return script;
}

// A game chooses both its `saves` and its folder's name, but not where the player has put it.
void dio_script_confine_saves(Script *script) {
    char *real = dio_path_without_links(script->folder);
    const char *place = real ? real : script->folder;
    snprintf(script->saves, sizeof script->saves, "%.40s-%016llx",
             script->game.saves ? script->game.saves : script->name,
             (unsigned long long)dio_hash(0, place, strlen(place)));
    script->game.saves = script->saves;
    free(real);
}

void dio_script_destroy(Script *script) {
    if (!script)
        return;
    destroy_vm(script->vm);
    dio_bind_destroy(script->binding);
    dio_sources_free(script);
    free(script->folder);
    free(script);
}
