#include "base/error.h"
#include "lua/bind/bind.h"
#include "lua/library/library.h"
#include "lua/save/baseline.h"
#include "lua/save/frames.h"
#include "lua/save/save.h"

#include <stdlib.h>

// The stack, below all else. OBJECTS has each entry's value, or for a cell a closure of it.
enum { BASE = 1, OBJECTS = BASE + BASE_METATABLES + 1, UNJOINED, CELL_MAKER };

enum { MAX_ENTRIES = HEAP_LIMIT_MB << 15 }; // no object takes under 32 bytes

typedef struct SavedEntry {
    EntryKind kind;
    int node;    // in the baseline, or 0 if the scripts no longer have it
    int upvalue; // for a cell, which of its closure's it is
    int parent;
    Slice name; // a node's label, or a file's name

    // For a function or a file
    const Prototype *now, *old; // as it is, and in a reload as it was; either may be NULL
    int line, first_name, names;
} SavedEntry;

// A closure is joined to its cells last, since some are registers of coroutines.
typedef struct Join {
    int closure, upvalue; // in UNJOINED
    int entry, node;      // one or the other
} Join;

// A closure as it was saved
typedef struct SavedClosure {
    const SavedEntry *function;
    int cells[MAX_UPVALUES];
} SavedClosure;

typedef struct Reader {
    lua_State *L;
    const uint8_t *at, *end;
    const Baseline *baseline;
    bool is_reload;
    ARRAY(SavedEntry) entries; // from 1
    ARRAY(Slice) names;
    ARRAY(Join) joins;
    int unjoined;
    SavedFrames frames;
    ARRAY(Join) shared; // of one coroutine. `closure` is a place among its values
    DioError refusal;
} Reader;

static _Noreturn void refuse(Reader *reader, const char *why) {
    dio_set_error(&reader->refusal, DIO_ERROR_DATA, "%s", why);
    lua_pushnil(reader->L);
    lua_error(reader->L);
    abort(); // lua_error is not declared never to return
}

static void require(Reader *reader, bool holds) {
    if (!holds)
        refuse(reader, "the scripts' data is damaged");
}

// ---- Numbers

static uint64_t get(Reader *reader) {
    uint64_t number = 0;
    for (int shift = 0;; shift += 7) {
        require(reader, reader->at < reader->end && shift < 64);
        number |= (uint64_t)(*reader->at & 127) << shift;
        if (*reader->at++ < 128)
            return number;
    }
}

static int get_below(Reader *reader, int limit) {
    uint64_t number = get(reader);
    require(reader, number < (uint64_t)limit);
    return (int)number;
}

static int64_t get_signed(Reader *reader) {
    uint64_t number = get(reader);
    return (int64_t)(number >> 1 ^ (number & 1 ? UINT64_MAX : 0));
}

static double get_float(Reader *reader) {
    uint64_t bits = __builtin_bswap64(get(reader));
    double number;
    memcpy(&number, &bits, sizeof number);
    return number;
}

static Slice get_bytes(Reader *reader, uint64_t size) {
    require(reader, size <= (uint64_t)(reader->end - reader->at));
    reader->at += size;
    return (Slice){(const char *)reader->at - size, (size_t)size};
}

static Slice get_text(Reader *reader) {
    return get_bytes(reader, get(reader));
}

static SourcePlace get_place(Reader *reader) {
    SourcePlace place = {.words = (uint32_t)get(reader)};
    place.text = (uint32_t)get(reader);
    place.index = get_below(reader, INT32_MAX);
    place.count = get_below(reader, INT32_MAX);
    return place;
}

static int get_entry(Reader *reader) {
    return get_below(reader, reader->entries.count);
}

static int64_t get_serial(Reader *reader, int type) {
    return (int64_t)(((uint64_t)get_signed(reader) + (uint64_t)reader->baseline->made[type]) &
                     MAX_SERIAL);
}

// For the object on top of the stack.
static void get_header(Reader *reader) {
    ObjectHeader *header = dio_heap_header(reader->L, -1);
    header->serial = (uint64_t)get_serial(reader, lua_type(reader->L, -1)) & MAX_SERIAL;
    header->label = (unsigned)get_below(reader, PERMANENT_LABEL) & PERMANENT_LABEL;
}

// ---- Functions

static bool is_missing(const SavedEntry *entry) {
    return entry->kind == ENTRY_BASELINE && !entry->node;
}

static void get_closure(Reader *reader, SavedClosure *closure) {
    closure->function = &reader->entries.items[get_entry(reader)];
    require(reader, closure->function->kind == ENTRY_FUNCTION);
    for (int i = 0; i < closure->function->names; i++) {
        const SavedEntry *cell = &reader->entries.items[closure->cells[i] = get_entry(reader)];
        require(reader, cell->upvalue || is_missing(cell));
    }
}

