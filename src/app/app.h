// The inside of a running game. The folders beside this file hold its parts, which know nothing of
// it; the files here join them. Each calls only those that are declared above it.
#pragma once

#include "app/develop/carry.h"
#include "app/develop/debug.h"
#include "app/develop/watch.h"
#include "app/extend.h"
#include "app/input/guard.h"
#include "app/input/replay.h"
#include "app/input/touch.h"
#include "app/language/languages.h"
#include "app/menu/menu.h"
#include "app/store/slot.h"
#include "app/store/storage.h"
#include "base/error.h"
#include "world/snapshot/record.h"

#include <diorama/drive.h>
#include <diorama/language.h>

typedef struct Resource {
    ResourceKind kind;
    char *name; // or NULL
    void *thing;
    void (*destroy)(void *thing);
    bool frozen;   // a scene that the app does not step
    bool stepped;  // in this step
    int from_load; // of the scenes that its state's load made, which it was, from 1; or 0
    int wanted;    // by the snapshot that is being restored
} Resource;

// Music or a loop, which ends with its state.
typedef struct StateVoice {
    DioVoice voice;
    char *path;
} StateVoice;

#define MOST_STEPS 1e15 // that a snapshot may claim

// What a state's load found, so that a restore can call it in the same way.
typedef struct StateEntry {
    DioRandom random;
    int64_t clock;
    void *game_data; // a copy, if the game has listed its fields
} StateEntry;

// The game itself is layer 0, its state is layer 1, and the overlays follow.
typedef struct StateLayer {
    const DioState *state; // NULL in layer 0
    void *data;
    ARRAY(Resource) resources;
    DioScene *freed_scene; // the last, which is held
    ARRAY(StateVoice) voices;
    StateEntry entry;
    DioScene *equipment; // empty, with the types and timer names that its load gave; or NULL
    Menu menu;
    MenuQuestion question;
    ReservedAreas reserved; // in its last update
    int64_t updates;
    bool captures_mouse;
    bool saved;       // leaving it would lose nothing
    int64_t saved_at; // its `updates` when it was last saved to a slot or loaded from one
} StateLayer;

// What the next change of states will do, in this order.
typedef struct StateChange {
    int closes;
    const DioState *state, *overlay;
} StateChange;

// What the last update asked about.
typedef struct Interest {
    bool controls[DIO_CONTROL_COUNT];
    bool text;
    const char *buttons[DIO_MAX_BUTTONS]; // that kits have offered
    int button_count;
} Interest;

// While drawing
typedef struct Screen {
    const DioImage *target; // NULL at other times
    DioImage *sheet;        // the canvas, where the target is not of the logical size
    bool target_filled, sheet_used;
} Screen;

// In development, a change to a file that the state has loaded starts the state again.
typedef struct Reload {
    WatchList watched;
    CarryList carried;
    double unwatched; // real seconds since the files were last looked at
    int looks;
    bool restarting;
    DioError problem; // shown until the files load again
    DioError halt;    // for which no steps are taken: see dio_app_halt
    void (*look)(DioApp *app, void *user);
    void *look_user;

    // While a state refuses to load: which one, and the last picture that it drew.
    const DioState *stalled;
    DioImage *last_picture;
} Reload;

typedef struct Saving {
    char save[72], load[72]; // the slots that the step has asked for, or ""
    bool restoring;
    bool linking;            // the states are loaded, and their contents are being read
    ARRAY(Resource) dropped; // levels and scenes: kept until the restore ends, as it points to them
    bool kept;               // for resuming, since focus was lost
    bool warned;             // of a member that may not be listed
} Saving;

typedef struct KeptMoment {
    DioSnapshot *snapshot;
    int64_t played;
} KeptMoment;

typedef ARRAY(KeptMoment) Moments;

// In development, snapshots of the last half minute.
typedef struct Rewind {
    Moments moments;      // oldest first
    int64_t played, next; // steps: so far, and when another is due
    int slow_ones;
    int shown; // the moment that the game stands still at, from 1; or 0
} Rewind;

struct DioApp {
    DioGame game; // with its defaults filled in
    DioAppOptions options;
    const DioState *ready_states; // for the names that the game has none of
    StateLayer layers[2 + DIO_MAX_OVERLAYS];
    int top;     // layer
    int current; // the layer whose callback is running, or else the top
    StateChange change;

