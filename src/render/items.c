// Finding the shapes, sprites and decals that are in view.
#include "base/color.h"
#include "render/plan.h"
#include "world/decal.h"
#include "world/seen.h"

#include <diorama/query.h>

// Ranks run: the grid, level shapes, contact shadows, upright shapes, sprites. A floor meets a wall
// only along a line, and must lose there, or it would show a sliver of what is beyond the wall.
enum { CONTACT_SHADOW_RANK = 1 << 28, UPRIGHT_RANK = 2 << 28, SPRITE_RANK = 3 << 28 };

enum { MOST_CELLS_UNDER = 64 * 64 };

static DioColor with_opacity(DioColor color, float opacity) {
    return color_with_alpha(color,
                            (uint32_t)((float)color_alpha(color) * clamp_f(opacity, 0, 1) + 0.5f));
}

static DioColor darkened(DioColor color, float factor) {
    DioVec3 rgb = vec3_scale(color_to_vec3(color), 255 * factor);
    return DIO_RGBA(rgb.x + 0.5f, rgb.y + 0.5f, rgb.z + 0.5f, color_alpha(color));
}

bool dio_make_drawable(const Plan *plan, const Face *face, Drawable *drawable) {
    const Object *object = face->object;
    float facing = face_facing(&plan->view, face);
    if (!(facing > 0 || (face->two_sided && facing < 0)) || !is_wanted(plan, face))
        return false;

    // Member by member, which is quicker here than clearing it all first.
    drawable->face = *face;
    drawable->id = plan->labels ? dio_label(plan->labels, face) : object->owner;
    drawable->tint = DIO_WHITE;
    drawable->reversed = facing < 0;
    drawable->sloped = face_is_sloped(face);
    drawable->gradient = drawable->sloped ? face_gradient(face) : (DioVec2){0, 0};
    int32_t age = CELL_RANKS + (int32_t)(object->age_rank % (CONTACT_SHADOW_RANK - CELL_RANKS));
    if (object->kind == DIO_KIND_TILE) {
        drawable->lit = !object->tile.self_lit;
        drawable->rank = cell_face_rank(face);
        if (plan->storey_presence[face->storey] < 1)
            drawable->tint = with_opacity(DIO_WHITE, plan->storey_presence[face->storey]);
    } else if (object->kind == DIO_KIND_SHAPE) {
        drawable->lit = !object->shape.self_lit;
        drawable->tint = with_opacity(object->shape.tint, object->shape.opacity);
        drawable->rank = (face_is_level(face) ? 0 : UPRIGHT_RANK) + age;
    } else {
        bool is_shadow = face->surface != DIO_SURFACE_SPRITE;
        drawable->lit = !is_shadow && !object->sprite.self_lit;
        drawable->tint = with_opacity(object->sprite.tint, object->sprite.opacity);
        drawable->rank = is_shadow ? CONTACT_SHADOW_RANK : SPRITE_RANK + age;
    }
    float shading = plan->world->settings.wall_shading;
    if (shading > 0 && drawable->lit && face->surface == DIO_SURFACE_WALL)
        drawable->tint = darkened(drawable->tint, 1 - shading * fabsf(face_normal(face).x));
    return true;
}

bool dio_cover_columns(const View *view, const DioVec2 *corners, int count, Item *item) {
    float left = INFINITY, right = -INFINITY, near = INFINITY, far = -INFINITY;
    for (int i = 0; i < count; i++) {
        DioVec2 corner = corners[i];
        near = min_f(near, corner.y);
        far = max_f(far, corner.y);
        // A corner behind the eye gives way to where its two edges come into view.
        for (int edge = 0; edge < (corners[i].y < view->near ? 2 : 1); edge++) {
            if (corners[i].y < view->near) {
                DioVec2 other = corners[(i + (edge ? 1 : count - 1)) % count];
                if (other.y < view->near)
                    continue;
                corner = (DioVec2){lerp(corners[i].x, other.x,
                                        (view->near - corners[i].y) / (other.y - corners[i].y)),
                                   view->near};
            }
            left = min_f(left, view_x(view, corner));
            right = max_f(right, view_x(view, corner));
        }
    }
    item->near = max_f(near, view->near);
    item->far = far;
    item->columns = (ColumnSpan){max_i(item->columns.first, -floor_i(-left)),
                                 min_i(item->columns.end, -floor_i(-right))};
    return item->columns.first < item->columns.end;
}

