// PNG files, built chunk by chunk.
#pragma once

#include "support/buffer.h"
#include "support/test.h"

#include <stdlib.h>
#include <zlib.h>

#define PUT(buffer, literal) put_bytes(buffer, literal, sizeof(literal) - 1)

enum { GREY = 0, RGB = 2, PALETTE = 3, GREY_ALPHA = 4 };

static inline void put_chunk(Buffer *file, const char *type, const void *data, size_t size) {
    put_big_endian(file, size, 4);
    int start = file->count;
    put_bytes(file, type, 4);
    put_bytes(file, data, size);
    put_big_endian(file, crc32(0, file->items + start, (unsigned)size + 4), 4);
}

static inline Buffer start_png(int width, int height, uint8_t bits, uint8_t color,
                               bool interlaced) {
    Buffer file = {0}, header = {0};
    put_big_endian(&header, (uint64_t)width, 4);
    put_big_endian(&header, (uint64_t)height, 4);
    put_bytes(&header, (uint8_t[]){bits, color, 0, 0, interlaced}, 5);
    PUT(&file, "\x89PNG\r\n\x1a\n");
    put_chunk(&file, "IHDR", header.items, (size_t)header.count);
    free(header.items);
    return file;
}

// Each row starts with its filter, 0. An fdAT chunk starts with its place in the sequence.
static inline void put_rows(Buffer *file, const char *type, uint8_t sequence, const char *rows,
                            size_t size) {
    uint8_t data[256] = {[3] = sequence};
    size_t start = strcmp(type, "fdAT") == 0 ? 4 : 0;
    uLongf packed_size = sizeof data - start;
    assert_int_equal(compress(data + start, &packed_size, (const uint8_t *)rows, size), Z_OK);
    put_chunk(file, type, data, start + packed_size);
}

static inline Buffer end_png(Buffer file, const char *rows, size_t size) {
    put_rows(&file, "IDAT", 0, rows, size);
    put_chunk(&file, "IEND", "", 0);
    return file;
}
