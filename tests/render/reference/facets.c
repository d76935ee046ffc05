#include "render/reference/facets.h"

#include <math.h>
#include <stdlib.h>

enum { FACETS_A_CELL = 16, RANK_SHAPE = 2 * MAX_STOREYS, RANK_SPRITE = RANK_SHAPE + MAX_ITEMS };

static const Vec up = {0, 0, 1};

Vec unit(Vec a) {
    return scaled(a, 1 / sqrt(dot(a, a)));
}

Vec forward_of(double angle) {
    return (Vec){cos(angle * RADIANS), -sin(angle * RADIANS), 0};
}

Vec right_of(double angle) {
    return (Vec){sin(angle * RADIANS), cos(angle * RADIANS), 0};
}

// ---- The camera

static double warp_determinant(const DioCamera *camera) {
    const float *ground = camera->warp.ground;
    return (double)ground[0] * ground[3] - (double)ground[1] * ground[2];
}

// The offset in the world that the camera sees as so far to the right, deep and high.
static Vec from_view(const DioCamera *camera, double side, double depth, double height) {
    const float *ground = camera->warp.ground;
    double right = (ground[3] * side - ground[1] * depth) / warp_determinant(camera);
    double forward = (ground[0] * depth - ground[2] * side) / warp_determinant(camera);
    Vec level = step(scaled(right_of(camera->angle), right), forward_of(camera->angle), forward);
    return step(level, up, height / camera->warp.rise);
}

Ray ray_through(const Model *model, double x, double y) {
    const DioCamera *camera = &model->camera;
    x -= model->width / 2.0;
    y = model->height / 2.0 - y;
    if (camera->view == DIO_VIEW_FIRST) {
        double f = model->width / 2.0 / tan(camera->fov / 2.0 * RADIANS);
        return (Ray){vec(camera->position),
                     from_view(camera, x / f, 1, y / f + tan(camera->pitch * RADIANS)), 0};
    }
    double k = camera->perspective;
    x /= camera->zoom;
    y /= camera->zoom;
    return (Ray){step(vec(camera->position), from_view(camera, x, 0, y), 1),
                 from_view(camera, x * k, 1, y * k - camera->squash), k > 0 ? -1 / k : -INFINITY};
}

static double eye_height(const DioCamera *camera) {
    if (camera->view == DIO_VIEW_FIRST)
        return camera->position.z;
    if (camera->perspective == 0)
        return INFINITY;
    return camera->position.z + (double)camera->squash / camera->perspective / camera->warp.rise;
}

Crossing cross(const Facet *facet, const Ray *ray) {
    Crossing at;
    at.t = dot(step(facet->corner, ray->origin, -1), facet->normal) /
           dot(ray->direction, facet->normal);
    at.point = step(ray->origin, ray->direction, at.t);
    Vec offset = step(at.point, facet->corner, -1);
    // A slope's edges need not be square to each other.
    Vec off_down = cross_product(facet->down, facet->normal),
        off_across = cross_product(facet->across, facet->normal);
    double a = dot(offset, off_down) / dot(facet->across, off_down);
    double b = dot(offset, off_across) / dot(facet->down, off_across);
    at.inside = a >= 0 && a <= 1 && b >= facet->cut[0] * (1 - a) + facet->cut[1] * a && b <= 1;
    at.u = facet->u[0] + (facet->u[1] - facet->u[0]) * a;
    at.v = facet->v[0] + (facet->v[1] - facet->v[0]) * b;
    return at;
}

DioColor texel_at(const Facet *facet, const Crossing *crossing, int level) {
    const DioImage *image = &facet->picture->levels[level];
    int x = (int)((crossing->u - floor(crossing->u)) * image->width) % image->width;
    int y = (int)((crossing->v - floor(crossing->v)) * image->height) % image->height;
    return image->pixels[y * image->width + x];
}

