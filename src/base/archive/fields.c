// Structs by their fields. A record starts with the number of its schema, which is a shared entry
// that has each field's name, encoding and count. Before each eight fields, a byte says which of
// them follow.
#include "base/archive/archive.h"
#include "base/maths.h"

#include <stdio.h>
#include <stdlib.h>

typedef enum Encoding {
    ENCODING_INT,
    ENCODING_FLOAT,
    ENCODING_DOUBLE,
    ENCODING_SECTION, // whatever is not a number
} Encoding;

// Bytes of each number in memory.
static const uint8_t widths[DIO_FIELD_CUSTOM + 1] = {
    [DIO_FIELD_BOOL] = 1,   [DIO_FIELD_INT8] = 1,  [DIO_FIELD_INT16] = 2,  [DIO_FIELD_INT32] = 4,
    [DIO_FIELD_INT64] = 8,  [DIO_FIELD_UINT8] = 1, [DIO_FIELD_UINT16] = 2, [DIO_FIELD_UINT32] = 4,
    [DIO_FIELD_UINT64] = 8, [DIO_FIELD_FLOAT] = 4, [DIO_FIELD_DOUBLE] = 8,
};

static Encoding encoding_of(const DioField *field) {
    return field->type == DIO_FIELD_FLOAT    ? ENCODING_FLOAT
           : field->type == DIO_FIELD_DOUBLE ? ENCODING_DOUBLE
           : field->type <= DIO_FIELD_CHOICE ? ENCODING_INT
                                             : ENCODING_SECTION;
}

// A vector counts as its numbers, and a text as one.
static int item_count(const DioField *field) {
    if (widths[field->type])
        return (int)(field->size >> __builtin_ctz(widths[field->type]));
    return field->type == DIO_FIELD_TEXT ? 1 : max_i(field->count, 1);
}

static size_t item_size(const DioField *field) {
    if (widths[field->type])
        return widths[field->type];
    return item_count(field) == 1 ? field->size : field->size / (size_t)field->count;
}

#define FOR_EACH_FIELD(field, fields) \
    for (const DioField *field = fields; field && field->name; field++)

// ---- Numbers

#define LOAD(Type, item) (*(Type *)memcpy(&(Type){0}, item, sizeof(Type)))
#define STORE(Type, item, value) memcpy(item, &(Type){(Type)(value)}, sizeof(Type))

static int64_t load_int(DioFieldType type, const void *item) {
    switch (type) {
    case DIO_FIELD_BOOL:
        return LOAD(uint8_t, item) != 0;
    case DIO_FIELD_INT8:
        return LOAD(int8_t, item);
    case DIO_FIELD_INT16:
        return LOAD(int16_t, item);
    case DIO_FIELD_INT32:
        return LOAD(int32_t, item);
    case DIO_FIELD_UINT8:
        return LOAD(uint8_t, item);
    case DIO_FIELD_UINT16:
        return LOAD(uint16_t, item);
    case DIO_FIELD_UINT32:
        return LOAD(uint32_t, item);
    default:
        return LOAD(int64_t, item);
    }
}

// False if it does not fit.
static bool store_int(DioFieldType type, void *item, int64_t value) {
    if (load_int(type, &value) != value) // which reads its lowest bytes
        return false;
    if (widths[type] == 1)
        STORE(uint8_t, item, value);
    else if (widths[type] == 2)
        STORE(uint16_t, item, value);
    else if (widths[type] == 4)
        STORE(uint32_t, item, value);
    else
        STORE(int64_t, item, value);
    return true;
}

static bool has_range(const DioField *field) {
    return field->low != 0 || field->high != 0;
}

static bool check_range(DioArchive *archive, const DioField *field, double number) {
    return !has_range(field) || (number >= field->low && number <= field->high) ||
           archive_fail(archive, "%g is not from %g to %g", number, field->low, field->high);
}

// 0 for NULL, and otherwise from 1.
static int64_t choice_number(DioArchive *archive, const DioField *field, const void *item) {
    uintptr_t pointer = (uintptr_t)LOAD(const void *, item);
    uintptr_t offset = pointer - (uintptr_t)field->choices, index = offset / field->choice_size;
    if (pointer && (offset % field->choice_size || (double)index >= field->high))
        archive_fail(archive, "it points to no item of its array");
    return pointer ? (int64_t)index + 1 : 0;
}

