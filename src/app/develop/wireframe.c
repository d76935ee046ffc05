// Lights and collision shapes as lines over a picture of their world.
#include "app/develop/debug.h"
#include "base/color.h"
#include "base/maths.h"

#include <diorama/collision.h>
#include <diorama/draw.h>
#include <diorama/entity.h>

static const DioColor wall_color = 0xff48e0ff, body_color = 0xffff3828, trigger_color = 0xffff70e0;
static const float eye_reach = 16, most_reach = 64; // units round the camera that are shown
static const float piece_length = 0.2f, depth_slack = 0.15f;
enum { MOST_PIECES = 128, RING_SIDES = 48, CORNER_SIDES = 4 };

typedef struct Pen {
    const DioImage *image;
    const float *depth;
    const DioCamera *camera;
    DioColor color;
    bool shows_hidden; // faintly
} Pen;

// False also for a point so far off the image that a line to it would mean nothing.
static bool project(const Pen *pen, DioVec3 point, DioVec3 *at) {
    int width = pen->image->width, height = pen->image->height;
    return dio_camera_project(pen->camera, width, height, point, at) &&
           fabsf(at->x) < 4 * (float)width && fabsf(at->y) < 4 * (float)height;
}

static bool is_hidden(const Pen *pen, DioVec3 at) {
    int x = clamp_i(floor_i(at.x), 0, pen->image->width - 1);
    int y = clamp_i(floor_i(at.y), 0, pen->image->height - 1);
    return pen->depth[(size_t)y * (size_t)pen->image->width + (size_t)x] + depth_slack <
           at.z - 0.02f * fabsf(at.z);
}

static DioColor faint(DioColor color) {
    return color_with_alpha(color, 80);
}

// With a shadow, so that it shows against any colour.
static void draw_piece(const Pen *pen, DioVec3 from, DioVec3 to) {
    int x1 = floor_i(from.x), y1 = floor_i(from.y), x2 = floor_i(to.x), y2 = floor_i(to.y);
    bool hidden = is_hidden(pen, vec3_lerp(from, to, 0.5f));
    if (!hidden)
        dio_draw_line(pen->image, x1 + 1, y1 + 1, x2 + 1, y2 + 1, faint(DIO_BLACK));
    if (!hidden || pen->shows_hidden)
        dio_draw_line(pen->image, x1, y1, x2, y2, hidden ? faint(pen->color) : pen->color);
}

// In pieces, each of which is hidden or behind the eye by itself.
static void draw_edge(const Pen *pen, DioVec3 from, DioVec3 to) {
    int pieces = clamp_i(floor_i(vec3_length(vec3_sub(to, from)) / piece_length), 1, MOST_PIECES);
    DioVec3 last = {0}, next = {0};
    bool has_last = project(pen, from, &last);
    for (int i = 1; i <= pieces; i++) {
        bool has_next = project(pen, vec3_lerp(from, to, (float)i / (float)pieces), &next);
        if (has_last && has_next)
            draw_piece(pen, last, next);
        last = next;
        has_last = has_next;
    }
}

// ---- Collision shapes

typedef struct Outlining {
    Pen pen;
    DioBounds area;
} Outlining;

// The point `index` of the outline, which has `sides` + 1 of them round each corner.
static DioVec2 outline_point(const DioCollider *collider, int index, int sides) {
    int corner = index / (sides + 1) % 4;
    float angle = 90 * ((float)corner + (float)(index % (sides + 1)) / (float)max_i(sides, 1));
    DioVec2 local = {(corner % 3 ? -1.0f : 1.0f) * collider->half_size.x,
                     (corner < 2 ? 1.0f : -1.0f) * collider->half_size.y};
    local =
        vec2_add(local, vec2_scale((DioVec2){dio_cos(angle), dio_sin(angle)}, collider->radius));
    return vec2_add(collider->center, vec2_turn(local, collider->axis));
}

