// Paths: a search of the graph, straightened and pulled tight.
#include "sim/navigation/graph.h"

#include <assert.h>

// A bend at a cell's centre wastes part of a cell, which shows only in a path shorter than this.
#define SHORT_PATH 16.0f

// ---- Straightening

static void add_point(DioScene *scene, DioVec3 point) {
    int count = scene->path.count;
    if (count >= 2) {
        DioVec3 *points = scene->path.items;
        DioVec3 a = vec3_sub(points[count - 1], points[count - 2]),
                b = vec3_sub(point, points[count - 1]);
        if (vec2_cross(vec3_xy(a), vec3_xy(b)) == 0 && vec3_dot(a, b) >= 0 && a.z == 0 && b.z == 0)
            scene->path.count--;
    }
    scene_allocated(scene, array_push(&scene->path, point));
}

static void reverse(DioVec3 *points, int count) {
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        DioVec3 swap = points[i];
        points[i] = points[j];
        points[j] = swap;
    }
}

// From each point, doubles and then halves its way to a far one that can be walked to directly.
static int straighten(NavGraph *graph, DioVec3 *points, int count) {
    int kept = 1;
    for (int from = 0; from < count - 1;) {
        int good = from + 1, bad = count;
        for (int leap = 1; good + 1 < bad; leap *= 2) {
            int next = bad == count ? min_i(good + leap, count - 1) : (good + bad) / 2;
            if (dio_nav_connects(graph, points[kept - 1], points[next]))
                good = next;
            else
                bad = next;
            leap = min_i(leap, count);
        }
        points[kept++] = points[good];
        from = good;
    }
    return kept;
}

// Slides a bend along one of its legs, as far as the other leg stays clear.
static void slide_bend(NavGraph *graph, DioVec3 *bend, DioVec3 toward) {
    DioVec2 step = vec3_xy(vec3_sub(toward, *bend));
    for (int round = 0; round < 4; round++) {
        step = vec2_scale(step, 0.5f);
        Trace trace = dio_nav_trace(graph, bend[-1], vec2_add(vec3_xy(*bend), step));
        if (trace.whole && dio_nav_connects(graph, trace.end, bend[1]))
            *bend = trace.end;
    }
}

static float length_of(const DioVec3 *points, int count) {
    float length = 0;
    for (int i = 1; i < count; i++)
        length += vec3_length(vec3_sub(points[i], points[i - 1]));
    return length;
}

// Gives the number of points that are left.
static int shorten(NavGraph *graph, DioVec3 *points, int count) {
    count = straighten(graph, points, count);
    bool is_short = length_of(points, count) < SHORT_PATH;
    for (int i = 1; is_short && i < count - 1; i++) {
        slide_bend(graph, &points[i], points[i - 1]);
        slide_bend(graph, &points[i], points[i + 1]);
    }
    // A second pass takes out the kinks that the first leaves, and is cheap while they are few.
    return count < 64 ? straighten(graph, points, count) : count;
}

// ---- Paths

static Agent agent_of(const DioBody *body, float z) {
    Cylinder size = cylinder_at((DioVec3){0}, body->radius, body->height);
    bool floats = !(body->gravity > 0);
    return (Agent){.radius = size.radius,
                   .height = size.height,
                   .step = floats ? 0 : clamp_f(body->step_height, 0, MAX_COORDINATE),
                   .level = floats ? z : 0,
                   .steepest = body_steepest(body),
                   .layers = body->layers,
                   .mask = body->trigger ? 0 : body->mask,
                   .keys = body->keys,
                   .floats = floats,
                   .opens_doors = body->opens_doors};
}

// Where floors lie over each other, or the ground slopes, the goal is on the floor under it.
// Elsewhere any height will do.
static PathGoal goal_at(NavGraph *graph, DioVec3 at) {
    const float sunk = 0.02f; // a picked point may be a little under its floor
    const Agent *agent = &graph->agent;
    const DioScene *scene = graph->scene;
    dio_nav_gather(graph, (Box){vec3_xy(at), vec3_xy(at)});
    float ground = -INFINITY, lowest_top = INFINITY, highest_bottom = -INFINITY;
    for (int i = 0; i < scene->near.count; i++) {
        const Solid *solid = &scene->near.items[i];
        DioVec2 out;
        if (dio_solid_gap(solid, vec3_xy(at), (DioVec2){1, 0}, &out) > 0)
            continue;
        float top = solid_top_at(solid, vec3_xy(at), 0);
        if ((solid->kind == SOLID_FLOOR && solid->column >= 0 ? solid->bottom : top) <= at.z + sunk)
            ground = max_f(ground, top);
        lowest_top = min_f(lowest_top, top);
        if (solid->column < 0)
            highest_bottom = max_f(highest_bottom, solid->bottom);
    }
    bool layered = scene->world->storeys > 1 || scene->steepest > 0 || graph->landings.count ||
                   highest_bottom >= lowest_top + agent->height;
    if (agent->floats || !layered || ground == -INFINITY)
        return (PathGoal){at, -INFINITY, INFINITY};
    // Its rim may be on a slope or a stair that is higher than the ground under its middle.
    float rim = agent->radius * agent->steepest;
    return (PathGoal){at, ground - agent->step - SLOP, ground + agent->step + rim + SLOP};
}

