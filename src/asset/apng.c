// The frames of an animated PNG. libpng knows nothing of them, so it gets each as a file of its
// own.
#include "asset/animated.h"
#include "asset/codec.h"
#include "asset/png_chunks.h"
#include "base/error.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

enum { HEADER_SIZE = 13, CHUNK_OVERHEAD = 12, SEQUENCE_SIZE = 4, MAX_PLAYS = 1 << 16 };

// Returns where the next chunk goes.
static uint8_t *put_chunk(uint8_t *at, const char *type, const uint8_t *data, size_t size) {
    png_save_uint_32(at, (uint32_t)size);
    memcpy(at + 4, type, 4);
    if (size > 0)
        memcpy(at + 8, data, size);
    png_save_uint_32(at + 8 + size, (uint32_t)crc32(0, at + 4, (unsigned)size + 4));
    return at + CHUNK_OVERHEAD + size;
}

static DioImage *decode_patch(const AnimatedImage *png, const FramePatch *patch, DioError *error) {
    const ByteReader *header = &png->png.header, *palette = &png->png.palette,
                     *alphas = &png->png.alphas;
    size_t most = PNG_SIGNATURE_SIZE + HEADER_SIZE + 4 * CHUNK_OVERHEAD + palette->size +
                  alphas->size + (patch->end - patch->start);
    uint8_t *alone = dio_allocate(most, 1, error), resized[HEADER_SIZE];
    if (!alone)
        return NULL;
    memcpy(alone, png->bytes, PNG_SIGNATURE_SIZE);
    memcpy(resized, header->bytes, HEADER_SIZE);
    png_save_int_32(resized, patch->area.width);
    png_save_int_32(resized + 4, patch->area.height);
    uint8_t *at = put_chunk(alone + PNG_SIGNATURE_SIZE, "IHDR", resized, HEADER_SIZE);
    if (palette->size > 0)
        at = put_chunk(at, "PLTE", palette->bytes, palette->size);
    if (alphas->size > 0)
        at = put_chunk(at, "tRNS", alphas->bytes, alphas->size);

    ByteReader file = png_chunks(png->bytes, patch->end);
    file.at = patch->start;
    for (PngChunk chunk; *(chunk = dio_png_next_chunk(&file)).type;) {
        ByteReader *data = &chunk.data;
        if (is_chunk(&chunk, "IDAT") ||
            (is_chunk(&chunk, "fdAT") && take_bytes(data, SEQUENCE_SIZE)))
            at = put_chunk(at, "IDAT", data->bytes + data->at, data->size - data->at);
    }
    at = put_chunk(at, "IEND", NULL, 0);
    DioImage *image = dio_png_decode(alone, (size_t)(at - alone), error);
    free(alone);
    return image;
}

static FramePatch read_control(ByteReader *data) {
    FramePatch patch = {.area.width = (int)number_at(data, SEQUENCE_SIZE, 4)};
    patch.area.height = (int)take_number(data, 4);
    patch.area.x = (int)take_number(data, 4);
    patch.area.y = (int)take_number(data, 4);
    uint32_t ticks = take_number(data, 2), rate = take_number(data, 2);
    patch.seconds = (float)ticks / (float)(rate ? rate : 100);
    uint32_t disposal = take_number(data, 1);
    patch.disposal = disposal == 1 ? DISPOSE_CLEAR : disposal == 2 ? DISPOSE_RESTORE : DISPOSE_KEEP;
    patch.replaces = take_number(data, 1) == 0;
    return patch;
}

bool dio_apng_list_frames(AnimatedImage *png, DioError *error) {
    ByteReader control = dio_png_find_chunk(png->bytes, png->size, "acTL");
    ByteReader header = dio_png_find_chunk(png->bytes, png->size, "IHDR");
    if (control.size == 0 || header.size != HEADER_SIZE)
        return true;
    png->width = (int)take_number(&header, 4);
    png->height = (int)take_number(&header, 4);
    uint32_t plays = number_at(&control, 4, 4);
    png->plays = plays < MAX_PLAYS ? (int)plays : 0;
    png->decode = decode_patch;
    png->png.header = header;
    png->png.palette = dio_png_find_chunk(png->bytes, png->size, "PLTE");
    png->png.alphas = dio_png_find_chunk(png->bytes, png->size, "tRNS");
    if (!dio_image_check_size(png->width, png->height, error))
        return false;

    // A patch's pixels run to the next fcTL. Those before the first are for viewers of stills.
    ByteReader file = png_chunks(png->bytes, png->size);
    FramePatch patch = {0};
    while (!png->damaged) {
        patch.end = file.at;
        PngChunk chunk = dio_png_next_chunk(&file);
        png->damaged = file.cut_short;
        bool last = is_chunk(&chunk, "IEND");
        if (!last && !is_chunk(&chunk, "fcTL"))
            continue;
        if (patch.start && !dio_animated_add(png, patch, error))
            return false;
        if (last)
            break;
        patch = read_control(&chunk.data);
        patch.start = file.at;
        png->damaged |= chunk.data.cut_short;
    }
    return true;
}
