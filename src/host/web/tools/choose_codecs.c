// Runs while a page is built. Prints, as C, a table of the codecs that the given files need, so
// that the linker leaves out the others. It asks the loader's own code, which goes by content.
#include "audio/formats/codec.h"
#include "base/file.h"

#include <stdio.h>
#include <stdlib.h>

int main(int argc, char **argv) {
    static const char *const entries[FORMAT_COUNT] = {
        [FORMAT_WAV] = "[FORMAT_WAV] = &dio_wav_codec",
        [FORMAT_OGG] = "[FORMAT_OGG] = &dio_ogg_codec",
        [FORMAT_FLAC] = "[FORMAT_FLAC] = &dio_flac_codec",
        [FORMAT_MP3] = "[FORMAT_MP3] = &dio_mp3_codec",
        [FORMAT_MODULE] = "[FORMAT_MODULE] = &dio_module_codec",
    };
    bool needed[FORMAT_COUNT] = {[FORMAT_WAV] = true}; // a game can write these for itself
    for (int i = 1; i < argc; i++) {
        Bytes file;
        DioError error;
        if (!dio_file_read(argv[i], INT32_MAX, &file, &error)) {
            fprintf(stderr, "%s\n", error.message);
            return EXIT_FAILURE;
        }
        needed[dio_sound_format(file.data, file.size)] = true;
        free(file.data);
    }
    puts(
        "#include \"audio/formats/codec.h\"\nconst Codec *const dio_file_codecs[FORMAT_COUNT] = {");
    for (int format = FORMAT_UNKNOWN + 1; format < FORMAT_COUNT; format++)
        if (needed[format])
            printf("    %s,\n", entries[format]);
    puts("};");
    return EXIT_SUCCESS;
}
