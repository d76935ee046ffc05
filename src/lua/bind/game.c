// A script's declarations as a DioGame, and the callbacks of that game and its states.
#include "app/app.h"
#include "lua/bind/binding.h"

#include <stdlib.h>

// Steps between two looks for the handles of what is gone. It follows the game's clock, so that a
// restored game has the same data as one that never stopped.
enum { SWEEP_PERIOD = 64 };

static const char *const state_callbacks[] = {"load", "update", "draw", "unload", NULL};
static const char *const game_callbacks[] = {"load", "update", "draw", "unload",
                                             "init", "report", NULL};

// The state whose callbacks may also be dio.load, dio.update and so on.
static const char first_state[] = "play";

Binding *dio_bind_create(Script *script, DioError *error) {
    Binding *binding = dio_allocate(1, sizeof *binding, error);
    if (binding)
        binding->script = script;
    return binding;
}

static void take_fence_down(const Binding *binding) {
    const FileFence *fence = dio_fence_set(NULL);
    if (fence != &binding->fence)
        dio_fence_set(fence);
}

void dio_bind_destroy(Binding *binding) {
    if (!binding)
        return;
    take_fence_down(binding);
    for (int i = 0; i < binding->texts.count; i++)
        free(binding->texts.items[i]);
    free(binding->texts.items);
    free(binding->types.items);
    free(binding->things.items);
    free(binding->sounds.items);
    free(binding->voices.items);
    free(binding->colliders.items);
    dio_sheet_release(binding->figure);
    dio_store_destroy(binding->store);
    free(binding);
}

Script *dio_bind_script(const Binding *binding) {
    return binding->script;
}

// ---- Callbacks. Nothing here may raise an error.

// Pushes dio.NAME if that is a function.
static bool push_game_callback(lua_State *L, const char *name) {
    int top = lua_gettop(L);
    lua_pushglobaltable(L);
    get_raw(L, -1, "dio");
    bool found = dio_bind_push_method(L, top + 2, name);
    if (found)
        lua_replace(L, top + 1);
    lua_settop(L, top + found);
    return found;
}

// Pushes a state's callback and then any `self`, and returns how many values that is.
static int push_state_callback(lua_State *L, const char *state, const char *name) {
    push_bound(L, BOUND_STATES);
    get_raw(L, -1, state);
    lua_remove(L, -2);
    if (dio_bind_push_method(L, lua_gettop(L), name)) {
        lua_insert(L, -2);
        return 2;
    }
    lua_pop(L, 1);
    return strcmp(state, first_state) == 0 && push_game_callback(L, name);
}

static lua_State *enter(DioApp *app) {
    Binding *binding = dio_app_data(app);
    binding->fence.whole = true;
    dio_fence_set(&binding->fence);
    return dio_script_state(binding->script);
}

static void leave(DioApp *app) {
    Binding *binding = dio_app_data(app);
    binding->fence.whole = binding->read_only = false;
    dio_bind_drop_read_only(binding);
}

static const char *running_state(const DioApp *app) {
    return app->layers[app->current].state->name;
}

static void call_state(lua_State *L, const char *state, const char *name) {
    int pushed = push_state_callback(L, state, name);
    if (pushed)
        dio_script_call(L, pushed - 1, 0);
}

// A restore calls it only for what no snapshot holds, such as the animations that it adds to a
// sheet. It then runs on data that is about to be replaced, and may well fail on that.
static bool load(DioApp *app, void *data, DioError *error) {
    (void)data, (void)error;
    lua_State *L = enter(app);
    Vm *vm = vm_of(L);
    bool is_rehearsal = vm->quiet = dio_app_restoring(app) && !vm->script->problem.code;
    dio_script_enter(L, running_state(app));
    call_state(L, running_state(app), "load");
    vm->quiet = false;
    if (is_rehearsal && vm->script->problem.code) {
        vm->script->problem.code = app->failure.code = DIO_OK;
        dio_app_halt(app, NULL);
    }
    leave(app);
    return true;
}

// Or a restore would insist that load makes the same scenes again. Without, it makes them itself.
static void disown_loaded_scenes(StateLayer *layer) {
    for (int i = 0; layer->updates == 0 && i < layer->resources.count; i++)
        layer->resources.items[i].from_load = 0;
}

static void update(DioApp *app, void *data) {
    (void)data;
    lua_State *L = enter(app);
    disown_loaded_scenes(&app->layers[app->current]);
    dio_bind_drop_destroyed(dio_app_data(app));
    if (app->clock % SWEEP_PERIOD == 0)
        dio_bind_sweep(L);
    dio_script_update(L, running_state(app));
    int pushed = push_state_callback(L, running_state(app), "update");
    if (pushed) {
        lua_pushnumber(L, DIO_STEP);
        dio_script_call(L, pushed, 0);
    }
    leave(app);
}

