// One call of the API: its arguments are read as its description says, then its thunk runs, then
// its results are pushed. Errors are raised before or after the thunk, never from inside the
// engine.
#include "app/app.h"
#include "lua/bind/binding.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 64, MAX_KEPT_TEXTS = 4096, MAX_KEPT_BYTES = 4096 };

// Some calls take milliseconds, so a loop of them must be timed oftener than by its instructions.
enum { CALL_WORK = 1024 };

void dio_bind_anchor(Call *call) {
    lua_pushnil(call->L);
    call->anchor = lua_gettop(call->L);
}

// What does not fit goes in a chain of userdata, which an error cannot leak.
void *dio_bind_scratch(Call *call, size_t size) {
    size_t align = alignof(max_align_t), room = (size + align - 1) / align * align;
    if (room <= sizeof call->scratch - call->used) {
        call->used += room;
        return memset(call->scratch + call->used - room, 0, size);
    }
    lua_State *L = call->L;
    luaL_checkstack(L, 2, NULL);
    void *memory = lua_newuserdatauv(L, size, 1);
    lua_pushvalue(L, call->anchor);
    lua_setiuservalue(L, -2, 1);
    lua_replace(L, call->anchor);
    return memset(memory, 0, size);
}

const char *dio_bind_keep(Call *call, const char *text) {
    Binding *binding = call->binding;
    int index;
    if (array_locate(&binding->texts, text, &index))
        return binding->texts.items[index];
    if (strlen(text) >= MAX_KEPT_BYTES)
        dio_bind_fail(call, "is longer than %d bytes", MAX_KEPT_BYTES - 1);
    if (binding->texts.count == MAX_KEPT_TEXTS)
        dio_bind_fail(call, "is past the limit of %d names in a game", MAX_KEPT_TEXTS);
    char *copy =
        array_reserve(&binding->texts, binding->texts.count + 1) ? dio_copy_text(text) : NULL;
    if (!copy)
        dio_bind_fail(call, "out of memory");
    array_insert(&binding->texts, index, copy);
    return copy;
}

DioApp *dio_bind_need_app(Call *call) {
    DioApp *app = bound_app(call->L);
    if (!app) {
        call->depth = 0;
        dio_bind_fail(call, "the game has not started yet: do this in a state's load, or in "
                            "dio.init");
    }
    return app;
}

void dio_bind_need_update(Call *call) {
    if (call->binding->read_only)
        dio_bind_fail(call, "this belongs in load or update: draw and report may only look at the "
                            "game, as a replay must be the same without them");
}

// ---- Arguments

// NOLINTBEGIN(clang-analyzer-core.*): it cannot see that lay_out gives room to every value

typedef struct CallValues {
    void *values[MAX_API_VALUES];
    int places[MAX_API_VALUES];   // on the stack
    char *before[MAX_API_VALUES]; // copies of the structs that the call may change
    int filled;                   // which of them is a list to fill, or 0
    bool has_results, can_fail;   // among them
    DioError error;
} CallValues;

static void *supply(Call *call, ApiType type, CallValues *arguments) {
    if (type == TYPE_CALL)
        return call;
    if (type == TYPE_ERROR) {
        arguments->can_fail = true;
        arguments->error.code = DIO_OK;
        return &arguments->error;
    }
    DioApp *app = dio_bind_need_app(call);
    if (type == TYPE_CANVAS || type == TYPE_FRAME)
        return (void *)(call->image =
                            type == TYPE_FRAME ? dio_app_frame(app) : dio_app_canvas(app));
    return type == TYPE_MIXER      ? (void *)dio_app_mixer(app)
           : type == TYPE_RENDERER ? (void *)dio_app_renderer(app)
                                   : (void *)app;
}

