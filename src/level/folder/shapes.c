// shapes.txt: what stands off the grid.
#include "base/maths.h"
#include "level/folder/folder.h"

typedef enum ShapeRow {
    WALL,
    FLOOR,
    BOX,
    PIXEL_WALL,
    PIXEL_FLOOR,
    SPRITE,
    OBJECT,
    LIGHT,
    PROP,
    STAIRS,
    ROW_KIND_COUNT
} ShapeRow;

static const char *const forms[ROW_KIND_COUNT] = {
    [WALL] = "wall,x1,y1,x2,y2,char",
    [FLOOR] = "floor,x,y,width,depth,char",
    [BOX] = "box,x,y,width,depth,char",
    [PIXEL_WALL] = "pixel_wall,x,y,angle,char",
    [PIXEL_FLOOR] = "pixel_floor,x,y,char",
    [SPRITE] = "sprite,x,y,number",
    [OBJECT] = "object,x,y,type[,number]",
    [LIGHT] = "light,x,y,r,g,b,colored,global[,radius]",
    [PROP] = "prop,x,y,name",
    [STAIRS] = "stairs,x,y,width,depth,char",
};

static void read_wall(Folder *folder, Table *table, DioVec3 from, bool from_is_right) {
    Loader *loader = table->loader;
    int problems = loader->problems;
    DioVec2 to = dio_table_point(table, 3);
    if (from_is_right && loader->problems == problems && from.x == to.x && from.y == to.y)
        dio_report(loader, "the wall has zero length");
    DioId tile = dio_find_tile(folder->builder, table->fields[5]);
    DioShape wall = dio_wall(NULL, vec3_xy(from), to);
    wall.position = from;
    dio_place_shape(folder->builder, &table->keys, wall, tile, SHAPE_PLAIN);
}

static void read_slab(Folder *folder, Table *table, ShapeRow kind, DioVec3 corner) {
    DioVec2 size;
    size.x = dio_table_number(table, 3, ABOVE_ZERO, 1);
    size.y = dio_table_number(table, 4, ABOVE_ZERO, 1);
    DioShape shape =
        kind == FLOOR ? dio_floor(NULL, corner, size) : dio_box(NULL, corner, vec3_at(size, 1));
    dio_place_shape(folder->builder, &table->keys, shape,
                    dio_find_tile(folder->builder, table->fields[5]),
                    kind == STAIRS ? SHAPE_STAIRS : SHAPE_PLAIN);
}

static void read_pixel_shape(Folder *folder, Table *table, ShapeRow kind, DioVec3 corner) {
    bool wall = kind == PIXEL_WALL;
    float angle = wall ? dio_table_number(table, 3, ANY_NUMBER, 0) : 0;
    DioId tile = dio_find_tile(folder->builder, table->fields[wall ? 4 : 3]);
    dio_place_pixel_shape(folder->builder, &table->keys, wall ? DIO_SHAPE_WALL : DIO_SHAPE_FLOOR,
                          corner, angle, tile);
}

static void read_object(Folder *folder, Table *table, ShapeRow kind, bool coded, DioVec3 at) {
    ObjectPlan plan;
    if (coded) {
        const ObjectPlan *known =
            dio_look_up(folder->loader, &folder->objects, "code", table->fields[3]);
        plan = known ? *known : dio_object_plan();
    } else {
        plan = kind == SPRITE ? dio_read_numbered(folder, table, 3)
                              : dio_read_object(folder, table, 3);
    }
    dio_take_object(folder->builder, &table->keys, &plan);
    dio_place_object(folder->builder, &plan, at);
}

static void read_light(Folder *folder, Table *table, bool coded, DioVec3 at) {
    LightPlan plan;
    if (coded) {
        const LightPlan *known =
            dio_look_up(folder->loader, &folder->lights, "code", table->fields[3]);
        plan = known ? *known : dio_light_plan(DIO_WHITE, 1);
    } else {
        plan = dio_read_light(table, 3);
    }
    dio_take_light(folder->builder, &table->keys, &plan);
    dio_place_light(folder->builder, &plan, at);
}

// Whether an object or light is given by its code: one character, with no field after it but keys.
static bool is_coded(const Table *table, ShapeRow kind) {
    const char *code = dio_table_text(table, 3), *next = dio_table_text(table, 4);
    float number;
    return (kind == OBJECT || kind == LIGHT) && code && dio_is_one_character(code) &&
           !(next && dio_scan_number(next, &number));
}

// The height that a row's `z` counts from.
static float take_base(Folder *folder, Keys *keys) {
    int storey = 1;
    if (dio_take_storey(folder->builder, keys, &storey) && dio_find_key(keys, "prop"))
        dio_report(folder->loader,
                   "a part's height counts from its prop: put storey= on the prop's row");
    return dio_storey_base(folder->builder, storey);
}

static void read_row(Folder *folder, Table *table, ShapeRow kind) {
    bool coded = is_coded(table, kind);
    const char *coded_form = kind == LIGHT ? "light,x,y,char" : "object,x,y,char";
    if (!dio_table_expect(table, coded ? coded_form : forms[kind]))
        return;
    int problems = folder->loader->problems;
    DioVec3 at = vec3_at(dio_table_point(table, 1), 0);
    bool at_is_right = folder->loader->problems == problems;
    at.z = take_base(folder, &table->keys);
    if (kind == WALL)
        read_wall(folder, table, at, at_is_right);
    else if (kind == FLOOR || kind == BOX || kind == STAIRS)
        read_slab(folder, table, kind, at);
    else if (kind == PIXEL_WALL || kind == PIXEL_FLOOR)
        read_pixel_shape(folder, table, kind, at);
    else if (kind == SPRITE || kind == OBJECT)
        read_object(folder, table, kind, coded, at);
    else if (kind == LIGHT)
        read_light(folder, table, coded, at);
    else
        dio_place_prop(folder->builder, &table->keys, table->fields[3],
                       (DioSpawn){.name = table->fields[3], .position = at}, at.z);
}

void dio_read_shapes(Folder *folder, Table *table) {
    while (dio_table_next(table)) {
        int kind = dio_table_choose(table, "kind of row", forms, ROW_KIND_COUNT);
        if (kind >= 0)
            read_row(folder, table, (ShapeRow)kind);
    }
}
