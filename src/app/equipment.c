// A restore finds types and timers by the names that a state's load gives. One that the game gives
// only later is there in this process, but not in the next, so a save that needs it is refused.
#include "app/snapshot.h"

static const DioScene *live_scene(const Resource *resource) {
    return resource->kind == RESOURCE_SCENE && scene_is_live(resource->thing, NULL)
               ? resource->thing
               : NULL;
}

bool dio_equipment_note(StateLayer *layer, DioError *error) {
    for (int i = 0; i < layer->resources.count; i++) {
        const DioScene *scene = live_scene(&layer->resources.items[i]);
        if (scene && !layer->equipment) {
            DioWorld *world = dio_world_create(0, 0, error);
            layer->equipment = world ? dio_scene_create(world, 0, error) : NULL;
            dio_world_destroy(world);
        }
        if (scene && !(layer->equipment && dio_scene_equip_like(layer->equipment, scene, error)))
            return false;
    }
    return true;
}

bool dio_game_loads_afresh(const DioApp *app, int top, DioError *error) {
    for (int number = 1; number <= top && !app->game.equip; number++) {
        const StateLayer *layer = &app->layers[number];
        for (int i = 0; i < layer->resources.count; i++) {
            const DioScene *scene = live_scene(&layer->resources.items[i]);
            const char *type = scene ? dio_type_unknown_to(scene, layer->equipment) : NULL;
            const char *timer = scene ? dio_timer_unknown_to(scene, layer->equipment) : NULL;
            if (type || timer)
                return dio_fail(error, DIO_ERROR_DATA,
                                "the %s '%s' must be %s in the load of the state '%s', or in the "
                                "game's `equip`",
                                type ? "entity type" : "timer", type ? type : timer,
                                type ? "registered" : "named", layer->state->name);
        }
    }
    return true;
}
