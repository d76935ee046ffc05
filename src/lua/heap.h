// A Lua state's memory. It counts what is used, and numbers objects as they are made, which gives
// them an order that does not depend on their addresses.
#pragma once

#include <lua.h>
#include <stdbool.h>
#include <stdint.h>

enum { HEAP_LIMIT_MB = 256, HEAP_SIZE_CLASSES = 17 };

// Zeroed is empty.
typedef struct ScriptHeap {
    size_t used, taken;           // bytes that Lua has, and that have come from the system
    int64_t made[LUA_NUMTYPES];   // objects so far, of each type
    void (*overflow)(void *user); // called at each growth past the limit
    void *user;
    int speed; // of the collector

    void *unused[HEAP_SIZE_CLASSES], *slabs; // linked through their first words
    char *fresh, *fresh_end;                 // what is left of the newest slab
    char *newest_userdata;
    size_t userdata_offset; // from a block's start to what lua_touserdata gives
} ScriptHeap;

// NULL when out of memory.
lua_State *dio_heap_open(ScriptHeap *heap);
void dio_heap_close(ScriptHeap *heap, lua_State *L);

// Sets the collector's pace to suit how much is in use. Call it now and then.
void dio_heap_pace(ScriptHeap *heap, lua_State *L);

#define MAX_SERIAL 0xffffffffffu
#define PERMANENT_LABEL 0xffffffu // the greatest, which marks what is the same in every state

typedef struct ObjectHeader {
    uint64_t serial : 40; // among the objects of its type
    uint64_t label : 24;  // what `tostring` shows for it, or 0 until that is asked
} ObjectHeader;

// NULL if the value at `index` is no object, or is a C function without upvalues. Userdata must
// have no user values.
ObjectHeader *dio_heap_header(lua_State *L, int index);
