// Sound from a place: a bell, made in code, rings ahead of you with a burst of sparks. Walk round
// it. For a file it is enough to call dio_app_play_at(app, "bell.wav", position).
#include <diorama/diorama.h>

enum { RATE = 22050 };

static void ring(DioEntity *bell) {
    DioPlayOptions options = dio_play_options_at(bell->position);
    options.pitch = 1 + 0.25f * (float)dio_random_int(dio_scene_random(bell->scene), 0, 2);
    dio_mixer_play(bell->type->user, "bell", &options, NULL);
    DioBurst sparks = dio_burst(NULL, bell->position, 60);
    sparks.sprite.tint = DIO_RGB(255, 220, 120);
    sparks.sprite.self_lit = true;
    dio_particles_emit(bell->scene, &sparks);
}

static bool add_bell_sound(DioMixer *mixer, DioError *error) {
    static float samples[RATE];
    float level = 0.5f;
    for (int i = 0; i < RATE; i++)
        samples[i] = (level *= 0.9997f) * dio_sin(360.0f * 660 * (float)i / RATE);
    DioSound *sound = dio_sound_create(samples, RATE, 1, RATE, error);
    bool added = sound && dio_mixer_add(mixer, "bell", sound, error);
    dio_sound_release(sound);
    return added;
}

static bool load(DioApp *app, void *player, DioError *error) {
    if (!add_bell_sound(dio_app_mixer(app), error) ||
        !dio_player_load(app, player, LEVELS "/keep", error))
        return false;
    const DioEntity *me = dio_player_entity(player);
    DioEntityType type = {.name = "bell", .user = dio_app_mixer(app)};
    DioVec3 place = dio_ahead(me->position, me->angle, 3);
    place.z += 0.5f;
    return dio_scene_register(me->scene, &type, error) &&
           dio_entity_timer_name(me->scene, "ring", ring, error) &&
           dio_entity_every(dio_entity_spawn(me->scene, "bell", place, error), 0.7f, ring);
}

static void update(DioApp *app, void *player) {
    dio_player_update(app, player); // which also moves the listener
}

static void draw(DioApp *app, void *player) {
    dio_player_draw(app, player);
}

int main(int argc, char **argv) {
    DioField fields[] = {DIO_WHOLE(DioPlayer), {0}};
    DioState states[] = {
        {"play", sizeof(DioPlayer), load, update, draw, .pause = "pause", .fields = fields}, {0}};
    return dio_run(&(DioGame){.name = "sound", .states = states}, argc, argv);
}
