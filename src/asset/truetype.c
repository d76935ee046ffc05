// Outline typefaces, through FreeType.
#include "asset/font.h"
#include "base/error.h"
#include "base/file.h"
#include "base/maths.h"

#include <ft2build.h>
#include <stdlib.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

enum { MAX_FILE_BYTES = 128 << 20, SUBPIXELS = 64 };

typedef struct OutlineFace {
    Typeface face;
    FT_Library library; // its own, so that fonts can be used on different threads
    FT_Face outlines;
    int size;       // that `outlines` is set to
    uint8_t *bytes; // FreeType reads from these for as long as it lives
} OutlineFace;

static int to_pixels(FT_Face outlines, long units, int size) {
    return (int)FT_MulDiv(units, size, outlines->units_per_EM);
}

static FontMetrics metrics(const Typeface *face, int size) {
    FT_Face outlines = ((const OutlineFace *)face)->outlines;
    int ascent = to_pixels(outlines, outlines->ascender, size);
    int descent = to_pixels(outlines, -outlines->descender, size);
    int height = max_i(max_i(to_pixels(outlines, outlines->height, size), ascent + descent), 1);
    int leading = height - ascent - descent;
    return (FontMetrics){size, ascent + leading / 2, height, .edge = max_i(size / 14, 1)};
}

static GlyphBitmap draw(Typeface *face, int32_t character, int size) {
    OutlineFace *font = (OutlineFace *)face;
    if (font->size != size)
        font->size = FT_Set_Pixel_Sizes(font->outlines, 0, (FT_UInt)size) == 0 ? size : 0;
    FT_UInt index = FT_Get_Char_Index(font->outlines, (FT_ULong)character);
    FT_GlyphSlot slot = font->outlines->glyph;
    // Light hinting sharpens the tops and bottoms of letters, and leaves their shapes alone.
    if (!font->size ||
        FT_Load_Glyph(font->outlines, index, FT_LOAD_NO_BITMAP | FT_LOAD_TARGET_LIGHT) != 0 ||
        slot->metrics.width / SUBPIXELS > MAX_ATLAS_SIZE ||
        slot->metrics.height / SUBPIXELS > MAX_ATLAS_SIZE ||
        FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL) != 0)
        return (GlyphBitmap){0};
    Glyph glyph = {.area = {0, 0, (int)slot->bitmap.width, (int)slot->bitmap.rows},
                   .left = slot->bitmap_left,
                   .top = -slot->bitmap_top,
                   .advance = (int)((slot->advance.x + SUBPIXELS / 2) / SUBPIXELS),
                   .index = index};
    return (GlyphBitmap){glyph, slot->bitmap.buffer, slot->bitmap.pitch, 1};
}

static int kerning(const Typeface *face, uint32_t left, uint32_t right, int size) {
    FT_Face outlines = ((const OutlineFace *)face)->outlines;
    FT_Vector units;
    return FT_Get_Kerning(outlines, left, right, FT_KERNING_UNSCALED, &units) == 0
               ? to_pixels(outlines, units.x, size)
               : 0;
}

static void destroy(Typeface *face) {
    OutlineFace *font = (OutlineFace *)face;
    FT_Done_FreeType(font->library); // and its face with it
    free(font->bytes);
    free(font);
}

// FreeType passes over a table that runs off the end of the file, so a cut font may open, blank.
static bool has_outlines(FT_Face outlines) {
    static const FT_ULong tables[] = {FT_MAKE_TAG('g', 'l', 'y', 'f'),
                                      FT_MAKE_TAG('C', 'F', 'F', ' '),
                                      FT_MAKE_TAG('C', 'F', 'F', '2')};
    bool found = !FT_IS_SFNT(outlines);
    for (size_t i = 0; !found && i < sizeof tables / sizeof *tables; i++)
        found = FT_Load_Sfnt_Table(outlines, tables[i], 0, NULL, &(FT_ULong){0}) == 0;
    return found && FT_IS_SCALABLE(outlines) && outlines->units_per_EM > 0;
}

static bool open_outlines(OutlineFace *font, size_t size, int index, DioError *error) {
    if (FT_Init_FreeType(&font->library) != 0)
        return dio_out_of_memory(error);
    FT_Error status =
        FT_New_Memory_Face(font->library, font->bytes, (FT_Long)size, index, &font->outlines);
    if (status == FT_Err_Unknown_File_Format)
        return dio_fail(error, DIO_ERROR_DATA, "not a TrueType or OpenType font");
    if (status != 0)
        return dio_fail(error, DIO_ERROR_DATA, "the font is damaged (FreeType error %d)", status);
    if (!has_outlines(font->outlines))
        return dio_fail(error, DIO_ERROR_DATA, "the font is cut short, or has no outlines");
    if (!font->outlines->charmap)
        return dio_fail(error, DIO_ERROR_DATA, "the font has no map of Unicode characters");
    return true;
}

// Takes the bytes, even on failure.
static DioFont *open_font(Bytes bytes, int index, DioError *error) {
    OutlineFace *font = dio_allocate(1, sizeof *font, error);
    if (!font) {
        free(bytes.data);
        return NULL;
    }
    *font = (OutlineFace){{metrics, draw, kerning, destroy, .blocky = false}, .bytes = bytes.data};
    if (open_outlines(font, bytes.size, index, error))
        return dio_font_create(&font->face, error);
    destroy(&font->face);
    return NULL;
}

DioFont *dio_font_decode(const void *bytes, size_t size, DioError *error) {
    if (size > MAX_FILE_BYTES) {
        dio_set_error(error, DIO_ERROR_LIMIT, "larger than the limit of %d bytes", MAX_FILE_BYTES);
        return NULL;
    }
    uint8_t *copy = dio_allocate(size, 1, error);
    if (copy && size > 0)
        memcpy(copy, bytes, size);
    return copy ? open_font((Bytes){copy, size}, 0, error) : NULL;
}

DioFont *dio_font_load_face(const char *path, int index, DioError *error) {
    Bytes bytes;
    if (!dio_file_read(path, MAX_FILE_BYTES, &bytes, error))
        return NULL;
    DioFont *font = open_font(bytes, index, error);
    if (!font)
        dio_blame_file(path, error);
    return font;
}

DioFont *dio_font_load(const char *path, DioError *error) {
    return dio_font_load_face(path, 0, error);
}
