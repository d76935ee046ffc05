// Ogg Vorbis. Files may be joined end to end, and each such link is a part. This calls libvorbis
// packet by packet, as libvorbisfile loses links that fit in one page, and refuses those that share
// a serial number.
#include "audio/formats/cursor.h"
#include "audio/formats/tags.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"

#include <stdlib.h>
#include <vorbis/codec.h>

enum { HEADER_PACKETS = 3, MAX_PACKET_FRAMES = 4096, FEED_BYTES = 1 << 14 };

typedef struct OggPages {
    ByteCursor cursor;
    ogg_sync_state sync;
} OggPages;

// As ogg_sync_pageseek: the page's length, minus the bytes that are no page, or 0 at the end.
static long next_page(OggPages *pages, ogg_page *page) {
    long length;
    while ((length = ogg_sync_pageseek(&pages->sync, page)) == 0 &&
           pages->cursor.position < pages->cursor.size) {
        char *buffer = ogg_sync_buffer(&pages->sync, FEED_BYTES);
        if (!buffer)
            break;
        ogg_sync_wrote(&pages->sync, (long)cursor_read(&pages->cursor, buffer, FEED_BYTES));
    }
    return length;
}

// The Vorbis packets of one link, which may hold a picture or an index too. Starts zeroed.
typedef struct VorbisTrack {
    bool found;
    int headers; // read so far, or -1 after a bad one
    ogg_stream_state stream;
    vorbis_info info;
    vorbis_comment comments;
    int last_window; // in frames; 0 before the first packet
} VorbisTrack;

static void clear_track(VorbisTrack *track) {
    ogg_stream_clear(&track->stream);
    vorbis_comment_clear(&track->comments);
    vorbis_info_clear(&track->info);
}

static void give_page(VorbisTrack *track, ogg_page *page) {
    if (!track->found && has_signature(page->body, (size_t)page->body_len, "\1vorbis")) {
        track->found = true;
        ogg_stream_init(&track->stream, ogg_page_serialno(page));
        vorbis_info_init(&track->info);
    }
    if (track->found)
        (void)ogg_stream_pagein(&track->stream, page); // it refuses other tracks' pages
}

// How many frames the next packet of sound gives, or -1 if another page is needed.
static int take_packet(VorbisTrack *track, ogg_packet *packet) {
    for (int status; track->found && track->headers >= 0 &&
                     (status = ogg_stream_packetout(&track->stream, packet));) {
        if (status < 0) // a recorded broadcast lacks the pages from before it was joined
            continue;
        if (track->headers < HEADER_PACKETS) {
            bool ok = vorbis_synthesis_headerin(&track->info, &track->comments, packet) == 0;
            track->headers = ok ? track->headers + 1 : -1;
            continue;
        }
        int before = track->last_window,
            window = (int)vorbis_packet_blocksize(&track->info, packet);
        if (window > 0) { // a packet gives the sound from the last window's middle to its own
            track->last_window = window;
            return before ? (before + window) / 4 : 0;
        }
    }
    return -1;
}

// ---- Scanning

// A page's granule position counts the frames up to its end. A count that starts or ends short of
// what the packets give says how much to trim.
typedef struct OggLink {
    long start, end; // in bytes
    VorbisTrack track;
    int64_t frames; // that the packets give
    int positions;  // how many pages gave one
    int64_t first_position, last_position;
} OggLink;

static void count_packets(OggLink *link) {
    ogg_packet packet;
    for (int frames; (frames = take_packet(&link->track, &packet)) >= 0;) {
        link->frames += frames;
        if (packet.granulepos < 0)
            continue;
        if (link->positions++ == 0)
            link->first_position = packet.granulepos - link->frames;
        link->last_position = packet.granulepos;
    }
}

// The position of the first frame. With only one page, a short count trims the end.
static int64_t start_position(const OggLink *link) {
    return link->positions == 1 && link->first_position < 0 ? 0 : link->first_position;
}

// Some encoders do not flag their last page. Only a last page trims the sound, though.
static bool ends_trimmed(const OggLink *link) {
    return link->positions > 0 && link->last_position - link->frames < start_position(link);
}

static bool add_link(SoundFile *file, const uint8_t *bytes, const OggLink *link, DioError *error) {
    const VorbisTrack *track = &link->track;
    if (!track->found)
        return dio_fail(error, DIO_ERROR_DATA,
                        "this Ogg file holds something other than Vorbis: convert it, as with "
                        "'ffmpeg -i in.ogg -vn out.ogg'");
    if (track->headers < HEADER_PACKETS)
        return dio_fail(error, DIO_ERROR_DATA, "the Vorbis headers are damaged");
    SoundPart part = {bytes + link->start, (size_t)(link->end - link->start), track->info.channels,
                      (int)min_i64(track->info.rate, INT32_MAX), .frames = link->frames};
    int64_t first = start_position(link);
    if (link->positions > 0)
        part.frames = min_i64(link->last_position - (first > 0 ? first : 0), link->frames);
    if (first < 0)
        part.delay = (int)min_i64(min_i64(-first, link->frames - part.frames), INT32_MAX);
    for (int i = 0; i < track->comments.comments; i++)
        dio_loop_read_comment(track->comments.user_comments[i],
                              (size_t)track->comments.comment_lengths[i], part.rate, &file->loop);
    return dio_sound_add_part(file, part, error);
}

