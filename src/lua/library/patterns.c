// Lua's string patterns. A pattern can take exponential time, and Lua's own matcher cannot be
// interrupted, so this one counts its steps. Its classes are ASCII's, whatever the locale.
#include "lua/library/library.h"

enum { MAX_CAPTURES = 32, MAX_NESTING = 200, OPEN = -1, POSITION = -2 };

typedef const unsigned char *Cursor;

typedef struct Matcher {
    lua_State *L;
    Cursor text, text_end, pattern, pattern_end;
    int nesting, count;
    struct {
        Cursor start;
        ptrdiff_t length; // or OPEN, or POSITION
    } captures[MAX_CAPTURES];
} Matcher;

// ---- Single characters

static bool is_between(int c, int low, int high) {
    return c >= low && c <= high;
}

// Whether `c` is what "%" and `letter` stand for.
static bool is_of_class(int c, int letter) {
    bool digit = is_between(c, '0', '9'), alphabetic = is_between(c | 32, 'a', 'z'), is;
    // clang-format off
    switch (is_between(letter, 'A', 'Z') ? letter | 32 : letter) {
    case 'a': is = alphabetic; break;
    case 'c': is = c < 32 || c == 127; break;
    case 'd': is = digit; break;
    case 'g': is = is_between(c, 33, 126); break;
    case 'l': is = is_between(c, 'a', 'z'); break;
    case 'p': is = is_between(c, 33, 126) && !digit && !alphabetic; break;
    case 's': is = c == ' ' || is_between(c, '\t', '\r'); break;
    case 'u': is = is_between(c, 'A', 'Z'); break;
    case 'w': is = digit || alphabetic; break;
    case 'x': is = digit || is_between(c | 32, 'a', 'f'); break;
    case 'z': is = c == 0; break;
    default: return c == letter;
    }
    // clang-format on
    return is == (letter >= 'a');
}

// What follows the character, class or set at `item`.
static Cursor end_of_item(const Matcher *matcher, Cursor item) {
    Cursor end = matcher->pattern_end;
    if (*item == '%' && item + 1 == end)
        luaL_error(matcher->L, "malformed pattern (ends with '%%')");
    if (*item != '[')
        return item + (*item == '%' ? 2 : 1);
    Cursor first = item + (item[1] == '^' ? 2 : 1);
    for (Cursor at = first; at < end; at += *at == '%' ? 2 : 1)
        if (*at == ']' && at > first)
            return at + 1;
    luaL_error(matcher->L, "malformed pattern (missing ']')");
    return end;
}

static bool is_of_item(const Matcher *matcher, int c, Cursor item, Cursor end) {
    script_spend(matcher->L, (int)(end - item));
    if (*item != '[')
        return *item == '%' ? is_of_class(c, item[1]) : *item == '.' || *item == c;
    bool wanted = item[1] != '^';
    for (Cursor at = item + (wanted ? 1 : 2); at < end - 1;) {
        int size = *at == '%' ? 2 : at[1] == '-' && at + 2 < end - 1 ? 3 : 1;
        if (size == 2 ? is_of_class(c, at[1]) : is_between(c, *at, at[size - 1]))
            return wanted;
        at += size;
    }
    return !wanted;
}

static bool fits(const Matcher *matcher, Cursor at, Cursor item, Cursor end) {
    return at < matcher->text_end && is_of_item(matcher, *at, item, end);
}

// ---- Matching. Each gives the end of what has matched, or NULL.

static Cursor match(Matcher *matcher, Cursor at, Cursor item);

// An item with ?, *, + or - after it, and the rest of the pattern.
static Cursor match_repeats(Matcher *matcher, Cursor at, Cursor item, Cursor end) {
    Cursor found;
    if (*end == '-') {
        while (!(found = match(matcher, at, end + 1)) && fits(matcher, at, item, end))
            at++;
        return found;
    }
    ptrdiff_t count = 0;
    while ((*end != '?' || count == 0) && fits(matcher, at + count, item, end))
        count++;
    for (; count >= (*end == '+'); count--)
        if ((found = match(matcher, at + count, end + 1)))
            return found;
    return NULL;
}

