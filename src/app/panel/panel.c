#include "app/panel/panel.h"

#include "base/color.h"
#include "base/maths.h"

#include <diorama/draw.h>

#include <stdlib.h>

// In three parts that do not overlap.
void dio_draw_rounded(const DioImage *canvas, DioRect area, int corner, DioColor color) {
    DioRect edge = {area.x + corner, area.y, area.width - 2 * corner, corner};
    dio_draw_rect(canvas, edge, color);
    edge.y += area.height - corner;
    dio_draw_rect(canvas, edge, color);
    dio_draw_rect(canvas, (DioRect){area.x, area.y + corner, area.width, area.height - 2 * corner},
                  color);
}

void dio_draw_panel(const DioImage *canvas, DioRect area, int unit, const DioMenuStyle *style) {
    dio_draw_rounded(canvas, area, unit, style->panel);
    if (color_alpha(style->panel))
        dio_draw_border(canvas, rect_grown(area, -2 * unit), unit,
                        color_with_alpha(style->accent, 60));
}

static bool is_free(DioRect area, const DioRect *taken, int count) {
    for (const DioRect *other = taken; other < taken + count; other++)
        if (max_i(area.x, other->x) < min_i(area.x + area.width, other->x + other->width) &&
            max_i(area.y, other->y) < min_i(area.y + area.height, other->y + other->height))
            return false;
    return true;
}

// The best place has each side where it was wanted, or against something taken. Edge 0 is the
// first, and the others are just before and just after each of those.
static DioRect against_edges(DioRect area, const DioRect *taken, int across, int down, int gap) {
    const DioRect *beside = &taken[(across - 1) / 2], *above = &taken[(down - 1) / 2];
    if (across)
        area.x = across % 2 ? beside->x - gap - area.width : beside->x + beside->width + gap;
    if (down)
        area.y = down % 2 ? above->y - gap - area.height : above->y + above->height + gap;
    return area;
}

static DioRect within(DioRect frame, DioRect area) {
    area.x = max_i(min_i(area.x, frame.width - area.width), 0);
    area.y = max_i(min_i(area.y, frame.height - area.height), 0);
    return area;
}

DioRect dio_find_room(DioRect frame, DioRect wanted, const DioRect *taken, int count) {
    DioRect best = wanted = within(frame, wanted);
    int least = INT32_MAX, gap = frame.height / 90;
    for (int across = 0; least && across <= 2 * count; across++) {
        for (int down = 0; least && down <= 2 * count; down++) {
            DioRect area = within(frame, against_edges(wanted, taken, across, down, gap));
            int distance = abs(area.x - wanted.x) + abs(area.y - wanted.y);
            if (distance < least && is_free(area, taken, count)) {
                least = distance;
                best = area;
            }
        }
    }
    return best;
}

static int edge_within(int start, int length, int limit) {
    int64_t edge = (int64_t)start + max_i(length, 0);
    return edge < 0 ? 0 : edge > limit ? limit : (int)edge;
}

DioRect dio_rect_within(DioRect area, DioRect frame) {
    int x = edge_within(area.x, 0, frame.width), y = edge_within(area.y, 0, frame.height);
    return (DioRect){x, y, edge_within(area.x, area.width, frame.width) - x,
                     edge_within(area.y, area.height, frame.height) - y};
}
