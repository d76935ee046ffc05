// Seeded random sketches and cameras. No expression draws twice from the stream, as compilers
// differ on the order.
#include "render/reference/facets.h"

#include <math.h>
#include <stdlib.h>

enum { PICTURES = 8, WALL_TILES = 6, LEVEL_TILES = 4 };

typedef struct Maker {
    DioRandom *random;
    Sketch *sketch;
    int features;
} Maker;

static float between(const Maker *maker, float low, float high) {
    return dio_random_float(maker->random, low, high);
}

static int up_to(const Maker *maker, int high) {
    return dio_random_int(maker->random, 0, high);
}

static bool one_in(const Maker *maker, int count) {
    return up_to(maker, count - 1) == 0;
}

static bool sometimes(const Maker *maker, int feature, int count) {
    return maker->features & feature && one_in(maker, count);
}

static DioColor any_color(const Maker *maker) {
    return dio_random_bits(maker->random) | DIO_BLACK;
}

static float any_angle(const Maker *maker) {
    return one_in(maker, 4) ? 45 * (float)up_to(maker, 7) : between(maker, -360, 360);
}

static DioVec3 any_point(const Maker *maker, float margin, float low, float high) {
    DioVec3 point;
    point.x = between(maker, -margin, (float)maker->sketch->columns + margin);
    point.y = between(maker, -margin, (float)maker->sketch->rows + margin);
    point.z = between(maker, low, high);
    if (maker->sketch->storeys > 1)
        point.z += (float)up_to(maker, maker->sketch->storeys - 1) * maker->sketch->storey_height;
    return point;
}

static DioTexture *any_texture(const Maker *maker) {
    return maker->sketch->pictures[up_to(maker, PICTURES - 1)].texture;
}

// Every texel has a colour of its own, so that a wrong one shows. Holes come in patches.
static void add_picture(const Maker *maker) {
    static const int sizes[] = {1, 3, 4, 8, 13, 16, 32, 50, 64};
    int width = sizes[up_to(maker, 8)], height = sizes[up_to(maker, 8)];
    bool holes = sometimes(maker, WITH_HOLES, 3), glass = sometimes(maker, WITH_GLASS, 4);
    uint32_t patches = dio_random_bits(maker->random);
    DioImage image = {calloc((size_t)width * (size_t)height, sizeof(DioColor)), width, height,
                      width};
    for (int i = 0; i < width * height; i++) {
        int patch = i % width * 5 / width + i / width * 5 / height * 5;
        DioColor alpha = glass ? (DioColor)up_to(maker, 255) : 255;
        if (holes && patches >> patch & 1)
            alpha = 0;
        image.pixels[i] = (any_color(maker) & 0xffffff) | alpha << 24;
    }
    sketch_add_picture(maker->sketch, image);
}

static DioMapping any_mapping(const Maker *maker) {
    DioMapping mapping;
    mapping.scale.x = one_in(maker, 3) ? 2 : between(maker, 0.3f, 3);
    mapping.scale.y = one_in(maker, 3) ? 1 : between(maker, 0.3f, 3);
    mapping.offset.x = between(maker, -2, 2);
    mapping.offset.y = one_in(maker, 2) ? 0 : between(maker, -2, 2);
    mapping.scroll.x = one_in(maker, 2) ? 0 : between(maker, -1, 1);
    mapping.scroll.y = one_in(maker, 2) ? 0 : between(maker, -1, 1);
    mapping.keep_proportions = one_in(maker, 3);
    return mapping;
}

static float any_rise(const Maker *maker) {
    return one_in(maker, 3) ? 0.5f * (float)(up_to(maker, 4) - 2) : between(maker, -1.2f, 1.2f);
}

