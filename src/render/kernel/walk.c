// A strip's rays walk the grid's quadtree together, from near to far. Each column has a window of
// rows that are still open. An opaque face at the window's top or bottom closes its rows and joins
// the backdrop; any other face becomes an overlay. Rows that no face closes are sky.
#include "render/kernel/kernel.h"

typedef struct GridWalk {
    Lanes pace_x, pace_y; // depth for each unit east, and south
    Lanes top, bottom;    // the window
    Lanes farthest;       // the depth of the last face to join the backdrop
    const Strip *strip;
    unsigned open;     // a bit for each column whose window has rows
    bool above_ground; // then rays that have passed below z 0 meet no more of the grid
    bool saw_sky;
} GridWalk;

// The depths between which each ray is over a node. It misses where `near` is not less than `far`.
typedef struct DepthRange {
    Lanes near, far;
} DepthRange;

// The depths at which the rays cross a grid line. The last bit tells the two axes apart, so that no
// ray crosses two lines at once and slips between blocks that touch at a corner.
WIDE_INLINE WideF cross_x(const GridWalk *walk, int p, float x) {
    WideF depth =
        (x - walk->strip->view.position.x - walk->strip->origin_x.part[p]) * walk->pace_x.part[p];
    return (WideF)((WideI)depth | 1);
}

WIDE_INLINE WideF cross_y(const GridWalk *walk, int p, float y) {
    WideF depth =
        (y - walk->strip->view.position.y - walk->strip->origin_y.part[p]) * walk->pace_y.part[p];
    return (WideF)((WideI)depth & ~1);
}

// ---- Keeping pieces

// Joins a piece to an earlier one of the same tile and plane, if together they leave no gap in any
// column. A floor is then one piece, and its lights are found once.
static bool join(Piece *old, const Piece *new) {
    const Face *a = &old->drawable.face, *b = &new->drawable.face;
    if (a->texture != b->texture || a->object != b->object || a->surface != b->surface ||
        a->layer != b->layer || a->top != b->top || a->bottom != b->bottom ||
        a->across.x != b->across.x || a->across.y != b->across.y)
        return false;
    DioVec2 offset = vec2_sub(b->origin, a->origin);
    if (a->surface == DIO_SURFACE_WALL &&
        (old->columns & new->columns || vec2_cross(offset, a->across) != 0 || a->uv_size.x != 1))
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
    DioVec2 shift = {vec2_dot(offset, a->across), vec2_dot(offset, a->down)};
    old->uv_low = (DioVec2){min_f(old->uv_low.x, new->uv_low.x + shift.x),
                            min_f(old->uv_low.y, new->uv_low.y + shift.y)};
    old->uv_high = (DioVec2){max_f(old->uv_high.x, new->uv_high.x + shift.x),
                             max_f(old->uv_high.y, new->uv_high.y + shift.y)};
    return true;
}

static void keep(GridWalk *walk, const Piece *piece, bool overlay) {
    enum { LOOK_BACK = 6 };
    Scratch *scratch = walk->strip->scratch;
    PieceList *pieces = overlay ? &scratch->overlays : &scratch->backdrop;
    if (!piece->drawable.face.texture) {
        walk->saw_sky = true;
        return;
    }
    for (int i = pieces->count - 1; i >= max_i(pieces->count - LOOK_BACK, 0); i--)
        if (join(&pieces->items[i], piece))
            return;
    if (!aligned_push(pieces, *piece))
        scratch->out_of_memory = true;
}

