#include "lua/source.h"

#include "base/error.h"
#include "base/fence.h"
#include "base/file.h"
#include "base/path.h"
#include "base/text.h"
#include "lua/maths.h"
#include "lua/save/frames.h"

#include <stdio.h>
#include <stdlib.h>

#define HIDDEN "dio.hidden"       // a closure whose upvalues are the two that all share
#define FACTORIES "dio.factories" // by a function's number, a chunk that makes closures of it
#define LOADING "dio.loading"     // the modules that are being run

// ---- The helpers that rewritten code calls

static int tick(lua_State *L) {
    if (vm_of(L)->rebuild)
        return dio_frames_next_command(L);
    lua_pushinteger(L, dio_script_check_limits(L));
    return 1;
}

static int length(lua_State *L) {
    if (lua_type(L, 1) != LUA_TTABLE || luaL_getmetafield(L, 1, "__len") != LUA_TNIL)
        return 0;
    lua_pushinteger(L, dio_script_length(L, 1));
    return 1;
}

static int power(lua_State *L) {
    int has_base, has_exponent;
    double base = lua_tonumberx(L, 1, &has_base), exponent = lua_tonumberx(L, 2, &has_exponent);
    if (!has_base || !has_exponent)
        return 0;
    lua_pushnumber(L, dio_portable_pow(base, exponent));
    return 1;
}

// In one of its caller's registers, which is about to be joined to a text.
static int spell_nan(lua_State *L) {
    lua_Debug caller;
    lua_getstack(L, 1, &caller);
    lua_pushliteral(L, "nan");
    lua_setlocal(L, &caller, (int)lua_tointeger(L, 1));
    return 0;
}

void dio_source_force_tick(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, HIDDEN);
    lua_pushinteger(L, 0);
    lua_setupvalue(L, -2, HIDDEN_COUNT);
    lua_pop(L, 1);
}

// ---- Closures

static void push_loaded(lua_State *L, const Chunk *chunk, const Prototype *prototype,
                        const char *name) {
    size_t size;
    dio_chunk_push_dump(L, chunk, prototype, name);
    const char *dump = lua_tolstring(L, -1, &size);
    if (luaL_loadbufferx(L, dump, size, name, "b") != LUA_OK)
        lua_error(L);
    lua_remove(L, -2);
}

static void share_hidden(lua_State *L, const Prototype *prototype) {
    lua_getfield(L, LUA_REGISTRYINDEX, HIDDEN);
    for (int i = 1; i <= HIDDEN_UPVALUES; i++)
        lua_upvaluejoin(L, -2, prototype->upvalues.count + i, -1, i);
    lua_pop(L, 1);
}

// lua_load gives it the globals.
static void push_main(lua_State *L, const Chunk *chunk, const char *name) {
    push_loaded(L, chunk, chunk->main, name);
    share_hidden(L, chunk->main);
}

void dio_source_push_closure(lua_State *L, const Prototype *prototype) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, FACTORIES);
    if (lua_rawgeti(L, -1, prototype->number) == LUA_TNIL) {
        lua_pop(L, 1);
        push_loaded(L, &prototype->file->chunk, prototype, prototype->file->name);
        lua_pushvalue(L, -1);
        lua_rawseti(L, -3, prototype->number);
    }
    lua_call(L, 0, 1);
    lua_remove(L, -2);
    share_hidden(L, prototype);
}

const Prototype *dio_source_of(lua_State *L, int index) {
    const Script *script = vm_of(L)->script;
    lua_Debug function;
    lua_pushvalue(L, index);
    lua_getinfo(L, ">S", &function);
    int number = *function.source == '@' ? function.lastlinedefined : 0;
    return number > 0 && number <= script->prototypes.count ? script->prototypes.items[number - 1]
                                                            : NULL;
}

// ---- Files

// What editors and shells put first is no part of the script.
static Slice without_preamble(const Bytes *bytes) {
    const char *start = (const char *)bytes->data, *end = start + bytes->size;
    if (has_signature(start, bytes->size, "\xef\xbb\xbf"))
        start += 3;
    if (*start == '#')
        start += strcspn(start, "\r\n");
    return (Slice){start, (size_t)(end - start)};
}

