// What is added to a compiled function, for the things that Lua has no setting for:
//
// - A tick at its start and in each loop counts down, and now and then checks the limits. A debug
//   hook would do the same, but slows every instruction.
// - #, ^ and .. go through helpers that give the same result on every run and machine.
// - Around each call it notes which call that is, so that a waiting coroutine can be saved. Its
//   first tick can jump to any of them, so that one can be restored.
//
// The additions use three registers above the function's own, and two upvalues after its own.
#include "lua/compile/chunk.h"

#include <diorama/maths.h>

enum { METAMETHOD_ADD = 6 };

typedef struct Rewriter {
    lua_State *L;
    Prototype *prototype;
    FunctionBody *out;
    int scratch, line;
    int powers;     // seen so far. Each ^ is two: see scan.c
    bool is_square; // the ^ that is half done
    struct Moved {  // for each original instruction, and the end
        int start;  // where what was added before it starts
        int self;
        bool is_loop; // something jumps back to it
    } * moved;
} Rewriter;

// ---- Jumps

// -1 if it does not jump.
static int jump_target(Instruction instruction, int pc) {
    switch (opcode(instruction)) {
    case OP_JMP:
        return pc + 1 + (int)(instruction >> 7) - JUMP_ZERO;
    case OP_FORPREP:
        return pc + 2 + operand_bx(instruction);
    case OP_TFORPREP:
        return pc + 1 + operand_bx(instruction);
    case OP_FORLOOP:
    case OP_TFORLOOP:
        return pc + 1 - operand_bx(instruction);
    default:
        return -1;
    }
}

static void too_large(const Rewriter *rewriter, const char *what) {
    luaL_error(rewriter->L, "%d: this function has too many %s: split it", rewriter->line, what);
}

static void aim(Rewriter *rewriter, int pc, int target) {
    Instruction *jump = &rewriter->out->code.items[pc];
    Opcode op = opcode(*jump);
    int ahead = target - pc - 1;
    int distance = op == OP_FORPREP ? ahead - 1 : op == OP_TFORPREP ? ahead : -ahead;
    rewriter->line = rewriter->out->lines.items[pc];
    if (op == OP_JMP ? rewriter->out->code.count > JUMP_ZERO : distance > MAX_BX)
        too_large(rewriter, "instructions");
    *jump = op == OP_JMP ? OP_JMP | (unsigned)(ahead + JUMP_ZERO) << 7
                         : encode_bx(op, operand_a(*jump), distance);
}

// ---- Additions

static int here(const Rewriter *rewriter) {
    return rewriter->out->code.count;
}

static int emit(Rewriter *rewriter, Instruction instruction) {
    push_or_raise(rewriter->L, &rewriter->out->code, instruction);
    push_or_raise(rewriter->L, &rewriter->out->lines, rewriter->line);
    return here(rewriter) - 1;
}

// Gives a jump to aim, which is taken if the test comes out as its k.
static int emit_jump_if(Rewriter *rewriter, Instruction test) {
    emit(rewriter, test);
    return emit(rewriter, OP_JMP);
}

static void emit_integer(Rewriter *rewriter, int target, int value) {
    emit(rewriter, encode_bx(OP_LOADI, target, value + BX_ZERO));
}

static void emit_add(Rewriter *rewriter, int amount) {
    int scratch = rewriter->scratch;
    emit(rewriter, encode(OP_ADDI, scratch, scratch, amount + SMALL_ZERO, false));
    emit(rewriter, encode(OP_MMBINI, scratch, amount + SMALL_ZERO, METAMETHOD_ADD, false));
}

static int hidden(const Rewriter *rewriter, int which) {
    return rewriter->prototype->upvalues.count + which - 1;
}

// Its arguments follow the first scratch register, which gets its result.
static void emit_helper(Rewriter *rewriter, int helper, int arguments) {
    int scratch = rewriter->scratch;
    emit(rewriter, encode(OP_GETUPVAL, scratch, hidden(rewriter, HIDDEN_HELPERS), 0, false));
    emit(rewriter, encode(OP_GETI, scratch, scratch, helper, false));
    emit(rewriter, encode(OP_CALL, scratch, arguments + 1, 2, false));
}

