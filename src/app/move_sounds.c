// The sounds of doors and movers. One with no file ending is a name that the game gave the mixer.
#include "app/move_sounds.h"

#include "base/path.h"
#include "world/world.h"

typedef bool SoundFn(const char **path, void *context);

static bool is_file(const char *sound) {
    return sound && strchr(dio_file_name(sound), '.');
}

static bool each_of(const char **sounds[3], SoundFn *visit, void *context) {
    for (int i = 0; i < 3; i++)
        if (is_file(*sounds[i]) && !visit(sounds[i], context))
            return false;
    return true;
}

// Stops, and is false, at the first that `visit` is false for.
static bool each_file(const DioWorld *world, SoundFn *visit, void *context) {
    FOR_EACH_OBJECT (tile, world, DIO_KIND_TILE) {
        DioDoor *door = &tile->tile.door;
        if (!each_of((const char **[]){&door->open_sound, &door->close_sound, &door->locked_sound},
                     visit, context))
            return false;
    }
    for (int i = 0; i < world->movers.count; i++) {
        DioMover *mover = &world->movers.items[i].rules;
        if (!each_of(
                (const char **[]){&mover->start_sound, &mover->stop_sound, &mover->locked_sound},
                visit, context))
            return false;
    }
    return true;
}

typedef struct Rebasing {
    DioWorld *world;
    const char *folder;
} Rebasing;

static bool rebase(const char **path, void *context) {
    const Rebasing *rebasing = context;
    FilePath relative;
    if (!dio_path_relative(rebasing->folder, *path, &relative))
        return true;
    const char *kept = relative.text;
    if (!dio_world_keep_text(rebasing->world, &kept))
        return false;
    *path = kept;
    return true;
}

bool dio_move_sounds_name(DioWorld *world, const char *data_folder) {
    return !data_folder || !*data_folder ||
           each_file(world, rebase, &(Rebasing){world, data_folder});
}

typedef struct SoundLoading {
    DioApp *app;
    DioError *error;
} SoundLoading;

static bool load(const char **path, void *context) {
    const SoundLoading *loading = context;
    return dio_app_sound(loading->app, *path, loading->error);
}

bool dio_move_sounds_load(DioApp *app, const DioWorld *world, DioError *error) {
    return each_file(world, load, &(SoundLoading){app, error});
}

void dio_move_sounds_play(DioApp *app, const DioScene *scene) {
    int count;
    const DioMoveEvent *events = dio_scene_move_events(scene, &count);
    for (int i = 0; i < count; i++)
        if (is_file(events[i].sound))
            dio_app_play_at(app, events[i].sound, events[i].position);
        else if (events[i].sound)
            dio_mixer_play_at(dio_app_mixer(app), events[i].sound, events[i].position, NULL);
}
