// Find every gem in the garden. The map is data/garden.tmx.
#include <diorama/diorama.h>

// All that one round needs. The engine zeroes it, and frees what it loaded, when the round ends.
typedef struct Round {
    DioApp *app;
    DioScene *scene;
    DioPlayer player;
    int gems;
} Round;

// What a saved game holds of it. Add to this list when you add a member.
static const DioField round_fields[] = {DIO_FIELDS(Round, app, scene, player, gems), {0}};

// ---- Entities: each object of the map whose class is one of these names

static void gem_spawn(DioEntity *gem, const DioSpawn *spawn) {
    gem->body = dio_trigger(0.3f, 0.5f);
    DioWorld *world = dio_scene_world(gem->scene);
    DioLight glow = dio_light((DioVec3){0, 0, 0.2f}, DIO_RGB(60, 170, 255), 1.8f);
    dio_object_attach(world, dio_light_add(world, &glow, NULL), gem->object);
}

static void gem_enter(DioEntity *gem, DioEntity *other) {
    Round *round = dio_scene_user(gem->scene);
    if (other != dio_player_entity(&round->player))
        return;
    DioBurst sparks = dio_burst(NULL, gem->position, 40);
    sparks.sprite.tint = DIO_RGB(150, 235, 255);
    sparks.sprite.self_lit = true;
    dio_particles_emit(gem->scene, &sparks);
    dio_app_play(round->app, "sounds/gem.ogg", NULL);
    dio_entity_remove(gem);
}

static const DioEntityType types[] = {
    {.name = "gem", .spawn = gem_spawn, .enter = gem_enter},
    {0},
};

// ---- The state "play"

static bool play_load(DioApp *app, void *data, DioError *error) {
    Round *round = data;
    round->app = app;
    round->scene = dio_app_scene(app, "garden.tmx", types, error);
    if (!round->scene)
        return false;
    round->gems = dio_entity_count(round->scene, "gem");
    const DioLevel *level = dio_app_level(app, "garden.tmx", error);
    return dio_player_start(app, &round->player, round->scene, level, error);
}

// Runs 60 times a second. The rules go here.
static void play_update(DioApp *app, void *data) {
    Round *round = data;
    dio_player_update(app, &round->player);
    if (round->gems > 0 && dio_entity_count(round->scene, "gem") == 0) {
        dio_app_play(app, "sounds/win.ogg", NULL);
        dio_app_open(app, "win");
    }
}

static void play_draw(DioApp *app, void *data) {
    const Round *round = data;
    dio_player_draw(app, &round->player);

    const DioImage *canvas = dio_app_canvas(app);
    DioTextStyle style = dio_text_style(dio_app_font(app, NULL, NULL), 20);
    style.outline = DIO_BLACK;
    int found = round->gems - dio_entity_count(round->scene, "gem");
    dio_draw_textf(canvas, &style, 12, 8, "Gems %d/%d", found, round->gems);
    if (dio_app_state_seconds(app) < 6 && !dio_input_is_touch(app)) {
        style.size = 10;
        dio_draw_text(canvas, &style, 12, canvas->height - 20,
                      "W A S D walk  ·  Mouse look  ·  Space jump  ·  Tab view  ·  Esc menu");
    }
}

// ---- The state "win", which opens over it

static void win_update(DioApp *app, void *data) {
    dio_menu_begin(app, "All found!");
    if (dio_menu_button(app, "Play again"))
        dio_app_switch(app, "play");
    if (dio_input_device(app).can_quit && dio_menu_button(app, "Quit"))
        dio_app_quit(app);
    dio_menu_end(app);
}

// ---- The game starts in its first state. "pause" comes with the engine.

static const DioState states[] = {
    {"play", sizeof(Round), play_load, play_update, play_draw, .pause = "pause",
     .fields = round_fields, .saves = true},
    {"win", .update = win_update},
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
