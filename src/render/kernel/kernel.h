// The kernel draws a strip in three steps:
//
//  1. Rays walk the grid from near to far, and cut each column into pieces (walk.c).
//  2. The backdrop, whose pieces cover every pixel exactly once, is shaded with no depth test.
//  3. Shapes, sprites and see-through parts of the grid are laid over it by depth (layers.c).
//
// A strip's columns lie side by side in the lanes of PARTS vectors. Whatever is decided for a strip
// is decided from all STRIP lanes, so the vector width never changes a bit of the picture.
#pragma once

#include "base/gather.h"
#include "render/strip.h"

// Each build of the kernel has names of its own.
#define dio_draw_strip WIDE_NAME(dio_draw_strip)
#define dio_walk_grid WIDE_NAME(dio_walk_grid)
#define dio_cut_item WIDE_NAME(dio_cut_item)
#define dio_shade_piece WIDE_NAME(dio_shade_piece)
#define dio_fill_sky WIDE_NAME(dio_fill_sky)
#define dio_shade_sky WIDE_NAME(dio_shade_sky)
#define dio_gather_glows WIDE_NAME(dio_gather_glows)
#define dio_light_block WIDE_NAME(dio_light_block)
#define dio_build_shadows WIDE_NAME(dio_build_shadows)
#define dio_paint_block WIDE_NAME(dio_paint_block)
#define dio_map_texture WIDE_NAME(dio_map_texture)
#define dio_start_mip_run WIDE_NAME(dio_start_mip_run)
#define dio_note_depth WIDE_NAME(dio_note_depth)
#define dio_stencil_cover WIDE_NAME(dio_stencil_cover)
#define dio_stencil_darken WIDE_NAME(dio_stencil_darken)
#define dio_sort_glows WIDE_NAME(dio_sort_glows)
#define dio_any_texel WIDE_NAME(dio_any_texel)
#define dio_test_depth WIDE_NAME(dio_test_depth)
#define dio_blend_fragments WIDE_NAME(dio_blend_fragments)

enum { PARTS = STRIP / LANES, BLOCK_ROWS = 32 };

// A load cannot take its value from a store that straddles two cache lines, and must wait for it.
#define VECTOR_ALIGNED _Alignas(sizeof(WideF))

#define FOR_EACH_PART(p) for (int p = 0; p < PARTS; p++)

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
    Lanes depth;       // of an upright face
    unsigned columns;  // a bit for each that has rows
    Drawable drawable; // with no texture for the sky
    DioVec2 uv_low, uv_high;
} Piece;

static inline void piece_set_uv_range(Piece *piece) {
    DioVec2 from = piece->drawable.face.uv, to = vec2_add(from, piece->drawable.face.uv_size);
    piece->uv_low = (DioVec2){min_f(from.x, to.x), from.y};
    piece->uv_high = (DioVec2){max_f(from.x, to.x), to.y};
}

typedef struct Strip {
    const Plan *plan;
    Scratch *scratch;
    View view;
    int column, first_row, end_row;
    RenderTarget color, depth, ids;
    // Column n's ray is over origin + depth x direction, measured from the camera's position.
    Lanes origin_x, origin_y, direction_x, direction_y;

    // These are NULL in a strip that has only a backdrop.
    int32_t *ranks;         // by row and column: the rank of the opaque face there
    int32_t *last_fragment; // by part and row: the farthest, as an index plus one, or 0
    // By row: its opaque pixels lie between these depths, which settles most tests. A row whose
    // nearest is infinite is all sky, and is not drawn until it is known that some will show.
    float *nearest, *farthest;
} Strip;

// The first row at or below a height `dz` over the camera, where `scale` is scale.y / w. Faces
// that meet get their common edge from the same numbers, so no row falls between them.
WIDE_INLINE WideF row_at(const View *view, WideF depth, WideF scale, float dz) {
    float height = (float)view->height;
    WideF from_bottom = (height - view->center.y) + scale * (view->squash * depth + dz);
    return height - wide_to_float(wide_truncate(wide_clamp(from_bottom, 0, height)));
}

WIDE_INLINE WideF row_scale(const View *view, WideF depth) {
    return view->scale.y / (view->w0 + view->k * depth);
}

// Narrows the depths from `near` to `far` to those between two parallel lines, met at `a` and `b`.
WIDE_INLINE void narrow(WideF a, WideF b, WideF *near, WideF *far) {
    *near = wide_max(wide_min(a, b), *near);
    *far = wide_min(wide_max(a, b), *far);
}

