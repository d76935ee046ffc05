#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_DIGITS = 64, MAX_EXPONENT = 999, PLAIN_SIZE = MAX_DIGITS + 32 };

int dio_count_characters(const char *text) {
    int count = 0;
    for (; *text; text++)
        count += !continues_character(*text);
    return count;
}

static int lower_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter - 'A' + 'a' : letter;
}

bool dio_starts_with_word(const char *text, const char *word, size_t length) {
    for (size_t i = 0; i < length; i++)
        if (lower_case(text[i]) != lower_case(word[i]))
            return false;
    return true;
}

bool dio_is_word(const char *text, const char *word) {
    return dio_starts_with_word(text, word, strlen(word) + 1);
}

// strtod() takes the locale's decimal mark, and words and hexadecimal too. So it is given the
// digits alone, with the point moved into the exponent.
static const char *scan_plain(const char *text, char plain[PLAIN_SIZE]) {
    static const char digits[] = "0123456789";
    size_t sign = *text == '-' || *text == '+', whole = strspn(text + sign, digits);
    const char *fraction = text + sign + whole + (text[sign + whole] == '.');
    size_t places = strspn(fraction, digits);
    if (whole + places == 0 || whole + places > MAX_DIGITS)
        return NULL;

    char *end = (char *)fraction + places;
    long exponent = 0;
    if ((*end == 'e' || *end == 'E') && strspn(end + 1 + (end[1] == '-' || end[1] == '+'), digits))
        exponent = strtol(end + 1, &end, 10);
    if (exponent < -MAX_EXPONENT || exponent > MAX_EXPONENT)
        return NULL;
    (void)snprintf(plain, PLAIN_SIZE, "%.*s%.*se%ld", (int)(sign + whole), text, (int)places,
                   fraction, exponent - (long)places);
    return end;
}

const char *dio_scan_number(const char *text, float *value) {
    char plain[PLAIN_SIZE];
    const char *end = scan_plain(text, plain);
    if (end)
        *value = strtof(plain, NULL);
    return end;
}

const char *dio_scan_double(const char *text, double *value) {
    char plain[PLAIN_SIZE];
    const char *end = scan_plain(text, plain);
    if (end)
        *value = strtod(plain, NULL);
    return end;
}

bool dio_scan_whole(const char *text, int low, int high, int *value) {
    char *end;
    long long number = strtoll(text, &end, 10);
    bool fits = end != text && !*end && number >= low && number <= high;
    if (fits)
        *value = (int)number;
    return fits;
}

bool dio_scan_hex_color(const char *text, DioColor *value) {
    size_t length = strspn(text, "0123456789abcdefABCDEF");
    if ((length != 6 && length != 8) || text[length])
        return false;
    *value = (length == 6 ? DIO_BLACK : 0) | (DioColor)strtoul(text, NULL, 16);
    return true;
}

static Digits with_point(double number, int precision) {
    Digits digits;
    (void)snprintf(digits.text, sizeof digits.text, "%.*g", precision, number);
    char *comma = strchr(digits.text, ',');
    if (comma)
        *comma = '.';
    return digits;
}

Digits dio_digits(double number) {
    return with_point(number, 15);
}

Digits dio_exact_digits(double number) {
    return with_point(number, 17);
}
