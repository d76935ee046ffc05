// Reading what lua_dump writes, and writing what lua_load reads.
#include "lua/compile/chunk.h"

#include <assert.h>
#include <stdlib.h>

static_assert(LUA_VERSION_NUM == 504, "this is the layout of Lua 5.4");

enum { HEADER_SIZE = 15 + sizeof(lua_Integer) + sizeof(lua_Number) };
enum { TAG_INTEGER = 3, TAG_FLOAT = 19, TAG_SHORT_TEXT = 4, TAG_LONG_TEXT = 20 };

// Each instruction's line is a difference from the last, or this mark and a row of another table.
// Lua's search expects such a row at least this often.
enum { WHOLE_LINE = -128, WHOLE_LINE_GAP = 128 };

Slice dio_constant_text(Slice constant) {
    return *constant.start == TAG_SHORT_TEXT ? (Slice){constant.start + 2, constant.size - 2}
                                             : slice_of("");
}

bool dio_constant_is_two(Slice constant) {
    const lua_Integer two = 2;
    return *constant.start == TAG_INTEGER && memcmp(constant.start + 1, &two, sizeof two) == 0;
}

// ---- Reading

typedef struct DumpReader {
    lua_State *L;
    const char *at, *end;
} DumpReader;

static Slice read_bytes(DumpReader *reader, size_t size) {
    if (size > (size_t)(reader->end - reader->at))
        luaL_error(reader->L, "this build of Lua is not one that Diorama knows");
    reader->at += size;
    return (Slice){reader->at - size, size};
}

static uint8_t read_byte(DumpReader *reader) {
    return (uint8_t)*read_bytes(reader, 1).start;
}

// Seven bits a byte, the highest first. The last byte is marked.
static int read_count(DumpReader *reader) {
    unsigned count = 0, byte;
    do {
        byte = read_byte(reader);
        count = count << 7 | (byte & 127);
    } while (byte < 128);
    return (int)count;
}

static Slice read_text(DumpReader *reader) {
    int size = read_count(reader);
    return read_bytes(reader, size ? (size_t)size - 1 : 0);
}

static void read_constants(DumpReader *reader, Prototype *prototype) {
    const char *first = reader->at;
    for (int count = read_count(reader); count > 0; count--) {
        const char *start = reader->at;
        int tag = read_byte(reader);
        if (tag == TAG_SHORT_TEXT || tag == TAG_LONG_TEXT)
            read_text(reader);
        else if (tag == TAG_INTEGER || tag == TAG_FLOAT)
            read_bytes(reader, tag == TAG_FLOAT ? sizeof(lua_Number) : sizeof(lua_Integer));
        push_or_raise(reader->L, &prototype->constants,
                      (Slice){start, (size_t)(reader->at - start)});
    }
    prototype->constant_bytes = (Slice){first, (size_t)(reader->at - first)};
}

static void read_debugging(DumpReader *reader, Prototype *prototype) {
    Slice differences = read_bytes(reader, (size_t)read_count(reader));
    read_count(reader);
    int line = prototype->first_line;
    for (size_t pc = 0; pc < differences.size; pc++) {
        int difference = ((uint8_t)differences.start[pc] ^ 128) - 128;
        line += difference;
        if (difference == WHOLE_LINE) {
            read_count(reader);
            line = read_count(reader);
        }
        push_or_raise(reader->L, &prototype->original.lines, line);
    }
    for (int count = read_count(reader); count > 0; count--) {
        LocalVariable local = {.name = read_text(reader)};
        local.start = read_count(reader);
        local.end = read_count(reader);
        push_or_raise(reader->L, &prototype->original.locals, local);
    }
    read_count(reader);
    for (int i = 0; i < prototype->upvalues.count; i++)
        prototype->upvalues.items[i].name = read_text(reader);
}

// It is put in `place` at once, so that an error cannot lose it.
static void read_function(DumpReader *reader, Prototype **place, Prototype *parent) {
    lua_State *L = reader->L;
    Prototype *prototype = *place = calloc(1, sizeof *prototype);
    if (!prototype) {
        luaL_error(L, "out of memory");
        return;
    }
    prototype->parent = parent;
    read_text(reader);
    prototype->first_line = read_count(reader);
    prototype->last_line = read_count(reader);
    prototype->parameters = read_byte(reader);
    prototype->is_vararg = read_byte(reader);
    prototype->registers = read_byte(reader);
    for (int count = read_count(reader); count > 0; count--) {
        Instruction instruction;
        memcpy(&instruction, read_bytes(reader, sizeof instruction).start, sizeof instruction);
        push_or_raise(L, &prototype->original.code, instruction);
    }
    read_constants(reader, prototype);
    for (int count = read_count(reader); count > 0; count--) {
        const uint8_t *bytes = (const uint8_t *)read_bytes(reader, 3).start;
        push_or_raise(L, &prototype->upvalues,
                      (UpvalueSource){.in_stack = bytes[0], .index = bytes[1], .kind = bytes[2]});
    }
    for (int i = 0, count = read_count(reader); i < count; i++) {
        push_or_raise(L, &prototype->children, NULL);
        read_function(reader, &prototype->children.items[i], prototype);
    }
    read_debugging(reader, prototype);
}

void dio_chunk_read(lua_State *L, Chunk *chunk) {
    DumpReader reader = {L, chunk->dump.items, chunk->dump.items + chunk->dump.count};
    chunk->header = read_bytes(&reader, HEADER_SIZE);
    read_byte(&reader);
    read_function(&reader, &chunk->main, NULL);
}

// ---- Writing

static void write_byte(luaL_Buffer *out, int byte) {
    luaL_addchar(out, (char)byte);
}