// The cell of that name which it had, or else the local of that name at the top of its file.
static Join find_cell(const Reader *reader, const SavedClosure *closure, const Prototype *prototype,
                      int upvalue) {
    Join join = {.upvalue = upvalue};
    const Slice *names = reader->names.items;
    for (int i = 0; i < closure->function->names && !join.entry; i++)
        if (slices_equal(names[closure->function->first_name + i],
                         prototype->upvalues.items[upvalue - 1].name) &&
            reader->entries.items[closure->cells[i]].upvalue)
            join.entry = closure->cells[i];
    if (!join.entry && dio_push_file_local(reader->L, prototype, upvalue)) {
        int node = dio_baseline_follow(reader->baseline, 0, slice_of(lua_tostring(reader->L, -1)));
        join.node = reader->baseline->nodes.items[node].upvalue ? node : 0;
        lua_pop(reader->L, 1);
    }
    return join;
}

static bool has_cells_for(const Reader *reader, const SavedClosure *closure,
                          const Prototype *prototype) {
    for (int i = 1; prototype && i <= prototype->upvalues.count; i++) {
        Join join = find_cell(reader, closure, prototype, i);
        if (!join.entry && !join.node)
            return false;
    }
    return prototype;
}

static _Noreturn void refuse_edit(Reader *reader, const SavedEntry *function, int line,
                                  const char *what) {
    const char *file = push_slice(reader->L, function->name);
    refuse(reader, lua_pushfstring(reader->L, "%s that was at %s:%d has changed too much since",
                                   what, file, line));
}

static void push_closure(Reader *reader, const SavedClosure *closure, const Prototype *prototype) {
    if (prototype->file->outdated)
        vm_of(reader->L)->old_code = prototype;
    dio_source_push_closure(reader->L, prototype);
    lua_pushvalue(reader->L, -1);
    lua_rawseti(reader->L, UNJOINED, ++reader->unjoined);
    for (int i = 1; i <= prototype->upvalues.count; i++) {
        Join join = find_cell(reader, closure, prototype, i);
        join.closure = reader->unjoined;
        push_or_raise(reader->L, &reader->joins, join);
    }
}

static void join_all(const Reader *reader) {
    lua_State *L = reader->L;
    for (int i = 0; i < reader->joins.count; i++, lua_pop(L, 2)) {
        Join join = reader->joins.items[i];
        lua_rawgeti(L, UNJOINED, join.closure);
        lua_rawgeti(L, join.entry ? OBJECTS : BASE + BASE_OBJECTS,
                    join.entry ? join.entry : join.node);
        lua_upvaluejoin(L, -2, join.upvalue, -1,
                        join.entry ? reader->entries.items[join.entry].upvalue
                                   : reader->baseline->nodes.items[join.node].upvalue);
    }
}

static const SourcePlace *place_of_child(const void *parent, int index) {
    return &((const Prototype *)parent)->children.items[index]->place;
}

static const SourcePlace *place_of_site(const void *prototype, int index) {
    return &((const Prototype *)prototype)->sites.items[index].place;
}

// ---- Entries

static void get_function(Reader *reader, SavedEntry *entry) {
    const SavedEntry *parent = &reader->entries.items[get_entry(reader)];
    require(reader, parent->kind == ENTRY_FUNCTION || parent->kind == ENTRY_FILE);
    SourcePlace place = get_place(reader);
    int child = parent->now ? dio_place_match(place, place_of_child, parent->now,
                                              parent->now->children.count)
                            : -1;
    entry->now = child >= 0 ? parent->now->children.items[child] : NULL;
    entry->name = parent->name;
    entry->line = get_below(reader, INT32_MAX);
    entry->first_name = reader->names.count;
    entry->names = get_below(reader, MAX_UPVALUES);
    for (int i = 0; i < entry->names; i++)
        push_or_raise(reader->L, &reader->names, get_text(reader));
    if (reader->is_reload)
        entry->old = vm_of(reader->L)->script->prototypes.items[get(reader) - 1];
}

static void get_node(Reader *reader, SavedEntry *entry) {
    if (reader->is_reload) {
        entry->node = get_below(reader, reader->baseline->nodes.count);
    } else {
        const SavedEntry *parent = &reader->entries.items[entry->parent = get_entry(reader)];
        entry->name = get_text(reader);
        if (!entry->parent || parent->node)
            entry->node = dio_baseline_follow(reader->baseline, parent->node, entry->name);
        if (entry->node >= reader->baseline->nodes.count)
            entry->node = 0;
    }
    entry->upvalue = reader->baseline->nodes.items[entry->node].upvalue;
    lua_rawgeti(reader->L, BASE + BASE_OBJECTS, entry->node);
}