static void draw(DioApp *app, void *data) {
    (void)data;
    lua_State *L = enter(app);
    vm_of(L)->binding->read_only = true;
    int pushed = push_state_callback(L, running_state(app), "draw");
    if (pushed)
        dio_script_draw(L, pushed - 1);
    leave(app);
}

static void unload(DioApp *app, void *data) {
    (void)data;
    lua_State *L = enter(app);
    if (!dio_app_restoring(app))
        call_state(L, running_state(app), "unload");
    dio_script_unload(L, running_state(app));
    dio_bind_drop_layer(dio_app_data(app), app->current);
    leave(app);
}

static bool start(DioApp *app, void *data, DioError *error) {
    (void)error;
    Binding *binding = data;
    binding->app = app;
    binding->fence = (FileFence){app->options.data_folder ? app->options.data_folder : ".",
                                 app->storage.folder, false};
    lua_State *L = enter(app);
    if (push_game_callback(L, "init"))
        dio_script_call(L, 0, 0);
    leave(app);
    return true;
}

static void stop(DioApp *app, void *data) {
    (void)app;
    dio_bind_drop_layer(data, 0);
    take_fence_down(data);
}

static bool equip(DioApp *app, DioScene *scene, DioError *error) {
    Binding *binding = dio_app_data(app);
    return dio_bind_equip(binding, scene, error) &&
           dio_bind_name_figure(binding, dio_scene_world(scene), error);
}

// Its arguments are the store and dio.report.
static int fill_figures(lua_State *L) {
    Call call;
    begin_call(&call, L, "dio.report");
    lua_call(L, 0, 1);
    if (!lua_istable(L, 2))
        dio_bind_fail(&call, "it should return a table of numbers and strings");
    dio_bind_fill_store(&call, 2, lua_touserdata(L, 1));
    return 0;
}

static void report(DioApp *app, void *data, DioStore *figures) {
    Binding *binding = data;
    lua_State *L = enter(app);
    binding->read_only = true;
    lua_pushcfunction(L, fill_figures);
    lua_pushlightuserdata(L, figures);
    if (push_game_callback(L, "report"))
        dio_script_call(L, 2, 0);
    else
        lua_pop(L, 2);
    leave(app);
}

// ---- Declarations

void dio_lua_game(Call *call, const LuaGame *game) {
    Binding *binding = call->binding;
    if (!vm_of(call->L)->defining)
        dio_bind_fail(call, "the game has started: call this at the top of main.lua");
    if (game->action_count > MAX_ACTIONS || game->option_count > DIO_MAX_OPTIONS)
        dio_bind_fail(call, "a game has at most %d actions and %d options", MAX_ACTIONS,
                      DIO_MAX_OPTIONS);
    for (int i = 0; i < game->action_count; i++)
        if (!game->actions[i].name)
            dio_bind_fail(call, "each action needs a name");
    for (int i = 0; i < game->option_count; i++)
        if (!game->options[i].name)
            dio_bind_fail(call, "each option needs a name");
    if (binding->app) // a reload cannot change these
        return;
    binding->game = *game;
    for (int i = 0; i <= MAX_ACTIONS; i++)
        binding->actions[i] = i < game->action_count ? game->actions[i] : (DioAction){0};
    for (int i = 0; i <= DIO_MAX_OPTIONS; i++)
        binding->options[i] = i < game->option_count ? game->options[i] : (DioOption){0};
    for (DioOption *option = binding->options; option->name; option++)
        option->help = option->help ? option->help : "";
}

// The one of that name, or else the end of the list.
static DioState *find_state(Binding *binding, const char *name) {
    DioState *state = binding->states;
    while (state->name && strcmp(state->name, name) != 0)
        state++;
    return state;
}

static DioState with_callbacks(DioState state, const char *name) {
    state.name = name;
    state.load = load;
    state.update = update;
    state.draw = draw;
    state.unload = unload;
    return state;
}

LuaState dio_lua_state(Call *call, const char *name, const DioState *options) {
    DioState *state = find_state(call->binding, name);
    if (state - call->binding->states >= MAX_STATES - 1) // one is kept for `first_state`
        dio_bind_fail(call, "there are more than %d states", MAX_STATES - 1);
    if (!state->name || !lua_isnil(call->L, 2))
        *state = with_callbacks(*options, name);
    push_bound(call->L, BOUND_STATES);
    dio_bind_push_inner(call->L, name);
    return 1;
}

