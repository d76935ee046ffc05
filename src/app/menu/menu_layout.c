// Where a menu's parts lie. The style gives their sizes, which grow where the device needs it.
#include "app/menu/menu.h"
#include "app/panel/panel.h"
#include "base/maths.h"

static int tenths(int size, int count) {
    return max_i(size * count / 10, 1);
}

int dio_menu_row_height(const MenuLayout *layout, const MenuRow *row) {
    return row->kind == ROW_TEXT ? layout->line_height : layout->row_height;
}

// All the rows if they fit in `room`, or else a whole number of the tall ones.
static int list_height(const Menu *menu, const MenuLayout *layout, int room) {
    int height = 0;
    for (int i = 0; i < menu->rows.count && height <= room; i++)
        height += dio_menu_row_height(layout, &menu->rows.items[i]);
    return height <= room ? height : max_i(room / layout->row_height, 1) * layout->row_height;
}

static int last_first_shown(const Menu *menu, const MenuLayout *layout) {
    int first = menu->rows.count, room = layout->list.height;
    while (first > 0 && (room -= dio_menu_row_height(layout, &menu->rows.items[first - 1])) >= 0)
        first--;
    return first;
}

MenuLayout dio_menu_layout(const Menu *menu) {
    const DioMenuStyle *style = &menu->style;
    DioRect area = menu->frame;
    int scale = dio_device_text_scale(menu->device), margin = tenths(style->size, 8);
    int size = scale > 1 ? max_i(style->size, scale * DIO_PIXEL_FONT_SIZE) : style->size;
    MenuLayout layout = {.size = size,
                         .title_size = max_i(2 * style->size, tenths(size, 15)),
                         .margin = margin,
                         .row_height =
                             max_i(tenths(size, 18), dio_device_target_size(menu->device)),
                         .line_height = tenths(size, 14)};
    int heading = menu->title[0] ? tenths(layout.title_size, 17) : 0;
    int rows = list_height(menu, &layout, area.height - 3 * margin - heading);
    int width = min_i(style->width, area.width), height = 2 * margin + heading + rows;
    if (size > style->size)
        width = min_i(width * size / max_i(style->size, 1), area.width - margin);
    layout.text_width = width - 4 * margin;
    if (menu->needs[SIDE_RUN])
        width = max_i(width,
                      min_i(menu->needs[SIDE_RUN] * size / 100 + 2 * margin, area.width - margin));
    int x = floor_i(style->center.x * (float)area.width) - width / 2;
    int y = floor_i(style->center.y * (float)area.height) - height / 2;
    DioRect panel = {clamp_i(x, 0, area.width - width), clamp_i(y, 0, area.height - height), width,
                     height};
    DioRect list = {panel.x + margin, panel.y + margin + heading, width - 2 * margin, rows};
    int track = max_i(list.width * 2 / 5, 1), thickness = tenths(size, 8);
    layout.panel = panel;
    layout.list = list;
    layout.track = (DioRect){list.x + list.width - margin - track,
                             list.y + (layout.row_height - thickness) / 2, track, thickness};
    layout.last_first_shown = last_first_shown(menu, &layout);
    return layout;
}

// The first row from `first` on that ends more than `depth` pixels down, or else the count.
static int row_at_depth(const Menu *menu, const MenuLayout *layout, int first, int depth) {
    while (first < menu->rows.count &&
           (depth -= dio_menu_row_height(layout, &menu->rows.items[first])) >= 0)
        first++;
    return first;
}

int dio_menu_shown_end(const Menu *menu, const MenuLayout *layout, int first) {
    return row_at_depth(menu, layout, first, layout->list.height);
}

const MenuRow *dio_menu_row_at(const Menu *menu, const MenuLayout *layout, int x, int y) {
    if (!rect_has(layout->list, x, y))
        return NULL;
    int row = row_at_depth(menu, layout, menu->first_shown, y - layout->list.y);
    return row < dio_menu_shown_end(menu, layout, menu->first_shown) ? &menu->rows.items[row]
                                                                     : NULL;
}

bool dio_menu_slider_at(const Menu *menu, const MenuLayout *layout, int x, int y) {
    const MenuRow *row = dio_menu_row_at(menu, layout, x, y);
    return row && row->kind == ROW_SLIDER && x >= layout->track.x - layout->track.height;
}
