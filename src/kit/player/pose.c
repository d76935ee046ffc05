#include "kit/player/pose.h"

#include "base/array.h"

// True if the numbers were put back.
static bool carry(DioApp *app, const char *name, float *const *numbers, int count) {
    bool reloaded;
    DioStore *store = dio_app_carry(app, name, &reloaded);
    for (int i = 0; store && i < count; i++) {
        const char key[] = {(char)('a' + i), 0};
        if (reloaded)
            *numbers[i] = (float)dio_store_number(store, key, *numbers[i]);
        else
            dio_store_set_number(store, key, *numbers[i]);
    }
    return reloaded;
}

void dio_carry_walker(DioApp *app, DioWalker *walker, DioEntity *entity) {
    DioVec3 at = entity->position;
    float *const numbers[] = {&at.x, &at.y, &at.z, &entity->angle, &walker->pitch};
    if (carry(app, "dio.walker", numbers, COUNT_OF(numbers))) {
        dio_entity_place(entity, at);
        walker->feet = walker->last_feet = at.z;
    }
}

void dio_carry_rig(DioApp *app, DioRig *rig) {
    DioCamera *camera = &rig->camera;
    float *const numbers[] = {&camera->position.x, &camera->position.y, &camera->position.z,
                              &camera->angle,      &camera->zoom,       &rig->zoom};
    if (carry(app, "dio.rig", numbers, COUNT_OF(numbers))) {
        rig->tracking = false; // home may have moved with the level's middle
        rig->last = rig->camera;
    }
}

bool dio_carry_view(DioApp *app, DioView *view) {
    float first = *view == DIO_VIEW_FIRST;
    bool reloaded = carry(app, "dio.view", (float *const[]){&first}, 1);
    *view = first != 0 ? DIO_VIEW_FIRST : DIO_VIEW_ROOM;
    return reloaded;
}
