// Keeps roadmaps up to date. Each chunk has a hash of what is in and near it, and is worked out
// anew when that changes, so a map always holds just what a fresh one would.
#include "sim/roadmap.h"

#include "base/error.h"

#include <stdlib.h>

// A map that has grown past these is started afresh, which bounds its memory.
enum { MAX_PLACES = 1 << 20, MAX_WAYS = 1 << 23 };

// ---- Hashes

static uint64_t mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

static uint64_t mix_solids(uint64_t hash, const Solids *solids) {
    for (int i = 0; i < solids->count; i++) {
        uint64_t words[(sizeof(Solid) + 7) / 8] = {0};
        memcpy(words, &solids->items[i], sizeof(Solid));
        for (int j = 0; j < COUNT_OF(words); j++)
            hash = mix(hash + 1, words[j]);
    }
    return hash;
}

// The cells in which a change could alter a chunk's places or ways.
static DioRect surroundings(const Roadmap *map, const Chunk *chunk) {
    int margin = floor_i(1.1f * map->gait.radius) + 2;
    return (DioRect){chunk->column - margin, chunk->row - margin, CHUNK_SIDE + 2 * margin,
                     CHUNK_SIDE + 2 * margin};
}

// A door counts only if the walker cannot open it.
static uint64_t hash_cells(const Roadmap *map, const Chunk *chunk) {
    const DioWorld *world = map->scene->world;
    DioRect area =
        dio_rect_overlap(surroundings(map, chunk), (DioRect){0, 0, world->columns, world->rows});
    bool doors_count = !map->gait.opens_doors || map->scene->locked.count;
    uint64_t hash = 0;
    for (int row = area.y; row < area.y + area.height; row++)
        for (int column = area.x; column < area.x + area.width; column++) {
            Cell cell = world->cells[row * world->columns + column];
            cell.open = doors_count && cell.tiles[DIO_LAYER_WALL] && cell.open < UINT16_MAX &&
                        !gait_opens(map, column, row);
            uint64_t bits;
            memcpy(&bits, &cell, sizeof bits);
            hash = mix(hash + 1, bits);
        }
    return hash;
}

static uint64_t hash_loose(Roadmap *map, const Chunk *chunk) {
    dio_gait_gather_loose(map, box_of_cells(surroundings(map, chunk)));
    return mix_solids(0, &map->scene->near);
}

static uint64_t hash_tiles(const DioWorld *world) {
    uint64_t hash = 0;
    FOR_EACH_OBJECT (object, world, DIO_KIND_TILE) {
        const DioTile *tile = &object->tile;
        float traits[] = {tile->height,      tile->floor_z,     tile->ceiling_z,
                          (float)tile->form, (float)tile->span, tile->solid};
        hash = dio_hash(hash, traits, sizeof traits);
    }
    return hash;
}

// ---- Chunks

static int chunks_along(int cells) {
    return cells / CHUNK_SIDE + 1;
}

// The cell must be in the map's area.
static int *chunk_slot(const Roadmap *map, int column, int row) {
    unsigned x = (unsigned)(column - map->area.x), y = (unsigned)(row - map->area.y);
    return &map->chunk_at[y / CHUNK_SIDE * (unsigned)chunks_along(map->area.width) +
                          x / CHUNK_SIDE];
}

static Run *run_in(Chunk *chunk, int column, int row) {
    return &chunk->runs[(row - chunk->row) * CHUNK_SIDE + column - chunk->column];
}

Run dio_roadmap_cell(Roadmap *map, int column, int row) {
    if (!in_area(map, column, row))
        return (Run){0};
    int *slot = chunk_slot(map, column, row);
    if (!*slot) {
        if (!scene_got(map->scene, array_reserve(&map->chunks, map->chunks.count + 1)))
            return (Run){0};
        Chunk *chunk = &map->chunks.items[map->chunks.count];
        chunk->column = column - (column - map->area.x) % CHUNK_SIDE;
        chunk->row = row - (row - map->area.y) % CHUNK_SIDE;
        chunk->hashes = (Hashes){hash_cells(map, chunk), hash_loose(map, chunk)};
        memset(chunk->runs, -1, sizeof chunk->runs);
        *slot = ++map->chunks.count;
    }
    Run *run = run_in(&map->chunks.items[*slot - 1], column, row);
    if (run->first < 0) {
        run->first = map->places.count;
        dio_places_add(map, column, row);
        run->end = map->places.count;
    }
    return *run;
}

// Drops a chunk's places, the ways that lead to them, and all that is known of regions.
static void forget_chunk(Roadmap *map, Chunk *chunk) {
    memset(chunk->runs, -1, sizeof chunk->runs);
    for (int row = chunk->row - 1; row <= chunk->row + CHUNK_SIDE; row++)
        for (int column = chunk->column - 1; column <= chunk->column + CHUNK_SIDE; column++) {
            int slot = in_area(map, column, row) ? *chunk_slot(map, column, row) : 0;
            Run run = slot ? *run_in(&map->chunks.items[slot - 1], column, row) : (Run){0};
            for (int i = run.first; i < run.end; i++)
                map->places.items[i].way_count = -1;
        }
    map->stale_regions = map->searches;
}

// ---- Keeping up with the world

