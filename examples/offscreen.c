// Build a world in code, and draw it into your own memory with no window.
#include <diorama/diorama.h>

#include <stdio.h>

enum { WIDTH = 320, HEIGHT = 200 };

static bool furnish(DioWorld *world, DioError *error) {
    DioColor checks[] = {0xffe8dcc0, 0xff7090b0, 0xff7090b0, 0xffe8dcc0};
    DioTexture *texture = dio_texture_create(&(DioImage){checks, 2, 2, 2}, error);
    DioTile tile = dio_tile(texture);
    DioId id = texture ? dio_tile_add(world, &tile, error) : 0;
    dio_texture_release(texture);
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, 5, 5}, id);
    dio_cell_set(world, DIO_LAYER_WALL, 2, 2, id);

    DioWorldSettings settings = dio_world_settings(world);
    settings.ambient = DIO_RGB(60, 60, 90);
    dio_world_set_settings(world, &settings);
    DioLight lamp = dio_light((DioVec3){3.5f, 4, 1.5f}, DIO_RGB(255, 220, 160), 7);
    return id && dio_light_add(world, &lamp, error);
}

int main(int argc, char **argv) {
    static DioColor pixels[WIDTH * HEIGHT];
    DioFrame frame = {.image = {pixels, WIDTH, HEIGHT, WIDTH}};
    DioCamera camera = dio_camera_room((DioVec3){2.5f, 2.5f, 0}, 60, 44);

    DioError error;
    DioRenderer *renderer = dio_renderer_create(NULL, &error);
    DioWorld *world = renderer ? dio_world_create(5, 5, &error) : NULL;
    bool ok = world && furnish(world, &error) &&
              dio_render(renderer, world, &camera, &frame, &error) &&
              dio_image_save_png(&frame.image, argc > 1 ? argv[1] : "offscreen.png", &error);
    if (!ok)
        fprintf(stderr, "%s\n", error.message);
    dio_world_destroy(world);
    dio_renderer_destroy(renderer);
    return !ok;
}
