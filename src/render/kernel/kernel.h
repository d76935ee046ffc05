// The kernel draws a strip in these steps (strip.c):
//
//  1. Rays walk the grid from near to far, and cut each column into pieces (walk.h). Shapes and
//     sprites are cut into pieces too (cut.c).
//
// Then it goes down the bands, in step with its neighbours:
//
//  2. Opaque pieces settle which pixels are whose, as masks, with nothing drawn yet (patches.c).
//  3. Pieces with holes are painted, and take their opaque pixels from those behind (paint.c).
//  4. Opaque pieces paint the pixels that they have kept, and the sky takes what is left (sky.c).
//  5. Translucent texels are blended on, from far to near (blend.c).
//
// A strip's columns lie side by side in the lanes of PARTS vectors. Whatever is decided for a strip
// is decided from all STRIP lanes, so the vector width never changes a bit of the picture.
#pragma once

#include "base/gather.h"
#include "base/wide_color.h"
#include "render/strip.h"

#include <assert.h>

// Each build of the kernel has names of its own.
#define dio_kernel WIDE_NAME(dio_kernel)
#define dio_walk_grid WIDE_NAME(dio_walk_grid)
#define dio_find_planes WIDE_NAME(dio_find_planes)
#define dio_cut_item WIDE_NAME(dio_cut_item)
#define dio_compare_with_slope WIDE_NAME(dio_compare_with_slope)
#define dio_hide_pixels WIDE_NAME(dio_hide_pixels)
#define dio_add_patch WIDE_NAME(dio_add_patch)
#define dio_opaque_painter WIDE_NAME(dio_opaque_painter)
#define dio_draw_whole_band WIDE_NAME(dio_draw_whole_band)
#define dio_draw_opaque WIDE_NAME(dio_draw_opaque)
#define dio_draw_see_through WIDE_NAME(dio_draw_see_through)
#define dio_map_texture WIDE_NAME(dio_map_texture)
#define dio_texture_block WIDE_NAME(dio_texture_block)
#define dio_find_decals WIDE_NAME(dio_find_decals)
#define dio_paint_decals WIDE_NAME(dio_paint_decals)
#define dio_sample WIDE_NAME(dio_sample)
#define dio_build_shadows WIDE_NAME(dio_build_shadows)
#define dio_find_lights WIDE_NAME(dio_find_lights)
#define dio_aim_stencil WIDE_NAME(dio_aim_stencil)
#define dio_cast_stencil WIDE_NAME(dio_cast_stencil)
#define dio_shade_block WIDE_NAME(dio_shade_block)
#define dio_store_block WIDE_NAME(dio_store_block)
#define dio_draft_depth WIDE_NAME(dio_draft_depth)
#define dio_draft_pixels WIDE_NAME(dio_draft_pixels)
#define dio_send_rows WIDE_NAME(dio_send_rows)
#define dio_sample_levels WIDE_NAME(dio_sample_levels)
#define dio_sample_stepped WIDE_NAME(dio_sample_stepped)
#define dio_send_draft WIDE_NAME(dio_send_draft)
#define dio_blend_band WIDE_NAME(dio_blend_band)
#define dio_patch_sky WIDE_NAME(dio_patch_sky)
#define dio_draw_sky WIDE_NAME(dio_draw_sky)

enum { PARTS = STRIP / LANES };

// A load cannot take its value from a store that straddles two cache lines, and must wait for it.
#define VECTOR_ALIGNED _Alignas(sizeof(WideF))

// The greatest depth.
#define FARTHEST 1e9f

#define FOR_EACH_PART(p) _Pragma("GCC unroll 4") for (int p = 0; p < PARTS; p++)

// A number for each column of a strip.
typedef union Lanes {
    VECTOR_ALIGNED WideF part[PARTS];
    float lane[STRIP];
} Lanes;

WIDE_INLINE float lanes_least(const Lanes *lanes) {
    WideF least = lanes->part[0];
    for (int p = 1; p < PARTS; p++)
        least = wide_min(least, lanes->part[p]);
    return wide_least(least);
}

WIDE_INLINE float lanes_most(const Lanes *lanes) {
    WideF most = lanes->part[0];
    for (int p = 1; p < PARTS; p++)
        most = wide_max(most, lanes->part[p]);
    return -wide_least(-most);
}

