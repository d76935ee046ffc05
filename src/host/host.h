// What dio_run needs of a platform. One folder beside this file provides it: sdl, web or none.
#pragma once

#include <diorama/drive.h>

typedef struct Host Host;

// As dio_run, with the data in a given folder. `develop` is as if --dev had been given.
int dio_run_in(const DioGame *game, const char *data_folder, bool develop, int argc, char **argv);

// The folder of the running program, ending with a slash, to free(). NULL if it is not known.
char *dio_host_program_folder(const char *program);

// Opens the display and the devices, and adds what they offer to `options`: storage, sound, key
// labels, and a fresh seed unless it is `seeded`.
Host *dio_host_open(const DioGame *game, DioAppOptions *options, bool seeded, DioError *error);

// Shows the game. When it has ended and the devices have let go of it, returns what `finish` does.
// In a browser `finish` is called too, but this never returns; its callers' variables live on.
typedef int FinishFn(void *context);
int dio_host_play(Host *host, DioApp *app, FinishFn *finish, void *context);

void dio_host_close(Host *host);

typedef enum Ending { ENDED_WELL, ENDED_BY_FAILURE, ENDED_BY_USAGE } Ending; // as exit statuses

// The last call, for a player who has no terminal. `problem` is what is wrong with the options.
void dio_host_end(Ending ending, const char *problem);
