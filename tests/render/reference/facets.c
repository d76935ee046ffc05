#include "render/reference/facets.h"

#include <math.h>
#include <stdlib.h>

enum {
    FACETS_A_CELL = 15,
    RANK_LEVEL = 0,
    RANK_WALL,
    RANK_SHAPE,
    RANK_SPRITE = RANK_SHAPE + MAX_ITEMS
};

static const Vec up = {0, 0, 1};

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
    double a = dot(offset, facet->across) / dot(facet->across, facet->across);
    double b = dot(offset, facet->down) / dot(facet->down, facet->down);
    at.inside = a >= 0 && a <= 1 && b >= 0 && b <= 1;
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
    look.normal = scaled(up, surface == DIO_SURFACE_FLOOR ? 1 : -1);
    look.u[1] = look.v[1] = 1;
    look.surface = surface;
    model->facets[model->facet_count] = look;
    return &model->facets[model->facet_count++];
}

// ---- The grid

static Facet tile_look(const Model *model, const DioTile *tile, DioTexture *special,
                       DioLayer layer) {
    const Sketch *sketch = model->sketch;
    return (Facet){.picture = sketch_picture(sketch, special ? special : tile->texture),
                   .tint = DIO_WHITE,
                   .opacity = 1,
                   .self_lit = tile->self_lit,
                   .casts = layer == DIO_LAYER_CEILING ? CASTS_NEVER : CASTS_FROM_FRONT,
                   .rank = layer == DIO_LAYER_WALL ? RANK_WALL : RANK_LEVEL,
                   .id = sketch->tile_ids[tile - sketch->tiles]};
}

static Facet *add_grid_upright(Model *model, Facet look, Vec left, Vec right, double foot,
                               double top) {
    Facet *facet = add_upright(model, look, left, right, foot, top);
    facet->v[0] = -top;
    facet->v[1] = -foot;
    return facet;
}

static void add_panel(Model *model, const DioTile *tile, Vec middle, double open) {
    Vec along = tile->span == DIO_SPAN_EAST_WEST ? (Vec){1, 0, 0} : (Vec){0, 1, 0};
    Vec start = step(middle, along, -0.5), end = step(start, along, 1 - open);
    Facet look = tile_look(model, tile, NULL, DIO_LAYER_WALL);
    if (open < 1) {
        add_grid_upright(model, look, start, end, 0, tile->height)->u[0] = open;
        add_grid_upright(model, look, end, start, 0, tile->height)->u[1] = 1 - open;
    }
}

// What stands between a cell and its neighbour (dx, dy) away, facing that neighbour.
static void add_edge(Model *model, int column, int row, int dx, int dy) {
    Vec middle = {column + 0.5 + dx / 2.0, row + 0.5 + dy / 2.0, 0}, along = {dy, -dx, 0};
    Vec left = step(middle, along, -0.5), right = step(middle, along, 0.5);
    for (DioLayer layer = DIO_LAYER_WALL; layer <= DIO_LAYER_CEILING; layer++) {
        const DioTile *tile = sketch_tile(model->sketch, layer, column, row);
        const DioTile *next = sketch_tile(model->sketch, layer, column + dx, row + dy);
        if (!tile || tile == next)
            continue;
        double foot = 0, top = 0;
        if (layer == DIO_LAYER_WALL && tile->form == DIO_TILE_BLOCK) {
            top = tile->height;
        } else if (layer == DIO_LAYER_FLOOR) {
            foot = next ? next->floor_z : 0;
            top = tile->floor_z;
        } else if (layer == DIO_LAYER_CEILING && next &&
                   eye_height(&model->camera) < next->ceiling_z) {
            foot = tile->ceiling_z;
            top = next->ceiling_z;
        }
        if (foot < top)
            add_grid_upright(
                model, tile_look(model, tile, layer == DIO_LAYER_WALL ? NULL : tile->side, layer),
                left, right, foot, top);
    }
}

