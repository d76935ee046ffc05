// From Lua's values to C's. Tables are read raw, so no script runs while arguments are gathered.
#include "base/maths.h"
#include "base/text.h"
#include "lua/bind/binding.h"

#include <float.h>

enum { MAX_LIST_ITEMS = 1 << 25, MAX_WHOLE = 2000000000 };

static double read_number(Call *call, int index) {
    if (lua_type(call->L, index) != LUA_TNUMBER)
        dio_bind_wrong_type(call, index, "number");
    double number = lua_tonumber(call->L, index);
    if (isnan(number))
        dio_bind_fail(call, "is nan, as comes of dividing 0 by 0");
    return number;
}

static float to_float(double number) {
    return fabs(number) <= FLT_MAX ? (float)number : number > 0 ? INFINITY : -INFINITY;
}

// Rounds down, as a pixel or a cell is found from a position.
static int read_int(Call *call, int index) {
    double number = floor(read_number(call, index));
    if (fabs(number) > MAX_WHOLE)
        dio_bind_fail(call, "should be within two thousand million of 0");
    return (int)number;
}

static int64_t read_bits(Call *call, int index) {
    int whole;
    read_number(call, index);
    lua_Integer bits = lua_tointegerx(call->L, index, &whole);
    if (!whole)
        dio_bind_wrong_type(call, index, "whole number");
    return bits;
}

// A script that the engine calls back could drop a table's strings, so those are copied.
static const char *read_text(Call *call, int index) {
    lua_State *L = call->L;
    int type = lua_type(L, index);
    if (type == LUA_TBOOLEAN && !lua_toboolean(L, index) && call->depth > 1)
        return NULL;
    if (type != LUA_TSTRING && type != LUA_TNUMBER)
        dio_bind_wrong_type(call, index, "string");
    if (type == LUA_TNUMBER) {
        dio_script_push_text(L, index);
        lua_replace(L, index);
    }
    size_t length;
    const char *text = lua_tolstring(L, index, &length);
    if (call->keeps_texts)
        return dio_bind_keep(call, text);
    return index < call->anchor ? text : memcpy(dio_bind_scratch(call, length + 1), text, length);
}

// Item `item` of a table, or else its field `name`.
static double read_part(Call *call, int table, int item, const char *name, double fallback) {
    lua_State *L = call->L;
    enter_value(call, name, 0);
    if (lua_rawgeti(L, table, item) == LUA_TNIL) {
        lua_pop(L, 1);
        get_raw(L, table, name);
    }
    double part =
        lua_isnil(L, -1) && !isnan(fallback) ? fallback : read_number(call, lua_gettop(L));
    lua_pop(L, 1);
    call->depth--;
    return part;
}

static DioVec3 read_vector(Call *call, int index) {
    const double *v = dio_bind_to_vec(call->L, index);
    if (v && isnan(v[0] + v[1] + v[2]))
        dio_bind_fail(call, "has nan in it, as comes of dividing 0 by 0");
    if (v)
        return (DioVec3){to_float(v[0]), to_float(v[1]), to_float(v[2])};
    if (!lua_istable(call->L, index) || dio_bind_key(call->L, index).type)
        dio_bind_wrong_type(call, index, "vector");
    DioVec3 vector = {.x = to_float(read_part(call, index, 1, "x", NAN))};
    vector.y = to_float(read_part(call, index, 2, "y", NAN));
    vector.z = to_float(read_part(call, index, 3, "z", 0));
    return vector;
}

static DioColor read_color(Call *call, int index) {
    static const char *const forms = "colour, such as \"#ff8800\" or {1, 0.5, 0}";
    lua_State *L = call->L;
    DioColor color = 0;
    if (lua_type(L, index) == LUA_TSTRING) {
        const char *text = lua_tostring(L, index);
        if (dio_is_word(text, "white") || dio_is_word(text, "black"))
            return dio_is_word(text, "white") ? DIO_WHITE : DIO_BLACK;
        if (!dio_scan_hex_color(text + (*text == '#'), &color))
            dio_bind_wrong_type(call, index, forms);
    } else if (lua_istable(L, index) && !dio_bind_key(L, index).type) {
        static const char *const names[] = {"r", "g", "b", "a"};
        for (int i = 0; i < 4; i++) {
            double part = read_part(call, index, i + 1, names[i], i == 3 ? 1 : NAN);
            if (part > 2) // a little over comes of arithmetic, and this of another habit
                dio_bind_fail(call, "has parts from 0 to 1: divide them by 255");
            color |= (DioColor)(fmin(fmax(part, 0), 1) * 255 + 0.5) << (i == 3 ? 24 : 16 - 8 * i);
        }
    } else if (!lua_isboolean(L, index) || lua_toboolean(L, index)) {
        dio_bind_wrong_type(call, index, forms);
    }
    return color;
}

