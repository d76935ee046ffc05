// The graph's nodes, where a body can stand in a cell, and the edges that it can walk between them.
#include "sim/navigation/graph.h"

// Outlines keep this clear of their solid, and have a node at least this often.
#define CLEARANCE 0.01f
#define OUTLINE_SPACING 0.75f

// ---- Nodes

// A cell whose nodes are being worked out, with its solids in scene->near.
typedef struct NodeCell {
    NavGraph *graph;
    int column, row, first;
    float low, high;         // nodes are wanted only between these heights
    float odd_low, odd_high; // and none is plain between these
} NodeCell;

static void push_node(NavGraph *graph, DioVec3 at, bool plain, int pitch, int landing) {
    if (scene_allocated(graph->scene, array_reserve(&graph->nodes, graph->nodes.count + 1)))
        graph->nodes.items[graph->nodes.count++] =
            (NavNode){at, .edge_count = -1, .plain = plain,
                      .pitch = (uint8_t)min_i(pitch, UINT8_MAX), .landing = (uint16_t)landing};
}

static void add_node_at(NodeCell cell, DioVec3 at, bool plain, float pitch) {
    NavGraph *graph = cell.graph;
    for (int i = cell.first; i < graph->nodes.count; i++) {
        DioVec3 apart = vec3_sub(graph->nodes.items[i].at, at);
        if (vec3_dot(apart, apart) < CLEARANCE * CLEARANCE)
            return;
    }
    if (!dio_near_overlaps(graph->scene, (Cylinder){at, graph->agent.radius, graph->agent.height},
                           SLOP))
        push_node(graph, at, plain && pitch == 0 && (at.z < cell.odd_low || at.z > cell.odd_high),
                  -floor_i(-pitch / PITCH_UNIT), 0);
}

// How much a flight climbs for each unit, going by one of its steps.
static float flight_pitch(const DioWorld *world, const Solid *step) {
    const DioShape *box = &world_object(world, step->object)->shape;
    return box->size.z / max_f(box->position.x + box->size.x, SLOP);
}

// The box that a flight fills.
static Solid flight_solid(const DioWorld *world, const Object *flight) {
    Object whole = {.shape.form = DIO_SHAPE_BOX};
    FOR_EACH_CHILD (step, world, flight)
        if (step->kind == DIO_KIND_SHAPE)
            whole.shape.size =
                vec3_max(whole.shape.size, vec3_add(step->shape.position, step->shape.size));

    Solid solid;
    dio_shape_solid(&solid, &whole, flight->pose.position, flight->forward);
    return solid;
}

// Adds a node on each storey at which the body can stand over a point.
static void add_nodes(NodeCell cell, DioVec2 point, bool plain) {
    const NavGraph *graph = cell.graph;
    if (floor_i(point.x) != cell.column || floor_i(point.y) != cell.row)
        return;
    if (graph->agent.floats) {
        add_node_at(cell, vec3_at(point, graph->agent.level), plain, graph->scene->steepest);
        return;
    }
    for (int i = 0; i < graph->scene->near.count; i++) {
        const Solid *solid = &graph->scene->near.items[i];
        DioVec2 out;
        bool other_cell = solid->column >= 0 && (fabsf(point.x - solid->centre.x) > 0.51f ||
                                                 fabsf(point.y - solid->centre.y) > 0.51f);
        if (solid->kind != SOLID_EDGE && !other_cell && !solid->unsafe && solid->top >= cell.low &&
            solid->bottom <= cell.high && dio_solid_gap(solid, point, (DioVec2){1, 0}, &out) <= 0) {
            float top = solid_top_at(solid, point, graph->agent.radius);
            float ground = dio_nav_ground(graph, vec3_at(point, top + graph->agent.step));
            bool on_stairs = dio_flight_of(graph->scene->world, solid);
            for (int steps = 1; on_stairs && steps < 3;
                 steps++) // a wide body's rim is on a later one
                ground = dio_nav_ground(graph, vec3_at(point, ground + graph->agent.step));
            add_node_at(cell, vec3_at(point, max_f(ground, top)), plain,
                        on_stairs ? flight_pitch(graph->scene->world, solid)
                                  : vec2_length(solid->slope));
        }
    }
}

