// Coroutines that wait. All that is known of them is plain data in SCRIPT_KEPT, so it is saved with
// the rest:
//
//     tasks    from each coroutine that waits or was begun by dio.start, to its task
//     queues   from a state's name to the tasks that wait in it. "" is for the whole game
//     queue    the one that a new task joins
#include "lua/library/library.h"

#include <math.h>

// The fields of a task, and of a queue beside its list.
enum { THREAD = 1, QUEUE, OWNER, STARTED, WAIT, SUBJECT };
enum { NOW = 0, UPDATES = -1 };

typedef enum WaitKind { WAIT_NONE, WAIT_STEP, WAIT_TEST, WAIT_WALK, WAIT_ANIMATION } WaitKind;

// ---- The data, which a damaged snapshot may have put anything in

static void check_type(lua_State *L, int index, int type) {
    if (lua_type(L, index) != type)
        luaL_error(L, "the saved game's waits are damaged");
}

static void check_table(lua_State *L, int index) {
    check_type(L, index, LUA_TTABLE);
}

static int get(lua_State *L, int table, lua_Integer field) {
    check_table(L, table);
    return lua_rawgeti(L, table, field);
}

static lua_Integer get_integer(lua_State *L, int table, int field) {
    get(L, table, field);
    lua_Integer value = lua_tointeger(L, -1) & LUA_MAXINTEGER / 4; // so that sums cannot overflow
    lua_pop(L, 1);
    return value;
}

static void set_integer(lua_State *L, int table, int field, lua_Integer value) {
    table = lua_absindex(L, table);
    check_table(L, table);
    lua_pushinteger(L, value);
    lua_rawseti(L, table, field);
}

static void push_kept(lua_State *L, const char *name) {
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_KEPT);
    lua_getfield(L, -1, name);
    lua_remove(L, -2);
    check_table(L, -1);
}

static void push_queue(lua_State *L, const char *state) {
    push_kept(L, "queues");
    luaL_getsubtable(L, -1, state);
    lua_remove(L, -2);
}

static void choose_queue(lua_State *L, int queue) {
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_KEPT);
    lua_pushvalue(L, queue);
    lua_setfield(L, -2, "queue");
    lua_pop(L, 1);
}

// Pushes the task of the coroutine at `index`, or nil.
static bool push_task(lua_State *L, int index) {
    index = lua_absindex(L, index);
    push_kept(L, "tasks");
    lua_pushvalue(L, index);
    bool found = lua_rawget(L, -2) != LUA_TNIL;
    lua_remove(L, -2);
    return found;
}

static void list_task(lua_State *L, int task, bool listed) {
    push_kept(L, "tasks");
    get(L, task, THREAD);
    if (listed)
        lua_pushvalue(L, task);
    else
        lua_pushnil(L);
    lua_rawset(L, -3);
    lua_pop(L, 1);
}

static int push_new_task(lua_State *L, int thread) {
    lua_createtable(L, SUBJECT, 0);
    int task = lua_gettop(L);
    lua_pushvalue(L, thread);
    lua_rawseti(L, task, THREAD);
    push_kept(L, "queue");
    lua_rawseti(L, task, QUEUE);
    list_task(L, task, true);
    return task;
}

static lua_State *thread_of(lua_State *L, int task) {
    get(L, task, THREAD);
    check_type(L, -1, LUA_TTHREAD);
    lua_State *thread = lua_tothread(L, -1);
    lua_pop(L, 1);
    return thread;
}

bool dio_task_is_waiting(lua_State *L, int index) {
    bool waits = push_task(L, index) && get_integer(L, -1, WAIT) != WAIT_NONE;
    lua_pop(L, 1);
    return waits;
}

// ---- Waiting

