#include "sim/collision/push.h"
#include "sim/scene.h"
#include "world/face.h"

// A door that takes no time still goes through one step, in which bodies can stop it.
#define LEAST_SECONDS 1e-4f

static DioCell numbered(DioCell cell) {
    return (DioCell){cell.column, cell.row, cell_storey(cell) + 1};
}

static bool same_cell(DioCell a, DioCell b) {
    return a.column == b.column && a.row == b.row && cell_storey(a) == cell_storey(b);
}

static const DioDoor *door_at(const DioScene *scene, DioCell cell) {
    const Object *tile = scene ? dio_door_tile(scene->world, cell) : NULL;
    return tile ? &tile->tile.door : NULL;
}

static void tell(DioScene *scene, DioMoveKind kind, DioCell cell, DioEntityId entity, bool aloud) {
    const Object *tile = dio_door_tile(scene->world, cell);
    const DioDoor *door = &tile->tile.door;
    const char *sound = kind == DIO_MOVE_OPENING   ? door->open_sound
                        : kind == DIO_MOVE_CLOSING ? door->close_sound
                        : kind == DIO_MOVE_LOCKED  ? door->locked_sound
                                                   : NULL;
    DioVec3 middle = {(float)cell.column + 0.5f, (float)cell.row + 0.5f,
                      storey_z(scene->world, cell_storey(cell)) + tile->tile.height / 2};
    Leaf leaves[MAX_LEAVES];
    dio_cell_leaves((GridView){scene->world, NULL, cell_storey(cell)}, cell.column, cell.row,
                    leaves);
    if (door->motion == DIO_DOOR_SWING) // so that its own leaf does not muffle it
        middle =
            vec3_at(vec2_add(vec3_xy(leaves->origin), vec2_scale(leaves->along, 0.5f)), middle.z);
    dio_move_event_send(scene, (DioMoveEvent){.kind = kind,
                                              .object = tile->id,
                                              .cell = numbered(cell),
                                              .entity = entity,
                                              .position = middle,
                                              .key = door->key,
                                              .sound = aloud ? sound : NULL});
}

// ---- Locks

// Whether a cell is in the ordered list of locked ones. `at` gets where it is, or would go.
static bool find_lock(const DioScene *scene, int cell, int *at) {
    LOWER_BOUND(*at, scene->locked.count, scene->locked.items[*at] < cell);
    return *at < scene->locked.count && scene->locked.items[*at] == cell;
}

// -1 off the map.
static int index_of(const DioScene *scene, DioCell cell) {
    return storey_has_cell(scene->world, cell_storey(cell), cell.column, cell.row)
               ? cell_index(scene->world, cell_storey(cell), cell.column, cell.row)
               : -1;
}

bool dio_door_is_locked(const DioScene *scene, DioCell cell) {
    int at;
    return scene && find_lock(scene, index_of(scene, cell), &at);
}

bool dio_door_lock(DioScene *scene, DioCell cell, bool locked) {
    if (!scene)
        return false;
    int index = index_of(scene, cell), at;
    if (index < 0 || find_lock(scene, index, &at) == locked)
        return true;
    if (!array_reserve(&scene->locked, scene->locked.count + 1))
        return false;
    if (locked)
        array_insert(&scene->locked, at, index);
    else
        array_remove(&scene->locked, at);
    return true;
}

bool dio_door_locked(const DioScene *scene, int column, int row) {
    return dio_door_is_locked(scene, (DioCell){column, row, 1});
}

bool dio_door_set_locked(DioScene *scene, int column, int row, bool locked) {
    return dio_door_lock(scene, (DioCell){column, row, 1}, locked);
}

bool dio_door_admits(const DioScene *scene, DioCell cell, uint32_t keys) {
    const DioDoor *door = door_at(scene, cell);
    return door && door->start != DIO_START_CALL && keys_fit(scene->world, keys, door->key) &&
           !dio_door_is_locked(scene, cell);
}

// ---- Opening and closing

static ActiveDoor *active_door(const DioScene *scene, DioCell cell) {
    for (int i = 0; i < scene->doors.count; i++)
        if (same_cell(scene->doors.items[i].cell, cell))
            return &scene->doors.items[i];
    return NULL;
}