// The first tick gives a jump to aim at the code that takes commands.
static int emit_tick(Rewriter *rewriter, bool is_first) {
    int scratch = rewriter->scratch, count = hidden(rewriter, HIDDEN_COUNT), to_commands = -1;
    emit(rewriter, encode(OP_GETUPVAL, scratch, count, 0, false));
    emit_add(rewriter, -1);
    int usual = emit_jump_if(rewriter, encode(OP_GTI, scratch, SMALL_ZERO, 0, true));
    emit_helper(rewriter, HELPER_TICK, 0);
    if (is_first)
        to_commands = emit_jump_if(rewriter, encode(OP_LTI, scratch, SMALL_ZERO, 0, true));
    aim(rewriter, usual, emit(rewriter, encode(OP_SETUPVAL, scratch, count, 0, false)));
    return to_commands;
}

// Where the helper gives nothing, the original instructions are left to call a metamethod or raise
// their usual error.
static void emit_operator(Rewriter *rewriter, const Instruction *original, int helper,
                          int operands) {
    int scratch = rewriter->scratch;
    emit(rewriter, encode(OP_MOVE, scratch + 1, operand_b(*original), 0, false));
    if (operands == 2)
        emit(rewriter, encode(OP_MOVE, scratch + 2, operand_c(*original), 0, false));
    emit_helper(rewriter, helper, operands);
    int helped = emit_jump_if(rewriter, encode(OP_TEST, scratch, 0, 0, true));
    for (int i = 0; i < operands; i++)
        emit(rewriter, original[i]);
    int done = emit(rewriter, OP_JMP);
    aim(rewriter, helped, emit(rewriter, encode(OP_MOVE, operand_a(*original), scratch, 0, false)));
    aim(rewriter, done, here(rewriter));
}

// `true ^ b` becomes just b. Lua squares by multiplying, so that needs no help.
static void emit_power(Rewriter *rewriter, const Instruction *original) {
    int target = operand_a(*original), exponent = operand_c(*original);
    bool is_constant = opcode(*original) == OP_POWK;
    if (rewriter->powers++ % 2 == 0) {
        emit(rewriter, is_constant ? encode_bx(OP_LOADK, target, exponent)
                                   : encode(OP_MOVE, target, exponent, 0, false));
        rewriter->is_square =
            is_constant && dio_constant_is_two(rewriter->prototype->constants.items[exponent]);
    } else if (rewriter->is_square) {
        emit(rewriter, original[0]);
        emit(rewriter, original[1]);
    } else {
        emit_operator(rewriter, original, HELPER_POWER, 2);
    }
}

static void emit_concatenation(Rewriter *rewriter, Instruction original) {
    for (int i = operand_a(original); i < operand_a(original) + operand_b(original); i++) {
        int not_nan = emit_jump_if(rewriter, encode(OP_EQ, i, i, 0, true));
        emit_integer(rewriter, rewriter->scratch + 1, i + 1);
        emit_helper(rewriter, HELPER_NAN, 1);
        aim(rewriter, not_nan, here(rewriter));
    }
    emit(rewriter, original);
}

// The note is the call's number from 1, 0 in a tail call, and otherwise nil or -1. It may come
// between a call that leaves any number of results and the instruction that takes them. Only a hook
// that returned would lose their count there, and ours never does.
static void emit_call(Rewriter *rewriter, int pc, int site) {
    const Prototype *prototype = rewriter->prototype;
    emit_integer(rewriter, prototype->parameters, site);
    rewriter->moved[pc].self = emit(rewriter, prototype->original.code.items[pc]);
    if (site > 0)
        emit_integer(rewriter, prototype->parameters, -1);
}

