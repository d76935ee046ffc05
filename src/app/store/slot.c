#include "app/store/slot.h"

#include "app/store/store.h"
#include "base/base64.h"
#include "base/error.h"
#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>
#include <zlib.h>

const char *const dio_ready_slots[READY_SLOTS] = {"quick", "1", "2", "3", "4", "5"};

SlotName dio_slot_store_name(const char *slot) {
    SlotName name;
    (void)snprintf(name.text, sizeof name.text, "slot-%s", slot);
    return name;
}

// Compressed, and then in base64.
static bool set_bytes(DioStore *store, const char *key, const void *bytes, size_t size) {
    uLongf length = compressBound((uLong)size);
    uint8_t *packed = malloc(length);
    char *text = packed && compress(packed, &length, bytes, (uLong)size) == Z_OK
                     ? dio_base64_encode(packed, length)
                     : NULL;
    bool ok = text && dio_store_set_text(store, key, text);
    free(text);
    free(packed);
    return ok;
}

// To free(). NULL unless there are just `size` of them.
static void *get_bytes(const DioStore *store, const char *key, double size) {
    enum { BEST_RATIO = 1032 }; // of zlib
    const char *text = dio_store_text(store, key, "");
    size_t room = strlen(text);
    if (!(size >= 1 && size <= DIO_MAX_SNAPSHOT_BYTES && size <= (double)room * BEST_RATIO))
        return NULL;
    uint8_t *packed = malloc(room), *bytes = malloc((size_t)size);
    size_t packed_size = packed && bytes ? dio_base64_decode(text, packed, room) : BASE64_DAMAGED;
    uLongf length = (uLongf)size;
    bool ok = packed_size <= room &&
              uncompress(bytes, &length, packed, (uLong)packed_size) == Z_OK &&
              (double)length == size;
    free(packed);
    if (ok)
        return bytes;
    free(bytes);
    return NULL;
}

DioStore *dio_slot_create(const DioSnapshot *snapshot, const DioImage *picture, double date,
                          double seconds, DioError *error) {
    DioStore *store = dio_store_create(SLOT_VERSION, error);
    size_t size, pixels = (size_t)picture->width * (size_t)picture->height;
    const void *bytes = dio_snapshot_bytes(snapshot, &size);
    dio_store_set_number(store, "date", date);
    dio_store_set_number(store, "seconds", seconds);
    dio_store_set_number(store, "picture_width", picture->width);
    dio_store_set_number(store, "picture_height", picture->height);
    dio_store_set_number(store, "snapshot_size", (double)size);
    if (set_bytes(store, "picture", picture->pixels, pixels * sizeof(DioColor)) &&
        set_bytes(store, "snapshot", bytes, size))
        return store;
    dio_store_destroy(store);
    dio_out_of_memory(error);
    return NULL;
}

bool dio_slot_is_used(const DioStore *store) {
    return dio_store_count(store) > 0;
}

DioSnapshot *dio_slot_snapshot(const DioStore *store, DioError *error) {
    double size = dio_store_number(store, "snapshot_size", 0);
    void *bytes = get_bytes(store, "snapshot", size);
    DioSnapshot *snapshot = bytes ? dio_snapshot_create(bytes, (size_t)size, error) : NULL;
    if (!bytes)
        dio_set_error(error, DIO_ERROR_DATA, "the snapshot is damaged or cut short");
    free(bytes);
    return snapshot;
}

DioImage *dio_slot_picture(const DioStore *store) {
    enum { LONGEST_SIDE = 1024 };
    double width = dio_store_number(store, "picture_width", 0);
    double height = dio_store_number(store, "picture_height", 0);
    if (!(width >= 1 && width <= LONGEST_SIDE && height >= 1 && height <= LONGEST_SIDE))
        return NULL;
    size_t size = (size_t)width * (size_t)height * sizeof(DioColor);
    void *pixels = get_bytes(store, "picture", (double)size);
    DioImage *image = pixels ? dio_image_create((int)width, (int)height, NULL) : NULL;
    if (image)
        memcpy(image->pixels, pixels, size);
    free(pixels);
    return image;
}

double dio_slot_date(const DioStore *store) {
    return dio_store_number(store, "date", 0);
}

double dio_slot_seconds(const DioStore *store) {
    return dio_store_number(store, "seconds", 0);
}
