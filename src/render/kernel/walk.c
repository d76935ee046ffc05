// A strip's rays walk the grid's quadtree together, from near to far. Each column has a window of
// rows that are still open. An opaque face at the window's top or bottom closes its rows and joins
// the backdrop; any other face becomes an overlay. Rows that no face closes are sky.
//
// Storeys that do not reach into each other are walked one after another, from the eye's outward.
// So from inside a closed room, the others are never looked at.
#include "render/kernel/patches.h"
#include "world/seen.h"

// A bit for each storey.
typedef uint32_t Storeys;
_Static_assert(DIO_MAX_STOREYS <= 32, "Storeys has a bit for each");

static inline int take_highest(Storeys *storeys) {
    int storey = 31 - __builtin_clz(*storeys);
    *storeys ^= 1u << storey;
    return storey;
}

static inline bool is_single(Storeys storeys) {
    return !(storeys & (storeys - 1));
}

typedef struct GridWalk {
    Lanes pace_x, pace_y; // depth for each unit east, and south
    Lanes heading[2][2];  // by axis, the depths of its two far ends: infinity and -infinity
    Lanes top, bottom;    // the window
    Lanes farthest;       // no face of the backdrop is deeper
    const Strip *strip;
    unsigned open;     // a bit for each column whose window has rows
    float horizon;     // its row in first person, and otherwise NaN
    bool above_ground; // then rays that have passed below z 0 meet no more of the grid
    bool saw_sky;
} GridWalk;

// The depths between which each ray is over a node. It misses where `near` is not less than `far`.
typedef struct DepthRange {
    Lanes near, far;
    unsigned columns; // a bit for each ray that may not miss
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

// What a strip shows of one face of a cell, or of several cells that are alike.
typedef struct Sighting {
    Rows rows;
    Lanes depth; // of an upright face
    unsigned columns;
    const Face *face; // NULL for the sky
    DioVec2 uv_size;  // of all the cells
} Sighting;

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
    DioVec2 uv = {a->uv.x + vec2_dot(offset, a->across) * a->uv_size.x,
                  a->uv.y + vec2_dot(offset, a->down) * a->uv_size.y};
    old->uv_low = (DioVec2){min_f(old->uv_low.x, uv.x), min_f(old->uv_low.y, uv.y)};
    old->uv_high = (DioVec2){max_f(old->uv_high.x, uv.x + new->uv_size.x),
                             max_f(old->uv_high.y, uv.y + new->uv_size.y)};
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
        piece->depth.part[p] = seen->depth.part[p];
    }
    piece->near = -INFINITY;
    piece->far = INFINITY;
    piece->columns = seen->columns;
    piece->painter = 0;
    piece->uv_low = seen->face->uv;
    piece->uv_high = vec2_add(seen->face->uv, seen->uv_size);
}