static void add_tile(const Maker *maker) {
    DioTile tile = dio_tile(any_texture(maker));
    tile.self_lit = sometimes(maker, WITH_LIGHTS, 8);
    if (sometimes(maker, WITH_PANELS, 2)) {
        tile.form = one_in(maker, 2) ? DIO_TILE_THIN : DIO_TILE_DOOR;
        tile.span = one_in(maker, 2) ? DIO_SPAN_EAST_WEST : DIO_SPAN_NORTH_SOUTH;
    }
    if (maker->features & WITH_HEIGHTS) {
        tile.height = one_in(maker, 3) ? 1 : between(maker, 0.1f, 2.6f);
        tile.floor_z = one_in(maker, 2) ? 0 : between(maker, 0.05f, 0.6f);
        tile.ceiling_z = one_in(maker, 2) ? 1 : between(maker, 0.7f, 2.4f);
        tile.top = one_in(maker, 2) ? any_texture(maker) : NULL;
        tile.side = one_in(maker, 2) ? any_texture(maker) : NULL;
    }
    if (sometimes(maker, WITH_STOREYS, 2)) // it just fills its storey
        tile.height = tile.ceiling_z = maker->sketch->storey_height;
    if (sometimes(maker, WITH_SLOPES, 2)) {
        int axes = up_to(maker, 4);
        tile.rise.x = axes < 3 ? any_rise(maker) : 0;
        tile.rise.y = axes > 1 ? any_rise(maker) : 0;
    }
    if (maker->features & WITH_DOORS && tile.form != DIO_TILE_BLOCK) {
        tile.form = one_in(maker, 5) ? DIO_TILE_THIN : DIO_TILE_DOOR;
        tile.door.motion = (DioDoorMotion)up_to(maker, DIO_DOOR_SWING);
        tile.door.side = (DioDoorSide)up_to(maker, DIO_DOOR_BOTH);
        tile.door.reversed = one_in(maker, 2);
    }
    if (sometimes(maker, WITH_MAPPING, 2))
        tile.mapping = any_mapping(maker);
    maker->sketch->tiles[maker->sketch->tile_count++] = tile;
}

static void fill_cells(const Maker *maker, int storey) {
    Sketch *sketch = maker->sketch;
    int crowding = 3 + up_to(maker, 6), roof = up_to(maker, 2); // none, patchy or whole
    int gaps = storey && one_in(maker, 2) ? 2 : 12;
    for (int row = 0; row < sketch->rows; row++) {
        for (int column = 0; column < sketch->columns; column++) {
            SketchCell *cell = &sketch->cells[storey][row][column];
            if (column && one_in(maker, 3)) { // runs of like cells
                *cell = cell[-1];
                continue;
            }
            if (one_in(maker, crowding))
                cell->tiles[DIO_LAYER_WALL] = 1 + up_to(maker, WALL_TILES - 1);
            if (!one_in(maker, gaps))
                cell->tiles[DIO_LAYER_FLOOR] = 1 + WALL_TILES + up_to(maker, LEVEL_TILES - 1);
            if (roof == 2 || (roof == 1 && one_in(maker, 2)))
                cell->tiles[DIO_LAYER_CEILING] = 1 + WALL_TILES + up_to(maker, LEVEL_TILES - 1);
            if (sketch->tiles[cell->tiles[DIO_LAYER_WALL]].form == DIO_TILE_DOOR)
                cell->open = one_in(maker, 3) ? (float)up_to(maker, 1) : between(maker, 0, 1);
        }
    }
}

static float any_opacity(const Maker *maker) {
    return sometimes(maker, WITH_GLASS, 4) ? between(maker, 0.1f, 0.9f) : 1;
}

static void add_shape(const Maker *maker, bool tied) {
    DioVec3 corner = any_point(maker, 1, 0, 1.2f), size;
    size.x = between(maker, 0.2f, 3);
    size.y = between(maker, 0.2f, 2);
    size.z = between(maker, 0.1f, 2);
    DioShape shape = dio_box(any_texture(maker), corner, size);
    shape.form = (DioShapeForm)up_to(maker, DIO_SHAPE_BOX);
    shape.angle = any_angle(maker);
    if (tied) { // on the ground, and on the lines of the grid
        shape.position = (DioVec3){(float)(int)corner.x, (float)(int)corner.y, 0};
        shape.angle = 90 * (float)up_to(maker, 3);
        shape.size.y = shape.form == DIO_SHAPE_WALL ? 0 : size.y;
    }
    for (int i = 0; shape.form == DIO_SHAPE_BOX && i < DIO_BOX_FACE_COUNT; i++)
        shape.faces[i] = one_in(maker, 2) ? any_texture(maker) : NULL;
    shape.two_sided = shape.form == DIO_SHAPE_WALL && one_in(maker, 2);
    shape.repeat = one_in(maker, 2);
    shape.opacity = any_opacity(maker);
    shape.tint = sometimes(maker, WITH_TINTS, 2) ? any_color(maker) : DIO_WHITE;
    shape.self_lit = sometimes(maker, WITH_LIGHTS, 8);
    shape.casts_shadow = !one_in(maker, 8);
    if (maker->features & WITH_SLOPES && shape.form != DIO_SHAPE_WALL && !one_in(maker, 4))
        shape.rise = fmaxf(2 * any_rise(maker), shape.form == DIO_SHAPE_BOX ? -size.z : -INFINITY);
    if (sometimes(maker, WITH_MAPPING, 2))
        shape.mapping = any_mapping(maker);
    Sketch *sketch = maker->sketch;
    sketch->shapes[sketch->shape_count++] = shape;

    if (sometimes(maker, WITH_TIES, 4)) { // a later shape in the very same place
        shape.texture = any_texture(maker);
        sketch->shapes[sketch->shape_count++] = shape;
    }
}

