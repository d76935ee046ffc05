// Keeps graphs up to date. Each chunk has a hash of what is in and near it, and is worked out
// anew when that changes, so a graph always holds just what a fresh one would.
#include "sim/navigation/graph.h"

#include "base/error.h"

#include <assert.h>
#include <stdlib.h>

// A graph that has grown past these is started afresh, which bounds its memory.
enum { MAX_NODES = 1 << 20, MAX_EDGES = 1 << 23 };

// ---- Hashes

static uint64_t mix_solids(uint64_t hash, const Solids *solids) {
    for (int i = 0; i < solids->count; i++) {
        uint64_t words[(sizeof(Solid) + 7) / 8] = {0};
        memcpy(words, &solids->items[i], sizeof(Solid));
        for (int j = 0; j < COUNT_OF(words); j++)
            hash = hash_mix(hash + 1, words[j]);
    }
    return hash;
}

// The cells in which a change could alter a chunk's nodes or edges.
static DioRect surroundings(const NavGraph *graph, const NavChunk *chunk) {
    int margin = floor_i(1.1f * graph->agent.radius) + 2;
    return (DioRect){chunk->column - margin, chunk->row - margin, CHUNK_SIDE + 2 * margin,
                     CHUNK_SIDE + 2 * margin};
}

// A door counts only if the walker cannot open it.
static uint64_t hash_cells(const NavGraph *graph, const NavChunk *chunk) {
    const DioWorld *world = graph->scene->world;
    DioRect area =
        dio_rect_overlap(surroundings(graph, chunk), (DioRect){0, 0, world->columns, world->rows});
    bool doors_count = graph->doors_count;
    uint64_t hash = 0;
    for (int storey = 0; storey < world->storeys; storey++)
        for (int row = area.y; row < area.y + area.height; row++) {
            const Cell *cells = &world->cells[cell_index(world, storey, 0, row)];
            for (int column = area.x; column < area.x + area.width; column++) {
                Cell cell = cells[column];
                hash = hash_mix(hash + 1, cell_tiles_key(cell));
                if (doors_count && cell.tiles[DIO_LAYER_WALL] &&
                    cell_tile(world, cell, DIO_LAYER_WALL)->tile.form == DIO_TILE_DOOR)
                    hash += !agent_passes(graph, (DioCell){column, row, storey + 1});
            }
        }
    return hash;
}

// 0 if there are no shapes or fixed bodies in or near the chunk.
static uint64_t hash_off_grid(NavGraph *graph, const NavChunk *chunk) {
    dio_nav_gather_off_grid(graph, box_of_cells(surroundings(graph, chunk)));
    return mix_solids(0, &graph->scene->near);
}

// Also sees whether any door may be shut to the body, or any floor avoided.
static uint64_t hash_tiles(NavGraph *graph) {
    const DioWorld *world = graph->scene->world;
    uint64_t hash = dio_hash((uint64_t)world->storeys, &world->storey_height, sizeof(float));
    graph->doors_count = !graph->agent.opens_doors || graph->scene->locked.count;
    graph->avoids = false;
    FOR_EACH_OBJECT (object, world, DIO_KIND_TILE) {
        const DioTile *tile = &object->tile;
        const DioDoor *door = &tile->door;
        bool refuses =
            tile->form == DIO_TILE_DOOR &&
            (door->start == DIO_START_CALL || !keys_fit(world, graph->agent.keys, door->key));
        uint8_t kinds[] = {
            (uint8_t)tile->form, (uint8_t)tile->span, tile->solid, (uint8_t)door->motion,
            (uint8_t)door->side, door->reversed,      refuses,     tile->paths_avoid};
        float heights[] = {tile->height, tile->floor_z, tile->ceiling_z, tile->rise.x,
                           tile->rise.y};
        hash = dio_hash(dio_hash(hash, kinds, sizeof kinds), heights, sizeof heights);
        graph->doors_count |= refuses;
        graph->avoids |= tile->paths_avoid && !graph->agent.wades && !graph->agent.floats;
    }
    return hash;
}

// ---- Chunks

NavChunk *dio_nav_add_chunk(NavGraph *graph, int column, int row) {
    assert(in_area(graph, column, row));
    if (!scene_allocated(graph->scene, array_reserve(&graph->chunks, graph->chunks.count + 1)))
        return NULL;
    NavChunk *chunk = &graph->chunks.items[graph->chunks.count];
    chunk->column = column - (column - graph->area.x) % CHUNK_SIDE;
    chunk->row = row - (row - graph->area.y) % CHUNK_SIDE;
    chunk->hashes = (ChunkHashes){hash_cells(graph, chunk), hash_off_grid(graph, chunk)};
    memset(chunk->ranges, -1, sizeof chunk->ranges);
    chunk->first_spans[0] = -1;
    *chunk_slot(graph, column, row) = ++graph->chunks.count;
    return chunk;
}

