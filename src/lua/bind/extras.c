// The functions of extras.h that are not about the game, entities or stores.
#include "app/app.h"
#include "audio/mixer.h"
#include "base/file.h"
#include "base/path.h"
#include "lua/bind/binding.h"
#include "sim/scene.h"

#include <stdlib.h>

enum { MAX_FILE_BYTES = 16 << 20, MAX_TYPED_BYTES = 1 << 16, MAX_FORMAT_VALUES = 16 };

// ---- Handles

void dio_lua_free(Call *call, LuaAny thing) {
    Binding *binding = call->binding;
    HandleKey key = dio_bind_key(call->L, thing);
    if (key.type == TYPE_ENTITY || key.type == TYPE_OBJECT)
        dio_bind_fail(call, "to be rid of an entity or an object, call its :remove()");
    if (!key.type) {
        enter_value(call, "thing", 0);
        dio_bind_wrong_type(call, thing, "Scene, World, Image, Texture, Sheet or Palette");
    }
    HeldThing *found = dio_bind_thing(binding, key.serial);
    if (!found && key.serial >= FIRST_SERIAL)
        return;
    if (!found || found->type != key.type || found->lent || key.type == TYPE_FONT ||
        (key.type != TYPE_SCENE && !found->cost))
        dio_bind_fail(call, "this %s lasts as long as its state", dio_api_types[key.type].name);
    void *pointer = found->pointer;
    if (key.type == TYPE_SCENE) {
        dio_scene_destroy(pointer);
        return;
    }
    dio_bind_drop_thing(binding, found);
}

LuaAny dio_lua_set(Call *call, LuaAny handle, LuaTable fields) {
    if (!lua_istable(call->L, handle)) {
        enter_value(call, "handle", 0);
        dio_bind_wrong_type(call, handle, "handle");
    }
    dio_bind_set_fields(call->L, handle, fields);
    lua_pushvalue(call->L, handle);
    return 1;
}

// ---- Files

static int push_bytes(lua_State *L) {
    const Bytes *bytes = lua_touserdata(L, 1);
    lua_pushlstring(L, (const char *)bytes->data, bytes->size);
    return 1;
}

LuaText dio_lua_read_file(Call *call, DioApp *app, const char *path) {
    DioError error;
    FilePath whole;
    Bytes bytes;
    if (!dio_path_resolve(NULL, app->options.data_folder, path, &whole, &error) ||
        !dio_file_read(whole.text, MAX_FILE_BYTES, &bytes, &error))
        dio_bind_fail(call, "%s", error.message);
    lua_pushcfunction(call->L, push_bytes);
    lua_pushlightuserdata(call->L, &bytes);
    int status = lua_pcall(call->L, 1, 1, 0);
    free(bytes.data);
    return status == LUA_OK ? 1 : lua_error(call->L);
}

DioImage *dio_lua_image_load(DioApp *app, const char *path, DioError *error) {
    FilePath whole;
    return dio_path_resolve(NULL, app->options.data_folder, path, &whole, error)
               ? dio_image_load(whole.text, error)
               : NULL;
}

// ---- Worlds and scenes

LuaObjects dio_lua_objects(Call *call, const DioWorld *world, DioKind kind) {
    int count = dio_object_count(world, kind);
    lua_createtable(call->L, count, 0);
    for (int i = 0; i < count; i++) {
        script_spend(call->L, 16);
        dio_bind_push(call, TYPE_OBJECT, &(DioId){dio_object_at(world, kind, i)});
        lua_rawseti(call->L, -2, i + 1);
    }
    return 1;
}

void dio_lua_storey_set_cells(Call *call, DioWorld *world, int storey, DioLayer layer, DioRect area,
                              const DioId *tiles, int count) {
    if (area.width < 0 || area.height < 0 || (int64_t)area.width * area.height != count)
        dio_bind_fail(call, "there are %d tiles for an area of %d x %d", count, area.width,
                      area.height);
    dio_storey_set_cells(world, storey, layer, area, tiles);
}