bool sky_at(const Model *model, double x, double y, int level, DioColor *texel) {
    const DioWorldSettings *settings = &model->sketch->settings;
    const DioCamera *camera = &model->camera;
    const Picture *picture = sketch_picture(model->sketch, settings->background);
    double f = model->width / 2.0 / tan(camera->fov / 2.0 * RADIANS),
           copies = settings->background_repeat / (360 * RADIANS); // a radian
    if (level > 0 && (!settings->mipmaps || level >= picture->level_count ||
                      pow(2, level) > 1.001 * copies * picture->levels[0].width / f))
        return false;
    const DioImage *image = &picture->levels[level];
    double u = copies * (atan((x - model->width / 2.0) / f) - camera->angle * RADIANS);
    double climb = atan((model->height / 2.0 - y) / f + tan(camera->pitch * RADIANS));
    double row =
        fmin(fmax(image->height / 2.0 - climb * copies * image->width, 0), image->height - 1);
    *texel =
        image
            ->pixels[(int)row * image->width + (int)((u - floor(u)) * image->width) % image->width];
    return true;
}

// ---- Facets. Each starts from a `look`, which has all but the geometry.

// From `left` to `right` as seen from the front, with the texture stretched once over it.
static Facet *add_upright(Model *model, Facet look, Vec left, Vec right, double foot, double top) {
    look.corner = (Vec){left.x, left.y, top};
    look.across = (Vec){right.x - left.x, right.y - left.y, 0};
    look.down = scaled(up, foot - top);
    look.normal =
        scaled((Vec){-look.across.y, look.across.x, 0}, 1 / sqrt(dot(look.across, look.across)));
    look.u[1] = look.v[1] = 1;
    look.surface = DIO_SURFACE_WALL;
    model->facets[model->facet_count] = look;
    return &model->facets[model->facet_count++];
}

static Facet *add_level(Model *model, Facet look, Vec corner, Vec across, Vec down,
                        DioSurface surface) {
    look.corner = corner;
    look.across = across;
    look.down = down;
    look.normal = scaled(unit(cross_product(across, down)), surface == DIO_SURFACE_FLOOR ? 1 : -1);
    look.u[1] = look.v[1] = 1;
    look.surface = surface;
    model->facets[model->facet_count] = look;
    return &model->facets[model->facet_count++];
}

// The same with a top edge that slants.
static Facet *add_trapezium(Model *model, Facet look, Vec left, Vec right, double foot) {
    double top = fmax(left.z, right.z);
    Facet *facet = add_upright(model, look, left, right, foot, top);
    facet->cut[0] = (top - left.z) / (top - foot);
    facet->cut[1] = (top - right.z) / (top - foot);
    return facet;
}

static double ground_length(Vec edge) {
    return hypot(edge.x, edge.y);
}

// The facet has the texture as it usually lies.
static void apply_mapping(const Model *model, Facet *facet, const DioMapping *mapping) {
    double scale[2] = {mapping->scale.x, mapping->scale.y}, seconds = model->sketch->seconds;
    if (mapping->keep_proportions) {
        const DioImage *image = &facet->picture->levels[0];
        double tall =
            facet->surface == DIO_SURFACE_WALL ? -facet->down.z : ground_length(facet->down);
        double texel =
            scale[0] * ground_length(facet->across) / (facet->u[1] - facet->u[0]) / image->width;
        scale[1] = texel * image->height * (facet->v[1] - facet->v[0]) / tall;
    }
    for (int end = 0; end < 2; end++) {
        facet->u[end] = facet->u[end] / scale[0] - mapping->offset.x - mapping->scroll.x * seconds;
        facet->v[end] = facet->v[end] / scale[1] - mapping->offset.y - mapping->scroll.y * seconds;
    }
}

// ---- The grid

typedef struct Place {
    int column, row, storey;
    double base;
} Place;

static const DioTile *tile_at(const Model *model, Place place, DioLayer layer) {
    return sketch_tile(model->sketch, place.storey, layer, place.column, place.row);
}

static Facet tile_look(const Model *model, Place place, DioLayer layer, DioTexture *special) {
    const Sketch *sketch = model->sketch;
    const DioTile *tile = tile_at(model, place, layer);
    return (Facet){.picture = sketch_picture(sketch, special ? special : tile->texture),
                   .tint = DIO_WHITE,
                   .opacity = 1,
                   .self_lit = tile->self_lit,
                   .casts = layer == DIO_LAYER_CEILING ? CASTS_NEVER : CASTS_FROM_FRONT,
                   .rank = 2 * place.storey + (layer == DIO_LAYER_WALL),
                   .id = sketch->tile_ids[tile - sketch->tiles],
                   .still_tile = tile->form != DIO_TILE_DOOR,
                   .storey = place.storey + 1};
}

