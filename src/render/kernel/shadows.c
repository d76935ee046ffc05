// Collecting the faces that shadow one light. They are visited from the light outward, and those
// that are already in shadow are left out, so a light in a room keeps little more than its walls.
#include "render/kernel/shadows.h"

#include "base/parallel.h"

#include <stdlib.h>

enum {
    LEVEL = 4,          // stands for a cell's level faces, after its four sides
    LONGEST_RUN = 16,   // cells whose faces may join into one
    HIDING_BATCHES = 4, // only the nearest volumes hide others, which keeps the work linear
};

// A light nearer than this to a face is in its plane.
#define LEAST_CLEARANCE 1e-4f

typedef struct Builder {
    const DioWorld *world;
    Shadows *shadows;
    int storey; // in hand
    bool out_of_memory;
} Builder;

static float remoteness(const Shadows *shadows, DioBounds box) {
    DioVec3 gap =
        vec3_sub(vec3_min(vec3_max(shadows->position, box.low), box.high), shadows->position);
    return vec3_dot(gap, gap);
}

static bool in_reach(const Shadows *shadows, DioBounds box) {
    return remoteness(shadows, box) < shadows->radius * shadows->radius;
}

// Whether one whole volume has all of an extent. What lies in a face's own plane counts as
// behind it.
WIDE_INLINE bool hidden(const Shadows *shadows, const Extent *extent, int edge_count) {
    DioVec2 center = vec3_xy(extent->center);
    Arc arc = {bearing_of(wide_f(center.x), wide_f(center.y))[0], 0,
               1.001f * vec2_dot(center, center)};
    for (int i = 0; i < min_i(shadows->arcs.count, HIDING_BATCHES); i++)
        for (uint32_t left = volumes_in(shadows, i, arc); left; left &= left - 1) {
            const Volume *volume = &shadows->volumes.items[i * ARCS + __builtin_ctz(left)];
            if (hides_all(volume, sides_round(volume, extent, edge_count, 0.99999f)))
                return true;
        }
    return false;
}

// Of the whole rectangle, even if a corner is cut off.
static Extent face_extent(const Shadows *shadows, const Face *face) {
    DioVec3 across = vec3_scale(face_across(face), 0.5f), down = vec3_scale(face_down(face), 0.5f);
    return (Extent){vec3_add(vec3_sub(vec3_at(face->origin, face->top), shadows->position),
                             vec3_add(across, down)),
                    {across, down}};
}

static bool face_hidden(const Shadows *shadows, const Face *face) {
    Extent extent = face_extent(shadows, face);
    return hidden(shadows, &extent, 2);
}

// How far the light is in front of a face.
static float clearance(const Shadows *shadows, const Face *face) {
    return vec3_dot(face_normal(face), vec3_sub(shadows->position, face_corner(face, 0)));
}

static Stencil stencil_of(const Face *face) {
    const DioImage *image = &face->texture->levels[0];
    float width = (float)image->width, height = (float)image->height;
    return (Stencil){image,
                     {face->uv.x * width, face->uv.y * height},
                     {face->uv_size.x * width, face->uv_size.y * height},
                     .repeats =
                         max_f(face->uv.x + face->uv_size.x, face->uv.y + face->uv_size.y) > 1};
}

// Notes where the latest volume's face is.
static void add_arc(Shadows *shadows, const Extent *face) {
    DioVec2 center = vec3_xy(face->center), a = vec3_xy(face->edges[0]),
            b = vec3_xy(face->edges[1]);
    Arcs arcs = arcs_of(wide_f(center.x), wide_f(center.y), a, b);
    DioVec2 gap = {max_f(fabsf(center.x) - fabsf(a.x) - fabsf(b.x), 0),
                   max_f(fabsf(center.y) - fabsf(a.y) - fabsf(b.y), 0)};
    int index = shadows->volumes.count - 1;
    shadows->arcs.count = index / ARCS + 1;
    ArcBatch *batch = &shadows->arcs.items[index / ARCS];
    if (index % ARCS == 0)
        *batch = (ArcBatch){0};
    batch->start[index % ARCS] = arcs.start[0];
    batch->length[index % ARCS] = arcs.length[0];
    batch->nearest[index % ARCS] = vec2_dot(gap, gap) - 1e-12f;
}

