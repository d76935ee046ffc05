#include "base/error.h"
#include "lua/bind/bind.h"
#include "lua/library/library.h"
#include "lua/save/baseline.h"
#include "lua/save/frames.h"
#include "lua/save/save.h"

#include <math.h>
#include <stdlib.h>

// The stack, below all else
enum { BASE = 1, OBJECTS = BASE + BASE_METATABLES + 1, SHARED_VALUES };

// An entry whose contents have to be written. OBJECTS has it, or for a cell its closure.
typedef struct Pending {
    int entry, upvalue;
    EntryKind kind;
} Pending;

// A register of a coroutine, which may turn out to be one of the cells.
typedef struct SharedRegister {
    lua_State *thread;
    int level, index;
    int offset; // of the room that has been left for its cell
} SharedRegister;

typedef struct Writer {
    lua_State *L;
    const Baseline *baseline;
    const int *match;
    ByteList *entries, contents, threads;
    int count;
    WordMap known; // entries, by address. A node's is by twice its number and one
    ARRAY(Pending) pending;
    ARRAY(SharedRegister) shared;
    ARRAY(int) way;
    SavedFrames frames;
    DioError refusal;
} Writer;

// ---- Numbers

static void put(const Writer *writer, ByteList *out, uint64_t number) {
    uint8_t bytes[10], size = 0;
    for (; number > 127; number >>= 7)
        bytes[size++] = (uint8_t)(number | 128);
    bytes[size++] = (uint8_t)number;
    dio_bytes_append(writer->L, out, bytes, size);
}

static void put_int(const Writer *writer, ByteList *out, int number) {
    put(writer, out, (uint64_t)number);
}

static void put_signed(const Writer *writer, ByteList *out, int64_t number) {
    put(writer, out, (uint64_t)number << 1 ^ (number < 0 ? UINT64_MAX : 0));
}

// With its bytes turned round, so that a round number is short.
static void put_float(const Writer *writer, ByteList *out, double number) {
    uint64_t bits = 0x7ff8000000000000u;
    if (!isnan(number))
        memcpy(&bits, &number, sizeof bits);
    put(writer, out, __builtin_bswap64(bits));
}

static void put_text(const Writer *writer, ByteList *out, Slice text) {
    put(writer, out, text.size);
    dio_bytes_append(writer->L, out, text.start, text.size);
}

static void put_place(const Writer *writer, ByteList *out, SourcePlace place) {
    put(writer, out, place.words);
    put(writer, out, place.text);
    put_int(writer, out, place.index);
    put_int(writer, out, place.count);
}

// ---- Entries

static void refuse(Writer *writer, const void *address, const char *why) {
    const char *way = dio_push_way_to(writer->L, address);
    dio_set_error(&writer->refusal, DIO_ERROR_DATA, "%s cannot be saved, as it %s", way, why);
    lua_error(writer->L);
}

static int begin_entry(Writer *writer, uint64_t key, EntryKind kind) {
    put(writer, writer->entries, kind);
    dio_words_set(writer->L, &writer->known, key, ++writer->count);
    return writer->count;
}

static void put_header(const Writer *writer, int index) {
    const ObjectHeader *header = dio_heap_header(writer->L, index);
    int64_t before = writer->baseline->made[lua_type(writer->L, index)];
    put_signed(writer, writer->entries, (int64_t)header->serial - before);
    put(writer, writer->entries, header->label);
}

static void postpone(Writer *writer, int index, Pending pending) {
    push_or_raise(writer->L, &writer->pending, pending);
    lua_pushvalue(writer->L, index);
    lua_rawseti(writer->L, OBJECTS, writer->pending.count);
}

static bool node_lasts(const Writer *writer, int node) {
    return node && !writer->baseline->nodes.items[node].is_volatile &&
           (!writer->match || writer->match[node]);
}

static int lasting_node(const Writer *writer, const void *address) {
    int node = dio_words_get(&writer->baseline->by_address, (uintptr_t)address);
    return node_lasts(writer, node) ? node : 0;
}

static int node_entry(Writer *writer, int node) {
    const Baseline *baseline = writer->baseline;
    int entry = 0;
    writer->way.count = 0;
    for (; node && !(entry = dio_words_get(&writer->known, (uint64_t)node * 2 + 1));
         node = writer->match ? 0 : baseline->nodes.items[node].parent)
        push_or_raise(writer->L, &writer->way, node);
    while (writer->way.count > 0) {
        int parent = entry;
        node = writer->way.items[--writer->way.count];
        entry = begin_entry(writer, (uint64_t)node * 2 + 1, ENTRY_BASELINE);
        put_int(writer, writer->entries, writer->match ? writer->match[node] : parent);
        if (!writer->match)
            put_text(writer, writer->entries,
                     slice_of(baseline->labels.items + baseline->nodes.items[node].label));
    }
    return entry;
}

