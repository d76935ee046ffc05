// Bytes in memory, for libraries that want to read them as a file.
#pragma once

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

typedef struct ByteCursor {
    const uint8_t *bytes;
    size_t size, position;
} ByteCursor;

// Returns how many there were.
static inline size_t cursor_read(ByteCursor *cursor, void *to, size_t count) {
    size_t left = cursor->size - cursor->position;
    count = count < left ? count : left;
    memcpy(to, cursor->bytes + cursor->position, count);
    cursor->position += count;
    return count;
}

static inline bool cursor_seek(ByteCursor *cursor, uint64_t position) {
    if (position > cursor->size)
        return false;
    cursor->position = (size_t)position;
    return true;
}
