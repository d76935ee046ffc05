#include "sim/roadmap.h"

#include "base/error.h"

#include <stdlib.h>

// Outlines keep this clear of their solid, and have a place at least this often.
#define CLEARANCE 0.01f
#define OUTLINE_SPACING 0.75f

// A map that has grown past this is started afresh, which bounds its memory.
enum { MAX_PLACES = 1 << 20 };

// ---- Keeping up with the world

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

// Doors and animated tiles change the grid's revision all the time, and seldom any path.
static uint64_t hash_cells(const Roadmap *map, const Chunk *chunk) {
    const DioWorld *world = map->scene->world;
    int margin = floor_i(map->gait.radius) + 3;
    DioRect area = dio_rect_overlap((DioRect){chunk->column - margin, chunk->row - margin,
                                              CHUNK_SIDE + 2 * margin, CHUNK_SIDE + 2 * margin},
                                    (DioRect){0, 0, world->columns, world->rows});
    bool doors_count = !map->gait.opens_doors || map->scene->locked.count;
    uint64_t hash = 0;
    for (int row = area.y; row < area.y + area.height; row++)
        for (int column = area.x; column < area.x + area.width; column++) {
            Cell cell = world->cells[row * world->columns + column];
            bool ajar = doors_count && cell.open == UINT16_MAX &&
                        (!map->gait.opens_doors || dio_door_locked(map->scene, column, row));
            hash = mix(hash, (uint64_t)ajar << 48 | (uint64_t)cell.tiles[2] << 32 |
                                 (uint64_t)cell.tiles[1] << 16 | cell.tiles[0]);
        }
    return hash;
}

// Hashes all but the cells that paths depend on, and finds the area that they can be in.
static uint64_t survey(Roadmap *map, Box *extent) {
    const DioScene *scene = map->scene;
    uint64_t hash = mix(1, scene->shape_changes);
    for (int i = 0; i < scene->locked.count; i++)
        hash = mix(hash, (uint64_t)scene->locked.items[i] + 1);
    FOR_EACH_OBJECT (object, scene->world, DIO_KIND_TILE) {
        const DioTile *tile = &object->tile;
        float traits[] = {tile->height,      tile->floor_z,     tile->ceiling_z,
                          (float)tile->form, (float)tile->span, tile->solid};
        hash = dio_hash(hash, traits, sizeof traits);
    }
    *extent = dio_terrain_extent(scene);
    map->fixed_bodies = 0;
    for (int i = 0; i < scene->entities.count; i++) {
        const DioEntity *entity = scene->entities.items[i];
        if (!blocks_gait(entity, &map->gait))
            continue;
        Cylinder body = entity_cylinder(entity);
        hash = dio_hash(hash, &body, sizeof body);
        *extent = box_joined(*extent, box_of(cylinder_bounds(body, (DioVec3){0})));
        map->fixed_bodies++;
    }
    return hash;
}

static DioRect area_for(const Roadmap *map, Box extent) {
    const DioWorld *world = map->scene->world;
    if (world->columns || extent.low.x > extent.high.x)
        return (DioRect){0, 0, world->columns, world->rows};
    float margin = map->gait.radius + 2, limit = DIO_MAX_MAP_SIZE;
    int left = floor_i(tame(extent.low.x - margin, limit));
    int top = floor_i(tame(extent.low.y - margin, limit));
    return (DioRect){left, top, floor_i(tame(extent.high.x + margin, limit)) + 1 - left,
                     floor_i(tame(extent.high.y + margin, limit)) + 1 - top};
}

static int chunks_along(int cells) {
    return cells / CHUNK_SIDE + 1;
}

static bool refresh(Roadmap *map) {
    Box extent;
    uint64_t surroundings = survey(map, &extent), revision = map->scene->world->grid_revision;
    bool holds =
        map->chunk_at && surroundings == map->surroundings && map->places.count < MAX_PLACES;
    for (int i = 0; holds && revision != map->grid_revision && i < map->chunks.count; i++)
        holds = hash_cells(map, &map->chunks.items[i]) == map->chunks.items[i].cells;
    map->grid_revision = revision;
    if (holds && map->searches < INT32_MAX - 8)
        return true;
    map->surroundings = surroundings;
    map->area = area_for(map, extent);
    map->chunks.count = map->places.count = map->ways.count = map->searches = 0;
    free(map->chunk_at);
    map->chunk_at =
        dio_allocate((size_t)chunks_along(map->area.width) * (size_t)chunks_along(map->area.height),
                     sizeof(int), NULL);
    return map->chunk_at;
}

