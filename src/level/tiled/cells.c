// A tile layer's cells, from any encoding. Nothing is unpacked past the size that the layer states.
#include "base/base64.h"
#include "base/maths.h"
#include "level/tiled/map.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>
#include <zstd_errors.h>

enum { MAX_COORDINATE = 1 << 24 };

typedef enum Compression { NONE, ZLIB, GZIP, ZSTD } Compression;

// What a decoder gives in place of a size.
#define DAMAGED BASE64_DAMAGED
#define TOO_MUCH BASE64_TOO_MUCH

static bool is_space(char character) {
    return character == ' ' || character == '\n' || character == '\r' || character == '\t';
}

static const char *skip_space(const char *text) {
    while (is_space(*text))
        text++;
    return text;
}

const char *dio_tiled_scan_gid(const char *text, uint32_t *gid) {
    const char *at = text;
    uint64_t number = 0;
    while (*at >= '0' && *at <= '9' && number <= UINT32_MAX)
        number = number * 10 + (uint64_t)(*at++ - '0');
    *gid = (uint32_t)number;
    return at > text && number <= UINT32_MAX ? at : NULL;
}

// These decoders return how many bytes they wrote.

static size_t decode_csv(const char *text, uint32_t *cells, size_t count) {
    size_t read = 0;
    for (text = skip_space(text); *text; text = skip_space(text + (*text == ','))) {
        if (read == count)
            return TOO_MUCH;
        text = dio_tiled_scan_gid(text, &cells[read++]);
        if (!text)
            return DAMAGED;
        text = skip_space(text);
        if (*text && *text != ',')
            return DAMAGED;
    }
    return read * sizeof *cells;
}

Bytes dio_tiled_decode_base64(Loader *loader, const char *text) {
    Bytes bytes = {malloc(strlen(text) + 1), DAMAGED};
    if (dio_allocated(loader, bytes.data))
        bytes.size = dio_base64_decode(text, bytes.data, strlen(text));
    if (bytes.size != DAMAGED)
        return bytes;
    free(bytes.data);
    return (Bytes){0};
}

static size_t unpack(Compression compression, Bytes packed, Bytes out) {
    if (compression == ZSTD) {
        size_t size = ZSTD_decompress(out.data, out.size, packed.data, packed.size);
        if (!ZSTD_isError(size))
            return size;
        return ZSTD_getErrorCode(size) == ZSTD_error_dstSize_tooSmall ? TOO_MUCH : DAMAGED;
    }
    enum { EITHER_HEADER = 32 };
    z_stream stream = {.next_in = packed.data,
                       .avail_in = (uInt)packed.size,
                       .next_out = out.data,
                       .avail_out = (uInt)out.size};
    if (inflateInit2(&stream, MAX_WBITS + EITHER_HEADER) != Z_OK)
        return DAMAGED;
    int result = inflate(&stream, Z_FINISH);
    (void)inflateEnd(&stream);
    if (result == Z_STREAM_END)
        return stream.total_out;
    return result == Z_BUF_ERROR && stream.avail_in > 0 ? TOO_MUCH : DAMAGED;
}

static size_t decode_binary(Loader *loader, const char *text, Compression compression,
                            uint32_t *cells, size_t count) {
    Bytes out = {(uint8_t *)cells, count * sizeof *cells};
    size_t size = DAMAGED;
    if (compression == NONE) {
        size = dio_base64_decode(text, out.data, out.size);
    } else {
        Bytes packed = dio_tiled_decode_base64(loader, text);
        if (packed.data)
            size = unpack(compression, packed, out);
        free(packed.data);
    }
    for (size_t i = 0; size == out.size && i < count; i++) {
        const uint8_t *bytes = out.data + 4 * i;
        cells[i] = bytes[0] | (uint32_t)bytes[1] << 8 | (uint32_t)bytes[2] << 16 |
                   (uint32_t)bytes[3] << 24;
    }
    return size;
}

typedef struct CellDecoder {
    Loader *loader;
    const char *layer_name;
    bool base64;
    Compression compression;
} CellDecoder;

