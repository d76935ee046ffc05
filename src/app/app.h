// The inside of a running game.
#pragma once

#include "app/develop/debug.h"
#include "app/develop/reload.h"
#include "app/input/input.h"
#include "app/input/replay.h"
#include "app/input/touch.h"
#include "app/menu/menu.h"
#include "base/error.h"

#include <diorama/drive.h>

typedef struct Resource {
    ResourceKind kind;
    char *name; // or NULL
    void *thing;
    void (*destroy)(void *thing);
    bool frozen; // a scene that is not stepped
} Resource;

// The game itself is layer 0, its state is layer 1, and the overlays follow.
typedef struct Layer {
    const DioState *state; // NULL in layer 0
    void *data;
    ARRAY(Resource) resources;
    ARRAY(DioVoice) voices; // that end with it
    Menu menu;
    int64_t updates;
    bool captures_mouse;
} Layer;

// What the next change of states will do, in this order.
typedef struct Change {
    int closes;
    const DioState *state, *overlay;
} Change;

// While drawing
typedef struct Screen {
    const DioImage *target; // NULL at other times
    DioImage *sheet;        // the canvas, where the target is not of the logical size
    bool target_filled, sheet_used;
} Screen;

struct DioApp {
    DioGame game; // with its defaults filled in
    DioAppOptions options;
    Layer layers[2 + DIO_MAX_OVERLAYS];
    int top;     // layer
    int current; // the layer whose callback is running, or else the top
    Change change;

    int64_t steps;
    double owed; // real time that no step has covered yet, in steps
    float blend;
    DioRandom random;
    bool ended;
    DioError failure;

    Input input;
    Touch touch;
    ARRAY(Action) actions;
    Replay recording, playback;

    DioSettings settings;
    int settings_due;  // steps until they are saved, or 0
    DioStore *files;   // stores by name, when they are kept in memory
    DioStore *figures; // the last report

    DioRenderer *renderer;
    DioFont *font;
    Screen screen;
    bool stale; // the picture may differ from the last one drawn
    char notice[sizeof(DioError){0}.message];
    int notice_steps; // that it still shows for

    DioMixer *mixer;
    DioWavWriter *wav;

    Reload reload;
    Debug debug;
};

// Ends the game with an error, as an expression that is false.
#define app_fail(app, ...) ((app)->failure.code ? false : dio_fail(&(app)->failure, __VA_ARGS__))

static inline void app_out_of_memory(DioApp *app) {
    dio_out_of_memory(app->failure.code ? NULL : &app->failure);
}

// Passes a failure on to a caller that wants it, or else ends the game with it.
void dio_app_report(DioApp *app, const DioError *cause, DioError *error);

bool dio_option_accepts(const DioOption *option, const char *text, DioError *error);

// Whether a text is safe as a file's name on every system.
bool dio_is_plain_name(const char *name);

// ---- states.c
const DioState *dio_states_find(const DioState *states, const char *name); // or NULL
void dio_states_update(DioApp *app);
void dio_states_change(DioApp *app);
void dio_states_unload(DioApp *app);

// Switches at once, between steps, and leaves the state ready to draw.
void dio_states_restart(DioApp *app, const DioState *state);

// ---- screen.c

// Draws only the state, with no overlay or message.
void dio_app_draw_state(DioApp *app, const DioImage *target);

// ---- resources.c

// Takes the thing, and copies the name. Returns the thing, or NULL with it destroyed.
void *dio_resource_add(DioApp *app, ResourceKind kind, const char *name, void *thing,
                       void (*destroy)(void *), DioError *error);
void dio_resources_free(DioApp *app, Layer *layer);

// What the game's start loaded under this name stays, but is no longer given to those who ask.
void dio_resource_retire(DioApp *app, const char *name);

// For a level that is loaded from dio_app_path(name), and not through dio_app_level.
void dio_watch_level(DioApp *app, const char *name, const DioLevel *level);

// ---- store/settings.c
void dio_settings_load(DioApp *app);
void dio_settings_changed(DioApp *app);
void dio_settings_step(DioApp *app);
void dio_settings_save(DioApp *app);

// ---- stage/stage.c
void dio_stage_step(DioApp *app, const Layer *layer);
void dio_stage_begin_draw(const Layer *layer, float blend);
void dio_stage_end_draw(const Layer *layer);
uint64_t dio_stage_hash(const Layer *layer, uint64_t hash);
