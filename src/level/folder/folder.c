// A level folder's files in order, and the tables that define its codes.
#include "level/folder/folder.h"

#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NUMBER = 65535 };

static const char *find_file(Loader *loader, const char *folder, const char *name) {
    dio_loader_enter(loader, folder);
    const char *path = dio_find_path(loader, folder, name);
    return dio_path_kind(path) == PATH_MISSING ? NULL : path;
}

const char *dio_folder_file(Folder *folder, const char *name) {
    return find_file(folder->loader, folder->path, name);
}

const void *dio_look_up(Loader *loader, const Catalog *catalog, const char *what,
                        const char *name) {
    const void *entry = dio_names_get(&catalog->entries, name);
    if (!entry && !catalog->lost)
        dio_report(loader, "unknown %s '%s': it is not in %s", what, name, catalog->file);
    return entry;
}

// A number in one spelling, to look it up by. False if it is left out or wrong.
static bool read_number(Table *table, int index, Digits *decimal) {
    int number = (int)dio_table_number(table, index, WHOLE(0, MAX_NUMBER), -1);
    *decimal = dio_digits(number);
    return number >= 0;
}

static bool read_new_number(Table *table, Digits *decimal) {
    if (!read_number(table, 0, decimal))
        return false;
    if (dio_names_get(&table->numbers, decimal->text))
        return dio_problem(table->loader, "number %s is defined twice", decimal->text);
    return dio_keep_named(table->loader, &table->numbers, decimal->text, "", 1);
}

Picture *dio_read_picture(Folder *folder, Table *table, int index) {
    Loader *loader = folder->loader;
    const char *path = dio_find_path(loader, folder->table_folder, dio_table_text(table, index));
    const char *mask = dio_table_text(table, index + 1);
    const char *mask_path = mask ? dio_find_path(loader, folder->table_folder, mask) : NULL;
    if (mask && !strpbrk(mask, "./\\") && dio_path_kind(mask_path) == PATH_MISSING) {
        dio_report(loader,
                   "'%s' is read as a mask, and is no file: a key needs a value, as in %s=1", mask,
                   mask);
        mask_path = NULL;
    }
    return dio_find_picture(loader, path, mask_path);
}

ObjectPlan dio_read_numbered(Folder *folder, Table *table, int index) {
    Digits number;
    const ObjectPlan *plan = NULL;
    if (read_number(table, index, &number))
        plan = dio_look_up(folder->loader, &folder->pictures, "number", number.text);
    return plan ? *plan : dio_object_plan();
}

ObjectPlan dio_read_object(Folder *folder, Table *table, int index) {
    ObjectPlan plan = dio_read_numbered(folder, table, index + 1);
    const char *type = dio_keep_lower_case(folder->loader, table->fields[index]);
    plan.spawn.type = type ? type : "";
    const char *space = strrchr(plan.spawn.type, ' ');
    if (space && !dio_table_text(table, index + 1) &&
        dio_names_get(&folder->pictures.entries, space + 1))
        dio_warn(folder->loader, "'%s' is read as one type: is a '%c' missing before '%s'?",
                 table->fields[index], table->separator, space + 1);
    return plan;
}

LightPlan dio_read_light(Table *table, int index) {
    DioColor color = dio_table_color(table, index);
    bool colored = dio_table_switch(table, index + 3), global = dio_table_switch(table, index + 4);
    float radius = dio_table_number(table, index + 5, ABOVE_ZERO, 8);
    LightPlan plan = dio_light_plan(colored ? color : DIO_WHITE, radius);
    plan.light.casts_shadow = !global;
    return plan;
}

// A row that is wrong still defines its code, so that each use of it is not a problem too.

static void read_tiles(Folder *folder, Table *table) {
    Loader *loader = folder->loader;
    while (dio_table_next(table)) {
        bool whole = dio_table_expect(table, table->columns);
        Digits number;
        read_new_number(table, &number);
        const char *code = dio_table_code(table, 1);
        TilePlan plan = dio_take_tile(folder->builder, &table->keys,
                                      whole ? dio_read_picture(folder, table, 2) : NULL);
        LinkedTile tile = {plan, dio_place_tile(folder->builder, &plan, code), loader->place};
        if (plan.top || plan.side)
            dio_allocated(loader, array_push(&folder->linked, tile));
    }
}

static void link_tiles(Folder *folder) {
    for (int i = 0; i < folder->linked.count; i++) {
        const LinkedTile *tile = &folder->linked.items[i];
        folder->loader->place = tile->place;
        dio_link_tile(folder->builder, tile->id, &tile->plan);
    }
}

static void read_pictures(Folder *folder, Table *table) {
    Loader *loader = folder->loader;
    while (dio_table_next(table)) {
        bool whole = dio_table_expect(table, table->columns);
        Digits number;
        bool numbered = read_new_number(table, &number);
        ObjectPlan plan = dio_object_plan();
        dio_take_picture(&table->keys, whole ? dio_read_picture(folder, table, 1) : NULL, &plan);
        dio_take_object(folder->builder, &table->keys, &plan);
        if (!numbered)
            continue;
        dio_keep_named(loader, &folder->pictures.entries, number.text, &plan, sizeof plan);
        dio_keep_named(loader, &folder->builder->level->pictures, number.text, &plan.sheet,
                       sizeof(DioSheet *));
    }
}

