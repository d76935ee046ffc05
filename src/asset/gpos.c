// Places in the table are byte offsets from its start. What lies past its end reads as 0.
#include "asset/gpos.h"

#include "base/array.h"

enum { PAIR_LOOKUP = 2, EXTENSION_LOOKUP = 9 };
enum { X_PLACEMENT = 1, X_ADVANCE = 4 }; // bits of a value's format

// These bound the time that a damaged font can take. Real ones have far fewer.
enum { MAX_SUBTABLES = 256, MAX_FEATURE_LOOKUPS = 256 };

static uint32_t word(Bytes table, uint64_t at) {
    return at + 2 <= table.size ? (uint32_t)table.data[at] << 8 | table.data[at + 1] : 0;
}

// Follows the offset in a field of the part that starts at `part`.
static uint64_t follow(Bytes table, uint64_t part, uint64_t field) {
    uint32_t offset = word(table, part + field);
    return offset ? part + offset : table.size;
}

// After a count at `list` come records of `size` bytes, in order of the glyph that each starts
// with. Gives the last that does not start after `glyph`, or 0.
static uint64_t search(Bytes table, uint64_t list, uint64_t size, uint32_t glyph) {
    uint32_t low = 0, high = word(table, list);
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (word(table, list + 2 + middle * size) <= glyph)
            low = middle + 1;
        else
            high = middle;
    }
    return low ? list + 2 + (low - 1) * size : 0;
}

// The record of first glyph, last glyph and value that has the glyph, or 0.
static uint64_t find_range(Bytes table, uint64_t list, uint32_t glyph) {
    uint64_t range = search(table, list, 6, glyph);
    return range && glyph <= word(table, range + 2) ? range : 0;
}

// Or -1.
static int coverage_index(Bytes table, uint64_t coverage, uint32_t glyph) {
    if (word(table, coverage) == 1) {
        uint64_t found = search(table, coverage + 2, 2, glyph);
        return found && word(table, found) == glyph ? (int)(found - coverage - 4) / 2 : -1;
    }
    uint64_t range = find_range(table, coverage + 2, glyph);
    return range ? (int)(word(table, range + 4) + glyph - word(table, range)) : -1;
}

static uint32_t class_of(Bytes table, uint64_t classes, uint32_t glyph) {
    if (word(table, classes) == 1) {
        uint32_t index = glyph - word(table, classes + 2);
        return index < word(table, classes + 4) ? word(table, classes + 6 + 2 * (uint64_t)index)
                                                : 0;
    }
    uint64_t range = find_range(table, classes + 2, glyph);
    return range ? word(table, range + 4) : 0;
}

// A value has a word for each bit of its format.
static uint64_t value_size(uint32_t format) {
    return 2 * (uint64_t)__builtin_popcount(format);
}

static int value_part(Bytes table, uint64_t value, uint32_t format, uint32_t bit) {
    return format & bit ? (int16_t)word(table, value + value_size(format & (bit - 1))) : 0;
}

// False if the subtable has nothing to say of this pair, and leaves it to the next.
static bool adjust(Bytes table, uint64_t subtable, uint32_t left, uint32_t right, int *units) {
    int index = coverage_index(table, follow(table, subtable, 2), left);
    if (index < 0)
        return false;
    uint32_t first = word(table, subtable + 4), second = word(table, subtable + 6);
    uint64_t size = value_size(first) + value_size(second), values;
    if (word(table, subtable) == 1) { // by glyph
        uint64_t pairs = follow(table, subtable, 10 + 2 * (uint64_t)index);
        uint64_t pair = search(table, pairs, 2 + size, right);
        if (!pair || word(table, pair) != right)
            return false;
        values = pair + 2;
    } else { // by class
        uint64_t row = class_of(table, follow(table, subtable, 8), left);
        uint64_t column = class_of(table, follow(table, subtable, 10), right);
        if (row >= word(table, subtable + 12) || column >= word(table, subtable + 14))
            return false;
        values = subtable + 16 + (row * word(table, subtable + 14) + column) * size;
    }
    *units += value_part(table, values, first, X_ADVANCE) -
              value_part(table, values, first, X_PLACEMENT) +
              value_part(table, values + value_size(first), second, X_PLACEMENT);
    return true;
}

int dio_pair_kerning(const PairKerning *kerning, uint32_t left, uint32_t right) {
    Bytes table = kerning->table;
    int units = 0;
    for (int i = 0; i < kerning->lookup_count; i++) {
        uint64_t lookup = follow(table, follow(table, 0, 8), 2 + 2 * (uint64_t)kerning->lookups[i]);
        for (uint64_t j = 0; j < word(table, lookup + 4) && j < MAX_SUBTABLES; j++) {
            uint64_t subtable = follow(table, lookup, 6 + 2 * j);
            uint32_t type = word(table, lookup);
            if (type == EXTENSION_LOOKUP) { // which reaches further
                type = word(table, subtable + 2);
                subtable += word(table, subtable + 4) << 16 | word(table, subtable + 6);
            }
            if (type != PAIR_LOOKUP || adjust(table, subtable, left, right, &units))
                break;
        }
    }
    return units;
}

static void add_lookup(PairKerning *kerning, uint32_t lookup) {
    for (int i = 0; i < kerning->lookup_count; i++)
        if (kerning->lookups[i] == lookup)
            return;
    if (kerning->lookup_count < COUNT_OF(kerning->lookups))
        kerning->lookups[kerning->lookup_count++] = (uint16_t)lookup;
}

void dio_pair_kerning_open(PairKerning *kerning, Bytes table) {
    *kerning = (PairKerning){.table = table};
    uint64_t features = follow(table, 0, 6);
    for (uint64_t i = 0; i < word(table, features); i++) {
        uint64_t record = 2 + 6 * i, feature = follow(table, features, record + 4);
        if (features + record + 4 > table.size ||
            memcmp(table.data + features + record, "kern", 4) != 0)
            continue;
        for (uint64_t j = 0; j < word(table, feature + 2) && j < MAX_FEATURE_LOOKUPS; j++)
            add_lookup(kerning, word(table, feature + 4 + 2 * j));
    }
}