NodeRange dio_nav_cell_nodes(NavGraph *graph, int column, int row) {
    NavChunk *chunk = chunk_of(graph, column, row);
    if (!chunk)
        return (NodeRange){0};
    NodeRange *range = &chunk->ranges[place_in_chunk(chunk, column, row)];
    if (range->first < 0) {
        range->first = graph->nodes.count;
        dio_nav_add_nodes(graph, column, row, chunk->hashes.off_grid == 0);
        range->end = graph->nodes.count;
    }
    return *range;
}

void dio_nav_nodes_round(NavGraph *graph, int column, int row, NodeRange ranges[3][3]) {
    // Mostly all nine are in the chunk of the middle one, and have been worked out.
    unsigned x = (unsigned)(column - graph->area.x) % CHUNK_SIDE,
             y = (unsigned)(row - graph->area.y) % CHUNK_SIDE;
    int slot = *chunk_slot(graph, column, row);
    assert(slot);
    for (unsigned down = 0; down < 3; down++)
        for (unsigned across = 0; across < 3; across++) {
            unsigned chunk_x = x + across - 1, chunk_y = y + down - 1;
            NodeRange *range = &ranges[down][across];
            *range = (chunk_x | chunk_y) < CHUNK_SIDE
                         ? graph->chunks.items[slot - 1].ranges[chunk_y * CHUNK_SIDE + chunk_x]
                         : (NodeRange){-1, -1};
            if (range->first < 0)
                *range = dio_nav_cell_nodes(graph, column + (int)across - 1, row + (int)down - 1);
        }
}

// Drops a chunk's nodes and spans, the edges into it, and all that is known of regions and islands.
static void invalidate_chunk(NavGraph *graph, NavChunk *chunk) {
    memset(chunk->ranges, -1, sizeof chunk->ranges);
    chunk->first_spans[0] = -1;
    for (int row = chunk->row - 1; row <= chunk->row + CHUNK_SIDE; row++)
        for (int column = chunk->column - 1; column <= chunk->column + CHUNK_SIDE; column++) {
            int slot = in_area(graph, column, row) ? *chunk_slot(graph, column, row) : 0;
            const NavChunk *other = slot ? &graph->chunks.items[slot - 1] : chunk;
            NodeRange range =
                slot ? other->ranges[place_in_chunk(other, column, row)] : (NodeRange){0};
            for (int i = range.first; i < range.end; i++)
                graph->nodes.items[i].edge_count = -1;
        }
    graph->stale_regions = graph->searches;
    graph->stale_islands = graph->floods;
}

// ---- Keeping up with the world

// Lists and indexes the fixed bodies. Gives a hash that changes whenever a chunk's hash_off_grid
// may.
static uint64_t hash_entities(NavGraph *graph) {
    DioScene *scene = graph->scene;
    uint64_t carried = hash_mix(1, scene->world->shape_revision);
    for (int i = 0; i < scene->world->movers.count; i++)
        carried = hash_mix(carried + 1, dio_nav_mover_role(graph, &scene->world->movers.items[i]));
    graph->obstacles.count = graph->obstacle_index.boxes.count = 0;
    for (int i = 0; i < scene->entities.count; i++) {
        const DioEntity *entity = scene->entities.items[i];
        if (entity->object && body_replaces_shapes(entity))
            carried = hash_mix(carried, entity->object);
        if (!blocks_agent(entity, &graph->agent))
            continue;
        // Bodies are not steps, however low.
        Solid solid = dio_body_solid(entity, entity->position);
        solid.top = max_f(solid.top, solid.bottom + graph->agent.step + 4 * SLOP);
        scene_allocated(
            scene, array_push(&graph->obstacles, solid) &&
                       array_push(&graph->obstacle_index.boxes, box_of(dio_solid_bounds(&solid))));
    }
    uint64_t hash = mix_solids(carried, &graph->obstacles);
    if (hash != graph->seen.off_grid)
        scene_allocated(scene, dio_spatial_hash_build(&graph->obstacle_index));
    return hash;
}

// Changes whenever a chunk's hash_cells may.
static uint64_t hash_grid(const DioScene *scene) {
    uint64_t hash = hash_mix((uint64_t)scene->world->keys.count << 56, scene->world->grid_revision);
    for (int i = 0; i < scene->locked.count; i++)
        hash = hash_mix(hash, (uint64_t)scene->locked.items[i] + 1);
    return hash;
}

