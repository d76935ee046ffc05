// The file: a signature, then format, game, version, seed and arguments; in format 3 a state's
// step, size and bytes; then the entries; then three 64-bit words: steps, hash, and a checksum of
// all before it. Other numbers take 7 bits a byte, and texts end with a zero.
#include "app/input/replay.h"

#include "base/error.h"
#include "base/file.h"

#include <diorama/maths.h>

#include <stdlib.h>
#include <string.h>

// Format 1 holds no files or device, its hash leaves out an adventure's scene, and its Escape does
// not pause. Format 3 is only for a run that starts from a state.
enum { FORMAT = 2, FORMAT_WITH_STATE = 3, WORD = 8, TRAILER = 3 * WORD, TYPE_BITS = 3 };
enum { FILE_TYPE = 7, FILE_EXISTS = 1, FILE_IS_FOREIGN = 2 };
_Static_assert((int)DIO_EVENT_TYPE_COUNT <= (int)FILE_TYPE, "an entry's type has three bits");

static const char signature[] = "Diorama replay";

static void put_byte(Replay *replay, uint64_t byte) {
    if (replay->bytes.count == MAX_REPLAY_BYTES || !array_push(&replay->bytes, (uint8_t)byte))
        replay->broken = true;
}

static void put_number(Replay *replay, uint64_t number) {
    for (; number > 127; number >>= 7)
        put_byte(replay, number | 128);
    put_byte(replay, number);
}

// Small numbers of either sign stay short.
static void put_signed(Replay *replay, uint32_t bits) {
    put_number(replay, bits << 1 ^ -(bits >> 31));
}

static void put_word(Replay *replay, uint64_t word) {
    for (int i = 0; i < WORD; i++)
        put_byte(replay, word >> 8 * i);
}

static void put_text(Replay *replay, const char *text) {
    do
        put_byte(replay, (uint8_t)*text);
    while (*text++);
}

void dio_replay_begin(Replay *replay, const ReplayStart *start, ReplayState state) {
    put_text(replay, signature);
    put_number(replay, state.size ? FORMAT_WITH_STATE : FORMAT);
    put_text(replay, start->game);
    put_number(replay, (uint32_t)start->version);
    put_number(replay, start->seed);
    put_number(replay, (uint64_t)start->argument_count);
    for (int i = 0; i < start->argument_count; i++) {
        put_number(replay, start->arguments[i] != NULL);
        if (start->arguments[i])
            put_text(replay, start->arguments[i]);
    }
    if (!state.size)
        return;
    put_number(replay, (uint64_t)state.step);
    put_number(replay, state.size);
    for (size_t i = 0; i < state.size; i++)
        put_byte(replay, state.bytes[i]);
}

static void put_head(Replay *replay, int64_t step, unsigned type) {
    put_number(replay, (uint64_t)(step - replay->step) << TYPE_BITS | type);
    replay->step = step;
}

void dio_replay_add_file(Replay *replay, int64_t step, StoredFile file) {
    put_head(replay, step, FILE_TYPE);
    put_number(replay, (file.text ? FILE_EXISTS : 0u) | (file.foreign ? FILE_IS_FOREIGN : 0u));
    put_text(replay, file.name);
    if (file.text)
        put_text(replay, file.text);
}

void dio_replay_add(Replay *replay, int64_t step, DioEvent event) {
    DioEvent from = event.type == DIO_EVENT_POINTER ? replay->pointer : (DioEvent){0};
    put_head(replay, step, event.type);
    put_signed(replay, (uint32_t)event.x - (uint32_t)from.x);
    put_signed(replay, (uint32_t)event.y - (uint32_t)from.y);
    if (event.type == DIO_EVENT_POINTER)
        replay->pointer = event;
}

static uint64_t checksum_so_far(const Replay *replay) {
    return dio_hash(replay->checksum, replay->bytes.items + replay->saved,
                    (size_t)(replay->bytes.count - replay->saved));
}

// The new events go over the last trailer, with a new one after them.
static bool write_news(const Replay *replay) {
    size_t size = (size_t)(replay->bytes.count - replay->saved);
    return fseek(replay->file, replay->saved, SEEK_SET) == 0 &&
           fwrite(replay->bytes.items + replay->saved, 1, size, replay->file) == size &&
           fflush(replay->file) == 0;
}

bool dio_replay_save(Replay *replay, int64_t steps, uint64_t hash, const char *path,
                     DioError *error) {
    if (replay->hash) // the run is over, whatever the game reads as it stops
        return true;
    int count = replay->bytes.count;
    replay->last_step = steps;
    replay->hash = hash;
    put_word(replay, (uint64_t)steps);
    put_word(replay, hash);
    put_word(replay, checksum_so_far(replay));
    if (replay->broken)
        return dio_fail(error, DIO_ERROR_LIMIT, "%s: the run is too long to record", path);
    if (!replay->file)
        replay->file = fopen(path, "wb");
    bool written = replay->file && write_news(replay);
    replay->bytes.count = count;
    if (!written)
        return dio_file_failed(path, error);
    replay->checksum = checksum_so_far(replay);
    replay->saved = count;
    return true;
}

void dio_replay_free(Replay *replay) {
    if (replay->file)
        (void)fclose(replay->file); // each save has flushed it
    free(replay->bytes.items);
}

// ---- Reading

