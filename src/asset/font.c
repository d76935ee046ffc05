// The glyph atlas. It grows as needed, and at its limit starts again, so memory is bounded.
#include "asset/font.h"

#include "asset/image.h"
#include "base/color.h"
#include "base/error.h"
#include "base/maths.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    FIRST_ATLAS_SIZE = 128,
    TABLE_BITS = 13,
    TABLE_SIZE = 1 << TABLE_BITS,
    MAX_GLYPHS = TABLE_SIZE * 3 / 4,
};

typedef struct GlyphEntry {
    uint64_t key; // 0 if free
    Glyph glyph;
} GlyphEntry;

struct DioFont {
    Typeface *faces[MAX_TYPEFACES];
    int face_count;
    DioImage *atlas;
    DioRect shelf; // the row of glyphs that is being filled
    int glyph_count;
    GlyphEntry table[TABLE_SIZE];
};

DioFont *dio_font_create(Typeface *face, DioError *error) {
    DioFont *font = dio_allocate(1, sizeof *font, error);
    if (!font) {
        face->destroy(face);
        return NULL;
    }
    font->faces[font->face_count++] = face;
    face->holders++;
    font->atlas = dio_image_create(FIRST_ATLAS_SIZE, FIRST_ATLAS_SIZE, error);
    if (font->atlas)
        return font;
    dio_font_destroy(font);
    return NULL;
}

static void release_faces(DioFont *font) {
    while (font->face_count > 0) {
        Typeface *face = font->faces[--font->face_count];
        if (--face->holders == 0)
            face->destroy(face);
    }
}

void dio_font_destroy(DioFont *font) {
    if (!font)
        return;
    release_faces(font);
    dio_image_destroy(font->atlas);
    free(font);
}

const DioImage *dio_font_atlas(const DioFont *font) {
    return font ? font->atlas : NULL;
}

int dio_font_pixel_size(const DioFont *font) {
    return font ? font->faces[0]->pixel_size : 0;
}

const Typeface *dio_font_typeface(const DioFont *font) {
    return font ? font->faces[0] : NULL;
}

static void forget_glyphs(DioFont *font) {
    const DioImage *atlas = font->atlas;
    memset(atlas->pixels, 0, (size_t)atlas->stride * (size_t)atlas->height * sizeof(DioColor));
    memset(font->table, 0, sizeof font->table);
    font->shelf = (DioRect){0};
    font->glyph_count = 0;
}

bool dio_font_append(DioFont *font, const DioFont *other) {
    forget_glyphs(font);
    for (int i = 0; i < other->face_count; i++) {
        int at = 0;
        while (at < font->face_count && font->faces[at] != other->faces[i])
            at++;
        if (at == MAX_TYPEFACES)
            return false;
        if (at == font->face_count) {
            font->faces[font->face_count++] = other->faces[i];
            other->faces[i]->holders++;
        }
    }
    return true;
}

void dio_font_assign(DioFont *font, const DioFont *other) {
    assert(font != other);
    release_faces(font);
    dio_font_append(font, other);
}

bool dio_font_add_fallback(DioFont *font, DioFont *fallback, DioError *error) {
    if (!font || !fallback)
        return dio_fail(error, DIO_ERROR_DATA, "a font is NULL: did it fail to load?");
    return dio_font_append(font, fallback) ||
           dio_fail(error, DIO_ERROR_LIMIT, "more than %d fallbacks", MAX_TYPEFACES - 1);
}

// Or -1.
static int face_with(const DioFont *font, int32_t character) {
    for (int i = 0; i < font->face_count; i++)
        if (font->faces[i]->has(font->faces[i], character))
            return i;
    return -1;
}

bool dio_takes_no_room(int32_t character) {
    if (character < 0xa0)
        return character < ' ' || character > '~';
    return utf8proc_get_property(character)->ignorable;
}

bool dio_font_has_character(const DioFont *font, int32_t character) {
    return character == ' ' || dio_takes_no_room(character) || face_with(font, character) >= 0;
}

// `size` is the first typeface's. The em of a font of pixels is small beside its lines, and
// Chinese needs every pixel, so outlines that stand in for those are a tenth larger.
static int size_for(const DioFont *font, int index, int size) {
    const Typeface *face = font->faces[index];
    if (index == 0)
        return size;
    bool larger = font->faces[0]->pixel_size && !face->pixel_size;
    return face->metrics(face, larger ? size + size / 10 : size).size;
}

int dio_font_kerning(const DioFont *font, Glyph left, Glyph right, int size) {
    const Typeface *face = font->faces[left.face];
    return left.face == right.face
               ? face->kerning(face, left.index, right.index, size_for(font, left.face, size))
               : 0;
}

static bool grow_atlas(DioFont *font) {
    DioImage *old = font->atlas;
    DioImage *grown = old->width < MAX_ATLAS_SIZE
                          ? dio_image_create(2 * old->width, 2 * old->height, NULL)
                          : NULL;
    if (!grown)
        return false;
    for (int y = 0; y < old->height; y++)
        memcpy(image_row(grown, y), image_row(old, y), (size_t)old->width * sizeof(DioColor));
    dio_image_destroy(old);
    font->atlas = grown;
    return true;
}

