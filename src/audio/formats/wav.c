// WAV files, with their big-endian and 64-bit kinds, RIFX and RF64. The libraries that read all of
// these are under the LGPL.
#include "audio/formats/wav.h"

#include "audio/formats/tags.h"
#include "base/error.h"
#include "base/maths.h"

#include <stdlib.h>

enum { FILE_HEADER_BYTES = 12, CHUNK_HEADER_BYTES = 8, BLOCK_SAMPLES = 4096 };

typedef struct WavChunk {
    const uint8_t *bytes; // NULL if the file has none
    size_t size;
    bool is_big_endian;
} WavChunk;

typedef struct WavChunks {
    WavChunk format, data, fact, sizes, sampler, id3;
} WavChunks;

// 0 past the chunk's end.
static uint64_t field(WavChunk chunk, size_t at, int size) {
    if (at + (size_t)size > chunk.size)
        return 0;
    return (chunk.is_big_endian ? big_endian : little_endian)(chunk.bytes + at, size);
}

static WavChunk *chunk_named(WavChunks *chunks, const uint8_t *name) {
    const struct {
        const char *name;
        WavChunk *chunk;
    } known[] = {{"fmt ", &chunks->format}, {"data", &chunks->data},    {"fact", &chunks->fact},
                 {"ds64", &chunks->sizes},  {"smpl", &chunks->sampler}, {"id3 ", &chunks->id3},
                 {"ID3 ", &chunks->id3}};
    for (int i = 0; i < COUNT_OF(known); i++)
        if (memcmp(name, known[i].name, 4) == 0)
            return known[i].chunk;
    return NULL;
}

static bool chunk_starts_at(WavChunk file, size_t at) {
    if (at + CHUNK_HEADER_BYTES > file.size)
        return false;
    for (size_t i = at; i < at + 4; i++)
        if (file.bytes[i] < ' ' || file.bytes[i] > '~')
            return false;
    return memcmp(file.bytes + at, "data", 4) == 0 ||
           field(file, at + 4, 4) <= file.size - at - CHUNK_HEADER_BYTES;
}

// All that follows the samples may be cut, as careless tag editors leave it.
static bool find_chunks(WavChunk file, WavChunks *chunks, DioError *error) {
    for (size_t at = FILE_HEADER_BYTES; at + CHUNK_HEADER_BYTES <= file.size;) {
        WavChunk *chunk = chunk_named(chunks, file.bytes + at);
        uint64_t size = field(file, at + 4, 4);
        at += CHUNK_HEADER_BYTES;
        if (chunk == &chunks->data && !chunk->bytes) {
            size = size == UINT32_MAX ? field(chunks->sizes, 8, 8) : size;
            if (size >= WAV_UNKNOWN_LENGTH || (size == 0 && !chunk_starts_at(file, at)))
                size = file.size - at;
        }
        if (size > file.size - at)
            break;
        if (chunk && !chunk->bytes)
            *chunk = (WavChunk){file.bytes + at, (size_t)size, file.is_big_endian};
        at += (size_t)size;
        at += size % 2 && !chunk_starts_at(file, at); // some writers leave out the padding
    }
    return (chunks->format.bytes && chunks->data.bytes) ||
           dio_fail(error, DIO_ERROR_DATA, "the WAV file is cut short");
}

static bool is_adpcm(const WavFormat *format) {
    return format->encoding == WAV_MS_ADPCM || format->encoding == WAV_IMA_ADPCM;
}

static bool unknown_encoding(const WavFormat *format, DioError *error) {
    static const struct {
        int encoding;
        const char *name;
    } known[] = {{WAV_PCM, "PCM of an odd size"},
                 {WAV_FLOAT, "floats of an odd size"},
                 {WAV_MS_ADPCM, "a rare kind of Microsoft ADPCM"},
                 {WAV_IMA_ADPCM, "a rare kind of IMA ADPCM"},
                 {0x20, "Yamaha ADPCM"},
                 {0x31, "GSM 6.10"},
                 {0x38, "NMS ADPCM"},
                 {0x40, "G.721 ADPCM"},
                 {0x45, "G.726 ADPCM"},
                 {0x50, "MP2"},
                 {0x55, "MP3"},
                 {0xff, "AAC"},
                 {0x161, "WMA"},
                 {0x28f, "G.722 ADPCM"},
                 {0x2000, "AC-3"},
                 {0xf1ac, "FLAC"}};
    const char *name = "a rare coding";
    for (int i = 0; i < COUNT_OF(known); i++)
        name = known[i].encoding == format->encoding ? known[i].name : name;
    return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                    "this WAV file holds %s (format 0x%x), which is not read: export it as 16-bit "
                    "PCM, or convert it with 'ffmpeg -i in.wav out.wav'",
                    name, (unsigned)format->encoding);
}

