// Making a world, its settings and its clock.
#include "world/world.h"

#include "base/error.h"
#include "base/maths.h"

#include <assert.h>
#include <stdlib.h>

static const DioWorldSettings default_settings = {.ambient = DIO_WHITE,
                                                  .background_color = DIO_BLACK,
                                                  .fog_color = DIO_BLACK,
                                                  .texels = 64,
                                                  .mipmaps = true,
                                                  .background_repeat = 1};

// A dark disc with a soft rim. Its alpha stays below SOLID_ALPHA, so it has no depth or id.
static DioTexture *create_contact_shadow(DioError *error) {
    enum { SIZE = 32 };
    DioColor pixels[SIZE * SIZE];
    for (int y = 0; y < SIZE; y++)
        for (int x = 0; x < SIZE; x++) {
            DioVec2 offset = {(float)(2 * x + 1) / SIZE - 1, (float)(2 * y + 1) / SIZE - 1};
            pixels[y * SIZE + x] =
                DIO_RGBA(0, 0, 0, 120 * smoothstep((1 - vec2_length(offset)) * 3));
        }
    return dio_texture_create(&(DioImage){pixels, SIZE, SIZE, SIZE}, error);
}

DioWorld *dio_world_create(int columns, int rows, DioError *error) {
    if (columns > DIO_MAX_MAP_SIZE || rows > DIO_MAX_MAP_SIZE) {
        dio_set_error(error, DIO_ERROR_LIMIT, "%d x %d cells is past the limit of %d x %d", columns,
                      rows, DIO_MAX_MAP_SIZE, DIO_MAX_MAP_SIZE);
        return NULL;
    }
    if ((columns < 1 || rows < 1) && (columns || rows)) {
        dio_set_error(error, DIO_ERROR_DATA, "a map cannot have %d x %d cells", columns, rows);
        return NULL;
    }
    DioWorld *world = dio_allocate(1, sizeof *world, error);
    if (!world)
        return NULL;
    world->columns = columns;
    world->rows = rows;
    while (1 << world->tree_height < max_i(columns, rows))
        world->tree_height++;
    world->owners.references = 1;
    world->settings = default_settings;
    world->white = dio_texture_create(&(DioImage){&(DioColor){DIO_WHITE}, 1, 1, 1}, error);
    world->contact_shadow = create_contact_shadow(error);
    if (!world->white || !world->contact_shadow || !dio_world_set_storeys(world, 1, 1, error)) {
        dio_world_destroy(world);
        return NULL;
    }
    return world;
}

void dio_world_destroy(DioWorld *world) {
    if (!world || --world->owners.references > 0)
        return;
    assert(!world->owners.original);
    for (int kind = 0; kind < KIND_COUNT; kind++) {
        FOR_EACH_OBJECT (object, world, kind)
            dio_object_free(object);
        free(world->objects[kind].items);
    }
    for (int level = 1; level <= world->tree_height; level++)
        free(world->tree[level]);
    dio_texture_release(world->settings.background);
    dio_texture_release(world->white);
    dio_texture_release(world->contact_shadow);
    dio_record_destroy(world->record);
    free(world->cells);
    free(world->buckets.items);
    free(world->ids.slots.items);
    free(world->slides.items);
    free(world->ended_animations.items);
    for (int i = 0; i < world->texts.count; i++)
        free(world->texts.items[i]);
    free(world->texts.items);
    free(world->keys.items);
    dio_decals_clear(world);
    free(world->decals.items);
    free(world->seen.items);
    free(world->movers.items);
    free(world);
}

int dio_world_columns(const DioWorld *world) {
    return world ? world->columns : 0;
}

int dio_world_rows(const DioWorld *world) {
    return world ? world->rows : 0;
}

