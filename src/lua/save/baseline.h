// What a game's files have made by the time they have all been run. Running them again makes it
// again, so a snapshot holds only what differs, and refers to these objects by the way to them.
// That is also why an edit takes effect: whatever the game has not changed comes from the new text.
#pragma once

#include "lua/bytes.h"
#include "lua/script.h"

// An object, or a variable that closures share, which is called a cell here. Node 0 is the root.
typedef struct BaseNode {
    int parent, label; // the first way to it that was found; the label is an offset in `labels`
    int variable;      // a cell at the top of a file that holds it, for a friendlier name
    int upvalue;       // for a cell, which of its closure's it is; else 0
    int type;          // Lua's, or LUA_TNONE for a cell
    bool is_volatile;
} BaseNode;

typedef struct BaseEdge {
    int parent, label, child;
} BaseEdge;

// The parts of the table that dio_baseline_push gives, each by node.
enum {
    BASE_OBJECTS = 1, // for a cell, its closure
    BASE_CONTENTS,    // a copy of a table, or a cell's value
    BASE_METATABLES,
};

struct Baseline {
    ARRAY(BaseNode) nodes;
    ARRAY(BaseEdge) edges;
    ByteList labels; // such as ".speed" and "[3]", each ending in a zero
    WordMap by_address, by_edge;
    int64_t made[LUA_NUMTYPES];
};

// Fills vm->baseline.
void dio_baseline_take(lua_State *L);
void dio_baseline_destroy(Baseline *baseline);

// Pushes its three tables.
void dio_baseline_push(lua_State *L);

// The node that a label leads to from another, or 0.
int dio_baseline_follow(const Baseline *baseline, int parent, Slice label);

// For each node of `old`, the same one in `now`, or 0. NULL when out of memory; free it.
int *dio_baseline_match(const Baseline *old, const Baseline *now);

// Pushes the label by which the root leads to a closure's upvalue, if that is a file's own local.
bool dio_push_file_local(lua_State *L, const Prototype *prototype, int upvalue);

// Pushes the label for the key at `index`, and returns it.
const char *dio_push_key_label(lua_State *L, int index);

// Pushes the way to an object or cell as the game is now, such as "enemies[3].path". It is slow.
const char *dio_push_way_to(lua_State *L, const void *address);

// ---- Walking over a game's data

// Pushes one of the tables from which all of it is reached, and returns its label.
enum { LAST_ROOT = 4 };
const char *dio_push_root(lua_State *L, int which);

// Whether the value has an identity, and is not permanent.
static inline bool is_game_object(lua_State *L, int index) {
    const ObjectHeader *header = lua_type(L, index) < LUA_TTABLE ? NULL : dio_heap_header(L, index);
    return header && header->label != PERMANENT_LABEL;
}

// Such an object changes in ways that cannot be compared, so it is always saved whole.
static inline bool is_volatile(lua_State *L, int index) {
    return (lua_isthread(L, index) || lua_iscfunction(L, index)) && is_game_object(L, index);
}

// Pushes the value of one of a script function's own upvalues, and returns its name, or NULL.
static inline const char *push_upvalue(lua_State *L, int function, int upvalue) {
    const char *name = lua_iscfunction(L, function) ? NULL : lua_getupvalue(L, function, upvalue);
    if (name && *name == '(')
        lua_pop(L, 1);
    return name && *name != '(' ? name : NULL;
}
