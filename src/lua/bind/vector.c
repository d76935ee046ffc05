// Vectors. They cannot be changed, so they act as values, like numbers: no two variables share one
// by accident, and `entity.velocity.x = 1` is an error, not a change to a copy.
#include "base/maths.h"
#include "lua/bind/binding.h"

typedef struct Vector {
    double x, y, z;
} Vector;

void dio_bind_push_vec(lua_State *L, double x, double y, double z) {
    *(Vector *)lua_newuserdatauv(L, sizeof(Vector), 0) = (Vector){x, y, z};
    push_bound(L, BOUND_VEC);
    lua_setmetatable(L, -2);
}

const double *dio_bind_to_vec(lua_State *L, int index) {
    return lua_touserdata(L, index);
}

// Each function here has the metatable as its upvalue, which is quicker to reach than the registry.
static int result(lua_State *L, double x, double y, double z) {
    *(Vector *)lua_newuserdatauv(L, sizeof(Vector), 0) = (Vector){x, y, z};
    lua_pushvalue(L, lua_upvalueindex(1));
    lua_setmetatable(L, -2);
    return 1;
}

static int number(lua_State *L, double value) {
    lua_pushnumber(L, value);
    return 1;
}

static Vector not_a_vector(lua_State *L, int index) {
    luaL_error(L, "a vector was expected, not %s: make one with vec(x, y, z)",
               lua_isnoneornil(L, index) ? "nil"
                                         : lua_pushfstring(L, "a %s", luaL_typename(L, index)));
    return (Vector){0};
}

static inline Vector vector_at(lua_State *L, int index) {
    const Vector *vector = lua_touserdata(L, index);
    return vector ? *vector : not_a_vector(L, index);
}

