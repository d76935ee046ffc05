// A font is a list of typefaces, which give shapes, and an atlas, which keeps them. A character
// comes from the first typeface that has it. Lengths are pixels.
#pragma once

#include "base/array.h"
#include "base/file.h"

#include <diorama/font.h>

enum {
    MAX_ATLAS_SIZE = 2048,
    MAX_SPREAD = 32,
    MAX_TYPEFACES = 16,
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
    int face;       // which of the font's typefaces that is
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
    bool (*has)(const Typeface *face, int32_t character);
    GlyphBitmap (*draw)(Typeface *face, int32_t character, int size); // zeroed if it cannot
    int (*kerning)(const Typeface *face, uint32_t left, uint32_t right, int size);
    void (*destroy)(Typeface *face);
    bool blocky; // outlines have square corners
    bool colored;
    int pixel_size;      // the size at which its pixels are the screen's, or 0 for outlines
    ARRAY(char *) files; // that it was read from beside its own, for live reload
    int holders;         // fonts that have it
};

// Takes the typeface, even on failure.
DioFont *dio_font_create(Typeface *face, DioError *error);

// TrueType or OpenType. Takes the bytes, even on failure.
DioFont *dio_outline_font_open(Bytes bytes, int index, DioError *error);

// One of the fonts in a file, which may be a collection.
DioFont *dio_font_load_face(const char *path, int index, DioError *error);

const Typeface *dio_font_typeface(const DioFont *font); // the first

// These share the typefaces of `other`, which can then be destroyed. The first drops the font's
// own. The second leaves out those that it has already, and is false if that makes too many.
void dio_font_assign(DioFont *font, const DioFont *other);
bool dio_font_append(DioFont *font, const DioFont *other);

// Also true for spaces, and for what takes no room.
bool dio_font_has_character(const DioFont *font, int32_t character);
bool dio_takes_no_room(int32_t character);

int dio_font_kerning(const DioFont *font, Glyph left, Glyph right, int size);

// A glyph in its own colours, and in plain white grown by `spread` on every side, for a shadow or
// an outline. An area is good until the next call.
Glyph dio_font_glyph(DioFont *font, int32_t character, int size);
Glyph dio_font_silhouette(DioFont *font, int32_t character, int size, int spread);
