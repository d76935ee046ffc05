// The maps of a level folder: a character a cell.
#include "base/maths.h"
#include "level/folder/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// The world mends its index after each change, so cells are set many rows at a time.
enum { BAND_ROWS = 64 };

// A slash is a code and a space is not, so a comment is known by the space before or within it.
static void cut_comment(char *row) {
    if (!strchr(row, '/'))
        return;
    char *space = strpbrk(row, " \t"), *mark = space ? space + dio_leading_space(space) : NULL;
    while (mark && strncmp(mark, "//", 2) != 0)
        mark = mark > row ? mark - 1 : NULL;
    if (mark) {
        *mark = 0;
        dio_trim_end(row);
    }
}

// The next row, without its comment or the `indent` bytes of space before it.
static bool next_row(Loader *loader, Map *map, FileLine *line, size_t *indent) {
    while (dio_text_next(loader, &map->text, line)) {
        *indent = dio_leading_space(line->text);
        line->text += *indent;
        cut_comment(line->text);
        if (*line->text)
            return true;
    }
    return false;
}

// The width is that of most rows, so that the odd row is blamed, even if it is the first.
static bool measure(Loader *loader, Map *map) {
    uint16_t widths[DIO_MAX_MAP_SIZE], votes[DIO_MAX_MAP_SIZE + 1] = {0};
    uint16_t indents[DIO_MAX_MAP_SIZE];
    int width = 0, height = 0;
    size_t indent;
    for (FileLine line; next_row(loader, map, &line, &indent); height++) {
        loader->place.line = line.number;
        int own = dio_count_characters(line.text);
        if (own > DIO_MAX_MAP_SIZE || height == DIO_MAX_MAP_SIZE)
            return dio_past_limit(loader, "the map is past the limit of %d x %d cells",
                                  DIO_MAX_MAP_SIZE, DIO_MAX_MAP_SIZE);
        if (!dio_allocated(loader, array_push(&map->rows, line)))
            return false;
        widths[height] = (uint16_t)own;
        indents[height] = (uint16_t)indent;
        if (++votes[own] > votes[width] || (votes[own] == votes[width] && own > width))
            width = own;
    }
    loader->place.line = 1;
    if (width == 0)
        return dio_problem(loader, "the map is empty");
    for (int row = 0; row < height; row++) {
        dio_text_visit(loader, map->rows.items[row]);
        if (widths[row] < width && widths[row] + indents[row] == width)
            dio_report(loader, "column 1 is a space: write '.' for an empty cell");
        else if (widths[row] != width)
            dio_report(loader, "this row is too %s: it has %d cells, but the map is %d wide",
                       widths[row] < width ? "short" : "long", widths[row], width);
    }
    loader->muted = false;
    map->width = width;
    return true;
}

Map dio_map_open(Loader *loader, const char *path) {
    Map map = {.path = path};
    if (dio_text_open(loader, path, &map.text))
        measure(loader, &map);
    return map;
}

void dio_map_close(Map *map) {
    free(map->text.bytes);
    free(map->rows.items);
}

// Turns a map's rows into what their codes stand for.
typedef struct RowDecoder {
    Loader *loader;
    const Catalog *catalog;
    const void *ascii[128];                // the catalog's entries, for speed
    const void *entries[DIO_MAX_MAP_SIZE]; // of the last row; NULL for '.' or what is unknown
} RowDecoder;

static void report_unknown(const RowDecoder *decoder, const char *code, int column) {
    if (dio_leading_space(code))
        dio_report(decoder->loader, "column %d is a space: write '.' for an empty cell",
                   column + 1);
    else
        dio_report(decoder->loader, "unknown code '%s' in column %d: it is not in %s", code,
                   column + 1, decoder->catalog->file);
}

static void decode_row(RowDecoder *decoder, FileLine line, int width) {
    dio_text_visit(decoder->loader, line);
    const char *next = line.text;
    for (int column = 0; column < width; column++) {
        const void *entry = (*next & 0x80) ? NULL : decoder->ascii[(int)*next];
        if (entry || *next == '.') {
            next++;
        } else if (*next && !dio_loader_stopped(decoder->loader)) {
            char code[5] = {0};
            size_t size = (size_t)character_size(*next);
            memcpy(code, next, size);
            entry = dio_names_get(&decoder->catalog->entries, code);
            if (!entry && !decoder->catalog->lost && strstr(line.text, code) == next) // once a row
                report_unknown(decoder, code, column);
            next += size;
        }
        decoder->entries[column] = entry;
    }
}

// What a map places: a layer of tiles, or things that stand on the floor.
typedef enum Content {
    WALLS = DIO_LAYER_WALL,
    FLOORS = DIO_LAYER_FLOOR,
    CEILINGS = DIO_LAYER_CEILING,
    OBJECTS,
    LIGHTS
} Content;

static void place_things(Folder *folder, const RowDecoder *decoder, Content content, int storey,
                         int row, int width) {
    for (int column = 0; column < width && !folder->builder->full; column++) {
        const void *plan = decoder->entries[column];
        if (!plan)
            continue;
        DioVec2 center = {(float)column + 0.5f, (float)row + 0.5f};
        DioVec3 at =
            vec3_at(center, dio_floor_height(folder->builder->level->world, storey, center));
        if (content == OBJECTS)
            dio_place_object(folder->builder, plan, at);
        else
            dio_place_light(folder->builder, plan, at);
    }
}

