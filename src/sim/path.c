// Finding a path: choose where it ends, search the roadmap, and straighten the result.
#include "sim/roadmap.h"

// The search overrates the distance left by this much. That makes it many times quicker, and
// straightening wins back most of the length that it costs.
#define HASTE 1.25f

// A search that has been through this many places settles for the nearest that it has seen.
enum { MAX_VISITS = 1 << 18 };

// How many cells round a goal are looked through for a place to end at.
enum { GOAL_REACH = 6 };

// A straight last leg from a place toward the goal.
typedef struct Ending {
    int place; // or -1
    DioVec3 at;
    float miss;
} Ending;

typedef struct Trip {
    Roadmap *map;
    DioVec3 start, goal;
    int search; // if not 0, only the places that this search reached will do to end at
    int region; // likewise
} Trip;

// Height counts for little, so a click high on a wall leads to its foot.
static float miss_of(const Trip *trip, DioVec3 at) {
    DioVec3 apart = vec3_sub(trip->goal, at);
    return vec2_length(vec3_xy(apart)) + fabsf(apart.z) / 16;
}

// ---- The end

static bool may_end_at(const Trip *trip, const Place *place) {
    if (trip->region || trip->search)
        return trip->region ? place->region == trip->region : place->search == trip->search;
    // The tops of walls and tables are not worth a search, unless the goal is on one.
    return place->at.z <= trip->start.z + trip->map->gait.step + SLOP ||
           fabsf(place->at.z - trip->goal.z) <= trip->map->gait.step + SLOP;
}

// Aims to either side of the goal, ever more finely, for the nearest point of what is in the way.
static Ending approach(const Trip *trip, int place, bool finely) {
    DioVec3 from = trip->map->places.items[place].at;
    DioVec2 aim = vec3_xy(trip->goal), way = vec2_sub(aim, vec3_xy(from));
    Stride stride = dio_stride(trip->map, from, aim);
    Ending best = {place, stride.end, miss_of(trip, stride.end)};
    DioVec2 aside = {-way.y, way.x};
    for (int round = 0; finely && !stride.whole && round < 9; round++) {
        DioVec2 tries[] = {vec2_add(aim, aside), vec2_sub(aim, aside)};
        for (int i = 0; i < 2; i++) {
            DioVec3 at = dio_stride(trip->map, from, tries[i]).end;
            if (miss_of(trip, at) < best.miss) {
                best = (Ending){place, at, miss_of(trip, at)};
                aim = tries[i];
            }
        }
        aside = vec2_scale(aside, 0.5f);
    }
    return best;
}

// The best ending from the places in ever wider rings of cells round a point.
static Ending choose_ending(const Trip *trip, DioVec3 round, int reach) {
    Roadmap *map = trip->map;
    int column = clamp_i(floor_i(round.x), map->area.x, map->area.x + map->area.width - 1);
    int row = clamp_i(floor_i(round.y), map->area.y, map->area.y + map->area.height - 1);
    Heap *heap = &map->scene->heap;
    heap->count = 0;
    for (int ring = 0; ring <= reach; ring++) {
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                Run run = dio_roadmap_cell(map, column + x, row + y);
                for (int i = run.first; i < run.end; i++)
                    if (may_end_at(trip, &map->places.items[i]))
                        scene_got(map->scene,
                                  heap_push(heap, miss_of(trip, map->places.items[i].at), i));
            }
        if (heap->count)
            reach = min_i(reach, ring + 2);
    }
    Ending best = {-1, .miss = INFINITY};
    while (heap->count && best.miss > SLOP) {
        int place = heap_pop(heap);
        if (miss_of(trip, map->places.items[place].at) > best.miss + 1)
            break;
        Ending ending = approach(trip, place, false);
        if (ending.miss < best.miss + 0.25f)
            ending = approach(trip, place, true);
        if (ending.miss < best.miss - SLOP)
            best = ending;
    }
    return best;
}

// ---- The search

static void reach_place(Roadmap *map, int index, int parent, float cost, DioVec3 target) {
    Place *place = &map->places.items[index];
    if (place->search == map->searches && place->cost <= cost)
        return;
    place->search = map->searches;
    place->parent = parent;
    place->cost = cost;
    float left = vec2_length(vec3_xy(vec3_sub(target, place->at)));
    scene_got(map->scene, heap_push(&map->scene->heap, cost + HASTE * left, index));
}