// Pushes one that has a header.
static void get_object(Reader *reader, EntryKind kind) {
    lua_State *L = reader->L;
    if (kind == ENTRY_TABLE) {
        lua_newtable(L);
    } else if (kind == ENTRY_THREAD) {
        lua_newthread(L);
    } else if (kind == ENTRY_VECTOR) {
        double x = get_float(reader), y = get_float(reader);
        dio_bind_push_vec(L, x, y, get_float(reader));
    } else if (kind == ENTRY_CLOSURE) {
        SavedClosure closure;
        get_closure(reader, &closure);
        const SavedEntry *function = closure.function;
        const Prototype *prototype =
            has_cells_for(reader, &closure, function->now) ? function->now : function->old;
        if (!prototype)
            refuse_edit(reader, function, function->line, "the function");
        push_closure(reader, &closure, prototype);
    } else {
        int upvalues = kind == ENTRY_GMATCH ? GMATCH_UPVALUES : WRAP_UPVALUES;
        lua_settop(L, lua_gettop(L) + upvalues);
        lua_pushcclosure(L, kind == ENTRY_GMATCH ? dio_gmatch_next : dio_wrap_next, upvalues);
    }
    get_header(reader);
}

static void get_entries(Reader *reader) {
    lua_State *L = reader->L;
    push_or_raise(L, &reader->entries, (SavedEntry){0});
    for (EntryKind kind; (kind = (EntryKind)get_below(reader, ENTRY_WRAP + 1));
         lua_settop(L, CELL_MAKER)) {
        SavedEntry entry = {.kind = kind};
        if (kind == ENTRY_STRING) {
            push_slice(L, get_text(reader));
        } else if (kind == ENTRY_PERMANENT) {
            lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_PERMANENT);
            const char *name = push_slice(L, get_text(reader));
            if (lua_getfield(L, -2, name) == LUA_TNIL)
                refuse(reader, lua_pushfstring(L, "this Diorama has no %s", name));
        } else if (kind == ENTRY_BASELINE) {
            get_node(reader, &entry);
        } else if (kind == ENTRY_CELL) {
            lua_pushvalue(L, CELL_MAKER);
            lua_call(L, 0, 1);
            entry.upvalue = 1;
        } else if (kind == ENTRY_FILE) {
            const SourceFile *file =
                dio_source_find(L, push_slice(L, entry.name = get_text(reader)));
            entry.now = file ? file->chunk.main : NULL;
        } else if (kind == ENTRY_FUNCTION) {
            get_function(reader, &entry);
            lua_pushnil(L);
        } else {
            get_object(reader, kind);
        }
        lua_rawseti(L, OBJECTS, reader->entries.count);
        push_or_raise(L, &reader->entries, entry);
        require(reader, reader->entries.count + reader->names.count < MAX_ENTRIES);
        script_spend(L, 64);
    }
}

// ---- Contents

static _Noreturn void refuse_missing(Reader *reader, const SavedEntry *entry) {
    lua_State *L = reader->L;
    lua_pushliteral(L, ", which the scripts no longer have");
    for (int i = 0; i < 4 && entry->kind; i++, entry = &reader->entries.items[entry->parent]) {
        const char *label = push_slice(L, entry->name);
        lua_pushlstring(L, label, *label == '(' ? strlen(label) : strcspn(label, " "));
        lua_remove(L, -2);
        lua_insert(L, -2);
        lua_concat(L, 2);
    }
    refuse(reader, lua_pushfstring(L, "it refers to %s", lua_tostring(L, -1)));
}

// What the scripts no longer have is nil, unless it is `needed`.
static void push_tagged(Reader *reader, int tag, bool needed) {
    lua_State *L = reader->L;
    if (tag == VALUE_NIL) {
        lua_pushnil(L);
    } else if (tag == VALUE_FALSE || tag == VALUE_TRUE) {
        lua_pushboolean(L, tag == VALUE_TRUE);
    } else if (tag == VALUE_INTEGER) {
        lua_pushinteger(L, get_signed(reader));
    } else if (tag == VALUE_FLOAT) {
        lua_pushnumber(L, get_float(reader));
    } else {
        const SavedEntry *entry = &reader->entries.items[tag - VALUE_ENTRIES];
        require(reader, entry->kind && entry->kind != ENTRY_FILE && entry->kind != ENTRY_FUNCTION &&
                            !entry->upvalue);
        if (needed && is_missing(entry))
            refuse_missing(reader, entry);
        lua_rawgeti(L, OBJECTS, tag - VALUE_ENTRIES);
    }
}

