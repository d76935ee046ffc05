// Walk through a level. Tab glides up to the room view, and P pauses.
#include <diorama/diorama.h>

static bool load(DioApp *app, void *player, DioError *error) {
    return dio_player_load(app, player, LEVELS "/keep", error);
}

static void update(DioApp *app, void *player) {
    dio_player_update(app, player);
}

static void draw(DioApp *app, void *player) {
    dio_player_draw(app, player);
}

int main(int argc, char **argv) {
    DioState states[] = {{"walk", sizeof(DioPlayer), load, update, draw, .pause = "pause"}, {0}};
    return dio_run(&(DioGame){.name = "walk", .states = states}, argc, argv);
}
