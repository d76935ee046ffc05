// The `math` library.
#include "lua/library/library.h"
#include "lua/maths.h"

#define OF_ONE_NUMBER(name)                                             \
    static int math_##name(lua_State *L) {                              \
        lua_pushnumber(L, dio_portable_##name(luaL_checknumber(L, 1))); \
        return 1;                                                       \
    }
OF_ONE_NUMBER(sin)
OF_ONE_NUMBER(cos)
OF_ONE_NUMBER(tan)
OF_ONE_NUMBER(asin)
OF_ONE_NUMBER(acos)
OF_ONE_NUMBER(exp)

static int math_atan(lua_State *L) {
    lua_pushnumber(L, dio_portable_atan2(luaL_checknumber(L, 1), luaL_optnumber(L, 2, 1)));
    return 1;
}

static int math_log(lua_State *L) {
    double x = luaL_checknumber(L, 1);
    lua_pushnumber(L, lua_isnoneornil(L, 2) ? dio_portable_log(x)
                                            : dio_portable_log_base(x, luaL_checknumber(L, 2)));
    return 1;
}

static DioRandom *stream(lua_State *L) {
    Vm *vm = vm_of(L);
    if (vm->script->drawing)
        return &vm->script->draw_random;
    if (vm->seeded)
        return &vm->random;
    if (vm->defining)
        luaL_error(L, "the game has no seed yet: call math.random in load, or for the same numbers "
                      "in every game, after math.randomseed(1)");
    return dio_app_random(vm->script->app);
}

static uint64_t random_bits(DioRandom *random) {
    uint64_t high = dio_random_bits(random);
    return high << 32 | dio_random_bits(random);
}

static int math_random(lua_State *L) {
    int count = lua_gettop(L);
    if (count > 2)
        return luaL_error(L, "wrong number of arguments");
    DioRandom *random = stream(L);
    if (count == 0) {
        lua_pushnumber(L, (double)(random_bits(random) >> 11) * 0x1p-53);
        return 1;
    }
    lua_Integer low = count == 2 ? luaL_checkinteger(L, 1) : 1, high = luaL_checkinteger(L, count);
    luaL_argcheck(L, low <= high || (count == 1 && high == 0), count, "interval is empty");
    uint64_t span = (uint64_t)high - (uint64_t)low, value;
    uint64_t mask = span ? UINT64_MAX >> __builtin_clzll(span) : 0;
    do
        value = random_bits(random) & mask;
    while (value > span);
    value += (uint64_t)low;
    lua_pushinteger(L, (lua_Integer)value);
    return 1;
}

// With no seed it goes back to the game's stream, which is as unforeseeable as a replay allows.
static int math_randomseed(lua_State *L) {
    Vm *vm = vm_of(L);
    bool seeded = !lua_isnoneornil(L, 1);
    int whole;
    lua_Integer seed = lua_tointegerx(L, 1, &whole);
    if (seeded && !whole) {
        double number = luaL_checknumber(L, 1);
        if (number == number)
            memcpy(&seed, &number, sizeof seed);
    }
    DioRandom random = {(uint64_t)seed + (uint64_t)luaL_optinteger(L, 2, 0) * 0xd1342543de82ef95u};
    if (!vm->script->drawing) {
        vm->seeded = seeded;
        vm->random = random;
    } else if (seeded) {
        vm->script->draw_random = random;
    }
    return 0;
}

void dio_numbers_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"sin", math_sin},
                                         {"cos", math_cos},
                                         {"tan", math_tan},
                                         {"asin", math_asin},
                                         {"acos", math_acos},
                                         {"atan", math_atan},
                                         {"exp", math_exp},
                                         {"log", math_log},
                                         {"random", math_random},
                                         {"randomseed", math_randomseed},
                                         {0}};
    // Only some builds of Lua have these.
    static const char *const obsolete[] = {"atan2", "cosh",  "sinh",  "tanh",
                                           "pow",   "frexp", "ldexp", "log10"};
    luaL_setfuncs(L, functions, 0);
    for (int i = 0; i < COUNT_OF(obsolete); i++) {
        lua_pushnil(L);
        lua_setfield(L, -2, obsolete[i]);
    }
}
