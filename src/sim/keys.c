#include "sim/scene.h"

bool dio_entity_give_key(DioEntity *entity, const char *key) {
    uint32_t bit = entity ? dio_key_add(entity->scene->world, key) : 0;
    if (bit)
        entity->body.keys |= bit;
    return bit;
}

void dio_entity_take_key(DioEntity *entity, const char *key) {
    if (entity)
        entity->body.keys &= ~dio_key_bit(entity->scene->world, key);
}

bool dio_entity_has_key(const DioEntity *entity, const char *key) {
    return entity && (entity->body.keys & dio_key_bit(entity->scene->world, key));
}
