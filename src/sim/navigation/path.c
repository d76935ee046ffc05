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
                   .layers = body->layers,
                   .mask = body->trigger ? 0 : body->mask,
                   .floats = floats,
                   .opens_doors = body->opens_doors};
}

// Leaves the points in the scene's path.
static void plan(NavGraph *graph, DioVec3 start, DioVec3 goal) {
    DioScene *scene = graph->scene;
    Trace direct = dio_nav_trace(graph, start, vec3_xy(goal));
    PathEnd end = {.node = -1};
    if (!direct.whole ||
        (!graph->agent.floats && fabsf(direct.end.z - goal.z) > graph->agent.step + SLOP))
        end = dio_nav_search(graph, start, goal);
    if (end.node < 0 || distance_to_goal(goal, direct.end) <= end.miss) {
        add_point(scene, start);
        add_point(scene, direct.end);
        return;
    }
    add_point(scene, end.at);
    for (int i = end.node; i >= 0; i = graph->nodes.items[i].parent)
        add_point(scene, graph->nodes.items[i].at);
    add_point(scene, start);
    reverse(scene->path.items, scene->path.count);
    if (!scene->out_of_memory)
        scene->path.count = shorten(graph, scene->path.items, scene->path.count);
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

bool dio_path_find(DioScene *scene, const DioBody *body, DioVec3 from, DioVec3 to, DioPath *path) {
    *path = (DioPath){0};
    if (!scene || !in_world(from) || !in_world(to))
        return false;
    bool out_of_memory = scene->out_of_memory;
    scene->out_of_memory = false;
    scene->path.count = 0;
    if (!(body->mask & DIO_COLLIDE_WORLD)) {
        add_point(scene, from);
        add_point(scene, vec3_at(vec3_xy(to), from.z));
    } else {
        NavGraph *graph = dio_nav_graph_for(scene, agent_of(body, from.z));
        if (graph)
            plan(graph, standing_position(graph, from), to);
    }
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
    path->reaches = vec2_length(vec3_xy(short_by)) <= SLOP && fabsf(short_by.z) <= body->height;
    return true;
}