// The texture runs right from `u`, and up from `ground`.
static void lay_upright(const Model *model, Facet *facet, const DioTile *tile, double u,
                        double ground) {
    facet->u[0] = u;
    facet->u[1] = u + ground_length(facet->across);
    facet->v[0] = ground - facet->corner.z;
    facet->v[1] = facet->v[0] - facet->down.z;
    apply_mapping(model, facet, &tile->mapping);
}

// The part of a doorway from `from` to `to`, which opens toward its start or its end.
static void add_leaf(Model *model, Place place, double from, double to, bool to_end) {
    const DioTile *tile = tile_at(model, place, DIO_LAYER_WALL);
    double open = model->sketch->cells[place.storey][place.row][place.column].open, lift = 0;
    bool east_west = tile->span == DIO_SPAN_EAST_WEST;
    Vec along = {east_west, !east_west, 0}, inward = {!east_west, east_west, 0};
    Vec corner = {place.column, place.row, 0}, line = step(corner, inward, 0.5);
    Vec start = step(line, along, from), way = along;
    DioDoorMotion motion = tile->form == DIO_TILE_DOOR ? tile->door.motion : DIO_DOOR_SLIDE;
    if (motion == DIO_DOOR_RISE) {
        lift = open * tile->height;
    } else if (motion == DIO_DOOR_SWING) {
        line = step(corner, inward, tile->door.reversed);
        double angle = open * 85 * RADIANS * (tile->door.reversed ? -1 : 1) * (to_end ? -1 : 1);
        way = step(scaled(along, cos(angle)), inward, sin(angle));
        start = to_end ? step(step(line, along, to), way, from - to) : step(line, along, from);
    } else if (to_end) {
        start = step(start, along, open * (to - from));
        to -= open * (to - from);
    } else {
        from += open * (to - from);
    }
    if (open == 1 && motion != DIO_DOOR_SWING)
        return;
    Vec end = step(start, way, to - from);
    Facet look = tile_look(model, place, DIO_LAYER_WALL, NULL);
    double foot = place.base + lift, top = place.base + tile->height, u = dot(corner, along);
    lay_upright(model, add_upright(model, look, start, end, foot, top), tile, u + from, foot);
    lay_upright(model, add_upright(model, look, end, start, foot, top), tile, -u - to, foot);
}

// The lowest base of an upper floor that is at least `z` over a cell's own base.
static double floor_over(const Model *model, Place place, double z) {
    for (int storey = place.storey + 1; storey < model->sketch->storeys; storey++) {
        double base = (storey - place.storey) * (double)model->sketch->storey_height;
        if (base >= z &&
            sketch_tile(model->sketch, storey, DIO_LAYER_FLOOR, place.column, place.row))
            return base;
    }
    return INFINITY;
}

// What stands between a cell and its neighbour (dx, dy) away, facing that neighbour.
static void add_edge(Model *model, Place place, int dx, int dy) {
    Place beyond = {place.column + dx, place.row + dy, place.storey, place.base};
    Vec middle = {place.column + 0.5 + dx / 2.0, place.row + 0.5 + dy / 2.0, 0},
        along = {dy, -dx, 0};
    for (DioLayer layer = DIO_LAYER_WALL; layer <= DIO_LAYER_CEILING; layer++) {
        const DioTile *tile = tile_at(model, place, layer), *next = tile_at(model, beyond, layer);
        Vec ends[2] = {step(middle, along, -0.5), step(middle, along, 0.5)};
        double foot = INFINITY;
        bool shows = false;
        for (Vec *end = ends; tile && end < ends + 2; end++) {
            double low = 0;
            if (layer == DIO_LAYER_WALL && tile->form == DIO_TILE_BLOCK && tile != next) {
                end->z = tile->height;
            } else if (layer == DIO_LAYER_FLOOR) {
                low = next ? floor_z_at(next, end->x - beyond.column, end->y - beyond.row) : 0;
                end->z = floor_z_at(tile, end->x - place.column, end->y - place.row);
            } else if (layer == DIO_LAYER_CEILING && next) {
                double top = fmin(next->ceiling_z, floor_over(model, place, tile->ceiling_z));
                low = tile->ceiling_z;
                end->z = eye_height(&model->camera) < place.base + top ? top : 0;
            }
            shows |= end->z > low + 1e-5;
            foot = fmin(foot, place.base + fmin(low, end->z));
            end->z += place.base;
        }
        if (!shows)
            continue;
        Facet look = tile_look(model, place, layer, layer == DIO_LAYER_WALL ? NULL : tile->side);
        lay_upright(model, add_trapezium(model, look, ends[0], ends[1], foot), tile,
                    dot(ends[0], along), place.base);
    }
}