// Adds the nodes that are `offset` out from a solid's sides and round its corners.
static void add_outline(NodeCell cell, const Solid *solid, float offset) {
    // Corners are gone round by a polygon whose sides touch the circle. Storeys put many more
    // corners over each cell, so there it has half as many sides.
    static const DioVec2 fine[] = {
        {1, 0.198912f}, {0.847759f, 0.566454f}, {0.566454f, 0.847759f}, {0.198912f, 1}};
    static const DioVec2 coarse[] = {{1, 0.414214f}, {0.414214f, 1}};
    const DioVec2 *bends = cell.graph->scene->world->storeys > 1 ? coarse : fine;
    int bend_count = bends == fine ? COUNT_OF(fine) : COUNT_OF(coarse);
    DioVec2 middle = {(float)cell.column + 0.5f, (float)cell.row + 0.5f};
    DioVec2 out = solid->axis, half = solid->half;
    for (int side = 0; side < 4; side++) {
        DioVec2 along = {-out.y, out.x};
        DioVec2 centre = vec2_add(solid->centre, vec2_scale(out, half.x));
        DioVec2 corner = vec2_add(centre, vec2_scale(along, half.y));
        for (int i = 0; offset > 0 && i < bend_count; i++)
            add_nodes(cell, vec2_add(corner, vec2_scale(vec2_turn(bends[i], out), offset)), false);

        centre = vec2_add(centre, vec2_scale(out, offset));
        float reach = half.y + min_f(offset, 0);
        int gaps = floor_i(2 * reach / OUTLINE_SPACING) + 1;
        float spacing = 2 * reach / (float)gaps;
        float nearest = vec2_dot(vec2_sub(middle, centre), along) + reach;
        int last = reach > 0 ? min_i(floor_i((nearest + 1) / spacing), gaps - 1) : -1;
        for (int i = max_i(floor_i((nearest - 1) / spacing), offset > 0); i <= last; i++)
            add_nodes(cell, vec2_add(centre, vec2_scale(along, (float)i * spacing - reach)), false);
        out = along;
        half = (DioVec2){half.y, half.x};
    }
}

static bool panel_beside(const NavGraph *graph, int column, int row) {
    const DioWorld *world = graph->scene->world;
    for (int storey = 0; storey < world->storeys; storey++)
        for (int y = row - 1; y <= row + 1; y++)
            for (int x = column - 1; x <= column + 1; x++) {
                const Object *wall =
                    cell_tile(world, storey_cell(world, storey, x, y), DIO_LAYER_WALL);
                if (wall && wall->tile.form != DIO_TILE_BLOCK)
                    return true;
            }
    return false;
}

// Among whole cells a small body touches only its own, so cells of the same tiles are alike.
static void add_plain_nodes(NodeCell cell, DioVec2 middle) {
    NavGraph *graph = cell.graph;
    const DioWorld *world = graph->scene->world;
    uint64_t key = 0;
    bool alike = true;
    for (int storey = 0; storey < world->storeys; storey++) {
        Cell own = storey_cell(world, storey, cell.column, cell.row);
        key = hash_mix(key, cell_tiles_key(own) + 1);
        // A stepped ceiling's thickness depends on its neighbours.
        alike &= !(world->stepped && own.tiles[DIO_LAYER_CEILING]);
    }
    ModelCell *model = &graph->models[key % MODEL_CELLS];
    if (!alike || model->key != key) {
        dio_nav_gather(graph, (Box){middle, middle});
        add_nodes(cell, middle, true);
        if (alike)
            *model = (ModelCell){key, {cell.first, graph->nodes.count}};
        return;
    }
    for (int i = model->nodes.first; i < model->nodes.end; i++) {
        NavNode like = graph->nodes.items[i];
        push_node(graph, vec3_at(middle, like.at.z), like.plain, like.pitch, 0);
    }
}

// Among storeys, a solid matters only to a body that is level with it or on top of it.
static NodeCell at_heights_of(NodeCell cell, const Solid *solid) {
    const Agent *agent = &cell.graph->agent;
    if (cell.graph->scene->world->storeys > 1) {
        cell.low = solid->bottom - agent->height - SLOP;
        cell.high = solid->top + agent->step;
    }
    return cell;
}

static void add_outlines(NodeCell cell, const Solid *solid, bool small) {
    const Agent *agent = &cell.graph->agent;
    bool on_grid = fills_cell(solid);
    if (solid->top > solid->bottom ? !(on_grid && solid->kind == SOLID_FLOOR && small) : !on_grid)
        add_outline(cell, solid, solid->radius + agent->radius + CLEARANCE);
    // A narrow top, such as a plank, may have no cell's centre over it.
    float narrowest = min_f(solid->half.x, solid->half.y);
    if (!on_grid && !agent->floats && narrowest > 0)
        add_outline(cell, solid, -min_f(0.9f * narrowest, agent->radius));
}