static void write_count(luaL_Buffer *out, int count) {
    for (int shift = 28; shift > 0; shift -= 7)
        if (count >> shift)
            write_byte(out, count >> shift & 127);
    write_byte(out, (count & 127) | 128);
}

// One with no start is Lua's "none", for which a function takes its parent's file.
static void write_text(luaL_Buffer *out, Slice text) {
    write_count(out, text.start ? (int)text.size + 1 : 0);
    luaL_addlstring(out, text.start, text.size);
}

static void write_code(luaL_Buffer *out, const Instruction *code, int count) {
    write_count(out, count);
    luaL_addlstring(out, (const char *)code, (size_t)count * sizeof *code);
}

static void write_upvalue(luaL_Buffer *out, int in_stack, int index, int kind) {
    write_byte(out, in_stack);
    write_byte(out, index);
    write_byte(out, kind);
}

static void write_zeros(luaL_Buffer *out, int counts) {
    while (counts-- > 0)
        write_count(out, 0);
}

// The start of a function of our own, as far as its constants.
static void write_stub(luaL_Buffer *out, int registers, const Instruction *code, int count) {
    write_zeros(out, 3);
    write_byte(out, 0);
    write_byte(out, 0);
    write_byte(out, registers);
    write_code(out, code, count);
    write_zeros(out, 1);
}

// A function that does nothing but share one of its parent's registers.
static void write_capturer(luaL_Buffer *out, int index) {
    const Instruction code[] = {encode(OP_RETURN0, 0, 1, 0, false)};
    write_stub(out, 2, code, COUNT_OF(code));
    write_count(out, 1);
    write_upvalue(out, true, index, 0);
    write_zeros(out, 5);
}

static int line_difference(const FunctionBody *body, int pc) {
    int difference = pc % WHOLE_LINE_GAP ? body->lines.items[pc] - body->lines.items[pc - 1] : 128;
    return abs(difference) < 128 ? difference : WHOLE_LINE;
}

static void write_debugging(luaL_Buffer *out, const Prototype *prototype) {
    const FunctionBody *body = &prototype->rewritten;
    int whole_lines = 0;
    write_count(out, body->lines.count);
    for (int pc = 0; pc < body->lines.count; pc++) {
        write_byte(out, line_difference(body, pc));
        whole_lines += line_difference(body, pc) == WHOLE_LINE;
    }
    write_count(out, whole_lines);
    for (int pc = 0; pc < body->lines.count; pc++) {
        if (line_difference(body, pc) == WHOLE_LINE) {
            write_count(out, pc);
            write_count(out, body->lines.items[pc]);
        }
    }
    write_count(out, body->locals.count);
    for (int i = 0; i < body->locals.count; i++) {
        write_text(out, body->locals.items[i].name);
        write_count(out, body->locals.items[i].start);
        write_count(out, body->locals.items[i].end);
    }
    write_count(out, prototype->upvalues.count + HIDDEN_UPVALUES);
    for (int i = 0; i < prototype->upvalues.count + HIDDEN_UPVALUES; i++)
        write_text(out, i < prototype->upvalues.count ? prototype->upvalues.items[i].name
                                                      : slice_of("(hidden)"));
}

// The outermost function has the `name`, and takes each upvalue from a register of its own.
static void write_function(luaL_Buffer *out, const Prototype *prototype, Slice name) {
    write_text(out, name);
    write_count(out, prototype->first_line);
    write_count(out, prototype->number); // as its last line, by which a closure can be known
    write_byte(out, prototype->parameters);
    write_byte(out, prototype->is_vararg);
    write_byte(out, prototype->registers + SCRATCH_REGISTERS);
    write_code(out, prototype->rewritten.code.items, prototype->rewritten.code.count);
    luaL_addlstring(out, prototype->constant_bytes.start, prototype->constant_bytes.size);

    int own = prototype->upvalues.count;
    write_count(out, own + HIDDEN_UPVALUES);
    for (int i = 0; i < own + HIDDEN_UPVALUES; i++) {
        const UpvalueSource *upvalue = i < own ? &prototype->upvalues.items[i] : NULL;
        if (name.start)
            write_upvalue(out, true, i, 0);
        else if (upvalue)
            write_upvalue(out, upvalue->in_stack, upvalue->index, upvalue->kind);
        else
            write_upvalue(out, false, prototype->parent->upvalues.count + i - own, 0);
    }

    int captured = 0;
    for (int i = 0; i < MAX_REGISTERS; i++)
        captured += prototype->uses[i] & USE_CAPTURED;
    write_count(out, prototype->children.count + captured);
    for (int i = 0; i < prototype->children.count; i++)
        write_function(out, prototype->children.items[i], (Slice){0});
    for (int i = 0; i < MAX_REGISTERS; i++)
        if (prototype->uses[i] & USE_CAPTURED)
            write_capturer(out, i);
    write_debugging(out, prototype);
}

void dio_chunk_push_dump(lua_State *L, const Chunk *chunk, const Prototype *prototype,
                         const char *name) {
    int upvalues = prototype->upvalues.count + HIDDEN_UPVALUES;
    luaL_Buffer out;
    luaL_buffinit(L, &out);
    luaL_addlstring(&out, chunk->header.start, chunk->header.size);
    if (prototype == chunk->main) {
        write_byte(&out, upvalues);
        write_function(&out, prototype, slice_of(name));
    } else {
        const Instruction code[] = {encode_bx(OP_CLOSURE, 0, 0), encode(OP_RETURN, 0, 2, 0, true)};
        write_byte(&out, 0);
        write_stub(&out, upvalues, code, COUNT_OF(code));
        write_zeros(&out, 1);
        write_count(&out, 1);
        write_function(&out, prototype, slice_of(name));
        write_zeros(&out, 4);
    }
    luaL_pushresult(&out);
}