// Starts a search at each place that the start is joined to. Gives the region that they share, or
// 0.
static int set_out(const Trip *trip, DioVec3 target) {
    Roadmap *map = trip->map;
    int region = -1;
    map->searches++;
    map->scene->heap.count = 0;
    int column = clamp_i(floor_i(trip->start.x), map->area.x, map->area.x + map->area.width - 1);
    int row = clamp_i(floor_i(trip->start.y), map->area.y, map->area.y + map->area.height - 1);
    for (int cell = 0; cell < 9; cell++) {
        Run run = dio_roadmap_cell(map, column + cell % 3 - 1, row + cell / 3 - 1);
        for (int i = run.first; i < run.end; i++) {
            const Place *place = &map->places.items[i];
            if (!dio_stride_joins(map, trip->start, place->at))
                continue;
            region = region < 0 || region == place->region ? place->region : 0;
            reach_place(map, i, -1, vec3_length(vec3_sub(place->at, trip->start)), target);
        }
    }
    return max_i(region, 0);
}

// A*. With a `target` of -1 it heads for the goal until it has been everywhere.
static bool search(const Trip *trip, int target) {
    Roadmap *map = trip->map;
    DioVec3 toward = target < 0 ? trip->goal : map->places.items[target].at;
    Heap *heap = &map->scene->heap;
    set_out(trip, toward);
    for (int visits = 0; heap->count && visits < MAX_VISITS;) {
        int index = heap_pop(heap);
        if (index == target)
            return true;
        float cost = map->places.items[index].cost;
        if (cost < 0)
            continue;
        visits++;
        if (map->places.items[index].way_count < 0)
            dio_roadmap_find_ways(map, index);
        Place *place = &map->places.items[index];
        place->cost = -1;
        for (int i = place->first_way, end = i + place->way_count; i < end; i++)
            reach_place(map, map->ways.items[i].to, index, cost + map->ways.items[i].length,
                        toward);
    }
    // What was reached is now known to be all that can be, which spares later searches.
    for (int i = 0; !heap->count && i < map->places.count; i++)
        if (map->places.items[i].search == map->searches)
            map->places.items[i].region = map->searches;
    return false;
}

static Ending nearest_ending(const Trip *trip) {
    const Place *nearest = NULL;
    float least = INFINITY;
    for (int i = 0; i < trip->map->places.count; i++) {
        const Place *place = &trip->map->places.items[i];
        if (may_end_at(trip, place) && miss_of(trip, place->at) < least) {
            nearest = place;
            least = miss_of(trip, place->at);
        }
    }
    return nearest ? choose_ending(trip, least < 2 ? trip->goal : nearest->at, 3)
                   : (Ending){-1, .miss = INFINITY};
}

// Leaves the way to the ending in the places' parents.
static Ending find_route(Trip trip) {
    // Try the nearest ending first. If it is cut off, take the nearest that the search got to.
    Ending ending = choose_ending(&trip, trip.goal, GOAL_REACH);
    int region = set_out(&trip, trip.goal);
    bool hopeless =
        ending.place < 0 || (region && trip.map->places.items[ending.place].region != region);
    if (!(hopeless && region) && search(&trip, ending.place))
        return ending;
    trip.region = hopeless ? region : 0;
    trip.search = trip.map->searches;
    ending = nearest_ending(&trip);
    if (ending.place >= 0 && !search(&trip, ending.place))
        ending.place = -1;
    return ending;
}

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
    scene_got(scene, array_push(&scene->path, point));
}

static void reverse(DioVec3 *points, int count) {
    for (int i = 0, j = count - 1; i < j; i++, j--) {
        DioVec3 swap = points[i];
        points[i] = points[j];
        points[j] = swap;
    }
}

