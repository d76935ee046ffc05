// A script's data as bytes: how it differs from the baseline. The bytes hold no code. A function is
// named by its file and its place there, and so is the call that a coroutine waits in.
//
// Numbers are LEB128, and zigzag if they are signed. The bytes are, in order:
//
//     the version, the count of labels, the script's own random stream, and the serial numbers
//     the entries, each an EntryKind and what it takes to make it, and a 0. They count from 1
//     the contents: an entry and what it holds, and so on to a 0. After an entry of the
//     baseline comes whether it is a table, and then only what has changed
//     the coroutines, in the same way
#pragma once

#include "lua/bytes.h"
#include "lua/script.h"

enum { SAVE_VERSION = 1 };

// "Header" is a serial number, counted from the end of the baseline, and a label. An entry refers
// only to those before it.
typedef enum EntryKind {
    ENTRY_END,
    ENTRY_STRING,    // its length and bytes
    ENTRY_PERMANENT, // its name
    ENTRY_BASELINE,  // the entry of its parent or 0, and its label. In a reload, just its node
    ENTRY_TABLE,     // header. Holds its metatable, and keys and values up to a nil key
    ENTRY_VECTOR,    // x, y, z and header
    ENTRY_CELL,      // holds a value
    ENTRY_FILE,      // its name
    ENTRY_FUNCTION,  // its parent, place, line and upvalues' names. In a reload, its number too
    ENTRY_CLOSURE,   // its function, a cell for each of those names, and header
    ENTRY_THREAD,    // header. Among the coroutines, a ThreadStatus and its function or frames
    ENTRY_GMATCH,    // header. Holds its upvalues
    ENTRY_WRAP,      // the same
} EntryKind;

// An entry follows VALUE_ENTRIES by its number. A table of the baseline may keep its metatable.
enum {
    VALUE_NIL,
    VALUE_FALSE,
    VALUE_TRUE,
    VALUE_INTEGER,
    VALUE_FLOAT,
    VALUE_SAME,
    VALUE_ENTRIES = VALUE_SAME
};

// A frame is its FrameKind, and then for xpcall its handler. For a script's, it is: its function
// and cells; its call's place, index, line and the hash of its registers' uses; its registers and
// its varargs, each counted; and the count of its shared registers, each with its cell in 4 bytes.
typedef enum ThreadStatus { THREAD_DEAD, THREAD_NEW, THREAD_SUSPENDED } ThreadStatus;

enum { FIRST_SERIAL_TYPE = LUA_TTABLE, LAST_SERIAL_TYPE = LUA_TTHREAD };

// `match` is NULL, or for a reload, what dio_baseline_match has given. The error names what cannot
// be saved. Free the bytes either way.
bool dio_save_write(Vm *vm, const int *match, ByteList *bytes, DioError *error);

// Lays them over a state that has only just run its files. That is of no use after a failure.
// Unless they are from a reload, the bytes may be anything.
bool dio_save_read(Vm *vm, Slice bytes, bool is_reload, DioError *error);
