// The typeface of a font made of images. It keeps its pixels square, so it grows by whole multiples
// and shrinks by whole fractions.
#include "asset/bitmap_font.h"

#include "asset/image.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>
#include <utf8proc.h>

typedef struct GlyphScale {
    int up, down; // one of them is 1
} GlyphScale;

static GlyphScale scale_for(const BitmapFace *bitmap, int size) {
    return (GlyphScale){max_i(size / bitmap->own.size, 1), max_i(bitmap->own.size / size, 1)};
}

static int scaled(int length, GlyphScale scale) {
    return floor_i((float)length * (float)scale.up / (float)scale.down + 0.5f);
}

static FontMetrics metrics(const Typeface *face, int size) {
    const BitmapFace *bitmap = (const BitmapFace *)face;
    GlyphScale scale = scale_for(bitmap, size);
    const FontMetrics *own = &bitmap->own;
    return (FontMetrics){own->size * scale.up / scale.down, scaled(own->ascent, scale),
                         max_i(scaled(own->line_height, scale), 1), scaled(own->gap, scale),
                         scale.up};
}

static int by_character(const void *left, const void *right) {
    const BitmapGlyph *a = left, *b = right;
    return (a->character > b->character) - (a->character < b->character);
}

static int by_character_and_order(const void *left, const void *right) {
    int order = by_character(left, right);
    return order ? order : ((const BitmapGlyph *)left)->order - ((const BitmapGlyph *)right)->order;
}

static int by_characters(const void *left, const void *right) {
    const KerningPair *a = left, *b = right;
    return a->left != b->left ? (a->left > b->left) - (a->left < b->left)
                              : (a->right > b->right) - (a->right < b->right);
}

// Many such fonts have letters of one case only.
static const BitmapGlyph *find_glyph(const BitmapFace *bitmap, int32_t character) {
    bool space = utf8proc_category(character) == UTF8PROC_CATEGORY_ZS;
    const int32_t choices[] = {character, utf8proc_toupper(character), utf8proc_tolower(character),
                               space ? ' ' : character};
    const BitmapGlyph *glyph = NULL;
    for (int i = 0; !glyph && i < COUNT_OF(choices); i++)
        glyph = bsearch(&(BitmapGlyph){.character = choices[i]}, bitmap->glyphs.items,
                        (size_t)bitmap->glyphs.count, sizeof *glyph, by_character);
    return glyph;
}

static bool has(const Typeface *face, int32_t character) {
    return find_glyph((const BitmapFace *)face, character);
}

// The mean of a square, whose colours count by their alpha. What is outside the image is clear.
static DioColor mean_color(const DioImage *image, int x, int y, int side) {
    DioImage square = dio_image_crop(image, (DioRect){x, y, side, side});
    uint64_t red = 0, green = 0, blue = 0, alpha = 0;
    for (int row = 0; row < square.height; row++)
        for (int i = 0; i < square.width; i++) {
            DioColor color = image_row(&square, row)[i];
            uint64_t weight = color_alpha(color);
            red += color_red(color) * weight;
            green += color_green(color) * weight;
            blue += color_blue(color) * weight;
            alpha += weight;
        }
    return alpha
               ? DIO_RGBA(red / alpha, green / alpha, blue / alpha, alpha / (uint64_t)(side * side))
               : 0;
}

static GlyphBitmap draw(Typeface *face, int32_t character, int size) {
    BitmapFace *bitmap = (BitmapFace *)face;
    GlyphScale scale = scale_for(bitmap, size);
    const BitmapGlyph *found = find_glyph(bitmap, character);
    if (!found && utf8proc_category(character) != UTF8PROC_CATEGORY_ZS)
        found = find_glyph(bitmap, '?');
    if (!found)
        return (GlyphBitmap){.glyph.advance = max_i(size / 2, 1)};
    int width = (found->pixels.width + scale.down - 1) / scale.down;
    int height = (found->pixels.height + scale.down - 1) / scale.down;
    if (!array_reserve(&bitmap->scaled, width * height))
        return (GlyphBitmap){0};
    for (int i = 0; i < width * height; i++)
        bitmap->scaled.items[i] =
            mean_color(&found->pixels, i % width * scale.down, i / width * scale.down, scale.down);
    Glyph glyph = {.area = {0, 0, width * scale.up, height * scale.up},
                   .left = scaled(found->left, scale),
                   .top = scaled(found->top, scale) - scaled(bitmap->own.ascent, scale),
                   .advance = scaled(found->advance, scale),
                   .index = (uint32_t)found->character};
    return (GlyphBitmap){glyph, .pitch = width, .zoom = scale.up, .colors = bitmap->scaled.items};
}

