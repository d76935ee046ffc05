// Fonts whose glyphs are parts of images. glyph_image.c and bmfont.c find the glyphs.
#pragma once

#include "asset/font.h"
#include "base/array.h"
#include "base/file.h"

enum { MAX_BITMAP_GLYPHS = 65536, MAX_GLYPH_SIZE = 1024, MAX_KERNING_PAIRS = 1 << 18 };

typedef struct BitmapGlyph {
    int32_t character;
    DioImage pixels; // within one of the pages
    int left, top;   // from the pen at the top of the line
    int advance;
    int order; // in the file, for the first of two to win
} BitmapGlyph;

typedef struct KerningPair {
    int32_t left, right;
    int amount;
} KerningPair;

typedef struct BitmapFace {
    Typeface face;
    FontMetrics own; // at the images' own size
    ARRAY(DioImage *) pages;
    ARRAY(BitmapGlyph) glyphs;
    ARRAY(KerningPair) pairs;
    ARRAY(DioColor) scaled; // the last glyph that was drawn
} BitmapFace;

BitmapFace *dio_bitmap_face_create(DioError *error);

// Takes `page`, which may be NULL after a failure.
bool dio_bitmap_face_add_page(BitmapFace *face, DioImage *page, DioError *error);
bool dio_bitmap_face_add_glyph(BitmapFace *face, BitmapGlyph glyph, DioError *error);

// Takes the face, which may be NULL, and makes a font of it if it is `whole`.
DioFont *dio_bitmap_face_finish(BitmapFace *face, bool whole, DioError *error);

// An image with nothing to describe it, which must be in raylib's form.
DioFont *dio_font_from_bare_image(const DioImage *image, DioError *error);

// BMFont's text format. `text` is changed, and the pages are found beside `path`.
bool dio_is_bmfont(const uint8_t *bytes, size_t size);
DioFont *dio_bmfont_read(const char *path, char *text, DioError *error);
