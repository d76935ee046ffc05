// Plays each of the tests' sound files, whole and streamed, and prints as JSON whether it was
// right. Other platforms have other builds of the codecs, and another decoder of MP3.
#include "audio/files.h"

static void report(const char *name, bool right, bool first) {
    printf("%c\"%s\": %s", first ? '{' : ',', name, right ? "true" : "false");
}

int main(void) {
    for (size_t i = 0; i < sizeof recordings / sizeof *recordings; i++)
        report(recordings[i].name,
               recording_plays_right(SOUNDS, &recordings[i], false) &&
                   recording_plays_right(SOUNDS, &recordings[i], true),
               i == 0);
    for (size_t i = 0; i < sizeof modules / sizeof *modules; i++)
        report(modules[i],
               module_plays_right(SOUNDS, modules[i], false) &&
                   module_plays_right(SOUNDS, modules[i], true),
               false);
    puts("}");
    return 0;
}
