// Where a menu's parts lie, and how they are drawn. Sizes are in tenths of the text's size.
#include "app/menu/menu.h"
#include "base/color.h"
#include "base/maths.h"

#include <diorama/draw.h>
#include <diorama/text.h>

#include <stdio.h>
#include <string.h>

DioMenuStyle dio_menu_default_style(DioFont *font, DioRect area) {
    int size = DIO_PIXEL_FONT_SIZE * max_i(min_i(area.height / 240, area.width / 320), 1);
    return (DioMenuStyle){.font = font,
                          .size = size,
                          .width = 25 * size,
                          .center = {0.5f, 0.5f},
                          .text = DIO_RGB(236, 232, 224),
                          .accent = DIO_RGB(255, 196, 84),
                          .panel = DIO_RGBA(22, 24, 38, 240),
                          .backdrop = DIO_RGBA(6, 6, 14, 130)};
}

static int tenths(const Menu *menu, int count) {
    return max_i(menu->style.size * count / 10, 1);
}

MenuLayout dio_menu_layout(const Menu *menu, int row_count) {
    DioRect area = menu->frame;
    int margin = tenths(menu, 8), row = tenths(menu, 18);
    int heading = menu->title[0] ? tenths(menu, 34) : 0;
    int shown = min_i(row_count, max_i((area.height - 3 * margin - heading) / row, 1));
    int width = min_i(menu->style.width, area.width), height = 2 * margin + heading + shown * row;
    int x = floor_i(menu->style.center.x * (float)area.width) - width / 2;
    int y = floor_i(menu->style.center.y * (float)area.height) - height / 2;
    DioRect panel = {clamp_i(x, 0, area.width - width), clamp_i(y, 0, area.height - height), width,
                     height};
    DioRect first = {panel.x + margin, panel.y + margin + heading, width - 2 * margin, row};
    int track = max_i(first.width * 2 / 5, 1), thickness = tenths(menu, 8);
    return (MenuLayout){
        panel,
        first,
        {first.x + first.width - margin - track, first.y + (row - thickness) / 2, track, thickness},
        shown};
}

// A rectangle that lacks its corners, in three parts that do not overlap.
static void draw_rounded(const DioImage *canvas, DioRect area, int corner, DioColor color) {
    DioRect edge = {area.x + corner, area.y, area.width - 2 * corner, corner};
    dio_draw_rect(canvas, edge, color);
    edge.y += area.height - corner;
    dio_draw_rect(canvas, edge, color);
    dio_draw_rect(canvas, (DioRect){area.x, area.y + corner, area.width, area.height - 2 * corner},
                  color);
}

static void draw_slider(const DioImage *canvas, DioRect track, float share, int unit,
                        DioColor ink) {
    int filled = floor_i(share * (float)track.width);
    DioRect line = {track.x, track.y + track.height / 2 - unit, track.width, 2 * unit};
    dio_draw_rect(canvas, line, color_with_alpha(ink, 70));
    line.width = filled;
    dio_draw_rect(canvas, line, ink);
    draw_rounded(canvas, (DioRect){track.x + filled - 2 * unit, track.y, 4 * unit, track.height},
                 unit, ink);
}

static void draw_toggle(const DioImage *canvas, DioRect track, bool on, int unit, DioColor ink) {
    int side = track.height, x = track.x + track.width - 2 * side;
    draw_rounded(canvas, (DioRect){x, track.y, 2 * side, side}, unit,
                 color_with_alpha(ink, on ? 120 : 40));
    draw_rounded(canvas, (DioRect){on ? x + side : x, track.y, side, side}, unit,
                 color_with_alpha(ink, on ? 255 : 110));
}

static void draw_choice(const DioImage *canvas, DioTextStyle style, DioRect area, int y,
                        const char *name) {
    style.align = DIO_ALIGN_CENTER;
    dio_draw_text(canvas, &style, area.x + style.size, y, "←");
    dio_draw_text(canvas, &style, area.x + area.width / 2, y, name);
    dio_draw_text(canvas, &style, area.x + area.width - style.size, y, "→");
}

