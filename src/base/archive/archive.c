// The bytes of an archive: numbers, texts, sections and shared entries.
#include "base/archive/archive.h"

#include <limits.h>
#include <stdio.h>
#include <stdlib.h>

enum { LONGEST_NUMBER = 10 }; // bytes

// ---- Failures

bool dio_archive_reading(const DioArchive *archive) {
    return archive && archive->reading;
}

bool dio_archive_failed(const DioArchive *archive) {
    return !archive || !archive_ok(archive);
}

void dio_archive_fail(DioArchive *archive, const char *cause) {
    if (archive)
        archive_fail(archive, "%s", cause ? cause : "the game refuses it");
}

bool dio_archive_expect(DioArchive *archive, bool makes_sense) {
    return makes_sense ? archive_ok(archive) : archive_fail(archive, "the snapshot makes no sense");
}

bool dio_archive_allocated(DioArchive *archive, bool memory) {
    return archive_ok(archive) && (memory || dio_out_of_memory(&archive->error));
}

void dio_archive_blame(DioArchive *archive, const char *name) {
    size_t length = strlen(name), inner = strlen(archive->where);
    if (archive_ok(archive) || length + 1 + inner >= sizeof archive->where)
        return;
    memmove(archive->where + length + 1, archive->where, inner + 1);
    memcpy(archive->where, name, length + 1);
    if (inner)
        archive->where[length] = '.';
}

void dio_archive_blame_owner(DioArchive *archive, const char *kind, const char *name) {
    if (!archive_ok(archive) && !*archive->owner)
        (void)snprintf(archive->owner, sizeof archive->owner, "%s '%s'", kind, name);
}

// ---- Bytes

bool dio_archive_grow(DioArchive *archive, ByteBuffer *buffer, size_t more) {
    if (more <= buffer->capacity - buffer->size)
        return true;
    if (!archive_ok(archive))
        return false;
    if (more > DIO_MAX_SNAPSHOT_BYTES - buffer->size)
        return dio_fail(&archive->error, DIO_ERROR_LIMIT,
                        "the snapshot is past the limit of %d MiB", DIO_MAX_SNAPSHOT_BYTES >> 20);
    size_t capacity = 2 * (buffer->size + more) + 4096;
    if (capacity > DIO_MAX_SNAPSHOT_BYTES)
        capacity = DIO_MAX_SNAPSHOT_BYTES;
    uint8_t *data = realloc(buffer->data, capacity);
    if (!data)
        return dio_out_of_memory(&archive->error);
    *buffer = (ByteBuffer){data, buffer->size, capacity};
    return true;
}

static void append(DioArchive *archive, ByteBuffer *buffer, const void *bytes, size_t size) {
    if (!size || !dio_archive_grow(archive, buffer, size))
        return;
    memcpy(buffer->data + buffer->size, bytes, size);
    buffer->size += size;
}

void dio_archive_put(DioArchive *archive, const void *bytes, size_t size) {
    append(archive, &archive->body, bytes, size);
}

const uint8_t *dio_archive_take(DioArchive *archive, size_t size) {
    if (archive->absent ||
        !dio_archive_expect(archive, size <= (size_t)(archive->end - archive->at)))
        return NULL;
    archive->at += size;
    return archive->at - size;
}

static size_t encode(uint8_t *bytes, uint64_t number) {
    size_t size = 0;
    for (; number > 127; number >>= 7)
        bytes[size++] = (uint8_t)(number | 128);
    bytes[size] = (uint8_t)number;
    return size + 1;
}

void dio_archive_put_long(DioArchive *archive, uint64_t number) {
    if (dio_archive_grow(archive, &archive->body, LONGEST_NUMBER))
        archive->body.size += encode(archive->body.data + archive->body.size, number);
}

uint64_t dio_archive_get_long(DioArchive *archive) {
    if (archive->absent || !archive_ok(archive))
        return 0;
    uint64_t number = 0;
    for (int shift = 0; shift < 64 && archive->at != archive->end; shift += 7) {
        uint8_t byte = *archive->at++;
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            return number;
    }
    return dio_archive_expect(archive, false);
}

// ---- Values

// Small numbers of either sign stay short.
void dio_archive_int(DioArchive *archive, int64_t *value) {
    if (!archive || !value)
        return;
    uint64_t bits = archive->reading ? archive_get_number(archive) : (uint64_t)*value;
    if (archive->reading)
        *value = (int64_t)(bits >> 1 ^ -(bits & 1));
    else
        archive_put_number(archive, bits << 1 ^ -(bits >> 63));
}

void dio_archive_number(DioArchive *archive, double *value) {
    if (!archive || !value)
        return;
    if (!archive->reading) {
        dio_archive_put(archive, value, sizeof *value);
        return;
    }
    const uint8_t *bytes = dio_archive_take(archive, sizeof *value);
    *value = 0;
    if (bytes)
        memcpy(value, bytes, sizeof *value);
}

int dio_archive_index(DioArchive *archive, int index, int most) {
    uint64_t number = archive->reading ? archive_get_number(archive) : (uint64_t)index;
    if (!dio_archive_expect(archive, most >= 0 && number <= (uint64_t)most))
        return 0;
    if (!archive->reading)
        archive_put_number(archive, number);
    return (int)number;
}

int dio_archive_count(DioArchive *archive, int count) {
    if (!archive)
        return 0;
    count = dio_archive_index(archive, count, INT_MAX);
    bool fits = !archive->reading || !count || count <= archive->end - archive->at;
    return dio_archive_expect(archive, fits) ? count : 0;
}