static void add_standing_nodes(NavGraph *graph, int column, int row, bool only_cells) {
    NodeCell cell = {graph,     column,   row,      graph->nodes.count,
                     -INFINITY, INFINITY, INFINITY, -INFINITY};
    const Agent *agent = &graph->agent;
    const Solids *near = &graph->scene->near;
    DioVec3 middle = {(float)cell.column + 0.5f, (float)cell.row + 0.5f, 0};
    // Up to this size a body fits wherever a cell is free, and its centres are enough.
    bool small = agent->radius <= 0.5f;
    float reach = 0.5f + 1.1f * agent->radius + 2 * CLEARANCE;
    Box area = box_of(bounds_grown((DioBounds){middle, middle}, reach, 0));
    if (!only_cells)
        dio_nav_gather_off_grid(graph, area);
    if (small && (only_cells || !near->count) && !panel_beside(graph, column, row)) {
        add_plain_nodes(cell, vec3_xy(middle));
        return;
    }
    dio_nav_gather(graph, area);
    for (int i = 0; i < near->count; i++)
        if (!small || !fills_cell(&near->items[i])) {
            NodeCell beside = at_heights_of(cell, &near->items[i]);
            cell.odd_low = min_f(cell.odd_low, beside.low);
            cell.odd_high = max_f(cell.odd_high, beside.high);
        }
    add_nodes(cell, vec3_xy(middle), true);
    const Object *last_flight = NULL;
    for (int i = 0; cell.odd_low <= cell.odd_high && i < near->count; i++) {
        // A flight gets one outline, as a ramp does. One for each step would be very slow to
        // search.
        const Object *flight = dio_flight_of(graph->scene->world, &near->items[i]);
        if (flight && flight == last_flight)
            continue;
        last_flight = flight;
        Solid solid = flight ? flight_solid(graph->scene->world, flight) : near->items[i];
        NodeCell beside = at_heights_of(cell, &solid);
        beside.low = max_f(beside.low, cell.odd_low);
        beside.high = min_f(beside.high, cell.odd_high);
        if (beside.low <= beside.high)
            add_outlines(beside, &solid, small);
    }
}

void dio_nav_add_nodes(NavGraph *graph, int column, int row, bool only_cells) {
    add_standing_nodes(graph, column, row, only_cells);
    for (int i = 0; i < graph->landings.count; i++) {
        DioVec3 at = graph->landings.items[i].at;
        if (floor_i(at.x) == column && floor_i(at.y) == row)
            push_node(graph, at, false, 0, i + 1);
    }
}

// ---- Edges

static bool has_plain_node(const NavGraph *graph, NodeRange range, float z) {
    for (int i = range.first; i < range.end; i++)
        if (graph->nodes.items[i].plain && graph->nodes.items[i].at.z == z)
            return true;
    return false;
}

void dio_nav_add_edges(NavGraph *graph, int node) {
    DioVec3 at = graph->nodes.items[node].at;
    NodeRange ranges[3][3];
    dio_nav_nodes_round(graph, floor_i(at.x), floor_i(at.y), ranges);
    NavNode *nodes = graph->nodes.items, *from = &nodes[node];
    int most = 0;
    for (int cell = 0; cell < 9; cell++)
        most += ranges[cell / 3][cell % 3].end - ranges[cell / 3][cell % 3].first;
    from->first_edge = graph->edges.count;
    from->edge_count = 0;
    if (!scene_allocated(graph->scene, array_reserve(&graph->edges, graph->edges.count + most + 1)))
        return;
    // How many steps an edge may climb, and how far it may go. Storeys put many nodes over a cell,
    // and most long edges between them would be tried only to fail.
    bool storeys = graph->scene->world->storeys > 1;
    float steps = storeys ? 3 : 8,
          longest = storeys ? max_f(1.125f, graph->agent.radius) : INFINITY;
    NavEdge *first = &graph->edges.items[graph->edges.count], *edge = first;
    bool all_plain = true;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            for (int i = ranges[y][x].first; i < ranges[y][x].end; i++) {
                const NavNode *to = &nodes[i];
                bool straight = x == 1 || y == 1, plain = from->plain && to->plain;
                float rise = fabsf(to->at.z - at.z);
                float climb = (plain ? 1 : steps) * graph->agent.step;
                if (from->pitch | to->pitch)
                    climb = max_f(climb, graph->agent.step +
                                             PITCH_UNIT * (float)max_i(from->pitch, to->pitch) *
                                                 dio_distance(to->at, at));
                if (i == node || rise > climb + SLOP)
                    continue;
                DioVec2 apart = vec3_xy(vec3_sub(to->at, at));
                if (!plain && vec2_dot(apart, apart) > longest * longest)
                    continue;
                // Between plain nodes a diagonal needs both its corners free, and level.
                if (plain && !straight &&
                    (rise > 0 || !has_plain_node(graph, ranges[1][x], at.z) ||
                     !has_plain_node(graph, ranges[y][1], at.z)))
                    continue;
                all_plain &= plain;
                *edge++ = (NavEdge){i, plain && rise == 0 ? (straight ? 1 : sqrtf(2))
                                                          : -vec3_length(vec3_sub(to->at, at))};
            }
    from->edge_count = (int)(edge - first);
    if (!all_plain)
        from->edge_count = dio_nav_sift_edges(graph, at, first, from->edge_count);
    graph->edges.count += from->edge_count;
}
