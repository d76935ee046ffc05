// What the parts of the binding share.
//
// A script holds no pointers. A handle is a table whose item 0 is a HandleKey, which is looked up
// and checked at each use. So any handle may outlive what it names, and is plain data to save.
#pragma once

#include "base/error.h"
#include "base/fence.h"
#include "lua/bind/api.h"
#include "lua/bind/bind.h"
#include "lua/bind/extras.h"

#include <stdalign.h>
#include <stdnoreturn.h>

// ---- Things: the engine's objects that handles name by a serial number

typedef struct HeldThing {
    uint32_t serial;
    ApiType type;
    void *pointer;  // which is held or owned, but for an adventure or a font that was not made
    int layer;      // of the app, with whose state it goes
    size_t cost;    // bytes, roughly, if the script made it
    bool lent;      // a scene that is an adventure's
    bool drawn_on;  // an image that has been changed in draw
    int types;      // how many of the entity types a scene has been given
    uint32_t world; // for a scene: the thing that its objects' handles last named
} HeldThing;

// The mixer's ids follow the device's clock, so a script's data has a number in place of one.
typedef struct NumberedVoice {
    uint32_t number;
    DioVoice voice;
} NumberedVoice;

// From dio.audio.add
typedef struct AddedSound {
    const char *name;
    size_t cost;
} AddedSound;

enum { MAX_STATES = 64, MAX_ACTIONS = 64, MAX_MADE_BYTES = 1 << 30 };

struct Binding {
    Script *script;
    DioApp *app;
    FileFence fence;
    bool read_only; // in draw and report, which some runs never call

    // The entity whose update is running, and its handle's address
    DioEntity *self;
    const void *self_table;

    ARRAY(HeldThing) things; // in order of serial
    uint32_t made, made_read_only;
    int last_found;
    ARRAY(AddedSound) sounds;    // in order of name
    size_t cost;                 // of both
    ARRAY(NumberedVoice) voices; // those that may still be playing
    uint32_t voices_started;

    // As declared. Each list ends with {0}.
    LuaGame game;
    DioState states[MAX_STATES + 1];
    DioAction actions[MAX_ACTIONS + 1];
    DioOption options[DIO_MAX_OPTIONS + 1];
    ARRAY(DioEntityType) types;
    ARRAY(char *) texts; // that the engine points to, in strcmp's order

    DioSheet *figure; // or NULL: see dio_bind_name_figure
    DioStore *store;  // on its way to or from a table
    ARRAY(DioCollider) colliders;
};

// NULL while the files are being run.
static inline DioApp *bound_app(lua_State *L) {
    return vm_of(L)->defining ? NULL : vm_of(L)->binding->app;
}

// Values that each state keeps in its registry.
typedef enum BoundValue {
    BOUND_VEC, // the metatable

    // Short strings are interned, so Vm.bound has the address of each of these in its place.
    BOUND_POSITION,
    BOUND_VELOCITY,
    BOUND_ANGLE,
    BOUND_UPDATE,

    BOUND_HANDLES, // by key, so that one thing has one handle
    BOUND_TYPES,   // the tables of entity types, by name
    BOUND_STATES,
    BOUND_SPAWNING, // the fields for the entity that is being spawned, or false
    BOUND_METATABLES,
    BOUND_VALUE_COUNT
} BoundValue;

static inline int bound_reference(lua_State *L, BoundValue value) {
    return (int)(intptr_t)vm_of(L)->bound[0] + (int)value;
}

static inline int push_bound(lua_State *L, BoundValue value) {
    return lua_rawgeti(L, LUA_REGISTRYINDEX, bound_reference(L, value));
}

// As lua_getfield, but it runs no script.
static inline int get_raw(lua_State *L, int table, const char *name) {
    table = lua_absindex(L, table);
    lua_pushstring(L, name);
    return lua_rawget(L, table);
}

// ---- One call from a script, or to one