// Clips a piece's rows to the window, and keeps what is left. `far` is how deep it reaches.
static void place(GridWalk *walk, Piece *piece, const Lanes *far) {
    const Drawable *drawable = &piece->drawable;
    bool opaque = !drawable->face.texture || drawable->face.texture->opaque;
    Rows floating;
    unsigned floating_columns = 0;
    piece->columns = walk->open = 0;
    FOR_EACH_PART (p) {
        WideF top = walk->top.part[p], bottom = walk->bottom.part[p];
        WideF first = wide_max(piece->rows.first.part[p], top),
              end = wide_min(piece->rows.end.part[p], bottom);
        WideMask solid = wide_less(first, opaque ? end : first);
        WideMask at_bottom = solid & wide_not(wide_less(end, bottom));
        WideMask closes = at_bottom | (solid & wide_not(wide_less(top, first)));
        piece->columns |= rows_set(&piece->rows, p, closes, first, end);
        floating_columns |= rows_set(&floating, p, wide_not(closes), first, end);
        walk->bottom.part[p] = bottom = wide_select(at_bottom, first, bottom);
        walk->top.part[p] = top = wide_select(closes ^ at_bottom, end, top);
        walk->open |= wide_bits(wide_less(top, bottom)) << p * LANES;
        walk->farthest.part[p] = wide_select(closes, far->part[p], walk->farthest.part[p]);
    }
    if (piece->columns)
        keep(walk, piece, false);
    if (floating_columns && drawable->face.texture) {
        piece->rows = floating;
        piece->near = -INFINITY;
        piece->far = INFINITY;
        piece->columns = floating_columns;
        keep(walk, piece, true);
    }
}

// ---- Faces

// `face` is one cell's, and stands for all of `cells`. Without one this is the sky under the map.
static void add_level(GridWalk *walk, const Face *face, DioRect cells, const DepthRange *crossing) {
    const View *view = &walk->strip->view;
    Piece piece;
    if (!face)
        piece.drawable = (Drawable){0};
    else if (!dio_make_drawable(walk->strip->plan, face, &piece.drawable))
        return;
    piece.uv_low = (DioVec2){0, 0};
    piece.uv_high = (DioVec2){(float)cells.width, (float)cells.height};
    float dz = piece.drawable.face.top - view->position.z;
    FOR_EACH_PART (p) {
        WideF near = crossing->near.part[p], far = crossing->far.part[p];
        WideF a = row_at(view, near, row_scale(view, near), dz),
              b = row_at(view, far, row_scale(view, far), dz);
        rows_set(&piece.rows, p, wide_less(near, far), wide_min(a, b), wide_max(a, b));
    }
    place(walk, &piece, &crossing->far);
}

static void add_levels(GridWalk *walk, DioRect cells, const DepthRange *crossing) {
    const Plan *plan = walk->strip->plan;
    Face faces[MAX_LEVEL_FACES];
    int count = dio_cell_level_faces(plan->grid, cells.x, cells.y, faces);
    bool floored = false;
    for (int i = 0; i < count && walk->open; i++) {
        add_level(walk, &faces[i], cells, crossing);
        floored |= faces[i].surface == DIO_SURFACE_FLOOR && faces[i].texture->opaque;
    }
    if (!floored && walk->above_ground && walk->open)
        add_level(walk, NULL, cells, crossing);
}

// The depths at which the rays meet the plane of a face that runs along the grid.
WIDE_INLINE WideF cross_face(const GridWalk *walk, int p, const Face *face) {
    return face->across.x == 0 ? cross_x(walk, p, face->origin.x)
                               : cross_y(walk, p, face->origin.y);
}

// Adds the face in the columns whose rays meet its plane within `crossing`, ends included.
static void add_upright(GridWalk *walk, const Face *face, const DepthRange *crossing) {
    const View *view = &walk->strip->view;
    Piece piece;
    if (!dio_make_drawable(walk->strip->plan, face, &piece.drawable))
        return;
    piece_set_uv_range(&piece);
    FOR_EACH_PART (p) {
        WideF depth = cross_face(walk, p, face), near = crossing->near.part[p],
              far = crossing->far.part[p];
        WideMask hit =
            wide_less(near, far) & wide_not(wide_less(depth, near) | wide_less(far, depth));
        WideF scale = row_scale(view, depth);
        piece.depth.part[p] = depth;
        rows_set(&piece.rows, p, hit, row_at(view, depth, scale, face->top - view->position.z),
                 row_at(view, depth, scale, face->bottom - view->position.z));
    }
    place(walk, &piece, &piece.depth);
}

