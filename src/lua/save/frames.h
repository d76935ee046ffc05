// The calls that a suspended coroutine is in: reading them, and making a new coroutine be in them.
//
// A new one really calls each function in turn. The function's first tick (see compile/rewrite.c)
// has its registers set, and then jumps to the call that it was waiting in.
#pragma once

#include "lua/source.h"

enum { MAX_SAVED_FRAMES = 1000 };

typedef enum FrameKind { FRAME_SCRIPT, FRAME_PCALL, FRAME_XPCALL, FRAME_KINDS } FrameKind;

typedef struct SavedFrame {
    FrameKind kind;
    const Prototype *prototype;
    int site;
    int level; // when reading one, as for lua_getstack
    // When making one: where its function or xpcall's handler is in the list of values. Its
    // registers follow, and then its varargs.
    int first, varargs;
} SavedFrame;

typedef ARRAY(SavedFrame) SavedFrames;

// The outermost first. Returns NULL, or pushes and returns why it cannot be saved.
const char *dio_frames_read(lua_State *L, lua_State *thread, SavedFrames *frames);

// Pushes one of a frame's values: 0 for its function, from 1 for its registers, and from -1 for
// its varargs. False if there is none.
bool dio_frames_push(lua_State *L, lua_State *thread, int level, int index);

// Pops a value into a register, from 1.
void dio_frames_set(lua_State *L, lua_State *thread, int level, int index);

// Leaves a new thread suspended in these frames, or raises an error. In the list at `values`, each
// register that a closure may share is replaced by a closure whose first upvalue it is.
void dio_frames_rebuild(lua_State *L, lua_State *thread, const SavedFrames *frames, int values);

int dio_frames_next_command(lua_State *L); // the tick, meanwhile

void dio_frames_open(lua_State *L);
