// What the tests of snapshots share.
#pragma once

#include "base/archive/archive.h"
#include "snapshot/yard.h"
#include "support/folder.h"
#include "support/player.h"

#include <stdlib.h>

static DioError error;

#define assert_done(call)                  \
    do {                                   \
        if (!(call))                       \
            fail_msg("%s", error.message); \
    } while (0)

#define assert_refused(call, cause)            \
    do {                                       \
        bool done = call;                      \
        assert_false(done);                    \
        assert_contains(error.message, cause); \
    } while (0)

static inline size_t size_of(const DioSnapshot *snapshot) {
    size_t size;
    dio_snapshot_bytes(snapshot, &size);
    return size;
}

// Takes the snapshot.
static inline uint64_t hash_of(DioSnapshot *snapshot) {
    assert_done(snapshot);
    uint64_t hash = dio_hash(0, dio_snapshot_bytes(snapshot, NULL), size_of(snapshot));
    dio_snapshot_destroy(snapshot);
    return hash;
}

// With a few bytes changed and the checksum mended, as anyone could. It may be NULL.
static inline DioSnapshot *forged(const DioSnapshot *snapshot, DioRandom *random) {
    size_t size = size_of(snapshot), end = size - sizeof(uint64_t);
    uint8_t *bytes = malloc(size);
    assert_non_null(bytes);
    memcpy(bytes, dio_snapshot_bytes(snapshot, NULL), size);
    for (int left = dio_random_int(random, 1, 3); left > 0; left--) {
        uint8_t *byte = &bytes[dio_random_int(random, 0, (int)end - 1)];
        const int values[] = {0,         127,       255,
                              *byte + 1, *byte - 1, *byte ^ 1 << dio_random_int(random, 0, 7)};
        *byte = (uint8_t)values[dio_random_int(random, 0, COUNT_OF(values) - 1)];
    }
    uint64_t checksum = dio_snapshot_checksum(bytes, end);
    memcpy(bytes + end, &checksum, sizeof checksum);
    DioSnapshot *result = dio_snapshot_create(bytes, size, NULL);
    free(bytes);
    return result;
}

// A longer hunt: SNAPSHOT_ROUNDS=100 multiplies the seeds that are tried.
static inline int rounds(int usual) {
    const char *text = getenv("SNAPSHOT_ROUNDS");
    return text ? usual * (int)strtol(text, NULL, 10) : usual;
}
