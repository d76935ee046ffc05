// Lifts and ferries. Beside each stop of a mover are landings, from which a body can walk straight
// onto its deck while it is there. They are nodes of the graph, and a ride joins them to each
// other.
#include "sim/collision/push.h"
#include "sim/navigation/graph.h"

#define LANDING_GAP 0.05f    // between a waiting body and the mover
#define LANDING_SPACING 0.5f // of the places that are tried along each side
#define LEAST_WAIT 0.25f     // seconds that a body needs to board a mover that it cannot call

const MoverState *dio_mover_holding(const DioWorld *world, DioId part) {
    const Object *object = world->movers.count ? world_object(world, part) : NULL;
    while (object && !object->moves)
        object = world_object(world, object->parent);
    return object ? dio_mover_of(world, object->id) : NULL;
}

bool dio_mover_obeys(const DioWorld *world, const MoverState *mover, bool opens_doors,
                     uint32_t keys) {
    const DioMover *rules = &mover->rules;
    return opens_doors && (rules->start == DIO_START_USE || rules->start == DIO_START_TOUCH) &&
           !rules->once && keys_fit(world, keys, rules->key);
}

bool dio_nav_is_ground(const NavGraph *graph, const MoverState *mover) {
    const DioMover *rules = &mover->rules;
    bool spent = rules->once && mover->goal == rules->stop_count - 1;
    bool leaves = rules->start == DIO_START_ALWAYS || rules->start == DIO_START_TOUCH ||
                  (mover->goal > 0 && rules->returns && !rules->once && rules->wait < INFINITY);
    return mover_rests(mover) && (spent || !leaves || mover->object == graph->goal_mover);
}

const MoverState *dio_nav_mover_under(DioScene *scene, Cylinder body, float drop) {
    const Solid *ground = scene->world->movers.count ? dio_terrain_ground(scene, body, drop) : NULL;
    const MoverState *mover = ground ? dio_mover_holding(scene->world, ground->object) : NULL;
    if (!mover)
        return NULL;
    body.foot.z = solid_top_at(ground, vec3_xy(body.foot), body.radius);
    return dio_deck_under(scene, body, mover->object) ? mover : NULL;
}

// ---- A mover as it would be at a stop

// A place in the world, and the way that x points from there.
typedef struct Basis {
    DioVec3 origin;
    float angle;
    DioVec2 forward;
} Basis;

static Basis basis_within(Basis outer, Transform local) {
    float angle = outer.angle + local.angle;
    return (Basis){vec3_from_pose(outer.origin, outer.forward, local.position), angle,
                   dio_forward(angle)};
}

static void add_parts(NavGraph *graph, const Object *object, Basis basis) {
    if (object->kind == DIO_KIND_SHAPE && object->shown && object->shape.solid) {
        Solid solid;
        dio_shape_solid(&solid, object, basis.origin, basis.forward);
        scene_allocated(graph->scene, array_push(&graph->visiting_parts, solid));
    }
    FOR_EACH_CHILD (child, graph->scene->world, object)
        add_parts(graph, child, basis_within(basis, child->local));
}

// The rectangle round the parts, along the mover's own axes.
static Box outline_of(const Solids *parts, DioVec2 origin, DioVec2 forward) {
    DioVec2 back = {forward.x, -forward.y};
    Box outline = NO_BOX;
    for (int i = 0; i < parts->count; i++) {
        Solid part = parts->items[i];
        part.centre = vec2_turn(vec2_sub(part.centre, origin), back);
        part.axis = vec2_turn(part.axis, back);
        outline = box_joined(outline, box_of(dio_solid_bounds(&part)));
    }
    return outline;
}

// The lowest height at which the body can stand on the parts over a point, or INFINITY.
static float deck_height(NavGraph *graph, DioVec2 point) {
    const Agent *agent = &graph->agent;
    float lowest = INFINITY;
    dio_nav_gather(graph, box_of(cylinder_bounds((Cylinder){vec3_at(point, 0), agent->radius, 0},
                                                 (DioVec3){0})));
    for (int i = 0; i < graph->visiting_parts.count; i++) {
        const Solid *part = &graph->visiting_parts.items[i];
        Cylinder body = {vec3_at(point, solid_top_at(part, point, agent->radius)), agent->radius,
                         agent->height};
        DioVec2 out;
        if (dio_solid_gap(part, point, (DioVec2){1, 0}, &out) <= 0 &&
            !dio_near_overlaps(graph->scene, body, SLOP))
            lowest = min_f(lowest, body.foot.z);
    }
    return lowest;
}

