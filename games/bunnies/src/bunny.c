// Bunnies hop, flee, dodge and breed.
#include "field.h"

// Breeding, in seconds. From twelve bunnies, these reach 100 no sooner than at 90 s, when every
// extra is 0, and no later than at 130 s, when every extra is the greatest.
static const float first_litter_age = 20, greatest_extra = 15;
static const float litter_gaps[] = {30, 40, 50, INFINITY};
static const float courting_seconds = 3; // of hearts before a birth
static const float growing_seconds = 12, newborn_size = 0.55f;

static const float sprite_scale = 0.85f;
static const float low_hop = 0.2f, high_hop = 0.75f; // hedges are 1 high
static const float shy_distance = 3, alert_distance = 4.5f;
static const float camera_room = 2; // that is kept clear before a menu
static const float crouch_seconds = 0.12f;
static const float streak_seconds = 2.5f;

static void spawn(DioEntity *self, const DioSpawn *spawn) {
    (void)spawn;
    const Field *field = field_of(self);
    self->body = dio_body(0.22f, 0.52f);
    self->body.layers = LAYER_BUNNY;
    self->body.mask = LAYER_SCENERY | LAYER_BUNNY | LAYER_BALL;
    self->body.step_height = 0.05f;
    self->body.friction = 60;
    self->angle = field_random(field, -180, 180);

    Bunny *bunny = self->data;
    bunny->next_litter = first_litter_age + field_random(field, 0, greatest_extra);
    bunny->rest = field_random(field, 0.2f, 2);
    bunny->takeoff = self->position;
}

DioSprite bunny_look(const Field *field) {
    int coat = field_random(field, 0, 1) < 0.65f ? PICTURE_WHITE_BUNNY : PICTURE_BROWN_BUNNY;
    DioSprite look = dio_sheet_sprite(dio_level_sheet(field->map, coat), (DioVec3){0});
    look.scale = sprite_scale;
    look.pivot.y = 0.93f;
    look.shadow = 0.24f;
    return look;
}

DioEntity *bunny_add(Field *field, DioVec3 position) {
    DioSprite look = bunny_look(field);
    return field_spawn(field, "bunny", position, &look);
}

static float size_of(const Bunny *bunny) {
    float grown = bunny->newborn ? fminf(bunny->age / growing_seconds, 1) : 1;
    return newborn_size + (1 - newborn_size) * grown;
}

// ---- Hopping

void bunny_hop(DioEntity *self, float height, float length) {
    const Field *field = field_of(self);
    Bunny *bunny = self->data;
    float rise = sqrtf(2 * self->body.gravity * height);
    float seconds_aloft = 2 * rise / self->body.gravity;
    self->velocity = dio_ahead((DioVec3){0, 0, rise}, self->angle, length / seconds_aloft);
    bunny->takeoff = self->position;
    bunny->rest = field_random(field, 0, 1) < 0.55f ? 0.2f : field_random(field, 0.8f, 2.6f);
    field_sound(field, "sounds/hop.ogg", self->position, 0.3f,
                (1.2f - height / 2) / size_of(bunny));
}

static bool can_land(const DioEntity *self, float angle, float length) {
    const Field *field = field_of(self);
    DioVec3 from = self->position;
    from.z += self->body.step_height;
    DioVec3 to = dio_ahead(from, angle, length);
    if (!field->gardener && dio_distance(to, field->level->viewpoint) < camera_room)
        return false;
    DioFilter scenery = {.mask = LAYER_SCENERY};
    return fabsf(dio_world_ground(field->world, to) - field->ground) < self->body.step_height &&
           !dio_scene_sweep(self->scene, from, to, self->body.radius, self->body.height, &scenery,
                            NULL);
}

// Looks ever wider of `angle` for somewhere to land, and failing that hops on the spot.
static void hop_toward(DioEntity *self, float angle, float height, float length) {
    const Field *field = field_of(self);
    // From the top of something, a full leap would clear the level's walls.
    height = fmaxf(fminf(height, field->ground + high_hop - self->position.z), 0.1f);
    for (int slack = 30; slack <= 210; slack += 30) {
        float way = dio_angle_between(0, angle + (float)slack * field_random(field, -1, 1));
        if (can_land(self, way, length)) {
            self->angle = way;
            bunny_hop(self, height, length);
            return;
        }
    }
    bunny_hop(self, height, 0);
}

static void wander(DioEntity *self) {
    const Field *field = field_of(self);
    DioVec3 watcher = field->gardener ? field->gardener->position : field->level->viewpoint;
    bool shy = dio_distance(self->position, watcher) < shy_distance;
    float angle = self->angle + field_random(field, -70, 70);
    if (shy)
        angle = dio_angle_to(watcher, self->position);
    else if (!field->gardener &&
             dio_distance(self->position, field->lure) > field_random(field, 0.5f, 3.5f))
        angle = dio_angle_to(self->position, field->lure);
    if (field_random(field, 0, 1) < 0.2f)
        hop_toward(self, angle, high_hop, field_random(field, 1, 1.8f));
    else
        hop_toward(self, angle, low_hop, field_random(field, 0.5f, 0.9f) * (shy ? 1.4f : 1));
}