DioId dio_default_floor(Folder *folder) {
    if (!folder->floor_given) {
        TilePlan grass = {.tile = dio_tile(dio_grass(folder->builder))};
        folder->floor = dio_place_tile(folder->builder, &grass, NULL);
        folder->floor_given = true;
    }
    return folder->floor;
}

static void place_rows(Folder *folder, const Map *map, Content content, int storey,
                       RowDecoder *decoder, DioId *band) {
    bool grounded = content == FLOORS && storey == 1;
    for (int row = 0; row < map->rows.count && !dio_loader_stopped(folder->loader); row++) {
        decode_row(decoder, map->rows.items[row], map->width);
        if (content >= OBJECTS) {
            place_things(folder, decoder, content, storey, row, map->width);
            continue;
        }
        DioId *cells = band + (ptrdiff_t)(row % BAND_ROWS) * map->width;
        for (int column = 0; column < map->width; column++) {
            const DioId *tile = decoder->entries[column];
            cells[column] = tile ? *tile : grounded ? dio_default_floor(folder) : 0;
        }
        int filled = row % BAND_ROWS + 1;
        if (filled == BAND_ROWS || row == map->rows.count - 1)
            dio_storey_set_cells(folder->builder->level->world, storey, (DioLayer)content,
                                 (DioRect){0, row + 1 - filled, map->width, filled}, band);
    }
}

static void place_map(Folder *folder, const Map *map, Content content, int storey) {
    Loader *loader = folder->loader;
    const Catalog tiles = {"tile.txt", folder->builder->level->tiles, folder->builder->tiles_lost};
    RowDecoder *decoder = malloc(sizeof *decoder);
    DioId *band = malloc((size_t)map->width * BAND_ROWS * sizeof *band);
    if (decoder && band) {
        decoder->loader = loader;
        decoder->catalog = content == OBJECTS  ? &folder->objects
                           : content == LIGHTS ? &folder->lights
                                               : &tiles;
        for (int i = 0; i < COUNT_OF(decoder->ascii); i++)
            decoder->ascii[i] = dio_names_get(&decoder->catalog->entries, (char[]){(char)i, 0});
        place_rows(folder, map, content, storey, decoder, band);
    } else {
        dio_allocated(loader, false);
    }
    free(decoder);
    free(band);
}

static void check_size(Loader *loader, const Map *map, const Map *walls) {
    bool same_width = map->width == walls->width;
    if (walls->path && (!walls->width || (same_width && map->rows.count == walls->rows.count)))
        return;
    int odd_row = same_width ? min_i(map->rows.count - 1, walls->rows.count) : 0;
    loader->place.line = map->rows.items[odd_row].number;
    if (walls->path)
        dio_report(loader, "this map is %d x %d cells, but map.wall.txt sets the size to %d x %d",
                   map->width, map->rows.count, walls->width, walls->rows.count);
    else
        dio_report(loader, "this map needs a map.wall.txt, which sets the size");
}

// False if the folder has no such map.
static bool read_map(Folder *folder, const Map *walls, Content content, int storey) {
    static const char *const words[] = {[WALLS] = "wall",
                                        [FLOORS] = "floor",
                                        [CEILINGS] = "ceil",
                                        [OBJECTS] = "obj",
                                        [LIGHTS] = "lights"};
    Loader *loader = folder->loader;
    if (storey > 1 && !(folder->storeys >> storey & 1))
        return false;
    char name[64];
    (void)snprintf(name, sizeof name, "map.%s%s%s.txt", words[content], storey > 1 ? "." : "",
                   storey > 1 ? dio_digits(storey).text : "");
    const char *path = dio_folder_file(folder, name);
    if (!path)
        return false;
    Map map = dio_map_open(loader, path);
    if (map.width && dio_reach_storey(folder->builder, storey)) {
        check_size(loader, &map, walls);
        place_map(folder, &map, content, storey);
    }
    dio_map_close(&map);
    return true;
}

void dio_read_maps(Folder *folder, const Map *walls) {
    dio_loader_enter(folder->loader, walls->path);
    if (walls->width)
        place_map(folder, walls, WALLS, 1);
    for (int storey = 1; storey <= DIO_MAX_STOREYS; storey++) {
        if (storey > 1)
            read_map(folder, walls, WALLS, storey);
        bool floored = read_map(folder, walls, FLOORS, storey);
        if (!floored && storey == 1 && walls->width)
            dio_cells_fill(folder->builder->level->world, DIO_LAYER_FLOOR,
                           (DioRect){0, 0, walls->width, walls->rows.count},
                           dio_default_floor(folder));
        if (floored || storey == 1)
            dio_join_ramps(folder->builder, storey);
        read_map(folder, walls, CEILINGS, storey);
    }
    // These come last, as a light may reach into the storey above its own.
    for (int storey = 1; storey <= DIO_MAX_STOREYS; storey++) {
        read_map(folder, walls, OBJECTS, storey);
        read_map(folder, walls, LIGHTS, storey);
    }
}
