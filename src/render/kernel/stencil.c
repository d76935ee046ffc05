// The shadow of a face with holes. Each pixel looks up the texel that its ray to the light passes
// through, which is to texture the block with that face as the light sees it.
#include "base/color.h"
#include "render/kernel/lights.h"
#include "render/kernel/sampler.h"

static void aim_sampler(const PieceShadow *shadow, Sampler *sampler) {
    const Stencil *stencil = shadow->stencil;
    sampler->image = stencil->image;
    sampler->divisor_start = &shadow->start[REACH];
    sampler->divisor_step = &shadow->step[REACH];
    for (int i = 0; i < 2; i++) {
        SamplerAxis *axis = &sampler->axes[i];
        float corner = i ? stencil->corner.y : stencil->corner.x,
              size = i ? stencil->size.y : stencil->size.x;
        FOR_EACH_PART (p) {
            axis->start.part[p] = shadow->start[REACH].part[p] * (corner * TEXEL) +
                                  shadow->start[ACROSS + i].part[p] * (size * TEXEL);
            axis->step.part[p] = shadow->step[REACH].part[p] * (corner * TEXEL) +
                                 shadow->step[ACROSS + i].part[p] * (size * TEXEL);
        }
        axis->low = corner;
        axis->high = corner + size;
        axis->repeats = stencil->repeats;
    }
    sampler_finish(sampler);
}

void dio_cast_stencil(const PieceShadow *shadow, const Block *block, const Mask *behind,
                      Mask *lit) {
    uint32_t rows = mask_rows(behind);
    if (!rows)
        return;
    int first = __builtin_ctz(rows), end = BAND - __builtin_clz(rows);
    Sampler sampler;
    PixelRow texels[BAND];
    aim_sampler(shadow, &sampler);
    dio_sample(&sampler, sampler.large ? SWEEP_FAR_DIVIDED : SWEEP_DIVIDED, block->s, first, end,
               texels);
    FOR_EACH_PART (p)
        lit->part[p] &= ~(behind->part[p] & pixels_with_alpha(texels, p, SOLID_ALPHA));
}
