// The world as solids, which are made from its cells and shapes when they are asked for.
#include "sim/collision/terrain.h"

#include "sim/collision/body.h"
#include "world/face.h"

// ---- Shapes

static bool rides_on_a_body(const DioScene *scene, const Object *shape) {
    const DioEntity *carrier = dio_entity_of(scene, shape->id);
    return carrier && body_replaces_shapes(carrier);
}

void dio_shape_solid(Solid *solid, const Object *object, DioVec3 corner, DioVec2 forward) {
    const DioShape *shape = &object->shape;
    DioVec2 half = vec2_scale(vec3_xy(shape->size), 0.5f);
    DioVec2 to_centre = vec2_turn(half, forward);
    *solid = (Solid){.centre = vec2_add(vec3_xy(corner), to_centre),
                     .half = half,
                     .axis = forward,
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
    if (shape->rise != 0) {
        // One with no width, or next to none, is a wall.
        if (shape->size.x > SLOP)
            solid->slope = vec2_scale(forward, shape->rise / shape->size.x);
        solid->bottom = min_f(solid->bottom, solid->top + shape->rise);
        solid->top += max_f(shape->rise, 0);
    }
}

const Object *dio_flight_of(const DioWorld *world, const Solid *solid) {
    const Object *step = solid->column < 0 ? world_object(world, solid->object) : NULL;
    const Object *flight = step ? world_object(world, step->parent) : NULL;
    return flight && flight->stairs ? flight : NULL;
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
        const Object *shape = &world->objects[DIO_KIND_SHAPE].items[scene->found.items[i]];
        dio_shape_solid(solid, shape, shape->pose.position, shape->forward);
        scene->near_stairs |= shape->parent && dio_flight_of(world, solid);
        if (solid_slopes(solid))
            scene->steepest = max_f(scene->steepest, vec2_length(solid->slope));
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

// A cell of one storey, which is counted from 0.
typedef struct GridPlace {
    int column, row, storey;
} GridPlace;

// Adds a solid that fills a cell, or gives NULL when out of memory. It is written in place, field
// by field: building it and then copying it took more than half the time of a gather.
static inline Solid *add_cell_solid(DioScene *scene, GridPlace place, float bottom, float top,
                                    DioId tile, SolidKind kind) {
    if (!array_reserve(&scene->near, scene->near.count + 1)) {
        scene->out_of_memory = true;
        return NULL;
    }
    Solid *solid = &scene->near.items[scene->near.count++];
    solid->centre = (DioVec2){(float)place.column + 0.5f, (float)place.row + 0.5f};
    solid->half = (DioVec2){0.5f, 0.5f};
    solid->axis = (DioVec2){1, 0};
    solid->radius = 0;
    solid->bottom = bottom;
    solid->top = top;
    solid->object = tile;
    solid->column = tile ? place.column : -1;
    solid->row = tile ? place.row : -1;
    solid->kind = kind;
    solid->storey = (uint16_t)(tile ? place.storey + 1 : 0);
    solid->unsafe = false;
    solid->slope = (DioVec2){0, 0};
    return solid;
}

// What is drawn of a door or thin wall is what stops bodies.
static void add_panel(DioScene *scene, const Object *tile, GridPlace place, float open) {
    GridView grid = {scene->world, NULL, place.storey};
    Face faces[MAX_LEAVES];
    int count = dio_cell_panel_faces_at(grid, place.column, place.row, DIO_BOX_NORTH, open, faces);
    if (!count)
        count = dio_cell_panel_faces_at(grid, place.column, place.row, DIO_BOX_EAST, open, faces);
    for (const Face *face = faces; face < faces + count; face++) {
        Solid *solid = add_cell_solid(scene, place, face->bottom, face->top, tile->id,
                                      tile->tile.form == DIO_TILE_DOOR ? SOLID_DOOR : SOLID_WALL);
        if (!solid)
            return;
        solid->centre = vec2_add(face->origin, vec2_scale(face->across, 0.5f));
        solid->half = (DioVec2){fabsf(face->across.x) / 2, fabsf(face->across.y) / 2};
        if (face->across.x != 0 && face->across.y != 0) {
            solid->half = (DioVec2){vec2_length(face->across) / 2, 0};
            solid->axis = vec2_scale(face->across, 0.5f / solid->half.x);
        }
    }
}

void dio_terrain_add_door(DioScene *scene, DioCell cell, float open) {
    add_panel(scene, dio_door_tile(scene->world, cell),
              (GridPlace){cell.column, cell.row, cell_storey(cell)}, open);
}

static void add_ramp(DioScene *scene, const Object *floor, GridPlace place, DioBounds area) {
    DioVec2 rise = floor->tile.rise;
    float base = storey_z(scene->world, place.storey);
    float top = base + floor->tile.floor_z + fabsf(rise.x) + fabsf(rise.y);
    if (reaches_into(area, base, top + SLOP))
        scene->steepest = max_f(scene->steepest, vec2_length(rise));
    Solid *solid = reaches_into(area, base, top)
                       ? add_cell_solid(scene, place, base, top, floor->id, SOLID_FLOOR)
                       : NULL;
    if (solid)
        solid->slope = rise;
}

// A low ceiling is as thick as the step up to its highest neighbour.
static float ceiling_top(const DioWorld *world, GridPlace place, float top) {
    for (int side = 0; world->stepped && side < 4; side++)
        top = max_f(top, cell_ceiling_z(world, storey_cell(world, place.storey,
                                                           place.column + side_step_x(side),
                                                           place.row + side_step_y(side))));
    return top;
}

static inline void gather_cell(DioScene *scene, GridPlace place, float base, DioBounds area) {
    const DioWorld *world = scene->world;
    if (!world_has_cell(world, place.column, place.row)) {
        if (place.storey == 0)
            add_cell_solid(scene, place, -2 * MAX_COORDINATE, 2 * MAX_COORDINATE, 0, SOLID_EDGE);
        return;
    }
    Cell cell = storey_cell(world, place.storey, place.column, place.row);
    const Object *wall = cell_tile(world, cell, DIO_LAYER_WALL);
    if (wall && wall->tile.solid && reaches_into(area, base, base + wall->tile.height)) {
        if (wall->tile.form == DIO_TILE_BLOCK)
            add_cell_solid(scene, place, base, base + wall->tile.height, wall->id, SOLID_WALL);
        else
            add_panel(scene, wall, place, cell_openness(cell));
    }
    const Object *floor = cell_tile(world, cell, DIO_LAYER_FLOOR);
    if (floor && world->stepped && tile_is_ramp(&floor->tile))
        add_ramp(scene, floor, place, area);
    else if (floor && reaches_into(area, base, base + floor->tile.floor_z))
        add_cell_solid(scene, place, base, base + floor->tile.floor_z, floor->id, SOLID_FLOOR);
    const Object *ceiling = cell_tile(world, cell, DIO_LAYER_CEILING);
    if (ceiling && base + ceiling->tile.ceiling_z < area.high.z) {
        float top = ceiling_top(world, place, ceiling->tile.ceiling_z);
        top = world->storeys > 1 ? dio_ceiling_top((GridView){world, NULL, place.storey},
                                                   place.column, place.row, top)
                                 : top;
        if (top > area.low.z)
            add_cell_solid(scene, place, base + ceiling->tile.ceiling_z, top, ceiling->id,
                           SOLID_WALL);
    }
}

// Whether anything in an upper storey may reach into the heights of an area.
static bool storey_reaches_into(const DioWorld *world, int storey, DioBounds area) {
    float base = storey_z(world, storey);
    return reaches_into(area, base,
                        base + tree_node(world, storey, world->tree_height, 0, 0).top + SLOP);
}

void dio_terrain_gather(DioScene *scene, DioBounds area) {
    const DioWorld *world = scene->world;
    scene->near.count = 0;
    scene->steepest = 0;
    scene->near_stairs = false;
    if (world->columns) {
        // The ring of cells round the map is its edge.
        int left = max_i(floor_i(area.low.x), -1), top = max_i(floor_i(area.low.y), -1);
        int right = min_i(floor_i(area.high.x), world->columns);
        int bottom = min_i(floor_i(area.high.y), world->rows);
        for (int storey = 0; storey < world->storeys; storey++) {
            if (storey > 0 && !storey_reaches_into(world, storey, area))
                continue;
            float base = storey_z(world, storey);
            for (int row = top; row <= bottom; row++)
                for (int column = left; column <= right; column++)
                    gather_cell(scene, (GridPlace){column, row, storey}, base, area);
        }
    }
    dio_terrain_add_shapes(scene, area);
}
