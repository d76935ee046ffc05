// The tags that mark a loop, as Vorbis comments or in an ID3v2 tag.
#pragma once

#include "audio/formats/codec.h"

// Takes in a comment such as "LOOPSTART=44100" or "loop_end=1:30.5", and ignores any other.
void dio_loop_read_comment(const char *comment, size_t length, int rate, LoopTags *loop);

// The bytes of ID3v2 tags at the start, if any. At most `size`.
size_t dio_id3_size(const uint8_t *bytes, size_t size);

void dio_id3_read_loop(const uint8_t *bytes, size_t size, int rate, LoopTags *loop);