static void add_waypoint(DioScene *scene, Waypoint waypoint) {
    scene_allocated(scene, array_push(&scene->waypoints, waypoint));
}

// Straightens the walk in the scene's path, which runs backward, and moves it to the waypoints.
static void end_walk(NavGraph *graph) {
    DioScene *scene = graph->scene;
    reverse(scene->path.items, scene->path.count);
    for (int i = scene->out_of_memory ? 0 : shorten(graph, scene->path.items, scene->path.count);
         i-- > 0;)
        add_waypoint(scene, (Waypoint){.at = scene->path.items[i]});
    scene->path.count = 0;
}

// Or NULL if the node is no landing.
static const Waypoint *deck_beside(const NavGraph *graph, const NavNode *node) {
    return node->landing ? &graph->landings.items[node->landing - 1].deck : NULL;
}

// Follows a search's parents back from its end.
static void retrace(NavGraph *graph, PathEnd end, DioVec3 start, const MoverState *aboard) {
    DioScene *scene = graph->scene;
    add_point(scene, end.at);
    for (int i = end.node; i >= 0; i = graph->nodes.items[i].parent) {
        const NavNode *node = &graph->nodes.items[i],
                      *parent = node->parent < 0 ? NULL : &graph->nodes.items[node->parent];
        const Waypoint *boarded = parent ? deck_beside(graph, parent) : NULL,
                       *left = deck_beside(graph, node);
        DioId mover = boarded ? boarded->mover : !parent && aboard ? aboard->object : 0;
        add_point(scene, node->at);
        if (!mover || !left || left->mover != mover ||
            dio_nav_connects(graph, parent ? parent->at : start, node->at))
            continue;
        end_walk(graph);
        add_waypoint(scene, *left);
        // A body that is on the deck already first goes to the place where it has room to ride.
        add_waypoint(scene, boarded
                                ? *boarded
                                : (Waypoint){vec3_at(dio_deck_place(scene->world, left), start.z),
                                             mover, aboard->goal, left->on_mover});
    }
    add_point(scene, start);
    end_walk(graph);
}

// Where a body at `from` will be standing once it is out of any wall and has landed.
static DioVec3 standing_position(NavGraph *graph, DioVec3 from) {
    Cylinder body = {from, graph->agent.radius, graph->agent.height};
    dio_nav_gather(graph, box_of(cylinder_bounds(body, (DioVec3){0})));
    if (off_the_map(graph->scene->world, from) || dio_near_overlaps(graph->scene, body, SLOP / 2)) {
        body.foot = dio_terrain_free_spot(graph->scene, body, graph->agent.step);
        dio_nav_gather(graph, box_of(cylinder_bounds(body, (DioVec3){0})));
        // That leaves fixed bodies and doors that are ajar.
        for (int i = 0; i < graph->scene->near.count; i++) {
            DioVec3 out;
            float depth =
                dio_solid_depth(&graph->scene->near.items[i], body, (DioVec2){1, 0}, &out);
            if (depth > SLOP / 2 && out.z == 0)
                body.foot = vec3_along(body.foot, out, depth);
        }
    }
    float ground = dio_nav_ground(graph, body.foot);
    return vec3_at(vec3_xy(body.foot), ground > -INFINITY ? ground : body.foot.z);
}

