// The files of a folder or pattern of frames, and their pivots.
#include "base/maths.h"
#include "level/folder/table.h"
#include "level/sheet/loose.h"

#include <stdlib.h>
#include <string.h>

enum {
    MAX_DEPTH = 2, // of folders within the one that is named, as in walk/right/1.png
    MAX_ENTRIES = 4 * MAX_SHEET_FRAMES, // files and folders of any kind that are looked at
    MAX_PIVOT_PATTERNS = 256,
    MAX_PIVOT = 4 * DIO_MAX_IMAGE_SIZE,
};

static bool is_pattern(const char *name) {
    return strpbrk(name, "*?");
}

bool dio_names_loose_frames(const char *path) {
    PathKind kind = dio_path_kind(path);
    return kind == PATH_FOLDER || (kind == PATH_MISSING && is_pattern(dio_file_name(path)));
}

// The length of a name without its extension, if that is an image's, and otherwise all of it.
static size_t stem_length(const char *name) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".bmp", ".gif", ".tga"};
    for (int i = 0; i < COUNT_OF(extensions); i++)
        if (dio_has_extension(name, extensions[i]))
            return strlen(name) - strlen(extensions[i]);
    return strlen(name);
}

typedef struct FrameSearch {
    Loader *loader;
    LooseFiles *files;
    const char *root, *folder; // each is "" or ends in a slash
    const char *pattern;       // in lower case, or NULL for a whole folder
    const char *other; // the first by name of the files that match and are not named as images
    int depth, entries;
} FrameSearch;

static void search_folder(FrameSearch *search, const char *folder);

static void visit_entry(const char *name, void *user) {
    FrameSearch *search = user;
    Loader *loader = search->loader;
    if (++search->entries == MAX_ENTRIES + 1)
        dio_past_limit(loader, "%s holds more than %d files", search->root, MAX_ENTRIES);
    if (*name == '.' || search->entries > MAX_ENTRIES)
        return;
    const char *lower = search->pattern ? dio_keep_lower_case(loader, name) : name;
    if (!lower || (search->pattern && !dio_name_matches(search->pattern, lower)))
        return;
    const char *path = dio_keep_text(loader, "%s%s", search->folder, name);
    if (!path)
        return;
    const char *within = path + strlen(search->root);
    if (name[stem_length(name)]) {
        LooseFile file = {.path = path,
                          .name = dio_keep_text(loader, "%.*s", (int)stem_length(within), within)};
        dio_allocated(loader, file.name && array_push(&search->files->all, file));
    } else if (dio_path_kind(path) == PATH_FILE) {
        if (!search->other || strcmp(path, search->other) < 0)
            search->other = path;
    } else if (!search->pattern && search->depth < MAX_DEPTH) {
        search->depth++;
        search_folder(search, dio_keep_text(loader, "%s/", path));
        search->depth--;
    }
}

static void search_folder(FrameSearch *search, const char *folder) {
    if (!folder)
        return;
    const char *outer = search->folder;
    search->folder = folder;
    dio_note_wanted(search->loader, dio_keep_text(search->loader, "%s*", folder));
    dio_folder_list(*folder ? folder : ".", visit_entry, search);
    search->folder = outer;
}

static int by_path(const void *a, const void *b) {
    return strcmp(((const LooseFile *)a)->path, ((const LooseFile *)b)->path);
}

// ---- Pivots

static void read_pivot_row(const FrameSearch *search, Table *table, const Names *by_name,
                           int *patterns) {
    Loader *loader = search->loader;
    char *name =
        dio_table_expect(table, "file,x,y") ? dio_keep_lower_case(loader, table->fields[0]) : NULL;
    if (!name)
        return;
    name[stem_length(name)] = 0;
    for (char *slash = name; (slash = strchr(slash, '\\'));)
        *slash = '/';
    int x = (int)dio_table_number(table, 1, WHOLE(-MAX_PIVOT, MAX_PIVOT), 0);
    int y = (int)dio_table_number(table, 2, WHOLE(-MAX_PIVOT, MAX_PIVOT), 0);
    bool wild = is_pattern(name), used = false;
    if (wild && ++*patterns > MAX_PIVOT_PATTERNS) {
        dio_past_limit(loader, "more than %d rows have patterns", MAX_PIVOT_PATTERNS);
        return;
    }
    for (size_t i = 0; i < (wild ? by_name->capacity : 1); i++) {
        NameSlot slot = wild ? by_name->slots[i] : (NameSlot){name, dio_names_get(by_name, name)};
        LooseFile *file = slot.value;
        if (file && dio_name_matches(name, slot.name)) {
            *file = (LooseFile){file->path, file->name, file->picture, true, x, y};
            used = true;
        }
    }
    // Beside a pattern, the other rows are for other sprites.
    if (!used && !search->pattern)
        dio_warn(loader, "no frame is called '%s'", table->fields[0]);
}