// Sets the item's columns and depths. False if the face is off the frame.
static bool cover_face(const View *view, const Face *face, Item *item) {
    // Faces grow by a rounding error, so that no pixel falls between two that meet.
    float grow = rounding_at(face->origin);
    DioVec2 across = vec2_scale(face->across, grow / vec2_length(face->across)), down = {0, 0};
    if (face_is_level(face))
        down = vec2_scale(face->down, grow / vec2_length(face->down));
    DioVec2 corners[4];
    int count = face_is_level(face) ? 4 : 2;
    for (int i = 0; i < count; i++) {
        DioVec2 out = vec2_add(vec2_scale(across, i == 1 || i == 2 ? 1 : -1),
                               vec2_scale(down, i < 2 ? -1 : 1));
        corners[i] = view_turn(view, vec2_add(vec3_xy(face_corner(face, i)), out));
    }
    if (!dio_cover_columns(view, corners, count, item))
        return false;
    float high = face->top, low = face->bottom;
    if (face_is_sloped(face)) {
        high = max_f(face->top, face->bottom) + max_f(face->rise, 0);
        low = min_f(face->top, face->bottom) + min_f(face->rise, 0);
    }
    float top = min_f(view_y(view, item->near, high), view_y(view, item->far, high)),
          bottom = max_f(view_y(view, item->near, low), view_y(view, item->far, low));
    // The kernel rounds in its own way, so these have a little to spare.
    item->first_row = (int)clamp_f(top + 0.9f, 0, (float)view->height);
    item->end_row = (int)clamp_f(bottom + 1.1f, 0, (float)view->height);
    return item->first_row < item->end_row;
}

// Whether any cell under an object has been seen.
static bool is_explored(const DioWorld *world, const Object *object) {
    const float hung = 0.1f; // how far into a wall or floor something may be
    bool has_bounds = object->kind == DIO_KIND_SHAPE;
    DioBounds box =
        has_bounds ? object->bounds : (DioBounds){object->pose.position, object->pose.position};
    DioRect cells = {floor_i(box.low.x - hung), floor_i(box.low.y - hung), 0, 0};
    cells.width = floor_i(box.high.x + hung) - cells.x + 1;
    cells.height = floor_i(box.high.y + hung) - cells.y + 1;
    SeenReader reader = {.world = world,
                         .storey = dio_world_storey_at(world, box.low.z + hung) - 1};
    // A shape too large to look under is scenery, such as the ground.
    if ((int64_t)cells.width * cells.height > MOST_CELLS_UNDER)
        return true;
    for (int row = cells.y; row < cells.y + cells.height; row++)
        for (int column = cells.x; column < cells.x + cells.width; column++)
            if (dio_seen_read(&reader, column, row))
                return true;
    return false;
}

// A prop stays or goes whole, with the storey that it stands on.
float dio_place_presence(const Plan *plan, const Object *object) {
    const DioWorld *world = plan->world;
    if (plan->explored_only && !is_explored(world, object))
        return 0;
    if (!plan->cuts_storeys)
        return 1;
    const float sunk = 0.01f; // how far into its floor something may be
    const Object *owner = world_object(world, object->owner);
    bool has_bounds = owner->kind == DIO_KIND_SHAPE || owner->kind == DIO_KIND_SPRITE;
    float z = min_f(owner->pose.position.z, has_bounds ? owner->bounds.low.z : INFINITY);
    return plan->storey_presence[(int)clamp_f((z + sunk) / world->storey_height, 0,
                                              (float)world->storeys)];
}

