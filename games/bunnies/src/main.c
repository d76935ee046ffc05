#include "game.h"

int main(int argc, char **argv) {
    return dio_run(&bunnies_game, argc, argv);
}
