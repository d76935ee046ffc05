// The map of what has been seen: cells are filled, and whatever else stands upright is a line.
#include "world/face.h"
#include "world/seen.h"

#include <diorama/draw.h>

typedef struct MapDrawing {
    const DioImage *target;
    const DioMapView *view;
    SeenReader seen;
    bool walls; // are the shapes that are being drawn
} MapDrawing;

DioMapView dio_map_view(DioVec3 position, float angle) {
    return (DioMapView){.position = position,
                        .angle = angle,
                        .zoom = 8,
                        .floor = DIO_RGBA(24, 30, 44, 215),
                        .wall = DIO_RGB(196, 204, 218),
                        .step = DIO_RGB(96, 108, 132),
                        .door = DIO_RGB(240, 190, 70),
                        .locked_door = DIO_RGB(235, 80, 70),
                        .arrow = DIO_RGB(110, 235, 130)};
}

static float zoom_of(const DioMapView *view) {
    return clamp_f(view->zoom, 1, 1024);
}

// Where east points on the picture.
static DioVec2 east_of(const DioMapView *view) {
    return view->turns && isfinite(view->angle) ? dio_forward(90 - view->angle) : (DioVec2){1, 0};
}

DioVec2 dio_map_project(const DioMapView *view, int width, int height, DioVec3 point) {
    DioVec2 offset = vec2_turn(vec3_xy(vec3_sub(point, view->position)), east_of(view));
    return vec2_add(vec2_scale(offset, zoom_of(view)),
                    (DioVec2){(float)width / 2, (float)height / 2});
}

static DioColor cell_color(MapDrawing *map, int column, int row) {
    const DioWorld *world = map->seen.world;
    if (!dio_seen_read(&map->seen, column, row))
        return 0;
    Cell cell = storey_cell(world, map->seen.storey, column, row);
    const Object *wall = cell_tile(world, cell, DIO_LAYER_WALL);
    if (wall && wall->tile.form == DIO_TILE_BLOCK)
        return map->view->wall;
    return cell.tiles[DIO_LAYER_FLOOR] ? map->view->floor : 0;
}

// Each row of pixels is a line over the ground, and is filled from one cell's edge to the next.
static void fill_cells(MapDrawing *map) {
    const DioImage *target = map->target;
    DioVec2 east = east_of(map->view),
            pixel = vec2_scale((DioVec2){east.x, -east.y}, 1 / zoom_of(map->view));
    for (int y = 0; y < target->height; y++) {
        DioVec2 corner = {0.5f - (float)target->width / 2,
                          (float)y + 0.5f - (float)target->height / 2};
        DioVec2 start = vec2_add(vec3_xy(map->view->position), vec2_turn(corner, pixel));
        for (int x = 0, width; x < target->width; x += width) {
            DioVec2 at = vec2_add(start, vec2_scale(pixel, (float)x));
            int column = floor_i(at.x), row = floor_i(at.y);
            float to_column =
                fabsf((float)(column + (pixel.x > 0)) - at.x) / max_f(fabsf(pixel.x), 1e-9f);
            float to_row =
                fabsf((float)(row + (pixel.y > 0)) - at.y) / max_f(fabsf(pixel.y), 1e-9f);
            width = clamp_i(-floor_i(-min_f(to_column, pixel.y == 0 ? INFINITY : to_row)), 1,
                            target->width);
            DioColor color = cell_color(map, column, row);
            if (color)
                dio_draw_rect(target, (DioRect){x, y, width, 1}, color);
        }
    }
}

static void draw_line(const MapDrawing *map, DioVec2 from, DioVec2 to, DioColor color) {
    const DioImage *target = map->target;
    from = dio_map_project(map->view, target->width, target->height, vec3_at(from, 0));
    to = dio_map_project(map->view, target->width, target->height, vec3_at(to, 0));
    for (int i = 0, thickness = 1 + (int)zoom_of(map->view) / 12; i < thickness * thickness; i++) {
        int x = i % thickness - thickness / 2, y = i / thickness - thickness / 2;
        dio_draw_line(target, floor_i(from.x) + x, floor_i(from.y) + y, floor_i(to.x) + x,
                      floor_i(to.y) + y, color);
    }
}

