// A font from one image: a grid of cells, or glyphs between lines of a key colour as raylib and
// LÖVE have them.
#include "asset/bitmap_font.h"
#include "asset/image.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"

#include <utf8proc.h>

static bool add_cell(BitmapFace *face, DioRect area, DioError *error) {
    BitmapGlyph glyph = {.pixels = dio_image_crop(face->pages.items[0], area),
                         .advance = area.width};
    face->own.size = max_i(face->own.size, area.height);
    return dio_bitmap_face_add_glyph(face, glyph, error);
}

static bool cut_grid(BitmapFace *face, int width, int height, DioError *error) {
    const DioImage *image = face->pages.items[0];
    if (width < 1 || height < 1 || width > image->width || height > image->height)
        return dio_fail(error, DIO_ERROR_DATA, "%d x %d pixels hold no glyphs of %d x %d",
                        image->width, image->height, width, height);
    for (int y = 0; y + height <= image->height; y += height)
        for (int x = 0; x + width <= image->width; x += width)
            if (!add_cell(face, (DioRect){x, y, width, height}, error))
                return false;
    return true;
}

// The first column from `x` on that has the key colour in this row, or that has not.
static int find_column(const DioImage *image, int x, int y, bool keyed) {
    while (x < image->width && (image_row(image, y)[x] == image->pixels[0]) != keyed)
        x++;
    return x;
}

static int height_below(const DioImage *image, int x, int y) {
    int end = y;
    while (end < image->height && image_row(image, end)[x] != image->pixels[0])
        end++;
    return end - y;
}

// The top row of each line of glyphs shows where they start and end. A line at the very top, as
// LÖVE has it, is as high as the image.
static bool cut_at_key(BitmapFace *face, DioError *error) {
    const DioImage *image = face->pages.items[0];
    for (int y = 0, height; y < image->height; y += height) {
        int x = find_column(image, 0, y, false);
        height = x == image->width ? 1 : y == 0 ? image->height : height_below(image, x, y);
        for (int end; x < image->width; x = find_column(image, end, y, false)) {
            end = find_column(image, x, y, true);
            if (y > 0 &&
                (height_below(image, x, y) != height || height_below(image, end - 1, y) != height))
                return dio_fail(error, DIO_ERROR_DATA,
                                "the glyph at %d, %d is not a box as high as its line, within the "
                                "colour of the top left pixel. "
                                "For a grid, give dio_font_from_image the size of a cell",
                                x, y);
            if (!add_cell(face, (DioRect){x, y, end - x, height}, error))
                return false;
        }
    }
    return true;
}

static bool has_ink(const DioImage *pixels, int x) {
    for (int y = 0; y < pixels->height; y++)
        if (color_alpha(image_row(pixels, y)[x]) > 0)
            return true;
    return false;
}

static bool is_blank(const DioImage *pixels) {
    for (int x = 0; x < pixels->width; x++)
        if (has_ink(pixels, x))
            return false;
    return true;
}

// A whole code page starts with its control characters. A grid of that size may also start at the
// space, and then has '@' where the other has its space.
static bool is_code_page(const BitmapFace *face) {
    return (face->glyphs.count == 128 || face->glyphs.count == 256) &&
           is_blank(&face->glyphs.items[' '].pixels);
}

static bool name_glyphs(BitmapFace *face, const char *characters, bool grid, DioError *error) {
    int count = face->glyphs.count;
    int32_t first = grid && is_code_page(face) ? 0 : ' ';
    for (int i = 0; !characters && i < count; i++)
        face->glyphs.items[i].character = first + i;
    if (!characters)
        return true;
    face->glyphs.count = 0;
    for (const char *next = characters; *next;) {
        int32_t character;
        utf8proc_ssize_t size = utf8proc_iterate((const uint8_t *)next, -1, &character);
        if (size < 0)
            return dio_fail(error, DIO_ERROR_DATA, "the font's characters are not UTF-8");
        if (face->glyphs.count == count)
            return dio_fail(error, DIO_ERROR_DATA,
                            "%d characters are named, but the image has %d glyphs",
                            dio_count_characters(characters), count);
        face->glyphs.items[face->glyphs.count++].character = character;
        next += size;
    }
    return true;
}

static void clear_color(const DioImage *image, DioColor key) {
    for (int i = 0; i < image->width * image->height; i++)
        image->pixels[i] = image->pixels[i] == key ? 0 : image->pixels[i];
}

// In a grid with no transparency, the background is the colour that most pixels have.
static void clear_background(const DioImage *image) {
    DioColor common = ~0u, leader = 0;
    for (int i = 0, lead = 0; i < image->width * image->height; i++) {
        common &= image->pixels[i];
        leader = lead == 0 ? image->pixels[i] : leader;
        lead += image->pixels[i] == leader ? 1 : -1;
    }
    if (color_alpha(common) == 255)
        clear_color(image, leader);
}

static bool cut_glyphs(BitmapFace *face, const DioImage *image, DioFontLayout layout,
                       DioError *error) {
    if (!dio_image_check(image, error) ||
        !dio_bitmap_face_add_page(face, dio_image_create(image->width, image->height, error),
                                  error))
        return false;
    const DioImage *page = face->pages.items[0];
    dio_image_paste(page, image, 0, 0);
    bool grid = layout.glyph_width || layout.glyph_height;
    if (!grid && !layout.characters && find_column(page, 0, 0, false) < page->width)
        return dio_fail(error, DIO_ERROR_DATA,
                        "this image does not say which characters it has: give dio_font_from_image "
                        "those, or the size of a cell");
    if (grid ? !cut_grid(face, layout.glyph_width,
                         layout.glyph_height ? layout.glyph_height : page->height, error)
             : !cut_at_key(face, error))
        return false;
    if (grid)
        clear_background(page);
    else
        clear_color(page, page->pixels[0]);
    face->own.ascent = face->own.line_height = face->own.size;
    return name_glyphs(face, layout.characters, grid, error);
}

static void set_spacing(BitmapFace *face, int spacing) {
    face->own.gap = clamp_i(spacing, -MAX_GLYPH_SIZE, MAX_GLYPH_SIZE);
    for (int i = 0; i < face->glyphs.count; i++)
        face->glyphs.items[i].advance = max_i(face->glyphs.items[i].advance + face->own.gap, 0);
}

DioFont *dio_font_from_image(const DioImage *image, DioFontLayout layout, DioError *error) {
    BitmapFace *face = dio_bitmap_face_create(error);
    bool whole = face && cut_glyphs(face, image, layout, error);
    if (whole)
        set_spacing(face, layout.spacing);
    return dio_bitmap_face_finish(face, whole, error);
}

// raylib's users give the spacing when they draw, so their glyphs often have no margin of their
// own.
DioFont *dio_font_from_bare_image(const DioImage *image, DioError *error) {
    BitmapFace *face = dio_bitmap_face_create(error);
    bool whole = face && cut_glyphs(face, image, (DioFontLayout){0}, error);
    int tight = 0;
    for (int i = 0; whole && i < face->glyphs.count; i++) {
        const DioImage *pixels = &face->glyphs.items[i].pixels;
        tight += has_ink(pixels, 0) && has_ink(pixels, pixels->width - 1);
    }
    if (whole)
        set_spacing(face, 2 * tight > face->glyphs.count);
    return dio_bitmap_face_finish(face, whole, error);
}
