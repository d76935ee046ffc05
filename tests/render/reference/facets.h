// A sketch as a plain list of textured rectangles, and the rays that a camera sends through them.
// All of it is in double precision, and follows the documented formulas and nothing else.
#pragma once

#include "render/reference/sketch.h"

#define RADIANS (3.14159265358979323846 / 180)

typedef struct Vec {
    double x, y, z;
} Vec;

static inline Vec vec(DioVec3 a) {
    return (Vec){a.x, a.y, a.z};
}

// a + b k
static inline Vec step(Vec a, Vec b, double k) {
    return (Vec){a.x + b.x * k, a.y + b.y * k, a.z + b.z * k};
}

static inline Vec scaled(Vec a, double k) {
    return step((Vec){0}, a, k);
}

static inline double dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline Vec cross_product(Vec a, Vec b) {
    return (Vec){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

Vec unit(Vec a);
Vec forward_of(double angle);
Vec right_of(double angle);

typedef enum Casts { CASTS_NEVER, CASTS_FROM_FRONT, CASTS_FROM_BOTH } Casts;

typedef struct Facet {
    Vec corner, across, down; // the top left corner and the two edges from it
    Vec normal;               // out of the front, of length 1
    double u[2], v[2];        // texture coordinates at the edges' ends; the texture repeats
    double cut[2];            // how much of `down` is cut off the top, at the left and the right
    const Picture *picture;
    DioColor tint;
    double opacity;
    bool two_sided, self_lit;
    Casts casts;
    int rank; // the higher wins a tie in depth
    DioId id;
    bool still_tile; // it is a tile's, and not a door's
    int storey;      // of a tile, from 1; otherwise 0
    DioSurface surface;
} Facet;

typedef struct Model {
    const Sketch *sketch;
    DioCamera camera;
    int width, height;
    Facet *facets; // to free()
    int facet_count;
} Model;

Model model_of(const Sketch *sketch, const DioCamera *camera, int width, int height);

// The points origin + direction t, for t above `start`. For a camera's ray, t is depth.
typedef struct Ray {
    Vec origin, direction;
    double start;
} Ray;

Ray ray_through(const Model *model, double x, double y);

// Where a ray meets a facet's plane.
typedef struct Crossing {
    double t, u, v;
    Vec point;
    bool inside; // the facet's edges
} Crossing;

Crossing cross(const Facet *facet, const Ray *ray);
DioColor texel_at(const Facet *facet, const Crossing *crossing, int level);

// A facet for a decal, which is seen only where it lies on some other.
Facet mark_facet(const Sketch *sketch, const Mark *mark);

// The panorama's texel at a point of the frame, from a mip level. False if that is too coarse.
bool sky_at(const Model *model, double x, double y, int level, DioColor *texel);
