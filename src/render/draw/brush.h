// The pixel loops of 2D drawing, which are built for each vector level. An area is already clipped,
// and nothing outside it is read or written.
#pragma once

#include <diorama/draw.h>

enum {
    MAX_STRETCH_WIDTH = 1024, // a multiple of every vector's width
    PALETTE_CELL_BITS = 5,    // of each channel
    PALETTE_CELLS = 1 << 3 * PALETTE_CELL_BITS,
};

// The eye minds an error in green most, and in blue least.
#define RED_WEIGHT 3.0f
#define GREEN_WEIGHT 4.0f
#define BLUE_WEIGHT 2.0f

// For each cell of the colour cube, the two colours that mix best to what lies in it.
struct DioPalette {
    DioColor pairs[PALETTE_CELLS][2];
};

#define PALETTE_CELL(color) \
    (((color) >> 9 & 0x7c00) | ((color) >> 6 & 0x3e0) | ((color) >> 3 & 0x1f))

typedef struct Brushes {
    void (*fill)(const DioImage *area, DioColor color);
    // Lays texels over the area, one for each pixel. With a stride of 0 one row is repeated.
    void (*lay)(const DioImage *area, const DioColor *texels, int stride, DioColor tint);
    // to[i] = from[columns[i]], for `count` rounded up to whole vectors.
    void (*stretch)(DioColor *to, const DioColor *from, const int32_t *columns, int count);
    void (*lock)(const DioImage *area, const DioPalette *palette, float dither);
} Brushes;

extern const Brushes dio_brushes_base, dio_brushes_avx2, dio_brushes_avx512;

// Those of the widest level that this processor has.
const Brushes *dio_brushes(void);