// The followed figure fades as the eye comes into it, and other things as their wall or storey is
// cut away.
static float presence(const Plan *plan, const DioCamera *camera, const Object *object) {
    const View *view = &plan->view;
    DioId figure = camera->follow;
    if (!figure || (object->id != figure && object->parent != figure && object->owner != figure))
        return dio_place_presence(plan, object) *
               (1 - dio_cut_from_under(plan->world, plan->cutaway, object->bounds));
    if (view->k == 0)
        return 1;
    DioVec2 eye =
        vec2_sub(vec3_xy(view->position), vec2_scale(view->forward_step, view->w0 / view->k));
    return smoothstep((vec2_length(vec2_sub(eye, vec3_xy(object->pose.position))) - 0.4f) / 0.6f);
}

// False when out of memory. A face that does not show is left out.
static bool add_face(Plan *plan, const Face *face, ColumnSpan columns, float opacity) {
    if (!array_reserve(&plan->items, plan->items.count + 1))
        return false;
    Item *item = &plan->items.items[plan->items.count];
    item->columns = columns;
    if (!dio_make_drawable(plan, face, &item->drawable) || !cover_face(&plan->view, face, item))
        return true;
    if (opacity < 1)
        item->drawable.tint = with_opacity(item->drawable.tint, opacity);
    plan->items.count += color_alpha(item->drawable.tint) > 0;
    return true;
}

Face dio_sprite_face(const Plan *plan, const DioCamera *camera, const Object *object) {
    const View *view = &plan->view;
    const DioSprite *sprite = &object->sprite;
    DioVec3 at = object->pose.position;
    DioVec2 turned = view_turn(view, vec3_xy(at));

    bool flipped = false;
    const DioTexture *texture = texture_or_white(plan->world, sprite->texture);
    if (sprite->sheet) {
        float turn = 0;
        if (sprite->sheet->directions > 1) {
            DioVec2 sight = vec2_add(vec2_scale(view->forward_step, view_w(view, turned.y)),
                                     vec2_scale(view->right_step, turned.x * view->k));
            turn = object->pose.angle - dio_angle_of(sight) - 180;
        }
        texture = dio_sheet_view(sprite->sheet, sprite->frame, turn, &flipped);
    }
    flipped ^= sprite->flipped;

    DioVec2 size = dio_sprite_size(plan->world, sprite);
    float width = size.x * view->sprite_scale;
    float left = -width * (flipped ? 1 - sprite->pivot.x : sprite->pivot.x),
          top = at.z + size.y * sprite->pivot.y;
    if (camera->snap && view->k == 0) {
        left -= remainderf(view_x(view, turned) + left * view->scale.x + 0.5f, 1) / view->scale.x -
                0.01f / view->scale.x;
        top += remainderf(view_y(view, turned.y, top) + 0.5f, 1) / view->scale.y -
               0.01f / view->scale.y;
    }
    return (Face){.origin = vec2_add(vec3_xy(at), vec2_scale(view->right_step, left)),
                  .across = vec2_scale(view->right_step, width),
                  .top = top,
                  .bottom = top - size.y,
                  .uv = {flipped, 0},
                  .uv_size = {flipped ? -1 : 1, 1},
                  .texture = texture,
                  .object = object,
                  .surface = DIO_SURFACE_SPRITE};
}

// How far the ground rises for each unit east and south of a point on it. It is 0 at an edge.
static DioVec2 ground_gradient(const DioWorld *world, DioVec3 point) {
    const float step = 0.05f, headroom = 4 * step;
    // A slope is seldom level along a slanting line, so one look settles most ground.
    if (dio_world_ground(world, vec3_add(point, (DioVec3){step, 0.618f * step, headroom})) ==
        point.z)
        return (DioVec2){0, 0};
    float rises[2];
    for (int axis = 0; axis < 2; axis++) {
        DioVec2 way = {axis ? 0 : step, axis ? step : 0};
        float ahead = dio_world_ground(world, vec3_add(point, vec3_at(way, headroom))) - point.z,
              behind = dio_world_ground(world, vec3_sub(point, vec3_at(way, -headroom))) - point.z;
        rises[axis] = fabsf(ahead + behind) < 1e-3f ? ahead / step : 0;
    }
    return (DioVec2){rises[0], rises[1]};
}

