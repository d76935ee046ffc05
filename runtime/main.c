// The program that `diorama export` joins a game to.
#include "lua/export.h"

int main(int argc, char **argv) {
    return dio_lua_run_exported(argc, argv);
}
