// A strip's rays walk the grid's quadtree together, from near to far. Each column has a window of
// rows that are still open. An opaque face at the window's top or bottom closes its rows and joins
// the backdrop; any other face becomes an overlay. Rows that no face closes are sky.
//
// Storeys that do not reach into each other are walked one after another, from the eye's outward.
// So from inside a closed room, the others are never looked at.
#include "render/kernel/patches.h"

// A bit for each storey.
typedef uint32_t Storeys;
_Static_assert(DIO_MAX_STOREYS <= 32, "Storeys has a bit for each");

static inline int highest_of(Storeys storeys) {
    return 31 - __builtin_clz(storeys);
}

static inline bool is_single(Storeys storeys) {
    return !(storeys & (storeys - 1));
}

#define FOR_EACH_STOREY_DOWN(storey, storeys)                                                     \
    for (int storey = highest_of(storeys); storey >= 0;                                           \
         storey = (storeys) & ((1u << storey) - 1) ? highest_of((storeys) & ((1u << storey) - 1)) \
                                                   : -1)

typedef struct GridWalk {
    Lanes pace_x, pace_y; // depth for each unit east, and south
    Lanes top, bottom;    // the window
    Lanes farthest;       // no face of the backdrop is deeper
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
    DioVec2 shift = {a->uv.x - b->uv.x + vec2_dot(offset, a->across) * a->uv_size.x,
                     a->uv.y - b->uv.y + vec2_dot(offset, a->down) * a->uv_size.y};
    old->uv_low = (DioVec2){min_f(old->uv_low.x, new->uv_low.x + shift.x),
                            min_f(old->uv_low.y, new->uv_low.y + shift.y)};
    old->uv_high = (DioVec2){max_f(old->uv_high.x, new->uv_high.x + shift.x),
                             max_f(old->uv_high.y, new->uv_high.y + shift.y)};
    return true;
}