// `node` is a layer or one of its chunks.
static bool decode(const CellDecoder *decoder, const cJSON *node, DioRect area, uint32_t *cells) {
    static const char *const names[] = {"base64", "zlib", "gzip", "zstd"};
    Loader *loader = decoder->loader;
    const cJSON *data = json_member(node, "data");
    const char *text = data ? cJSON_GetStringValue(data) : "";
    size_t count = (size_t)area.width * (size_t)area.height, size = DAMAGED;
    json_visit(loader, node);
    if (text)
        size = decoder->base64 ? decode_binary(loader, text, decoder->compression, cells, count)
                               : decode_csv(text, cells, count);
    if (size == DAMAGED)
        return dio_problem(loader, "the data of layer '%s' is not valid %s", decoder->layer_name,
                           decoder->base64 ? names[decoder->compression]
                                           : "tile ids with commas between");
    if (size == TOO_MUCH)
        return dio_problem(loader, "the data of layer '%s' holds more than its %d x %d cells",
                           decoder->layer_name, area.width, area.height);
    return size == count * sizeof *cells ||
           dio_problem(loader, "the data of layer '%s' holds %zu cells, too few for %d x %d",
                       decoder->layer_name, size / sizeof *cells, area.width, area.height);
}

DioRect dio_tiled_join(DioRect a, DioRect b) {
    if (a.width == 0 || a.height == 0 || b.width == 0 || b.height == 0)
        return a.width && a.height ? a : b;
    int x = min_i(a.x, b.x), y = min_i(a.y, b.y);
    return (DioRect){x, y, max_i(a.x + a.width, b.x + b.width) - x,
                     max_i(a.y + a.height, b.y + b.height) - y};
}

static DioRect read_area(Loader *loader, const cJSON *node, DioRect fallback) {
    DioRect area;
    area.x = dio_json_int(loader, node, "x", -MAX_COORDINATE, MAX_COORDINATE, 0);
    area.y = dio_json_int(loader, node, "y", -MAX_COORDINATE, MAX_COORDINATE, 0);
    area.width = dio_json_int(loader, node, "width", 0, MAX_COORDINATE, fallback.width);
    area.height = dio_json_int(loader, node, "height", 0, MAX_COORDINATE, fallback.height);
    return area;
}

// A layer that nothing was ever painted on may come with no data at all.
static bool has_data(const cJSON *layer) {
    const cJSON *data = json_member(layer, "data");
    return data && (!cJSON_IsString(data) || *skip_space(data->valuestring));
}

DioRect dio_tiled_layer_area(TiledMap *map, const cJSON *layer) {
    DioRect area = {0};
    if (!json_member(layer, "chunks") && (!map->infinite || has_data(layer)))
        return read_area(map->loader, layer, map->area);
    FOR_EACH_ITEM (chunk, map->loader, layer, "chunks")
        area = dio_tiled_join(area, read_area(map->loader, chunk, (DioRect){0}));
    return area;
}

static bool read_chunk(TiledMap *map, const CellDecoder *decoder, const cJSON *node, DioRect whole,
                       uint32_t *cells) {
    DioRect area = read_area(map->loader, node, (DioRect){0});
    size_t width = (size_t)area.width, count = width * (size_t)area.height;
    if (count == 0 || !dio_tiled_work(map, count))
        return count == 0;
    uint32_t *chunk = malloc(count * sizeof *chunk);
    bool read = chunk ? decode(decoder, node, area, chunk) : dio_allocated(map->loader, false);
    for (int y = 0; chunk && read && y < area.height; y++)
        memcpy(cells + (ptrdiff_t)(area.y - whole.y + y) * whole.width + (area.x - whole.x),
               chunk + (size_t)y * width, width * sizeof *chunk);
    free(chunk);
    return read;
}

uint32_t *dio_tiled_read_cells(TiledMap *map, const MapLayer *layer) {
    Loader *loader = map->loader;
    const char *encoding = dio_json_text(loader, layer->node, "encoding", "");
    const char *packing = dio_json_text(loader, layer->node, "compression", "");
    int base64 = 0, compression = NONE;
    if ((*encoding && !dio_parse_choice(loader, "encoding", encoding, "csv, base64", &base64)) ||
        (*packing &&
         !dio_parse_choice(loader, "compression", packing, "none, zlib, gzip, zstd", &compression)))
        return NULL;
    CellDecoder decoder = {loader, layer->name, base64, (Compression)compression};
    uint32_t *cells = calloc((size_t)layer->area.width * (size_t)layer->area.height, sizeof *cells);
    if (!cells) {
        dio_allocated(loader, false);
        return NULL;
    }
    bool read = json_member(layer->node, "chunks") || !has_data(layer->node) ||
                decode(&decoder, layer->node, layer->area, cells);
    FOR_EACH_ITEM (chunk, loader, layer->node, "chunks")
        read = read && read_chunk(map, &decoder, chunk, layer->area, cells);
    json_visit(loader, layer->node);
    if (read)
        return cells;
    free(cells);
    return NULL;
}
