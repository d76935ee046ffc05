// A font is a typeface, which gives shapes, and an atlas, which keeps them. Lengths are pixels.
#pragma once

#include "base/array.h"
#include "base/file.h"

#include <diorama/font.h>

enum {
    MAX_ATLAS_SIZE = 2048,
    MAX_SPREAD = 32,
    REPLACEMENT_CHARACTER = 0xfffd,
};

typedef struct FontMetrics {
    int size;   // as drawn, which may not be as asked
    int ascent; // from the top of a line to its baseline
    int line_height;
    int gap;  // the blank that ends every advance, and that a line's width leaves out
    int edge; // an outline that suits this size
} FontMetrics;

typedef struct Glyph {
    DioRect area;  // in the atlas; empty for a blank
    int left, top; // from the pen on the baseline to the area's corner
    int advance;
    uint32_t index; // the typeface's own number for it
} Glyph;

// A glyph as its typeface draws it, with `area` at 0, 0.
typedef struct GlyphBitmap {
    Glyph glyph;
    const uint8_t *coverage; // lasts until the typeface's next call
    int pitch;               // values a row
    int zoom;                // pixels a side for each value
    const DioColor *colors;  // in place of `coverage`, from a typeface that is `colored`
} GlyphBitmap;

// Each kind of typeface starts with this.
typedef struct Typeface Typeface;
struct Typeface {
    FontMetrics (*metrics)(const Typeface *face, int size);
    GlyphBitmap (*draw)(Typeface *face, int32_t character, int size); // zeroed if it cannot
    int (*kerning)(const Typeface *face, uint32_t left, uint32_t right, int size);
    void (*destroy)(Typeface *face);
    bool blocky; // outlines have square corners
    bool colored;
    int pixel_size;      // the size at which its pixels are the screen's, or 0 for outlines
    ARRAY(char *) files; // that it was read from beside its own, for live reload
};

// Takes the typeface, even on failure.
DioFont *dio_font_create(Typeface *face, DioError *error);

// TrueType or OpenType. Takes the bytes, even on failure.
DioFont *dio_outline_font_open(Bytes bytes, int index, DioError *error);

// One of the fonts in a file, which may be a collection.
DioFont *dio_font_load_face(const char *path, int index, DioError *error);

const Typeface *dio_font_typeface(const DioFont *font);

// A glyph in its own colours, and in plain white grown by `spread` on every side, for a shadow or
// an outline. An area is good until the next call.
Glyph dio_font_glyph(DioFont *font, int32_t character, int size);
Glyph dio_font_silhouette(DioFont *font, int32_t character, int size, int spread);
