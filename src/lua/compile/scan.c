// A pass over a script's tokens, before it is compiled for use. It takes hashes that name functions
// and calls, and makes two additions, on the same lines:
//
// - Each function starts with one more local, in which it notes the call that it is in.
// - `a ^ b` becomes `a ^true^ b`, so that the compiler cannot work it out with the C library's pow.
#include "lua/compile/chunk.h"

#include <diorama/maths.h>

static const char site_local[] = " local dio__site; ";

typedef struct Scanner {
    const char *at, *end;
    int newlines; // passed in the last token
} Scanner;

static bool take(Scanner *scanner, char c) {
    bool is_next = scanner->at < scanner->end && *scanner->at == c;
    scanner->at += is_next;
    return is_next;
}

static bool is_newline(char c) {
    return c == '\n' || c == '\r';
}

static bool is_digit(char c) {
    return c >= '0' && c <= '9';
}

static bool is_letter(char c) {
    return c == '_' || ((c | 32) >= 'a' && (c | 32) <= 'z');
}

// A line may end in either of the two, or in one of each.
static char advance(Scanner *scanner) {
    char c = *scanner->at++;
    if (is_newline(c)) {
        take(scanner, c == '\n' ? '\r' : '\n');
        scanner->newlines++;
    }
    return c;
}

// The number of = in a long bracket that starts here, which is then passed; or -1.
static int take_bracket(Scanner *scanner, char bracket) {
    Scanner ahead = *scanner;
    int level = 0;
    if (!take(&ahead, bracket))
        return -1;
    while (take(&ahead, '='))
        level++;
    if (!take(&ahead, bracket))
        return -1;
    *scanner = ahead;
    return level;
}

static bool take_long_text(Scanner *scanner) {
    int level = take_bracket(scanner, '[');
    for (; level >= 0 && scanner->at < scanner->end; advance(scanner)) {
        Scanner ahead = *scanner;
        if (take_bracket(&ahead, ']') == level) {
            *scanner = ahead;
            break;
        }
    }
    return level >= 0;
}

typedef enum TokenKind { TOKEN_SPACE, TOKEN_NAME, TOKEN_OTHER } TokenKind;

static TokenKind take_token(Scanner *scanner) {
    if (take_long_text(scanner))
        return TOKEN_OTHER;
    char first = advance(scanner);
    if (first == '-' && take(scanner, '-')) {
        if (!take_long_text(scanner))
            while (scanner->at < scanner->end && !is_newline(*scanner->at))
                scanner->at++;
        return TOKEN_SPACE;
    }
    if (first == '"' || first == '\'') {
        while (scanner->at < scanner->end && !take(scanner, first))
            if (advance(scanner) == '\\' && scanner->at < scanner->end)
                advance(scanner);
    } else if (is_letter(first) || is_digit(first)) {
        while (scanner->at < scanner->end && (is_letter(*scanner->at) || is_digit(*scanner->at)))
            scanner->at++;
    }
    return is_letter(first) ? TOKEN_NAME : (unsigned char)first <= ' ' ? TOKEN_SPACE : TOKEN_OTHER;
}

void dio_scan_script(lua_State *L, Slice text, ScannedText *scanned) {
    Scanner scanner = {.at = text.start, .end = text.start + text.size};
    enum { IN_BODY, IN_NAME, IN_PARAMETERS } part = IN_BODY;
    SourcePlace line = {0};
    dio_bytes_append(L, &scanned->marked, site_local, sizeof site_local - 1);
    while (scanner.at < scanner.end) {
        Slice token = {.start = scanner.at};
        TokenKind kind = take_token(&scanner);
        token.size = (size_t)(scanner.at - token.start);
        dio_bytes_append(L, &scanned->marked, token.start, token.size);
        if (kind != TOKEN_SPACE)
            line.text = (uint32_t)dio_hash(line.text, token.start, token.size);
        if (kind == TOKEN_NAME)
            line.words = (uint32_t)dio_hash(line.words, token.start, token.size);

        if (*token.start == '^') {
            dio_bytes_append(L, &scanned->marked, "true^", 5);
        } else if (slices_equal(token, slice_of("function"))) {
            part = IN_NAME;
        } else if (part == IN_NAME && *token.start == '(') {
            push_or_raise(L, &scanned->functions, line.words);
            part = IN_PARAMETERS;
        } else if (part == IN_PARAMETERS && *token.start == ')') {
            dio_bytes_append(L, &scanned->marked, site_local, sizeof site_local - 1);
            part = IN_BODY;
        }
        for (; scanner.newlines > 0; scanner.newlines--) {
            push_or_raise(L, &scanned->lines, line.text);
            line = (SourcePlace){0};
        }
    }
    push_or_raise(L, &scanned->lines, line.text);
}
