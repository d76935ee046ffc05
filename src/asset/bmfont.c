// The text format of AngelCode's BMFont, which most tools for bitmap fonts write. Each line is a
// word and its `key=value` pairs.
#include "asset/bitmap_font.h"
#include "asset/image.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/path.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

enum {
    MAX_PAGES = 256,
    MAX_PAGE_PIXELS = 2 * DIO_MAX_IMAGE_SIZE * DIO_MAX_IMAGE_SIZE,
    MAX_PAIRS_IN_LINE = 32,
    LAST_CHARACTER = 0x10ffff
};

static const char byte_order_mark[] = "\xef\xbb\xbf";

typedef struct FontLine {
    const char *word;
    struct {
        const char *key, *value;
    } pairs[MAX_PAIRS_IN_LINE];
    int count;
    DioError error; // the first
} FontLine;

typedef struct FontReader {
    BitmapFace *face;
    const char *path;
    int64_t page_pixels;
} FontReader;

bool dio_is_bmfont(const uint8_t *bytes, size_t size) {
    size_t at = has_signature(bytes, size, byte_order_mark) ? strlen(byte_order_mark) : 0;
    while (at < size && bytes[at] && strchr(" \t\r\n", bytes[at]))
        at++;
    return at < size && (has_signature(bytes + at, size - at, "info ") ||
                         has_signature(bytes + at, size - at, "common "));
}

// Ends the text at the first of `stops`, and gives what follows.
static char *cut(char *text, const char *stops) {
    char *end = text + strcspn(text, stops);
    if (*end)
        *end++ = 0;
    return end;
}

static void split_line(char *text, FontLine *line) {
    line->word = text += strspn(text, " \t");
    line->count = 0;
    text = cut(text, " \t");
    while (*(text += strspn(text, " \t")) && line->count < MAX_PAIRS_IN_LINE) {
        line->pairs[line->count].key = text;
        text = cut(text, "=");
        bool quoted = *text == '"';
        line->pairs[line->count++].value = text + quoted;
        text = cut(text + quoted, quoted ? "\"" : " \t");
    }
}

static const char *text_of(const FontLine *line, const char *key) {
    for (int i = 0; i < line->count; i++)
        if (strcmp(line->pairs[i].key, key) == 0)
            return line->pairs[i].value;
    return NULL;
}

// Some tools write fractions. A key that is missing is 0, if that is within the range.
static int number_of(FontLine *line, const char *key, int low, int high) {
    const char *text = text_of(line, key);
    float number = 0;
    const char *end = text ? dio_scan_number(text, &number) : "";
    if (end && !*end && number >= (float)low && number <= (float)high)
        return floor_i(number + 0.5f);
    if (!line->error.code)
        dio_set_error(&line->error, DIO_ERROR_DATA, "%s must be a number from %d to %d", key, low,
                      high);
    return low;
}

static int length_of(FontLine *line, const char *key) {
    return number_of(line, key, -MAX_GLYPH_SIZE, MAX_GLYPH_SIZE);
}

// A page with no transparency is white on black.
static void make_transparent(DioImage *page) {
    DioColor common = ~0u;
    for (int i = 0; i < page->width * page->height; i++)
        common &= page->pixels[i];
    if (color_alpha(common) < 255 || !dio_image_apply_mask(page, page, NULL))
        return;
    for (int i = 0; i < page->width * page->height; i++)
        page->pixels[i] |= ~DIO_BLACK;
}

static bool read_page(FontReader *reader, FontLine *line) {
    BitmapFace *face = reader->face;
    DioError *error = &line->error;
    const char *name = text_of(line, "file");
    if (number_of(line, "id", 0, MAX_PAGES - 1) != face->pages.count || !name || error->code)
        return !error->code &&
               dio_fail(error, DIO_ERROR_DATA, "this must be page id=%d, with its file",
                        face->pages.count);
    FilePath folder, path;
    (void)snprintf(folder.text, sizeof folder.text, "%.*s",
                   (int)(dio_file_name(reader->path) - reader->path), reader->path);
    if (!dio_path_resolve(NULL, folder.text, name, &path, error))
        return false;
    char *copy = dio_copy_text(path.text);
    if (!copy || !array_push(&face->face.files, copy)) {
        free(copy);
        return dio_out_of_memory(error);
    }
    DioImage size = dio_image_measure(path.text);
    if ((reader->page_pixels += (int64_t)size.width * size.height) > MAX_PAGE_PIXELS)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        "the pages are past the limit of %d pixels together", MAX_PAGE_PIXELS);
    DioImage *page = dio_image_load(path.text, error);
    if (page)
        make_transparent(page);
    return dio_bitmap_face_add_page(face, page, error);
}

