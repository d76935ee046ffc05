// Reads any run of a sound file's frames into planes, whatever blocks its codec gives, and across
// its parts.
#pragma once

#include "audio/formats/codec.h"
#include "audio/planes.h"

// To begin, set `file` and zero the rest. The file and its bytes must outlive the reader.
typedef struct SoundReader {
    const SoundFile *file;
    int part;
    void *decoder;   // of that part, or NULL until it is needed
    int64_t frame;   // the next to read, within the part
    bool must_seek;  // before reading it
    int64_t decoded; // the frame that follows the block
    SampleBlock block;
} SoundReader;

void dio_reader_close(SoundReader *reader);

// A failure shows in the next read.
void dio_reader_seek(SoundReader *reader, int64_t frame);

// Overwrites `frames` frames from `at`. If the data runs out or is bad, the rest are silent.
bool dio_reader_read(SoundReader *reader, const Planes *planes, int at, int frames,
                     DioError *error);
