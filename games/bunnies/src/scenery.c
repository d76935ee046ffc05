// What moves in a level and takes no part in the rules: drifters, lanterns and doors.
#include "field.h"

// By its velocity, so that it is drawn smoothly between steps.
static void glide_to(DioEntity *self, DioVec3 to, float seconds) {
    DioVec3 at = self->position;
    self->velocity =
        (DioVec3){(to.x - at.x) / seconds, (to.y - at.y) / seconds, (to.z - at.z) / seconds};
}

// ---- A drifter circles the point where the level puts it: a butterfly, a cloud.

typedef struct Drifter {
    DioVec3 center;
    float orbit, speed; // units, and units a second
    float angle;
} Drifter;

static const DioField drifter_fields[] = {DIO_FIELDS(Drifter, center, orbit, speed, angle), {0}};

static DioVec3 drifter_place(const Drifter *drifter) {
    DioVec3 place = dio_ahead(drifter->center, drifter->angle, drifter->orbit);
    place.z += 0.15f * dio_sin(5 * drifter->angle);
    return place;
}

static void drifter_spawn(DioEntity *self, const DioSpawn *spawn) {
    Drifter *drifter = self->data;
    *drifter = (Drifter){self->position, fmaxf(dio_spawn_number(spawn, "orbit", 1), 0.1f),
                         dio_spawn_number(spawn, "speed", 0.5f), self->angle};
    dio_entity_place(self, drifter_place(drifter));
}

static void drifter_update(DioEntity *self, float seconds) {
    Drifter *drifter = self->data;
    float degrees = 57.3f * seconds * drifter->speed / drifter->orbit;
    drifter->angle = dio_angle_between(0, drifter->angle + degrees);
    glide_to(self, drifter_place(drifter), seconds);
}

const DioEntityType drifter_type = {.name = "drifter",
                                    .data_size = sizeof(Drifter),
                                    .spawn = drifter_spawn,
                                    .update = drifter_update,
                                    .fields = drifter_fields};

// ---- A lantern swings along its angle, on a chain from the ceiling, with the light that it names.

enum { LINKS = 9 };

typedef struct Lantern {
    DioVec3 hook;
    float length, phase;
    DioId links[LINKS];
} Lantern;

static const DioField lantern_fields[] = {
    DIO_FIELDS(Lantern, hook, length, phase), DIO_ARRAY(Lantern, links), {0}};

static void lantern_spawn(DioEntity *self, const DioSpawn *spawn) {
    const Field *field = field_of(self);
    Lantern *lantern = self->data;
    lantern->length = dio_spawn_number(spawn, "chain", 0.7f);
    lantern->hook = self->position;
    lantern->hook.z += lantern->length;
    lantern->phase = field_random(field, 0, 360);

    const char *light = dio_spawn_property(spawn, "light");
    DioId flame = light ? dio_object_find(field->world, light) : 0;
    dio_object_attach(field->world, flame, self->object);
    dio_object_place(field->world, flame, (DioVec3){0}, 0);

    DioSprite link = dio_sprite(dio_app_texture(field->app, "art/link.png", NULL), (DioVec3){0});
    link.pivot.y = 0.5f;
    link.scale = 0.7f;
    for (int i = 0; i < LINKS; i++) {
        lantern->links[i] = dio_sprite_add(field->world, &link, NULL);
        dio_object_attach(field->world, lantern->links[i], self->object);
    }
}

static void lantern_update(DioEntity *self, float seconds) {
    Lantern *lantern = self->data;
    lantern->phase = dio_angle_between(0, lantern->phase + 140 * seconds);
    float swing = 24 * dio_sin(lantern->phase);
    float out = lantern->length * dio_sin(swing), down = lantern->length * dio_cos(swing);
    DioVec3 place = dio_ahead(lantern->hook, self->angle, out);
    place.z -= down;
    glide_to(self, place, seconds);
    for (int i = 0; i < LINKS; i++) {
        float part = (float)(i + 3) / (LINKS + 2); // the lantern itself covers the first two
        dio_object_place(field_of(self)->world, lantern->links[i],
                         (DioVec3){-out * part, 0, down * part}, 0);
    }
}

const DioEntityType lantern_type = {.name = "lantern",
                                    .data_size = sizeof(Lantern),
                                    .spawn = lantern_spawn,
                                    .update = lantern_update,
                                    .fields = lantern_fields};

// ---- A door object opens the door in its cell while the player is near.

static void door_spawn(DioEntity *self, const DioSpawn *spawn) {
    (void)spawn;
    self->body = dio_trigger(2, 1);
    self->body.mask = LAYER_PLAYER;
    dio_entity_carry(self, 0);
}

static void slide(const DioEntity *self, float open) {
    const Field *field = field_of(self);
    dio_door_slide(field->world, (int)self->position.x, (int)self->position.y, open, 0.45f);
    field_sound(field, "sounds/door.ogg", self->position, 0.6f, 0.9f + open / 5);
}

static void door_enter(DioEntity *self, DioEntity *other) {
    (void)other;
    slide(self, 1);
}

static void door_leave(DioEntity *self, DioEntity *other) {
    if (!other->removed)
        slide(self, 0);
}

const DioEntityType door_type = {
    .name = "door", .spawn = door_spawn, .enter = door_enter, .leave = door_leave};
