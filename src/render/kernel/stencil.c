// The shadow of a face with holes. Each pixel looks up the texel that its ray to the light passes
// through, unless all of a block's rays pass through holes, or none do.
#include "asset/image.h"
#include "base/color.h"
#include "render/kernel/glow.h"

// Where rays cross the face, in texels from the start of the texture's first repeat.
WIDE_INLINE void cross_stencil(const PieceShadow *shade, int p, WideF s, WideF *x, WideF *y) {
    const Stencil *stencil = shade->stencil;
    WideF inverse = 1 / (shade->start[REACH].part[p] + s * shade->step[REACH].part[p]);
    WideF a = (shade->start[ACROSS].part[p] + s * shade->step[ACROSS].part[p]) * inverse;
    WideF b = (shade->start[DOWN].part[p] + s * shade->step[DOWN].part[p]) * inverse;
    *x = stencil->corner.x + wide_clamp(a, 0, 0.99999f) * stencil->size.x;
    *y = stencil->corner.y + wide_clamp(b, 0, 0.99999f) * stencil->size.y;
}

WIDE_INLINE WideI wrap(WideF place, int size, bool repeats) {
    if (repeats)
        place -= (float)size * wide_to_float(wide_truncate(place * (1 / (float)size)));
    return wide_truncate(wide_clamp(place, 0, (float)size - 1));
}

static Cover cover_of_texels(const DioImage *image, int x, int y, int width, int height) {
    unsigned some = 0, all = ~0u;
    for (int row = y; row < y + height; row++) {
        unsigned solid = 0;
        for (int i = 0; i < width; i += LANES)
            solid |=
                wide_bits(wide_less_i((WideI)wide_load(image_row(image, row) + x + i), wide_i(0)))
                << i;
        some |= solid;
        all &= solid;
    }
    unsigned wanted = (1u << width) - 1;
    return !(some & wanted) ? COVER_NONE : (all & wanted) == wanted ? COVER_PLAIN : COVER_HOLED;
}

Cover dio_stencil_cover(const PieceShadow *shade, float low, float high) {
    _Static_assert(SOLID_ALPHA == 128, "a solid texel is told by its sign bit");
    // Rays cross the face in order along a column, so its two ends bound the rest.
    Lanes left, right, top, bottom;
    FOR_EACH_PART (p) {
        WideF from = wide_max(shade->dark.from.part[p], wide_f(low)),
              to = wide_min(shade->dark.to.part[p], wide_f(high));
        WideMask misses = wide_less(to, from);
        WideF x[2], y[2];
        cross_stencil(shade, p, from, &x[0], &y[0]);
        cross_stencil(shade, p, to, &x[1], &y[1]);
        left.part[p] = wide_select(misses, wide_f(INFINITY), wide_min(x[0], x[1]));
        top.part[p] = wide_select(misses, wide_f(INFINITY), wide_min(y[0], y[1]));
        right.part[p] = wide_select(misses, wide_f(-1), wide_max(x[0], x[1]));
        bottom.part[p] = wide_select(misses, wide_f(-1), wide_max(y[0], y[1]));
    }
    int x = floor_i(lanes_least(&left)), y = floor_i(lanes_least(&top));
    int width = floor_i(lanes_most(&right)) - x + 1, height = floor_i(lanes_most(&bottom)) - y + 1;
    if (width <= 0)
        return COVER_NONE;
    const DioImage *image = shade->stencil->image;
    if (width > MARGIN_COLUMNS + 1 || height > 2 * BLOCK_ROWS ||
        y % image->height + height > image->height + MARGIN_ROWS)
        return COVER_HOLED;
    return cover_of_texels(image, x % image->width, y % image->height, width, height);
}

void dio_stencil_darken(const PieceShadow *restrict shade, const Block *restrict block,
                        WideF *restrict strengths) {
    const DioImage image = *shade->stencil->image;
    int p = block->part, count = block->count;
    VECTOR_ALIGNED WideI columns[BLOCK_ROWS], rows[BLOCK_ROWS];
    for (int i = 0; i < count; i++) {
        WideF x, y;
        cross_stencil(shade, p, wide_f(block->s[i]), &x, &y);
        columns[i] = wrap(x, image.width, shade->stencil->repeats);
        rows[i] = wrap(y, image.height, shade->stencil->repeats);
    }
    for (int i = 0; i < count; i++) {
        WideMask solid = wide_less_i(
            (WideI)wide_texels(image.pixels, image.stride, columns[i], rows[i]), wide_i(0));
        strengths[i] = wide_select(solid & wide_not(outside(&shade->dark, p, block->s[i])),
                                   wide_f(0), strengths[i]);
    }
}
