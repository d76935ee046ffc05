#include "render/reference/sketch.h"

#include <math.h>
#include <stdlib.h>

Sketch *sketch_create(int columns, int rows) {
    Sketch *sketch = calloc(1, sizeof *sketch);
    assert_non_null(sketch);
    sketch->columns = columns;
    sketch->rows = rows;
    sketch->storeys = sketch->tile_count = 1;
    sketch->storey_height = 1;
    sketch->settings = (DioWorldSettings){.ambient = DIO_WHITE,
                                          .background_color = DIO_RGB(10, 20, 30),
                                          .texels = 64,
                                          .background_repeat = 1};
    return sketch;
}

void sketch_destroy(Sketch *sketch) {
    dio_world_destroy(sketch->world);
    for (int i = 0; i < sketch->picture_count; i++) {
        dio_texture_release(sketch->pictures[i].texture);
        for (int level = 0; level < sketch->pictures[i].level_count; level++)
            free(sketch->pictures[i].levels[level].pixels);
    }
    free(sketch);
}

// How much of small pixel `index` of `count` lies over large pixel `source` of `source_count`,
// where the whole of it is `source_count`.
static int overlap(int index, int count, int source, int source_count) {
    double low = fmax(index * source_count, source * count);
    double high = fmin((index + 1) * source_count, (source + 1) * count);
    return (int)fmax(high - low, 0);
}

static DioColor box_filter(const DioImage *large, const DioImage *small, int x, int y) {
    double sums[3] = {0}, alpha = 0;
    for (int row = 2 * y; row < large->height && row <= 2 * y + 2; row++) {
        for (int column = 2 * x; column < large->width && column <= 2 * x + 2; column++) {
            DioColor texel = large->pixels[row * large->width + column];
            double weight = overlap(x, small->width, column, large->width) *
                            overlap(y, small->height, row, large->height) * (double)(texel >> 24);
            alpha += weight;
            for (int c = 0; c < 3; c++)
                sums[c] += weight * (texel >> 8 * c & 255);
        }
    }
    if (alpha == 0)
        return 0;
    return DIO_RGBA(lround(sums[2] / alpha), lround(sums[1] / alpha), lround(sums[0] / alpha),
                    lround(alpha / (large->width * large->height)));
}

DioTexture *sketch_add_picture(Sketch *sketch, DioImage image) {
    Picture *picture = &sketch->pictures[sketch->picture_count++];
    *picture =
        (Picture){texture_of(image.width, image.height, image.pixels), {image}, 1, false, true};
    for (int i = 0; i < image.width * image.height; i++) {
        picture->holed |= image.pixels[i] >> 24 < 128;
        picture->opaque &= image.pixels[i] >> 24 == 255;
    }
    while (image.width > 1 || image.height > 1) {
        DioImage small = {NULL, image.width > 1 ? image.width / 2 : 1,
                          image.height > 1 ? image.height / 2 : 1, 0};
        small.stride = small.width;
        small.pixels = calloc((size_t)small.width * (size_t)small.height, sizeof(DioColor));
        for (int i = 0; i < small.width * small.height; i++)
            small.pixels[i] = box_filter(&image, &small, i % small.width, i / small.width);
        image = picture->levels[picture->level_count++] = small;
    }
    return picture->texture;
}

const Picture *sketch_picture(const Sketch *sketch, const DioTexture *texture) {
    const Picture *picture = sketch->pictures;
    while (picture->texture != texture)
        picture++;
    return picture;
}

const DioTile *sketch_tile(const Sketch *sketch, int storey, DioLayer layer, int column, int row) {
    if (column < 0 || row < 0 || column >= sketch->columns || row >= sketch->rows)
        return NULL;
    int index = sketch->cells[storey][row][column].tiles[layer];
    return index ? &sketch->tiles[index] : NULL;
}

double floor_z_at(const DioTile *floor, double east, double south) {
    double x = floor->rise.x, y = floor->rise.y;
    return floor->floor_z - fmin(x, 0) - fmin(y, 0) + east * x + south * y;
}

static void build_storey(const Sketch *sketch, int storey) {
    for (int row = 0; row < sketch->rows; row++) {
        for (int column = 0; column < sketch->columns; column++) {
            const SketchCell *cell = &sketch->cells[storey][row][column];
            for (DioLayer layer = DIO_LAYER_WALL; layer <= DIO_LAYER_CEILING; layer++)
                dio_storey_set(sketch->world, storey + 1, layer, column, row,
                               sketch->tile_ids[cell->tiles[layer]]);
            if (cell->open > 0)
                assert_true(dio_door_move(sketch->world, (DioCell){column, row, storey + 1},
                                          cell->open, 0));
        }
    }
}

void sketch_build(Sketch *sketch) {
    DioWorld *world = sketch->world = dio_world_create(sketch->columns, sketch->rows, NULL);
    assert_non_null(world);
    dio_world_set_settings(world, &sketch->settings);
    for (int i = 1; i < sketch->tile_count; i++) {
        sketch->tile_ids[i] = dio_tile_add(world, &sketch->tiles[i], NULL);
        assert_true(sketch->tile_ids[i]);
    }
    assert_true(dio_world_set_storeys(world, sketch->storeys, sketch->storey_height, NULL));
    for (int storey = 0; storey < sketch->storeys; storey++)
        build_storey(sketch, storey);
    for (int i = 0; i < sketch->shape_count; i++) {
        sketch->shape_ids[i] = dio_shape_add(world, &sketch->shapes[i], NULL);
        assert_true(sketch->shape_ids[i]);
    }
    for (int i = 0; i < sketch->sprite_count; i++) {
        sketch->sprite_ids[i] = dio_sprite_add(world, &sketch->sprites[i], NULL);
        assert_true(sketch->sprite_ids[i]);
    }
    for (int i = 0; i < sketch->light_count; i++)
        assert_true(dio_light_add(world, &sketch->lights[i], NULL));
    dio_world_advance(world, sketch->seconds);
}