static void add_cell(Model *model, int column, int row) {
    const Vec east = {1, 0, 0}, south = {0, 1, 0};
    const DioTile *wall = sketch_tile(model->sketch, DIO_LAYER_WALL, column, row);
    const DioTile *floor = sketch_tile(model->sketch, DIO_LAYER_FLOOR, column, row);
    const DioTile *ceiling = sketch_tile(model->sketch, DIO_LAYER_CEILING, column, row);
    if (wall && wall->form == DIO_TILE_BLOCK)
        add_level(model, tile_look(model, wall, wall->top, DIO_LAYER_WALL),
                  (Vec){column, row, wall->height}, east, south, DIO_SURFACE_FLOOR);
    else if (wall)
        add_panel(model, wall, (Vec){column + 0.5, row + 0.5, 0},
                  model->sketch->cells[row][column].open);
    if (floor)
        add_level(model, tile_look(model, floor, NULL, DIO_LAYER_FLOOR),
                  (Vec){column, row, floor->floor_z}, east, south, DIO_SURFACE_FLOOR);
    if (ceiling)
        add_level(model, tile_look(model, ceiling, NULL, DIO_LAYER_CEILING),
                  (Vec){column, row, ceiling->ceiling_z}, east, south, DIO_SURFACE_CEILING);
    add_edge(model, column, row, 1, 0);
    add_edge(model, column, row, -1, 0);
    add_edge(model, column, row, 0, 1);
    add_edge(model, column, row, 0, -1);
}

// ---- Shapes and sprites

static void dress(const Model *model, Facet *facet, const DioShape *shape, DioBoxFace face) {
    bool special = shape->form == DIO_SHAPE_BOX && shape->faces[face];
    facet->picture = sketch_picture(model->sketch, special ? shape->faces[face] : shape->texture);
    facet->two_sided = shape->two_sided || facet->surface == DIO_SURFACE_FLOOR;
    if (shape->repeat) {
        double height = sqrt(dot(facet->down, facet->down));
        facet->u[1] = sqrt(dot(facet->across, facet->across));
        facet->v[0] = facet->surface == DIO_SURFACE_WALL ? -height : 0;
        facet->v[1] = facet->v[0] + height;
    }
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
    Vec start = vec(shape->position);
    Vec across = scaled(forward_of(shape->angle), shape->size.x);
    Vec down = scaled(right_of(shape->angle), shape->size.y);
    Vec corners[] = {start, step(start, across, 1), step(step(start, across, 1), down, 1),
                     step(start, down, 1)};
    double top = start.z + (shape->form == DIO_SHAPE_FLOOR ? 0 : shape->size.z);
    if (shape->form == DIO_SHAPE_WALL) {
        dress(model, add_upright(model, look, start, corners[2], start.z, top), shape, 0);
        return;
    }
    dress(model,
          add_level(model, look, (Vec){start.x, start.y, top}, across, down, DIO_SURFACE_FLOOR),
          shape, DIO_BOX_TOP);
    for (DioBoxFace face = DIO_BOX_NORTH; shape->form == DIO_SHAPE_BOX && face < DIO_BOX_TOP;
         face++)
        dress(model, add_upright(model, look, corners[(face + 1) % 4], corners[face], start.z, top),
              shape, face);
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
    model.facets = calloc(
        MAX_SIDE * MAX_SIDE * FACETS_A_CELL + MAX_ITEMS * (DIO_BOX_FACE_COUNT + 1), sizeof(Facet));
    assert_non_null(model.facets);
    for (int row = 0; row < sketch->rows; row++)
        for (int column = 0; column < sketch->columns; column++)
            add_cell(&model, column, row);
    for (int i = 0; i < sketch->shape_count; i++)
        add_shape(&model, i);
    for (int i = 0; i < sketch->sprite_count; i++)
        add_sprite(&model, i);
    return model;
}
