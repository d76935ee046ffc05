// What the rays see of the cells that they cross: faces become rows, and close the window.
#include "render/kernel/patches.h"
#include "render/kernel/walk.h"

#include <limits.h>

// ---- Keeping pieces

// What a strip shows of one face of a cell, or of several cells that are alike.
typedef struct Sighting {
    Rows rows;
    const Lanes *depth; // of an upright face, or the farthest of any other
    unsigned columns;
    const Face *face;  // NULL for the sky
    DioVec2 low, high; // round all the cells, as places on the face
} Sighting;

static DioVec2 uv_at(const Face *face, DioVec2 place) {
    return (DioVec2){face->uv.x + place.x * face->uv_size.x,
                     face->uv.y + place.y * face->uv_size.y};
}

// Joins it to an earlier piece of the same tile and plane, if together they leave no gap in any
// column. A floor is then one piece, and its lights are found once.
WIDE_INLINE bool join(Piece *old, const Sighting *new) {
    const Face *a = &old->drawable.face, *b = new->face;
    if (a->object != b->object || a->top != b->top || a->texture != b->texture ||
        a->surface != b->surface || a->layer != b->layer || a->bottom != b->bottom ||
        a->across.x != b->across.x || a->across.y != b->across.y || a->rise != b->rise ||
        a->storey != b->storey)
        return false;
    DioVec2 offset = vec2_sub(b->origin, a->origin);
    if (a->surface == DIO_SURFACE_WALL
            ? old->columns & new->columns || vec2_cross(offset, a->across) != 0 ||
                  fabsf(a->across.x) + fabsf(a->across.y) != 1
            : vec2_dot(offset, old->drawable.gradient) != 0)
        return false;
    unsigned apart = 0;
    FOR_EACH_PART (p)
        apart |= wide_bits(wide_less(old->rows.end.part[p], new->rows.first.part[p]) |
                           wide_less(new->rows.end.part[p], old->rows.first.part[p]))
                 << p * LANES;
    if (apart & old->columns & new->columns)
        return false;

    FOR_EACH_PART (p) {
        old->rows.first.part[p] = wide_min(old->rows.first.part[p], new->rows.first.part[p]);
        old->rows.end.part[p] = wide_max(old->rows.end.part[p], new->rows.end.part[p]);
    }
    old->columns |= new->columns;
    DioVec2 uv = uv_at(a, (DioVec2){vec2_dot(offset, a->across), vec2_dot(offset, a->down)});
    old->uv_low = (DioVec2){min_f(old->uv_low.x, uv.x + new->low.x * b->uv_size.x),
                            min_f(old->uv_low.y, uv.y + new->low.y * b->uv_size.y)};
    old->uv_high = (DioVec2){max_f(old->uv_high.x, uv.x + new->high.x * b->uv_size.x),
                             max_f(old->uv_high.y, uv.y + new->high.y * b->uv_size.y)};
    return true;
}

static void keep(const GridWalk *walk, const Sighting *seen, PieceList *pieces) {
    enum { LOOK_BACK = 6 };
    for (int i = pieces->count - 1; i >= max_i(pieces->count - LOOK_BACK, 0); i--)
        if (join(&pieces->items[i], seen))
            return;
    if (!aligned_reserve(pieces, pieces->count + 1)) {
        walk->strip->scratch->out_of_memory = true;
        return;
    }
    Piece *piece = &pieces->items[pieces->count];
    pieces->count += dio_make_drawable(walk->strip->plan, seen->face, &piece->drawable);
    FOR_EACH_PART (p) {
        piece->rows.first.part[p] = seen->rows.first.part[p];
        piece->rows.end.part[p] = seen->rows.end.part[p];
        piece->depth.part[p] = seen->depth->part[p];
    }
    piece->near = -INFINITY;
    piece->far = INFINITY;
    piece->columns = seen->columns;
    piece->painter = 0;
    piece->plane = NULL;
    piece->uv_low = uv_at(seen->face, seen->low);
    piece->uv_high = uv_at(seen->face, seen->high);
}

