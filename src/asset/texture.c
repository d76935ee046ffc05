#include "asset/texture.h"

#include "asset/image.h"
#include "base/color.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>
#include <string.h>

// The source pixels that one pixel of the next level covers along an axis. An odd size makes that
// three, and the outer two only in part.
typedef struct Footprint {
    int first, count;
    float weights[3];
} Footprint;

static Footprint footprint(int index, int source_size) {
    if (source_size == 1)
        return (Footprint){0, 1, {1}};
    if (source_size % 2 == 0)
        return (Footprint){2 * index, 2, {0.5f, 0.5f}};
    int size = source_size / 2;
    float unit = 1 / (float)source_size;
    return (Footprint){
        2 * index,
        3,
        {(float)(size - index) * unit, (float)size * unit, (float)(index + 1) * unit}};
}

// Colours count by their alpha, so that what lies under a hole does not tint its rim.
static DioColor average(const DioImage *source, Footprint across, Footprint down) {
    float red = 0, green = 0, blue = 0, alpha = 0;
    for (int y = 0; y < down.count; y++) {
        const DioColor *row = image_row(source, down.first + y) + across.first;
        for (int x = 0; x < across.count; x++) {
            float weight = down.weights[y] * across.weights[x] * (float)color_alpha(row[x]);
            red += weight * (float)color_red(row[x]);
            green += weight * (float)color_green(row[x]);
            blue += weight * (float)color_blue(row[x]);
            alpha += weight;
        }
    }
    if (alpha == 0)
        return 0;
    return DIO_RGBA(red / alpha + 0.5f, green / alpha + 0.5f, blue / alpha + 0.5f, alpha + 0.5f);
}

static void halve(const DioImage *source, const DioImage *target) {
    for (int y = 0; y < target->height; y++) {
        Footprint down = footprint(y, source->height);
        for (int x = 0; x < target->width; x++)
            image_row(target, y)[x] = average(source, footprint(x, source->width), down);
    }
}

static void fill_margin(const DioImage *level) {
    for (int y = 0; y < level->height; y++)
        for (int x = level->width; x < level->stride; x++)
            image_row(level, y)[x] = image_row(level, y)[x - level->width];
    for (int y = 0; y < MARGIN_ROWS; y++)
        memcpy(image_row(level, level->height + y), image_row(level, y),
               (size_t)level->stride * sizeof(DioColor));
}

// Gives each level its size, and returns the bytes of the whole texture.
static size_t plan_levels(int width, int height, DioImage levels[MAX_MIP_LEVELS], int *count) {
    size_t texel_count = 0;
    for (*count = 0; *count < MAX_MIP_LEVELS && max_i(width, height) >> *count; ++*count) {
        int columns = max_i(width >> *count, 1), rows = max_i(height >> *count, 1);
        levels[*count] = (DioImage){NULL, columns, rows, columns + MARGIN_COLUMNS};
        texel_count += (size_t)(columns + MARGIN_COLUMNS) * (size_t)(rows + MARGIN_ROWS);
    }
    return sizeof(DioTexture) + texel_count * sizeof(DioColor);
}

size_t dio_texture_bytes(int width, int height) {
    DioImage levels[MAX_MIP_LEVELS];
    int count;
    return plan_levels(width, height, levels, &count);
}

DioTexture *dio_texture_create(const DioImage *image, DioError *error) {
    if (!dio_image_check(image, error))
        return NULL;
    DioImage levels[MAX_MIP_LEVELS];
    int level_count;
    DioTexture *texture =
        dio_allocate(1, plan_levels(image->width, image->height, levels, &level_count), error);
    if (!texture)
        return NULL;
    atomic_init(&texture->references, 1);
    texture->level_count = level_count;

    DioColor *next = texture->texels;
    for (int level = 0; level < level_count; level++) {
        texture->levels[level] = levels[level];
        texture->levels[level].pixels = next;
        next += (ptrdiff_t)levels[level].stride * (levels[level].height + MARGIN_ROWS);
    }
    DioColor common = ~0u; // the bits that all texels have
    for (int y = 0; y < image->height; y++) {
        const DioColor *row = image_row(image, y);
        memcpy(image_row(&texture->levels[0], y), row, (size_t)image->width * sizeof *row);
        for (int x = 0; x < image->width; x++)
            common &= row[x];
    }
    texture->opaque = color_alpha(common) == 255;
    texture->holed = !(color_alpha(common) & SOLID_ALPHA);
    for (int level = 1; level < level_count; level++)
        halve(&texture->levels[level - 1], &texture->levels[level]);
    for (int level = 0; level < level_count; level++)
        fill_margin(&texture->levels[level]);
    return texture;
}

DioTexture *dio_texture_retain(DioTexture *texture) {
    if (texture)
        atomic_fetch_add(&texture->references, 1);
    return texture;
}

void dio_texture_release(DioTexture *texture) {
    if (!texture || atomic_fetch_sub(&texture->references, 1) > 1)
        return;
    for (int level = 0; level < texture->level_count; level++)
        free(atomic_load(&texture->turned[level]));
    free(texture);
}

static DioColor *turn(const DioImage *image) {
    int length = image->height + TURNED_MARGIN;
    DioColor *columns = malloc((size_t)image->width * (size_t)length * sizeof *columns);
    for (int y = 0; columns && y < length; y++) {
        const DioColor *row = image_row(image, y % image->height);
        for (int x = 0; x < image->width; x++)
            columns[x * length + y] = row[x];
    }
    return columns;
}

const DioColor *dio_texture_turned(const DioTexture *texture, int level) {
    _Atomic(DioColor *) *slot = &((DioTexture *)texture)->turned[level];
    DioColor *kept = atomic_load(slot);
    if (kept)
        return kept;
    DioColor *made = turn(&texture->levels[level]);
    if (atomic_compare_exchange_strong(slot, &kept, made))
        return made;
    free(made); // another thread was first
    return kept;
}

const DioImage *dio_texture_image(const DioTexture *texture) {
    return texture ? &texture->levels[0] : NULL;
}