static void write_number(DioArchive *archive, const DioField *field, const void *item) {
    if (encoding_of(field) == ENCODING_INT) {
        int64_t number = field->type == DIO_FIELD_CHOICE ? choice_number(archive, field, item)
                                                         : load_int(field->type, item);
        check_range(archive, field, (double)number);
        dio_archive_int(archive, &number);
    } else {
        check_range(archive, field,
                    field->type == DIO_FIELD_FLOAT ? LOAD(float, item) : LOAD(double, item));
        dio_archive_put(archive, item, widths[field->type]);
    }
}

static void store_number(DioArchive *archive, const DioField *field, void *item, double number,
                         int64_t whole) {
    if (!archive_ok(archive) || !check_range(archive, field, number))
        return;
    if (field->type == DIO_FIELD_FLOAT)
        STORE(float, item, number);
    else if (field->type == DIO_FIELD_DOUBLE)
        STORE(double, item, number);
    else if (field->type == DIO_FIELD_CHOICE)
        STORE(const void *, item,
              whole ? (const char *)field->choices + (size_t)(whole - 1) * field->choice_size
                    : NULL);
    else if ((double)whole != number || !store_int(field->type, item, whole))
        archive_fail(archive, "%g does not fit its type", number);
}

// Any kind of number may have become any other. `field` is NULL for one to pass over.
static void read_number(DioArchive *archive, Encoding encoding, const DioField *field, void *item) {
    int64_t whole = 0;
    double number = 0;
    if (encoding == ENCODING_INT) {
        dio_archive_int(archive, &whole);
        number = (double)whole;
    } else {
        const uint8_t *bytes = dio_archive_take(archive, encoding == ENCODING_FLOAT ? 4 : 8);
        if (bytes)
            number = encoding == ENCODING_FLOAT ? LOAD(float, bytes) : LOAD(double, bytes);
        whole = fabs(number) < 9e18 ? (int64_t)number : 0;
    }
    if (field)
        store_number(archive, field, item, number, whole);
}

// ---- Whatever is not a number

// Up to the last that is not zero, as they may be no text at all.
static void archive_chars(DioArchive *archive, char *text, size_t room) {
    const char *bytes = text;
    size_t size = archive->reading ? 0 : room;
    while (size >= 8 && !LOAD(uint64_t, text + size - 8))
        size -= 8;
    while (size && !text[size - 1])
        size--;
    dio_archive_bytes(archive, &bytes, &size);
    if (archive->reading && size > room)
        archive_fail(archive, "a text of %d bytes does not fit", (int)size);
    if (archive->reading && archive_ok(archive)) {
        memset(text, 0, room);
        memcpy(text, bytes, size);
    }
}

// An empty section is NULL.
static void archive_string(DioArchive *archive, void *item) {
    const char *text = LOAD(const char *, item);
    bool exists = archive->reading ? archive->at != archive->end : text != NULL;
    text = exists ? dio_archive_text(archive, text) : NULL;
    if (archive->reading)
        STORE(const char *, item, text);
}

static void archive_other(DioArchive *archive, const DioField *field, void *item,
                          const void *like) {
    ArchiveSection section = dio_archive_open(archive);
    if (field->type == DIO_FIELD_TEXT)
        archive_chars(archive, item, field->size);
    else if (field->type == DIO_FIELD_STRING)
        archive_string(archive, item);
    else if (field->type != DIO_FIELD_STRUCT)
        field->archive(archive, item);
    else if (!archive->checks_cover)
        dio_archive_record(archive, field->fields, item, like);
    else
        dio_archive_struct(archive, field->fields, item, item_size(field));
    dio_archive_close(archive, section);
}

// ---- Comparing

static bool same_strings(const char *a, const char *b) {
    return a && b ? strcmp(a, b) == 0 : a == b;
}