// The rows from `first` up to `end` in each column, as whole numbers. A column that has none has
// `first` at infinity and `end` at 0.
typedef struct Rows {
    Lanes first, end;
} Rows;

// Returns a bit for each column of the part that has rows.
WIDE_INLINE unsigned rows_set(Rows *rows, int p, WideMask wanted, WideF first, WideF end) {
    WideMask some = wanted & wide_less(first, end);
    rows->first.part[p] = wide_select(some, first, wide_f(INFINITY));
    rows->end.part[p] = wide_select(some, end, wide_f(0));
    return wide_bits(some) << p * LANES;
}

// What a strip shows of one face, or of several alike that lie side by side.
typedef struct Piece {
    Rows rows;
    Lanes depth;         // of an upright face
    float near, far;     // an item's depths; -infinity and infinity for the grid's overlays
    unsigned columns;    // a bit for each that has rows
    int painter;         // where in the strip's its painter was put, if it has had one
    struct Piece *plane; // the hull of it and its like, whose painter it shares; or NULL
    Drawable drawable;   // with no texture for the sky
    DioVec2 uv_low, uv_high;
} Piece;

// Some of a scratch array: from `first` up to `end`.
typedef struct IndexRange {
    int first, end;
} IndexRange;

// Some pixels of a band: in each column, bit n stands for the band's row n.
typedef struct Mask {
    VECTOR_ALIGNED WideU part[PARTS];
} Mask;

// The same rows in every column, from `first` up to `end`. There is at least one.
static inline uint32_t row_bits(int first, int end) {
    return UINT32_MAX >> (BAND - (end - first)) << first;
}

// The pixels from row `first` up to `end`, in the band that starts at row `top`.
WIDE_INLINE WideU pixels_between(WideF first, WideF end, int top) {
    return wide_bits_from(first - (float)top) & ~wide_bits_from(end - (float)top);
}

WIDE_INLINE bool masks_overlap(const Mask *a, const Mask *b) {
    WideU both = {0};
    FOR_EACH_PART (p)
        both |= a->part[p] & b->part[p];
    return wide_overlap(both, both);
}

WIDE_INLINE bool mask_any(const Mask *mask) {
    return masks_overlap(mask, mask);
}

WIDE_INLINE void mask_remove(Mask *mask, const Mask *other) {
    FOR_EACH_PART (p)
        mask->part[p] &= ~other->part[p];
}

// A bit for each row that has some pixel.
WIDE_INLINE uint32_t mask_rows(const Mask *mask) {
    WideU some = {0};
    FOR_EACH_PART (p)
        some |= mask->part[p];
    return wide_union(some);
}

// The columns of a part that have a row, given as that row's bit in every lane.
WIDE_INLINE WideMask mask_has(const Mask *mask, int p, WideU row_bit) {
    return wide_equal(mask->part[p] & row_bit, row_bit);
}

// The pixels of a band in which a piece is the nearest opaque thing so far.
typedef struct Patch {
    Mask pixels;
    Piece *piece;
} Patch;

// The values of one row of a strip.
typedef union PixelRow {
    VECTOR_ALIGNED WideU part[PARTS];
    DioColor lane[STRIP];
} PixelRow;

// The pixels of a band whose alpha is at least `least`, from 1 to 255. Rows that hold no colours
// give any bits.
WIDE_INLINE WideU pixels_with_alpha(const PixelRow rows[BAND], int p, uint8_t least) {
    WideU bits = {0};
    // Each byte of a lane gathers the bits of eight rows.
    for (int i = 0; i < 8; i++) {
        WideU even = wide_high_halves(rows[i].part[p], rows[i + 16].part[p]),
              odd = wide_high_halves(rows[i + 8].part[p], rows[i + 24].part[p]);
        WideBytes alphas = (WideBytes)((WideU)((WideHalves)even >> 8) | (odd & 0xff00ff00));
        bits |= (WideU)(alphas >= least) & 0x01010101u << i;
    }
    return bits;
}

typedef struct DraftRow {
    PixelRow buffers[BUFFER_COUNT];
} DraftRow;

