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

enum { MAX_KEYS = 128 };

typedef struct KeyValue {
    const char *name, *value; // both live as long as the level
    bool taken;
} KeyValue;

// Readers take the keys that they know, and what is left over is unknown.
typedef struct Keys {
    Loader *loader;
    KeyValue items[MAX_KEYS];
    int count;
    const char *known[MAX_KEYS]; // those asked for, to list in a message
    int known_count;
} Keys;

void dio_keys_clear(Keys *keys, Loader *loader);
void dio_keys_add(Keys *keys, const char *name, const char *value);
void dio_keys_replace(Keys *keys, const char *name, const char *value); // or adds it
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

// Two numbers, with spaces or an x between.
bool dio_take_pair(Keys *keys, const char *name, Range range, DioVec2 *value);
