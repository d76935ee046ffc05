// The names of a level folder's files, and of those that it holds in vain, as they are nearly
// right.
#include "base/spelling.h"
#include "level/folder/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 64 };

enum {
    TABLE_COUNT = 4,
    FIRST_MAP = 6
}; // among these names, the tables that can be shared are first

static const char *const file_names[] = {
    "tile.txt",     "obj.txt",       "obj.map.txt",  "lights.txt",  "level.txt",     "shapes.txt",
    "map.wall.txt", "map.floor.txt", "map.ceil.txt", "map.obj.txt", "map.lights.txt"};

// The word of those names that `written` stands for, or NULL. What a text editor or a spreadsheet
// puts at the end of a name gives "".
static const char *meaning_of(const char *written) {
    static const char *const words[][2] = {
        {"map", "map"},      {"wall", "wall"},     {"floor", "floor"}, {"ceil", "ceil"},
        {"ceiling", "ceil"}, {"obj", "obj"},       {"object", "obj"},  {"lights", "lights"},
        {"tile", "tile"},    {"shapes", "shapes"}, {"level", "level"}, {"settings", "level"},
        {"txt", ""},         {"text", ""},         {"tex", ""},        {"csv", ""},
        {"tsv", ""},         {"rtf", ""},          {"xlsx", ""},       {"ods", ""}};
    for (int i = 0; i < COUNT_OF(words); i++)
        if (dio_is_word(written, words[i][0]) || dio_is_near(written, words[i][0]))
            return words[i][1];
    return NULL;
}

// The words of a name, two at most. False if it has more, or one that no file's name has.
static bool read_words(const char *name, const char *words[2]) {
    static const char gaps[] = "._- ";
    int count = 0;
    words[0] = words[1] = "";
    for (size_t length; (length = strcspn(name += strspn(name, gaps), gaps)); name += length) {
        char written[MAX_NAME];
        snprintf(written, sizeof written, "%.*s", (int)length, name);
        const char *word = meaning_of(written);
        if (!word || (*word && count == 2))
            return false;
        if (*word)
            words[count++] = word;
    }
    return count > 0;
}

// How well a name fits one that is read: 0 not at all, and 2 word for word.
static int fit_of(const char *name, const char *known) {
    const char *own[2], *wanted[2];
    if (!read_words(name, own) || !read_words(known, wanted))
        return !strpbrk(name, "0123456789") && dio_has_extension(name, ".txt") &&
               dio_is_near(name, known);
    if (strcmp(own[0], wanted[0]) == 0 && strcmp(own[1], wanted[1]) == 0)
        return 2;
    return strcmp(own[0], wanted[1]) == 0 && (!*own[1] || strcmp(own[1], wanted[0]) == 0);
}

typedef struct FolderFile {
    int index;  // among `file_names`, or -1 for none
    int storey; // of a map
} FolderFile;

typedef struct FileName {
    char text[MAX_NAME];
} FileName;

static FileName name_of(FolderFile file) {
    FileName name;
    const char *plain = file_names[file.index];
    if (file.storey > 1)
        snprintf(name.text, sizeof name.text, "%.*s%d.txt", (int)(strlen(plain) - strlen("txt")),
                 plain, file.storey);
    else
        snprintf(name.text, sizeof name.text, "%s", plain);
    return name;
}

// The file that a name is, or was meant for. A number in it is taken for a storey.
static FolderFile meant_file(const char *name) {
    static const char digits[] = "0123456789";
    size_t before = strcspn(name, digits), length = strspn(name + before, digits);
    FolderFile meant = {-1, length ? (int)strtol(name + before, NULL, 10) : 1};
    if (*name == '.' || length > 2 || meant.storey < 1 || strlen(name) >= MAX_NAME)
        return meant;
    for (int i = 0; i < COUNT_OF(file_names); i++)
        if (dio_is_word(name, file_names[i]))
            return (FolderFile){i, 1};
    char plain[MAX_NAME + 1];
    snprintf(plain, sizeof plain, "%.*s%s%s", (int)before, name, length ? "." : "",
             name + before + length);
    for (int i = length ? FIRST_MAP : 0, best = 0; i < COUNT_OF(file_names); i++) {
        int fit = fit_of(plain, file_names[i]);
        meant.index = fit > best ? i : meant.index;
        best = fit > best ? fit : best;
    }
    return meant;
}

static bool is_read(const char *name, FolderFile file) {
    return file.index >= 0 && file.storey <= DIO_MAX_STOREYS &&
           dio_is_word(name, name_of(file).text);
}

bool dio_is_folder_file(const char *name) {
    return is_read(name, meant_file(name));
}

typedef struct FolderContents {
    bool tables, tiles, walls, settings, shapes;
    bool own_files; // that no level can share, even misnamed ones
} FolderContents;

static void note_content(const char *name, void *user) {
    FolderContents *contents = user;
    FolderFile file = meant_file(name);
    contents->tables |= file.index < TABLE_COUNT && is_read(name, file);
    contents->tiles |= dio_is_word(name, "tile.txt");
    contents->walls |= dio_is_word(name, "map.wall.txt");
    contents->settings |= dio_is_word(name, "level.txt");
    contents->shapes |= dio_is_word(name, "shapes.txt");
    contents->own_files |= file.index >= TABLE_COUNT;
}

bool dio_is_level_folder(const char *path) {
    FolderContents has = {0};
    dio_folder_list(path, note_content, &has);
    return has.walls || (has.tiles && has.own_files) || (has.settings && has.shapes);
}

bool dio_has_tables(const char *path) {
    FolderContents has = {0};
    dio_folder_list(path, note_content, &has);
    return has.tables;
}

static void consider(const char *name, void *user) {
    Folder *folder = user;
    FolderFile file = meant_file(name);
    if (is_read(name, file))
        folder->storeys |= (uint64_t)1 << file.storey;
    if (file.index < 0 || is_read(name, file))
        return;
    FileName meant = name_of(file);
    bool too_high = file.storey > DIO_MAX_STOREYS;
    bool doubled = !too_high && dio_folder_file(folder, meant.text);
    // A spreadsheet beside the right file is its source.
    if (doubled && !dio_has_extension(name, ".txt"))
        return;
    Loader *loader = folder->loader;
    loader->place = (FilePlace){dio_find_path(loader, folder->path, name), 1};
    if (dio_path_kind(loader->place.file) != PATH_FILE)
        return;
    if (too_high)
        dio_warn(loader, "this file is not read: a level has at most %d storeys", DIO_MAX_STOREYS);
    else if (doubled)
        dio_warn(loader, "this file is not read, and %s is", meant.text);
    else
        dio_warn(loader, "this file is not read: did you mean to name it %s?", meant.text);
}

void dio_survey_folder(Folder *folder) {
    dio_folder_list(folder->path, consider, folder);
}