// Pops what it waits for.
static void enqueue(lua_State *L, int task, WaitKind kind) {
    check_table(L, task);
    lua_rawseti(L, task, SUBJECT);
    set_integer(L, task, WAIT, kind);
    get(L, task, QUEUE);
    check_table(L, -1);
    lua_pushvalue(L, task);
    lua_rawseti(L, -2, (lua_Integer)lua_rawlen(L, -2) + 1);
    lua_pop(L, 1);
}

static void enqueue_for_steps(lua_State *L, int task, lua_Integer steps) {
    get(L, task, QUEUE);
    lua_pushinteger(L, get_integer(L, -1, NOW) + steps);
    lua_remove(L, -2);
    enqueue(L, task, WAIT_STEP);
}

static bool ask(lua_State *L, int entity, const char *method) {
    lua_getfield(L, entity, method);
    lua_pushvalue(L, entity);
    lua_call(L, 1, 1);
    bool answer = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return answer;
}

static bool is_removed(lua_State *L, int entity) {
    lua_getfield(L, entity, "removed");
    bool removed = lua_toboolean(L, -1);
    lua_pop(L, 1);
    return removed;
}

// Pushes what the wait gives, if it is over.
static bool is_over(lua_State *L, WaitKind kind, int subject) {
    if (kind == WAIT_TEST) {
        lua_pushvalue(L, subject);
        lua_call(L, 0, 1);
        return lua_toboolean(L, -1);
    }
    if (is_removed(L, subject))
        lua_pushboolean(L, false);
    else if (ask(L, subject, kind == WAIT_WALK ? "walking" : "playing"))
        return false;
    else if (kind == WAIT_WALK)
        lua_getfield(L, subject, "reached");
    else
        lua_pushboolean(L, true);
    return true;
}

static void check_in_step(lua_State *L) {
    if (vm_of(L)->script->drawing)
        luaL_error(L, "draw must not change the game: do this in update");
    if (vm_of(L)->defining)
        luaL_error(L, "the game has not started yet: do this in load");
}

static void check_can_wait(lua_State *L) {
    check_in_step(L);
    if (!lua_isyieldable(L))
        luaL_error(L, L == vm_of(L)->main
                          ? "only a coroutine can wait: put this in dio.start(function() ... end)"
                          : "a function that the engine or a library has called cannot wait");
}

static int push_own_task(lua_State *L) {
    lua_pushthread(L);
    int thread = lua_gettop(L);
    return push_task(L, thread) ? lua_gettop(L) : push_new_task(L, thread);
}

// Like the timers, it allows for a step not being exactly a sixtieth of a second.
static int wait(lua_State *L) {
    double steps = ceil(luaL_optnumber(L, 1, 0) * DIO_STEP_RATE - 1e-3);
    luaL_argcheck(L, !isnan(steps), 1, "the time is not a number");
    check_can_wait(L);
    enqueue_for_steps(L, push_own_task(L), (lua_Integer)fmin(fmax(steps, 1), 1e15));
    return lua_yield(L, 0);
}

static int wait_for(lua_State *L, WaitKind kind) {
    luaL_checktype(L, 1, kind == WAIT_TEST ? LUA_TFUNCTION : LUA_TTABLE);
    check_can_wait(L);
    if (is_over(L, kind, 1))
        return 1;
    int task = push_own_task(L);
    lua_pushvalue(L, 1);
    enqueue(L, task, kind);
    return lua_yield(L, 0);
}

static int wait_until(lua_State *L) {
    return wait_for(L, WAIT_TEST);
}

static int wait_walk(lua_State *L) {
    return wait_for(L, WAIT_WALK);
}

static int wait_animation(lua_State *L) {
    return wait_for(L, WAIT_ANIMATION);
}

// ---- Running