bool dio_source_compile(Chunk *chunk, const char *path, const char *name, DioError *error) {
    Bytes bytes;
    DioError cause;
    *chunk = (Chunk){0};
    if (!dio_file_read(path, MAX_SCRIPT_BYTES, &bytes, &cause))
        return dio_fail(error, cause.code, "%s:1%s", name + 1,
                        has_signature(cause.message, sizeof cause.message, path)
                            ? cause.message + strlen(path)
                            : ": out of memory");
    Slice text = without_preamble(&bytes);
    const char *wrong = *text.start == *LUA_SIGNATURE ? "this is bytecode, and only text is run"
                        : *bytes.data >= 0xfe         ? "this is UTF-16: save it as UTF-8"
                                                      : NULL;
    // Lua would cut a long name short, so it is put in afterwards.
    bool ok =
        !wrong && dio_chunk_compile(chunk, text, "=", true, cause.message, sizeof cause.message);
    free(bytes.data);
    return ok ||
           dio_fail(error, DIO_ERROR_DATA, "%s%s%s", name + 1,
                    wrong || *cause.message != ':' ? ":1: " : "", wrong ? wrong : cause.message);
}

static void number_functions(lua_State *L, SourceFile *file, Prototype *prototype) {
    Script *script = vm_of(L)->script;
    push_or_raise(L, &script->prototypes, prototype);
    prototype->number = script->prototypes.count;
    prototype->file = file;
    for (int i = 0; i < prototype->children.count; i++)
        number_functions(L, file, prototype->children.items[i]);
}

static bool is_plain_path(const char *name) {
    return *name && !strchr("./", *name) && !strstr(name, "/.") && !strpbrk(name, "\\:*") &&
           strlen(name) < 256 && dio_has_extension(name, ".lua");
}

static void free_file(SourceFile *file) {
    dio_chunk_free(&file->chunk);
    free(file->name);
    free(file->path);
    free(file);
}

static SourceFile *read_file(lua_State *L, const char *name) {
    Script *script = vm_of(L)->script;
    FilePath path;
    DioError error;
    if (!dio_path_resolve(NULL, script->folder, name, &path, &error))
        luaL_error(L, "%s", error.message);
    if (!dio_path_is_inside(script->folder, path.text))
        luaL_error(L, "%s is a link that leads out of the game's folder", name);
    const char *lua_name = lua_pushfstring(L, "@%s", name);
    SourceFile *file = calloc(1, sizeof *file);
    if (!file || !(file->name = dio_copy_text(lua_name)) ||
        !(file->path = dio_copy_text(path.text)) || !array_push(&script->files, file)) {
        if (file)
            free_file(file);
        luaL_error(L, "out of memory");
        return NULL;
    }
    lua_pop(L, 1);
    file->stamp = file->last_seen = dio_file_stamp(file->path);
    if (dio_path_kind(file->path) == PATH_FILE &&
        dio_source_compile(&file->chunk, file->path, file->name, &file->problem))
        number_functions(L, file, file->chunk.main);
    return file;
}

static bool has_code(const SourceFile *file) {
    enum { LEAST_INSTRUCTIONS = 3 }; // to take its arguments, make one local, and return
    return file->chunk.main && file->chunk.main->original.code.count > LEAST_INSTRUCTIONS;
}

SourceFile *dio_source_find(lua_State *L, const char *name) {
    Script *script = vm_of(L)->script;
    SourceFile *file = NULL;
    bool had_code = false;
    int present = 0;
    for (int i = 0; i < script->files.count; i++) {
        SourceFile *other = script->files.items[i];
        present += !other->outdated;
        if (strcmp(other->name + 1, name) == 0) {
            file = other->outdated ? NULL : other;
            had_code |= has_code(other);
        }
    }
    if (!is_plain_path(name))
        return NULL;
    if (!file && present >= MAX_SCRIPT_FILES)
        luaL_error(L, "a game may look for at most %d scripts", MAX_SCRIPT_FILES);
    file = file ? file : read_file(L, name);
    if (file->problem.code) {
        lua_pushstring(L, file->problem.message);
        lua_error(L);
    }
    if (had_code && file->chunk.main && !has_code(file)) // to run that would drop its data
        luaL_error(L, "%s:1: the file has become empty", name);
    return file->chunk.main ? file : NULL;
}