static bool read_character(BitmapFace *face, FontLine *line) {
    DioRect area;
    area.x = number_of(line, "x", 0, DIO_MAX_IMAGE_SIZE);
    area.y = number_of(line, "y", 0, DIO_MAX_IMAGE_SIZE);
    area.width = number_of(line, "width", 0, MAX_GLYPH_SIZE);
    area.height = number_of(line, "height", 0, MAX_GLYPH_SIZE);
    BitmapGlyph glyph = {.character = number_of(line, "id", -1, LAST_CHARACTER)};
    glyph.left = length_of(line, "xoffset");
    glyph.top = length_of(line, "yoffset");
    glyph.advance = length_of(line, "xadvance");
    int page = number_of(line, "page", 0, MAX_PAGES - 1);
    if (line->error.code)
        return false;
    if (page >= face->pages.count)
        return dio_fail(&line->error, DIO_ERROR_DATA, "page %d has not been listed", page);
    const DioImage *image = face->pages.items[page];
    glyph.pixels = dio_image_crop(image, area);
    if (area.width > 0 && area.height > 0 &&
        (glyph.pixels.width < area.width || glyph.pixels.height < area.height))
        return dio_fail(&line->error, DIO_ERROR_DATA,
                        "this glyph lies outside its page, which is %d x %d pixels", image->width,
                        image->height);
    return dio_bitmap_face_add_glyph(face, glyph, &line->error);
}

static bool read_kerning(BitmapFace *face, FontLine *line) {
    KerningPair pair = {.left = number_of(line, "first", -1, LAST_CHARACTER)};
    pair.right = number_of(line, "second", -1, LAST_CHARACTER);
    pair.amount = length_of(line, "amount");
    if (face->pairs.count == MAX_KERNING_PAIRS)
        return dio_fail(&line->error, DIO_ERROR_LIMIT, "more kerning pairs than the limit of %d",
                        MAX_KERNING_PAIRS);
    return array_push(&face->pairs, pair) || dio_out_of_memory(&line->error);
}

static void read_line(FontReader *reader, FontLine *line) {
    BitmapFace *face = reader->face;
    if (strcmp(line->word, "info") == 0) {
        face->own.size = abs(length_of(line, "size")); // which is negative for the height of an em
    } else if (strcmp(line->word, "common") == 0) {
        face->own.line_height = number_of(line, "lineHeight", 1, MAX_GLYPH_SIZE);
        face->own.ascent = length_of(line, "base");
        if (number_of(line, "packed", 0, 1))
            dio_set_error(&line->error, DIO_ERROR_DATA,
                          "export the font without 'Pack chars in multiple channels'");
    } else if (strcmp(line->word, "page") == 0) {
        read_page(reader, line);
    } else if (strcmp(line->word, "char") == 0) {
        read_character(face, line);
    } else if (strcmp(line->word, "kerning") == 0) {
        read_kerning(face, line);
    }
}

DioFont *dio_bmfont_read(const char *path, char *text, DioError *error) {
    FontLine line = {0};
    FontReader reader = {dio_bitmap_face_create(&line.error), path, 0};
    text += has_signature(text, strlen(text), byte_order_mark) ? strlen(byte_order_mark) : 0;
    int number = 0;
    for (; *text && !line.error.code; number++) {
        char *start = text;
        bool both = strncmp(text + strcspn(text, "\r\n"), "\r\n", 2) == 0;
        text = cut(text, "\r\n") + both;
        split_line(start, &line);
        read_line(&reader, &line);
    }
    if (line.error.code)
        dio_set_error(error, line.error.code, "%s:%d: %s", path, number, line.error.message);
    else if (reader.face->own.line_height == 0)
        dio_set_error(error, line.error.code = DIO_ERROR_DATA, "%s: it has no 'common' line", path);
    else if (reader.face->own.size == 0)
        reader.face->own.size = reader.face->own.line_height;
    DioFont *font = dio_bitmap_face_finish(reader.face, !line.error.code, error);
    if (!font && !line.error.code)
        dio_blame_file(path, error);
    return font;
}
