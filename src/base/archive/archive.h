// Writing and reading snapshots. docs/saves.md has the format.
//
// Most calls do either, so that one function describes both directions. None stops at a failure:
// the first is kept, later writes are lost, and later reads give zeros.
#pragma once

#include "base/array.h"
#include "base/error.h"
#include "base/handle.h"

#include <diorama/snapshot.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "numbers are copied as they lie");

typedef enum SnapshotKind { SNAPSHOT_WORLD, SNAPSHOT_SCENE, SNAPSHOT_GAME } SnapshotKind;

// Something that is written once, after the body, and referred to by its number: a struct's list
// of names, or a piece of art.
typedef struct SharedEntry {
    const uint8_t *at, *end;
    void *made; // what the reader has made of it, or NULL
    void (*release)(void *made);
} SharedEntry;

typedef struct SharedKey {
    uintptr_t key; // an address; or for an entry's bytes, an odd hash of them; or 0 for none
    int number;
    size_t at; // where those bytes are in the appendix
} SharedKey;

typedef struct ByteBuffer {
    uint8_t *data;
    size_t size, capacity;
} ByteBuffer;

// What the layers above need, to turn pointers into names and back.
typedef struct ArtContext ArtContext;
typedef struct SceneContext SceneContext;
typedef struct GameContext GameContext;

struct DioArchive {
    bool reading;
    bool checks_cover; // it is within a game's struct. A test checks the engine's own
    bool plain_only;   // pass over the fields that have a function
    DioError error;
    char where[256];   // the fields that the error lies in, joined by dots
    char owner[128];   // whose data that is, as "the state 'play'"
    char suspect[256]; // a gap between fields that may be a member which is not listed

    ByteBuffer body, appendix; // writing
    SharedKey *keys;           // a hash table
    int key_count, key_capacity, entry_count;

    const uint8_t *at, *end; // reading: what is left of the present section
    ARRAY(SharedEntry) entries;
    DioFieldType absent; // unless 0, there is nothing to read: see dio_archive_without

    ArtContext *art;
    SceneContext *scenes;
    GameContext *game;
};

// Refuses the save or the load, as an expression that is false.
#define archive_fail(archive, ...) \
    ((archive)->error.code ? false : dio_fail(&(archive)->error, DIO_ERROR_DATA, __VA_ARGS__))

static inline bool archive_ok(const DioArchive *archive) {
    return !archive->error.code;
}

// These fail unless their argument is true, and give whether all is still well.
bool dio_archive_expect(DioArchive *archive, bool makes_sense);
bool dio_archive_allocated(DioArchive *archive, bool memory);

// If something has failed, notes that it lay within `name`.
void dio_archive_blame(DioArchive *archive, const char *name);

// The same for what those fields belong to, unless that is known already.
void dio_archive_blame_owner(DioArchive *archive, const char *kind, const char *name);

// ---- snapshot.c

void dio_archive_begin_writing(DioArchive *archive, SnapshotKind kind);
DioSnapshot *dio_archive_end_writing(DioArchive *archive, DioError *error);

// The second call is needed even if the first has failed.
bool dio_archive_begin_reading(DioArchive *archive, const DioSnapshot *snapshot, SnapshotKind kind);
bool dio_archive_end_reading(DioArchive *archive, DioError *error);

// For the last eight bytes of a snapshot, of all those before.
uint64_t dio_snapshot_checksum(const void *bytes, size_t size);

// ---- archive.c

bool dio_archive_grow(DioArchive *archive, ByteBuffer *buffer, size_t more);
void dio_archive_put(DioArchive *archive, const void *bytes, size_t size);
const uint8_t *dio_archive_take(DioArchive *archive, size_t size); // NULL if it is not there

// Seven bits a byte, the lowest first.
void dio_archive_put_long(DioArchive *archive, uint64_t number);
uint64_t dio_archive_get_long(DioArchive *archive);

static inline void archive_put_number(DioArchive *archive, uint64_t number) {
    if (number < 128 && archive->body.size < archive->body.capacity)
        archive->body.data[archive->body.size++] = (uint8_t)number;
    else
        dio_archive_put_long(archive, number);
}

static inline uint64_t archive_get_number(DioArchive *archive) {
    bool is_short = archive->at != archive->end && *archive->at < 128 && archive_ok(archive);
    return is_short ? *archive->at++ : dio_archive_get_long(archive);
}

// Writes a number from 0 to `most`, or reads one. Gives it either way.
int dio_archive_index(DioArchive *archive, int index, int most);

// The same for a text. What is read lies in the snapshot, and is "" after a failure.
const char *dio_archive_text(DioArchive *archive, const char *text);

// A section starts with its length, so that a reader can pass over what it does not know of it.
typedef struct ArchiveSection {
    size_t start;
    const uint8_t *outer_end;
} ArchiveSection;

ArchiveSection dio_archive_open(DioArchive *archive);
void dio_archive_close(DioArchive *archive, ArchiveSection section);

// The number of the shared entry for `key`. The first time, `write` writes that entry. It returns
// true if any other entry of the same bytes would do as well.
typedef bool EntryWriter(DioArchive *archive, const void *value);
int dio_archive_share(DioArchive *archive, const void *key, EntryWriter *write, const void *value);

// Reads an entry's number. NULL if there is no such entry.
SharedEntry *dio_archive_entry(DioArchive *archive);

// Calls `read` on the entry's own bytes.
void dio_archive_read_entry(DioArchive *archive, const SharedEntry *entry, DioArchiveFn *read,
                            void *value);

// ---- fields.c

// A struct by its fields. Unless `like` is NULL, those that are the same there are not written, so
// the reader must start from a copy of it.
void dio_archive_record(DioArchive *archive, const DioField *fields, void *value, const void *like);

// Whether no field differs.
bool dio_fields_equal(const DioField *fields, const void *a, const void *b);

// Fails unless the fields cover `size` bytes, padding aside.
void dio_archive_check_cover(DioArchive *archive, const DioField *fields, const void *value,
                             size_t size);

// Calls the function of each field of this type, with nothing to read. A link then keeps its
// pointer only if that is still good, and a custom field frees what it holds.
void dio_archive_without(DioArchive *archive, const DioField *fields, void *value,
                         DioFieldType type);

// Copies the fields that have no function.
void dio_fields_copy_plain(const DioField *fields, void *to, const void *from);

// Zeroes the custom fields of a struct that was copied, as they own memory.
void dio_fields_disown(const DioField *fields, void *value);

// An ARRAY of structs, each written as it differs from the one before, or the first from zeros.
// Reading needs an empty array.
#define archive_list(archive, fields, array)                                                \
    dio_archive_list(archive, fields, &(array)->items, &(array)->count, &(array)->capacity, \
                     sizeof *(array)->items)
void dio_archive_list(DioArchive *archive, const DioField *fields, void *items_field, int *count,
                      int *capacity, size_t item_size);

// A `const char *`. Reading points it into the snapshot, so its owner must then copy the text.
#define STRING_FIELD(Type, member) \
    DIO_ROW_(Type, member, DIO_FIELD_STRING, 1, NULL, NULL, 0, 0, NULL, 0)

// ---- handles.c

// The handles of a table that are not live. Reading needs an empty table of the right kind, with
// room for `live` more, and each of those must then be put in with dio_handle_restore.
void dio_archive_handles(DioArchive *archive, HandleTable *table, int live);

// False if the handle is not of this table, or its slot is taken.
bool dio_handle_restore(HandleTable *table, uint32_t handle, int value);
