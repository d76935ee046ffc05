// Outline typefaces, through FreeType.
#include "asset/font.h"
#include "asset/gpos.h"
#include "base/error.h"
#include "base/file.h"
#include "base/foreign.h"
#include "base/maths.h"

#include <ft2build.h>
#include <stdlib.h>
#include <string.h>
#include FT_FREETYPE_H
#include FT_TRUETYPE_TABLES_H

enum { SUBPIXELS = 64 };

static const ForeignFormat foreign_fonts[] = {
    {"BMF", NULL, "a binary BMFont", "export it with the font descriptor set to Text"},
    {"", "<common ", "a BMFont in XML", "export it with the font descriptor set to Text"},
    {"wOF2", NULL, "a WOFF2 font", "convert it to TrueType, as with 'woff2_decompress font.woff2'"},
    {"PK", NULL, "a ZIP archive", "unpack it, and name the font's own file"},
    {0},
};

typedef struct OutlineFace {
    Typeface face;
    FT_Library library; // its own, so that fonts can be used on different threads
    FT_Face outlines;
    int size;       // that `outlines` is set to
    uint8_t *bytes; // FreeType reads from these for as long as it lives
    PairKerning pairs;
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

static bool has(const Typeface *face, int32_t character) {
    return FT_Get_Char_Index(((const OutlineFace *)face)->outlines, (FT_ULong)character) != 0;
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
    return (GlyphBitmap){glyph, slot->bitmap.buffer, slot->bitmap.pitch, .zoom = 1};
}

// FreeType reads only the older table, `kern`. A font that has both keeps to that.
static int kerning(const Typeface *face, uint32_t left, uint32_t right, int size) {
    const OutlineFace *font = (const OutlineFace *)face;
    FT_Vector units = {0};
    if (FT_HAS_KERNING(font->outlines))
        FT_Get_Kerning(font->outlines, left, right, FT_KERNING_UNSCALED, &units);
    else
        units.x = dio_pair_kerning(&font->pairs, left, right);
    return to_pixels(font->outlines, units.x, size);
}

static bool read_pairs(OutlineFace *font, DioError *error) {
    const FT_ULong tag = FT_MAKE_TAG('G', 'P', 'O', 'S');
    FT_ULong size = 0;
    if (FT_HAS_KERNING(font->outlines) ||
        FT_Load_Sfnt_Table(font->outlines, tag, 0, NULL, &size) != 0)
        return true;
    Bytes table = {dio_allocate(size + 1, 1, error), size};
    if (!table.data)
        return false;
    FT_Load_Sfnt_Table(font->outlines, tag, 0, table.data, &size);
    dio_pair_kerning_open(&font->pairs, table);
    return true;
}

static void destroy(Typeface *face) {
    OutlineFace *font = (OutlineFace *)face;
    FT_Done_FreeType(font->library); // and its face with it
    free(font->pairs.table.data);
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
    if (status == FT_Err_Unknown_File_Format ||
        (status != 0 && dio_find_format(foreign_fonts, font->bytes, size)))
        return dio_refuse_format(foreign_fonts, font->bytes, size,
                                 "not a TrueType or OpenType font, a BMFont or an image", error);
    if (status != 0)
        return dio_fail(error, DIO_ERROR_DATA, "the font is damaged (FreeType error %d)", status);
    if (!has_outlines(font->outlines))
        return dio_fail(error, DIO_ERROR_DATA, "the font is cut short, or has no outlines");
    if (!font->outlines->charmap)
        return dio_fail(error, DIO_ERROR_DATA, "the font has no map of Unicode characters");
    return read_pairs(font, error);
}

DioFont *dio_outline_font_open(Bytes bytes, int index, DioError *error) {
    OutlineFace *font = dio_allocate(1, sizeof *font, error);
    if (!font) {
        free(bytes.data);
        return NULL;
    }
    *font =
        (OutlineFace){{metrics, has, draw, kerning, destroy, .blocky = false}, .bytes = bytes.data};
    if (open_outlines(font, bytes.size, index, error))
        return dio_font_create(&font->face, error);
    destroy(&font->face);
    return NULL;
}
