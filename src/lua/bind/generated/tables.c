// Written by api/generate.py: do not edit.
// clang-format off
#include "lua/bind/thunk.h"
THUNK(version, V(0, const char *) = dio_version())
static const ApiValue values_version[] = {{"", TYPE_TEXT}, {0}};
THUNK(image_create, V(0, DioImage *) = dio_image_create(V(1, int), V(2, int), V(3, DioError *)))
static const ApiValue values_image_create[] = {{"", TYPE_IMAGE, ROLE_MADE}, {"width", TYPE_INT}, {"height", TYPE_INT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(image_apply_mask, V(0, bool) = dio_image_apply_mask(V(1, DioImage *), V(2, const DioImage *), V(3, DioError *)))
static const ApiValue values_image_apply_mask[] = {{"", TYPE_BOOL}, {"image", TYPE_IMAGE, ROLE_TARGET}, {"mask", TYPE_IMAGE}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(texture_create, V(0, DioTexture *) = dio_texture_create(V(1, const DioImage *), V(2, DioError *)))
static const ApiValue values_texture_create[] = {{"", TYPE_TEXTURE, ROLE_MADE}, {"image", TYPE_IMAGE}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(sheet_create, V(0, DioSheet *) = dio_sheet_create(V(1, const DioImage *), V(2, DioSheetLayout), V(3, DioError *)))
static const ApiValue values_sheet_create[] = {{"", TYPE_SHEET, ROLE_MADE}, {"image", TYPE_IMAGE}, {"layout", TYPE_DIO_SHEET_LAYOUT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(sheet_set_front_only, dio_sheet_set_front_only(V(1, DioSheet *), V(2, int), V(3, int)))
static const ApiValue values_sheet_set_front_only[] = {{"", TYPE_VOID}, {"sheet", TYPE_SHEET}, {"first_frame", TYPE_INT}, {"last_frame", TYPE_INT}, {0}};
THUNK(sheet_add_animation, V(0, bool) = dio_sheet_add_animation(V(1, DioSheet *), V(2, const char *), v[3], V(4, int), V(5, bool), V(6, DioError *)))
static const ApiValue values_sheet_add_animation[] = {{"", TYPE_BOOL}, {"sheet", TYPE_SHEET}, {"name", TYPE_TEXT}, {"steps", TYPE_DIO_ANIMATION_STEP, ROLE_LIST}, {"step_count", TYPE_INT, ROLE_COUNT}, {"loop", TYPE_BOOL, .optional = true, .fallback = 1}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(sheet_set_timing, V(0, bool) = dio_sheet_set_timing(V(1, DioSheet *), V(2, const char *), V(3, float), V(4, bool)))
static const ApiValue values_sheet_set_timing[] = {{"", TYPE_BOOL}, {"sheet", TYPE_SHEET}, {"name", TYPE_TEXT}, {"fps", TYPE_FLOAT}, {"loop", TYPE_BOOL}, {0}};
THUNK(sheet_seconds, V(0, float) = dio_sheet_seconds(V(1, const DioSheet *), V(2, const char *)))
static const ApiValue values_sheet_seconds[] = {{"", TYPE_FLOAT}, {"sheet", TYPE_SHEET}, {"name", TYPE_TEXT, .optional = true}, {0}};
THUNK(sheet_frame_at, V(0, int) = dio_sheet_frame_at(V(1, const DioSheet *), V(2, const char *), V(3, double)))
static const ApiValue values_sheet_frame_at[] = {{"", TYPE_INT}, {"sheet", TYPE_SHEET}, {"name", TYPE_TEXT}, {"seconds", TYPE_DOUBLE}, {0}};
THUNK(sheet_pivot, V(0, DioVec2) = dio_sheet_pivot(V(1, const DioSheet *)))
static const ApiValue values_sheet_pivot[] = {{"", TYPE_VEC2}, {"sheet", TYPE_SHEET}, {0}};
THUNK(sheet_frame_count, V(0, int) = dio_sheet_frame_count(V(1, const DioSheet *)))
static const ApiValue values_sheet_frame_count[] = {{"", TYPE_INT}, {"sheet", TYPE_SHEET}, {0}};
THUNK(sheet_frame, V(0, DioTexture *) = dio_sheet_frame(V(1, const DioSheet *), V(2, int)))
static const ApiValue values_sheet_frame[] = {{"", TYPE_TEXTURE}, {"sheet", TYPE_SHEET}, {"frame", TYPE_INT}, {0}};
THUNK(world_create, V(0, DioWorld *) = dio_world_create(V(1, int), V(2, int), V(3, DioError *)))
static const ApiValue values_world_create[] = {{"", TYPE_WORLD, ROLE_MADE}, {"columns", TYPE_INT}, {"rows", TYPE_INT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(world_copy, V(0, DioWorld *) = dio_world_copy(V(1, const DioWorld *), V(2, DioError *)))
static const ApiValue values_world_copy[] = {{"", TYPE_WORLD, ROLE_MADE}, {"world", TYPE_WORLD}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(world_columns, V(0, int) = dio_world_columns(V(1, const DioWorld *)))
static const ApiValue values_world_columns[] = {{"", TYPE_INT}, {"world", TYPE_WORLD}, {0}};
THUNK(world_rows, V(0, int) = dio_world_rows(V(1, const DioWorld *)))
THUNK(world_advance, dio_world_advance(V(1, DioWorld *), V(2, float)))
static const ApiValue values_world_advance[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD}, {"seconds", TYPE_FLOAT}, {0}};
THUNK(world_ended_animations, V(0, const DioId *) = dio_world_ended_animations(V(1, const DioWorld *), v[2]))
static const ApiValue values_world_ended_animations[] = {{"", TYPE_OBJECT, ROLE_LIST}, {"world", TYPE_WORLD}, {"count", TYPE_INT, ROLE_RESULT_COUNT}, {0}};
THUNK(tile, V(0, DioTile) = dio_tile(V(1, DioTexture *)))
static const ApiValue values_tile[] = {{"", TYPE_DIO_TILE}, {"texture", TYPE_TEXTURE, .optional = true}, {0}};
THUNK(tile_add, V(0, DioId) = dio_tile_add(V(1, DioWorld *), v[2], V(3, DioError *)))
static const ApiValue values_tile_add[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"tile", TYPE_DIO_TILE}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(cell_get, V(0, DioId) = dio_cell_get(V(1, const DioWorld *), V(2, DioLayer), V(3, int), V(4, int)))
static const ApiValue values_cell_get[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"layer", TYPE_DIO_LAYER}, {"column", TYPE_INT}, {"row", TYPE_INT}, {0}};
THUNK(cell_set, dio_cell_set(V(1, DioWorld *), V(2, DioLayer), V(3, int), V(4, int), V(5, DioId)))
static const ApiValue values_cell_set[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD}, {"layer", TYPE_DIO_LAYER}, {"column", TYPE_INT}, {"row", TYPE_INT}, {"tile", TYPE_OBJECT, .optional = true}, {0}};
THUNK(cells_fill, dio_cells_fill(V(1, DioWorld *), V(2, DioLayer), V(3, DioRect), V(4, DioId)))
static const ApiValue values_cells_fill[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD}, {"layer", TYPE_DIO_LAYER}, {"area", TYPE_DIO_RECT}, {"tile", TYPE_OBJECT, .optional = true}, {0}};
THUNK(world_set_storeys, V(0, bool) = dio_world_set_storeys(V(1, DioWorld *), V(2, int), V(3, float), V(4, DioError *)))
static const ApiValue values_world_set_storeys[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD}, {"count", TYPE_INT}, {"height", TYPE_FLOAT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(world_storeys, V(0, int) = dio_world_storeys(V(1, const DioWorld *)))
THUNK(world_storey_height, V(0, float) = dio_world_storey_height(V(1, const DioWorld *)))
static const ApiValue values_world_storey_height[] = {{"", TYPE_FLOAT}, {"world", TYPE_WORLD}, {0}};
THUNK(world_storey_at, V(0, int) = dio_world_storey_at(V(1, const DioWorld *), V(2, float)))
static const ApiValue values_world_storey_at[] = {{"", TYPE_INT}, {"world", TYPE_WORLD}, {"z", TYPE_FLOAT}, {0}};
THUNK(storey_get, V(0, DioId) = dio_storey_get(V(1, const DioWorld *), V(2, int), V(3, DioLayer), V(4, int), V(5, int)))
static const ApiValue values_storey_get[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"storey", TYPE_INT}, {"layer", TYPE_DIO_LAYER}, {"column", TYPE_INT}, {"row", TYPE_INT}, {0}};
THUNK(storey_set, dio_storey_set(V(1, DioWorld *), V(2, int), V(3, DioLayer), V(4, int), V(5, int), V(6, DioId)))
static const ApiValue values_storey_set[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD}, {"storey", TYPE_INT}, {"layer", TYPE_DIO_LAYER}, {"column", TYPE_INT}, {"row", TYPE_INT}, {"tile", TYPE_OBJECT, .optional = true}, {0}};
THUNK(storey_fill, dio_storey_fill(V(1, DioWorld *), V(2, int), V(3, DioLayer), V(4, DioRect), V(5, DioId)))
static const ApiValue values_storey_fill[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD}, {"storey", TYPE_INT}, {"layer", TYPE_DIO_LAYER}, {"area", TYPE_DIO_RECT}, {"tile", TYPE_OBJECT, .optional = true}, {0}};
THUNK(door_openness, V(0, float) = dio_door_openness(V(1, const DioWorld *), V(2, DioCell)))
static const ApiValue values_door_openness[] = {{"", TYPE_FLOAT}, {"world", TYPE_WORLD}, {"cell", TYPE_DIO_CELL}, {0}};
THUNK(door_move, V(0, bool) = dio_door_move(V(1, DioWorld *), V(2, DioCell), V(3, float), V(4, float)))
static const ApiValue values_door_move[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD}, {"cell", TYPE_DIO_CELL}, {"open", TYPE_FLOAT}, {"seconds", TYPE_FLOAT}, {0}};
THUNK(door_get, V(0, float) = dio_door_get(V(1, const DioWorld *), V(2, int), V(3, int)))
static const ApiValue values_door_get[] = {{"", TYPE_FLOAT}, {"world", TYPE_WORLD}, {"column", TYPE_INT}, {"row", TYPE_INT}, {0}};
THUNK(door_slide, V(0, bool) = dio_door_slide(V(1, DioWorld *), V(2, int), V(3, int), V(4, float), V(5, float)))
static const ApiValue values_door_slide[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD}, {"column", TYPE_INT}, {"row", TYPE_INT}, {"open", TYPE_FLOAT}, {"seconds", TYPE_FLOAT}, {0}};
THUNK(voice_playing, V(0, bool) = dio_voice_playing(V(1, DioMixer *), V(2, DioVoice)))
static const ApiValue values_voice_playing[] = {{"", TYPE_BOOL}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"voice", TYPE_VOICE}, {0}};
THUNK(voice_stop, dio_voice_stop(V(1, DioMixer *), V(2, DioVoice), V(3, float)))
static const ApiValue values_voice_stop[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"voice", TYPE_VOICE}, {"fade_seconds", TYPE_FLOAT, .optional = true}, {0}};
THUNK(voice_fade, dio_voice_fade(V(1, DioMixer *), V(2, DioVoice), V(3, float), V(4, float)))
static const ApiValue values_voice_fade[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"voice", TYPE_VOICE}, {"volume", TYPE_FLOAT}, {"seconds", TYPE_FLOAT}, {0}};
THUNK(voice_set_loop, dio_voice_set_loop(V(1, DioMixer *), V(2, DioVoice), V(3, bool)))
static const ApiValue values_voice_set_loop[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"voice", TYPE_VOICE}, {"loop", TYPE_BOOL}, {0}};
THUNK(voice_set_pitch, dio_voice_set_pitch(V(1, DioMixer *), V(2, DioVoice), V(3, float)))
static const ApiValue values_voice_set_pitch[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"voice", TYPE_VOICE}, {"pitch", TYPE_FLOAT}, {0}};
THUNK(voice_set_pan, dio_voice_set_pan(V(1, DioMixer *), V(2, DioVoice), V(3, float)))
static const ApiValue values_voice_set_pan[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"voice", TYPE_VOICE}, {"pan", TYPE_FLOAT}, {0}};
THUNK(voice_move, dio_voice_move(V(1, DioMixer *), V(2, DioVoice), V(3, DioVec3)))
static const ApiValue values_voice_move[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"voice", TYPE_VOICE}, {"position", TYPE_VEC3}, {0}};
THUNK(mixer_set_listener, dio_mixer_set_listener(V(1, DioMixer *), V(2, DioVec3), V(3, float)))
static const ApiValue values_mixer_set_listener[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"position", TYPE_VEC3}, {"angle", TYPE_FLOAT}, {0}};
THUNK(mixer_set_listener_in, dio_mixer_set_listener_in(V(1, DioMixer *), V(2, DioWorld *), V(3, DioVec3), V(4, float)))
static const ApiValue values_mixer_set_listener_in[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"position", TYPE_VEC3}, {"angle", TYPE_FLOAT}, {0}};
THUNK(mixer_set_volume, dio_mixer_set_volume(V(1, DioMixer *), V(2, int), V(3, float)))
static const ApiValue values_mixer_set_volume[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"group", TYPE_INT}, {"volume", TYPE_FLOAT}, {0}};
THUNK(mixer_volume, V(0, float) = dio_mixer_volume(V(1, const DioMixer *), V(2, int)))
static const ApiValue values_mixer_volume[] = {{"", TYPE_FLOAT}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"group", TYPE_INT}, {0}};
THUNK(mixer_pause, dio_mixer_pause(V(1, DioMixer *), V(2, int), V(3, bool)))
static const ApiValue values_mixer_pause[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"group", TYPE_INT}, {"paused", TYPE_BOOL}, {0}};
THUNK(mixer_stop, dio_mixer_stop(V(1, DioMixer *), V(2, int), V(3, float)))
static const ApiValue values_mixer_stop[] = {{"", TYPE_VOID}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"group", TYPE_INT}, {"fade_seconds", TYPE_FLOAT, .optional = true}, {0}};
THUNK(mixer_voice_count, V(0, int) = dio_mixer_voice_count(V(1, DioMixer *)))
static const ApiValue values_mixer_voice_count[] = {{"", TYPE_INT}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {0}};
THUNK(sin, V(0, float) = dio_sin(V(1, float)))
static const ApiValue values_sin[] = {{"", TYPE_FLOAT}, {"degrees", TYPE_FLOAT}, {0}};
THUNK(cos, V(0, float) = dio_cos(V(1, float)))
THUNK(forward, V(0, DioVec2) = dio_forward(V(1, float)))
static const ApiValue values_forward[] = {{"", TYPE_VEC2}, {"angle", TYPE_FLOAT}, {0}};
THUNK(right, V(0, DioVec2) = dio_right(V(1, float)))
THUNK(angle_of, V(0, float) = dio_angle_of(V(1, DioVec2)))
static const ApiValue values_angle_of[] = {{"", TYPE_FLOAT}, {"direction", TYPE_VEC2}, {0}};
THUNK(angle_between, V(0, float) = dio_angle_between(V(1, float), V(2, float)))
static const ApiValue values_angle_between[] = {{"", TYPE_FLOAT}, {"from", TYPE_FLOAT}, {"to", TYPE_FLOAT}, {0}};
THUNK(ahead, V(0, DioVec3) = dio_ahead(V(1, DioVec3), V(2, float), V(3, float)))
static const ApiValue values_ahead[] = {{"", TYPE_VEC3}, {"from", TYPE_VEC3}, {"angle", TYPE_FLOAT}, {"distance", TYPE_FLOAT}, {0}};
THUNK(distance, V(0, float) = dio_distance(V(1, DioVec3), V(2, DioVec3)))
static const ApiValue values_distance[] = {{"", TYPE_FLOAT}, {"a", TYPE_VEC3}, {"b", TYPE_VEC3}, {0}};
THUNK(angle_to, V(0, float) = dio_angle_to(V(1, DioVec3), V(2, DioVec3)))
static const ApiValue values_angle_to[] = {{"", TYPE_FLOAT}, {"from", TYPE_VEC3}, {"to", TYPE_VEC3}, {0}};
THUNK(random_bits, V(0, uint32_t) = dio_random_bits(v[1]))
static const ApiValue values_random_bits[] = {{"", TYPE_BITS}, {"random", TYPE_DIO_RANDOM, ROLE_CHANGED}, {0}};
THUNK(random_int, V(0, int) = dio_random_int(v[1], V(2, int), V(3, int)))
static const ApiValue values_random_int[] = {{"", TYPE_INT}, {"random", TYPE_DIO_RANDOM, ROLE_CHANGED}, {"low", TYPE_INT}, {"high", TYPE_INT}, {0}};
THUNK(random_float, V(0, float) = dio_random_float(v[1], V(2, float), V(3, float)))
static const ApiValue values_random_float[] = {{"", TYPE_FLOAT}, {"random", TYPE_DIO_RANDOM, ROLE_CHANGED}, {"low", TYPE_FLOAT}, {"high", TYPE_FLOAT}, {0}};
THUNK(wall, V(0, DioShape) = dio_wall(V(1, DioTexture *), V(2, DioVec2), V(3, DioVec2)))
static const ApiValue values_wall[] = {{"", TYPE_DIO_SHAPE}, {"texture", TYPE_TEXTURE, .optional = true}, {"from", TYPE_VEC2}, {"to", TYPE_VEC2}, {0}};
THUNK(floor, V(0, DioShape) = dio_floor(V(1, DioTexture *), V(2, DioVec3), V(3, DioVec2)))
static const ApiValue values_floor[] = {{"", TYPE_DIO_SHAPE}, {"texture", TYPE_TEXTURE, .optional = true}, {"corner", TYPE_VEC3}, {"size", TYPE_VEC2}, {0}};
THUNK(box, V(0, DioShape) = dio_box(V(1, DioTexture *), V(2, DioVec3), V(3, DioVec3)))
static const ApiValue values_box[] = {{"", TYPE_DIO_SHAPE}, {"texture", TYPE_TEXTURE, .optional = true}, {"corner", TYPE_VEC3}, {"size", TYPE_VEC3}, {0}};
THUNK(pixel_wall, V(0, DioShape) = dio_pixel_wall(V(1, DioTexture *), V(2, DioVec3), V(3, float), V(4, float)))
static const ApiValue values_pixel_wall[] = {{"", TYPE_DIO_SHAPE}, {"texture", TYPE_TEXTURE, .optional = true}, {"from", TYPE_VEC3}, {"angle", TYPE_FLOAT}, {"texels", TYPE_FLOAT}, {0}};
THUNK(pixel_floor, V(0, DioShape) = dio_pixel_floor(V(1, DioTexture *), V(2, DioVec3), V(3, float), V(4, float)))
static const ApiValue values_pixel_floor[] = {{"", TYPE_DIO_SHAPE}, {"texture", TYPE_TEXTURE, .optional = true}, {"corner", TYPE_VEC3}, {"angle", TYPE_FLOAT}, {"texels", TYPE_FLOAT}, {0}};
THUNK(shape_add, V(0, DioId) = dio_shape_add(V(1, DioWorld *), v[2], V(3, DioError *)))
static const ApiValue values_shape_add[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"shape", TYPE_DIO_SHAPE}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(stairs_add, V(0, DioId) = dio_stairs_add(V(1, DioWorld *), v[2], V(3, int), V(4, DioError *)))
static const ApiValue values_stairs_add[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"box", TYPE_DIO_SHAPE}, {"steps", TYPE_INT, .optional = true}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(sprite, V(0, DioSprite) = dio_sprite(V(1, DioTexture *), V(2, DioVec3)))
static const ApiValue values_sprite[] = {{"", TYPE_DIO_SPRITE}, {"texture", TYPE_TEXTURE, .optional = true}, {"position", TYPE_VEC3, .optional = true}, {0}};
THUNK(sheet_sprite, V(0, DioSprite) = dio_sheet_sprite(V(1, DioSheet *), V(2, DioVec3)))
static const ApiValue values_sheet_sprite[] = {{"", TYPE_DIO_SPRITE}, {"sheet", TYPE_SHEET}, {"position", TYPE_VEC3, .optional = true}, {0}};
THUNK(sprite_add, V(0, DioId) = dio_sprite_add(V(1, DioWorld *), v[2], V(3, DioError *)))
static const ApiValue values_sprite_add[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"sprite", TYPE_DIO_SPRITE}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(sprite_play, V(0, bool) = dio_sprite_play(V(1, DioWorld *), V(2, DioId), V(3, const char *)))
static const ApiValue values_sprite_play[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {"animation", TYPE_TEXT, .optional = true}, {0}};
THUNK(light, V(0, DioLight) = dio_light(V(1, DioVec3), V(2, DioColor), V(3, float)))
static const ApiValue values_light[] = {{"", TYPE_DIO_LIGHT}, {"position", TYPE_VEC3, .optional = true}, {"color", TYPE_COLOR, .optional = true, .fallback = DIO_WHITE}, {"radius", TYPE_FLOAT}, {0}};
THUNK(light_add, V(0, DioId) = dio_light_add(V(1, DioWorld *), v[2], V(3, DioError *)))
static const ApiValue values_light_add[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"light", TYPE_DIO_LIGHT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(prop_add, V(0, DioId) = dio_prop_add(V(1, DioWorld *), V(2, DioVec3), V(3, float), V(4, DioError *)))
static const ApiValue values_prop_add[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"position", TYPE_VEC3}, {"angle", TYPE_FLOAT, .optional = true}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(object_kind, V(0, DioKind) = dio_object_kind(V(1, const DioWorld *), V(2, DioId)))
static const ApiValue values_object_kind[] = {{"", TYPE_DIO_KIND}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {0}};
THUNK(object_count, V(0, int) = dio_object_count(V(1, const DioWorld *), V(2, DioKind)))
static const ApiValue values_object_count[] = {{"", TYPE_INT}, {"world", TYPE_WORLD}, {"kind", TYPE_DIO_KIND}, {0}};
THUNK(object_remove, dio_object_remove(V(1, DioWorld *), V(2, DioId)))
static const ApiValue values_object_remove[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {0}};
THUNK(object_place, V(0, bool) = dio_object_place(V(1, DioWorld *), V(2, DioId), V(3, DioVec3), V(4, float)))
static const ApiValue values_object_place[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {"position", TYPE_VEC3}, {"angle", TYPE_FLOAT}, {0}};
THUNK(object_attach, V(0, bool) = dio_object_attach(V(1, DioWorld *), V(2, DioId), V(3, DioId)))
static const ApiValue values_object_attach[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {"parent", TYPE_OBJECT, .optional = true}, {0}};
THUNK(object_parent, V(0, DioId) = dio_object_parent(V(1, const DioWorld *), V(2, DioId)))
static const ApiValue values_object_parent[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {0}};
THUNK(object_set_name, V(0, bool) = dio_object_set_name(V(1, DioWorld *), V(2, DioId), V(3, const char *)))
static const ApiValue values_object_set_name[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {"name", TYPE_TEXT}, {0}};
THUNK(object_name, V(0, const char *) = dio_object_name(V(1, const DioWorld *), V(2, DioId)))
static const ApiValue values_object_name[] = {{"", TYPE_TEXT}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {0}};
THUNK(object_find, V(0, DioId) = dio_object_find(V(1, const DioWorld *), V(2, const char *)))
static const ApiValue values_object_find[] = {{"", TYPE_OBJECT}, {"world", TYPE_WORLD}, {"name", TYPE_TEXT}, {0}};
THUNK(object_set_hidden, dio_object_set_hidden(V(1, DioWorld *), V(2, DioId), V(3, bool)))
static const ApiValue values_object_set_hidden[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {"hidden", TYPE_BOOL, .optional = true, .fallback = 1}, {0}};
THUNK(object_hidden, V(0, bool) = dio_object_hidden(V(1, const DioWorld *), V(2, DioId)))
static const ApiValue values_object_hidden[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {0}};
THUNK(object_set_click_through, dio_object_set_click_through(V(1, DioWorld *), V(2, DioId), V(3, bool)))
static const ApiValue values_object_set_click_through[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {"click_through", TYPE_BOOL}, {0}};
THUNK(object_set_hot_zone, dio_object_set_hot_zone(V(1, DioWorld *), V(2, DioId), V(3, float)))
static const ApiValue values_object_set_hot_zone[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {"margin", TYPE_FLOAT}, {0}};
THUNK(object_bounds, V(0, DioBounds) = dio_object_bounds(V(1, const DioWorld *), V(2, DioId)))
static const ApiValue values_object_bounds[] = {{"", TYPE_DIO_BOUNDS}, {"world", TYPE_WORLD, ROLE_OWNER}, {"id", TYPE_OBJECT}, {0}};
THUNK(world_bounds, V(0, DioBounds) = dio_world_bounds(V(1, const DioWorld *)))
static const ApiValue values_world_bounds[] = {{"", TYPE_DIO_BOUNDS}, {"world", TYPE_WORLD}, {0}};
THUNK(scene_seconds, V(0, double) = dio_scene_seconds(V(1, const DioScene *)))
static const ApiValue values_scene_seconds[] = {{"", TYPE_DOUBLE}, {"scene", TYPE_SCENE}, {0}};
THUNK(timer_cancel, dio_timer_cancel(V(1, DioScene *), V(2, DioTimerId)))
static const ApiValue values_timer_cancel[] = {{"", TYPE_VOID}, {"scene", TYPE_SCENE, ROLE_OWNER}, {"timer", TYPE_TIMER}, {0}};
THUNK(timer_left, V(0, float) = dio_timer_left(V(1, const DioScene *), V(2, DioTimerId)))
static const ApiValue values_timer_left[] = {{"", TYPE_FLOAT}, {"scene", TYPE_SCENE, ROLE_OWNER}, {"timer", TYPE_TIMER}, {0}};
THUNK(ease, V(0, float) = dio_ease(V(1, DioEase), V(2, float)))
static const ApiValue values_ease[] = {{"", TYPE_FLOAT}, {"ease", TYPE_DIO_EASE}, {"t", TYPE_FLOAT}, {0}};
THUNK(burst, V(0, DioBurst) = dio_burst(V(1, DioTexture *), V(2, DioVec3), V(3, int)))
static const ApiValue values_burst[] = {{"", TYPE_DIO_BURST}, {"texture", TYPE_TEXTURE, .optional = true}, {"position", TYPE_VEC3, .optional = true}, {"count", TYPE_INT}, {0}};
THUNK(particles_emit, dio_particles_emit(V(1, DioScene *), v[2]))
static const ApiValue values_particles_emit[] = {{"", TYPE_VOID}, {"scene", TYPE_SCENE}, {"burst", TYPE_DIO_BURST}, {0}};
THUNK(particle_count, V(0, int) = dio_particle_count(V(1, const DioScene *)))
static const ApiValue values_particle_count[] = {{"", TYPE_INT}, {"scene", TYPE_SCENE}, {0}};
THUNK(body, V(0, DioBody) = dio_body(V(1, float), V(2, float)))
static const ApiValue values_body[] = {{"", TYPE_DIO_BODY}, {"radius", TYPE_FLOAT}, {"height", TYPE_FLOAT}, {0}};
THUNK(trigger, V(0, DioBody) = dio_trigger(V(1, float), V(2, float)))
THUNK(trigger_box, V(0, DioBody) = dio_trigger_box(V(1, DioVec3)))
static const ApiValue values_trigger_box[] = {{"", TYPE_DIO_BODY}, {"size", TYPE_VEC3}, {0}};
THUNK(filter, V(0, DioFilter) = dio_filter(V(1, const DioEntity *)))
static const ApiValue values_filter[] = {{"", TYPE_DIO_FILTER}, {"ignore", TYPE_ENTITY, .optional = true}, {0}};
THUNK(scene_ray, V(0, bool) = dio_scene_ray(V(1, DioScene *), V(2, DioVec3), V(3, DioVec3), v[4], v[5]))
static const ApiValue values_scene_ray[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"from", TYPE_VEC3}, {"to", TYPE_VEC3}, {"filter", TYPE_DIO_FILTER, .optional = true}, {"hit", TYPE_DIO_HIT, ROLE_OUT}, {0}};
THUNK(scene_sweep, V(0, bool) = dio_scene_sweep(V(1, DioScene *), V(2, DioVec3), V(3, DioVec3), V(4, float), V(5, float), v[6], v[7]))
static const ApiValue values_scene_sweep[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"from", TYPE_VEC3}, {"to", TYPE_VEC3}, {"radius", TYPE_FLOAT}, {"height", TYPE_FLOAT}, {"filter", TYPE_DIO_FILTER, .optional = true}, {"hit", TYPE_DIO_HIT, ROLE_OUT}, {0}};
THUNK(scene_fits, V(0, bool) = dio_scene_fits(V(1, DioScene *), V(2, DioVec3), V(3, float), V(4, float), v[5]))
static const ApiValue values_scene_fits[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"position", TYPE_VEC3}, {"radius", TYPE_FLOAT}, {"height", TYPE_FLOAT}, {"filter", TYPE_DIO_FILTER, .optional = true}, {0}};
THUNK(scene_nearby, V(0, int) = dio_scene_nearby(V(1, DioScene *), V(2, DioVec3), V(3, float), v[4], v[5], V(6, int)))
static const ApiValue values_scene_nearby[] = {{"", TYPE_INT}, {"scene", TYPE_SCENE}, {"point", TYPE_VEC3}, {"distance", TYPE_FLOAT}, {"filter", TYPE_DIO_FILTER, .optional = true}, {"found", TYPE_ENTITY, ROLE_FILLED}, {"capacity", TYPE_INT, ROLE_CAPACITY}, {0}};
THUNK(camera_first, V(0, DioCamera) = dio_camera_first(V(1, DioVec3), V(2, float)))
static const ApiValue values_camera_first[] = {{"", TYPE_DIO_CAMERA}, {"eye", TYPE_VEC3}, {"angle", TYPE_FLOAT, .optional = true}, {0}};
THUNK(camera_room, V(0, DioCamera) = dio_camera_room(V(1, DioVec3), V(2, float), V(3, float)))
static const ApiValue values_camera_room[] = {{"", TYPE_DIO_CAMERA}, {"center", TYPE_VEC3}, {"angle", TYPE_FLOAT, .optional = true}, {"zoom", TYPE_FLOAT}, {0}};
THUNK(camera_fit, V(0, DioCamera) = dio_camera_fit(V(1, const DioWorld *), V(2, float), V(3, float), V(4, int), V(5, int)))
static const ApiValue values_camera_fit[] = {{"", TYPE_DIO_CAMERA}, {"world", TYPE_WORLD}, {"angle", TYPE_FLOAT, .optional = true}, {"squash", TYPE_FLOAT, .optional = true, .fallback = 0.5}, {"width", TYPE_INT}, {"height", TYPE_INT}, {0}};
THUNK(camera_glide, V(0, DioCamera) = dio_camera_glide(v[1], v[2], V(3, int), V(4, float)))
static const ApiValue values_camera_glide[] = {{"", TYPE_DIO_CAMERA}, {"room", TYPE_DIO_CAMERA}, {"first", TYPE_DIO_CAMERA}, {"frame_width", TYPE_INT}, {"progress", TYPE_FLOAT}, {0}};
THUNK(warp, V(0, DioWarp) = dio_warp(V(1, float)))
static const ApiValue values_warp[] = {{"", TYPE_DIO_WARP}, {"progress", TYPE_FLOAT}, {0}};
THUNK(camera_project, V(0, bool) = dio_camera_project(v[1], V(2, int), V(3, int), V(4, DioVec3), v[5]))
static const ApiValue values_camera_project[] = {{"", TYPE_BOOL}, {"camera", TYPE_DIO_CAMERA}, {"width", TYPE_INT}, {"height", TYPE_INT}, {"point", TYPE_VEC3}, {"screen", TYPE_VEC3, ROLE_OUT}, {0}};
THUNK(camera_ray, V(0, DioRay) = dio_camera_ray(v[1], V(2, int), V(3, int), V(4, float), V(5, float), V(6, float)))
static const ApiValue values_camera_ray[] = {{"", TYPE_DIO_RAY}, {"camera", TYPE_DIO_CAMERA}, {"width", TYPE_INT}, {"height", TYPE_INT}, {"x", TYPE_FLOAT}, {"y", TYPE_FLOAT}, {"reach", TYPE_FLOAT}, {0}};
THUNK(level_world, V(0, DioWorld *) = dio_level_world(V(1, const DioLevel *)))
static const ApiValue values_level_world[] = {{"", TYPE_WORLD}, {"level", TYPE_LEVEL}, {0}};
THUNK(level_spawns, V(0, const DioSpawn *) = dio_level_spawns(V(1, const DioLevel *), v[2]))
static const ApiValue values_level_spawns[] = {{"", TYPE_DIO_SPAWN, ROLE_LIST}, {"level", TYPE_LEVEL}, {"count", TYPE_INT, ROLE_RESULT_COUNT}, {0}};
THUNK(spawn_property, V(0, const char *) = dio_spawn_property(v[1], V(2, const char *)))
static const ApiValue values_spawn_property[] = {{"", TYPE_TEXT}, {"spawn", TYPE_DIO_SPAWN}, {"key", TYPE_TEXT}, {0}};
THUNK(spawn_number, V(0, float) = dio_spawn_number(v[1], V(2, const char *), V(3, float)))
static const ApiValue values_spawn_number[] = {{"", TYPE_FLOAT}, {"spawn", TYPE_DIO_SPAWN}, {"key", TYPE_TEXT}, {"fallback", TYPE_FLOAT, .optional = true}, {0}};
THUNK(level_property, V(0, const char *) = dio_level_property(V(1, const DioLevel *), V(2, const char *)))
static const ApiValue values_level_property[] = {{"", TYPE_TEXT}, {"level", TYPE_LEVEL}, {"key", TYPE_TEXT}, {0}};
THUNK(level_tile_property, V(0, const char *) = dio_level_tile_property(V(1, const DioLevel *), V(2, DioId), V(3, const char *)))
static const ApiValue values_level_tile_property[] = {{"", TYPE_TEXT}, {"level", TYPE_LEVEL}, {"tile", TYPE_OBJECT}, {"key", TYPE_TEXT}, {0}};
THUNK(level_player, V(0, DioSpawn) = POINTED(DioSpawn, dio_level_player(V(1, const DioLevel *))))
static const ApiValue values_level_player[] = {{"", TYPE_DIO_SPAWN}, {"level", TYPE_LEVEL}, {0}};
THUNK(level_view, V(0, DioView) = dio_level_view(V(1, const DioLevel *)))
static const ApiValue values_level_view[] = {{"", TYPE_DIO_VIEW}, {"level", TYPE_LEVEL}, {0}};
THUNK(level_camera, V(0, DioCamera) = dio_level_camera(V(1, const DioLevel *), V(2, DioView), V(3, int), V(4, int)))
static const ApiValue values_level_camera[] = {{"", TYPE_DIO_CAMERA}, {"level", TYPE_LEVEL}, {"view", TYPE_DIO_VIEW}, {"width", TYPE_INT}, {"height", TYPE_INT}, {0}};
THUNK(level_tile, V(0, DioId) = dio_level_tile(V(1, const DioLevel *), V(2, const char *)))
static const ApiValue values_level_tile[] = {{"", TYPE_OBJECT}, {"level", TYPE_LEVEL}, {"code", TYPE_TEXT}, {0}};
THUNK(level_sheet, V(0, DioSheet *) = dio_level_sheet(V(1, const DioLevel *), V(2, int)))
static const ApiValue values_level_sheet[] = {{"", TYPE_SHEET}, {"level", TYPE_LEVEL}, {"number", TYPE_INT}, {0}};
THUNK(entity_spawn_from, V(0, DioEntity *) = dio_entity_spawn_from(V(1, DioScene *), v[2], V(3, DioError *)))
static const ApiValue values_entity_spawn_from[] = {{"", TYPE_ENTITY}, {"scene", TYPE_SCENE}, {"spawn", TYPE_DIO_SPAWN}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(entity_find, V(0, DioEntity *) = dio_entity_find(V(1, const DioScene *), V(2, const char *)))
static const ApiValue values_entity_find[] = {{"", TYPE_ENTITY}, {"scene", TYPE_SCENE}, {"name", TYPE_TEXT}, {0}};
THUNK(entity_of, V(0, DioEntity *) = dio_entity_of(V(1, const DioScene *), V(2, DioId)))
static const ApiValue values_entity_of[] = {{"", TYPE_ENTITY}, {"scene", TYPE_SCENE}, {"object", TYPE_OBJECT}, {0}};
THUNK(entity_is, V(0, bool) = dio_entity_is(V(1, const DioEntity *), V(2, const char *)))
static const ApiValue values_entity_is[] = {{"", TYPE_BOOL}, {"entity", TYPE_ENTITY}, {"type", TYPE_TEXT, .optional = true}, {0}};
THUNK(entity_count, V(0, int) = dio_entity_count(V(1, const DioScene *), V(2, const char *)))
static const ApiValue values_entity_count[] = {{"", TYPE_INT}, {"scene", TYPE_SCENE}, {"type", TYPE_TEXT, .optional = true}, {0}};
THUNK(entity_place, V(0, bool) = dio_entity_place(V(1, DioEntity *), V(2, DioVec3)))
static const ApiValue values_entity_place[] = {{"", TYPE_BOOL}, {"entity", TYPE_ENTITY}, {"position", TYPE_VEC3}, {0}};
THUNK(entity_drawn_position, V(0, DioVec3) = dio_entity_drawn_position(V(1, const DioEntity *)))
static const ApiValue values_entity_drawn_position[] = {{"", TYPE_VEC3}, {"entity", TYPE_ENTITY}, {0}};
THUNK(entity_drawn_angle, V(0, float) = dio_entity_drawn_angle(V(1, const DioEntity *)))
static const ApiValue values_entity_drawn_angle[] = {{"", TYPE_FLOAT}, {"entity", TYPE_ENTITY}, {0}};
THUNK(entity_carry, V(0, bool) = dio_entity_carry(V(1, DioEntity *), V(2, DioId)))
static const ApiValue values_entity_carry[] = {{"", TYPE_BOOL}, {"entity", TYPE_ENTITY}, {"object", TYPE_OBJECT, .optional = true}, {0}};
THUNK(entity_show, V(0, DioId) = dio_entity_show(V(1, DioEntity *), v[2], V(3, DioError *)))
static const ApiValue values_entity_show[] = {{"", TYPE_OBJECT}, {"entity", TYPE_ENTITY}, {"sprite", TYPE_DIO_SPRITE}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(entity_play, V(0, bool) = dio_entity_play(V(1, DioEntity *), V(2, const char *)))
static const ApiValue values_entity_play[] = {{"", TYPE_BOOL}, {"entity", TYPE_ENTITY}, {"animation", TYPE_TEXT, .optional = true}, {0}};
THUNK(font_from_image, V(0, DioFont *) = dio_font_from_image(V(1, const DioImage *), V(2, DioFontLayout), V(3, DioError *)))
static const ApiValue values_font_from_image[] = {{"", TYPE_FONT, ROLE_MADE}, {"image", TYPE_IMAGE}, {"layout", TYPE_DIO_FONT_LAYOUT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(font_pixel_size, V(0, int) = dio_font_pixel_size(V(1, const DioFont *)))
static const ApiValue values_font_pixel_size[] = {{"", TYPE_INT}, {"font", TYPE_FONT}, {0}};
THUNK(font_add_fallback, V(0, bool) = dio_font_add_fallback(V(1, DioFont *), V(2, DioFont *), V(3, DioError *)))
static const ApiValue values_font_add_fallback[] = {{"", TYPE_BOOL}, {"font", TYPE_FONT}, {"fallback", TYPE_FONT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(action_held, V(0, bool) = dio_action_held(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_action_held[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"action", TYPE_TEXT}, {0}};
THUNK(action_pressed, V(0, bool) = dio_action_pressed(V(1, DioApp *), V(2, const char *)))
THUNK(action_released, V(0, bool) = dio_action_released(V(1, DioApp *), V(2, const char *)))
THUNK(action_amount, V(0, float) = dio_action_amount(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_action_amount[] = {{"", TYPE_FLOAT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"action", TYPE_TEXT}, {0}};
THUNK(action_axis, V(0, float) = dio_action_axis(V(1, DioApp *), V(2, const char *), V(3, const char *)))
static const ApiValue values_action_axis[] = {{"", TYPE_FLOAT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"negative", TYPE_TEXT}, {"positive", TYPE_TEXT}, {0}};
THUNK(control_held, V(0, bool) = dio_control_held(V(1, const DioApp *), V(2, DioControl)))
static const ApiValue values_control_held[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"control", TYPE_DIO_CONTROL}, {0}};
THUNK(control_pressed, V(0, bool) = dio_control_pressed(V(1, const DioApp *), V(2, DioControl)))
THUNK(input_any_pressed, V(0, DioControl) = dio_input_any_pressed(V(1, const DioApp *)))
static const ApiValue values_input_any_pressed[] = {{"", TYPE_DIO_CONTROL}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(control_label, V(0, const char *) = dio_control_label(V(1, const DioApp *), V(2, DioControl)))
static const ApiValue values_control_label[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"control", TYPE_DIO_CONTROL}, {0}};
THUNK(action_prompt, V(0, const char *) = dio_action_prompt(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_action_prompt[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"action", TYPE_TEXT}, {0}};
THUNK(action_binding, V(0, DioControl) = dio_action_binding(V(1, DioApp *), V(2, const char *), V(3, int)))
static const ApiValue values_action_binding[] = {{"", TYPE_DIO_CONTROL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"action", TYPE_TEXT}, {"slot", TYPE_INT, ROLE_INDEX}, {0}};
THUNK(action_bind, dio_action_bind(V(1, DioApp *), V(2, const char *), V(3, int), V(4, DioControl)))
static const ApiValue values_action_bind[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"action", TYPE_TEXT}, {"slot", TYPE_INT, ROLE_INDEX}, {"control", TYPE_DIO_CONTROL}, {0}};
THUNK(actions_reset, dio_actions_reset(V(1, DioApp *)))
static const ApiValue values_actions_reset[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(input_pointer, V(0, DioPointer) = dio_input_pointer(V(1, const DioApp *)))
static const ApiValue values_input_pointer[] = {{"", TYPE_DIO_POINTER}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(input_look, V(0, DioVec2) = dio_input_look(V(1, const DioApp *)))
static const ApiValue values_input_look[] = {{"", TYPE_VEC2}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(input_is_touch, V(0, bool) = dio_input_is_touch(V(1, const DioApp *)))
static const ApiValue values_input_is_touch[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(input_device, V(0, DioDevice) = dio_input_device(V(1, const DioApp *)))
static const ApiValue values_input_device[] = {{"", TYPE_DIO_DEVICE}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(input_target_size, V(0, int) = dio_input_target_size(V(1, const DioApp *)))
static const ApiValue values_input_target_size[] = {{"", TYPE_INT}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(input_text_scale, V(0, int) = dio_input_text_scale(V(1, const DioApp *)))
THUNK(input_reserve, dio_input_reserve(V(1, DioApp *), V(2, DioRect), V(3, const char *)))
static const ApiValue values_input_reserve[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"area", TYPE_DIO_RECT}, {"action", TYPE_TEXT, .optional = true}, {0}};
THUNK(input_new_screen, dio_input_new_screen(V(1, DioApp *)))
THUNK(input_send_action, dio_input_send_action(V(1, DioApp *), V(2, const char *), V(3, bool)))
static const ApiValue values_input_send_action[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"action", TYPE_TEXT}, {"held", TYPE_BOOL}, {0}};
THUNK(input_send_tap, dio_input_send_tap(V(1, DioApp *), V(2, DioControl)))
static const ApiValue values_input_send_tap[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"control", TYPE_DIO_CONTROL}, {0}};
THUNK(input_send_click, dio_input_send_click(V(1, DioApp *), V(2, int), V(3, int)))
static const ApiValue values_input_send_click[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"x", TYPE_INT}, {"y", TYPE_INT}, {0}};
THUNK(input_send_look, dio_input_send_look(V(1, DioApp *), V(2, DioVec2)))
static const ApiValue values_input_send_look[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"degrees", TYPE_VEC2}, {0}};
THUNK(pick, V(0, DioPick) = dio_pick(V(1, DioRenderer *), V(2, const DioWorld *), v[3], V(4, int), V(5, int), V(6, int), V(7, int)))
static const ApiValue values_pick[] = {{"", TYPE_DIO_PICK}, {"renderer", TYPE_RENDERER, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"camera", TYPE_DIO_CAMERA}, {"width", TYPE_INT}, {"height", TYPE_INT}, {"x", TYPE_INT}, {"y", TYPE_INT}, {0}};
THUNK(app_switch, dio_app_switch(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_app_switch[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"state", TYPE_TEXT}, {0}};
THUNK(app_open, dio_app_open(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_app_open[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"overlay", TYPE_TEXT}, {0}};
THUNK(app_close, dio_app_close(V(1, DioApp *)))
THUNK(app_quit, dio_app_quit(V(1, DioApp *)))
THUNK(app_mark_saved, dio_app_mark_saved(V(1, DioApp *), V(2, bool)))
static const ApiValue values_app_mark_saved[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"saved", TYPE_BOOL}, {0}};
THUNK(app_state, V(0, const char *) = dio_app_state(V(1, const DioApp *)))
static const ApiValue values_app_state[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(app_overlay, V(0, const char *) = dio_app_overlay(V(1, const DioApp *)))
THUNK(app_seconds, V(0, double) = dio_app_seconds(V(1, const DioApp *)))
static const ApiValue values_app_seconds[] = {{"", TYPE_DOUBLE}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(app_state_seconds, V(0, float) = dio_app_state_seconds(V(1, const DioApp *)))
static const ApiValue values_app_state_seconds[] = {{"", TYPE_FLOAT}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(app_option, V(0, const char *) = dio_app_option(V(1, const DioApp *), V(2, const char *)))
static const ApiValue values_app_option[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"name", TYPE_TEXT}, {0}};
THUNK(app_option_int, V(0, int) = dio_app_option_int(V(1, const DioApp *), V(2, const char *), V(3, int)))
static const ApiValue values_app_option_int[] = {{"", TYPE_INT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"name", TYPE_TEXT}, {"fallback", TYPE_INT, .optional = true}, {0}};
THUNK(app_texture, V(0, DioTexture *) = dio_app_texture(V(1, DioApp *), V(2, const char *), V(3, DioError *)))
static const ApiValue values_app_texture[] = {{"", TYPE_TEXTURE}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(app_sheet, V(0, DioSheet *) = dio_app_sheet(V(1, DioApp *), V(2, const char *), V(3, DioError *)))
static const ApiValue values_app_sheet[] = {{"", TYPE_SHEET}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(app_level, V(0, DioLevel *) = dio_app_level(V(1, DioApp *), V(2, const char *), V(3, DioError *)))
static const ApiValue values_app_level[] = {{"", TYPE_LEVEL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(app_font, V(0, DioFont *) = dio_app_font(V(1, DioApp *), V(2, const char *), V(3, DioError *)))
static const ApiValue values_app_font[] = {{"", TYPE_FONT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT, .optional = true}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(app_sound, V(0, bool) = dio_app_sound(V(1, DioApp *), V(2, const char *), V(3, DioError *)))
static const ApiValue values_app_sound[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(app_play_at, V(0, DioVoice) = dio_app_play_at(V(1, DioApp *), V(2, const char *), V(3, DioVec3)))
static const ApiValue values_app_play_at[] = {{"", TYPE_VOICE}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {"position", TYPE_VEC3}, {0}};
THUNK(app_play_music, V(0, DioVoice) = dio_app_play_music(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_app_play_music[] = {{"", TYPE_VOICE}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {0}};
THUNK(app_reloading, V(0, bool) = dio_app_reloading(V(1, const DioApp *)))
THUNK(app_save, dio_app_save(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_app_save[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"slot", TYPE_TEXT}, {0}};
THUNK(app_load, dio_app_load(V(1, DioApp *), V(2, const char *)))
THUNK(app_has_save, V(0, bool) = dio_app_has_save(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_app_has_save[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"slot", TYPE_TEXT, .optional = true}, {0}};
THUNK(app_scene_in, V(0, DioScene *) = dio_app_scene_in(V(1, DioApp *), V(2, DioWorld *), V(3, DioError *)))
static const ApiValue values_app_scene_in[] = {{"", TYPE_SCENE}, {"app", TYPE_APP, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(app_freeze, dio_app_freeze(V(1, DioApp *), V(2, const DioScene *), V(3, bool)))
static const ApiValue values_app_freeze[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"scene", TYPE_SCENE}, {"frozen", TYPE_BOOL, .optional = true, .fallback = 1}, {0}};
THUNK(app_area, V(0, DioRect) = dio_app_area(V(1, const DioApp *)))
static const ApiValue values_app_area[] = {{"", TYPE_DIO_RECT}, {"app", TYPE_APP, ROLE_IMPLIED}, {0}};
THUNK(app_blend, V(0, float) = dio_app_blend(V(1, const DioApp *)))
THUNK(app_draw_world, dio_app_draw_world(V(1, DioApp *), V(2, const DioWorld *), v[3]))
static const ApiValue values_app_draw_world[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"camera", TYPE_DIO_CAMERA}, {0}};
THUNK(app_pick, V(0, DioPick) = dio_app_pick(V(1, DioApp *), V(2, const DioWorld *), v[3]))
static const ApiValue values_app_pick[] = {{"", TYPE_DIO_PICK}, {"app", TYPE_APP, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"camera", TYPE_DIO_CAMERA}, {0}};
THUNK(app_notify, dio_app_notify(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_app_notify[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"message", TYPE_TEXT}, {0}};
THUNK(app_capture_mouse, dio_app_capture_mouse(V(1, DioApp *), V(2, bool)))
static const ApiValue values_app_capture_mouse[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"captured", TYPE_BOOL}, {0}};
THUNK(adventure_create, V(0, DioAdventure *) = dio_adventure_create(V(1, DioApp *), V(2, const char *), V(3, DioError *)))
static const ApiValue values_adventure_create[] = {{"", TYPE_ADVENTURE}, {"app", TYPE_APP, ROLE_IMPLIED}, {"story", TYPE_TEXT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(adventure_update, dio_adventure_update(V(1, DioAdventure *)))
static const ApiValue values_adventure_update[] = {{"", TYPE_VOID}, {"adventure", TYPE_ADVENTURE}, {0}};
THUNK(adventure_draw, dio_adventure_draw(V(1, DioAdventure *)))
THUNK(adventure_mode, V(0, DioAdventureMode) = dio_adventure_mode(V(1, const DioAdventure *)))
static const ApiValue values_adventure_mode[] = {{"", TYPE_DIO_ADVENTURE_MODE}, {"adventure", TYPE_ADVENTURE}, {0}};
THUNK(adventure_holds, V(0, bool) = dio_adventure_holds(V(1, const DioAdventure *), V(2, const char *)))
static const ApiValue values_adventure_holds[] = {{"", TYPE_BOOL}, {"adventure", TYPE_ADVENTURE}, {"fact", TYPE_TEXT}, {0}};
THUNK(adventure_count, V(0, int) = dio_adventure_count(V(1, const DioAdventure *), V(2, const char *)))
static const ApiValue values_adventure_count[] = {{"", TYPE_INT}, {"adventure", TYPE_ADVENTURE}, {"counter", TYPE_TEXT}, {0}};
THUNK(adventure_sense, V(0, bool) = dio_adventure_sense(V(1, DioAdventure *), V(2, const char *), V(3, bool)))
static const ApiValue values_adventure_sense[] = {{"", TYPE_BOOL}, {"adventure", TYPE_ADVENTURE}, {"sense", TYPE_TEXT}, {"holds", TYPE_BOOL}, {0}};
THUNK(adventure_room, V(0, const char *) = dio_adventure_room(V(1, const DioAdventure *)))
static const ApiValue values_adventure_room[] = {{"", TYPE_TEXT}, {"adventure", TYPE_ADVENTURE}, {0}};
THUNK(adventure_world, V(0, DioWorld *) = dio_adventure_world(V(1, const DioAdventure *)))
static const ApiValue values_adventure_world[] = {{"", TYPE_WORLD}, {"adventure", TYPE_ADVENTURE}, {0}};
THUNK(adventure_hero, V(0, DioEntity *) = dio_adventure_hero(V(1, const DioAdventure *)))
static const ApiValue values_adventure_hero[] = {{"", TYPE_ENTITY}, {"adventure", TYPE_ADVENTURE}, {0}};
THUNK(adventure_camera, V(0, DioCamera) = dio_adventure_camera(V(1, const DioAdventure *)))
static const ApiValue values_adventure_camera[] = {{"", TYPE_DIO_CAMERA}, {"adventure", TYPE_ADVENTURE}, {0}};
THUNK(adventure_skip, dio_adventure_skip(V(1, DioAdventure *)))
THUNK(adventure_changed, V(0, bool) = dio_adventure_changed(V(1, DioAdventure *)))
static const ApiValue values_adventure_changed[] = {{"", TYPE_BOOL}, {"adventure", TYPE_ADVENTURE}, {0}};
THUNK(adventure_undo, V(0, bool) = dio_adventure_undo(V(1, DioAdventure *)))
THUNK(adventure_locate, V(0, bool) = dio_adventure_locate(V(1, DioAdventure *), V(2, const char *), v[3], v[4]))
static const ApiValue values_adventure_locate[] = {{"", TYPE_BOOL}, {"adventure", TYPE_ADVENTURE}, {"name", TYPE_TEXT}, {"x", TYPE_INT, ROLE_OUT}, {"y", TYPE_INT, ROLE_OUT}, {0}};
THUNK(decal_add, V(0, bool) = dio_decal_add(V(1, DioWorld *), V(2, DioTexture *), V(3, DioVec3), V(4, DioVec3), V(5, float)))
static const ApiValue values_decal_add[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD}, {"texture", TYPE_TEXTURE, .optional = true}, {"point", TYPE_VEC3}, {"normal", TYPE_VEC3}, {"width", TYPE_FLOAT}, {0}};
THUNK(decal_count, V(0, int) = dio_decal_count(V(1, const DioWorld *)))
THUNK(decals_clear, dio_decals_clear(V(1, DioWorld *)))
static const ApiValue values_decals_clear[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD}, {0}};
THUNK(draw_clear, dio_draw_clear(V(1, const DioImage *), V(2, DioColor)))
static const ApiValue values_draw_clear[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"color", TYPE_COLOR}, {0}};
static const ApiValue values_draw_clear_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"color", TYPE_COLOR}, {0}};
THUNK(draw_rect, dio_draw_rect(V(1, const DioImage *), V(2, DioRect), V(3, DioColor)))
static const ApiValue values_draw_rect[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"area", TYPE_DIO_RECT}, {"color", TYPE_COLOR}, {0}};
static const ApiValue values_draw_rect_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"area", TYPE_DIO_RECT}, {"color", TYPE_COLOR}, {0}};
THUNK(draw_border, dio_draw_border(V(1, const DioImage *), V(2, DioRect), V(3, int), V(4, DioColor)))
static const ApiValue values_draw_border[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"area", TYPE_DIO_RECT}, {"thickness", TYPE_INT}, {"color", TYPE_COLOR}, {0}};
static const ApiValue values_draw_border_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"area", TYPE_DIO_RECT}, {"thickness", TYPE_INT}, {"color", TYPE_COLOR}, {0}};
THUNK(draw_line, dio_draw_line(V(1, const DioImage *), V(2, int), V(3, int), V(4, int), V(5, int), V(6, DioColor)))
static const ApiValue values_draw_line[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"x1", TYPE_INT}, {"y1", TYPE_INT}, {"x2", TYPE_INT}, {"y2", TYPE_INT}, {"color", TYPE_COLOR}, {0}};
static const ApiValue values_draw_line_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"x1", TYPE_INT}, {"y1", TYPE_INT}, {"x2", TYPE_INT}, {"y2", TYPE_INT}, {"color", TYPE_COLOR}, {0}};
THUNK(draw_circle, dio_draw_circle(V(1, const DioImage *), V(2, DioVec2), V(3, float), V(4, DioColor)))
static const ApiValue values_draw_circle[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"center", TYPE_VEC2}, {"radius", TYPE_FLOAT}, {"color", TYPE_COLOR}, {0}};
static const ApiValue values_draw_circle_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"center", TYPE_VEC2}, {"radius", TYPE_FLOAT}, {"color", TYPE_COLOR}, {0}};
THUNK(draw_image, dio_draw_image(V(1, const DioImage *), V(2, const DioImage *), V(3, int), V(4, int)))
static const ApiValue values_draw_image[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"image", TYPE_IMAGE}, {"x", TYPE_INT}, {"y", TYPE_INT}, {0}};
static const ApiValue values_draw_image_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"image", TYPE_IMAGE}, {"x", TYPE_INT}, {"y", TYPE_INT}, {0}};
THUNK(draw_blit, dio_draw_blit(V(1, const DioImage *), v[2]))
static const ApiValue values_draw_blit[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"blit", TYPE_DIO_BLIT}, {0}};
static const ApiValue values_draw_blit_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"blit", TYPE_DIO_BLIT}, {0}};
THUNK(draw_animation, dio_draw_animation(V(1, const DioImage *), V(2, const DioSheet *), V(3, const char *), V(4, double), V(5, int), V(6, int)))
static const ApiValue values_draw_animation[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"sheet", TYPE_SHEET}, {"animation", TYPE_TEXT}, {"seconds", TYPE_DOUBLE}, {"x", TYPE_INT}, {"y", TYPE_INT}, {0}};
static const ApiValue values_draw_animation_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"sheet", TYPE_SHEET}, {"animation", TYPE_TEXT}, {"seconds", TYPE_DOUBLE}, {"x", TYPE_INT}, {"y", TYPE_INT}, {0}};
THUNK(draw_fade, dio_draw_fade(V(1, const DioImage *), V(2, DioColor), V(3, float)))
static const ApiValue values_draw_fade[] = {{"", TYPE_VOID}, {"target", TYPE_FRAME, ROLE_IMPLIED}, {"color", TYPE_COLOR}, {"amount", TYPE_FLOAT}, {0}};
static const ApiValue values_draw_fade_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"color", TYPE_COLOR}, {"amount", TYPE_FLOAT}, {0}};
THUNK(palette_create, V(0, DioPalette *) = dio_palette_create(v[1], V(2, int), V(3, DioError *)))
static const ApiValue values_palette_create[] = {{"", TYPE_PALETTE, ROLE_MADE}, {"colors", TYPE_COLOR, ROLE_LIST}, {"count", TYPE_INT, ROLE_COUNT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(palette_from_image, V(0, DioPalette *) = dio_palette_from_image(V(1, const DioImage *), V(2, DioError *)))
static const ApiValue values_palette_from_image[] = {{"", TYPE_PALETTE, ROLE_MADE}, {"image", TYPE_IMAGE}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(draw_palette, dio_draw_palette(V(1, const DioImage *), V(2, const DioPalette *), V(3, float)))
static const ApiValue values_draw_palette[] = {{"", TYPE_VOID}, {"target", TYPE_FRAME, ROLE_IMPLIED}, {"palette", TYPE_PALETTE}, {"dither", TYPE_FLOAT, .optional = true}, {0}};
static const ApiValue values_draw_palette_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"palette", TYPE_PALETTE}, {"dither", TYPE_FLOAT, .optional = true}, {0}};
THUNK(translate, V(0, const char *) = dio_translate(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_translate[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"text", TYPE_TEXT}, {0}};
THUNK(translate_in, V(0, const char *) = dio_translate_in(V(1, DioApp *), V(2, const char *), V(3, const char *)))
static const ApiValue values_translate_in[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"context", TYPE_TEXT}, {"text", TYPE_TEXT}, {0}};
THUNK(translate_plural, V(0, const char *) = dio_translate_plural(V(1, DioApp *), V(2, const char *), V(3, const char *), V(4, int)))
static const ApiValue values_translate_plural[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"one", TYPE_TEXT}, {"many", TYPE_TEXT}, {"count", TYPE_INT}, {0}};
THUNK(translate_plural_in, V(0, const char *) = dio_translate_plural_in(V(1, DioApp *), V(2, const char *), V(3, const char *), V(4, const char *), V(5, int)))
static const ApiValue values_translate_plural_in[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"context", TYPE_TEXT}, {"one", TYPE_TEXT}, {"many", TYPE_TEXT}, {"count", TYPE_INT}, {0}};
THUNK(format, V(0, const char *) = dio_format(V(1, DioApp *), V(2, const char *), v[3], V(4, int)))
static const ApiValue values_format[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"format", TYPE_TEXT}, {"values", TYPE_TEXT, ROLE_LIST}, {"count", TYPE_INT, ROLE_COUNT}, {0}};
THUNK(app_language, V(0, const char *) = dio_app_language(V(1, const DioApp *)))
THUNK(app_set_language, V(0, bool) = dio_app_set_language(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_app_set_language[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"code", TYPE_TEXT}, {0}};
THUNK(app_language_count, V(0, int) = dio_app_language_count(V(1, const DioApp *)))
THUNK(app_language_code, V(0, const char *) = dio_app_language_code(V(1, const DioApp *), V(2, int)))
static const ApiValue values_app_language_code[] = {{"", TYPE_TEXT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"index", TYPE_INT, ROLE_INDEX}, {0}};
THUNK(app_language_name, V(0, const char *) = dio_app_language_name(V(1, DioApp *), V(2, int)))
THUNK(app_named_font, V(0, DioFont *) = dio_app_named_font(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_app_named_font[] = {{"", TYPE_FONT}, {"app", TYPE_APP, ROLE_IMPLIED}, {"name", TYPE_TEXT, .optional = true}, {0}};
THUNK(map_explore, dio_map_explore(V(1, DioWorld *), V(2, DioVec3), V(3, float), V(4, float)))
static const ApiValue values_map_explore[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD}, {"eye", TYPE_VEC3}, {"angle", TYPE_FLOAT}, {"fov", TYPE_FLOAT}, {0}};
THUNK(map_seen, V(0, bool) = dio_map_seen(V(1, const DioWorld *), V(2, DioCell)))
static const ApiValue values_map_seen[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD}, {"cell", TYPE_DIO_CELL}, {0}};
THUNK(map_set_seen, dio_map_set_seen(V(1, DioWorld *), V(2, int), V(3, DioRect), V(4, bool)))
static const ApiValue values_map_set_seen[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD}, {"storey", TYPE_INT}, {"area", TYPE_DIO_RECT}, {"seen", TYPE_BOOL}, {0}};
THUNK(map_view, V(0, DioMapView) = dio_map_view(V(1, DioVec3), V(2, float)))
static const ApiValue values_map_view[] = {{"", TYPE_DIO_MAP_VIEW}, {"position", TYPE_VEC3}, {"angle", TYPE_FLOAT}, {0}};
THUNK(draw_map, dio_draw_map(V(1, const DioImage *), V(2, const DioWorld *), v[3]))
static const ApiValue values_draw_map[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"view", TYPE_DIO_MAP_VIEW}, {0}};
static const ApiValue values_draw_map_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"world", TYPE_WORLD}, {"view", TYPE_DIO_MAP_VIEW}, {0}};
THUNK(map_project, V(0, DioVec2) = dio_map_project(v[1], V(2, int), V(3, int), V(4, DioVec3)))
static const ApiValue values_map_project[] = {{"", TYPE_VEC2}, {"view", TYPE_DIO_MAP_VIEW}, {"width", TYPE_INT}, {"height", TYPE_INT}, {"point", TYPE_VEC3}, {0}};
THUNK(menu_begin, dio_menu_begin(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_menu_begin[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"title", TYPE_TEXT, .optional = true}, {0}};
THUNK(menu_button, V(0, bool) = dio_menu_button(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_menu_button[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"label", TYPE_TEXT}, {0}};
THUNK(menu_toggle, V(0, bool) = dio_menu_toggle(V(1, DioApp *), V(2, const char *), v[3]))
static const ApiValue values_menu_toggle[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"label", TYPE_TEXT}, {"value", TYPE_BOOL, ROLE_CHANGED}, {0}};
THUNK(menu_slider, V(0, bool) = dio_menu_slider(V(1, DioApp *), V(2, const char *), v[3], V(4, float), V(5, float), V(6, float)))
static const ApiValue values_menu_slider[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"label", TYPE_TEXT}, {"value", TYPE_FLOAT, ROLE_CHANGED}, {"low", TYPE_FLOAT}, {"high", TYPE_FLOAT}, {"step", TYPE_FLOAT}, {0}};
THUNK(menu_confirm, V(0, bool) = dio_menu_confirm(V(1, DioApp *), V(2, const char *), V(3, const char *)))
static const ApiValue values_menu_confirm[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"label", TYPE_TEXT}, {"question", TYPE_TEXT, .optional = true}, {0}};
THUNK(menu_text, dio_menu_text(V(1, DioApp *), V(2, const char *)))
static const ApiValue values_menu_text[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"text", TYPE_TEXT}, {0}};
THUNK(menu_choice, V(0, bool) = dio_menu_choice(V(1, DioApp *), V(2, const char *), v[3], v[4], V(5, int)))
static const ApiValue values_menu_choice[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"label", TYPE_TEXT, .optional = true}, {"index", TYPE_INT, ROLE_CHANGED_INDEX}, {"names", TYPE_TEXT, ROLE_LIST}, {"count", TYPE_INT, ROLE_COUNT}, {0}};
THUNK(menu_language, V(0, bool) = dio_menu_language(V(1, DioApp *)))
THUNK(menu_binding, V(0, bool) = dio_menu_binding(V(1, DioApp *), V(2, const char *)))
THUNK(menu_end, V(0, bool) = dio_menu_end(V(1, DioApp *)))
THUNK(menu_area, V(0, DioRect) = dio_menu_area(V(1, DioApp *)))
THUNK(mover, V(0, DioMover) = dio_mover(V(1, DioVec3)))
static const ApiValue values_mover[] = {{"", TYPE_DIO_MOVER}, {"offset", TYPE_VEC3}, {0}};
THUNK(mover_set, V(0, bool) = dio_mover_set(V(1, DioWorld *), V(2, DioId), v[3], V(4, DioError *)))
static const ApiValue values_mover_set[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD, ROLE_OWNER}, {"object", TYPE_OBJECT}, {"mover", TYPE_DIO_MOVER}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(mover_get, V(0, bool) = dio_mover_get(V(1, const DioWorld *), V(2, DioId), v[3]))
static const ApiValue values_mover_get[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD, ROLE_OWNER}, {"object", TYPE_OBJECT}, {"mover", TYPE_DIO_MOVER, ROLE_OUT}, {0}};
THUNK(mover_clear, dio_mover_clear(V(1, DioWorld *), V(2, DioId)))
static const ApiValue values_mover_clear[] = {{"", TYPE_VOID}, {"world", TYPE_WORLD, ROLE_OWNER}, {"object", TYPE_OBJECT}, {0}};
THUNK(mover_stop, V(0, int) = dio_mover_stop(V(1, const DioWorld *), V(2, DioId)))
static const ApiValue values_mover_stop[] = {{"", TYPE_INT}, {"world", TYPE_WORLD, ROLE_OWNER}, {"object", TYPE_OBJECT}, {0}};
THUNK(mover_call, V(0, bool) = dio_mover_call(V(1, DioScene *), V(2, DioId), V(3, int)))
static const ApiValue values_mover_call[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"object", TYPE_OBJECT}, {"stop", TYPE_INT}, {0}};
THUNK(door_open, V(0, bool) = dio_door_open(V(1, DioScene *), V(2, DioCell), V(3, const DioEntity *)))
static const ApiValue values_door_open[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"cell", TYPE_DIO_CELL}, {"by", TYPE_ENTITY, .optional = true}, {0}};
THUNK(door_close, V(0, bool) = dio_door_close(V(1, DioScene *), V(2, DioCell)))
static const ApiValue values_door_close[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"cell", TYPE_DIO_CELL}, {0}};
THUNK(door_lock, V(0, bool) = dio_door_lock(V(1, DioScene *), V(2, DioCell), V(3, bool)))
static const ApiValue values_door_lock[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"cell", TYPE_DIO_CELL}, {"locked", TYPE_BOOL}, {0}};
THUNK(door_is_locked, V(0, bool) = dio_door_is_locked(V(1, const DioScene *), V(2, DioCell)))
THUNK(entity_use, V(0, bool) = dio_entity_use(V(1, DioEntity *)))
static const ApiValue values_entity_use[] = {{"", TYPE_BOOL}, {"entity", TYPE_ENTITY}, {0}};
THUNK(entity_give_key, V(0, bool) = dio_entity_give_key(V(1, DioEntity *), V(2, const char *)))
static const ApiValue values_entity_give_key[] = {{"", TYPE_BOOL}, {"entity", TYPE_ENTITY}, {"key", TYPE_TEXT}, {0}};
THUNK(entity_take_key, dio_entity_take_key(V(1, DioEntity *), V(2, const char *)))
static const ApiValue values_entity_take_key[] = {{"", TYPE_VOID}, {"entity", TYPE_ENTITY}, {"key", TYPE_TEXT}, {0}};
THUNK(entity_has_key, V(0, bool) = dio_entity_has_key(V(1, const DioEntity *), V(2, const char *)))
THUNK(scene_move_events, V(0, const DioMoveEvent *) = dio_scene_move_events(V(1, const DioScene *), v[2]))
static const ApiValue values_scene_move_events[] = {{"", TYPE_DIO_MOVE_EVENT, ROLE_LIST}, {"scene", TYPE_SCENE}, {"count", TYPE_INT, ROLE_RESULT_COUNT}, {0}};
THUNK(path_find, V(0, bool) = dio_path_find(V(1, DioScene *), v[2], V(3, DioVec3), V(4, DioVec3), v[5]))
static const ApiValue values_path_find[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"body", TYPE_DIO_BODY}, {"from", TYPE_VEC3}, {"to", TYPE_VEC3}, {"path", TYPE_DIO_PATH, ROLE_OUT}, {0}};
THUNK(entity_walk_to, V(0, bool) = dio_entity_walk_to(V(1, DioEntity *), V(2, DioVec3), V(3, float)))
static const ApiValue values_entity_walk_to[] = {{"", TYPE_BOOL}, {"entity", TYPE_ENTITY}, {"goal", TYPE_VEC3}, {"speed", TYPE_FLOAT}, {0}};
THUNK(entity_walking, V(0, bool) = dio_entity_walking(V(1, const DioEntity *)))
THUNK(entity_stop, dio_entity_stop(V(1, DioEntity *)))
static const ApiValue values_entity_stop[] = {{"", TYPE_VOID}, {"entity", TYPE_ENTITY}, {0}};
THUNK(entity_skip_walk, dio_entity_skip_walk(V(1, DioEntity *)))
THUNK(door_set_locked, V(0, bool) = dio_door_set_locked(V(1, DioScene *), V(2, int), V(3, int), V(4, bool)))
static const ApiValue values_door_set_locked[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"column", TYPE_INT}, {"row", TYPE_INT}, {"locked", TYPE_BOOL}, {0}};
THUNK(door_locked, V(0, bool) = dio_door_locked(V(1, const DioScene *), V(2, int), V(3, int)))
static const ApiValue values_door_locked[] = {{"", TYPE_BOOL}, {"scene", TYPE_SCENE}, {"column", TYPE_INT}, {"row", TYPE_INT}, {0}};
THUNK(world_sees, V(0, bool) = dio_world_sees(V(1, const DioWorld *), V(2, DioVec3), V(3, DioVec3)))
static const ApiValue values_world_sees[] = {{"", TYPE_BOOL}, {"world", TYPE_WORLD}, {"from", TYPE_VEC3}, {"to", TYPE_VEC3}, {0}};
THUNK(world_light_at, V(0, DioColor) = dio_world_light_at(V(1, const DioWorld *), V(2, DioVec3)))
static const ApiValue values_world_light_at[] = {{"", TYPE_COLOR}, {"world", TYPE_WORLD}, {"point", TYPE_VEC3}, {0}};
THUNK(world_ground, V(0, float) = dio_world_ground(V(1, const DioWorld *), V(2, DioVec3)))
static const ApiValue values_world_ground[] = {{"", TYPE_FLOAT}, {"world", TYPE_WORLD}, {"point", TYPE_VEC3}, {0}};
THUNK(walker, V(0, DioWalker) = dio_walker(V(1, DioEntity *)))
static const ApiValue values_walker[] = {{"", TYPE_DIO_WALKER}, {"entity", TYPE_ENTITY}, {0}};
THUNK(walker_update, dio_walker_update(V(1, DioApp *), v[2]))
static const ApiValue values_walker_update[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"walker", TYPE_DIO_WALKER, ROLE_CHANGED}, {0}};
THUNK(walker_camera, V(0, DioCamera) = dio_walker_camera(V(1, DioApp *), v[2]))
static const ApiValue values_walker_camera[] = {{"", TYPE_DIO_CAMERA}, {"app", TYPE_APP, ROLE_IMPLIED}, {"walker", TYPE_DIO_WALKER}, {0}};
THUNK(walker_move, V(0, bool) = dio_walker_move(V(1, DioApp *), v[2], V(3, float)))
static const ApiValue values_walker_move[] = {{"", TYPE_BOOL}, {"app", TYPE_APP, ROLE_IMPLIED}, {"walker", TYPE_DIO_WALKER, ROLE_CHANGED}, {"angle", TYPE_FLOAT}, {0}};
THUNK(rig, V(0, DioRig) = dio_rig(V(1, DioCamera)))
static const ApiValue values_rig[] = {{"", TYPE_DIO_RIG}, {"room", TYPE_DIO_CAMERA}, {0}};
THUNK(rig_update, dio_rig_update(V(1, DioApp *), v[2], V(3, const DioEntity *)))
static const ApiValue values_rig_update[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"rig", TYPE_DIO_RIG, ROLE_CHANGED}, {"follow", TYPE_ENTITY, .optional = true}, {0}};
THUNK(rig_camera, V(0, DioCamera) = dio_rig_camera(V(1, DioApp *), v[2]))
static const ApiValue values_rig_camera[] = {{"", TYPE_DIO_CAMERA}, {"app", TYPE_APP, ROLE_IMPLIED}, {"rig", TYPE_DIO_RIG}, {0}};
THUNK(player_update, dio_player_update(V(1, DioApp *), v[2]))
static const ApiValue values_player_update[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"player", TYPE_DIO_PLAYER, ROLE_CHANGED}, {0}};
THUNK(player_entity, V(0, DioEntity *) = dio_player_entity(v[1]))
static const ApiValue values_player_entity[] = {{"", TYPE_ENTITY}, {"player", TYPE_DIO_PLAYER}, {0}};
THUNK(player_camera, V(0, DioCamera) = dio_player_camera(V(1, DioApp *), v[2]))
static const ApiValue values_player_camera[] = {{"", TYPE_DIO_CAMERA}, {"app", TYPE_APP, ROLE_IMPLIED}, {"player", TYPE_DIO_PLAYER}, {0}};
THUNK(player_draw, dio_player_draw(V(1, DioApp *), v[2]))
static const ApiValue values_player_draw[] = {{"", TYPE_VOID}, {"app", TYPE_APP, ROLE_IMPLIED}, {"player", TYPE_DIO_PLAYER}, {0}};
THUNK(player_cut, dio_player_cut(v[1], V(2, DioView)))
static const ApiValue values_player_cut[] = {{"", TYPE_VOID}, {"player", TYPE_DIO_PLAYER, ROLE_CHANGED}, {"view", TYPE_DIO_VIEW}, {0}};
THUNK(text_style, V(0, DioTextStyle) = dio_text_style(V(1, DioFont *), V(2, int)))
static const ApiValue values_text_style[] = {{"", TYPE_DIO_TEXT_STYLE}, {"font", TYPE_FONT, .optional = true}, {"size", TYPE_INT, .optional = true, .fallback = 10}, {0}};
THUNK(draw_text, V(0, DioRect) = dio_draw_text(V(1, const DioImage *), v[5], V(3, int), V(4, int), V(2, const char *)))
static const ApiValue values_draw_text[] = {{"", TYPE_DIO_RECT}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"text", TYPE_TEXT}, {"x", TYPE_INT}, {"y", TYPE_INT}, {"style", TYPE_DIO_TEXT_STYLE, .optional = true}, {0}};
static const ApiValue values_draw_text_on[] = {{"", TYPE_DIO_RECT}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"text", TYPE_TEXT}, {"x", TYPE_INT}, {"y", TYPE_INT}, {"style", TYPE_DIO_TEXT_STYLE, .optional = true}, {0}};
THUNK(text_measure, V(0, DioRect) = dio_text_measure(v[2], V(1, const char *)))
static const ApiValue values_text_measure[] = {{"", TYPE_DIO_RECT}, {"text", TYPE_TEXT}, {"style", TYPE_DIO_TEXT_STYLE, .optional = true}, {0}};
THUNK(text_line_height, V(0, int) = dio_text_line_height(v[1]))
static const ApiValue values_text_line_height[] = {{"", TYPE_INT}, {"style", TYPE_DIO_TEXT_STYLE, .optional = true}, {0}};
THUNK(lua_game, dio_lua_game(V(1, Call *), v[2]))
static const ApiValue values_lua_game[] = {{"", TYPE_VOID}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"game", TYPE_LUA_GAME}, {0}};
THUNK(lua_state, V(0, LuaState) = dio_lua_state(V(1, Call *), V(2, const char *), v[3]))
static const ApiValue values_lua_state[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"name", TYPE_TEXT}, {"options", TYPE_DIO_STATE, .optional = true}, {0}};
THUNK(lua_app_scene, V(0, DioScene *) = dio_lua_app_scene(V(1, Call *), V(2, DioApp *), V(3, const char *)))
static const ApiValue values_lua_app_scene[] = {{"", TYPE_SCENE}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"level", TYPE_TEXT}, {0}};
THUNK(lua_free, dio_lua_free(V(1, Call *), V(2, LuaAny)))
static const ApiValue values_lua_free[] = {{"", TYPE_VOID}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"thing", TYPE_ANY}, {0}};
THUNK(lua_set, V(0, LuaAny) = dio_lua_set(V(1, Call *), V(2, LuaAny), V(3, LuaTable)))
static const ApiValue values_lua_set[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"handle", TYPE_ANY}, {"fields", TYPE_TABLE}, {0}};
THUNK(lua_read_file, V(0, LuaText) = dio_lua_read_file(V(1, Call *), V(2, DioApp *), V(3, const char *)))
static const ApiValue values_lua_read_file[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {0}};
THUNK(lua_app_canvas, V(0, LuaImage) = dio_lua_app_canvas(V(1, Call *)))
static const ApiValue values_lua_app_canvas[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {0}};
THUNK(lua_app_frame, V(0, LuaImage) = dio_lua_app_frame(V(1, Call *)))
THUNK(lua_app_play, V(0, DioVoice) = dio_lua_app_play(V(1, Call *), V(2, DioApp *), V(3, const char *), v[4]))
static const ApiValue values_lua_app_play[] = {{"", TYPE_VOICE}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {"options", TYPE_DIO_PLAY_OPTIONS, .optional = true}, {0}};
THUNK(lua_entity, V(0, LuaType) = dio_lua_entity(V(1, Call *), V(2, const char *)))
static const ApiValue values_lua_entity[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"name", TYPE_TEXT}, {0}};
THUNK(lua_entity_spawn, V(0, LuaEntity) = dio_lua_entity_spawn(V(1, Call *), V(2, DioScene *), V(3, const char *), V(4, DioVec3), V(5, LuaTable)))
static const ApiValue values_lua_entity_spawn[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"scene", TYPE_SCENE}, {"type", TYPE_TEXT, .optional = true}, {"position", TYPE_VEC3}, {"fields", TYPE_TABLE, .optional = true}, {0}};
THUNK(lua_entity_remove, dio_lua_entity_remove(V(1, Call *), V(2, DioEntity *)))
static const ApiValue values_lua_entity_remove[] = {{"", TYPE_VOID}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"entity", TYPE_ENTITY}, {0}};
THUNK(lua_entities, V(0, LuaEntities) = dio_lua_entities(V(1, Call *), V(2, const DioScene *), V(3, const char *)))
static const ApiValue values_lua_entities[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"scene", TYPE_SCENE}, {"type", TYPE_TEXT, .optional = true}, {0}};
THUNK(lua_entity_after, V(0, DioTimerId) = dio_lua_entity_after(V(1, Call *), V(2, DioEntity *), V(3, float), V(4, LuaCallback)))
static const ApiValue values_lua_entity_after[] = {{"", TYPE_TIMER}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"entity", TYPE_ENTITY}, {"seconds", TYPE_FLOAT}, {"ring", TYPE_CALLBACK}, {0}};
THUNK(lua_entity_every, V(0, DioTimerId) = dio_lua_entity_every(V(1, Call *), V(2, DioEntity *), V(3, float), V(4, LuaCallback)))
THUNK(lua_entity_playing, V(0, bool) = dio_lua_entity_playing(V(1, const DioEntity *)))
THUNK(lua_timer_after, V(0, DioTimerId) = dio_lua_timer_after(V(1, Call *), V(2, DioScene *), V(3, float), V(4, LuaCallback)))
static const ApiValue values_lua_timer_after[] = {{"", TYPE_TIMER}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"scene", TYPE_SCENE}, {"seconds", TYPE_FLOAT}, {"ring", TYPE_CALLBACK}, {0}};
THUNK(lua_timer_every, V(0, DioTimerId) = dio_lua_timer_every(V(1, Call *), V(2, DioScene *), V(3, float), V(4, LuaCallback)))
THUNK(lua_scene_colliders, V(0, LuaColliders) = dio_lua_scene_colliders(V(1, Call *), V(2, DioScene *), V(3, DioBounds)))
static const ApiValue values_lua_scene_colliders[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"scene", TYPE_SCENE}, {"area", TYPE_DIO_BOUNDS}, {0}};
THUNK(lua_objects, V(0, LuaObjects) = dio_lua_objects(V(1, Call *), V(2, const DioWorld *), V(3, DioKind)))
static const ApiValue values_lua_objects[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"kind", TYPE_DIO_KIND}, {0}};
THUNK(lua_cells_set, dio_lua_cells_set(V(1, Call *), V(2, DioWorld *), V(3, DioLayer), V(4, DioRect), v[5], V(6, int)))
static const ApiValue values_lua_cells_set[] = {{"", TYPE_VOID}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"layer", TYPE_DIO_LAYER}, {"area", TYPE_DIO_RECT}, {"tiles", TYPE_OBJECT, ROLE_LIST}, {"count", TYPE_INT, ROLE_COUNT}, {0}};
THUNK(lua_storey_set_cells, dio_lua_storey_set_cells(V(1, Call *), V(2, DioWorld *), V(3, int), V(4, DioLayer), V(5, DioRect), v[6], V(7, int)))
static const ApiValue values_lua_storey_set_cells[] = {{"", TYPE_VOID}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"storey", TYPE_INT}, {"layer", TYPE_DIO_LAYER}, {"area", TYPE_DIO_RECT}, {"tiles", TYPE_OBJECT, ROLE_LIST}, {"count", TYPE_INT, ROLE_COUNT}, {0}};
THUNK(lua_player_start, V(0, DioPlayer) = dio_lua_player_start(V(1, Call *), V(2, DioApp *), V(3, LuaPlace)))
static const ApiValue values_lua_player_start[] = {{"", TYPE_DIO_PLAYER}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"where", TYPE_ANY}, {0}};
THUNK(lua_image_load, V(0, DioImage *) = dio_lua_image_load(V(1, DioApp *), V(2, const char *), V(3, DioError *)))
static const ApiValue values_lua_image_load[] = {{"", TYPE_IMAGE, ROLE_MADE}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(lua_image_crop, V(0, LuaImage) = dio_lua_image_crop(V(1, Call *), V(2, LuaImage), V(3, DioRect)))
static const ApiValue values_lua_image_crop[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"image", TYPE_ANY}, {"area", TYPE_DIO_RECT}, {0}};
THUNK(lua_image_get_pixel, V(0, DioColor) = dio_lua_image_get_pixel(V(1, const DioImage *), V(2, int), V(3, int)))
static const ApiValue values_lua_image_get_pixel[] = {{"", TYPE_COLOR}, {"image", TYPE_IMAGE}, {"x", TYPE_INT}, {"y", TYPE_INT}, {0}};
THUNK(lua_image_set_pixel, dio_lua_image_set_pixel(V(1, DioImage *), V(2, int), V(3, int), V(4, DioColor)))
static const ApiValue values_lua_image_set_pixel[] = {{"", TYPE_VOID}, {"image", TYPE_IMAGE, ROLE_TARGET}, {"x", TYPE_INT}, {"y", TYPE_INT}, {"color", TYPE_COLOR}, {0}};
THUNK(lua_draw_sheet, dio_lua_draw_sheet(V(1, const DioImage *), V(2, const DioSheet *), V(3, int), V(4, int), V(5, int), V(6, float), V(7, float), V(8, DioColor)))
static const ApiValue values_lua_draw_sheet[] = {{"", TYPE_VOID}, {"target", TYPE_CANVAS, ROLE_IMPLIED}, {"sheet", TYPE_SHEET}, {"frame", TYPE_INT}, {"x", TYPE_INT}, {"y", TYPE_INT}, {"scale", TYPE_FLOAT, .optional = true, .fallback = 1}, {"turn", TYPE_FLOAT, .optional = true}, {"tint", TYPE_COLOR, .optional = true, .fallback = DIO_WHITE}, {0}};
static const ApiValue values_lua_draw_sheet_on[] = {{"", TYPE_VOID}, {"target", TYPE_IMAGE, ROLE_TARGET}, {"sheet", TYPE_SHEET}, {"frame", TYPE_INT}, {"x", TYPE_INT}, {"y", TYPE_INT}, {"scale", TYPE_FLOAT, .optional = true, .fallback = 1}, {"turn", TYPE_FLOAT, .optional = true}, {"tint", TYPE_COLOR, .optional = true, .fallback = DIO_WHITE}, {0}};
THUNK(lua_render, V(0, bool) = dio_lua_render(V(1, DioRenderer *), V(2, const DioWorld *), v[3], V(4, DioImage *), V(5, DioError *)))
static const ApiValue values_lua_render[] = {{"", TYPE_BOOL}, {"renderer", TYPE_RENDERER, ROLE_IMPLIED}, {"world", TYPE_WORLD}, {"camera", TYPE_DIO_CAMERA}, {"image", TYPE_IMAGE, ROLE_TARGET}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(lua_sound_create, V(0, bool) = dio_lua_sound_create(V(1, Call *), V(2, DioMixer *), V(3, const char *), v[4], V(5, int), V(6, int), V(7, int), V(8, DioError *)))
static const ApiValue values_lua_sound_create[] = {{"", TYPE_BOOL}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"mixer", TYPE_MIXER, ROLE_IMPLIED}, {"name", TYPE_TEXT}, {"samples", TYPE_FLOAT, ROLE_LIST}, {"count", TYPE_INT, ROLE_COUNT}, {"channels", TYPE_INT, .optional = true, .fallback = 1}, {"rate", TYPE_INT, .optional = true, .fallback = 48000}, {"error", TYPE_ERROR, ROLE_IMPLIED}, {0}};
THUNK(lua_sound_seconds, V(0, float) = dio_lua_sound_seconds(V(1, Call *), V(2, DioApp *), V(3, const char *)))
static const ApiValue values_lua_sound_seconds[] = {{"", TYPE_FLOAT}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"path", TYPE_TEXT}, {0}};
THUNK(lua_input_edit_text, V(0, LuaText) = dio_lua_input_edit_text(V(1, Call *), V(2, const DioApp *), V(3, const char *), V(4, int)))
static const ApiValue values_lua_input_edit_text[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"text", TYPE_TEXT}, {"limit", TYPE_INT}, {0}};
THUNK(lua_random_stream, V(0, DioRandom) = dio_lua_random_stream(V(1, int64_t)))
static const ApiValue values_lua_random_stream[] = {{"", TYPE_DIO_RANDOM}, {"seed", TYPE_LONG}, {0}};
THUNK(lua_store_load, V(0, LuaStore) = dio_lua_store_load(V(1, Call *), V(2, DioApp *), V(3, const char *), V(4, int)))
static const ApiValue values_lua_store_load[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"name", TYPE_TEXT}, {"version", TYPE_INT, .optional = true, .fallback = 1}, {0}};
THUNK(lua_store_save, V(0, LuaOutcome) = dio_lua_store_save(V(1, Call *), V(2, DioApp *), V(3, const char *), V(4, LuaTable), V(5, int)))
static const ApiValue values_lua_store_save[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"name", TYPE_TEXT}, {"values", TYPE_TABLE}, {"version", TYPE_INT, .optional = true, .fallback = 1}, {0}};
THUNK(lua_adventure_save, V(0, LuaTable) = dio_lua_adventure_save(V(1, Call *), V(2, const DioAdventure *)))
static const ApiValue values_lua_adventure_save[] = {{"", TYPE_TABLE}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"adventure", TYPE_ADVENTURE}, {0}};
THUNK(lua_adventure_restore, dio_lua_adventure_restore(V(1, Call *), V(2, DioAdventure *), V(3, LuaTable)))
static const ApiValue values_lua_adventure_restore[] = {{"", TYPE_VOID}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"adventure", TYPE_ADVENTURE}, {"saved", TYPE_TABLE}, {0}};
THUNK(lua_translatef, V(0, LuaText) = dio_lua_translatef(V(1, Call *), V(2, DioApp *), V(3, const char *), V(4, LuaRest)))
static const ApiValue values_lua_translatef[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"format", TYPE_TEXT}, {"values", TYPE_REST}, {0}};
THUNK(lua_translate_pluralf, V(0, LuaText) = dio_lua_translate_pluralf(V(1, Call *), V(2, DioApp *), V(3, const char *), V(4, const char *), V(5, int), V(6, LuaRest)))
static const ApiValue values_lua_translate_pluralf[] = {{"", TYPE_ANY}, {"call", TYPE_CALL, ROLE_IMPLIED}, {"app", TYPE_APP, ROLE_IMPLIED}, {"one", TYPE_TEXT}, {"many", TYPE_TEXT}, {"count", TYPE_INT}, {"values", TYPE_REST}, {0}};
THUNK(lua_text, V(0, const char *) = dio_lua_text(V(1, const char *)))
static const ApiValue values_lua_text[] = {{"", TYPE_TEXT}, {"text", TYPE_TEXT}, {0}};
static const ApiValue dio_action_fields[] = {
    {"name", TYPE_TEXT, .offset = offsetof(DioAction, name)},
    {"label", TYPE_TEXT, .offset = offsetof(DioAction, label)},
    {"controls", TYPE_DIO_CONTROL, .offset = offsetof(DioAction, controls), .length = DIO_MAX_BINDINGS},
    {0}};
