// The boxes that the engine lays over a game: how they look, and how they find room.
#pragma once

#include <diorama/menu.h>

// A rectangle that lacks its corners.
void dio_draw_rounded(const DioImage *canvas, DioRect area, int corner, DioColor color);

// That, in the style's colour, with a line inside its edge. `unit` is the line's width.
void dio_draw_panel(const DioImage *canvas, DioRect area, int unit, const DioMenuStyle *style);

// The nearest place to `wanted` in the frame that touches none of the `taken`, if there is one.
DioRect dio_find_room(DioRect frame, DioRect wanted, const DioRect *taken, int count);

static inline bool rect_has(DioRect area, int x, int y) {
    return x >= area.x && y >= area.y && (int64_t)x - area.x < area.width &&
           (int64_t)y - area.y < area.height;
}

static inline DioRect rect_grown(DioRect area, int by) {
    return (DioRect){area.x - by, area.y - by, area.width + 2 * by, area.height + 2 * by};
}

// The part of an area that lies in a frame whose corner is at 0, 0.
DioRect dio_rect_within(DioRect area, DioRect frame);
