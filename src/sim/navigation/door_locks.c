// Which doors are locked against walkers.
#include "sim/scene.h"

// Where a cell is, or would go, in the ordered list of locked ones.
static int lock_index(const DioScene *scene, int cell) {
    int low = 0;
    for (int high = scene->locked.count; low < high;) {
        int middle = (low + high) / 2;
        if (scene->locked.items[middle] < cell)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

bool dio_door_locked(const DioScene *scene, int column, int row) {
    if (!scene || !world_has_cell(scene->world, column, row))
        return false;
    int cell = row * scene->world->columns + column, at = lock_index(scene, cell);
    return at < scene->locked.count && scene->locked.items[at] == cell;
}

bool dio_door_set_locked(DioScene *scene, int column, int row, bool locked) {
    if (!scene)
        return false;
    if (!world_has_cell(scene->world, column, row) || dio_door_locked(scene, column, row) == locked)
        return true;
    Ints *cells = &scene->locked;
    if (!array_reserve(cells, cells->count + 1))
        return false;
    int cell = row * scene->world->columns + column, at = lock_index(scene, cell);
    if (locked)
        array_insert(cells, at, cell);
    else
        array_remove(cells, at);
    return true;
}
