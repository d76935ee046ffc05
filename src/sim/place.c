// Where a body can stand in a cell, and which of those places it can walk between.
#include "sim/roadmap.h"

// Outlines keep this clear of their solid, and have a place at least this often.
#define CLEARANCE 0.01f
#define OUTLINE_SPACING 0.75f

// ---- Places

// A cell whose places are being worked out, with its solids in scene->near.
typedef struct Site {
    Roadmap *map;
    int column, row, first;
} Site;

static void add_place_at(Site site, DioVec3 at, bool plain) {
    Roadmap *map = site.map;
    for (int i = site.first; i < map->places.count; i++) {
        DioVec3 apart = vec3_sub(map->places.items[i].at, at);
        if (vec3_dot(apart, apart) < CLEARANCE * CLEARANCE)
            return;
    }
    if (!dio_near_overlaps(map->scene, (Cylinder){at, map->gait.radius, map->gait.height}, SLOP))
        scene_got(map->scene,
                  array_push(&map->places, (Place){at, .way_count = -1, .plain = plain}));
}

// Adds a place on each storey at which the body can stand over a point.
static void add_places(Site site, DioVec2 point, bool plain) {
    const Roadmap *map = site.map;
    if (floor_i(point.x) != site.column || floor_i(point.y) != site.row)
        return;
    if (map->gait.floats) {
        add_place_at(site, vec3_at(point, map->gait.level), plain);
        return;
    }
    for (int i = 0; i < map->scene->near.count; i++) {
        const Solid *solid = &map->scene->near.items[i];
        DioVec2 out;
        if (solid->kind != SOLID_EDGE && dio_solid_gap(solid, point, (DioVec2){1, 0}, &out) <= 0) {
            float ground = dio_gait_ground(map, vec3_at(point, solid->top + map->gait.step));
            add_place_at(site, vec3_at(point, max_f(ground, solid->top)), plain);
        }
    }
}

// Adds the places that are `offset` out from a solid's sides and round its corners.
static void add_outline(Site site, const Solid *solid, float offset) {
    // Corners are gone round by a polygon whose sides touch the circle.
    static const DioVec2 bends[] = {
        {1, 0.198912f}, {0.847759f, 0.566454f}, {0.566454f, 0.847759f}, {0.198912f, 1}};
    DioVec2 middle = {(float)site.column + 0.5f, (float)site.row + 0.5f};
    DioVec2 out = solid->axis, half = solid->half;
    for (int side = 0; side < 4; side++) {
        DioVec2 along = {-out.y, out.x};
        DioVec2 centre = vec2_add(solid->centre, vec2_scale(out, half.x));
        DioVec2 corner = vec2_add(centre, vec2_scale(along, half.y));
        for (int i = 0; offset > 0 && i < COUNT_OF(bends); i++)
            add_places(site, vec2_add(corner, vec2_scale(vec2_turn(bends[i], out), offset)), false);

        centre = vec2_add(centre, vec2_scale(out, offset));
        float reach = half.y + min_f(offset, 0);
        int gaps = floor_i(2 * reach / OUTLINE_SPACING) + 1;
        float spacing = 2 * reach / (float)gaps;
        float nearest = vec2_dot(vec2_sub(middle, centre), along) + reach;
        int last = reach > 0 ? min_i(floor_i((nearest + 1) / spacing), gaps - 1) : -1;
        for (int i = max_i(floor_i((nearest - 1) / spacing), offset > 0); i <= last; i++)
            add_places(site, vec2_add(centre, vec2_scale(along, (float)i * spacing - reach)),
                       false);
        out = along;
        half = (DioVec2){half.y, half.x};
    }
}

static bool fills_cell(const Solid *solid) {
    return solid->kind == SOLID_EDGE || (solid->column >= 0 && solid->half.x == solid->half.y);
}

static bool panel_beside(const DioWorld *world, int column, int row) {
    for (int y = row - 1; y <= row + 1; y++)
        for (int x = column - 1; x <= column + 1; x++) {
            const Object *wall = cell_tile(world, world_cell(world, x, y), DIO_LAYER_WALL);
            if (wall && wall->tile.form != DIO_TILE_BLOCK)
                return true;
        }
    return false;
}

void dio_places_add(Roadmap *map, int column, int row) {
    Site site = {map, column, row, map->places.count};
    const Gait *gait = &map->gait;
    const Solids *near = &map->scene->near;
    DioVec3 middle = {(float)site.column + 0.5f, (float)site.row + 0.5f, 0};
    // Up to this size a body fits wherever a cell is free, and its centres are enough.
    bool small = gait->radius <= 0.5f, plain = small;
    float reach = 0.5f + 1.1f * gait->radius + 2 * CLEARANCE;
    Box area = box_of(bounds_grown((DioBounds){middle, middle}, reach, 0));
    // Among whole cells it touches only its own, which is much quicker to gather.
    dio_gait_gather_loose(map, area);
    if (small && !near->count && !panel_beside(map->scene->world, column, row))
        area = box_of((DioBounds){middle, middle});
    dio_gait_gather(map, area);
    for (int i = 0; i < near->count; i++)
        plain = plain && fills_cell(&near->items[i]);
    add_places(site, vec3_xy(middle), plain);
    for (int i = 0; !plain && i < near->count; i++) {
        const Solid *solid = &near->items[i];
        bool on_grid = fills_cell(solid);
        if (solid->top > solid->bottom ? !(on_grid && solid->kind == SOLID_FLOOR && small)
                                       : !on_grid)
            add_outline(site, solid, solid->radius + gait->radius + CLEARANCE);
        // A narrow top, such as a plank, may have no cell's centre over it.
        float narrowest = min_f(solid->half.x, solid->half.y);
        if (!on_grid && !gait->floats && narrowest > 0)
            add_outline(site, solid, -min_f(0.9f * narrowest, gait->radius));
    }
}

// ---- Ways

static bool has_plain_place(const Roadmap *map, Run run, float z) {
    for (int i = run.first; i < run.end; i++)
        if (map->places.items[i].plain && map->places.items[i].at.z == z)
            return true;
    return false;
}

void dio_ways_add(Roadmap *map, int place) {
    DioVec3 at = map->places.items[place].at;
    Run runs[3][3];
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            runs[y][x] = dio_roadmap_cell(map, floor_i(at.x) + x - 1, floor_i(at.y) + y - 1);
    Place *from = &map->places.items[place];
    from->first_way = map->ways.count;
    for (int y = 0; y < 3; y++)
        for (int x = 0; x < 3; x++)
            for (int i = runs[y][x].first; i < runs[y][x].end; i++) {
                const Place *to = &map->places.items[i];
                bool straight = x == 1 || y == 1, plain = from->plain && to->plain;
                float rise = fabsf(to->at.z - at.z), length = vec3_length(vec3_sub(to->at, at));
                if (i == place || rise > (plain ? 1.0f : 8.0f) * map->gait.step + SLOP)
                    continue;
                // Between plain places a diagonal needs both its corners free, and level.
                if (plain && !straight &&
                    (rise > 0 || !has_plain_place(map, runs[1][x], at.z) ||
                     !has_plain_place(map, runs[y][1], at.z)))
                    continue;
                bool clear = plain && rise == 0;
                scene_got(map->scene, array_push(&map->ways, (Way){i, clear ? length : -length}));
            }
    from->way_count = map->ways.count - from->first_way;
}
