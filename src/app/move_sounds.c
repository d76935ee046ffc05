// Finding and naming the sounds of doors and movers.
#include "app/move_sounds.h"

#include "base/path.h"
#include "world/world.h"

bool dio_sound_is_file(const char *sound) {
    return sound && strchr(dio_file_name(sound), '.');
}

static bool each_of(const char **sounds[3], SoundFn *visit, void *context) {
    for (int i = 0; i < 3; i++)
        if (dio_sound_is_file(*sounds[i]) && !visit(sounds[i], context))
            return false;
    return true;
}

bool dio_move_sounds_visit(const DioWorld *world, SoundFn *visit, void *context) {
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
           dio_move_sounds_visit(world, rebase, &(Rebasing){world, data_folder});
}
