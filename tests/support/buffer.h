// Building binary files by hand.
#pragma once

#include "base/array.h"

#include <stdint.h>

typedef ARRAY(uint8_t) Buffer;

void put_bytes(Buffer *buffer, const void *bytes, size_t size);
void put_little_endian(Buffer *buffer, uint64_t value, int size);
void put_big_endian(Buffer *buffer, uint64_t value, int size);
void save_buffer(const Buffer *buffer, const char *path);