static int function_entry(Writer *writer, const Prototype *prototype) {
    ByteList *out = writer->entries;
    int entry = dio_words_get(&writer->known, (uintptr_t)prototype);
    if (entry)
        return entry;
    int parent = prototype->parent ? function_entry(writer, prototype->parent) : 0;
    entry = begin_entry(writer, (uintptr_t)prototype, parent ? ENTRY_FUNCTION : ENTRY_FILE);
    if (!parent) {
        put_text(writer, out, slice_of(prototype->file->name + 1));
        return entry;
    }
    put_int(writer, out, parent);
    put_place(writer, out, prototype->place);
    put_int(writer, out, prototype->first_line);
    put_int(writer, out, prototype->upvalues.count);
    for (int i = 0; i < prototype->upvalues.count; i++)
        put_text(writer, out, prototype->upvalues.items[i].name);
    if (writer->match)
        put_int(writer, out, prototype->number);
    return entry;
}

static int cell_entry(Writer *writer, int closure, int upvalue) {
    const void *address = lua_upvalueid(writer->L, closure, upvalue);
    int entry = dio_words_get(&writer->known, (uintptr_t)address);
    int node = entry ? 0 : lasting_node(writer, address);
    if (entry || node)
        return entry ? entry : node_entry(writer, node);
    entry = begin_entry(writer, (uintptr_t)address, ENTRY_CELL);
    postpone(writer, closure, (Pending){entry, upvalue, ENTRY_CELL});
    return entry;
}

// Gives the entries of a closure's function and cells, and returns their number. `owner` is what
// to blame.
static int closure_parts(Writer *writer, int closure, const void *owner, int *parts) {
    lua_State *L = writer->L;
    const Prototype *prototype = dio_source_of(L, closure);
    if (!prototype) {
        refuse(writer, owner, "is a function that `load` has made");
        return 0;
    }
    if (prototype->file->outdated && !writer->match)
        refuse(writer, owner,
               lua_pushfstring(L, "still runs the code that was at %s:%d before an edit",
                               prototype->file->name + 1, prototype->first_line));
    parts[0] = function_entry(writer, prototype);
    for (int i = 1; i <= prototype->upvalues.count; i++)
        parts[i] = cell_entry(writer, closure, i);
    return 1 + prototype->upvalues.count;
}

static EntryKind kind_of(Writer *writer, int index) {
    lua_State *L = writer->L;
    lua_CFunction function = lua_tocfunction(L, index);
    if (lua_istable(L, index) || lua_isthread(L, index))
        return lua_istable(L, index) ? ENTRY_TABLE : ENTRY_THREAD;
    if (function == dio_gmatch_next || function == dio_wrap_next)
        return function == dio_gmatch_next ? ENTRY_GMATCH : ENTRY_WRAP;
    if (lua_isfunction(L, index) && !function)
        return ENTRY_CLOSURE;
    if (!dio_bind_to_vec(L, index))
        refuse(writer, lua_topointer(L, index), "is something of the engine's own");
    return ENTRY_VECTOR;
}

static int object_entry(Writer *writer, int index) {
    lua_State *L = writer->L;
    const void *address = lua_topointer(L, index);
    EntryKind kind = kind_of(writer, index);
    int parts[1 + MAX_UPVALUES];
    int count = kind == ENTRY_CLOSURE ? closure_parts(writer, index, address, parts) : 0;
    int entry = begin_entry(writer, (uintptr_t)address, kind);
    for (int i = 0; i < count; i++)
        put_int(writer, writer->entries, parts[i]);
    for (int i = 0; kind == ENTRY_VECTOR && i < 3; i++)
        put_float(writer, writer->entries, dio_bind_to_vec(L, index)[i]);
    put_header(writer, index);
    if (kind != ENTRY_VECTOR && kind != ENTRY_CLOSURE)
        postpone(writer, index, (Pending){entry, 0, kind});
    return entry;
}