static const ApiConstant dio_adventure_mode_choices[] = {{"free", DIO_ADVENTURE_FREE}, {"walking", DIO_ADVENTURE_WALKING}, {"sequence", DIO_ADVENTURE_SEQUENCE}, {"choosing", DIO_ADVENTURE_CHOOSING}, {"ended", DIO_ADVENTURE_ENDED}, {0}};
static const ApiValue dio_adventure_style_fields[] = {
    {"text", TYPE_COLOR, .offset = offsetof(DioAdventureStyle, text)},
    {"accent", TYPE_COLOR, .offset = offsetof(DioAdventureStyle, accent)},
    {"panel", TYPE_COLOR, .offset = offsetof(DioAdventureStyle, panel)},
    {"edge", TYPE_COLOR, .offset = offsetof(DioAdventureStyle, edge)},
    {"walk_speed", TYPE_FLOAT, .offset = offsetof(DioAdventureStyle, walk_speed)},
    {"eye_height", TYPE_FLOAT, .offset = offsetof(DioAdventureStyle, eye_height)},
    {"text_speed", TYPE_FLOAT, .offset = offsetof(DioAdventureStyle, text_speed)},
    {"hint_seconds", TYPE_FLOAT, .offset = offsetof(DioAdventureStyle, hint_seconds)},
    {0}};
