// A point-and-click game. The puzzle and its lines are in data/story.txt, and the room is
// data/cottage.tmx.
#include <diorama/diorama.h>

// ---- The state "play". The engine zeroes its data, and frees what it loaded, when it ends.

typedef struct Play {
    DioAdventure *adventure;
} Play;

// What a saved game holds of it. Add to this list when you add a member.
static const DioField play_fields[] = {DIO_FIELDS(Play, adventure), {0}};

static bool play_load(DioApp *app, void *data, DioError *error) {
    Play *play = data;
    play->adventure = dio_adventure_create(app, "story.txt", error);
    return play->adventure != NULL;
}

// Runs 60 times a second. Rules that a story cannot state go here.
static void play_update(DioApp *app, void *data) {
    Play *play = data;
    DioVec3 hero = dio_adventure_hero(play->adventure)->position, hearth = {1.75f, 0.3f, 0};
    dio_adventure_sense(play->adventure, "warm", dio_distance(hero, hearth) < 1.2f);
    dio_adventure_update(play->adventure);
    if (dio_adventure_mode(play->adventure) == DIO_ADVENTURE_ENDED)
        dio_app_open(app, "end");
}

static void play_draw(DioApp *app, void *data) {
    Play *play = data;
    dio_adventure_draw(play->adventure);
}

// ---- The state "end", which opens over it

static void end_update(DioApp *app, void *data) {
    dio_menu_begin(app, "The end");
    if (dio_menu_button(app, "Play again"))
        dio_app_switch(app, "play");
    if (dio_input_device(app).can_quit && dio_menu_button(app, "Quit"))
        dio_app_quit(app);
    dio_menu_end(app);
}

// ---- The game starts in its first state. "pause" comes with the engine.

static const DioState states[] = {
    {"play", sizeof(Play), play_load, play_update, play_draw, .pause = "pause",
     .fields = play_fields, .saves = true},
    {"end", .update = end_update},
    {0},
};

int main(int argc, char **argv) {
    DioGame game = {
        .name = GAME_NAME,
        .saves = GAME_SAVES,
        .title = "@TITLE@",
        .source_folder = GAME_DATA,
        .states = states,
    };
    return dio_run(&game, argc, argv);
}
