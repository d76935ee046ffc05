// Checking one file of each kind but a story.
#include "kit/check/check.h"
#include "level/json.h"
#include "level/level.h"
#include "level/pictures.h"
#include "level/text.h"

#include <diorama/sound.h>

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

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

DioLevel *dio_check_and_load_level(Check *check, const char *path) {
    Loader loader = dio_check_loader(check);
    DioLevel *level = dio_load_level(&loader, path);
    int count;
    const char *const *warnings = dio_level_warnings(level, &count);
    for (int i = 0; i < count; i++)
        warn(warnings[i], check);
    return level;
}

void dio_check_level_file(Check *check, const char *path) {
    Loader loader = dio_check_loader(check);
    dio_check_level(&loader, path, warn);
}

void dio_check_script_file(Check *check, const char *path) {
    DioError error;
    if (check->options.script && !check->options.script(path, &error))
        report(error.message, check);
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
    if (dio_has_extension(path, ".lua"))
        dio_check_script_file(check, path);
    Loader loader = dio_check_loader(check);
    check_asset(&loader, path);
    dio_check_finish(check, &loader);
    return dio_has_extension(path, ".lua");
}