bool dio_world_keep_text(DioWorld *world, const char **text) {
    int index;
    if (!*text || !**text) {
        *text = NULL;
        return true;
    }
    if (!array_locate(&world->texts, *text, &index)) {
        char *copy =
            array_reserve(&world->texts, world->texts.count + 1) ? dio_copy_text(*text) : NULL;
        if (!copy)
            return false;
        array_insert(&world->texts, index, copy);
    }
    *text = world->texts.items[index];
    return true;
}

DioWorldSettings dio_world_settings(const DioWorld *world) {
    return world ? world->settings : default_settings;
}

void dio_world_set_settings(DioWorld *world, const DioWorldSettings *settings) {
    if (!world)
        return;
    DioWorldSettings old = world->settings;
    world->settings = *settings;
    world->settings.texels = clamp_f(settings->texels, 1 / 64.0f, MAX_COORDINATE);
    world->settings.fog_distance = max_f(settings->fog_distance, 0);
    world->settings.wall_shading = clamp_f(settings->wall_shading, 0, 1);
    world->settings.background_repeat = clamp_i(settings->background_repeat, 1, 360);
    dio_texture_retain(settings->background);
    dio_texture_release(old.background);
    if (world->settings.texels != old.texels)
        FOR_EACH_OBJECT (sprite, world, DIO_KIND_SPRITE)
            sprite->bounds = dio_object_own_bounds(world, sprite);
}

void dio_refresh_picture(DioWorld *world, Object *object) {
    bool tile = object->kind == DIO_KIND_TILE;
    const DioSheet *sheet = tile ? object->tile.sheet : object->shape.sheet;
    const DioTexture *picture =
        texture_or_white(world, tile ? object->tile.texture : object->shape.texture);
    if (sheet) {
        const Animation *first = sheet->animations.count ? sheet->animations.items : NULL;
        picture = sheet->frames[first ? dio_animation_frame(
                                            first, (float)fmod(world->seconds, first->seconds))
                                      : 0];
    }
    DioVec2 scroll = object_mapping(object)->scroll;
    bool changes = object->picture != picture || scroll.x != 0 || scroll.y != 0;
    if (object->picture && changes && (object->picture->holed || picture->holed)) {
        world->grid_revision++;
        if (tile)
            dio_note_cells_changed(world, (DioRect){0, 0, world->columns, world->rows});
        else
            dio_note_change(world, object->bounds);
    }
    object->picture = picture;
}

void dio_refresh_pictures(DioWorld *world) {
    FOR_EACH_OBJECT (tile, world, DIO_KIND_TILE)
        if (tile->tile.sheet || tile->mapped)
            dio_refresh_picture(world, tile);
    FOR_EACH_OBJECT (shape, world, DIO_KIND_SHAPE)
        if (shape->shape.sheet || shape->mapped)
            dio_refresh_picture(world, shape);
}

static void animate(DioWorld *world, Object *object, float seconds) {
    assert(object->sprite.sheet && object->animation < object->sprite.sheet->animations.count);
    const Animation *animation = &object->sprite.sheet->animations.items[object->animation];
    object->animation_seconds += seconds;
    if (animation->loop)
        object->animation_seconds = fmodf(object->animation_seconds, animation->seconds);
    object->sprite.frame = dio_animation_frame(animation, object->animation_seconds);
    // Out of memory, the end is reported in a later step.
    if (object->animation_seconds >= animation->seconds &&
        array_push(&world->ended_animations, object->id))
        object->animation = -1;
}

void dio_world_advance(DioWorld *world, float seconds) {
    if (!world)
        return;
    seconds = clamp_f(seconds, 0, 1e9f);
    world->seconds += seconds;
    world->ended_animations.count = 0;
    FOR_EACH_OBJECT (sprite, world, DIO_KIND_SPRITE)
        if (sprite->animation >= 0)
            animate(world, sprite, seconds);
    dio_refresh_pictures(world);
    dio_doors_advance(world, seconds);
}

const DioId *dio_world_ended_animations(const DioWorld *world, int *count) {
    *count = world ? world->ended_animations.count : 0;
    return world ? world->ended_animations.items : NULL;
}