void dio_lua_cells_set(Call *call, DioWorld *world, DioLayer layer, DioRect area,
                       const DioId *tiles, int count) {
    dio_lua_storey_set_cells(call, world, 1, layer, area, tiles, count);
}

static void note_collider(const DioCollider *collider, void *user) {
    Binding *binding = user;
    if (!array_push(&binding->colliders, *collider))
        dio_app_out_of_memory(binding->app);
}

LuaColliders dio_lua_scene_colliders(Call *call, DioScene *scene, DioBounds area) {
    Binding *binding = call->binding;
    binding->colliders.count = 0;
    dio_scene_colliders(scene, area, note_collider, binding);
    dio_bind_push_list(call, TYPE_DIO_COLLIDER, binding->colliders.items, binding->colliders.count);
    return 1;
}

DioPlayer dio_lua_player_start(Call *call, DioApp *app, LuaPlace where) {
    lua_State *L = call->L;
    ApiType type = dio_bind_key(L, where).type;
    enter_value(call, "where", 0);
    if (type == TYPE_LEVEL)
        lua_rawgeti(L, where, HANDLE_DETAIL);
    else
        lua_pushvalue(L, where);
    DioScene *scene = NULL;
    if (lua_type(L, -1) == LUA_TSTRING) {
        call->depth = 0;
        scene = dio_lua_app_scene(call, app, lua_tostring(L, -1));
    } else if (type == TYPE_SCENE) {
        dio_bind_read(call, where, TYPE_SCENE, &scene);
    } else {
        dio_bind_wrong_type(call, where, "Scene or a level's path");
    }
    call->depth = 0;
    if (!scene)
        dio_bind_fail(call, "the scene has ended");
    if (get_raw(L, -1, "level") == LUA_TNIL)
        dio_bind_fail(call, "the scene has no level: spawn an entity, and give it a dio.walker");
    DioLevel *level;
    dio_bind_read(call, lua_gettop(L), TYPE_LEVEL, &level);
    DioPlayer player;
    DioError error;
    if (!dio_player_start(app, &player, scene, level, &error))
        dio_bind_fail(call, "%s", error.message);
    return player;
}

DioRandom dio_lua_random_stream(int64_t seed) {
    return (DioRandom){(uint64_t)seed};
}

// ---- Images

LuaImage dio_lua_app_canvas(Call *call) {
    dio_bind_new_handle(call->L, (HandleKey){TYPE_IMAGE, SERIAL_CANVAS, 0});
    return 1;
}

LuaImage dio_lua_app_frame(Call *call) {
    dio_bind_new_handle(call->L, (HandleKey){TYPE_IMAGE, SERIAL_FRAME, 0});
    return 1;
}

LuaImage dio_lua_image_crop(Call *call, LuaImage image, DioRect area) {
    enter_value(call, "image", 0);
    dio_bind_read_image(call, image, false);
    dio_bind_new_handle(call->L, (HandleKey){TYPE_IMAGE, SERIAL_CROP, 0});
    dio_bind_push(call, TYPE_DIO_RECT, &area);
    lua_rawseti(call->L, -2, HANDLE_DETAIL);
    lua_pushvalue(call->L, image);
    lua_rawseti(call->L, -2, HANDLE_SOURCE);
    return 1;
}

static DioColor *pixel_at(const DioImage *image, int x, int y) {
    return image && x >= 0 && y >= 0 && x < image->width && y < image->height
               ? image->pixels + (size_t)y * (size_t)image->stride + x
               : NULL;
}

DioColor dio_lua_image_get_pixel(const DioImage *image, int x, int y) {
    const DioColor *pixel = pixel_at(image, x, y);
    return pixel ? *pixel : 0;
}

void dio_lua_image_set_pixel(DioImage *image, int x, int y, DioColor color) {
    DioColor *pixel = pixel_at(image, x, y);
    if (pixel)
        *pixel = color;
}

void dio_lua_draw_sheet(const DioImage *target, const DioSheet *sheet, int frame, int x, int y,
                        float scale, float turn, DioColor tint) {
    DioBlit blit = dio_sheet_blit(sheet, frame, turn, x, y, scale);
    blit.tint = tint;
    dio_draw_blit(target, &blit);
}