// A bracket that opens or closes a capture, and the rest of the pattern.
static Cursor match_capture(Matcher *matcher, Cursor at, Cursor item) {
    int count = matcher->count, index = count;
    if (*item == '(') {
        if (count == MAX_CAPTURES)
            luaL_error(matcher->L, "too many captures");
        matcher->captures[index].start = at;
        matcher->captures[index].length = item[1] == ')' ? POSITION : OPEN;
        matcher->count++;
        item += item[1] == ')';
    } else {
        while (--index >= 0 && matcher->captures[index].length != OPEN)
            continue;
        if (index < 0) {
            luaL_error(matcher->L, "invalid pattern capture");
            return NULL;
        }
        matcher->captures[index].length = at - matcher->captures[index].start;
    }
    Cursor found = match(matcher, at, item + 1);
    if (!found) {
        matcher->captures[index].length = OPEN;
        matcher->count = count;
    }
    return found;
}

static Cursor match_balanced(const Matcher *matcher, Cursor at, Cursor pair) {
    if (matcher->pattern_end - pair < 2)
        luaL_error(matcher->L, "malformed pattern (missing arguments to '%%b')");
    if (at == matcher->text_end || *at != pair[0])
        return NULL;
    for (ptrdiff_t open = 1; ++at < matcher->text_end; script_spend(matcher->L, 1))
        if ((open += *at == pair[1] ? -1 : *at == pair[0]) == 0)
            return at + 1;
    return NULL;
}

static Cursor match_again(const Matcher *matcher, Cursor at, int index) {
    if (index < 0 || index >= matcher->count || matcher->captures[index].length == OPEN)
        luaL_error(matcher->L, "invalid capture index %%%d", index + 1);
    ptrdiff_t length = matcher->captures[index].length;
    if (length < 0 || length > matcher->text_end - at)
        return NULL;
    script_spend(matcher->L, (int)(length / 16));
    return memcmp(at, matcher->captures[index].start, (size_t)length) == 0 ? at + length : NULL;
}

// Goes through the items that can match in only one way, until it comes to a choice.
static Cursor match_items(Matcher *matcher, Cursor at, Cursor item) {
    while (at && item < matcher->pattern_end) {
        script_spend(matcher->L, 1);
        if (*item == '(' || *item == ')')
            return match_capture(matcher, at, item);
        if (*item == '$' && item + 1 == matcher->pattern_end)
            return at == matcher->text_end ? at : NULL;
        int escaped = *item == '%' ? item[1] : 0;
        if (escaped == 'b') {
            at = match_balanced(matcher, at, item + 2);
            item += 4;
        } else if (is_between(escaped, '0', '9')) {
            at = match_again(matcher, at, escaped - '1');
            item += 2;
        } else if (escaped == 'f') {
            if (item[2] != '[')
                luaL_error(matcher->L, "missing '[' after '%%f' in pattern");
            Cursor set = item + 2;
            item = end_of_item(matcher, set);
            if (is_of_item(matcher, at > matcher->text ? at[-1] : 0, set, item) ||
                !is_of_item(matcher, *at, set, item)) // a zero follows every Lua string
                return NULL;
        } else {
            Cursor end = end_of_item(matcher, item);
            bool may_skip = *end == '?' || *end == '*' || *end == '-';
            bool is_here = fits(matcher, at, item, end);
            if (is_here && (may_skip || *end == '+'))
                return match_repeats(matcher, at, item, end);
            at = is_here ? at + 1 : may_skip ? at : NULL;
            item = end + may_skip;
        }
    }
    return at;
}

static Cursor match(Matcher *matcher, Cursor at, Cursor item) {
    if (++matcher->nesting > MAX_NESTING)
        luaL_error(matcher->L, "pattern too complex");
    Cursor found = match_items(matcher, at, item);
    matcher->nesting--;
    return found;
}

// ---- The library's functions