// Every page's sum is checked. A tag after a link's last page is harmless.
static bool add_links(SoundFile *file, OggPages *pages, OggLink *link, DioError *error) {
    bool opening = true, ended = false; // a link opens with a first page for each of its tracks
    ogg_page page;
    for (long at = 0, length; (length = next_page(pages, &page)); at += labs(length)) {
        bool is_first = length > 0 && ogg_page_bos(&page);
        if (length < 0 ? !ended : at != link->end && !is_first)
            return dio_fail(error, DIO_ERROR_DATA, "the Ogg file is damaged at byte %ld",
                            link->end);
        if (length < 0)
            continue;
        if (is_first && !opening) {
            if (!add_link(file, pages->cursor.bytes, link, error))
                return false;
            clear_track(&link->track);
            *link = (OggLink){.start = at};
        }
        opening = is_first;
        ended = ogg_page_eos(&page);
        link->end = at + length;
        give_page(&link->track, &page);
        count_packets(link);
    }
    if (!ended && !((size_t)link->end == pages->cursor.size && ends_trimmed(link)))
        return dio_fail(error, DIO_ERROR_DATA, "the Ogg file is cut short at byte %ld", link->end);
    return add_link(file, pages->cursor.bytes, link, error);
}

static bool scan(SoundFile *file, const uint8_t *bytes, size_t size, DioError *error) {
    OggPages pages = {.cursor = {bytes, size, 0}};
    OggLink link = {0};
    ogg_sync_init(&pages.sync);
    bool ok = add_links(file, &pages, &link, error);
    clear_track(&link.track);
    ogg_sync_clear(&pages.sync);
    return ok;
}

// ---- Decoding

typedef struct OggDecoder {
    const SoundPart *part;
    OggPages pages;
    VorbisTrack track;
    vorbis_dsp_state synthesis;
    vorbis_block block;
} OggDecoder;

// As take_packet, but -1 is the end.
static int read_packet(OggDecoder *decoder, ogg_packet *packet) {
    int frames;
    ogg_page page;
    while ((frames = take_packet(&decoder->track, packet)) < 0 &&
           next_page(&decoder->pages, &page) > 0)
        give_page(&decoder->track, &page);
    return frames;
}

static bool synthesize(OggDecoder *decoder, ogg_packet *packet) {
    packet->granulepos = -1; // or libvorbis would trim too
    return vorbis_synthesis(&decoder->block, packet) == 0 &&
           vorbis_synthesis_blockin(&decoder->synthesis, &decoder->block) == 0;
}

static void close_decoder(void *context) {
    OggDecoder *decoder = context;
    vorbis_block_clear(&decoder->block);
    vorbis_dsp_clear(&decoder->synthesis);
    clear_track(&decoder->track);
    ogg_sync_clear(&decoder->pages.sync);
    free(decoder);
}

static void *open_decoder(const SoundPart *part, DioError *error) {
    OggDecoder *decoder = dio_allocate(1, sizeof *decoder, error);
    if (!decoder)
        return NULL;
    decoder->part = part;
    decoder->pages.cursor = (ByteCursor){part->bytes, part->size, 0};
    ogg_sync_init(&decoder->pages.sync);
    ogg_packet packet;
    if (read_packet(decoder, &packet) == 0 &&
        vorbis_synthesis_init(&decoder->synthesis, &decoder->track.info) == 0 &&
        vorbis_block_init(&decoder->synthesis, &decoder->block) == 0 &&
        synthesize(decoder, &packet))
        return decoder;
    dio_set_error(error, DIO_ERROR_DATA, "the Vorbis headers are damaged");
    close_decoder(decoder);
    return NULL;
}

static bool decode(void *context, SampleBlock *block) {
    OggDecoder *decoder = context;
    ogg_packet packet;
    if (read_packet(decoder, &packet) < 0 || !synthesize(decoder, &packet))
        return false;
    float **planes;
    int frames = vorbis_synthesis_pcmout(&decoder->synthesis, &planes);
    int channels = decoder->part->channels;
    float *samples = block_resize(block, frames * channels);
    for (int channel = 0; samples && channel < channels; channel++)
        for (int i = 0; i < frames; i++)
            samples[i * channels + channel] = planes[channel][i];
    vorbis_synthesis_read(&decoder->synthesis, frames);
    return samples != NULL;
}

// Counting packets is far faster than decoding them, and exact whatever the pages claim.
static bool seek(void *context, int64_t frame, int64_t *reached) {
    OggDecoder *decoder = context;
    decoder->pages.cursor.position = 0;
    decoder->track.last_window = 0;
    ogg_sync_reset(&decoder->pages.sync);
    ogg_stream_reset(&decoder->track.stream);
    vorbis_synthesis_restart(&decoder->synthesis);
    *reached = -decoder->part->delay;
    ogg_packet packet;
    for (int frames; (frames = read_packet(decoder, &packet)) >= 0;) {
        *reached += frames;
        if (*reached + MAX_PACKET_FRAMES > frame)
            return synthesize(decoder, &packet); // the first gives no sound
    }
    return false;
}

const Codec dio_ogg_codec = {"Vorbis", true, scan, open_decoder, close_decoder, decode, seek};
