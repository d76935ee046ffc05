#include "sim/navigation/doorways.h"

#include "sim/collision/terrain.h"
#include "sim/doors.h"
#include "world/face.h"

static bool is_opening(const DioWorld *world, DioCell cell) {
    for (int i = 0; i < world->slides.count; i++) {
        const DoorSlide *slide = &world->slides.items[i];
        if (slide->column == cell.column && slide->row == cell.row &&
            slide->storey == cell_storey(cell))
            return slide->target == 1;
    }
    return false;
}

// Whether the next few legs of a walk run into a leaf.
static bool leads_into(const PathFollower *follower, Cylinder body, const Solid *leaf) {
    enum { LEGS = 8 };
    for (int i = follower->next; i < min_i(follower->next + LEGS, follower->count); i++) {
        if (dio_solid_sweep(leaf, body, vec3_sub(follower->points[i].at, body.foot),
                            &(Impact){.time = 1}))
            return true;
        body.foot = follower->points[i].at;
    }
    return false;
}

// A swinging door needs its whole cell, so a walker that is to pass it keeps out of that meanwhile.
static bool meets_swing(const DioEntity *entity, const Solid *leaf, Cylinder body, DioVec3 move,
                        Impact *impact, DioVec2 *retreat) {
    const DioWorld *world = entity->scene->world;
    DioCell cell = solid_cell(leaf);
    Solid swing = {.centre = {(float)cell.column + 0.5f, (float)cell.row + 0.5f},
                   .half = {0.5f, 0.5f},
                   .axis = {1, 0},
                   .bottom = leaf->bottom,
                   .top = leaf->top};
    Cylinder now = {entity->position, body.radius, body.height};
    DioVec3 out;
    bool within = dio_solid_depth(&swing, now, (DioVec2){1, 0}, &out) > 4 * SLOP;
    if (!is_opening(world, cell) && !leads_into(((const Entity *)entity)->follower, now, leaf))
        return false;
    if (!within)
        return dio_solid_sweep(&swing, body, move, impact);
    Face shut[MAX_LEAVES];
    bool east_west = dio_cell_panel_faces_at((GridView){world, NULL, cell_storey(cell)},
                                             cell.column, cell.row, DIO_BOX_NORTH, 0, shut);
    float way = dio_door_tile(world, cell)->tile.door.reversed ? -1 : 1;
    *retreat = east_west ? (DioVec2){0, way} : (DioVec2){way, 0};
    impact->time = 0;
    return true;
}

// Opens a door that a move runs into before `impact`, and replaces that. False if it does not.
static bool open_door(DioEntity *entity, Solid leaf, Cylinder body, DioVec3 move, bool at_once,
                      Impact *impact, DoorAhead *ahead) {
    DioScene *scene = entity->scene;
    DioCell cell = solid_cell(&leaf);
    const DioDoor *door = &dio_door_tile(scene->world, cell)->tile.door;
    if (dio_door_openness(scene->world, cell) == 1 ||
        !dio_door_admits(scene, cell, entity->body.keys) ||
        !(door->motion == DIO_DOOR_SWING && !at_once
              ? meets_swing(entity, &leaf, body, move, impact, &ahead->retreat)
              : dio_solid_sweep(&leaf, body, move, impact)))
        return false;
    ahead->seconds = door->seconds;
    if (at_once)
        dio_door_move(scene->world, cell, 1, 0);
    if (!is_opening(scene->world, cell))
        dio_door_open(scene, cell, entity);
    return true;
}

DoorAhead dio_doors_open_ahead(DioEntity *entity, const PathFollower *follower, float distance,
                               bool at_once) {
    DioScene *scene = entity->scene;
    DioBody rules = walking_body(entity);
    Cylinder body = cylinder_at(entity->position, rules.radius, rules.height);
    DoorAhead first = NO_DOOR;
    float gone = 0;
    for (int i = follower->next; rules.opens_doors && i < follower->count && gone < distance; i++) {
        if (!at_once && follower->points[i].mover && follower->points[i - 1].mover)
            break;
        DioVec3 move = vec3_sub(follower->points[i].at, body.foot);
        float length = vec3_length(move), part = min_f((distance - gone) / length, 1);
        // A leg that climbs is level in parts, so the next doors are sought at the walker's height.
        if (scene->world->storeys > 1 && !at_once)
            move.z = 0;
        SweepSegments segments = dio_terrain_segments(scene, body, move, part);
        for (DioBounds area; dio_segments_next(&segments, part, &area);) {
            dio_terrain_gather(scene, area);
            for (int j = 0; j < scene->near.count; j++) {
                Impact impact = {.time = part};
                DoorAhead door = NO_DOOR;
                if (scene->near.items[j].kind != SOLID_DOOR ||
                    !open_door(entity, scene->near.items[j], body, move, at_once, &impact, &door))
                    continue;
                door.distance = gone + impact.time * length;
                if (door.distance < first.distance)
                    first = door;
            }
        }
        gone += length;
        body.foot = follower->points[i].at;
    }
    return first;
}