void dio_archive_bytes(DioArchive *archive, const char **bytes, size_t *size) {
    if (!archive || !bytes || !size)
        return;
    if (!archive->reading) {
        archive_put_number(archive, *bytes ? *size : 0);
        dio_archive_put(archive, *bytes, *bytes ? *size : 0);
        archive_put_number(archive, 0);
        return;
    }
    size_t length = (size_t)dio_archive_count(archive, 0);
    const uint8_t *found = dio_archive_take(archive, length + 1);
    bool whole = found && dio_archive_expect(archive, found[length] == 0);
    *bytes = whole ? (const char *)found : "";
    *size = whole ? length : 0;
}

const char *dio_archive_text(DioArchive *archive, const char *text) {
    size_t size = archive->reading || !text ? 0 : strlen(text);
    dio_archive_bytes(archive, &text, &size);
    return text;
}

// ---- Sections

ArchiveSection dio_archive_open(DioArchive *archive) {
    if (!archive->reading) {
        archive_put_number(archive, 0); // most lengths take one byte
        return (ArchiveSection){archive->body.size, NULL};
    }
    int length = dio_archive_count(archive, 0);
    ArchiveSection section = {0, archive->end};
    archive->end = archive->at + length;
    return section;
}

void dio_archive_close(DioArchive *archive, ArchiveSection section) {
    if (archive->reading) {
        archive->at = archive->end;
        archive->end = section.outer_end;
        return;
    }
    ByteBuffer *body = &archive->body;
    uint8_t head[LONGEST_NUMBER];
    size_t length = body->size - section.start, more = encode(head, length) - 1;
    if (!archive_ok(archive) || !dio_archive_grow(archive, body, more))
        return;
    if (more) {
        memmove(body->data + section.start + more, body->data + section.start, length);
        memcpy(body->data + section.start, head + 1, more);
        body->size += more;
    }
    body->data[section.start - 1] = head[0];
}

// ---- Shared entries

// The slot that holds `key`, or the empty one where it belongs.
static SharedKey *find_key(SharedKey *keys, int capacity, uintptr_t key) {
    for (uint64_t i = (uint64_t)key * 0x9e3779b97f4a7c15u >> 32;; i++) {
        SharedKey *slot = &keys[i & (uint64_t)(capacity - 1)];
        if (!slot->key || slot->key == key)
            return slot;
    }
}

static bool reserve_key(DioArchive *archive) {
    if (2 * archive->key_count < archive->key_capacity)
        return true;
    int capacity = archive->key_capacity ? 2 * archive->key_capacity : 64;
    SharedKey *keys = calloc((size_t)capacity, sizeof *keys);
    if (!keys)
        return dio_archive_allocated(archive, false);
    for (int i = 0; i < archive->key_capacity; i++)
        if (archive->keys[i].key)
            *find_key(keys, capacity, archive->keys[i].key) = archive->keys[i];
    free(archive->keys);
    archive->keys = keys;
    archive->key_capacity = capacity;
    return true;
}

static const SharedKey *known_key(const DioArchive *archive, uintptr_t key) {
    const SharedKey *slot =
        archive->keys ? find_key(archive->keys, archive->key_capacity, key) : NULL;
    return slot && slot->key ? slot : NULL;
}

static void add_key(DioArchive *archive, SharedKey key) {
    if (!reserve_key(archive))
        return;
    *find_key(archive->keys, archive->key_capacity, key.key) = key;
    archive->key_count++;
}

static int add_entry(DioArchive *archive, const uint8_t *bytes, size_t size, bool merges) {
    ByteBuffer *appendix = &archive->appendix;
    uintptr_t hash = merges ? (uintptr_t)dio_snapshot_checksum(bytes, size) | 1 : 0;
    const SharedKey *twin = merges ? known_key(archive, hash) : NULL;
    if (twin && size <= appendix->size - twin->at &&
        memcmp(appendix->data + twin->at, bytes, size) == 0)
        return twin->number;
    if (merges && !twin)
        add_key(archive, (SharedKey){hash, archive->entry_count, appendix->size});
    append(archive, appendix, bytes, size);
    return archive->entry_count++;
}

// The entry is written at the end of the body and then moved, so it may share others.
int dio_archive_share(DioArchive *archive, const void *key, EntryWriter *write, const void *value) {
    const SharedKey *known = known_key(archive, (uintptr_t)key);
    if (known)
        return known->number;
    size_t start = archive->body.size;
    ArchiveSection section = dio_archive_open(archive);
    bool merges = write(archive, value);
    dio_archive_close(archive, section);
    if (!archive_ok(archive))
        return 0;
    int number = add_entry(archive, archive->body.data + start, archive->body.size - start, merges);
    archive->body.size = start;
    add_key(archive, (SharedKey){.key = (uintptr_t)key, .number = number});
    return number;
}

SharedEntry *dio_archive_entry(DioArchive *archive) {
    uint64_t number = archive_get_number(archive);
    if (archive->absent || !dio_archive_expect(archive, number < (uint64_t)archive->entries.count))
        return NULL;
    return &archive->entries.items[number];
}

void dio_archive_read_entry(DioArchive *archive, const SharedEntry *entry, DioArchiveFn *read,
                            void *value) {
    const uint8_t *at = archive->at, *end = archive->end;
    archive->at = entry->at;
    archive->end = entry->end;
    read(archive, value);
    archive->at = at;
    archive->end = end;
}
