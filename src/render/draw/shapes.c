// Flat colour: rectangles, lines, discs and fades.
#include "asset/image.h"
#include "base/color.h"
#include "base/maths.h"
#include "render/draw/brush.h"

#include <diorama/render.h>

#include <stdlib.h>

const Brushes *dio_brushes(void) {
#ifdef DIO_X86_KERNELS
    if (dio_simd_supported(DIO_SIMD_AVX512))
        return &dio_brushes_avx512;
    if (dio_simd_supported(DIO_SIMD_AVX2))
        return &dio_brushes_avx2;
#endif
    return &dio_brushes_base;
}

void dio_draw_clear(const DioImage *target, DioColor color) {
    for (int y = 0, width = target ? target->width : 0; width > 0 && y < target->height; y++) {
        DioColor *row = image_row(target, y);
        for (int x = 0; x < width; x++)
            row[x] = color;
    }
}

void dio_draw_rect(const DioImage *target, DioRect area, DioColor color) {
    DioImage part = dio_image_crop(target, area);
    dio_brushes()->fill(&part, color);
}

void dio_draw_fade(const DioImage *target, DioColor color, float amount) {
    DioColor alpha = (DioColor)floor_i(clamp_f(amount, 0, 1) * (float)color_alpha(color) + 0.5f);
    if (target && alpha > 0)
        dio_brushes()->fill(target, color_with_alpha(color, alpha));
}

void dio_draw_border(const DioImage *target, DioRect area, int thickness, DioColor color) {
    if (thickness <= 0 || area.width <= 0 || area.height <= 0)
        return;
    if (thickness > (min_i(area.width, area.height) - 1) / 2) {
        dio_draw_rect(target, area, color);
        return;
    }
    // The sides stop short of the corners, which would otherwise blend twice.
    int right = add_clamped(area.x, area.width - thickness);
    int bottom = add_clamped(area.y, area.height - thickness);
    int side_top = add_clamped(area.y, thickness), side_height = area.height - 2 * thickness;
    dio_draw_rect(target, (DioRect){area.x, area.y, area.width, thickness}, color);
    dio_draw_rect(target, (DioRect){area.x, bottom, area.width, thickness}, color);
    dio_draw_rect(target, (DioRect){area.x, side_top, thickness, side_height}, color);
    dio_draw_rect(target, (DioRect){right, side_top, thickness, side_height}, color);
}

// A line in terms of the axis that it runs along, from its low end, and the one across.
typedef struct LineSpan {
    int start, end;
    int start_across, end_across;
} LineSpan;

static int across_at(const LineSpan *line, int along) {
    double rise = (double)line->end_across - line->start_across;
    double run = line->end == line->start ? 1 : (double)line->end - line->start;
    return (int)floor(line->start_across + ((double)along - line->start) * rise / run + 0.5);
}

void dio_draw_line(const DioImage *target, int x1, int y1, int x2, int y2, DioColor color) {
    if (!target)
        return;
    bool steep = llabs((long long)y2 - y1) > llabs((long long)x2 - x1);
    LineSpan line = steep ? (LineSpan){y1, y2, x1, x2} : (LineSpan){x1, x2, y1, y2};
    if (line.start > line.end)
        line = (LineSpan){line.end, line.start, line.end_across, line.start_across};
    int last = min_i(line.end, (steep ? target->height : target->width) - 1);
    for (int along = max_i(line.start, 0), run; along <= last; along += run) {
        int across = across_at(&line, along);
        for (run = 1; along + run <= last && across_at(&line, along + run) == across;)
            run++;
        DioRect area = steep ? (DioRect){across, along, 1, run} : (DioRect){along, across, run, 1};
        dio_draw_rect(target, area, color);
    }
}

void dio_draw_circle(const DioImage *target, DioVec2 center, float radius, DioColor color) {
    if (!target)
        return;
    int last = min_i(floor_i(center.y + radius), target->height - 1);
    for (int y = max_i(floor_i(center.y - radius), 0); radius > 0 && y <= last; y++) {
        float rise = (float)y + 0.5f - center.y, square = radius * radius - rise * rise;
        if (!(square >= 0))
            continue;
        int left = max_i(-floor_i(sqrtf(square) - center.x + 0.5f), 0);
        int right = floor_i(center.x + sqrtf(square) - 0.5f);
        dio_draw_rect(target, (DioRect){left, y, right - left + 1, 1}, color);
    }
}