// A panel parts its cell in two, and hides only the farther half.
static void add_panel(GridWalk *walk, const Face *panel, DioRect cell, const DepthRange *crossing) {
    DepthRange before = *crossing, beyond = *crossing, closed = *crossing;
    DioVec2 from = panel->origin, to = vec2_add(from, panel->across);
    FOR_EACH_PART (p) {
        before.far.part[p] = wide_min(cross_face(walk, p, panel), before.far.part[p]);
        beyond.near.part[p] = wide_max(cross_face(walk, p, panel), beyond.near.part[p]);
        if (panel->across.x == 0)
            narrow(cross_y(walk, p, from.y), cross_y(walk, p, to.y), &closed.near.part[p],
                   &closed.far.part[p]);
        else
            narrow(cross_x(walk, p, from.x), cross_x(walk, p, to.x), &closed.near.part[p],
                   &closed.far.part[p]);
    }
    add_levels(walk, cell, &before);
    add_upright(walk, panel, &closed);
    add_levels(walk, cell, &beyond);
}

// Whether the eye is east of `x`, and south of `y`.
static bool eye_past_x(const View *view, float x) {
    return view->k * (view->position.x - x) > view->w0 * view->forward_step.x;
}

static bool eye_past_y(const View *view, float y) {
    return view->k * (view->position.y - y) > view->w0 * view->forward_step.y;
}

static void visit_cell(GridWalk *walk, DioRect cell, const DepthRange *crossing) {
    const View *view = &walk->strip->view;
    GridView grid = walk->strip->plan->grid;
    int sides[2] = {eye_past_x(view, (float)cell.x + 0.5f) ? DIO_BOX_EAST : DIO_BOX_WEST,
                    eye_past_y(view, (float)cell.y + 0.5f) ? DIO_BOX_SOUTH : DIO_BOX_NORTH};
    Face faces[MAX_SIDE_FACES];
    for (int i = 0; i < 2; i++)
        for (int f = 0, count = dio_cell_side_faces(grid, cell.x, cell.y, sides[i], faces);
             f < count; f++) {
            // Like the ceiling that it belongs to, a step in a ceiling is not seen from above.
            if (faces[f].layer != DIO_LAYER_CEILING ||
                view_facing(view, face_corner(&faces[f], 0), (DioVec3){0, 0, -1}) > 0)
                add_upright(walk, &faces[f], crossing);
        }
    if (!walk->open)
        return;
    if (dio_cell_panel_faces(grid, cell.x, cell.y, sides[0], faces) ||
        dio_cell_panel_faces(grid, cell.x, cell.y, sides[1], faces))
        add_panel(walk, faces, cell, crossing);
    else
        add_levels(walk, cell, crossing);
}

// ---- The tree

// Returns a bit for each open column whose ray passes over the cells.
WIDE_INLINE unsigned cross_cells(const GridWalk *walk, DioRect cells, DepthRange *crossing) {
    unsigned hit = 0;
    FOR_EACH_PART (p) {
        WideF near = wide_f(walk->strip->view.near), far = wide_f(FARTHEST);
        narrow(cross_x(walk, p, (float)cells.x), cross_x(walk, p, (float)(cells.x + cells.width)),
               &near, &far);
        narrow(cross_y(walk, p, (float)cells.y), cross_y(walk, p, (float)(cells.y + cells.height)),
               &near, &far);
        crossing->near.part[p] = near;
        crossing->far.part[p] = far;
        hit |= wide_bits(wide_less(near, far)) << p * LANES;
    }
    return hit & walk->open;
}

