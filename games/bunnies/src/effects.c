// Particles, and the bubble that carries a caught bunny away.
#include "field.h"
#include "look.h"

static DioBurst burst_of(Field *field, const char *picture, DioVec3 position, int count) {
    position.z += 0.3f;
    DioBurst burst =
        dio_burst(picture ? dio_app_texture(field->app, picture, NULL) : NULL, position, count);
    burst.sprite.self_lit = true;
    return burst;
}

void effect_confetti(Field *field, DioVec3 position, int count) {
    static const DioColor colors[] = {GOLD, PINK, SKY, CREAM};
    DioBurst burst = burst_of(field, NULL, position, count / 4);
    burst.spread = 3;
    burst.drag = 0.9f;
    burst.gravity = 2;
    burst.seconds = 1.5f;
    burst.end_scale = 0.5f;
    for (int i = 0; i < 4; i++) {
        burst.sprite.tint = colors[i];
        dio_particles_emit(field->scene, &burst);
    }
}

void effect_stars(Field *field, DioVec3 position) {
    DioBurst burst = burst_of(field, "art/star.png", position, 9);
    burst.sprite.scale = 0.65f;
    burst.velocity.z = 1.6f;
    burst.spread = 3.2f;
    burst.gravity = 6;
    dio_particles_emit(field->scene, &burst);
}

void effect_hearts(Field *field, DioVec3 position, int count) {
    position.z += 0.3f;
    DioBurst burst = burst_of(field, "art/heart.png", position, count);
    burst.sprite.scale = 0.9f;
    burst.velocity.z = 0.6f;
    burst.spread = 0.15f * (float)(count + 1);
    burst.gravity = 0;
    burst.seconds = 1.6f;
    burst.end_scale = 0.4f;
    dio_particles_emit(field->scene, &burst);
}

void effect_dust(Field *field, DioVec3 position, int count) {
    position.z -= 0.25f;
    DioBurst burst = burst_of(field, "art/puff.png", position, count);
    burst.sprite.scale = 0.7f;
    burst.velocity.z = 0.4f;
    burst.spread = 0.9f;
    burst.gravity = 0;
    burst.seconds = 0.5f;
    dio_particles_emit(field->scene, &burst);
}

// ---- Bubbles

static const float bubble_seconds = 1.5f, swell_seconds = 0.5f;

typedef struct Bubble {
    float age;
    DioId film;
} Bubble;

static const DioField bubble_fields[] = {DIO_FIELDS(Bubble, age, film), {0}};

void effect_bubble(Field *field, const DioSprite *bunny, DioVec3 position, float angle) {
    DioEntity *self = field_spawn(field, "bubble", position, bunny);
    if (!self)
        return;
    self->angle = angle;
    dio_entity_play(self, "adrift");
    DioSprite film = dio_sprite(dio_app_texture(field->app, "art/bubble.png", NULL),
                                (DioVec3){0, 0, 0.4f * bunny->scale});
    film.pivot.y = 0.5f;
    film.scale = 0.1f;
    film.self_lit = true;
    Bubble *bubble = self->data;
    bubble->film = dio_sprite_add(field->world, &film, NULL);
    dio_object_attach(field->world, bubble->film, self->object);
}

static void bubble_update(DioEntity *self, float seconds) {
    Field *field = field_of(self);
    Bubble *bubble = self->data;
    bubble->age += seconds;
    self->velocity.z = 0.4f + 0.5f * bubble->age;
    self->angle += 160 * seconds * bubble->age;
    DioSprite film, bunny;
    if (dio_sprite_get(field->world, bubble->film, &film) &&
        dio_sprite_get(field->world, self->object, &bunny)) {
        float swell = dio_ease(DIO_EASE_ELASTIC, bubble->age / swell_seconds);
        film.scale = bunny.scale * (0.2f + 0.85f * swell);
        bunny.self_lit = true;
        film.opacity = bunny.opacity = field_opacity(field, self->position);
        dio_sprite_set(field->world, bubble->film, &film);
        dio_sprite_set(field->world, self->object, &bunny);
    }
    if (bubble->age >= bubble_seconds) {
        effect_confetti(field, self->position, 24);
        field_sound(field, "sounds/pop.ogg", self->position, 0.7f, field_random(field, 0.9f, 1.2f));
        dio_entity_remove(self);
    }
}

const DioEntityType bubble_type = {.name = "bubble",
                                   .data_size = sizeof(Bubble),
                                   .update = bubble_update,
                                   .fields = bubble_fields};
