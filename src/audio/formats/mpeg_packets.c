#include "audio/formats/mpeg.h"
#include "audio/formats/tags.h"

enum {
    CONFIRMING_PACKETS = 3, // in a row, as other data holds things that look like one header
    MAX_LEAD_BYTES = 2048,  // before the first packet: a recorded stream starts part way into one
};

// False unless a whole packet starts here.
static bool read_header(const uint8_t *bytes, const uint8_t *end, MpegPacket *packet) {
    enum { MPEG_2_5, RESERVED, MPEG_2, MPEG_1 };
    static const int rates[] = {44100, 48000, 32000};
    static const short kilobits[][15] = {
        {0, 32, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320, 384}, // MPEG-1 layer 2
        {0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320},  // MPEG-1 layer 3
        {0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160}};     // MPEG-2 and 2.5
    if (end - bytes < MPEG_HEADER_BYTES || bytes[0] != 0xff || bytes[1] < 0xe0)
        return false;
    int version = bytes[1] >> 3 & 3, layer = 4 - (bytes[1] >> 1 & 3);
    int bitrate = bytes[2] >> 4, rate = bytes[2] >> 2 & 3, padding = bytes[2] >> 1 & 1;
    if (version == RESERVED || layer < 2 || layer > 3 || bitrate < 1 || bitrate > 14 || rate > 2)
        return false;
    rate = rates[rate] >> (version == MPEG_1 ? 0 : version == MPEG_2 ? 1 : 2);
    bitrate = 1000 * kilobits[version == MPEG_1 ? layer - 2 : 2][bitrate];
    int frames = layer == 3 && version != MPEG_1 ? 576 : 1152;
    *packet = (MpegPacket){.bytes = bytes,
                           .size = frames / 8 * bitrate / rate + padding,
                           .layer = layer,
                           .channels = bytes[3] >> 6 == 3 ? 1 : 2,
                           .rate = rate,
                           .frames = frames};
    return packet->size <= end - bytes;
}

static bool are_alike(const MpegPacket *a, const MpegPacket *b) {
    return a->rate == b->rate && a->layer == b->layer;
}

static bool is_confirmed(const MpegPacket *first, const uint8_t *end) {
    MpegPacket packet = *first;
    for (int count = 1; count < CONFIRMING_PACKETS; count++) {
        const uint8_t *next = packet.bytes + packet.size;
        if (next == end)
            return true;
        if (!read_header(next, end, &packet) || !are_alike(first, &packet))
            return false;
    }
    return true;
}

// Looks for a packet that starts before `limit`.
static bool find(MpegPacket *packet, const uint8_t *limit, const uint8_t *end) {
    const uint8_t *expected = packet->bytes + packet->size;
    for (const uint8_t *at = expected; at < limit;) {
        MpegPacket found;
        if (read_header(at, end, &found) &&
            ((at == expected && are_alike(packet, &found)) || is_confirmed(&found, end))) {
            *packet = found;
            return true;
        }
        size_t tag = dio_id3_size(at, (size_t)(end - at));
        at += tag ? tag : 1;
    }
    return false;
}

bool dio_mpeg_next(MpegPacket *packet, const uint8_t *end) {
    return find(packet, end, end);
}

bool dio_is_mpeg(const uint8_t *bytes, size_t size) {
    size_t start = dio_id3_size(bytes, size);
    while (start < size && bytes[start] == 0) // padding that the tag's size leaves out
        start++;
    size_t limit = size - start < MAX_LEAD_BYTES ? size : start + MAX_LEAD_BYTES;
    return start < size && find(&(MpegPacket){.bytes = bytes + start}, bytes + limit, bytes + size);
}

bool dio_is_free_format_mpeg(const uint8_t *bytes, size_t size) {
    // The sync bits and layer 3, then a bit rate of 0
    return size >= MPEG_HEADER_BYTES && bytes[0] == 0xff && (bytes[1] & 0xe6) == 0xe2 &&
           bytes[2] >> 4 == 0;
}
