// The functions that Lua has and C does not, or has in another form. They are read with the public
// headers, and bound and documented in the same way. dio_lua_NAME takes the place of dio_NAME.
// Unlike the engine's functions, these may raise Lua errors.
#pragma once

#include <diorama/diorama.h>

typedef struct Call Call;

// A place on Lua's stack, or 0 for a parameter that is left out. As a result, it is the number of
// values that the function has pushed. The comments give the types as the manual shows them.
typedef int LuaAny;       // any
typedef int LuaRest;      // ...
typedef int LuaTable;     // table
typedef int LuaCallback;  // function|string
typedef int LuaPlace;     // Scene|Level|string
typedef int LuaType;      // EntityType
typedef int LuaState;     // State
typedef int LuaImage;     // Image
typedef int LuaText;      // string
typedef int LuaEntity;    // Entity
typedef int LuaEntities;  // Entity[]
typedef int LuaObjects;   // Object[]
typedef int LuaColliders; // Collider[]
typedef int LuaStore;     // table, integer
typedef int LuaOutcome;   // boolean, string?

// ---- app.h

// What `dio.game` takes.
typedef struct LuaGame {
    const char *title; // of the window; otherwise the name of the game's folder
    int version;       // of the rules; a replay of another version is refused
    int width, height; // the logical frame, which is otherwise 640 x 360
    int window_scale;  // the window's first size, in frames; otherwise it suits the screen
    bool native;       // draw worlds at the window's resolution, until the player says otherwise
    const DioAction *actions;
    int action_count;
    const DioOption *options; // of the command line
    int option_count;
    const char *saves; // letters, digits, - and _: it names the folder of its saves, which no other
                       // game should share; otherwise the name of the game's folder. `diorama run`
                       // adds digits for where that folder is
    const char *language; // the code of the language that its texts are written in
} LuaGame;

// Describes the game. Call it at the top of main.lua, or not at all.
void dio_lua_game(Call *call, const LuaGame *game);

// The table of the state with this name, which is made if there is none. Give it the functions
// `load`, `update`, `draw` and `unload`, and keep the state's data in it. The game starts in the
// first state that is made.
LuaState dio_lua_state(Call *call, const char *name, const DioState *options);

// Loads a level, and makes an entity of each object whose type was made by `dio.entity`. The scene
// is stepped after each update of this state, and ends with it. Its field `level` is the level.
DioScene *dio_lua_app_scene(Call *call, DioApp *app, const char *level);

// Frees a scene, or a world, image, texture, sheet or palette that the script made, before its
// state ends. Its handle stays safe to hold.
void dio_lua_free(Call *call, LuaAny thing);

// Sets several fields of a handle at once, and returns it: `dio.set(lamp, {radius = 3})`.
LuaAny dio_lua_set(Call *call, LuaAny handle, LuaTable fields);

// The contents of a file in the game's folder, of up to 16 MB.
LuaText dio_lua_read_file(Call *call, DioApp *app, const char *path);

// The image that `dio.graphics` draws on. It is of the logical size, and shows over the world.
LuaImage dio_lua_app_canvas(Call *call);

// All that is drawn so far, at its true size, for effects.
LuaImage dio_lua_app_frame(Call *call);

// Plays a file of the game's folder, or a sound from `dio.audio.add`. With a `position` among the
// options it is heard from there. Music and loops fade out with their state.
DioVoice dio_lua_app_play(Call *call, DioApp *app, const char *path, const DioPlayOptions *options);

// ---- entity.h

// The table of the entity type with this name, which is made if there is none. Give it callbacks,
// and any methods and default values that its entities should share.
LuaType dio_lua_entity(Call *call, const char *name);

// Makes an entity of a type from `dio.entity`, or with no rules if the type is nil or "player".
// `fields` are set on it before its `spawn` is called: `{owner = self, velocity = aim * 9}`.
LuaEntity dio_lua_entity_spawn(Call *call, DioScene *scene, const char *type, DioVec3 position,
                               LuaTable fields);

// Also ends its timers and removes the object that it carries. It keeps your fields, its name and
// type, and its last position, velocity and angle. Its methods do nothing from now on.
void dio_lua_entity_remove(Call *call, DioEntity *entity);

// A list of the entities of a type, or of all, oldest first.
LuaEntities dio_lua_entities(Call *call, const DioScene *scene, const char *type);

// Calls `ring(entity)` once, or again and again, unless the entity has been removed. It may be the
// name of a method.
DioTimerId dio_lua_entity_after(Call *call, DioEntity *entity, float seconds, LuaCallback ring);
DioTimerId dio_lua_entity_every(Call *call, DioEntity *entity, float seconds, LuaCallback ring);

// Whether the sprite that it carries is running an animation which has not ended.
bool dio_lua_entity_playing(const DioEntity *entity);