static void read_pivots(const FrameSearch *search) {
    Loader *loader = search->loader;
    const char *path = dio_find_path(loader, search->root, "pivots.txt");
    if (dio_path_kind(path) != PATH_FILE)
        return;
    Names by_name = {0};
    for (int i = 0; i < search->files->all.count; i++) {
        LooseFile *file = &search->files->all.items[i];
        const char *key = dio_keep_lower_case(loader, file->name);
        dio_allocated(loader, key && dio_names_set(&by_name, key, file));
    }
    FilePlace naming = loader->place;
    int problems = loader->problems_in_file, patterns = 0;
    bool muted = loader->muted;
    Table table;
    if (dio_table_open(loader, path, "file,x,y", &table))
        while (dio_table_next(&table))
            read_pivot_row(search, &table, &by_name, &patterns);
    loader->place = naming;
    loader->problems_in_file += problems;
    loader->muted = muted;
    free(by_name.slots);
}

// ---- Loading

static bool load_files(Loader *loader, const char *path, LooseFiles *files) {
    bool whole = true;
    int width = 1, height = 1;
    for (int i = 0; i < files->all.count && !dio_loader_stopped(loader); i++) {
        LooseFile *file = &files->all.items[i];
        const Picture *picture = file->picture = dio_find_frames(loader, file->path);
        if (!picture) {
            whole = false;
            continue;
        }
        const ImageExtras *extras = &picture->extras;
        file->pivoted = extras->pivoted;
        file->pivot_x = clamp_i(extras->pivot_x, -MAX_PIVOT, MAX_PIVOT);
        file->pivot_y = clamp_i(extras->pivot_y, -MAX_PIVOT, MAX_PIVOT);
        // Every frame will be as large as the largest, so a set that cannot fit shows early.
        width = max_i(width, picture->image->width);
        height = max_i(height, picture->image->height);
        if ((uint64_t)files->all.count * dio_texture_bytes(width, height) > dio_budget(loader))
            return dio_past_limit(loader,
                                  "%s: %d frames of %d x %d pixels need more memory than the limit "
                                  "of %d MB. If they are of several sprites, name one by a pattern",
                                  path, files->all.count, width, height,
                                  (int)(dio_budget(loader) >> 20));
    }
    return whole && !dio_loader_stopped(loader);
}

bool dio_find_loose_files(Loader *loader, const char *path, LooseFiles *files) {
    FrameSearch search = {.loader = loader, .files = files};
    const char *folder = path;
    if (dio_path_kind(path) != PATH_FOLDER) {
        const char *pattern = dio_file_name(path);
        folder = dio_find_path(loader, "", dio_folder_of(loader, path));
        search.pattern = dio_keep_lower_case(loader, pattern);
        if (!search.pattern)
            return false;
        if (dio_path_kind(folder) == PATH_MISSING && is_pattern(folder))
            return dio_problem(loader,
                               "%s: only a path's last part may have * or ?. Name a folder to take "
                               "the folders within it too",
                               path);
        for (files->shared = strcspn(pattern, "*?");
             files->shared > 0 && !strchr(NAME_SEPARATORS, pattern[files->shared - 1]);)
            files->shared--;
    }
    int problems = loader->problems;
    search.root = dio_keep_text(loader, "%s%s", folder, *dio_file_name(folder) ? "/" : "");
    search_folder(&search, search.root);
    if (loader->problems > problems || !search.root)
        return false;
    if (files->all.count > MAX_SHEET_FRAMES)
        return dio_past_limit(loader, "%s: %d frames is past the limit of %d", path,
                              files->all.count, MAX_SHEET_FRAMES);
    if (files->all.count == 0) {
        DioError cause = {0}; // which names the format of what is there instead
        if (search.other)
            dio_image_destroy(dio_image_load(search.other, &cause));
        dio_set_error(&cause, DIO_ERROR_FILE, "%s: %s no PNG, JPEG, BMP, GIF or TGA file%s%s", path,
                      search.pattern ? "this pattern matches" : "this folder holds",
                      cause.code ? "; " : "", cause.message);
        dio_report_error(loader, &cause);
        return false;
    }
    qsort(files->all.items, (size_t)files->all.count, sizeof *files->all.items, by_path);
    if (!load_files(loader, path, files))
        return false;
    read_pivots(&search);
    return loader->problems == problems && !dio_loader_stopped(loader);
}
