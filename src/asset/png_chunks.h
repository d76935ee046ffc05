// The chunks of a PNG file, for those that libpng leaves to its caller.
#pragma once

#include "asset/byte_reader.h"

#include <string.h>

enum { PNG_SIGNATURE_SIZE = 8 };

typedef struct PngChunk {
    char type[5]; // "" once the file has ended
    ByteReader data;
} PngChunk;

static inline ByteReader png_chunks(const uint8_t *bytes, size_t size) {
    return (ByteReader){.bytes = bytes, .size = size, .at = PNG_SIGNATURE_SIZE, .big_endian = true};
}

static inline bool is_chunk(const PngChunk *chunk, const char *type) {
    return strcmp(chunk->type, type) == 0;
}

PngChunk dio_png_next_chunk(ByteReader *file);

// The data of a chunk that comes before the pixels. It is empty if there is none.
ByteReader dio_png_find_chunk(const uint8_t *bytes, size_t size, const char *type);
