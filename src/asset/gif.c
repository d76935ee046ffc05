// The frames of a GIF. stb unpacks each one, but its own animations dispose of frames wrongly and
// have no limit on memory.
#include "asset/animated.h"
#include "asset/byte_reader.h"
#include "asset/codec.h"
#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>

enum { SIZE_AT = 6, FLAGS_AT = 10, BACKGROUND_AT = 11, PALETTE_AT = 13 };
enum { EXTENSION = 0x21, IMAGE = 0x2c, TRAILER = 0x3b, CONTROL = 0xf9, APPLICATION = 0xff };

static size_t palette_size(uint32_t flags) {
    return flags & 0x80 ? (size_t)6 << (flags & 7) : 0;
}

static void skip_blocks(ByteReader *file) {
    for (size_t size; (size = take_number(file, 1)) > 0;)
        take_bytes(file, size);
}

// Decodes a patch as a GIF of its own, with the file's palette.
static DioImage *decode_patch(const AnimatedImage *gif, const FramePatch *patch, DioError *error) {
    const uint8_t *sizes = gif->bytes + patch->start; // width and height, as the header has them
    const uint8_t between[] = {EXTENSION,
                               CONTROL,
                               4,
                               patch->transparent >= 0,
                               0,
                               0,
                               (uint8_t)patch->transparent,
                               0,
                               IMAGE,
                               0,
                               0,
                               0,
                               0};
    size_t head = PALETTE_AT + palette_size(gif->bytes[FLAGS_AT]);
    size_t size = head + sizeof between + (patch->end - patch->start) + 1;
    uint8_t *alone = dio_allocate(size, 1, error);
    if (!alone)
        return NULL;
    memcpy(alone, gif->bytes, head);
    memcpy(alone + SIZE_AT, sizes, 4);
    alone[BACKGROUND_AT] = 0; // which stb then leaves transparent, as browsers do
    memcpy(alone + head, between, sizeof between);
    memcpy(alone + head + sizeof between, sizes, patch->end - patch->start);
    alone[size - 1] = TRAILER;
    DioImage *image = dio_bitmap_decode(alone, size, error);
    free(alone);
    return image;
}

static void read_extension(AnimatedImage *gif, ByteReader *file, FramePatch *next) {
    uint32_t label = take_number(file, 1);
    ByteReader block = *file;
    skip_blocks(file);
    size_t size = take_number(&block, 1);
    const uint8_t *data = take_bytes(&block, size);
    if (data && label == CONTROL && size >= 4) {
        int method = data[0] >> 2 & 7; // 4 is from an early reading of the format
        next->disposal = method == 2                  ? DISPOSE_CLEAR
                         : method == 3 || method == 4 ? DISPOSE_RESTORE
                                                      : DISPOSE_KEEP;
        next->seconds = (float)(data[1] | data[2] << 8) / 100;
        next->transparent = data[0] & 1 ? data[3] : -1;
    } else if (data && label == APPLICATION &&
               (has_signature(data, size, "NETSCAPE2.0") ||
                has_signature(data, size, "ANIMEXTS1.0")) &&
               take_number(&block, 1) >= 3 && take_number(&block, 1) == 1) {
        int repeats = (int)take_number(&block, 2);
        gif->plays = repeats ? repeats + 1 : 0;
    }
}

static void read_image(ByteReader *file, FramePatch *patch) {
    patch->area.x = (int)take_number(file, 2);
    patch->area.y = (int)take_number(file, 2);
    patch->start = file->at;
    patch->area.width = (int)take_number(file, 2);
    patch->area.height = (int)take_number(file, 2);
    take_bytes(file, palette_size(take_number(file, 1)) + 1); // and the size of the first codes
    skip_blocks(file);
    patch->end = file->at;
}

DioImage dio_gif_measure(const uint8_t *bytes, size_t size) {
    ByteReader file = {.bytes = bytes, .size = size};
    int width = (int)number_at(&file, SIZE_AT, 2);
    return (DioImage){.width = width, .height = (int)take_number(&file, 2)};
}

bool dio_gif_list_frames(AnimatedImage *gif, DioError *error) {
    DioImage screen = dio_gif_measure(gif->bytes, gif->size);
    if (!dio_image_check_size(screen.width, screen.height, error))
        return false;
    gif->width = screen.width;
    gif->height = screen.height;
    gif->plays = 1;
    gif->decode = decode_patch;

    ByteReader file = {.bytes = gif->bytes, .size = gif->size};
    take_bytes(&file, 2 + palette_size(number_at(&file, FLAGS_AT, 1)));
    FramePatch patch = {.transparent = -1};
    while (!gif->damaged && file.at < file.size) {
        uint32_t kind = take_number(&file, 1);
        if (kind == TRAILER)
            break;
        if (kind == EXTENSION)
            read_extension(gif, &file, &patch);
        else if (kind == IMAGE)
            read_image(&file, &patch);
        // Some encoders leave a zero between blocks.
        gif->damaged = file.cut_short || (kind != EXTENSION && kind != IMAGE && kind != 0);
        if (kind != IMAGE)
            continue;
        if (!dio_animated_add(gif, patch, error))
            return false;
        patch = (FramePatch){.transparent = -1};
    }
    return gif->patches.count > 0 ||
           dio_fail(error, DIO_ERROR_DATA, "damaged GIF: %s",
                    file.cut_short ? "the file is cut short" : "it has no whole frame");
}

DioImage *dio_gif_decode(const uint8_t *bytes, size_t size, DioError *error) {
    AnimatedImage gif;
    DioImage *first = NULL;
    if (dio_animated_open(bytes, size, &gif, error) && dio_animated_next(&gif, error)) {
        first = gif.canvas;
        gif.canvas = NULL;
    }
    dio_animated_close(&gif);
    return first;
}