static void draw_cell_lines(const MapDrawing *map, int column, int row) {
    const DioMapView *view = map->view;
    GridView grid = {map->seen.world, NULL, map->seen.storey};
    Cell cell = grid_cell(grid, column, row);
    if (!cell.tiles[DIO_LAYER_WALL] && !grid.world->stepped)
        return;
    Face faces[MAX_CELL_FACES];
    for (const Face *face = faces, *end = faces + dio_cell_faces(grid, column, row, faces);
         face < end; face++) {
        const DioTile *tile = &face->object->tile;
        DioColor color = face->layer == DIO_LAYER_FLOOR ? view->step
                         : !face_is_thin(face)          ? 0
                         : tile->form != DIO_TILE_DOOR  ? view->wall
                         : tile->door.key               ? view->locked_door
                                                        : view->door;
        if (color && !face_is_level(face))
            draw_line(map, face->origin, vec2_add(face->origin, face->across), color);
    }
}

// Each edge is drawn in pieces, so that a long wall shows only as far as it has been seen.
static void draw_seen_edge(MapDrawing *map, DioVec2 from, DioVec2 to, DioColor color) {
    DioVec2 edge = vec2_sub(to, from);
    int pieces = clamp_i(floor_i(2 * vec2_length(edge)), 1, 2 * DIO_MAX_MAP_SIZE);
    DioVec2 piece = vec2_scale(edge, 1 / (float)pieces),
            aside = vec2_scale((DioVec2){-edge.y, edge.x}, 0.1f / vec2_length(edge));
    for (int i = 0; i < pieces; i++) {
        DioVec2 start = vec2_add(from, vec2_scale(piece, (float)i)),
                middle = vec2_add(start, vec2_scale(piece, 0.5f));
        if (dio_seen_read(&map->seen, floor_i(middle.x + aside.x), floor_i(middle.y + aside.y)) ||
            dio_seen_read(&map->seen, floor_i(middle.x - aside.x), floor_i(middle.y - aside.y)))
            draw_line(map, start, vec2_add(start, piece), color);
    }
}

static bool draw_shape(const Object *shape, void *context) {
    MapDrawing *map = context;
    Face faces[MAX_SHAPE_FACES];
    bool is_wall = shape->shape.form == DIO_SHAPE_WALL;
    int count = shape->shape.solid && is_wall == map->walls
                    ? dio_shape_faces(map->seen.world, shape, faces)
                    : 0;
    if (count == 0)
        return false;
    const Face *outline = &faces[count - 1]; // a wall, or else the top
    for (int corner = 0; corner < (is_wall ? 1 : 4); corner++)
        draw_seen_edge(map, vec3_xy(face_corner(outline, corner)),
                       vec3_xy(face_corner(outline, (corner + 1) % 4)),
                       is_wall ? map->view->wall : map->view->step);
    return false;
}

static void draw_arrow(const MapDrawing *map) {
    const DioMapView *view = map->view;
    if (!isfinite(view->angle))
        return;
    float size = max_f(0.5f, 5 / zoom_of(view));
    DioVec2 at = vec3_xy(view->position), forward = vec2_scale(dio_forward(view->angle), size);
    const DioVec2 corners[] = {{1, 0}, {-0.7f, 0.65f}, {-0.3f, 0}, {-0.7f, -0.65f}, {1, 0}};
    for (int i = 0; i < 4; i++)
        draw_line(map, vec2_add(at, vec2_turn(corners[i], forward)),
                  vec2_add(at, vec2_turn(corners[i + 1], forward)), view->arrow);
}

void dio_draw_map(const DioImage *target, const DioWorld *world, const DioMapView *view) {
    if (!target || !world || !(vec3_length(view->position) <= 2 * MAX_COORDINATE))
        return;
    int storey = dio_world_storey_at(world, view->position.z) - 1;
    MapDrawing map = {target, view, {.world = world, .storey = storey}, false};
    fill_cells(&map);

    float reach =
        vec2_length((DioVec2){(float)target->width, (float)target->height}) / 2 / zoom_of(view) + 1;
    const float slack = 0.01f; // what only touches the storey's top or base belongs to the next
    DioBounds box = {
        {view->position.x - reach, view->position.y - reach,
         storey ? storey_z(world, storey) + slack : -INFINITY},
        {view->position.x + reach, view->position.y + reach,
         storey + 1 < world->storeys ? storey_z(world, storey + 1) - slack : INFINITY}};
    for (int row = max_i(floor_i(box.low.y), 0); row < min_i(floor_i(box.high.y) + 1, world->rows);
         row++)
        for (int column = max_i(floor_i(box.low.x), 0);
             column < min_i(floor_i(box.high.x) + 1, world->columns); column++)
            if (dio_seen_read(&map.seen, column, row))
                draw_cell_lines(&map, column, row);
    // Shapes come in no set order, so those of each colour are drawn in turn.
    dio_shapes_in(world, box, draw_shape, &map);
    map.walls = true;
    dio_shapes_in(world, box, draw_shape, &map);
    draw_arrow(&map);
}
