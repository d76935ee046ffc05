// Bytes as text, in the digits of RFC 4648.
#pragma once

#include <stddef.h>
#include <stdint.h>

#define BASE64_DAMAGED SIZE_MAX
#define BASE64_TOO_MUCH (SIZE_MAX - 1)

// A text to free(), or NULL when out of memory.
char *dio_base64_encode(const uint8_t *bytes, size_t size);

// Gives how many bytes it wrote, or one of the two values above. White space is passed over.
size_t dio_base64_decode(const char *text, uint8_t *bytes, size_t room);