enum { MAX_TRAIL = 8 };

typedef struct TrailStep {
    const char *name; // or NULL for an item of a list
    int item;
} TrailStep;

struct Call {
    lua_State *L;
    Binding *binding;
    const ApiFunction *function; // or NULL
    const char *subject;         // starts its errors

    // Where the ids among its values belong, as far as the arguments have said.
    DioScene *scene;
    DioWorld *world;
    const DioAdventure *adventure;

    bool met_gone;         // one of its handles names something that is no more
    bool keeps_texts;      // they must outlast it
    const DioImage *image; // that it draws on

    TrailStep trail[MAX_TRAIL]; // to the value that is being read
    int depth;

    int anchor; // a place on the stack for memory beyond `scratch`, or 0
    size_t used;
    alignas(max_align_t) char scratch[2048];
};

// `subject` is for errors. A call that will read values needs dio_bind_anchor too.
static inline void begin_call(Call *call, lua_State *L, const char *subject) {
    memset(call, 0, offsetof(Call, trail));
    call->L = L;
    call->binding = vm_of(L)->binding;
    call->subject = subject;
    call->depth = call->anchor = 0;
    call->used = 0;
}

// ---- call.c

int dio_bind_call(lua_State *L); // its upvalue is the function's place in dio_api_functions
void dio_bind_anchor(Call *call);
void *dio_bind_scratch(Call *call, size_t size);         // zeroed, until the call ends
const char *dio_bind_keep(Call *call, const char *text); // until the game ends
DioApp *dio_bind_need_app(Call *call);
void dio_bind_need_update(Call *call); // refuses a change in draw

// ---- mistakes.c. The errors name the call, and the value that is being read.

// Finds what a misspelt name was meant to be, among those that it is shown.
typedef struct NameGuess {
    const char *text, *meant;
    bool close;    // `meant` is a slip away, and does not merely start alike
    char all[256]; // the names so far, while they fit
    bool too_many;
} NameGuess;

void dio_bind_consider(NameGuess *guess, const char *name);
void dio_bind_consider_fields(NameGuess *guess, ApiType type);

DIO_PRINTF(2, 3) noreturn void dio_bind_fail(Call *call, const char *format, ...);
noreturn void dio_bind_wrong_type(Call *call, int index, const char *wanted);
noreturn void dio_bind_unknown(Call *call, const char *kind, const NameGuess *guess);
noreturn void dio_bind_too_many(Call *call);
noreturn void dio_bind_pass_failure(Call *call); // the app's, which this call caused

static inline void enter_value(Call *call, const char *name, int item) {
    if (call->depth < MAX_TRAIL)
        call->trail[call->depth] = (TrailStep){name, item};
    call->depth++;
}

// ---- things.c

HeldThing *dio_bind_thing(Binding *binding, uint32_t serial);                      // or NULL
HeldThing *dio_bind_thing_at(Binding *binding, ApiType type, const void *pointer); // or NULL

// Takes over a pointer that the script made, or else holds one. NULL when out of memory.
HeldThing *dio_bind_add_thing(Binding *binding, ApiType type, void *pointer, bool made);
bool dio_bind_restore_thing(Binding *binding, HeldThing thing, bool owned); // as the newest
void dio_bind_drop_thing(Binding *binding, HeldThing *thing);

// Those of this layer and above; those from draw; and scenes that have been destroyed.
void dio_bind_drop_layer(Binding *binding, int layer);
void dio_bind_drop_read_only(Binding *binding);
void dio_bind_drop_destroyed(Binding *binding);

// NULL unless it is of that type, and is still there. A scene does for its world.
DioScene *dio_bind_scene(Binding *binding, uint32_t serial);
DioWorld *dio_bind_world(Binding *binding, uint32_t serial);

// ---- handles.c

typedef struct HandleKey {
    ApiType type; // 0 for a value that is no handle
    uint32_t serial, id;
} HandleKey;