static void add_sprite(const Maker *maker) {
    DioTexture *texture = any_texture(maker);
    DioSprite sprite = dio_sprite(texture, any_point(maker, 0.5f, 0, 0.5f));
    const DioImage *image = dio_texture_image(texture);
    float texels = maker->sketch->settings.texels;
    sprite.scale = between(maker, 0.3f, 1.5f) * texels /
                   (float)(image->width > image->height ? image->width : image->height);
    if (one_in(maker, 2)) {
        sprite.pivot.x = between(maker, 0, 1);
        sprite.pivot.y = between(maker, 0, 1);
        sprite.position.z += (1 - sprite.pivot.y) * sprite.scale * (float)image->height / texels;
    }
    sprite.flipped = one_in(maker, 2);
    sprite.opacity = any_opacity(maker);
    sprite.tint = sometimes(maker, WITH_TINTS, 2) ? any_color(maker) : DIO_WHITE;
    sprite.self_lit = sometimes(maker, WITH_LIGHTS, 8);
    maker->sketch->sprites[maker->sketch->sprite_count++] = sprite;
}

static void add_light(const Maker *maker) {
    DioVec3 at = any_point(maker, 0.5f, 0.05f, 2.2f);
    if (one_in(maker, 3)) // as a map places it
        at = (DioVec3){(float)(int)at.x + 0.5f, (float)(int)at.y + 0.5f, 0.5f};
    if (maker->features & WITH_SLOPES) // not exactly on a ramp, where it has no side
        at.z += 0.01f;
    DioColor color = any_color(maker);
    DioLight light = dio_light(at, color, between(maker, 2, 10));
    light.intensity = between(maker, 0.4f, 1.5f);
    light.casts_shadow = !one_in(maker, 5);
    if (sometimes(maker, WITH_SPOTLIGHTS, 2)) {
        light.cone = between(maker, 30, 200);
        light.softness = between(maker, 0.1f, 1);
        light.angle = any_angle(maker);
        light.pitch = between(maker, -60, 30);
    }
    maker->sketch->lights[maker->sketch->light_count++] = light;
}

static DioVec3 floats(Vec a) {
    return (DioVec3){(float)a.x, (float)a.y, (float)a.z};
}

// Whether some other facet is so near a point that a decal might go on that one.
static bool is_crowded(const Model *model, const Facet *own, Vec point) {
    for (const Facet *facet = model->facets; facet < model->facets + model->facet_count; facet++) {
        Crossing at = cross(facet, &(Ray){point, facet->normal, 0});
        if (facet != own && at.inside && fabs(at.t) < 0.01 &&
            (facet->two_sided || dot(facet->normal, own->normal) > 0))
            return true;
    }
    return false;
}

// The world has been built.
static void add_marks(const Maker *maker) {
    Sketch *sketch = maker->sketch;
    DioCamera from_below = dio_camera_first((DioVec3){0}, 0);
    Model model = model_of(sketch, &from_below, 1, 1);
    for (int i = 0; i < MAX_ITEMS && model.facet_count; i++) {
        // Shapes come last, and would seldom be chosen.
        int back =
            up_to(maker, one_in(maker, 3) && model.facet_count > 40 ? 40 : model.facet_count - 1);
        const Facet *facet = &model.facets[model.facet_count - 1 - back];
        Vec point = step(facet->corner, facet->across, between(maker, 0.05f, 0.95f));
        point = step(point, facet->down, between(maker, 0.05f, 0.95f));
        if (facet->surface == DIO_SURFACE_SPRITE || is_crowded(&model, facet, point) ||
            !cross(facet, &(Ray){point, facet->normal, 0}).inside)
            continue;
        Mark mark = {any_texture(maker),        floats(point),
                     floats(facet->normal),     floats(unit(facet->across)),
                     floats(unit(facet->down)), .host = facet->id,
                     facet->still_tile};
        const DioImage *image = dio_texture_image(mark.texture);
        mark.width =
            between(maker, 0.2f, 2.5f) * fminf((float)image->width / (float)image->height, 1);
        assert_true(
            dio_decal_add(sketch->world, mark.texture, mark.point, mark.normal, mark.width));
        sketch->marks[sketch->mark_count++] = mark;
    }
    free(model.facets);
}

