// The world as solids, which are made from its cells and shapes when they are asked for.
#include "sim/collision/terrain.h"

#include "sim/collision/body.h"
#include "world/face.h"

// ---- Shapes

static bool rides_on_a_body(const DioScene *scene, const Object *shape) {
    const DioEntity *carrier = dio_entity_of(scene, shape->id);
    return carrier && body_replaces_shapes(carrier);
}

static void set_shape_solid(Solid *solid, const Object *object) {
    const DioShape *shape = &object->shape;
    DioVec2 half = vec2_scale(vec3_xy(shape->size), 0.5f);
    DioVec2 to_centre = vec2_turn(half, object->forward);
    DioVec3 corner = object->pose.position;
    *solid = (Solid){.centre = vec2_add(vec3_xy(corner), to_centre),
                     .half = half,
                     .axis = object->forward,
                     .bottom = corner.z,
                     .top = corner.z + shape->size.z,
                     .object = object->id,
                     .column = -1,
                     .row = -1};
    if (shape->form == DIO_SHAPE_FLOOR) {
        solid->top = corner.z;
        solid->kind = SOLID_FLOOR;
    } else if (shape->form == DIO_SHAPE_WALL) {
        float length = vec2_length(to_centre);
        solid->half = (DioVec2){length, 0};
        if (length > 0)
            solid->axis = (DioVec2){to_centre.x / length, to_centre.y / length};
    }
}

static bool reaches_into(DioBounds area, float bottom, float top) {
    return top > area.low.z && bottom < area.high.z;
}

static bool note_shape(const Object *shape, void *context) {
    DioScene *scene = context;
    int index = (int)(shape - scene->world->objects[DIO_KIND_SHAPE].items);
    if (shape->shape.solid && !rides_on_a_body(scene, shape))
        scene_allocated(scene, array_push(&scene->found, index));
    return false;
}

void dio_terrain_add_shapes(DioScene *scene, DioBounds area) {
    const DioWorld *world = scene->world;
    if (!world->objects[DIO_KIND_SHAPE].count)
        return;
    scene->found.count = 0;
    dio_shapes_in(world, area, note_shape, scene);
    dio_ints_sort(&scene->found); // drawing can change the order in which the world finds them
    if (!scene_allocated(scene,
                         array_reserve(&scene->near, scene->near.count + scene->found.count)))
        return;
    for (int i = 0; i < scene->found.count; i++) {
        Solid *solid = &scene->near.items[scene->near.count];
        set_shape_solid(solid, &world->objects[DIO_KIND_SHAPE].items[scene->found.items[i]]);
        scene->near.count += reaches_into(area, solid->bottom, solid->top);
    }
}

Box dio_terrain_extent(DioScene *scene) {
    const DioWorld *world = scene->world;
    if (scene->extent_revision == world->shape_revision + 1)
        return scene->extent;
    scene->extent_revision = world->shape_revision + 1;
    scene->extent =
        world->columns ? (Box){{0, 0}, {(float)world->columns, (float)world->rows}} : NO_BOX;
    FOR_EACH_OBJECT (shape, world, DIO_KIND_SHAPE)
        if (shape->shown && shape->shape.solid)
            scene->extent = box_joined(scene->extent, box_of(shape->bounds));
    return scene->extent;
}

// ---- Cells

// Adds a solid that fills a cell, or gives NULL when out of memory. It is written in place, field
// by field: building it and then copying it took more than half the time of a gather.
static inline Solid *add_cell_solid(DioScene *scene, int column, int row, float bottom, float top,
                                    DioId tile, SolidKind kind) {
    if (!array_reserve(&scene->near, scene->near.count + 1)) {
        scene->out_of_memory = true;
        return NULL;
    }
    Solid *solid = &scene->near.items[scene->near.count++];
    solid->centre = (DioVec2){(float)column + 0.5f, (float)row + 0.5f};
    solid->half = (DioVec2){0.5f, 0.5f};
    solid->axis = (DioVec2){1, 0};
    solid->radius = 0;
    solid->bottom = bottom;
    solid->top = top;
    solid->object = tile;
    solid->column = tile ? column : -1;
    solid->row = tile ? row : -1;
    solid->kind = kind;
    return solid;
}

// What is drawn of a door or thin wall is what stops bodies.
static void add_panel(DioScene *scene, const Object *tile, int column, int row) {
    GridView grid = {scene->world, NULL, 0};
    Face faces[MAX_LEAVES];
    if (!dio_cell_panel_faces(grid, column, row, DIO_BOX_NORTH, faces) &&
        !dio_cell_panel_faces(grid, column, row, DIO_BOX_EAST, faces))
        return;
    Solid *solid = add_cell_solid(scene, column, row, 0, faces->top, tile->id,
                                  tile->tile.form == DIO_TILE_DOOR ? SOLID_DOOR : SOLID_WALL);
    if (solid) {
        solid->centre = vec2_add(faces->origin, vec2_scale(faces->across, 0.5f));
        solid->half = (DioVec2){fabsf(faces->across.x) / 2, fabsf(faces->across.y) / 2};
    }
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
        add_cell_solid(scene, column, row, -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, 0, SOLID_EDGE);
        return;
    }
    Cell cell = world_cell(world, column, row);
    const Object *wall = cell_tile(world, cell, DIO_LAYER_WALL);
    if (wall && wall->tile.solid && reaches_into(area, 0, wall->tile.height)) {
        if (wall->tile.form == DIO_TILE_BLOCK)
            add_cell_solid(scene, column, row, 0, wall->tile.height, wall->id, SOLID_WALL);
        else
            add_panel(scene, wall, column, row);
    }
    const Object *floor = cell_tile(world, cell, DIO_LAYER_FLOOR);
    if (floor && reaches_into(area, 0, floor->tile.floor_z))
        add_cell_solid(scene, column, row, 0, floor->tile.floor_z, floor->id, SOLID_FLOOR);
    const Object *ceiling = cell_tile(world, cell, DIO_LAYER_CEILING);
    if (ceiling && ceiling->tile.ceiling_z < area.high.z) {
        float top = ceiling_top(world, column, row, ceiling->tile.ceiling_z);
        if (top > area.low.z)
            add_cell_solid(scene, column, row, ceiling->tile.ceiling_z, top, ceiling->id,
                           SOLID_WALL);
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
    dio_terrain_add_shapes(scene, area);
}