static int read_choice(Call *call, int index, const ApiConstant *choices) {
    NameGuess guess = {
        .text = lua_type(call->L, index) == LUA_TSTRING ? lua_tostring(call->L, index) : ""};
    for (const ApiConstant *choice = choices; choice->name; choice++)
        if (strcmp(choice->name, guess.text) == 0)
            return (int)choice->value;
    for (const ApiConstant *choice = choices; choice->name; choice++)
        dio_bind_consider(&guess, choice->name);
    if (lua_type(call->L, index) != LUA_TSTRING)
        dio_bind_wrong_type(call, index,
                            lua_pushfstring(call->L, "string, such as \"%s\"", choices[1].name));
    dio_bind_unknown(call, "choice", &guess);
}

// ---- Lists

// A table from keys to values, in order of key.
static DioProperty *read_properties(Call *call, int index, int *count) {
    lua_State *L = call->L;
    *count = dio_script_sorted_keys(L, index);
    DioProperty *properties = dio_bind_scratch(call, (size_t)*count * sizeof *properties);
    for (int i = 0; i < *count; i++) {
        lua_rawgeti(L, -1, i + 1);
        lua_pushvalue(L, -1);
        enter_value(call, properties[i].key = read_text(call, lua_gettop(L)), 0);
        lua_pop(L, 1);
        bool is_boolean = lua_rawget(L, index) == LUA_TBOOLEAN;
        properties[i].value = !is_boolean            ? read_text(call, lua_gettop(L))
                              : lua_toboolean(L, -1) ? "true"
                                                     : "false";
        if (!properties[i].key)
            properties[i].key = "false";
        lua_pop(L, 1);
        call->depth--;
    }
    lua_pop(L, 1);
    return properties;
}

void *dio_bind_read_list(Call *call, int index, ApiType type, int *count) {
    lua_State *L = call->L;
    if (!lua_istable(L, index) || dio_bind_key(L, index).type)
        dio_bind_wrong_type(call, index, "list");
    luaL_checkstack(L, 8, NULL);
    if (type == TYPE_DIO_PROPERTY)
        return read_properties(call, index, count);
    lua_Integer length = dio_script_length(L, index);
    if (length > MAX_LIST_ITEMS)
        dio_bind_fail(call, "has more than %d items", MAX_LIST_ITEMS);
    size_t size = dio_api_types[type].size;
    char *items = dio_bind_scratch(call, (size_t)length * size);
    for (int i = 0; i < length; i++) {
        script_spend(L, 8);
        enter_value(call, NULL, i + 1);
        lua_rawgeti(L, index, i + 1);
        dio_bind_read(call, lua_gettop(L), type, items + (size_t)i * size);
        lua_pop(L, 1);
        call->depth--;
    }
    *count = (int)length;
    return items;
}

// ---- Structs

static void read_value_of(Call *call, int index, const ApiValue *field, char *whole) {
    char *place = whole + field->offset;
    if (field->type == TYPE_CHARS) {
        const char *text = read_text(call, index);
        if (text && strlen(text) >= field->length)
            dio_bind_fail(call, "is longer than %d bytes", field->length - 1);
        strncpy(place, text ? text : "", field->length);
        return;
    }
    if (field->role != ROLE_LIST && !field->length) {
        if (dio_api_types[field->type].fields)
            dio_bind_read_over(call, index, field->type, place);
        else
            dio_bind_read(call, index, field->type, place);
        return;
    }
    int count;
    void *items = dio_bind_read_list(call, index, field->type, &count);
    size_t size = dio_api_types[field->type].size;
    if (field->length && count > field->length)
        dio_bind_fail(call, "has more than %d items", field->length);
    if (field->length)
        memcpy(memset(place, 0, field->length * size), items, (size_t)count * size);
    else
        *(void **)place = items;
    if (field->role == ROLE_LIST)
        *(int *)(whole + field->count_offset) = count;
}

