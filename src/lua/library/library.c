#include "lua/library/library.h"

#include "lua/maths.h"
#include "lua/source.h"

#include <ctype.h>
#include <lualib.h>
#include <math.h>
#include <stdio.h>

// ---- Permanent values

void dio_permanent_add(lua_State *L, const char *name) {
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SCRIPT_PERMANENT);
    lua_insert(L, -2);
    lua_setfield(L, -2, name);
    lua_pop(L, 1);
}

static void add_functions_of(lua_State *L, const char *library) {
    lua_getglobal(L, library);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        if (!lua_iscfunction(L, -1))
            continue;
        const char *name = lua_pushfstring(L, "%s.%s", library, lua_tostring(L, -2));
        lua_pushvalue(L, -2);
        dio_permanent_add(L, name);
        lua_pop(L, 1);
    }
    lua_pop(L, 1);
}

// One value may have two names. The first in order stands for it.
void dio_permanents_close(lua_State *L) {
    static const char *const libraries[] = {"_G",    "coroutine", "math", "string",
                                            "table", "utf8",      "dio"};
    for (int i = 0; i < COUNT_OF(libraries); i++)
        add_functions_of(L, libraries[i]);
    luaL_getsubtable(L, LUA_REGISTRYINDEX, SCRIPT_NAMES);
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_PERMANENT);
    for (lua_pushnil(L); lua_next(L, -2); lua_pop(L, 1)) {
        const char *other = dio_permanent_name(L, -1);
        ObjectHeader *header = dio_heap_header(L, -1);
        if (header)
            header->label = PERMANENT_LABEL;
        if (other && strcmp(other, lua_tostring(L, -2)) < 0)
            continue;
        lua_pushvalue(L, -1);
        lua_pushvalue(L, -3);
        lua_rawset(L, -6);
    }
    lua_pop(L, 2);
}

const char *dio_permanent_name(lua_State *L, int index) {
    index = lua_absindex(L, index);
    lua_getfield(L, LUA_REGISTRYINDEX, SCRIPT_NAMES);
    lua_pushvalue(L, index);
    lua_rawget(L, -2);
    const char *name = lua_tostring(L, -1);
    lua_pop(L, 2);
    return name;
}

void dio_library_wrap(lua_State *L, const char *name, lua_CFunction wrapper) {
    lua_getfield(L, -1, name);
    lua_pushcclosure(L, wrapper, 1);
    lua_setfield(L, -2, name);
}

// ---- Text

// The sign of a NaN depends on the processor.
const char *dio_script_push_number(lua_State *L, lua_Number number) {
    return isnan(number) ? lua_pushliteral(L, "nan") : lua_pushfstring(L, "%f", number);
}

// Objects are numbered as they are first shown. Draws do not count, as their number varies.
static uint32_t label_of(lua_State *L, int index) {
    Vm *vm = vm_of(L);
    ObjectHeader *header = dio_heap_header(L, index);
    if (header && !header->label && !vm->script->drawing)
        header->label = next_label(vm) & PERMANENT_LABEL;
    return header ? header->label : 0;
}

const char *dio_script_push_text(lua_State *L, int index) {
    index = lua_absindex(L, index);
    int type = lua_type(L, index);
    if (type == LUA_TNUMBER && !lua_isinteger(L, index))
        return dio_script_push_number(L, lua_tonumber(L, index));
    if (type < LUA_TTABLE)
        return luaL_tolstring(L, index, NULL);
    if (luaL_getmetafield(L, index, "__tostring") != LUA_TNIL) {
        lua_pop(L, 1);
        return luaL_tolstring(L, index, NULL);
    }
    int top = lua_gettop(L);
    bool named = luaL_getmetafield(L, index, "__name") == LUA_TSTRING;
    const char *kind = named ? lua_tostring(L, -1) : lua_typename(L, type);
    const char *permanent = dio_permanent_name(L, index);
    char label[16];
    snprintf(label, sizeof label, "0x%08x", permanent ? 0 : (unsigned)label_of(L, index));
    const char *text = lua_pushfstring(L, "%s: %s", kind, permanent ? permanent : label);
    lua_copy(L, -1, top + 1);
    lua_settop(L, top + 1);
    return text;
}

static int to_string(lua_State *L) {
    luaL_checkany(L, 1);
    dio_script_push_text(L, 1);
    return 1;
}

static int print(lua_State *L) {
    int count = lua_gettop(L);
    luaL_Buffer line;
    luaL_buffinit(L, &line);
    for (int i = 1; i <= count; i++) {
        if (i > 1)
            luaL_addchar(&line, '\t');
        dio_script_push_text(L, i);
        luaL_addvalue(&line);
    }
    luaL_addchar(&line, '\n');
    if (!vm_of(L)->quiet) {
        fwrite(luaL_buffaddr(&line), 1, luaL_bufflen(&line), stdout);
        fflush(stdout);
    }
    return 0;
}

static int string_format(lua_State *L) {
    size_t length;
    const char *format = luaL_checklstring(L, 1, &length), *end = format + length;
    for (int argument = 2; (format = memchr(format, '%', (size_t)(end - format))); format++) {
        format += 1 + strspn(format + 1, "-+ #0123456789.");
        if (format == end || argument > lua_gettop(L))
            break;
        if (*format == '%')
            continue;
        if (*format == 'p')
            return luaL_error(L, "%%p gives an address, which differs from run to run: use %%s");
        bool is_nan = lua_type(L, argument) == LUA_TNUMBER && isnan(lua_tonumber(L, argument));
        if (*format == 's' && (is_nan || lua_type(L, argument) >= LUA_TTABLE))
            dio_script_push_text(L, argument);
        else if (is_nan)
            lua_pushnumber(L, NAN);
        else
            lua_pushvalue(L, argument);
        lua_replace(L, argument++);
    }
    return call_original(L);
}