static int value_entry(Writer *writer, int index) {
    lua_State *L = writer->L;
    const void *address = lua_topointer(L, index);
    bool is_text = lua_type(L, index) == LUA_TSTRING, is_object = is_game_object(L, index);
    // A C function's address can be any number, so it is kept apart from the others.
    uint64_t key = is_text || is_object ? (uintptr_t)address : ~((uint64_t)(uintptr_t)address << 1);
    int entry = dio_words_get(&writer->known, key);
    if (entry)
        return entry;
    if (is_object) {
        int node = lasting_node(writer, address);
        return node ? node_entry(writer, node) : object_entry(writer, index);
    }
    Slice text = {0};
    if (is_text)
        text.start = lua_tolstring(L, index, &text.size);
    else if (dio_permanent_name(L, index))
        text = slice_of(dio_permanent_name(L, index));
    else
        refuse(writer, address, "is something of the engine's own");
    entry = begin_entry(writer, key, is_text ? ENTRY_STRING : ENTRY_PERMANENT);
    put_text(writer, writer->entries, text);
    return entry;
}

// ---- Contents

static void put_value(Writer *writer, ByteList *out, int index) {
    lua_State *L = writer->L;
    int type = lua_type(L, index);
    if (type == LUA_TNIL || type == LUA_TBOOLEAN) {
        put(writer, out,
            type == LUA_TNIL          ? VALUE_NIL
            : lua_toboolean(L, index) ? VALUE_TRUE
                                      : VALUE_FALSE);
    } else if (lua_isinteger(L, index)) {
        put(writer, out, VALUE_INTEGER);
        put_signed(writer, out, lua_tointeger(L, index));
    } else if (type == LUA_TNUMBER) {
        put(writer, out, VALUE_FLOAT);
        put_float(writer, out, lua_tonumber(L, index));
    } else {
        put_int(writer, out, VALUE_ENTRIES + value_entry(writer, lua_absindex(L, index)));
    }
}

static void put_top(Writer *writer, ByteList *out) {
    put_value(writer, out, -1);
    lua_pop(writer->L, 1);
}

// Lua takes 1 for 1.0 and 0.0 for -0.0, but a script can tell them apart.
static bool is_same(lua_State *L, int a, int b) {
    if (!lua_rawequal(L, a, b))
        return false;
    if (lua_type(L, a) != LUA_TNUMBER)
        return !is_volatile(L, a);
    return lua_isinteger(L, a) == lua_isinteger(L, b) &&
           !signbit(lua_tonumber(L, a)) == !signbit(lua_tonumber(L, b));
}

static void push_metatable(lua_State *L, int table) {
    if (!lua_getmetatable(L, table))
        lua_pushnil(L);
}

static void put_table(Writer *writer, int table) {
    lua_State *L = writer->L;
    push_metatable(L, table);
    put_top(writer, &writer->contents);
    for (lua_pushnil(L); lua_next(L, table); put_top(writer, &writer->contents))
        put_value(writer, &writer->contents, -2);
    put(writer, &writer->contents, VALUE_NIL);
}

// It says which it is, since an edit may have made it something else.
static void put_node(Writer *writer, int node) {
    put_int(writer, &writer->contents, node_entry(writer, node));
    put(writer, &writer->contents, writer->baseline->nodes.items[node].type == LUA_TTABLE);
}

// Starts on a node's changes at the first of them.
static void begin_changes(Writer *writer, int node, bool *begun) {
    if (!*begun) {
        put_node(writer, node);
        put(writer, &writer->contents, VALUE_SAME);
    }
    *begun = true;
}

static void put_table_changes(Writer *writer, int node, int table) {
    lua_State *L = writer->L;
    ByteList *out = &writer->contents;
    int copy = table + 1, key = table + 2;
    lua_rawgeti(L, BASE + BASE_CONTENTS, node);
    lua_rawgeti(L, BASE + BASE_METATABLES, node);
    push_metatable(L, table);
    bool begun = !lua_rawequal(L, -1, -2);
    if (begun) {
        put_node(writer, node);
        put_value(writer, out, -1);
    }
    lua_settop(L, copy);
    for (lua_pushnil(L); lua_next(L, table); lua_settop(L, key)) {
        lua_pushvalue(L, key);
        lua_rawget(L, copy);
        if (is_same(L, key + 1, key + 2))
            continue;
        begin_changes(writer, node, &begun);
        put_value(writer, out, key);
        put_value(writer, out, key + 1);
    }
    for (lua_pushnil(L); lua_next(L, copy); lua_settop(L, key)) {
        if (is_volatile(L, key))
            refuse(writer, lua_topointer(L, table),
                   "was given a coroutine for a key before the game started");
        lua_pushvalue(L, key);
        if (lua_rawget(L, table) != LUA_TNIL)
            continue;
        begin_changes(writer, node, &begun);
        put_value(writer, out, key);
        put(writer, out, VALUE_NIL);
    }
    if (begun)
        put(writer, out, VALUE_NIL);
}

