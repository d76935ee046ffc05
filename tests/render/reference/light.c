#include "render/reference/light.h"

#include <math.h>

// A surface is not shaded by what lies in its own plane, give or take float rounding.
static const double same_plane = 1e-5;

static bool is_whole(const Sketch *sketch, const DioTile *tile) {
    return tile && !sketch_picture(sketch, tile->texture)->holed;
}

// Inside a block or a raised floor that has no holes.
static bool is_buried(const Sketch *sketch, Vec light) {
    int column = (int)floor(light.x), row = (int)floor(light.y);
    for (int storey = 0; storey < sketch->storeys; storey++) {
        const DioTile *wall = sketch_tile(sketch, storey, DIO_LAYER_WALL, column, row);
        const DioTile *ground = sketch_tile(sketch, storey, DIO_LAYER_FLOOR, column, row);
        double z = light.z - storey * (double)sketch->storey_height;
        if (z >= 0 &&
            ((is_whole(sketch, wall) && wall->form == DIO_TILE_BLOCK && z < wall->height) ||
             (is_whole(sketch, ground) && z < floor_z_at(ground, light.x - column, light.y - row))))
            return true;
    }
    return false;
}

static bool reaches(const Model *model, Vec light, Vec point) {
    Ray ray = {light, step(point, light, -1), 0};
    for (const Facet *facet = model->facets; facet < model->facets + model->facet_count; facet++) {
        if (facet->casts == CASTS_NEVER)
            continue;
        double light_side = dot(step(light, facet->corner, -1), facet->normal);
        double point_side = light_side + dot(ray.direction, facet->normal);
        if (light_side * point_side >= 0 || fabs(point_side) < same_plane ||
            (light_side < 0 && facet->casts == CASTS_FROM_FRONT))
            continue;
        Crossing crossing = cross(facet, &ray);
        if (crossing.inside && texel_at(facet, &crossing, 0) >> 24 >= 128)
            return false;
    }
    return true;
}

// Whether a shadow's edge lies within `slack`, so that some point nearby is not as `lit` says.
static bool near_edge(const Model *model, const Facet *facet, Vec light, Vec point, double slack,
                      bool lit) {
    Vec across = unit(facet->across), down = cross_product(facet->normal, across);
    down = scaled(down, dot(down, facet->down) < 0 ? -1 : 1);
    enum { PROBES = 96 }; // on a sunflower spiral, which covers a disc evenly
    for (int i = PROBES; i > 0; i--) {
        Vec way = scaled(forward_of(137.5 * i), slack * sqrt((double)i / PROBES));
        if (reaches(model, light, step(step(point, across, way.x), down, way.y)) != lit)
            return true;
    }
    return false;
}

static double strength_at(const DioLight *light, Vec point) {
    Vec offset = step(point, vec(light->position), -1);
    double falloff = fmax(1 - dot(offset, offset) / light->radius / light->radius, 0);
    double strength = light->intensity * falloff * falloff;
    if (light->cone == 0)
        return strength;
    Vec axis = scaled(forward_of(light->angle), cos(light->pitch * RADIANS));
    axis.z = sin(light->pitch * RADIANS);
    double outer = cos(light->cone / 2.0 * RADIANS);
    double inner = cos(light->cone / 2.0 * (1 - light->softness) * RADIANS);
    double t = (dot(axis, offset) / sqrt(dot(offset, offset)) - outer) / (inner - outer);
    t = fmin(fmax(t, 0), 1);
    return strength * t * t * (3 - 2 * t);
}

// A channel divided by the largest, if that is above 1.
static double limited(double value, const double others[3], int index) {
    return value / fmax(fmax(1, value), fmax(others[(index + 1) % 3], others[(index + 2) % 3]));
}

Range light_on(const Model *model, const Facet *facet, Vec point, Vec normal, double slack) {
    const Sketch *sketch = model->sketch;
    if (facet->self_lit)
        return (Range){{1, 1, 1}, {1, 1, 1}};
    Range sum, result;
    for (int c = 0; c < 3; c++)
        sum.low[c] = sum.high[c] = channel(sketch->settings.ambient, c) / 255;

    for (const DioLight *light = sketch->lights; light < sketch->lights + sketch->light_count;
         light++) {
        Vec from = vec(light->position);
        double strength = strength_at(light, point);
        bool lit = true, doubtful = false;
        if (light->casts_shadow && strength > 0) {
            double before = facet->surface == DIO_SURFACE_SPRITE
                                ? INFINITY
                                : dot(step(from, point, -1), normal);
            if (before < -same_plane || is_buried(sketch, from))
                continue;
            lit = reaches(model, from, point);
            doubtful = before < same_plane ||
                       (slack > 0 && near_edge(model, facet, from, point, slack, lit));
        }
        for (int c = 0; c < 3; c++) {
            double share = strength * channel(light->color, c) / 255;
            sum.low[c] += lit && !doubtful ? share : 0;
            sum.high[c] += lit || doubtful ? share : 0;
        }
    }
    for (int c = 0; c < 3; c++) {
        result.low[c] = limited(sum.low[c], sum.high, c);
        result.high[c] = limited(sum.high[c], sum.low, c);
    }
    return result;
}