// The other door of a pair, or the cell itself.
static DioCell partner(const DioScene *scene, DioCell cell) {
    const DioDoor *door = door_at(scene, cell);
    if (door->side == DIO_DOOR_BOTH)
        return cell;
    Face faces[MAX_LEAVES];
    GridView grid = {scene->world, NULL, cell_storey(cell)};
    bool east_west = dio_cell_panel_faces_at(grid, cell.column, cell.row, DIO_BOX_NORTH, 0, faces);
    int way = door->side == DIO_DOOR_WEST_OR_NORTH ? 1 : -1;
    DioCell next = {cell.column + (east_west ? way : 0), cell.row + (east_west ? 0 : way),
                    cell.storey};
    const DioDoor *other = door_at(scene, next);
    return other && other->side != DIO_DOOR_BOTH && other->side != door->side ? next : cell;
}

static void send_one(DioScene *scene, DioCell cell, bool opening, DioEntityId by, bool aloud) {
    const DioDoor *door = door_at(scene, cell);
    float open = dio_door_openness(scene->world, cell), way = opening ? 1 - open : open;
    ActiveDoor *active = active_door(scene, cell);
    bool under_way = active && active->moving && active->opening == opening;
    ActiveDoor wanted = {numbered(cell), opening, way > 0 || under_way, door->wait, by};
    if (active)
        *active = wanted;
    else if (wanted.moving || (opening && door->wait > 0))
        scene_allocated(scene, array_push(&scene->doors, wanted));
    dio_door_move(scene->world, cell, opening, max_f(door->seconds, LEAST_SECONDS) * way);
    if (way > 0 && !under_way)
        tell(scene, opening ? DIO_MOVE_OPENING : DIO_MOVE_CLOSING, cell, by, aloud);
}

static void send(DioScene *scene, DioCell cell, bool opening, DioEntityId by) {
    DioCell other = partner(scene, cell);
    send_one(scene, cell, opening, by, true);
    if (!same_cell(other, cell))
        send_one(scene, other, opening, by, false);
}

bool dio_door_open(DioScene *scene, DioCell cell, const DioEntity *by) {
    const DioDoor *door = door_at(scene, cell);
    if (!door)
        return false;
    // Either of a pair can hold both shut.
    DioCell checked =
        by && dio_door_admits(scene, cell, by->body.keys) ? partner(scene, cell) : cell;
    if (by && !dio_door_admits(scene, checked, by->body.keys)) {
        const ActiveDoor *active = active_door(scene, cell);
        if (dio_door_openness(scene->world, cell) == 1 || (active && active->opening))
            return true;
        tell(scene, DIO_MOVE_LOCKED, checked, by->id, true);
        return false;
    }
    send(scene, cell, true, by ? by->id : 0);
    return true;
}

bool dio_door_close(DioScene *scene, DioCell cell) {
    if (!door_at(scene, cell))
        return false;
    send(scene, cell, false, 0);
    return true;
}

// ---- Each step

static bool stands_in(DioScene *scene, DioCell cell) {
    float height = dio_door_tile(scene->world, cell)->tile.height;
    DioVec3 foot = {(float)cell.column + 0.5f, (float)cell.row + 0.5f,
                    storey_z(scene->world, cell_storey(cell))};
    DioFilter bodies = dio_filter(NULL);
    bodies.mask = ~DIO_COLLIDE_WORLD;
    return !dio_scene_fits(scene, foot, 0.5f, height, &bodies);
}

static DoorSlide *slide_of(const DioWorld *world, DioCell cell) {
    for (DoorSlide *slide = world->slides.items;
         slide && slide < world->slides.items + world->slides.count; slide++)
        if (same_cell((DioCell){slide->column, slide->row, slide->storey + 1}, cell))
            return slide;
    return NULL;
}

