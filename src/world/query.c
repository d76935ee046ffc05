#include "base/color.h"
#include "world/face.h"
#include "world/lamp.h"
#include "world/sight.h"

// Faces count as this much larger, so that nothing slips between two that meet, and points this
// near a face count as in front of it.
#define SLACK 1e-4f

// Where a point in a face's plane, or over a floor, lies along its two edges. False if it is off
// the face.
static bool place_on_face(const Face *face, DioVec3 point, DioVec2 *place) {
    DioVec2 at = face_place(face, point);
    bool level = face_is_level(face);
    DioVec2 slack = {SLACK / vec2_length(face->across),
                     SLACK / (level ? vec2_length(face->down) : face->top - face->bottom)};
    *place = (DioVec2){clamp_f(at.x, 0, 0.999999f), clamp_f(at.y, 0, 0.999999f)};
    return at.x >= -slack.x && at.x <= 1 + slack.x && at.y >= -slack.y && at.y <= 1 + slack.y &&
           (level || point.z <= face_height(face, at.x, 0) + SLACK);
}

static bool solid_at(const Face *face, DioVec2 place) {
    const DioImage *image = &face->texture->levels[0];
    float u = face->uv.x + place.x * face->uv_size.x, v = face->uv.y + place.y * face->uv_size.y;
    int x = (int)((u - floorf(u)) * (float)image->width),
        y = (int)((v - floorf(v)) * (float)image->height);
    return color_alpha(image->pixels[y * image->stride + x]) >= SOLID_ALPHA;
}

// Faces of the grid stop only what comes at their front; those of shapes stop it from both sides.
static bool any_stops(const Face *faces, int count, DioVec3 from, DioVec3 to) {
    for (const Face *face = faces; face < faces + count; face++) {
        DioVec3 normal = face_normal(face), origin = face_corner(face, 0);
        DioVec3 start = vec3_sub(from, origin), end = vec3_sub(to, origin);
        float before = vec3_dot(start, normal), beyond = -vec3_dot(end, normal);
        if (before == 0 && face_is_thin(face))
            continue;
        if (before < 0 && face->object->kind == DIO_KIND_SHAPE) {
            before = -before;
            beyond = -beyond;
        }
        DioVec2 place;
        if (face->casts_shadow && before >= 0 && beyond > SLACK &&
            place_on_face(face, vec3_lerp(from, to, before / (before + beyond)), &place) &&
            solid_at(face, place))
            return true;
    }
    return false;
}

// Whether a segment comes near a box, by the slab test.
static bool touches(DioBounds box, DioVec3 from, DioVec3 to) {
    const float starts[] = {from.x, from.y, from.z}, ends[] = {to.x, to.y, to.z};
    const float lows[] = {box.low.x, box.low.y, box.low.z},
                highs[] = {box.high.x, box.high.y, box.high.z};
    float enter = 0, leave = 1;
    for (int axis = 0; axis < 3 && enter <= leave; axis++) {
        float run = ends[axis] - starts[axis], scale = 1 / (run == 0 ? 1e-20f : run);
        float a = (lows[axis] - starts[axis] - 10 * SLACK) * scale,
              b = (highs[axis] - starts[axis] + 10 * SLACK) * scale;
        enter = max_f(enter, min_f(a, b));
        leave = min_f(leave, max_f(a, b));
    }
    return enter <= leave;
}

static bool grid_stops(const DioWorld *world, int storey, int level, int x, int y, DioVec3 from,
                       DioVec3 to) {
    DioBounds box;
    if (!dio_node_relief(world, storey, level, x, y, &box) || !touches(box, from, to))
        return false;
    if (level == 0) {
        Face faces[MAX_CELL_FACES];
        return any_stops(faces, dio_cell_faces((GridView){world, NULL, storey}, x, y, faces), from,
                         to);
    }
    for (int i = 0; i < 4; i++)
        if (grid_stops(world, storey, level - 1, 2 * x + i % 2, 2 * y + i / 2, from, to))
            return true;
    return false;
}

