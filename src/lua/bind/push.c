// From C's values to Lua's.
#include "lua/bind/binding.h"

static void push_color(lua_State *L, DioColor color) {
    lua_createtable(L, 4, 0);
    for (int i = 0; i < 4; i++) {
        lua_pushnumber(L, (color >> (i == 3 ? 24 : 16 - 8 * i) & 255) / 255.0);
        lua_rawseti(L, -2, i + 1);
    }
}

// "none" is nil, so that it can be tested.
static void push_choice(lua_State *L, const ApiConstant *choice, int value) {
    while (choice->name && (int)choice->value != value)
        choice++;
    lua_pushstring(L, choice->name && strcmp(choice->name, "none") != 0 ? choice->name : NULL);
}

void dio_bind_push_list(Call *call, ApiType type, const void *items, int count) {
    lua_State *L = call->L;
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, type == TYPE_DIO_PROPERTY ? 0 : count, 0);
    for (int i = 0; items && i < count; i++) {
        const void *item = (const char *)items + (size_t)i * dio_api_types[type].size;
        if (type == TYPE_DIO_PROPERTY) {
            lua_pushstring(L, ((const DioProperty *)item)->value);
            lua_setfield(L, -2, ((const DioProperty *)item)->key);
            continue;
        }
        dio_bind_push(call, type, item);
        if (lua_isnil(L, -1)) { // a list has no holes
            lua_pop(L, 1);
            lua_pushboolean(L, false);
        }
        lua_rawseti(L, -2, i + 1);
    }
}

void dio_bind_push_field(Call *call, const ApiValue *field, const char *whole) {
    const char *place = whole + field->offset;
    if (field->role == ROLE_LIST)
        dio_bind_push_list(call, field->type, field->length ? place : *(const char *const *)place,
                           *(const int *)(whole + field->count_offset));
    else if (field->length && field->type != TYPE_CHARS)
        dio_bind_push_list(call, field->type, place, field->length);
    else
        dio_bind_push(call, field->type, place);
}

static void push_struct(Call *call, ApiType type, const char *whole) {
    lua_State *L = call->L;
    const ApiValue *fields = dio_api_types[type].fields;
    int count = 0;
    while (fields[count].name)
        count++;
    luaL_checkstack(L, 8, NULL);
    lua_createtable(L, 0, count);
    for (int i = 0; i < count; i++) {
        dio_bind_push_field(call, &fields[i], whole);
        lua_setfield(L, -2, fields[i].name);
    }
    if (dio_api_types[type].has_methods) {
        push_bound(L, BOUND_METATABLES);
        lua_rawgeti(L, -1, type);
        lua_setmetatable(L, -3);
        lua_pop(L, 1);
    }
}

void dio_bind_write_back(Call *call, int table, ApiType type, const char *before,
                         const char *after) {
    lua_State *L = call->L;
    luaL_checkstack(L, 8, NULL);
    for (const ApiValue *field = dio_api_types[type].fields; field->name; field++) {
        const ApiTypeInfo *info = &dio_api_types[field->type];
        size_t offset = field->offset, size = info->size * (field->length ? field->length : 1);
        if (field->role != ROLE_LIST && memcmp(before + offset, after + offset, size) == 0)
            continue;
        // A script may be holding the inner table.
        bool inner = get_raw(L, table, field->name) == LUA_TTABLE && info->fields &&
                     !field->length && field->role != ROLE_LIST && !dio_bind_key(L, -1).type;
        if (inner) {
            dio_bind_write_back(call, lua_gettop(L), field->type, before + offset, after + offset);
        } else {
            lua_pushstring(L, field->name);
            dio_bind_push_field(call, field, after);
            lua_rawset(L, table);
        }
        lua_pop(L, 1);
    }
}

void dio_bind_push(Call *call, ApiType type, const void *value) {
    lua_State *L = call->L;
    const float *floats = value;
    switch (type) {
    case TYPE_BOOL:
        lua_pushboolean(L, *(const bool *)value);
        break;
    case TYPE_INT:
        lua_pushinteger(L, *(const int *)value);
        break;
    case TYPE_BITS:
        lua_pushinteger(L, *(const uint32_t *)value);
        break;
    case TYPE_LONG:
        lua_pushinteger(L, *(const int64_t *)value);
        break;
    case TYPE_FLOAT:
        lua_pushnumber(L, *floats);
        break;
    case TYPE_DOUBLE:
        lua_pushnumber(L, *(const double *)value);
        break;
    case TYPE_TEXT:
        lua_pushstring(L, *(const char *const *)value);
        break;
    case TYPE_CHARS:
        lua_pushstring(L, value);
        break;
    case TYPE_COLOR:
        push_color(L, *(const DioColor *)value);
        break;
    case TYPE_VEC2:
    case TYPE_VEC3:
        dio_bind_push_vec(L, floats[0], floats[1], type == TYPE_VEC3 ? floats[2] : 0);
        break;
    default:
        if (type < HANDLE_TYPE_END || type == TYPE_ENTITY_ID)
            dio_bind_push_handle(call, type, value, false);
        else if (dio_api_types[type].choices)
            push_choice(L, dio_api_types[type].choices, *(const int *)value);
        else
            push_struct(call, type, value);
    }
}
