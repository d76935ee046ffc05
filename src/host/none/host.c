// The host of a build without windows.
#include "host/host.h"

#include "base/error.h"

#include <string.h>

char *dio_host_program_folder(const char *program) {
    const char *slash = strrchr(program, '/');
    char *folder = slash ? dio_copy_text(program) : NULL;
    if (folder)
        folder[slash - program + 1] = 0;
    return folder;
}

Host *dio_host_open(const DioGame *game, DioAppOptions *options, bool seeded, DioError *error) {
    (void)game, (void)options, (void)seeded;
    dio_set_error(error, DIO_ERROR_UNSUPPORTED, "this build has no window: use --headless");
    return NULL;
}

int dio_host_play(Host *host, DioApp *app, FinishFn *finish, void *context) {
    (void)host, (void)app;
    return finish(context);
}

void dio_host_close(Host *host) {
    (void)host;
}

void dio_host_end(Ending ending, const char *problem) {
    (void)ending, (void)problem;
}