// Resumes it with the values on top of the stack. If dio.start began it, a plain yield waits a
// step.
static void run(lua_State *L, int task, int arguments) {
    lua_State *thread = thread_of(L, task);
    int results, status = LUA_OK;
    set_integer(L, task, WAIT, WAIT_NONE);
    if (*dio_coroutine_status(L, thread) == 's' && lua_checkstack(thread, arguments)) {
        lua_xmove(L, thread, arguments);
        status = dio_script_resume(L, thread, arguments, &results);
        if (status <= LUA_YIELD)
            lua_pop(thread, results);
    }
    if (status != LUA_YIELD || get_integer(L, task, WAIT) == WAIT_NONE) {
        if (status == LUA_YIELD && get_integer(L, task, STARTED))
            enqueue_for_steps(L, task, 1);
        else
            list_task(L, task, false);
    }
    if (status > LUA_YIELD)
        dio_script_halt(L, thread);
}

// One that is running carries on to its next wait, and ends there.
static void stop(lua_State *L, int task) {
    lua_State *thread = thread_of(L, task);
    if (*dio_coroutine_status(L, thread) == 's' || *dio_coroutine_status(L, thread) == 'd') {
        set_integer(L, task, WAIT, WAIT_NONE);
        list_task(L, task, false);
        if (!dio_coroutine_close(L, thread))
            dio_script_halt(L, thread);
    } else {
        lua_pushboolean(L, false);
        lua_rawseti(L, task, OWNER);
    }
}

// The arguments are the owner or nil, a function, and the function's.
static int start_for(lua_State *L) {
    check_in_step(L);
    dio_script_check_depth(L);
    int count = lua_gettop(L);
    lua_State *thread = lua_newthread(L);
    int task = push_new_task(L, count + 1);
    lua_pushvalue(L, 1);
    lua_rawseti(L, task, OWNER);
    set_integer(L, task, STARTED, true);
    luaL_checkstack(L, count + LUA_MINSTACK, NULL);
    lua_pushvalue(L, 2);
    lua_xmove(L, thread, 1);
    for (int i = 3; i <= count; i++)
        lua_pushvalue(L, i);
    run(L, task, count - 2);
    lua_pushvalue(L, count + 1);
    return 1;
}

static int start(lua_State *L) {
    luaL_checktype(L, 1, LUA_TFUNCTION);
    lua_pushnil(L);
    lua_insert(L, 1);
    return start_for(L);
}

// The function gets the entity first, so that a method will do.
static int entity_start(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_checktype(L, 2, LUA_TFUNCTION);
    lua_pushvalue(L, 1);
    lua_insert(L, 3);
    return start_for(L);
}

static int stop_coroutine(lua_State *L) {
    luaL_argexpected(L, lua_isthread(L, 1) || lua_isnil(L, 1), 1, "coroutine");
    check_in_step(L);
    if (push_task(L, 1))
        stop(L, lua_gettop(L));
    return 0;
}

// Whether it has left the queue.
static bool wake(lua_State *L, int queue, lua_Integer place, lua_Integer now) {
    int task = lua_gettop(L), owner = task + 1, subject = task + 2;
    WaitKind kind = (WaitKind)get_integer(L, task, WAIT);
    bool ends = get(L, task, OWNER) != LUA_TNIL && (!lua_istable(L, owner) || is_removed(L, owner));
    get(L, task, SUBJECT);
    if (kind != WAIT_NONE && !ends &&
        (kind == WAIT_STEP ? lua_tointeger(L, subject) > now : !is_over(L, kind, subject)))
        return false;
    lua_pushboolean(L, false);
    lua_rawseti(L, queue, place);
    if (get_integer(L, task, WAIT) == WAIT_NONE) // it has been stopped
        return true;
    if (ends)
        stop(L, task);
    else
        run(L, task, kind != WAIT_STEP);
    return true;
}

static void close_gaps(lua_State *L, int queue) {
    lua_Integer count = (lua_Integer)lua_rawlen(L, queue), kept = 0;
    for (lua_Integer i = 1; i <= count; i++, script_spend(L, 4)) {
        bool is_task = get(L, queue, i) == LUA_TTABLE;
        lua_pushnil(L);
        lua_rawseti(L, queue, i);
        if (is_task)
            lua_rawseti(L, queue, ++kept);
        else
            lua_pop(L, 1);
    }
}

