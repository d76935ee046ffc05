// Alone in its file, so that the linker takes a web page's own table in its place.
#include "audio/formats/codec.h"

const Codec *const dio_file_codecs[FORMAT_COUNT] = {ALL_CODECS};