// ---- scene.h

// Calls `ring(scene)` in the first step that reaches its time: once, or again and again.
DioTimerId dio_lua_timer_after(Call *call, DioScene *scene, float seconds, LuaCallback ring);
DioTimerId dio_lua_timer_every(Call *call, DioScene *scene, float seconds, LuaCallback ring);

// ---- collision.h

// Each wall, floor, shape, body and trigger in `area`.
LuaColliders dio_lua_scene_colliders(Call *call, DioScene *scene, DioBounds area);

// ---- object.h

// The fields of a prop.
typedef struct LuaProp {
    DioVec3 position;
    float angle;
} LuaProp;

// A list of the objects of a kind.
LuaObjects dio_lua_objects(Call *call, const DioWorld *world, DioKind kind);

// ---- world.h

// Sets many cells at once, from area.width x area.height tiles in reading order. `false` empties a
// cell.
void dio_lua_cells_set(Call *call, DioWorld *world, DioLayer layer, DioRect area,
                       const DioId *tiles, int count);
void dio_lua_storey_set_cells(Call *call, DioWorld *world, int storey, DioLayer layer, DioRect area,
                              const DioId *tiles, int count);

// ---- stage.h

// A player for a scene from `dio.scene`, or for a level, of which it makes one. It takes the entity
// of type "player", or makes one at the level's start.
DioPlayer dio_lua_player_start(Call *call, DioApp *app, LuaPlace where);

// ---- image.h

// Reads PNG, JPEG, BMP, GIF or TGA from the game's folder, as pixels that can be changed.
DioImage *dio_lua_image_load(DioApp *app, const char *path, DioError *error);

// The part of an image inside `area`. It shares the pixels, so drawing on it is clipped.
LuaImage dio_lua_image_crop(Call *call, LuaImage image, DioRect area);

// One pixel, from 0, 0 at the top left. Off the image it is transparent, and cannot be set.
DioColor dio_lua_image_get_pixel(const DioImage *image, int x, int y);
void dio_lua_image_set_pixel(DioImage *image, int x, int y, DioColor color);

// ---- draw.h

// One frame of a sheet, with its pivot at x, y. `turn` chooses the direction: 0 degrees faces the
// viewer and 90 the screen's right. A negative `scale` mirrors it.
void dio_lua_draw_sheet(const DioImage *target, const DioSheet *sheet, int frame, int x, int y,
                        float scale, float turn, DioColor tint);

// ---- render.h

// Draws a world on every pixel of an image, such as for a map or a mirror.
bool dio_lua_render(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                    DioImage *image, DioError *error);

// ---- sound.h

// Makes a sound for `dio.audio.play` of samples from -1 to 1, with the channels interleaved.
bool dio_lua_sound_create(Call *call, DioMixer *mixer, const char *name, const float *samples,
                          int count, int channels, int rate, DioError *error);

// The time that a sound takes to play once. It is the same on every platform.
float dio_lua_sound_seconds(Call *call, DioApp *app, const char *path);

// ---- input.h

// `text` with what was typed in this step, Backspace included, in at most `limit` bytes.
LuaText dio_lua_input_edit_text(Call *call, const DioApp *app, const char *text, int limit);

// ---- maths.h

// A stream of random numbers, apart from the game's own `math.random`. Any seed is good.
DioRandom dio_lua_random_stream(int64_t seed);

// ---- store.h

// What was saved under a name of letters, digits, - and _, and the version that saved it. That is
// an empty table and 0 if nothing was, or if it is damaged or newer, which the player is told.
LuaStore dio_lua_store_load(Call *call, DioApp *app, const char *name, int version);

// Saves a table of numbers and strings under string keys, in the player's own folder, all or
// nothing. Raise `version` when older builds must not read it. The player is told of a failure.
LuaOutcome dio_lua_store_save(Call *call, DioApp *app, const char *name, LuaTable values,
                              int version);

// ---- adventure.h

// The story's state under its own names, for `dio.store.save`. It is safe at any moment.
LuaTable dio_lua_adventure_save(Call *call, const DioAdventure *adventure);

// Goes back to what `save` gave. Names that the story does not know are ignored.
void dio_lua_adventure_restore(Call *call, DioAdventure *adventure, LuaTable saved);

// ---- language.h

// Translates a format of printf's, and fills it in with the values.
LuaText dio_lua_translatef(Call *call, DioApp *app, const char *format, LuaRest values);

// The same with the form for `count` things. To show the count, pass it again.
LuaText dio_lua_translate_pluralf(Call *call, DioApp *app, const char *one, const char *many,
                                  int count, LuaRest values);

// Returns its text, and marks it for `diorama translate`. Translate it where it is shown.
const char *dio_lua_text(const char *text);
