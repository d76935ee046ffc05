// The kerning of pairs in OpenType's GPOS table, where most fonts now keep it.
#pragma once

#include "base/file.h"

enum { MAX_KERNING_LOOKUPS = 64 };

// Zeroed kerns nothing.
typedef struct PairKerning {
    Bytes table;
    uint16_t lookups[MAX_KERNING_LOOKUPS]; // of the feature `kern`, for any script
    int lookup_count;
} PairKerning;

// Takes the table, whose `data` is then to free(). It may be damaged in any way.
void dio_pair_kerning_open(PairKerning *kerning, Bytes table);

// What to add between two glyphs, in the font's units.
int dio_pair_kerning(const PairKerning *kerning, uint32_t left, uint32_t right);
