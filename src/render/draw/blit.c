// Drawing one image on another.
#include "asset/image.h"
#include "asset/texture.h"
#include "base/maths.h"
#include "render/draw/brush.h"

// One axis of a blit. Pixels count from the start of `to`, and texels from the start of `from`, or
// from its end when flipped.
typedef struct BlitAxis {
    int64_t from, from_length, to, to_length;
    bool flip;
} BlitAxis;

// The image's column or row under the centre of one of the target's.
static int texel_at(const BlitAxis *axis, int place) {
    int64_t texel = (2 * (place - axis->to) + 1) * axis->from_length / (2 * axis->to_length);
    return (int)(axis->from + (axis->flip ? axis->from_length - 1 - texel : texel));
}

// The first of the target's columns or rows to show this texel or a later one.
static int64_t place_of(const BlitAxis *axis, int64_t texel) {
    texel = texel < 0 ? 0 : min_i64(texel, axis->from_length);
    if (axis->to_length == axis->from_length)
        return axis->to + texel;
    return axis->to + (2 * axis->to_length * texel + axis->from_length - 1) / axis->from_length / 2;
}

// Finds the run of the target that shows a part of the image. False if there is none.
static bool clip(const BlitAxis *axis, int image_length, int target_length, int *start,
                 int *length) {
    if (axis->from_length <= 0 || axis->to_length <= 0)
        return false;
    int64_t low = axis->flip ? axis->from + axis->from_length - image_length : -axis->from;
    int64_t first = place_of(axis, low);
    int64_t end = min_i64(place_of(axis, low + image_length), target_length);
    first = first < 0 ? 0 : first;
    if (first >= end)
        return false;
    *start = (int)first;
    *length = (int)(end - first);
    return true;
}

// Stretches each row of the image once, however many of the target's rows show it.
static void draw_stretched(const DioImage *target, const DioBlit *blit, const BlitAxis *across,
                           const BlitAxis *down, DioRect area) {
    const Brushes *brushes = dio_brushes();
    int32_t columns[MAX_STRETCH_WIDTH];
    DioColor line[MAX_STRETCH_WIDTH];
    for (int x = 0; x < area.width || x % 16 != 0; x++)
        columns[x] = texel_at(across, area.x + min_i(x, area.width - 1));
    for (int y = area.y, end = area.y + area.height, run; y < end; y += run) {
        int row = texel_at(down, y);
        for (run = 1; y + run < end && texel_at(down, y + run) == row;)
            run++;
        DioImage band = {image_row(target, y) + area.x, area.width, run, target->stride};
        brushes->stretch(line, image_row(blit->image, row), columns, area.width);
        brushes->lay(&band, line, 0, blit->tint);
    }
}

DioBlit dio_blit(const DioImage *image, DioRect to) {
    DioRect whole = image ? (DioRect){0, 0, image->width, image->height} : (DioRect){0};
    return (DioBlit){image, whole, to, .tint = DIO_WHITE};
}

void dio_draw_blit(const DioImage *target, const DioBlit *blit) {
    if (!target || !blit || !blit->image)
        return;
    const DioImage *image = blit->image;
    DioRect from = blit->from, to = blit->to, area;
    BlitAxis across = {from.x, from.width, to.x, to.width, blit->flip_x};
    BlitAxis down = {from.y, from.height, to.y, to.height, blit->flip_y};
    if (!clip(&across, image->width, target->width, &area.x, &area.width) ||
        !clip(&down, image->height, target->height, &area.y, &area.height))
        return;
    if (from.width == to.width && from.height == to.height && !blit->flip_x && !blit->flip_y) {
        DioImage part = {image_row(target, area.y) + area.x, area.width, area.height,
                         target->stride};
        const DioColor *texels =
            image_row(image, area.y - to.y + from.y) + (area.x - to.x + from.x);
        dio_brushes()->lay(&part, texels, image->stride, blit->tint);
        return;
    }
    for (int x = 0; x < area.width; x += MAX_STRETCH_WIDTH) {
        DioRect strip = {area.x + x, area.y, min_i(area.width - x, MAX_STRETCH_WIDTH), area.height};
        draw_stretched(target, blit, &across, &down, strip);
    }
}

void dio_draw_image(const DioImage *target, const DioImage *image, int x, int y) {
    DioBlit blit = dio_blit(image, (DioRect){0});
    blit.to = (DioRect){x, y, blit.from.width, blit.from.height};
    dio_draw_blit(target, &blit);
}

DioBlit dio_sheet_blit(const DioSheet *sheet, int frame, float turn, int x, int y, float scale) {
    if (!sheet)
        return dio_blit(NULL, (DioRect){x, y, 0, 0});
    bool mirrored;
    const DioImage *image = dio_texture_image(dio_sheet_view(sheet, frame, turn, &mirrored));
    mirrored ^= scale < 0;
    float width = (float)image->width * fabsf(scale), height = (float)image->height * fabsf(scale);
    DioRect to = {.width = floor_i(width + 0.5f), .height = floor_i(height + 0.5f)};
    int left = floor_i(width * sheet->pivot.x + 0.5f);
    to.x = add_clamped(x, mirrored ? (int64_t)left - to.width : -left);
    to.y = add_clamped(y, -floor_i(height * sheet->pivot.y + 0.5f));
    DioBlit blit = dio_blit(image, to);
    blit.flip_x = mirrored;
    return blit;
}

void dio_draw_animation(const DioImage *target, const DioSheet *sheet, const char *animation,
                        double seconds, int x, int y) {
    DioBlit blit = dio_sheet_blit(sheet, dio_sheet_frame_at(sheet, animation, seconds), 0, x, y, 1);
    dio_draw_blit(target, &blit);
}