Sketch *random_sketch(DioRandom *random, int features) {
    int columns = dio_random_int(random, 3, MAX_SIDE), rows = dio_random_int(random, 3, 8);
    Sketch *sketch = sketch_create(features & WITH_STOREYS ? columns / 2 + 2 : columns, rows);
    const Maker *maker = &(Maker){random, sketch, features};
    DioWorldSettings *settings = &sketch->settings;
    settings->background_color = any_color(maker);
    settings->texels = one_in(maker, 2) ? 64 : 24;
    settings->mipmaps = features & WITH_MIPMAPS;
    if (sometimes(maker, WITH_TINTS, 2)) {
        settings->fog_color = any_color(maker);
        settings->fog_distance = between(maker, 3, 20);
    }
    for (int i = 0; i < PICTURES; i++)
        add_picture(maker);
    if (features & WITH_STOREYS) {
        sketch->storeys = 2 + up_to(maker, MAX_STOREYS - 2);
        sketch->storey_height = one_in(maker, 2) ? 1 : between(maker, 0.8f, 2);
    }
    if (features & WITH_MAPPING) {
        sketch->seconds = between(maker, 0, 100);
        DioTexture *sky = any_texture(maker);
        settings->background = sketch_picture(sketch, sky)->opaque ? sky : NULL;
        settings->background_repeat = 1 + up_to(maker, 11);
    }
    for (int i = 0; i < WALL_TILES + LEVEL_TILES; i++)
        add_tile(maker);
    for (int storey = 0; storey < sketch->storeys; storey++)
        fill_cells(maker, storey);
    for (int i = 0; features & WITH_SHAPES && i < 8; i++)
        add_shape(maker, sometimes(maker, WITH_TIES, 2));
    for (int i = 0; features & WITH_SPRITES && i < 10; i++)
        add_sprite(maker);
    if (features & WITH_LIGHTS) {
        settings->ambient = any_color(maker) & DIO_RGB(63, 63, 63);
        for (int i = up_to(maker, 4); i >= 0; i--)
            add_light(maker);
    }
    sketch_build(sketch);
    if (features & WITH_DECALS)
        add_marks(maker);
    return sketch;
}

static DioCamera first_person(const Maker *maker) {
    DioVec3 eye;
    do
        eye = any_point(maker, 1, 0.1f, 2.5f);
    while (sketch_tile(maker->sketch, 0, DIO_LAYER_WALL, (int)eye.x, (int)eye.y) &&
           !one_in(maker, 20));
    eye.z = one_in(maker, 2) ? 0.5f : eye.z;
    DioVec3 seen = any_point(maker, 0, 0, 0);
    DioCamera camera =
        dio_camera_first(eye, dio_angle_of((DioVec2){seen.x - eye.x, seen.y - eye.y}));
    camera.angle = one_in(maker, 4) ? any_angle(maker) : camera.angle;
    camera.fov = between(maker, 40, 110);
    camera.pitch = one_in(maker, 2) ? 0 : between(maker, -35, 25);
    return camera;
}

DioCamera random_camera(DioRandom *random, const Sketch *sketch, Shot shot, int frame_width) {
    const Maker *maker = &(Maker){random, (Sketch *)sketch, 0};
    DioCamera first = first_person(maker);
    DioCamera camera = dio_camera_room(any_point(maker, -1, 0, 1), 0, 1);
    camera.angle = any_angle(maker);
    camera.zoom = (float)frame_width / between(maker, 2, 12);
    camera.squash = one_in(maker, 2) ? 0.5f : between(maker, 0.2f, 1);
    if (shot == SHOT_FIRST || (shot == SHOT_WARP && one_in(maker, 3)))
        camera = first;
    if (shot == SHOT_GLIDE)
        camera = dio_camera_glide(&camera, &first, frame_width, between(maker, 0.02f, 0.98f));
    if (shot == SHOT_WARP) {
        float progress = between(maker, 0.02f, 0.4f);
        camera.warp = dio_warp(one_in(maker, 2) ? progress : 1 - progress);
    }
    camera.snap = false;
    return camera;
}