static bool same_gait(Gait a, Gait b) {
    return a.radius == b.radius && a.height == b.height && a.step == b.step && a.level == b.level &&
           a.layers == b.layers && a.mask == b.mask && a.floats == b.floats &&
           a.opens_doors == b.opens_doors;
}

Roadmap *dio_roadmap_for(DioScene *scene, Gait gait) {
    Roadmap **maps = scene->roadmaps;
    int at = 0;
    while (at < MAX_ROADMAPS - 1 && maps[at] && !same_gait(maps[at]->gait, gait))
        at++;
    if (!maps[at] || !same_gait(maps[at]->gait, gait)) {
        dio_roadmap_destroy(maps[at]);
        maps[at] = dio_allocate(1, sizeof(Roadmap), NULL);
        if (!maps[at])
            return NULL;
        *maps[at] = (Roadmap){.scene = scene, .gait = gait};
    }
    Roadmap *map = maps[at];
    for (; at > 0; at--)
        maps[at] = maps[at - 1];
    maps[0] = map;
    return refresh(map) ? map : NULL;
}

void dio_roadmap_destroy(Roadmap *map) {
    if (!map)
        return;
    free(map->chunk_at);
    free(map->chunks.items);
    free(map->places.items);
    free(map->ways.items);
    free(map->crossings.items);
    free(map);
}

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

static void add_cell_places(Site site) {
    Roadmap *map = site.map;
    const Gait *gait = &map->gait;
    const Solids *near = &map->scene->near;
    DioVec3 middle = {(float)site.column + 0.5f, (float)site.row + 0.5f, 0};
    // Up to this size a body fits wherever a cell is free, and its centres are enough.
    bool small = gait->radius <= 0.5f, plain = small;
    float reach = 0.5f + 1.1f * gait->radius + 2 * CLEARANCE;
    dio_gait_gather(map, box_of(bounds_grown((DioBounds){middle, middle}, reach, 0)));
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

Run dio_roadmap_cell(Roadmap *map, int column, int row) {
    if (!in_area(map, column, row))
        return (Run){0};
    unsigned x = (unsigned)(column - map->area.x), y = (unsigned)(row - map->area.y);
    int *slot =
        &map->chunk_at[y / CHUNK_SIDE * (unsigned)chunks_along(map->area.width) + x / CHUNK_SIDE];
    if (!*slot) {
        if (!scene_got(map->scene, array_reserve(&map->chunks, map->chunks.count + 1)))
            return (Run){0};
        Chunk *chunk = &map->chunks.items[map->chunks.count];
        chunk->column = column - (int)(x % CHUNK_SIDE);
        chunk->row = row - (int)(y % CHUNK_SIDE);
        chunk->cells = hash_cells(map, chunk);
        memset(chunk->runs, -1, sizeof chunk->runs);
        *slot = ++map->chunks.count;
    }
    Run *run = &map->chunks.items[*slot - 1].runs[y % CHUNK_SIDE * CHUNK_SIDE + x % CHUNK_SIDE];
    if (run->first < 0) {
        run->first = map->places.count;
        add_cell_places((Site){map, column, row, run->first});
        run->end = map->places.count;
    }
    return *run;
}

// ---- Ways

static bool has_plain_place(const Roadmap *map, Run run, float z) {
    for (int i = run.first; i < run.end; i++)
        if (map->places.items[i].plain && map->places.items[i].at.z == z)
            return true;
    return false;
}

void dio_roadmap_find_ways(Roadmap *map, int place) {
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
                bool joined, straight = x == 1 || y == 1;
                float rise = fabsf(to->at.z - at.z);
                if (i == place || rise > 8 * map->gait.step + SLOP)
                    joined = false;
                else if (!from->plain || !to->plain)
                    joined = dio_stride_joins(map, at, to->at);
                else if (rise > 0)
                    joined = straight && rise <= map->gait.step + SLOP &&
                             dio_stride_joins(map, at, to->at);
                else
                    joined = straight || (has_plain_place(map, runs[1][x], at.z) &&
                                          has_plain_place(map, runs[y][1], at.z));
                if (joined)
                    scene_got(map->scene,
                              array_push(&map->ways, (Way){i, vec3_length(vec3_sub(to->at, at))}));
            }
    from->way_count = map->ways.count - from->first_way;
}
