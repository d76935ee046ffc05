// Writing a band straight into the arrays of a batch, while its pixels are in the nearest cache.
#include "render/kernel/picture.h"

#include "render/kernel/store.h"

// What one of a picture's arrays holds. A plane is one channel of the colour.
typedef enum Format { RGB, RED, GREEN, BLUE, GREY, DEPTH, CLASS, INSTANCE } Format;

WIDE_INLINE ptrdiff_t bytes_a_pixel(Format format) {
    return format == RGB ? 3 : format == DEPTH || format == INSTANCE ? 4 : 1;
}

WIDE_INLINE WideU weigh(WideU color) {
    return (WideU)(wide_dot_pairs(color & 0x00ff00ff, wide_u(77 << 16 | 29)) +
                   wide_dot_pairs(color >> 8 & 0xff, wide_u(150)) + 128) >>
           8;
}

WIDE_INLINE void convert_row(uint8_t *to, Format format, PixelRow row, WideF max_depth) {
    FOR_EACH_PART (p)
        row.part[p] = format == RED        ? row.part[p] >> 16
                      : format == GREEN    ? row.part[p] >> 8
                      : format == GREY     ? weigh(row.part[p])
                      : format == DEPTH    ? (WideU)wide_min((WideF)row.part[p], max_depth)
                      : format == INSTANCE ? row.part[p] >> CLASS_BITS
                                           : row.part[p];
    if (format == RGB)
        wide_store_rgb(to, row.part);
    else if (bytes_a_pixel(format) == 1)
        wide_store_low_bytes(to, row.part);
    else
        put_row((uint32_t *)to, &row, false);
}

// From a block that has all of the band, or else from the draft.
WIDE_INLINE void write_array(const Strip *strip, const Block *block, bool level, Format format,
                             void *array) {
    Buffer buffer = format < DEPTH ? BUFFER_COLOR : format == DEPTH ? BUFFER_DEPTH : BUFFER_IDS;
    const Band *band = strip->band;
    const DraftRow *draft = band->draft;
    BlockValues values = block ? values_of(block, level, NULL) : (BlockValues){0};
    WideF max_depth = wide_f(strip->picture->max_depth > 0 ? strip->picture->max_depth : INFINITY);
    ptrdiff_t size = bytes_a_pixel(format), stride = strip->view.width * size,
              width = strip->view.width - strip->column,
              count = min_i(strip->end_row - band->top, BAND);
    uint8_t *top = (uint8_t *)array + band->top * stride + strip->column * size;
    PixelRow overhang[BAND];
    uint8_t *to = width < STRIP ? (uint8_t *)overhang : top;
    ptrdiff_t step = width < STRIP ? (ptrdiff_t)sizeof *overhang : stride;
#pragma GCC unroll 4
    for (ptrdiff_t i = 0; i < count; i++, to += step) {
        prefetch_next_strip(to);
        convert_row(to, format, block ? row_of(&values, buffer, i) : draft[i].buffers[buffer],
                    max_depth);
    }
    for (ptrdiff_t i = 0; width < STRIP && i < count; i++)
        memcpy(top + i * stride, &overhang[i], (size_t)(width * size));
}

WIDE_INLINE void write_arrays(const Strip *strip, const Block *block) {
    const DioPictures *picture = strip->picture;
    ptrdiff_t area = (ptrdiff_t)picture->width * picture->height;
    if (picture->rgb && picture->channels_first) {
        write_array(strip, block, false, RED, picture->rgb);
        write_array(strip, block, false, GREEN, picture->rgb + area);
        write_array(strip, block, false, BLUE, picture->rgb + 2 * area);
    } else if (picture->rgb) {
        write_array(strip, block, false, RGB, picture->rgb);
    }
    if (picture->grey)
        write_array(strip, block, false, GREY, picture->grey);
    if (picture->depth && block && block->level)
        write_array(strip, block, true, DEPTH, picture->depth);
    else if (picture->depth)
        write_array(strip, block, false, DEPTH, picture->depth);
    if (picture->classes)
        write_array(strip, block, false, CLASS, picture->classes);
    if (picture->instances)
        write_array(strip, block, false, INSTANCE, picture->instances);
}

void dio_write_block(const Strip *strip, const Block *block) {
    write_arrays(strip, block);
}

void dio_write_draft(const Strip *strip) {
    write_arrays(strip, NULL);
}
