// Searching a roadmap: where a path is to end, and the places on the way there.
//
// Places are numbered in the order that searches first came to them, so no choice here goes by
// number: the route must be the same whatever was searched before.
#include "sim/roadmap.h"

// The search overrates the distance left by this much. That makes it many times quicker, and
// straightening wins back most of the length that it costs.
#define HASTE 1.25f

// A search that has been through this many places settles for the nearest that it has seen.
enum { MAX_VISITS = 1 << 18 };

// How many cells round a goal are looked through for a place to end at.
enum { GOAL_REACH = 24 };

// A pocket is a closed part of the map with no more places than this, such as a locked room.
enum { POCKET_SIZE = 512, MAX_POCKETS = 8 };

static const Ending no_ending = {-1, .miss = INFINITY};

typedef struct Trip {
    Roadmap *map;
    DioVec3 start, goal;
    int began;  // the number of searches before it
    int search; // if not 0, only the places that this search reached will do to end at
    int region; // likewise
} Trip;

// ---- The queue. Of equal keys it gives the first that came.

static void empty_queue(Roadmap *map) {
    map->scene->heap.count = map->queued.count = 0;
}

static void enqueue(Roadmap *map, float key, int place) {
    scene_got(map->scene, array_push(&map->queued, place) &&
                              heap_push(&map->scene->heap, key, map->queued.count - 1));
}

static int dequeue(Roadmap *map) {
    return map->queued.items[heap_pop(&map->scene->heap)];
}

// ---- The end

// The cell of the map's area that is nearest to a point.
static void find_cell(const Roadmap *map, DioVec3 point, int *column, int *row) {
    *column = clamp_i(floor_i(point.x), map->area.x, map->area.x + map->area.width - 1);
    *row = clamp_i(floor_i(point.y), map->area.y, map->area.y + map->area.height - 1);
}

static bool may_end_at(const Trip *trip, const Place *place) {
    if (trip->search || trip->region)
        return trip->search ? place->search == trip->search : place->region == trip->region;
    // So far this trip has searched only pockets.
    if (place->search > trip->began)
        return false;
    // The tops of walls and tables are not worth a search, unless the goal is on one.
    return place->at.z <= trip->start.z + trip->map->gait.step + SLOP ||
           fabsf(place->at.z - trip->goal.z) <= trip->map->gait.step + SLOP;
}

// Aims to either side of the goal, ever more finely, for the nearest point of what is in the way.
static Ending approach(const Trip *trip, int place, bool finely) {
    DioVec3 from = trip->map->places.items[place].at;
    DioVec2 aim = vec3_xy(trip->goal), way = vec2_sub(aim, vec3_xy(from));
    Stride stride = dio_stride(trip->map, from, aim);
    Ending best = {place, stride.end, miss_of(trip->goal, stride.end)};
    DioVec2 aside = {-way.y, way.x};
    for (int round = 0; finely && !stride.whole && round < 9; round++) {
        DioVec2 tries[] = {vec2_add(aim, aside), vec2_sub(aim, aside)};
        for (int i = 0; i < 2; i++) {
            DioVec3 at = dio_stride(trip->map, from, tries[i]).end;
            if (miss_of(trip->goal, at) < best.miss) {
                best = (Ending){place, at, miss_of(trip->goal, at)};
                aim = tries[i];
            }
        }
        aside = vec2_scale(aside, 0.5f);
    }
    return best;
}

// Queues the places in ever wider rings of cells round a point, until the nearest must be in.
static void queue_endings(const Trip *trip, DioVec3 round, int reach) {
    Roadmap *map = trip->map;
    int column, row;
    find_cell(map, round, &column, &row);
    empty_queue(map);
    for (int ring = 0; ring <= reach; ring++) {
        for (int y = -ring; y <= ring; y++)
            for (int x = -ring; x <= ring; x += y == -ring || y == ring ? 1 : 2 * ring) {
                Run run = dio_roadmap_cell(map, column + x, row + y);
                for (int i = run.first; i < run.end; i++)
                    if (may_end_at(trip, &map->places.items[i]))
                        enqueue(map, miss_of(trip->goal, map->places.items[i].at), i);
            }
        if (map->queued.count)
            reach = min_i(reach, ring + ring / 2 + 2);
    }
}

static Ending choose_ending(const Trip *trip, DioVec3 round, int reach) {
    Roadmap *map = trip->map;
    queue_endings(trip, round, reach);
    Ending best = no_ending;
    while (map->scene->heap.count && best.miss > SLOP) {
        int place = dequeue(map);
        if (miss_of(trip->goal, map->places.items[place].at) > best.miss + 1)
            break;
        Ending ending = approach(trip, place, false);
        if (ending.miss < best.miss + 0.25f)
            ending = approach(trip, place, true);
        if (ending.miss < best.miss - SLOP)
            best = ending;
    }
    return best;
}

static bool comes_first(DioVec3 a, DioVec3 b) {
    return a.y != b.y ? a.y < b.y : a.x < b.x;
}

// The best ending in the trip's search or region, however far that is from the goal.
static Ending nearest_ending(const Trip *trip) {
    DioVec3 nearest = {0};
    float least = INFINITY;
    for (int i = 0; i < trip->map->places.count; i++) {
        const Place *place = &trip->map->places.items[i];
        if (!may_end_at(trip, place))
            continue;
        float miss = miss_of(trip->goal, place->at);
        if (miss < least || (miss == least && comes_first(place->at, nearest))) {
            nearest = place->at;
            least = miss;
        }
    }
    return least < INFINITY ? choose_ending(trip, least < 2 ? trip->goal : nearest, 3) : no_ending;
}