    int callbacks; // that are running
    int64_t steps; // of the run, which replays count
    int64_t clock; // of the game, in steps. Loading a saved game sets it back
    double owed;   // real time that no step has covered yet, in steps
    float blend;
    DioRandom random;
    bool ended;
    bool quit_itself; // in a step, rather than by its host
    DioError failure;

    Input input;
    Interest interest;
    Interest *noting; // points at it, as asking takes a const app
    PressGuard guard;
    TouchScreen touch;
    Actions actions;
    Replay recording, playback;
    bool first_format; // the run began as a replay of that format, and keeps its controls

    Storage storage;
    DioSettings settings;
    DioStore *settings_store; // with any keys that this version does not know
    int settings_due;         // steps until they are saved, or 0
    DioStore *figures;        // the last report
    uint64_t (*more_hash)(void *user);
    void *hash_user;
    Languages languages;

    DioRenderer *renderer;
    DioFont *font;
    Screen screen;
    bool uses_pad; // the last control that was pressed is a pad's
    bool stale;    // the picture may differ from the last one drawn
    char notice[sizeof(DioError){0}.message];
    int notice_steps; // that it still shows for

    DioMixer *mixer;
    DioWavWriter *wav;

    Saving saving;
    ArtList copied_art;         // that restores have made, and that the game's data may point to
    ARRAY(char *) option_texts; // that snapshots have given
    Rewind rewind;
    Reload reload;
    Debug debug;
};

// A replay must meet the files and the game that its recording met.
static inline bool can_reload(const DioApp *app) {
    return app->options.develop && !app->options.record && !app->options.replay;
}

// Ends the game with an error, as an expression that is false.
#define app_fail(app, ...) ((app)->failure.code ? false : dio_fail(&(app)->failure, __VA_ARGS__))

// ---- status.c

bool dio_app_exists(const DioApp *app, DioError *error);

// A replay's, a snapshot's or a bot's value has not come through the command line.
bool dio_option_check(const DioOption *option, const char *text, DioError *error);

// ---- resources.c

// Takes the thing, and copies the name. Returns the thing, or NULL with it destroyed.
void *dio_resource_add(DioApp *app, ResourceKind kind, const char *name, void *thing,
                       void (*destroy)(void *), DioError *error);
void dio_resources_free(DioApp *app, StateLayer *layer);

// Ends a level or scene for a restore, which frees it later. False when out of memory.
bool dio_resource_drop(DioApp *app, StateLayer *layer, int index);

// Loads it even if a layer has it already.
DioLevel *dio_app_add_level(DioApp *app, const char *path, bool is_private, DioError *error);

// For music or a loop. `path` is the sound's name in the mixer.
void dio_app_end_with_state(DioApp *app, DioVoice voice, const char *path);

// As dio_app_play, with an error as dio_app_sound has.
DioVoice dio_app_try_playing(DioApp *app, const char *path, const DioPlayOptions *options,
                             DioError *error);

// What the game's start loaded under this name stays, but is no longer given to those who ask.
void dio_resource_retire(DioApp *app, const char *name);

// ---- scenes.c
void dio_scenes_step(DioApp *app, StateLayer *layer);
void dio_scenes_begin_draw(const StateLayer *layer, float blend);
void dio_scenes_end_draw(const StateLayer *layer);
uint64_t dio_scenes_hash(const StateLayer *layer, uint64_t hash);
DioScene *dio_scene_of(const DioApp *app, const DioWorld *world); // or NULL

// ---- saves.c

// Tells the player. `what` is a format with one %s, for the cause. `error` may be NULL.
void dio_saves_complain(DioApp *app, const char *what, const DioError *cause, DioError *error);

void dio_settings_load(DioApp *app);
void dio_settings_changed(DioApp *app);
void dio_settings_step(DioApp *app);
void dio_settings_save(DioApp *app);
void dio_saves_settle(DioApp *app, bool replace); // the first conflict

// ---- language_choice.c
bool dio_app_start_languages(DioApp *app, DioError *error); // once the settings are loaded
void dio_app_refresh_languages(DioApp *app);                // takes files that have changed

// ---- screens.c

const Menu *dio_app_menu(const DioApp *app); // the one on show, or NULL
bool dio_app_has_player(const DioApp *app);  // rather than a bot
bool dio_app_is_playing(const DioApp *app);  // rather than waiting for an answer

// False for a player's press that was meant for an earlier screen.
bool dio_screen_takes(DioApp *app, DioEvent event);
void dio_screen_changed(DioApp *app, ScreenKind kind);

