// The built-in typeface. Accented letters are put together from their parts, and kerning follows
// from the shapes.
#include "asset/font.h"
#include "asset/pixel_glyphs.h"
#include "base/array.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    ACCENT_ROWS = 3, // above the capitals
    ROWS = ACCENT_ROWS + STRIP_ROWS,
    BASELINE = ACCENT_ROWS + 7,
    ACCENT_BOTTOM = ACCENT_ROWS + 2, // where the strips have it
    MAX_WIDTH = 16,
    DOTLESS_I = 0x131,
    CYRILLIC_I = 0x456,
    ACUTE = 0x301,
};

// Where the accented letters of Europe's Latin alphabets lie, and those of Greek and Cyrillic.
static const int32_t composed[][2] = {{0xc0, 0x21b}, {0x386, 0x3ce}, {0x400, 0x45e}};

typedef struct PixelShape {
    int32_t character;
    int width;
    bool letter;
    uint16_t rows[ROWS]; // bit 0 is the leftmost pixel
} PixelShape;

typedef struct PixelFace {
    Typeface face;
    ARRAY(PixelShape) shapes;
    uint8_t coverage[ROWS][MAX_WIDTH];
} PixelFace;

static const PixelShape *find_shape(const PixelFace *pixels, int32_t character) {
    for (int i = 0; i < pixels->shapes.count; i++)
        if (pixels->shapes.items[i].character == character)
            return &pixels->shapes.items[i];
    return NULL;
}

static bool add_strip(PixelFace *pixels, const GlyphStrip *strip) {
    const char *next = strip->characters;
    for (int x = 0; *next;) {
        PixelShape shape = {.width = (int)strcspn(strip->rows[0] + x, " ")};
        next += utf8proc_iterate((const uint8_t *)next, -1, &shape.character);
        utf8proc_category_t category = utf8proc_category(shape.character);
        shape.letter = category == UTF8PROC_CATEGORY_LU || category == UTF8PROC_CATEGORY_LL;
        for (int y = 0; y < STRIP_ROWS; y++)
            for (int i = 0; i < shape.width; i++)
                shape.rows[ACCENT_ROWS + y] |= (uint16_t)((strip->rows[y][x + i] == '#') << i);
        if (!array_push(&pixels->shapes, shape))
            return false;
        x += shape.width + 1;
    }
    return true;
}

static bool add_twins(PixelFace *pixels) {
    for (const uint8_t *next = (const uint8_t *)dio_pixel_twins; *next;) {
        int32_t twin, drawn;
        next += utf8proc_iterate(next, -1, &twin);
        next += utf8proc_iterate(next, -1, &drawn);
        PixelShape shape = *find_shape(pixels, drawn);
        shape.character = twin;
        if (!array_push(&pixels->shapes, shape))
            return false;
    }
    return true;
}

// `shape` must not be blank.
static int top_row(const PixelShape *shape) {
    int row = 0;
    while (!shape->rows[row])
        row++;
    return row;
}

// Over a letter of even width, a symmetric accent of odd width has its middle column doubled.
// A breve is widened likewise, for Й.
static PixelShape fit_accent(PixelShape accent, int width) {
    if (accent.width == 4 && width == 5 && accent.rows[ACCENT_BOTTOM] == 6) { // a breve
        accent.rows[ACCENT_BOTTOM - 1] = 17;
        accent.rows[ACCENT_BOTTOM] = 14;
        accent.width = 5;
    }
    if (accent.width != 3 || width != 4 || top_row(&accent) >= BASELINE)
        return accent;
    for (int y = 0; y < ROWS; y++)
        accent.rows[y] = (uint16_t)((accent.rows[y] & 3) | (accent.rows[y] & 6) << 1);
    accent.width = 4;
    return accent;
}

static PixelShape compose(int32_t character, const PixelShape *base, PixelShape accent) {
    accent = fit_accent(accent, base->width);
    PixelShape shape = {character, max_i(base->width, accent.width), .letter = true};
    int top = top_row(&accent);
    int lift = top >= BASELINE ? 0 : min_i(ACCENT_BOTTOM - (top_row(base) - 2), top);
    for (int y = 0; y < ROWS; y++) {
        int mark = y + lift < ROWS ? accent.rows[y + lift] : 0;
        shape.rows[y] = (uint16_t)(base->rows[y] << (shape.width - base->width) / 2 |
                                   mark << (shape.width - accent.width + 1) / 2);
    }
    return shape;
}

// A Greek capital has its accent before it.
static PixelShape compose_beside(int32_t character, const PixelShape *base) {
    PixelShape shape = {character, base->width + 2, .letter = true};
    for (int y = 0; y < ROWS; y++)
        shape.rows[y] = (uint16_t)(base->rows[y] << 2 | (y == ACCENT_ROWS || y == ACCENT_ROWS + 1));
    return shape;
}