WIDE_INLINE bool shows(const GridWalk *walk, const Rows *rows) {
    WideMask some = {0};
    FOR_EACH_PART (p)
        some |= wide_less(wide_max(rows->first.part[p], walk->top.part[p]),
                          wide_min(rows->end.part[p], walk->bottom.part[p]));
    return wide_any(some);
}

// Clips its rows to the window, and keeps what is left. A face that is not `in_order` may yet
// be hidden by one that comes later.
WIDE_INLINE void place(GridWalk *walk, Sighting *seen, bool in_order) {
    const Face *face = seen->face;
    bool opaque =
        in_order &&
        (!face || (face->texture->opaque && walk->strip->plan->storey_presence[face->storey] == 1));
    Rows clipped;
    WideMask floats[PARTS], any_floats = {0};
    unsigned open = 0, columns = 0;
    FOR_EACH_PART (p) {
        WideF top = walk->top.part[p], bottom = walk->bottom.part[p];
        WideF first = clipped.first.part[p] = wide_max(seen->rows.first.part[p], top),
              end = clipped.end.part[p] = wide_min(seen->rows.end.part[p], bottom);
        WideMask some = wide_less(first, end), solid = opaque ? some : (WideMask){0};
        WideMask at_bottom = solid & wide_not(wide_less(end, bottom));
        WideMask closes = at_bottom | (solid & wide_not(wide_less(top, first)));
        any_floats |= floats[p] = some ^ closes;
        seen->rows.first.part[p] = wide_select(closes, first, wide_f(INFINITY));
        seen->rows.end.part[p] = (WideF)wide_keep(closes, (WideU)end);
        columns |= wide_bits(closes) << p * LANES;
        walk->bottom.part[p] = bottom = wide_select(at_bottom, first, bottom);
        walk->top.part[p] = top = wide_select(closes ^ at_bottom, end, top);
        open |= wide_bits(wide_less(top, bottom)) << p * LANES;
        walk->farthest.part[p] = wide_max(
            wide_select(closes, seen->depth->part[p], wide_f(-INFINITY)), walk->farthest.part[p]);
    }
    walk->open = open;
    seen->columns = columns;
    if (!face) {
        walk->saw_sky |= columns != 0;
        return;
    }
    if (columns)
        keep(walk, seen, &walk->strip->lists->backdrop);
    if (wide_any(any_floats)) {
        seen->columns = 0;
        FOR_EACH_PART (p)
            seen->columns |=
                rows_set(&seen->rows, p, floats[p], clipped.first.part[p], clipped.end.part[p]);
        keep(walk, seen, &walk->strip->lists->overlays);
    }
}

// ---- Floors and ceilings

static GridView storey_view(const GridWalk *walk, int storey) {
    const Plan *plan = walk->strip->plan;
    return (GridView){plan->world, plan->cutaway, storey};
}

// Floors are met from the top down and ceilings from the bottom up, and no ray meets one of each.
// Slopes go first of all.
static bool is_met_before(const Face *a, const Face *b) {
    if (face_is_sloped(a) || face_is_sloped(b))
        return !face_is_sloped(b);
    if (a->surface != b->surface)
        return a->surface == DIO_SURFACE_FLOOR;
    if (fabsf(a->top - b->top) <= LEVEL_TIE * (1 + fabsf(a->top)))
        return cell_face_rank(a) > cell_face_rank(b);
    return (a->top > b->top) == (a->surface == DIO_SURFACE_FLOOR);
}

// Whether a ramp is in front of all the other faces of its cell.
static bool ramp_leads(const View *view, const Face *ramp, const Face *faces, int count) {
    float peak = face_height(ramp, ramp->rise > 0, ramp->bottom > ramp->top);
    for (const Face *other = faces; other < faces + count; other++)
        if (other != ramp && (other->surface == DIO_SURFACE_FLOOR ||
                              (other->top < peak && !eye_above(view, other->top))))
            return false;
    return true;
}