// The BAND rows of a strip that are being drawn. No two of the scratch's patches share a pixel.
typedef struct Band {
    Mask covered;  // all of the patches together
    Mask by_items; // those of shapes and sprites
    Mask undone;   // the pixels that have yet to get an opaque colour
    VECTOR_ALIGNED float pitches[BAND];
    VECTOR_ALIGNED float depths[BAND]; // of a level face at `depths_dz`
    DraftRow draft[BAND];              // where rows that several blocks share are put together
    PixelRow unwanted;                 // takes the rows of a buffer that the frame lacks
    float items_far;                   // no pixel of `by_items` is deeper
    int top;                           // row
    uint32_t wanted;                   // a bit for each row that is to be drawn
    // A bit for each row that stays in the draft until the band ends, as it has translucent texels
    // or is a picture's; that is in the draft; and that is in the frame.
    uint32_t held, drafted, sent;
    float depths_dz;
} Band;

typedef struct Strip {
    const Plan *plan;
    Scratch *scratch;
    StripLists *lists;
    View view;
    int column, first_row, end_row;
    RenderTarget targets[BUFFER_COUNT];
    const DioPictures *picture; // see StripJob
    Streaming streaming;
    bool color_only;
    bool colorless; // a picture of only depth and labels needs no light, and texels only for holes
    Band *band;
    // Column n's ray is over origin + depth x direction, measured from the camera's position.
    Lanes origin_x, origin_y, direction_x, direction_y;
} Strip;

// The first row at or below a height `dz` over the camera, where `scale` is scale.y / w. Faces
// that meet get their common edge from the same numbers, so no row falls between them.
WIDE_INLINE WideF row_at_heights(const View *view, WideF depth, WideF scale, WideF dz) {
    float height = (float)view->height;
    WideF from_bottom = (height - view->center.y) + scale * (view->squash * depth + dz);
    return height - wide_drop_fraction(wide_clamp(from_bottom, 0, height));
}

WIDE_INLINE WideF row_at(const View *view, WideF depth, WideF scale, float dz) {
    return row_at_heights(view, depth, scale, wide_f(dz));
}

WIDE_INLINE WideF row_scale(const View *view, WideF depth) {
    return view->scale.y / (view->w0 + view->k * depth);
}

typedef struct RowRange {
    WideF first, end;
} RowRange;

// The rows between two points, each given as a depth and a height over the camera.
WIDE_INLINE RowRange rows_between(const View *view, WideF near, WideF near_dz, WideF far,
                                  WideF far_dz) {
    WideF a = row_at_heights(view, near, row_scale(view, near), near_dz),
          b = row_at_heights(view, far, row_scale(view, far), far_dz);
    return (RowRange){wide_min(a, b), wide_max(a, b)};
}

WIDE_INLINE RowRange level_rows(const View *view, float dz, WideF near, WideF far) {
    return rows_between(view, near, wide_f(dz), far, wide_f(dz));
}

// The depths at which the rays meet the plane of an upright face.
WIDE_INLINE WideF cross_upright(const Strip *strip, int p, const Face *face) {
    DioVec2 origin = vec2_sub(face->origin, vec3_xy(strip->view.position));
    WideF offset = (origin.x - strip->origin_x.part[p]) * face->across.y -
                   (origin.y - strip->origin_y.part[p]) * face->across.x;
    return offset / (strip->direction_x.part[p] * face->across.y -
                     strip->direction_y.part[p] * face->across.x);
}

// Narrows the depths from `near` to `far` to those between two parallel lines, met at `a` and `b`.
WIDE_INLINE void narrow(WideF a, WideF b, WideF *near, WideF *far) {
    *near = wide_max(wide_min(a, b), *near);
    *far = wide_min(wide_max(a, b), *far);
}

// A face meets a column's plane in a straight line. The line's points are start + s x step,
// measured from the camera's position. On a floor s is the depth, and on an upright face the pitch
// of the row's rays. So it is the same all along a row, except on a slope.
typedef struct Track {
    Lanes start[3], step[3];
    // The s of each column's rows; infinity and -infinity where it has none. See bound_track.
    Lanes low, high;
    bool level, sloped; // an upright face is neither
    float dz;           // of a level face
} Track;