static void begin(Matcher *matcher, lua_State *L, int text, int pattern) {
    size_t length;
    matcher->L = L;
    matcher->text = (Cursor)luaL_checklstring(L, text, &length);
    matcher->text_end = matcher->text + length;
    matcher->pattern = (Cursor)luaL_checklstring(L, pattern, &length);
    matcher->pattern_end = matcher->pattern + length;
}

static bool take_anchor(Matcher *matcher) {
    bool anchored = *matcher->pattern == '^';
    matcher->pattern += anchored;
    return anchored;
}

static Cursor match_at(Matcher *matcher, Cursor at) {
    matcher->count = matcher->nesting = 0;
    return match(matcher, at, matcher->pattern);
}

// From 0, and past the end of the text if that is what the third argument says.
static lua_Integer first_offset(const Matcher *matcher) {
    lua_Integer start = luaL_optinteger(matcher->L, 3, 1), size = matcher->text_end - matcher->text;
    return start > 0 ? start - 1 : start == 0 || start < -size ? 0 : size + start;
}

// With no captures, the first is the whole match.
static void push_capture(const Matcher *matcher, int index, Cursor start, Cursor end) {
    lua_State *L = matcher->L;
    ptrdiff_t length = end - start;
    if (index < matcher->count) {
        start = matcher->captures[index].start;
        length = matcher->captures[index].length;
    } else if (index > 0) {
        luaL_error(L, "invalid capture index %%%d in replacement string", index + 1);
    }
    if (length == OPEN)
        luaL_error(L, "unfinished capture");
    if (length == POSITION)
        lua_pushinteger(L, start - matcher->text + 1);
    else
        lua_pushlstring(L, (const char *)start, (size_t)length);
}

static int push_captures(const Matcher *matcher, int least, Cursor start, Cursor end) {
    int count = matcher->count > least ? matcher->count : least;
    luaL_checkstack(matcher->L, count, "too many captures");
    for (int i = 0; i < count; i++)
        push_capture(matcher, i, start, end);
    return count;
}

static Cursor match_plain(Matcher *matcher, Cursor at) {
    ptrdiff_t length = matcher->pattern_end - matcher->pattern;
    matcher->count = 0;
    if (length > matcher->text_end - at || (length > 0 && *at != *matcher->pattern))
        return NULL;
    script_spend(matcher->L, (int)(length / 16 + 1));
    return memcmp(at, matcher->pattern, (size_t)length) == 0 ? at + length : NULL;
}

static bool has_magic(const Matcher *matcher) {
    for (Cursor at = matcher->pattern; at < matcher->pattern_end; at++)
        if (*at && strchr("^$*+?.([%-", *at))
            return true;
    return false;
}

static int search(lua_State *L, bool finds) {
    Matcher matcher;
    begin(&matcher, L, 1, 2);
    bool plain = finds && (lua_toboolean(L, 4) || !has_magic(&matcher));
    bool anchored = !plain && take_anchor(&matcher);
    for (lua_Integer i = first_offset(&matcher); i <= matcher.text_end - matcher.text; i++) {
        Cursor start = matcher.text + i;
        Cursor end = plain ? match_plain(&matcher, start) : match_at(&matcher, start);
        if (end && !finds)
            return push_captures(&matcher, 1, start, end);
        if (end) {
            lua_pushinteger(L, i + 1);
            lua_pushinteger(L, end - matcher.text);
            return 2 + push_captures(&matcher, 0, start, end);
        }
        if (anchored)
            break;
    }
    lua_pushnil(L);
    return 1;
}

static int string_find(lua_State *L) {
    return search(L, true);
}

static int string_match(lua_State *L) {
    return search(L, false);
}

