// The engine as scripts see it: the table `dio`. api/README.md says how it is made.
#pragma once

#include "lua/script.h"

#include <diorama/fields.h>

Binding *dio_bind_create(Script *script, DioError *error);
void dio_bind_destroy(Binding *binding); // after its app

// Adds the API to the global table `dio` of a new state. It may raise an error.
void dio_bind_open(lua_State *L);

// Fills in a game from what the files of this state have declared, and readies the state to run it.
// `game` keeps what they do not declare.
bool dio_bind_game(lua_State *L, DioGame *game, DioError *error);

Script *dio_bind_script(const Binding *binding);

// Writes or reads the things that handles name. The handles themselves are Lua's data.
void dio_bind_archive(Binding *binding, DioArchive *archive);

// For a message of Lua's about a call of something that is nil: the name of the API's that was
// probably meant, or NULL.
const char *dio_bind_meant(const char *message);

// A vector is the only userdata. The second gives its x, y and z, or NULL for any other value.
void dio_bind_push_vec(lua_State *L, double x, double y, double z);
const double *dio_bind_to_vec(lua_State *L, int index);