// Tasks wake in the order in which they began to wait.
static void run_queue(lua_State *L, const char *state) {
    push_queue(L, state);
    int queue = lua_gettop(L);
    lua_Integer now = get_integer(L, queue, UPDATES), count = (lua_Integer)lua_rawlen(L, queue);
    set_integer(L, queue, NOW, now);
    set_integer(L, queue, UPDATES, now + 1);
    choose_queue(L, queue);
    bool has_gaps = false;
    for (lua_Integer i = 1; i <= count && !vm_of(L)->script->problem.code; i++) {
        has_gaps |= get(L, queue, i) != LUA_TTABLE || wake(L, queue, i, now);
        lua_settop(L, queue);
        script_spend(L, 16);
    }
    if (has_gaps)
        close_gaps(L, queue);
}

// ---- A state's life

static int enter(lua_State *L) {
    push_queue(L, lua_touserdata(L, 1));
    choose_queue(L, lua_gettop(L));
    return 0;
}

static int update(lua_State *L) {
    run_queue(L, "");
    run_queue(L, lua_touserdata(L, 1));
    return 0;
}

static int unload(lua_State *L) {
    enum { STATE = 1, ITS_QUEUE, TASK };
    push_queue(L, lua_touserdata(L, STATE));
    for (lua_Integer i = 1; get(L, ITS_QUEUE, i) != LUA_TNIL; i++) {
        if (lua_istable(L, TASK) && get_integer(L, TASK, WAIT) != WAIT_NONE)
            stop(L, TASK);
        lua_settop(L, ITS_QUEUE);
    }
    push_kept(L, "queues");
    lua_pushnil(L);
    lua_setfield(L, -2, lua_touserdata(L, STATE));
    push_queue(L, "");
    choose_queue(L, lua_gettop(L));
    return 0;
}

static void call_for_state(lua_State *L, lua_CFunction function, const char *state) {
    lua_pushcfunction(L, function);
    lua_pushlightuserdata(L, (void *)state);
    dio_script_call(L, 1, 0);
}

void dio_script_enter(lua_State *L, const char *state) {
    Script *script = vm_of(L)->script;
    if (dio_app_restoring(script->app))
        script->phase = PHASE_PLAY;
    else if (!script->problem.code || script->phase == PHASE_PLAY)
        script->phase = PHASE_LOAD;
    call_for_state(L, enter, state);
}

void dio_script_update(lua_State *L, const char *state) {
    Script *script = vm_of(L)->script;
    if (!script->problem.code)
        script->phase = PHASE_PLAY;
    call_for_state(L, update, state);
}

void dio_script_unload(lua_State *L, const char *state) {
    call_for_state(L, unload, state);
}

void dio_tasks_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"start", start},
                                         {"stop", stop_coroutine},
                                         {"wait", wait},
                                         {"wait_until", wait_until},
                                         {0}};
    static const luaL_Reg methods[] = {
        {"start", entity_start}, {"wait_walk", wait_walk}, {"wait_animation", wait_animation}, {0}};
    int top = lua_gettop(L);
    luaL_setfuncs(L, functions, 0);
    luaL_getsubtable(L, top, "Entity");
    luaL_setfuncs(L, methods, 0);
    for (const luaL_Reg *method = methods; method->name; method++) {
        const char *name = lua_pushfstring(L, "Entity.%s", method->name);
        lua_pushcfunction(L, method->func);
        dio_permanent_add(L, name);
    }
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SCRIPT_KEPT);
    int kept = lua_gettop(L);
    luaL_getsubtable(L, kept, "tasks");
    luaL_getsubtable(L, kept, "queues");
    push_queue(L, "");
    lua_setfield(L, kept, "queue");
    lua_settop(L, top);
}