static const ApiConstant dio_align_choices[] = {{"left", DIO_ALIGN_LEFT}, {"center", DIO_ALIGN_CENTER}, {"right", DIO_ALIGN_RIGHT}, {0}};
static const ApiConstant dio_anchor_choices[] = {{"top", DIO_ANCHOR_TOP}, {"middle", DIO_ANCHOR_MIDDLE}, {"bottom", DIO_ANCHOR_BOTTOM}, {0}};
static const ApiValue dio_animation_step_fields[] = {
    {"frame", TYPE_INT, .offset = offsetof(DioAnimationStep, frame)},
    {"seconds", TYPE_FLOAT, .offset = offsetof(DioAnimationStep, seconds)},
    {0}};
static const ApiValue dio_blit_fields[] = {
    {"image", TYPE_IMAGE, .offset = offsetof(DioBlit, image)},
    {"from", TYPE_DIO_RECT, .offset = offsetof(DioBlit, from)},
    {"to", TYPE_DIO_RECT, .offset = offsetof(DioBlit, to)},
    {"tint", TYPE_COLOR, .offset = offsetof(DioBlit, tint)},
    {"flip_x", TYPE_BOOL, .offset = offsetof(DioBlit, flip_x)},
    {"flip_y", TYPE_BOOL, .offset = offsetof(DioBlit, flip_y)},
    {0}};