// Half of a file that is still being written might compile.
bool dio_sources_look(Script *script) {
    bool changed = false, still = true;
    for (int i = 0; i < script->files.count; i++) {
        SourceFile *file = script->files.items[i];
        uint64_t stamp = file->outdated ? file->last_seen : dio_file_stamp(file->path);
        changed |= !file->outdated && stamp != file->stamp;
        still &= stamp == file->last_seen;
        file->last_seen = stamp;
    }
    for (int i = 0; changed && still && i < script->files.count; i++)
        script->files.items[i]->outdated |=
            script->files.items[i]->last_seen != script->files.items[i]->stamp;
    return changed && still;
}

bool dio_sources_are_changing(const Script *script) {
    for (int i = 0; i < script->files.count; i++) {
        const SourceFile *file = script->files.items[i];
        if (!file->outdated && dio_file_stamp(file->path) != file->stamp)
            return true;
    }
    return false;
}

typedef struct StampWalk {
    const char *folder;
    int depth, *files;
    uint64_t *stamp;
} StampWalk;

static void stamp_file(const char *name, void *user) {
    enum { DEEPEST = 4, MOST_FILES = 2000 }; // so that a look stays quick
    const StampWalk *walk = user;
    FilePath path;
    if (*name == '.' || ++*walk->files > MOST_FILES ||
        !dio_path_join(walk->folder, name, &path, NULL))
        return;
    if (dio_path_kind(path.text) != PATH_FOLDER)
        *walk->stamp += dio_file_stamp(path.text);
    else if (walk->depth < DEEPEST)
        dio_folder_list(path.text, stamp_file,
                        &(StampWalk){path.text, walk->depth + 1, walk->files, walk->stamp});
}

bool dio_folder_has_changed(const char *folder, uint64_t *stamp) {
    uint64_t before = *stamp;
    *stamp = 1;
    dio_folder_list(folder, stamp_file, &(StampWalk){folder, 0, &(int){0}, stamp});
    return before && *stamp != before;
}

void dio_sources_free(Script *script) {
    for (int i = 0; i < script->files.count; i++)
        free_file(script->files.items[i]);
    free(script->files.items);
    free(script->prototypes.items);
}

// ---- Running them

void dio_source_run_main(lua_State *L) {
    const SourceFile *file = dio_source_find(L, "main.lua");
    if (!file) {
        luaL_error(L, "there is no such file");
        return;
    }
    push_main(L, &file->chunk, file->name);
    lua_call(L, 0, 0);
}

static SourceFile *find_module(lua_State *L, const char *module) {
    const char *stem = luaL_gsub(L, module, ".", "/");
    const char *name = lua_pushfstring(L, "%s.lua", stem);
    if (!is_plain_path(name))
        luaL_error(L, "a module is named as \"enemies.bat\", from the game's folder; not \"%s\"",
                   module);
    SourceFile *file = dio_source_find(L, name);
    if (!file && !(file = dio_source_find(L, lua_pushfstring(L, "%s/init.lua", stem))))
        luaL_error(L, "module '%s' not found: the game's folder has no %s%s", module, name,
                   dio_has_extension(module, ".lua") ? ". Leave out the \".lua\"" : "");
    return file;
}

// A module that has failed may be tried again.
static int end_loading(lua_State *L) {
    lua_getfield(L, LUA_REGISTRYINDEX, LOADING);
    lua_rawgeti(L, 1, 1);
    lua_pushnil(L);
    lua_rawset(L, -3);
    return 0;
}

