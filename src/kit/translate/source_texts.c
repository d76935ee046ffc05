// The texts in C and Lua: the literal arguments of calls that translate, and the labels of actions.
#include "base/text.h"
#include "kit/translate/texts.h"
#include "kit/translate/tokens.h"

#include <stdlib.h>

// The arguments are a letter each, after any app: a context (c), a text (t), a format (f), the
// plural of the one before (p), or something else (-).
typedef struct TextKeyword {
    const char *name, *arguments;
    TextUse use;
    bool whole; // the name; the others may follow anything that ends with _, . or :
} TextKeyword;

static const TextKeyword keywords[] = {
    {"translate", "t", USE_OWN, false},
    {"translate_in", "ct", USE_OWN, false},
    {"translate_plural", "tp", USE_OWN, false},
    {"translate_plural_in", "ctp", USE_OWN, false},
    {"translatef", "f", USE_OWN, false},
    {"translate_pluralf", "fp", USE_OWN, false},
    {"menu_begin", "t", USE_MENU, false},
    {"menu_button", "t", USE_MENU, false},
    {"menu_toggle", "t", USE_MENU, false},
    {"menu_slider", "t", USE_MENU, false},
    {"menu_text", "t", USE_MENU, false},
    {"menu_confirm", "tt", USE_MENU, false},
    {"menu_choice", "t-t", USE_MENU, false},
    {"app_notify", "t", USE_MENU, false},
    {"dio_notify", "t", USE_MENU, true},
    {"dio_text", "t", USE_OWN, true},
    {"dio_text_in", "ct", USE_OWN, true},
    {"_", "t", USE_OWN, true},
    {"N_", "t", USE_OWN, true},
};

typedef struct Source {
    GameTexts *texts;
    const char *path;
    const SourceToken *tokens;
    bool is_lua;
} Source;

static const TextKeyword *keyword_of(const char *name) {
    size_t length = strlen(name);
    for (const TextKeyword *keyword = keywords; keyword < keywords + COUNT_OF(keywords);
         keyword++) {
        size_t own = strlen(keyword->name);
        if (length >= own && dio_is_word(name + length - own, keyword->name) &&
            (length == own || (!keyword->whole && name[length - own - 1] == '_')))
            return keyword;
    }
    return NULL;
}

// Tokens, from the first to before the end.
typedef struct TokenRange {
    int first, end;
} TokenRange;

// Takes the first of a list that commas part.
static TokenRange take_item(const Source *source, TokenRange *list) {
    TokenRange item = {list->first, list->first};
    while (item.end < list->end && !token_is(&source->tokens[item.end], ","))
        item.end =
            (source->tokens[item.end].partner ? source->tokens[item.end].partner : item.end) + 1;
    item.end = item.end < list->end ? item.end : list->end;
    list->first = item.end + (item.end < list->end);
    return item;
}

static TokenRange inside(const Source *source, int bracket) {
    return (TokenRange){bracket + 1, source->tokens[bracket].partner};
}

// NULL unless the range is just one string.
static const char *literal(const Source *source, TokenRange range) {
    const SourceToken *token = &source->tokens[range.first];
    return range.end == range.first + 1 && token->kind == SOURCE_STRING ? token->text : NULL;
}

static bool is_any(const SourceToken *token, const char *const *texts) {
    while (*texts && !token_is(token, *texts))
        texts++;
    return *texts;
}

static void add(const Source *source, const SourceToken *token, FoundText found) {
    found.text = token->text;
    found.hint = found.hint ? found.hint : token->hint;
    found.path = source->path;
    found.line = token->line;
    if (dio_po_can_hold(found.text) && dio_po_can_hold(found.context) &&
        dio_po_can_hold(found.plural) && dio_po_can_hold(found.hint))
        dio_texts_add(source->texts, found);
    else
        dio_texts_warn(source->texts, source->path, token->line,
                       "this text is left out, as it or its comment is not UTF-8");
}

// Each string that an argument can come to, as in `won ? "Well done" : "Try again"`. What is in
// another call is left to that.
static void add_choices(const Source *source, TokenRange argument, FoundText found) {
    static const char *const before[] = {"(", "{", ",", "?", ":", "=", "and", "or", NULL};
    static const char *const after[] = {")", "}", ",", ":", "or", NULL};
    for (int i = argument.first; i < argument.end; i++) {
        const SourceToken *token = &source->tokens[i];
        bool first = i == argument.first, last = i + 1 == argument.end;
        bool is_call = !first && token[-1].kind == SOURCE_NAME && !is_any(&token[-1], before);
        if (token->partner &&
            (is_call || token_is(token, "[") || (!first && token_is(&token[-1], "]"))))
            i = token->partner;
        if (token->kind != SOURCE_STRING)
            continue;
        if ((first || is_any(&token[-1], before)) && (last || is_any(&token[1], after)))
            add(source, token, found);
        else if ((token_is(&token[1], "..") || token_is(&token[-1], "..") ||
                  (!source->is_lua && (is_call || token[1].kind == SOURCE_NAME))) &&
                 token->text[strcspn(token->text, "aeiouAEIOU")])
            dio_texts_warn(
                source->texts, source->path, token->line,
                "a text that is joined from pieces cannot be translated: use translatef, "
                "with %%s for the rest");
    }
}