static void keep(GridWalk *walk, const Piece *piece, bool overlay) {
    enum { LOOK_BACK = 6 };
    Scratch *scratch = walk->strip->scratch;
    PieceList *pieces = overlay ? &walk->strip->lists->overlays : &walk->strip->lists->backdrop;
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
// A piece that is not `in_order` may yet be hidden by one that comes later.
static void place(GridWalk *walk, Piece *piece, const Lanes *far, bool in_order) {
    const Drawable *drawable = &piece->drawable;
    bool opaque = in_order && (!drawable->face.texture || is_opaque(drawable));
    Rows floating;
    unsigned floating_columns = 0;
    piece->columns = walk->open = 0;
    piece->painter = 0;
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
        walk->farthest.part[p] =
            wide_max(wide_select(closes, far->part[p], wide_f(-INFINITY)), walk->farthest.part[p]);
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

// ---- Floors and ceilings

static GridView storey_view(const GridWalk *walk, int storey) {
    const Plan *plan = walk->strip->plan;
    return (GridView){plan->world, plan->cutaway, storey};
}

static bool eye_above(const View *view, float z) {
    return view->k * (view->position.z - z) + view->w0 * view->squash > 0;
}

// `face` is one cell's, and stands for all of `cells`. Without one this is the sky under the map.
static void add_level(GridWalk *walk, const Face *face, DioRect cells, const DepthRange *crossing,
                      bool in_order) {
    Piece piece;
    if (!face)
        piece.drawable = (Drawable){0};
    else if (!dio_make_drawable(walk->strip->plan, face, &piece.drawable))
        return;
    DioVec2 uv = piece.uv_low = piece.drawable.face.uv, size = piece.drawable.face.uv_size;
    piece.uv_high =
        (DioVec2){uv.x + size.x * (float)cells.width, uv.y + size.y * (float)cells.height};
    FOR_EACH_PART (p)
        set_floor_rows(walk->strip, &piece.drawable, p, wide_not((WideMask){0}),
                       crossing->near.part[p], crossing->far.part[p], &piece.rows);
    place(walk, &piece, &crossing->far, in_order);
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

static void add_levels(GridWalk *walk, Storeys storeys, DioRect cells, const DepthRange *crossing) {
    Face faces[DIO_MAX_STOREYS * MAX_LEVEL_FACES];
    int count = 0;
    FOR_EACH_STOREY_DOWN(storey, storeys)
    count += dio_cell_level_faces(storey_view(walk, storey), cells.x, cells.y, faces + count);
    // The ground storey's come in order, but for a ramp.
    for (int i = 1; i < count && (storeys != 1 || face_is_sloped(&faces[1])); i++)
        for (int k = i; k > 0 && is_met_before(&faces[k], &faces[k - 1]); k--) {
            Face face = faces[k];
            faces[k] = faces[k - 1];
            faces[k - 1] = face;
        }
    bool floored = !(storeys & 1);
    for (const Face *face = faces; face < faces + count && walk->open; face++) {
        add_level(walk, face, cells, crossing,
                  !face_is_sloped(face) || ramp_leads(&walk->strip->view, face, faces, count));
        floored |= face->surface == DIO_SURFACE_FLOOR && face->texture->opaque;
    }
    if (!floored && walk->above_ground && walk->open)
        add_level(walk, NULL, cells, crossing, true);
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
    Piece piece;
    if (!dio_make_drawable(strip->plan, face, &piece.drawable))
        return;
    piece_set_uv_range(&piece);
    FOR_EACH_PART (p) {
        WideF depth =
                  runs_along_grid(face) ? cross_face(walk, p, face) : cross_upright(strip, p, face),
              near = crossing->near.part[p], far = crossing->far.part[p];
        WideMask hit =
            wide_less(near, far) & wide_not(wide_less(depth, near) | wide_less(far, depth));
        WideF scale = row_scale(view, depth);
        piece.depth.part[p] = depth;
        rows_set(&piece.rows, p, hit,
                 row_at_heights(view, depth, scale, top_edge(strip, face, p, depth)),
                 row_at(view, depth, scale, face->bottom - view->position.z));
    }
    place(walk, &piece, &piece.depth, in_order);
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

// Whether the eye is east of `x`, and south of `y`.
static bool eye_past_x(const View *view, float x) {
    return view->k * (view->position.x - x) > view->w0 * view->forward_step.x;
}

static bool eye_past_y(const View *view, float y) {
    return view->k * (view->position.y - y) > view->w0 * view->forward_step.y;
}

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
    Face faces[MAX_SIDE_FACES];
    for (int i = 0; i < 2; i++) {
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

static void visit_cell(GridWalk *walk, Storeys storeys, DioRect cell, const DepthRange *crossing) {
    // Leaves in one plane of the grid part the cell in two, and hide only the farther half. Any
    // others are left to the test of depth.
    Face leaves[2 * MAX_LEAVES];
    int parting = 0;
    FOR_EACH_STOREY_DOWN(storey, storeys) {
        int count = find_leaves(walk, storey, cell, leaves);
        bool in_order = count && is_single(storeys) && runs_along_grid(leaves);
        parting = in_order && is_set_back(leaves, cell) ? count : 0;
        for (int i = parting; i < count; i++)
            add_leaf(walk, &leaves[i], crossing, in_order);
    }
    FOR_EACH_STOREY_DOWN(storey, storeys)
    add_sides(walk, storey, cell, crossing);
    if (!walk->open)
        return;
    if (!parting) {
        add_levels(walk, storeys, cell, crossing);
        return;
    }
    DepthRange before = *crossing, beyond = *crossing;
    FOR_EACH_PART (p) {
        before.far.part[p] = wide_min(cross_face(walk, p, leaves), before.far.part[p]);
        beyond.near.part[p] = wide_max(cross_face(walk, p, leaves), beyond.near.part[p]);
    }
    add_levels(walk, storeys, cell, &before);
    for (int i = 0; i < parting; i++)
        add_leaf(walk, &leaves[i], crossing, true);
    add_levels(walk, storeys, cell, &beyond);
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

// Whether anything between two heights could show through the window.
static bool in_window(const GridWalk *walk, const DepthRange *crossing, float base, float top) {
    const View *view = &walk->strip->view;
    float high = top - view->position.z, low = base - view->position.z;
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

static bool is_empty(Cell cell) {
    return !(cell.tiles[DIO_LAYER_WALL] | cell.tiles[DIO_LAYER_FLOOR] |
             cell.tiles[DIO_LAYER_CEILING]);
}

// What some storeys have in one node.
typedef struct Stack {
    Storeys shown; // those with something that could show through the window
    Storeys lower; // the least set of them that all the others are clear above, if there is one
    bool plain;
} Stack;

static Stack look_at(const GridWalk *walk, Storeys storeys, int level, DioRect cells,
                     const DepthRange *crossing) {
    const DioWorld *world = walk->strip->plan->world;
    Stack stack = {.plain = true};
    float top = 0;
    for (; storeys; storeys &= storeys - 1) {
        int storey = __builtin_ctz(storeys);
        float base = storey_z(world, storey);
        if (stack.shown && top <= base)
            return (Stack){stack.shown | storeys, stack.shown, false};
        GridNode node = dio_tree_node(world, storey, level, cells.x >> level, cells.y >> level);
        if (storey > 0 && node.plain && is_empty(storey_cell(world, storey, cells.x, cells.y)))
            continue;
        if (!in_window(walk, crossing, base, above_storey(world, storey, node.top)))
            continue;
        stack.shown |= 1u << storey;
        stack.plain &= node.plain;
        top = max_f(top, above_storey(world, storey, node.top));
    }
    return stack;
}

// `cells` are a node's, less any that are off the map.
static void visit(GridWalk *walk, Storeys storeys, int level, DioRect cells,
                  const DepthRange *crossing) {
    const DioWorld *world = walk->strip->plan->world;
    const View *view = &walk->strip->view;
    Stack stack = look_at(walk, storeys, level, cells, crossing);
    storeys = stack.shown;
    if (!storeys)
        return;
    if (stack.lower) {
        Storeys upper = storeys & ~stack.lower;
        Storeys first =
            eye_above(view, storey_z(world, __builtin_ctz(upper))) ? upper : stack.lower;
        visit(walk, first, level, cells, crossing);
        if (walk->open)
            visit(walk, storeys & ~first, level, cells, crossing);
        return;
    }
    if (stack.plain) {
        add_levels(walk, storeys, cells, crossing);
        return;
    }
    if (level == 0) {
        visit_cell(walk, storeys, cells, crossing);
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
            visit(walk, storeys, level - 1, quarter, &inner);
    }
}

// Closes the window from `first` down with sky.
static void add_sky(GridWalk *walk, const Lanes *first) {
    Piece sky = {.rows = {*first, walk->bottom}};
    place(walk, &sky, &walk->farthest, true);
}

float dio_walk_grid(Strip *strip) {
    const View *view = &strip->view;
    const DioWorld *world = strip->plan->world;
    GridWalk walk = {.strip = strip, .above_ground = eye_above(view, 0)};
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
    strip->lists->backdrop.count = strip->lists->overlays.count = 0;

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
        visit(&walk, strip->plan->shown_storeys, world->tree_height, map, &crossing);
    }
    if (walk.open)
        add_sky(&walk, &walk.top);
    return walk.saw_sky ? INFINITY : lanes_most(&walk.farthest);
}
