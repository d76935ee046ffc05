// What the generated tables are written in.
#pragma once

#include "lua/bind/api.h"
#include "lua/bind/extras.h"

#pragma GCC diagnostic ignored "-Wmissing-field-initializers"

#define V(index, Type) (*(Type *)v[index])

#define THUNK(name, ...)                      \
    static void call_##name(void *const *v) { \
        (void)v;                              \
        __VA_ARGS__;                          \
    }

// The struct that a function returns a pointer to, or a zeroed one for NULL.
#define POINTED(Type, pointer) (*(const Type *)or_zeroed(pointer, &(const Type){0}))

static inline const void *or_zeroed(const void *pointer, const void *zeroed) {
    return pointer ? pointer : zeroed;
}

#define KNOWN_TYPES                                                                                \
    [TYPE_ENTITY] = {"Entity", sizeof(void *)}, [TYPE_OBJECT] = {"Object", sizeof(DioId)},         \
    [TYPE_TIMER] = {"Timer", sizeof(DioTimerId)}, [TYPE_VOICE] = {"Voice", sizeof(DioVoice)},      \
    [TYPE_SCENE] = {"Scene", sizeof(void *)}, [TYPE_WORLD] = {"World", sizeof(void *)},            \
    [TYPE_ADVENTURE] = {"Adventure", sizeof(void *)}, [TYPE_LEVEL] = {"Level", sizeof(void *)},    \
    [TYPE_TEXTURE] = {"Texture", sizeof(void *)}, [TYPE_SHEET] = {"Sheet", sizeof(void *)},        \
    [TYPE_FONT] = {"Font", sizeof(void *)}, [TYPE_IMAGE] = {"Image", sizeof(void *)},              \
    [TYPE_PALETTE] = {"Palette", sizeof(void *)}, [TYPE_SETTINGS] = {"Settings"},                  \
    [TYPE_MENU_STYLE] = {"MenuStyle"}, [TYPE_PART] = {"Part"}, [TYPE_VOID] = {"nothing"},          \
    [TYPE_BOOL] = {"boolean", sizeof(bool)}, [TYPE_INT] = {"number", sizeof(int)},                 \
    [TYPE_BITS] = {"number", sizeof(uint32_t)}, [TYPE_LONG] = {"number", sizeof(int64_t)},         \
    [TYPE_FLOAT] = {"number", sizeof(float)}, [TYPE_DOUBLE] = {"number", sizeof(double)},          \
    [TYPE_TEXT] = {"string", sizeof(char *)}, [TYPE_CHARS] = {"string", 1},                        \
    [TYPE_COLOR] = {"colour", sizeof(DioColor)}, [TYPE_VEC2] = {"vector", sizeof(DioVec2)},        \
    [TYPE_VEC3] = {"vector", sizeof(DioVec3)}, [TYPE_ENTITY_ID] = {"Entity", sizeof(DioEntityId)}, \
    [TYPE_ANY] = {"value", sizeof(int)}, [TYPE_TABLE] = {"table", sizeof(int)},                    \
    [TYPE_CALLBACK] = {"function", sizeof(int)}, [TYPE_REST] = {"...", sizeof(int)},               \
    [TYPE_APP] = {"", sizeof(void *)}, [TYPE_MIXER] = {"", sizeof(void *)},                        \
    [TYPE_RENDERER] = {"", sizeof(void *)}, [TYPE_ERROR] = {"", sizeof(void *)},                   \
    [TYPE_CALL] = {"", sizeof(void *)}, [TYPE_CANVAS] = {"", sizeof(void *)},                      \
    [TYPE_FRAME] = {"", sizeof(void *)},