// ---- The search

typedef enum Outcome { FOUND, EXHAUSTED, GAVE_UP } Outcome;

static void begin_search(Roadmap *map) {
    map->searches++;
    empty_queue(map);
}

static void reach_place(Roadmap *map, int index, int parent, float cost, DioVec3 toward) {
    Place *place = &map->places.items[index];
    place->search = map->searches;
    place->parent = parent;
    place->cost = cost;
    enqueue(map, cost + HASTE * vec2_length(vec3_xy(vec3_sub(toward, place->at))), index);
}

// Trying a way is slow, so it waits until the way would be of use.
static void follow_way(Roadmap *map, int from, float cost, Way *way, DioVec3 toward) {
    const Place *to = &map->places.items[way->to];
    cost += fabsf(way->length);
    if (to->search == map->searches && to->cost <= cost)
        return;
    if (way->length < 0)
        way->length =
            dio_stride_joins(map, map->places.items[from].at, to->at) ? -way->length : INFINITY;
    if (way->length < INFINITY)
        reach_place(map, way->to, from, cost, toward);
}

// A*, from what is queued. With a `target` of -1 it goes on until it has been everywhere.
static Outcome explore(Roadmap *map, int target, DioVec3 toward, int visits) {
    while (map->scene->heap.count) {
        int index = dequeue(map);
        if (index == target)
            return FOUND;
        float cost = map->places.items[index].cost;
        if (cost < 0)
            continue;
        if (visits-- == 0)
            return GAVE_UP;
        if (map->places.items[index].way_count < 0)
            dio_ways_add(map, index);
        Place *place = &map->places.items[index];
        place->cost = -1;
        for (int i = place->first_way, end = i + place->way_count; i < end; i++)
            follow_way(map, index, cost, &map->ways.items[i], toward);
    }
    return EXHAUSTED;
}

static void find_starts(Roadmap *map, DioVec3 start) {
    int column, row;
    find_cell(map, start, &column, &row);
    map->starts.count = 0;
    for (int cell = 0; cell < 9; cell++) {
        Run run = dio_roadmap_cell(map, column + cell % 3 - 1, row + cell / 3 - 1);
        for (int i = run.first; i < run.end; i++)
            if (dio_stride_joins(map, start, map->places.items[i].at))
                scene_got(map->scene, array_push(&map->starts, i));
    }
}

// A short search back from the end spares a search of the whole map from the start.
static bool in_pocket(const Trip *trip, int place) {
    Roadmap *map = trip->map;
    begin_search(map);
    reach_place(map, place, -1, 0, trip->start);
    bool closed = explore(map, map->starts.items[0], trip->start, POCKET_SIZE) == EXHAUSTED;
    for (int i = 0; closed && i < map->starts.count; i++)
        closed = map->places.items[map->starts.items[i]].search != map->searches;
    return closed;
}

// What an exhausted search came to is a region, which no way leaves. Regions never overlap.
static void note_region(Roadmap *map) {
    for (int i = 0; i < map->queued.count; i++)
        if (map->places.items[map->queued.items[i]].region > map->stale_regions)
            return;
    for (int i = 0; i < map->queued.count; i++)
        map->places.items[map->queued.items[i]].region = map->searches;
}

// The region that the start is known to be shut in, or 0.
static int start_region(const Roadmap *map) {
    int region = map->places.items[map->starts.items[0]].region;
    for (int i = 1; i < map->starts.count; i++)
        if (map->places.items[map->starts.items[i]].region != region)
            return 0;
    return region > map->stale_regions ? region : 0;
}

static bool search(const Trip *trip, int target) {
    Roadmap *map = trip->map;
    DioVec3 toward = target < 0 ? trip->goal : map->places.items[target].at;
    begin_search(map);
    for (int i = 0; i < map->starts.count; i++) {
        int place = map->starts.items[i];
        reach_place(map, place, -1, vec3_length(vec3_sub(map->places.items[place].at, trip->start)),
                    toward);
    }
    Outcome outcome = explore(map, target, toward, MAX_VISITS);
    if (outcome == EXHAUSTED)
        note_region(map);
    return outcome == FOUND;
}

Ending dio_route_find(Roadmap *map, DioVec3 start, DioVec3 goal) {
    Trip trip = {map, start, goal, .began = map->searches};
    find_starts(map, start);
    if (!map->starts.count)
        return no_ending;
    Ending ending = choose_ending(&trip, goal, GOAL_REACH);
    for (int i = 0; i < MAX_POCKETS && ending.place >= 0 && in_pocket(&trip, ending.place); i++)
        ending = choose_ending(&trip, goal, GOAL_REACH);
    trip.region = start_region(map);
    if (trip.region && (ending.place < 0 || map->places.items[ending.place].region != trip.region))
        ending = nearest_ending(&trip);
    if (search(&trip, ending.place))
        return ending;
    trip.search = map->searches;
    ending = nearest_ending(&trip);
    return ending.place >= 0 && search(&trip, ending.place) ? ending : no_ending;
}
