#pragma once

#include <diorama/app.h>

// A sound with no file ending is a name that the game gave the mixer.
bool dio_sound_is_file(const char *sound);

// Visits each that is a file. It stops, and is false, at the first that `visit` is false for.
typedef bool SoundFn(const char **path, void *context);
bool dio_move_sounds_visit(const DioWorld *world, SoundFn *visit, void *context);

// A level names its sounds by the path that it was opened with. This names them from the data
// folder, as all the app's files are. False when out of memory.
bool dio_move_sounds_name(DioWorld *world, const char *data_folder);

// Loads them before they are needed, so that none makes the game stutter.
bool dio_move_sounds_load(DioApp *app, const DioWorld *world, DioError *error);

// Plays those of the scene's last step.
void dio_move_sounds_play(DioApp *app, const DioScene *scene);
