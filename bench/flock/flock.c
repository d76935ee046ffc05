#include "flock.h"

#include <math.h>

static DioVec3 wanted_velocity(const DioEntity *bird) {
    const DioVec3 *home = bird->data;
    const DioVec2 *swing = dio_scene_user(bird->scene);
    DioVec3 way = {home->x + swing->x - bird->position.x, home->y + swing->y - bird->position.y,
                   home->z - bird->position.z};
    float length = sqrtf(way.x * way.x + way.y * way.y + way.z * way.z);
    float scale = length > 0 ? 2 / length : 0;
    return (DioVec3){way.x * scale, way.y * scale, way.z * scale};
}

static void steer(DioEntity *bird, float seconds) {
    (void)seconds;
    bird->velocity = wanted_velocity(bird);
}

static void glide(DioEntity *bird, float seconds) {
    DioVec3 wanted = wanted_velocity(bird);
    bird->velocity.x += (wanted.x - bird->velocity.x) * 4 * seconds;
    bird->velocity.y += (wanted.y - bird->velocity.y) * 4 * seconds;
    bird->velocity.z += (wanted.z - bird->velocity.z) * 4 * seconds;
    bird->angle = dio_angle_of((DioVec2){bird->velocity.x, bird->velocity.y});
}

static bool load(DioApp *app, void *swing, DioError *error) {
    (void)swing;
    DioWorld *world = dio_world_create(88, 58, error);
    DioTile tile = dio_tile(NULL);
    DioId id = dio_tile_add(world, &tile, error);
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, 88, 58}, id);
    for (int i = 0; i < 22 * 14; i++)
        dio_cell_set(world, DIO_LAYER_WALL, i % 22 * 4, i / 22 * 4, id);
    DioScene *scene = dio_app_scene_in(app, world, error);
    dio_world_destroy(world);
    DioEntityType type = {.name = "bird",
                          .data_size = sizeof(DioVec3),
                          .update = dio_app_option(app, "smooth") ? glide : steer};
    if (!dio_scene_register(scene, &type, error))
        return false;
    for (int i = 0; i < 1000; i++) {
        int column = i % 40, row = i / 40;
        DioVec3 home = {3.5f + (float)column * 2, 3.5f + (float)row * 2, 0};
        DioEntity *bird = dio_entity_spawn(scene, "bird", home, error);
        if (!bird)
            return false;
        *(DioVec3 *)bird->data = home;
        DioSprite sprite = dio_sprite(NULL, home);
        if (dio_app_option(app, "bodies") && dio_entity_show(bird, &sprite, error))
            bird->body = dio_body(0.25f, 0.5f);
    }
    return true;
}

static void update(DioApp *app, void *swing) {
    DioVec2 way = dio_forward((float)(dio_app_seconds(app) * 60));
    *(DioVec2 *)swing = (DioVec2){way.x * 3, way.y * 3};
}

bool flock_start(Flock *flock, const char *folder, FlockSetting setting, DioError *error) {
    static const DioState states[] = {
        {.name = "play", .size = sizeof(DioVec2), .load = load, .update = update}, {0}};
    static const DioOption options[] = {{.name = "bodies"}, {.name = "smooth"}, {0}};
    *flock = (Flock){.game = {.name = "flock", .states = states, .options = options}};
    if (folder && !(flock->script = dio_script_create(folder, NULL, error)))
        return false;
    if (folder)
        flock->game = flock->script->game;
    flock->game.renderer.threads = 1;
    DioAppOptions given = {
        .values = {setting != FLOCK_BARE ? "" : NULL, setting == FLOCK_SMOOTH ? "" : NULL}};
    flock->app = dio_app_create(&flock->game, &given, error);
    return flock->app;
}

bool flock_run(Flock *flock) {
    bool running = true;
    for (int i = 0; i < FLOCK_STEPS; i++)
        running &= dio_app_step(flock->app);
    return running;
}

void flock_end(Flock *flock) {
    dio_app_destroy(flock->app);
    dio_script_destroy(flock->script);
}
