// Custom properties as the level folder's keys, and as the game's own.
#include "asset/image.h"
#include "level/text.h"
#include "level/tiled/map.h"

#include <stdio.h>
#include <string.h>

static const char game_prefix[] = "game.";
static const char left_to_game[] =
    "It is left to the game: if you meant that, put 'game.' before the property's name";

static bool is_one_of(const char *name, const char *const *words) {
    while (*words && !dio_is_word(name, *words))
        words++;
    return *words;
}

static bool is_for_game(const char *name) {
    return dio_starts_with_word(name, game_prefix, strlen(game_prefix));
}

// ---- Pictures

// A tile is named by its code, or by an image file.
static bool names_tile_file(const char *name, const char *value) {
    static const char *const keys[] = {"top",   "side", "north", "east",
                                       "south", "west", "floor", NULL};
    return is_one_of(name, keys) && strchr(value, '.');
}

static bool names_picture(const char *name, const char *value) {
    static const char *const keys[] = {"texture", "mask", "background", NULL};
    return is_one_of(name, keys) || names_tile_file(name, value);
}

// Some of these are not read, and get an error that says how to convert them.
static bool has_picture_extension(const char *path) {
    static const char *const extensions[] = {".png",  ".jpg",  ".jpeg",     ".bmp",  ".gif", ".tga",
                                             ".json", ".ase",  ".aseprite", ".webp", ".svg", ".psd",
                                             ".tif",  ".tiff", ".xcf",      NULL};
    const char *dot = strrchr(path, '.');
    return dot && is_one_of(dot, extensions);
}

// What a path in a property turned out to be, which many objects may ask.
typedef struct NamedPicture {
    const char *path;
    bool present; // a picture is there
    bool frames;  // it is a folder or a pattern, as of loose frames
    bool failed;  // to load, and that has been reported
} NamedPicture;

static NamedPicture *look_up(TiledMap *map, const char *folder, const char *name) {
    Loader *loader = map->loader;
    FilePath written;
    (void)snprintf(written.text, sizeof written.text, "%s\n%s", folder, name);
    NamedPicture *known = dio_names_get(&map->named_pictures, written.text);
    if (known)
        return known;
    NamedPicture picture = {.path = dio_find_path(loader, folder, name)};
    PathKind kind = dio_path_kind(picture.path);
    bool by_name = has_picture_extension(name);
    picture.present = kind == PATH_FILE && (by_name || dio_image_measure(picture.path).width > 0);
    picture.frames = kind == PATH_FOLDER ? name[strspn(name, "./")] != 0
                                         : strchr(name, '*') || (by_name && strchr(name, '?'));
    if (kind == PATH_MISSING && by_name)
        dio_note_wanted(loader, picture.path);
    return dio_keep_named(loader, &map->named_pictures, written.text, &picture, sizeof picture);
}

// A picture that is there is the engine's, and so is one that was chosen as a file and has gone.
// Any other text, such as mask=true or background=forest, is the game's.
static void find_picture_path(TiledMap *map, const Property *property, KeyValue *key) {
    Loader *loader = map->loader;
    bool chosen = property->kind == PROPERTY_FILE;
    const char *from = chosen ? map->path : property->place.file;
    const NamedPicture *picture = strlen(key->value) < MAX_PATH_SIZE / 4
                                      ? look_up(map, dio_folder_of(loader, from), key->value)
                                      : NULL;
    if (picture && (picture->present || (chosen && has_picture_extension(key->value)) ||
                    (picture->frames && dio_is_word(key->name, "texture"))))
        key->value = picture->path;
    else
        key->fault = dio_keep_text(loader, "%s must name an image file, and '%.200s' is none",
                                   key->name, key->value);
}

// A picture that is meant and does not load is a problem, which is reported once.
static Picture *load_picture(TiledMap *map, const char *path, const char *mask) {
    Loader *loader = map->loader;
    const char *excuse = dio_excuse(loader, NULL);
    NamedPicture *named = look_up(map, "", path);
    Picture *picture = named && !named->failed ? dio_find_picture(loader, path, mask) : NULL;
    if (named)
        named->failed = !picture;
    dio_excuse(loader, excuse);
    return picture;
}

void dio_tiled_define_file(TiledMap *map, Keys *keys, const char *name) {
    const char *path = dio_take(keys, name);
    if (!path || !names_tile_file(name, path) || dio_names_get(&map->builder->level->tiles, path))
        return;
    Keys none;
    dio_keys_clear(&none, map->loader);
    TilePlan plan = dio_take_tile(map->builder, &none, load_picture(map, path, NULL));
    dio_place_tile(map->builder, &plan, path);
}

Picture *dio_tiled_take_texture(TiledMap *map, Keys *keys, Picture *fallback) {
    const char *mask = dio_take(keys, "mask");
    const char *texture = dio_take(keys, "texture");
    if (mask && !texture) {
        dio_take(keys, "mask"); // to be told at its place
        dio_report(map->loader, "a mask needs a texture property beside it");
    }
    return texture ? load_picture(map, texture, mask) : fallback;
}

