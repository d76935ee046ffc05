// What dio_run needs of a platform. One folder beside this file provides it: sdl, or none.
#pragma once

#include <diorama/drive.h>

typedef struct Host Host;

// The folder of the running program, ending with a slash, to free(). NULL if it is not known.
char *dio_host_program_folder(const char *program);

// Opens the display and the devices, and adds what they offer to `options`: storage, sound, key
// labels, and a fresh seed unless it is `seeded`.
Host *dio_host_open(const DioGame *game, DioAppOptions *options, bool seeded, DioError *error);

// Shows the game, and returns when it has ended and the devices have let go of it.
void dio_host_play(Host *host, DioApp *app);

void dio_host_close(Host *host);
