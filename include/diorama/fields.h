// Saying what a struct holds, so that snapshots (snapshot.h) can save it.
//
//     typedef struct Guard { int health; DioVec3 post; DioEntity *target; } Guard;
//     static const DioField guard_fields[] = {DIO_FIELDS(Guard, health, post, target), {0}};
//
// Give the list as `.fields` of an entity type, a state or the game. Values are saved under their
// members' names, so a struct may later gain, lose or reorder members.
#ifndef DIORAMA_FIELDS_H
#define DIORAMA_FIELDS_H

#include <diorama/maths.h>

// A snapshot that is being written or read.
typedef struct DioArchive DioArchive;

// Writes the value at `value`, or if the archive is being read, replaces it.
typedef void DioArchiveFn(DioArchive *archive, void *value);

typedef enum DioFieldType {
    DIO_FIELD_UNSAVED,
    DIO_FIELD_BOOL,
    DIO_FIELD_INT8,
    DIO_FIELD_INT16,
    DIO_FIELD_INT32,
    DIO_FIELD_INT64,
    DIO_FIELD_UINT8,
    DIO_FIELD_UINT16,
    DIO_FIELD_UINT32,
    DIO_FIELD_UINT64,
    DIO_FIELD_FLOAT,
    DIO_FIELD_DOUBLE,
    DIO_FIELD_CHOICE, // a pointer into `choices`, or NULL
    DIO_FIELD_TEXT,   // an array of char
    DIO_FIELD_STRING, // a pointer to text, in the engine's own structs
    DIO_FIELD_STRUCT, // with `fields` of its own
    DIO_FIELD_VALUE,  // one of the engine's structs, or a pointer to art
    DIO_FIELD_LINK,   // a pointer to something else in the snapshot, such as an entity
    DIO_FIELD_CUSTOM, // whatever `archive` writes
} DioFieldType;

// One member of a struct. The macros below fill it in.
typedef struct DioField {
    const char *name;
    DioFieldType type;
    int count;           // of its items: 1, or more in an array
    size_t offset, size; // of the whole member, in bytes
    DioArchiveFn *archive;
    const struct DioField *fields;
    double low, high; // unless both are 0, a number must be in this range
    const void *choices;
    size_t choice_size; // there are `high` of them
} DioField;

// Up to 20 members. Each may be a number, bool or enum; a DioVec2, DioVec3, DioRect or DioRandom;
// or of any type that has a dio_archive_ function below. Any other type does not compile.
#define DIO_FIELDS(Type, ...) DIO_EACH_(DIO_FIELD, Type, __VA_ARGS__)
#define DIO_FIELD(Type, member) DIO_FIELD_IN(Type, member, 0, 0)

// A number that must be from `low` to `high`, such as an index. A snapshot with another is refused.
#define DIO_FIELD_IN(Type, member, low, high) \
    DIO_PLAIN_(Type, member, DIO_MEMBER_(Type, member), low, high)

// An array of such members, or a text in an array of char.
#define DIO_ARRAY(Type, member) DIO_ARRAY_IN(Type, member, 0, 0)
#define DIO_ARRAY_IN(Type, member, low, high) \
    DIO_PLAIN_(Type, member, DIO_MEMBER_(Type, member)[0], low, high)

// For data that is one such value and nothing more, such as a DioPlayer.
#define DIO_WHOLE(Type) DIO_WHOLE_(Type, *(Type *)0)

// A struct of your own, or an array of them, with its list of fields.
#define DIO_STRUCT(Type, member, fields) \
    DIO_ROW_(Type, member, DIO_FIELD_STRUCT, 1, NULL, fields, 0, 0, NULL, 0)
#define DIO_STRUCTS(Type, member, fields)                                                          \
    DIO_ROW_(Type, member, DIO_FIELD_STRUCT, DIO_LENGTH_(DIO_MEMBER_(Type, member)), NULL, fields, \
             0, 0, NULL, 0)

// A pointer to an item of a static array, or NULL. It is saved as the item's index.
#define DIO_CHOICE(Type, member, array)                                                   \
    DIO_ROW_(Type, member, DIO_FIELD_CHOICE, 1, NULL, NULL, 0, DIO_LENGTH_(array), array, \
             sizeof *(array))