// These two return whether the door is still active. They may add others, which moves the list.
static bool step_moving(DioScene *scene, ActiveDoor *door, float seconds) {
    DioCell cell = door->cell;
    DoorSlide *slide = slide_of(scene->world, cell);
    float target = door->opening,
          open = slide ? slide->open : dio_door_openness(scene->world, cell);
    if (slide ? slide->target != target : open != target) // the game has moved it since
        return false;
    float reach = slide ? slide->speed * seconds : 0,
          next = clamp_f(target, open - reach, open + reach);
    const DioEntity *blocker = next == open ? NULL : dio_push_door(scene, cell, next);
    if (blocker) {
        tell(scene, DIO_MOVE_BLOCKED, cell, blocker->id, true);
        send(scene, cell, !door->opening, 0);
        return true;
    }
    door->moving = next != target;
    if (!door->moving)
        tell(scene, door->opening ? DIO_MOVE_OPENED : DIO_MOVE_CLOSED, cell, door->opener, true);
    return door->moving || (door->opening && door->wait > 0);
}

static bool step_waiting(DioScene *scene, ActiveDoor *door, float seconds) {
    if (!door->opening || !(door_at(scene, door->cell)->wait > 0) ||
        dio_door_openness(scene->world, door->cell) < 1)
        return false;
    door->wait = max_f(door->wait - seconds, 0);
    if (door->wait == 0 && !stands_in(scene, door->cell) &&
        !stands_in(scene, partner(scene, door->cell)))
        send(scene, door->cell, false, 0);
    return true;
}

void dio_doors_step(DioScene *scene, float seconds) {
    // Those that begin to close are then checked like the rest, before they first move.
    for (int pass = 0; pass < 2; pass++)
        for (int i = 0; i < scene->doors.count; i++) {
            ActiveDoor *door = &scene->doors.items[i];
            if (!door_at(scene, door->cell) ||
                (door->moving == pass &&
                 !(pass ? step_moving : step_waiting)(scene, door, seconds))) {
                array_remove(&scene->doors, i);
                i--;
            }
        }
}

// ---- Using

// The cell that is `distance` along `way` from the middle of an entity.
static DioCell cell_ahead(const DioEntity *entity, DioVec2 way, float distance) {
    DioVec2 at = vec2_add(vec3_xy(entity->position), vec2_scale(way, distance));
    float middle = entity->position.z + entity->body.height / 2;
    return (DioCell){floor_i(at.x), floor_i(at.y),
                     dio_world_storey_at(entity->scene->world, middle)};
}

// How far off the cell of the first door along `way` is. INFINITY if none is in reach, or a wall
// comes first. An open door that the entity stands in does not count.
static float door_ahead(const DioEntity *entity, DioVec2 way, DioCell *cell) {
    const DioWorld *world = entity->scene->world;
    DioCell own = cell_ahead(entity, way, 0);
    bool in_doorway = dio_door_openness(world, own) == 1;
    for (int i = 0; i <= 5; i++) {
        float distance = USE_REACH / 5 * (float)i;
        *cell = cell_ahead(entity, way, distance);
        if (!(in_doorway && same_cell(*cell, own)) &&
            dio_storey_get(world, cell->storey, DIO_LAYER_WALL, cell->column, cell->row))
            return dio_door_tile(world, *cell) ? distance : INFINITY;
    }
    return INFINITY;
}

static void touch(const DioEntity *entity, DioCell cell) {
    const DioDoor *door = door_at(entity->scene, cell);
    if (door && door->start == DIO_START_TOUCH)
        dio_door_open(entity->scene, cell, entity);
}

void dio_door_approach(const DioEntity *entity, DioVec2 way) {
    DioCell cell;
    touch(entity, cell_ahead(entity, way, 0)); // which starts its wait afresh
    if (door_ahead(entity, way, &cell) < INFINITY)
        touch(entity, cell);
}

bool dio_entity_use(DioEntity *entity) {
    if (!entity || entity->removed)
        return false;
    DioScene *scene = entity->scene;
    DioVec2 way = dio_forward(entity->angle);
    DioCell cell;
    float distance = door_ahead(entity, way, &cell);
    MoverInReach near = dio_mover_in_reach(entity);
    bool faces_door = distance < INFINITY && !(near.bars_way && near.distance < distance);
    if (faces_door && dio_door_openness(scene->world, cell) < 1)
        dio_door_open(scene, cell, entity);
    // A rider who faces the open door of a landing wants to set off.
    else if (faces_door && near.distance > 0 && !door_at(scene, cell_ahead(entity, way, 0)) &&
             dio_door_admits(scene, cell, entity->body.keys))
        send(scene, cell, false, entity->id);
    else
        return dio_mover_use(entity, near);
    return true;
}