// Lua may leave the app out.
static bool is_app(const Source *source, const TextKeyword *keyword, TokenRange argument) {
    const SourceToken *token = &source->tokens[argument.first];
    size_t length = strlen(token->text);
    if (!source->is_lua)
        return !keyword->whole;
    return token->kind == SOURCE_NAME && length >= 3 &&
           strcmp(token->text + length - 3, "app") == 0;
}

// Lua's own format stops the game at the "%2$s" of a translation that reorders its values.
static void warn_of_lua_format(const Source *source, int name, int close) {
    const SourceToken *tokens = source->tokens, *after = &tokens[close];
    bool method =
        after->kind != SOURCE_END && token_is(&after[1], ":") && token_is(&after[2], "format");
    if (method || (name >= 2 && token_is(&tokens[name - 2], "string_format")))
        dio_texts_warn(source->texts, source->path, tokens[name].line,
                       "string.format cannot reorder a translation's values: use dio.translatef");
}

static void read_call(const Source *source, int name, const TextKeyword *keyword) {
    const SourceToken *next = &source->tokens[name + 1];
    TokenRange list = {name + 1, name + 2}; // Lua's f"text"
    if (token_is(next, "("))
        list = inside(source, name + 1);
    else if (!source->is_lua || next->kind != SOURCE_STRING)
        return;
    if (source->is_lua)
        warn_of_lua_format(source, name, next->partner ? next->partner : name + 1);
    if (is_app(source, keyword, list))
        take_item(source, &list);
    FoundText found = {.hint = source->tokens[name].hint, .use = keyword->use};
    for (const char *role = keyword->arguments; *role && *role != 'p'; role++) {
        TokenRange argument = take_item(source, &list);
        if (*role == 'c' && !(found.context = literal(source, argument)))
            return;
        if (role[1] == 'p' && !(found.plural = literal(source, take_item(source, &list))))
            return;
        found.is_format = *role == 'f';
        if (*role == 't' || *role == 'f')
            add_choices(source, argument, found);
    }
}

// An action is {"name", "Label", ...}, or has its fields by name.
static void read_action(const Source *source, TokenRange fields) {
    for (int index = 0; fields.first < fields.end; index++) {
        TokenRange field = take_item(source, &fields);
        const SourceToken *first = &source->tokens[field.first];
        first += token_is(first, ".");
        const SourceToken *last = &source->tokens[field.end - 1];
        if (last->kind == SOURCE_STRING &&
            (token_is(first, "label") || (index == 1 && literal(source, field))))
            add(source, last, (FoundText){.hint = "What a key or button does.", .use = USE_MENU});
    }
}

// After `DioAction` or Lua's `actions` comes, within a few tokens, a list of them.
static void read_actions(const Source *source, int name) {
    enum { REACH = 8 };
    int at = name + 1;
    for (; !token_is(&source->tokens[at], "{"); at++)
        if (source->tokens[at].kind == SOURCE_END || at - name > (source->is_lua ? 1 : REACH) ||
            token_is(&source->tokens[at], ";"))
            return;
    for (TokenRange list = inside(source, at); list.first < list.end;) {
        TokenRange action = take_item(source, &list);
        if (source->is_lua && action.end - action.first > 2 &&
            token_is(&source->tokens[action.first + 1], "="))
            action.first += 2;
        if (token_is(&source->tokens[action.first], "{"))
            read_action(source, inside(source, action.first));
    }
}

void dio_texts_from_source(GameTexts *texts, const char *path, const char *text, bool is_lua) {
    SourceTokens tokens = {0};
    texts->out_of_memory |= !dio_tokens_read(&tokens, text, is_lua);
    Source source = {texts, path, tokens.list.items, is_lua};
    for (int i = 0; i < tokens.list.count && !texts->out_of_memory; i++) {
        const SourceToken *token = &source.tokens[i];
        const TextKeyword *keyword = token->kind == SOURCE_NAME ? keyword_of(token->text) : NULL;
        const char *last_word = strrchr(token->text, '_');
        if (keyword)
            read_call(&source, i, keyword);
        else if (token->kind == SOURCE_NAME && strcmp(last_word ? last_word + 1 : token->text,
                                                      is_lua ? "actions" : "DioAction") == 0)
            read_actions(&source, i);
    }
    dio_tokens_free(&tokens);
}
