// Live reload: in development, a change to a file that the state has loaded starts the state again.
#pragma once

#include "base/array.h"

#include <diorama/stage.h>

typedef enum ResourceKind {
    RESOURCE_OTHER,
    RESOURCE_PATH,
    RESOURCE_TEXTURE,
    RESOURCE_SHEET,
    RESOURCE_LEVEL,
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
typedef struct Source {
    ResourceType type;
    char *name; // that the game knows it by
    ARRAY(WatchedFile) files;
    void *fresh; // loaded to try a change, and kept for the state that is about to ask for it
    int layer;
    bool changed;
    bool loops;    // a sound that is playing on, and so has to be started again
    bool leftover; // from before a restart, and not asked for since
} Source;

// Where the player was, and was looking. Each part counts only if its flag is set.
typedef struct Pose {
    bool has_walker, has_rig, has_view;
    DioVec3 position;
    float angle, pitch;
    DioRig rig;
    DioView view;
} Pose;

typedef struct Reload {
    ARRAY(Source) sources;
    double unwatched; // real seconds since the files were last looked at
    int looks;
    bool restarting;
    DioError problem; // shown until the files load again

    // While a state refuses to load: which one, and the last picture that it drew.
    const DioState *stalled;
    DioImage *last_picture;

    Pose pose, due;      // as of the last step, and as it is still to be put back
    DioStore *adventure; // its progress, during a restart
} Reload;

// ---- watch.c. Outside development these do nothing.

// `thing` is what was loaded from `path`.
void dio_watch(DioApp *app, ResourceType type, const char *name, const char *path,
               const void *thing);

// Hands over what was loaded under this name to try a change, or gives NULL.
void *dio_watch_take(DioApp *app, ResourceKind kind, const char *name);

void dio_watch_loop(DioApp *app, const char *name);

// Forgets the sources of this layer and those above it, or only their leftovers.
void dio_unwatch(Reload *reload, int layer, bool leftovers);

// Marks the sources whose files differ from the last look. False if none does.
bool dio_watch_look(Reload *reload);

// ---- reload.c

void dio_reload_advance(DioApp *app, double seconds);
void dio_reload_forget_layer(DioApp *app, int layer);
void dio_reload_destroy(Reload *reload);

// ---- pose.c. Each notes its part of the pose, or after a restart puts it back.

void dio_pose_walker(DioApp *app, DioWalker *walker, DioEntity *entity);
void dio_pose_rig(DioApp *app, DioRig *rig);
void dio_pose_player(DioApp *app, DioPlayer *player);
