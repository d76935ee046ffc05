// How a menu is drawn.
#include "app/menu/menu.h"
#include "app/panel/panel.h"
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

// Draws one line, smaller if it is wider than `room`, and returns its width.
static int draw_fitted(const DioImage *canvas, DioTextStyle style, int x, int y, int room,
                       const char *text) {
    for (int least = style.size / 2;
         style.size > least && dio_text_measure(&style, text).width > room;)
        style.size--;
    return dio_draw_text(canvas, &style, x, y, text).width;
}

static void draw_slider(const DioImage *canvas, DioRect track, float share, int unit,
                        DioColor ink) {
    int filled = floor_i(share * (float)track.width);
    DioRect line = {track.x, track.y + track.height / 2 - unit, track.width, 2 * unit};
    dio_draw_rect(canvas, line, color_with_alpha(ink, 70));
    line.width = filled;
    dio_draw_rect(canvas, line, ink);
    dio_draw_rounded(
        canvas, (DioRect){track.x + filled - 2 * unit, track.y, 4 * unit, track.height}, unit, ink);
}

static void draw_toggle(const DioImage *canvas, DioRect track, bool on, int unit, DioColor ink) {
    int side = track.height, x = track.x + track.width - 2 * side;
    dio_draw_rounded(canvas, (DioRect){x, track.y, 2 * side, side}, unit,
                     color_with_alpha(ink, on ? 120 : 40));
    dio_draw_rounded(canvas, (DioRect){on ? x + side : x, track.y, side, side}, unit,
                     color_with_alpha(ink, on ? 255 : 110));
}

static void draw_choice(const DioImage *canvas, DioTextStyle style, DioRect area, int y,
                        const char *name) {
    style.align = DIO_ALIGN_CENTER;
    dio_draw_text(canvas, &style, area.x + style.size, y, "←");
    draw_fitted(canvas, style, area.x + area.width / 2, y, area.width - 3 * style.size, name);
    dio_draw_text(canvas, &style, area.x + area.width - style.size, y, "→");
}

// Those of its controls that the player has.
static void list_bindings(const Input *input, const Translation *texts, const Action *action,
                          char *text, size_t size) {
    *text = 0;
    for (int slot = 0; slot < DIO_MAX_BINDINGS; slot++) {
        DioControl control = action->controls[slot];
        size_t length = strlen(text);
        if (control && (control_is_pad(control) ? input->device.gamepad : input->device.keyboard))
            (void)snprintf(text + length, size - length, "%s%s", length ? ", " : "",
                           dio_input_label(input, texts, control));
    }
    if (!*text)
        // TRANSLATORS: In place of the keys of an action that has none.
        (void)snprintf(text, size, "%s", translated(texts, DIO_TEXT("None")));
}

typedef struct MenuPainter {
    const DioImage *canvas;
    const Input *input;
    const Menu *menu;
    MenuLayout layout;
    int unit; // a tenth of the text's size
} MenuPainter;

// Draws what is at the right of a row, and returns the x at which that starts.
static int draw_value(const MenuPainter *painter, const MenuRow *row, DioRect area,
                      DioTextStyle style) {
    const Menu *menu = painter->menu;
    DioRect track = painter->layout.track;
    track.y += area.y - painter->layout.list.y;
    int right = track.x + track.width, middle = area.y + area.height / 2, unit = painter->unit;
    const char *text = row->value;
    char bindings[256];
    const Translation *texts = menu->texts[SIDE_VIEWER];
    if (row->kind == ROW_CHOICE) {
        draw_choice(painter->canvas, style, row->label[0] ? track : area, middle, text);
        return track.x;
    }
    if (row->kind == ROW_SLIDER) {
        draw_slider(painter->canvas, track, row->share, unit, style.color);
        right = track.x - 6 * unit;
    } else if (row->kind == ROW_TOGGLE) {
        draw_toggle(painter->canvas, track, row->share > 0, unit, style.color);
        right -= 2 * track.height + 6 * unit;
    } else if (row->kind == ROW_BINDING && menu->listening && row->item == menu->selected) {
        text = translated(texts, menu->device.touch ? DIO_TEXT("Press a key (a tap cancels)")
                                                    : DIO_TEXT("Press a key (Esc cancels)"));
    } else if (row->kind == ROW_BINDING) {
        list_bindings(painter->input, texts, row->action, bindings, sizeof bindings);
        text = bindings;
    }
    style.align = DIO_ALIGN_RIGHT;
    return right - draw_fitted(painter->canvas, style, right, middle, area.width * 2 / 3, text);
}

