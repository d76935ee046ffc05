// Checking a story: the files that it names, its rooms and its rules.
#include "kit/check/story.h"

#include "kit/adventure/story_read.h"
#include "level/text.h"

#include <diorama/image.h>
#include <diorama/sound.h>

#include <stdlib.h>
#include <string.h>

enum { MAX_FOLDERS_UP = 4 };

// A game's start waits for the search, so that gets a share of what `diorama check` allows.
enum { SETS_AT_START = DIO_MAX_STORY_STATES / 8 };

typedef struct NamedFile {
    const char *name;
    int line;
    StoryFileKind kind;
} NamedFile;

typedef struct NamedFiles {
    Loader *loader;
    ARRAY(NamedFile) all; // each name once
    Names seen;
} NamedFiles;

static void add_named_file(const char *name, int line, StoryFileKind kind, void *user) {
    NamedFiles *files = user;
    const char *kept =
        dio_names_get(&files->seen, name) ? NULL : dio_keep_text(files->loader, "%s", name);
    if (kept)
        dio_allocated(files->loader, dio_names_set(&files->seen, kept, files) &&
                                         array_push(&files->all, (NamedFile){kept, line, kind}));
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

// The walk through a game's folder reports a level's own problems.
static void check_level(Check *check, StoryCheck *rooms, NamedFile file, const char *path) {
    const Story *story = rooms->story;
    DioLevel *level =
        check->data ? dio_level_load(path, NULL) : dio_check_and_load_level(check, path);
    for (int i = 0; level && i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_ROOM && strcmp(story->facts[i].path, file.name) == 0)
            dio_check_room(rooms, i, level);
    dio_level_destroy(level);
}

// A game that has started has loaded its icons and effects, and may have thousands of voices.
static void check_content(const Check *check, Loader *loader, NamedFile file, const char *path) {
    DioError error = {0};
    if (check->started_in && file.kind != STORY_MUSIC)
        return;
    if (file.kind == STORY_IMAGE)
        dio_image_destroy(dio_image_load(path, &error));
    else
        dio_sound_release(dio_sound_load_streamed(path, &error));
    if (error.code != DIO_OK)
        dio_report(loader, "%s", error.message);
}

static void check_named_files(Check *check, StoryCheck *rooms, const NamedFiles *files,
                              const char *folder) {
    Loader *loader = files->loader;
    for (int i = 0; i < files->all.count; i++) {
        NamedFile file = files->all.items[i];
        loader->place = (FilePlace){rooms->story->path, file.line};
        const char *path = dio_find_path(loader, folder, file.name);
        if (dio_path_kind(path) == PATH_MISSING) {
            dio_report(loader, "%s: no such %s", path, file.kind == STORY_LEVEL ? "level" : "file");
            continue;
        }
        if (check->data)
            dio_check_packaged(loader, path);
        if (file.kind == STORY_LEVEL)
            check_level(check, rooms, file, path);
        else
            check_content(check, loader, file, path);
    }
}

static bool saw_every_room(const StoryCheck *check) {
    for (int i = 0; i < check->story->fact_count; i++)
        if (check->story->facts[i].kind == FACT_ROOM && !facts_has(&check->rooms_seen, i))
            return false;
    return true;
}

#define KEEP_ONE_EACH(loader, array, Type) \
    dio_keep(loader, calloc((size_t)(array).count + 1, sizeof(Type)))

static void check_story(Check *check, const Story *story, const NamedFiles *files) {
    Loader *loader = files->loader;
    loader->place = (FilePlace){story->path, 0};
    StoryCheck rooms = {story,
                        loader,
                        KEEP_ONE_EACH(loader, story->things, ThingFindings),
                        KEEP_ONE_EACH(loader, story->looks, LookFindings),
                        KEEP_ONE_EACH(loader, story->steps, StepFindings),
                        KEEP_ONE_EACH(loader, story->things, Facts),
                        KEEP_ONE_EACH(loader, story->speakers, bool),
                        .nameless_room = NONE};
    if (!rooms.things || !rooms.looks || !rooms.steps || !rooms.absent || !rooms.heroes)
        return;
    const char *folder = check->data         ? check->data
                         : check->started_in ? check->started_in
                                             : guess_data_folder(files, story->path);
    if (folder)
        check_named_files(check, &rooms, files, folder);
    else
        story_warn(&rooms, story->facts[story->start].line,
                   "none of the story's files is near it, so its rooms were not checked");
    if (saw_every_room(&rooms))
        dio_check_across_rooms(&rooms);
    dio_check_rules(&rooms, check->started_in ? SETS_AT_START : DIO_MAX_STORY_STATES);
}

void dio_check_story_file(Check *check, const char *path) {
    Loader loader = dio_check_loader(check);
    NamedFiles files = {.loader = &loader};
    DioError error;
    Story *story = dio_story_read(path, add_named_file, &files, &error);
    if (story)
        check_story(check, story, &files);
    else
        dio_report_error(&loader, &error);
    free(files.all.items);
    free(files.seen.slots);
    dio_check_finish(check, &loader);
    dio_story_destroy(story);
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
