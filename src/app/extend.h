// What kits and hosts need of an app, beyond its public functions.
#pragma once

#include <diorama/drive.h>
#include <diorama/scene.h>

// Passes a failure on to a caller that wants it, or else ends the game with it.
void dio_app_report(DioApp *app, const DioError *cause, DioError *error);
void dio_app_out_of_memory(DioApp *app);

bool dio_app_drawing(const DioApp *app);

// What the app was started with.
const DioAppOptions *dio_app_options(const DioApp *app);

// Whether a replay from 0.1.0 is playing, whose clicks and keys knew nothing of later controls.
bool dio_app_plays_first_format(const DioApp *app);

// Tells the developer of a slip. The host hears of each, and the `first` is left on the screen.
void dio_app_warn(DioApp *app, const char *message, bool first);

// For a mistake that can be mended while the game runs. Where someone is watching, the game takes
// no more steps and shows the problem, until this is called with NULL. Elsewhere it fails.
void dio_app_halt(DioApp *app, const DioError *problem);

// Has `look` called between steps whenever a live reload looks at its files, also while halted.
void dio_app_watch(DioApp *app, void (*look)(DioApp *app, void *user), void *user);

// Loads the state again, as a live reload does. Call it from `look`.
void dio_app_restart(DioApp *app);

// Has dio_app_hash fold in what `hash` gives, for state that is not among the game's figures.
void dio_app_extend_hash(DioApp *app, uint64_t (*hash)(void *user), void *user);

// How far a control is pushed, from 0 to 1.
float dio_control_amount(const DioApp *app, DioControl control);

// Shows an action that a kit acts on as a touch button, in a state that lists no buttons. It lasts
// until the state's next update.
void dio_app_offer_button(DioApp *app, const char *action);

// A kit may be called from an overlay, but what it loads must last as long as the kit does.
// Between these two calls, all belongs to the state that owns `thing`. The first gives what to
// pass to the second.
int dio_app_act_for(DioApp *app, const void *thing);
void dio_app_stop_acting(DioApp *app, int before);

// As dio_app_level, but shared with nobody, so it can be changed and freed.
DioLevel *dio_app_private_level(DioApp *app, const char *path, DioError *error);

// Has the state own a scene, which may be NULL, as dio_app_own does. It is then stepped unless it
// is frozen, counts in the hash, and shows on the debug pages.
DioScene *dio_app_own_scene(DioApp *app, DioScene *scene, DioError *error);

// Goes back to the last moment that was kept for stepping back. False if there is none.
bool dio_app_step_back(DioApp *app);

// ---- For a kit's DioArchiveFn

// The app, or NULL with a failure if the archive is not of a whole game or `value` is NULL.
DioApp *dio_archive_game(DioArchive *archive, const void *value);

// Writes which of the things that the app owns with this `destroy` it is. Reading gives that
// thing, or NULL if the app has no such one now.
void *dio_archive_owned(DioArchive *archive, void *thing, void (*destroy)(void *thing));

// Writes the path that dio_app_path made `full` from, or reads it. NULL after a failure.
const char *dio_archive_path(DioArchive *archive, const char *full);