static inline bool same_field(const DioField *field, const char *a, const char *b) {
    if (field->type == DIO_FIELD_STRING)
        return same_strings(LOAD(const char *, a), LOAD(const char *, b));
    if (field->type == DIO_FIELD_CUSTOM)
        return false;
    bool same = field->size == 4   ? LOAD(uint32_t, a) == LOAD(uint32_t, b)
                : field->size == 1 ? *a == *b
                : field->size == 8 ? LOAD(uint64_t, a) == LOAD(uint64_t, b)
                                   : memcmp(a, b, field->size) == 0;
    if (same || field->type != DIO_FIELD_STRUCT)
        return same;
    for (size_t at = 0; at < field->size; at += item_size(field))
        if (!dio_fields_equal(field->fields, a + at, b + at))
            return false;
    return true;
}

bool dio_fields_equal(const DioField *fields, const void *a, const void *b) {
    FOR_EACH_FIELD (field, fields)
        if (field->type &&
            !same_field(field, (const char *)a + field->offset, (const char *)b + field->offset))
            return false;
    return true;
}

// ---- Writing

static bool write_schema(DioArchive *archive, const void *fields) {
    FOR_EACH_FIELD (field, fields) {
        if (!field->type)
            continue;
        dio_archive_text(archive, field->name);
        archive_put_number(archive, encoding_of(field));
        archive_put_number(archive, (uint64_t)item_count(field));
    }
    return false; // it is not worth the search
}

static void write_field(DioArchive *archive, const DioField *field, char *member,
                        const char *like) {
    if (field->type == DIO_FIELD_FLOAT && !has_range(field)) {
        dio_archive_put(archive, member, field->size);
        return;
    }
    size_t at = 0;
    for (int left = item_count(field); left > 0; left--, at += item_size(field))
        if (encoding_of(field) == ENCODING_SECTION)
            archive_other(archive, field, member + at, like ? like + at : NULL);
        else
            write_number(archive, field, member + at);
}

static void write_record(DioArchive *archive, const DioField *fields, char *value,
                         const char *like) {
    static const DioField none[] = {{0}};
    fields = fields ? fields : none;
    archive_put_number(archive, (uint64_t)dio_archive_share(archive, fields, write_schema, fields));
    size_t mask = 0;
    unsigned index = 0;
    for (const DioField *field = fields; field->name && archive_ok(archive); field++) {
        if (!field->type)
            continue;
        unsigned bit = 1u << index++ % 8;
        if (bit == 1) {
            mask = archive->body.size;
            archive_put_number(archive, 0);
        }
        const char *like_member = like ? like + field->offset : NULL;
        if ((like && same_field(field, value + field->offset, like_member)) ||
            (field->archive && archive->plain_only))
            continue;
        write_field(archive, field, value + field->offset, like_member);
        if (archive_ok(archive))
            archive->body.data[mask] |= (uint8_t)bit;
        else
            dio_archive_blame(archive, field->name);
    }
}

// ---- Reading

typedef struct SavedField {
    const DioField *field; // of that name now, or NULL
    Encoding encoding;
    int count;
} SavedField;

// A schema, matched with a list of fields.
typedef struct BoundSchema {
    struct BoundSchema *next; // of the same schema
    const DioField *fields;
    ARRAY(SavedField) saved;
} BoundSchema;

static void free_bindings(void *first) {
    for (BoundSchema *binding = first, *next; binding; binding = next) {
        next = binding->next;
        free(binding->saved.items);
        free(binding);
    }
}

static const DioField *find_field(const DioField *first, const char *name) {
    FOR_EACH_FIELD (field, first)
        if (field->type && strcmp(field->name, name) == 0)
            return field;
    return NULL;
}

static void read_schema(DioArchive *archive, void *value) {
    BoundSchema *binding = value;
    const DioField *likely = binding->fields; // they are mostly still in the same order
    while (archive_ok(archive) && archive->at != archive->end) {
        const char *name = dio_archive_text(archive, NULL);
        SavedField saved = {.field = find_field(likely, name)};
        saved.encoding = (Encoding)dio_archive_index(archive, 0, ENCODING_SECTION);
        saved.count = dio_archive_index(archive, 0, DIO_MAX_SNAPSHOT_BYTES);
        if (saved.field)
            likely = saved.field + 1;
        else
            saved.field = find_field(binding->fields, name);
        if (saved.field &&
            (saved.encoding == ENCODING_SECTION) != (encoding_of(saved.field) == ENCODING_SECTION))
            archive_fail(archive, "'%s' was of another type when it was saved", name);
        dio_archive_allocated(archive, array_push(&binding->saved, saved));
    }
}

