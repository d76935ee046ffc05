// Polling needs nothing of the system, and sees a file that an editor replaces as well as one that
// it rewrites.
#include "app/develop/watch.h"

#include "asset/font.h"
#include "asset/texture.h"
#include "base/error.h"
#include "base/file.h"
#include "level/level.h"

#include <stdlib.h>
#include <string.h>

// A folder's own stamp would change when an editor leaves a backup in it.
static uint64_t stamp_of(const char *path) {
    return dio_path_kind(path) == PATH_FOLDER ? 1 : dio_file_stamp(path);
}

static void free_watched(Watched *watched) {
    if (watched->fresh)
        watched->type.destroy(watched->fresh);
    for (int i = 0; i < watched->files.count; i++)
        free(watched->files.items[i].path);
    free(watched->files.items);
    free(watched->name);
}

typedef struct FileGatherer {
    Watched *watched;
    const Watched *old; // or NULL
    bool ok;
} FileGatherer;

// A file that was already watched keeps its stamp, which is from before this loading of it, so a
// save in the meantime is not missed.
static void add_file(const char *path, void *user) {
    FileGatherer *gatherer = user;
    const Watched *old = gatherer->old;
    int index = gatherer->watched->files.count;
    bool known = old && index < old->files.count && strcmp(old->files.items[index].path, path) == 0;
    WatchedFile file = {dio_copy_text(path),
                        known ? old->files.items[index].stamp : stamp_of(path)};
    if (!file.path || !array_push(&gatherer->watched->files, file)) {
        free(file.path);
        gatherer->ok = false;
    }
}

static Watched *find(const WatchList *list, const char *name) {
    for (int i = 0; i < list->count; i++)
        if (strcmp(list->items[i].name, name) == 0)
            return &list->items[i];
    return NULL;
}

// Those that a resource was read from, beside its own path.
static void add_further_files(ResourceKind kind, const void *thing, FileGatherer *gatherer) {
    const DioSheet *sheet = kind == RESOURCE_SHEET ? thing : NULL;
    if (kind == RESOURCE_LEVEL)
        dio_level_inputs(thing, add_file, gatherer);
    for (int i = 0; sheet && i < sheet->files.count; i++)
        add_file(sheet->files.items[i], gatherer);
    const Typeface *face = kind == RESOURCE_FONT ? dio_font_typeface(thing) : NULL;
    for (int i = 0; face && i < face->files.count; i++)
        add_file(face->files.items[i], gatherer);
}

bool dio_watch(WatchList *list, int layer, ResourceType type, const char *name, const char *path,
               const void *thing) {
    Watched *old = find(list, name);
    if (old && type.kind == RESOURCE_PATH) { // which tells nothing new
        old->leftover = false;
        return true;
    }
    Watched watched = {.type = type,
                       .name = dio_copy_text(name),
                       .layer = old && old->layer < layer ? old->layer : layer,
                       .changed = old && old->changed};
    FileGatherer gatherer = {&watched, old, watched.name};
    add_file(path, &gatherer);
    add_further_files(type.kind, thing, &gatherer);
    bool ok = gatherer.ok;
    if (ok && old) {
        free_watched(old);
        *old = watched;
    } else if (!ok || !array_push(list, watched)) {
        free_watched(&watched);
        return false;
    }
    return true;
}

void *dio_watch_take(WatchList *list, ResourceKind kind, const char *name) {
    Watched *watched = find(list, name);
    void *fresh = watched && watched->type.kind == kind ? watched->fresh : NULL;
    if (fresh)
        watched->fresh = NULL;
    return fresh;
}

void dio_watch_loop(WatchList *list, const char *name) {
    Watched *watched = find(list, name);
    if (watched)
        watched->loops = true;
}

void dio_unwatch(WatchList *list, int layer, bool leftovers) {
    for (int i = list->count - 1; i >= 0; i--) {
        Watched *watched = &list->items[i];
        if (watched->layer >= layer && (watched->leftover || !leftovers)) {
            free_watched(watched);
            array_swap_remove(list, i);
        }
    }
}

bool dio_watch_look(WatchList *list) {
    bool any = false;
    for (int i = 0; i < list->count; i++) {
        Watched *watched = &list->items[i];
        for (int j = 0; j < watched->files.count; j++) {
            WatchedFile *file = &watched->files.items[j];
            uint64_t stamp = stamp_of(file->path);
            if (stamp != file->stamp)
                any = watched->changed = true;
            file->stamp = stamp;
        }
    }
    return any;
}
