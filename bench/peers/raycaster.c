#include "peers/raycaster.h"

#include "bench.h"

#include <math.h>
#include <stdlib.h>

enum { TEXELS = 64, MAX_TEXTURES = 16, FRACTION_BITS = 16 };

typedef struct Cell {
    const DioColor *texels[3]; // by DioLayer
} Cell;

// The wall that one column of the screen shows.
typedef struct Slice {
    const DioColor *texels; // the top of a column of its texture
    int half_height;        // pixels
    int step;               // texels a pixel, in fixed point
} Slice;

struct Raycaster {
    int columns;
    const DioTexture *textures[MAX_TEXTURES];
    DioColor texels[MAX_TEXTURES][TEXELS * TEXELS];
    Slice slices[DIO_MAX_IMAGE_SIZE];
    Cell cells[];
};

static const DioColor *packed_texels(Raycaster *raycaster, const DioTexture *texture) {
    int i = 0;
    while (raycaster->textures[i] && raycaster->textures[i] != texture)
        bench_require(++i < MAX_TEXTURES, &(DioError){.message = "too many textures"});
    if (!raycaster->textures[i]) {
        raycaster->textures[i] = texture;
        const DioImage *image = dio_texture_image(texture);
        for (int k = 0; k < TEXELS * TEXELS; k++)
            raycaster->texels[i][k] = image->pixels[k / TEXELS * image->stride + k % TEXELS];
    }
    return raycaster->texels[i];
}

Raycaster *raycaster_create(const DioWorld *world) {
    int columns = dio_world_columns(world), count = columns * dio_world_rows(world);
    Raycaster *raycaster = bench_allocate(1, sizeof *raycaster + (size_t)count * sizeof(Cell));
    raycaster->columns = columns;
    for (int i = 0; i < count; i++) {
        for (DioLayer layer = DIO_LAYER_WALL; layer <= DIO_LAYER_CEILING; layer++) {
            DioTile tile;
            if (dio_tile_get(world, dio_cell_get(world, layer, i % columns, i / columns), &tile))
                raycaster->cells[i].texels[layer] = packed_texels(raycaster, tile.texture);
        }
    }
    return raycaster;
}

void raycaster_destroy(Raycaster *raycaster) {
    free(raycaster);
}

static Slice cast(const Raycaster *raycaster, DioVec3 eye, DioVec2 ray, float focal) {
    int x = (int)eye.x, y = (int)eye.y;
    DioVec2 delta = {fabsf(1 / ray.x), fabsf(1 / ray.y)};
    DioVec2 next = {(ray.x < 0 ? eye.x - (float)x : (float)x + 1 - eye.x) * delta.x,
                    (ray.y < 0 ? eye.y - (float)y : (float)y + 1 - eye.y) * delta.y};
    const DioColor *texels;
    bool across;
    do {
        across = next.x < next.y;
        if (across) {
            next.x += delta.x;
            x += ray.x < 0 ? -1 : 1;
        } else {
            next.y += delta.y;
            y += ray.y < 0 ? -1 : 1;
        }
        texels = raycaster->cells[y * raycaster->columns + x].texels[DIO_LAYER_WALL];
    } while (!texels);

    float depth = across ? next.x - delta.x : next.y - delta.y;
    int u = (int)((across ? eye.y + depth * ray.y : eye.x + depth * ray.x) * TEXELS) % TEXELS;
    if (across ? ray.x < 0 : ray.y > 0)
        u = TEXELS - 1 - u;
    return (Slice){texels + u, (int)(focal / depth / 2 + 0.5f),
                   (int)(depth / focal * (TEXELS << FRACTION_BITS))};
}

// Draws the two rows that are `offset` from the horizon. Going by rows suits the cache better than
// the textbook's columns.
static void draw_rows(const Raycaster *raycaster, const DioImage *image, int offset, DioVec2 ground,
                      DioVec2 step) {
    DioColor *above = image->pixels + (ptrdiff_t)(image->height / 2 - 1 - offset) * image->stride;
    DioColor *below = image->pixels + (ptrdiff_t)(image->height / 2 + offset) * image->stride;
    int width = image->width, columns = raycaster->columns;
    for (int x = 0; x < width; x++) {
        const Slice *slice = &raycaster->slices[x];
        if (offset < slice->half_height) {
            ptrdiff_t v =
                (slice->step * offset + slice->step / 2) >> FRACTION_BITS & (TEXELS / 2 - 1);
            above[x] = slice->texels[(TEXELS / 2 - 1 - v) * TEXELS];
            below[x] = slice->texels[(TEXELS / 2 + v) * TEXELS];
        } else {
            unsigned u = (unsigned)(ground.x * TEXELS), v = (unsigned)(ground.y * TEXELS);
            const Cell *cell = &raycaster->cells[v / TEXELS * (unsigned)columns + u / TEXELS];
            unsigned texel = v % TEXELS * TEXELS + u % TEXELS;
            above[x] = cell->texels[DIO_LAYER_CEILING][texel];
            below[x] = cell->texels[DIO_LAYER_FLOOR][texel];
        }
        ground.x += step.x;
        ground.y += step.y;
    }
}

void raycaster_draw(Raycaster *raycaster, const DioCamera *camera, const DioImage *image) {
    DioVec3 eye = camera->position;
    DioVec2 forward = dio_forward(camera->angle), right = dio_right(camera->angle);
    float half = (float)image->width / 2;
    float focal = half * dio_cos(camera->fov / 2) / dio_sin(camera->fov / 2);
    DioVec2 step = {right.x / focal, right.y / focal};
    DioVec2 left = {forward.x - step.x * (half - 0.5f), forward.y - step.y * (half - 0.5f)};
    for (int x = 0; x < image->width; x++) {
        DioVec2 ray = {left.x + step.x * (float)x, left.y + step.y * (float)x};
        raycaster->slices[x] = cast(raycaster, eye, ray, focal);
    }
    for (int offset = 0; offset < image->height / 2; offset++) {
        float depth = focal / 2 / ((float)offset + 0.5f);
        draw_rows(raycaster, image, offset,
                  (DioVec2){eye.x + left.x * depth, eye.y + left.y * depth},
                  (DioVec2){step.x * depth, step.y * depth});
    }
}
