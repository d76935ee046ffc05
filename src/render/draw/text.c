// Placing and drawing laid-out text.
#include "base/color.h"
#include "base/maths.h"
#include "render/draw/layout.h"

#include <diorama/draw.h>

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

// One pass over the whole text, so that no glyph's outline covers its neighbour.
typedef struct TextPass {
    DioColor color;
    int spread, offset;
    bool own_colors; // of the glyphs, where the other passes want their silhouettes
} TextPass;

DioTextStyle dio_text_style(DioFont *font, int size) {
    return (DioTextStyle){
        .font = font, .size = size, .color = DIO_WHITE, .line_spacing = 1, .reveal = -1};
}

int dio_text_line_height(const DioTextStyle *style) {
    return dio_layout_empty(style).line_step;
}

// Where something starts if its start (0), middle (1) or end (2) is at `place`.
static int aligned(int place, int length, int part) {
    return add_clamped(place, -(int64_t)length * part / 2);
}

static DioRect box_of(const Layout *layout, const DioTextStyle *style, int x, int y) {
    int width = 0;
    for (int i = 0; i < layout->lines.count; i++)
        width = max_i(width, layout->lines.items[i].width);
    int height = add_clamped(layout->metrics.line_height,
                             (int64_t)max_i(layout->lines.count - 1, 0) * layout->line_step);
    return (DioRect){aligned(x, width, (int)style->align), aligned(y, height, (int)style->anchor),
                     width, height};
}

static void paint_line(const DioImage *target, const DioTextStyle *style, const Layout *layout,
                       TextLine line, int pen, int baseline, TextPass pass) {
    int end = style->reveal < 0 ? line.end : min_i(line.end, style->reveal);
    for (int i = line.first; i < end; i++) {
        const Letter *letter = &layout->letters[i];
        pen = add_clamped(pen, i > line.first ? letter->kerning : 0);
        if (letter->visible) {
            Glyph glyph = pass.own_colors
                              ? dio_font_glyph(style->font, letter->character, layout->metrics.size)
                              : dio_font_silhouette(style->font, letter->character,
                                                    layout->metrics.size, pass.spread);
            DioRect to = {add_clamped(pen, glyph.left + pass.offset),
                          add_clamped(baseline, glyph.top + pass.offset), glyph.area.width,
                          glyph.area.height};
            dio_draw_blit(target, &(DioBlit){dio_font_atlas(style->font), glyph.area, to,
                                             .tint = pass.color});
        }
        pen = add_clamped(pen, letter->advance);
    }
}

static void paint(const DioImage *target, const DioTextStyle *style, const Layout *layout, int x,
                  int top, TextPass pass) {
    for (int i = 0; i < layout->lines.count && color_alpha(pass.color) > 0; i++) {
        TextLine line = layout->lines.items[i];
        int baseline = add_clamped(top, (int64_t)i * layout->line_step + layout->metrics.ascent);
        if (baseline > -MAX_ATLAS_SIZE && baseline < target->height + MAX_ATLAS_SIZE)
            paint_line(target, style, layout, line, aligned(x, line.width, (int)style->align),
                       baseline, pass);
    }
}

// Neighbours' outlines overlap, and translucent ones would darken there. So they are painted solid
// on an image of their own, which is then blended once.
static void paint_evenly(const DioImage *target, const DioTextStyle *style, const Layout *layout,
                         int x, DioRect box, TextPass pass) {
    if (pass.spread == 0 || color_alpha(pass.color) % 255 == 0) {
        paint(target, style, layout, x, box.y, pass);
        return;
    }
    int64_t margin = layout->metrics.size / 2 + pass.spread + pass.offset; // glyphs may overhang
    DioRect reach = {add_clamped(box.x, -margin), add_clamped(box.y, -margin),
                     add_clamped(box.width, 2 * margin), add_clamped(box.height, 2 * margin)};
    DioRect area = dio_rect_overlap(reach, (DioRect){0, 0, target->width, target->height});
    DioImage *overlay = dio_image_create(area.width, area.height, NULL);
    if (!overlay)
        return;
    paint(overlay, style, layout, add_clamped(x, -area.x), add_clamped(box.y, -area.y),
          (TextPass){DIO_WHITE, pass.spread, pass.offset, false});
    DioBlit blit = dio_blit(overlay, area);
    blit.tint = pass.color;
    dio_draw_blit(target, &blit);
    dio_image_destroy(overlay);
}

DioRect dio_draw_text(const DioImage *target, const DioTextStyle *style, int x, int y,
                      const char *text) {
    if (!style)
        return (DioRect){x, y, 0, 0};
    target = target ? target : &(DioImage){0};
    Layout layout = dio_layout_create(style, text);
    DioRect box = box_of(&layout, style, x, y);
    int edge = min_i(style->edge > 0 ? style->edge : layout.metrics.edge, MAX_SPREAD);
    int spread = color_alpha(style->outline) > 0 ? edge : 0;
    paint_evenly(target, style, &layout, x, box, (TextPass){style->shadow, spread, edge, false});
    paint_evenly(target, style, &layout, x, box, (TextPass){style->outline, spread, 0, false});
    paint(target, style, &layout, x, box.y, (TextPass){style->color, 0, 0, true});
    dio_layout_destroy(&layout);
    return box;
}

DioRect dio_draw_textf(const DioImage *target, const DioTextStyle *style, int x, int y,
                       const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    int length = format ? vsnprintf(NULL, 0, format, arguments) : -1;
    va_end(arguments);
    char *text = length >= 0 ? malloc((size_t)length + 1) : NULL;
    if (text) {
        va_start(arguments, format);
        (void)vsnprintf(text, (size_t)length + 1, format, arguments);
        va_end(arguments);
    }
    DioRect box = dio_draw_text(target, style, x, y, text ? text : "");
    free(text);
    return box;
}

DioRect dio_text_measure(const DioTextStyle *style, const char *text) {
    if (!style)
        return (DioRect){0};
    Layout layout = dio_layout_create(style, text);
    DioRect box = box_of(&layout, style, 0, 0);
    dio_layout_destroy(&layout);
    return box;
}