static void put_changes(Writer *writer) {
    lua_State *L = writer->L;
    int object = lua_gettop(L) + 1;
    for (int node = 1; node < writer->baseline->nodes.count; node++, lua_settop(L, object - 1)) {
        int upvalue = writer->baseline->nodes.items[node].upvalue;
        if (!node_lasts(writer, node))
            continue;
        if (lua_rawgeti(L, BASE + BASE_OBJECTS, node) == LUA_TTABLE)
            put_table_changes(writer, node, object);
        if (!upvalue)
            continue;
        lua_rawgeti(L, BASE + BASE_CONTENTS, node);
        lua_getupvalue(L, object, upvalue);
        if (!is_same(L, -1, -2)) {
            put_node(writer, node);
            put_top(writer, &writer->contents);
        }
    }
}

// ---- Coroutines

static void put_shared_registers(Writer *writer, lua_State *thread, int level, const uint8_t *uses,
                                 int count) {
    lua_State *L = writer->L;
    ByteList *out = &writer->threads;
    int shared = 0;
    for (int i = 0; i < count; i++)
        shared += uses[i] & USE_CAPTURED;
    put_int(writer, out, shared);
    for (int i = 0; i < count; i++) {
        if (!(uses[i] & USE_CAPTURED))
            continue;
        put_int(writer, out, i);
        push_or_raise(L, &writer->shared, (SharedRegister){thread, level, i + 1, out->count});
        dio_bytes_append(L, out, "\0\0\0", 4);
        dio_frames_push(L, thread, level, i + 1);
        lua_rawseti(L, SHARED_VALUES, writer->shared.count);
    }
}

static void put_frame(Writer *writer, lua_State *thread, const SavedFrame *frame) {
    lua_State *L = writer->L;
    ByteList *out = &writer->threads;
    const Prototype *prototype = frame->prototype;
    int parts[1 + MAX_UPVALUES], varargs = 0, top = lua_gettop(L);
    dio_frames_push(L, thread, frame->level, 0);
    for (int i = 0, count = closure_parts(writer, top + 1, thread, parts); i < count; i++)
        put_int(writer, out, parts[i]);

    uint8_t uses[MAX_REGISTERS];
    const CallSite *site = &prototype->sites.items[frame->site];
    put_place(writer, out, site->place);
    put_int(writer, out, frame->site);
    put_int(writer, out, prototype->original.lines.items[site->pc]);
    put(writer, out, dio_site_registers(prototype, frame->site, uses));

    int count = site_register_count(prototype, frame->site);
    put_int(writer, out, count);
    for (int i = 1; i <= count; i++) {
        if (!dio_frames_push(L, thread, frame->level, i))
            refuse(writer, thread, "has changed a local of the engine's");
        put_top(writer, out);
    }
    for (; dio_frames_push(L, thread, frame->level, -varargs - 1); varargs++)
        lua_pop(L, 1);
    put_int(writer, out, varargs);
    for (int i = 1; i <= varargs; i++) {
        dio_frames_push(L, thread, frame->level, -i);
        put_top(writer, out);
    }
    put_shared_registers(writer, thread, frame->level, uses, count);
    lua_settop(L, top);
}

static void put_thread(Writer *writer, lua_State *thread) {
    lua_State *L = writer->L;
    ByteList *out = &writer->threads;
    if (*dio_coroutine_status(L, thread) == 'd') {
        put(writer, out, THREAD_DEAD);
        return;
    }
    if (lua_status(thread) != LUA_YIELD) {
        put(writer, out, THREAD_NEW);
        lua_pushvalue(thread, 1);
        lua_xmove(thread, L, 1);
        put_top(writer, out);
        return;
    }
    const char *problem = dio_frames_read(L, thread, &writer->frames);
    if (problem)
        refuse(writer, thread, problem);
    put(writer, out, THREAD_SUSPENDED);
    put_int(writer, out, writer->frames.count);
    for (int i = 0; i < writer->frames.count; i++) {
        const SavedFrame *frame = &writer->frames.items[i];
        put(writer, out, frame->kind);
        if (frame->kind == FRAME_SCRIPT)
            put_frame(writer, thread, frame);
        else if (frame->kind == FRAME_XPCALL && dio_frames_push(L, thread, frame->level, 2))
            put_top(writer, out);
    }
}