// The original would count to any number for the sake of an empty text.
static int string_rep(lua_State *L) {
    size_t length, gap;
    luaL_checklstring(L, 1, &length);
    lua_Integer count = luaL_checkinteger(L, 2);
    luaL_optlstring(L, 3, "", &gap);
    if ((double)(length + gap) * (double)count > HEAP_LIMIT_MB * 0x1p20)
        return luaL_error(L, "the text would take more than %d MB of memory", HEAP_LIMIT_MB);
    if (length + gap > 0)
        return call_original(L);
    lua_pushliteral(L, "");
    return 1;
}

// Gives the formats whose sizes are the machine's those of a 64-bit desktop.
static int string_pack(lua_State *L) {
    const char *format = luaL_checkstring(L, 1);
    luaL_Buffer fixed;
    luaL_buffinit(L, &fixed);
    for (; *format; format++) {
        luaL_addchar(&fixed, *format == 'l' ? 'j' : strchr("LT", *format) ? 'J' : *format);
        if (strchr("s!", *format) && !isdigit((unsigned char)format[1]))
            luaL_addchar(&fixed, '8');
    }
    luaL_pushresult(&fixed);
    lua_replace(L, 1);
    return call_original(L);
}

static int text_power(lua_State *L) {
    if (!lua_isnumber(L, 1) || !lua_isnumber(L, 2))
        return luaL_error(L, "attempt to perform arithmetic on a string value");
    lua_pushnumber(L, dio_portable_pow(lua_tonumber(L, 1), lua_tonumber(L, 2)));
    return 1;
}

// ---- The collector, which scripts cannot see

void dio_set_metatable(lua_State *L, int table) {
    table = lua_absindex(L, table);
    if (lua_istable(L, -1)) {
        lua_pushliteral(L, "__gc");
        if (lua_rawget(L, -2) != LUA_TNIL)
            luaL_error(L, "__gc would run at other times in a replay: call the function yourself, "
                          "or use __close");
        lua_pushliteral(L, "__mode");
        if (lua_rawget(L, -3) != LUA_TNIL) {
            lua_pushliteral(L, "__mode");
            lua_pushnil(L);
            lua_rawset(L, -5);
        }
        lua_pop(L, 2);
    }
    lua_setmetatable(L, table);
}

static int set_metatable(lua_State *L) {
    luaL_checktype(L, 1, LUA_TTABLE);
    luaL_argexpected(L, lua_isnil(L, 2) || lua_istable(L, 2), 2, "nil or table");
    if (luaL_getmetafield(L, 1, "__metatable") != LUA_TNIL)
        return luaL_error(L, "cannot change a protected metatable");
    lua_settop(L, 2);
    dio_set_metatable(L, 1);
    return 1;
}

static int collect_garbage(lua_State *L) {
    lua_pushinteger(L, 0);
    return 1;
}

// ---- Opening

static void remove_field(lua_State *L, const char *name) {
    lua_pushnil(L);
    lua_setfield(L, -2, name);
}

// Names the iterator that a function of the library returns for these arguments.
static void add_iterator(lua_State *L, const char *function, bool lax, const char *name) {
    lua_getfield(L, -1, function);
    lua_pushliteral(L, "");
    lua_pushboolean(L, lax);
    lua_call(L, 2, 1);
    dio_permanent_add(L, name);
}

static void open_base(lua_State *L) {
    static const luaL_Reg functions[] = {{"collectgarbage", collect_garbage},
                                         {"print", print},
                                         {"setmetatable", set_metatable},
                                         {"tostring", to_string},
                                         {0}};
    luaL_setfuncs(L, functions, 0);
    remove_field(L, "dofile");
    remove_field(L, "loadfile");
    remove_field(L, "warn");
    add_iterator(L, "ipairs", false, "ipairs.next");
    dio_order_open(L);
    dio_sources_open(L);
}

static void open_string(lua_State *L) {
    remove_field(L, "dump");
    dio_library_wrap(L, "format", string_format);
    dio_library_wrap(L, "rep", string_rep);
    dio_library_wrap(L, "pack", string_pack);
    dio_library_wrap(L, "packsize", string_pack);
    dio_library_wrap(L, "unpack", string_pack);
    dio_patterns_open(L);

    // The metamethods by which texts are taken for numbers
    lua_pushliteral(L, "");
    lua_getmetatable(L, -1);
    lua_pushcfunction(L, text_power);
    lua_setfield(L, -2, "__pow");
    for (lua_pushnil(L); lua_next(L, -2);)
        if (lua_isfunction(L, -1))
            dio_permanent_add(L, lua_tostring(L, -2));
        else
            lua_pop(L, 1);
    lua_pop(L, 2);
}

static void open_utf8(lua_State *L) {
    add_iterator(L, "codes", false, "utf8.next");
    add_iterator(L, "codes", true, "utf8.next_lax");
}

void dio_library_open(lua_State *L) {
    static const struct {
        const char *name;
        lua_CFunction open;
        void (*change)(lua_State *L);
    } libraries[] = {{"_G", luaopen_base, open_base},
                     {"coroutine", luaopen_coroutine, dio_coroutines_open},
                     {"math", luaopen_math, dio_numbers_open},
                     {"string", luaopen_string, open_string},
                     {"table", luaopen_table, dio_tables_open},
                     {"utf8", luaopen_utf8, open_utf8}};
    for (int i = 0; i < COUNT_OF(libraries); i++) {
        luaL_requiref(L, libraries[i].name, libraries[i].open, true);
        libraries[i].change(L);
        lua_pop(L, 1);
    }
    lua_pushthread(L);
    dio_permanent_add(L, "main");
}
