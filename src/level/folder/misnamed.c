// Files that a level folder holds in vain, as their names are nearly right.
#include "base/spelling.h"
#include "level/folder/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_NAME = 64 };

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

bool dio_is_folder_file(const char *name) {
    for (int i = 0; i < COUNT_OF(file_names); i++)
        if (dio_is_word(name, file_names[i]))
            return true;
    return false;
}

// The file that a name was meant for, or NULL.
static const char *meant_file(const char *name) {
    const char *meant = NULL;
    for (int i = 0, best = 0; i < COUNT_OF(file_names); i++) {
        int fit = fit_of(name, file_names[i]);
        meant = fit > best ? file_names[i] : meant;
        best = fit > best ? fit : best;
    }
    return meant;
}

static void consider(const char *name, void *user) {
    Folder *folder = user;
    const char *meant = *name != '.' && !dio_is_folder_file(name) ? meant_file(name) : NULL;
    bool doubled = meant && dio_folder_file(folder, meant);
    // A spreadsheet beside the right file is its source.
    if (!meant || (doubled && !dio_has_extension(name, ".txt")))
        return;
    Loader *loader = folder->loader;
    loader->place = (FilePlace){dio_find_path(loader, folder->path, name), 1};
    if (dio_path_kind(loader->place.file) != PATH_FILE)
        return;
    if (doubled)
        dio_warn(loader, "this file is not read, and %s is", meant);
    else
        dio_warn(loader, "this file is not read: did you mean to name it %s?", meant);
}

void dio_warn_of_misnamed_files(Folder *folder) {
    dio_folder_list(folder->path, consider, folder);
}