typedef struct SightQuery {
    const DioWorld *world;
    DioVec3 from, to;
    bool into_boxes;
} SightQuery;

static bool shape_stops(const Object *shape, void *context) {
    const SightQuery *sight = context;
    Face faces[MAX_SHAPE_FACES];
    if (sight->into_boxes && shape->shape.form == DIO_SHAPE_BOX &&
        touches(shape->bounds, sight->to, sight->to))
        return false;
    return touches(shape->bounds, sight->from, sight->to) &&
           any_stops(faces, dio_shape_faces(sight->world, shape, faces), sight->from, sight->to);
}

static bool is_clear(const DioWorld *world, DioVec3 from, DioVec3 to, bool into_boxes) {
    if (!world || !vec3_finite(from) || !vec3_finite(to) || dio_inside_block(world, from))
        return false;
    for (int storey = 0; storey < world->storeys; storey++)
        if (grid_stops(world, storey, world->tree_height, 0, 0, from, to))
            return false;
    return !dio_shapes_in(world, (DioBounds){vec3_min(from, to), vec3_max(from, to)}, shape_stops,
                          &(SightQuery){world, from, to, into_boxes});
}

bool dio_world_sees(const DioWorld *world, DioVec3 from, DioVec3 to) {
    return is_clear(world, from, to, false);
}

bool dio_world_reaches(const DioWorld *world, DioVec3 from, DioVec3 source) {
    return is_clear(world, from, source, true);
}

DioColor dio_world_light_at(const DioWorld *world, DioVec3 point) {
    if (!world)
        return DIO_WHITE;
    DioVec3 sum = color_to_vec3(world->settings.ambient);
    FOR_EACH_OBJECT (light, world, DIO_KIND_LIGHT) {
        DioVec3 offset = vec3_sub(point, light->pose.position);
        float falloff = 1 - vec3_dot(offset, offset) / (light->light.radius * light->light.radius);
        Lamp lamp;
        if (!(falloff > 0) || !dio_lamp_of(world, light, NULL, &lamp) ||
            (lamp.casts_shadow && !dio_world_sees(world, lamp.position, point)))
            continue;
        float strength = falloff * falloff;
        if (lamp.spot) {
            float cosine = vec3_dot(offset, lamp.direction) / vec3_length(offset);
            strength *= smoothstep((cosine - lamp.cone_cosine) * lamp.cone_sharpness);
        }
        sum = vec3_add(sum, vec3_scale(lamp.color, strength));
    }
    sum = vec3_scale(sum, 255 / max_f(max_f(sum.x, sum.y), max_f(sum.z, 1)));
    return DIO_RGB(sum.x + 0.5f, sum.y + 0.5f, sum.z + 0.5f);
}

typedef struct GroundQuery {
    const DioWorld *world;
    DioVec3 point;
    float ground;
} GroundQuery;

static void land_on(GroundQuery *query, const Face *faces, int count) {
    for (const Face *face = faces; face < faces + count; face++) {
        DioVec2 place;
        if (face->surface != DIO_SURFACE_FLOOR || !place_on_face(face, query->point, &place))
            continue;
        float z = face_height(face, place.x, place.y);
        if (z <= query->point.z)
            query->ground = max_f(query->ground, z);
    }
}

static bool land_on_shape(const Object *shape, void *context) {
    GroundQuery *query = context;
    Face faces[MAX_SHAPE_FACES];
    land_on(query, faces, dio_shape_faces(query->world, shape, faces));
    return false;
}

float dio_world_ground(const DioWorld *world, DioVec3 point) {
    if (!world)
        return -INFINITY;
    GroundQuery query = {world, {point.x, point.y, point.z + 10 * SLACK}, -INFINITY};
    Face faces[MAX_LEVEL_FACES];
    for (int storey = 0; storey < world->storeys; storey++)
        land_on(&query, faces,
                dio_cell_level_faces((GridView){world, NULL, storey}, floor_i(point.x),
                                     floor_i(point.y), faces));
    dio_shapes_in(world, (DioBounds){{point.x, point.y, -INFINITY}, query.point}, land_on_shape,
                  &query);
    return query.ground;
}