THUNK(blit, V(0, DioBlit) = dio_blit(V(1, const DioImage *), V(2, DioRect)))
static const ApiValue values_blit[] = {{"", TYPE_DIO_BLIT}, {"image", TYPE_IMAGE}, {"to", TYPE_DIO_RECT}, {0}};
static const ApiValue dio_body_fields[] = {
    {"radius", TYPE_FLOAT, .offset = offsetof(DioBody, radius)},
    {"height", TYPE_FLOAT, .offset = offsetof(DioBody, height)},
    {"layers", TYPE_BITS, .offset = offsetof(DioBody, layers)},
    {"mask", TYPE_BITS, .offset = offsetof(DioBody, mask)},
    {"gravity", TYPE_FLOAT, .offset = offsetof(DioBody, gravity)},
    {"bounce", TYPE_FLOAT, .offset = offsetof(DioBody, bounce)},
    {"friction", TYPE_FLOAT, .offset = offsetof(DioBody, friction)},
    {"step_height", TYPE_FLOAT, .offset = offsetof(DioBody, step_height)},
    {"max_drop", TYPE_FLOAT, .offset = offsetof(DioBody, max_drop)},
    {"fixed", TYPE_BOOL, .offset = offsetof(DioBody, fixed)},
    {"opens_doors", TYPE_BOOL, .offset = offsetof(DioBody, opens_doors)},
    {"trigger", TYPE_BOOL, .offset = offsetof(DioBody, trigger)},
    {"box", TYPE_VEC2, .offset = offsetof(DioBody, box)},
    {"max_slope", TYPE_FLOAT, .offset = offsetof(DioBody, max_slope)},
    {"keys", TYPE_BITS, .offset = offsetof(DioBody, keys)},
    {0}};