static void find_levels(const GridWalk *walk, Storeys storeys, int column, int row,
                        LevelFaces *levels) {
    Face *faces = levels->faces;
    int count = 0;
    for (Storeys left = storeys; left;)
        count += dio_cell_level_faces(storey_view(walk, take_highest(&left)), column, row,
                                      faces + count);
    // The ground storey's come in order, but for a ramp.
    for (int i = 1; i < count && (storeys != 1 || face_is_sloped(&faces[1])); i++)
        for (int k = i; k > 0 && is_met_before(&faces[k], &faces[k - 1]); k--) {
            Face face = faces[k];
            faces[k] = faces[k - 1];
            faces[k - 1] = face;
        }
    const View *view = &walk->strip->view;
    bool floored = !(storeys & 1) || !walk->above_ground;
    int kept = 0;
    for (int i = 0; i < count; i++) {
        const Face *face = &faces[i];
        floored |= face->surface == DIO_SURFACE_FLOOR && face->texture->opaque;
        if (!(face_facing(view, face) > 0) || !is_wanted(walk->strip->plan, face))
            continue;
        levels->in_order[kept] = !face_is_sloped(face) || ramp_leads(view, face, faces, count);
        if (kept++ < i)
            faces[kept - 1] = *face;
    }
    levels->count = kept;
    levels->floored = floored;
}

// The faces are one cell's, and stand for all the cells from `low` up to `high`.
static void add_levels(GridWalk *walk, const LevelFaces *levels, DioVec2 low, DioVec2 high,
                       const DepthRange *crossing) {
    const Strip *strip = walk->strip;
    const View *view = &strip->view;
    WideF near_scale[PARTS], far_scale[PARTS];
    FOR_EACH_PART (p) {
        near_scale[p] = row_scale(view, crossing->near.part[p]);
        far_scale[p] = row_scale(view, crossing->far.part[p]);
    }
    for (int i = 0; i < levels->count + !levels->floored && walk->open & crossing->columns; i++) {
        Sighting seen;
        const Face *face = seen.face = i < levels->count ? &levels->faces[i] : NULL;
        Drawable slope;
        bool sloped = face && face_is_sloped(face) && dio_make_drawable(strip->plan, face, &slope);
        float dz = (face ? face->top : 0) - view->position.z;
        FOR_EACH_PART (p) {
            WideF near = crossing->near.part[p], far = crossing->far.part[p];
            WideF a = row_at(view, near, near_scale[p], dz),
                  b = row_at(view, far, far_scale[p], dz);
            RowRange rows = sloped ? slope_rows(strip, &slope, p, near, far)
                                   : (RowRange){wide_min(a, b), wide_max(a, b)};
            seen.rows.first.part[p] = rows.first;
            seen.rows.end.part[p] = (WideF)wide_keep(wide_less(near, far), (WideU)rows.end);
        }
        if (!shows(walk, &seen.rows))
            continue;
        seen.depth = &crossing->far;
        if (face) {
            seen.low = vec2_sub(low, face->origin);
            seen.high = vec2_sub(high, face->origin);
        }
        place(walk, &seen, !face || levels->in_order[i]);
        if (sloped)
            find_horizon(walk);
    }
}

WIDE_INLINE void empty_run(FloorRun *run) {
    FOR_EACH_PART (p) {
        run->crossing.near.part[p] = wide_f(INFINITY);
        run->crossing.far.part[p] = wide_f(-INFINITY);
    }
    run->crossing.columns = 0;
    run->left = run->top = INT_MAX;
    run->right = run->bottom = 0;
}