// Whether a body is out on a floor that paths avoid, with no other under its middle. One that
// is at the very edge of the shore can still go one of two opposite ways.
static bool is_wading(NavGraph *graph, DioVec3 from) {
    DioVec3 at = standing_position(graph, from);
    const DioWorld *world = graph->scene->world;
    Cell cell =
        storey_cell(world, dio_world_storey_at(world, at.z) - 1, floor_i(at.x), floor_i(at.y));
    const Object *floor = cell_tile(world, cell, DIO_LAYER_FLOOR);
    return floor && floor->tile.paths_avoid &&
           !dio_nav_trace(graph, at, (DioVec2){at.x + SLOP / 2, at.y}).whole &&
           !dio_nav_trace(graph, at, (DioVec2){at.x - SLOP / 2, at.y}).whole;
}

// Leaves the scene's waypoints running from the end to the start. Gives whether the end is on the
// goal's floor.
static bool plan(NavGraph *graph, DioVec3 from, DioVec3 to) {
    DioScene *scene = graph->scene;
    const Agent *agent = &graph->agent;
    PathGoal goal = goal_at(graph, to);
    const MoverState *aboard =
        agent->floats ? NULL
                      : dio_nav_mover_under(scene, (Cylinder){from, agent->radius, agent->height},
                                            agent->height);
    DioVec3 start = aboard && dio_nav_mover_role(graph, aboard) == MOVER_ABSENT
                        ? from
                        : standing_position(graph, from);
    Trace direct = dio_nav_trace(graph, start, vec3_xy(to));
    PathEnd end = {.node = -1};
    bool level = goal.low > -INFINITY
                     ? on_goal_floor(goal, direct.end)
                     : agent->floats || fabsf(direct.end.z - to.z) <= agent->step + SLOP;
    if (!direct.whole || !level)
        end = dio_nav_search(graph, start, aboard, goal);
    if (end.node >= 0 && end.miss < distance_to_goal(goal, direct.end)) {
        retrace(graph, end, start, aboard);
        return on_goal_floor(goal, end.at);
    }
    add_waypoint(scene, (Waypoint){.at = direct.end});
    add_waypoint(scene, (Waypoint){.at = start});
    return on_goal_floor(goal, direct.end);
}

// Puts the waypoints in order, and their places in the scene's path.
static void list_points(DioScene *scene) {
    Waypoint *waypoints = scene->waypoints.items;
    int count = scene->waypoints.count;
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        Waypoint swap = waypoints[i];
        waypoints[i] = waypoints[j];
        waypoints[j] = swap;
    }
    scene->path.count = 0;
    for (int i = 0; i < count; i++)
        scene_allocated(scene, array_push(&scene->path, waypoints[i].at));
}

bool dio_path_plan(DioScene *scene, const DioBody *body, DioVec3 from, DioVec3 to,
                   bool heed_traffic, DioPath *path) {
    *path = (DioPath){0};
    if (!scene || !in_world(from) || !in_world(to))
        return false;
    bool out_of_memory = scene->out_of_memory;
    scene->out_of_memory = false;
    scene->path.count = scene->waypoints.count = 0;
    bool same_floor = true;
    if (!(body->mask & DIO_COLLIDE_WORLD)) {
        add_waypoint(scene, (Waypoint){.at = vec3_at(vec3_xy(to), from.z)});
        add_waypoint(scene, (Waypoint){.at = from});
    } else {
        Agent agent = agent_of(body, from.z);
        Cylinder pin = cylinder_at(vec3_at(vec3_xy(to), to.z + agent.step), 0, 0);
        const MoverState *under_goal = dio_nav_mover_under(scene, pin, agent.step + agent.height);
        Traffic traffic = {under_goal ? under_goal->object : 0, heed_traffic};
        NavGraph *graph = dio_nav_graph_for(scene, agent, traffic);
        if ((agent.wades = graph && graph->avoids && is_wading(graph, from)))
            graph = dio_nav_graph_for(scene, agent, traffic);
        same_floor = graph && plan(graph, from, to);
    }
    list_points(scene);
    bool found = !scene->out_of_memory;
    scene->out_of_memory = out_of_memory;
    if (!found) {
        dio_nav_graphs_clear(scene); // one may have gaps
        return false;
    }
    assert(scene->path.count >= 2);
    const DioVec3 *points = scene->path.items;
    *path = (DioPath){points, scene->path.count, length_of(points, scene->path.count), false};
    DioVec3 short_by = vec3_sub(to, points[path->count - 1]);
    path->reaches =
        same_floor && vec2_length(vec3_xy(short_by)) <= SLOP && fabsf(short_by.z) <= body->height;
    return true;
}

bool dio_path_find(DioScene *scene, const DioBody *body, DioVec3 from, DioVec3 to, DioPath *path) {
    return dio_path_plan(scene, body, from, to, false, path);
}
