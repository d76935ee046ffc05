// Ogg Vorbis from memory, whole or a piece at a time.
#pragma once

#include "asset/sound.h"

// A streamed sound is checked but not decoded; the caller gives it its bytes.
DioSound *dio_ogg_decode(const uint8_t *bytes, size_t size, bool streamed, DioError *error);

typedef struct OggReader OggReader;

// The bytes must outlive the reader.
OggReader *dio_ogg_open(const uint8_t *bytes, size_t size, DioError *error);
void dio_ogg_close(OggReader *reader);
void dio_ogg_rewind(OggReader *reader);

// Overwrites `frames` frames from `at`. False if the data ran out or was bad; the rest is silence.
bool dio_ogg_read(OggReader *reader, const Planes *planes, int at, int frames);
