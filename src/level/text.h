// A text file as lines, however they end.
#pragma once

#include "level/loader.h"

typedef struct FileLine {
    char *text; // without spaces at its end
    int number;
} FileLine;

typedef struct Text {
    char *bytes; // to free()
    char *next;
    int line_count;
} Text;

// Reads a file and makes it the loader's place. Lines that are not plain UTF-8 text are reported.
bool dio_text_open(Loader *loader, const char *path, Text *text);

// The same for a file that is already read, whose bytes it takes.
bool dio_text_adopt(Loader *loader, const char *path, Bytes file, Text *text);

// The next line that is not blank. False at the end, or when the loader has stopped.
bool dio_text_next(Loader *loader, Text *text, FileLine *line);

// Makes a line the loader's place. One that is known to be damaged gets no more reports.
void dio_text_visit(Loader *loader, FileLine line);

// How many bytes of space start `text`, and the same text with the space at its end cut off.
size_t dio_leading_space(const char *text);
char *dio_trim_end(char *text);

// Without the space at either end: part of `text` itself if that will do, and else a kept copy.
const char *dio_trimmed(Loader *loader, const char *text);

// Where a `//` comment starts in a field or value of `length` bytes, or NULL. It must be first, or
// have a space before or after it, so "http://host" and "art//a.png" hold none.
char *dio_find_comment(char *text, size_t length);

// The bytes in the character that starts with `first`.
static inline int character_size(char first) {
    unsigned char byte = (unsigned char)first;
    return 1 + (byte >= 0xc0) + (byte >= 0xe0) + (byte >= 0xf0);
}
