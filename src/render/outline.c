#include "asset/image.h"
#include "render/renderer.h"

// The columns in which the object may show.
static ColumnSpan columns_of(const Plan *plan, DioId id) {
    if (dio_object_kind(plan->world, id) == DIO_KIND_TILE)
        return (ColumnSpan){0, plan->view.width};
    ColumnSpan span = {plan->view.width, 0};
    for (const Item *item = plan->items.items; item && item < plan->items.items + plan->items.count;
         item++)
        if (item->drawable.id == id)
            span = (ColumnSpan){min_i(span.first, item->columns.first),
                                max_i(span.end, item->columns.end)};
    return span;
}

// Colours the pixels within `reach` steps of (x, y) that are not the object's.
static void paint_round(const DioFrame *frame, DioId id, int x, int y, int reach, DioColor color) {
    const DioImage *image = &frame->image;
    for (int row = max_i(y - reach, 0); row <= min_i(y + reach, image->height - 1); row++) {
        int half = reach - max_i(row - y, y - row);
        for (int column = max_i(x - half, 0); column <= min_i(x + half, image->width - 1); column++)
            if (frame->ids[row * image->width + column] != id)
                image_row(image, row)[column] = color;
    }
}

void dio_draw_outline(const Plan *plan, const DioCamera *camera, const DioFrame *frame) {
    enum { MAX_OUTLINE_WIDTH = 32 };
    DioId id = camera->outlined;
    ColumnSpan columns = columns_of(plan, id);
    int width = frame->image.width, height = frame->image.height;
    for (int y = 0; y < height; y++)
        for (int x = columns.first; x < columns.end; x++) {
            const DioId *at = &frame->ids[y * width + x];
            if (*at == id && ((x > 0 && at[-1] != id) || (x < width - 1 && at[1] != id) ||
                              (y > 0 && at[-width] != id) || (y < height - 1 && at[width] != id)))
                paint_round(frame, id, x, y, clamp_i(camera->outline_width, 0, MAX_OUTLINE_WIDTH),
                            camera->outline_color | DIO_BLACK);
        }
}
