// From a script's text to its chunk. That is done in a Lua state of its own, so that a game's state
// is the same whether or not a file had been compiled before.
#include "base/maths.h"
#include "lua/compile/chunk.h"

#include <diorama/maths.h>

#include <stdio.h>
#include <stdlib.h>

typedef struct Compiler {
    Chunk *chunk;
    Slice text;
    const char *name;
    bool can_be_saved, is_rewriting;
    ScannedText scanned;
    int functions; // that have been given their words
    WordMap counts;
} Compiler;

// ---- Places

int dio_place_match(SourcePlace old, const SourcePlace *(*place_at)(const void *list, int index),
                    const void *list, int count) {
    int in_order = -1, same_text = -1, same_texts = 0;
    for (int i = 0; i < count; i++) {
        const SourcePlace *place = place_at(list, i);
        bool is_in_order = place->index == old.index && place->count == old.count;
        if (place->words != old.words)
            continue;
        if (is_in_order && place->text == old.text)
            return i;
        if (is_in_order)
            in_order = i;
        if (place->text == old.text) {
            same_text = i;
            same_texts++;
        }
    }
    return same_texts == 1 ? same_text : in_order;
}

static uint32_t line_text(const Compiler *compiler, int line) {
    bool exists = line >= 1 && line <= compiler->scanned.lines.count;
    return exists ? compiler->scanned.lines.items[line - 1] : 0;
}

// Saved games hold these hashes, so the way to them must not change.
static uint32_t add_text(uint32_t hash, uint32_t text) {
    return (uint32_t)dio_hash(hash, &text, sizeof text);
}

// Calls and functions are counted apart, in each function.
static uint64_t count_key(const Prototype *owner, bool is_call, const SourcePlace *place) {
    return hash_mix(hash_mix(is_call, (uintptr_t)owner), place->words);
}

static void count_place(lua_State *L, Compiler *compiler, uint64_t key, SourcePlace *place) {
    place->index = dio_words_get(&compiler->counts, key);
    dio_words_set(L, &compiler->counts, key, place->index + 1);
}

static Slice local_name(const FunctionBody *body, int index, int pc) {
    for (int i = 0; i < body->locals.count; i++)
        if (body->locals.items[i].start <= pc && pc < body->locals.items[i].end && index-- == 0)
            return body->locals.items[i].name;
    return slice_of("");
}

// The last name in what is called, as "wait" in dio.wait(1); or none.
static Slice callee_name(const Prototype *prototype, int call) {
    const FunctionBody *body = &prototype->original;
    int pc = call - 1;
    while (pc > 0 && (opcode(body->code.items[pc]) == OP_JMP ||
                      operand_a(body->code.items[pc]) != operand_a(body->code.items[call])))
        pc--;
    Instruction fetch = body->code.items[pc];
    Opcode op = opcode(fetch);
    if (op == OP_GETTABUP || op == OP_GETFIELD || (op == OP_SELF && operand_k(fetch)))
        return dio_constant_text(prototype->constants.items[operand_c(fetch)]);
    if (op == OP_GETUPVAL)
        return prototype->upvalues.items[operand_b(fetch)].name;
    return op == OP_MOVE ? local_name(body, operand_b(fetch), pc) : slice_of("");
}

// Lines that are alike are told apart by the line of the call before.
static void find_sites(lua_State *L, Compiler *compiler, Prototype *prototype) {
    const FunctionBody *body = &prototype->original;
    uint32_t last_text = 0;
    for (int pc = 0; pc < body->code.count; pc++) {
        if (opcode(body->code.items[pc]) != OP_CALL)
            continue;
        Slice name = callee_name(prototype, pc);
        uint32_t text = line_text(compiler, body->lines.items[pc]);
        CallSite site = {{.words = (uint32_t)dio_hash(0, name.start, name.size),
                          .text = add_text(last_text, text)},
                         pc};
        last_text = text;
        count_place(L, compiler, count_key(prototype, true, &site.place), &site.place);
        push_or_raise(L, &prototype->sites, site);
    }
    for (int i = 0; i < prototype->sites.count; i++) {
        SourcePlace *place = &prototype->sites.items[i].place;
        place->count = dio_words_get(&compiler->counts, count_key(prototype, true, place));
    }
}

