#include "level/text.h"

#include "base/file.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

// Room for the largest map, with four bytes to each code.
static const size_t max_file_size = (size_t)5 * DIO_MAX_MAP_SIZE * DIO_MAX_MAP_SIZE;

static const char byte_order_mark[] = "\xef\xbb\xbf", no_break_space[] = "\xc2\xa0";

// Takes the place of a byte that is not text, so that columns keep their places.
enum { SUBSTITUTE = 0x1a };

// Reports the lines that are not text, and returns whether any character is a combining mark.
static bool inspect(Loader *loader, uint8_t *bytes, size_t size) {
    bool combining = false;
    int line = 1;
    for (size_t i = 0; i < size; i++) {
        if ((bytes[i] >= ' ' && bytes[i] < 0x7f) || bytes[i] == '\t')
            continue;
        if (bytes[i] == '\n' || bytes[i] == '\r') {
            line += bytes[i] == '\n' || bytes[i + 1] != '\n';
            continue;
        }
        utf8proc_int32_t character;
        utf8proc_ssize_t length =
            utf8proc_iterate(bytes + i, (utf8proc_ssize_t)(size - i), &character);
        const utf8proc_property_t *kind = length > 0 ? utf8proc_get_property(character) : NULL;
        if (kind && kind->category != UTF8PROC_CATEGORY_CC) {
            combining = combining || kind->combining_class;
            i += (size_t)length - 1;
            continue;
        }
        if (loader->place.line != line) {
            loader->place.line = line;
            dio_report(loader,
                       kind ? "control character 0x%02X: this is not plain text"
                            : "byte 0x%02X is not UTF-8: save the file as UTF-8",
                       kind ? (unsigned)character : bytes[i]);
        }
        bytes[i] = SUBSTITUTE;
    }
    return combining;
}

bool dio_text_open(Loader *loader, const char *path, Text *text) {
    dio_loader_enter(loader, NULL); // an error from reading has the path in it
    Bytes file;
    return dio_read_file(loader, path, max_file_size, &file) &&
           dio_text_adopt(loader, path, file, text);
}

bool dio_text_adopt(Loader *loader, const char *path, Bytes file, Text *text) {
    dio_loader_enter(loader, path);
    if (memchr(file.data, 0, file.size < 4 ? file.size : 4)) {
        free(file.data);
        loader->place.line = 1;
        return dio_problem(loader, "this looks like UTF-16, not UTF-8: save the file as UTF-8");
    }
    // A letter and its accent become one character, which can be a code.
    if (inspect(loader, file.data, file.size)) {
        uint8_t *composed = utf8proc_NFC(file.data);
        free(file.data);
        if (!composed)
            return dio_allocated(loader, false);
        file.data = composed;
    }
    *text = (Text){(char *)file.data, (char *)file.data, 0};
    if (strncmp(text->next, byte_order_mark, strlen(byte_order_mark)) == 0)
        text->next += strlen(byte_order_mark);
    return true;
}

size_t dio_leading_space(const char *text) {
    size_t size = strspn(text, " \t");
    while (strncmp(text + size, no_break_space, 2) == 0)
        size += 2 + strspn(text + size + 2, " \t");
    return size;
}

static size_t trimmed_size(const char *text) {
    size_t size = strlen(text);
    for (;;) {
        if (size >= 1 && (text[size - 1] == ' ' || text[size - 1] == '\t'))
            size -= 1;
        else if (size >= 2 && memcmp(text + size - 2, no_break_space, 2) == 0)
            size -= 2;
        else
            break;
    }
    return size;
}

char *dio_trim_end(char *text) {
    text[trimmed_size(text)] = 0;
    return text;
}

const char *dio_trimmed(Loader *loader, const char *text) {
    text += dio_leading_space(text);
    size_t size = trimmed_size(text);
    const char *copy = text[size] ? dio_keep_text(loader, "%.*s", (int)size, text) : NULL;
    return copy ? copy : text;
}

char *dio_find_comment(char *text, size_t length) {
    for (char *at = text; (at = memchr(at, '/', length - (size_t)(at - text))); at++) {
        if (at[1] != '/')
            continue;
        if (at == text || dio_leading_space(at - 1) ||
            (at - text > 1 && dio_leading_space(at - 2) == 2))
            return at;
        if ((!at[2] || dio_leading_space(at + 2)) && !strchr(":=", at[-1]))
            return at;
    }
    return NULL;
}

bool dio_text_next(Loader *loader, Text *text, FileLine *line) {
    while (*text->next && !dio_loader_stopped(loader)) {
        char *start = text->next, *end = start + strcspn(start, "\r\n");
        text->next = end + (end[0] == '\r' && end[1] == '\n' ? 2 : end[0] != 0);
        *end = 0;
        *line = (FileLine){dio_trim_end(start), ++text->line_count};
        if (*start)
            return true;
    }
    return false;
}

void dio_text_visit(Loader *loader, FileLine line) {
    loader->place.line = line.number;
    loader->muted = strchr(line.text, SUBSTITUTE);
}