static void begin_loading(lua_State *L, int module) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LOADING);
    if (lua_getfield(L, -1, lua_tostring(L, module)) != LUA_TNIL)
        luaL_error(L,
                   "'%s' is required while it is itself being loaded: require it inside the "
                   "function that uses it",
                   lua_tostring(L, module));
    lua_pushboolean(L, true);
    lua_setfield(L, -3, lua_tostring(L, module));
    lua_createtable(L, 1, 1);
    lua_pushvalue(L, module);
    lua_rawseti(L, -2, 1);
    lua_pushcfunction(L, end_loading);
    lua_setfield(L, -2, "__close");
    lua_pushvalue(L, -1);
    lua_setmetatable(L, -2);
    lua_toclose(L, -1);
}

static int require(lua_State *L) {
    enum { MODULE = 1, LOADED };
    const char *module = luaL_checkstring(L, MODULE);
    lua_settop(L, MODULE);
    lua_getfield(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    if (lua_getfield(L, LOADED, module) != LUA_TNIL && lua_toboolean(L, -1))
        return 1;
    if (vm_of(L)->script->drawing)
        return luaL_error(L, "draw must not change the game: require '%s' at the top of the file",
                          module);
    SourceFile *file = find_module(L, module);
    file->is_late = !vm_of(L)->defining;
    begin_loading(L, MODULE);
    push_main(L, &file->chunk, file->name);
    lua_pushvalue(L, MODULE);
    lua_pushstring(L, file->name + 1);
    lua_call(L, 2, 1);
    if (lua_isnil(L, -1) && lua_getfield(L, LOADED, module) == LUA_TNIL)
        lua_pushboolean(L, true);
    lua_pushvalue(L, -1);
    lua_setfield(L, LOADED, module);
    return 1;
}

static int push_compiled(lua_State *L) {
    push_main(L, lua_touserdata(L, 1), lua_tostring(L, 2));
    return 1;
}

// Text only, whatever the mode.
static int load(lua_State *L) {
    enum { TEXT = 1, NAME, MODE, ENVIRONMENT };
    Slice text;
    text.start = luaL_checklstring(L, TEXT, &text.size);
    luaL_argcheck(L, text.size <= MAX_SCRIPT_BYTES, TEXT, "the text is too long");
    bool has_environment = !lua_isnone(L, ENVIRONMENT);
    const char *given = luaL_optstring(L, NAME, "(load)");
    const char *name = lua_pushfstring(L, "=%s", given + (*given == '=' || *given == '@'));
    script_spend(L, (int)text.size * 16 + 4096);
    lua_pushcfunction(L, push_compiled);

    Chunk chunk;
    char message[256];
    bool compiled = dio_chunk_compile(&chunk, text, name, false, message, sizeof message);
    lua_pushlightuserdata(L, &chunk);
    lua_pushvalue(L, -3);
    bool ok = compiled && lua_pcall(L, 2, 1, 0) == LUA_OK;
    dio_chunk_free(&chunk);
    if (!ok) {
        lua_pushnil(L);
        lua_pushstring(L, compiled ? lua_tostring(L, -2) : message);
        return 2;
    }
    if (has_environment) {
        lua_pushvalue(L, ENVIRONMENT);
        lua_setupvalue(L, -2, 1);
    }
    return 1;
}

void dio_sources_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"load", load}, {"require", require}, {0}};
    static const lua_CFunction helpers[] = {[HELPER_TICK] = tick,
                                            [HELPER_LENGTH] = length,
                                            [HELPER_POWER] = power,
                                            [HELPER_NAN] = spell_nan};
    luaL_setfuncs(L, functions, 0);
    lua_createtable(L, 0, 1);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, LUA_LOADED_TABLE);
    lua_setfield(L, -2, "loaded");
    lua_setfield(L, -2, "package");

    if (luaL_loadstring(L, "local count, helpers = 0, ... "
                           "return function() return count, helpers end") != LUA_OK)
        lua_error(L);
    lua_createtable(L, COUNT_OF(helpers) - 1, 0);
    for (int i = 1; i < COUNT_OF(helpers); i++) {
        lua_pushcfunction(L, helpers[i]);
        lua_rawseti(L, -2, i);
    }
    lua_call(L, 1, 1);
    lua_setfield(L, LUA_REGISTRYINDEX, HIDDEN);
}
