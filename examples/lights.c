// Lights and shadows: a torch on the camera, and three coloured lamps that circle the player.
#include <diorama/diorama.h>

enum { LAMPS = 3 };

typedef struct Night {
    DioPlayer player;
    DioId lamps[LAMPS];
} Night;

static bool load(DioApp *app, void *data, DioError *error) {
    Night *night = data;
    if (!dio_player_load(app, &night->player, LEVELS "/keep", error))
        return false;
    DioWorld *world = dio_scene_world(night->player.walker.scene);
    DioWorldSettings settings = dio_world_settings(world);
    settings.ambient = DIO_RGB(16, 16, 32);
    dio_world_set_settings(world, &settings);

    const DioColor colors[LAMPS] = {0xffff3020, 0xff20ff40, 0xff3050ff};
    for (int i = 0; i < LAMPS; i++) {
        DioLight lamp = dio_light((DioVec3){0}, colors[i], 3);
        night->lamps[i] = dio_light_add(world, &lamp, NULL);
    }
    DioLight torch = dio_light((DioVec3){0}, DIO_WHITE, 20);
    torch.on_camera = true;
    torch.cone = 24;
    return dio_light_add(world, &torch, error);
}

static void update(DioApp *app, void *data) {
    Night *night = data;
    dio_player_update(app, &night->player);
    const DioEntity *me = dio_player_entity(&night->player);
    for (int i = 0; i < LAMPS; i++) {
        float angle = 60 * dio_app_state_seconds(app) + 360.0f * (float)i / LAMPS;
        DioVec3 place = dio_ahead(me->position, angle, 2);
        place.z += 0.5f;
        dio_object_place(dio_scene_world(me->scene), night->lamps[i], place, 0);
    }
}

static void draw(DioApp *app, void *data) {
    dio_player_draw(app, &((Night *)data)->player);
}

int main(int argc, char **argv) {
    DioField fields[] = {DIO_FIELDS(Night, player), DIO_ARRAY(Night, lamps), {0}};
    DioState states[] = {
        {"night", sizeof(Night), load, update, draw, .pause = "pause", .fields = fields}, {0}};
    return dio_run(&(DioGame){.name = "lights", .states = states}, argc, argv);
}
