// Errors that say which argument is wrong, and what was probably meant.
#include "app/app.h"
#include "base/spelling.h"
#include "base/text.h"
#include "lua/bind/binding.h"

#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>

typedef struct MistakeText {
    char text[1024];
} MistakeText;

DIO_PRINTF(2, 3) static void add(MistakeText *message, const char *format, ...) {
    size_t used = strlen(message->text);
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(message->text + used, sizeof message->text - used, format, arguments);
    va_end(arguments);
}

// ---- Guessing

// Enough for a suggestion, once a name is known to be wrong: one starts with the other, as in
// "rectangle", or they differ in one letter.
static bool is_alike(const char *a, const char *b) {
    size_t same = 0;
    while (a[same] && a[same] == b[same])
        same++;
    if (!a[same] || !b[same])
        return same >= 4;
    return strlen(a) >= 4 && strcmp(a + same + 1, b + same + 1) == 0;
}

void dio_bind_consider(NameGuess *guess, const char *name) {
    size_t used = strlen(guess->all), length = strlen(name);
    guess->too_many |= used + length + 3 > sizeof guess->all;
    if (!guess->too_many)
        (void)snprintf(guess->all + used, sizeof guess->all - used, "%s%s", used ? ", " : "", name);
    bool close = dio_is_near(guess->text, name) || dio_is_word(guess->text, name);
    if (!guess->close && (close || (!guess->meant && is_alike(guess->text, name))))
        guess->meant = name;
    guess->close |= close;
}

void dio_bind_consider_fields(NameGuess *guess, ApiType type) {
    for (const ApiValue *field = dio_api_types[type].fields; field->name; field++) {
        dio_bind_consider(guess, field->name);
        if (field->role == ROLE_INLINE)
            dio_bind_consider_fields(guess, field->type);
    }
}

static const char *short_name(const char *name) {
    const char *mark = strchr(name, ':');
    return mark ? mark + 1 : strrchr(name, '.') ? strrchr(name, '.') + 1 : name;
}

const char *dio_bind_meant(const char *message) {
    const char *call = strstr(message, "attempt to call a nil value (");
    const char *quote = call ? strchr(call, '\'') : NULL;
    char name[64];
    if (!quote || strstr(call, "(local") || strstr(call, "(upvalue"))
        return NULL;
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(quote + 1, "'"), quote + 1);
    bool is_method = strstr(call, "(method");
    const char *meant = NULL;
    int best = 0;
    for (const ApiFunction *function = dio_api_functions; function->name; function++) {
        NameGuess guess = {.text = name};
        dio_bind_consider(&guess, short_name(function->name));
        int score = !guess.meant ? 0 : strcmp(guess.meant, name) == 0 ? 6 : guess.close ? 4 : 2;
        if (is_method == !!strchr(function->name, ':'))
            score += score > 0;
        else if (is_method && score < 6) // more likely a slip in a class of the script's own
            continue;
        if (score > best) {
            best = score;
            meant = function->name;
        }
    }
    return meant;
}

// ---- Errors

void dio_bind_fail(Call *call, const char *format, ...) {
    MistakeText message = {""};
    add(&message, "%s: ", call->subject);
    for (int i = 0; i < call->depth && i < MAX_TRAIL; i++)
        if (call->trail[i].name)
            add(&message, "%s%.60s", i ? "." : "'", call->trail[i].name);
        else
            add(&message, "[%d]", call->trail[i].item);
    add(&message, "%s", call->depth ? "' " : "");
    char cause[sizeof message.text];
    va_list arguments;
    va_start(arguments, format);
    (void)vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    luaL_error(call->L, "%s%s", message.text, cause);
    abort(); // that does not return
}

static bool is_method(const Call *call) {
    return call->function && strchr(call->function->name, ':');
}

// "walk_to(goal, speed)"
static MistakeText usage(const Call *call) {
    MistakeText text = {""};
    add(&text, "%s(", short_name(call->function->name));
    int given = -is_method(call);
    for (const ApiValue *value = call->function->values + 1; value->name; value++)
        if (value->role <= LAST_GIVEN_ROLE && given++ >= 0)
            add(&text, value->optional ? "%s[%s]" : "%s%s", given > 1 ? ", " : "", value->name);
    add(&text, "%s)",
        !(call->function->flags & TAKES_OVERRIDES) ? ""
        : given > 0                                ? ", [fields]"
                                                   : "[fields]");
    return text;
}