// A callback with a slip in its name would just never be called.
static void check_callbacks(lua_State *L, const char *kind, const char *owner,
                            const char *const *names) {
    int table = lua_gettop(L), count = lua_istable(L, table) ? dio_script_sorted_keys(L, table) : 0;
    for (int i = 1; i <= count; i++, lua_settop(L, table + 1)) {
        if (lua_rawgeti(L, table + 1, i) != LUA_TSTRING ||
            get_raw(L, table, lua_tostring(L, -1)) != LUA_TFUNCTION || lua_iscfunction(L, -1))
            continue;
        NameGuess guess = {.text = lua_tostring(L, -2)};
        for (int j = 0; names[j]; j++)
            dio_bind_consider(&guess, names[j]);
        lua_Debug place;
        lua_getinfo(L, ">S", &place);
        if (guess.close && !dio_bind_push_method(L, table, guess.meant))
            luaL_error(L, "%s:%d: %s%s has no callback '%s'; did you mean '%s'?", place.short_src,
                       place.linedefined, kind, owner, guess.text, guess.meant);
    }
    lua_settop(L, table - 1);
}

static void check_declarations(lua_State *L, const Binding *binding) {
    const char *entity_callbacks[CALLBACK_COUNT + 1] = {0};
    for (int i = 0; dio_api_callbacks[i].name; i++)
        entity_callbacks[i] = dio_api_callbacks[i].name;
    push_bound(L, BOUND_TYPES);
    for (int i = 0; i < binding->types.count; i++) {
        get_raw(L, -1, binding->types.items[i].name);
        check_callbacks(L, "the entity type ", binding->types.items[i].name, entity_callbacks);
    }
    push_bound(L, BOUND_STATES);
    for (const DioState *state = binding->states; state->name; state++) {
        get_raw(L, -1, state->name);
        check_callbacks(L, "the state ", state->name, state_callbacks);
    }
    lua_pushglobaltable(L);
    get_raw(L, -1, "dio");
    check_callbacks(L, "", "dio", game_callbacks);
    lua_pop(L, 3);
}

// One that people know from LÖVE would never be called either.
static void check_input_callbacks(lua_State *L) {
    static const char *const names[] = {"keypressed",    "keyreleased", "mousepressed",
                                        "mousereleased", "mousemoved",  "gamepadpressed"};
    for (size_t i = 0; i < sizeof names / sizeof *names; i++) {
        if (!push_game_callback(L, names[i]))
            continue;
        lua_Debug place;
        lua_getinfo(L, ">S", &place);
        luaL_error(L,
                   "%s:%d: dio has no callback '%s': ask dio.input in update, as in "
                   "dio.input.pressed(\"jump\")",
                   place.short_src, place.linedefined, names[i]);
    }
}

// A game that has dio.update or the like starts in a state of those.
static void add_first_state(lua_State *L, Binding *binding) {
    bool wanted = false;
    for (int i = 0; state_callbacks[i] && !wanted; i++)
        lua_pop(L, wanted = push_game_callback(L, state_callbacks[i]));
    DioState *state = find_state(binding, first_state);
    if (!wanted || state->name)
        return;
    if (!binding->app) { // which would be pointing at them
        memmove(binding->states + 1, binding->states, MAX_STATES * sizeof *state);
        state = binding->states;
    }
    *state = with_callbacks((DioState){.pause = "pause", .saves = true}, first_state);
}

bool dio_bind_game(lua_State *L, DioGame *game, DioError *error) {
    Binding *binding = vm_of(L)->binding;
    luaL_checkstack(L, LUA_MINSTACK, NULL);
    dio_bind_find_tables(L);
    check_declarations(L, binding);
    check_input_callbacks(L);
    add_first_state(L, binding);
    if (!binding->states->name)
        return dio_fail(error, DIO_ERROR_DATA,
                        "main.lua:1: there is nothing to run: define dio.update or dio.draw, or "
                        "make a state with dio.state");
    const LuaGame *declared = &binding->game;
    game->title = declared->title ? declared->title : game->title;
    game->saves = game->saves ? game->saves : declared->saves; // a reload leaves it
    game->language = declared->language;
    game->version = declared->version;
    game->width = declared->width;
    game->height = declared->height;
    game->window_scale = declared->window_scale;
    game->native = declared->native;
    game->states = binding->states;
    game->actions = binding->actions;
    game->options = binding->options;
    game->user = binding;
    game->start = start;
    game->stop = stop;
    game->report = report;
    game->equip = equip;
    return true;
}