static void add_volume(Builder *builder, const Face *face) {
    Shadows *shadows = builder->shadows;
    if (!aligned_reserve(&shadows->arcs, shadows->volumes.count / ARCS + 1) ||
        !aligned_reserve(&shadows->volumes, shadows->volumes.count + 1)) {
        builder->out_of_memory = true;
        return;
    }
    // The face grows by a rounding error, so that no light falls between two that meet.
    Extent extent = face_extent(shadows, face);
    for (int i = 0; i < 2; i++)
        extent.edges[i] = vec3_scale(extent.edges[i], 1 + 3 * rounding_at(face->origin) /
                                                              vec3_length(extent.edges[i]));
    // A light on the face itself is taken to be just in front of it.
    if (fabsf(clearance(shadows, face)) < LEAST_CLEARANCE)
        extent.center = vec3_sub(extent.center, vec3_scale(face_normal(face), 2 * LEAST_CLEARANCE));
    DioVec3 corner = vec3_sub(extent.center, vec3_add(extent.edges[0], extent.edges[1]));
    DioVec3 across = vec3_scale(extent.edges[0], 2), down = vec3_scale(extent.edges[1], 2);

    // The rows of the inverse of the matrix whose columns are corner, across and down.
    float scale = 1 / vec3_dot(corner, vec3_cross(across, down));
    DioVec3 r = vec3_scale(vec3_cross(across, down), scale),
            a = vec3_scale(vec3_cross(down, corner), scale),
            b = vec3_scale(vec3_cross(corner, across), scale);
    DioVec3 normals[VOLUME_SIDES] = {r, a, vec3_sub(r, a), b, vec3_sub(r, b)};
    // How far down the rectangle a slanted top edge is at its left end, or minus that at its right.
    float drop = face_is_level(face) ? 0 : face->rise / (face->top - face->bottom);
    normals[TOP_SIDE] =
        vec3_sub(b, vec3_scale(normals[drop > 0 ? RIGHT_SIDE : LEFT_SIDE], fabsf(drop)));

    Volume *volume = &shadows->volumes.items[shadows->volumes.count++];
    *volume = (Volume){.stencil = face->texture->holed ? stencil_of(face) : (Stencil){0}};
    volume->least[FACE_SIDE] = 1;
    if (!face_is_level(face) && drop == 0 && corner.z >= 0 && corner.z + down.z <= 0) {
        volume->normals[2][UNDER_TOP] = -1;
        volume->least[UNDER_TOP] = -corner.z;
        volume->normals[2][OVER_FOOT] = 1;
        volume->least[OVER_FOOT] = corner.z + down.z;
    }
    for (int side = 0; side < VOLUME_SIDES; side++) {
        volume->normals[0][side] = normals[side].x;
        volume->normals[1][side] = normals[side].y;
        volume->normals[2][side] = normals[side].z;
    }
    add_arc(shadows, &extent);
}

// ---- The grid

static int faces_of(const Builder *builder, int column, int row, int side, Face *faces) {
    GridView grid = {builder->world, NULL, builder->storey};
    return side == LEVEL ? dio_cell_level_faces(grid, column, row, faces)
                         : dio_cell_side_faces(grid, column, row, side, faces);
}

static bool is_whole(const Face *face) {
    return face->casts_shadow && !face->texture->holed && face->rise == 0 && !face_is_sloped(face);
}

// Whether a cell has a face that carries on from this one, in its plane.
static bool has_twin(const Builder *builder, int column, int row, int side, const Face *face) {
    Face faces[MAX_SIDE_FACES + MAX_LEVEL_FACES];
    for (int i = faces_of(builder, column, row, side, faces); i-- > 0;)
        if (faces[i].top == face->top && faces[i].bottom == face->bottom && is_whole(&faces[i]) &&
            faces[i].surface == face->surface)
            return true;
    return false;
}

static bool cell_in_reach(const Shadows *shadows, int column, int row, const Face *face) {
    return in_reach(shadows, (DioBounds){{(float)column, (float)row, face->bottom},
                                         {(float)column + 1, (float)row + 1, face->top}});
}

// Stretches a wall over its like in the cells to either side: one long wall hides more than its
// parts. It stops at the light's radius, since the shadows outlast any change beyond that.
static void join_run(const Builder *builder, int column, int row, int side, Face *face) {
    int step_x = (int)face->across.x, step_y = (int)face->across.y, reach[2] = {0};
    for (int way = -1; way <= 1; way += 2)
        for (int x = column + way * step_x, y = row + way * step_y;
             (unsigned)((x ^ column) | (y ^ row)) < LONGEST_RUN &&
             cell_in_reach(builder->shadows, x, y, face) && has_twin(builder, x, y, side, face);
             x += way * step_x, y += way * step_y)
            reach[way > 0]++;
    face->origin = vec2_sub(face->origin, vec2_scale(face->across, (float)reach[0]));
    face->across = vec2_scale(face->across, (float)(reach[0] + 1 + reach[1]));
}

