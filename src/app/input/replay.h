// A replay is a seed, the game's own options, and each event and stored file with the step that
// took it.
#pragma once

#include "app/store/storage.h"

#include <diorama/input.h>

#include <stdio.h>

enum { MAX_REPLAY_BYTES = 64 << 20 };

// The snapshot that a run starts from. With a size of 0, it starts as the game does.
typedef struct ReplayState {
    int64_t step;
    const uint8_t *bytes;
    size_t size;
} ReplayState;

typedef struct Replay {
    ARRAY(uint8_t) bytes;
    int at;            // reading: the next byte
    int64_t step;      // of the last event written or read
    int64_t last_step; // where the run ended
    uint64_t hash;     // the simulation's hash there, or 0 if the run has not finished
    bool first_format; // reading: see replay.c for what differed then
    ReplayState state; // reading
    DioEvent pointer;  // the pointer's events are stored as moves from the last
    FILE *file;        // writing: open from the first save on
    int saved;         // writing: how many of the bytes are in it
    uint64_t checksum; // writing: of those
    bool broken;       // out of memory or room, or read past the end
} Replay;

typedef struct ReplayStart {
    const char *game;
    int version; // the game's
    uint64_t seed;
    const char *const *arguments; // `argument_count` of them
    int argument_count;
} ReplayStart;

void dio_replay_begin(Replay *replay, const ReplayStart *start, ReplayState state);
void dio_replay_add(Replay *replay, int64_t step, DioEvent event);
void dio_replay_add_file(Replay *replay, int64_t step, StoredFile file);

// Brings the file up to date, by writing only what is new, and leaves it open for more events.
// A save with a hash is the last.
bool dio_replay_save(Replay *replay, int64_t steps, uint64_t hash, const char *path,
                     DioError *error);

void dio_replay_free(Replay *replay);

// Checks the game and version in `start`, and sets its seed. `arguments` has room for the start's
// count, and gets texts that live as long as the replay, or NULLs.
bool dio_replay_load(Replay *replay, const char *path, ReplayStart *start, const char **arguments,
                     DioError *error);

// An event, or if that has a name, a file. Its texts live as long as the replay.
typedef struct ReplayEntry {
    DioEvent event;
    StoredFile file;
} ReplayEntry;

// Passes over all that came before a step.
void dio_replay_skip(Replay *replay, int64_t step);

// The next entry of this step. False when it has no more.
bool dio_replay_next(Replay *replay, int64_t step, ReplayEntry *entry);