static const ApiValue dio_bounds_fields[] = {
    {"low", TYPE_VEC3, .offset = offsetof(DioBounds, low)},
    {"high", TYPE_VEC3, .offset = offsetof(DioBounds, high)},
    {0}};
static const ApiValue dio_burst_fields[] = {
    {"sprite", TYPE_DIO_SPRITE, ROLE_INLINE, .offset = offsetof(DioBurst, sprite)},
    {"animation", TYPE_TEXT, .offset = offsetof(DioBurst, animation)},
    {"count", TYPE_INT, .offset = offsetof(DioBurst, count)},
    {"radius", TYPE_FLOAT, .offset = offsetof(DioBurst, radius)},
    {"velocity", TYPE_VEC3, .offset = offsetof(DioBurst, velocity)},
    {"spread", TYPE_FLOAT, .offset = offsetof(DioBurst, spread)},
    {"gravity", TYPE_FLOAT, .offset = offsetof(DioBurst, gravity)},
    {"drag", TYPE_FLOAT, .offset = offsetof(DioBurst, drag)},
    {"seconds", TYPE_FLOAT, .offset = offsetof(DioBurst, seconds)},
    {"end_scale", TYPE_FLOAT, .offset = offsetof(DioBurst, end_scale)},
    {"end_opacity", TYPE_FLOAT, .offset = offsetof(DioBurst, end_opacity)},
    {"collides", TYPE_BOOL, .offset = offsetof(DioBurst, collides)},
    {0}};
static const ApiValue dio_camera_fields[] = {
    {"view", TYPE_DIO_VIEW, .offset = offsetof(DioCamera, view)},
    {"position", TYPE_VEC3, .offset = offsetof(DioCamera, position)},
    {"angle", TYPE_FLOAT, .offset = offsetof(DioCamera, angle)},
    {"fov", TYPE_FLOAT, .offset = offsetof(DioCamera, fov)},
    {"pitch", TYPE_FLOAT, .offset = offsetof(DioCamera, pitch)},
    {"zoom", TYPE_FLOAT, .offset = offsetof(DioCamera, zoom)},
    {"squash", TYPE_FLOAT, .offset = offsetof(DioCamera, squash)},
    {"perspective", TYPE_FLOAT, .offset = offsetof(DioCamera, perspective)},
    {"snap", TYPE_BOOL, .offset = offsetof(DioCamera, snap)},
    {"warp", TYPE_DIO_WARP, .offset = offsetof(DioCamera, warp)},
    {"follow", TYPE_OBJECT, .offset = offsetof(DioCamera, follow)},
    {"outlined", TYPE_OBJECT, .offset = offsetof(DioCamera, outlined)},
    {"outline_color", TYPE_COLOR, .offset = offsetof(DioCamera, outline_color)},
    {"outline_width", TYPE_INT, .offset = offsetof(DioCamera, outline_width)},
    {"explored_only", TYPE_BOOL, .offset = offsetof(DioCamera, explored_only)},
    {"storey", TYPE_INT, .offset = offsetof(DioCamera, storey)},
    {0}};
static const ApiValue dio_cell_fields[] = {
    {"column", TYPE_INT, .offset = offsetof(DioCell, column)},
    {"row", TYPE_INT, .offset = offsetof(DioCell, row)},
    {"storey", TYPE_INT, .offset = offsetof(DioCell, storey)},
    {0}};
static const ApiValue dio_collider_fields[] = {
    {"center", TYPE_VEC2, .offset = offsetof(DioCollider, center)},
    {"half_size", TYPE_VEC2, .offset = offsetof(DioCollider, half_size)},
    {"axis", TYPE_VEC2, .offset = offsetof(DioCollider, axis)},
    {"radius", TYPE_FLOAT, .offset = offsetof(DioCollider, radius)},
    {"bottom", TYPE_FLOAT, .offset = offsetof(DioCollider, bottom)},
    {"top", TYPE_FLOAT, .offset = offsetof(DioCollider, top)},
    {"object", TYPE_OBJECT, .offset = offsetof(DioCollider, object)},
    {"entity", TYPE_ENTITY, .offset = offsetof(DioCollider, entity)},
    {"slope", TYPE_VEC2, .offset = offsetof(DioCollider, slope)},
    {"thin", TYPE_BOOL, .offset = offsetof(DioCollider, thin)},
    {0}};
static const ApiConstant dio_control_choices[] = {{"none", DIO_NO_CONTROL}, {"a", DIO_KEY_A}, {"b", DIO_KEY_B}, {"c", DIO_KEY_C}, {"d", DIO_KEY_D}, {"e", DIO_KEY_E}, {"f", DIO_KEY_F}, {"g", DIO_KEY_G}, {"h", DIO_KEY_H}, {"i", DIO_KEY_I}, {"j", DIO_KEY_J}, {"k", DIO_KEY_K}, {"l", DIO_KEY_L}, {"m", DIO_KEY_M}, {"n", DIO_KEY_N}, {"o", DIO_KEY_O}, {"p", DIO_KEY_P}, {"q", DIO_KEY_Q}, {"r", DIO_KEY_R}, {"s", DIO_KEY_S}, {"t", DIO_KEY_T}, {"u", DIO_KEY_U}, {"v", DIO_KEY_V}, {"w", DIO_KEY_W}, {"x", DIO_KEY_X}, {"y", DIO_KEY_Y}, {"z", DIO_KEY_Z}, {"1", DIO_KEY_1}, {"2", DIO_KEY_2}, {"3", DIO_KEY_3}, {"4", DIO_KEY_4}, {"5", DIO_KEY_5}, {"6", DIO_KEY_6}, {"7", DIO_KEY_7}, {"8", DIO_KEY_8}, {"9", DIO_KEY_9}, {"0", DIO_KEY_0}, {"enter", DIO_KEY_ENTER}, {"escape", DIO_KEY_ESCAPE}, {"backspace", DIO_KEY_BACKSPACE}, {"tab", DIO_KEY_TAB}, {"space", DIO_KEY_SPACE}, {"minus", DIO_KEY_MINUS}, {"equals", DIO_KEY_EQUALS}, {"left_bracket", DIO_KEY_LEFT_BRACKET}, {"right_bracket", DIO_KEY_RIGHT_BRACKET}, {"backslash", DIO_KEY_BACKSLASH}, {"semicolon", DIO_KEY_SEMICOLON}, {"apostrophe", DIO_KEY_APOSTROPHE}, {"grave", DIO_KEY_GRAVE}, {"comma", DIO_KEY_COMMA}, {"period", DIO_KEY_PERIOD}, {"slash", DIO_KEY_SLASH}, {"caps_lock", DIO_KEY_CAPS_LOCK}, {"f1", DIO_KEY_F1}, {"f2", DIO_KEY_F2}, {"f3", DIO_KEY_F3}, {"f4", DIO_KEY_F4}, {"f5", DIO_KEY_F5}, {"f6", DIO_KEY_F6}, {"f7", DIO_KEY_F7}, {"f8", DIO_KEY_F8}, {"f9", DIO_KEY_F9}, {"f10", DIO_KEY_F10}, {"f11", DIO_KEY_F11}, {"f12", DIO_KEY_F12}, {"print_screen", DIO_KEY_PRINT_SCREEN}, {"scroll_lock", DIO_KEY_SCROLL_LOCK}, {"pause", DIO_KEY_PAUSE}, {"insert", DIO_KEY_INSERT}, {"home", DIO_KEY_HOME}, {"page_up", DIO_KEY_PAGE_UP}, {"delete", DIO_KEY_DELETE}, {"end", DIO_KEY_END}, {"page_down", DIO_KEY_PAGE_DOWN}, {"right", DIO_KEY_RIGHT}, {"left", DIO_KEY_LEFT}, {"down", DIO_KEY_DOWN}, {"up", DIO_KEY_UP}, {"num_lock", DIO_KEY_NUM_LOCK}, {"keypad_divide", DIO_KEY_KEYPAD_DIVIDE}, {"keypad_multiply", DIO_KEY_KEYPAD_MULTIPLY}, {"keypad_minus", DIO_KEY_KEYPAD_MINUS}, {"keypad_plus", DIO_KEY_KEYPAD_PLUS}, {"keypad_enter", DIO_KEY_KEYPAD_ENTER}, {"keypad_1", DIO_KEY_KEYPAD_1}, {"keypad_2", DIO_KEY_KEYPAD_2}, {"keypad_3", DIO_KEY_KEYPAD_3}, {"keypad_4", DIO_KEY_KEYPAD_4}, {"keypad_5", DIO_KEY_KEYPAD_5}, {"keypad_6", DIO_KEY_KEYPAD_6}, {"keypad_7", DIO_KEY_KEYPAD_7}, {"keypad_8", DIO_KEY_KEYPAD_8}, {"keypad_9", DIO_KEY_KEYPAD_9}, {"keypad_0", DIO_KEY_KEYPAD_0}, {"keypad_period", DIO_KEY_KEYPAD_PERIOD}, {"left_ctrl", DIO_KEY_LEFT_CTRL}, {"left_shift", DIO_KEY_LEFT_SHIFT}, {"left_alt", DIO_KEY_LEFT_ALT}, {"right_ctrl", DIO_KEY_RIGHT_CTRL}, {"right_shift", DIO_KEY_RIGHT_SHIFT}, {"right_alt", DIO_KEY_RIGHT_ALT}, {"mouse_left", DIO_MOUSE_LEFT}, {"mouse_middle", DIO_MOUSE_MIDDLE}, {"mouse_right", DIO_MOUSE_RIGHT}, {"mouse_back", DIO_MOUSE_BACK}, {"mouse_forward", DIO_MOUSE_FORWARD}, {"wheel_up", DIO_WHEEL_UP}, {"wheel_down", DIO_WHEEL_DOWN}, {"pad_a", DIO_PAD_A}, {"pad_b", DIO_PAD_B}, {"pad_x", DIO_PAD_X}, {"pad_y", DIO_PAD_Y}, {"pad_back", DIO_PAD_BACK}, {"pad_guide", DIO_PAD_GUIDE}, {"pad_start", DIO_PAD_START}, {"pad_left_stick", DIO_PAD_LEFT_STICK}, {"pad_right_stick", DIO_PAD_RIGHT_STICK}, {"pad_left_bumper", DIO_PAD_LEFT_BUMPER}, {"pad_right_bumper", DIO_PAD_RIGHT_BUMPER}, {"pad_up", DIO_PAD_UP}, {"pad_down", DIO_PAD_DOWN}, {"pad_left", DIO_PAD_LEFT}, {"pad_right", DIO_PAD_RIGHT}, {"pad_left_stick_left", DIO_PAD_LEFT_STICK_LEFT}, {"pad_left_stick_right", DIO_PAD_LEFT_STICK_RIGHT}, {"pad_left_stick_up", DIO_PAD_LEFT_STICK_UP}, {"pad_left_stick_down", DIO_PAD_LEFT_STICK_DOWN}, {"pad_right_stick_left", DIO_PAD_RIGHT_STICK_LEFT}, {"pad_right_stick_right", DIO_PAD_RIGHT_STICK_RIGHT}, {"pad_right_stick_up", DIO_PAD_RIGHT_STICK_UP}, {"pad_right_stick_down", DIO_PAD_RIGHT_STICK_DOWN}, {"pad_left_trigger", DIO_PAD_LEFT_TRIGGER}, {"pad_right_trigger", DIO_PAD_RIGHT_TRIGGER}, {0}};
static const ApiValue dio_device_fields[] = {
    {"scale", TYPE_FLOAT, .offset = offsetof(DioDevice, scale)},
    {"touch", TYPE_BOOL, .offset = offsetof(DioDevice, touch)},
    {"keyboard", TYPE_BOOL, .offset = offsetof(DioDevice, keyboard)},
    {"gamepad", TYPE_BOOL, .offset = offsetof(DioDevice, gamepad)},
    {"can_quit", TYPE_BOOL, .offset = offsetof(DioDevice, can_quit)},
    {"can_fullscreen", TYPE_BOOL, .offset = offsetof(DioDevice, can_fullscreen)},
    {0}};
static const ApiValue dio_door_fields[] = {
    {"motion", TYPE_DIO_DOOR_MOTION, .offset = offsetof(DioDoor, motion)},
    {"side", TYPE_DIO_DOOR_SIDE, .offset = offsetof(DioDoor, side)},
    {"reversed", TYPE_BOOL, .offset = offsetof(DioDoor, reversed)},
    {"start", TYPE_DIO_START, .offset = offsetof(DioDoor, start)},
    {"seconds", TYPE_FLOAT, .offset = offsetof(DioDoor, seconds)},
    {"wait", TYPE_FLOAT, .offset = offsetof(DioDoor, wait)},
    {"key", TYPE_TEXT, .offset = offsetof(DioDoor, key)},
    {"open_sound", TYPE_TEXT, .offset = offsetof(DioDoor, open_sound)},
    {"close_sound", TYPE_TEXT, .offset = offsetof(DioDoor, close_sound)},
    {"locked_sound", TYPE_TEXT, .offset = offsetof(DioDoor, locked_sound)},
    {0}};
static const ApiConstant dio_door_motion_choices[] = {{"slide", DIO_DOOR_SLIDE}, {"rise", DIO_DOOR_RISE}, {"swing", DIO_DOOR_SWING}, {0}};
static const ApiConstant dio_door_side_choices[] = {{"west_or_north", DIO_DOOR_WEST_OR_NORTH}, {"east_or_south", DIO_DOOR_EAST_OR_SOUTH}, {"both", DIO_DOOR_BOTH}, {0}};
static const ApiConstant dio_ease_choices[] = {{"linear", DIO_EASE_LINEAR}, {"in", DIO_EASE_IN}, {"out", DIO_EASE_OUT}, {"in_out", DIO_EASE_IN_OUT}, {"back", DIO_EASE_BACK}, {"elastic", DIO_EASE_ELASTIC}, {"bounce", DIO_EASE_BOUNCE}, {0}};
static const ApiValue dio_entity_fields[] = {
    {"velocity", TYPE_VEC3, .offset = offsetof(DioEntity, velocity)},
    {"angle", TYPE_FLOAT, .offset = offsetof(DioEntity, angle)},
    {"body", TYPE_DIO_BODY, .offset = offsetof(DioEntity, body)},
    {"position", TYPE_VEC3, .offset = offsetof(DioEntity, position)},
    {"on_ground", TYPE_BOOL, ROLE_READ_ONLY, .offset = offsetof(DioEntity, on_ground)},
    {"removed", TYPE_BOOL, ROLE_READ_ONLY, .offset = offsetof(DioEntity, removed)},
    {"object", TYPE_OBJECT, ROLE_READ_ONLY, .offset = offsetof(DioEntity, object)},
    {"scene", TYPE_SCENE, ROLE_READ_ONLY, .offset = offsetof(DioEntity, scene)},
    {"name", TYPE_TEXT, ROLE_READ_ONLY, .offset = offsetof(DioEntity, name)},
    {0}};
static const ApiValue dio_filter_fields[] = {
    {"mask", TYPE_BITS, .offset = offsetof(DioFilter, mask)},
    {"ignore", TYPE_ENTITY, .offset = offsetof(DioFilter, ignore)},
    {"type", TYPE_TEXT, .offset = offsetof(DioFilter, type)},
    {"triggers", TYPE_BOOL, .offset = offsetof(DioFilter, triggers)},
    {0}};
static const ApiValue dio_font_layout_fields[] = {
    {"characters", TYPE_TEXT, .offset = offsetof(DioFontLayout, characters)},
    {"glyph_width", TYPE_INT, .offset = offsetof(DioFontLayout, glyph_width)},
    {"glyph_height", TYPE_INT, .offset = offsetof(DioFontLayout, glyph_height)},
    {"spacing", TYPE_INT, .offset = offsetof(DioFontLayout, spacing)},
    {0}};
static const ApiValue dio_hit_fields[] = {
    {"entity", TYPE_ENTITY, .offset = offsetof(DioHit, entity)},
    {"object", TYPE_OBJECT, .offset = offsetof(DioHit, object)},
    {"column", TYPE_INT, .offset = offsetof(DioHit, column)},
    {"row", TYPE_INT, .offset = offsetof(DioHit, row)},
    {"point", TYPE_VEC3, .offset = offsetof(DioHit, point)},
    {"normal", TYPE_VEC3, .offset = offsetof(DioHit, normal)},
    {"speed", TYPE_FLOAT, .offset = offsetof(DioHit, speed)},
    {"distance", TYPE_FLOAT, .offset = offsetof(DioHit, distance)},
    {"storey", TYPE_INT, .offset = offsetof(DioHit, storey)},
    {"crushed", TYPE_BOOL, .offset = offsetof(DioHit, crushed)},
    {0}};
static const ApiValue dio_image_fields[] = {
    {"width", TYPE_INT, ROLE_READ_ONLY, .offset = offsetof(DioImage, width)},
    {"height", TYPE_INT, ROLE_READ_ONLY, .offset = offsetof(DioImage, height)},
    {0}};
static const ApiConstant dio_kind_choices[] = {{"none", DIO_KIND_NONE}, {"tile", DIO_KIND_TILE}, {"shape", DIO_KIND_SHAPE}, {"sprite", DIO_KIND_SPRITE}, {"light", DIO_KIND_LIGHT}, {"prop", DIO_KIND_PROP}, {0}};
static const ApiConstant dio_layer_choices[] = {{"wall", DIO_LAYER_WALL}, {"floor", DIO_LAYER_FLOOR}, {"ceiling", DIO_LAYER_CEILING}, {0}};
static const ApiValue dio_light_fields[] = {
    {"position", TYPE_VEC3, .offset = offsetof(DioLight, position)},
    {"angle", TYPE_FLOAT, .offset = offsetof(DioLight, angle)},
    {"color", TYPE_COLOR, .offset = offsetof(DioLight, color)},
    {"radius", TYPE_FLOAT, .offset = offsetof(DioLight, radius)},
    {"intensity", TYPE_FLOAT, .offset = offsetof(DioLight, intensity)},
    {"flicker", TYPE_FLOAT, .offset = offsetof(DioLight, flicker)},
    {"cone", TYPE_FLOAT, .offset = offsetof(DioLight, cone)},
    {"softness", TYPE_FLOAT, .offset = offsetof(DioLight, softness)},
    {"pitch", TYPE_FLOAT, .offset = offsetof(DioLight, pitch)},
    {"casts_shadow", TYPE_BOOL, .offset = offsetof(DioLight, casts_shadow)},
    {"on_camera", TYPE_BOOL, .offset = offsetof(DioLight, on_camera)},
    {0}};
static const ApiValue dio_map_view_fields[] = {
    {"position", TYPE_VEC3, .offset = offsetof(DioMapView, position)},
    {"angle", TYPE_FLOAT, .offset = offsetof(DioMapView, angle)},
    {"zoom", TYPE_FLOAT, .offset = offsetof(DioMapView, zoom)},
    {"turns", TYPE_BOOL, .offset = offsetof(DioMapView, turns)},
    {"floor", TYPE_COLOR, .offset = offsetof(DioMapView, floor)},
    {"wall", TYPE_COLOR, .offset = offsetof(DioMapView, wall)},
    {"step", TYPE_COLOR, .offset = offsetof(DioMapView, step)},
    {"door", TYPE_COLOR, .offset = offsetof(DioMapView, door)},
    {"locked_door", TYPE_COLOR, .offset = offsetof(DioMapView, locked_door)},
    {"arrow", TYPE_COLOR, .offset = offsetof(DioMapView, arrow)},
    {0}};
static const ApiValue dio_mapping_fields[] = {
    {"scale", TYPE_VEC2, .offset = offsetof(DioMapping, scale)},
    {"offset", TYPE_VEC2, .offset = offsetof(DioMapping, offset)},
    {"scroll", TYPE_VEC2, .offset = offsetof(DioMapping, scroll)},
    {"keep_proportions", TYPE_BOOL, .offset = offsetof(DioMapping, keep_proportions)},
    {0}};