static void read_objects(Folder *folder, Table *table) {
    while (dio_table_next(table)) {
        bool whole = dio_table_expect(table, table->columns);
        const char *code = dio_table_code(table, 0);
        ObjectPlan plan = whole ? dio_read_object(folder, table, 1) : dio_object_plan();
        dio_take_object(folder->builder, &table->keys, &plan);
        if (code)
            dio_keep_named(folder->loader, &folder->objects.entries, code, &plan, sizeof plan);
    }
}

static void read_lights(Folder *folder, Table *table) {
    while (dio_table_next(table)) {
        bool whole = dio_table_expect(table, table->columns);
        const char *code = dio_table_code(table, 0);
        LightPlan plan = whole ? dio_read_light(table, 1) : dio_light_plan(DIO_WHITE, 1);
        dio_take_light(folder->builder, &table->keys, &plan);
        if (code)
            dio_keep_named(folder->loader, &folder->lights.entries, code, &plan, sizeof plan);
    }
}

typedef void TableFn(Folder *folder, Table *table);

// False if the file is there, but could not be read to its end.
static bool read_table(Folder *folder, const char *from, const char *name, const char *form,
                       TableFn *read) {
    const char *path = find_file(folder->loader, from, name);
    Table table;
    if (!path)
        return true;
    if (!dio_table_open(folder->loader, path, form, &table))
        return false;
    folder->table_folder = from;
    read(folder, &table);
    dio_table_close(&table);
    return !dio_loader_stopped(folder->loader);
}

// The shared tables of a name and then the level's own, so that a later row takes a code over.
static bool read_tables(Folder *folder, const char *name, const char *form, TableFn *read) {
    bool whole = true;
    for (int i = 0; i < folder->shared_count; i++)
        whole &= read_table(folder, folder->shared[i], name, form, read);
    return read_table(folder, folder->path, name, form, read) && whole;
}

static bool has_tiles(Folder *folder) {
    bool found = false;
    for (int i = 0; i < folder->shared_count && !found; i++)
        found = find_file(folder->loader, folder->shared[i], "tile.txt");
    return dio_folder_file(folder, "tile.txt") || found;
}

static void read_files(Folder *folder, const Map *walls) {
    Loader *loader = folder->loader;
    LevelBuilder *builder = folder->builder;
    read_table(folder, folder->path, "level.txt", "setting,value", dio_read_settings);
    if (!has_tiles(folder) && !builder->tiles_lost) {
        dio_report(loader, "a level needs a tile.txt");
        builder->tiles_lost = true;
    }
    if (!walls->path && !dio_folder_file(folder, "shapes.txt"))
        dio_report(loader, "a level needs a map.wall.txt or a shapes.txt%s",
                   dio_has_tables(folder->path) && !dio_is_level_folder(folder->path)
                       ? ". If these are tables to share, use a level that names them"
                       : "");

    builder->tiles_lost |=
        !read_tables(folder, "tile.txt", "number,char,texture[,mask]", read_tiles);
    link_tiles(folder);
    dio_find_default_floor(folder);
    folder->pictures.lost |=
        !read_tables(folder, folder->pictures.file, "number,texture[,mask]", read_pictures);
    folder->objects.lost |=
        !read_tables(folder, folder->objects.file, "char,type[,number]", read_objects);
    folder->lights.lost |= !read_tables(folder, folder->lights.file,
                                        "char,r,g,b,colored,global[,radius]", read_lights);
    dio_read_maps(folder, walls);
    read_table(folder, folder->path, "shapes.txt", "shape", dio_read_shapes);
}

void dio_read_folder(LevelBuilder *builder, const char *path) {
    Loader *loader = builder->loader;
    Folder folder = {.loader = loader,
                     .builder = builder,
                     .path = path,
                     .table_folder = path,
                     .pictures.file = "obj.txt",
                     .objects.file = "obj.map.txt",
                     .lights.file = "lights.txt"};
    size_t length = strlen(path);
    dio_note_wanted(loader,
                    dio_keep_text(loader, "%s%s*.txt", path, path[length - 1] == '/' ? "" : "/"));
    dio_survey_folder(&folder);
    // The wall map comes first, as it sets the world's size.
    const char *wall_path = dio_folder_file(&folder, "map.wall.txt");
    Map walls = wall_path ? dio_map_open(loader, wall_path) : (Map){0};
    builder->level->world = dio_world_create(walls.width, walls.width ? walls.rows.count : 0, NULL);
    if (dio_allocated(loader, builder->level->world))
        read_files(&folder, &walls);
    dio_map_close(&walls);
    free(folder.pictures.entries.slots);
    free(folder.objects.entries.slots);
    free(folder.lights.entries.slots);
    free(folder.linked.items);
}