static DioRect area_for(const NavGraph *graph) {
    const DioWorld *world = graph->scene->world;
    if (world->columns)
        return (DioRect){0, 0, world->columns, world->rows};
    Box extent = box_joined(dio_terrain_extent(graph->scene), graph->obstacle_index.extent);
    if (extent.low.x > extent.high.x)
        return (DioRect){0};
    float margin = graph->agent.radius + 2, limit = DIO_MAX_MAP_SIZE;
    int left = floor_i(clamp_magnitude(extent.low.x - margin, limit));
    int top = floor_i(clamp_magnitude(extent.low.y - margin, limit));
    return (DioRect){left, top, floor_i(clamp_magnitude(extent.high.x + margin, limit)) + 1 - left,
                     floor_i(clamp_magnitude(extent.high.y + margin, limit)) + 1 - top};
}

static void reset(NavGraph *graph, DioRect area, uint64_t basis) {
    graph->area = area;
    graph->basis = basis;
    graph->chunks.count = graph->nodes.count = graph->edges.count = graph->spans.count = 0;
    graph->searches = graph->stale_regions = graph->floods = graph->stale_islands = 0;
    memset(graph->models, 0, sizeof graph->models);
    free(graph->chunk_at);
    graph->chunk_at = dio_allocate(
        (size_t)chunks_along(area.width) * (size_t)chunks_along(area.height), sizeof(int), NULL);
    scene_allocated(graph->scene, graph->chunk_at);
}

static void refresh(NavGraph *graph) {
    uint64_t basis = hash_tiles(graph);
    ChunkHashes now = {hash_mix(hash_grid(graph->scene), basis), hash_entities(graph)};
    if (now.cells != graph->seen.cells || now.off_grid != graph->seen.off_grid)
        dio_nav_find_landings(graph);
    if (graph->landings.count)
        basis =
            dio_hash(basis, graph->landings.items, (size_t)graph->landings.count * sizeof(Landing));
    DioRect area = area_for(graph);
    if (!graph->chunk_at || basis != graph->basis ||
        memcmp(&area, &graph->area, sizeof area) != 0 || graph->nodes.count > MAX_NODES ||
        graph->spans.count > MAX_NODES || graph->edges.count > MAX_EDGES ||
        graph->searches > INT32_MAX / 2)
        reset(graph, area, basis);
    for (int i = 0; i < graph->chunks.count; i++) {
        NavChunk *chunk = &graph->chunks.items[i];
        ChunkHashes old = chunk->hashes;
        if (now.cells != graph->seen.cells)
            chunk->hashes.cells = hash_cells(graph, chunk);
        if (now.off_grid != graph->seen.off_grid)
            chunk->hashes.off_grid = hash_off_grid(graph, chunk);
        if (chunk->hashes.cells != old.cells || chunk->hashes.off_grid != old.off_grid)
            invalidate_chunk(graph, chunk);
    }
    graph->seen = now;
}

static bool same_agent(Agent a, Agent b) {
    return a.radius == b.radius && a.height == b.height && a.step == b.step && a.level == b.level &&
           a.layers == b.layers && a.mask == b.mask && a.floats == b.floats &&
           a.opens_doors == b.opens_doors && a.steepest == b.steepest && a.keys == b.keys &&
           a.wades == b.wades;
}

static void destroy(NavGraph *graph) {
    if (!graph)
        return;
    dio_spatial_hash_free(&graph->obstacle_index);
    free(graph->obstacles.items);
    free(graph->chunk_at);
    free(graph->chunks.items);
    free(graph->landings.items);
    free(graph->visiting_parts.items);
    free(graph->nodes.items);
    free(graph->edges.items);
    free(graph->crossings.items);
    free(graph->starts.items);
    free(graph->queued.items);
    free(graph->spans.items);
    free(graph->ground.items);
    for (int i = 0; i < FLOOD_BUCKETS; i++)
        free(graph->buckets[i].items);
    free(graph);
}

NavGraph *dio_nav_graph_for(DioScene *scene, Agent agent, Traffic traffic) {
    NavGraph **graphs = scene->nav_graphs;
    int at = 0;
    while (at < MAX_NAV_GRAPHS - 1 && graphs[at] && !same_agent(graphs[at]->agent, agent))
        at++;
    if (!graphs[at] || !same_agent(graphs[at]->agent, agent)) {
        NavGraph *fresh = dio_allocate(1, sizeof *fresh, NULL);
        if (!scene_allocated(scene, fresh))
            return NULL;
        *fresh = (NavGraph){.scene = scene, .agent = agent};
        destroy(graphs[at]);
        graphs[at] = fresh;
    }
    NavGraph *graph = graphs[at];
    for (; at > 0; at--)
        graphs[at] = graphs[at - 1];
    graphs[0] = graph;
    graph->traffic = traffic;
    refresh(graph);
    return scene->out_of_memory ? NULL : graph;
}

void dio_nav_graphs_clear(DioScene *scene) {
    for (int i = 0; i < MAX_NAV_GRAPHS; i++) {
        destroy(scene->nav_graphs[i]);
        scene->nav_graphs[i] = NULL;
    }
}