static const ApiValue dio_menu_style_fields[] = {
    {"font", TYPE_FONT, .offset = offsetof(DioMenuStyle, font)},
    {"size", TYPE_INT, .offset = offsetof(DioMenuStyle, size)},
    {"width", TYPE_INT, .offset = offsetof(DioMenuStyle, width)},
    {"center", TYPE_VEC2, .offset = offsetof(DioMenuStyle, center)},
    {"text", TYPE_COLOR, .offset = offsetof(DioMenuStyle, text)},
    {"accent", TYPE_COLOR, .offset = offsetof(DioMenuStyle, accent)},
    {"panel", TYPE_COLOR, .offset = offsetof(DioMenuStyle, panel)},
    {"backdrop", TYPE_COLOR, .offset = offsetof(DioMenuStyle, backdrop)},
    {"move_sound", TYPE_TEXT, .offset = offsetof(DioMenuStyle, move_sound)},
    {"choose_sound", TYPE_TEXT, .offset = offsetof(DioMenuStyle, choose_sound)},
    {0}};
static const ApiValue dio_move_event_fields[] = {
    {"kind", TYPE_DIO_MOVE_KIND, .offset = offsetof(DioMoveEvent, kind)},
    {"object", TYPE_OBJECT, .offset = offsetof(DioMoveEvent, object)},
    {"cell", TYPE_DIO_CELL, .offset = offsetof(DioMoveEvent, cell)},
    {"stop", TYPE_INT, .offset = offsetof(DioMoveEvent, stop)},
    {"entity", TYPE_ENTITY_ID, .offset = offsetof(DioMoveEvent, entity)},
    {"position", TYPE_VEC3, .offset = offsetof(DioMoveEvent, position)},
    {"key", TYPE_TEXT, .offset = offsetof(DioMoveEvent, key)},
    {"sound", TYPE_TEXT, .offset = offsetof(DioMoveEvent, sound)},
    {0}};
static const ApiConstant dio_move_kind_choices[] = {{"opening", DIO_MOVE_OPENING}, {"opened", DIO_MOVE_OPENED}, {"closing", DIO_MOVE_CLOSING}, {"closed", DIO_MOVE_CLOSED}, {"started", DIO_MOVE_STARTED}, {"arrived", DIO_MOVE_ARRIVED}, {"blocked", DIO_MOVE_BLOCKED}, {"locked", DIO_MOVE_LOCKED}, {0}};
static const ApiValue dio_mover_fields[] = {
    {"stops", TYPE_DIO_STOP, ROLE_LIST, .offset = offsetof(DioMover, stops), .count_offset = offsetof(DioMover, stop_count), .length = DIO_MAX_STOPS},
    {"start", TYPE_DIO_START, .offset = offsetof(DioMover, start)},
    {"speed", TYPE_FLOAT, .offset = offsetof(DioMover, speed)},
    {"turn_speed", TYPE_FLOAT, .offset = offsetof(DioMover, turn_speed)},
    {"wait", TYPE_FLOAT, .offset = offsetof(DioMover, wait)},
    {"returns", TYPE_BOOL, .offset = offsetof(DioMover, returns)},
    {"once", TYPE_BOOL, .offset = offsetof(DioMover, once)},
    {"loops", TYPE_BOOL, .offset = offsetof(DioMover, loops)},
    {"key", TYPE_TEXT, .offset = offsetof(DioMover, key)},
    {"start_sound", TYPE_TEXT, .offset = offsetof(DioMover, start_sound)},
    {"stop_sound", TYPE_TEXT, .offset = offsetof(DioMover, stop_sound)},
    {"locked_sound", TYPE_TEXT, .offset = offsetof(DioMover, locked_sound)},
    {0}};
static const ApiValue dio_option_fields[] = {
    {"name", TYPE_TEXT, .offset = offsetof(DioOption, name)},
    {"value", TYPE_TEXT, .offset = offsetof(DioOption, value)},
    {"help", TYPE_TEXT, .offset = offsetof(DioOption, help)},
    {"low", TYPE_INT, .offset = offsetof(DioOption, low)},
    {"high", TYPE_INT, .offset = offsetof(DioOption, high)},
    {0}};
static const ApiValue dio_path_fields[] = {
    {"points", TYPE_VEC3, ROLE_LIST, .offset = offsetof(DioPath, points), .count_offset = offsetof(DioPath, count)},
    {"length", TYPE_FLOAT, .offset = offsetof(DioPath, length)},
    {"reaches", TYPE_BOOL, .offset = offsetof(DioPath, reaches)},
    {0}};
static const ApiValue dio_pick_fields[] = {
    {"id", TYPE_OBJECT, .offset = offsetof(DioPick, id)},
    {"part", TYPE_OBJECT, .offset = offsetof(DioPick, part)},
    {"surface", TYPE_DIO_SURFACE, .offset = offsetof(DioPick, surface)},
    {"point", TYPE_VEC3, .offset = offsetof(DioPick, point)},
    {"normal", TYPE_VEC3, .offset = offsetof(DioPick, normal)},
    {"depth", TYPE_FLOAT, .offset = offsetof(DioPick, depth)},
    {"column", TYPE_INT, .offset = offsetof(DioPick, column)},
    {"row", TYPE_INT, .offset = offsetof(DioPick, row)},
    {"storey", TYPE_INT, .offset = offsetof(DioPick, storey)},
    {0}};
static const ApiValue dio_play_options_fields[] = {
    {"volume", TYPE_FLOAT, .offset = offsetof(DioPlayOptions, volume)},
    {"pitch", TYPE_FLOAT, .offset = offsetof(DioPlayOptions, pitch)},
    {"pan", TYPE_FLOAT, .offset = offsetof(DioPlayOptions, pan)},
    {"fade_in", TYPE_FLOAT, .offset = offsetof(DioPlayOptions, fade_in)},
    {"loop", TYPE_BOOL, .offset = offsetof(DioPlayOptions, loop)},
    {"group", TYPE_INT, .offset = offsetof(DioPlayOptions, group)},
    {"placed", TYPE_BOOL, .offset = offsetof(DioPlayOptions, placed)},
    {"position", TYPE_VEC3, .offset = offsetof(DioPlayOptions, position)},
    {"full_distance", TYPE_FLOAT, .offset = offsetof(DioPlayOptions, full_distance)},
    {"silent_distance", TYPE_FLOAT, .offset = offsetof(DioPlayOptions, silent_distance)},
    {0}};
THUNK(play_options, V(0, DioPlayOptions) = dio_play_options())
static const ApiValue values_play_options[] = {{"", TYPE_DIO_PLAY_OPTIONS}, {0}};
THUNK(play_options_at, V(0, DioPlayOptions) = dio_play_options_at(V(1, DioVec3)))
static const ApiValue values_play_options_at[] = {{"", TYPE_DIO_PLAY_OPTIONS}, {"position", TYPE_VEC3}, {0}};
static const ApiValue dio_player_fields[] = {
    {"view", TYPE_DIO_VIEW, .offset = offsetof(DioPlayer, view)},
    {"glide_seconds", TYPE_FLOAT, .offset = offsetof(DioPlayer, glide_seconds)},
    {"can_glide", TYPE_BOOL, .offset = offsetof(DioPlayer, can_glide)},
    {"click_to_walk", TYPE_BOOL, .offset = offsetof(DioPlayer, click_to_walk)},
    {"keys_walk", TYPE_BOOL, .offset = offsetof(DioPlayer, keys_walk)},
    {"keeps_angle", TYPE_BOOL, .offset = offsetof(DioPlayer, keeps_angle)},
    {"walker", TYPE_DIO_WALKER, .offset = offsetof(DioPlayer, walker)},
    {"rig", TYPE_DIO_RIG, .offset = offsetof(DioPlayer, rig)},
    {"hover", TYPE_DIO_PICK, .offset = offsetof(DioPlayer, hover)},
    {"glide", TYPE_FLOAT, .offset = offsetof(DioPlayer, glide)},
    {"last_glide", TYPE_FLOAT, .offset = offsetof(DioPlayer, last_glide)},
    {"steering", TYPE_BOOL, .offset = offsetof(DioPlayer, steering)},
    {0}};
static const ApiValue dio_pointer_fields[] = {
    {"x", TYPE_INT, .offset = offsetof(DioPointer, x)},
    {"y", TYPE_INT, .offset = offsetof(DioPointer, y)},
    {"dx", TYPE_INT, .offset = offsetof(DioPointer, dx)},
    {"dy", TYPE_INT, .offset = offsetof(DioPointer, dy)},
    {"inside", TYPE_BOOL, .offset = offsetof(DioPointer, inside)},
    {0}};
static const ApiValue dio_property_fields[] = {
    {"key", TYPE_TEXT, .offset = offsetof(DioProperty, key)},
    {"value", TYPE_TEXT, .offset = offsetof(DioProperty, value)},
    {0}};
static const ApiValue dio_random_fields[] = {
    {"state", TYPE_LONG, .offset = offsetof(DioRandom, state)},
    {0}};
static const ApiValue dio_ray_fields[] = {
    {"from", TYPE_VEC3, .offset = offsetof(DioRay, from)},
    {"to", TYPE_VEC3, .offset = offsetof(DioRay, to)},
    {"direction", TYPE_VEC3, .offset = offsetof(DioRay, direction)},
    {0}};
static const ApiValue dio_rect_fields[] = {
    {"x", TYPE_INT, .offset = offsetof(DioRect, x)},
    {"y", TYPE_INT, .offset = offsetof(DioRect, y)},
    {"width", TYPE_INT, .offset = offsetof(DioRect, width)},
    {"height", TYPE_INT, .offset = offsetof(DioRect, height)},
    {0}};
static const ApiValue dio_rig_fields[] = {
    {"camera", TYPE_DIO_CAMERA, .offset = offsetof(DioRig, camera)},
    {"zoom", TYPE_FLOAT, .offset = offsetof(DioRig, zoom)},
    {"min_zoom", TYPE_FLOAT, .offset = offsetof(DioRig, min_zoom)},
    {"max_zoom", TYPE_FLOAT, .offset = offsetof(DioRig, max_zoom)},
    {"turn_speed", TYPE_FLOAT, .offset = offsetof(DioRig, turn_speed)},
    {"drag_turns", TYPE_BOOL, .offset = offsetof(DioRig, drag_turns)},
    {"home", TYPE_VEC3, .offset = offsetof(DioRig, home)},
    {"home_zoom", TYPE_FLOAT, .offset = offsetof(DioRig, home_zoom)},
    {"clicked", TYPE_BOOL, .offset = offsetof(DioRig, clicked)},
    {"turning", TYPE_BOOL, .offset = offsetof(DioRig, turning)},
    {"tracking", TYPE_BOOL, .offset = offsetof(DioRig, tracking)},
    {"dragged", TYPE_INT, .offset = offsetof(DioRig, dragged)},
    {"last", TYPE_DIO_CAMERA, .offset = offsetof(DioRig, last)},
    {"lead", TYPE_VEC3, .offset = offsetof(DioRig, lead)},
    {0}};
static const ApiValue dio_settings_fields[] = {
    {"volume", TYPE_FLOAT, .offset = offsetof(DioSettings, volume)},
    {"music", TYPE_FLOAT, .offset = offsetof(DioSettings, music)},
    {"effects", TYPE_FLOAT, .offset = offsetof(DioSettings, effects)},
    {"sensitivity", TYPE_FLOAT, .offset = offsetof(DioSettings, sensitivity)},
    {"invert_look", TYPE_BOOL, .offset = offsetof(DioSettings, invert_look)},
    {"fullscreen", TYPE_BOOL, .offset = offsetof(DioSettings, fullscreen)},
    {"native", TYPE_BOOL, .offset = offsetof(DioSettings, native)},
    {"whole_scale", TYPE_BOOL, .offset = offsetof(DioSettings, whole_scale)},
    {0}};
static const ApiValue dio_shape_fields[] = {
    {"position", TYPE_VEC3, .offset = offsetof(DioShape, position)},
    {"angle", TYPE_FLOAT, .offset = offsetof(DioShape, angle)},
    {"form", TYPE_DIO_SHAPE_FORM, .offset = offsetof(DioShape, form)},
    {"size", TYPE_VEC3, .offset = offsetof(DioShape, size)},
    {"texture", TYPE_TEXTURE, .offset = offsetof(DioShape, texture)},
    {"faces", TYPE_TEXTURE, .offset = offsetof(DioShape, faces), .length = DIO_BOX_FACE_COUNT},
    {"sheet", TYPE_SHEET, .offset = offsetof(DioShape, sheet)},
    {"tint", TYPE_COLOR, .offset = offsetof(DioShape, tint)},
    {"opacity", TYPE_FLOAT, .offset = offsetof(DioShape, opacity)},
    {"two_sided", TYPE_BOOL, .offset = offsetof(DioShape, two_sided)},
    {"repeat", TYPE_BOOL, .offset = offsetof(DioShape, repeat)},
    {"self_lit", TYPE_BOOL, .offset = offsetof(DioShape, self_lit)},
    {"casts_shadow", TYPE_BOOL, .offset = offsetof(DioShape, casts_shadow)},
    {"solid", TYPE_BOOL, .offset = offsetof(DioShape, solid)},
    {"rise", TYPE_FLOAT, .offset = offsetof(DioShape, rise)},
    {"mapping", TYPE_DIO_MAPPING, .offset = offsetof(DioShape, mapping)},
    {0}};
static const ApiConstant dio_shape_form_choices[] = {{"wall", DIO_SHAPE_WALL}, {"floor", DIO_SHAPE_FLOOR}, {"box", DIO_SHAPE_BOX}, {0}};
static const ApiValue dio_sheet_layout_fields[] = {
    {"frame_width", TYPE_INT, .offset = offsetof(DioSheetLayout, frame_width)},
    {"frame_height", TYPE_INT, .offset = offsetof(DioSheetLayout, frame_height)},
    {"directions", TYPE_INT, .offset = offsetof(DioSheetLayout, directions)},
    {"mirrored", TYPE_BOOL, .offset = offsetof(DioSheetLayout, mirrored)},
    {0}};
static const ApiConstant dio_span_choices[] = {{"auto", DIO_SPAN_AUTO}, {"east_west", DIO_SPAN_EAST_WEST}, {"north_south", DIO_SPAN_NORTH_SOUTH}, {0}};
static const ApiValue dio_spawn_fields[] = {
    {"type", TYPE_TEXT, .offset = offsetof(DioSpawn, type)},
    {"name", TYPE_TEXT, .offset = offsetof(DioSpawn, name)},
    {"position", TYPE_VEC3, .offset = offsetof(DioSpawn, position)},
    {"angle", TYPE_FLOAT, .offset = offsetof(DioSpawn, angle)},
    {"radius", TYPE_FLOAT, .offset = offsetof(DioSpawn, radius)},
    {"sprite", TYPE_OBJECT, .offset = offsetof(DioSpawn, sprite)},
    {"properties", TYPE_DIO_PROPERTY, ROLE_LIST, .offset = offsetof(DioSpawn, properties), .count_offset = offsetof(DioSpawn, property_count)},
    {"id", TYPE_INT, .offset = offsetof(DioSpawn, id)},
    {0}};
static const ApiValue dio_sprite_fields[] = {
    {"position", TYPE_VEC3, .offset = offsetof(DioSprite, position)},
    {"angle", TYPE_FLOAT, .offset = offsetof(DioSprite, angle)},
    {"texture", TYPE_TEXTURE, .offset = offsetof(DioSprite, texture)},
    {"sheet", TYPE_SHEET, .offset = offsetof(DioSprite, sheet)},
    {"frame", TYPE_INT, .offset = offsetof(DioSprite, frame)},
    {"scale", TYPE_FLOAT, .offset = offsetof(DioSprite, scale)},
    {"pivot", TYPE_VEC2, .offset = offsetof(DioSprite, pivot)},
    {"tint", TYPE_COLOR, .offset = offsetof(DioSprite, tint)},
    {"opacity", TYPE_FLOAT, .offset = offsetof(DioSprite, opacity)},
    {"shadow", TYPE_FLOAT, .offset = offsetof(DioSprite, shadow)},
    {"flipped", TYPE_BOOL, .offset = offsetof(DioSprite, flipped)},
    {"self_lit", TYPE_BOOL, .offset = offsetof(DioSprite, self_lit)},
    {0}};
static const ApiConstant dio_start_choices[] = {{"touch", DIO_START_TOUCH}, {"use", DIO_START_USE}, {"call", DIO_START_CALL}, {"always", DIO_START_ALWAYS}, {0}};
static const ApiValue dio_state_fields[] = {
    {"pause", TYPE_TEXT, .offset = offsetof(DioState, pause)},
    {"captures_mouse", TYPE_BOOL, .offset = offsetof(DioState, captures_mouse)},
    {"still", TYPE_BOOL, .offset = offsetof(DioState, still)},
    {"restarts", TYPE_BOOL, .offset = offsetof(DioState, restarts)},
    {"buttons", TYPE_TEXT, .offset = offsetof(DioState, buttons), .length = DIO_MAX_BUTTONS},
    {"help", TYPE_TEXT, .offset = offsetof(DioState, help)},
    {"saves", TYPE_BOOL, .offset = offsetof(DioState, saves)},
    {0}};
static const ApiValue dio_stop_fields[] = {
    {"offset", TYPE_VEC3, .offset = offsetof(DioStop, offset)},
    {"turn", TYPE_FLOAT, .offset = offsetof(DioStop, turn)},
    {"passes", TYPE_BOOL, .offset = offsetof(DioStop, passes)},
    {0}};
static const ApiConstant dio_surface_choices[] = {{"none", DIO_SURFACE_NONE}, {"wall", DIO_SURFACE_WALL}, {"floor", DIO_SURFACE_FLOOR}, {"ceiling", DIO_SURFACE_CEILING}, {"sprite", DIO_SURFACE_SPRITE}, {0}};
static const ApiValue dio_text_style_fields[] = {
    {"font", TYPE_FONT, .offset = offsetof(DioTextStyle, font)},
    {"size", TYPE_INT, .offset = offsetof(DioTextStyle, size)},
    {"color", TYPE_COLOR, .offset = offsetof(DioTextStyle, color)},
    {"align", TYPE_DIO_ALIGN, .offset = offsetof(DioTextStyle, align)},
    {"anchor", TYPE_DIO_ANCHOR, .offset = offsetof(DioTextStyle, anchor)},
    {"wrap_width", TYPE_INT, .offset = offsetof(DioTextStyle, wrap_width)},
    {"line_spacing", TYPE_FLOAT, .offset = offsetof(DioTextStyle, line_spacing)},
    {"outline", TYPE_COLOR, .offset = offsetof(DioTextStyle, outline)},
    {"shadow", TYPE_COLOR, .offset = offsetof(DioTextStyle, shadow)},
    {"edge", TYPE_INT, .offset = offsetof(DioTextStyle, edge)},
    {"reveal", TYPE_INT, .offset = offsetof(DioTextStyle, reveal)},
    {0}};
static const ApiValue dio_tile_fields[] = {
    {"texture", TYPE_TEXTURE, .offset = offsetof(DioTile, texture)},
    {"top", TYPE_TEXTURE, .offset = offsetof(DioTile, top)},
    {"side", TYPE_TEXTURE, .offset = offsetof(DioTile, side)},
    {"sheet", TYPE_SHEET, .offset = offsetof(DioTile, sheet)},
    {"form", TYPE_DIO_TILE_FORM, .offset = offsetof(DioTile, form)},
    {"span", TYPE_DIO_SPAN, .offset = offsetof(DioTile, span)},
    {"height", TYPE_FLOAT, .offset = offsetof(DioTile, height)},
    {"floor_z", TYPE_FLOAT, .offset = offsetof(DioTile, floor_z)},
    {"ceiling_z", TYPE_FLOAT, .offset = offsetof(DioTile, ceiling_z)},
    {"self_lit", TYPE_BOOL, .offset = offsetof(DioTile, self_lit)},
    {"solid", TYPE_BOOL, .offset = offsetof(DioTile, solid)},
    {"rise", TYPE_VEC2, .offset = offsetof(DioTile, rise)},
    {"mapping", TYPE_DIO_MAPPING, .offset = offsetof(DioTile, mapping)},
    {"door", TYPE_DIO_DOOR, .offset = offsetof(DioTile, door)},
    {"paths_avoid", TYPE_BOOL, .offset = offsetof(DioTile, paths_avoid)},
    {0}};
static const ApiConstant dio_tile_form_choices[] = {{"block", DIO_TILE_BLOCK}, {"thin", DIO_TILE_THIN}, {"door", DIO_TILE_DOOR}, {0}};
static const ApiConstant dio_view_choices[] = {{"first", DIO_VIEW_FIRST}, {"room", DIO_VIEW_ROOM}, {0}};
static const ApiValue dio_walker_fields[] = {
    {"speed", TYPE_FLOAT, .offset = offsetof(DioWalker, speed)},
    {"run", TYPE_FLOAT, .offset = offsetof(DioWalker, run)},
    {"turn_speed", TYPE_FLOAT, .offset = offsetof(DioWalker, turn_speed)},
    {"jump_speed", TYPE_FLOAT, .offset = offsetof(DioWalker, jump_speed)},
    {"eye_height", TYPE_FLOAT, .offset = offsetof(DioWalker, eye_height)},
    {"fov", TYPE_FLOAT, .offset = offsetof(DioWalker, fov)},
    {"pitch", TYPE_FLOAT, .offset = offsetof(DioWalker, pitch)},
    {"max_pitch", TYPE_FLOAT, .offset = offsetof(DioWalker, max_pitch)},
    {"opens_doors", TYPE_BOOL, .offset = offsetof(DioWalker, opens_doors)},
    {"scene", TYPE_SCENE, .offset = offsetof(DioWalker, scene)},
    {"entity", TYPE_ENTITY_ID, .offset = offsetof(DioWalker, entity)},
    {"turned", TYPE_VEC2, .offset = offsetof(DioWalker, turned)},
    {"feet", TYPE_FLOAT, .offset = offsetof(DioWalker, feet)},
    {"last_feet", TYPE_FLOAT, .offset = offsetof(DioWalker, last_feet)},
    {"last_safe_spot", TYPE_VEC3, .offset = offsetof(DioWalker, last_safe_spot)},
    {"has_landed", TYPE_BOOL, .offset = offsetof(DioWalker, has_landed)},
    {0}};
static const ApiValue dio_warp_fields[] = {
    {"ground", TYPE_FLOAT, .offset = offsetof(DioWarp, ground), .length = 4},
    {"rise", TYPE_FLOAT, .offset = offsetof(DioWarp, rise)},
    {0}};
static const ApiValue dio_world_settings_fields[] = {
    {"ambient", TYPE_COLOR, .offset = offsetof(DioWorldSettings, ambient)},
    {"background", TYPE_TEXTURE, .offset = offsetof(DioWorldSettings, background)},
    {"background_color", TYPE_COLOR, .offset = offsetof(DioWorldSettings, background_color)},
    {"fog_color", TYPE_COLOR, .offset = offsetof(DioWorldSettings, fog_color)},
    {"fog_distance", TYPE_FLOAT, .offset = offsetof(DioWorldSettings, fog_distance)},
    {"texels", TYPE_FLOAT, .offset = offsetof(DioWorldSettings, texels)},
    {"wall_shading", TYPE_FLOAT, .offset = offsetof(DioWorldSettings, wall_shading)},
    {"mipmaps", TYPE_BOOL, .offset = offsetof(DioWorldSettings, mipmaps)},
    {"background_repeat", TYPE_INT, .offset = offsetof(DioWorldSettings, background_repeat)},
    {0}};
