// Fonts. One font draws at any size; it keeps the glyphs that it has drawn in an atlas, so it
// serves one thread at a time.
#ifndef DIORAMA_FONT_H
#define DIORAMA_FONT_H

#include <diorama/image.h>

// The built-in font's own size. It is drawn at whole multiples of this, with lines 12 pixels apart
// and capitals 7 high for each.
#define DIO_PIXEL_FONT_SIZE 10
#define DIO_MAX_FONT_SIZE 1000

typedef struct DioFont DioFont;

// The built-in pixel font, which needs no file: Europe's Latin alphabets, Cyrillic, Greek,
// typographic punctuation and arrows.
DIO_API DioFont *dio_font_create_builtin(DioError *error);

// Reads TrueType, OpenType, BMFont's text format (.fnt, from a path only), or an image whose glyphs
// are boxes within a key colour, from the space on, as raylib has them.
DIO_API DioFont *dio_font_load(const char *path, DioError *error);
DIO_API DioFont *dio_font_decode(const void *bytes, size_t size, DioError *error);

// Where an image has its glyphs, left to right and then down.
typedef struct DioFontLayout {
    const char *characters; // UTF-8, in the image's order; NULL is the space and all that follow it
    int glyph_width, glyph_height; // of a grid's cells; 0, 0 if lines in the top left pixel's
                                   // colour part the glyphs
    int spacing;                   // pixels to add between glyphs, which may be negative
} DioFontLayout;

// The glyphs keep their colours, and a style's colour multiplies them. The image is copied.
DIO_API DioFont *dio_font_from_image(const DioImage *image, DioFontLayout layout, DioError *error);

// The size at which a font made of pixels is drawn one to one; other sizes round to a whole
// multiple or fraction of it. 0 for a font of outlines.
DIO_API int dio_font_pixel_size(const DioFont *font);

// An installed font: "DejaVu Serif", "DejaVu Serif:bold:italic", or "sans-serif", "serif" or
// "monospace". A family that is not installed is an error.
DIO_API DioFont *dio_font_load_family(const char *family, DioError *error);

// Calls `visit` with each installed family, in order of name.
typedef void DioFamilyFn(const char *family, void *user);
DIO_API bool dio_font_list_families(DioFamilyFn *visit, void *user, DioError *error);

// Has `font` take the characters that it lacks from `fallback`, after any fallbacks that it has
// already: 15 at most. Its lines stay as high as they were. Either font may then be destroyed
// first, but the two serve one thread at a time.
DIO_API bool dio_font_add_fallback(DioFont *font, DioFont *fallback, DioError *error);

DIO_API void dio_font_destroy(DioFont *font);

// The glyphs used so far, to look at or to give to dio_image_save_png. It
// lasts until the font next draws or measures.
DIO_API const DioImage *dio_font_atlas(const DioFont *font);

#endif
