// C, C++ and Lua, cut into just enough tokens to find the calls in them.
#pragma once

#include "base/array.h"

typedef enum SourceTokenKind {
    SOURCE_END,
    SOURCE_NAME, // or a number; Lua's "a.b:c" is the one name "a_b_c"
    SOURCE_STRING,
    SOURCE_SIGN,
} SourceTokenKind;

typedef struct SourceToken {
    SourceTokenKind kind;
    char *text; // a string's is what it stands for, joined with any that follow it
    char *hint; // of a comment "TRANSLATORS: ..." just above, or NULL
    int line;
    int partner; // the bracket that closes this one, or else the end; 0 for any other token
} SourceToken;

// Zeroed is empty.
typedef struct SourceTokens {
    ARRAY(SourceToken) list; // the last is SOURCE_END
    ARRAY(char *) hints;
} SourceTokens;

// Any text can be read. False when out of memory; free the tokens even then.
bool dio_tokens_read(SourceTokens *tokens, const char *source, bool is_lua);
void dio_tokens_free(SourceTokens *tokens);

static inline bool token_is(const SourceToken *token, const char *text) {
    return token->kind != SOURCE_STRING && strcmp(token->text, text) == 0;
}
