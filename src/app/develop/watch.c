// Which files a running game depends on, and whether they have changed. Polling needs nothing of
// the system, and sees a file that an editor replaces as well as one that it rewrites.
#include "app/app.h"
#include "asset/texture.h"
#include "base/file.h"

#include <stdlib.h>
#include <string.h>

static void add_table_name(const char *name, void *sum) {
    const char *extension = strrchr(name, '.');
    if (extension && strcmp(extension, ".txt") == 0)
        *(uint64_t *)sum += dio_hash(0, name, strlen(name));
}

// A level folder changes when it gains a table, but not when an editor leaves a backup in it.
static uint64_t stamp_of(const char *path) {
    if (dio_path_kind(path) != PATH_FOLDER)
        return dio_file_stamp(path);
    uint64_t sum = 1;
    dio_folder_list(path, add_table_name, &sum);
    return sum;
}

static void free_source(Source *source) {
    if (source->fresh)
        source->type.destroy(source->fresh);
    for (int i = 0; i < source->files.count; i++)
        free(source->files.items[i].path);
    free(source->files.items);
    free(source->name);
}

// A file that was already watched keeps its stamp, which is from before this loading of it, so a
// save in the meantime is not missed. `old` may be NULL.
static bool add_file(Source *source, const Source *old, const char *path) {
    int index = source->files.count;
    bool known = old && index < old->files.count && strcmp(old->files.items[index].path, path) == 0;
    WatchedFile file = {dio_copy_text(path),
                        known ? old->files.items[index].stamp : stamp_of(path)};
    if (file.path && array_push(&source->files, file))
        return true;
    free(file.path);
    return false;
}

static Source *find(const Reload *reload, const char *name) {
    for (int i = 0; i < reload->sources.count; i++)
        if (strcmp(reload->sources.items[i].name, name) == 0)
            return &reload->sources.items[i];
    return NULL;
}

// Those that a resource was read from, beside its own path.
static const char *const *further_files(ResourceKind kind, const void *thing, int *count) {
    if (kind == RESOURCE_LEVEL)
        return dio_level_files(thing, count);
    const DioSheet *sheet = kind == RESOURCE_SHEET ? thing : NULL;
    *count = sheet && sheet->image_path;
    return sheet ? (const char *const *)&sheet->image_path : NULL;
}

void dio_watch(DioApp *app, ResourceType type, const char *name, const char *path,
               const void *thing) {
    if (!app->options.develop)
        return;
    Source *old = find(&app->reload, name);
    if (old && type.kind == RESOURCE_PATH) { // which tells nothing new
        old->leftover = false;
        return;
    }
    Source source = {.type = type,
                     .name = dio_copy_text(name),
                     .layer = old && old->layer < app->current ? old->layer : app->current,
                     .changed = old && old->changed};
    int count = 0;
    const char *const *files = further_files(type.kind, thing, &count);
    bool ok = source.name && add_file(&source, old, path);
    for (int i = 0; ok && i < count; i++)
        ok = add_file(&source, old, files[i]);
    if (ok && old) {
        free_source(old);
        *old = source;
    } else if (!ok || !array_push(&app->reload.sources, source)) {
        free_source(&source);
        app_out_of_memory(app);
    }
}

void *dio_watch_take(DioApp *app, ResourceKind kind, const char *name) {
    Source *source = find(&app->reload, name);
    void *fresh = source && source->type.kind == kind ? source->fresh : NULL;
    if (fresh)
        source->fresh = NULL;
    return fresh;
}

void dio_watch_loop(DioApp *app, const char *name) {
    Source *source = find(&app->reload, name);
    if (source)
        source->loops = true;
}

void dio_unwatch(Reload *reload, int layer, bool leftovers) {
    for (int i = reload->sources.count - 1; i >= 0; i--) {
        Source *source = &reload->sources.items[i];
        if (source->layer >= layer && (source->leftover || !leftovers)) {
            free_source(source);
            array_swap_remove(&reload->sources, i);
        }
    }
}

bool dio_watch_look(Reload *reload) {
    bool any = false;
    for (int i = 0; i < reload->sources.count; i++) {
        Source *source = &reload->sources.items[i];
        for (int j = 0; j < source->files.count; j++) {
            WatchedFile *file = &source->files.items[j];
            uint64_t stamp = stamp_of(file->path);
            if (stamp != file->stamp)
                any = source->changed = true;
            file->stamp = stamp;
        }
    }
    return any;
}
