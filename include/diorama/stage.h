// Someone to walk in a scene, and the cameras that follow them.
// The structs here are plain: keep them in a state's data, and change their first fields
// freely. A camera call gives the last step's camera in update, and a smoothly moving one in draw.
#ifndef DIORAMA_STAGE_H
#define DIORAMA_STAGE_H

#include <diorama/app.h>
#include <diorama/path.h>

// ---- A walker moves an entity in first person, by the standard actions and the mouse

typedef struct DioWalker {
    float speed;      // units a second: 2.6
    float run;        // scales that while "run" is held: 1.8
    float turn_speed; // degrees a second, by keys or a stick: 150
    float jump_speed; // upwards: 2.5; 0 for no jumping
    float eye_height; // 0.5
    float fov;        // 66
    float pitch;      // degrees above level
    float max_pitch;  // 35
    bool opens_doors; // by walking at them; "use" works them, and movers: true

    DioScene *scene;
    DioEntityId entity;
    DioVec2 turned;         // by keys in the last step
    float feet, last_feet;  // the height that the eye rides on, which eases over steps
    DioVec3 last_safe_spot; // where a fall out of the world ends
    bool has_landed;
} DioWalker;

// Gives the entity a body if it has none.
DIO_API DioWalker dio_walker(DioEntity *entity);
DIO_API void dio_walker_update(DioApp *app, DioWalker *walker);
DIO_API DioCamera dio_walker_camera(DioApp *app, const DioWalker *walker);

// Only the moving part of an update, with "forward" along `angle`. True if the player is steering.
DIO_API bool dio_walker_move(DioApp *app, DioWalker *walker, float angle);

// ---- A rig works a room camera: turning by keys or by dragging, zooming, panning and following

typedef struct DioRig {
    DioCamera camera;
    float zoom; // that the camera is easing to
    float min_zoom, max_zoom;
    float turn_speed; // degrees a second: 120
    bool drag_turns;  // dragging with "click" held turns it: true
    DioVec3 home;     // what it looks at when zoomed out as far as `home_zoom`
    float home_zoom;

    bool clicked; // in this step "click" was let go without dragging
    bool turning; // by dragging
    bool tracking;
    int dragged; // pixels
    DioCamera last;

    DioVec3 lead; // from what it follows to what it looks at, to show more on one side: none
} DioRig;

// Starts at this camera, and makes it home.
DIO_API DioRig dio_rig(DioCamera room);

// `follow` may be NULL. Closer in than home, the camera keeps to it whenever it moves.
DIO_API void dio_rig_update(DioApp *app, DioRig *rig, const DioEntity *follow);
DIO_API DioCamera dio_rig_camera(DioApp *app, const DioRig *rig);

// ---- A player has both, and glides between them on "view". It captures the mouse in first
// person, and is the listener.

typedef struct DioPlayer {
    DioView view;        // that it is in, or gliding to
    float glide_seconds; // 0.9
    bool can_glide;      // on the action "view": true
    bool click_to_walk;  // in the room view: true
    bool keys_walk;      // in the room view: true
    bool keeps_angle; // the room's angle is kept between glides: true if the level's view is room
    DioWalker walker;
    DioRig rig;

    DioPick hover;           // what the pointer is over
    float glide, last_glide; // 0 in the room view, 1 in first person
    bool steering;
} DioPlayer;

// Takes the scene's entity of type "player", or makes one at the level's start, with a little
// figure if it has no picture.
DIO_API bool dio_player_start(DioApp *app, DioPlayer *player, DioScene *scene,
                              const DioLevel *level, DioError *error);

// Loads a level's scene with no types, and starts the player in it.
DIO_API bool dio_player_load(DioApp *app, DioPlayer *player, const char *level, DioError *error);

DIO_API void dio_player_update(DioApp *app, DioPlayer *player);
DIO_API DioEntity *dio_player_entity(const DioPlayer *player);
DIO_API DioCamera dio_player_camera(DioApp *app, const DioPlayer *player);
DIO_API void dio_player_draw(DioApp *app, const DioPlayer *player);

// Goes to a view at once. To glide there, set `view`.
DIO_API void dio_player_cut(DioPlayer *player, DioView view);

#endif