// Whether anything from the ground up to `top` could show through the window.
static bool in_window(const GridWalk *walk, const DepthRange *crossing, float top) {
    const View *view = &walk->strip->view;
    float high = top - view->position.z, low = -view->position.z;
    FOR_EACH_PART (p) {
        WideF near = crossing->near.part[p], far = crossing->far.part[p];
        WideF near_scale = row_scale(view, near), far_scale = row_scale(view, far);
        WideF first =
            wide_min(row_at(view, near, near_scale, high), row_at(view, far, far_scale, high));
        WideF end =
            wide_max(row_at(view, near, near_scale, low), row_at(view, far, far_scale, low));
        if (wide_any(wide_less(near, far) & wide_less(wide_max(first, walk->top.part[p]),
                                                      wide_min(end, walk->bottom.part[p]))))
            return true;
    }
    return false;
}

// `cells` are a node's, less any that are off the map.
static void visit(GridWalk *walk, int level, DioRect cells, const DepthRange *crossing) {
    const DioWorld *world = walk->strip->plan->world;
    const View *view = &walk->strip->view;
    GridNode node = dio_tree_node(world, 0, level, cells.x >> level, cells.y >> level);
    if (!in_window(walk, crossing, node.top))
        return;
    if (node.plain) {
        add_levels(walk, cells, crossing);
        return;
    }
    if (level == 0) {
        visit_cell(walk, cells, crossing);
        return;
    }
    // The quarter that the eye is nearest comes first and its opposite last, for every ray.
    int half = 1 << (level - 1);
    int nearest =
        eye_past_x(view, (float)(cells.x + half)) | eye_past_y(view, (float)(cells.y + half)) << 1;
    for (int i = 0; i < 4 && walk->open; i++) {
        DioRect quarter = {cells.x + ((i ^ nearest) & 1) * half,
                           cells.y + ((i ^ nearest) >> 1) * half, half, half};
        quarter.width = min_i(half, world->columns - quarter.x);
        quarter.height = min_i(half, world->rows - quarter.y);
        DepthRange inner;
        if (quarter.width > 0 && quarter.height > 0 && cross_cells(walk, quarter, &inner))
            visit(walk, level - 1, quarter, &inner);
    }
}

// Closes the window from `first` down with sky.
static void add_sky(GridWalk *walk, const Lanes *first) {
    Piece sky = {.rows = {*first, walk->bottom}};
    place(walk, &sky, first);
}

float dio_walk_grid(Strip *strip) {
    const View *view = &strip->view;
    const DioWorld *world = strip->plan->world;
    GridWalk walk = {.strip = strip,
                     .above_ground = view_facing(view, (DioVec3){0}, (DioVec3){0, 0, 1}) > 0};
    FOR_EACH_PART (p) {
        // A ray along an axis takes for ever to cross it, but for ever times 0 must be a number.
        walk.pace_x.part[p] = wide_clamp(1 / strip->direction_x.part[p], -1e25f, 1e25f);
        walk.pace_y.part[p] = wide_clamp(1 / strip->direction_y.part[p], -1e25f, 1e25f);
        WideMask on_frame =
            wide_less_i(wide_count() + strip->column + p * LANES, wide_i(view->width));
        walk.bottom.part[p] = wide_select(on_frame, wide_f((float)view->height), wide_f(0));
        walk.farthest.part[p] = wide_f(view->near);
        walk.open |= wide_bits(on_frame) << p * LANES;
    }
    strip->scratch->backdrop.count = strip->scratch->overlays.count = 0;

    DioRect map = {0, 0, world->columns, world->rows};
    DepthRange crossing;
    if (world->columns && cross_cells(&walk, map, &crossing)) {
        if (walk.above_ground) {
            Lanes near_edge;
            FOR_EACH_PART (p)
                near_edge.part[p] =
                    row_at(view, crossing.near.part[p], row_scale(view, crossing.near.part[p]),
                           -view->position.z);
            add_sky(&walk, &near_edge);
        }
        visit(&walk, world->tree_height, map, &crossing);
    }
    if (walk.open)
        add_sky(&walk, &walk.top);
    return walk.saw_sky ? INFINITY : lanes_most(&walk.farthest);
}