void dio_bind_read_field(Call *call, int index, const ApiValue *field, char *whole) {
    enter_value(call, field->name, 0);
    read_value_of(call, index, field, whole);
    call->depth--;
}

static const ApiValue *find_field(ApiType type, const char *name) {
    for (const ApiValue *field = dio_api_types[type].fields; field->name; field++)
        if (strcmp(field->name, name) == 0 ||
            (field->role == ROLE_INLINE && find_field(field->type, name)))
            return field;
    return NULL;
}

// Those with no defaults may be written as lists: {8, 8, 100, 20}.
static bool takes_items(ApiType type) {
    return !dio_api_types[type].constructors && !dio_api_types[type].has_methods;
}

// Fails on the first key that is no field. A player or the like may have keys of the script's own.
static void refuse_strangers(Call *call, int table, ApiType type, int items) {
    lua_State *L = call->L;
    int count = dio_script_sorted_keys(L, table);
    for (int i = 1; i <= count; i++, lua_pop(L, 1)) {
        bool named = lua_rawgeti(L, -1, i) == LUA_TSTRING;
        if (named
                ? !!find_field(type, lua_tostring(L, -1))
                : lua_isinteger(L, -1) && (lua_Unsigned)lua_tointeger(L, -1) - 1 < (unsigned)items)
            continue;
        NameGuess guess = {.text = named ? lua_tostring(L, -1) : ""};
        dio_bind_consider_fields(&guess, type);
        if (dio_api_types[type].has_methods && (!guess.close || strlen(guess.text) < 4))
            continue;
        if (!named)
            dio_bind_fail(call, "has a value with no name: write it as in {%s = ...}",
                          dio_api_types[type].fields->name);
        dio_bind_unknown(call, "field", &guess);
    }
    lua_pop(L, 1);
}

// Returns how many of the table's keys it has used. `outer` is a struct whose fields come first.
static int read_fields(Call *call, int table, ApiType type, char *whole, ApiType outer,
                       int *items) {
    lua_State *L = call->L;
    int used = 0, number = 0;
    for (const ApiValue *field = dio_api_types[type].fields; field->name; field++) {
        if (outer && find_field(outer, field->name)->role != ROLE_INLINE)
            continue;
        bool given = *items == number++ && takes_items(type);
        if (given && !(given = lua_rawgeti(L, table, number) != LUA_TNIL))
            lua_pop(L, 1);
        *items += given;
        if (given || get_raw(L, table, field->name) != LUA_TNIL) {
            dio_bind_read_field(call, lua_gettop(L), field, whole);
            used++;
        }
        lua_pop(L, 1);
        if (field->role == ROLE_INLINE)
            used += read_fields(call, table, field->type, whole + field->offset, type, &(int){0});
    }
    return used;
}

void dio_bind_read_over(Call *call, int index, ApiType type, void *value) {
    lua_State *L = call->L;
    luaL_checkstack(L, 12, NULL);
    HandleKey key = dio_bind_key(L, index);
    if (key.type == TYPE_PART && dio_bind_copy_part(call, index, type, value))
        return;
    if (key.type || !lua_istable(L, index))
        dio_bind_wrong_type(call, index,
                            lua_pushfstring(L, "table (%s)", dio_api_types[type].name));
    int items = 0, unused = -read_fields(call, index, type, value, 0, &items);
    for (lua_pushnil(L); lua_next(L, index); lua_pop(L, 1))
        unused++;
    if (unused)
        refuse_strangers(call, index, type, items);
}

static const ApiConstructor *choose_constructor(lua_State *L, int table, ApiType type) {
    const ApiConstructor *chosen = dio_api_types[type].constructors;
    for (const ApiConstructor *other = chosen + 1; table && other->thunk; other++) {
        get_raw(L, table, other->key);
        chosen = lua_toboolean(L, -1) ? other : chosen;
        lua_pop(L, 1);
    }
    return chosen;
}

