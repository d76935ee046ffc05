#include "support/worlds.h"

#include <string.h>

static DioId put_panel(DioWorld *world, DioTileForm form) {
    DioTile tile = dio_tile(plain_texture(BLUE));
    tile.form = form;
    return put_tile(world, tile);
}

DioWorld *world_from(const char *map) {
    int columns = (int)strcspn(map, "/"),
        rows = columns ? ((int)strlen(map) + 1) / (columns + 1) : 0;
    DioWorld *world = dio_world_create(columns, rows, NULL);
    assert_non_null(world);
    DioId tiles[128] = {0};
    tiles['#'] = put_tile(world, dio_tile(plain_texture(RED)));
    tiles['D'] = put_panel(world, DIO_TILE_DOOR);
    tiles['T'] = put_panel(world, DIO_TILE_THIN);
    dio_cells_fill(world, DIO_LAYER_FLOOR, (DioRect){0, 0, columns, rows},
                   put_tile(world, dio_tile(plain_texture(GREEN))));
    for (int row = 0; row < rows; row++)
        for (int column = 0; column < columns; column++)
            dio_cell_set(world, DIO_LAYER_WALL, column, row,
                         tiles[map[row * (columns + 1) + column] & 127]);
    return world;
}

void set_ambient(DioWorld *world, DioColor ambient) {
    DioWorldSettings settings = dio_world_settings(world);
    settings.ambient = ambient;
    dio_world_set_settings(world, &settings);
}

static DioId added(DioId id, DioTexture *texture, DioSheet *sheet) {
    assert_true(id);
    dio_texture_release(texture);
    dio_sheet_release(sheet);
    return id;
}

DioId put_tile(DioWorld *world, DioTile tile) {
    return added(dio_tile_add(world, &tile, NULL), tile.texture, tile.sheet);
}

DioId put_shape(DioWorld *world, DioShape shape) {
    return added(dio_shape_add(world, &shape, NULL), shape.texture, NULL);
}

DioId put_sprite(DioWorld *world, DioSprite sprite) {
    return added(dio_sprite_add(world, &sprite, NULL), sprite.texture, sprite.sheet);
}

DioId put_light(DioWorld *world, DioLight light) {
    return added(dio_light_add(world, &light, NULL), NULL, NULL);
}

DioId put_square(DioWorld *world, DioColor color, DioVec3 position, float size) {
    DioSprite sprite = dio_sprite(plain_texture(color), position);
    sprite.scale = size * dio_world_settings(world).texels;
    return put_sprite(world, sprite);
}

DioImage *numbered_image(int width, int height) {
    DioImage *image = dio_image_create(width, height, NULL);
    assert_non_null(image);
    for (int y = 0; y < height; y++)
        for (int x = 0; x < width; x++)
            image->pixels[y * image->stride + x] = numbered(x, y);
    return image;
}

DioTexture *numbered_texture(int width, int height) {
    DioImage *image = numbered_image(width, height);
    DioTexture *texture = dio_texture_create(image, NULL);
    dio_image_destroy(image);
    return texture;
}