// A point of the top, which may slope.
static DioVec3 top_point(const DioCollider *collider, DioVec2 at, float most) {
    float below_top = fabsf(vec2_dot(collider->slope, collider->axis)) * collider->half_size.x +
                      fabsf(vec2_cross(collider->slope, collider->axis)) * collider->half_size.y -
                      vec2_dot(collider->slope, vec2_sub(at, collider->center));
    return vec3_at(at, min_f(collider->top - below_top, most));
}

static void draw_collider(const DioCollider *collider, void *user) {
    const Outlining *outlining = user;
    const DioEntity *entity = collider->entity;
    Pen pen = outlining->pen;
    if (entity && pen.camera->view == DIO_VIEW_FIRST && entity->object == pen.camera->follow &&
        entity->object)
        return; // the eye is inside it
    pen.color = !entity ? wall_color : entity->body.trigger ? trigger_color : body_color;
    pen.shows_hidden = entity;
    float top = min_f(collider->top, outlining->area.high.z);
    float bottom = min_f(max_f(collider->bottom, 0), top);
    if (!entity && top <= 0)
        return; // plain ground would bury the rest in lines
    int sides = collider->radius > 0 ? CORNER_SIDES : 0;
    for (int i = 0; i < 4 * (sides + 1); i++) {
        DioVec2 from = outline_point(collider, i, sides),
                to = outline_point(collider, i + 1, sides);
        draw_edge(&pen, top_point(collider, from, top), top_point(collider, to, top));
        if (collider->thin)
            continue;
        draw_edge(&pen, vec3_at(from, bottom), vec3_at(to, bottom));
        if (i % (sides + 1) == 0)
            draw_edge(&pen, vec3_at(from, bottom), top_point(collider, from, top));
    }
}

// ---- Lights: a dot, and a ring as far out as it reaches

static void draw_light(Pen pen, DioVec3 position, const DioLight *light) {
    pen.color = light->color | DIO_BLACK;
    for (int i = 0; i < RING_SIDES; i++)
        draw_edge(&pen, dio_ahead(position, 360.0f * (float)i / RING_SIDES, light->radius),
                  dio_ahead(position, 360.0f * (float)(i + 1) / RING_SIDES, light->radius));
    DioVec3 at;
    if (!project(&pen, position, &at))
        return;
    float size = max_f((float)pen.image->height / 120, 2);
    bool hidden = is_hidden(&pen, at);
    dio_draw_circle(pen.image, vec3_xy(at), size * 1.5f, hidden ? faint(DIO_BLACK) : DIO_BLACK);
    dio_draw_circle(pen.image, vec3_xy(at), size, hidden ? faint(pen.color) : pen.color);
}

void dio_wireframe_draw(const DioImage *image, const float *depth, const DioCamera *camera,
                        const DioWorld *world, DioScene *scene) {
    float reach = camera->view == DIO_VIEW_FIRST
                      ? eye_reach
                      : min_f((float)(image->width + image->height) / camera->zoom, most_reach);
    DioVec3 span = {reach, reach, reach};
    Outlining outlining = {{.image = image, .depth = depth, .camera = camera},
                           {vec3_sub(camera->position, span), vec3_add(camera->position, span)}};
    if (scene)
        dio_scene_colliders(scene, outlining.area, draw_collider, &outlining);
    for (int i = 0; i < dio_object_count(world, DIO_KIND_LIGHT); i++) {
        DioId id = dio_object_at(world, DIO_KIND_LIGHT, i);
        DioBounds bounds = dio_object_bounds(world, id); // which counts in what it is attached to
        DioVec3 position = vec3_lerp(bounds.low, bounds.high, 0.5f);
        DioLight light;
        if (dio_light_get(world, id, &light) && !light.on_camera && !dio_object_hidden(world, id) &&
            dio_distance(position, camera->position) < reach)
            draw_light(outlining.pen, position, &light);
    }
}