// Pops a cell's closure, and gives the register that the cell is, or NULL.
static const SharedRegister *pop_register_of(lua_State *L, int upvalue) {
    lua_getupvalue(L, -1, upvalue);
    const SharedRegister *shared = lua_islightuserdata(L, -1) ? lua_touserdata(L, -1) : NULL;
    lua_pop(L, 2);
    return shared;
}

// Lua does not say which cells are still registers. So for a moment, in which nothing can fail,
// each register holds a mark, and the cells are read.
static void find_shared_registers(Writer *writer) {
    lua_State *L = writer->L;
    const SharedRegister *shared = writer->shared.items, *found;
    lua_State *unsaved = NULL;
    for (int i = 0; i < writer->shared.count; i++) {
        lua_pushlightuserdata(L, (void *)&shared[i]);
        dio_frames_set(L, shared[i].thread, shared[i].level, shared[i].index);
    }
    for (int i = 0; i < writer->pending.count; i++) {
        Pending cell = writer->pending.items[i];
        if (cell.upvalue && lua_rawgeti(L, OBJECTS, i + 1) &&
            (found = pop_register_of(L, cell.upvalue)))
            for (int byte = 0; byte < 4; byte++)
                writer->threads.items[found->offset + byte] = (char)(cell.entry >> 8 * byte);
    }
    for (int node = 1; node < writer->baseline->nodes.count; node++) {
        int upvalue = node_lasts(writer, node) ? writer->baseline->nodes.items[node].upvalue : 0;
        if (upvalue && lua_rawgeti(L, BASE + BASE_OBJECTS, node) &&
            (found = pop_register_of(L, upvalue)))
            unsaved = found->thread;
    }
    for (int i = 0; i < writer->shared.count; i++) {
        lua_rawgeti(L, SHARED_VALUES, i + 1);
        dio_frames_set(L, shared[i].thread, shared[i].level, shared[i].index);
    }
    if (unsaved)
        refuse(writer, unsaved, "gave a function one of its locals before the game started");
}

// ---- The whole

static void put_pending(Writer *writer, Pending pending, int object) {
    lua_State *L = writer->L;
    put_int(writer, pending.kind == ENTRY_THREAD ? &writer->threads : &writer->contents,
            pending.entry);
    if (pending.kind == ENTRY_TABLE)
        put_table(writer, object);
    else if (pending.kind == ENTRY_THREAD)
        put_thread(writer, lua_tothread(L, object));
    else if (pending.kind == ENTRY_CELL && lua_getupvalue(L, object, pending.upvalue))
        put_top(writer, &writer->contents);
    else
        for (int i = 1; lua_getupvalue(L, object, i); i++)
            put_top(writer, &writer->contents);
}

static int write_all(lua_State *L) {
    Writer *writer = lua_touserdata(L, 1);
    const Vm *vm = vm_of(L);
    ByteList *out = writer->entries;
    put(writer, out, SAVE_VERSION);
    put(writer, out, vm->labels);
    put(writer, out, vm->seeded);
    put(writer, out, vm->random.state);
    for (int type = FIRST_SERIAL_TYPE; type <= LAST_SERIAL_TYPE; type++)
        put_signed(writer, out, vm->heap.made[type] - vm->baseline->made[type]);

    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    dio_baseline_push(L);
    lua_newtable(L);
    lua_newtable(L);
    put_changes(writer);
    for (int i = 0; i < writer->pending.count; i++, lua_settop(L, SHARED_VALUES)) {
        lua_rawgeti(L, OBJECTS, i + 1);
        put_pending(writer, writer->pending.items[i], lua_gettop(L));
    }
    if (writer->shared.count)
        find_shared_registers(writer);
    put(writer, out, ENTRY_END);
    dio_bytes_append(L, out, writer->contents.items, (size_t)writer->contents.count);
    put(writer, out, 0);
    dio_bytes_append(L, out, writer->threads.items, (size_t)writer->threads.count);
    put(writer, out, 0);
    return 0;
}

bool dio_save_write(Vm *vm, const int *match, ByteList *bytes, DioError *error) {
    if (vm->depth > 0)
        return dio_fail(error, DIO_ERROR_DATA, "scripts are saved only between steps");
    Writer writer = {.L = vm->main, .baseline = vm->baseline, .match = match, .entries = bytes};
    bool ok = dio_script_try(vm->main, write_all, &writer, error);
    if (writer.refusal.code && error)
        *error = writer.refusal;
    free(writer.contents.items);
    free(writer.threads.items);
    free(writer.known.slots);
    free(writer.pending.items);
    free(writer.shared.items);
    free(writer.way.items);
    free(writer.frames.items);
    return ok;
}