// ---- Keys

static const char *without_comment(Loader *loader, const char *text) {
    char *copy = strstr(text, "//") ? dio_keep_text(loader, "%s", text) : NULL;
    char *comment = copy ? dio_find_comment(copy, strlen(copy)) : NULL;
    if (comment)
        *comment = 0;
    return comment ? copy : text;
}

// Tiled writes colours with alpha, and "" for what is unset.
static void add_key(TiledMap *map, const Property *property, Keys *keys) {
    Loader *loader = map->loader;
    const char *text = property->kind == PROPERTY_FILE ? property->value
                                                       : without_comment(loader, property->value);
    KeyValue key = {
        .name = property->name, .value = dio_trimmed(loader, text), .place = property->place};
    DioColor color;
    if (property->kind == PROPERTY_FILE)
        key.origin = map->path;
    // A `move` that refers to an object is put into words by its owner (objects.c).
    if (!*key.value || (property->kind == PROPERTY_OBJECT && dio_is_word(key.name, "move")))
        return;
    if (names_picture(key.name, key.value))
        find_picture_path(map, property, &key);
    else if (*key.value == '#' && dio_scan_hex_color(key.value + 1, &color))
        key.value = dio_keep_text(loader, "#%06x", (unsigned)(color & 0xffffff));
    if (key.value)
        dio_keys_add(keys, key);
}

void dio_tiled_open_keys(TiledMap *map, Properties properties, Keys *keys) {
    enum { COST = 32 }; // of a property, which each key that is taken is compared with
    Loader *loader = map->loader;
    dio_keys_clear(keys, loader);
    keys->place = loader->place;
    keys->shared = true;
    bool affordable = dio_tiled_work(map, (uint64_t)properties.count * COST);
    for (int i = 0; affordable && i < properties.count; i++)
        if (!is_for_game(properties.items[i].name) && properties.items[i].kind != PROPERTY_LIST)
            add_key(map, &properties.items[i], keys);
    dio_excuse(loader, left_to_game);
}

void dio_tiled_close_keys(Keys *keys) {
    Loader *loader = keys->loader;
    dio_excuse(loader, NULL);
    loader->key = NULL;
    for (const KeyValue *key = keys->items; key < keys->items + keys->count; key++) {
        const char *meant = key->taken ? NULL : dio_keys_suggest(keys, key->name);
        loader->place = key->place;
        if (meant)
            dio_warn(loader,
                     "the property '%s' is left to the game: did you mean '%s'? If not, name it "
                     "'game.%s'",
                     key->name, meant, key->name);
    }
    loader->place = keys->place;
}

// ---- For the game

// The engine cannot know whether the game opens such a file, so this is no more than a warning.
static void warn_if_not_packaged(TiledMap *map, const Property *property) {
    Loader *loader = map->loader;
    FilePath path;
    if (!dio_path_resolve(&loader->paths, dio_folder_of(loader, map->path), property->value, &path,
                          NULL))
        return;
    const char *why = dio_path_kind(path.text) == PATH_MISSING
                          ? "is missing"
                          : loader->why_left_out(path.text, loader->user);
    FilePlace place = loader->place;
    loader->place = property->place;
    if (why)
        dio_warn(loader, "the property '%s' names %s, which %s", property->name, path.text, why);
    loader->place = place;
}

// "game.KEY" is KEY, in place of any other of that name.
static Properties without_prefixes(TiledMap *map, Properties properties) {
    int count = 0;
    for (int i = 0; i < properties.count; i++)
        count += is_for_game(properties.items[i].name);
    Property *items =
        count ? dio_keep_new(map->loader, (size_t)properties.count * sizeof *items) : NULL;
    if (!items)
        return properties;
    for (int i = 0, marked = 0, plain = count; i < properties.count; i++) {
        Property property = properties.items[i];
        bool prefixed = is_for_game(property.name);
        property.name += prefixed ? strlen(game_prefix) : 0;
        items[prefixed ? marked++ : plain++] = property;
    }
    return dio_tiled_merge(map, (Properties){items + count, properties.count - count},
                           (Properties){items, count});
}

PropertyList dio_tiled_game_properties(TiledMap *map, Properties properties) {
    Loader *loader = map->loader;
    properties = without_prefixes(map, properties);
    DioProperty *items =
        properties.count ? dio_keep_new(loader, (size_t)properties.count * sizeof *items) : NULL;
    for (int i = 0; items && i < properties.count; i++) {
        const Property *property = &properties.items[i];
        items[i] = (DioProperty){property->name, property->value};
        if (loader->why_left_out && property->kind == PROPERTY_FILE && *property->value &&
            !(names_picture(property->name, property->value) &&
              has_picture_extension(property->value)))
            warn_if_not_packaged(map, property);
    }
    return (PropertyList){items, items ? properties.count : 0};
}
