// A snapshot's bytes: a signature, its format and kind, the body, shared entries and a checksum.
#include "base/archive/archive.h"
#include "base/file.h"
#include "base/replace.h"

#include <stdlib.h>
#include <sys/stat.h>

enum { FORMAT = 1 };

static const char signature[] = "Diorama snapshot";

typedef struct SnapshotHead {
    char signature[sizeof signature];
    uint8_t format, kind;
    uint8_t body_size[4];
} SnapshotHead;

struct DioSnapshot {
    uint8_t *bytes;
    size_t size;
};

static const char *const kind_names[] = {"a world", "a scene", "a whole game"};

static uint64_t mix(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15u;
    return hash ^ hash >> 32;
}

// Word by word: dio_hash would take longer than all the rest of a save.
uint64_t dio_snapshot_checksum(const void *bytes, size_t size) {
    uint64_t hash = size, word;
    size_t at = 0;
    for (; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, (const char *)bytes + at, sizeof word);
        hash = mix(hash, word);
    }
    word = 0;
    memcpy(&word, (const char *)bytes + at, size - at);
    return mix(hash, word);
}

// Takes the bytes, or frees them.
static DioSnapshot *adopt(uint8_t *bytes, size_t size, DioError *error) {
    DioSnapshot *snapshot = dio_allocate(1, sizeof *snapshot, error);
    if (snapshot)
        *snapshot = (DioSnapshot){bytes, size};
    else
        free(bytes);
    return snapshot;
}

void dio_snapshot_destroy(DioSnapshot *snapshot) {
    if (snapshot)
        free(snapshot->bytes);
    free(snapshot);
}

const void *dio_snapshot_bytes(const DioSnapshot *snapshot, size_t *size) {
    if (size)
        *size = snapshot ? snapshot->size : 0;
    return snapshot ? snapshot->bytes : NULL;
}

static bool check_bytes(const uint8_t *bytes, size_t size, DioError *error) {
    uint64_t checksum;
    if (!bytes || size < sizeof signature || memcmp(bytes, signature, sizeof signature) != 0)
        return dio_fail(error, DIO_ERROR_DATA, "not a snapshot");
    if (size > DIO_MAX_SNAPSHOT_BYTES)
        return dio_fail(error, DIO_ERROR_LIMIT, "the snapshot is past the limit of %d MiB",
                        DIO_MAX_SNAPSHOT_BYTES >> 20);
    if (size < sizeof(SnapshotHead) + sizeof checksum)
        return dio_fail(error, DIO_ERROR_DATA, "the snapshot is cut short");
    if (bytes[offsetof(SnapshotHead, format)] > FORMAT)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, "a snapshot from a newer version of Diorama");
    memcpy(&checksum, bytes + size - sizeof checksum, sizeof checksum);
    return checksum == dio_snapshot_checksum(bytes, size - sizeof checksum) ||
           dio_fail(error, DIO_ERROR_DATA, "the snapshot is damaged or cut short");
}

DioSnapshot *dio_snapshot_create(const void *bytes, size_t size, DioError *error) {
    uint8_t *copy = check_bytes(bytes, size, error) ? dio_allocate(size, 1, error) : NULL;
    return copy ? adopt(memcpy(copy, bytes, size), size, error) : NULL;
}

static bool snapshot_given(const DioSnapshot *snapshot, DioError *error) {
    return snapshot || dio_fail(error, DIO_ERROR_DATA,
                                "the snapshot is NULL: check the call that was to make or load it");
}

static bool path_given(const char *path, DioError *error) {
    return path || dio_fail(error, DIO_ERROR_FILE, "a snapshot's path is NULL");
}

bool dio_snapshot_save(const DioSnapshot *snapshot, const char *path, DioError *error) {
    struct stat status;
    if (!snapshot_given(snapshot, error) || !path_given(path, error))
        return false;
    if (stat(path, &status) == 0 && !S_ISREG(status.st_mode)) // a device must not be replaced
        return dio_fail(error, DIO_ERROR_FILE, "%s: not a plain file", path);
    return dio_file_replace(path, snapshot->bytes, snapshot->size, error);
}

