// Many worlds on several threads, with no display: colour, depth and labels, as for a data set.
#include <diorama/diorama.h>

#include <math.h>
#include <stdio.h>

enum { WORLDS = 64, WIDTH = 160, HEIGHT = 120, PIXELS = WIDTH * HEIGHT, CELLS = 12 };

// A world's objects are numbered as they are added: here the tile is 1, and the box 2.
enum { BOX = 10 };
static const uint8_t class_of[] = {[2] = BOX};

static bool furnish(DioWorld *world, DioTexture *texture, DioRandom random, DioError *error) {
    DioTile tile = dio_tile(texture);
    DioId id = dio_tile_add(world, &tile, error);
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, CELLS, CELLS}, id);
    for (int row = 0; row < CELLS; row++)
        dio_cell_set(world, DIO_LAYER_WALL, dio_random_int(&random, 3, CELLS - 1), row, id);
    DioVec3 corner = {dio_random_float(&random, 2, 6), 6, 0};
    DioShape box = dio_box(texture, corner, (DioVec3){0.5f, 0.5f, 0.5f});
    return id && dio_shape_add(world, &box, error);
}

int main(void) {
    static uint8_t rgb[WORLDS][PIXELS * 3], classes[WORLDS][PIXELS];
    static float depth[WORLDS][PIXELS];
    DioError error = {0};
    DioTexture *texture = dio_texture_load(LEVELS "/keep/art/stone.png", &error);
    DioBatch *batch = texture ? dio_batch_create(NULL, &error) : NULL;
    DioWorld *worlds[WORLDS] = {0};
    DioShot shots[WORLDS];
    bool ok = batch;
    for (int i = 0; ok && i < WORLDS; i++) {
        worlds[i] = dio_world_create(CELLS, CELLS, &error);
        ok = worlds[i] && furnish(worlds[i], texture, (DioRandom){(uint64_t)i}, &error);
        shots[i] = (DioShot){worlds[i], dio_camera_first((DioVec3){0.5f, 6, 0.5f}, 0), class_of,
                             sizeof class_of};
    }
    DioPictures pictures = {WIDTH, HEIGHT, .rgb = rgb[0], .depth = depth[0], .classes = classes[0]};
    ok = ok && dio_batch_draw(batch, shots, WORLDS, &pictures, &error);

    for (int i = 0; ok && i < WORLDS; i++) {
        float nearest = INFINITY;
        int box_pixels = 0;
        for (int p = 0; p < PIXELS; p++) {
            nearest = fminf(nearest, depth[i][p]);
            box_pixels += classes[i][p] == BOX;
        }
        printf("world %2d: colours %016llx, nearest %.2f, box %d pixels\n", i,
               (unsigned long long)dio_hash(0, rgb[i], sizeof rgb[i]), (double)nearest, box_pixels);
    }
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    for (int i = 0; i < WORLDS; i++)
        dio_world_destroy(worlds[i]);
    dio_batch_destroy(batch);
    dio_texture_release(texture);
    return !ok;
}
