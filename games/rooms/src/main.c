#include "rooms.h"

int main(int argc, char **argv) {
    return dio_run(&rooms_game, argc, argv);
}