// Its upvalues are the text, the pattern, where to go on from, and where the last match ended.
int dio_gmatch_next(lua_State *L) {
    Matcher matcher;
    lua_settop(L, 0);
    for (int i = 1; i <= GMATCH_UPVALUES; i++)
        lua_pushvalue(L, lua_upvalueindex(i));
    begin(&matcher, L, 1, 2);
    for (lua_Integer i = lua_tointeger(L, 3); i >= 0 && i <= matcher.text_end - matcher.text; i++) {
        Cursor end = match_at(&matcher, matcher.text + i);
        if (end && end - matcher.text != lua_tointeger(L, 4)) {
            lua_pushinteger(L, end - matcher.text);
            lua_copy(L, -1, lua_upvalueindex(3));
            lua_copy(L, -1, lua_upvalueindex(4));
            return push_captures(&matcher, 1, matcher.text + i, end);
        }
    }
    return 0;
}

static int string_gmatch(lua_State *L) {
    Matcher matcher;
    begin(&matcher, L, 1, 2);
    lua_Integer offset = first_offset(&matcher);
    lua_settop(L, 2);
    lua_pushinteger(L, offset);
    lua_pushinteger(L, -1);
    lua_pushcclosure(L, dio_gmatch_next, GMATCH_UPVALUES);
    return 1;
}

static void add_template(const Matcher *matcher, luaL_Buffer *result, Cursor start, Cursor end) {
    size_t length;
    const char *at = lua_tolstring(matcher->L, 3, &length), *last = at + length;
    for (; at < last; at++, script_spend(matcher->L, 1)) {
        if (*at != '%' || *++at == '%') {
            luaL_addchar(result, *at);
        } else if (*at == '0') {
            luaL_addlstring(result, (const char *)start, (size_t)(end - start));
        } else if (is_between(*at, '1', '9')) {
            push_capture(matcher, *at - '1', start, end);
            luaL_addvalue(result);
        } else {
            luaL_error(matcher->L, "invalid use of '%%' in replacement string");
        }
    }
}

static void add_replacement(const Matcher *matcher, luaL_Buffer *result, Cursor start, Cursor end) {
    lua_State *L = matcher->L;
    if (lua_isstring(L, 3)) {
        add_template(matcher, result, start, end);
        return;
    }
    if (lua_istable(L, 3)) {
        push_capture(matcher, 0, start, end);
        lua_gettable(L, 3);
    } else {
        lua_pushvalue(L, 3);
        lua_call(L, push_captures(matcher, 1, start, end), 1);
    }
    if (!lua_toboolean(L, -1))
        lua_pushlstring(L, (const char *)start, (size_t)(end - start));
    else if (lua_isstring(L, -1))
        dio_script_push_text(L, -1);
    else
        luaL_error(L, "invalid replacement value (a %s)", luaL_typename(L, -1));
    lua_replace(L, -2);
    luaL_addvalue(result);
}

static int string_gsub(lua_State *L) {
    Matcher matcher;
    begin(&matcher, L, 1, 2);
    lua_Integer most = luaL_optinteger(L, 4, LUA_MAXINTEGER), count = 0;
    luaL_argexpected(L, lua_isstring(L, 3) || lua_istable(L, 3) || lua_isfunction(L, 3), 3,
                     "string/function/table");
    bool anchored = take_anchor(&matcher);
    luaL_Buffer result;
    luaL_buffinit(L, &result);
    Cursor at = matcher.text, last_end = NULL;
    while (count < most) {
        Cursor end = match_at(&matcher, at);
        script_spend(L, 4);
        if (end && end != last_end) {
            add_replacement(&matcher, &result, at, end);
            at = last_end = end;
            count++;
        } else if (at < matcher.text_end) {
            luaL_addchar(&result, (char)*at++);
        } else {
            break;
        }
        if (anchored)
            break;
    }
    luaL_addlstring(&result, (const char *)at, (size_t)(matcher.text_end - at));
    luaL_pushresult(&result);
    lua_pushinteger(L, count);
    return 2;
}

void dio_patterns_open(lua_State *L) {
    static const luaL_Reg functions[] = {{"find", string_find},
                                         {"gmatch", string_gmatch},
                                         {"gsub", string_gsub},
                                         {"match", string_match},
                                         {0}};
    luaL_setfuncs(L, functions, 0);
}