// From each point, doubles and then halves its way to a far one that can be walked to directly.
static int straighten(Roadmap *map, DioVec3 *points, int count) {
    int kept = 1;
    for (int from = 0; from < count - 1;) {
        int good = from + 1, bad = count;
        for (int leap = 1; good + 1 < bad; leap *= 2) {
            int next = bad == count ? min_i(good + leap, count - 1) : (good + bad) / 2;
            if (dio_stride_joins(map, points[kept - 1], points[next]))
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

// ---- Paths

static Gait gait_of(const DioBody *body, float z) {
    Cylinder size = cylinder_at((DioVec3){0}, body->radius, body->height);
    bool floats = !(body->gravity > 0);
    return (Gait){.radius = size.radius,
                  .height = size.height,
                  .step = floats ? 0 : clamp_f(body->step_height, 0, MAX_COORDINATE),
                  .level = floats ? z : 0,
                  .layers = body->layers,
                  .mask = body->trigger ? 0 : body->mask,
                  .floats = floats,
                  .opens_doors = body->opens_doors};
}

// Leaves the points in the scene's path.
static void plan(Roadmap *map, DioVec3 start, DioVec3 goal) {
    DioScene *scene = map->scene;
    Trip trip = {.map = map, .start = start, .goal = goal};
    Stride direct = dio_stride(map, start, vec3_xy(goal));
    Ending ending = {.place = -1};
    if (!direct.whole ||
        (!map->gait.floats && fabsf(direct.end.z - goal.z) > map->gait.step + SLOP))
        ending = find_route(trip);
    if (ending.place < 0 || miss_of(&trip, direct.end) <= ending.miss) {
        add_point(scene, start);
        add_point(scene, direct.end);
        return;
    }
    add_point(scene, ending.at);
    for (int i = ending.place; i >= 0; i = map->places.items[i].parent)
        add_point(scene, map->places.items[i].at);
    add_point(scene, start);
    reverse(scene->path.items, scene->path.count);
    // A second pass takes out the kinks that the first leaves, and is cheap while they are few.
    for (int pass = 0; pass < (scene->path.count < 64 ? 2 : 1) && scene->path.count; pass++)
        scene->path.count = straighten(map, scene->path.items, scene->path.count);
}

// Where a body at `from` will be standing once it is out of any wall and has landed.
static DioVec3 footing(Roadmap *map, DioVec3 from) {
    Cylinder body = {from, map->gait.radius, map->gait.height};
    dio_gait_gather(map, box_of(cylinder_bounds(body, (DioVec3){0})));
    if (off_the_map(map->scene->world, from) || dio_near_overlaps(map->scene, body, SLOP / 2)) {
        body.foot = dio_terrain_free_spot(map->scene, body, map->gait.step);
        dio_gait_gather(map, box_of(cylinder_bounds(body, (DioVec3){0})));
        // That leaves fixed bodies and doors that are ajar.
        for (int i = 0; i < map->scene->near.count; i++) {
            DioVec3 out;
            float depth = dio_solid_depth(&map->scene->near.items[i], body, (DioVec2){1, 0}, &out);
            if (depth > SLOP / 2 && out.z == 0)
                body.foot = vec3_along(body.foot, out, depth);
        }
    }
    float ground = dio_gait_ground(map, body.foot);
    return vec3_at(vec3_xy(body.foot), ground > -INFINITY ? ground : body.foot.z);
}

bool dio_path_find(DioScene *scene, const DioBody *body, DioVec3 from, DioVec3 to, DioPath *path) {
    *path = (DioPath){0};
    if (!in_world(from) || !in_world(to))
        return false;
    bool starved = scene->starved;
    scene->starved = false;
    scene->path.count = 0;
    dio_terrain_refresh(scene);
    Roadmap *map = NULL;
    if (!(body->mask & DIO_COLLIDE_WORLD)) {
        add_point(scene, from);
        add_point(scene, vec3_at(vec3_xy(to), from.z));
    } else if (scene_got(scene, (map = dio_roadmap_for(scene, gait_of(body, from.z))))) {
        plan(map, footing(map, from), to);
    }
    bool found = !scene->starved;
    scene->starved = starved;
    if (!found) {
        if (map)
            map->surroundings = 0; // it may have gaps
        return false;
    }
    const DioVec3 *points = scene->path.items;
    *path = (DioPath){points, scene->path.count, 0, false};
    for (int i = 1; i < path->count; i++)
        path->length += vec3_length(vec3_sub(points[i], points[i - 1]));
    DioVec3 short_by = vec3_sub(to, points[path->count - 1]);
    path->reaches = vec2_length(vec3_xy(short_by)) <= SLOP && short_by.z >= -body->height &&
                    short_by.z <= body->height;
    return true;
}