// Clips its rows to the window, and keeps what is left. `far` is how deep it reaches. A face that
// is not `in_order` may yet be hidden by one that comes later.
WIDE_INLINE void place(GridWalk *walk, Sighting *seen, const Lanes *far, bool in_order) {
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
        walk->farthest.part[p] =
            wide_max(wide_select(closes, far->part[p], wide_f(-INFINITY)), walk->farthest.part[p]);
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

static bool eye_above(const View *view, float z) {
    return view->k * (view->position.z - z) + view->w0 * view->squash > 0;
}

// `face` is one cell's, and stands for all of `cells`. Without one this is the sky under the map.
static void add_level(GridWalk *walk, const Face *face, DioRect cells, const DepthRange *crossing,
                      bool in_order) {
    const Strip *strip = walk->strip;
    Sighting seen;
    seen.face = face;
    if (face)
        seen.uv_size =
            (DioVec2){face->uv_size.x * (float)cells.width, face->uv_size.y * (float)cells.height};
    Drawable slope;
    bool sloped = face && face_is_sloped(face);
    if (sloped && !dio_make_drawable(strip->plan, face, &slope))
        return;
    float dz = (face ? face->top : 0) - strip->view.position.z;
    FOR_EACH_PART (p) {
        WideF near = crossing->near.part[p], far = crossing->far.part[p];
        RowRange rows = sloped ? slope_rows(strip, &slope, p, near, far)
                               : level_rows(&strip->view, dz, near, far);
        seen.rows.first.part[p] = rows.first;
        seen.rows.end.part[p] = (WideF)wide_keep(wide_less(near, far), (WideU)rows.end);
        seen.depth.part[p] = far;
    }
    place(walk, &seen, &crossing->far, in_order);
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
    for (Storeys left = storeys; left;)
        count += dio_cell_level_faces(storey_view(walk, take_highest(&left)), cells.x, cells.y,
                                      faces + count);
    // The ground storey's come in order, but for a ramp.
    for (int i = 1; i < count && (storeys != 1 || face_is_sloped(&faces[1])); i++)
        for (int k = i; k > 0 && is_met_before(&faces[k], &faces[k - 1]); k--) {
            Face face = faces[k];
            faces[k] = faces[k - 1];
            faces[k - 1] = face;
        }
    bool floored = !(storeys & 1);
    const View *view = &walk->strip->view;
    for (const Face *face = faces; face < faces + count && walk->open & crossing->columns; face++) {
        if (face_is_sloped(face))
            add_level(walk, face, cells, crossing, ramp_leads(view, face, faces, count));
        else if (face_facing(view, face) > 0 && is_wanted(walk->strip->plan, face))
            add_level(walk, face, cells, crossing, true);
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
    Sighting seen;
    WideMask hit[PARTS];
    unsigned columns = 0;
    FOR_EACH_PART (p) {
        WideF depth =
                  runs_along_grid(face) ? cross_face(walk, p, face) : cross_upright(strip, p, face),
              near = crossing->near.part[p], far = crossing->far.part[p];
        hit[p] = wide_less(near, far) & wide_not(wide_less(depth, near) | wide_less(far, depth));
        columns |= wide_bits(hit[p]) << p * LANES;
        seen.depth.part[p] = depth;
    }
    if (!(columns & walk->open) || !(face_facing(view, face) > 0) || !is_wanted(strip->plan, face))
        return;
    seen.face = face;
    seen.uv_size = face->uv_size;
    FOR_EACH_PART (p) {
        WideF depth = seen.depth.part[p], scale = row_scale(view, depth);
        seen.rows.first.part[p] =
            row_at_heights(view, depth, scale, top_edge(strip, face, p, depth));
        seen.rows.end.part[p] = (WideF)wide_keep(
            hit[p], (WideU)row_at(view, depth, scale, face->bottom - view->position.z));
    }
    place(walk, &seen, &seen.depth, in_order);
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
    for (int i = 0; i < 2 && walk->open & crossing->columns; i++) {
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
    return crossing->columns = hit & walk->open;
}

// The same for a quarter of a node, from where the rays cross the node and its two middle lines.
WIDE_INLINE unsigned cross_quarter(const GridWalk *walk, const DepthRange *node,
                                   const Lanes middle[2], int quarter, DepthRange *crossing) {
    unsigned hit = 0;
    FOR_EACH_PART (p) {
        WideF near = node->near.part[p], far = node->far.part[p];
        for (int axis = 0; axis < 2; axis++)
            narrow(middle[axis].part[p], walk->heading[axis][quarter >> axis & 1].part[p], &near,
                   &far);
        crossing->near.part[p] = near;
        crossing->far.part[p] = far;
        hit |= wide_bits(wide_less(near, far)) << p * LANES;
    }
    return crossing->columns = hit & walk->open;
}

// Whether anything between two heights could show through the window.
static bool in_window(const GridWalk *walk, const DepthRange *crossing, float base, float top) {
    const View *view = &walk->strip->view;
    float high = top - view->position.z, low = base - view->position.z;
    // Most often it is level with the eye, and so on the horizon.
    WideMask on_horizon = {0};
    FOR_EACH_PART (p)
        on_horizon |= wide_less(crossing->near.part[p], crossing->far.part[p]) &
                      wide_less(walk->top.part[p], wide_f(walk->horizon)) &
                      wide_less(wide_f(walk->horizon), walk->bottom.part[p]);
    if (low < 0 && high > 0 && wide_any(on_horizon))
        return true;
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

// A node that has been seen only in part is not plain.
static bool may_be_explored(const DioWorld *world, int storey, int level, DioRect cells,
                            GridNode *node) {
    SeenReader reader = {.world = world, .storey = storey};
    bool first_seen = dio_seen_read(&reader, cells.x, cells.y);
    if (level == 0)
        return first_seen;
    node->plain &= level <= SEEN_BLOCK_LEVEL && reader.block.cells == UINT64_MAX;
    return level > SEEN_BLOCK_LEVEL || reader.block.cells;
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
        if (walk->strip->plan->explored_only &&
            !may_be_explored(world, storey, level, cells, &node))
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
    Lanes middle[2];
    FOR_EACH_PART (p) {
        middle[0].part[p] = cross_x(walk, p, (float)(cells.x + half));
        middle[1].part[p] = cross_y(walk, p, (float)(cells.y + half));
    }
    for (int i = 0; i < 4 && walk->open & crossing->columns; i++) {
        DepthRange inner;
        if (!cross_quarter(walk, crossing, middle, i ^ nearest, &inner))
            continue;
        DioRect quarter = {cells.x + ((i ^ nearest) & 1) * half,
                           cells.y + ((i ^ nearest) >> 1) * half, half, half};
        quarter.width = min_i(half, world->columns - quarter.x);
        quarter.height = min_i(half, world->rows - quarter.y);
        if (quarter.width > 0 && quarter.height > 0)
            visit(walk, storeys, level - 1, quarter, &inner);
    }
}

// Closes the window from `first` down with sky.
static void add_sky(GridWalk *walk, const Lanes *first) {
    Sighting sky = {.rows = {*first, walk->bottom}};
    place(walk, &sky, &walk->farthest, true);
}

float dio_walk_grid(Strip *strip) {
    const View *view = &strip->view;
    const DioWorld *world = strip->plan->world;
    GridWalk walk = {.strip = strip,
                     .horizon = view->w0 == 0 ? view->center.y - view->scale.y * view->squash : NAN,
                     .above_ground = eye_above(view, 0)};
    FOR_EACH_PART (p) {
        // A ray along an axis takes for ever to cross it, but for ever times 0 must be a number.
        walk.pace_x.part[p] = wide_clamp(1 / strip->direction_x.part[p], -1e25f, 1e25f);
        walk.pace_y.part[p] = wide_clamp(1 / strip->direction_y.part[p], -1e25f, 1e25f);
        for (int axis = 0; axis < 2; axis++) {
            WideF ahead = (axis ? walk.pace_y : walk.pace_x).part[p] * INFINITY;
            walk.heading[axis][0].part[p] = -ahead;
            walk.heading[axis][1].part[p] = ahead;
        }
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
