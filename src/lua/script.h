// A game's scripts while they run, and the one way into them from the engine.
//
// A Script lasts as long as its game. Its Vm, which is one Lua state, is replaced by each reload
// and each snapshot that is loaded: the files are run afresh, and what the game had changed since
// they were last run is laid over the result.
#pragma once

#include "base/array.h"
#include "lua/heap.h"

#include <diorama/app.h>

#include <lauxlib.h>

typedef struct Script Script;
typedef struct Binding Binding;
typedef struct SourceFile SourceFile;
typedef struct Prototype Prototype;
typedef struct Baseline Baseline;
typedef struct SortKey SortKey;

typedef struct Vm {
    Script *script;
    Binding *binding;
    void *bound[8]; // the binding's own, for this state
    bool defining;  // its files are being run for the first time, so there is no game to act on
    bool quiet;     // and they have printed what they print before

    lua_State *main, *running;
    ScriptHeap heap;
    Baseline *baseline;        // what there was when its files had been run
    Baseline *survey;          // what there is now, made only to name something in an error
    const Prototype *old_code; // one that has been carried over from before an edit, or NULL
    struct Rebuild *rebuild;   // while a coroutine is being restored
    ARRAY(SortKey) keys;
    int64_t calls, traversals_call; // from the engine so far, and the one that `next` remembers
    uint32_t labels;                // that `tostring` has given out
    bool seeded;                    // math.randomseed has given it a stream of its own
    DioRandom random;

    int depth;               // of calls from the engine, and of coroutines
    uintptr_t stack_start;   // the C stack at the outermost
    double spent, last_look; // seconds in the outermost call, and when that was last added to
    int work;                // that C loops have done since then
    const char *exhausted;   // the limit that it has passed, which no pcall can undo
    DioError trace;          // of the error that is on its way out
} Vm;

struct Script {
    char *folder;
    char name[72], title[256], saves[72];
    Binding *binding;
    DioGame game;
    bool (*start)(DioApp *app, void *data, DioError *error); // the binding's
    DioApp *app;                                             // NULL until the game starts
    Vm *vm;
    DioError problem;                                   // no script runs while there is one
    enum { PHASE_START, PHASE_LOAD, PHASE_PLAY } phase; // which stays as it was at a problem
    uint64_t folder_stamp;                              // at that problem, or 0
    bool is_cut_short;                                  // by an error, in the middle of a step
    bool is_stuck;     // its data could not be carried over to the last edit
    bool starts_again; // it has quit because only a new run can take an edit in
    double time_limit; // seconds, for one call from the engine

    ARRAY(SourceFile *) files;     // every version of each that has been compiled
    ARRAY(Prototype *) prototypes; // of all those, by their numbers

    bool drawing, draw_has_failed;
    DioRandom draw_random;
    double next_draw_check;
};

// The registry's tables
#define SCRIPT_BOUND "dio.bound"         // the binding's data, which is saved
#define SCRIPT_KEPT "dio.kept"           // the runtime's data, which is saved
#define SCRIPT_PERMANENT "dio.permanent" // by name, what is the same in every state
#define SCRIPT_NAMES "dio.names"         // the reverse of that

static inline Vm *vm_of(lua_State *L) {
    return *(Vm **)lua_getextraspace(L);
}

static inline lua_State *dio_script_state(const Script *script) {
    return script->vm->main;
}

static inline uint32_t next_label(Vm *vm) {
    return vm->labels++ % (PERMANENT_LABEL - 1) + 1;
}

// ---- Making one (script.c)

// Runs the game's files, and fills in `game`. `name` is as for dio_lua_run.
Script *dio_script_create(const char *folder, const char *name, DioError *error);
void dio_script_destroy(Script *script); // after its app

// Gives it a saves folder that no game in another place can name.
void dio_script_confine_saves(Script *script);

// Replaces its data with what dio_save_write has given. A failure changes nothing.
bool dio_script_restore(Script *script, const void *bytes, size_t size, DioError *error);

// ---- Calls (call.c)

// As lua_call, but an error halts the game and gives false, with nothing left on the stack. So does
// every call until the mistake has been fixed.
bool dio_script_call(lua_State *L, int arguments, int results);

// Runs a C function, whose one argument is `context` as light userdata, and returns its error.
bool dio_script_try(lua_State *L, lua_CFunction function, void *context, DioError *error);

// Halts the game with the error on top of a thread's stack.
void dio_script_halt(lua_State *L, lua_State *thread);

// Raises an error unless there is room to resume or close one more coroutine.
void dio_script_check_depth(lua_State *L);

// As lua_resume, for a thread that can be resumed.
int dio_script_resume(lua_State *L, lua_State *thread, int arguments, int *results);

// Raises an error if the script has passed a limit. Returns how many loops or calls it may make
// before it should ask again.
int dio_script_check_limits(lua_State *L);

// For C loops whose length a script chooses. A unit is a few nanoseconds.
static inline void script_spend(lua_State *L, int work) {
    Vm *vm = vm_of(L);
    if ((vm->work += work) > 1 << 16)
        dio_script_check_limits(L);
}

void dio_script_overflow(void *vm); // for its heap
double dio_script_clock(void);      // seconds from any start

// ---- A state's life (tasks.c and draw.c). A wait belongs to the state that was last named.

void dio_script_enter(lua_State *L, const char *state);  // before its load
void dio_script_update(lua_State *L, const char *state); // before its update: ends its waits
void dio_script_unload(lua_State *L, const char *state); // after its unload

// dio_script_call for a draw callback, which must not change the script's data.
bool dio_script_draw(lua_State *L, int arguments);

// ---- What is the same on every run (order.c and library.c)

// What # gives, leaving __len aside.
lua_Integer dio_script_length(lua_State *L, int table);

// Pushes a list of a table's keys in the order of `pairs`, and returns their number.
int dio_script_sorted_keys(lua_State *L, int table);

// Pushes what `tostring` gives, and returns it.
const char *dio_script_push_text(lua_State *L, int index);
const char *dio_script_push_number(lua_State *L, lua_Number number);
