// Which files a running game depends on, and whether they have changed.
#pragma once

#include "base/array.h"

#include <diorama/base.h>

typedef enum ResourceKind {
    RESOURCE_OTHER,
    RESOURCE_PATH,
    RESOURCE_TEXTURE,
    RESOURCE_SHEET,
    RESOURCE_LEVEL,
    RESOURCE_PRIVATE_LEVEL, // shared with nobody. It is loaded and watched as any other level
    RESOURCE_FONT,
    RESOURCE_SOUND,
    RESOURCE_SCENE,
} ResourceKind;

// How one kind of resource is read from its path.
typedef struct ResourceType {
    ResourceKind kind;
    void *(*load)(const char *path, DioError *error);
    void (*destroy)(void *thing);
} ResourceType;

typedef struct WatchedFile {
    char *path;
    uint64_t stamp;
} WatchedFile;

// Something that was loaded, and the files that it came from. The first of them is its own path.
typedef struct Watched {
    ResourceType type;
    char *name; // that the game knows it by
    ARRAY(WatchedFile) files;
    void *fresh; // loaded to try a change, and kept for the state that is about to ask for it
    int layer;
    bool changed;
    bool loops;    // a sound that is playing on, and so has to be started again
    bool leftover; // from before a restart, and not asked for since
} Watched;

typedef ARRAY(Watched) WatchList;

// `thing` is what that layer of the app loaded from `path`. False when out of memory.
bool dio_watch(WatchList *list, int layer, ResourceType type, const char *name, const char *path,
               const void *thing);

// Hands over what was loaded under this name to try a change, or gives NULL.
void *dio_watch_take(WatchList *list, ResourceKind kind, const char *name);

void dio_watch_loop(WatchList *list, const char *name);

// Forgets what this layer and those above it loaded, or only their leftovers.
void dio_unwatch(WatchList *list, int layer, bool leftovers);

// Marks those whose files differ from the last look. False if none does.
bool dio_watch_look(WatchList *list);