THUNK(world_settings, V(0, DioWorldSettings) = dio_world_settings(V(1, const DioWorld *)))
static const ApiValue values_world_settings[] = {{"", TYPE_DIO_WORLD_SETTINGS}, {"world", TYPE_WORLD}, {0}};
static const ApiValue lua_game_fields[] = {
    {"title", TYPE_TEXT, .offset = offsetof(LuaGame, title)},
    {"version", TYPE_INT, .offset = offsetof(LuaGame, version)},
    {"width", TYPE_INT, .offset = offsetof(LuaGame, width)},
    {"height", TYPE_INT, .offset = offsetof(LuaGame, height)},
    {"window_scale", TYPE_INT, .offset = offsetof(LuaGame, window_scale)},
    {"native", TYPE_BOOL, .offset = offsetof(LuaGame, native)},
    {"actions", TYPE_DIO_ACTION, ROLE_LIST, .offset = offsetof(LuaGame, actions), .count_offset = offsetof(LuaGame, action_count)},
    {"options", TYPE_DIO_OPTION, ROLE_LIST, .offset = offsetof(LuaGame, options), .count_offset = offsetof(LuaGame, option_count)},
    {"saves", TYPE_TEXT, .offset = offsetof(LuaGame, saves)},
    {"language", TYPE_TEXT, .offset = offsetof(LuaGame, language)},
    {0}};
static const ApiValue lua_prop_fields[] = {
    {"position", TYPE_VEC3, .offset = offsetof(LuaProp, position)},
    {"angle", TYPE_FLOAT, .offset = offsetof(LuaProp, angle)},
    {0}};
static void tell_spawn(DioEntity * self, const DioSpawn * spawn) { dio_bind_tell(self, 0, (const void *[]){spawn, NULL}); }
static const ApiValue values_tell_spawn[] = {{"spawn", TYPE_DIO_SPAWN}, {0}};
static void tell_update(DioEntity * self, float seconds) { dio_bind_tell(self, 1, (const void *[]){&seconds, NULL}); }
static const ApiValue values_tell_update[] = {{"seconds", TYPE_FLOAT}, {0}};
static void tell_hit(DioEntity * self, const DioHit * hit) { dio_bind_tell(self, 2, (const void *[]){hit, NULL}); }
static const ApiValue values_tell_hit[] = {{"hit", TYPE_DIO_HIT}, {0}};
static void tell_enter(DioEntity * self, DioEntity * other) { dio_bind_tell(self, 3, (const void *[]){&other, NULL}); }
static const ApiValue values_tell_enter[] = {{"other", TYPE_ENTITY}, {0}};
static void tell_leave(DioEntity * self, DioEntity * other) { dio_bind_tell(self, 4, (const void *[]){&other, NULL}); }
static void tell_arrive(DioEntity * self, bool reached) { dio_bind_tell(self, 5, (const void *[]){&reached, NULL}); }
static const ApiValue values_tell_arrive[] = {{"reached", TYPE_BOOL}, {0}};
static void tell_animation_end(DioEntity * self) { dio_bind_tell(self, 6, (const void *[]){NULL}); }
static const ApiValue values_tell_animation_end[] = {{0}};
static void tell_remove(DioEntity * self) { dio_bind_tell(self, 7, (const void *[]){NULL}); }
const ApiFunction dio_api_functions[] = {
    {"dio.version", call_version, values_version, 0},
    {"dio.image", call_image_create, values_image_create, 0},
    {"Image:apply_mask", call_image_apply_mask, values_image_apply_mask, 0},
    {"Image:to_texture", call_texture_create, values_texture_create, 0},
    {"Image:to_sheet", call_sheet_create, values_sheet_create, 0},
    {"Sheet:set_front_only", call_sheet_set_front_only, values_sheet_set_front_only, CHANGES_GAME},
    {"Sheet:add_animation", call_sheet_add_animation, values_sheet_add_animation, CHANGES_GAME},
    {"Sheet:set_timing", call_sheet_set_timing, values_sheet_set_timing, CHANGES_GAME},
    {"Sheet:seconds", call_sheet_seconds, values_sheet_seconds, 0},
    {"Sheet:frame_at", call_sheet_frame_at, values_sheet_frame_at, 0},
    {"Sheet:pivot", call_sheet_pivot, values_sheet_pivot, 0},
    {"Sheet:frame_count", call_sheet_frame_count, values_sheet_frame_count, 0},
    {"Sheet:frame", call_sheet_frame, values_sheet_frame, 0},
    {"dio.world", call_world_create, values_world_create, 0},
    {"World:copy", call_world_copy, values_world_copy, 0},
    {"World:columns", call_world_columns, values_world_columns, 0},
    {"World:rows", call_world_rows, values_world_columns, 0},
    {"World:advance", call_world_advance, values_world_advance, CHANGES_GAME},
    {"World:ended_animations", call_world_ended_animations, values_world_ended_animations, 0},
    {"dio.tile", call_tile, values_tile, TAKES_OVERRIDES},
    {"World:add_tile", call_tile_add, values_tile_add, CHANGES_GAME},
    {"World:get_cell", call_cell_get, values_cell_get, 0},
    {"World:set_cell", call_cell_set, values_cell_set, CHANGES_GAME},
    {"World:fill_cells", call_cells_fill, values_cells_fill, CHANGES_GAME},
    {"World:set_storeys", call_world_set_storeys, values_world_set_storeys, CHANGES_GAME},
    {"World:storeys", call_world_storeys, values_world_columns, 0},
    {"World:storey_height", call_world_storey_height, values_world_storey_height, 0},
    {"World:storey_at", call_world_storey_at, values_world_storey_at, 0},
    {"World:get_storey_cell", call_storey_get, values_storey_get, 0},
    {"World:set_storey_cell", call_storey_set, values_storey_set, CHANGES_GAME},
    {"World:fill_storey_cells", call_storey_fill, values_storey_fill, CHANGES_GAME},
    {"World:door_openness", call_door_openness, values_door_openness, 0},
    {"World:move_door", call_door_move, values_door_move, CHANGES_GAME},
    {"World:get_door", call_door_get, values_door_get, 0},
    {"World:slide_door", call_door_slide, values_door_slide, CHANGES_GAME},
    {"Voice:playing", call_voice_playing, values_voice_playing, DRAW_ONLY},
    {"Voice:stop", call_voice_stop, values_voice_stop, CHANGES_GAME},
    {"Voice:fade", call_voice_fade, values_voice_fade, CHANGES_GAME},
    {"Voice:set_loop", call_voice_set_loop, values_voice_set_loop, CHANGES_GAME},
    {"Voice:set_pitch", call_voice_set_pitch, values_voice_set_pitch, CHANGES_GAME},
    {"Voice:set_pan", call_voice_set_pan, values_voice_set_pan, CHANGES_GAME},
    {"Voice:move", call_voice_move, values_voice_move, CHANGES_GAME},
    {"dio.audio.set_listener", call_mixer_set_listener, values_mixer_set_listener, CHANGES_GAME},
    {"World:set_mixer_listener_in", call_mixer_set_listener_in, values_mixer_set_listener_in, CHANGES_GAME},
    {"dio.audio.set_volume", call_mixer_set_volume, values_mixer_set_volume, CHANGES_GAME},
    {"dio.audio.volume", call_mixer_volume, values_mixer_volume, 0},
    {"dio.audio.pause", call_mixer_pause, values_mixer_pause, CHANGES_GAME},
    {"dio.audio.stop", call_mixer_stop, values_mixer_stop, CHANGES_GAME},
    {"dio.audio.voice_count", call_mixer_voice_count, values_mixer_voice_count, DRAW_ONLY},
    {"dio.math.sin", call_sin, values_sin, 0},
    {"dio.math.cos", call_cos, values_sin, 0},
    {"dio.math.forward", call_forward, values_forward, 0},
    {"dio.math.right", call_right, values_forward, 0},
    {"dio.math.angle_of", call_angle_of, values_angle_of, 0},
    {"dio.math.angle_between", call_angle_between, values_angle_between, 0},
    {"dio.math.ahead", call_ahead, values_ahead, 0},
    {"dio.math.distance", call_distance, values_distance, 0},
    {"dio.math.angle_to", call_angle_to, values_angle_to, 0},
    {"Random:bits", call_random_bits, values_random_bits, 0},
    {"Random:int", call_random_int, values_random_int, 0},
    {"Random:float", call_random_float, values_random_float, 0},
    {"dio.wall", call_wall, values_wall, TAKES_OVERRIDES},
    {"dio.floor", call_floor, values_floor, TAKES_OVERRIDES},
    {"dio.box", call_box, values_box, TAKES_OVERRIDES},
    {"dio.pixel_wall", call_pixel_wall, values_pixel_wall, TAKES_OVERRIDES},
    {"dio.pixel_floor", call_pixel_floor, values_pixel_floor, TAKES_OVERRIDES},
    {"World:add_shape", call_shape_add, values_shape_add, CHANGES_GAME},
    {"World:add_stairs", call_stairs_add, values_stairs_add, CHANGES_GAME},
    {"dio.sprite", call_sprite, values_sprite, TAKES_OVERRIDES},
    {"dio.sheet_sprite", call_sheet_sprite, values_sheet_sprite, TAKES_OVERRIDES},
    {"World:add_sprite", call_sprite_add, values_sprite_add, CHANGES_GAME},
    {"Object:play", call_sprite_play, values_sprite_play, CHANGES_GAME},
    {"dio.light", call_light, values_light, TAKES_OVERRIDES},
    {"World:add_light", call_light_add, values_light_add, CHANGES_GAME},
    {"World:add_prop", call_prop_add, values_prop_add, CHANGES_GAME},
    {"Object:kind", call_object_kind, values_object_kind, 0},
    {"World:count_objects", call_object_count, values_object_count, 0},
    {"Object:remove", call_object_remove, values_object_remove, CHANGES_GAME},
    {"Object:place", call_object_place, values_object_place, CHANGES_GAME},
    {"Object:attach", call_object_attach, values_object_attach, CHANGES_GAME},
    {"Object:parent", call_object_parent, values_object_parent, 0},
    {"Object:set_name", call_object_set_name, values_object_set_name, CHANGES_GAME},
    {"Object:name", call_object_name, values_object_name, 0},
    {"World:find_object", call_object_find, values_object_find, 0},
    {"Object:set_hidden", call_object_set_hidden, values_object_set_hidden, CHANGES_GAME},
    {"Object:hidden", call_object_hidden, values_object_hidden, 0},
    {"Object:set_click_through", call_object_set_click_through, values_object_set_click_through, CHANGES_GAME},
    {"Object:set_hot_zone", call_object_set_hot_zone, values_object_set_hot_zone, CHANGES_GAME},
    {"Object:bounds", call_object_bounds, values_object_bounds, 0},
    {"World:bounds", call_world_bounds, values_world_bounds, 0},
    {"Scene:seconds", call_scene_seconds, values_scene_seconds, 0},
    {"Timer:cancel", call_timer_cancel, values_timer_cancel, CHANGES_GAME},
    {"Timer:left", call_timer_left, values_timer_left, 0},
    {"dio.ease", call_ease, values_ease, 0},
    {"dio.burst", call_burst, values_burst, TAKES_OVERRIDES},
    {"Scene:emit", call_particles_emit, values_particles_emit, CHANGES_GAME},
    {"Scene:count_particles", call_particle_count, values_particle_count, 0},
    {"dio.body", call_body, values_body, TAKES_OVERRIDES},
    {"dio.trigger", call_trigger, values_body, TAKES_OVERRIDES},
    {"dio.trigger_box", call_trigger_box, values_trigger_box, TAKES_OVERRIDES},
    {"dio.filter", call_filter, values_filter, TAKES_OVERRIDES},
    {"Scene:ray", call_scene_ray, values_scene_ray, 0},
    {"Scene:sweep", call_scene_sweep, values_scene_sweep, 0},
    {"Scene:fits", call_scene_fits, values_scene_fits, 0},
    {"Scene:nearby", call_scene_nearby, values_scene_nearby, 0},
    {"dio.camera.first", call_camera_first, values_camera_first, TAKES_OVERRIDES},
    {"dio.camera.room", call_camera_room, values_camera_room, TAKES_OVERRIDES},
    {"dio.camera.fit", call_camera_fit, values_camera_fit, TAKES_OVERRIDES},
    {"dio.camera.glide", call_camera_glide, values_camera_glide, TAKES_OVERRIDES},
    {"dio.camera.warp", call_warp, values_warp, TAKES_OVERRIDES},
    {"dio.camera.project", call_camera_project, values_camera_project, 0},
    {"dio.camera.ray", call_camera_ray, values_camera_ray, 0},
    {"Level:world", call_level_world, values_level_world, 0},
    {"Level:spawns", call_level_spawns, values_level_spawns, 0},
    {"Spawn:property", call_spawn_property, values_spawn_property, 0},
    {"Spawn:number", call_spawn_number, values_spawn_number, 0},
    {"Level:property", call_level_property, values_level_property, 0},
    {"Level:tile_property", call_level_tile_property, values_level_tile_property, 0},
    {"Level:player", call_level_player, values_level_player, 0},
    {"Level:view", call_level_view, values_level_view, 0},
    {"Level:camera", call_level_camera, values_level_camera, TAKES_OVERRIDES},
    {"Level:tile", call_level_tile, values_level_tile, 0},
    {"Level:sheet", call_level_sheet, values_level_sheet, 0},
    {"Scene:spawn_from", call_entity_spawn_from, values_entity_spawn_from, CHANGES_GAME},
    {"Scene:find", call_entity_find, values_entity_find, 0},
    {"Scene:entity_of", call_entity_of, values_entity_of, 0},
    {"Entity:is", call_entity_is, values_entity_is, 0},
    {"Scene:count", call_entity_count, values_entity_count, 0},
    {"Entity:place", call_entity_place, values_entity_place, CHANGES_GAME},
    {"Entity:drawn_position", call_entity_drawn_position, values_entity_drawn_position, 0},
    {"Entity:drawn_angle", call_entity_drawn_angle, values_entity_drawn_angle, 0},
    {"Entity:carry", call_entity_carry, values_entity_carry, CHANGES_GAME},
    {"Entity:show", call_entity_show, values_entity_show, CHANGES_GAME},
    {"Entity:play", call_entity_play, values_entity_play, CHANGES_GAME},
    {"Image:to_font", call_font_from_image, values_font_from_image, 0},
    {"Font:pixel_size", call_font_pixel_size, values_font_pixel_size, 0},
    {"Font:add_fallback", call_font_add_fallback, values_font_add_fallback, CHANGES_GAME},
    {"dio.input.held", call_action_held, values_action_held, 0},
    {"dio.input.pressed", call_action_pressed, values_action_held, 0},
    {"dio.input.released", call_action_released, values_action_held, 0},
    {"dio.input.amount", call_action_amount, values_action_amount, 0},
    {"dio.input.axis", call_action_axis, values_action_axis, 0},
    {"dio.input.control_held", call_control_held, values_control_held, 0},
    {"dio.input.control_pressed", call_control_pressed, values_control_held, 0},
    {"dio.input.any_pressed", call_input_any_pressed, values_input_any_pressed, 0},
    {"dio.input.control_label", call_control_label, values_control_label, DRAW_ONLY},
    {"dio.input.prompt", call_action_prompt, values_action_prompt, DRAW_ONLY},
    {"dio.input.binding", call_action_binding, values_action_binding, 0},
    {"dio.input.bind", call_action_bind, values_action_bind, CHANGES_GAME},
    {"dio.input.reset_bindings", call_actions_reset, values_actions_reset, CHANGES_GAME},
    {"dio.input.pointer", call_input_pointer, values_input_pointer, 0},
    {"dio.input.look", call_input_look, values_input_look, 0},
    {"dio.input.is_touch", call_input_is_touch, values_input_is_touch, DRAW_ONLY},
    {"dio.input.device", call_input_device, values_input_device, 0},
    {"dio.input.target_size", call_input_target_size, values_input_target_size, 0},
    {"dio.input.text_scale", call_input_text_scale, values_input_target_size, 0},
    {"dio.input.reserve", call_input_reserve, values_input_reserve, CHANGES_GAME},
    {"dio.input.new_screen", call_input_new_screen, values_actions_reset, CHANGES_GAME},
    {"dio.input.send_action", call_input_send_action, values_input_send_action, CHANGES_GAME},
    {"dio.input.send_tap", call_input_send_tap, values_input_send_tap, CHANGES_GAME},
    {"dio.input.send_click", call_input_send_click, values_input_send_click, CHANGES_GAME},
    {"dio.input.send_look", call_input_send_look, values_input_send_look, CHANGES_GAME},
    {"World:pick", call_pick, values_pick, TAKES_OVERRIDES},
    {"dio.switch", call_app_switch, values_app_switch, CHANGES_GAME},
    {"dio.open", call_app_open, values_app_open, CHANGES_GAME},
    {"dio.close", call_app_close, values_actions_reset, CHANGES_GAME},
    {"dio.quit", call_app_quit, values_actions_reset, CHANGES_GAME},
    {"dio.mark_saved", call_app_mark_saved, values_app_mark_saved, CHANGES_GAME},
    {"dio.current_state", call_app_state, values_app_state, 0},
    {"dio.current_overlay", call_app_overlay, values_app_state, 0},
    {"dio.seconds", call_app_seconds, values_app_seconds, 0},
    {"dio.state_seconds", call_app_state_seconds, values_app_state_seconds, 0},
    {"dio.option", call_app_option, values_app_option, 0},
    {"dio.option_int", call_app_option_int, values_app_option_int, 0},
    {"dio.texture", call_app_texture, values_app_texture, 0},
    {"dio.sheet", call_app_sheet, values_app_sheet, 0},
    {"dio.level", call_app_level, values_app_level, 0},
    {"dio.font", call_app_font, values_app_font, 0},
    {"dio.audio.load", call_app_sound, values_app_sound, CHANGES_GAME},
    {"dio.audio.play_at", call_app_play_at, values_app_play_at, CHANGES_GAME},
    {"dio.audio.play_music", call_app_play_music, values_app_play_music, CHANGES_GAME},
    {"dio.reloading", call_app_reloading, values_input_is_touch, 0},
    {"dio.snapshot.save", call_app_save, values_app_save, CHANGES_GAME},
    {"dio.snapshot.load", call_app_load, values_app_save, CHANGES_GAME},
    {"dio.snapshot.exists", call_app_has_save, values_app_has_save, CHANGES_GAME},
    {"World:start_scene", call_app_scene_in, values_app_scene_in, CHANGES_GAME},
    {"Scene:freeze", call_app_freeze, values_app_freeze, CHANGES_GAME},
    {"dio.graphics.area", call_app_area, values_app_area, 0},
    {"dio.graphics.blend", call_app_blend, values_app_state_seconds, 0},
    {"dio.graphics.world", call_app_draw_world, values_app_draw_world, DRAW_ONLY},
    {"World:pick_pointer", call_app_pick, values_app_pick, CHANGES_GAME | TAKES_OVERRIDES},
    {"dio.notify", call_app_notify, values_app_notify, CHANGES_GAME},
    {"dio.input.capture_mouse", call_app_capture_mouse, values_app_capture_mouse, CHANGES_GAME},
    {"dio.adventure", call_adventure_create, values_adventure_create, CHANGES_GAME},
    {"Adventure:update", call_adventure_update, values_adventure_update, CHANGES_GAME},
    {"Adventure:draw", call_adventure_draw, values_adventure_update, DRAW_ONLY},
    {"Adventure:mode", call_adventure_mode, values_adventure_mode, 0},
    {"Adventure:holds", call_adventure_holds, values_adventure_holds, 0},
    {"Adventure:count", call_adventure_count, values_adventure_count, 0},
    {"Adventure:sense", call_adventure_sense, values_adventure_sense, CHANGES_GAME},
    {"Adventure:room", call_adventure_room, values_adventure_room, 0},
    {"Adventure:world", call_adventure_world, values_adventure_world, 0},
    {"Adventure:hero", call_adventure_hero, values_adventure_hero, 0},
    {"Adventure:camera", call_adventure_camera, values_adventure_camera, TAKES_OVERRIDES},
    {"Adventure:skip", call_adventure_skip, values_adventure_update, CHANGES_GAME},
    {"Adventure:changed", call_adventure_changed, values_adventure_changed, CHANGES_GAME},
    {"Adventure:undo", call_adventure_undo, values_adventure_changed, CHANGES_GAME},
    {"Adventure:locate", call_adventure_locate, values_adventure_locate, CHANGES_GAME},
    {"World:add_decal", call_decal_add, values_decal_add, CHANGES_GAME},
    {"World:count_decals", call_decal_count, values_world_columns, 0},
    {"World:clear_decals", call_decals_clear, values_decals_clear, CHANGES_GAME},
    {"dio.graphics.clear", call_draw_clear, values_draw_clear, DRAW_ONLY},
    {"Image:draw_clear", call_draw_clear, values_draw_clear_on, 0},
    {"dio.graphics.rect", call_draw_rect, values_draw_rect, DRAW_ONLY},
    {"Image:draw_rect", call_draw_rect, values_draw_rect_on, 0},
    {"dio.graphics.border", call_draw_border, values_draw_border, DRAW_ONLY},
    {"Image:draw_border", call_draw_border, values_draw_border_on, 0},
    {"dio.graphics.line", call_draw_line, values_draw_line, DRAW_ONLY},
    {"Image:draw_line", call_draw_line, values_draw_line_on, 0},
    {"dio.graphics.circle", call_draw_circle, values_draw_circle, DRAW_ONLY},
    {"Image:draw_circle", call_draw_circle, values_draw_circle_on, 0},
    {"dio.graphics.image", call_draw_image, values_draw_image, DRAW_ONLY},
    {"Image:draw_image", call_draw_image, values_draw_image_on, 0},
    {"dio.graphics.blit", call_draw_blit, values_draw_blit, DRAW_ONLY},
    {"Image:draw_blit", call_draw_blit, values_draw_blit_on, 0},
    {"dio.graphics.animation", call_draw_animation, values_draw_animation, DRAW_ONLY},
    {"Image:draw_animation", call_draw_animation, values_draw_animation_on, 0},
    {"dio.graphics.fade", call_draw_fade, values_draw_fade, DRAW_ONLY},
    {"Image:draw_fade", call_draw_fade, values_draw_fade_on, 0},
    {"dio.palette", call_palette_create, values_palette_create, 0},
    {"Image:to_palette", call_palette_from_image, values_palette_from_image, 0},
    {"dio.graphics.palette", call_draw_palette, values_draw_palette, DRAW_ONLY},
    {"Image:draw_palette", call_draw_palette, values_draw_palette_on, 0},
    {"dio.translate", call_translate, values_translate, 0},
    {"dio.translate_in", call_translate_in, values_translate_in, 0},
    {"dio.translate_plural", call_translate_plural, values_translate_plural, 0},
    {"dio.translate_plural_in", call_translate_plural_in, values_translate_plural_in, 0},
    {"dio.format", call_format, values_format, 0},
    {"dio.language", call_app_language, values_app_state, 0},
    {"dio.set_language", call_app_set_language, values_app_set_language, CHANGES_GAME},
    {"dio.language_count", call_app_language_count, values_input_target_size, 0},
    {"dio.language_code", call_app_language_code, values_app_language_code, 0},
    {"dio.language_name", call_app_language_name, values_app_language_code, 0},
    {"dio.named_font", call_app_named_font, values_app_named_font, 0},
    {"World:map_explore", call_map_explore, values_map_explore, CHANGES_GAME},
    {"World:map_seen", call_map_seen, values_map_seen, 0},
    {"World:set_map_seen", call_map_set_seen, values_map_set_seen, CHANGES_GAME},
    {"dio.map_view", call_map_view, values_map_view, TAKES_OVERRIDES},
    {"dio.graphics.map", call_draw_map, values_draw_map, DRAW_ONLY},
    {"Image:draw_map", call_draw_map, values_draw_map_on, 0},
    {"dio.map_project", call_map_project, values_map_project, 0},
    {"dio.menu.begin", call_menu_begin, values_menu_begin, CHANGES_GAME},
    {"dio.menu.button", call_menu_button, values_menu_button, CHANGES_GAME},
    {"dio.menu.toggle", call_menu_toggle, values_menu_toggle, CHANGES_GAME},
    {"dio.menu.slider", call_menu_slider, values_menu_slider, CHANGES_GAME},
    {"dio.menu.confirm", call_menu_confirm, values_menu_confirm, CHANGES_GAME},
    {"dio.menu.text", call_menu_text, values_menu_text, CHANGES_GAME},
    {"dio.menu.choice", call_menu_choice, values_menu_choice, CHANGES_GAME},
    {"dio.menu.language", call_menu_language, values_input_is_touch, CHANGES_GAME},
    {"dio.menu.binding", call_menu_binding, values_action_held, CHANGES_GAME},
    {"dio.menu.finish", call_menu_end, values_input_is_touch, CHANGES_GAME},
    {"dio.menu.area", call_menu_area, values_app_area, 0},
    {"dio.mover", call_mover, values_mover, TAKES_OVERRIDES},
    {"Object:set_mover", call_mover_set, values_mover_set, CHANGES_GAME},
    {"Object:get_mover", call_mover_get, values_mover_get, 0},
    {"Object:clear_mover", call_mover_clear, values_mover_clear, CHANGES_GAME},
    {"Object:mover_stop", call_mover_stop, values_mover_stop, 0},
    {"Scene:call_mover", call_mover_call, values_mover_call, CHANGES_GAME},
    {"Scene:open_door", call_door_open, values_door_open, CHANGES_GAME},
    {"Scene:close_door", call_door_close, values_door_close, CHANGES_GAME},
    {"Scene:door_lock", call_door_lock, values_door_lock, CHANGES_GAME},
    {"Scene:door_is_locked", call_door_is_locked, values_door_close, 0},
    {"Entity:use", call_entity_use, values_entity_use, CHANGES_GAME},
    {"Entity:give_key", call_entity_give_key, values_entity_give_key, CHANGES_GAME},
    {"Entity:take_key", call_entity_take_key, values_entity_take_key, CHANGES_GAME},
    {"Entity:has_key", call_entity_has_key, values_entity_give_key, 0},
    {"Scene:move_events", call_scene_move_events, values_scene_move_events, 0},
    {"Scene:find_path", call_path_find, values_path_find, CHANGES_GAME},
    {"Entity:walk_to", call_entity_walk_to, values_entity_walk_to, CHANGES_GAME},
    {"Entity:walking", call_entity_walking, values_entity_use, 0},
    {"Entity:stop", call_entity_stop, values_entity_stop, CHANGES_GAME},
    {"Entity:skip_walk", call_entity_skip_walk, values_entity_stop, CHANGES_GAME},
    {"Scene:set_door_locked", call_door_set_locked, values_door_set_locked, CHANGES_GAME},
    {"Scene:door_locked", call_door_locked, values_door_locked, 0},
    {"World:sees", call_world_sees, values_world_sees, 0},
    {"World:light_at", call_world_light_at, values_world_light_at, 0},
    {"World:ground", call_world_ground, values_world_ground, 0},
    {"dio.walker", call_walker, values_walker, CHANGES_GAME | TAKES_OVERRIDES},
    {"Walker:update", call_walker_update, values_walker_update, CHANGES_GAME},
    {"Walker:camera", call_walker_camera, values_walker_camera, TAKES_OVERRIDES},
    {"Walker:move", call_walker_move, values_walker_move, CHANGES_GAME},
    {"dio.rig", call_rig, values_rig, TAKES_OVERRIDES},
    {"Rig:update", call_rig_update, values_rig_update, CHANGES_GAME},
    {"Rig:camera", call_rig_camera, values_rig_camera, TAKES_OVERRIDES},
    {"Player:update", call_player_update, values_player_update, CHANGES_GAME},
    {"Player:entity", call_player_entity, values_player_entity, 0},
    {"Player:camera", call_player_camera, values_player_camera, TAKES_OVERRIDES},
    {"Player:draw", call_player_draw, values_player_draw, DRAW_ONLY},
    {"Player:cut", call_player_cut, values_player_cut, CHANGES_GAME},
    {"dio.graphics.text_style", call_text_style, values_text_style, TAKES_OVERRIDES},
    {"dio.graphics.print", call_draw_text, values_draw_text, DRAW_ONLY},
    {"Image:draw_text", call_draw_text, values_draw_text_on, 0},
    {"dio.graphics.measure", call_text_measure, values_text_measure, 0},
    {"dio.graphics.line_height", call_text_line_height, values_text_line_height, 0},
    {"dio.game", call_lua_game, values_lua_game, KEEPS_TEXTS},
    {"dio.state", call_lua_state, values_lua_state, CHANGES_GAME | KEEPS_TEXTS},
    {"dio.scene", call_lua_app_scene, values_lua_app_scene, CHANGES_GAME},
    {"dio.free", call_lua_free, values_lua_free, CHANGES_GAME},
    {"dio.set", call_lua_set, values_lua_set, 0},
    {"dio.read_file", call_lua_read_file, values_lua_read_file, 0},
    {"dio.graphics.canvas", call_lua_app_canvas, values_lua_app_canvas, DRAW_ONLY},
    {"dio.graphics.frame", call_lua_app_frame, values_lua_app_canvas, DRAW_ONLY},
    {"dio.audio.play", call_lua_app_play, values_lua_app_play, CHANGES_GAME},
    {"dio.entity", call_lua_entity, values_lua_entity, CHANGES_GAME},
    {"Scene:spawn", call_lua_entity_spawn, values_lua_entity_spawn, CHANGES_GAME},
    {"Entity:remove", call_lua_entity_remove, values_lua_entity_remove, CHANGES_GAME},
    {"Scene:entities", call_lua_entities, values_lua_entities, 0},
    {"Entity:after", call_lua_entity_after, values_lua_entity_after, CHANGES_GAME},
    {"Entity:every", call_lua_entity_every, values_lua_entity_after, CHANGES_GAME},
    {"Entity:playing", call_lua_entity_playing, values_entity_use, 0},
    {"Scene:after", call_lua_timer_after, values_lua_timer_after, CHANGES_GAME},
    {"Scene:every", call_lua_timer_every, values_lua_timer_after, CHANGES_GAME},
    {"Scene:colliders", call_lua_scene_colliders, values_lua_scene_colliders, CHANGES_GAME},
    {"World:objects", call_lua_objects, values_lua_objects, 0},
    {"World:set_cells", call_lua_cells_set, values_lua_cells_set, CHANGES_GAME},
    {"World:set_storey_cells", call_lua_storey_set_cells, values_lua_storey_set_cells, CHANGES_GAME},
    {"dio.player", call_lua_player_start, values_lua_player_start, CHANGES_GAME | TAKES_OVERRIDES},
    {"dio.load_image", call_lua_image_load, values_lua_image_load, 0},
    {"Image:crop", call_lua_image_crop, values_lua_image_crop, 0},
    {"Image:get_pixel", call_lua_image_get_pixel, values_lua_image_get_pixel, 0},
    {"Image:set_pixel", call_lua_image_set_pixel, values_lua_image_set_pixel, 0},
    {"dio.graphics.sheet", call_lua_draw_sheet, values_lua_draw_sheet, DRAW_ONLY},
    {"Image:draw_sheet", call_lua_draw_sheet, values_lua_draw_sheet_on, 0},
    {"World:render", call_lua_render, values_lua_render, 0},
    {"dio.audio.add", call_lua_sound_create, values_lua_sound_create, CHANGES_GAME},
    {"dio.audio.seconds", call_lua_sound_seconds, values_lua_sound_seconds, 0},
    {"dio.input.edit_text", call_lua_input_edit_text, values_lua_input_edit_text, 0},
    {"dio.math.random_stream", call_lua_random_stream, values_lua_random_stream, TAKES_OVERRIDES},
    {"dio.store.load", call_lua_store_load, values_lua_store_load, CHANGES_GAME},
    {"dio.store.save", call_lua_store_save, values_lua_store_save, CHANGES_GAME},
    {"Adventure:save", call_lua_adventure_save, values_lua_adventure_save, 0},
    {"Adventure:restore", call_lua_adventure_restore, values_lua_adventure_restore, CHANGES_GAME},
    {"dio.translatef", call_lua_translatef, values_lua_translatef, 0},
    {"dio.translate_pluralf", call_lua_translate_pluralf, values_lua_translate_pluralf, 0},
    {"dio.text", call_lua_text, values_lua_text, 0},
    {0}};
