// Text into values, and the `key=value` pairs that describe a thing in any level format.
#pragma once

#include "base/text.h"
#include "level/loader.h"

// The values that a number may take, ends included.
typedef struct Range {
    float low, high;
    bool whole;
} Range;

#define ANY_NUMBER ((Range){-1e6f, 1e6f, false})
#define FROM_ZERO ((Range){0, 1e6f, false})
#define ABOVE_ZERO ((Range){1e-6f, 1e6f, false})
#define FRACTION ((Range){0, 1, false})
#define WHOLE(low, high) ((Range){low, high, true})

// Each of these reports text that is wrong for `what`, and leaves the value as it was.
bool dio_parse_number(Loader *loader, const char *what, const char *text, Range range,
                      float *value);
bool dio_parse_switch(Loader *loader, const char *what, const char *text, bool *value);

// `words` is as "first, room", and `index` counts along it.
bool dio_parse_choice(Loader *loader, const char *what, const char *text, const char *words,
                      int *index);

// Of a row of a table, and of the keys of one thing that have a prefix such as "loop.".
enum { MAX_KEYS = 128 };

typedef struct KeyValue {
    const char *name, *value; // both live as long as the level
    FilePlace place;          // where it is written, if that is not where its owner is
    const char *fault;        // why the value cannot serve, to report in place of taking it
    const char *origin;       // the file that a path counts from, if that is not its place's
    bool taken;
} KeyValue;

// Keys that mean something only beside another. `names` is as "speed, wait".
typedef struct KeyNeed {
    const char *names, *need;
} KeyNeed;

// Readers take the keys that they know, and what is left over is unknown. Taking a key makes it the
// loader's place.
typedef struct Keys {
    Loader *loader;
    FilePlace place; // of their owner; none where each key is on the loader's line anyway
    KeyValue *items; // `few`, or kept memory
    int count, capacity, prefixed_count;
    KeyValue few[MAX_KEYS];
    const char *known[MAX_KEYS]; // those asked for, to list in a message
    bool given[MAX_KEYS];        // whether each of those was there
    int known_count;
    uint64_t known_hashes; // a bit for each, which spares most searches of `known`
    KeyNeed needs[4];      // that are not met
    int need_count;
    bool shared; // with the game, which gets those that are not taken, as in Tiled
} Keys;

void dio_keys_clear(Keys *keys, Loader *loader);
void dio_keys_add(Keys *keys, KeyValue key);
void dio_keys_remove(Keys *keys, const char *name);

// A key without taking it, or NULL.
const KeyValue *dio_find_key(const Keys *keys, const char *name);

// Says why the keys in `names` are not taken, for the message if one is there: `need` is as "needs
// move= on its row".
void dio_keys_need(Keys *keys, const char *names, const char *need);

// Warns that these keys are left to the game. `remedy` says what would give them to the engine.
void dio_keys_leave(Keys *keys, const char *names, const char *remedy);

// These are for once the keys have been taken. The first tells whether a name was asked for. The
// second gives the name that was, and that one left over was probably meant to be, or NULL.
bool dio_keys_know(const Keys *keys, const char *name, size_t length);
const char *dio_keys_suggest(const Keys *keys, const char *name);
void dio_keys_report_unknown(const Keys *keys);

// The key's value, or NULL.
const char *dio_take(Keys *keys, const char *name);

// Takes the key at `index` if it has the form, such as "game.KEY", and gives it without the part up
// to the dot.
bool dio_take_prefixed(Keys *keys, const char *form, int index, DioProperty *property);

// Each of these changes the value, and returns true, only if the key is there and right.
bool dio_take_text(Keys *keys, const char *name, const char **value);
bool dio_take_number(Keys *keys, const char *name, Range range, float *value);
bool dio_take_switch(Keys *keys, const char *name, bool *value);
bool dio_take_color(Keys *keys, const char *name, DioColor *value);
bool dio_take_choice(Keys *keys, const char *name, const char *words, int *index);

// Two numbers, with spaces or an x between.
bool dio_take_pair(Keys *keys, const char *name, Range range, DioVec2 *value);
