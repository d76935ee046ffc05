// A top-down map of what the player has seen.
//
//     dio_map_explore(world, camera.position, camera.angle, camera.fov);   // in each update
//
//     DioMapView view = dio_map_view(camera.position, camera.angle);       // in draw
//     dio_draw_map(canvas, world, &view);
#ifndef DIORAMA_MAP_H
#define DIORAMA_MAP_H

#include <diorama/world.h>

#define DIO_EXPLORE_RANGE 24 // units

// Marks as seen the cells of the eye's storey that are in sight, within `fov` degrees round
// `angle`, and those that show beneath them where there is no floor. It works in a world with no
// grid too, whose cells are then its unit squares.
DIO_API void dio_map_explore(DioWorld *world, DioVec3 eye, float angle, float fov);

DIO_API bool dio_map_seen(const DioWorld *world, DioCell cell);

// Reveals or forgets cells of a storey, counted from 1. Only those near the world's bounds count.
DIO_API void dio_map_set_seen(DioWorld *world, int storey, DioRect area, bool seen);

typedef struct DioMapView {
    DioVec3 position; // is at the picture's centre, and its height chooses the storey
    float angle;      // where the arrow there points
    float zoom;       // pixels a unit, 1 or more: 8
    bool turns;       // the map turns so that the arrow points up, in place of north: false
    DioColor floor, wall, step, door, locked_door, arrow; // any of them may be translucent
} DioMapView;

DIO_API DioMapView dio_map_view(DioVec3 position, float angle);

// Draws the seen cells, and the solid shapes in them. The rest of the target is left as it is.
DIO_API void dio_draw_map(const DioImage *target, const DioWorld *world, const DioMapView *view);

// Where a point lies on a map of this size, such as to mark an enemy on it.
DIO_API DioVec2 dio_map_project(const DioMapView *view, int width, int height, DioVec3 point);

#endif