static void list_bindings(const Input *input, const Action *action, char *text, size_t size) {
    *text = 0;
    for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++) {
        DioControl control = action->controls[slot];
        size_t length = strlen(text);
        if (control)
            (void)snprintf(text + length, size - length, "%s%s", length ? ", " : "",
                           dio_input_label(input, control));
    }
}

static void draw_row(const DioImage *canvas, const Input *input, const Menu *menu,
                     const MenuLayout *layout, int index) {
    const MenuRow *row = &menu->rows.items[index];
    DioRect area = layout->first_row, track = layout->track;
    area.y += (index - menu->first_shown) * area.height;
    track.y += (index - menu->first_shown) * area.height;
    bool selected = index == menu->selected;
    int unit = tenths(menu, 1), middle = area.y + area.height / 2;
    if (selected)
        draw_rounded(canvas, area, unit, menu->style.accent);

    DioTextStyle style = dio_text_style(menu->style.font, menu->style.size);
    style.color = selected ? color_with_alpha(menu->style.panel, 255) : menu->style.text;
    style.anchor = DIO_ANCHOR_MIDDLE;
    style.align = row->kind == ROW_BUTTON ? DIO_ALIGN_CENTER : DIO_ALIGN_LEFT;
    int inset = row->kind == ROW_BUTTON ? area.width / 2 : tenths(menu, 8);
    dio_draw_text(canvas, &style, area.x + inset, middle, row->label);

    DioColor ink = selected ? style.color : menu->style.accent;
    if (row->kind == ROW_SLIDER) {
        draw_slider(canvas, track, row->share, unit, ink);
    } else if (row->kind == ROW_TOGGLE) {
        draw_toggle(canvas, track, row->share > 0, unit, ink);
    } else if (row->kind == ROW_CHOICE) {
        style.color = ink;
        draw_choice(canvas, style, row->label[0] ? track : area, middle, row->choice);
    } else if (row->kind == ROW_BINDING) {
        char text[128] = "Press a key or button";
        if (!selected || !menu->listening)
            list_bindings(input, row->action, text, sizeof text);
        style.color = ink;
        style.align = DIO_ALIGN_RIGHT;
        dio_draw_text(canvas, &style, track.x + track.width, middle, text);
    }
}

static void draw_scroll_bar(const DioImage *canvas, const Menu *menu, const MenuLayout *layout) {
    DioRect rows = layout->first_row;
    int height = layout->shown * rows.height, count = menu->rows.count;
    DioRect bar = {rows.x + rows.width + tenths(menu, 3), rows.y, tenths(menu, 2), height};
    dio_draw_rect(canvas, bar, color_with_alpha(menu->style.text, 40));
    bar.y += height * menu->first_shown / count;
    bar.height = height * layout->shown / count + 1;
    dio_draw_rect(canvas, bar, menu->style.text);
}

void dio_menu_draw(const Menu *menu, const Input *input, const DioImage *canvas, bool is_overlay) {
    MenuLayout layout = dio_menu_layout(menu, menu->rows.count);
    DioRect panel = layout.panel;
    int unit = tenths(menu, 1);
    if (is_overlay)
        dio_draw_rect(canvas, menu->frame, menu->style.backdrop);
    draw_rounded(canvas, panel, unit, menu->style.panel);
    if (color_alpha(menu->style.panel))
        dio_draw_border(canvas,
                        (DioRect){panel.x + 2 * unit, panel.y + 2 * unit, panel.width - 4 * unit,
                                  panel.height - 4 * unit},
                        unit, color_with_alpha(menu->style.accent, 60));

    DioTextStyle title = dio_text_style(menu->style.font, 2 * menu->style.size);
    title.color = menu->style.accent;
    title.align = DIO_ALIGN_CENTER;
    title.anchor = DIO_ANCHOR_MIDDLE;
    dio_draw_text(canvas, &title, panel.x + panel.width / 2, (panel.y + layout.first_row.y) / 2,
                  menu->title);
    for (int i = 0; i < layout.shown; i++)
        draw_row(canvas, input, menu, &layout, menu->first_shown + i);
    if (layout.shown < menu->rows.count)
        draw_scroll_bar(canvas, menu, &layout);
}