// Whether the first argument is the table that the function is in, as in dio.audio:play().
static bool has_stray_colon(Call *call) {
    lua_State *L = call->L;
    if (!call->function || is_method(call) || !lua_istable(L, 1))
        return false;
    get_raw(L, 1, short_name(call->function->name));
    return lua_tocfunction(L, -1) == dio_bind_call;
}

static const char *article(const char *noun) {
    return strchr("AEIOU", *noun) ? "an" : "a";
}

void dio_bind_wrong_type(Call *call, int index, const char *wanted) {
    lua_State *L = call->L;
    luaL_checkstack(L, 4, NULL);
    ApiType type = dio_bind_key(L, index).type;
    const char *given = type                        ? dio_api_types[type].name
                        : dio_bind_to_vec(L, index) ? "vector"
                                                    : luaL_typename(L, index);
    MistakeText text = {""};
    if (lua_isnil(L, index))
        add(&text, "nil");
    else if (lua_type(L, index) == LUA_TSTRING)
        add(&text, "the string \"%.40s\"", lua_tostring(L, index));
    else
        add(&text, "%s %s", article(given), given);

    if (is_method(call) && index == 1) {
        call->depth = 0;
        dio_bind_fail(call, "it needs %s %s before it, not %s: call it with a colon, as in x:%s",
                      article(wanted), wanted, text.text, usage(call).text);
    }
    if (has_stray_colon(call))
        dio_bind_too_many(call);
    if (strcmp(wanted, "vector") == 0 && (type == TYPE_ENTITY || type == TYPE_OBJECT))
        add(&text, ": use its .position");
    else if (strcmp(wanted, "vector") == 0)
        add(&text, ": write vec(x, y, z)");
    else if (strcmp(wanted, "number") == 0 && lua_isnumber(L, index))
        add(&text, ": use tonumber");
    else if (strcmp(wanted, "Object") == 0 && type == TYPE_ENTITY)
        add(&text, ": use its .object");
    else if (call->function && call->depth == 1)
        add(&text, "; the call is %s", usage(call).text);
    dio_bind_fail(call, "should be %s %s, not %s", article(wanted), wanted, text.text);
}

void dio_bind_too_many(Call *call) {
    call->depth = 0;
    if (has_stray_colon(call))
        dio_bind_fail(call, "call it with a dot, not a colon");
    dio_bind_fail(call, "too many arguments; the call is %s", usage(call).text);
}

void dio_bind_unknown(Call *call, const char *kind, const NameGuess *guess) {
    const char *subject = call->depth ? "has" : "there is";
    if (guess->meant)
        dio_bind_fail(call, "%s no %s '%.60s'; did you mean '%s'?", subject, kind, guess->text,
                      guess->meant);
    dio_bind_fail(call, "%s no %s '%.60s'%s%s%s", subject, kind, guess->text,
                  *guess->all ? "; there are " : "", guess->all, guess->too_many ? ", ..." : "");
}

// Where a C game would end, a script gets an error with its line.
void dio_bind_pass_failure(Call *call) {
    DioApp *app = call->binding->app;
    DioError failure = app->failure;
    app->failure.code = DIO_OK;
    const char *kind = strstr(failure.message, "no state named")    ? "state"
                       : strstr(failure.message, "no action named") ? "action"
                                                                    : NULL;
    char name[64];
    const char *quote = strchr(failure.message, '\'');
    if (!kind || !quote)
        dio_bind_fail(call, "%s", failure.message);
    (void)snprintf(name, sizeof name, "%.*s", (int)strcspn(quote + 1, "'"), quote + 1);
    NameGuess guess = {.text = name};
    for (int i = 0; *kind == 'a' && i < app->actions.count; i++)
        dio_bind_consider(&guess, app->actions.items[i].name);
    for (const DioState *state = app->game.states; *kind == 's' && state->name; state++)
        dio_bind_consider(&guess, state->name);
    dio_bind_unknown(call, kind, &guess);
}
