// `diorama new` writes a starter, with these marks filled in in its sources:
//     @NAME@         the folder's name, cut down to what a game's name allows
//     @SAVES@        that name, and digits that no other game has
//     @TITLE@        the folder's name, within a string of the game's language
//     @ENGINE@       where this program's CMake package is, within a CMake string
//     @DEFINITIONS@  where the definitions for a Lua editor are, as a JSON string
// A game in Lua is a starter's lua/ and data/ in one folder. A game in C is all but its lua/.
#include "cli.h"
#include "host/host.h"
#include "lua/export.h"
#include "starters.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <time.h>

#ifdef _WIN32
#include <direct.h>
#define mkdir(path, mode) _mkdir(path)
#define realpath(path, resolved) _fullpath(resolved, path, 0)
#define lstat stat
#define SEPARATORS "/\\"
#else
#define SEPARATORS "/"
#endif

enum { PATH_SIZE = 4096, NAME_SIZE = 48 };

typedef struct Project {
    const char *folder, *starter;
    bool in_lua;
    const char *title;
    char name[NAME_SIZE], saves[NAME_SIZE + 16];
    char *engine;
} Project;

static bool system_error(const char *path, DioError *error) {
    return fail(error, "%s: %s", path, strerror(errno));
}

// Makes the folders on the way to the last part of a path.
static bool make_parents(char *path, DioError *error) {
    for (char *end = path + 1; (end = strpbrk(end, SEPARATORS)); end++) {
        char separator = *end;
        *end = 0;
        struct stat status;
        bool ok = stat(path, &status) == 0 || mkdir(path, 0777) == 0 || system_error(path, error);
        *end = separator;
        if (!ok)
            return false;
    }
    return true;
}

// ---- Names

static void choose_names(Project *project, uint32_t id) {
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
    char *name = project->name;
    int length = 0;
    for (const char *letter = project->title; *letter && length < NAME_SIZE - 1; letter++)
        if (strchr(allowed, *letter))
            name[length++] = *letter;
        else if (length > 0 && name[length - 1] != '-')
            name[length++] = '-';
    name[length > 0 && name[length - 1] == '-' ? length - 1 : length] = 0;
    bool usable = *name && strcmp(name, "diorama") != 0; // two CMake projects must not share a name
    snprintf(project->saves, sizeof project->saves, "%s-%08x", usable ? name : "game",
             (unsigned)id);
    if (!usable)
        snprintf(name, NAME_SIZE, "game-%08x", (unsigned)id);
}

// Games by different people, or in different folders, often have one name.
static uint32_t choose_id(const char *whole_path) {
    struct timespec now = {0};
    clock_gettime(CLOCK_REALTIME, &now);
    const uint64_t moment[] = {(uint64_t)now.tv_sec, (uint64_t)now.tv_nsec};
    uint64_t hash = dio_hash(dio_hash(0, moment, sizeof moment), whole_path, strlen(whole_path));
    return (uint32_t)(hash ^ hash >> 32);
}

// The build folder of a checkout, or the prefix of an installation. To free; may be NULL.
static char *find_engine(void) {
    char *folder = dio_host_program_folder("");
    size_t length = folder ? strlen(folder) : 0;
    if (length > 5 && strchr(SEPARATORS, folder[length - 5]) &&
        strncmp(folder + length - 4, "bin", 3) == 0)
        length -= 4;
    if (length > 1)
        folder[length - 1] = 0;
    return folder;
}

// ---- Writing

static void put_c_text(const char *text, FILE *file) {
    for (; *text; text++)
        if (strchr("\"\\?", *text))
            fprintf(file, "\\%c", *text);
        else if ((unsigned char)*text < ' ')
            fprintf(file, "\\%03o", (unsigned)*text);
        else
            fputc(*text, file);
}

static void put_lua_text(const char *text, FILE *file) {
    for (; *text; text++)
        fprintf(file, strchr("\"\\", *text) || (unsigned char)*text < ' ' ? "\\%03d" : "%c", *text);
}

static void put_definitions(FILE *file) {
    char *folder = dio_find_installed("definitions", "dio.lua");
    cJSON *json = folder ? cJSON_CreateString(folder) : NULL;
    char *text = cJSON_PrintUnformatted(json);
    fputs(text ? text : "", file);
    cJSON_free(text);
    cJSON_Delete(json);
    free(folder);
}

static void put_cmake_text(const char *text, FILE *file) {
    for (; text && *text; text++)
        fprintf(file, strchr("\"\\$;", *text) ? "\\%c" : "%c", *text);
}

static bool skip_mark(const StarterFile *source, size_t *at, const char *mark) {
    size_t length = strlen(mark);
    bool found = source->size - *at >= length && memcmp(source->bytes + *at, mark, length) == 0;
    *at += found ? length : 0;
    return found;
}

