// The two cameras. With d the offset from `position` on the ground and dz in height, a W x H frame
// shows
//
//     first person, f = W/2 / tan(fov/2):   x = W/2 + f right.d / depth
//                                           y = H/2 - f dz / depth + f tan(pitch)
//     room, w = 1 + perspective depth:      x = W/2 + zoom right.d / w
//                                           y = H/2 - zoom (squash depth + dz) / w
//
// where depth = forward.d.
#ifndef DIORAMA_CAMERA_H
#define DIORAMA_CAMERA_H

#include <diorama/world.h>

typedef enum DioView { DIO_VIEW_FIRST, DIO_VIEW_ROOM } DioView;

// Bends the world about the camera's position, keeping walls upright and floors level:
// right.d and depth become ground x (right.d, depth), and dz is scaled by `rise`.
typedef struct DioWarp {
    float ground[4]; // rows first, with a determinant above 0: {1, 0, 0, 1}
    float rise;      // 1
} DioWarp;

typedef struct DioCamera {
    DioView view;
    DioVec3 position; // the eye, or in the room view the point at the frame's centre
    float angle;
    float fov;         // degrees across: 66. The room view uses it for the panorama alone
    float pitch;       // degrees up from level; it slides the horizon, so walls stay upright: 0
    float zoom;        // room: pixels a unit
    float squash;      // room: the scale of ground depth: 0.5; at 1 floors look as on the map
    float perspective; // room: 0, until a glide raises it
    bool snap;         // room: pan by whole pixels, so that pixel art does not swim: true
    DioWarp warp;
    DioId follow;   // the player's figure: the room view cuts away blocks that would hide it and
                    // the storeys above its own, and it fades out as the eye comes into it
    DioId outlined; // an object to draw a line round, such as the one under the pointer
    DioColor outline_color; // white
    int outline_width;      // pixels: 1
    // These two make a map of the room view. The followed figure always shows.
    bool explored_only; // room: leave out the cells that dio_map_seen denies, and what stands
                        // wholly in them: false
    int storey; // room: cut away the storeys above this one, counted from 1; or above the figure's:
                // 0
} DioCamera;

DIO_API DioCamera dio_camera_first(DioVec3 eye, float angle);
DIO_API DioCamera dio_camera_room(DioVec3 center, float angle, float zoom);

// A room camera that shows the whole world in a frame of this size.
DIO_API DioCamera dio_camera_fit(const DioWorld *world, float angle, float squash, int width,
                                 int height);

// One unbroken move from a room camera at progress 0 to a first-person one at 1. Until
// then the outline and the warp are the room camera's.
DIO_API DioCamera dio_camera_glide(const DioCamera *room, const DioCamera *first, int frame_width,
                                   float progress);

// Spins, shears and collapses the view up to progress 0.5, then unfolds it. Change rooms at 0.5.
DIO_API DioWarp dio_warp(float progress);

// Where a point lands in a frame: x and y in pixels, and its depth in z. False if it is behind the
// eye.
DIO_API bool dio_camera_project(const DioCamera *camera, int width, int height, DioVec3 point,
                                DioVec3 *screen);

// A stretch of a line of sight. Give `from` and `to` to dio_scene_ray or dio_world_sees.
typedef struct DioRay {
    DioVec3 from, to;
    DioVec3 direction; // from one to the other, at length 1
} DioRay;

// The ray through a point of a width x height frame, which allows for pitch, glide and warp. x and
// y are in pixels from the top left corner, so a crosshair is at (width / 2, height / 2), and the
// middle of the first pixel is (0.5, 0.5). In first person the ray starts at the eye, and is
// `reach` units long. In the room view it goes `reach` units each way from the depth of the
// camera's position, but starts no farther back than the eye. All zero if the camera makes no
// sense.
DIO_API DioRay dio_camera_ray(const DioCamera *camera, int width, int height, float x, float y,
                              float reach);

#endif
