// Beach balls bounce about for a few seconds, and catch each bunny that they touch.
#include "field.h"

static const float radius = 0.14f, hand_height = 0.33f;
static const float throw_speed = 11, loft = 1; // units a second
static const float life_seconds = 2.6f, shrink_seconds = 0.25f;
static const float sprite_scale = 0.39f;

typedef struct Ball {
    float age;
} Ball;

static const DioField ball_fields[] = {DIO_FIELDS(Ball, age), {0}};

static void spawn(DioEntity *self, const DioSpawn *spawn) {
    (void)spawn;
    self->body = dio_body(radius, 2 * radius);
    self->body.layers = LAYER_BALL;
    self->body.mask = LAYER_SCENERY | LAYER_BUNNY;
    self->body.gravity = 5.5f;
    self->body.bounce = 0.8f;
    self->body.friction = 2;
    self->body.step_height = 0;
}

static void update(DioEntity *self, float seconds) {
    Field *field = field_of(self);
    Ball *ball = self->data;
    ball->age += seconds;
    DioSprite look;
    if (dio_sprite_get(field->world, self->object, &look)) {
        look.opacity = field_opacity(field, self->position);
        look.scale =
            sprite_scale * fmaxf(fminf((life_seconds - ball->age) / shrink_seconds, 1), 0.1f);
        dio_sprite_set(field->world, self->object, &look);
    }
    if (ball->age >= life_seconds) {
        effect_dust(field, self->position, 3);
        dio_entity_remove(self);
    }
}

static void hit(DioEntity *self, const DioHit *hit) {
    if (dio_entity_is(hit->entity, "bunny"))
        bunny_catch(hit->entity);
    else if (hit->speed > 0.8f)
        field_sound(field_of(self), "sounds/bounce.ogg", self->position,
                    fminf(0.25f + hit->speed / 12, 0.8f), 0.95f + hit->speed / 50);
}

DioEntity *ball_throw(DioEntity *thrower, float pitch) {
    Field *field = field_of(thrower);
    DioVec3 from = thrower->position;
    from.z += hand_height;
    DioSprite look = dio_sheet_sprite(dio_level_sheet(field->map, PICTURE_BALL), from);
    look.opacity = 0;
    look.shadow = radius;
    look.self_lit = true;
    DioEntity *ball = field_spawn(field, "ball", from, &look);
    if (!ball)
        return NULL;
    ball->velocity = dio_ahead((DioVec3){0, 0, loft + throw_speed * dio_sin(pitch)}, thrower->angle,
                               throw_speed * dio_cos(pitch));
    dio_entity_play(ball, "spin");
    if (field->level->dark) {
        DioLight glow = dio_light((DioVec3){0, 0, radius}, DIO_RGB(110, 105, 120), 2.6f);
        dio_object_attach(field->world, dio_light_add(field->world, &glow, NULL), ball->object);
    }
    field->round->throws++;
    field_sound(field, "sounds/throw.ogg", from, 0.5f, field_random(field, 0.93f, 1.07f));
    return ball;
}

const DioEntityType ball_type = {.name = "ball",
                                 .data_size = sizeof(Ball),
                                 .spawn = spawn,
                                 .update = update,
                                 .hit = hit,
                                 .fields = ball_fields};