static void read_given(Call *call, const ApiValue *parameter, CallValues *arguments, int i) {
    int place = arguments->places[i];
    void *value = arguments->values[i];
    size_t size = dio_api_types[parameter->type].size;
    enter_value(call, parameter->name, 0);
    if (parameter->optional && lua_isnil(call->L, place)) {
        dio_bind_read_missing(call, parameter, value);
    } else if (parameter->role == ROLE_LIST) {
        arguments->values[i] =
            dio_bind_read_list(call, place, parameter->type, arguments->values[i + 1]);
    } else if (parameter->role == ROLE_TARGET) {
        *(const DioImage **)value = dio_bind_read_image(call, place, true);
    } else {
        dio_bind_read(call, place, parameter->type, value);
    }
    if ((parameter->role == ROLE_INDEX || parameter->role == ROLE_CHANGED_INDEX) &&
        --*(int *)value < 0)
        dio_bind_fail(call, "counts from 1");
    if (parameter->role == ROLE_CHANGED && dio_api_types[parameter->type].fields)
        arguments->before[i] = memcpy(dio_bind_scratch(call, size), value, size);
    if (parameter[-1].role == ROLE_OWNER)
        *(void **)arguments->values[i - 1] =
            parameter[-1].type == TYPE_SCENE ? (void *)call->scene : (void *)call->world;
    call->depth--;
}

// Gives each value its room and its place. Returns the place for a table of overrides.
static int lay_out(Call *call, CallValues *arguments) {
    lua_State *L = call->L;
    const ApiValue *values = call->function->values;
    int given = lua_gettop(L), wanted = 0, count = 1;
    bool takes_rest = false;
    for (; values[count].name; count++) {
        arguments->places[count] = values[count].role <= LAST_GIVEN_ROLE ? ++wanted : 0;
        takes_rest = values[count].type == TYPE_REST;
    }
    wanted += !!(call->function->flags & TAKES_OVERRIDES);
    while (given > wanted && !takes_rest && lua_isnil(L, given))
        given--;
    if (given > wanted && !takes_rest)
        dio_bind_too_many(call);
    luaL_checkstack(L, wanted + LUA_MINSTACK, NULL);
    lua_settop(L, takes_rest && given >= wanted ? given : wanted - takes_rest);
    dio_bind_anchor(call);
    for (int i = 0; i < count; i++) {
        size_t size = dio_api_types[values[i].type].size;
        arguments->values[i] =
            dio_bind_scratch(call, size > sizeof(void *) ? size : sizeof(void *));
        arguments->before[i] = NULL;
    }
    return wanted;
}

static void make_room(Call *call, CallValues *arguments, int capacity) {
    int i = arguments->filled;
    size_t size = dio_api_types[call->function->values[i].type].size;
    arguments->values[i] = dio_bind_scratch(call, (size_t)capacity * size);
    *(int *)arguments->values[i + 1] = capacity;
}

static void read_arguments(Call *call, CallValues *arguments) {
    const ApiValue *values = call->function->values;
    arguments->filled = 0;
    arguments->has_results = arguments->can_fail = false;
    for (int i = 1; values[i].name; i++) {
        if (values[i].type == TYPE_REST)
            *(int *)arguments->values[i] = arguments->places[i];
        else if (values[i].role <= LAST_GIVEN_ROLE)
            read_given(call, &values[i], arguments, i);
        else if (values[i].role == ROLE_IMPLIED)
            *(void **)arguments->values[i] = supply(call, values[i].type, arguments);
        else if (values[i].role == ROLE_FILLED)
            arguments->filled = i;
        arguments->has_results |= values[i].role == ROLE_OUT;
    }
    if (arguments->filled)
        make_room(call, arguments, FIRST_CAPACITY);
}

// ---- Results: the plain values that it changed, its own result, and then its out-parameters

static bool is_zero(const ApiValue *result, const void *value) {
    static const char zeros[sizeof(uint64_t)];
    size_t size = dio_api_types[result->type].size;
    return size > sizeof zeros || memcmp(value, zeros, size) == 0;
}