void dio_start_floor_run(GridWalk *walk, Storeys storeys, int column, int row) {
    FloorRun *run = &walk->run;
    run->storeys = storeys;
    run->cell = storey_cell(walk->strip->plan->world, __builtin_ctz(storeys), column, row);
    if (run->found.storeys != storeys || run->found.column != column || run->found.row != row)
        find_levels(walk, storeys, column, row, &run->levels);
    run->found.storeys = storeys;
    run->found.column = column;
    run->found.row = row;
    empty_run(run);
}

void dio_add_floor_run(GridWalk *walk) {
    FloorRun *run = &walk->run;
    add_levels(walk, &run->levels, (DioVec2){(float)run->left, (float)run->top},
               (DioVec2){(float)run->right, (float)run->bottom}, &run->crossing);
    empty_run(run);
}

void dio_add_sky(GridWalk *walk, const Lanes *first) {
    Sighting sky = {.rows = {*first, walk->bottom}, .depth = &walk->farthest};
    place(walk, &sky, true);
}

// ---- Upright faces

static bool runs_along_grid(const Face *face) {
    return face->across.x == 0 || face->across.y == 0;
}

// The depths at which the rays meet the plane of a face that runs along the grid.
WIDE_INLINE WideF cross_face(const GridWalk *walk, int p, const Face *face) {
    return face->across.x == 0 ? cross_x(walk, p, face->origin.x)
                               : cross_y(walk, p, face->origin.y);
}

// Adds the face in the columns whose rays meet its plane within `crossing`, ends included.
static void add_upright(GridWalk *walk, const Face *face, const DepthRange *crossing,
                        bool in_order) {
    const Strip *strip = walk->strip;
    const View *view = &strip->view;
    Lanes depths;
    WideMask hit[PARTS];
    unsigned columns = 0;
    FOR_EACH_PART (p) {
        WideF depth =
                  runs_along_grid(face) ? cross_face(walk, p, face) : cross_upright(strip, p, face),
              near = crossing->near.part[p], far = crossing->far.part[p];
        hit[p] = wide_less(near, far) & wide_not(wide_less(depth, near) | wide_less(far, depth));
        columns |= wide_bits(hit[p]) << p * LANES;
        depths.part[p] = depth;
    }
    if (!(columns & walk->open) || !(face_facing(view, face) > 0) || !is_wanted(strip->plan, face))
        return;
    Sighting seen;
    seen.face = face;
    seen.depth = &depths;
    seen.low = (DioVec2){0, 0};
    seen.high = (DioVec2){1, 1};
    FOR_EACH_PART (p) {
        WideF depth = depths.part[p], scale = row_scale(view, depth);
        seen.rows.first.part[p] =
            row_at_heights(view, depth, scale, top_edge(strip, face, p, depth));
        seen.rows.end.part[p] = (WideF)wide_keep(
            hit[p], (WideU)row_at(view, depth, scale, face->bottom - view->position.z));
    }
    place(walk, &seen, in_order);
    find_horizon(walk);
}

// A thin wall, or a door's leaf, which need not reach right across its cell.
static void add_leaf(GridWalk *walk, const Face *leaf, const DepthRange *crossing, bool in_order) {
    DepthRange closed = *crossing;
    DioVec2 from = leaf->origin, to = vec2_add(from, leaf->across);
    FOR_EACH_PART (p) {
        WideF *near = &closed.near.part[p], *far = &closed.far.part[p];
        if (fabsf(leaf->across.x) < fabsf(leaf->across.y))
            narrow(cross_y(walk, p, from.y), cross_y(walk, p, to.y), near, far);
        else
            narrow(cross_x(walk, p, from.x), cross_x(walk, p, to.x), near, far);
    }
    add_upright(walk, leaf, &closed, in_order);
}

// ---- Cells

