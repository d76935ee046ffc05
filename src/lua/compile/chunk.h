// A compiled script. Lua compiles it, and we read what lua_dump gives, add to the code, and hand it
// back to lua_load. The layout of that dump is the same in every release of Lua 5.4. No code that
// has not come from Lua's own compiler in this process is ever read.
#pragma once

#include "lua/bytes.h"
#include "lua/script.h"

// ---- Instructions. These are the ones that are looked for or added.

typedef uint32_t Instruction;

// clang-format off
typedef enum Opcode {
    OP_MOVE = 0, OP_LOADI = 1, OP_LOADK = 3, OP_GETUPVAL = 9, OP_SETUPVAL = 10, OP_GETTABUP = 11,
    OP_GETI = 13, OP_GETFIELD = 14, OP_SETFIELD = 18, OP_NEWTABLE = 19, OP_SELF = 20, OP_ADDI = 21,
    OP_POWK = 26, OP_POW = 38, OP_MMBINI = 47, OP_LEN = 52, OP_CONCAT = 53, OP_TBC = 55,
    OP_JMP = 56, OP_EQ = 57, OP_EQI = 61, OP_LTI = 62, OP_GTI = 64, OP_TEST = 66, OP_CALL = 68,
    OP_TAILCALL = 69, OP_RETURN = 70, OP_RETURN0 = 71, OP_FORLOOP = 73, OP_FORPREP = 74,
    OP_TFORPREP = 75, OP_TFORLOOP = 77, OP_SETLIST = 78, OP_CLOSURE = 79,
} Opcode;

enum { MAX_REGISTERS = 255, MAX_UPVALUES = 255, MAX_BX = (1 << 17) - 1 };
enum { SMALL_ZERO = 127, BX_ZERO = MAX_BX / 2, JUMP_ZERO = (1 << 24) - 1 }; // of signed operands

static inline Opcode opcode(Instruction i) { return (Opcode)(i & 127); }
static inline int operand_a(Instruction i) { return (int)(i >> 7 & 255); }
static inline int operand_b(Instruction i) { return (int)(i >> 16 & 255); }
static inline int operand_c(Instruction i) { return (int)(i >> 24); }
static inline bool operand_k(Instruction i) { return i >> 15 & 1; }
static inline int operand_bx(Instruction i) { return (int)(i >> 15); }
// clang-format on

static inline Instruction encode(Opcode op, int a, int b, int c, bool k) {
    return op | (unsigned)a << 7 | (unsigned)k << 15 | (unsigned)b << 16 | (unsigned)c << 24;
}

static inline Instruction encode_bx(Opcode op, int a, int bx) {
    return op | (unsigned)a << 7 | (unsigned)bx << 15;
}

// ---- Functions

// Where a function is among those beside it, or a call in its function, in terms that outlast most
// edits of the file.
typedef struct SourcePlace {
    uint32_t words;   // a hash of the names that introduce it, or of the one that it calls
    uint32_t text;    // and of all its text, but for spaces and comments
    int index, count; // among those with the same words
} SourcePlace;

// A call, in which a coroutine may be waiting.
typedef struct CallSite {
    SourcePlace place;
    int pc;
} CallSite;

typedef struct LocalVariable {
    Slice name;
    int start, end; // the instructions in which it is in scope
} LocalVariable;

typedef struct UpvalueSource {
    Slice name;
    uint8_t in_stack, index, kind;
    int file_local; // if it is one at the top of the file, which of that name, from 1; else 0
} UpvalueSource;

typedef struct FunctionBody {
    ARRAY(Instruction) code;
    ARRAY(int) lines;
    ARRAY(LocalVariable) locals;
} FunctionBody;

// What a register is for, in a function or at one of its calls.
enum {
    USE_CAPTURED = 1, // a closure may share it
    USE_CLOSED = 2,   // it is to be closed
    USE_LOOP = 4,     // it and the next two count a `for`
    USE_LIST = 8,     // it is a table whose constructor has yet to store items
};

// After its own upvalues, every function has these two: see rewrite.c.
enum { HIDDEN_COUNT = 1, HIDDEN_HELPERS, HIDDEN_UPVALUES = HIDDEN_HELPERS };
enum { HELPER_TICK = 1, HELPER_LENGTH, HELPER_POWER, HELPER_NAN, SCRATCH_REGISTERS = 3 };

struct Prototype {
    SourceFile *file; // NULL for what `load` has compiled
    Prototype *parent;
    int number; // from 1, in its Script; 0 if it has no file
    SourcePlace place;

    int first_line, last_line;
    uint8_t parameters, is_vararg, registers;
    FunctionBody original, rewritten;
    Slice constant_bytes;
    ARRAY(Slice) constants; // each with its tag
    ARRAY(UpvalueSource) upvalues;
    ARRAY(Prototype *) children;
    ARRAY(CallSite) sites;
    uint8_t uses[MAX_REGISTERS]; // USE_CAPTURED and USE_CLOSED, anywhere in it
};

typedef struct Chunk {
    ByteList dump; // which the slices point into
    Slice header;
    Prototype *main;
} Chunk;

// ---- compile.c

// False, with "name:line: cause", for a mistake. Free the chunk either way.
bool dio_chunk_compile(Chunk *chunk, Slice text, const char *name, bool can_be_saved, char *message,
                       size_t message_size);
void dio_chunk_free(Chunk *chunk);

// Which of `count` places is the one that was `old`; or -1.
int dio_place_match(SourcePlace old, const SourcePlace *(*place_at)(const void *list, int index),
                    const void *list, int count);

// ---- scan.c

typedef struct ScannedText {
    ByteList marked;           // the text, with the additions that rewrite.c relies on
    ARRAY(uint32_t) lines;     // a hash of the text of each, from line 1
    ARRAY(uint32_t) functions; // the words of each, in the order of their keywords
} ScannedText;

// The text must be free of syntax errors.
void dio_scan_script(lua_State *L, Slice text, ScannedText *scanned);

// ---- dump.c

void dio_chunk_read(lua_State *L, Chunk *chunk);

// Pushes what lua_load takes. For a nested function, that is a chunk which returns a closure of
// it, with upvalues of its own.
void dio_chunk_push_dump(lua_State *L, const Chunk *chunk, const Prototype *prototype,
                         const char *name);

Slice dio_constant_text(Slice constant); // empty unless it is a short text
bool dio_constant_is_two(Slice constant);

// ---- rewrite.c

void dio_prototype_rewrite(lua_State *L, Prototype *prototype);

// A function that is being restored asks its first tick what to do. The answer is minus one of
// these. `use` is USE_CAPTURED, to hand over a closure of that register, or USE_CLOSED.
int dio_command_jump(int site);
int dio_command_mark(const Prototype *prototype, int index, int use);

// What each register below a call is for. Returns a hash of that and of their names.
uint32_t dio_site_registers(const Prototype *prototype, int site, uint8_t uses[MAX_REGISTERS]);

static inline int site_register_count(const Prototype *prototype, int site) {
    return operand_a(prototype->original.code.items[prototype->sites.items[site].pc]);
}
