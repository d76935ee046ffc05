// Small maps for the tests of the Tiled reader, and what can be seen of them once loaded.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "support/folder.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

// tiles.png has 4 x 2 tiles of 2 x 2 pixels, and each pixel's colour tells where it is.
#define TILESET \
    "<tileset firstgid='1' name='set' tilewidth='2' tileheight='2'><image source='tiles.png'/>"
#define PROPERTIES(list) "<properties>" list "</properties>"
#define KEY(name, value) "<property name='" #name "' value='" value "'/>"

static inline DioColor pixel_at(int x, int y) {
    return DIO_RGB(10 + 20 * x, 10 + 20 * y, 200);
}

static inline DioColor tile_pixel(int gid, int x, int y) {
    return pixel_at((gid - 1) % 4 * 2 + x, (gid - 1) / 4 * 2 + y);
}

static inline void write_ramp(const char *path, int width, int height) {
    write_text(path, "");
    DioImage *image = dio_image_create(width, height, NULL);
    for (int i = 0; i < width * height; i++)
        image->pixels[i] = pixel_at(i % width, i / width);
    assert_true(dio_image_save_png(image, path, NULL));
    dio_image_destroy(image);
}

static inline void start(const char *folder) {
    enter_empty_folder(folder);
    write_ramp("tiles.png", 8, 4);
}

// Lasts until the next call.
DIO_PRINTF(1, 2) static inline const char *text_of(const char *format, ...) {
    static char text[1 << 16], next[sizeof text];
    va_list arguments;
    va_start(arguments, format);
    assert_in_range(vsnprintf(next, sizeof next, format, arguments), 0, sizeof next - 1);
    va_end(arguments);
    return memcpy(text, next, sizeof text);
}

// map.tmx, with cells of 2 x 2 pixels. `body` starts on line 2.
static inline void write_map(int width, int height, const char *body) {
    write_text("map.tmx",
               text_of("<map width='%d' height='%d' tilewidth='2' tileheight='2'>\n%s</map>", width,
                       height, body));
}

static inline DioLevel *load(const char *path) {
    DioError error;
    DioLevel *level = dio_level_load(path, &error);
    if (!level)
        fail_msg("%s", error.message);
    return level;
}

static inline DioLevel *load_map(int width, int height, const char *body) {
    write_map(width, height, body);
    return load("map.tmx");
}

static inline DioErrorCode expect_refusal(const char *path, const char *message) {
    DioError error;
    assert_null(dio_level_load(path, &error));
    assert_contains(error.message, message);
    assert_true(dio_level_check(path, NULL, NULL) > 0);
    return error.code;
}

static inline DioTile tile_at(const DioLevel *level, DioLayer layer, int column, int row) {
    const DioWorld *world = dio_level_world(level);
    DioTile tile;
    assert_true(dio_tile_get(world, dio_cell_get(world, layer, column, row), &tile));
    return tile;
}

static inline DioColor texel(const DioTexture *texture, int x, int y) {
    const DioImage *image = dio_texture_image(texture);
    assert_true(x < image->width && y < image->height);
    return image->pixels[y * image->stride + x];
}

// The map from straight above, at a pixel a texel, as Tiled shows it.
static inline DioFrame *view_from_above(const DioLevel *level) {
    const DioWorld *world = dio_level_world(level);
    int columns = dio_world_columns(world), rows = dio_world_rows(world);
    DioCamera camera = dio_level_camera(level, DIO_VIEW_ROOM, 2 * columns, 2 * rows);
    camera.position = (DioVec3){(float)columns / 2, (float)rows / 2, 0};
    camera.angle = 90;
    camera.squash = 1;
    camera.zoom = 2;
    DioFrame *frame = dio_frame_create(2 * columns, 2 * rows, 0, NULL);
    DioRenderer *renderer = dio_renderer_create(&(DioRendererOptions){.threads = 1}, NULL);
    assert_true(dio_render(renderer, world, &camera, frame, NULL));
    dio_renderer_destroy(renderer);
    return frame;
}

// Each channel may be `slack` away.
static inline void assert_shows(const DioFrame *frame, int x, int y, DioColor expected, int slack) {
    DioColor found = frame->image.pixels[y * frame->image.stride + x];
    for (int shift = 0; shift < 24; shift += 8)
        if (abs((int)(found >> shift & 255) - (int)(expected >> shift & 255)) > slack)
            fail_msg("pixel %d, %d is %08x, not %08x", x, y, (unsigned)found, (unsigned)expected);
}

#define OBJECTS(list) TILESET "</tileset><objectgroup>" list "</objectgroup>"

static inline void assert_at(DioVec3 point, float x, float y, float z) {
    assert_float_equal(point.x, x, 1e-5f);
    assert_float_equal(point.y, y, 1e-5f);
    assert_float_equal(point.z, z, 1e-5f);
}

static inline DioShape shape_at(const DioLevel *level, int index) {
    DioShape shape;
    const DioWorld *world = dio_level_world(level);
    assert_true(dio_shape_get(world, dio_object_at(world, DIO_KIND_SHAPE, index), &shape));
    return shape;
}

static inline DioSprite sprite_named(const DioLevel *level, const char *name) {
    DioSprite sprite;
    const DioWorld *world = dio_level_world(level);
    assert_true(dio_sprite_get(world, dio_object_find(world, name), &sprite));
    return sprite;
}

static inline int count_of(const DioLevel *level, DioKind kind) {
    return dio_object_count(dio_level_world(level), kind);
}
