// Checking one file of each kind.
#include "kit/adventure/story_read.h"
#include "kit/check/check.h"
#include "level/json.h"
#include "level/level.h"
#include "level/pictures.h"
#include "level/text.h"

#include <diorama/sound.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MAX_FOLDERS_UP = 4 };

// Without the "/./" that marks the end of the data folder's path.
static void pass_on(const Check *check, DioProblemFn *listener, const char *message) {
    DioError tidy;
    dio_set_error(&tidy, DIO_OK, "%s", message);
    for (char *mark; check->data && (mark = strstr(tidy.message, "/./"));)
        memmove(mark, mark + 2, strlen(mark + 2) + 1);
    if (listener)
        listener(tidy.message, check->options.user);
}

static void report(const char *message, void *user) {
    Check *check = user;
    check->problems++;
    pass_on(check, check->options.report, message);
}

static void warn(const char *message, void *user) {
    const Check *check = user;
    pass_on(check, check->options.warn, message);
}

Loader dio_check_loader(Check *check) {
    return (Loader){
        .report = report, .user = check, .why_left_out = check->data ? dio_why_left_out : NULL};
}

void dio_check_finish(Check *check, Loader *loader) {
    for (int i = 0; i < loader->kept.warnings.count; i++)
        warn(loader->kept.warnings.items[i], check);
    dio_loader_close(loader);
    dio_kept_free(&loader->kept);
}

// Warns of an error that starts with "path: " or "path:line: ".
static void warn_of(Loader *loader, const char *path, const DioError *error) {
    char *cause = (char *)error->message;
    loader->place = (FilePlace){path, 1};
    if (strncmp(cause, path, strlen(path)) == 0 && cause[strlen(path)] == ':') {
        long line = strtol(cause + strlen(path) + 1, &cause, 10);
        loader->place.line = line > 0 ? (int)line : 1;
    }
    dio_warn(loader, "%s", cause + strspn(cause, ": "));
}

void dio_check_level_file(Check *check, const char *path) {
    Loader loader = dio_check_loader(check);
    dio_check_level(&loader, path, warn);
}

// ---- Stories

typedef struct NamedFile {
    const char *name;
    int line;
    bool is_level;
} NamedFile;

typedef struct NamedFiles {
    Loader *loader;
    ARRAY(NamedFile) all; // each name once
    Names seen;
} NamedFiles;

static void add_named_file(const char *name, int line, bool is_level, void *user) {
    NamedFiles *files = user;
    const char *kept =
        dio_names_get(&files->seen, name) ? NULL : dio_keep_text(files->loader, "%s", name);
    if (kept)
        dio_allocated(files->loader,
                      dio_names_set(&files->seen, kept, files) &&
                          array_push(&files->all, (NamedFile){kept, line, is_level}));
}

// A story's paths count from the data folder. For a story on its own, that is the nearest folder
// that has any of its files. NULL if there is none.
static const char *guess_data_folder(const NamedFiles *files, const char *story) {
    Loader *loader = files->loader;
    const char *folder = dio_folder_of(loader, story);
    for (int up = 0; folder && up <= MAX_FOLDERS_UP; up++) {
        for (int i = 0; i < files->all.count; i++)
            if (dio_path_kind(dio_find_path(loader, folder, files->all.items[i].name)) !=
                PATH_MISSING)
                return folder;
        folder = dio_keep_text(loader, "%s../", folder);
    }
    return NULL;
}

static void check_named_files(Check *check, const NamedFiles *files, const char *story) {
    Loader *loader = files->loader;
    loader->place = (FilePlace){story, 0};
    const char *folder = check->data ? check->data : guess_data_folder(files, story);
    for (int i = 0; folder && i < files->all.count; i++) {
        NamedFile file = files->all.items[i];
        loader->place.line = file.line;
        const char *path = dio_find_path(loader, folder, file.name);
        if (dio_path_kind(path) == PATH_MISSING)
            dio_report(loader, "%s: no such %s", path, file.is_level ? "level" : "file");
        else if (check->data)
            dio_check_packaged(loader, path);
        else if (file.is_level)
            dio_check_level_file(check, path);
    }
}