DioSnapshot *dio_snapshot_load(const char *path, DioError *error) {
    Bytes file;
    if (!path_given(path, error) || !dio_file_read(path, DIO_MAX_SNAPSHOT_BYTES, &file, error))
        return NULL;
    if (check_bytes(file.data, file.size, error))
        return adopt(file.data, file.size, error);
    free(file.data);
    dio_blame_file(path, error);
    return NULL;
}

// ---- Archives

static bool report(const DioArchive *archive, DioError *error) {
    if (archive_ok(archive))
        return true;
    return dio_fail(error, archive->error.code, "%s%s%s%s%s", archive->owner,
                    *archive->owner ? ": " : "", archive->where, *archive->where ? ": " : "",
                    archive->error.message);
}

void dio_archive_begin_writing(DioArchive *archive, SnapshotKind kind) {
    *archive = (DioArchive){0};
    SnapshotHead head = {.format = FORMAT, .kind = (uint8_t)kind};
    memcpy(head.signature, signature, sizeof signature);
    dio_archive_put(archive, &head, sizeof head);
}

DioSnapshot *dio_archive_end_writing(DioArchive *archive, DioError *error) {
    ByteBuffer *body = &archive->body;
    uint32_t body_size = (uint32_t)(body->size - sizeof(SnapshotHead));
    dio_archive_put(archive, archive->appendix.data, archive->appendix.size);
    free(archive->appendix.data);
    free(archive->keys);
    if (archive_ok(archive)) {
        memcpy(body->data + offsetof(SnapshotHead, body_size), &body_size, sizeof body_size);
        uint64_t checksum = dio_snapshot_checksum(body->data, body->size);
        dio_archive_put(archive, &checksum, sizeof checksum);
    }
    if (!report(archive, error)) {
        free(body->data);
        return NULL;
    }
    uint8_t *fitted = realloc(body->data, body->size);
    return adopt(fitted ? fitted : body->data, body->size, error);
}

bool dio_archive_begin_reading(DioArchive *archive, const DioSnapshot *snapshot,
                               SnapshotKind kind) {
    const uint8_t *nothing = (const uint8_t *)signature;
    *archive = (DioArchive){.reading = true, .at = nothing, .end = nothing};
    if (!snapshot_given(snapshot, &archive->error))
        return false;
    SnapshotHead head;
    uint32_t body_size;
    memcpy(&head, snapshot->bytes, sizeof head);
    memcpy(&body_size, head.body_size, sizeof body_size);
    archive->at = snapshot->bytes + sizeof head;
    archive->end = snapshot->bytes + snapshot->size - sizeof(uint64_t);
    if (dio_archive_expect(archive, head.kind < COUNT_OF(kind_names)) && head.kind != kind)
        archive_fail(archive, "the snapshot is of %s, not of %s", kind_names[head.kind],
                     kind_names[kind]);
    const uint8_t *body = dio_archive_take(archive, body_size);
    while (archive_ok(archive) && archive->at != archive->end) {
        ArchiveSection section = dio_archive_open(archive);
        SharedEntry entry = {archive->at, archive->end, NULL, NULL};
        dio_archive_allocated(archive, array_push(&archive->entries, entry));
        dio_archive_close(archive, section);
    }
    if (body) {
        archive->at = body;
        archive->end = body + body_size;
    }
    return archive_ok(archive);
}

bool dio_archive_end_reading(DioArchive *archive, DioError *error) {
    for (int i = 0; i < archive->entries.count; i++)
        if (archive->entries.items[i].made)
            archive->entries.items[i].release(archive->entries.items[i].made);
    free(archive->entries.items);
    return report(archive, error);
}