static void draw_row(const MenuPainter *painter, const MenuRow *row, DioRect area) {
    const DioMenuStyle *look = &painter->menu->style;
    bool selected = row->item == painter->menu->selected;
    if (selected)
        dio_draw_rounded(painter->canvas, area, painter->unit, look->accent);
    DioTextStyle style = dio_text_style(look->font, painter->layout.size);
    style.color = selected ? color_with_alpha(look->panel, 255) : look->text;
    style.anchor = DIO_ANCHOR_MIDDLE;
    int left = area.x + painter->layout.margin, middle = area.y + area.height / 2;
    if (row->kind == ROW_BUTTON || (row->kind == ROW_TEXT && !row->value[0])) {
        style.align = DIO_ALIGN_CENTER;
        draw_fitted(painter->canvas, style, area.x + area.width / 2, middle, area.width,
                    row->label);
        return;
    }
    DioTextStyle value = style;
    value.color = selected ? style.color : look->accent;
    int room = draw_value(painter, row, area, value) - left - painter->unit;
    draw_fitted(painter->canvas, style, left, middle, room, row->label);
}

// Under the last row on show, pointing at those that are not.
static void draw_arrow_down(const MenuPainter *painter) {
    DioRect list = painter->layout.list;
    int height = painter->layout.margin, top = list.y + list.height;
    for (int y = 0; y < height; y++) {
        int half = (height - y) * 3 / 2;
        dio_draw_rect(painter->canvas,
                      (DioRect){list.x + list.width / 2 - half, top + y, 2 * half, 1},
                      painter->menu->style.text);
    }
}

static void draw_scroll_bar(const MenuPainter *painter, int end) {
    const Menu *menu = painter->menu;
    DioRect list = painter->layout.list;
    int margin = painter->layout.margin, count = menu->rows.count;
    DioRect bar = {list.x + list.width + margin / 4, list.y, max_i(margin / 4, painter->unit * 2),
                   list.height};
    dio_draw_rect(painter->canvas, bar, color_with_alpha(menu->style.text, 40));
    bar.y += list.height * menu->first_shown / count;
    bar.height = list.y + list.height * end / count - bar.y;
    dio_draw_rect(painter->canvas, bar, menu->style.text);
}

void dio_menu_draw(const Menu *menu, const Input *input, const DioImage *canvas, bool is_overlay) {
    Menu viewed = *menu;
    viewed.needs[SIDE_RUN] = menu->needs[SIDE_VIEWER];
    MenuLayout layout = dio_menu_layout(&viewed);
    MenuPainter painter = {canvas, input, menu, layout, max_i(layout.size / 10, 1)};
    DioRect panel = layout.panel, area = layout.list;
    if (is_overlay)
        dio_draw_rect(canvas, menu->frame, menu->style.backdrop);
    dio_draw_panel(canvas, panel, max_i(menu->style.size / 10, 1), &menu->style);

    DioTextStyle title = dio_text_style(menu->style.font, layout.title_size);
    title.color = menu->style.accent;
    title.align = DIO_ALIGN_CENTER;
    title.anchor = DIO_ANCHOR_MIDDLE;
    draw_fitted(canvas, title, panel.x + panel.width / 2, (panel.y + area.y) / 2, area.width,
                menu->title);
    int end = dio_menu_shown_end(menu, &layout, menu->first_shown);
    for (int i = menu->first_shown; i < end; i++, area.y += area.height) {
        area.height = dio_menu_row_height(&layout, &menu->rows.items[i]);
        draw_row(&painter, &menu->rows.items[i], area);
    }
    if (layout.last_first_shown > 0)
        draw_scroll_bar(&painter, end);
    if (end < menu->rows.count)
        draw_arrow_down(&painter);
}
