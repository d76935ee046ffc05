// Painting the parts on a cell into one picture, which is animated if any of them is.
#include "asset/image.h"
#include "base/color.h"
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdlib.h>

// Animations of different lengths are merged if they come round together within this many frames.
enum { MAX_MERGED_FRAMES = 64 };

// Tiled tints a translucent pixel as it would look on white.
static DioColor tinted(DioColor color, DioColor tint) {
    if ((tint | DIO_BLACK) != DIO_WHITE)
        color = (color & DIO_BLACK) | (color_over(color, DIO_WHITE) & ~DIO_BLACK);
    return dio_tiled_multiply(color, tint);
}

// One axis of a part on a canvas that is `length` pixels for a cell of `cell`.
typedef struct PaintAxis {
    int cell, length, start, extent, texels;
    bool flipped;
} PaintAxis;

// The texel under the centre of one of the canvas's pixels, or -1.
static int texel_at(const PaintAxis *axis, int pixel) {
    int64_t along = (int64_t)(2 * pixel + 1) * axis->cell - (int64_t)2 * axis->start * axis->length;
    int64_t texel = along * axis->texels / ((int64_t)2 * axis->extent * axis->length);
    if (along < 0 || texel >= axis->texels)
        return -1;
    return (int)(axis->flipped ? axis->texels - 1 - texel : texel);
}

typedef struct Alphas {
    uint32_t all, any; // the bits that every pixel's alpha has, and that some pixel's has
} Alphas;

// Paints `art` where `part` lies. A canvas without pixels is only measured.
static Alphas paint_art(const TiledMap *map, const CellPart *part, const SourceTile *art,
                        DioImage canvas) {
    const DioImage *image = &art->image;
    bool swapped = part->flips & FLIP_DIAGONAL;
    PaintAxis across = {map->tile_width,
                        canvas.width,
                        part->to.x,
                        part->to.width,
                        swapped ? image->height : image->width,
                        part->flips & FLIP_ACROSS};
    PaintAxis down = {map->tile_height,
                      canvas.height,
                      part->to.y,
                      part->to.height,
                      swapped ? image->width : image->height,
                      part->flips & FLIP_DOWN};
    int16_t columns[DIO_MAX_IMAGE_SIZE];
    for (int x = 0; x < canvas.width; x++)
        columns[x] = (int16_t)texel_at(&across, x);
    Alphas alphas = {255, 0};
    for (int y = 0; y < canvas.height; y++) {
        int row = texel_at(&down, y);
        for (int x = 0; x < canvas.width; x++) {
            DioColor color = 0;
            if (row >= 0 && columns[x] >= 0)
                color =
                    swapped ? image_row(image, columns[x])[row] : image_row(image, row)[columns[x]];
            if (color == art->clear)
                color = 0;
            if (part->tint != DIO_WHITE)
                color = tinted(color, part->tint);
            alphas.all &= color_alpha(color);
            alphas.any |= color_alpha(color);
            if (!canvas.pixels || color_alpha(color) == 0)
                continue;
            DioColor *pixel = &image_row(&canvas, y)[x];
            bool covers = color_alpha(color) == 255 && part->mode == BLEND_NORMAL;
            *pixel = covers ? color : dio_tiled_blend(part->mode, color, *pixel);
        }
    }
    return alphas;
}

// A whole tile that is stretched over the cell keeps all its pixels.
static DioImage canvas_for(const TiledMap *map, const CellPart *part) {
    DioRect to = part->to;
    const DioImage *image = &part->art->image;
    if (to.x || to.y || to.width != map->tile_width || to.height != map->tile_height)
        return (DioImage){.width = map->tile_width, .height = map->tile_height};
    return part->flips & FLIP_DIAGONAL ? (DioImage){.width = image->height, .height = image->width}
                                       : (DioImage){.width = image->width, .height = image->height};
}