// Whether a floor can spread over a line of cells. Those out of reach may hold anything, as no
// light is left behind them, but some must be within it.
static bool carries_on(const Builder *builder, DioRect line, const Face *face) {
    bool some = false;
    for (int row = line.y; row < line.y + line.height; row++)
        for (int column = line.x; column < line.x + line.width; column++)
            if (cell_in_reach(builder->shadows, column, row, face)) {
                if (!has_twin(builder, column, row, LEVEL, face))
                    return false;
                some = true;
            }
    return some;
}

// The same both ways for a floor, so that a storey's is mostly one volume.
static DioRect spread_floor(const Builder *builder, DioRect cells, const Face *face) {
    unsigned growing = builder->shadows->arcs.count <= HIDING_BATCHES ? 15 : 0;
    for (int i = 0; growing && i < 4 * LONGEST_RUN; i++) {
        int side = i % 4, x = side_step_x(side), y = side_step_y(side);
        DioRect line = {x > 0 ? cells.x + cells.width : cells.x + x,
                        y > 0 ? cells.y + cells.height : cells.y + y, x ? 1 : cells.width,
                        y ? 1 : cells.height};
        if (growing >> side & 1 && carries_on(builder, line, face))
            cells = (DioRect){min_i(cells.x, line.x), min_i(cells.y, line.y), cells.width + abs(x),
                              cells.height + abs(y)};
        else
            growing &= ~(1u << side);
    }
    return cells;
}

// A light in the plane of an upper floor is on top of it.
static bool stops_light(const Shadows *shadows, const Face *face) {
    bool passes_in_plane = face_is_thin(face) || face->surface == DIO_SURFACE_CEILING;
    return face->casts_shadow &&
           clearance(shadows, face) >= (passes_in_plane ? LEAST_CLEARANCE : 0) &&
           !face_hidden(shadows, face);
}

// Makes a cell's floor or ceiling cover some cells.
static void lay_over(Face *face, DioRect cells) {
    face->origin = (DioVec2){(float)cells.x, (float)cells.y};
    face->uv_size.x *= (float)cells.width / face->across.x;
    face->uv_size.y *= (float)cells.height / face->down.y;
    face->across.x = (float)cells.width;
    face->down.y = (float)cells.height;
}

// The cells are all alike.
static void add_levels(Builder *builder, DioRect cells) {
    Face faces[MAX_LEVEL_FACES];
    for (int i = faces_of(builder, cells.x, cells.y, LEVEL, faces); i-- > 0;) {
        lay_over(&faces[i], cells);
        if (!stops_light(builder->shadows, &faces[i]))
            continue;
        if (is_whole(&faces[i]))
            lay_over(&faces[i], spread_floor(builder, cells, &faces[i]));
        add_volume(builder, &faces[i]);
    }
}

static void add_cell(Builder *builder, int column, int row) {
    const Shadows *shadows = builder->shadows;
    int sides[] = {shadows->position.x > (float)column + 0.5f ? DIO_BOX_EAST : DIO_BOX_WEST,
                   shadows->position.y > (float)row + 0.5f ? DIO_BOX_SOUTH : DIO_BOX_NORTH};
    Face faces[MAX_SIDE_FACES + MAX_LEAVES];
    for (int i = 0; i < COUNT_OF(sides); i++)
        for (int f = faces_of(builder, column, row, sides[i], faces); f-- > 0;)
            if (stops_light(shadows, &faces[f])) {
                if (is_whole(&faces[f]))
                    join_run(builder, column, row, sides[i], &faces[f]);
                add_volume(builder, &faces[f]);
            }
    GridView grid = {builder->world, NULL, builder->storey};
    const Object *wall = cell_tile(grid.world, grid_cell(grid, column, row), DIO_LAYER_WALL);
    for (int side = 0; side < 4 && wall && wall->tile.form != DIO_TILE_BLOCK; side++)
        for (int f = dio_cell_panel_faces(grid, column, row, side, faces); f-- > 0;)
            if (stops_light(shadows, &faces[f]))
                add_volume(builder, &faces[f]);
    add_levels(builder, (DioRect){column, row, 1, 1});
}