// A handle's other items. What they hold depends on its type.
enum { HANDLE_DETAIL = -1, HANDLE_SOURCE = -2 };

// Serials that name no thing
enum { SERIAL_PATH, SERIAL_CANVAS, SERIAL_FRAME, SERIAL_CROP, FIRST_SERIAL };
enum { SERIAL_BITS = 26, FIRST_READ_ONLY_SERIAL = 1 << (SERIAL_BITS - 1) };

static inline lua_Integer pack_key(HandleKey key) {
    return (lua_Integer)key.type << (32 + SERIAL_BITS) | (lua_Integer)key.serial << 32 | key.id;
}

static inline HandleKey unpack_key(lua_Integer packed) {
    uint64_t bits = (uint64_t)packed, type = bits >> (32 + SERIAL_BITS);
    if (type >= HANDLE_TYPE_END)
        return (HandleKey){0};
    return (HandleKey){(ApiType)type, (bits >> 32) & ((1u << SERIAL_BITS) - 1), (uint32_t)bits};
}

HandleKey dio_bind_key(lua_State *L, int index);
void dio_bind_new_handle(lua_State *L, HandleKey key);
bool dio_bind_push_shared(Call *call, HandleKey key); // the one with this key; true if it is new
void dio_bind_push_path(lua_State *L, ApiType type, const char *path);
void dio_bind_push_handle(Call *call, ApiType type, const void *value, bool made);
void dio_bind_read_handle(Call *call, int index, ApiType type, void *value);
const DioImage *dio_bind_read_image(Call *call, int index, bool to_change); // or NULL
bool dio_bind_is_gone(Binding *binding, HandleKey key);
void dio_bind_sweep(lua_State *L); // forgets the handles of what is gone

// ---- read.c and push.c. `value` points to a C value of the type.

void dio_bind_read(Call *call, int index, ApiType type, void *value);
void dio_bind_read_missing(Call *call, const ApiValue *parameter, void *value);
void dio_bind_read_over(Call *call, int index, ApiType type, void *value); // a struct's fields
void dio_bind_read_field(Call *call, int index, const ApiValue *field, char *whole);
void *dio_bind_read_list(Call *call, int index, ApiType type, int *count);

void dio_bind_push(Call *call, ApiType type, const void *value);
void dio_bind_push_field(Call *call, const ApiValue *field, const char *whole);
void dio_bind_push_list(Call *call, ApiType type, const void *items, int count);

// Sets those fields of a struct's table that differ between two values of it.
void dio_bind_write_back(Call *call, int table, ApiType type, const char *before,
                         const char *after);

// ---- fields.c

// Gives a handle's metatable its functions, and pops the tables of methods that lie above it.
void dio_bind_open_fields(lua_State *L, ApiType type, int metatable);
bool dio_bind_copy_part(Call *call, int index, ApiType type, void *value); // if it is of that type
void dio_bind_set_fields(lua_State *L, int handle, int fields);

// ---- entities.c

// Pushes the function of that name in a table, or in what it inherits from. False, with nothing
// pushed, if there is none. It runs no script.
bool dio_bind_push_method(lua_State *L, int table, const char *name);
bool dio_bind_equip(Binding *binding, DioScene *scene, DioError *error); // with types and timers

// ---- archive.c, stores.c, open.c and vector.c

bool dio_bind_name_figure(Binding *binding, DioWorld *world, DioError *error);
void dio_bind_fill_store(Call *call, int table, DioStore *store);

// Replaces the table on top by the one in it under `name`, which is made if there is none.
void dio_bind_push_inner(lua_State *L, const char *name);
void dio_bind_find_tables(lua_State *L); // again, as a restore may have replaced them
void dio_bind_make_permanent(lua_State *L, const char *owner, const char *name); // the top value
void dio_bind_open_vectors(lua_State *L, int dio);
