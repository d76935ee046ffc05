// A game is a description: named states, actions and options. dio_run does the rest.
#ifndef DIORAMA_APP_H
#define DIORAMA_APP_H

#include <diorama/audio.h>
#include <diorama/entity.h>
#include <diorama/font.h>
#include <diorama/input.h>
#include <diorama/level.h>
#include <diorama/maths.h>
#include <diorama/render.h>
#include <diorama/store.h>

#define DIO_STEP_RATE 60                // updates a second, whatever the screen's rate
#define DIO_STEP (1.0f / DIO_STEP_RATE) // seconds
#define DIO_MAX_OPTIONS 16
#define DIO_MAX_OVERLAYS 8
#define DIO_MAX_BUTTONS 4

// Every callback is optional. `data` is the state's own `size` bytes, zeroed before load.
// The rules belong in update: a headless run never draws. A state updates before it first draws.
typedef struct DioState { // NOLINT(*.Padding): programs list its fields in order
    const char *name;
    size_t size;
    bool (*load)(DioApp *app, void *data, DioError *error); // false ends the game with the error
    void (*update)(DioApp *app, void *data);
    void (*draw)(DioApp *app, void *data);
    void (*unload)(DioApp *app, void *data); // also after a load that failed
    const char *pause;   // the overlay for the action "pause", Escape, and the loss of focus
    bool captures_mouse; // for mouse look
    bool still;          // its picture changes only on input, so it is drawn only then
    bool restarts;       // the ready-made pause menu offers to start it again
    const char *buttons[DIO_MAX_BUTTONS]; // actions that a touch screen shows as buttons
    const char *help; // an overlay that the ready-made pause menu offers as "How to play"

    const DioField *fields; // what its data holds, for snapshots
    bool saves;             // the player may save here: with F5, in the pause menu, or by reloading
} DioState;

// A command-line option of the game's own. A replay holds its value.
typedef struct DioOption {
    const char *name;  // "level" for --level
    const char *value; // "N" in the help; NULL if it takes none
    const char *help;
    int low, high; // unless both are 0, the value must be a whole number in this range
} DioOption;

// Only `name` and `states` are needed. Each list ends with {0}.
typedef struct DioGame {
    const char *name;  // letters, digits, - and _: it names the game's folders and its replays
    const char *title; // of the window: `name`
    int version;       // of the rules; a replay of another version is refused
    int width, height; // the logical frame: 640 x 360
    int window_scale;  // the window's first size, in frames: to suit the screen
    bool native;       // draw worlds at the window's resolution, until the player says otherwise
    const char *source_folder; // where its data lies during development

    const DioState *states; // starts in the first. "pause", "settings", "controls", "save" and
                            // "load" come ready
    const DioAction *actions;
    const DioOption *options;

    size_t size; // of the data that lasts the whole game, zeroed before start
    void *user;  // or data of your own, with a size of 0
    bool (*start)(DioApp *app, void *data, DioError *error);    // may switch to another first state
    void (*stop)(DioApp *app, void *data);                      // also after a start that failed
    void (*report)(DioApp *app, void *data, DioStore *figures); // for --json, and for the hash

    DioRendererOptions renderer;
    const char *saves;    // names the folder of its saves, which no other game should share: `name`
    const char *language; // the code of the language that its texts are written in: "en"

    const DioField *fields; // what its data holds, for snapshots
    // Is given each scene before a snapshot is restored into it, to register the types and name the
    // timers that it lacks. Without this, a scene that no load has made gets those of one that has.
    bool (*equip)(DioApp *app, DioScene *scene, DioError *error);
} DioGame;

// Runs a game in a window or headless, as its command line says, and returns the exit status.
// It prints errors, help and JSON; nothing else in the library prints.
DIO_API int dio_run(const DioGame *game, int argc, char **argv);

// ---- States. A change waits for the end of the step.

DIO_API void dio_app_switch(DioApp *app, const char *state); // unloads all, then loads it afresh

// An overlay takes the updates, and is drawn over the states below it, which stand still.
DIO_API void dio_app_open(DioApp *app, const char *overlay);
DIO_API void dio_app_close(DioApp *app);

DIO_API void dio_app_quit(DioApp *app);
DIO_API void dio_app_fail(DioApp *app, const DioError *error); // quits with status 1

// The ready-made pause menu asks before it leaves a state or starts it again. Pass true while that
// would lose nothing, as in a game that saves by itself. It lasts as long as the state, or if
// it is called in the game's start, for every state.
DIO_API void dio_app_mark_saved(DioApp *app, bool saved);

DIO_API const char *dio_app_state(const DioApp *app);
DIO_API const char *dio_app_overlay(const DioApp *app); // the top one, or NULL

// The data of a state that is loaded, or NULL; and the whole game's.
DIO_API void *dio_app_state_data(const DioApp *app, const char *state);
DIO_API void *dio_app_data(const DioApp *app);

// ---- Time, chance and options

DIO_API double dio_app_seconds(const DioApp *app);      // of game time, since the start
DIO_API float dio_app_state_seconds(const DioApp *app); // that this state has been updated for
DIO_API DioRandom *dio_app_random(DioApp *app);         // seeded; never use it in draw

// NULL if it was not given, and "" if it takes no value. `fallback` is for all but a whole number.
DIO_API const char *dio_app_option(const DioApp *app, const char *name);
DIO_API int dio_app_option_int(const DioApp *app, const char *name, int fallback);