// Upright or level, a face meets a column's plane in a straight line. The line's points are
// start + s x step, measured from the camera's position, and s is the same all along a row: the
// depth on a level face, and the slope of the row's rays on an upright one.
typedef struct Track {
    Lanes start[3], step[3];
    Lanes low, high; // the s of each column's rows; infinity and -infinity where it has none
    bool level;
    float dz; // of a level face
} Track;

// Takes a number or a vector.
#define ROW_SLOPE(view, row) (((view)->center.y - (row)) * (1 / (view)->scale.y))

WIDE_INLINE WideF track_s(const View *view, bool level, float dz, WideF row) {
    WideF slope = ROW_SLOPE(view, row);
    return level ? (dz - slope * view->w0) / (slope * view->k - view->squash) : slope;
}

WIDE_INLINE WideF lanes_dot(const Lanes vector[3], int p, DioVec3 other) {
    return vector[0].part[p] * other.x + vector[1].part[p] * other.y + vector[2].part[p] * other.z;
}

// The box round a piece, in rows and in depth.
typedef struct Limits {
    int first, end;
    int whole_from, whole_to; // rows that it has in every column
    float near, far;          // of an upright face
} Limits;

static inline Limits piece_limits(const Strip *strip, const Piece *piece) {
    return (Limits){.first = max_i((int)lanes_least(&piece->rows.first), strip->first_row),
                    .end = min_i((int)lanes_most(&piece->rows.end), strip->end_row),
                    .whole_from = floor_i(lanes_most(&piece->rows.first)),
                    .whole_to = (int)lanes_least(&piece->rows.end)};
}

// Factors for wide_modulate.
typedef struct Light {
    VECTOR_ALIGNED WideU red_blue, alpha_green;
} Light;

// Light that changes by the same step from each row to the next.
typedef struct Ramp {
    VECTOR_ALIGNED WideHalves red_blue, alpha_green, red_blue_step, green_step;
} Ramp;

WIDE_INLINE Light ramp_next(Ramp *ramp) {
    Light light = {(WideU)ramp->red_blue, (WideU)ramp->alpha_green};
    ramp->red_blue += ramp->red_blue_step;
    ramp->alpha_green += ramp->green_step;
    return light;
}

// Some rows of one part of a piece, on their way through texturing, light and fog.
typedef struct Block {
    VECTOR_ALIGNED float s[BLOCK_ROWS];
    Ramp ramp;
    Light light[BLOCK_ROWS];
    WideMask visible[PARTS][BLOCK_ROWS]; // of an overlay
    int row, count, part;
    bool whole;      // every column has all these rows
    bool coarse;     // too long in the world for light to be interpolated over it
    bool evenly_lit; // by `ramp`, and otherwise by `light`
} Block;

// `middle` is the row and a half.
WIDE_INLINE WideMask piece_has_row(const Piece *piece, int p, WideF middle) {
    return wide_less(piece->rows.first.part[p], middle) &
           wide_less(middle, piece->rows.end.part[p]);
}

// Fills the scratch's backdrop and overlays. Returns the depth beyond which nothing can show.
float dio_walk_grid(Strip *strip);

// False if the item has no rows in this strip.
bool dio_cut_item(const Strip *strip, const Item *item, Piece *piece);

void dio_shade_piece(Strip *strip, const Piece *piece, bool overlay);
void dio_shade_sky(const Strip *strip, const Piece *piece);

// Draws the rows of sky that have been put off.
void dio_fill_sky(const Strip *strip, int first, int end);

// Finds the lights that reach a piece. Returns how far s may run between exact sums of their light.
float dio_gather_glows(Strip *strip, const Piece *piece, const Track *track);

// Decides how each of those lights falls on a block, and then lights one of its parts.
void dio_sort_glows(const Strip *strip, const Block *block);
void dio_light_block(const Strip *strip, Block *block);

// How a block's texels become pixels.
typedef struct Paint {
    const struct MipRun *run;
    DioColor tint;
    DioId id;
    bool glowing, overlay, opaque;
} Paint;

void dio_paint_block(Strip *strip, const Piece *piece, const Block *block, const Paint *paint);

// Whether any visible texel of an overlay is not a hole.
bool dio_any_texel(const Block *block, const Paint *paint);