static void add_node(Builder *builder, int level, int x, int y) {
    const DioWorld *world = builder->world;
    const Shadows *shadows = builder->shadows;
    DioBounds box;
    if (!dio_node_relief(world, builder->storey, level, x, y, &box) || !in_reach(shadows, box))
        return;
    DioVec3 half = vec3_scale(vec3_sub(box.high, box.low), 0.5f);
    Extent extent = {vec3_sub(vec3_add(box.low, half), shadows->position),
                     {{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}};
    if (hidden(shadows, &extent, 3))
        return;
    if (level == 0) {
        add_cell(builder, x, y);
        return;
    }
    if (tree_node(world, builder->storey, level, x, y).plain) {
        add_levels(builder,
                   dio_rect_overlap((DioRect){x << level, y << level, 1 << level, 1 << level},
                                    (DioRect){0, 0, world->columns, world->rows}));
        return;
    }
    int nearest = (extent.center.x < 0) | (extent.center.y < 0) << 1;
    for (int i = 0; i < 4; i++)
        add_node(builder, level - 1, 2 * x + ((i ^ nearest) & 1), 2 * y + ((i ^ nearest) >> 1));
}

// The light's own storey goes first, and then those above and below it in turn. Before them all go
// the floors straight over and under it, which mostly shut out every other storey.
static void add_storeys(Builder *builder) {
    const DioWorld *world = builder->world;
    DioVec3 light = builder->shadows->position;
    int own = dio_world_storey_at(world, light.z) - 1;
    for (int pass = world->storeys == 1; pass < 2; pass++)
        for (int i = 0; i < 2 * world->storeys; i++) {
            builder->storey = own + (i % 2 ? (i + 1) / 2 : -i / 2);
            if (builder->storey < 0 || builder->storey >= world->storeys)
                continue;
            if (pass)
                add_node(builder, world->tree_height, 0, 0);
            else if (i < 2)
                add_levels(builder, (DioRect){floor_i(light.x), floor_i(light.y), 1, 1});
        }
}

// ---- Shapes

typedef struct Caster {
    const Object *shape;
    float remoteness; // the square of its distance
} Caster;

static bool note_caster(const Object *shape, void *context) {
    Builder *builder = context;
    Shadows *shadows = builder->shadows;
    if (shape->shape.casts_shadow && in_reach(shadows, shape->bounds) &&
        !array_push(&shadows->casters, (Caster){shape, remoteness(shadows, shape->bounds)}))
        builder->out_of_memory = true;
    return false;
}

static int nearer_first(const void *left, const void *right) {
    const Caster *a = left, *b = right;
    if (a->remoteness != b->remoteness)
        return a->remoteness < b->remoteness ? -1 : 1;
    return a->shape->age_rank < b->shape->age_rank ? -1 : 1;
}

static void add_shape(Builder *builder, const Object *shape) {
    const Shadows *shadows = builder->shadows;
    Face faces[MAX_SHAPE_FACES];
    int count = dio_shape_faces(builder->world, shape, faces);
    // Light from outside a box with no holes can get in only through its open bottom.
    bool sealed = count == DIO_BOX_FACE_COUNT && shadows->position.z >= shape->pose.position.z,
         outside = false;
    for (int i = 0; i < count; i++) {
        sealed = sealed && !faces[i].texture->holed;
        outside = outside || clearance(shadows, &faces[i]) > LEAST_CLEARANCE;
    }
    for (int i = 0; i < count; i++) {
        float in_front = clearance(shadows, &faces[i]);
        if (faces[i].casts_shadow &&
            (sealed && outside ? in_front : fabsf(in_front)) > LEAST_CLEARANCE &&
            !face_hidden(shadows, &faces[i]))
            add_volume(builder, &faces[i]);
    }
}

static void add_shapes(Builder *builder) {
    Shadows *shadows = builder->shadows;
    DioVec3 reach = {shadows->radius, shadows->radius, shadows->radius};
    shadows->casters.count = 0;
    dio_shapes_in(
        builder->world,
        (DioBounds){vec3_sub(shadows->position, reach), vec3_add(shadows->position, reach)},
        note_caster, builder);
    if (shadows->casters.count > 1)
        qsort(shadows->casters.items, (size_t)shadows->casters.count, sizeof(Caster), nearer_first);
    for (int i = 0; i < shadows->casters.count; i++)
        add_shape(builder, shadows->casters.items[i].shape);
}

bool dio_build_shadows(const DioWorld *world, Shadows *shadows) {
    for (int state;
         (state = atomic_load_explicit(&shadows->state, memory_order_acquire)) != SHADOWS_READY;) {
        if (state == SHADOWS_BUILDING ||
            !atomic_compare_exchange_strong(&shadows->state, &state, SHADOWS_BUILDING)) {
            dio_yield();
            continue;
        }
        Builder builder = {.world = world, .shadows = shadows};
        shadows->volumes.count = shadows->arcs.count = 0;
        add_storeys(&builder);
        add_shapes(&builder);
        atomic_store(&shadows->state, builder.out_of_memory ? SHADOWS_STALE : SHADOWS_READY);
        return !builder.out_of_memory;
    }
    return true;
}
