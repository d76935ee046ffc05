#include "field.h"

const DioField field_fields[] = {
    DIO_FIELDS(Field, map, scene, world, ground, gardener, lure, streak, last_hit, last_birth),
    DIO_CHOICE(Field, level, levels),
    DIO_UNSAVED(Field, app, round),
    {0}};

bool field_load(DioApp *app, Field *field, const Level *level, DioError *error) {
    DioLevel *map = dio_app_level(app, level->folder, error);
    DioScene *scene = map ? dio_app_scene_in(app, dio_level_world(map), error) : NULL;
    if (!scene)
        return false;
    *field = (Field){.app = app,
                     .level = level,
                     .map = map,
                     .scene = scene,
                     .world = dio_level_world(map),
                     .ground = dio_level_player(map)->position.z,
                     .last_hit = -INFINITY,
                     .last_birth = -INFINITY};
    dio_scene_set_user(scene, field);

    const DioEntityType *types[] = {&bunny_type,   &ball_type, &bubble_type, &drifter_type,
                                    &lantern_type, &door_type, NULL};
    for (int i = 0; types[i]; i++)
        if (!dio_scene_register(scene, types[i], error))
            return false;
    int count;
    const DioSpawn *spawns = dio_level_spawns(map, &count);
    return dio_scene_populate(scene, spawns, count, error);
}

DioEntity *field_spawn(Field *field, const char *type, DioVec3 position, const DioSprite *look) {
    DioError error;
    DioEntity *entity = dio_entity_spawn(field->scene, type, position, &error);
    if (entity && dio_entity_show(entity, look, &error))
        return entity;
    dio_app_fail(field->app, &error);
    return NULL;
}

float field_opacity(const Field *field, DioVec3 position) {
    float distance = field->gardener ? dio_distance(field->gardener->position, position) : INFINITY;
    return dio_ease(DIO_EASE_LINEAR, (distance - 0.55f) * 4);
}

void field_sound(const Field *field, const char *path, DioVec3 position, float volume,
                 float pitch) {
    DioPlayOptions options = dio_play_options_at(position);
    options.volume = volume;
    options.pitch = pitch;
    options.silent_distance = 20;
    dio_app_play(field->app, path, &options);
}