static const BoundSchema *bind(DioArchive *archive, const DioField *fields) {
    SharedEntry *entry = dio_archive_entry(archive);
    if (!entry || !dio_archive_expect(archive, !entry->made || entry->release == free_bindings))
        return NULL;
    for (const BoundSchema *binding = entry->made; binding; binding = binding->next)
        if (binding->fields == fields)
            return binding;
    BoundSchema *binding = dio_allocate(1, sizeof *binding, &archive->error);
    if (!binding)
        return NULL;
    *binding = (BoundSchema){.next = entry->made, .fields = fields};
    entry->made = binding;
    entry->release = free_bindings;
    dio_archive_read_entry(archive, entry, read_schema, binding);
    return binding;
}

static void read_field(DioArchive *archive, const SavedField *saved, char *value, bool by_like) {
    const DioField *field = saved->field;
    if (field && field->type == DIO_FIELD_FLOAT && saved->encoding == ENCODING_FLOAT &&
        (size_t)saved->count * sizeof(float) == field->size && !has_range(field)) {
        const uint8_t *bytes = dio_archive_take(archive, field->size);
        if (bytes)
            memcpy(value + field->offset, bytes, field->size);
        return;
    }
    int room = field && !(field->archive && archive->plain_only) ? item_count(field) : 0;
    for (int i = 0; i < saved->count && archive_ok(archive); i++) {
        char *item = i < room ? value + field->offset + (size_t)i * item_size(field) : NULL;
        if (saved->encoding != ENCODING_SECTION)
            read_number(archive, saved->encoding, i < room ? field : NULL, item);
        else if (i < room)
            archive_other(archive, field, item, by_like ? item : NULL);
        else
            dio_archive_close(archive, dio_archive_open(archive));
    }
}

static void read_record(DioArchive *archive, const DioField *fields, char *value, bool by_like) {
    const BoundSchema *binding = bind(archive, fields);
    for (int first = 0; binding && first < binding->saved.count; first += 8) {
        const uint8_t *byte = dio_archive_take(archive, 1);
        for (unsigned mask = byte ? *byte : 0; mask; mask &= mask - 1) {
            int index = first + __builtin_ctz(mask);
            if (!dio_archive_expect(archive, index < binding->saved.count))
                return;
            const SavedField *saved = &binding->saved.items[index];
            read_field(archive, saved, value, by_like);
            if (!archive_ok(archive)) {
                dio_archive_blame(archive, saved->field ? saved->field->name : "");
                return;
            }
        }
    }
}

// ---- Either

static void archive_record(DioArchive *archive, const DioField *fields, void *value,
                           const void *like) {
    if (archive->absent)
        dio_archive_without(archive, fields, value, archive->absent);
    else if (archive->reading)
        read_record(archive, fields, value, like);
    else
        write_record(archive, fields, value, like);
}

void dio_archive_record(DioArchive *archive, const DioField *fields, void *value,
                        const void *like) {
    if (!archive || !value)
        return;
    bool outer = archive->checks_cover;
    archive->checks_cover = false;
    archive_record(archive, fields, value, like);
    archive->checks_cover = outer;
}

void dio_archive_struct(DioArchive *archive, const DioField *fields, void *value, size_t size) {
    if (!archive || !value)
        return;
    bool outer = archive->checks_cover;
    archive->checks_cover = true;
    if (!archive->reading)
        dio_archive_check_cover(archive, fields, value, size);
    archive_record(archive, fields, value, NULL);
    archive->checks_cover = outer;
}

