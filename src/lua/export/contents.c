#include "lua/export/contents.h"

#include "base/error.h"
#include "base/path.h"

#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#ifdef _WIN32
#include <windows.h>
#endif

enum { MAX_FILES = 65535 }; // all that a zip can list

bool dio_contents_add(Contents *contents, ExportFile file, DioError *error) {
    contents->size += file.size;
    if (contents->size > contents->size_limit)
        return dio_fail(error, DIO_ERROR_DATA,
                        "%s: with this the export passes its limit of %d MB; --exclude leaves "
                        "files out",
                        file.source, (int)(contents->size_limit >> 20));
    if (contents->files.count == MAX_FILES)
        return dio_fail(error, DIO_ERROR_DATA, "%s: an export holds at most %d files", file.source,
                        MAX_FILES);
    file.name = dio_copy_text(file.name);
    file.source = dio_copy_text(file.source);
    if (file.name && file.source && array_push(&contents->files, file))
        return true;
    free(file.name);
    free(file.source);
    return dio_out_of_memory(error);
}

void dio_contents_free(Contents *contents) {
    for (int i = 0; i < contents->files.count; i++) {
        free(contents->files.items[i].name);
        free(contents->files.items[i].source);
    }
    for (int i = 0; i < contents->unpacked.count; i++)
        free(contents->unpacked.items[i]);
    free(contents->files.items);
    free(contents->unpacked.items);
}

bool dio_is_export(const char *path) {
    static const char *const starts[] = {"<!DOCTYPE html>", "PK\3\4", "\x1f\x8b"};
    char head[512] = {0};
    FILE *file = fopen(path, "rb");
    if (!file)
        return false;
    size_t size = fread(head, 1, sizeof head - 1, file);
    (void)fclose(file);
    for (int i = 0; i < COUNT_OF(starts); i++)
        for (size_t at = 0; at < size && strncmp(head, starts[i], strlen(starts[i])) == 0; at++)
            if (strncmp(head + at, EXPORT_WORD, strlen(EXPORT_WORD)) == 0)
                return true;
    return false;
}

// ---- Walking a folder

// Where a path really leads, with slashes. False if it leads nowhere.
static bool follow_links(const char *path, FilePath *real) {
#ifdef _WIN32
    HANDLE file = CreateFileA(path, 0, FILE_SHARE_READ | FILE_SHARE_WRITE, NULL, OPEN_EXISTING,
                              FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (file == INVALID_HANDLE_VALUE)
        return false;
    DWORD length = GetFinalPathNameByHandleA(file, real->text, sizeof real->text, 0);
    CloseHandle(file);
    if (length == 0 || length >= sizeof real->text) // as on some drives, which have no links
        (void)snprintf(real->text, sizeof real->text, "%s", path);
    for (char *mark = real->text; (mark = strchr(mark, '\\'));)
        *mark = '/';
    return true;
#else
    char *found = realpath(path, NULL);
    bool ok = found && dio_path_join(NULL, found, real, NULL);
    free(found);
    return ok;
#endif
}

// What follows `folder` and a slash in `path`, or NULL if the path is not below it.
static char *below(const char *folder, char *path) {
    size_t length = strlen(folder);
    length -= length > 0 && folder[length - 1] == '/';
    return strncmp(path, folder, length) == 0 && path[length] == '/' ? path + length + 1 : NULL;
}

typedef struct ExportWalk {
    Contents *contents;
    const char *const *exclude;
    const struct ExportWalk *parent;
    const char *root; // with its links followed, as is `real`
    FilePath path, real, name;
    ARRAY(char *) entries;
    bool out_of_memory;
} ExportWalk;

static bool is_excluded(const ExportWalk *walk, const char *name) {
    bool excluded = *name == '.';
    for (const char *const *pattern = walk->exclude; pattern && *pattern; pattern++)
        excluded = excluded || dio_name_matches(*pattern, name);
    return excluded;
}

// A link may lead outside, to something that is left out, or back to a folder that holds it.
static bool leads_astray(ExportWalk *entry) {
    for (const ExportWalk *above = entry->parent; above; above = above->parent)
        if (strcmp(above->real.text, entry->real.text) == 0)
            return true;
    FilePath real = entry->real;
    char *part = below(entry->root, real.text);
    for (char *end; part && (end = strchr(part, '/')); part = end + 1) {
        *end = 0;
        if (is_excluded(entry, part))
            return true;
    }
    return !part || is_excluded(entry, part);
}

static void note_entry(const char *name, void *user) {
    ExportWalk *walk = user;
    if (is_excluded(walk, name))
        return;
    char *copy = dio_copy_text(name);
    if (!copy || !array_push(&walk->entries, copy)) {
        free(copy);
        walk->out_of_memory = true;
    }
}

static int compare_names(const void *a, const void *b) {
    return strcmp(*(char *const *)a, *(char *const *)b);
}

static bool add_entries(ExportWalk *walk, DioError *error);

static bool add_entry(ExportWalk *entry, const char *name, DioError *error) {
    FilePath mark;
    struct stat status;
    if (!dio_path_join(entry->parent->path.text, name, &entry->path, error) ||
        !dio_path_join(entry->parent->name.text, name, &entry->name, error) ||
        !dio_path_join(entry->path.text, EXPORT_MARK, &mark, error))
        return false;
    if (!follow_links(entry->path.text, &entry->real) || leads_astray(entry))
        return true;
    if (stat(entry->path.text, &status) != 0)
        return dio_file_failed(entry->path.text, error);
    if (S_ISDIR(status.st_mode) && dio_path_kind(mark.text) == PATH_FILE) {
        char *copy = dio_copy_text(name);
        if (copy && array_push(&entry->contents->unpacked, copy))
            return true;
        free(copy);
        return dio_out_of_memory(error);
    }
    if (S_ISDIR(status.st_mode))
        return add_entries(entry, error);
    return !S_ISREG(status.st_mode) || dio_is_export(entry->path.text) ||
           dio_contents_add(entry->contents,
                            (ExportFile){.name = entry->name.text,
                                         .source = entry->path.text,
                                         .size = (uint64_t)status.st_size},
                            error);
}

static bool add_entries(ExportWalk *walk, DioError *error) {
    if (access(walk->path.text, R_OK) != 0) // or it would pass for empty
        return dio_file_failed(walk->path.text, error);
    dio_folder_list(walk->path.text, note_entry, walk);
    ExportWalk *entry = dio_allocate(1, sizeof *entry, error); // a deep folder would fill the stack
    bool ok = entry && (!walk->out_of_memory || dio_out_of_memory(error));
    if (walk->entries.count > 0)
        qsort(walk->entries.items, (size_t)walk->entries.count, sizeof(char *), compare_names);
    for (int i = 0; i < walk->entries.count; i++) {
        if (ok) {
            *entry = (ExportWalk){walk->contents, walk->exclude, walk, .root = walk->root};
            ok = add_entry(entry, walk->entries.items[i], error);
        }
        free(walk->entries.items[i]);
    }
    free(walk->entries.items);
    free(entry);
    return ok;
}

bool dio_contents_add_folder(Contents *contents, const char *folder, const char *prefix,
                             const char *const *exclude, DioError *error) {
    ExportWalk walk = {.contents = contents, .exclude = exclude, .root = walk.real.text};
    return dio_path_join(NULL, folder, &walk.path, error) &&
           dio_path_join(NULL, prefix, &walk.name, error) &&
           (follow_links(folder, &walk.real) || dio_file_failed(folder, error)) &&
           add_entries(&walk, error);
}
