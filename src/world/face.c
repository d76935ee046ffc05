// Texture mapping, and the faces of shapes.
#include "world/face.h"

static float fraction(double x) {
    return (float)(x - floor(x));
}

void dio_face_map(const DioWorld *world, Face *face, DioVec2 place) {
    const DioMapping *mapping = object_mapping(face->object);
    DioVec2 copy = mapping_scale(mapping);
    if (mapping->keep_proportions) {
        const DioImage *image = &face->texture->levels[0];
        float height = face_is_level(face) ? vec2_length(face->down) : face->top - face->bottom;
        DioVec2 usual = {vec2_length(face->across) / face->uv_size.x, height / face->uv_size.y};
        copy.y = copy.x * usual.x / usual.y * (float)image->height / (float)image->width;
    }
    face->uv = (DioVec2){
        fraction((double)place.x / copy.x - mapping->offset.x - mapping->scroll.x * world->seconds),
        fraction((double)place.y / copy.y - mapping->offset.y -
                 mapping->scroll.y * world->seconds)};
    face->uv_size = (DioVec2){face->uv_size.x / copy.x, face->uv_size.y / copy.y};
}

static const DioTexture *shape_texture(const DioWorld *world, const Object *object, int face) {
    const DioShape *shape = &object->shape;
    bool own = shape->form == DIO_SHAPE_BOX && shape->faces[face];
    return texture_or_white(world, own ? shape->faces[face] : object->picture);
}

int dio_shape_faces(const DioWorld *world, const Object *object, Face faces[MAX_SHAPE_FACES]) {
    const DioShape *shape = &object->shape;
    DioVec2 origin = vec3_xy(object->pose.position);
    DioVec2 across = vec2_turn((DioVec2){shape->size.x, 0}, object->forward);
    DioVec2 down = vec2_turn((DioVec2){0, shape->size.y}, object->forward);
    float bottom = object->pose.position.z;
    float top = shape->form == DIO_SHAPE_FLOOR ? bottom : bottom + shape->size.z;

    // Side n of a box runs from corner n + 1 to corner n, which is left to right from outside.
    DioVec2 corners[4] = {origin, vec2_add(origin, across),
                          vec2_add(origin, vec2_add(across, down)), vec2_add(origin, down)};
    int walls = shape->form == DIO_SHAPE_BOX ? 4 : shape->form == DIO_SHAPE_WALL, count = 0;
    const float tops[4] = {top, top + shape->rise, top + shape->rise, top};
    // Stretched once, a texture reaches the box's highest point, and lower sides show less of it.
    float highest = max_f(top, top + shape->rise);
    bool casts_shadow = shape->casts_shadow && shape->opacity >= 0.5f;
    for (int side = 0; side < walls; side++) {
        int from = walls == 1 ? 0 : (side + 1) % 4, to = walls == 1 ? 2 : side;
        DioVec2 run = vec2_sub(corners[to], corners[from]);
        float peak = max_f(tops[from], tops[to]), height = peak - bottom;
        if (!(vec2_dot(run, run) > 1e-18f && height > 0))
            continue;
        DioVec2 copies = shape->repeat
                             ? (DioVec2){vec2_length(run), height}
                             : (DioVec2){1, peak == highest ? 1 : height / (highest - bottom)};
        faces[count++] = (Face){.origin = corners[from],
                                .across = run,
                                .top = peak,
                                .bottom = bottom,
                                .rise = tops[to] - tops[from],
                                .uv = {0, (float)-floor_i(-copies.y) - copies.y},
                                .uv_size = copies,
                                .texture = shape_texture(world, object, side),
                                .object = object,
                                .surface = DIO_SURFACE_WALL,
                                .two_sided = shape->two_sided,
                                .casts_shadow = casts_shadow};
    }
    if (shape->form != DIO_SHAPE_WALL && min_f(shape->size.x, shape->size.y) > 1e-9f) {
        Face *face = &faces[count++];
        set_level_face(face, object, shape_texture(world, object, DIO_BOX_TOP), origin, top);
        face->across = across;
        face->down = down;
        face->uv_size = shape->repeat ? vec3_xy(shape->size) : (DioVec2){1, 1};
        face->rise = shape->rise;
        face->two_sided = shape->rise == 0;
        face->casts_shadow = casts_shadow;
    }
    for (Face *face = faces; object->mapped && face < faces + count; face++)
        dio_face_map(world, face, (DioVec2){0, face_is_level(face) ? 0 : -face->uv_size.y});
    return count;
}
