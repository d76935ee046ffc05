// A round: the player's moves, the clock, and winning or losing.
#include "play.h"

#include "look.h"

static const float victory_seconds = 1.7f; // in which the last bubble rises and pops

bool play_load(DioApp *app, void *data, DioError *error) {
    Play *play = data;
    Field *field = &play->field;
    Game *game = dio_app_data(app);
    if (!field_load(app, field, &levels[game->level], error) ||
        !dio_player_start(app, &play->player, field->scene, field->map, error))
        return false;
    game->round = (Round){.bunnies = dio_entity_count(field->scene, "bunny")};
    field->round = &game->round;

    DioEntity *gardener = field->gardener = dio_player_entity(&play->player);
    gardener->body.layers = LAYER_PLAYER;
    gardener->body.mask = LAYER_SCENERY;
    gardener->body.max_drop = 0.6f;
    DioWalker *walker = &play->player.walker;
    walker->speed = 3.4f;
    walker->run = 1.5f;
    walker->jump_speed = 0;
    walker->eye_height = 0.68f;
    walker->fov = 75;
    walker->opens_doors = false;
    play->player.click_to_walk = false;
    DioRig *rig = &play->player.rig;
    rig->camera.zoom = rig->zoom = 40;
    rig->drag_turns = false; // the mouse throws

    play->since_throw = THROW_SECONDS;
    play->music = dio_app_play_music(app, field->level->music);
    return true;
}

// In the room view the mouse throws at what it points to.
static void throw_ball(DioApp *app, Play *play) {
    const DioPlayer *player = &play->player;
    DioEntity *gardener = play->field.gardener;
    bool first = player->view == DIO_VIEW_FIRST;
    if (!first && player->hover.id && dio_action_amount(app, "click") > 0)
        gardener->angle = dio_angle_to(gardener->position, player->hover.point);
    ball_throw(gardener, first ? player->walker.pitch : 0);
    play->since_throw = 0;
}

static void warn_of_crowding(DioApp *app, Play *play) {
    bool crowded = play->field.round->bunnies >= CROWDED - (play->warned ? 10 : 0);
    if (crowded == play->warned)
        return;
    play->warned = crowded;
    dio_voice_set_pitch(dio_app_mixer(app), play->music, crowded ? 1.1225f : 1); // a whole tone
    if (crowded)
        dio_app_play(app, "sounds/alarm.ogg", NULL);
}

void play_update(DioApp *app, void *data) {
    Play *play = data;
    Round *round = play->field.round;
    bool was_gliding = play->player.glide > 0 && play->player.glide < 1;
    dio_player_update(app, &play->player);
    if (dio_action_pressed(app, "view") && !was_gliding)
        field_sound(&play->field, "sounds/glide.ogg", play->field.gardener->position, 0.3f, 1);

    DioVec3 velocity = play->field.gardener->velocity;
    play->stride = dio_angle_between(0, play->stride + 2 * dio_distance(velocity, (DioVec3){0}));
    play->since_throw += DIO_STEP;
    if (play->since_throw >= THROW_SECONDS &&
        (dio_action_held(app, "throw") || dio_action_pressed(app, "throw")))
        throw_ball(app, play);

    round->bunnies = dio_entity_count(play->field.scene, "bunny");
    warn_of_crowding(app, play);
    if (round->bunnies > 0)
        round->steps++;
    else
        play->since_clear += DIO_STEP;

    if (round->bunnies >= OVERRUN)
        dio_app_switch(app, "lose");
    else if (round->bunnies == 0 &&
             (play->since_clear >= victory_seconds || dio_control_pressed(app, DIO_KEY_ESCAPE)))
        dio_app_switch(app, "win");
    else if (dio_control_pressed(app, DIO_KEY_ESCAPE))
        dio_app_switch(app, "title");
}

void play_draw(DioApp *app, void *data) {
    const Play *play = data;
    dio_player_draw(app, &play->player);
    hud_draw(app, play);
    draw_fade_in(app);
}
