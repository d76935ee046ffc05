// A world made in code: a new maze for each --seed, and a first-person walker in it.
#include <diorama/diorama.h>

enum { SIZE = 21 }; // odd, so that walls and passages alternate

static void dig(DioWorld *world, DioRandom *random, int x, int y) {
    static const int ways[][2] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    dio_cell_set(world, DIO_LAYER_WALL, x, y, 0);
    int first = dio_random_int(random, 0, 3);
    for (int i = 0; i < 4; i++) {
        int dx = ways[(first + i) % 4][0], dy = ways[(first + i) % 4][1];
        if (dio_cell_get(world, DIO_LAYER_WALL, x + 2 * dx, y + 2 * dy)) { // off the map is empty
            dio_cell_set(world, DIO_LAYER_WALL, x + dx, y + dy, 0);
            dig(world, random, x + 2 * dx, y + 2 * dy);
        }
    }
}

static bool fill(DioApp *app, DioWorld *world, DioLayer layer, const char *path, DioError *error) {
    DioTile tile = dio_tile(dio_app_texture(app, path, error));
    DioId id = tile.texture ? dio_tile_add(world, &tile, error) : 0;
    dio_cells_fill(world, layer, (DioRect){0, 0, SIZE, SIZE}, id);
    return id;
}

static void destroy_world(void *world) {
    dio_world_destroy(world);
}

static bool load(DioApp *app, void *walker, DioError *error) {
    DioWorld *world = dio_app_own(app, dio_world_create(SIZE, SIZE, error), destroy_world, error);
    if (!world || !fill(app, world, DIO_LAYER_WALL, "dungeon.png", error) ||
        !fill(app, world, DIO_LAYER_FLOOR, "cobbles.png", error) ||
        !fill(app, world, DIO_LAYER_CEILING, "rafters.png", error))
        return false;
    dig(world, dio_app_random(app), 1, 1);
    DioWorldSettings settings = dio_world_settings(world);
    settings.fog_color = DIO_BLACK;
    settings.fog_distance = 8;
    settings.wall_shading = 0.25f;
    dio_world_set_settings(world, &settings);

    DioScene *scene = dio_app_scene_in(app, world, error);
    DioEntity *me = scene ? dio_entity_spawn(scene, NULL, (DioVec3){1.5f, 1.5f, 0}, error) : NULL;
    if (!me)
        return false;
    me->angle = dio_cell_get(world, DIO_LAYER_WALL, 2, 1) ? -90 : 0;
    *(DioWalker *)walker = dio_walker(me);
    return true;
}

static void update(DioApp *app, void *walker) {
    dio_walker_update(app, walker);
}

static void draw(DioApp *app, void *data) {
    const DioWalker *walker = data;
    DioCamera camera = dio_walker_camera(app, walker);
    dio_app_draw_world(app, dio_scene_world(walker->scene), &camera);
}

int main(int argc, char **argv) {
    DioField fields[] = {DIO_WHOLE(DioWalker), {0}};
    DioState states[] = {{"maze", sizeof(DioWalker), load, update, draw, .pause = "pause",
                          .fields = fields, .captures_mouse = true},
                         {0}};
    DioGame game = {.name = "maze", .source_folder = LEVELS "/keep/art", .states = states};
    return dio_run(&game, argc, argv);
}
