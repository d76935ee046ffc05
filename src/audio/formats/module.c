// Tracker modules, through libxmp. A module is a score with its instruments, and is played a tick
// at a time. At its end it goes on from a place of its own choosing, with its notes still ringing.
#include "audio/formats/codec.h"
#include "base/error.h"

#include <stdlib.h>
#include <xmp.h>

enum {
    RATE = 48000,
    MAX_MINUTES = 120,
    MAX_ROWS = 256, // in a pattern
    // libxmp clips to 16 bits. It is set to half its usual gain, to leave peaks to the limiter.
    FULL_SCALE = 1 << 14,
};

static void close_decoder(void *player) {
    xmp_end_player(player);
    xmp_release_module(player);
    xmp_free_context(player);
}

static xmp_context start(const SoundPart *part, int rate, DioError *error) {
    xmp_context player = xmp_create_context();
    if (!player) {
        dio_out_of_memory(error);
        return NULL;
    }
    if (xmp_load_module_from_memory(player, part->bytes, (long)part->size) != 0) {
        dio_set_error(error, DIO_ERROR_DATA, "the module is cut short or damaged");
        xmp_free_context(player);
        return NULL;
    }
    if (xmp_start_player(player, rate, 0) == 0)
        return player;
    dio_out_of_memory(error);
    close_decoder(player);
    return NULL;
}

static void *open_decoder(const SoundPart *part, DioError *error) {
    xmp_context player = start(part, RATE, error);
    if (player) {
        xmp_set_player(player, XMP_PLAYER_INTERP, XMP_INTERP_SPLINE);
        xmp_set_player(player, XMP_PLAYER_AMP, 0);
    }
    return player;
}

static bool play_tick(xmp_context player, struct xmp_frame_info *tick) {
    if (xmp_play_frame(player) != 0)
        return false;
    xmp_get_frame_info(player, tick);
    return tick->bpm > 0 && tick->buffer_size > 0;
}

static bool decode(void *player, SampleBlock *block) {
    struct xmp_frame_info tick;
    if (!play_tick(player, &tick) || !block_resize(block, tick.buffer_size / (int)sizeof(int16_t)))
        return false;
    const int16_t *samples = tick.buffer;
    for (int i = 0; i < block->count; i++)
        block->items[i] = (float)samples[i] / FULL_SCALE;
    return true;
}

// libxmp knows the length only to a thousandth, as a tick is a whole number of frames: 2.5 seconds
// over the tempo, rounded down. So this goes through the score, in silence, and counts them.
static bool measure(xmp_context player, SoundPart *part, LoopTags *loop, DioError *error) {
    // Frames from the start until each row of each position is first played, plus one
    int32_t(*reached)[MAX_ROWS] = dio_allocate(XMP_MAX_MOD_LENGTH, sizeof *reached, error);
    if (!reached)
        return false;
    xmp_set_player(player, XMP_PLAYER_VOLUME, 0);
    const int32_t limit = MAX_MINUTES * 60 * RATE;
    for (struct xmp_frame_info tick; part->frames <= limit && play_tick(player, &tick);) {
        int32_t *first = &reached[tick.pos & (XMP_MAX_MOD_LENGTH - 1)][tick.row & (MAX_ROWS - 1)];
        if (tick.loop_count > 0) {
            loop->start = *first ? *first - 1 : 0;
            break;
        }
        *first = *first ? *first : (int32_t)part->frames + 1;
        part->frames += RATE * 5 / 2 / tick.bpm;
    }
    free(reached);
    return part->frames <= limit ||
           dio_fail(error, DIO_ERROR_LIMIT, "the module is past the limit of %d minutes",
                    MAX_MINUTES);
}

static bool scan(SoundFile *file, const uint8_t *bytes, size_t size, DioError *error) {
    SoundPart part = {.bytes = bytes, .size = size, .channels = 2, .rate = RATE};
    xmp_context player = start(&part, XMP_MIN_SRATE, error);
    if (!player)
        return false;
    bool ok = measure(player, &part, &file->loop, error);
    close_decoder(player);
    return ok && dio_sound_add_part(file, part, error);
}

const Codec dio_module_codec = {"module", true, scan, open_decoder, close_decoder, decode, NULL};
