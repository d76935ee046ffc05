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
};

static void read_value(Folder *folder, Table *table, Setting setting, DioWorldSettings *world,
                       Viewpoint *viewpoint) {
    Loader *loader = folder->loader;
    int view = DIO_VIEW_FIRST;
    switch (setting) {
    case BACKGROUND:
        world->background = dio_picture_texture(loader, dio_read_picture(folder, table, 1));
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
    return setting < SETTING_COUNT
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
    DioId floor = 0;
    int faults = folder->loader->faults;
    if (setting != FLOOR)
        read_value(folder, table, (Setting)setting, &settings, &viewpoint);
    else if (!dio_is_word(table->fields[1], "none"))
        floor = dio_find_tile(folder->builder, table->fields[1]);
    if (folder->loader->faults != faults)
        return setting;
    dio_world_set_settings(level->world, &settings);
    level->viewpoint = viewpoint;
    folder->builder->ambient_given |= setting == AMBIENT;
    if (setting == FLOOR) {
        folder->floor = floor;
        folder->floor_given = true;
    }
    return setting;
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
        if (lines[setting])
            dio_report(folder->loader, "%s is already set on line %d", table->fields[0],
                       lines[setting]);
        lines[setting] = folder->loader->place.line;
    }
    folder->builder->level->properties = dio_take_properties(&game, (PropertyList){0});
}