static bool read_format(WavChunk chunk, WavFormat *format, DioError *error) {
    enum { EXTENSIBLE = 0xfffe, PREDICTORS_AT = 22 };
    int encoding = (int)field(chunk, 0, 2), bits = (int)field(chunk, 14, 2);
    if (encoding == EXTENSIBLE) // the true number starts a GUID
        encoding = (int)field(chunk, 24, 2);
    *format = (WavFormat){.encoding = encoding,
                          .channels = (int)field(chunk, 2, 2),
                          .rate = (int)min_i64((int64_t)field(chunk, 4, 4), INT32_MAX),
                          .packet_bytes = (int)field(chunk, 12, 2),
                          .packet_frames = 1,
                          .is_big_endian = chunk.is_big_endian};
    if (!dio_sound_check_format(format->channels, format->rate, error))
        return false;
    if (encoding == WAV_MS_ADPCM && chunk.size > PREDICTORS_AT) {
        format->predictors = chunk.bytes + PREDICTORS_AT;
        format->predictor_count =
            min_i((int)field(chunk, PREDICTORS_AT - 2, 2), (int)(chunk.size - PREDICTORS_AT) / 4);
    }
    if (is_adpcm(format)) {
        int room = dio_adpcm_frames(format, format->packet_bytes), told = (int)field(chunk, 18, 2);
        format->packet_frames =
            told > 0 && field(chunk, 0, 2) != EXTENSIBLE ? min_i(told, room) : room;
        return (bits == 4 && room > 0 && !format->is_big_endian) || unknown_encoding(format, error);
    }
    // Samples may have room to spare, as 20 bits in 3 bytes, and writers get the frame's size
    // wrong.
    int size = max_i((bits + 7) / 8, format->packet_bytes / max_i(format->channels, 1));
    format->packet_bytes = size * format->channels;
    return (encoding == WAV_PCM && size >= 1 && size <= 8) ||
           (encoding == WAV_FLOAT && (size == 4 || size == 8)) ||
           ((encoding == WAV_A_LAW || encoding == WAV_MU_LAW) && size == 1) ||
           unknown_encoding(format, error);
}

static bool parse(const uint8_t *bytes, size_t size, WavChunks *chunks, WavFormat *format,
                  DioError *error) {
    *chunks = (WavChunks){0};
    return find_chunks((WavChunk){bytes, size, bytes[3] == 'X'}, chunks, error) &&
           read_format(chunks->format, format, error);
}

static int64_t count_frames(const WavFormat *format, size_t size) {
    int64_t frames = (int64_t)(size / (size_t)format->packet_bytes) * format->packet_frames;
    if (is_adpcm(format))
        frames += min_i(dio_adpcm_frames(format, (int)(size % (size_t)format->packet_bytes)),
                        format->packet_frames);
    return frames;
}

static bool scan(SoundFile *file, const uint8_t *bytes, size_t size, DioError *error) {
    enum { LOOP_COUNT_AT = 28, LOOP_START_AT = 44, LOOP_LAST_AT = 48 };
    WavChunks chunks;
    WavFormat format;
    if (!parse(bytes, size, &chunks, &format, error))
        return false;
    SoundPart part = {bytes, size, format.channels, format.rate,
                      .frames = count_frames(&format, chunks.data.size)};
    // The last packet is padded, and the fact chunk says how much of it is sound.
    int64_t told = (int64_t)field(chunks.fact, 0, 4);
    if (told > 0 && told < part.frames && told > part.frames - format.packet_frames)
        part.frames = told;

    dio_id3_read_loop(chunks.id3.bytes, chunks.id3.size, format.rate, &file->loop);
    int64_t last = (int64_t)field(chunks.sampler, LOOP_LAST_AT, 4);
    if (field(chunks.sampler, LOOP_COUNT_AT, 4) > 0 && last > 0)
        file->loop = (LoopTags){(int64_t)field(chunks.sampler, LOOP_START_AT, 4), .end = last + 1};
    return dio_sound_add_part(file, part, error);
}

typedef struct WavDecoder {
    WavFormat format;
    WavChunk data;
    size_t position; // in the data
} WavDecoder;

static void *open_decoder(const SoundPart *part, DioError *error) {
    WavChunks chunks;
    WavFormat format;
    WavDecoder *decoder = parse(part->bytes, part->size, &chunks, &format, error)
                              ? dio_allocate(1, sizeof *decoder, error)
                              : NULL;
    if (decoder)
        *decoder = (WavDecoder){format, chunks.data, 0};
    return decoder;
}

static bool decode(void *context, SampleBlock *block) {
    WavDecoder *decoder = context;
    const WavFormat *format = &decoder->format;
    const uint8_t *bytes = decoder->data.bytes + decoder->position;
    int64_t packets = is_adpcm(format) ? 1 : BLOCK_SAMPLES / format->channels;
    size_t size = (size_t)min_i64(packets * format->packet_bytes,
                                  (int64_t)(decoder->data.size - decoder->position));
    int frames = (int)count_frames(format, size);
    decoder->position += size;
    if (frames == 0 || !block_resize(block, frames * format->channels))
        return false;
    if (is_adpcm(format))
        return dio_adpcm_decode(format, bytes, frames, block->items);
    dio_pcm_decode(format, bytes, frames, block->items);
    return true;
}

static bool seek(void *context, int64_t frame, int64_t *reached) {
    WavDecoder *decoder = context;
    int64_t packet = frame / decoder->format.packet_frames;
    decoder->position = (size_t)(packet * decoder->format.packet_bytes);
    *reached = packet * decoder->format.packet_frames;
    return true;
}

const Codec dio_wav_codec = {"WAV", false, scan, open_decoder, free, decode, seek};
