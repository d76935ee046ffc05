#include "lua/heap.h"

#include <stdlib.h>
#include <string.h>

// Every block starts with room for an ObjectHeader. Small ones are cut from slabs, since a step
// may make and drop thousands of vectors.
enum { HEADER = sizeof(ObjectHeader), GRAIN = 16, SLAB = 64 << 10, MB = 1 << 20 };

#if defined(__has_feature)
#define SANITIZED __has_feature(address_sanitizer)
#elif defined(__SANITIZE_ADDRESS__)
#define SANITIZED 1
#else
#define SANITIZED 0
#endif

static size_t size_class(size_t size) {
    return (size + HEADER + GRAIN - 1) / GRAIN;
}

static bool is_small(size_t size) {
    return !SANITIZED && size_class(size) < HEAP_SIZE_CLASSES; // a sanitizer must see each block
}

// Passing the limit ends in an ordinary error, with its line, at the script's next instruction.
// Only large blocks are ever refused, so C code can push a few values with no protection.
static char *take(ScriptHeap *heap, size_t size) {
    const size_t limit = (size_t)HEAP_LIMIT_MB * MB;
    bool is_far_past = size > 2 * limit || heap->taken > 4 * limit - size;
    if (is_far_past || heap->used + size > limit)
        heap->overflow(heap->user);
    char *block = is_far_past && size > MB ? NULL : malloc(size + HEADER);
    heap->taken += block ? size : 0;
    return block;
}

static char *take_small(ScriptHeap *heap, size_t class) {
    char *block = heap->unused[class];
    if (block) {
        memcpy(&heap->unused[class], block, sizeof(void *));
        return block;
    }
    if ((size_t)(heap->fresh_end - heap->fresh) < class * GRAIN) {
        char *slab = take(heap, SLAB);
        if (!slab)
            return NULL;
        memcpy(slab, &heap->slabs, sizeof(void *));
        heap->slabs = slab;
        heap->fresh = slab + GRAIN;
        heap->fresh_end = slab + SLAB;
    }
    block = heap->fresh;
    heap->fresh += class * GRAIN;
    return block;
}

static void give_back(ScriptHeap *heap, char *block, size_t size) {
    heap->used -= size;
    if (is_small(size)) {
        memcpy(block, &heap->unused[size_class(size)], sizeof(void *));
        heap->unused[size_class(size)] = block;
    } else {
        heap->taken -= size;
        free(block);
    }
}

// For a new object, Lua passes its type as `old_size`.
static void *allocate(void *user, void *old, size_t old_size, size_t size) {
    ScriptHeap *heap = user;
    char *block = NULL;
    if (size) {
        block = is_small(size) ? take_small(heap, size_class(size)) : take(heap, size);
        if (!block)
            return NULL;
        block += HEADER;
        heap->used += size;
    }
    if (old) {
        if (block)
            memcpy(block, old, size < old_size ? size : old_size);
        give_back(heap, (char *)old - HEADER, old_size);
    } else if (block && old_size < LUA_NUMTYPES) {
        ((ObjectHeader *)(void *)block)[-1] =
            (ObjectHeader){.serial = (uint64_t)++heap->made[old_size] & MAX_SERIAL};
        if (old_size == LUA_TUSERDATA)
            heap->newest_userdata = block;
    }
    return block;
}

lua_State *dio_heap_open(ScriptHeap *heap) {
    lua_State *L = lua_newstate(allocate, heap);
    if (L) {
        char *contents = lua_newuserdatauv(L, 1, 0);
        heap->userdata_offset = (size_t)(contents - heap->newest_userdata);
        lua_pop(L, 1);
    }
    return L;
}

void dio_heap_close(ScriptHeap *heap, lua_State *L) {
    if (L)
        lua_close(L);
    while (heap->slabs) {
        void *slab = heap->slabs;
        memcpy(&heap->slabs, slab, sizeof(void *));
        free(slab);
    }
}

// A small heap is collected by generations, which keeps a step's garbage in the processor's cache.
// That stops now and then for a whole collection, so a heap that has once been larger goes by
// turns. At Lua's own speed of 100 a whole cycle falls within one step. At 1 it is spread over
// many, and memory grows to about four times what is alive. Nearer the limit, it is memory that is
// spared.
void dio_heap_pace(ScriptHeap *heap, lua_State *L) {
    enum { BYTES_A_TURN_LOG2 = 10, BY_GENERATIONS = -1, SMALL = 3 * MB / 2 };
    if (heap->speed <= 0 && heap->used < SMALL) {
        if (heap->speed != BY_GENERATIONS)
            lua_gc(L, LUA_GCGEN, 20, 100);
        heap->speed = BY_GENERATIONS;
        return;
    }
    int speed = heap->used < (size_t)HEAP_LIMIT_MB / 2 * MB ? 1 : 16;
    if (speed != heap->speed)
        lua_gc(L, LUA_GCINC, speed == 1 ? 200 : 120, speed, BYTES_A_TURN_LOG2);
    heap->speed = speed;
}

static bool is_light_function(lua_State *L, int index) {
    if (!lua_iscfunction(L, index))
        return false;
    return !lua_upvalueid(L, index, 1);
}

ObjectHeader *dio_heap_header(lua_State *L, int index) {
    char *block = (char *)lua_topointer(L, index);
    void *heap;
    switch (lua_type(L, index)) {
    case LUA_TTABLE:
        break;
    case LUA_TFUNCTION:
        if (is_light_function(L, index))
            return NULL;
        break;
    case LUA_TTHREAD:
        block = lua_getextraspace(lua_tothread(L, index));
        break;
    case LUA_TUSERDATA:
        lua_getallocf(L, &heap);
        block -= ((ScriptHeap *)heap)->userdata_offset;
        break;
    default:
        return NULL;
    }
    return (ObjectHeader *)(void *)block - 1;
}