// ---- Files, by their path in the game's data folder. Each is loaded on first use, and freed with
// the state that asked (or with the game, if asked for in start). With a NULL `error`, a failure
// ends the game with its message.

DIO_API DioTexture *dio_app_texture(DioApp *app, const char *path, DioError *error);
DIO_API DioSheet *dio_app_sheet(DioApp *app, const char *path, DioError *error);
DIO_API DioLevel *dio_app_level(DioApp *app, const char *path, DioError *error);
DIO_API DioFont *dio_app_font(DioApp *app, const char *path, DioError *error); // NULL: default
DIO_API bool dio_app_sound(DioApp *app, const char *path, DioError *error);    // named `path`

// `options` may be NULL. Music is streamed, and music and loops fade out with their state.
DIO_API DioVoice dio_app_play(DioApp *app, const char *path, const DioPlayOptions *options);
DIO_API DioVoice dio_app_play_at(DioApp *app, const char *path, DioVec3 position);
DIO_API DioVoice dio_app_play_music(DioApp *app, const char *path);
DIO_API DioMixer *dio_app_mixer(const DioApp *app);

// For files that you read yourself. It lasts as long as the state.
DIO_API const char *dio_app_path(DioApp *app, const char *path, DioError *error);

// Has the state call `destroy` when it goes, the newest first. Returns `thing`, or destroys it and
// returns NULL when out of memory.
DIO_API void *dio_app_own(DioApp *app, void *thing, void (*destroy)(void *thing), DioError *error);

// Frees something of this state's now. A scene may be freed from one of its own callbacks.
DIO_API void dio_app_free(DioApp *app, const void *thing);

// ---- Live reload. A game that runs from its source folder, or with --dev, loads its state again
// when one of these files changes.

// A store of that name which lasts through reloads, until the game switches state. Write a score or
// a camera into it in update or unload, and read it back in load. It is NULL where there are no
// reloads, which every store call takes as an empty store. `reloaded` may be NULL; it is set to
// true the first time that it is asked for after a reload.
DIO_API DioStore *dio_app_carry(DioApp *app, const char *name, bool *reloaded);

// True during that unload, load and first update.
DIO_API bool dio_app_reloading(const DioApp *app);

// ---- Saving anywhere. A slot holds a snapshot of the whole game, in the player's own folder. Its
// name is of letters, digits, - and _. The ready-made ones are "quick", and "1" to "5".

// Both wait for the end of the step, and tell the player if they fail.
DIO_API void dio_app_save(DioApp *app, const char *slot);
DIO_API void dio_app_load(DioApp *app, const char *slot);

// Whether that slot holds a game. `slot` may be NULL, to ask whether any of the ready-made ones
// does. It looks at the disk, so ask in a state's load.
DIO_API bool dio_app_has_save(DioApp *app, const char *slot);

// True while a snapshot is being restored. That calls each state's load as it was first called, and
// then replaces the state's scenes and saved fields.
DIO_API bool dio_app_restoring(const DioApp *app);

// ---- Scenes that a state owns. Each is stepped after the state's update, is shown between steps
// in its draw, and counts in the hash. The scene's user is the state's data. Ask for them in a
// state, not in the game's start.

// Loads a level, as dio_app_level does, and spawns its objects. `types` ends with {0}, or is NULL.
DIO_API DioScene *dio_app_scene(DioApp *app, const char *level, const DioEntityType *types,
                                DioError *error);

// An empty scene in a world of your own.
DIO_API DioScene *dio_app_scene_in(DioApp *app, DioWorld *world, DioError *error);

// A frozen scene is not stepped, such as a room that the player has left.
DIO_API void dio_app_freeze(DioApp *app, const DioScene *scene, bool frozen);

// ---- Drawing. Cameras, picks, the pointer and the canvas all use the logical frame, so the size
// of the window never changes a run.

DIO_API DioRect dio_app_area(const DioApp *app); // 0, 0 and the logical size

// In draw: how far from the last step but one (0) to the last (1) things should be shown.
DIO_API float dio_app_blend(const DioApp *app);

DIO_API void dio_app_draw_world(DioApp *app, const DioWorld *world, const DioCamera *camera);

// Where 2D goes: an image of the logical size that shows over the world. For use in draw.
DIO_API const DioImage *dio_app_canvas(DioApp *app);

// All that is drawn so far, at its true size, for effects. Ask for the canvas again afterwards.
DIO_API const DioImage *dio_app_frame(DioApp *app);

// What the pointer is over. For use in update.
DIO_API DioPick dio_app_pick(DioApp *app, const DioWorld *world, const DioCamera *camera);
DIO_API DioRenderer *dio_app_renderer(const DioApp *app);

// Shows the player a message for a few seconds.
DIO_API void dio_app_notify(DioApp *app, const char *message);

DIO_API void dio_app_capture_mouse(DioApp *app, bool captured); // while this state is on top

// ---- The player's settings, which the library applies and remembers

typedef struct DioSettings {
    float volume, music, effects; // 0 to 1: 1
    float sensitivity;            // scales mouse look, from 0.1 to 4: 1
    bool invert_look;
    bool fullscreen;  // F11 and Alt+Enter change it too
    bool native;      // the window's resolution, in place of the logical frame enlarged
    bool whole_scale; // enlarge the picture only by whole numbers, with wider bars around it
} DioSettings;

DIO_API DioSettings dio_app_settings(const DioApp *app);
DIO_API void dio_app_set_settings(DioApp *app, const DioSettings *settings);

#endif