// Lists and indexes the fixed bodies. Gives a hash that changes whenever a chunk's hash_loose may.
static uint64_t survey_entities(Roadmap *map) {
    DioScene *scene = map->scene;
    uint64_t carried = mix(1, scene->world->shape_revision);
    map->obstacles.count = map->obstacle_index.boxes.count = 0;
    for (int i = 0; i < scene->entities.count; i++) {
        const DioEntity *entity = scene->entities.items[i];
        if (entity->object && stands_for_its_shapes(entity))
            carried = mix(carried, entity->object);
        if (!blocks_gait(entity, &map->gait))
            continue;
        // Bodies are not steps, however low.
        Solid solid = dio_body_solid(entity, entity->position);
        solid.top = max_f(solid.top, solid.bottom + map->gait.step + 4 * SLOP);
        scene_got(scene,
                  array_push(&map->obstacles, solid) &&
                      array_push(&map->obstacle_index.boxes, box_of(dio_solid_bounds(&solid))));
    }
    uint64_t hash = mix_solids(carried, &map->obstacles);
    if (hash != map->seen.loose)
        scene_got(scene, dio_index_build(&map->obstacle_index));
    return hash;
}

// Changes whenever a chunk's hash_cells may.
static uint64_t survey_grid(const DioScene *scene) {
    uint64_t hash = mix(1, scene->world->grid_revision);
    for (int i = 0; i < scene->locked.count; i++)
        hash = mix(hash, (uint64_t)scene->locked.items[i] + 1);
    return hash;
}

static DioRect area_for(const Roadmap *map) {
    const DioWorld *world = map->scene->world;
    if (world->columns)
        return (DioRect){0, 0, world->columns, world->rows};
    Box extent = box_joined(dio_terrain_extent(map->scene), map->obstacle_index.extent);
    if (extent.low.x > extent.high.x)
        return (DioRect){0};
    float margin = map->gait.radius + 2, limit = DIO_MAX_MAP_SIZE;
    int left = floor_i(tame(extent.low.x - margin, limit));
    int top = floor_i(tame(extent.low.y - margin, limit));
    return (DioRect){left, top, floor_i(tame(extent.high.x + margin, limit)) + 1 - left,
                     floor_i(tame(extent.high.y + margin, limit)) + 1 - top};
}

static void start_afresh(Roadmap *map, DioRect area, uint64_t tiles) {
    map->area = area;
    map->tiles = tiles;
    map->chunks.count = map->places.count = map->ways.count = 0;
    map->searches = map->stale_regions = 0;
    free(map->chunk_at);
    map->chunk_at = dio_allocate(
        (size_t)chunks_along(area.width) * (size_t)chunks_along(area.height), sizeof(int), NULL);
    scene_got(map->scene, map->chunk_at);
}

static void refresh(Roadmap *map) {
    Hashes now = {survey_grid(map->scene), survey_entities(map)};
    uint64_t tiles = hash_tiles(map->scene->world);
    DioRect area = area_for(map);
    if (!map->chunk_at || tiles != map->tiles || memcmp(&area, &map->area, sizeof area) != 0 ||
        map->places.count > MAX_PLACES || map->ways.count > MAX_WAYS ||
        map->searches > INT32_MAX / 2)
        start_afresh(map, area, tiles);
    for (int i = 0; i < map->chunks.count; i++) {
        Chunk *chunk = &map->chunks.items[i];
        Hashes old = chunk->hashes;
        if (now.cells != map->seen.cells)
            chunk->hashes.cells = hash_cells(map, chunk);
        if (now.loose != map->seen.loose)
            chunk->hashes.loose = hash_loose(map, chunk);
        if (chunk->hashes.cells != old.cells || chunk->hashes.loose != old.loose)
            forget_chunk(map, chunk);
    }
    map->seen = now;
}

static bool same_gait(Gait a, Gait b) {
    return a.radius == b.radius && a.height == b.height && a.step == b.step && a.level == b.level &&
           a.layers == b.layers && a.mask == b.mask && a.floats == b.floats &&
           a.opens_doors == b.opens_doors;
}

static void destroy(Roadmap *map) {
    if (!map)
        return;
    dio_index_free(&map->obstacle_index);
    free(map->obstacles.items);
    free(map->chunk_at);
    free(map->chunks.items);
    free(map->places.items);
    free(map->ways.items);
    free(map->crossings.items);
    free(map->starts.items);
    free(map->queued.items);
    free(map);
}

Roadmap *dio_roadmap_for(DioScene *scene, Gait gait) {
    Roadmap **maps = scene->roadmaps;
    int at = 0;
    while (at < MAX_ROADMAPS - 1 && maps[at] && !same_gait(maps[at]->gait, gait))
        at++;
    if (!maps[at] || !same_gait(maps[at]->gait, gait)) {
        Roadmap *fresh = dio_allocate(1, sizeof *fresh, NULL);
        if (!scene_got(scene, fresh))
            return NULL;
        *fresh = (Roadmap){.scene = scene, .gait = gait};
        destroy(maps[at]);
        maps[at] = fresh;
    }
    Roadmap *map = maps[at];
    for (; at > 0; at--)
        maps[at] = maps[at - 1];
    maps[0] = map;
    refresh(map);
    return scene->starved ? NULL : map;
}

void dio_roadmaps_clear(DioScene *scene) {
    for (int i = 0; i < MAX_ROADMAPS; i++) {
        destroy(scene->roadmaps[i]);
        scene->roadmaps[i] = NULL;
    }
}
