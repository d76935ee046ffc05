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

DioVec2 dio_deck_place(const DioWorld *world, const Waypoint *deck) {
    const Object *object = world_object(world, deck->mover);
    return vec2_add(vec3_xy(object->pose.position), vec2_turn(deck->on_mover, object->forward));
}

bool dio_mover_obeys(const DioWorld *world, const MoverState *mover, bool opens_doors,
                     uint32_t keys) {
    const DioMover *rules = &mover->rules;
    return opens_doors && (rules->start == DIO_START_USE || rules->start == DIO_START_TOUCH) &&
           !rules->once && keys_fit(world, keys, rules->key);
}

MoverRole dio_nav_mover_role(const NavGraph *graph, const MoverState *mover) {
    const DioMover *rules = &mover->rules;
    bool spent = dio_mover_is_spent(mover);
    bool leaves = rules->start == DIO_START_ALWAYS || rules->start == DIO_START_TOUCH ||
                  (mover->goal > 0 && rules->returns && !rules->once && rules->wait < INFINITY);
    if (mover_rests(mover) && (spent || !leaves || mover->object == graph->traffic.under_goal))
        return MOVER_GROUND;
    return graph->traffic.heeded || (mover_rests(mover) && rules->start != DIO_START_ALWAYS)
               ? MOVER_OBSTACLE
               : MOVER_ABSENT;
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

static const Basis no_basis = {.forward = {1, 0}};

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

static Basis basis_at(const DioWorld *world, const MoverState *mover, float place) {
    const Object *parent = world_object(world, dio_object_parent(world, mover->object));
    return basis_within(parent ? (Basis){parent->pose.position, parent->pose.angle, parent->forward}
                               : no_basis,
                        dio_mover_pose(mover, place));
}

// A mover's plan, and where a body stands on it, both relative to the mover.
typedef struct Deck {
    Box outline;
    DioVec3 spot;
} Deck;

// The lowest height at which the body can stand on some solids over a point, or INFINITY.
static float standing_height(const Agent *agent, const Solids *parts, DioVec2 point) {
    float lowest = INFINITY;
    for (int i = 0; i < parts->count; i++) {
        Cylinder body = {vec3_at(point, solid_top_at(&parts->items[i], point, agent->radius)),
                         agent->radius, agent->height};
        DioVec2 way;
        DioVec3 out;
        bool stands = body.foot.z < lowest &&
                      dio_solid_gap(&parts->items[i], point, (DioVec2){1, 0}, &way) <= 0;
        for (int j = 0; stands && j < parts->count; j++)
            stands = dio_solid_depth(&parts->items[j], body, (DioVec2){1, 0}, &out) <= SLOP;
        lowest = stands ? body.foot.z : lowest;
    }
    return lowest;
}

// The spot is the middle, unless something such as a mast is there. False if there is none.
static bool find_deck(NavGraph *graph, const Object *object, Deck *deck) {
    static const DioVec2 shares[] = {
        {0.5f, 0.5f}, {0.25f, 0.5f}, {0.75f, 0.5f}, {0.5f, 0.25f}, {0.5f, 0.75f}};
    const Solids *parts = &graph->visiting_parts;
    graph->visiting_parts.count = 0;
    add_parts(graph, object, no_basis);
    *deck = (Deck){NO_BOX, {0, 0, INFINITY}};
    for (int i = 0; i < parts->count; i++)
        deck->outline = box_joined(deck->outline, box_of(dio_solid_bounds(&parts->items[i])));
    for (int i = 0; parts->count && i < COUNT_OF(shares); i++) {
        DioVec2 point = {lerp(deck->outline.low.x, deck->outline.high.x, shares[i].x),
                         lerp(deck->outline.low.y, deck->outline.high.y, shares[i].y)};
        float z = standing_height(&graph->agent, parts, point);
        if (z < deck->spot.z - graph->agent.step)
            deck->spot = vec3_at(point, z);
    }
    return deck->spot.z < INFINITY;
}

// Whether a rider would run into anything that stays still, on the leg that starts at a stop.
static bool leg_is_clear(NavGraph *graph, const MoverState *mover, int stop, DioVec3 spot) {
    const DioWorld *world = graph->scene->world;
    const Solids *near = &graph->scene->near;
    Basis from = basis_at(world, mover, (float)stop), to = basis_at(world, mover, (float)stop + 1);
    Cylinder body = {vec3_from_pose(from.origin, from.forward, spot), graph->agent.radius,
                     graph->agent.height};
    float length = vec2_length(vec3_xy(vec3_sub(to.origin, from.origin)));
    int pieces = min_i(floor_i(length / 4 + fabsf(to.angle - from.angle) / 15) + 1, 1024);
    for (int piece = 1; piece <= pieces; piece++) {
        to = basis_at(world, mover, (float)stop + (float)piece / (float)pieces);
        DioVec3 move = vec3_sub(vec3_from_pose(to.origin, to.forward, spot), body.foot);
        dio_terrain_gather(graph->scene, cylinder_bounds(body, move)); // riders open no doors
        for (int i = 0; i < near->count; i++)
            if (dio_solid_sweep(&near->items[i], body, move, &(Impact){.time = 1 - SLOP}) &&
                !dio_mover_holding(world, near->items[i].object))
                return false;
        body.foot = vec3_add(body.foot, move);
    }
    return true;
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

static void add_stop(NavGraph *graph, const MoverState *mover, Deck deck, int stop, int line) {
    Basis basis = basis_at(graph->scene->world, mover, (float)stop);
    Waypoint aboard = {vec3_from_pose(basis.origin, basis.forward, deck.spot), mover->object, stop,
                       vec3_xy(deck.spot)};
    graph->visiting = mover;
    graph->visiting_parts.count = 0;
    add_parts(graph, world_object(graph->scene->world, mover->object), basis);
    for (int side = 0; side < 4; side++)
        add_landing(graph, basis, deck.outline, side, (Landing){.deck = aboard, .line = line});
    graph->visiting = NULL;
}

// A new line begins after each leg that the body cannot ride.
static void add_mover(NavGraph *graph, const MoverState *mover) {
    const DioWorld *world = graph->scene->world;
    const DioMover *rules = &mover->rules;
    Deck deck;
    if (!find_deck(graph, world_object(world, mover->object), &deck))
        return;
    bool serves = rules->start == DIO_START_ALWAYS
                      ? !rules->once && rules->wait >= LEAST_WAIT && rules->wait < INFINITY
                      : dio_mover_obeys(world, mover, graph->agent.opens_doors, graph->agent.keys);
    // One that loops goes only one way, so a rider may need any of its legs.
    for (int stop = 0; rules->loops && stop < rules->stop_count; stop++)
        serves = serves && leg_is_clear(graph, mover, stop, deck.spot);
    for (int stop = 0, line = 0; stop < rules->stop_count; stop++) {
        line += stop > 0 &&
                !(serves && (rules->loops || leg_is_clear(graph, mover, stop - 1, deck.spot)));
        if (!rules->stops[stop].passes)
            add_stop(graph, mover, deck, stop, line);
    }
}

void dio_nav_find_landings(NavGraph *graph) {
    const DioWorld *world = graph->scene->world;
    graph->landings.count = 0;
    for (int i = 0; !graph->agent.floats && i < world->movers.count; i++)
        add_mover(graph, &world->movers.items[i]);
}

bool dio_nav_can_alight(const NavGraph *graph, const MoverState *mover, const Landing *landing) {
    for (int i = 0; landing->deck.mover == mover->object && i < graph->landings.count; i++) {
        const Landing *bound_for = &graph->landings.items[i];
        if (bound_for->deck.mover == mover->object && bound_for->deck.stop == mover->goal)
            return bound_for->line == landing->line;
    }
    return landing->deck.mover == mover->object;
}

int dio_nav_landing_node(NavGraph *graph, int landing) {
    DioVec3 at = graph->landings.items[landing].at;
    NodeRange range = dio_nav_cell_nodes(graph, floor_i(at.x), floor_i(at.y));
    for (int i = range.first; i < range.end; i++)
        if (graph->nodes.items[i].landing == landing + 1)
            return i;
    return -1;
}
