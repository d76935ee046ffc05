// Fonts made of images: the input as a BMFont's text, and as the pixels of an image of glyphs.
#include "asset/bitmap_font.h"
#include "fuzz/fuzz.h"

enum { SIDE = 16 };

static void try_font(DioFont *font, const DioError *error) {
    require(font || error->code != DIO_OK, "a font that fails says why");
    DioColor pixels[SIDE * SIDE] = {0};
    for (int size = 1; size < 20; size += 9) {
        DioTextStyle style = dio_text_style(font, size);
        style.outline = DIO_BLACK;
        style.wrap_width = SIDE;
        dio_draw_text(&(DioImage){pixels, SIDE, SIDE, SIDE}, &style, 0, 0, "AB a!\t\"é");
    }
    dio_font_destroy(font);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    DioError error = {0};
    fuzz_write("fuzz_font", "a.fnt", data, size);
    if (dio_is_bmfont(data, size)) {
        try_font(dio_font_load("a.fnt", &error), &error);
    } else if (size > 4) {
        DioColor pixels[SIDE * SIDE] = {0};
        for (size_t i = 4; i < size && i - 4 < sizeof pixels / sizeof *pixels; i++)
            pixels[i - 4] = (data[i] & 3) * 0x55555555u;
        DioFontLayout layout = {data[0] & 1 ? "ABé" : NULL, data[1] & 7, data[2] & 7,
                                (int8_t)data[3]};
        DioImage image = {pixels, 1 + data[0] / SIDE, SIDE / 2, 1 + data[0] / SIDE};
        try_font(dio_font_from_image(&image, layout, &error), &error);
    }
    return 0;
}
