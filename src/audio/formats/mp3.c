// MP3, without the silence that its encoder added at each end, so that it loops with no gap.
#include "audio/formats/mpeg.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>

enum { DECODER_DELAY = 529 }; // frames by which every layer 3 decoder lags

// What an encoder says of a file in its first packet, which holds no sound.
typedef struct EncoderInfo {
    int64_t packets;    // that follow; 0 if not known
    bool has_gaps;      // whether the next two are known
    int delay, padding; // frames added at the start and the end
} EncoderInfo;

static bool is_mpeg_1(int rate) {
    return rate >= 32000;
}

static bool read_info(const MpegPacket *packet, EncoderInfo *info) {
    enum { HAS_PACKETS = 1, VBRI_AT = 36, GAPS_AT = 21 };
    static const int field_sizes[] = {4, 4, 100, 4}; // each is there if its flag is set
    const uint8_t *bytes = packet->bytes;
    *info = (EncoderInfo){0};
    if (packet->layer != 3)
        return false;
    if (packet->size >= VBRI_AT + 4 && memcmp(bytes + VBRI_AT, "VBRI", 4) == 0)
        return true;
    bool stereo = packet->channels == 2;
    int at = MPEG_HEADER_BYTES + (is_mpeg_1(packet->rate) ? (stereo ? 32 : 17) : (stereo ? 17 : 9));
    if (at + 12 > packet->size ||
        (memcmp(bytes + at, "Xing", 4) != 0 && memcmp(bytes + at, "Info", 4) != 0))
        return false;
    uint64_t flags = big_endian(bytes + at + 4, 4);
    at += 8;
    info->packets = flags & HAS_PACKETS ? (int64_t)big_endian(bytes + at, 4) : 0;
    for (int i = 0; i < COUNT_OF(field_sizes); i++)
        at += flags >> i & 1 ? field_sizes[i] : 0;
    // LAME's extension, which others write too, starts with the encoder's name.
    info->has_gaps = at + GAPS_AT + 3 <= packet->size && bytes[at] != 0;
    if (info->has_gaps) {
        int gaps = (int)big_endian(bytes + at + GAPS_AT, 3);
        info->delay = gaps >> 12;
        info->padding = gaps & 0xfff;
    }
    return true;
}

static bool continues_part(const MpegPacket *first, const MpegPacket *packet) {
    return packet->rate == first->rate && packet->channels == first->channels &&
           packet->layer == first->layer && !read_info(packet, &(EncoderInfo){0});
}

static bool scan(SoundFile *file, const uint8_t *bytes, size_t size, DioError *error) {
    MpegPacket packet = {.bytes = bytes};
    for (bool more = dio_mpeg_next(&packet, bytes + size); more;) {
        MpegPacket first = packet;
        EncoderInfo info;
        bool has_info = read_info(&first, &info);
        SoundPart part = {.bytes = first.bytes + (has_info ? first.size : 0),
                          .channels = first.channels,
                          .rate = first.rate,
                          .delay = info.has_gaps ? info.delay + DECODER_DELAY : 0};
        int64_t packets = has_info ? -1 : 0;
        do {
            packets++;
            part.size = (size_t)(packet.bytes + packet.size - part.bytes);
            more = dio_mpeg_next(&packet, bytes + size);
        } while (more && continues_part(&first, &packet));

        if (packets + 1 < info.packets) // some encoders count the first packet too
            return dio_fail(error, DIO_ERROR_DATA,
                            "the MP3 file is cut short or damaged: it has %d of its %u frames",
                            (int)packets, (unsigned)info.packets);
        int padding = packets > info.packets ? 0 : max_i(info.padding - DECODER_DELAY, 0);
        part.frames = packets * first.frames - part.delay - padding;
        if (!dio_sound_add_part(file, part, error))
            return false;
    }
    return true;
}

typedef struct Mp3Decoder {
    const SoundPart *part;
    MpegPacket packet; // the last that was decoded
    MpegDecoder *mpeg;
} Mp3Decoder;

static void *open_decoder(const SoundPart *part, DioError *error) {
    Mp3Decoder *decoder = dio_allocate(1, sizeof *decoder, error);
    if (!decoder)
        return NULL;
    *decoder = (Mp3Decoder){part, {.bytes = part->bytes}, dio_mpeg_create(error)};
    if (decoder->mpeg)
        return decoder;
    free(decoder);
    return NULL;
}

static void close_decoder(void *context) {
    dio_mpeg_destroy(((Mp3Decoder *)context)->mpeg);
    free(context);
}

static bool next_packet(Mp3Decoder *decoder) {
    return dio_mpeg_next(&decoder->packet, decoder->part->bytes + decoder->part->size) &&
           decoder->packet.channels == decoder->part->channels;
}

static bool decode(void *context, SampleBlock *block) {
    Mp3Decoder *decoder = context;
    if (!next_packet(decoder) || !block_resize(block, MAX_MPEG_SAMPLES))
        return false;
    block->count = decoder->packet.frames * decoder->packet.channels;
    // That is usual at the start of a recorded stream, or after a seek.
    if (!dio_mpeg_decode(decoder->mpeg, &decoder->packet, block->items))
        memset(block->items, 0, (size_t)block->count * sizeof *block->items);
    return true;
}

static bool seek(void *context, int64_t frame, int64_t *reached) {
    Mp3Decoder *decoder = context;
    // A packet's data may start 511 bytes before it, or 255 in MPEG-2, whose smallest packets hold
    // only 3. Its sound overlaps that of two more.
    int lead_in = is_mpeg_1(decoder->part->rate) ? 12 : 88;
    dio_mpeg_reset(decoder->mpeg);
    decoder->packet = (MpegPacket){.bytes = decoder->part->bytes};
    for (*reached = -decoder->part->delay;; *reached += decoder->packet.frames) {
        MpegPacket before = decoder->packet;
        if (!next_packet(decoder))
            return false;
        if (*reached + (int64_t)(lead_in + 1) * decoder->packet.frames > frame) {
            decoder->packet = before;
            return true;
        }
    }
}

const Codec dio_mp3_codec = {"MP3", true, scan, open_decoder, close_decoder, decode, seek};