static void put_contents(const Project *project, const StarterFile *source, FILE *file) {
    bool has_marks = strncmp(source->path, "data/", 5) != 0;
    for (size_t at = 0; at < source->size;)
        if (has_marks && skip_mark(source, &at, "@NAME@"))
            fputs(project->name, file);
        else if (has_marks && skip_mark(source, &at, "@SAVES@"))
            fputs(project->saves, file);
        else if (has_marks && skip_mark(source, &at, "@TITLE@"))
            (project->in_lua ? put_lua_text : put_c_text)(project->title, file);
        else if (has_marks && skip_mark(source, &at, "@DEFINITIONS@"))
            put_definitions(file);
        else if (has_marks && skip_mark(source, &at, "@ENGINE@"))
            put_cmake_text(project->engine, file);
        else
            fputc(source->bytes[at++], file);
}

typedef bool FileFn(const Project *project, const StarterFile *source, char *path, DioError *error);

static bool is_free(const Project *project, const StarterFile *source, char *path,
                    DioError *error) {
    (void)project;
    (void)source;
    struct stat status;
    if (lstat(path, &status) == 0)
        return fail(error, "%s: already exists, so nothing was written", path);
    return errno == ENOENT || system_error(path, error);
}

static bool create(const Project *project, const StarterFile *source, char *path, DioError *error) {
    if (!make_parents(path, error))
        return false;
    FILE *file = fopen(path, "wbx"); // which fails if it has appeared since the check
    if (!file)
        return system_error(path, error);
    put_contents(project, source, file);
    bool written = !ferror(file);
    return (fclose(file) == 0 && written) || system_error(path, error);
}

// Where a file goes in the new folder, or NULL if this game does not have it.
static const char *place_of(const Project *project, const StarterFile *source) {
    bool is_lua = strncmp(source->path, "lua/", 4) == 0;
    if (strcmp(source->starter, project->starter) != 0 && strcmp(source->starter, "common") != 0)
        return NULL;
    if (!project->in_lua)
        return is_lua ? NULL : source->path;
    return is_lua || strncmp(source->path, "data/", 5) == 0 ? strchr(source->path, '/') + 1 : NULL;
}

static bool for_each_file(const Project *project, FileFn *visit, DioError *error) {
    for (const StarterFile *source = starter_files; source->path; source++) {
        const char *place = place_of(project, source);
        if (!place)
            continue;
        char path[PATH_SIZE];
        if (snprintf(path, sizeof path, "%s/%s", project->folder, place) >= PATH_SIZE)
            return fail(error, "the folder's path is too long");
        if (!visit(project, source, path, error))
            return false;
    }
    return true;
}

// The files are right wherever they are moved, so this is only a warning.
static void warn_of_path(const char *path) {
    const char *mark = strpbrk(path, ";\"");
#ifndef _WIN32
    mark = mark ? mark : strpbrk(path, ":\\");
#endif
    mark = mark ? mark : strstr(path, "${");
    int open = 0;
    for (const char *at = path; *at; at++)
        open += (*at == '[') - (*at == ']');
    mark = mark || open == 0 ? mark : open > 0 ? "[" : "]";
    if (mark)
        fprintf(stderr,
                "%s: warning: CMake cannot build in a folder with this '%c' in its path: "
                "rename the folder, and the game keeps its title\n",
                path, *mark);
}

static bool write_project(Project *project, DioError *error) {
    char inside[PATH_SIZE];
    snprintf(inside, sizeof inside, "%s/", project->folder);
    if (!for_each_file(project, is_free, error) || !make_parents(inside, error))
        return false;
    char *whole = realpath(project->folder, NULL); // so that "." has a name too
    if (!whole)
        return system_error(project->folder, error);
    project->title = whole;
    for (const char *end; (end = strpbrk(project->title, SEPARATORS));)
        project->title = end + 1;
    choose_names(project, choose_id(whole));
    project->engine = find_engine();
    bool ok = for_each_file(project, create, error);
    if (ok && !project->in_lua)
        warn_of_path(whole);
    free(project->engine);
    free(whole);
    return ok;
}

static const char *parse_starter(const char *text, void *target) {
    *(const char **)target = text;
    return strcmp(text, "first") == 0 || strcmp(text, "room") == 0 ? NULL : "first or room";
}

static const char *parse_language(const char *text, void *in_lua) {
    *(bool *)in_lua = strcmp(text, "lua") == 0;
    return *(bool *)in_lua || strcmp(text, "c") == 0 ? NULL : "lua or c";
}

static int run(const Command *command, char **arguments) {
    Project project = {.starter = "first"};
    const Option options[] = {{"--lang", "lua|c",
                               "the language of its code: C unless this is given", parse_language,
                               &project.in_lua},
                              {"--view", "first|room", "a first-person or a point-and-click game",
                               parse_starter, &project.starter},
                              {0}};
    project.folder = parse_arguments(command, arguments, options, NULL);
    if (!*project.folder)
        exit_with_usage(command, "DIR is empty");
    DioError error;
    bool ok = write_project(&project, &error);
    if (ok)
        printf("Wrote a game in %s. In that folder:\n\n"
               "  %s\n\n"
               "Its README.md says what to try next.\n",
               project.folder,
               project.in_lua ? "diorama run ."
                              : "cmake -B build && cmake --build build && build/game");
    return finish(ok, &error);
}

const Command new_command = {"new", "DIR [--lang lua]", "Write a small working game to start from",
                             run};