// The closure is made by the instruction at `pc`.
static void find_file_locals(const Prototype *parent, Prototype *child, int pc) {
    for (int i = 0; i < child->upvalues.count; i++) {
        UpvalueSource *upvalue = &child->upvalues.items[i];
        if (!upvalue->in_stack)
            upvalue->file_local = parent->upvalues.items[upvalue->index].file_local;
        for (int j = 0; upvalue->in_stack && !parent->parent && j < parent->original.locals.count;
             j++) {
            const LocalVariable *local = &parent->original.locals.items[j];
            upvalue->file_local +=
                local->start <= pc + 1 && slices_equal(local->name, upvalue->name);
        }
    }
}

static void finish_function(lua_State *L, Compiler *compiler, Prototype *prototype) {
    if (compiler->can_be_saved && prototype->parent) // a file itself never waits
        find_sites(L, compiler, prototype);
    dio_prototype_rewrite(L, prototype);
    for (int pc = 0; pc < prototype->original.code.count; pc++) {
        Instruction instruction = prototype->original.code.items[pc];
        if (opcode(instruction) != OP_CLOSURE)
            continue;
        Prototype *child = prototype->children.items[operand_bx(instruction)];
        child->place.words = compiler->scanned.functions.items[compiler->functions++];
        for (int line = child->first_line; line <= child->last_line; line++) {
            uint32_t text = line_text(compiler, line);
            child->place.text = text ? add_text(child->place.text, text) : child->place.text;
        }
        count_place(L, compiler, count_key(prototype, false, &child->place), &child->place);
        find_file_locals(prototype, child, pc);
        finish_function(L, compiler, child);
    }
    for (int i = 0; i < prototype->children.count; i++) {
        SourcePlace *place = &prototype->children.items[i]->place;
        place->count = dio_words_get(&compiler->counts, count_key(prototype, false, place));
    }
}

// ---- Compiling

static int keep_dump(lua_State *L, const void *bytes, size_t size, void *dump) {
    dio_bytes_append(L, dump, bytes, size);
    return 0;
}

static void load_text(lua_State *L, const char *text, size_t size, const char *name) {
    if (luaL_loadbufferx(L, text, size, name, "t") != LUA_OK)
        lua_error(L);
}

// The text is first compiled as it is, so that a mistake is told in its author's words.
static int compile(lua_State *L) {
    Compiler *compiler = lua_touserdata(L, 1);
    Chunk *chunk = compiler->chunk;
    const ByteList *marked = &compiler->scanned.marked;
    load_text(L, compiler->text.start, compiler->text.size, compiler->name);
    dio_scan_script(L, compiler->text, &compiler->scanned);
    load_text(L, marked->items, (size_t)marked->count, compiler->name);
    lua_dump(L, keep_dump, &chunk->dump, false);
    dio_chunk_read(L, chunk);
    chunk->main->upvalues.items[0].file_local = INT32_MAX; // _ENV
    compiler->is_rewriting = true;
    finish_function(L, compiler, chunk->main);
    return 0;
}

bool dio_chunk_compile(Chunk *chunk, Slice text, const char *name, bool can_be_saved, char *message,
                       size_t message_size) {
    Compiler compiler = {.chunk = chunk, .text = text, .name = name, .can_be_saved = can_be_saved};
    *chunk = (Chunk){0};
    lua_State *L = luaL_newstate();
    if (!L) {
        snprintf(message, message_size, "out of memory");
        return false;
    }
    lua_pushcfunction(L, compile);
    lua_pushlightuserdata(L, &compiler);
    bool ok = lua_pcall(L, 1, 0, 0) == LUA_OK;
    if (!ok && compiler.is_rewriting)
        snprintf(message, message_size, "%s:%s", name + 1, lua_tostring(L, -1));
    else if (!ok)
        snprintf(message, message_size, "%s", lua_tostring(L, -1));
    lua_close(L);
    free(compiler.scanned.marked.items);
    free(compiler.scanned.lines.items);
    free(compiler.scanned.functions.items);
    free(compiler.counts.slots);
    return ok;
}

static void free_body(FunctionBody *body) {
    free(body->code.items);
    free(body->lines.items);
    free(body->locals.items);
}

static void free_prototype(Prototype *prototype) {
    if (!prototype)
        return;
    for (int i = 0; i < prototype->children.count; i++)
        free_prototype(prototype->children.items[i]);
    free_body(&prototype->original);
    free_body(&prototype->rewritten);
    free(prototype->constants.items);
    free(prototype->upvalues.items);
    free(prototype->children.items);
    free(prototype->sites.items);
    free(prototype);
}

void dio_chunk_free(Chunk *chunk) {
    free_prototype(chunk->main);
    free(chunk->dump.items);
    *chunk = (Chunk){0};
}