// ---- controls.c

// Takes one step's events, from those waiting or from the replay, and records them.
void dio_app_take_input(DioApp *app);

// Ends the game, and gives NULL, if there is none of that name.
Action *dio_app_action(DioApp *app, const char *name);

bool dio_app_listens(const DioApp *app); // to events that are sent

// ---- fingers.c

// For touch buttons and notices: the menus' look, at a size that is easy to read.
DioMenuStyle dio_app_panel_style(const DioApp *app);

TouchLayout dio_app_touch_layout(DioApp *app);

// ---- states.c
const DioState *dio_states_find(const DioState *states, const char *name); // or NULL
bool dio_state_entry_take(const DioApp *app, StateEntry *entry, DioError *error);
void dio_states_push(DioApp *app, const DioState *state);
void dio_states_pop(DioApp *app);
void dio_states_update(DioApp *app);
void dio_states_change(DioApp *app);
void dio_states_unload(DioApp *app);

// Switches at once, between steps, and leaves the state ready to draw.
void dio_states_restart(DioApp *app, const DioState *state);

// ---- menus.c and slots.c have only public functions

// ---- slots_screen.c

// Whether leaving the state would lose what the player has done.
static inline bool has_unsaved_progress(const DioApp *app) {
    const StateLayer *layer = &app->layers[1];
    return !layer->saved && layer->saved_at != layer->updates;
}

typedef struct SlotCard {
    bool used;
    DioImage *picture; // or NULL
    double date, seconds;
    bool unreadable; // its file is damaged, or from a newer Diorama
} SlotCard;

typedef struct SlotsScreen {
    SlotCard cards[READY_SLOTS];
    int selected; // a card, or READY_SLOTS for the way back
    bool asking;  // whether to overwrite that save, or to give up the game that is being played
} SlotsScreen;

extern const DioField dio_slots_fields[];

bool dio_slots_load(DioApp *app, void *data, DioError *error);
void dio_slots_update(DioApp *app, void *data);
void dio_slots_draw(DioApp *app, void *data);
void dio_slots_unload(DioApp *app, void *data);

// ---- ready_states.c

#define SAVE_CONFLICT_STATE "save_conflict"

extern const DioState dio_ready_states[]; // ends with {0}

// ---- draw.c

// Draws only the state, with no overlay or message.
void dio_app_draw_state(DioApp *app, const DioImage *target);

// ---- snapshot.c, after those of snapshot.h

// Of the layers up to `top`. A player's save is without the run.
DioSnapshot *dio_game_write(DioApp *app, int top, bool with_run, DioError *error);
bool dio_game_read(DioApp *app, const DioSnapshot *snapshot, DioError *error);

// Only the seed, the options and the files, which the game's start needs.
bool dio_game_read_head(DioApp *app, const DioSnapshot *snapshot, DioError *error);

// ---- equipment.c

bool dio_equipment_note(StateLayer *layer, DioError *error); // after its load

// Whether a new process would know the types and the timers that the layers up to `top` have now.
bool dio_game_loads_afresh(const DioApp *app, int top, DioError *error);

// ---- run_files.c: replays and saved states. The first three are in the order of a start.

bool dio_run_files_open(DioApp *app, DioError *error);

// Gives the snapshot that the run starts from, if any. Destroy it even after a failure.
bool dio_run_files_begin(DioApp *app, DioSnapshot **snapshot, DioError *error);
bool dio_run_files_restore(DioApp *app, const DioSnapshot *snapshot, DioError *error);
bool dio_run_files_save_state(DioApp *app, DioError *error);

int dio_option_count(const DioGame *game);
void dio_recording_save(DioApp *app, int64_t steps, uint64_t hash);
bool dio_playback_has_ended(const DioApp *app);
void dio_playback_compare(DioApp *app, uint64_t hash); // fails the game if it has ended otherwise

// ---- saving.c

void dio_saving_step(DioApp *app); // at its end

// Carries on from the host's `resume` file, if there is one that loads.
void dio_saving_resume(DioApp *app);
void dio_saving_finish(DioApp *app);

// ---- rewind.c

// True while the game stands still at an earlier moment.
bool dio_rewind_holds(DioApp *app);
void dio_rewind_record(DioApp *app);
void dio_rewind_destroy(Rewind *rewind);

// ---- reload.c
void dio_reload_advance(DioApp *app, double seconds);
void dio_reload_destroy(Reload *reload);
