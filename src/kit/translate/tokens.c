#include "kit/translate/tokens.h"

#include "asset/catalog/text_builder.h"

#include <ctype.h>
#include <stdlib.h>
#include <utf8proc.h>

typedef struct SourceScanner {
    SourceTokens *tokens;
    const char *at;
    int line;
    bool is_lua, out_of_memory;
    TextBuilder hint; // that is being read
    int hint_line;    // where it ends
    bool hint_unused; // no string has come since
    ARRAY(int) open;  // brackets
} SourceScanner;

static bool accept(SourceScanner *scanner, const char *text) {
    bool found = strncmp(scanner->at, text, strlen(text)) == 0;
    scanner->at += found ? strlen(text) : 0;
    return found;
}

static void move_to(SourceScanner *scanner, const char *end) {
    for (; scanner->at < end; scanner->at++)
        scanner->line += *scanner->at == '\n';
}

// Takes all up to `closer`, and that. Gives the length before it.
static size_t take_until(SourceScanner *scanner, const char *closer) {
    const char *start = scanner->at;
    while (*scanner->at && strncmp(scanner->at, closer, strlen(closer)) != 0)
        move_to(scanner, scanner->at + 1);
    size_t length = (size_t)(scanner->at - start);
    if (*closer != '\n')
        accept(scanner, closer);
    return length;
}

// Takes the opening of Lua's [==[ ]==] or of C++'s R"x( )x", and gives what closes it.
static bool accept_long_opener(SourceScanner *scanner, char closer[static 20]) {
    const char *at = scanner->at;
    if (scanner->is_lua ? *at++ != '[' : *at++ != 'R' || *at++ != '"')
        return false;
    size_t length = scanner->is_lua ? strspn(at, "=") : strcspn(at, "( \n");
    if (length > 16 || at[length] != (scanner->is_lua ? '[' : '('))
        return false;
    closer[0] = scanner->is_lua ? ']' : ')';
    memcpy(closer + 1, at, length);
    memcpy(closer + 1 + length, scanner->is_lua ? "]" : "\"", 2);
    scanner->at = at + length + 1;
    return true;
}

// A comment straight after a hint carries it on.
static void note_comment(SourceScanner *scanner, const char *text, const char *end,
                         int first_line) {
    static const char mark[] = "TRANSLATORS:", padding[] = " \t\r*/-";
    text += strspn(text, " \t\r\n*/-");
    if (first_line > scanner->hint_line + 1)
        scanner->hint.bytes.count = 0;
    if (text < end && strncmp(text, mark, strlen(mark)) == 0)
        text += strlen(mark);
    else if (!scanner->hint.bytes.count)
        return;
    scanner->hint_line = scanner->line;
    scanner->hint_unused = true;
    while ((text += strspn(text, padding)) < end) {
        const char *stop = text + strcspn(text, "\r\n"), *next = stop + (*stop != 0);
        for (stop = stop < end ? stop : end; stop > text && strchr(" \t", stop[-1]);)
            stop--;
        if (stop > text)
            dio_build_format(&scanner->hint, "%.*s\n", (int)(stop - text), text);
        text = next;
    }
}

static bool skip_comment(SourceScanner *scanner) {
    char closer[20] = "\n";
    if (scanner->is_lua && accept(scanner, "--"))
        accept_long_opener(scanner, closer);
    else if (!scanner->is_lua && accept(scanner, "/*"))
        memcpy(closer, "*/", 3);
    else if (scanner->is_lua || !accept(scanner, "//"))
        return false;
    const char *start = scanner->at;
    int line = scanner->line;
    note_comment(scanner, start, start + take_until(scanner, closer), line);
    return true;
}

static uint32_t read_code(SourceScanner *scanner, size_t base, int most) {
    static const char digits[] = "0123456789abcdef";
    uint32_t value = 0;
    for (const char *digit;
         most-- > 0 && (digit = memchr(digits, tolower((uint8_t)*scanner->at), base));
         scanner->at++)
        value = value * (uint32_t)base + (uint32_t)(digit - digits);
    return value;
}

// After a backslash.
static void read_escape(SourceScanner *scanner, TextBuilder *text) {
    static const char letters[] = "ntrabfv", meanings[] = "\n\t\r\a\b\f\v";
    const char *letter = memchr(letters, *scanner->at, sizeof letters - 1);
    uint8_t bytes[4] = {0};
    size_t size = 1;
    if (*scanner->at == 'u' || *scanner->at == 'U') {
        int digits = *scanner->at++ == 'U' || accept(scanner, "{") ? 8 : 4;
        size = (size_t)utf8proc_encode_char((int32_t)(read_code(scanner, 16, digits) & 0x1fffff),
                                            bytes);
        scanner->at += scanner->is_lua && *scanner->at == '}';
    } else if (accept(scanner, "x")) {
        bytes[0] = (uint8_t)read_code(scanner, 16, 2);
    } else if (*scanner->at >= '0' && *scanner->at <= (scanner->is_lua ? '9' : '7')) {
        bytes[0] = (uint8_t)read_code(scanner, scanner->is_lua ? 10 : 8, 3);
    } else if (scanner->is_lua && accept(scanner, "z")) {
        move_to(scanner, scanner->at + strspn(scanner->at, " \t\r\n"));
        size = 0;
    } else if (accept(scanner, "\r\n") || accept(scanner, "\n")) {
        scanner->line++;
        bytes[0] = '\n';
        size = scanner->is_lua;
    } else if (*scanner->at) {
        bytes[0] = (uint8_t)(letter ? meanings[letter - letters] : *scanner->at);
        scanner->at++;
    }
    dio_build_bytes(text, (const char *)bytes, size);
}

