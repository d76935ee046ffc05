// Laying one colour on another, by the blend modes of the W3C's Compositing and Blending.
#include "asset/image.h"
#include "base/color.h"
#include "base/maths.h"
#include "level/tiled/map.h"

#include <math.h>

DioColor dio_tiled_multiply(DioColor a, DioColor b) {
    DioColor product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

static float hard_light(float top, float bottom) {
    return top <= 0.5f ? 2 * top * bottom : 1 - 2 * (1 - top) * (1 - bottom);
}

static float soft_light(float top, float bottom) {
    float lit = bottom <= 0.25f ? ((16 * bottom - 12) * bottom + 4) * bottom : sqrtf(bottom);
    return bottom + (2 * top - 1) * (top <= 0.5f ? bottom * (1 - bottom) : lit - bottom);
}

static float color_dodge(float top, float bottom) {
    return bottom <= 0 ? 0 : top >= 1 ? 1 : min_f(1, bottom / (1 - top));
}

// One channel of two opaque colours, from 0 to 1.
static float mix(BlendMode mode, float top, float bottom) {
    switch (mode) {
    case BLEND_MULTIPLY:
        return top * bottom;
    case BLEND_SCREEN:
        return top + bottom - top * bottom;
    case BLEND_OVERLAY: // NOLINTNEXTLINE(readability-suspicious-call-argument): by definition
        return hard_light(bottom, top);
    case BLEND_DARKEN:
        return min_f(top, bottom);
    case BLEND_LIGHTEN:
        return max_f(top, bottom);
    case BLEND_COLOR_DODGE:
        return color_dodge(top, bottom);
    case BLEND_COLOR_BURN:
        return 1 - color_dodge(1 - top, 1 - bottom);
    case BLEND_HARD_LIGHT:
        return hard_light(top, bottom);
    case BLEND_SOFT_LIGHT:
        return soft_light(top, bottom);
    case BLEND_DIFFERENCE:
        return fabsf(top - bottom);
    default:
        return top + bottom - 2 * top * bottom;
    }
}

DioColor dio_tiled_blend(BlendMode mode, DioColor top, DioColor bottom) {
    if (mode == BLEND_NORMAL || color_alpha(top) == 0 || color_alpha(bottom) == 0)
        return color_over(top, bottom);
    float upper = (float)color_alpha(top) / 255, lower = (float)color_alpha(bottom) / 255;
    float alpha = mode == BLEND_ADD ? min_f(upper + lower, 1) : upper + lower - upper * lower;
    DioColor blended = (DioColor)(alpha * 255 + 0.5f) << 24;
    for (int shift = 0; shift < 24; shift += 8) {
        float above = (float)(top >> shift & 255) / 255,
              below = (float)(bottom >> shift & 255) / 255;
        float sum = mode == BLEND_ADD ? upper * above + lower * below
                                      : upper * (1 - lower) * above + lower * (1 - upper) * below +
                                            upper * lower * mix(mode, above, below);
        blended |= (DioColor)(clamp_f(sum / alpha, 0, 1) * 255 + 0.5f) << shift;
    }
    return blended;
}