// Moves `area` to a free place, a pixel clear of its neighbours.
static bool take_room(DioFont *font, DioRect *area) {
    DioRect shelf = font->shelf;
    if (shelf.width + area->width > font->atlas->width)
        shelf = (DioRect){.y = shelf.y + shelf.height};
    if (area->width > font->atlas->width || shelf.y + area->height > font->atlas->height)
        return false;
    area->x = shelf.width;
    area->y = shelf.y;
    shelf.width += area->width + 1;
    shelf.height = max_i(shelf.height, area->height + 1);
    font->shelf = shelf;
    return true;
}

static bool make_room(DioFont *font, DioRect *area) {
    while (!take_room(font, area))
        if (!grow_atlas(font)) {
            forget_glyphs(font);
            return take_room(font, area);
        }
    return true;
}

static int value_index(const GlyphBitmap *bitmap, int x, int y) {
    return y / bitmap->zoom * bitmap->pitch + x / bitmap->zoom;
}

static int coverage_at(const GlyphBitmap *bitmap, int x, int y) {
    const DioRect *area = &bitmap->glyph.area;
    if (x < 0 || y < 0 || x >= area->width || y >= area->height)
        return 0;
    int index = value_index(bitmap, x, y);
    return bitmap->colors ? (int)color_alpha(bitmap->colors[index]) : bitmap->coverage[index];
}

static bool is_interior(const GlyphBitmap *bitmap, int x, int y) {
    return (coverage_at(bitmap, x, y) & coverage_at(bitmap, x - 1, y) &
            coverage_at(bitmap, x + 1, y) & coverage_at(bitmap, x, y - 1) &
            coverage_at(bitmap, x, y + 1)) == 255;
}

// Covers the pixels within `radius` of one. A partly covered pixel reaches that much less far.
static void stamp(const DioImage *image, int x, int y, int coverage, int radius, bool square) {
    for (int dy = -radius; dy <= radius; dy++)
        for (int dx = -radius; dx <= radius; dx++) {
            float slack = square ? 0 : (float)radius - sqrtf((float)(dx * dx + dy * dy));
            DioColor color =
                DIO_RGBA(255, 255, 255, clamp_i(coverage + (int)(255 * slack), 0, 255));
            DioColor *pixel = &image_row(image, y + dy)[x + dx];
            if (color_alpha(color) > color_alpha(*pixel))
                *pixel = color;
        }
}

static Glyph add_glyph(DioFont *font, const GlyphBitmap *bitmap, int spread, bool colored) {
    Glyph glyph = bitmap->glyph;
    const Typeface *face = font->faces[glyph.face];
    DioRect ink = glyph.area;
    glyph.area = (DioRect){0, 0, ink.width + 2 * spread, ink.height + 2 * spread};
    glyph.left -= spread;
    glyph.top -= spread;
    if (ink.width == 0 || ink.height == 0 || !make_room(font, &glyph.area)) {
        glyph.area = (DioRect){0};
        return glyph;
    }
    DioImage place = dio_image_crop(font->atlas, glyph.area);
    for (int y = 0; y < ink.height; y++)
        for (int x = 0; x < ink.width; x++) {
            int coverage = coverage_at(bitmap, x, y);
            if (coverage > 0 && colored && face->colored)
                image_row(&place, y)[x] = bitmap->colors[value_index(bitmap, x, y)];
            else if (coverage > 0)
                stamp(&place, x + spread, y + spread, coverage,
                      spread > 0 && !is_interior(bitmap, x, y) ? spread : 0, face->blocky);
        }
    return glyph;
}

// The key's entry, or the free one where it belongs.
static GlyphEntry *find_entry(DioFont *font, uint64_t key) {
    size_t slot = (size_t)(key * 0x9e3779b97f4a7c15u >> (64 - TABLE_BITS));
    while (font->table[slot].key && font->table[slot].key != key)
        slot = (slot + 1) % TABLE_SIZE;
    return &font->table[slot];
}

static Glyph find_glyph(DioFont *font, int32_t character, int size, int spread, bool colored) {
    assert(size > 0 && size <= UINT16_MAX && spread >= 0 && spread <= MAX_SPREAD);
    // With no colours of its own, a glyph is its own silhouette.
    colored = colored && (font->face_count > 1 || font->faces[0]->colored);
    uint64_t key = (uint64_t)colored << 56 | (uint64_t)spread << 48 | (uint64_t)size << 32 |
                   (uint32_t)character;
    const GlyphEntry *entry = find_entry(font, key);
    if (entry->key)
        return entry->glyph;
    if (font->glyph_count == MAX_GLYPHS)
        forget_glyphs(font);
    int index = max_i(face_with(font, character), 0);
    Typeface *face = font->faces[index];
    GlyphBitmap bitmap = face->draw(face, character, size_for(font, index, size));
    bitmap.glyph.face = index;
    Glyph glyph = add_glyph(font, &bitmap, spread, colored);
    *find_entry(font, key) = (GlyphEntry){key, glyph};
    font->glyph_count++;
    return glyph;
}

Glyph dio_font_glyph(DioFont *font, int32_t character, int size) {
    return find_glyph(font, character, size, 0, true);
}

Glyph dio_font_silhouette(DioFont *font, int32_t character, int size, int spread) {
    return find_glyph(font, character, size, spread, false);
}
