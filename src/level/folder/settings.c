// level.txt: a setting a row.
#include "base/maths.h"
#include "level/folder/folder.h"

#include <string.h>

typedef enum Setting {
    BACKGROUND,
    BACKGROUND_COLOR,
    AMBIENT,
    FOG,
    FLOOR,
    TEXELS,
    WALL_SHADING,
    MIPMAPS,
    VIEW,
    FOV,
    ROOM_ANGLE,
    ROOM_CENTER,
    ROOM_ZOOM,
    ROOM_SQUASH,
    BACKGROUND_REPEAT,
    STOREY_HEIGHT,
    TABLES,
    SETTING_COUNT
} Setting;

static const char *const forms[SETTING_COUNT] = {
    [BACKGROUND] = "background,file",
    [BACKGROUND_COLOR] = "background_color,r,g,b",
    [AMBIENT] = "ambient,r,g,b",
    [FOG] = "fog,r,g,b,distance",
    [FLOOR] = "floor,char",
    [TEXELS] = "texels,pixels",
    [WALL_SHADING] = "wall_shading,amount",
    [MIPMAPS] = "mipmaps,switch",
    [VIEW] = "view,view",
    [FOV] = "fov,degrees",
    [ROOM_ANGLE] = "room_angle,degrees",
    [ROOM_CENTER] = "room_center,x,y,z",
    [ROOM_ZOOM] = "room_zoom,pixels",
    [ROOM_SQUASH] = "room_squash,scale",
    [BACKGROUND_REPEAT] = "background_repeat,times",
    [STOREY_HEIGHT] = "storey_height,height",
    [TABLES] = "tables,folder",
};

static void read_shared_folder(Folder *folder, Table *table) {
    Loader *loader = folder->loader;
    const char *path = dio_find_path(loader, folder->path, table->fields[1]);
    PathKind kind = dio_path_kind(path);
    size_t length = strlen(path);
    dio_note_wanted(loader, dio_keep_text(loader, "%s%s*.txt", path,
                                          length && path[length - 1] == '/' ? "" : "/"));
    DioError error = {0};
    if (folder->shared_count == MAX_SHARED)
        dio_set_error(&error, DIO_ERROR_LIMIT, "a level shares the tables of at most %d folders",
                      MAX_SHARED);
    else if (kind != PATH_FOLDER)
        dio_set_error(&error, DIO_ERROR_FILE, "%s: %s", path,
                      kind == PATH_FILE ? "name the folder that holds this table, not the file"
                                        : "no such folder");
    else if (!dio_has_tables(path))
        dio_set_error(&error, DIO_ERROR_FILE,
                      "%s has no tile.txt, obj.txt, obj.map.txt or lights.txt to share", path);
    if (error.code == DIO_OK) {
        folder->shared[folder->shared_count++] = path;
        return;
    }
    dio_explain_missing(loader, path, &error);
    dio_report_error(loader, &error);
    folder->builder->tiles_lost = true;
    folder->pictures.lost = folder->objects.lost = folder->lights.lost = true;
}

