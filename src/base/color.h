// The channels of a DioColor.
#pragma once

#include <diorama/base.h>

static inline uint32_t color_alpha(DioColor color) {
    return color >> 24;
}
static inline uint32_t color_red(DioColor color) {
    return color >> 16 & 255;
}
static inline uint32_t color_green(DioColor color) {
    return color >> 8 & 255;
}
static inline uint32_t color_blue(DioColor color) {
    return color & 255;
}

// Channel by channel, with 255 for 1.
static inline DioColor color_multiply(DioColor a, DioColor b) {
    DioColor product = 0;
    for (int shift = 0; shift < 32; shift += 8)
        product |= ((a >> shift & 255) * (b >> shift & 255) + 127) / 255 << shift;
    return product;
}

static inline DioColor color_with_alpha(DioColor color, uint32_t alpha) {
    return (color & 0xffffff) | alpha << 24;
}

// Red, green and blue from 0 to 1.
static inline DioVec3 color_to_vec3(DioColor color) {
    return (DioVec3){(float)color_red(color) / 255, (float)color_green(color) / 255,
                     (float)color_blue(color) / 255};
}

// A texel with this much alpha has depth and an id, and stops light.
enum { SOLID_ALPHA = 128 };
