// Reading a binary file without running off its end. What lies past the end reads as zeros, and
// sets `cut_short`.
#pragma once

#include <diorama/base.h>

typedef struct ByteReader {
    const uint8_t *bytes;
    size_t size, at;
    bool big_endian, cut_short;
} ByteReader;

// The next `count` bytes, or NULL if there are fewer.
static inline const uint8_t *take_bytes(ByteReader *reader, size_t count) {
    reader->cut_short |= reader->at > reader->size || count > reader->size - reader->at;
    if (reader->cut_short)
        return NULL;
    reader->at += count;
    return reader->bytes + reader->at - count;
}

// An unsigned number of 1 to 4 bytes.
static inline uint32_t take_number(ByteReader *reader, int count) {
    const uint8_t *bytes = take_bytes(reader, (size_t)count);
    uint32_t number = 0;
    for (int i = 0; bytes && i < count; i++)
        number = number << 8 | bytes[reader->big_endian ? i : count - 1 - i];
    return number;
}

static inline uint32_t number_at(ByteReader *reader, size_t offset, int count) {
    reader->at = offset;
    return take_number(reader, count);
}