const ApiTypeInfo dio_api_types[TYPE_COUNT] = {
KNOWN_TYPES
    [TYPE_DIO_ACTION] = {"Action", sizeof(DioAction), .fields = dio_action_fields},
    [TYPE_DIO_ADVENTURE_MODE] = {"AdventureMode", sizeof(DioAdventureMode), .choices = dio_adventure_mode_choices},
    [TYPE_DIO_ADVENTURE_STYLE] = {"AdventureStyle", sizeof(DioAdventureStyle), .fields = dio_adventure_style_fields},
    [TYPE_DIO_ALIGN] = {"Align", sizeof(DioAlign), .choices = dio_align_choices},
    [TYPE_DIO_ANCHOR] = {"Anchor", sizeof(DioAnchor), .choices = dio_anchor_choices},
    [TYPE_DIO_ANIMATION_STEP] = {"AnimationStep", sizeof(DioAnimationStep), .fields = dio_animation_step_fields},
    [TYPE_DIO_BLIT] = {"Blit", sizeof(DioBlit), .fields = dio_blit_fields, .constructors = (const ApiConstructor[]){{NULL, call_blit, values_blit}, {0}}},
    [TYPE_DIO_BODY] = {"Body", sizeof(DioBody), .fields = dio_body_fields, .constructors = (const ApiConstructor[]){{NULL, call_body, values_body}, {"trigger", call_trigger, values_body}, {0}}},
    [TYPE_DIO_BOUNDS] = {"Bounds", sizeof(DioBounds), .fields = dio_bounds_fields},
    [TYPE_DIO_BURST] = {"Burst", sizeof(DioBurst), .fields = dio_burst_fields, .constructors = (const ApiConstructor[]){{NULL, call_burst, values_burst}, {0}}},
    [TYPE_DIO_CAMERA] = {"Camera", sizeof(DioCamera), .fields = dio_camera_fields, .constructors = (const ApiConstructor[]){{NULL, call_camera_first, values_camera_first}, {"zoom", call_camera_room, values_camera_room}, {0}}},
    [TYPE_DIO_CELL] = {"Cell", sizeof(DioCell), .fields = dio_cell_fields},
    [TYPE_DIO_COLLIDER] = {"Collider", sizeof(DioCollider), .fields = dio_collider_fields},
    [TYPE_DIO_CONTROL] = {"Control", sizeof(DioControl), .choices = dio_control_choices},
    [TYPE_DIO_DEVICE] = {"Device", sizeof(DioDevice), .fields = dio_device_fields},
    [TYPE_DIO_DOOR] = {"Door", sizeof(DioDoor), .fields = dio_door_fields},
    [TYPE_DIO_DOOR_MOTION] = {"DoorMotion", sizeof(DioDoorMotion), .choices = dio_door_motion_choices},
    [TYPE_DIO_DOOR_SIDE] = {"DoorSide", sizeof(DioDoorSide), .choices = dio_door_side_choices},
    [TYPE_DIO_EASE] = {"Ease", sizeof(DioEase), .choices = dio_ease_choices},
    [TYPE_DIO_ENTITY] = {"Entity", sizeof(DioEntity), .fields = dio_entity_fields},
    [TYPE_DIO_FILTER] = {"Filter", sizeof(DioFilter), .fields = dio_filter_fields, .constructors = (const ApiConstructor[]){{NULL, call_filter, values_filter}, {0}}},
    [TYPE_DIO_FONT_LAYOUT] = {"FontLayout", sizeof(DioFontLayout), .fields = dio_font_layout_fields},
    [TYPE_DIO_HIT] = {"Hit", sizeof(DioHit), .fields = dio_hit_fields},
    [TYPE_DIO_IMAGE] = {"Image", sizeof(DioImage), .fields = dio_image_fields},
    [TYPE_DIO_KIND] = {"Kind", sizeof(DioKind), .choices = dio_kind_choices},
    [TYPE_DIO_LAYER] = {"Layer", sizeof(DioLayer), .choices = dio_layer_choices},
    [TYPE_DIO_LIGHT] = {"Light", sizeof(DioLight), .fields = dio_light_fields, .constructors = (const ApiConstructor[]){{NULL, call_light, values_light}, {0}}},
    [TYPE_DIO_MAP_VIEW] = {"MapView", sizeof(DioMapView), .fields = dio_map_view_fields, .constructors = (const ApiConstructor[]){{NULL, call_map_view, values_map_view}, {0}}},
    [TYPE_DIO_MAPPING] = {"Mapping", sizeof(DioMapping), .fields = dio_mapping_fields},
    [TYPE_DIO_MENU_STYLE] = {"MenuStyle", sizeof(DioMenuStyle), .fields = dio_menu_style_fields},
    [TYPE_DIO_MOVE_EVENT] = {"MoveEvent", sizeof(DioMoveEvent), .fields = dio_move_event_fields},
    [TYPE_DIO_MOVE_KIND] = {"MoveKind", sizeof(DioMoveKind), .choices = dio_move_kind_choices},
    [TYPE_DIO_MOVER] = {"Mover", sizeof(DioMover), .fields = dio_mover_fields, .constructors = (const ApiConstructor[]){{NULL, call_mover, values_mover}, {0}}},
    [TYPE_DIO_OPTION] = {"Option", sizeof(DioOption), .fields = dio_option_fields},
    [TYPE_DIO_PATH] = {"Path", sizeof(DioPath), .fields = dio_path_fields},
    [TYPE_DIO_PICK] = {"Pick", sizeof(DioPick), .fields = dio_pick_fields, .constructors = (const ApiConstructor[]){{NULL, call_pick, values_pick}, {0}}},
    [TYPE_DIO_PLAY_OPTIONS] = {"PlayOptions", sizeof(DioPlayOptions), .fields = dio_play_options_fields, .constructors = (const ApiConstructor[]){{NULL, call_play_options, values_play_options}, {"position", call_play_options_at, values_play_options_at}, {0}}},
    [TYPE_DIO_PLAYER] = {"Player", sizeof(DioPlayer), .fields = dio_player_fields, .has_methods = true},
    [TYPE_DIO_POINTER] = {"Pointer", sizeof(DioPointer), .fields = dio_pointer_fields},
    [TYPE_DIO_PROPERTY] = {"Property", sizeof(DioProperty), .fields = dio_property_fields},
    [TYPE_DIO_RANDOM] = {"Random", sizeof(DioRandom), .fields = dio_random_fields, .has_methods = true},
    [TYPE_DIO_RAY] = {"Ray", sizeof(DioRay), .fields = dio_ray_fields},
    [TYPE_DIO_RECT] = {"Rect", sizeof(DioRect), .fields = dio_rect_fields},
    [TYPE_DIO_RIG] = {"Rig", sizeof(DioRig), .fields = dio_rig_fields, .has_methods = true},
    [TYPE_DIO_SETTINGS] = {"Settings", sizeof(DioSettings), .fields = dio_settings_fields},
    [TYPE_DIO_SHAPE] = {"Shape", sizeof(DioShape), .fields = dio_shape_fields, .constructors = (const ApiConstructor[]){{NULL, call_box, values_box}, {0}}},
    [TYPE_DIO_SHAPE_FORM] = {"ShapeForm", sizeof(DioShapeForm), .choices = dio_shape_form_choices},
    [TYPE_DIO_SHEET_LAYOUT] = {"SheetLayout", sizeof(DioSheetLayout), .fields = dio_sheet_layout_fields},
    [TYPE_DIO_SPAN] = {"Span", sizeof(DioSpan), .choices = dio_span_choices},
    [TYPE_DIO_SPAWN] = {"Spawn", sizeof(DioSpawn), .fields = dio_spawn_fields, .has_methods = true},
    [TYPE_DIO_SPRITE] = {"Sprite", sizeof(DioSprite), .fields = dio_sprite_fields, .constructors = (const ApiConstructor[]){{NULL, call_sprite, values_sprite}, {"sheet", call_sheet_sprite, values_sheet_sprite}, {0}}},
    [TYPE_DIO_START] = {"Start", sizeof(DioStart), .choices = dio_start_choices},
    [TYPE_DIO_STATE] = {"State", sizeof(DioState), .fields = dio_state_fields},
    [TYPE_DIO_STOP] = {"Stop", sizeof(DioStop), .fields = dio_stop_fields},
    [TYPE_DIO_SURFACE] = {"Surface", sizeof(DioSurface), .choices = dio_surface_choices},
    [TYPE_DIO_TEXT_STYLE] = {"TextStyle", sizeof(DioTextStyle), .fields = dio_text_style_fields, .constructors = (const ApiConstructor[]){{NULL, call_text_style, values_text_style}, {0}}},
    [TYPE_DIO_TILE] = {"Tile", sizeof(DioTile), .fields = dio_tile_fields, .constructors = (const ApiConstructor[]){{NULL, call_tile, values_tile}, {0}}},
    [TYPE_DIO_TILE_FORM] = {"TileForm", sizeof(DioTileForm), .choices = dio_tile_form_choices},
    [TYPE_DIO_VIEW] = {"View", sizeof(DioView), .choices = dio_view_choices},
    [TYPE_DIO_WALKER] = {"Walker", sizeof(DioWalker), .fields = dio_walker_fields, .has_methods = true},
    [TYPE_DIO_WARP] = {"Warp", sizeof(DioWarp), .fields = dio_warp_fields, .constructors = (const ApiConstructor[]){{NULL, call_warp, values_warp}, {0}}},
    [TYPE_DIO_WORLD_SETTINGS] = {"WorldSettings", sizeof(DioWorldSettings), .fields = dio_world_settings_fields, .constructors = (const ApiConstructor[]){{NULL, call_world_settings, values_world_settings}, {0}}},
    [TYPE_LUA_GAME] = {"Game", sizeof(LuaGame), .fields = lua_game_fields},
    [TYPE_LUA_PROP] = {"Prop", sizeof(LuaProp), .fields = lua_prop_fields},
};
const ApiConstant dio_api_constants[] = {
    {"MAX_SOUND_RATE", DIO_MAX_SOUND_RATE},
    {"MAX_SOUND_FRAMES", DIO_MAX_SOUND_FRAMES},
    {"MAX_IMAGE_SIZE", DIO_MAX_IMAGE_SIZE},
    {"MAX_MAP_SIZE", DIO_MAX_MAP_SIZE},
    {"MAX_STOREYS", DIO_MAX_STOREYS},
    {"MAX_CELLS", DIO_MAX_CELLS},
    {"MAX_VOICES", DIO_MAX_VOICES},
    {"MAX_STEPS", DIO_MAX_STEPS},
    {"MAX_PARTICLES", DIO_MAX_PARTICLES},
    {"COLLIDE_WORLD", DIO_COLLIDE_WORLD},
    {"COLLIDE_DEFAULT", DIO_COLLIDE_DEFAULT},
    {"COLLIDE_GAME", DIO_COLLIDE_GAME},
    {"COLLIDE_ALL", DIO_COLLIDE_ALL},
    {"MIN_RADIUS", DIO_MIN_RADIUS},
    {"MAX_SPEED", DIO_MAX_SPEED},
    {"PIXEL_FONT_SIZE", DIO_PIXEL_FONT_SIZE},
    {"MAX_FONT_SIZE", DIO_MAX_FONT_SIZE},
    {"MAX_BINDINGS", DIO_MAX_BINDINGS},
    {"MAX_RESERVED", DIO_MAX_RESERVED},
    {"CONTROL_FULL", DIO_CONTROL_FULL},
    {"LOOK_DEGREES", DIO_LOOK_DEGREES},
    {"MAX_THREADS", DIO_MAX_THREADS},
    {"MAX_STORE_KEYS", DIO_MAX_STORE_KEYS},
    {"STEP_RATE", DIO_STEP_RATE},
    {"STEP", DIO_STEP},
    {"MAX_OPTIONS", DIO_MAX_OPTIONS},
    {"MAX_OVERLAYS", DIO_MAX_OVERLAYS},
    {"MAX_BUTTONS", DIO_MAX_BUTTONS},
    {"MAX_STORY_FACTS", DIO_MAX_STORY_FACTS},
    {"MAX_STORY_COUNTERS", DIO_MAX_STORY_COUNTERS},
    {"MAX_STORY_WALKERS", DIO_MAX_STORY_WALKERS},
    {"MAX_STORY_STATES", DIO_MAX_STORY_STATES},
    {"MAX_UNDO", DIO_MAX_UNDO},
    {"MAX_DECALS", DIO_MAX_DECALS},
    {"MAX_PALETTE_COLORS", DIO_MAX_PALETTE_COLORS},
    {"EXPLORE_RANGE", DIO_EXPLORE_RANGE},
    {"MAX_STOPS", DIO_MAX_STOPS},
    {"MAX_KEYS", DIO_MAX_KEYS},
    {"MAX_TEXT_BYTES", DIO_MAX_TEXT_BYTES},
    {"GROUP_EFFECTS", DIO_GROUP_EFFECTS},
    {"GROUP_MUSIC", DIO_GROUP_MUSIC},
    {"GROUP_INTERFACE", DIO_GROUP_INTERFACE},
    {"MAX_GROUPS", DIO_MAX_GROUPS},
    {"GROUP_ALL", DIO_GROUP_ALL},
    {"FRAME_COLOR", DIO_FRAME_COLOR},
    {"FRAME_DEPTH", DIO_FRAME_DEPTH},
    {"FRAME_IDS", DIO_FRAME_IDS},
    {0}};
const ApiCallback dio_api_callbacks[] = {
    {"spawn", values_tell_spawn},
    {"update", values_tell_update},
    {"on_hit", values_tell_hit},
    {"on_enter", values_tell_enter},
    {"on_leave", values_tell_enter},
    {"on_arrive", values_tell_arrive},
    {"on_animation_end", values_tell_animation_end},
    {"on_remove", values_tell_animation_end},
    {0}};
const DioEntityType dio_api_entity_type = {
    .spawn = tell_spawn,
    .update = tell_update,
    .hit = tell_hit,
    .enter = tell_enter,
    .leave = tell_leave,
    .arrive = tell_arrive,
    .animation_end = tell_animation_end,
    .remove = tell_remove,
};