static int get_tag(Reader *reader) {
    return get_below(reader, VALUE_ENTRIES + reader->entries.count);
}

static void push_value(Reader *reader) {
    push_tagged(reader, get_tag(reader), true);
}

// Pops it. A finalizer that the script has put there since never runs, and must not now.
static void set_metatable(Reader *reader, int table) {
    lua_State *L = reader->L;
    int metatable = lua_gettop(L);
    require(reader, lua_isnil(L, metatable) || lua_istable(L, metatable));
    lua_pushliteral(L, "__gc");
    bool has_finalizer = lua_istable(L, metatable) && lua_rawget(L, metatable) != LUA_TNIL;
    if (has_finalizer) {
        lua_pushliteral(L, "__gc");
        lua_pushnil(L);
        lua_rawset(L, metatable);
    }
    lua_pushvalue(L, metatable);
    lua_setmetatable(L, table);
    if (has_finalizer) {
        lua_pushliteral(L, "__gc");
        lua_insert(L, -2);
        lua_rawset(L, metatable);
    }
    lua_settop(L, metatable - 1);
}

// What an edit has taken away or made into something else is read, and dropped.
static void get_table(Reader *reader, int table) {
    lua_State *L = reader->L;
    bool is_kept = table;
    int tag = get_tag(reader);
    if (tag != VALUE_SAME) {
        push_tagged(reader, tag, is_kept);
        if (is_kept)
            set_metatable(reader, table);
    }
    for (int top = lua_gettop(L); (tag = get_tag(reader)) != VALUE_NIL; lua_settop(L, top)) {
        push_tagged(reader, tag, false);
        push_tagged(reader, get_tag(reader), is_kept);
        if (is_kept && lua_isnil(L, -2) && !lua_isnil(L, -1))
            refuse_missing(reader, &reader->entries.items[tag - VALUE_ENTRIES]);
        require(reader, lua_rawequal(L, -2, -2)); // not NaN
        if (is_kept && !lua_isnil(L, -2))
            lua_rawset(L, table);
        script_spend(L, 8);
    }
}

static void get_contents(Reader *reader) {
    lua_State *L = reader->L;
    const int object = CELL_MAKER + 1;
    for (int index; (index = get_entry(reader)); lua_settop(L, CELL_MAKER)) {
        const SavedEntry *entry = &reader->entries.items[index];
        bool is_table = lua_rawgeti(L, OBJECTS, index) == LUA_TTABLE;
        if (entry->kind == ENTRY_TABLE || (entry->kind == ENTRY_BASELINE && get(reader))) {
            get_table(reader, is_table ? object : 0);
        } else if (entry->kind == ENTRY_CELL || entry->kind == ENTRY_BASELINE) {
            push_tagged(reader, get_tag(reader), entry->upvalue);
            if (entry->upvalue)
                lua_setupvalue(L, object, entry->upvalue);
        } else {
            require(reader, entry->kind == ENTRY_GMATCH || entry->kind == ENTRY_WRAP);
            for (int i = 1; lua_upvalueid(L, object, i); i++) {
                push_value(reader);
                lua_setupvalue(L, object, i);
            }
        }
    }
}

// ---- Coroutines

// Puts them in the list at `values` after `*count` others, and returns how many there were.
static int get_values(Reader *reader, int values, int *count, int limit) {
    int more = get_below(reader, limit);
    for (int i = 0; i < more; i++) {
        push_value(reader);
        lua_rawseti(reader->L, values, ++*count);
    }
    return more;
}