static void read_value(Folder *folder, Table *table, Setting setting, DioWorldSettings *world,
                       Viewpoint *viewpoint) {
    Loader *loader = folder->loader;
    int view = DIO_VIEW_FIRST;
    switch (setting) {
    case BACKGROUND:
        world->background = dio_picture_texture(loader, dio_read_picture(folder, table, 1));
        break;
    case BACKGROUND_REPEAT:
        world->background_repeat = (int)dio_table_number(table, 1, WHOLE(1, 64), 1);
        break;
    case FLOOR:
        folder->floor_code = table->fields[1];
        folder->floor_place = loader->place;
        break;
    case STOREY_HEIGHT:
        folder->builder->storey_height = dio_table_number(table, 1, STOREY_HEIGHTS, 1);
        dio_reach_storey(folder->builder, 1);
        break;
    case TABLES:
        read_shared_folder(folder, table);
        break;
    case BACKGROUND_COLOR:
        world->background_color = dio_table_color(table, 1);
        break;
    case AMBIENT:
        world->ambient = dio_table_color(table, 1);
        break;
    case FOG:
        world->fog_color = dio_table_color(table, 1);
        world->fog_distance = dio_table_number(table, 4, FROM_ZERO, 0);
        break;
    case TEXELS:
        world->texels = dio_table_number(table, 1, (Range){1, 1e6f, false}, world->texels);
        break;
    case WALL_SHADING:
        world->wall_shading = dio_table_number(table, 1, FRACTION, 0);
        break;
    case MIPMAPS:
        world->mipmaps = dio_table_switch(table, 1);
        break;
    case VIEW:
        viewpoint->view_given =
            dio_parse_choice(loader, "view", table->fields[1], "first, room", &view);
        viewpoint->view = (DioView)view;
        break;
    case FOV:
        viewpoint->fov = dio_table_number(table, 1, (Range){1, 179, false}, 0);
        break;
    case ROOM_ANGLE:
        viewpoint->room_angle = dio_table_number(table, 1, ANY_NUMBER, 0);
        break;
    case ROOM_CENTER:
        viewpoint->room_center = vec3_at(dio_table_point(table, 1), 0);
        viewpoint->room_center.z = dio_table_number(table, 3, ANY_NUMBER, 0);
        break;
    case ROOM_ZOOM:
        viewpoint->room_zoom = dio_table_number(table, 1, ABOVE_ZERO, 0);
        break;
    default:
        viewpoint->room_squash = dio_table_number(table, 1, (Range){1e-6f, 16, false}, 0);
    }
}

const char *dio_setting_name(Loader *loader, int setting) {
    return setting < TABLES
               ? dio_keep_text(loader, "%.*s", (int)strcspn(forms[setting], ","), forms[setting])
               : NULL;
}

int dio_read_setting(Folder *folder, Table *table) {
    int setting = dio_table_choose(table, "setting", forms, SETTING_COUNT);
    if (setting < 0 || !dio_table_expect(table, forms[setting]))
        return -1;
    DioLevel *level = folder->builder->level;
    DioWorldSettings settings = dio_world_settings(level->world);
    Viewpoint viewpoint = level->viewpoint;
    int faults = folder->loader->faults;
    read_value(folder, table, (Setting)setting, &settings, &viewpoint);
    if (folder->loader->faults != faults)
        return setting;
    dio_world_set_settings(level->world, &settings);
    level->viewpoint = viewpoint;
    folder->builder->ambient_given |= setting == AMBIENT;
    return setting;
}

void dio_find_default_floor(Folder *folder) {
    if (!folder->floor_code)
        return;
    folder->loader->place = folder->floor_place;
    bool none = dio_is_word(folder->floor_code, "none");
    folder->floor = none ? 0 : dio_find_tile(folder->builder, folder->floor_code);
    folder->floor_given = none || folder->floor;
    folder->floor_code = NULL;
}

// A row "game.KEY,value" is for the game. False for any other.
static bool read_game_row(Table *table, Keys *game) {
    if (!dio_starts_with_word(table->fields[0], "game.", strlen("game.")))
        return false;
    if (dio_table_expect(table, "game.KEY,value"))
        dio_keys_add(game, (KeyValue){.name = table->fields[0], .value = table->fields[1]});
    return true;
}

void dio_read_settings(Folder *folder, Table *table) {
    int lines[SETTING_COUNT] = {0};
    Keys game;
    dio_keys_clear(&game, folder->loader);
    while (dio_table_next(table)) {
        int setting = read_game_row(table, &game) ? -1 : dio_read_setting(folder, table);
        if (setting < 0)
            continue;
        if (lines[setting] && setting != TABLES)
            dio_report(folder->loader, "%s is already set on line %d", table->fields[0],
                       lines[setting]);
        lines[setting] = folder->loader->place.line;
    }
    folder->builder->level->properties = dio_take_properties(&game, (PropertyList){0});
}
