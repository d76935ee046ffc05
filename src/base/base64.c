#include "base/base64.h"

#include <stdlib.h>
#include <string.h>

static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
static const char spaces[] = " \t\r\n";

char *dio_base64_encode(const uint8_t *bytes, size_t size) {
    char *text = malloc((size + 2) / 3 * 4 + 1), *next = text;
    if (!text)
        return NULL;
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = 0; i < 3; i++)
            bits = bits << 8 | (at + i < size ? bytes[at + i] : 0u);
        for (size_t i = 0; i < 4; i++)
            *next++ = (char)(at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=');
    }
    *next = 0;
    return text;
}

size_t dio_base64_decode(const char *text, uint8_t *bytes, size_t room) {
    uint8_t values[256] = {0}; // one more than a digit's
    for (uint8_t i = 0; digits[i]; i++)
        values[(uint8_t)digits[i]] = (uint8_t)(i + 1);
    size_t size = 0;
    uint32_t bits = 0;
    for (int held = 0; *text && *text != '='; text++) {
        uint32_t value = values[(uint8_t)*text];
        if (!value && !strchr(spaces, *text))
            return BASE64_DAMAGED;
        if (value) {
            bits = bits << 6 | (value - 1);
            held += 6;
        }
        if (held >= 8 && size == room)
            return BASE64_TOO_MUCH;
        if (held >= 8)
            bytes[size++] = (uint8_t)(bits >> (held -= 8));
    }
    text += strspn(text, "=");
    return text[strspn(text, spaces)] ? BASE64_DAMAGED : size;
}
