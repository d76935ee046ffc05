#include "level/formats.h"

#include "level/json.h"

static const char ldtk[] =
    "this is a file of LDtk, which is not read: turn on 'Save Tiled TMX files' in its project's "
    "settings, and load a .tmx that it then writes";
static const char ogmo[] =
    "this is a file of Ogmo Editor, which is not read: rebuild the level in Tiled, as .tmx or .tmj";
static const char tileset[] = "this is a Tiled tileset: load a map that uses it (.tmx or .tmj)";
static const char object[] = "this is a Tiled template: load a map that uses it (.tmx or .tmj)";
static const char export[] =
    "this may be an export from Tiled, which is not read: load the map itself (.tmx or .tmj)";
static const char godot[] =
    "this is a scene of Godot, which is not read: rebuild its tile map in Tiled, as .tmx or .tmj";
static const char solid[] =
    "this is a 3D editor's level, which is not read: draw its plan in Tiled "
    "(.tmx or .tmj), or list its walls in a level folder's shapes.txt";

const char *dio_why_not_a_level(const char *path) {
    static const char *const formats[][2] = {
        {".ldtk", ldtk},
        {".ldtkl", ldtk},
        {".ogmo", ogmo},
        {".oel", ogmo},
        {".oep", ogmo},
        {".tsx", tileset},
        {".tsj", tileset},
        {".tx", object},
        {".tj", object},
        {".world", "this is a Tiled world, which is not read: load each of its maps as a level"},
        {".tiled-project", "this is a Tiled project: load one of its maps (.tmx or .tmj)"},
        {".lua", export},
        {".js", export},
        {".csv", export},
        {".tbin", "this is a tIDE map, which is not read: open it in Tiled, with its tBIN plugin, "
                  "and save it as .tmx"},
        {".gz", "this is packed with gzip: unpack it, and load the map inside (.tmx or .tmj)"},
        {".pyxel", "this is a Pyxel Edit document, which is not read: export its tileset as PNG, "
                   "and paint the map with that in Tiled"},
        {".tscn", godot},
        {".scn", godot},
        {".wad", solid},
        {".map", solid},
        {".bsp", solid},
        {".txt", "a level is a folder, or a Tiled map (.tmx or .tmj): if this is one of a level's "
                 "files, give the folder that holds it"},
    };
    for (int i = 0; i < COUNT_OF(formats); i++)
        if (dio_has_extension(path, formats[i][0]))
            return formats[i][1];
    return "a level is a folder, or a Tiled map (.tmx or .tmj)";
}

const char *dio_why_not_a_map(const cJSON *root) {
    if (json_member(root, "__header__") || json_member(root, "defs") ||
        json_member(root, "layerInstances"))
        return ldtk;
    return json_member(root, "ogmoVersion") ? ogmo : NULL;
}
