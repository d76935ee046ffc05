// A pick draws one row of one strip, so it cannot disagree with the id buffer.
#include "render/renderer.h"

static void set_cell(DioPick *pick, const DioWorld *world, DioVec3 inside) {
    pick->column = floor_i(inside.x);
    pick->row = floor_i(inside.y);
    pick->storey = dio_world_storey_at(world, inside.z);
}

static void set_cell_of_tile(DioPick *pick, const Face *face) {
    DioVec2 inside = vec3_xy(pick->point);
    const DioTile *tile = &face->object->tile;
    if (face->layer == DIO_LAYER_WALL && tile->form == DIO_TILE_DOOR &&
        tile->door.motion == DIO_DOOR_SWING) {
        // A shut leaf lies on the cell's edge, and may be seen from either side.
        float inward = tile->door.reversed ? -1e-3f : 1e-3f;
        bool east_west = face->across.y == 0, north_south = face->across.x == 0;
        inside = vec2_add(inside, (DioVec2){north_south ? inward : 0, east_west ? inward : 0});
    } else if (!face_is_level(face)) {
        inside = vec2_sub(inside, vec2_scale(vec3_xy(pick->normal), 0.25f));
    }
    pick->column = floor_i(inside.x);
    pick->row = floor_i(inside.y);
    pick->storey = face->storey + 1;
}

static const DioPick nothing = {.depth = INFINITY, .column = -1, .row = -1};

// Plans the strip of pixel (x, y). False if it is off the frame, or the camera makes no sense.
static bool plan_pixel(Plan *plan, const DioWorld *world, const DioCamera *camera, int width,
                       int height, int x, int y) {
    if (x < 0 || y < 0 || x >= width || y >= height)
        return false;
    int first = x / STRIP * STRIP;
    return dio_plan_frame(plan, world, camera, width, height,
                          (ColumnSpan){first, min_i(first + STRIP, width)}, true, NULL);
}

// What the pixel that was planned shows.
static DioPick pick_pixel(DioRenderer *renderer, int x, int y) {
    const Plan *plan = &renderer->plan;
    DioPick pick = nothing;

    // With a stride of 0, the one row that is drawn lands in these.
    uint32_t colors[STRIP] = {0}, ids[STRIP] = {0};
    float depths[STRIP] = {0};
    Scratch *scratch = &renderer->threads[0].scratch;
    uint32_t written[DIO_MAX_IMAGE_SIZE / BAND];
    renderer->kernel->draw_strips(
        &(StripJob){.plan = plan,
                    .strip = x / STRIP,
                    .first_row = y,
                    .end_row = y + 1,
                    .targets = {{.top = colors}, {.top = depths}, {.top = ids}},
                    .written = written},
        1, scratch);
    scratch->out_of_memory = false;
    if (!ids[x % STRIP])
        return pick;

    const Drawable *drawable = &scratch->picked.items[ids[x % STRIP] - 1];
    const Face *face = &drawable->face;
    pick.id = drawable->id;
    pick.part = face->object->id;
    pick.surface = face->surface;
    pick.depth = depths[x % STRIP];
    pick.normal =
        vec3_add(vec3_scale(face_normal(face), drawable->reversed ? -1 : 1), (DioVec3){0}); // no -0
    pick.point = dio_view_point(&plan->view, (float)x, (float)y, pick.depth);
    // Rounding must not leave the point off its surface, where it might be in the next cell.
    if (face_is_level(face)) {
        DioVec2 offset = vec2_sub(vec3_xy(pick.point), face->origin);
        pick.point.z = face->top + vec2_dot(offset, drawable->gradient);
    } else if (face->across.x == 0)
        pick.point.x = face->origin.x;
    else if (face->across.y == 0)
        pick.point.y = face->origin.y;
    if (face->object->kind == DIO_KIND_TILE)
        set_cell_of_tile(&pick, face);
    else
        set_cell(&pick, plan->world,
                 face->surface == DIO_SURFACE_SPRITE ? face->object->pose.position : pick.point);
    return pick;
}

// An object's box on the screen, and its middle in the world.
typedef struct Zone {
    DioVec2 low, high;
    DioVec3 middle;
    float depth;
} Zone;

// Whether any of it is turned to the camera. A poster has no zone on the back of its wall.
static bool faces_camera(const Plan *plan, const Object *object) {
    Face faces[MAX_SHAPE_FACES];
    Drawable drawable;
    for (int i = object->kind == DIO_KIND_SHAPE ? dio_shape_faces(plan->world, object, faces) : 0;
         i-- > 0;)
        if (dio_make_drawable(plan, &faces[i], &drawable))
            return true;
    FOR_EACH_CHILD (child, plan->world, object)
        if (child->shown && faces_camera(plan, child))
            return true;
    // A bare prop or light is a place to click, with nothing to turn away.
    return object->kind == DIO_KIND_SPRITE ||
           (object->kind != DIO_KIND_SHAPE && !object->first_child && object->hot_zone > 0);
}