bool dio_lua_render(DioRenderer *renderer, const DioWorld *world, const DioCamera *camera,
                    DioImage *image, DioError *error) {
    return !image || dio_render(renderer, world, camera, &(DioFrame){.image = *image}, error);
}

// ---- Sound

static bool was_added(const Binding *binding, const char *name) {
    int index;
    return array_locate(&binding->sounds, name, &index);
}

DioVoice dio_lua_app_play(Call *call, DioApp *app, const char *path,
                          const DioPlayOptions *options) {
    if (!was_added(call->binding, path))
        return dio_app_play(app, path, options);
    DioVoice voice = dio_mixer_play(app->mixer, path, options, NULL);
    if (options->loop)
        dio_app_end_with_state(app, voice, path);
    return voice;
}

bool dio_lua_sound_create(Call *call, DioMixer *mixer, const char *name, const float *samples,
                          int count, int channels, int rate, DioError *error) {
    Binding *binding = call->binding;
    name = dio_bind_keep(call, name);
    int index;
    if (!array_locate(&binding->sounds, name, &index)) {
        if (!array_reserve(&binding->sounds, binding->sounds.count + 1))
            return dio_out_of_memory(error);
        array_insert(&binding->sounds, index, ((AddedSound){name, 0}));
    }
    size_t *cost = &binding->sounds.items[index].cost, bytes = (size_t)count * sizeof *samples;
    if (binding->cost - *cost + bytes > MAX_MADE_BYTES)
        return dio_fail(error, DIO_ERROR_LIMIT, "what the script has made takes more than 1 GB");
    binding->cost += bytes - *cost;
    *cost = bytes;
    DioSound *sound =
        dio_sound_create(samples, channels > 0 ? count / channels : 0, channels, rate, error);
    bool added = sound && dio_mixer_add(mixer, name, sound, error);
    dio_sound_release(sound);
    return added;
}

float dio_lua_sound_seconds(Call *call, DioApp *app, const char *path) {
    DioError error;
    if (!was_added(call->binding, path) && !dio_app_sound(app, path, &error))
        dio_bind_fail(call, "%s", error.message);
    const NamedSound *named = dio_mixer_find(app->mixer, path);
    return named ? dio_sound_seconds(named->sound) : 0;
}

// ---- Text

LuaText dio_lua_input_edit_text(Call *call, const DioApp *app, const char *text, int limit) {
    if (limit < 0 || limit > MAX_TYPED_BYTES)
        dio_bind_fail(call, "'limit' should be from 0 to %d", MAX_TYPED_BYTES);
    size_t length = strlen(text), size = (length > (size_t)limit ? length : (size_t)limit) + 1;
    char *edited = memcpy(dio_bind_scratch(call, size), text, length);
    dio_input_edit_text(app, edited, size);
    lua_pushstring(call->L, edited);
    return 1;
}

static int push_formatted(Call *call, DioApp *app, const char *format, int first) {
    const char *texts[MAX_FORMAT_VALUES];
    int count = first < call->anchor ? call->anchor - first : 0;
    if (count > MAX_FORMAT_VALUES)
        dio_bind_fail(call, "there are more than %d values", MAX_FORMAT_VALUES);
    luaL_checkstack(call->L, count + LUA_MINSTACK, NULL);
    for (int i = 0; i < count; i++)
        texts[i] = dio_script_push_text(call->L, first + i);
    lua_pushstring(call->L, dio_format(app, format, texts, count));
    return 1;
}

LuaText dio_lua_translatef(Call *call, DioApp *app, const char *format, LuaRest values) {
    return push_formatted(call, app, dio_translate(app, format), values);
}

LuaText dio_lua_translate_pluralf(Call *call, DioApp *app, const char *one, const char *many,
                                  int count, LuaRest values) {
    return push_formatted(call, app, dio_translate_plural(app, one, many, count), values);
}

const char *dio_lua_text(const char *text) {
    return text;
}
