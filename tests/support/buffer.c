#include "support/buffer.h"

#include "base/file.h"
#include "support/test.h"

void put_bytes(Buffer *buffer, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        assert_true(array_push(buffer, ((const uint8_t *)bytes)[i]));
}

void put_little_endian(Buffer *buffer, uint64_t value, int size) {
    for (int i = 0; i < size; i++)
        assert_true(array_push(buffer, (uint8_t)(value >> 8 * i)));
}

void put_big_endian(Buffer *buffer, uint64_t value, int size) {
    for (int i = size - 1; i >= 0; i--)
        assert_true(array_push(buffer, (uint8_t)(value >> 8 * i)));
}

void save_buffer(const Buffer *buffer, const char *path) {
    assert_true(dio_file_write(path, buffer->items, (size_t)buffer->count, NULL));
}
