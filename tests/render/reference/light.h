// The light on a surface, from a ray to every light through every facet.
#pragma once

#include "render/reference/facets.h"

// The least and most of blue, green and red.
typedef struct Range {
    double low[3], high[3];
} Range;

// The light, from 0 to 1, at a point on the side of `facet` that has this `normal`. A light whose
// shadow has an edge within `slack` units of the point may count or not.
Range light_on(const Model *model, const Facet *facet, Vec point, Vec normal, double slack);

static inline double channel(DioColor color, int index) {
    return color >> 8 * index & 255;
}
