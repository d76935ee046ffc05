#include "world/decal.h"

// How far from a surface a point may be, and how nearly the two must face the same way (a cosine).
// A body that strikes a corner has a normal between those of its two faces.
#define REACH 0.1f
#define LEAST_FACING 0.5f

// A place and a heading.
typedef struct Anchor {
    DioVec3 origin;
    DioVec2 forward;
} Anchor;

static Anchor leaf_anchor(const Leaf *leaf) {
    return (Anchor){vec3_add(leaf->origin, vec3_at(vec2_scale(leaf->along, leaf->slid), 0)),
                    leaf->along};
}

// What a mark moves with. False if that is no longer there.
static bool find_anchor(const DioWorld *world, const Decal *decal, const Object *host,
                        Anchor *anchor) {
    if (host->kind == DIO_KIND_SHAPE) {
        *anchor = (Anchor){host->pose.position, host->forward};
        return host->shown;
    }
    if (!storey_has_cell(world, decal->storey, decal->column, decal->row))
        return false;
    GridView grid = {world, NULL, decal->storey};
    if (cell_tile(world, grid_cell(grid, decal->column, decal->row), decal->layer) != host)
        return false;
    *anchor = (Anchor){.forward = {1, 0}};
    if (decal->leaf >= 0) {
        Leaf leaves[MAX_LEAVES];
        if (decal->leaf >= dio_cell_leaves(grid, decal->column, decal->row, leaves))
            return false;
        *anchor = leaf_anchor(&leaves[decal->leaf]);
    }
    anchor->origin.z += storey_z(world, decal->storey);
    return true;
}

bool dio_decal_face(const DioWorld *world, int age, Face *face) {
    const Decal *decal = &world->decals.items[(world->oldest_decal + age) % world->decals.count];
    const Object *host = world_object(world, decal->host);
    Anchor anchor;
    if (!host || !find_anchor(world, decal, host, &anchor))
        return false;
    DioVec3 corner = vec3_from_pose(anchor.origin, anchor.forward, decal->corner);
    *face = (Face){.origin = vec3_xy(corner),
                   .across = vec2_turn(vec3_xy(decal->across), anchor.forward),
                   .down = vec2_turn(vec3_xy(decal->down), anchor.forward),
                   .top = corner.z,
                   .bottom = corner.z + decal->down.z,
                   .rise = decal->across.z,
                   .uv_size = {1, 1},
                   .texture = decal->texture,
                   .object = host,
                   .surface = decal->surface,
                   .layer = decal->layer,
                   .storey = decal->storey};
    return true;
}

// ---- Adding one

typedef struct SurfaceSearch {
    const DioWorld *world;
    DioVec3 point, normal;
    float distance; // of the best so far
    Face face;
    int column, row;
} SurfaceSearch;

// The point of a face that is nearest to another, or for a slope the one above or below it.
static DioVec3 nearest_on(const Face *face, DioVec3 point) {
    DioVec2 place = face_place(face, point);
    float a = clamp_f(place.x, 0, 1), b = clamp_f(place.y, 0, 1);
    DioVec2 ground =
        vec2_add(face->origin, vec2_add(vec2_scale(face->across, a), vec2_scale(face->down, b)));
    float z = face_height(face, a, b);
    return vec3_at(ground, face_is_level(face) ? z : clamp_f(point.z, face->bottom, z));
}

static void turn_over(Face *face) {
    if (face_is_level(face)) {
        face->surface = DIO_SURFACE_CEILING;
        return;
    }
    face->origin = vec2_add(face->origin, face->across);
    face->across = vec2_scale(face->across, -1);
    face->rise = -face->rise;
}

static void consider(SurfaceSearch *search, Face *faces, int count, int column, int row) {
    for (Face *face = faces; face < faces + count; face++) {
        if (face->two_sided && vec3_dot(face_normal(face), search->normal) < 0)
            turn_over(face);
        float distance = vec3_length(vec3_sub(nearest_on(face, search->point), search->point));
        // Shapes come in no set order. Of two as near, the later is the one that shows.
        const Object *best = search->face.object;
        bool is_under = distance == search->distance && best && best->kind == DIO_KIND_SHAPE &&
                        face->object->age_rank < best->age_rank;
        if (distance <= search->distance && !is_under &&
            vec3_dot(face_normal(face), search->normal) > LEAST_FACING)
            *search = (SurfaceSearch){
                search->world, search->point, search->normal, distance, *face, column, row};
    }
}