// `z` is over the storey's base, at the north-west corner.
static void add_cover(Model *model, Place place, DioLayer layer, DioSurface surface, double z,
                      DioVec2 rise) {
    const DioTile *tile = tile_at(model, place, layer);
    bool on_block = layer == DIO_LAYER_WALL && surface == DIO_SURFACE_FLOOR;
    Facet *facet = add_level(model, tile_look(model, place, layer, on_block ? tile->top : NULL),
                             (Vec){place.column, place.row, place.base + z}, (Vec){1, 0, rise.x},
                             (Vec){0, 1, rise.y}, surface);
    if (facet->corner.z == 0 && rise.x == 0 && rise.y == 0) // only a raised floor casts a shadow
        facet->casts = CASTS_NEVER;
    // Of two storeys' faces in one plane, that on the eye's side shows.
    if (surface == DIO_SURFACE_CEILING)
        facet->rank += 2 * (MAX_STOREYS - 1 - 2 * place.storey);
    for (int end = 0; end < 2; end++) {
        facet->u[end] = place.column + end;
        facet->v[end] = place.row + end;
    }
    apply_mapping(model, facet, &tile->mapping);
}

static void add_cell(Model *model, Place place) {
    const DioVec2 level = {0, 0};
    const DioTile *wall = tile_at(model, place, DIO_LAYER_WALL),
                  *floor = tile_at(model, place, DIO_LAYER_FLOOR),
                  *ceiling = tile_at(model, place, DIO_LAYER_CEILING);
    bool block = wall && wall->form == DIO_TILE_BLOCK, door = wall && wall->form == DIO_TILE_DOOR;
    if (block) {
        add_cover(model, place, DIO_LAYER_WALL, DIO_SURFACE_FLOOR, wall->height, level);
    } else if (door && wall->door.side == DIO_DOOR_BOTH) {
        add_leaf(model, place, 0, 0.5, false);
        add_leaf(model, place, 0.5, 1, true);
    } else if (wall) {
        add_leaf(model, place, 0, 1, door && wall->door.side == DIO_DOOR_EAST_OR_SOUTH);
    }
    if (floor)
        add_cover(model, place, DIO_LAYER_FLOOR, DIO_SURFACE_FLOOR, floor_z_at(floor, 0, 0),
                  floor->rise);
    if (ceiling)
        add_cover(model, place, DIO_LAYER_CEILING, DIO_SURFACE_CEILING, ceiling->ceiling_z, level);
    if (place.storey > 0 && (floor || block))
        add_cover(model, place, floor ? DIO_LAYER_FLOOR : DIO_LAYER_WALL, DIO_SURFACE_CEILING, 0,
                  level);
    add_edge(model, place, 1, 0);
    add_edge(model, place, -1, 0);
    add_edge(model, place, 0, 1);
    add_edge(model, place, 0, -1);
}

// ---- Shapes, sprites and decals

static void dress(const Model *model, Facet *facet, const DioShape *shape, DioBoxFace face) {
    bool special = shape->form == DIO_SHAPE_BOX && shape->faces[face],
         upright = facet->surface == DIO_SURFACE_WALL;
    facet->picture = sketch_picture(model->sketch, special ? shape->faces[face] : shape->texture);
    facet->two_sided = upright ? shape->two_sided : shape->rise == 0;
    if (shape->repeat) {
        facet->u[1] = ground_length(facet->across);
        facet->v[1] = ground_length(facet->down);
    }
    if (upright) { // the texture stands on its foot
        facet->v[0] = facet->down.z / (shape->repeat ? 1 : shape->size.z + fmax(shape->rise, 0));
        facet->v[1] = 0;
    }
    apply_mapping(model, facet, &shape->mapping);
}

