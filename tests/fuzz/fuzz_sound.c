// The parts of sound files that the engine reads itself: WAV, MP3's packets, Ogg's links, and tags.
#include "audio/reader.h"
#include "fuzz/fuzz.h"

#include <math.h>
#include <stdlib.h>

enum { FRAMES = 2000 };

static void read_from(SoundReader *reader, int64_t frame, int64_t frames) {
    static float samples[2 * FRAMES];
    int count = frames - frame < FRAMES ? (int)(frames - frame) : FRAMES;
    DioError error = {0};
    dio_reader_seek(reader, frame);
    bool ok = dio_reader_read(reader, &(Planes){samples, 2, FRAMES}, 0, count, &error);
    require(ok == (error.code == DIO_OK), "a failed read has a message");
    for (int i = 0; i < count; i++)
        require(isfinite(samples[i]) && isfinite(samples[FRAMES + i]), "samples are finite");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size) {
    // Of a module, only the signature is ours to read.
    static const Codec *const codecs[FORMAT_COUNT] = {[FORMAT_WAV] = &dio_wav_codec,
                                                      [FORMAT_OGG] = &dio_ogg_codec,
                                                      [FORMAT_FLAC] = &dio_flac_codec,
                                                      [FORMAT_MP3] = &dio_mp3_codec};
    SoundFile file = {0};
    DioError error = {0};
    bool ok = dio_sound_scan(&file, codecs, data, size, &error);
    require(ok == (error.code == DIO_OK), "a refusal has a message");
    int64_t frames = 0;
    for (int i = 0; ok && i < file.parts.count; i++)
        frames += file.parts.items[i].frames;
    if (frames > 0) {
        require(file.loop.start >= 0 && file.loop.length >= 0 && file.loop.end >= 0,
                "a loop is not negative");
        SoundReader reader = {.file = &file};
        read_from(&reader, 0, frames);
        read_from(&reader, frames - 1, frames);
        read_from(&reader, file.loop.start % frames, frames);
        dio_reader_close(&reader);
    }
    free(file.parts.items);
    return 0;
}