// Returns how many of the original instructions it has dealt with.
static int emit_instruction(Rewriter *rewriter, int pc, int *sites) {
    const Prototype *prototype = rewriter->prototype;
    const Instruction *original = &prototype->original.code.items[pc];
    Opcode op = opcode(*original);
    if (op == OP_POW || op == OP_POWK) {
        emit_power(rewriter, original);
        return 2;
    }
    if (op == OP_LEN)
        emit_operator(rewriter, original, HELPER_LENGTH, 1);
    else if (op == OP_CONCAT)
        emit_concatenation(rewriter, *original);
    else if (op == OP_TAILCALL || (op == OP_CALL && prototype->sites.count))
        emit_call(rewriter, pc, op == OP_CALL ? ++*sites : 0);
    else if (op != OP_SETFIELD || // a table must not become weak behind setmetatable's back
             !slices_equal(dio_constant_text(prototype->constants.items[operand_b(*original)]),
                           slice_of("__mode")))
        emit(rewriter, *original);
    return 1;
}

// ---- Commands. The tick's answer is counted up to zero, once for each.

int dio_command_jump(int site) {
    return site + 1;
}

int dio_command_mark(const Prototype *prototype, int index, int use) {
    int command = prototype->sites.count;
    for (int i = 0; i <= index; i++) {
        command += (prototype->uses[i] & USE_CAPTURED) != 0;
        command += (prototype->uses[i] & USE_CLOSED) && (i < index || use == USE_CLOSED);
    }
    return command;
}

// An `action` of 0 is none.
static void emit_command(Rewriter *rewriter, Instruction action, int then) {
    emit_add(rewriter, 1);
    int other = emit_jump_if(rewriter, encode(OP_EQI, rewriter->scratch, SMALL_ZERO, 0, false));
    if (action)
        emit(rewriter, action);
    aim(rewriter, emit(rewriter, OP_JMP), then);
    aim(rewriter, other, here(rewriter));
}

static void emit_commands(Rewriter *rewriter, int from_tick) {
    const Prototype *prototype = rewriter->prototype;
    int ask_again = here(rewriter), capturer = prototype->children.count;
    emit_helper(rewriter, HELPER_TICK, 1);
    aim(rewriter, from_tick, here(rewriter));
    for (int i = 0; i < prototype->sites.count; i++)
        emit_command(rewriter, 0, rewriter->moved[prototype->sites.items[i].pc].self);
    for (int i = 0; i < MAX_REGISTERS; i++) {
        if (prototype->uses[i] & USE_CAPTURED)
            emit_command(rewriter, encode_bx(OP_CLOSURE, rewriter->scratch + 1, capturer++),
                         ask_again);
        if (prototype->uses[i] & USE_CLOSED)
            emit_command(rewriter, encode(OP_TBC, i, 0, 0, false), ask_again);
    }
    if (capturer > MAX_BX)
        too_large(rewriter, "functions");
    emit(rewriter, encode(OP_RETURN0, 0, 1, 0, false)); // which no command reaches
}

// ---- Registers

// Adds what the instruction at `pc` does with registers to `uses`. With `locals`, the variables
// that are in those registers at some call, it leaves out what it does with other variables.
static void add_uses(const Prototype *prototype, int pc, const LocalVariable **locals,
                     uint8_t *uses) {
    Instruction instruction = prototype->original.code.items[pc];
    Opcode op = opcode(instruction);
    const Prototype *child =
        op == OP_CLOSURE ? prototype->children.items[operand_bx(instruction)] : NULL;
    int count =
        child ? child->upvalues.count : op == OP_TBC || op == OP_TFORPREP || op == OP_FORPREP;
    for (int i = 0; i < count; i++) {
        if (child && !child->upvalues.items[i].in_stack)
            continue;
        int index = child ? child->upvalues.items[i].index
                          : operand_a(instruction) + (op == OP_TFORPREP ? 3 : 0);
        // A local function's scope starts just after its closure is made.
        int late = child && index == operand_a(instruction);
        if (!locals ||
            (locals[index] && locals[index]->start <= pc + late && pc < locals[index]->end))
            uses[index] |= child ? USE_CAPTURED : op == OP_FORPREP ? USE_LOOP : USE_CLOSED;
    }
}