static void push_result(Call *call, CallValues *arguments) {
    const ApiValue *values = call->function->values;
    void *result = arguments->values[0];
    int count = 1;
    while (values[count].name && values[count].role != ROLE_RESULT_COUNT)
        count++;
    if (arguments->filled)
        dio_bind_push_list(call, values[arguments->filled].type,
                           arguments->values[arguments->filled], *(int *)result);
    else if (values->role == ROLE_LIST)
        dio_bind_push_list(call, values->type, *(void **)result, *(int *)arguments->values[count]);
    else if (values->role == ROLE_MADE)
        dio_bind_push_handle(call, values->type, result, true);
    else if (values->type != TYPE_VOID &&
             (values->type != TYPE_BOOL || !(arguments->has_results || arguments->can_fail)))
        dio_bind_push(call, values->type, result);
}

static int push_results(Call *call, CallValues *arguments) {
    lua_State *L = call->L;
    const ApiValue *values = call->function->values;
    if (values->type >= TYPE_ANY && values->type <= TYPE_REST)
        return *(int *)arguments->values[0];
    int top = lua_gettop(L);
    for (int i = 1; values[i].name; i++) {
        if (values[i].role == ROLE_CHANGED_INDEX)
            lua_pushinteger(L, *(int *)arguments->values[i] + 1);
        else if (arguments->before[i])
            dio_bind_write_back(call, arguments->places[i], values[i].type, arguments->before[i],
                                arguments->values[i]);
        else if (values[i].role == ROLE_CHANGED)
            dio_bind_push(call, values[i].type, arguments->values[i]);
    }
    push_result(call, arguments);
    bool found = values->type != TYPE_BOOL || *(bool *)arguments->values[0];
    for (int i = 1; arguments->has_results && values[i].name; i++)
        if (values[i].role == ROLE_OUT && found)
            dio_bind_push(call, values[i].type, arguments->values[i]);
        else if (values[i].role == ROLE_OUT)
            lua_pushnil(L);
    return lua_gettop(L) - top;
}

// NOLINTEND(clang-analyzer-core.*)

// A file's handle is only its path, so it can be made before the game starts.
static bool names_a_file(lua_State *L, const ApiValue *values) {
    return values->type >= TYPE_LEVEL && values->type <= TYPE_FONT && values[1].type == TYPE_APP &&
           strcmp(values[2].name, "path") == 0 && lua_gettop(L) == 1 &&
           lua_type(L, 1) == LUA_TSTRING;
}

int dio_bind_call(lua_State *L) {
    const ApiFunction *function = &dio_api_functions[lua_tointeger(L, lua_upvalueindex(1))];
    const ApiValue *result = function->values;
    DioApp *app = bound_app(L);
    if (!app && names_a_file(L, result)) {
        dio_bind_push_path(L, result->type, lua_tostring(L, 1));
        return 1;
    }
    script_spend(L, CALL_WORK);
    Call call;
    begin_call(&call, L, function->name);
    call.function = function;
    call.keeps_texts = function->flags & KEEPS_TEXTS;
    if (function->flags & CHANGES_GAME)
        dio_bind_need_update(&call);
    if (function->flags & DRAW_ONLY && !dio_app_drawing(app))
        dio_bind_fail(&call, "this is for draw only");
    if (result->role == ROLE_MADE)
        dio_bind_need_app(&call);

    CallValues arguments;
    int overrides = lay_out(&call, &arguments);
    read_arguments(&call, &arguments);
    bool had_failed = !app || app->failure.code;
    function->thunk(arguments.values);
    if (arguments.filled && *(int *)arguments.values[0] > FIRST_CAPACITY) {
        make_room(&call, &arguments, *(int *)arguments.values[0]);
        function->thunk(arguments.values);
    }
    if (!had_failed && app->failure.code && !call.binding->script->problem.code)
        dio_bind_pass_failure(&call);
    if (arguments.can_fail && arguments.error.code && is_zero(result, arguments.values[0])) {
        if (call.met_gone)
            return 0;
        dio_bind_fail(&call, "%s", arguments.error.message);
    }
    if (function->flags & TAKES_OVERRIDES && !lua_isnil(L, overrides)) {
        enter_value(&call, "fields", 0);
        dio_bind_read_over(&call, overrides, result->type, arguments.values[0]);
        call.depth--;
    }
    return push_results(&call, &arguments);
}
