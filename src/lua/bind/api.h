// The API's description in the form that the glue reads. api/generate.py writes the tables, in
// generated/.
#pragma once

#include "lua/bind/generated/types.h"

#include <diorama/entity.h>

typedef enum ApiType {
    // Handles. Their numbers are in saved games, so a new one goes at the end.
    TYPE_ENTITY = 1,
    TYPE_OBJECT,
    TYPE_TIMER,
    TYPE_VOICE,
    TYPE_SCENE,
    TYPE_WORLD,
    TYPE_ADVENTURE,
    TYPE_LEVEL,
    TYPE_TEXTURE,
    TYPE_SHEET,
    TYPE_FONT,
    TYPE_IMAGE,
    TYPE_PALETTE,
    TYPE_SETTINGS,
    TYPE_MENU_STYLE,
    TYPE_PART, // a struct among another handle's fields, such as an entity's body
    HANDLE_TYPE_END,

    TYPE_VOID = HANDLE_TYPE_END,
    TYPE_BOOL,
    TYPE_INT,
    TYPE_BITS, // uint32_t
    TYPE_LONG, // 64 bits
    TYPE_FLOAT,
    TYPE_DOUBLE,
    TYPE_TEXT,
    TYPE_CHARS, // text in an array
    TYPE_COLOR,
    TYPE_VEC2,
    TYPE_VEC3,
    TYPE_ENTITY_ID,

    // Places on the stack: see extras.h
    TYPE_ANY,
    TYPE_TABLE,
    TYPE_CALLBACK,
    TYPE_REST,

    // The glue supplies these.
    TYPE_APP,
    TYPE_MIXER,
    TYPE_RENDERER,
    TYPE_ERROR,
    TYPE_CALL,
    TYPE_CANVAS,
    TYPE_FRAME,

    GENERATED_TYPES // the enums and structs
        TYPE_COUNT
} ApiType;

// How a value is passed. api/README.md describes each.
typedef enum ApiRole {
    ROLE_PLAIN,
    ROLE_LIST,
    ROLE_CHANGED,
    ROLE_INDEX,
    ROLE_CHANGED_INDEX,
    ROLE_TARGET,
    LAST_GIVEN_ROLE = ROLE_TARGET, // a script passes those up to here

    ROLE_IMPLIED,
    ROLE_OWNER,
    ROLE_COUNT,
    ROLE_OUT,
    ROLE_FILLED,
    ROLE_CAPACITY,
    ROLE_RESULT_COUNT,

    ROLE_READ_ONLY,
    ROLE_INLINE,
    ROLE_MADE, // a result that its caller must free
} ApiRole;

// A parameter, a result or a field.
typedef struct ApiValue {
    const char *name; // NULL ends a list
    uint8_t type, role;
    bool optional;
    uint16_t offset, count_offset; // in its struct, of a field and of a list's count
    uint16_t length;               // of a fixed array
    double fallback;               // of an optional number, colour or boolean
} ApiValue;

// values[0] points to room for the result, and the rest to the parameters, in the order of the
// list.
typedef void ApiThunk(void *const *values);

enum {
    CHANGES_GAME = 1,
    DRAW_ONLY = 2,
    KEEPS_TEXTS = 4,
    TAKES_OVERRIDES = 8, // a last table may set fields of the struct that it returns
};

enum { MAX_API_VALUES = 14 };

typedef struct ApiFunction {
    const char *name; // "Entity:walk_to" or "dio.audio.play"; NULL ends the list
    ApiThunk *thunk;
    const ApiValue *values; // its result, then its parameters
    int flags;
} ApiFunction;

typedef struct ApiConstructor {
    const char *key; // it serves a table that has this key, or with NULL any
    ApiThunk *thunk; // NULL ends a list
    const ApiValue *values;
} ApiConstructor;

typedef struct ApiConstant {
    const char *name; // NULL ends a list
    double value;
} ApiConstant;

typedef struct ApiTypeInfo {
    const char *name;
    size_t size;
    const ApiValue *fields;             // of a struct
    const ApiConstant *choices;         // of an enum
    const ApiConstructor *constructors; // the last that fits gives a struct its defaults
    bool has_methods;
} ApiTypeInfo;

// One of an entity type's callbacks. Its parameters are those after the entity.
typedef struct ApiCallback {
    const char *name; // NULL ends the list
    const ApiValue *values;
} ApiCallback;

extern const ApiTypeInfo dio_api_types[TYPE_COUNT];
extern const ApiFunction dio_api_functions[];
extern const ApiConstant dio_api_constants[];
extern const ApiCallback dio_api_callbacks[];

// Each of its callbacks passes its arguments on to dio_bind_tell.
extern const DioEntityType dio_api_entity_type;
void dio_bind_tell(DioEntity *entity, int callback, const void *const *values);