static void read_quoted(SourceScanner *scanner, TextBuilder *text) {
    const char quote[] = {*scanner->at++, 0};
    while (*scanner->at && *scanner->at != '\n' && !accept(scanner, quote)) {
        if (accept(scanner, "\\"))
            read_escape(scanner, text);
        else
            dio_build_bytes(text, scanner->at++, 1);
    }
}

static bool read_string(SourceScanner *scanner, TextBuilder *text) {
    char closer[20];
    if (!scanner->is_lua && strncmp(scanner->at, "u8\"", 3) == 0)
        accept(scanner, "u8");
    if (*scanner->at == '"' || (scanner->is_lua && *scanner->at == '\'')) {
        read_quoted(scanner, text);
        return true;
    }
    if (!accept_long_opener(scanner, closer))
        return false;
    scanner->line += scanner->is_lua && (accept(scanner, "\r\n") || accept(scanner, "\n"));
    const char *start = scanner->at;
    for (const char *end = start + take_until(scanner, closer); start < end; start++)
        dio_build_bytes(text, start, *start != '\r');
    return true;
}

static void skip_space(SourceScanner *scanner) {
    do
        move_to(scanner, scanner->at + strspn(scanner->at, " \t\r\n\f\v\\"));
    while (skip_comment(scanner));
}

// C joins strings that follow each other, and Lua those with ".." between.
static bool read_strings(SourceScanner *scanner, TextBuilder *text) {
    if (!read_string(scanner, text))
        return false;
    for (;;) {
        skip_space(scanner);
        const char *before = scanner->at;
        int line = scanner->line;
        if (scanner->is_lua && !accept(scanner, ".."))
            return true;
        move_to(scanner, scanner->at + strspn(scanner->at, " \t\r\n"));
        if (!read_string(scanner, text)) {
            scanner->at = before;
            scanner->line = line;
            return true;
        }
    }
}

static bool is_in_name(char byte) {
    return isalnum((uint8_t)byte) || byte == '_' || (uint8_t)byte > 127;
}

static SourceTokenKind read_token(SourceScanner *scanner, TextBuilder *text) {
    if (!*scanner->at)
        return SOURCE_END;
    if (read_strings(scanner, text))
        return SOURCE_STRING;
    if (*scanner->at == '\'') { // one of C's characters
        read_quoted(scanner, text);
        text->bytes.count = 0;
        return SOURCE_NAME;
    }
    if (!is_in_name(*scanner->at)) {
        const char *start = scanner->at;
        if (!accept(scanner, "..") && !accept(scanner, "=="))
            scanner->at++;
        dio_build_bytes(text, start, (size_t)(scanner->at - start));
        return SOURCE_SIGN;
    }
    for (const char *at = scanner->at;; scanner->at = ++at) {
        bool joins = scanner->is_lua && (*at == '.' || *at == ':') && is_in_name(at[1]);
        if (!joins && !is_in_name(*at))
            return SOURCE_NAME;
        dio_build_bytes(text, joins ? "_" : at, 1);
    }
}

static void match_bracket(SourceScanner *scanner, int index) {
    SourceToken *list = scanner->tokens->list.items;
    if (list[index].kind == SOURCE_END)
        while (scanner->open.count)
            list[scanner->open.items[--scanner->open.count]].partner = index;
    else if (list[index].kind == SOURCE_SIGN && strchr("([{", *list[index].text))
        scanner->out_of_memory |= !array_push(&scanner->open, index);
    else if (list[index].kind == SOURCE_SIGN && strchr(")]}", *list[index].text) &&
             scanner->open.count)
        list[scanner->open.items[--scanner->open.count]].partner = index;
}

static char *hint_here(SourceScanner *scanner) {
    SourceTokens *tokens = scanner->tokens;
    if (scanner->hint.bytes.count) {
        char *hint = dio_build_finish(&scanner->hint);
        if (!hint || !array_push(&tokens->hints, hint)) {
            free(hint);
            scanner->out_of_memory = true;
        }
    }
    return tokens->hints.count &&
                   scanner->line <= scanner->hint_line + (scanner->hint_unused ? 3 : 1)
               ? tokens->hints.items[tokens->hints.count - 1]
               : NULL;
}

bool dio_tokens_read(SourceTokens *tokens, const char *source, bool is_lua) {
    SourceScanner scanner = {tokens, source, 1, .is_lua = is_lua};
    accept(&scanner, "\xef\xbb\xbf");
    for (SourceToken token = {.kind = SOURCE_NAME};
         token.kind != SOURCE_END && !scanner.out_of_memory;) {
        skip_space(&scanner);
        token = (SourceToken){.hint = hint_here(&scanner), .line = scanner.line};
        TextBuilder text = {0};
        token.kind = read_token(&scanner, &text);
        scanner.hint_unused &= token.kind != SOURCE_STRING || scanner.hint.bytes.count;
        token.text = dio_build_finish(&text);
        if (token.text && array_push(&tokens->list, token)) {
            match_bracket(&scanner, tokens->list.count - 1);
        } else {
            free(token.text);
            scanner.out_of_memory = true;
        }
    }
    free(scanner.hint.bytes.items);
    free(scanner.open.items);
    return !scanner.out_of_memory;
}

void dio_tokens_free(SourceTokens *tokens) {
    for (int i = 0; i < tokens->list.count; i++)
        free(tokens->list.items[i].text);
    for (int i = 0; i < tokens->hints.count; i++)
        free(tokens->hints.items[i]);
    free(tokens->list.items);
    free(tokens->hints.items);
}