// Those that face the eye.
static int find_leaves(const GridWalk *walk, int storey, DioRect cell,
                       Face leaves[2 * MAX_LEAVES]) {
    GridView grid = storey_view(walk, storey);
    const Object *wall = cell_tile(grid.world, grid_cell(grid, cell.x, cell.y), DIO_LAYER_WALL);
    if (!wall || wall->tile.form == DIO_TILE_BLOCK)
        return 0;
    int count = 0;
    for (int side = 0; side < 4; side++) {
        Face faces[MAX_LEAVES];
        for (int i = dio_cell_panel_faces(grid, cell.x, cell.y, side, faces); i-- > 0;)
            if (face_facing(&walk->strip->view, &faces[i]) > 0)
                leaves[count++] = faces[i];
    }
    return count;
}

static void add_sides(GridWalk *walk, int storey, DioRect cell, const DepthRange *crossing) {
    const View *view = &walk->strip->view;
    int sides[2] = {eye_past_x(view, (float)cell.x + 0.5f) ? DIO_BOX_EAST : DIO_BOX_WEST,
                    eye_past_y(view, (float)cell.y + 0.5f) ? DIO_BOX_SOUTH : DIO_BOX_NORTH};
    unsigned by_x = 0; // the rays that come in across a line of x: see cross_x
    FOR_EACH_PART (p)
        by_x |= wide_bits(wide_less_i((WideI)((WideU)crossing->near.part[p] << 31), wide_i(0)))
                << p * LANES;
    Face faces[MAX_SIDE_FACES];
    for (int i = 0; i < 2; i++) {
        if (!(walk->open & crossing->columns & (i ? ~by_x : by_x)))
            continue;
        int count = dio_cell_side_faces(storey_view(walk, storey), cell.x, cell.y, sides[i], faces);
        // Like the ceiling that it belongs to, a step in a ceiling is not seen from above.
        for (int f = 0; f < count; f++)
            if (faces[f].layer != DIO_LAYER_CEILING || !eye_above(view, faces[f].top))
                add_upright(walk, &faces[f], crossing, true);
    }
}

// Whether a leaf that runs along the grid has some of its cell in front of it.
static bool is_set_back(const Face *leaf, DioRect cell) {
    return leaf->across.x == 0 ? leaf->origin.x != (float)(cell.x + (leaf->across.y < 0))
                               : leaf->origin.y != (float)(cell.y + (leaf->across.x > 0));
}

void dio_add_cell(GridWalk *walk, Storeys storeys, int column, int row,
                  const DepthRange *crossing) {
    DioRect cell = {column, row, 1, 1};
    // Leaves in one plane of the grid part the cell in two, and hide only the farther half. Any
    // others are left to the test of depth.
    Face leaves[2 * MAX_LEAVES];
    int parting = 0;
    for (Storeys left = storeys; left;) {
        int count = find_leaves(walk, take_highest(&left), cell, leaves);
        bool in_order = count && is_single(storeys) && runs_along_grid(leaves);
        parting = in_order && is_set_back(leaves, cell) ? count : 0;
        for (int i = parting; i < count; i++)
            add_leaf(walk, &leaves[i], crossing, in_order);
    }
    for (Storeys left = storeys; left;)
        add_sides(walk, take_highest(&left), cell, crossing);
    if (!(walk->open & crossing->columns))
        return;
    LevelFaces levels;
    find_levels(walk, storeys, column, row, &levels);
    DioVec2 low = {(float)column, (float)row}, high = {low.x + 1, low.y + 1};
    if (!parting) {
        add_levels(walk, &levels, low, high, crossing);
        return;
    }
    DepthRange before = *crossing, beyond = *crossing;
    FOR_EACH_PART (p) {
        before.far.part[p] = wide_min(cross_face(walk, p, leaves), before.far.part[p]);
        beyond.near.part[p] = wide_max(cross_face(walk, p, leaves), beyond.near.part[p]);
    }
    add_levels(walk, &levels, low, high, &before);
    for (int i = 0; i < parting; i++)
        add_leaf(walk, &leaves[i], crossing, true);
    add_levels(walk, &levels, low, high, &beyond);
}