void dio_tiled_measure(TiledMap *map, CellPart *part) {
    const SourceTile *art = part->art;
    DioImage canvas = canvas_for(map, part);
    int count = max_i(art->frame_count, 1);
    part->opaque = part->empty =
        dio_tiled_work(map, (uint64_t)count * (uint64_t)(canvas.width * canvas.height));
    for (int i = 0; i < count && (part->opaque || part->empty); i++) {
        Alphas alphas = paint_art(map, part, art->frames ? art->frames[i].art : art, canvas);
        part->opaque &= alphas.all == 255 && part->mode == BLEND_NORMAL;
        part->empty &= alphas.any == 0;
    }
}

// ---- Animation. Times are in milliseconds.

static int64_t period_of(const SourceTile *art) {
    return art->frames[art->frame_count - 1].end;
}

static const TileFrame *frame_at(const SourceTile *art, int64_t time) {
    int frame;
    LOWER_BOUND(frame, art->frame_count - 1, art->frames[frame].end <= time % period_of(art));
    return &art->frames[frame];
}

typedef struct Painting {
    const TiledMap *map;
    const CellPart *parts;
    int count;
    ARRAY(int64_t) times; // when each frame starts, and then when the last ends
} Painting;

// Lists the times at which any of the parts changes, until they all start again together. False
// if that takes more than `limit` frames.
static bool list_times(Painting *painting, const CellPart *parts, int count, int limit) {
    painting->times.count = 0;
    for (int64_t time = 0, next; painting->times.count <= limit; time = next) {
        if (!dio_allocated(painting->map->loader, array_push(&painting->times, time)))
            return false;
        bool together = time > 0;
        next = INT64_MAX;
        for (const CellPart *part = parts; part < parts + count; part++) {
            if (!part->art->frames)
                continue;
            int64_t phase = time % period_of(part->art);
            together = together && phase == 0;
            next = min_i64(next, time - phase + frame_at(part->art, time)->end);
        }
        if (together)
            return true;
    }
    return false;
}

// How many frames the picture has, or 0 after a problem.
static int plan_frames(Painting *painting) {
    const CellPart *slowest = NULL;
    for (const CellPart *part = painting->parts; part < painting->parts + painting->count; part++)
        if (part->art->frames && (!slowest || period_of(part->art) > period_of(slowest->art)))
            slowest = part;
    if (!slowest)
        return 1;
    bool planned = list_times(painting, painting->parts, painting->count, MAX_MERGED_FRAMES) ||
                   list_times(painting, slowest, 1, slowest->art->frame_count);
    return planned ? painting->times.count - 1 : 0;
}

static void paint_frame(int frame, const DioImage *canvas, void *user) {
    const Painting *painting = user;
    for (const CellPart *part = painting->parts; part < painting->parts + painting->count; part++) {
        const SourceTile *art = part->art;
        paint_art(painting->map, part,
                  art->frames ? frame_at(art, painting->times.items[frame])->art : art, *canvas);
    }
}

static void animate(const Painting *painting, DioSheet *sheet) {
    Loader *loader = painting->map->loader;
    const int64_t *times = painting->times.items;
    Steps steps = {0};
    if (dio_reserve_steps(loader, &steps, painting->times.count - 1)) {
        for (int i = 0; i < painting->times.count - 1; i++)
            steps.items[steps.count++] =
                (DioAnimationStep){i, (float)(times[i + 1] - times[i]) / 1000};
        dio_add_animation(loader, sheet, "loop", &steps, true);
    }
    free(steps.items);
}

Picture *dio_tiled_paint(TiledMap *map, const CellPart *parts, int count, int width, int height) {
    for (int i = width ? count : 0; i < count; i++) {
        DioImage canvas = canvas_for(map, &parts[i]);
        width = max_i(width, canvas.width);
        height = max_i(height, canvas.height);
    }
    Painting painting = {map, parts, count, {0}};
    int frames = plan_frames(&painting);
    Picture *picture = NULL;
    if (frames > 0 &&
        dio_tiled_work(map, (uint64_t)frames * (uint64_t)count * (uint64_t)(width * height)))
        picture = dio_paint_picture(map->loader, width, height, frames, paint_frame, &painting);
    if (picture && picture->sheet)
        animate(&painting, picture->sheet);
    free(painting.times.items);
    return picture;
}
