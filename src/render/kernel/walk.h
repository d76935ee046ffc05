// A strip's rays walk the grid's quadtree together, from near to far. Each column has a window of
// rows that are still open. An opaque face at the window's top or bottom closes its rows and joins
// the backdrop; any other face becomes an overlay. Rows that no face closes are sky.
//
// Storeys that do not reach into each other are walked one after another, from the eye's outward.
// So from inside a closed room, the others are never looked at.
#pragma once

#include "render/kernel/kernel.h"

#define dio_start_floor_run WIDE_NAME(dio_start_floor_run)
#define dio_add_floor_run WIDE_NAME(dio_add_floor_run)
#define dio_add_cell WIDE_NAME(dio_add_cell)
#define dio_add_sky WIDE_NAME(dio_add_sky)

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

// The depths between which each ray is over a node. It misses where `near` is not less than `far`.
typedef struct DepthRange {
    Lanes near, far;
    unsigned columns; // a bit for each ray that may not miss
} DepthRange;

// The floors and ceilings of a cell that face the eye, in the order in which rays meet them.
typedef struct LevelFaces {
    int count;
    bool floored; // no sky shows through from under the map
    bool in_order[DIO_MAX_STOREYS * MAX_LEVEL_FACES];
    Face faces[DIO_MAX_STOREYS * MAX_LEVEL_FACES];
} LevelFaces;

// Plain nodes that are alike, and that the rays have crossed one after another. They wait until
// something else is met, and are then added as one.
typedef struct FloorRun {
    DepthRange crossing; // from infinity to -infinity, in a column that has crossed none
    Storeys storeys;     // 0 until the first run
    Cell cell;
    int left, top, right, bottom; // round the nodes, in cells
    LevelFaces levels;
    // Of which cell those are. The next strip most often starts in the same one.
    struct {
        Storeys storeys;
        int column, row;
    } found;
} FloorRun;

typedef struct GridWalk {
    Lanes pace[2];     // depth for each unit east, and south
    Lanes away[2][2];  // by axis and the eye's side of a line: infinity if a ray never crosses it
    Lanes top, bottom; // the window
    Lanes farthest;    // no face of the backdrop is deeper
    const Strip *strip;
    unsigned open;       // a bit for each column whose window has rows
    unsigned on_horizon; // and for each whose window has the horizon
    float horizon;       // its row in first person, and otherwise NaN
    bool above_ground;   // then rays that have passed below z 0 meet no more of the grid
    bool saw_sky;
    FloorRun run;
} GridWalk;

// The depths at which the rays cross a grid line. The last bit tells the two axes apart, so that no
// ray crosses two lines at once and slips between blocks that touch at a corner.
WIDE_INLINE WideF cross_x(const GridWalk *walk, int p, float x) {
    WideF depth =
        (x - walk->strip->view.position.x - walk->strip->origin_x.part[p]) * walk->pace[0].part[p];
    return (WideF)((WideI)depth | 1);
}

WIDE_INLINE WideF cross_y(const GridWalk *walk, int p, float y) {
    WideF depth =
        (y - walk->strip->view.position.y - walk->strip->origin_y.part[p]) * walk->pace[1].part[p];
    return (WideF)((WideI)depth & ~1);
}

static inline bool eye_above(const View *view, float z) {
    return view->k * (view->position.z - z) + view->w0 * view->squash > 0;
}

// Whether the eye is east of `x`, and south of `y`.
static inline bool eye_past_x(const View *view, float x) {
    return view->k * (view->position.x - x) > view->w0 * view->forward_step.x;
}

static inline bool eye_past_y(const View *view, float y) {
    return view->k * (view->position.y - y) > view->w0 * view->forward_step.y;
}

WIDE_INLINE void find_horizon(GridWalk *walk) {
    walk->on_horizon = 0;
    FOR_EACH_PART (p)
        walk->on_horizon |= wide_bits(wide_less(walk->top.part[p], wide_f(walk->horizon)) &
                                      wide_less(wide_f(walk->horizon), walk->bottom.part[p]))
                            << p * LANES;
}

// ---- walk_cells.c

// Makes the run one of cells like that at `column` and `row`. No ray has crossed any of it yet.
void dio_start_floor_run(GridWalk *walk, Storeys storeys, int column, int row);

// Adds what the rays have crossed of the run, which may then carry on.
void dio_add_floor_run(GridWalk *walk);

WIDE_INLINE void catch_up(GridWalk *walk) {
    if (walk->run.crossing.columns)
        dio_add_floor_run(walk);
}

// Adds all the faces of a cell that is not plain.
void dio_add_cell(GridWalk *walk, Storeys storeys, int column, int row, const DepthRange *crossing);

// Closes the window from `first` down with sky.
void dio_add_sky(GridWalk *walk, const Lanes *first);