static bool add_accented(PixelFace *pixels, int32_t character) {
    int32_t parts[3];
    int count = (int)utf8proc_decompose_char(character, parts, 3, UTF8PROC_DECOMPOSE, NULL);
    bool greek = character >= composed[1][0] && character <= composed[1][1];
    if (count != 2 && !(count == 3 && greek))
        return true;
    const PixelShape *base = find_shape(pixels, parts[0]), *accent = find_shape(pixels, parts[1]);
    if (!base || !accent)
        return true;
    if ((parts[0] == 'i' || parts[0] == CYRILLIC_I) && top_row(accent) < BASELINE)
        base = find_shape(pixels, DOTLESS_I);
    PixelShape shape = greek && parts[1] == ACUTE && top_row(base) == ACCENT_ROWS
                           ? compose_beside(character, base)
                           : compose(character, base, *accent);
    if (count == 3)
        shape = compose(character, &shape, *find_shape(pixels, parts[2]));
    return array_push(&pixels->shapes, shape);
}

static FontMetrics metrics(const Typeface *face, int size) {
    (void)face;
    int zoom = max_i(size / DIO_PIXEL_FONT_SIZE, 1);
    return (FontMetrics){zoom * DIO_PIXEL_FONT_SIZE, zoom * BASELINE, zoom * ROWS, zoom, zoom};
}

static bool has(const Typeface *face, int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ZS ||
           find_shape((const PixelFace *)face, character);
}

static GlyphBitmap draw(Typeface *face, int32_t character, int size) {
    PixelFace *pixels = (PixelFace *)face;
    bool space = utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
    const PixelShape *shape = find_shape(pixels, space ? ' ' : character);
    if (!shape)
        shape = find_shape(pixels, REPLACEMENT_CHARACTER);
    int top = space ? ROWS : top_row(shape), end = top;
    for (int y = top; y < ROWS; y++) {
        for (int x = 0; x < shape->width; x++)
            pixels->coverage[y - top][x] = shape->rows[y] >> x & 1 ? 255 : 0;
        if (shape->rows[y])
            end = y + 1;
    }
    int zoom = size / DIO_PIXEL_FONT_SIZE;
    Glyph glyph = {.area = {0, 0, zoom * shape->width, zoom * (end - top)},
                   .top = zoom * (top - BASELINE),
                   .advance = zoom * (shape->width + 1),
                   .index = (uint32_t)(shape - pixels->shapes.items)};
    return (GlyphBitmap){glyph, (const uint8_t *)pixels->coverage, MAX_WIDTH, .zoom = zoom};
}

// After a letter, the next letter or stop moves up by a pixel if it would not touch even at a
// corner. Digits never do, so that a counter stands still.
static int kerning(const Typeface *face, uint32_t left, uint32_t right, int size) {
    const PixelShape *shapes = ((const PixelFace *)face)->shapes.items;
    const PixelShape *a = &shapes[left], *b = &shapes[right];
    if (!a->letter || !(b->letter || b->character == '.' || b->character == ','))
        return 0;
    unsigned last_column = 0, first_column = 0;
    for (int y = 0; y < ROWS; y++) {
        last_column |= (unsigned)(a->rows[y] >> (a->width - 1)) << y;
        first_column |= (b->rows[y] & 1u) << y;
    }
    bool touches = first_column & (last_column | last_column << 1 | last_column >> 1);
    return touches ? 0 : -size / DIO_PIXEL_FONT_SIZE;
}

static void destroy(Typeface *face) {
    free(((PixelFace *)face)->shapes.items);
    free(face);
}

DioFont *dio_font_create_builtin(DioError *error) {
    PixelFace *pixels = dio_allocate(1, sizeof *pixels, error);
    if (!pixels)
        return NULL;
    pixels->face = (Typeface){
        metrics, has, draw, kerning, destroy, .blocky = true, .pixel_size = DIO_PIXEL_FONT_SIZE};
    bool ok = true;
    for (const GlyphStrip *strip = dio_pixel_strips; ok && strip->characters; strip++)
        ok = add_strip(pixels, strip);
    ok = ok && add_twins(pixels);
    for (int i = 0; i < COUNT_OF(composed); i++)
        for (int32_t character = composed[i][0]; ok && character <= composed[i][1]; character++)
            ok = add_accented(pixels, character);
    if (ok)
        return dio_font_create(&pixels->face, error);
    destroy(&pixels->face);
    dio_out_of_memory(error);
    return NULL;
}
