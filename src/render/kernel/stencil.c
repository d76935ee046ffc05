// The shadow of a face with holes. Each pixel looks up the texel that its ray to the light passes
// through, which is to texture the block with that face as the light sees it.
#include "asset/image.h"
#include "base/color.h"
#include "render/kernel/lights.h"
#include "render/kernel/sampler.h"

void dio_aim_stencil(const Stencil *stencil, const Lanes start[3], const Lanes step[3],
                     Sampler *sampler) {
    sampler->image = stencil->image;
    sampler->divisor_start = start[REACH];
    sampler->divisor_step = step[REACH];
    for (int i = 0; i < 2; i++) {
        SamplerAxis *axis = &sampler->axes[i];
        float corner = i ? stencil->corner.y : stencil->corner.x,
              size = i ? stencil->size.y : stencil->size.x;
        FOR_EACH_PART (p) {
            axis->start.part[p] = start[REACH].part[p] * (corner * TEXEL) +
                                  start[ACROSS + i].part[p] * (size * TEXEL);
            axis->step.part[p] =
                step[REACH].part[p] * (corner * TEXEL) + step[ACROSS + i].part[p] * (size * TEXEL);
        }
        axis->low = corner;
        axis->high = corner + size;
        axis->repeats = stencil->repeats;
    }
    sampler_finish(sampler);
}

// Of a texture, that are looked over for a block. More would cost as much as it could save.
enum { MOST_ROWS = 24 };

typedef enum Cover { COVER_NONE, COVER_ALL, COVER_SOME } Cover;

static Cover cover_of_texels(const DioImage *image, int x, int y, int width, int height) {
    _Static_assert(SOLID_ALPHA == 128, "a solid texel is told by its sign bit");
    unsigned some = 0, all = ~0u;
    for (int i = 0; i < width; i += LANES) {
        WideU any = {0}, every = ~any;
        for (int row = y; row < y + height; row++) {
            any |= wide_load(image_row(image, row) + x + i);
            every &= wide_load(image_row(image, row) + x + i);
        }
        some |= wide_bits(wide_less_i((WideI)any, wide_i(0))) << i;
        all &= ~(wide_bits(wide_less_i(wide_i(-1), (WideI)every)) << i);
    }
    unsigned wanted = (1u << width) - 1;
    return !(some & wanted) ? COVER_NONE : (all & wanted) == wanted ? COVER_ALL : COVER_SOME;
}

// How many of the texels that some pixels look through are solid, if that is quickly told. Rays
// cross the face in order along a column, so its two ends bound the rest.
static Cover cover_of(const Sampler *sampler, const Mask *pixels, float first_s, float last_s) {
    Lanes low[2], high[2];
    FOR_EACH_PART (p) {
        WideMask none = wide_equal(pixels->part[p], wide_u(0));
        WideF start = sampler->divisor_start.part[p], step = sampler->divisor_step.part[p];
        WideF first = 1 / (TEXEL * (start + first_s * step)),
              last = 1 / (TEXEL * (start + last_s * step));
        if (wide_any(wide_not(none | wide_less(wide_f(0), wide_min(first, last)))))
            return COVER_SOME; // a column passes the light, and its rays swing right round
        for (int i = 0; i < 2; i++) {
            const SamplerAxis *axis = &sampler->axes[i];
            WideF a = (axis->start.part[p] + first_s * axis->step.part[p]) * first,
                  b = (axis->start.part[p] + last_s * axis->step.part[p]) * last;
            low[i].part[p] = wide_select(none, wide_f(INFINITY), wide_min(a, b));
            high[i].part[p] = wide_select(none, wide_f(-INFINITY), wide_max(a, b));
        }
    }
    int from[2], size[2];
    for (int i = 0; i < 2; i++) {
        float least = sampler->axes[i].low, most = max_f(sampler->axes[i].high - 0.002f, least);
        from[i] = (int)clamp_f(lanes_least(&low[i]), least, most);
        size[i] = (int)clamp_f(lanes_most(&high[i]), least, most) - from[i] + 1;
    }
    const DioImage *image = sampler->image;
    if (size[0] > MARGIN_COLUMNS + 1 || size[1] > MOST_ROWS || size[0] < 1 || size[1] < 1)
        return COVER_SOME;
    int x = from[0] % image->width, y = from[1] % image->height;
    return y + size[1] > image->height + MARGIN_ROWS
               ? COVER_SOME
               : cover_of_texels(image, x, y, size[0], size[1]);
}

void dio_cast_stencil(const Sampler *sampler, const Block *block, const Mask *behind, Mask *lit) {
    uint32_t rows = mask_rows(behind);
    if (!rows)
        return;
    int first = __builtin_ctz(rows), end = BAND - __builtin_clz(rows);
    PixelRow texels[BAND];
    Cover cover =
        sampler->large ? COVER_SOME : cover_of(sampler, behind, block->s[first], block->s[end - 1]);
    if (cover == COVER_ALL)
        mask_remove(lit, behind);
    if (cover != COVER_SOME)
        return;
    dio_sample(sampler, sampler->large ? SWEEP_FAR_DIVIDED : SWEEP_DIVIDED, block->s, first, end,
               texels);
    FOR_EACH_PART (p)
        lit->part[p] &= ~(behind->part[p] & pixels_with_alpha(texels, p, SOLID_ALPHA));
}