// Calls a struct's constructor, with the table's fields as its arguments. `table` may be 0.
static void construct(Call *call, int table, ApiType type, void *value) {
    lua_State *L = call->L;
    const ApiConstructor *constructor = choose_constructor(L, table, type);
    void *values[MAX_API_VALUES] = {value};
    for (int i = 1; constructor->values[i].name; i++) {
        const ApiValue *parameter = &constructor->values[i];
        values[i] = dio_bind_scratch(call, dio_api_types[parameter->type].size);
        const ApiValue *field = table ? find_field(type, parameter->name) : NULL;
        enter_value(call, parameter->name, 0);
        if (field && get_raw(L, table, parameter->name) != LUA_TNIL) {
            dio_bind_read(call, lua_gettop(L), parameter->type, values[i]);
        } else if (field && !parameter->optional) {
            call->depth--;
            refuse_strangers(call, table, type, 0); // it may be there, misspelt
            dio_bind_fail(call, "needs the field '%s'", parameter->name);
        } else {
            dio_bind_read_missing(call, parameter, values[i]);
        }
        lua_pop(L, !!field);
        call->depth--;
    }
    constructor->thunk(values);
}

// ---- Any value

void dio_bind_read_missing(Call *call, const ApiValue *parameter, void *value) {
    const ApiTypeInfo *type = &dio_api_types[parameter->type];
    if (parameter->type == TYPE_FONT)
        *(DioFont **)value = dio_app_font(dio_bind_need_app(call), NULL, NULL);
    else if (parameter->type == TYPE_BOOL)
        *(bool *)value = parameter->fallback != 0;
    else if (parameter->type == TYPE_INT || type->choices)
        *(int *)value = (int)parameter->fallback;
    else if (parameter->type == TYPE_COLOR || parameter->type == TYPE_BITS)
        *(uint32_t *)value = (uint32_t)parameter->fallback;
    else if (parameter->type == TYPE_FLOAT)
        *(float *)value = (float)parameter->fallback;
    else if (parameter->type == TYPE_DOUBLE)
        *(double *)value = parameter->fallback;
    else if (type->constructors)
        construct(call, 0, parameter->type, value);
    else
        memset(value, 0, type->size);
}

void dio_bind_read(Call *call, int index, ApiType type, void *value) {
    lua_State *L = call->L;
    const ApiTypeInfo *info = &dio_api_types[type];
    switch (type) {
    case TYPE_BOOL:
        if (!lua_isboolean(L, index) && !lua_isnil(L, index))
            dio_bind_wrong_type(call, index, "boolean");
        *(bool *)value = lua_toboolean(L, index);
        break;
    case TYPE_INT:
        *(int *)value = read_int(call, index);
        break;
    case TYPE_BITS:
        *(uint32_t *)value = (uint32_t)read_bits(call, index);
        break;
    case TYPE_LONG:
        *(int64_t *)value = read_bits(call, index);
        break;
    case TYPE_FLOAT:
        *(float *)value = to_float(read_number(call, index));
        break;
    case TYPE_DOUBLE:
        *(double *)value = read_number(call, index);
        break;
    case TYPE_TEXT:
        *(const char **)value = read_text(call, index);
        break;
    case TYPE_COLOR:
        *(DioColor *)value = read_color(call, index);
        break;
    case TYPE_VEC2:
        *(DioVec2 *)value = vec3_xy(read_vector(call, index));
        break;
    case TYPE_VEC3:
        *(DioVec3 *)value = read_vector(call, index);
        break;
    case TYPE_IMAGE:
        *(const DioImage **)value = dio_bind_read_image(call, index, false);
        break;
    case TYPE_ANY:
    case TYPE_TABLE:
    case TYPE_CALLBACK:
        if (type == TYPE_ANY     ? lua_isnil(L, index)
            : type == TYPE_TABLE ? !lua_istable(L, index)
                                 : !lua_isfunction(L, index) && lua_type(L, index) != LUA_TSTRING)
            dio_bind_wrong_type(call, index, info->name);
        *(int *)value = index;
        break;
    default:
        if (type < HANDLE_TYPE_END || type == TYPE_ENTITY_ID) {
            dio_bind_read_handle(call, index, type, value);
        } else if (info->choices) {
            *(int *)value = read_choice(call, index, info->choices);
        } else {
            if (info->constructors && lua_istable(L, index) && !dio_bind_key(L, index).type)
                construct(call, index, type, value);
            dio_bind_read_over(call, index, type, value);
        }
    }
}