// Anything else, such as a list on the heap, which a DioArchiveFn of your own writes and reads.
// When a restore drops an entity, that is called with nothing to read, so that it frees the list.
#define DIO_CUSTOM(Type, member, function) \
    DIO_ROW_(Type, member, DIO_FIELD_CUSTOM, 1, function, NULL, 0, 0, NULL, 0)

// Up to 20 members that a restore leaves alone: what `load` sets once, or a best time.
#define DIO_UNSAVED(Type, ...) DIO_EACH_(DIO_UNSAVED_, Type, __VA_ARGS__)

// ---- Inside a DioArchiveFn. Make the same calls in the same order whether writing or reading.
// After a failure they do nothing, and read zeros.

DIO_API bool dio_archive_reading(const DioArchive *archive);

// Refuses the save or the load. The error names the field, and then gives this cause.
DIO_API void dio_archive_fail(DioArchive *archive, const char *cause);
DIO_API bool dio_archive_failed(const DioArchive *archive);

DIO_API void dio_archive_int(DioArchive *archive, int64_t *value);
DIO_API void dio_archive_number(DioArchive *archive, double *value);

// Writes how many items follow, and returns that. When reading it returns the count that was
// written, which is never more than the bytes that are left, so it is safe to allocate for.
DIO_API int dio_archive_count(DioArchive *archive, int count);

// Any bytes, such as a text. Reading points `bytes` into the snapshot, so copy them. A zero byte
// follows them there.
DIO_API void dio_archive_bytes(DioArchive *archive, const char **bytes, size_t *size);

// A struct of `size` bytes, by its fields' names.
DIO_API void dio_archive_struct(DioArchive *archive, const DioField *fields, void *value,
                                size_t size);

// ---- The engine's own types. Each of these is a DioArchiveFn, and DIO_FIELDS chooses it.

// `value` points to a pointer, which may be NULL. What is read is borrowed, and not retained.
DIO_API void dio_archive_texture(DioArchive *archive, void *value);
DIO_API void dio_archive_sheet(DioArchive *archive, void *value);
DIO_API void dio_archive_entity(DioArchive *archive, void *value); // NULL if it has been freed

// The same, but only in the snapshot of a whole game.
DIO_API void dio_archive_app(DioArchive *archive, void *value);
DIO_API void dio_archive_font(DioArchive *archive, void *value);
DIO_API void dio_archive_level(DioArchive *archive, void *value);
DIO_API void dio_archive_scene(DioArchive *archive, void *value);
DIO_API void dio_archive_world(DioArchive *archive, void *value);
DIO_API void dio_archive_adventure(DioArchive *archive, void *value);

// `value` points to a pointer to a store of your own, which reading fills, creates or destroys.
DIO_API void dio_archive_store(DioArchive *archive, void *value);

// `value` points to the DioVoice of a state's music or loop. As that is a number to the compiler,
// list it as DIO_CUSTOM(Play, music, dio_archive_voice).
DIO_API void dio_archive_voice(DioArchive *archive, void *value);

// `value` points to the struct itself.
DIO_API void dio_archive_sprite(DioArchive *archive, void *value);
DIO_API void dio_archive_shape(DioArchive *archive, void *value);
DIO_API void dio_archive_light(DioArchive *archive, void *value);
DIO_API void dio_archive_body(DioArchive *archive, void *value);
DIO_API void dio_archive_camera(DioArchive *archive, void *value);
DIO_API void dio_archive_pick(DioArchive *archive, void *value);
DIO_API void dio_archive_walker(DioArchive *archive, void *value);
DIO_API void dio_archive_rig(DioArchive *archive, void *value);
DIO_API void dio_archive_player(DioArchive *archive, void *value);

// ---- How the macros work