// A row's rays are at a height of pitch x w - squash x depth over the camera.
WIDE_INLINE WideF row_pitch(const View *view, WideF row) {
    return (view->center.y - row) * (1 / view->scale.y);
}

// A row on the horizon itself may divide by 0, hence the clamp.
WIDE_INLINE WideF level_depth(const View *view, float dz, WideF pitch) {
    return wide_clamp((dz - pitch * view->w0) / (pitch * view->k - view->squash), view->near,
                      FARTHEST);
}

WIDE_INLINE WideF track_s(const View *view, bool level, float dz, WideF row) {
    return level ? level_depth(view, dz, row_pitch(view, row)) : row_pitch(view, row);
}

// The reverse: the first row at or below a place on a track. It may be off the track's ends.
WIDE_INLINE WideF track_row(const View *view, bool level, float dz, WideF s) {
    if (!level)
        return row_at(view, wide_f(0), s * view->scale.y, 1);
    s = wide_clamp(s, view->near, FARTHEST);
    return row_at(view, s, row_scale(view, s), dz);
}

WIDE_INLINE WideF lanes_dot(const Lanes vector[3], int p, DioVec3 other) {
    return vector[0].part[p] * other.x + vector[1].part[p] * other.y + vector[2].part[p] * other.z;
}

// A piece's pixels in one band, on their way through texturing, light and fog to the frame. Rows
// count from the band's top, and only those from `first` up to `end` are worked on.
typedef struct Block {
    PixelRow colors[BAND];
    VECTOR_ALIGNED float s[BAND]; // by row: the track's, or on a slope the pitch
    Lanes depth;                  // of an upright face
    Mask pixels;
    const Piece *piece; // NULL for the sky
    DioId id;
    uint32_t rows; // a bit for each that has some of its pixels
    int first, end;
    bool level, sloped;
    bool unsent; // it has its rows to itself, and its colours have yet to go to the frame
    float dz;    // of a level face
} Block;

// Sets `first` and `end` round the block's pixels. False if it has none.
WIDE_INLINE bool block_fit_rows(Block *block) {
    uint32_t rows = block->rows = mask_rows(&block->pixels);
    if (!rows)
        return false;
    block->first = __builtin_ctz(rows);
    block->end = BAND - __builtin_clz(rows);
    return true;
}

// A block of translucent texels, which waits until all that lies behind it has been drawn.
typedef struct Translucent {
    Block block;
    float near, far; // the depths between which it lies
    int patches;     // how many patches there were when this was added
} Translucent;

// Fills each strip's backdrop and overlays, and gives the depth beyond which nothing can show
// there.
void dio_walk_grid(const Strip *strips, int count, float *farthest);

// Gives `plane` to the floors and ceilings of the backdrop that can share one.
void dio_find_planes(const Strip *strip);

WIDE_INLINE WideMask item_columns(const Strip *strip, const Item *item, int p) {
    WideI column = wide_count() + strip->column + p * LANES;
    return wide_less_i(wide_i(item->columns.first - 1), column) &
           wide_less_i(column, wide_i(item->columns.end));
}

// False if the item has no rows in this strip.
bool dio_cut_item(const Strip *strip, const Item *item, Piece *piece);

static inline void forget_painters(StripLists *lists) {
    lists->painters.count = lists->lights.count = lists->shadows.count = lists->decals.count = 0;
}

// NULL when out of memory. It lasts until another of the strip's pieces is painted.
struct Painter *dio_opaque_painter(const Strip *strip, Piece *piece);

// Draws an opaque piece, not a slope, that has all of the band. It needs no patch.
void dio_draw_whole_band(const Strip *strip, struct Painter *painter);

// Draws what the first `count` patches have kept.
void dio_draw_opaque(const Strip *strip, int count);

// Draws some pixels, which nothing hides yet, of a piece whose texels may be holes or translucent.
void dio_draw_see_through(const Strip *strip, Piece *piece, const Mask *pixels);

// Fills the pixels that no patch covers, but not in rows that are all sky.
void dio_patch_sky(const Strip *strip);
DrawSkyFn dio_draw_sky;

void dio_blend_band(const Strip *strip);

WIDE_INLINE uint32_t *target_row(RenderTarget target, ptrdiff_t row) {
    return (uint32_t *)target.top + row * target.stride;
}