void dio_archive_list(DioArchive *archive, const DioField *fields, void *items_field, int *count,
                      int *capacity, size_t size) {
    int length = dio_archive_count(archive, *count);
    char *zeros = length ? calloc(1, size) : NULL;
    for (int i = 0; i < length && dio_archive_allocated(archive, zeros); i++) {
        // Room is made as items come, so that a false count takes no memory.
        if (archive->reading && i == *capacity &&
            !dio_archive_allocated(archive, dio_array_grow(items_field, capacity, i + 1, size)))
            break;
        char *item = LOAD(char *, items_field) + (size_t)i * size;
        const char *like = i ? item - size : zeros;
        if (archive->reading) {
            memcpy(item, like, size);
            ++*count;
        }
        dio_archive_record(archive, fields, item, like);
    }
    free(zeros);
}

// ---- Fields that have nothing to read

void dio_archive_without(DioArchive *archive, const DioField *fields, void *value,
                         DioFieldType type) {
    DioFieldType absent = archive->absent;
    const uint8_t *end = archive->end;
    archive->absent = type;
    archive->end = archive->at;
    FOR_EACH_FIELD (field, fields) {
        if (field->type != type && field->type != DIO_FIELD_STRUCT)
            continue;
        for (int i = 0; i < item_count(field); i++) {
            char *item = (char *)value + field->offset + (size_t)i * item_size(field);
            if (field->type == type)
                field->archive(archive, item);
            else
                dio_archive_without(archive, field->fields, item, type);
        }
    }
    archive->absent = absent;
    archive->end = end;
}

void dio_fields_copy_plain(const DioField *fields, void *to, const void *from) {
    FOR_EACH_FIELD (field, fields) {
        size_t at = field->offset;
        if (field->type != DIO_FIELD_STRUCT && field->type && !field->archive)
            memcpy((char *)to + at, (const char *)from + at, field->size);
        for (; field->type == DIO_FIELD_STRUCT && at < field->offset + field->size;
             at += item_size(field))
            dio_fields_copy_plain(field->fields, (char *)to + at, (const char *)from + at);
    }
}

void dio_fields_disown(const DioField *fields, void *value) {
    FOR_EACH_FIELD (field, fields) {
        char *member = (char *)value + field->offset;
        if (field->type == DIO_FIELD_CUSTOM)
            memset(member, 0, field->size);
        for (int i = 0; field->type == DIO_FIELD_STRUCT && i < item_count(field); i++)
            dio_fields_disown(field->fields, member + (size_t)i * item_size(field));
    }
}

// ---- Members that are not listed

// The most that the field can need, as C does not say.
static size_t alignment_of(const DioField *field) {
    size_t bits = 8 | field->offset | (field->type == DIO_FIELD_TEXT ? 1 : item_size(field));
    return bits & -bits;
}

// Of those that end after `offset`, the one that starts first; or NULL.
static const DioField *field_after(const DioField *fields, size_t offset) {
    const DioField *first = NULL;
    FOR_EACH_FIELD (field, fields)
        if (field->offset + field->size > offset && (!first || field->offset < first->offset))
            first = field;
    return first;
}

// A small member can lie where padding could. Padding is nearly always zero, which gives it away.
static void note_gap(DioArchive *archive, const DioField *last, const char *gap, size_t size) {
    for (size_t i = 0; i < size && !*archive->suspect; i++)
        if (gap[i])
            (void)snprintf(archive->suspect, sizeof archive->suspect,
                           "Is there a member after '%s' that is not in its list of fields? It "
                           "would not be saved.",
                           last->name);
}

void dio_archive_check_cover(DioArchive *archive, const DioField *fields, const void *value,
                             size_t size) {
    size_t widest = 1;
    const DioField *last = NULL;
    for (size_t at = 0; at < size;) {
        const DioField *next = last && last[1].name && last[1].size && last[1].offset == at
                                   ? last + 1
                                   : field_after(fields, at);
        size_t start = next ? next->offset : size;
        size_t alignment = next ? alignment_of(next) : widest;
        if (start > at && (!last || start - at >= alignment)) {
            if (last)
                archive_fail(archive, "the member after '%s' is not in the list of fields",
                             last->name);
            else
                archive_fail(archive, fields ? "its first member is not in the list of fields"
                                             : "it has data, but no `fields` that list it");
            return;
        }
        if (start > at)
            note_gap(archive, last, (const char *)value + at, start - at);
        widest = alignment > widest ? alignment : widest;
        at = next ? next->offset + next->size : size;
        last = next;
    }
}