static uint8_t get_byte(Replay *replay) {
    if (replay->at < replay->bytes.count)
        return replay->bytes.items[replay->at++];
    replay->broken = true;
    return 0;
}

static uint64_t get_number(Replay *replay) {
    uint64_t number = 0;
    for (int shift = 0; shift < 64; shift += 7) {
        uint8_t byte = get_byte(replay);
        number |= (uint64_t)(byte & 127) << shift;
        if (byte < 128)
            break;
    }
    return number;
}

static uint32_t get_signed(Replay *replay) {
    uint32_t bits = (uint32_t)get_number(replay);
    return bits >> 1 ^ -(bits & 1);
}

static const char *get_text(Replay *replay) {
    const char *text = (const char *)replay->bytes.items + replay->at;
    while (get_byte(replay))
        continue;
    return replay->broken ? "" : text;
}

static uint64_t take_last_word(Replay *replay) {
    uint64_t word = 0;
    for (int i = 0; i < WORD; i++)
        word = word << 8 | replay->bytes.items[--replay->bytes.count];
    return word;
}

static ReplayState get_state(Replay *replay) {
    int64_t step = (int64_t)(get_number(replay) & INT64_MAX);
    uint64_t size = get_number(replay);
    replay->broken |= size > (uint64_t)(replay->bytes.count - replay->at);
    ReplayState state = {step, replay->bytes.items + replay->at, replay->broken ? 0 : (size_t)size};
    replay->at += (int)state.size;
    return state;
}

static bool read_start(Replay *replay, ReplayStart *start, const char **arguments,
                       DioError *error) {
    if (strcmp(get_text(replay), signature) != 0)
        return dio_fail(error, DIO_ERROR_DATA, "not a replay");
    uint64_t format = get_number(replay);
    replay->first_format = format < 2;
    if (format > FORMAT_WITH_STATE)
        return dio_fail(error, DIO_ERROR_UNSUPPORTED, "a replay from a newer version of Diorama");
    if (replay->bytes.count - replay->at < TRAILER)
        return dio_fail(error, DIO_ERROR_DATA, "the replay is cut short");
    uint64_t checksum = take_last_word(replay);
    if (checksum != dio_hash(0, replay->bytes.items, (size_t)replay->bytes.count))
        return dio_fail(error, DIO_ERROR_DATA, "the replay is damaged or cut short");
    replay->hash = take_last_word(replay);
    replay->last_step = (int64_t)(take_last_word(replay) & INT64_MAX);

    const char *game = get_text(replay);
    if (strcmp(game, start->game) != 0)
        return dio_fail(error, DIO_ERROR_DATA, "a replay of another game, '%s'", game);
    uint64_t version = get_number(replay);
    start->seed = get_number(replay);
    if (version != (uint32_t)start->version ||
        get_number(replay) != (uint64_t)start->argument_count)
        return dio_fail(error, DIO_ERROR_DATA, "a replay of another version of this game");
    for (int i = 0; i < start->argument_count; i++)
        arguments[i] = get_number(replay) ? get_text(replay) : NULL;
    if (format == FORMAT_WITH_STATE)
        replay->state = get_state(replay);
    return !replay->broken || dio_fail(error, DIO_ERROR_DATA, "the replay is damaged");
}

bool dio_replay_load(Replay *replay, const char *path, ReplayStart *start, const char **arguments,
                     DioError *error) {
    Bytes file;
    if (!dio_file_read(path, MAX_REPLAY_BYTES, &file, error))
        return false;
    *replay = (Replay){.bytes = {file.data, (int)file.size, (int)file.size}};
    return read_start(replay, start, arguments, error) || dio_blame_file(path, error);
}

static StoredFile get_file(Replay *replay) {
    uint64_t flags = get_number(replay);
    StoredFile file = {.name = get_text(replay), .foreign = flags & FILE_IS_FOREIGN};
    file.text = flags & FILE_EXISTS ? get_text(replay) : NULL;
    return file;
}

static DioEvent get_event(Replay *replay, DioEventType type) {
    DioEvent event = type == DIO_EVENT_POINTER ? replay->pointer : (DioEvent){0};
    event.type = type;
    event.x = (int)(get_signed(replay) + (uint32_t)event.x);
    event.y = (int)(get_signed(replay) + (uint32_t)event.y);
    if (type == DIO_EVENT_POINTER)
        replay->pointer = event;
    return event;
}

bool dio_replay_next(Replay *replay, int64_t step, ReplayEntry *entry) {
    int start = replay->at;
    if (start == replay->bytes.count)
        return false;
    uint64_t head = get_number(replay);
    if (head >> TYPE_BITS > (uint64_t)(step - replay->step)) {
        replay->at = start;
        return false;
    }
    replay->step += (int64_t)(head >> TYPE_BITS);
    unsigned type = head & ((1 << TYPE_BITS) - 1);
    *entry = type == FILE_TYPE ? (ReplayEntry){.file = get_file(replay)}
                               : (ReplayEntry){.event = get_event(replay, (DioEventType)type)};
    return true;
}

void dio_replay_skip(Replay *replay, int64_t step) {
    for (ReplayEntry entry; replay->at != replay->bytes.count;) {
        Replay ahead = *replay;
        uint64_t gap = get_number(&ahead) >> TYPE_BITS;
        if (gap >= (uint64_t)(step - replay->step))
            return;
        dio_replay_next(replay, replay->step + (int64_t)gap, &entry);
    }
}
