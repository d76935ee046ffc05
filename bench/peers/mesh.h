// A world's cells, shapes and sprites as quads, with no hidden faces.
#pragma once

#include <diorama/diorama.h>

typedef struct Vertex {
    DioVec3 position;
    DioVec2 texel; // in whole textures
    DioVec2 light; // where on the map it takes its light from
} Vertex;

// What a texture's alpha asks of the rasteriser, cheapest first.
typedef enum Coverage { COVERAGE_OPAQUE, COVERAGE_HOLED, COVERAGE_TRANSLUCENT } Coverage;

typedef struct Quad {
    Vertex corners[4];   // clockwise from the top left, as it is seen
    DioTexture *texture; // NULL for white
    float opacity;
    int group; // quads of one group are near each other and alike, and lie together in the mesh
} Quad;

// A sprite, as it stood when the mesh was made.
typedef struct Billboard {
    DioVec3 top; // above its position
    float left, width, height;
    DioTexture *texture;
} Billboard;

// Both lists are in order of texture, within each group, and are to free().
typedef struct Mesh {
    Quad *quads;
    Billboard *billboards;
    int count, billboard_count;
} Mesh;

Mesh mesh_create(const DioWorld *world);
Coverage coverage_of(const DioTexture *texture);