static double dot(Vector a, Vector b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static int vec_new(lua_State *L) {
    return result(L, luaL_optnumber(L, 1, 0), luaL_optnumber(L, 2, 0), luaL_optnumber(L, 3, 0));
}

// ---- Operators

static int vec_add(lua_State *L) {
    Vector a = vector_at(L, 1), b = vector_at(L, 2);
    return result(L, a.x + b.x, a.y + b.y, a.z + b.z);
}

static int vec_sub(lua_State *L) {
    Vector a = vector_at(L, 1), b = vector_at(L, 2);
    return result(L, a.x - b.x, a.y - b.y, a.z - b.z);
}

// A number stands for a vector of three of it.
static Vector factor_at(lua_State *L, int index) {
    const Vector *vector = lua_touserdata(L, index);
    if (vector)
        return *vector;
    int is_number;
    double k = lua_tonumberx(L, index, &is_number);
    return is_number ? (Vector){k, k, k} : not_a_vector(L, index);
}

static int vec_mul(lua_State *L) {
    Vector a = factor_at(L, 1), b = factor_at(L, 2);
    return result(L, a.x * b.x, a.y * b.y, a.z * b.z);
}

static int vec_div(lua_State *L) {
    Vector a = vector_at(L, 1);
    double k = luaL_checknumber(L, 2);
    return result(L, a.x / k, a.y / k, a.z / k);
}

static int vec_negate(lua_State *L) {
    Vector a = vector_at(L, 1);
    return result(L, 0 - a.x, 0 - a.y, 0 - a.z); // so that 0 does not become -0
}

static int vec_equals(lua_State *L) {
    const double *a = dio_bind_to_vec(L, 1), *b = dio_bind_to_vec(L, 2);
    lua_pushboolean(L, a && b && a[0] == b[0] && a[1] == b[1] && a[2] == b[2]);
    return 1;
}

static int vec_text(lua_State *L) {
    Vector a = vector_at(L, 1);
    const char *x = dio_script_push_number(L, a.x), *y = dio_script_push_number(L, a.y);
    lua_pushfstring(L, "vec(%s, %s, %s)", x, y, dio_script_push_number(L, a.z));
    return 1;
}

// Its upvalue has the methods.
static int vec_index(lua_State *L) {
    size_t length;
    const char *key = lua_tolstring(L, 2, &length);
    if (length != 1 || *key < 'x' || *key > 'z')
        return key ? (lua_rawget(L, lua_upvalueindex(1)), 1) : 0;
    const double *v = dio_bind_to_vec(L, 1);
    return v ? number(L, v[*key - 'x']) : 0;
}

static int vec_assign(lua_State *L) {
    return luaL_error(L, "a vector cannot be changed: make another, as with v:with_z(0) or "
                         "vec(1, v.y, v.z), and assign that");
}

// ---- Methods

static int vec_length(lua_State *L) {
    Vector a = vector_at(L, 1);
    return number(L, sqrt(dot(a, a)));
}

static int vec_distance(lua_State *L) {
    Vector a = vector_at(L, 1), b = vector_at(L, 2), d = {a.x - b.x, a.y - b.y, a.z - b.z};
    return number(L, sqrt(dot(d, d)));
}

static double length_at(lua_State *L, int index) {
    int is_number;
    double length = lua_tonumberx(L, index, &is_number);
    return is_number ? length : luaL_optnumber(L, index, 1);
}

static int with_length(lua_State *L, Vector a, double wanted) {
    double length = sqrt(dot(a, a)), k = length > 0 ? wanted / length : 0;
    return result(L, a.x * k, a.y * k, a.z * k);
}

static int vec_normalized(lua_State *L) {
    return with_length(L, vector_at(L, 1), length_at(L, 2));
}

static int vec_toward(lua_State *L) {
    Vector a = vector_at(L, 1), b = vector_at(L, 2);
    return with_length(L, (Vector){b.x - a.x, b.y - a.y, b.z - a.z}, length_at(L, 3));
}

static int vec_dot(lua_State *L) {
    Vector a = vector_at(L, 1);
    return number(L, dot(a, vector_at(L, 2)));
}

static int vec_cross(lua_State *L) {
    Vector a = vector_at(L, 1), b = vector_at(L, 2);
    return result(L, a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

static int vec_lerp(lua_State *L) {
    Vector a = vector_at(L, 1), b = vector_at(L, 2);
    double t = luaL_checknumber(L, 3);
    return result(L, a.x + (b.x - a.x) * t, a.y + (b.y - a.y) * t, a.z + (b.z - a.z) * t);
}

static int vec_angle(lua_State *L) {
    Vector a = vector_at(L, 1);
    return number(L, dio_angle_of((DioVec2){(float)a.x, (float)a.y}));
}

static int vec_turned(lua_State *L) {
    Vector a = vector_at(L, 1);
    DioVec2 forward = dio_forward((float)luaL_checknumber(L, 2));
    return result(L, a.x * forward.x - a.y * forward.y, a.x * forward.y + a.y * forward.x, a.z);
}

static int vec_with_z(lua_State *L) {
    Vector a = vector_at(L, 1);
    return result(L, a.x, a.y, luaL_checknumber(L, 2));
}

static int vec_unpack(lua_State *L) {
    Vector a = vector_at(L, 1);
    number(L, a.x);
    number(L, a.y);
    number(L, a.z);
    return 3;
}

static void add_functions(lua_State *L, const luaL_Reg *functions) {
    for (; functions->name; functions++) {
        push_bound(L, BOUND_VEC);
        lua_pushcclosure(L, functions->func, 1);
        dio_bind_make_permanent(L, "vec", functions->name);
        lua_setfield(L, -2, functions->name);
    }
}

void dio_bind_open_vectors(lua_State *L, int dio) {
    static const luaL_Reg operators[] = {
        {"__add", vec_add},       {"__sub", vec_sub},         {"__mul", vec_mul},
        {"__div", vec_div},       {"__unm", vec_negate},      {"__eq", vec_equals},
        {"__tostring", vec_text}, {"__newindex", vec_assign}, {0}};
    static const luaL_Reg methods[] = {
        {"length", vec_length}, {"distance", vec_distance}, {"normalized", vec_normalized},
        {"toward", vec_toward}, {"dot", vec_dot},           {"cross", vec_cross},
        {"lerp", vec_lerp},     {"angle", vec_angle},       {"turned", vec_turned},
        {"with_z", vec_with_z}, {"unpack", vec_unpack},     {0}};
    push_bound(L, BOUND_VEC);
    dio_bind_make_permanent(L, NULL, "vec");
    add_functions(L, operators);
    lua_pushliteral(L, "vec");
    lua_setfield(L, -2, "__name");
    lua_pushliteral(L, "vec");
    lua_setfield(L, -2, "__metatable");

    lua_createtable(L, 0, 32); // roomy, so that no name is far down a chain
    add_functions(L, methods);
    lua_pushcclosure(L, vec_index, 1);
    lua_setfield(L, -2, "__index");
    lua_pop(L, 1);

    push_bound(L, BOUND_VEC);
    lua_pushcclosure(L, vec_new, 1);
    dio_bind_make_permanent(L, NULL, "dio.vec");
    lua_pushvalue(L, -1);
    lua_setfield(L, dio, "vec");
    lua_setglobal(L, "vec");
}
