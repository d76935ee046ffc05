// Descending the quadtree, nearest quarter first.
#include "render/kernel/walk.h"

#include "world/seen.h"

// The square of 2^level cells a side whose corner is at `column` and `row`.
typedef struct TreePlace {
    int level, column, row;
} TreePlace;

// ---- What may show

// Whether anything between two heights over the camera could show through the window.
static bool in_window(const GridWalk *walk, const DepthRange *crossing, float low, float high) {
    const View *view = &walk->strip->view;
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
static bool may_be_explored(const DioWorld *world, int storey, TreePlace at, bool *plain) {
    SeenReader reader = {.world = world, .storey = storey};
    bool first_seen = dio_seen_read(&reader, at.column, at.row);
    if (at.level == 0)
        return first_seen;
    *plain &= at.level <= SEEN_BLOCK_LEVEL && reader.block.cells == UINT64_MAX;
    return at.level > SEEN_BLOCK_LEVEL || reader.block.cells;
}

// Whether a plain node is like those of the run.
WIDE_INLINE bool carries_run_on(const GridWalk *walk, int storey, TreePlace at) {
    const DioWorld *world = walk->strip->plan->world;
    return walk->run.storeys == 1u << storey &&
           memcmp(&world->cells[cell_index(world, storey, at.column, at.row)], &walk->run.cell,
                  sizeof(Cell)) == 0;
}

// False if a storey has nothing to draw there. The node's `top` is measured from the ground.
WIDE_INLINE bool find_node(const GridWalk *walk, int storey, TreePlace at, GridNode *node) {
    const Plan *plan = walk->strip->plan;
    const DioWorld *world = plan->world;
    *node = tree_node(world, storey, at.level, at.column >> at.level, at.row >> at.level);
    if (storey > 0) {
        if (node->plain && is_empty(storey_cell(world, storey, at.column, at.row)))
            return false;
        node->top = above_storey(world, storey, node->top);
    }
    if (!plan->explored_only)
        return true;
    bool plain = node->plain, explored = may_be_explored(world, storey, at, &plain);
    node->plain = plain;
    return explored;
}

WIDE_INLINE bool is_on_horizon(const GridWalk *walk, float base, float top,
                               const DepthRange *crossing) {
    float eye = walk->strip->view.position.z;
    return crossing->columns & walk->on_horizon && base < eye && eye < top;
}

WIDE_INLINE bool may_show(const GridWalk *walk, int storey, GridNode node,
                          const DepthRange *crossing) {
    // Most often it is level with the eye, and so on the horizon.
    float eye = walk->strip->view.position.z,
          base = storey ? storey_z(walk->strip->plan->world, storey) : 0;
    return is_on_horizon(walk, base, node.top, crossing) ||
           in_window(walk, crossing, base - eye, node.top - eye);
}

// What some storeys have in one node.
typedef struct Stack {
    Storeys shown; // those with something that could show through the window
    Storeys lower; // the least set of them that all the others are clear above, if there is one
    bool plain;
} Stack;

static Stack look_at(const GridWalk *walk, Storeys storeys, TreePlace at,
                     const DepthRange *crossing) {
    Stack stack = {.plain = true};
    float top = 0;
    for (; storeys; storeys &= storeys - 1) {
        int storey = __builtin_ctz(storeys);
        if (stack.shown && top <= storey_z(walk->strip->plan->world, storey))
            return (Stack){stack.shown | storeys, stack.shown, false};
        GridNode node;
        if (!find_node(walk, storey, at, &node) || !may_show(walk, storey, node, crossing))
            continue;
        stack.shown |= 1u << storey;
        stack.plain &= node.plain;
        top = max_f(top, node.top);
    }
    return stack;
}

// ---- The descent

WIDE_INLINE void extend_run(GridWalk *walk, TreePlace at, const DepthRange *crossing) {
    const DioWorld *world = walk->strip->plan->world;
    FloorRun *run = &walk->run;
    // A node that was passed over may have left a gap.
    unsigned gaps = 0;
    FOR_EACH_PART (p)
        gaps |= wide_bits(wide_less(run->crossing.far.part[p], crossing->near.part[p]))
                << p * LANES;
    if (gaps & run->crossing.columns & crossing->columns)
        dio_add_floor_run(walk);
    FOR_EACH_PART (p) {
        WideF near = crossing->near.part[p], far = crossing->far.part[p];
        WideMask hit = wide_less(near, far);
        run->crossing.near.part[p] =
            wide_min(wide_select(hit, near, wide_f(INFINITY)), run->crossing.near.part[p]);
        run->crossing.far.part[p] = wide_select(hit, far, run->crossing.far.part[p]);
    }
    run->crossing.columns |= crossing->columns;
    run->left = min_i(run->left, at.column);
    run->top = min_i(run->top, at.row);
    run->right = max_i(run->right, min_i(at.column + (1 << at.level), world->columns));
    run->bottom = max_i(run->bottom, min_i(at.row + (1 << at.level), world->rows));
}

// The place comes in pieces, as GCC would pass the struct through memory, and stall.
static void visit(GridWalk *walk, Storeys storeys, int level, int column, int row,
                  const DepthRange *crossing);

// The quarter that the eye is nearest comes first and its opposite last, for every ray. Those
// before `first` are left out.
WIDE_INLINE void visit_quarters(GridWalk *walk, Storeys storeys, TreePlace at, int first,
                                const DepthRange *crossing) {
    const View *view = &walk->strip->view;
    int half = 1 << (at.level - 1);
    float x = (float)(at.column + half), y = (float)(at.row + half);
    bool past[2] = {eye_past_x(view, x), eye_past_y(view, y)};
    WideF middle[2][PARTS]; // where the rays leave the nearer half of each axis
    FOR_EACH_PART (p) {
        middle[0][p] = wide_max(cross_x(walk, p, x), walk->away[0][past[0]].part[p]);
        middle[1][p] = wide_max(cross_y(walk, p, y), walk->away[1][past[1]].part[p]);
    }
#pragma GCC unroll 4
    for (int i = first; i < 4; i++) {
        DepthRange inner;
        unsigned hit = 0;
        FOR_EACH_PART (p) {
            WideF near = crossing->near.part[p], far = crossing->far.part[p];
            for (int axis = 0; axis < 2; axis++)
                if (i >> axis & 1)
                    near = wide_max(middle[axis][p], near);
                else
                    far = wide_min(middle[axis][p], far);
            inner.near.part[p] = near;
            inner.far.part[p] = far;
            hit |= wide_bits(wide_less(near, far)) << p * LANES;
        }
        if (!(inner.columns = hit & walk->open))
            continue;
        TreePlace quarter = {at.level - 1, at.column + ((i & 1) ^ past[0]) * half,
                             at.row + ((i >> 1) ^ past[1]) * half};
        if (world_has_cell(walk->strip->plan->world, quarter.column, quarter.row))
            visit(walk, storeys, quarter.level, quarter.column, quarter.row, &inner);
        if (!(walk->open & crossing->columns))
            return;
    }
}

static void visit_apart(GridWalk *walk, Stack stack, TreePlace at, const DepthRange *crossing) {
    Storeys upper = stack.shown & ~stack.lower;
    float between = storey_z(walk->strip->plan->world, __builtin_ctz(upper));
    Storeys first = eye_above(&walk->strip->view, between) ? upper : stack.lower;
    visit(walk, first, at.level, at.column, at.row, crossing);
    catch_up(walk);
    if (walk->open)
        visit(walk, stack.shown & ~first, at.level, at.column, at.row, crossing);
}

// Most cells are more of the run's floor, or a wall that is level with the eye. That is quicker
// to see than their nodes are to work out.
WIDE_INLINE bool visit_usual_cell(GridWalk *walk, TreePlace at, const DepthRange *crossing) {
    const Plan *plan = walk->strip->plan;
    const DioWorld *world = plan->world;
    if (plan->explored_only)
        return false;
    const Object *wall =
        cell_tile(world, world->cells[cell_index(world, 0, at.column, at.row)], DIO_LAYER_WALL);
    if (wall && is_on_horizon(walk, 0, wall->tile.height, crossing)) {
        catch_up(walk);
        dio_add_cell(walk, 1, at.column, at.row, crossing);
        return true;
    }
    if (world->stepped || !carries_run_on(walk, 0, at))
        return false;
    extend_run(walk, at, crossing);
    return true;
}

static void visit(GridWalk *walk, Storeys storeys, int level, int column, int row,
                  const DepthRange *crossing) {
    TreePlace at = {level, column, row};
    if (level == 0 && storeys == 1 && visit_usual_cell(walk, at, crossing))
        return;
    GridNode node;
    bool in_run = false;
    if (is_single(storeys)) {
        int storey = __builtin_ctz(storeys);
        if (!find_node(walk, storey, at, &node))
            return;
        in_run = node.plain && carries_run_on(walk, storey, at);
        if (!in_run && !may_show(walk, storey, node, crossing))
            return;
    } else {
        Stack stack = look_at(walk, storeys, at, crossing);
        if (stack.lower)
            visit_apart(walk, stack, at, crossing);
        if (stack.lower || !stack.shown)
            return;
        storeys = stack.shown;
        node.plain = stack.plain;
    }
    if (node.plain) {
        if (!in_run) {
            catch_up(walk);
            dio_start_floor_run(walk, storeys, at.column, at.row);
        }
        extend_run(walk, at, crossing);
    } else if (at.level > 0) {
        visit_quarters(walk, storeys, at, 0, crossing);
    } else {
        catch_up(walk);
        dio_add_cell(walk, storeys, at.column, at.row, crossing);
    }
}

static TreePlace node_round(int level, int column, int row) {
    return (TreePlace){level, column >> level << level, row >> level << level};
}

// Moves the rays on from where they have got to, until they leave a node that the eye is in.
WIDE_INLINE bool cross_from_within(const GridWalk *walk, TreePlace at, const DepthRange *map,
                                   DepthRange *crossing) {
    unsigned hit = 0;
    float left = (float)at.column, top = (float)at.row, side = (float)(1 << at.level);
    FOR_EACH_PART (p) {
        WideF x = wide_max(cross_x(walk, p, left), cross_x(walk, p, left + side)),
              y = wide_max(cross_y(walk, p, top), cross_y(walk, p, top + side));
        WideF near = crossing->near.part[p] = wide_max(crossing->far.part[p], map->near.part[p]),
              far = crossing->far.part[p] = wide_min(wide_min(x, y), map->far.part[p]);
        hit |= wide_bits(wide_less(near, far)) << p * LANES;
    }
    crossing->columns = hit & walk->open;
    return crossing->columns;
}

// From the eye's own cell up the tree, which near a wall ends long before the root. False, with
// nothing done, unless the rays start at an eye over the map and only one storey shows.
static bool climb_from_eye(GridWalk *walk, const DepthRange *map) {
    const View *view = &walk->strip->view;
    const Plan *plan = walk->strip->plan;
    const DioWorld *world = plan->world;
    if (view->w0 != 0 || plan->shown_storeys != 1 || plan->explored_only ||
        !(view->position.x > 0 && view->position.y > 0))
        return false;
    int column = -floor_i(-view->position.x) - 1, row = -floor_i(-view->position.y) - 1, level = 0;
    if (!world_has_cell(world, column, row))
        return false;
    while (level < world->tree_height &&
           stored_node(world, 0, level + 1, column >> (level + 1), row >> (level + 1))->plain)
        level++;
    DepthRange crossing;
    crossing.far = map->near;
    TreePlace at = node_round(level, column, row);
    if (cross_from_within(walk, at, map, &crossing))
        visit(walk, 1, level, at.column, at.row, &crossing);
    while (walk->open && level < world->tree_height) {
        at = node_round(++level, column, row);
        if (cross_from_within(walk, at, map, &crossing))
            visit_quarters(walk, 1, at, 1, &crossing);
    }
    return true;
}

// Returns a bit for each open column whose ray passes over the map.
WIDE_INLINE unsigned cross_map(const GridWalk *walk, DepthRange *crossing) {
    const DioWorld *world = walk->strip->plan->world;
    unsigned hit = 0;
    FOR_EACH_PART (p) {
        WideF near = wide_f(walk->strip->view.near), far = wide_f(FARTHEST);
        narrow(cross_x(walk, p, 0), cross_x(walk, p, (float)world->columns), &near, &far);
        narrow(cross_y(walk, p, 0), cross_y(walk, p, (float)world->rows), &near, &far);
        crossing->near.part[p] = near;
        crossing->far.part[p] = far;
        hit |= wide_bits(wide_less(near, far)) << p * LANES;
    }
    return crossing->columns = hit & walk->open;
}

static void start_walk(const Strip *strip, GridWalk *walk) {
    const View *view = &strip->view;
    walk->strip = strip;
    walk->horizon = view->w0 == 0 ? view->center.y - view->scale.y * view->squash : NAN;
    walk->above_ground = eye_above(view, 0);
    walk->saw_sky = false;
    walk->open = walk->run.storeys = walk->run.crossing.columns = 0;
    FOR_EACH_PART (p) {
        for (int axis = 0; axis < 2; axis++) {
            // A ray along an axis takes for ever to cross it, but for ever times 0 must be a
            // number. Adding 0 sends it the positive way, as eye_past_x has it.
            WideF way = (axis ? strip->direction_y : strip->direction_x).part[p] + 0.0f;
            WideF pace = walk->pace[axis].part[p] = wide_clamp(1 / way, -1e25f, 1e25f);
            walk->away[axis][0].part[p] = pace * -INFINITY;
            walk->away[axis][1].part[p] = pace * INFINITY;
        }
        WideMask on_frame =
            wide_less_i(wide_count() + strip->column + p * LANES, wide_i(view->width));
        walk->top.part[p] = wide_f(0);
        walk->bottom.part[p] = wide_select(on_frame, wide_f((float)view->height), wide_f(0));
        walk->farthest.part[p] = wide_f(view->near);
        walk->open |= wide_bits(on_frame) << p * LANES;
    }
    find_horizon(walk);
}

static float walk_strip(GridWalk *walk, const Strip *strip) {
    const View *view = &strip->view;
    const DioWorld *world = strip->plan->world;
    strip->lists->backdrop.count = strip->lists->overlays.count = 0;
    if (!world->columns)
        return INFINITY;
    start_walk(strip, walk);
    DepthRange crossing;
    if (cross_map(walk, &crossing)) {
        if (walk->above_ground) {
            Lanes near_edge;
            WideMask shows = {0};
            FOR_EACH_PART (p) {
                near_edge.part[p] =
                    row_at(view, crossing.near.part[p], row_scale(view, crossing.near.part[p]),
                           -view->position.z);
                shows |= wide_less(near_edge.part[p], walk->bottom.part[p]);
            }
            if (wide_any(shows))
                dio_add_sky(walk, &near_edge);
        }
        if (!climb_from_eye(walk, &crossing))
            visit(walk, strip->plan->shown_storeys, world->tree_height, 0, 0, &crossing);
        catch_up(walk);
    }
    return walk->open || walk->saw_sky ? INFINITY : lanes_most(&walk->farthest);
}

void dio_walk_grid(const Strip *strips, int count, float *farthest) {
    GridWalk walk;
    walk.run.found.storeys = 0;
    for (int i = 0; i < count; i++)
        farthest[i] = walk_strip(&walk, &strips[i]);
}
