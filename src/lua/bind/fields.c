// The fields of handles: `lamp.radius = 3`. The engine's struct is fetched, changed and put back.
#include "app/app.h"
#include "base/maths.h"
#include "lua/bind/binding.h"
#include "sim/scene.h"

enum { MAX_PARTS = 4 };

// A copy of the struct behind a handle, which is zeroed if that is gone.
typedef struct FieldSource {
    HandleKey key; // of the handle that is no Part
    void *owner;   // NULL if it is gone
    ApiType whole_type, type;
    char *data; // the whole, or the part
    union {
        DioEntity entity;
        DioTile tile;
        DioShape shape;
        DioSprite sprite;
        DioLight light;
        LuaProp prop;
        DioWorldSettings world;
        DioAdventureStyle adventure;
        DioImage image;
        DioSettings settings;
        DioMenuStyle menu;
    } whole;
} FieldSource;

static const ApiValue *field_named(ApiType type, const char *name) {
    for (const ApiValue *field = dio_api_types[type].fields; field && field->name; field++)
        if (field->name[0] == name[0] && strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

static ApiType fetch_object(FieldSource *source, DioWorld *world, lua_Integer kind) {
    DioId id = source->key.id;
    source->owner = world && dio_object_kind(world, id) == kind ? world : NULL;
    switch (kind) {
    case DIO_KIND_TILE:
        dio_tile_get(source->owner, id, &source->whole.tile);
        return TYPE_DIO_TILE;
    case DIO_KIND_SHAPE:
        dio_shape_get(source->owner, id, &source->whole.shape);
        return TYPE_DIO_SHAPE;
    case DIO_KIND_SPRITE:
        dio_sprite_get(source->owner, id, &source->whole.sprite);
        return TYPE_DIO_SPRITE;
    case DIO_KIND_LIGHT:
        dio_light_get(source->owner, id, &source->whole.light);
        return TYPE_DIO_LIGHT;
    default:
        source->whole.prop =
            (LuaProp){dio_object_position(source->owner, id), dio_object_angle(source->owner, id)};
        return TYPE_LUA_PROP;
    }
}

static ApiType fetch_whole(Call *call, int index, FieldSource *source) {
    lua_State *L = call->L;
    HandleKey key = source->key;
    call->scene = dio_bind_scene(call->binding, key.serial);
    call->world = dio_bind_world(call->binding, key.serial);
    switch (key.type) {
    case TYPE_ENTITY:
        if ((source->owner = dio_entity_get(call->scene, key.id)))
            source->whole.entity = *(DioEntity *)source->owner;
        else
            source->whole.entity = (DioEntity){.removed = true, .name = ""};
        return TYPE_DIO_ENTITY;
    case TYPE_OBJECT:
        lua_rawgeti(L, index, HANDLE_DETAIL);
        lua_Integer kind = lua_tointeger(L, -1);
        lua_pop(L, 1);
        return fetch_object(source, call->world, kind);
    case TYPE_SCENE:
    case TYPE_WORLD:
        if ((source->owner = call->world))
            source->whole.world = dio_world_settings(call->world);
        return TYPE_DIO_WORLD_SETTINGS;
    case TYPE_ADVENTURE:
        dio_bind_read_handle(call, index, TYPE_ADVENTURE, &source->owner);
        if (source->owner)
            source->whole.adventure = *dio_adventure_style(source->owner);
        return TYPE_DIO_ADVENTURE_STYLE;
    case TYPE_IMAGE:
    case TYPE_TEXTURE:
        if ((source->owner = (void *)dio_bind_read_image(call, index, false)))
            source->whole.image = *(DioImage *)source->owner;
        return TYPE_DIO_IMAGE;
    case TYPE_SETTINGS:
        source->whole.settings = dio_app_settings(source->owner = dio_bind_need_app(call));
        return TYPE_DIO_SETTINGS;
    case TYPE_MENU_STYLE:
        source->whole.menu = *dio_menu_style(source->owner = dio_bind_need_app(call));
        call->keeps_texts = true;
        return TYPE_DIO_MENU_STYLE;
    default:
        return TYPE_VOID;
    }
}

static void fetch(Call *call, int index, FieldSource *source, int parts) {
    lua_State *L = call->L;
    source->key = dio_bind_key(L, index);
    if (source->key.type != TYPE_PART || parts == MAX_PARTS) {
        source->owner = NULL;
        source->data = memset(&source->whole, 0, sizeof source->whole);
        source->type = source->whole_type = fetch_whole(call, index, source);
        return;
    }
    luaL_checkstack(L, 8, NULL);
    lua_rawgeti(L, index, HANDLE_SOURCE);
    fetch(call, lua_gettop(L), source, parts + 1);
    const ApiValue *field = lua_rawgeti(L, index, HANDLE_DETAIL) == LUA_TSTRING
                                ? field_named(source->type, lua_tostring(L, -1))
                                : NULL;
    lua_pop(L, 2);
    source->type = field ? field->type : TYPE_VOID;
    source->data += field ? field->offset : 0;
}

static bool store_entity(DioEntity *entity, const DioEntity *changed, const ApiValue *field) {
    entity->velocity = changed->velocity;
    entity->angle = changed->angle;
    entity->body = changed->body;
    return strcmp(field->name, "position") != 0 || dio_entity_place(entity, changed->position);
}

static bool store(FieldSource *source, const ApiValue *field) {
    void *owner = source->owner;
    DioId id = source->key.id;
    switch (source->whole_type) {
    case TYPE_DIO_ENTITY:
        return store_entity(owner, &source->whole.entity, field);
    case TYPE_DIO_TILE:
        return dio_tile_set(owner, id, &source->whole.tile);
    case TYPE_DIO_SHAPE:
        return dio_shape_set(owner, id, &source->whole.shape);
    case TYPE_DIO_SPRITE:
        return dio_sprite_set(owner, id, &source->whole.sprite);
    case TYPE_DIO_LIGHT:
        return dio_light_set(owner, id, &source->whole.light);
    case TYPE_LUA_PROP:
        return dio_object_place(owner, id, source->whole.prop.position, source->whole.prop.angle);
    case TYPE_DIO_WORLD_SETTINGS:
        dio_world_set_settings(owner, &source->whole.world);
        return true;
    case TYPE_DIO_ADVENTURE_STYLE:
        *dio_adventure_style(owner) = source->whole.adventure;
        return true;
    case TYPE_DIO_SETTINGS:
        dio_app_set_settings(owner, &source->whole.settings);
        return true;
    case TYPE_DIO_MENU_STYLE:
        *dio_menu_style(owner) = source->whole.menu;
        return true;
    default:
        return false;
    }
}

bool dio_bind_copy_part(Call *call, int index, ApiType type, void *value) {
    Call inner;
    begin_call(&inner, call->L, call->subject);
    FieldSource source;
    fetch(&inner, index, &source, 0);
    if (source.type == type)
        memcpy(value, source.data, dio_api_types[type].size);
    return source.type == type;
}

static const char *key_text(lua_State *L) {
    return lua_type(L, 2) == LUA_TSTRING ? lua_tostring(L, 2) : "";
}

// ---- Reading. The handle is at 1 on the stack, and the key at 2.

static int get_field(lua_State *L) {
    const char *name = key_text(L);
    HandleKey key = dio_bind_key(L, 1);
    Call call;
    begin_call(&call, L, name);
    if (strcmp(name, "removed") == 0 && key.type != TYPE_PART) {
        lua_pushboolean(L, dio_bind_is_gone(call.binding, key));
        return 1;
    }
    dio_bind_anchor(&call);
    FieldSource source;
    fetch(&call, 1, &source, 0);
    const ApiValue *field = field_named(source.type, name);
    if (field && dio_api_types[field->type].fields && !field->length && field->role != ROLE_LIST) {
        dio_bind_new_handle(L, (HandleKey){.type = TYPE_PART});
        lua_pushvalue(L, 1);
        lua_rawseti(L, -2, HANDLE_SOURCE);
        lua_pushvalue(L, 2);
        lua_rawseti(L, -2, HANDLE_DETAIL);
    } else if (field && field->type == TYPE_SCENE) {
        dio_bind_push_shared(&call, (HandleKey){TYPE_SCENE, key.serial, 0});
    } else if (field) {
        dio_bind_push_field(&call, field, source.data);
    } else if (key.type == TYPE_ENTITY && source.owner && strcmp(name, "type") == 0) {
        const TypeEntry *type = ((const Entity *)source.owner)->type;
        lua_pushstring(L, type ? type->rules.name : NULL);
    } else {
        return 0;
    }
    return 1;
}

// Its upvalues are the tables of methods.
static int get(lua_State *L) {
    for (int i = 1; lua_istable(L, lua_upvalueindex(i)); i++) {
        lua_pushvalue(L, 2);
        if (lua_rawget(L, lua_upvalueindex(i)) != LUA_TNIL)
            return 1;
    }
    return get_field(L);
}

// Thousands of entities may use a few fields in every step, so those have a short way.
static bool is_key(lua_State *L, const void *key, BoundValue name) {
    return key == vm_of(L)->bound[name];
}

static DioEntity *quick_entity(lua_State *L) {
    Binding *binding = vm_of(L)->binding;
    if (binding->self && lua_topointer(L, 1) == binding->self_table)
        return binding->self->removed ? NULL : binding->self;
    HandleKey key = dio_bind_key(L, 1);
    return dio_entity_get(dio_bind_scene(binding, key.serial), key.id);
}

// Its upvalues are the names of the engine's fields, and the methods.
static int get_of_entity(lua_State *L) {
    const void *key = lua_topointer(L, 2);
    bool is_position = is_key(L, key, BOUND_POSITION), is_angle = is_key(L, key, BOUND_ANGLE);
    const DioEntity *entity =
        is_position || is_angle || is_key(L, key, BOUND_VELOCITY) ? quick_entity(L) : NULL;
    if (entity && is_angle) {
        lua_pushnumber(L, entity->angle);
        return 1;
    }
    if (entity) {
        DioVec3 v = is_position ? entity->position : entity->velocity;
        dio_bind_push_vec(L, v.x, v.y, v.z);
        return 1;
    }
    if (!lua_istable(L, 1))
        return 0;
    lua_pushvalue(L, 2);
    if (lua_rawget(L, lua_upvalueindex(1)) != LUA_TNIL)
        return get_field(L);
    if (lua_rawgeti(L, 1, HANDLE_DETAIL) == LUA_TTABLE) {
        lua_pushvalue(L, 2);
        if (lua_gettable(L, -2) != LUA_TNIL)
            return 1;
    }
    lua_pushvalue(L, 2);
    lua_rawget(L, lua_upvalueindex(2));
    return 1;
}

// ---- Writing. The value is at 3.

// Entities and scenes take fields of the script's own, unless one looks like a slip.
static int set_own(Call *call, const FieldSource *source) {
    lua_State *L = call->L;
    NameGuess guess = {.text = key_text(L)};
    if (dio_api_types[source->type].fields)
        dio_bind_consider_fields(&guess, source->type);
    ApiType type = dio_bind_key(L, 1).type;
    size_t length = strlen(guess.text);
    bool is_slip = guess.close && length > 3 && guess.text[length - 1] != 's';
    if (!is_slip && (type == TYPE_ENTITY || type == TYPE_SCENE)) {
        lua_settop(L, 3);
        lua_rawset(L, 1);
        return 0;
    }
    if (lua_getfield(L, 1, lua_pushfstring(L, "set_%s", guess.text)) == LUA_TFUNCTION)
        dio_bind_fail(call, "'%s' is not a field: call x:set_%s(...)", guess.text, guess.text);
    dio_bind_unknown(call, "field", &guess);
}

static int set(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    lua_settop(L, 3);
    const char *name = key_text(L);
    Call call;
    begin_call(&call, L, "handle");
    dio_bind_anchor(&call);
    FieldSource source;
    fetch(&call, 1, &source, 0);
    call.subject = dio_api_types[source.type].fields && source.key.type != TYPE_SCENE
                       ? dio_api_types[source.type].name
                       : dio_api_types[source.key.type].name;
    const ApiValue *field = field_named(source.type, name);
    bool is_fixed = field ? field->role == ROLE_READ_ONLY
                          : strcmp(name, "removed") == 0 ||
                                (source.type == TYPE_DIO_ENTITY && strcmp(name, "type") == 0);
    if (is_fixed)
        dio_bind_fail(&call, "'%s' can only be read", name);
    if (!field)
        return set_own(&call, &source);
    dio_bind_need_update(&call);

    // nil is none, and a table for a body is a new one, with the defaults.
    enter_value(&call, name, 0);
    if (lua_isnil(L, 3) &&
        (field->type < HANDLE_TYPE_END || field->type == TYPE_TEXT ||
         field->type == TYPE_DIO_BODY) &&
        !field->length) {
        dio_bind_read_missing(&call, field, source.data + field->offset);
    } else if (dio_api_types[field->type].constructors) {
        dio_bind_read(&call, 3, field->type, source.data + field->offset);
    } else {
        call.depth--;
        dio_bind_read_field(&call, 3, field, source.data);
        call.depth++;
    }
    if (source.owner && !store(&source, field))
        dio_bind_fail(&call, "is out of range");
    return 0;
}

static int set_of_entity(lua_State *L) {
    const void *key = lua_topointer(L, 2);
    const double *v = is_key(L, key, BOUND_VELOCITY) ? dio_bind_to_vec(L, 3) : NULL;
    bool is_angle = is_key(L, key, BOUND_ANGLE) && lua_type(L, 3) == LUA_TNUMBER;
    double size = v ? fabs(v[0]) + fabs(v[1]) + fabs(v[2]) : is_angle ? lua_tonumber(L, 3) : NAN;
    DioEntity *entity = fabs(size) < 1e30 && !vm_of(L)->binding->read_only ? quick_entity(L) : NULL;
    if (!entity)
        return set(L);
    if (v)
        entity->velocity = (DioVec3){(float)v[0], (float)v[1], (float)v[2]};
    else
        entity->angle = (float)size;
    return 0;
}

void dio_bind_set_fields(lua_State *L, int handle, int fields) {
    luaL_checkstack(L, 8, NULL);
    int count = dio_script_sorted_keys(L, fields);
    for (int i = 1; i <= count; i++) {
        lua_rawgeti(L, -1, i);
        lua_pushvalue(L, -1);
        lua_rawget(L, fields);
        lua_settable(L, handle);
    }
    lua_pop(L, 1);
}

static int equals(lua_State *L) {
    HandleKey a = dio_bind_key(L, 1), b = dio_bind_key(L, 2);
    bool same = a.type && pack_key(a) == pack_key(b);
    for (int item = HANDLE_DETAIL; same && a.serial < FIRST_SERIAL && item >= HANDLE_SOURCE;
         item--) {
        lua_rawgeti(L, 1, item);
        lua_rawgeti(L, 2, item);
        same = lua_rawequal(L, -1, -2);
    }
    lua_pushboolean(L, same);
    return 1;
}

void dio_bind_open_fields(lua_State *L, ApiType type, int metatable) {
    int tables = lua_gettop(L) - metatable;
    if (type == TYPE_ENTITY) {
        lua_createtable(L, 0, 32);
        for (const ApiValue *field = dio_api_types[TYPE_DIO_ENTITY].fields; field->name; field++) {
            lua_pushboolean(L, true);
            lua_setfield(L, -2, field->name);
        }
        lua_pushboolean(L, true);
        lua_setfield(L, -2, "type");
        lua_pushcfunction(L, set_of_entity);
        lua_setfield(L, metatable, "__newindex");
        lua_insert(L, -2);
        lua_pushcclosure(L, get_of_entity, 2);
    } else {
        lua_pushcfunction(L, set);
        lua_setfield(L, metatable, "__newindex");
        lua_pushcclosure(L, get, tables);
    }
    lua_setfield(L, metatable, "__index");
    lua_pushcfunction(L, equals);
    lua_setfield(L, metatable, "__eq");
}
