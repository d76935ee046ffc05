// A world's blocks, floors, ceilings and shapes as quads, with no hidden faces.
#pragma once

#include <diorama/diorama.h>

typedef struct Vertex {
    DioVec3 position;
    DioVec2 texel; // in whole textures
    DioVec2 light; // where on the map it takes its light from
} Vertex;

typedef struct Quad {
    Vertex corners[4]; // clockwise from the top left, as it is seen
    DioTexture *texture;
    float opacity;
    int group; // quads of one group are near each other and alike, and lie together in the mesh
} Quad;

typedef struct Mesh {
    Quad *quads; // to free()
    int count;
} Mesh;

Mesh mesh_create(const DioWorld *world);