uint32_t dio_site_registers(const Prototype *prototype, int site, uint8_t uses[MAX_REGISTERS]) {
    const FunctionBody *body = &prototype->original;
    int call = prototype->sites.items[site].pc, count = site_register_count(prototype, site);
    const LocalVariable *locals[MAX_REGISTERS] = {0};
    uint64_t hash = (uint64_t)operand_c(body->code.items[call]) << 16 |
                    (uint64_t)prototype->is_vararg << 8 | prototype->parameters;
    for (int i = 0, active = 0; i < body->locals.count && active < count; i++) {
        const LocalVariable *local = &body->locals.items[i];
        if (local->start <= call && call < local->end) {
            locals[active++] = local;
            hash = dio_hash(hash, local->name.start, local->name.size);
        }
    }
    bool renewed[MAX_REGISTERS + 1] = {0}; // by a later constructor
    memset(uses, 0, MAX_REGISTERS);
    for (int pc = 0; pc < body->code.count; pc++) {
        Instruction instruction = body->code.items[pc];
        int index = operand_a(instruction);
        add_uses(prototype, pc, locals, uses);
        renewed[index] |= pc > call && opcode(instruction) == OP_NEWTABLE;
        if (pc > call && opcode(instruction) == OP_SETLIST && !renewed[index])
            uses[index] |= USE_LIST;
    }
    for (int i = 0; i < count; i++)
        hash = dio_hash(hash, &(uint8_t){uses[i] & (uint8_t)~USE_CAPTURED}, 1);
    return (uint32_t)hash;
}

// ---- A whole function

static void emit_body(Rewriter *rewriter) {
    Prototype *prototype = rewriter->prototype;
    const FunctionBody *body = &prototype->original;
    int sites = 0, to_commands = -1;
    for (int pc = 0; pc < body->code.count;) {
        struct Moved *moved = &rewriter->moved[pc];
        rewriter->line = body->lines.items[pc];
        if (pc == prototype->is_vararg) // whose first instruction moves its arguments
            to_commands = emit_tick(rewriter, prototype->sites.count > 0);
        moved->start = here(rewriter);
        if (moved->is_loop)
            emit_tick(rewriter, false);
        moved->self = here(rewriter);
        pc += emit_instruction(rewriter, pc, &sites);
    }
    rewriter->moved[body->code.count].start = here(rewriter);
    if (to_commands >= 0)
        emit_commands(rewriter, to_commands);
}

void dio_prototype_rewrite(lua_State *L, Prototype *prototype) {
    const FunctionBody *body = &prototype->original;
    Rewriter rewriter = {.L = L,
                         .prototype = prototype,
                         .out = &prototype->rewritten,
                         .scratch = prototype->registers,
                         .line = body->lines.items[0]};
    if (prototype->registers + SCRATCH_REGISTERS > MAX_REGISTERS ||
        prototype->upvalues.count + HIDDEN_UPVALUES > MAX_UPVALUES)
        too_large(&rewriter, "variables");
    if (prototype->sites.count > BX_ZERO)
        too_large(&rewriter, "calls");
    size_t size = (size_t)(body->code.count + 1) * sizeof *rewriter.moved;
    struct Moved *moved = rewriter.moved = memset(lua_newuserdatauv(L, size, 0), 0, size);
    for (int pc = 0; pc < body->code.count; pc++) {
        int target = jump_target(body->code.items[pc], pc);
        if (target >= 0 && target <= pc)
            moved[target].is_loop = true;
        if (prototype->sites.count)
            add_uses(prototype, pc, NULL, prototype->uses);
    }
    emit_body(&rewriter);

    for (int pc = 0; pc < body->code.count; pc++) {
        int target = jump_target(body->code.items[pc], pc);
        if (target >= 0) // Lua takes the target of TFORPREP for the loop's call, unseen
            aim(&rewriter, moved[pc].self,
                opcode(body->code.items[pc]) == OP_TFORPREP ? moved[target].self
                                                            : moved[target].start);
    }
    for (int i = 0; i < body->locals.count; i++) {
        LocalVariable local = body->locals.items[i];
        local.start = local.start ? moved[local.start].start : 0;
        local.end = moved[local.end].start;
        push_or_raise(L, &prototype->rewritten.locals, local);
    }
    lua_pop(L, 1);
}