// Finds a place to stand: the middle, or failing that one near it.
static bool find_deck(NavGraph *graph, Basis basis, Box outline, Waypoint *deck) {
    static const DioVec2 shares[] = {
        {0.5f, 0.5f}, {0.25f, 0.5f}, {0.75f, 0.5f}, {0.5f, 0.25f}, {0.5f, 0.75f}};
    for (int i = 0; i < COUNT_OF(shares); i++) {
        deck->on_mover = (DioVec2){lerp(outline.low.x, outline.high.x, shares[i].x),
                                   lerp(outline.low.y, outline.high.y, shares[i].y)};
        deck->at = vec3_from_pose(basis.origin, basis.forward, vec3_at(deck->on_mover, 0));
        deck->at.z = deck_height(graph, vec3_xy(deck->at));
        if (deck->at.z < INFINITY)
            return true;
    }
    return false;
}

// Adds the first landing that there is along one side, from its middle outward.
static void add_landing(NavGraph *graph, Basis basis, Box outline, int side, Landing landing) {
    DioVec2 out = {(float)side_step_x(side), (float)side_step_y(side)}, along = {-out.y, out.x};
    DioVec2 half = vec2_scale(vec2_sub(outline.high, outline.low), 0.5f);
    DioVec2 middle =
        vec2_add(vec2_add(outline.low, half),
                 vec2_scale(out, fabsf(vec2_dot(half, out)) + graph->agent.radius + LANDING_GAP));
    int each_way = min_i(floor_i(fabsf(vec2_dot(half, along)) / LANDING_SPACING), 16);
    for (int i = 0; i <= 2 * each_way; i++) {
        int places = i % 2 ? -(i + 1) / 2 : i / 2;
        DioVec2 local = vec2_add(middle, vec2_scale(along, LANDING_SPACING * (float)places));
        Trace trace =
            dio_nav_trace(graph, landing.deck.at,
                          vec3_xy(vec3_from_pose(basis.origin, basis.forward, vec3_at(local, 0))));
        if (trace.whole && dio_nav_connects(graph, trace.end, landing.deck.at)) {
            landing.at = trace.end;
            if (graph->landings.count < UINT16_MAX)
                scene_allocated(graph->scene, array_push(&graph->landings, landing));
            return;
        }
    }
}

static void add_stop(NavGraph *graph, const MoverState *mover, int stop) {
    const DioWorld *world = graph->scene->world;
    const Object *object = world_object(world, mover->object),
                 *parent = world_object(world, object->parent);
    Basis basis = parent ? (Basis){parent->pose.position, parent->pose.angle, parent->forward}
                         : (Basis){.forward = {1, 0}};
    basis = basis_within(basis, dio_mover_pose(mover, (float)stop));
    graph->visiting_parts.count = 0;
    add_parts(graph, object, basis);
    Box outline = outline_of(&graph->visiting_parts, vec3_xy(basis.origin), basis.forward);
    const DioMover *rules = &mover->rules;
    bool comes = rules->start == DIO_START_ALWAYS
                     ? !rules->once && rules->wait >= LEAST_WAIT && rules->wait < INFINITY
                     : dio_mover_obeys(world, mover, graph->agent.opens_doors, graph->agent.keys);
    Landing landing = {.deck = {.mover = mover->object, .stop = stop}, .served = comes};
    graph->visiting = mover;
    bool has_deck = graph->visiting_parts.count && find_deck(graph, basis, outline, &landing.deck);
    for (int side = 0; has_deck && side < 4; side++)
        add_landing(graph, basis, outline, side, landing);
    graph->visiting = NULL;
}

void dio_nav_find_landings(NavGraph *graph) {
    const DioWorld *world = graph->scene->world;
    graph->landings.count = 0;
    for (int i = 0; !graph->agent.floats && i < world->movers.count; i++)
        for (int stop = 0; stop < world->movers.items[i].rules.stop_count; stop++)
            if (!world->movers.items[i].rules.stops[stop].passes)
                add_stop(graph, &world->movers.items[i], stop);
}

int dio_nav_landing_node(NavGraph *graph, int landing) {
    DioVec3 at = graph->landings.items[landing].at;
    NodeRange range = dio_nav_cell_nodes(graph, floor_i(at.x), floor_i(at.y));
    for (int i = range.first; i < range.end; i++)
        if (graph->nodes.items[i].landing == landing + 1)
            return i;
    return -1;
}
