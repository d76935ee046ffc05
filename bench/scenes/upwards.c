#include "upwards.h"

#include "paint.h"

// These sources are also built against older commits, to race them in the other rows.
#ifdef DIO_MAX_DECALS

// In one room of every four, the same in each storey.
static bool is_stairwell(int x, int y) {
    return x % 16 == 9 && (y % 16 == 9 || y % 16 == 10);
}

static void stack_storeys(int count, Scene *scene) {
    DioWorld *world = scene->world;
    DioError error;
    scene_require(dio_world_set_storeys(world, count, 1, &error), &error);
    for (int storey = count; storey >= 1; storey--)
        for (int y = 0; y < dio_world_rows(world); y++)
            for (int x = 0; x < dio_world_columns(world); x++)
                for (DioLayer layer = DIO_LAYER_WALL; layer <= DIO_LAYER_CEILING; layer++)
                    dio_storey_set(world, storey, layer, x, y,
                                   is_stairwell(x, y) ? 0 : dio_cell_get(world, layer, x, y));
    for (int i = dio_object_count(world, DIO_KIND_LIGHT); i-- > 0;) {
        DioLight light;
        dio_light_get(world, dio_object_at(world, DIO_KIND_LIGHT, i), &light);
        for (int storey = 2; storey <= count; storey++) {
            light.position.z++;
            scene_require(dio_light_add(world, &light, &error), &error);
        }
    }
    int below = count / 2;
    for (int i = 0; i < SCENE_CAMERAS; i++)
        scene->cameras[i].position.z += (float)below;
}

static void slope_everything(DioRandom *random, DioWorld *world) {
    for (int i = 0; i < dio_object_count(world, DIO_KIND_SHAPE); i++) {
        DioId id = dio_object_at(world, DIO_KIND_SHAPE, i);
        DioShape shape;
        dio_shape_get(world, id, &shape);
        shape.rise = shape.form == DIO_SHAPE_BOX ? dio_random_float(random, 0.1f, 0.4f) : 0;
        dio_shape_set(world, id, &shape);
    }
    for (int i = 0; i < dio_object_count(world, DIO_KIND_TILE); i++) {
        DioId id = dio_object_at(world, DIO_KIND_TILE, i);
        DioTile tile;
        dio_tile_get(world, id, &tile);
        float rise = dio_random_float(random, -0.1f, 0.1f);
        tile.rise = i / 2 % 2 ? (DioVec2){rise, 0} : (DioVec2){0, rise};
        dio_tile_set(world, id, &tile);
    }
}

// Bullet holes a tenth of a unit wide, shot from each camera in turn at whatever it sees.
static void shoot(int count, DioRandom *random, const Scene *scene) {
    enum { WIDTH = 1600, HEIGHT = 900 };
    DioError error;
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, &error);
    scene_require(renderer, &error);
    DioTexture *hole = paint_ball(random, 16);
    for (int i = 0; dio_decal_count(scene->world) < count; i++) {
        int x = dio_random_int(random, 0, WIDTH - 1), y = dio_random_int(random, 0, HEIGHT - 1);
        DioPick pick = dio_pick(renderer, scene->world, &scene->cameras[i % SCENE_CAMERAS], WIDTH,
                                HEIGHT, x, y);
        if (pick.id)
            dio_decal_add(scene->world, hole, pick.point, pick.normal, 0.1f);
    }
    dio_texture_release(hole);
    dio_renderer_destroy(renderer);
}

void build_upwards(const Recipe *recipe, DioRandom *random, Scene *scene) {
    if (recipe->storeys)
        stack_storeys(recipe->storeys, scene);
    if (recipe->sloped)
        slope_everything(random, scene->world);
    if (recipe->decals)
        shoot(recipe->decals, random, scene);
}

#else
void build_upwards(const Recipe *recipe, DioRandom *random, Scene *scene) {
    (void)random;
    (void)scene;
    scene_require(!recipe_builds_upwards(recipe), &(DioError){.message = "that commit is too old"});
}
#endif