static void add_shape(Model *model, int index) {
    const DioShape *shape = &model->sketch->shapes[index];
    Facet look = {.tint = shape->tint,
                  .opacity = shape->opacity,
                  .self_lit = shape->self_lit,
                  .casts =
                      shape->casts_shadow && shape->opacity >= 0.5 ? CASTS_FROM_BOTH : CASTS_NEVER,
                  .rank = RANK_SHAPE + index,
                  .id = model->sketch->shape_ids[index]};
    double foot = shape->position.z;
    Vec start = step(vec(shape->position), up, shape->form == DIO_SHAPE_FLOOR ? 0 : shape->size.z);
    Vec across = step(scaled(forward_of(shape->angle), shape->size.x), up, shape->rise);
    Vec down = scaled(right_of(shape->angle), shape->size.y);
    Vec corners[] = {start, step(start, across, 1), step(step(start, across, 1), down, 1),
                     step(start, down, 1)};
    if (shape->form == DIO_SHAPE_WALL) {
        dress(model, add_upright(model, look, start, corners[2], foot, start.z), shape, 0);
        return;
    }
    dress(model, add_level(model, look, start, across, down, DIO_SURFACE_FLOOR), shape,
          DIO_BOX_TOP);
    for (DioBoxFace face = DIO_BOX_NORTH; shape->form == DIO_SHAPE_BOX && face < DIO_BOX_TOP;
         face++) {
        Vec left = corners[(face + 1) % 4], right = corners[face];
        if (fmax(left.z, right.z) > foot + 1e-6)
            dress(model, add_trapezium(model, look, left, right, foot), shape, face);
    }
}

Facet mark_facet(const Sketch *sketch, const Mark *mark) {
    const Picture *picture = sketch_picture(sketch, mark->texture);
    Vec across = scaled(vec(mark->right), mark->width),
        down = scaled(vec(mark->down),
                      (double)mark->width * picture->levels[0].height / picture->levels[0].width);
    return (Facet){.corner = step(step(vec(mark->point), across, -0.5), down, -0.5),
                   .across = across,
                   .down = down,
                   .normal = vec(mark->normal),
                   .u = {0, 1},
                   .v = {0, 1},
                   .picture = picture,
                   .id = mark->host,
                   .still_tile = mark->on_still_tile};
}

static void add_sprite(Model *model, int index) {
    const DioSprite *sprite = &model->sketch->sprites[index];
    Facet look = {.picture = sketch_picture(model->sketch, sprite->texture),
                  .tint = sprite->tint,
                  .opacity = sprite->opacity,
                  .self_lit = sprite->self_lit,
                  .rank = RANK_SPRITE + index,
                  .id = model->sketch->sprite_ids[index]};
    double unit = (double)sprite->scale / model->sketch->settings.texels;
    double width = look.picture->levels[0].width * unit,
           height = look.picture->levels[0].height * unit;
    Vec across = from_view(&model->camera, width * sqrt(warp_determinant(&model->camera)), 0, 0);
    // The pivot is a point of the picture, so it flips with it.
    Vec left = step(vec(sprite->position), across,
                    sprite->flipped ? sprite->pivot.x - 1.0 : -sprite->pivot.x);
    double top = left.z + height * sprite->pivot.y;
    Facet *facet = add_upright(model, look, left, step(left, across, 1), top - height, top);
    facet->surface = DIO_SURFACE_SPRITE;
    facet->u[0] = sprite->flipped;
    facet->u[1] = !sprite->flipped;
}

Model model_of(const Sketch *sketch, const DioCamera *camera, int width, int height) {
    Model model = {sketch, *camera, width, height, NULL, 0};
    model.facets = calloc(MAX_STOREYS * MAX_SIDE * MAX_SIDE * FACETS_A_CELL +
                              MAX_ITEMS * (DIO_BOX_FACE_COUNT + 1),
                          sizeof(Facet));
    assert_non_null(model.facets);
    for (int row = 0; row < sketch->rows; row++)
        for (int column = 0; column < sketch->columns; column++)
            for (int storey = 0; storey < sketch->storeys; storey++)
                add_cell(&model,
                         (Place){column, row, storey, storey * (double)sketch->storey_height});
    for (int i = 0; i < sketch->shape_count; i++)
        add_shape(&model, i);
    for (int i = 0; i < sketch->sprite_count; i++)
        add_sprite(&model, i);
    return model;
}