static bool is_coming(const DioEntity *ball, DioVec3 to) {
    float distance = dio_distance(ball->position, to),
          speed = dio_distance(ball->velocity, (DioVec3){0});
    float closing =
        ball->velocity.x * (to.x - ball->position.x) + ball->velocity.y * (to.y - ball->position.y);
    return distance < alert_distance && closing > 0.99f * speed * distance; // within 8 degrees
}

// Each oncoming ball gives it one chance to leap.
static void watch_for_balls(DioEntity *self) {
    const Field *field = field_of(self);
    Bunny *bunny = self->data;
    bool coming = false;
    for (DioEntity *ball = NULL; !coming && (ball = dio_entity_next(self->scene, "ball", ball));)
        coming = is_coming(ball, self->position);
    if (coming && !bunny->noticed && field_random(field, 0, 1) < field->level->wariness)
        hop_toward(self, self->angle, high_hop, 1);
    bunny->noticed = coming;
}

// ---- Breeding

static void give_birth(DioEntity *self) {
    Field *field = field_of(self);
    DioEntity *young = bunny_add(field, self->position);
    if (!young)
        return;
    ((Bunny *)young->data)->newborn = true;
    field->round->births++;
    field->last_birth = field_seconds(field);
    effect_hearts(field, self->position, 7);
    effect_dust(field, self->position, 6);

    // Heard from far away, for it tells the player where to go.
    DioPlayOptions cry = dio_play_options_at(self->position);
    cry.volume = 0.55f;
    cry.full_distance = 8;
    cry.silent_distance = 80;
    dio_app_play(field->app, "sounds/birth.ogg", &cry);
}

static void breed(DioEntity *self) {
    Field *field = field_of(self);
    Bunny *bunny = self->data;
    float wait = bunny->next_litter - bunny->age;
    if (wait <= 0 && dio_entity_count(self->scene, "bunny") < OVERRUN) {
        bunny->next_litter += litter_gaps[bunny->litters++];
        give_birth(self);
    } else if (wait < courting_seconds && fmodf(wait, 0.5f) < DIO_STEP) {
        effect_hearts(field, self->position, 1);
    }
}

// ---- Living

static const char *pose(const DioEntity *self) {
    const Bunny *bunny = self->data;
    if (!self->on_ground)
        return self->velocity.z > 0.7f ? "rise" : self->velocity.z > -0.7f ? "fly" : "fall";
    if (bunny->rest < crouch_seconds)
        return "crouch";
    return bunny->rest > 1.5f ? "nibble" : "sit";
}

static void show(DioEntity *self) {
    const Field *field = field_of(self);
    DioSprite look;
    if (((Bunny *)self->data)->newborn && dio_sprite_get(field->world, self->object, &look)) {
        look.scale = sprite_scale * size_of(self->data);
        dio_sprite_set(field->world, self->object, &look);
    }
    dio_entity_play(self, pose(self));
}

static void update(DioEntity *self, float seconds) {
    Field *field = field_of(self);
    Bunny *bunny = self->data;
    bunny->age += seconds;
    if (field->round)
        breed(self);
    if (self->position.z < field->ground - 4) {
        dio_entity_place(self, bunny->takeoff);
        self->velocity = (DioVec3){0};
        effect_dust(field, self->position, 6);
    } else if (self->on_ground) {
        bunny->rest -= seconds;
        if (bunny->rest <= 0)
            wander(self);
        else
            watch_for_balls(self);
    }
    show(self);
}

void bunny_catch(DioEntity *self) {
    Field *field = field_of(self);
    float now = field_seconds(field);
    field->streak = now - field->last_hit < streak_seconds ? field->streak + 1 : 1;
    field->last_hit = now;
    field->round->hits++;

    // A streak climbs a major scale.
    static const float scale[] = {1, 9 / 8.f, 5 / 4.f, 4 / 3.f, 3 / 2.f, 5 / 3.f, 15 / 8.f, 2};
    DioPlayOptions chime = dio_play_options_at(self->position);
    chime.full_distance = 12;
    chime.volume = 0.8f;
    chime.pitch = 0.75f * scale[field->streak < 8 ? field->streak - 1 : 7];
    dio_app_play(field->app, "sounds/hit.ogg", &chime);

    DioSprite look;
    if (dio_sprite_get(field->world, self->object, &look))
        effect_bubble(field, &look, self->position,
                      dio_angle_to(self->position, field->gardener->position));
    effect_stars(field, self->position);
    dio_entity_remove(self);
    // At once, for the player may leave before the next step.
    if (dio_entity_count(field->scene, "bunny") == 0)
        records_enter(field->app, dio_app_data(field->app));
}

static const DioField bunny_fields[] = {
    DIO_FIELDS(Bunny, age, next_litter, litters, newborn, noticed, rest, takeoff), {0}};

const DioEntityType bunny_type = {.name = "bunny",
                                  .data_size = sizeof(Bunny),
                                  .spawn = spawn,
                                  .update = update,
                                  .fields = bunny_fields};
