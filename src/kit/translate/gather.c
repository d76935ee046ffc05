// Where texts come from: a game's stories and source files, and the engine.
#include "asset/catalog/engine_catalogs.h"
#include "base/file.h"
#include "kit/adventure/story.h"
#include "kit/check/check.h"
#include "kit/translate/texts.h"

#include <stdio.h>
#include <stdlib.h>

enum { MAX_SOURCE_BYTES = 4 << 20 }; // what is larger is data that was made by a program

// ---- Stories

typedef struct StoryTexts {
    ARRAY(StoryText) list;
    bool out_of_memory;
} StoryTexts;

static void keep_story_text(const StoryText *text, void *user) {
    StoryTexts *kept = user;
    kept->out_of_memory |= !array_push(&kept->list, *text);
}

static int by_line(const void *left, const void *right) {
    const StoryText *a = left, *b = right;
    return a->line != b->line ? a->line - b->line : strcmp(a->text, b->text);
}

static void add_story_text(GameTexts *texts, const Story *story, const StoryText *text) {
    char hint[256];
    if (strcmp(text->kind, "reply") == 0)
        (void)snprintf(hint, sizeof hint, "A reply that the player can choose.");
    else if (strcmp(text->kind, "line") != 0)
        (void)snprintf(hint, sizeof hint, "The name of %s %s.", *text->kind == 'i' ? "an" : "a",
                       text->kind);
    else
        (void)snprintf(hint, sizeof hint, "Said by %s.",
                       text->speaker && *text->speaker ? text->speaker : "the hero");
    TextForms forms;
    dio_story_forms(story, text->text, &forms);
    dio_texts_add(texts, (FoundText){.text = forms.one,
                                     .plural = forms.counter == NONE ? NULL : forms.many,
                                     .hint = dio_po_can_hold(hint) ? hint : NULL,
                                     .path = text->file,
                                     .line = text->line,
                                     .use = USE_SPEECH});
}

bool dio_texts_from_story(GameTexts *texts, const char *path, DioError *error) {
    Story *story = dio_story_load(path, error);
    if (!story)
        return false;
    StoryTexts kept = {0};
    dio_story_texts(story, keep_story_text, &kept);
    if (kept.list.count)
        qsort(kept.list.items, (size_t)kept.list.count, sizeof *kept.list.items, by_line);
    for (int i = 0; i < kept.list.count; i++)
        if (dio_po_can_hold(kept.list.items[i].text))
            add_story_text(texts, story, &kept.list.items[i]);
    texts->has_story = true;
    texts->out_of_memory |= kept.out_of_memory;
    free(kept.list.items);
    dio_story_destroy(story);
    return true;
}

// ---- A game's folder

static bool is_c(const char *path) {
    static const char *const extensions[] = {".c", ".h", ".cc", ".cpp", ".cxx", ".hpp"};
    bool found = false;
    for (int i = 0; i < COUNT_OF(extensions); i++)
        found |= dio_has_extension(path, extensions[i]);
    return found;
}

static bool read_file(GameTexts *texts, const char *path, DioError *error) {
    bool is_lua = dio_has_extension(path, ".lua");
    if (!is_lua && !is_c(path))
        return !(dio_has_extension(path, ".txt") || dio_has_extension(path, ".story")) ||
               !dio_looks_like_story(path) || dio_texts_from_story(texts, path, error);
    Bytes bytes;
    DioError cause;
    if (!dio_file_read(path, MAX_SOURCE_BYTES, &bytes, &cause)) {
        if (cause.code != DIO_ERROR_LIMIT)
            return dio_fail(error, cause.code, "%s", cause.message);
        dio_texts_warn(texts, path, 0, "it is over 4 MB, so no texts are taken from it");
        return true;
    }
    dio_texts_from_source(texts, path, (const char *)bytes.data, is_lua);
    free(bytes.data);
    return true;
}

typedef struct SourceWalk {
    GameTexts *texts;
    const char *folder;  // that is being listed
    ARRAY(char *) paths; // of all that has been found
    Names visited;       // folders, without links, which may lead in a circle
} SourceWalk;

static void add_path(const char *name, void *user) {
    SourceWalk *walk = user;
    FilePath path;
    if (*name == '.' || !dio_path_join(walk->folder, name, &path, NULL))
        return;
    char *copy = dio_copy_text(path.text);
    if (!copy || !array_push(&walk->paths, copy)) {
        free(copy);
        walk->texts->out_of_memory = true;
    }
}

// A build holds copies of the game's files.
static void list_folder(SourceWalk *walk, const char *folder) {
    FilePath cache;
    if (walk->paths.count && dio_path_join(folder, "CMakeCache.txt", &cache, NULL) &&
        dio_path_kind(cache.text) != PATH_MISSING)
        return;
    char *real = dio_real_path(folder);
    if (real &&
        (dio_names_get(&walk->visited, real) || !dio_names_set(&walk->visited, real, real))) {
        free(real);
        return;
    }
    walk->folder = folder;
    dio_folder_list(folder, add_path, walk);
}

static int alphabetically(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

bool dio_texts_from_folder(GameTexts *texts, DioError *error) {
    SourceWalk walk = {.texts = texts};
    list_folder(&walk, texts->folder);
    for (int i = 0; i < walk.paths.count; i++)
        if (dio_path_kind(walk.paths.items[i]) == PATH_FOLDER)
            list_folder(&walk, walk.paths.items[i]);
    if (walk.paths.count)
        qsort((void *)walk.paths.items, (size_t)walk.paths.count, sizeof *walk.paths.items,
              alphabetically);
    bool ok = true;
    for (int i = 0; i < walk.paths.count; i++) {
        if (dio_path_kind(walk.paths.items[i]) == PATH_FILE)
            ok &= read_file(texts, walk.paths.items[i], ok ? error : NULL);
        free(walk.paths.items[i]);
    }
    free((void *)walk.paths.items);
    dio_po_keys_free(&walk.visited);
    return ok && (!texts->out_of_memory || dio_out_of_memory(error));
}

// ---- The engine

static bool is_only_for_adventures(const PoEntry *entry) {
    static const char folder[] = "kit/adventure/";
    const char *place = entry->comments[PO_PLACES];
    while (place && strncmp(place, folder, strlen(folder)) == 0)
        place = strchr(place, '\n') + 1;
    return place && !*place;
}

bool dio_texts_from_engine(GameTexts *texts, DioError *error) {
    PoFile file = {0};
    bool ok = dio_po_parse(&file, dio_engine_template, strlen(dio_engine_template),
                           "the engine's texts", error);
    for (int i = 0; ok && i < file.entries.count; i++) {
        const PoEntry *entry = &file.entries.items[i];
        bool speech = is_only_for_adventures(entry);
        if (dio_po_is_header(entry) || (speech && !texts->has_story))
            continue;
        dio_texts_add(texts,
                      (FoundText){entry->context, entry->id, entry->plural_id,
                                  entry->comments[PO_HINTS], .use = speech ? USE_SPEECH : USE_MENU,
                                  .is_format = dio_po_has_flag(entry, "c-format")});
    }
    dio_po_free(&file);
    return ok && (!texts->out_of_memory || dio_out_of_memory(error));
}
