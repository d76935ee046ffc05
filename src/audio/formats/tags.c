#include "audio/formats/tags.h"

#include "base/text.h"

enum { MAX_COMMENT = 80, ID3_HEADER_BYTES = 10 };

// A count of frames, or a time: seconds with a decimal point, M:S or H:M:S. Negative if neither.
static int64_t scan_frames(const char *text, int rate) {
    bool is_time = strpbrk(text, ":.") != NULL;
    double total = 0;
    do {
        double value;
        text = dio_scan_double(text + (*text == ':'), &value);
        if (!text || value < 0)
            return -1;
        total = total * 60 + value;
    } while (*text == ':');
    total = is_time ? total * rate + 0.5 : total;
    return !*text && total <= (double)MAX_PART_FRAMES ? (int64_t)total : -1;
}

void dio_loop_read_comment(const char *comment, size_t length, int rate, LoopTags *loop) {
    if (length >= MAX_COMMENT)
        return;
    char plain[MAX_COMMENT] = "", *end = plain;
    for (size_t i = 0; i < length; i++) {
        bool is_minus_sign = comment[i] == '-' && end > plain && end[-1] == '=';
        if (is_minus_sign || !strchr(" \t\r\n_-", comment[i]))
            *end++ = comment[i];
    }

    // Editors that have no custom tags leave only the comment to write them in.
    const char *text = dio_starts_with_word(plain, "COMMENT=", 8) ? plain + 8 : plain;
    const struct {
        const char *name;
        int64_t *field;
    } tags[] = {{"LOOPSTART=", &loop->start}, {"LOOPBEGIN=", &loop->start},
                {"LOOPPOINT=", &loop->start}, {"LOOPLENGTH=", &loop->length},
                {"LOOPLEN=", &loop->length},  {"LOOPEND=", &loop->end}};
    for (int i = 0; i < COUNT_OF(tags); i++) {
        size_t name = strlen(tags[i].name);
        int64_t frames =
            dio_starts_with_word(text, tags[i].name, name) ? scan_frames(text + name, rate) : -1;
        if (frames >= 0)
            *tags[i].field = frames;
    }
}

// ---- ID3v2

// Four bytes of seven bits each.
static size_t syncsafe(const uint8_t *bytes) {
    size_t value = 0;
    for (int i = 0; i < 4; i++)
        value = value << 7 | (bytes[i] & 0x7f);
    return value;
}

// Of one tag, or 0.
static size_t tag_size(const uint8_t *bytes, size_t size) {
    enum { HAS_FOOTER = 0x10 };
    if (size < ID3_HEADER_BYTES || !has_signature(bytes, size, "ID3") || bytes[3] < 2 ||
        bytes[3] > 4 || (big_endian(bytes + 6, 4) & 0x80808080))
        return 0;
    size_t whole = syncsafe(bytes + 6) + (bytes[5] & HAS_FOOTER ? 2 : 1) * (size_t)ID3_HEADER_BYTES;
    return whole < size ? whole : size;
}

size_t dio_id3_size(const uint8_t *bytes, size_t size) {
    size_t at = 0;
    for (size_t tag; at < size && (tag = tag_size(bytes + at, size - at));)
        at += tag;
    return at;
}

// A TXXX frame: a byte for the encoding, then a name, a zero and a value. Only ASCII matters here.
static void read_user_text(const uint8_t *frame, size_t size, int rate, LoopTags *loop) {
    size_t width = frame[0] == 1 || frame[0] == 2 ? 2 : 1, length = 0;
    char comment[MAX_COMMENT];
    bool named = false;
    for (size_t at = 1; at + width <= size && length < MAX_COMMENT; at += width) {
        uint8_t letter = frame[at] | frame[at + width - 1]; // in either order of bytes
        if (letter == 0 && named)
            break;
        named |= letter == 0;
        if (letter < 0x80) // and so no byte order mark
            comment[length++] = (char)(letter ? letter : '=');
    }
    dio_loop_read_comment(comment, length, rate, loop);
}

void dio_id3_read_loop(const uint8_t *bytes, size_t size, int rate, LoopTags *loop) {
    enum { HAS_EXTENSION = 0x40 };
    size = tag_size(bytes, size);
    if (size < ID3_HEADER_BYTES + 4 || bytes[3] < 3)
        return;
    bool is_version_4 = bytes[3] == 4;
    uint64_t at = ID3_HEADER_BYTES;
    if (bytes[5] & HAS_EXTENSION)
        at += is_version_4 ? syncsafe(bytes + at) : 4 + big_endian(bytes + at, 4);
    while (at + ID3_HEADER_BYTES < size && bytes[at]) {
        const uint8_t *header = bytes + at;
        uint64_t length = is_version_4 ? syncsafe(header + 4) : big_endian(header + 4, 4);
        at += ID3_HEADER_BYTES + length;
        if (at <= size && memcmp(header, "TXXX", 4) == 0)
            read_user_text(header + ID3_HEADER_BYTES, (size_t)length, rate, loop);
    }
}
