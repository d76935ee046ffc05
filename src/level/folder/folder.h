// The level folder format, which docs/levels.md describes.
#pragma once

#include "level/folder/table.h"
#include "level/plans.h"

// What one table defines.
typedef struct Catalog {
    const char *file;
    Names entries;
    bool lost; // the file could not be read, so nothing in it is called unknown
} Catalog;

// A tile whose top or side waits until every tile is known.
typedef struct LinkedTile {
    TilePlan plan;
    DioId id;
    FilePlace place;
} LinkedTile;

enum { MAX_SHARED = 8 };

typedef struct Folder {
    Loader *loader;
    LevelBuilder *builder;
    const char *path;
    const char *table_folder;       // of the table that is being read, which its paths count from
    const char *shared[MAX_SHARED]; // the folders whose tables come before its own
    int shared_count;
    uint64_t storeys; // bit N is set if storey N has a map
    ARRAY(LinkedTile) linked;
    Catalog pictures;       // number, in decimal -> ObjectPlan
    Catalog objects;        // code -> ObjectPlan
    Catalog lights;         // code -> LightPlan
    const char *floor_code; // from the settings, until the tiles are known
    FilePlace floor_place;
    bool floor_given;
    DioId floor; // the default one, or 0 for none
} Folder;

void dio_read_folder(LevelBuilder *builder, const char *path);

// The path of one of the folder's files, or NULL if it has none of that name.
const char *dio_folder_file(Folder *folder, const char *name);

// Whether a level folder reads a file of this name.
bool dio_is_folder_file(const char *name);

// Whether a folder holds a level, even a faulty one, and not just tables for levels to share.
bool dio_is_level_folder(const char *path);

bool dio_has_tables(const char *path);

// Finds which storeys have maps, and warns of files whose names are nearly right.
void dio_survey_folder(Folder *folder);

// An entry, or NULL after reporting that `name`, which is a code or a number, is unknown.
const void *dio_look_up(Loader *loader, const Catalog *catalog, const char *what, const char *name);

// These read parts of a row, from the field at `index` on.
Picture *dio_read_picture(Folder *folder, Table *table, int index);    // texture[,mask]
ObjectPlan dio_read_numbered(Folder *folder, Table *table, int index); // [number]
ObjectPlan dio_read_object(Folder *folder, Table *table, int index);   // type[,number]
LightPlan dio_read_light(Table *table, int index); // r,g,b,colored,global[,radius]

// ---- Maps (maps.c)

typedef struct Map {
    const char *path;
    Text text;
    ARRAY(FileLine) rows;
    int width; // 0 if the map could not be read
} Map;

// Reads a map and checks its shape. Close it whatever happens.
Map dio_map_open(Loader *loader, const char *path);
void dio_map_close(Map *map);

// Fills the grid from the wall map, which may be unread, and from the folder's other maps.
void dio_read_maps(Folder *folder, const Map *walls);

// Grass is added only when a cell needs it.
DioId dio_default_floor(Folder *folder);

// ---- Settings (settings.c) and shapes (shapes.c)

// Gives the name of a setting that a Tiled map may have too, as kept text, or NULL past the last.
const char *dio_setting_name(Loader *loader, int setting);

// Reads the table's current row, and returns which setting that is, or -1. A wrong value changes
// nothing.
int dio_read_setting(Folder *folder, Table *table);

// Finds the tile that the setting `floor` named, once there are tiles.
void dio_find_default_floor(Folder *folder);

void dio_read_settings(Folder *folder, Table *table);
void dio_read_shapes(Folder *folder, Table *table);