#define DIO_TYPES_(X)                                                               \
    X(bool, DIO_FIELD_BOOL, NULL)                                                   \
    X(char, DIO_FIELD_TEXT, NULL)                                                   \
    X(signed char, DIO_FIELD_INT8, NULL)                                            \
    X(short, DIO_FIELD_INT16, NULL)                                                 \
    X(int, DIO_FIELD_INT32, NULL)                                                   \
    X(long, sizeof(long) == 8 ? DIO_FIELD_INT64 : DIO_FIELD_INT32, NULL)            \
    X(long long, DIO_FIELD_INT64, NULL)                                             \
    X(unsigned char, DIO_FIELD_UINT8, NULL)                                         \
    X(unsigned short, DIO_FIELD_UINT16, NULL)                                       \
    X(unsigned, DIO_FIELD_UINT32, NULL)                                             \
    X(unsigned long, sizeof(long) == 8 ? DIO_FIELD_UINT64 : DIO_FIELD_UINT32, NULL) \
    X(unsigned long long, DIO_FIELD_UINT64, NULL)                                   \
    X(float, DIO_FIELD_FLOAT, NULL)                                                 \
    X(double, DIO_FIELD_DOUBLE, NULL)                                               \
    X(DioVec2, DIO_FIELD_FLOAT, NULL)                                               \
    X(DioVec3, DIO_FIELD_FLOAT, NULL)                                               \
    X(DioRect, DIO_FIELD_INT32, NULL)                                               \
    X(DioRandom, DIO_FIELD_UINT64, NULL)                                            \
    X(struct DioSprite, DIO_FIELD_VALUE, dio_archive_sprite)                        \
    X(struct DioShape, DIO_FIELD_VALUE, dio_archive_shape)                          \
    X(struct DioLight, DIO_FIELD_VALUE, dio_archive_light)                          \
    X(struct DioBody, DIO_FIELD_VALUE, dio_archive_body)                            \
    X(struct DioCamera, DIO_FIELD_VALUE, dio_archive_camera)                        \
    X(struct DioPick, DIO_FIELD_VALUE, dio_archive_pick)                            \
    X(struct DioRig, DIO_FIELD_VALUE, dio_archive_rig)                              \
    X(struct DioWalker, DIO_FIELD_LINK, dio_archive_walker)                         \
    X(struct DioPlayer, DIO_FIELD_LINK, dio_archive_player)                         \
    X(struct DioStore *, DIO_FIELD_CUSTOM, dio_archive_store)                       \
    X(struct DioAdventure *, DIO_FIELD_LINK, dio_archive_adventure)                 \
    DIO_POINTER_(X, DioApp, DIO_FIELD_VALUE, dio_archive_app)                       \
    DIO_POINTER_(X, DioTexture, DIO_FIELD_VALUE, dio_archive_texture)               \
    DIO_POINTER_(X, DioSheet, DIO_FIELD_VALUE, dio_archive_sheet)                   \
    DIO_POINTER_(X, DioFont, DIO_FIELD_VALUE, dio_archive_font)                     \
    DIO_POINTER_(X, DioEntity, DIO_FIELD_LINK, dio_archive_entity)                  \
    DIO_POINTER_(X, DioLevel, DIO_FIELD_LINK, dio_archive_level)                    \
    DIO_POINTER_(X, DioScene, DIO_FIELD_LINK, dio_archive_scene)                    \
    DIO_POINTER_(X, DioWorld, DIO_FIELD_LINK, dio_archive_world)
#define DIO_POINTER_(X, Type, type, archive) \
    X(struct Type *, type, archive) X(const struct Type *, type, archive)

// NOLINTBEGIN(bugprone-macro-parentheses,bugprone-sizeof-expression): the arguments are types
#ifdef __cplusplus
#define DIO_OVERLOAD_(Type, type, archive)            \
    constexpr DioFieldType dio_type_of_(Type *) {     \
        return type;                                  \
    }                                                 \
    constexpr DioArchiveFn *dio_archive_of_(Type *) { \
        return archive;                               \
    }
extern "C++" {
DIO_TYPES_(DIO_OVERLOAD_)
template <class Enum, class Number = __underlying_type(Enum)>
constexpr DioFieldType dio_type_of_(Enum *) {
    return dio_type_of_(static_cast<Number *>(nullptr));
}
template <class Enum, class = __underlying_type(Enum)>
constexpr DioArchiveFn *dio_archive_of_(Enum *) {
    return nullptr;
}
}
#define DIO_TYPE_OF_(item) dio_type_of_(decltype (&(item))())
#define DIO_ARCHIVE_OF_(item) dio_archive_of_(decltype (&(item))())
#else
#define DIO_TYPE_CASE_(Type, type, archive) , Type * : (type)
#define DIO_ARCHIVE_CASE_(Type, type, archive) , Type * : archive
#define DIO_TYPE_OF_(item) _Generic(&(item)DIO_TYPES_(DIO_TYPE_CASE_))
#define DIO_ARCHIVE_OF_(item) _Generic(&(item)DIO_TYPES_(DIO_ARCHIVE_CASE_))
#endif