static bool consider_shape(const Object *shape, void *context) {
    SurfaceSearch *search = context;
    Face faces[MAX_SHAPE_FACES];
    consider(search, faces, dio_shape_faces(search->world, shape, faces), 0, 0);
    return false;
}

static void search_surfaces(SurfaceSearch *search) {
    const DioWorld *world = search->world;
    DioVec3 reach = {REACH, REACH, REACH};
    DioBounds box = {vec3_sub(search->point, reach), vec3_add(search->point, reach)};
    for (int storey = 0; storey < world->storeys && storey_z(world, storey) <= box.high.z; storey++)
        for (int row = floor_i(box.low.y); row <= floor_i(box.high.y); row++)
            for (int column = floor_i(box.low.x); column <= floor_i(box.high.x); column++) {
                Face faces[MAX_CELL_FACES];
                consider(search, faces,
                         dio_cell_faces((GridView){world, NULL, storey}, column, row, faces),
                         column, row);
            }
    search->distance += 1e-4f; // a shape covers a cell's face that it lies on
    dio_shapes_in(world, box, consider_shape, search);
}

// Which leaf of a door or thin wall is at a point, or -1 for any other surface.
static int leaf_at(const SurfaceSearch *search, DioVec3 point) {
    const Face *face = &search->face;
    Leaf leaves[MAX_LEAVES];
    if (face->object->kind != DIO_KIND_TILE || !face_is_thin(face))
        return -1;
    int last = dio_cell_leaves((GridView){search->world, NULL, face->storey}, search->column,
                               search->row, leaves) -
               1;
    DioVec2 along = vec2_add(leaves[0].along, leaves[last].along);
    DioVec2 middle = {(float)search->column + 0.5f, (float)search->row + 0.5f};
    return vec2_dot(vec2_sub(vec3_xy(point), middle), along) > 0 ? last : 0;
}

static DioVec3 turn_back(DioVec3 a, DioVec2 forward) {
    return vec3_at(vec2_turn(vec3_xy(a), (DioVec2){forward.x, -forward.y}), a.z);
}

static DioVec3 at_length(DioVec3 a, float length) {
    return vec3_scale(a, length / vec3_length(a));
}

bool dio_decal_add(DioWorld *world, DioTexture *texture, DioVec3 point, DioVec3 normal,
                   float width) {
    if (!world || !texture || !(width >= 1e-3f && width <= 1e3f) ||
        !(vec3_length(point) <= 2 * MAX_COORDINATE))
        return false;
    SurfaceSearch search = {
        .world = world, .point = point, .normal = at_length(normal, 1), .distance = REACH};
    search_surfaces(&search);
    const Face *face = &search.face;
    if (!face->object ||
        !array_reserve(&world->decals, min_i(world->decals.count + 1, DIO_MAX_DECALS)))
        return false;

    DioVec3 centre = nearest_on(face, point);
    Decal decal = {.texture = dio_texture_retain(texture),
                   .host = face->object->id,
                   .column = search.column,
                   .row = search.row,
                   .storey = face->storey,
                   .leaf = leaf_at(&search, centre),
                   .layer = face->layer,
                   .surface = face->surface};
    Anchor anchor = {0};
    find_anchor(world, &decal, face->object, &anchor);
    float height = width * (float)texture->levels[0].height / (float)texture->levels[0].width;
    decal.across = turn_back(at_length(face_across(face), width), anchor.forward);
    decal.down = turn_back(at_length(face_down(face), height), anchor.forward);
    decal.corner = vec3_sub(turn_back(vec3_sub(centre, anchor.origin), anchor.forward),
                            vec3_scale(vec3_add(decal.across, decal.down), 0.5f));

    if (world->decals.count < DIO_MAX_DECALS) {
        world->decals.items[world->decals.count++] = decal;
        return true;
    }
    dio_texture_release(world->decals.items[world->oldest_decal].texture);
    world->decals.items[world->oldest_decal] = decal;
    world->oldest_decal = (world->oldest_decal + 1) % DIO_MAX_DECALS;
    return true;
}

int dio_decal_count(const DioWorld *world) {
    return world ? world->decals.count : 0;
}

void dio_decals_clear(DioWorld *world) {
    if (!world)
        return;
    while (world->decals.count)
        dio_texture_release(world->decals.items[--world->decals.count].texture);
    world->oldest_decal = 0;
}
