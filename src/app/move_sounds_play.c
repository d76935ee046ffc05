// Loading and playing the sounds of doors and movers.
#include "app/move_sounds.h"

#include <diorama/mover.h>

typedef struct SoundLoading {
    DioApp *app;
    DioError *error;
} SoundLoading;

static bool load(const char **path, void *context) {
    const SoundLoading *loading = context;
    return dio_app_sound(loading->app, *path, loading->error);
}

bool dio_move_sounds_load(DioApp *app, const DioWorld *world, DioError *error) {
    return dio_move_sounds_visit(world, load, &(SoundLoading){app, error});
}

void dio_move_sounds_play(DioApp *app, const DioScene *scene) {
    int count;
    const DioMoveEvent *events = dio_scene_move_events(scene, &count);
    for (int i = 0; i < count; i++)
        if (dio_sound_is_file(events[i].sound))
            dio_app_play_at(app, events[i].sound, events[i].position);
        else if (events[i].sound)
            dio_mixer_play_at(dio_app_mixer(app), events[i].sound, events[i].position, NULL);
}
