// Words, numbers and characters in UTF-8 text. A game may call setlocale, which changes none of it.
#pragma once

#include <diorama/base.h>

#include <string.h>

static inline bool has_signature(const void *bytes, size_t size, const char *signature) {
    return size >= strlen(signature) && memcmp(bytes, signature, strlen(signature)) == 0;
}

static inline bool continues_character(char byte) {
    return (byte & 0xc0) == 0x80;
}

int dio_count_characters(const char *text);

// These take A to Z for a to z. The second compares only the first `length` bytes of `word`.
bool dio_is_word(const char *text, const char *word);
bool dio_starts_with_word(const char *text, const char *word, size_t length);

// These read a decimal number from the start of `text`, and return what follows it, or NULL.
const char *dio_scan_number(const char *text, float *value);
const char *dio_scan_double(const char *text, double *value);

// Whether the text is just a whole number within these bounds.
bool dio_scan_whole(const char *text, int low, int high, int *value);

// RRGGBB or AARRGGBB, and nothing more.
bool dio_scan_hex_color(const char *text, DioColor *value);

typedef struct Digits {
    char text[32];
} Digits;

// A number with a decimal point. The first gives back what a person wrote, up to 15 digits, and the
// second keeps every bit.
Digits dio_digits(double number);
Digits dio_exact_digits(double number);