static int kerning(const Typeface *face, uint32_t left, uint32_t right, int size) {
    const BitmapFace *bitmap = (const BitmapFace *)face;
    if (bitmap->pairs.count == 0)
        return 0;
    const KerningPair *pair =
        bsearch(&(KerningPair){(int32_t)left, (int32_t)right, 0}, bitmap->pairs.items,
                (size_t)bitmap->pairs.count, sizeof *pair, by_characters);
    return pair ? scaled(pair->amount, scale_for(bitmap, size)) : 0;
}

static void destroy(Typeface *face) {
    BitmapFace *bitmap = (BitmapFace *)face;
    for (int i = 0; i < bitmap->pages.count; i++)
        dio_image_destroy(bitmap->pages.items[i]);
    for (int i = 0; i < face->files.count; i++)
        free(face->files.items[i]);
    free(face->files.items);
    free(bitmap->pages.items);
    free(bitmap->glyphs.items);
    free(bitmap->pairs.items);
    free(bitmap->scaled.items);
    free(bitmap);
}

BitmapFace *dio_bitmap_face_create(DioError *error) {
    BitmapFace *bitmap = dio_allocate(1, sizeof *bitmap, error);
    if (bitmap)
        bitmap->face =
            (Typeface){metrics, has, draw, kerning, destroy, .blocky = true, .colored = true};
    return bitmap;
}

bool dio_bitmap_face_add_page(BitmapFace *face, DioImage *page, DioError *error) {
    if (!page || array_push(&face->pages, page))
        return page;
    dio_image_destroy(page);
    return dio_out_of_memory(error);
}

bool dio_bitmap_face_add_glyph(BitmapFace *face, BitmapGlyph glyph, DioError *error) {
    if (face->glyphs.count == MAX_BITMAP_GLYPHS)
        return dio_fail(error, DIO_ERROR_LIMIT, "more glyphs than the limit of %d",
                        MAX_BITMAP_GLYPHS);
    if (glyph.pixels.width > MAX_GLYPH_SIZE || glyph.pixels.height > MAX_GLYPH_SIZE)
        return dio_fail(error, DIO_ERROR_LIMIT,
                        "a glyph of %d x %d pixels is past the limit of %d a side",
                        glyph.pixels.width, glyph.pixels.height, MAX_GLYPH_SIZE);
    glyph.order = face->glyphs.count;
    return array_push(&face->glyphs, glyph) || dio_out_of_memory(error);
}

DioFont *dio_bitmap_face_finish(BitmapFace *face, bool whole, DioError *error) {
    if (!face)
        return NULL;
    if (!whole ||
        (face->glyphs.count == 0 && !dio_fail(error, DIO_ERROR_DATA, "the font has no glyphs"))) {
        destroy(&face->face);
        return NULL;
    }
    BitmapGlyph *glyphs = face->glyphs.items;
    qsort(glyphs, (size_t)face->glyphs.count, sizeof *glyphs, by_character_and_order);
    int count = 1;
    for (int i = 1; i < face->glyphs.count; i++)
        if (glyphs[i].character != glyphs[count - 1].character)
            glyphs[count++] = glyphs[i];
    face->glyphs.count = count;
    if (face->pairs.count > 0)
        qsort(face->pairs.items, (size_t)face->pairs.count, sizeof *face->pairs.items,
              by_characters);
    face->face.pixel_size = face->own.size;
    return dio_font_create(&face->face, error);
}