// A story with a dead end still plays, and its game's code may set the flag that leads out.
void dio_check_story_file(Check *check, const char *path) {
    Loader loader = dio_check_loader(check);
    NamedFiles files = {.loader = &loader};
    DioError error;
    Story *story = dio_story_read(path, add_named_file, &files, &error);
    if (!story) {
        dio_report_error(&loader, &error);
    } else {
        check_named_files(check, &files, path);
        if (!dio_story_check(path, &error))
            warn_of(&loader, path, &error);
    }
    dio_story_destroy(story);
    free(files.all.items);
    free(files.seen.slots);
    dio_check_finish(check, &loader);
}

static const char *next_line(const char *text) {
    text += strcspn(text, "\r\n");
    return text + strspn(text, " \t\r\n");
}

// Every story has a room, and starts with a keyword or is named as one.
bool dio_looks_like_story(const char *path) {
    Bytes file;
    if (!dio_file_read(path, MAX_STORY_BYTES, &file, NULL))
        return false;
    const char *line = (char *)file.data + strspn((char *)file.data, "\xef\xbb\xbf \t\r\n");
    while (strncmp(line, "//", 2) == 0)
        line = next_line(line);
    char *name = dio_lower_case(dio_file_name(path));
    bool starts =
        dio_starts_story_part(line, strcspn(line, " \t\r\n")) || (name && strstr(name, "story"));
    while (*line && !(strncmp(line, "room", 4) == 0 && dio_leading_space(line + 4)))
        line = next_line(line);
    bool has_room = *line;
    free(name);
    free(file.data);
    return starts && has_room;
}

// ---- The rest of a game's data

static bool has_any_extension(const char *path, const char *const *extensions) {
    while (*extensions && !dio_has_extension(path, *extensions))
        extensions++;
    return *extensions;
}

// JSON and XML may be the game's own, and are known by the words that their editors write.
static bool holds_words(const char *path, const char *one, const char *other) {
    Bytes file;
    bool found = dio_file_read(path, MAX_DOCUMENT_BYTES, &file, NULL) &&
                 strstr((char *)file.data, one) && strstr((char *)file.data, other);
    free(file.data);
    return found;
}

static bool is_map(const char *path) {
    return dio_has_extension(path, ".tmx") || dio_has_extension(path, ".tmj") ||
           (dio_has_extension(path, ".json") &&
            holds_words(path, "\"nextobjectid\"", "\"tilewidth\"")) ||
           (dio_has_extension(path, ".xml") && holds_words(path, "<map ", " tilewidth="));
}

// The game's code may never load this file, so an image or a sound that is broken is a warning.
static void check_asset(Loader *loader, const char *path) {
    static const char *const images[] = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga", NULL};
    static const char *const sounds[] = {".wav", ".ogg", ".flac", ".mp3", ".mod",
                                         ".xm",  ".s3m", ".it",   NULL};
    const char *why = dio_why_left_out(path, loader->user);
    DioError error = {0};
    if (why)
        dio_set_error(&error, DIO_ERROR_FILE, "this %s, so the packaged game will lack it", why);
    else if (has_any_extension(path, images))
        dio_image_destroy(dio_image_load(path, &error));
    else if (has_any_extension(path, sounds))
        dio_sound_release(dio_sound_load_streamed(path, &error));
    else if (dio_has_extension(path, ".json") && holds_words(path, "aseprite.org", "\"frames\""))
        dio_find_picture(loader, path, NULL);
    if (error.code != DIO_OK)
        warn_of(loader, path, &error);
}

bool dio_check_any_file(Check *check, const char *path) {
    static const char *const texts[] = {".txt", ".story", NULL};
    if (is_map(path)) {
        dio_check_level_file(check, path);
        return true;
    }
    if (has_any_extension(path, texts) && dio_looks_like_story(path)) {
        dio_check_story_file(check, path);
        return true;
    }
    Loader loader = dio_check_loader(check);
    check_asset(&loader, path);
    dio_check_finish(check, &loader);
    return false;
}
