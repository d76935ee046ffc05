// How far each door is open. The rules by which a scene opens them are in sim/doors.c.
#include "base/maths.h"
#include "world/face.h"

#include <assert.h>

const Object *dio_door_tile(const DioWorld *world, DioCell cell) {
    if (!world || !storey_has_cell(world, cell_storey(cell), cell.column, cell.row))
        return NULL;
    const Object *wall = cell_tile(
        world, storey_cell(world, cell_storey(cell), cell.column, cell.row), DIO_LAYER_WALL);
    return wall && wall->tile.form == DIO_TILE_DOOR ? wall : NULL;
}

bool dio_door_keep_texts(DioWorld *world, DioDoor *door) {
    return dio_world_keep_text(world, &door->key) &&
           dio_world_keep_text(world, &door->open_sound) &&
           dio_world_keep_text(world, &door->close_sound) &&
           dio_world_keep_text(world, &door->locked_sound);
}

float dio_door_openness(const DioWorld *world, DioCell cell) {
    return dio_door_tile(world, cell)
               ? cell_openness(storey_cell(world, cell_storey(cell), cell.column, cell.row))
               : 0;
}

void dio_door_put(DioWorld *world, DioCell cell, float open) {
    assert(dio_door_tile(world, cell) && open >= 0 && open <= 1);
    dio_record_cells(world, cell_storey(cell), (DioRect){cell.column, cell.row, 1, 1});
    world->cells[cell_index(world, cell_storey(cell), cell.column, cell.row)].open =
        (uint16_t)(open * UINT16_MAX + 0.5f);
    world->grid_revision++;
    dio_note_cells_changed(world, (DioRect){cell.column, cell.row, 1, 1});
}

void dio_door_halt(DioWorld *world, DioCell cell) {
    for (int i = world->slides.count; i-- > 0;) {
        const DoorSlide *slide = &world->slides.items[i];
        if (slide->column == cell.column && slide->row == cell.row &&
            slide->storey == cell_storey(cell))
            array_swap_remove(&world->slides, i);
    }
}

bool dio_door_move(DioWorld *world, DioCell cell, float open, float seconds) {
    if (!dio_door_tile(world, cell))
        return false;
    dio_door_halt(world, cell);
    DoorSlide slide = {cell.column,         cell.row,
                       cell_storey(cell),   dio_door_openness(world, cell),
                       clamp_f(open, 0, 1), 0};
    if (seconds > 0)
        slide.speed = fabsf(slide.target - slide.open) / seconds;
    if (!(slide.speed > 0) || !array_push(&world->slides, slide))
        dio_door_put(world, cell, slide.target);
    return true;
}

float dio_door_get(const DioWorld *world, int column, int row) {
    return dio_door_openness(world, (DioCell){column, row, 1});
}

bool dio_door_slide(DioWorld *world, int column, int row, float open, float seconds) {
    return dio_door_move(world, (DioCell){column, row, 1}, open, seconds);
}

void dio_doors_advance(DioWorld *world, float seconds) {
    for (int i = world->slides.count; i-- > 0;) {
        DoorSlide *slide = &world->slides.items[i];
        DioCell cell = {slide->column, slide->row, slide->storey + 1};
        float reach = slide->speed * seconds;
        slide->open = clamp_f(slide->target, slide->open - reach, slide->open + reach);
        bool still_a_door = dio_door_tile(world, cell);
        if (still_a_door)
            dio_door_put(world, cell, slide->open);
        if (!still_a_door || slide->open == slide->target)
            array_swap_remove(&world->slides, i);
    }
}