// The shadow shrinks and fades as the sprite rises, which is what makes a hop read as one.
static bool add_contact_shadow(Plan *plan, const Object *object, ColumnSpan columns,
                               float opacity) {
    DioVec3 at = object->pose.position;
    float ground = dio_world_ground(plan->world, at), closeness = 1 / (1 + max_f(at.z - ground, 0));
    float radius = object->sprite.shadow * (1 + closeness) / 2;
    Face face = {.origin = {at.x - radius, at.y - radius},
                 .across = {2 * radius, 0},
                 .down = {0, 2 * radius},
                 .top = ground,
                 .bottom = ground,
                 .uv_size = {1, 1},
                 .texture = plan->world->contact_shadow,
                 .object = object,
                 .surface = DIO_SURFACE_FLOOR};
    if (isinf(ground))
        return true;
    DioVec2 gradient = ground_gradient(plan->world, vec3_at(vec3_xy(at), ground));
    if (gradient.x != 0 || gradient.y != 0) {
        const float lift = 2e-3f; // more than the gradient can be out by
        face.top += lift - radius * (gradient.x + gradient.y);
        face.bottom = face.top + 2 * radius * gradient.y;
        face.rise = 2 * radius * gradient.x;
    }
    return add_face(plan, &face, columns, opacity * closeness);
}

// A quick test of all that is within `radius` of a place on the ground.
static inline bool may_show(const View *view, DioVec2 place, float radius, ColumnSpan columns) {
    DioVec2 middle = view_turn(view, place);
    float aside = radius * max_f(fabsf(view->right.x) + fabsf(view->right.y), view->sprite_scale);
    float ahead = radius * (fabsf(view->forward.x) + fabsf(view->forward.y));
    float w = view_w(view, middle.y), w_range = view->k * ahead;
    float left = ((float)columns.first - 1 - view->center.x),
          right = ((float)columns.end - view->center.x);
    return middle.y + ahead >= view->near &&
           (middle.x + aside) * view->scale.x >= left * w - fabsf(left) * w_range &&
           (middle.x - aside) * view->scale.x <= right * w + fabsf(right) * w_range;
}

bool dio_plan_items(Plan *plan, const DioCamera *camera, ColumnSpan columns) {
    plan->items.count = 0;
    for (int kind = DIO_KIND_SHAPE; kind <= DIO_KIND_SPRITE; kind++)
        FOR_EACH_OBJECT (object, plan->world, kind) {
            float shadow = kind == DIO_KIND_SPRITE && !plan->picking ? object->sprite.shadow : 0;
            DioVec2 low = vec3_xy(object->bounds.low),
                    half = vec2_scale(vec2_sub(vec3_xy(object->bounds.high), low), 0.5f);
            if (!object->shown ||
                !may_show(&plan->view, vec2_add(low, half), half.x + half.y + shadow, columns))
                continue;
            float opacity = presence(plan, camera, object);
            if (opacity == 0)
                continue;
            Face faces[MAX_SHAPE_FACES];
            int count = 0;
            if (kind == DIO_KIND_SHAPE)
                count = dio_shape_faces(plan->world, object, faces);
            else if (object->sprite.scale > 1e-9f)
                faces[count++] = dio_sprite_face(plan, camera, object);
            for (int i = 0; i < count; i++)
                if (!add_face(plan, &faces[i], columns, opacity))
                    return false;
            if (shadow > 1e-9f && !add_contact_shadow(plan, object, columns, opacity))
                return false;
        }
    return true;
}

bool dio_plan_decals(Plan *plan, ColumnSpan columns) {
    const View *view = &plan->view;
    if (!array_reserve(&plan->decals, plan->world->decals.count))
        return false;
    for (int age = 0; age < plan->world->decals.count; age++) {
        PlannedDecal *decal = &plan->decals.items[plan->decals.count];
        Face face;
        if (!dio_decal_face(plan->world, age, &face))
            continue;
        DioVec2 size = {fabsf(face.across.x) + fabsf(face.down.x),
                        fabsf(face.across.y) + fabsf(face.down.y)};
        decal->item.columns = columns;
        if (may_show(view, face.origin, size.x + size.y, columns) &&
            dio_make_drawable(plan, &face, &decal->item.drawable) &&
            cover_face(view, &face, &decal->item)) {
            decal->normal = face_normal(&face);
            plan->decals.count++;
        }
    }
    return true;
}