// It carries on in the present code if that has the same call, with the same variables around it.
static void get_frame(Reader *reader, SavedFrame *frame, int values, int *count) {
    SavedClosure closure;
    get_closure(reader, &closure);
    const Prototype *now = closure.function->now;
    SourcePlace place = get_place(reader);
    int old_site = get_below(reader, INT32_MAX), line = get_below(reader, INT32_MAX);
    uint64_t layout = get(reader);
    int registers = get_values(reader, values, count, MAX_REGISTERS);
    frame->varargs = get_values(reader, values, count, LUAI_MAXSTACK);

    uint8_t uses[MAX_REGISTERS];
    frame->site = now ? dio_place_match(place, place_of_site, now, now->sites.count) : -1;
    bool fits = frame->site >= 0 && site_register_count(now, frame->site) == registers &&
                dio_site_registers(now, frame->site, uses) == layout &&
                has_cells_for(reader, &closure, now);
    for (int i = get_below(reader, MAX_REGISTERS); i > 0; i--) {
        int index = get_below(reader, registers);
        const uint8_t *bytes = (const uint8_t *)get_bytes(reader, 4).start;
        uint32_t cell = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                        (uint32_t)bytes[3] << 24;
        if (!cell)
            continue;
        require(reader, cell < (uint32_t)reader->entries.count &&
                            reader->entries.items[cell].kind == ENTRY_CELL);
        fits = fits && (uses[index] & USE_CAPTURED);
        push_or_raise(reader->L, &reader->shared,
                      (Join){.closure = frame->first + 1 + index, .entry = (int)cell});
    }
    frame->prototype = fits ? now : closure.function->old;
    frame->site = fits ? frame->site : old_site;
    if (!frame->prototype)
        refuse_edit(reader, closure.function, line, "the wait");
    push_closure(reader, &closure, frame->prototype);
    lua_rawseti(reader->L, values, frame->first);
}

static void get_frames(Reader *reader, lua_State *thread) {
    lua_State *L = reader->L;
    lua_newtable(L);
    int values = lua_gettop(L), count = 0;
    reader->frames.count = reader->shared.count = 0;
    for (int i = get_below(reader, MAX_SAVED_FRAMES); i > 0; i--) {
        SavedFrame frame = {.kind = (FrameKind)get_below(reader, FRAME_KINDS), .first = ++count};
        if (frame.kind == FRAME_SCRIPT) {
            get_frame(reader, &frame, values, &count);
        } else if (frame.kind == FRAME_XPCALL) {
            push_value(reader);
            lua_rawseti(L, values, frame.first);
        }
        push_or_raise(L, &reader->frames, frame);
        script_spend(L, 256);
    }
    dio_frames_rebuild(L, thread, &reader->frames, values);
    for (int i = 0; i < reader->shared.count; i++) {
        lua_rawgeti(L, values, reader->shared.items[i].closure);
        lua_rawseti(L, OBJECTS, reader->shared.items[i].entry);
    }
}

static void get_threads(Reader *reader) {
    lua_State *L = reader->L;
    for (int index; (index = get_entry(reader)); lua_settop(L, CELL_MAKER)) {
        lua_rawgeti(L, OBJECTS, index);
        lua_State *thread = lua_tothread(L, -1);
        require(reader, reader->entries.items[index].kind == ENTRY_THREAD &&
                            lua_status(thread) == LUA_OK && lua_gettop(thread) == 0);
        ThreadStatus status = (ThreadStatus)get_below(reader, THREAD_SUSPENDED + 1);
        if (status == THREAD_SUSPENDED) {
            get_frames(reader, thread);
        } else if (status == THREAD_NEW) {
            push_value(reader);
            lua_xmove(L, thread, 1);
        }
    }
}

// ---- The whole

static int read_all(lua_State *L) {
    Reader *reader = lua_touserdata(L, 1);
    Vm *vm = vm_of(L);
    if (get(reader) != SAVE_VERSION)
        refuse(reader, "the scripts' data is from a newer Diorama");
    vm->labels = (uint32_t)get(reader);
    vm->seeded = get(reader);
    vm->random.state = get(reader);
    int64_t made[LUA_NUMTYPES];
    for (int type = FIRST_SERIAL_TYPE; type <= LAST_SERIAL_TYPE; type++)
        made[type] = get_serial(reader, type);

    luaL_checkstack(L, 2 * LUA_MINSTACK, NULL);
    dio_baseline_push(L);
    lua_newtable(L);
    lua_newtable(L);
    if (luaL_loadstring(L, "local cell; return function() return cell end") != LUA_OK)
        lua_error(L);
    get_entries(reader);
    get_contents(reader);
    get_threads(reader);
    require(reader, reader->at == reader->end);
    join_all(reader);
    for (int type = FIRST_SERIAL_TYPE; type <= LAST_SERIAL_TYPE; type++)
        vm->heap.made[type] = made[type];
    return 0;
}

bool dio_save_read(Vm *vm, Slice bytes, bool is_reload, DioError *error) {
    Reader reader = {.L = vm->main,
                     .at = (const uint8_t *)bytes.start,
                     .end = (const uint8_t *)bytes.start + bytes.size,
                     .baseline = vm->baseline,
                     .is_reload = is_reload};
    bool ok = dio_script_try(vm->main, read_all, &reader, error);
    if (reader.refusal.code && error)
        *error = reader.refusal;
    free(reader.entries.items);
    free(reader.names.items);
    free(reader.joins.items);
    free(reader.frames.items);
    free(reader.shared.items);
    return ok;
}
