// The world as solids. Cells become solids when they are asked for, and shapes are kept in an
// index.
#include "sim/scene.h"
#include "world/face.h"

// ---- Shapes

// A moving body stands for the shapes that it carries.
static bool rides_on_a_body(const DioScene *scene, const Object *shape) {
    if (!shape->parent && (int)(shape->id & HANDLE_SLOT_MASK) >= scene->carriers.count)
        return false;
    const DioEntity *carrier = dio_entity_of(scene, shape->id);
    if (!carrier || carrier->body.fixed)
        return false;
    return ((const Entity *)carrier)->walker ||
           (has_body(carrier) &&
            (!carrier->body.trigger || carrier->body.mask & DIO_COLLIDE_WORLD));
}

static Solid shape_solid(const Object *object) {
    const DioShape *shape = &object->shape;
    DioVec2 half = vec2_scale(vec3_xy(shape->size), 0.5f);
    DioVec2 to_centre = vec2_turn(half, object->forward);
    DioVec3 corner = object->pose.position;
    Solid solid = {.centre = vec2_add(vec3_xy(corner), to_centre),
                   .half = half,
                   .axis = object->forward,
                   .bottom = corner.z,
                   .top = corner.z + shape->size.z,
                   .object = object->id,
                   .column = -1,
                   .row = -1};
    if (shape->form == DIO_SHAPE_FLOOR) {
        solid.top = corner.z;
        solid.kind = SOLID_FLOOR;
    } else if (shape->form == DIO_SHAPE_WALL) {
        float length = vec2_length(to_centre);
        solid.half = (DioVec2){length, 0};
        if (length > 0)
            solid.axis = (DioVec2){to_centre.x / length, to_centre.y / length};
    }
    return solid;
}

static bool same_solid(const Solid *a, const Solid *b) {
    return a->object == b->object && a->kind == b->kind && a->centre.x == b->centre.x &&
           a->centre.y == b->centre.y && a->half.x == b->half.x && a->half.y == b->half.y &&
           a->axis.x == b->axis.x && a->axis.y == b->axis.y && a->bottom == b->bottom &&
           a->top == b->top;
}

void dio_terrain_refresh(DioScene *scene) {
    const DioWorld *world = scene->world;
    if (scene->drawing ||
        (scene->shapes_known && scene->seen_shape_revision == world->shape_revision))
        return;
    int most = world->objects[DIO_KIND_SHAPE].count, count = 0;
    if (!scene_got(scene, array_reserve(&scene->shapes, most) &&
                              array_reserve(&scene->shape_index.boxes, most)))
        return;
    bool changed = false;
    FOR_EACH_OBJECT (object, world, DIO_KIND_SHAPE) {
        if (!object->shown || !object->shape.solid || rides_on_a_body(scene, object))
            continue;
        Solid solid = shape_solid(object);
        if (count >= scene->shapes.count || !same_solid(&solid, &scene->shapes.items[count])) {
            changed = true;
            scene->shapes.items[count] = solid;
            scene->shape_index.boxes.items[count] = box_of(dio_solid_bounds(&solid));
        }
        count++;
    }
    scene->seen_shape_revision = world->shape_revision;
    scene->shapes_known = true;
    if (!changed && count == scene->shapes.count)
        return;
    scene->shape_changes++;
    scene->shape_index.boxes.count = count;
    scene->shapes_known = scene_got(scene, dio_index_build(&scene->shape_index));
    scene->shapes.count = scene->shape_index.boxes.count;
}

// ---- Cells

static Solid cell_solid(int column, int row, float bottom, float top, DioId tile, SolidKind kind) {
    return (Solid){.centre = {(float)column + 0.5f, (float)row + 0.5f},
                   .half = {0.5f, 0.5f},
                   .axis = {1, 0},
                   .bottom = bottom,
                   .top = top,
                   .object = tile,
                   .column = tile ? column : -1,
                   .row = tile ? row : -1,
                   .kind = kind};
}