// clang-format off
#define DIO_MEMBER_(Type, member) (((Type *)0)->member)
#define DIO_LENGTH_(array) (int)(sizeof(array) / sizeof *(array))
#define DIO_ROW_(Type, member, type, count, ...) \
    {#member, type, count, offsetof(Type, member), sizeof DIO_MEMBER_(Type, member), __VA_ARGS__}
#define DIO_PLAIN_(Type, member, item, low, high) \
    DIO_ROW_(Type, member, DIO_TYPE_OF_(item), (int)(sizeof DIO_MEMBER_(Type, member) / (sizeof(item))), \
             DIO_ARCHIVE_OF_(item), NULL, low, high, NULL, 0)
#define DIO_WHOLE_(Type, value) \
    {#Type, DIO_TYPE_OF_(value), 1, 0, sizeof(Type), DIO_ARCHIVE_OF_(value), NULL, 0, 0, NULL, 0}
#define DIO_UNSAVED_(Type, member) \
    DIO_ROW_(Type, member, DIO_FIELD_UNSAVED, 1, NULL, NULL, 0, 0, NULL, 0)

#define DIO_EACH_(F, T, ...) \
    DIO_PICK_(__VA_ARGS__, 20, 19, 18, 17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0)(F, T, __VA_ARGS__)
#define DIO_PICK_(a, b, c, d, e, f, g, h, i, j, k, l, m, n, o, p, q, r, s, t, N, ...) DIO_EACH##N##_
#define DIO_EACH1_(F, T, m) F(T, m)
#define DIO_EACH2_(F, T, m, ...) F(T, m), DIO_EACH1_(F, T, __VA_ARGS__)
#define DIO_EACH3_(F, T, m, ...) F(T, m), DIO_EACH2_(F, T, __VA_ARGS__)
#define DIO_EACH4_(F, T, m, ...) F(T, m), DIO_EACH3_(F, T, __VA_ARGS__)
#define DIO_EACH5_(F, T, m, ...) F(T, m), DIO_EACH4_(F, T, __VA_ARGS__)
#define DIO_EACH6_(F, T, m, ...) F(T, m), DIO_EACH5_(F, T, __VA_ARGS__)
#define DIO_EACH7_(F, T, m, ...) F(T, m), DIO_EACH6_(F, T, __VA_ARGS__)
#define DIO_EACH8_(F, T, m, ...) F(T, m), DIO_EACH7_(F, T, __VA_ARGS__)
#define DIO_EACH9_(F, T, m, ...) F(T, m), DIO_EACH8_(F, T, __VA_ARGS__)
#define DIO_EACH10_(F, T, m, ...) F(T, m), DIO_EACH9_(F, T, __VA_ARGS__)
#define DIO_EACH11_(F, T, m, ...) F(T, m), DIO_EACH10_(F, T, __VA_ARGS__)
#define DIO_EACH12_(F, T, m, ...) F(T, m), DIO_EACH11_(F, T, __VA_ARGS__)
#define DIO_EACH13_(F, T, m, ...) F(T, m), DIO_EACH12_(F, T, __VA_ARGS__)
#define DIO_EACH14_(F, T, m, ...) F(T, m), DIO_EACH13_(F, T, __VA_ARGS__)
#define DIO_EACH15_(F, T, m, ...) F(T, m), DIO_EACH14_(F, T, __VA_ARGS__)
#define DIO_EACH16_(F, T, m, ...) F(T, m), DIO_EACH15_(F, T, __VA_ARGS__)
#define DIO_EACH17_(F, T, m, ...) F(T, m), DIO_EACH16_(F, T, __VA_ARGS__)
#define DIO_EACH18_(F, T, m, ...) F(T, m), DIO_EACH17_(F, T, __VA_ARGS__)
#define DIO_EACH19_(F, T, m, ...) F(T, m), DIO_EACH18_(F, T, __VA_ARGS__)
#define DIO_EACH20_(F, T, m, ...) F(T, m), DIO_EACH19_(F, T, __VA_ARGS__)
// clang-format on
// NOLINTEND(bugprone-macro-parentheses,bugprone-sizeof-expression)

#endif
