// The standard library as scripts get it: with nothing that reaches outside the game, differs
// between runs or machines, cannot be saved, or could run for ever unwatched.
#pragma once

#include "lua/script.h"

// Makes the globals. Each of the others changes the library that is on top of the stack.
void dio_library_open(lua_State *L);
void dio_order_open(lua_State *L); // the globals
void dio_tables_open(lua_State *L);
void dio_patterns_open(lua_State *L);
void dio_numbers_open(lua_State *L);
void dio_coroutines_open(lua_State *L);
void dio_tasks_open(lua_State *L); // `dio`

// Puts `wrapper` in place of a function of that library. It calls the original in its own frame.
void dio_library_wrap(lua_State *L, const char *name, lua_CFunction wrapper);

static inline int call_original(lua_State *L) {
    return lua_tocfunction(L, lua_upvalueindex(1))(L);
}

// Gives the value on top of the stack a name that snapshots know it by, and pops it.
void dio_permanent_add(lua_State *L, const char *name);

// Names the libraries' functions, and fills SCRIPT_NAMES. Call it before any script runs.
void dio_permanents_close(lua_State *L);

// NULL if it is not permanent.
const char *dio_permanent_name(lua_State *L, int index);

// Sets the metatable on top of the stack, and pops it. Nothing may depend on the collector, so a
// weak table becomes an ordinary one, and a finalizer is an error.
void dio_set_metatable(lua_State *L, int table);

// The two C functions whose upvalues change. They take whatever values a snapshot has put there.
enum { GMATCH_UPVALUES = 4, WRAP_UPVALUES = 1 };
int dio_gmatch_next(lua_State *L);
int dio_wrap_next(lua_State *L);

// ---- Coroutines

// "suspended", "running", "normal" or "dead"
const char *dio_coroutine_status(lua_State *L, lua_State *thread);

// Ends a suspended or dead one. False, with the error on its stack, if it had or now raises one.
bool dio_coroutine_close(lua_State *L, lua_State *thread);

// Whether the coroutine at `index` is in a wait, which only the passing of steps can end.
bool dio_task_is_waiting(lua_State *L, int index);