static bool reaches_into(DioBounds area, float bottom, float top) {
    return top > area.low.z && bottom < area.high.z;
}

static void add(DioScene *scene, Solid solid) {
    scene_got(scene, array_push(&scene->near, solid));
}

// What is drawn of a door or thin wall is what stops bodies.
static void add_panel(DioScene *scene, const Object *tile, int column, int row) {
    GridView grid = {scene->world, NULL};
    Face face;
    if (!dio_cell_panel_face(grid, column, row, DIO_BOX_NORTH, &face) &&
        !dio_cell_panel_face(grid, column, row, DIO_BOX_EAST, &face))
        return;
    Solid solid = cell_solid(column, row, 0, face.top, tile->id,
                             tile->tile.form == DIO_TILE_DOOR ? SOLID_DOOR : SOLID_WALL);
    solid.centre = vec2_add(face.origin, vec2_scale(face.across, 0.5f));
    solid.half = (DioVec2){fabsf(face.across.x) / 2, fabsf(face.across.y) / 2};
    add(scene, solid);
}

// A low ceiling is as thick as the step up to its highest neighbour.
static float ceiling_top(const DioWorld *world, int column, int row, float top) {
    for (int side = 0; world->stepped && side < 4; side++)
        top = max_f(top, cell_ceiling_z(world, world_cell(world, column + side_step_x(side),
                                                          row + side_step_y(side))));
    return top;
}

static void gather_cell(DioScene *scene, int column, int row, DioBounds area) {
    const DioWorld *world = scene->world;
    if (!world_has_cell(world, column, row)) {
        add(scene, cell_solid(column, row, -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, 0, SOLID_EDGE));
        return;
    }
    Cell cell = world_cell(world, column, row);
    const Object *wall = cell_tile(world, cell, DIO_LAYER_WALL);
    if (wall && wall->tile.solid && reaches_into(area, 0, wall->tile.height)) {
        if (wall->tile.form == DIO_TILE_BLOCK)
            add(scene, cell_solid(column, row, 0, wall->tile.height, wall->id, SOLID_WALL));
        else
            add_panel(scene, wall, column, row);
    }
    const Object *floor = cell_tile(world, cell, DIO_LAYER_FLOOR);
    if (floor && reaches_into(area, 0, floor->tile.floor_z))
        add(scene, cell_solid(column, row, 0, floor->tile.floor_z, floor->id, SOLID_FLOOR));
    const Object *ceiling = cell_tile(world, cell, DIO_LAYER_CEILING);
    if (ceiling && ceiling->tile.ceiling_z < area.high.z) {
        float top = ceiling_top(world, column, row, ceiling->tile.ceiling_z);
        if (top > area.low.z)
            add(scene,
                cell_solid(column, row, ceiling->tile.ceiling_z, top, ceiling->id, SOLID_WALL));
    }
}

void dio_terrain_gather(DioScene *scene, DioBounds area) {
    const DioWorld *world = scene->world;
    scene->near.count = 0;
    if (world->columns) {
        // The ring of cells round the map is its edge.
        int left = max_i(floor_i(area.low.x), -1), top = max_i(floor_i(area.low.y), -1);
        int right = min_i(floor_i(area.high.x), world->columns);
        int bottom = min_i(floor_i(area.high.y), world->rows);
        for (int row = top; row <= bottom; row++)
            for (int column = left; column <= right; column++)
                gather_cell(scene, column, row, area);
    }
    if (!scene->shapes.count)
        return;
    scene_got(scene, dio_index_find(&scene->shape_index, box_of(area), &scene->found));
    for (int i = 0; i < scene->found.count; i++) {
        const Solid *shape = &scene->shapes.items[scene->found.items[i]];
        if (reaches_into(area, shape->bottom, shape->top))
            add(scene, *shape);
    }
}