static bool zone_of(const Plan *plan, const DioCamera *camera, const Object *object, Zone *zone) {
    const View *view = &plan->view;
    DioVec3 corners[8];
    int count = object->kind == DIO_KIND_SPRITE ? 4 : 8;
    if (object->kind == DIO_KIND_SPRITE) {
        Face face = dio_sprite_face(plan, camera, object);
        for (int i = 0; i < count; i++)
            corners[i] = face_corner(&face, i);
    } else {
        DioBounds box = dio_object_bounds(plan->world, object->id);
        for (int i = 0; i < count; i++)
            corners[i] = (DioVec3){(i & 1 ? box.high : box.low).x, (i & 2 ? box.high : box.low).y,
                                   (i & 4 ? box.high : box.low).z};
    }
    *zone = (Zone){.low = {INFINITY, INFINITY}, .high = {-INFINITY, -INFINITY}};
    for (int i = 0; i < count; i++) {
        DioVec2 turned = view_turn(view, vec3_xy(corners[i]));
        if (turned.y < view->near)
            return false;
        DioVec2 at = {view_x(view, turned), view_y(view, turned.y, corners[i].z)};
        zone->low = (DioVec2){min_f(zone->low.x, at.x), min_f(zone->low.y, at.y)};
        zone->high = (DioVec2){max_f(zone->high.x, at.x), max_f(zone->high.y, at.y)};
        zone->middle = vec3_add(zone->middle, vec3_scale(corners[i], 1 / (float)count));
        zone->depth += turned.y / (float)count;
    }
    return true;
}

// A nearer surface hides an object only if the object is behind it: a table does not hide what
// stands on it, nor a wall what hangs on it.
static bool hides(const DioPick *pick, const Object *object, const Zone *zone) {
    return pick->id && pick->id != object->owner && pick->depth < zone->depth &&
           vec3_dot(pick->normal, vec3_sub(zone->middle, pick->point)) < -1e-3f;
}

DioPick dio_pick(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera, int width,
                 int height, int x, int y) {
    if (!renderer || !world || !camera)
        return nothing;
    Plan *plan = &renderer->plan;
    if (!plan_pixel(plan, world, camera, width, height, x, y))
        return nothing;
    DioPick seen = pick_pixel(renderer, x, y), best = seen;
    const Object *owner = world_object(world, seen.id), *part = world_object(world, seen.part);
    if (owner && (owner->hot_zone > 0 || part->hot_zone > 0))
        return seen;

    float least_gap = INFINITY;
    for (int kind = DIO_KIND_SHAPE; kind < KIND_COUNT; kind++)
        FOR_EACH_OBJECT (object, world, kind) {
            Zone zone;
            if (object->hot_zone == 0 || !object->shown || !object->pickable ||
                object->owner == seen.id || dio_place_presence(plan, object) < 0.5f ||
                !faces_camera(plan, object) || !zone_of(plan, camera, object, &zone))
                continue;
            DioVec2 nearest = {clamp_f((float)x, zone.low.x, zone.high.x),
                               clamp_f((float)y, zone.low.y, zone.high.y)};
            float gap = max_f(fabsf(nearest.x - (float)x), fabsf(nearest.y - (float)y));
            if (gap > object->hot_zone * plan->view.scale.x / view_w(&plan->view, zone.depth) ||
                gap >= least_gap || hides(&seen, object, &zone))
                continue;
            // The zone does not reach round what hides the nearest part of the object either.
            int edge_x = floor_i(nearest.x + 0.5f), edge_y = floor_i(nearest.y + 0.5f);
            DioPick there = plan_pixel(plan, world, camera, width, height, edge_x, edge_y)
                                ? pick_pixel(renderer, edge_x, edge_y)
                                : nothing;
            if (hides(&there, object, &zone))
                continue;
            least_gap = gap;
            best = (DioPick){.id = object->owner,
                             .part = object->id,
                             .point = zone.middle,
                             .depth = zone.depth,
                             .surface =
                                 kind == DIO_KIND_SPRITE ? DIO_SURFACE_SPRITE : DIO_SURFACE_WALL,
                             .normal = vec3_at(vec2_scale(dio_forward(camera->angle), -1), 0)};
            set_cell(&best, world, zone.middle);
        }
    return best;
}
