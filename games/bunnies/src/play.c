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

// In the room view: toward what the pointer is over, or where there is only sky or a drop, toward
// the spot that would be under it if the ground went on.
static float angle_to_pointer(DioApp *app, const Play *play) {
    const DioPick *hover = &play->player.hover;
    DioVec3 from = play->field.gardener->position, feet;
    if (hover->id && hover->point.z > play->field.ground - 0.5f)
        return dio_angle_to(from, hover->point);
    const DioCamera *camera = &play->player.rig.camera;
    DioPointer pointer = dio_input_pointer(app);
    dio_camera_project(camera, WIDTH, HEIGHT, from, &feet);
    DioVec3 spot = dio_ahead(from, camera->angle, (feet.y - (float)pointer.y) / camera->squash);
    return dio_angle_to(from, dio_ahead(spot, camera->angle - 90, (float)pointer.x - feet.x));
}

// A stick leaves the pointer behind, so its player throws straight ahead.
static void note_device(DioApp *app, Play *play) {
    DioPointer pointer = dio_input_pointer(app);
    bool mouse = dio_action_held(app, "click") && !dio_input_device(app).touch;
    if (pointer.dx || pointer.dy || mouse)
        play->by_stick = false;
    else if (dio_input_any_pressed(app) >= DIO_PAD_A)
        play->by_stick = true;
}

static void throw_ball(DioApp *app, Play *play) {
    const DioPlayer *player = &play->player;
    DioEntity *gardener = play->field.gardener;
    bool first = player->view == DIO_VIEW_FIRST;
    if (!first && !play->by_stick && dio_input_pointer(app).inside)
        gardener->angle = angle_to_pointer(app, play);
    ball_throw(gardener, first ? player->walker.pitch : 0);
    play->since_throw = 0;
}

// The room view opens wide, and looks toward the middle of the bunnies as far as it can with the
// gardener in it.
static void frame_bunnies(const DioApp *app, Play *play) {
    const float zoom = 30;                                          // pixels a unit
    const float farthest = dio_input_device(app).touch ? 150 : 220; // pixels; a thumb needs room
    DioVec3 here = play->field.gardener->position, middle = {0, 0, here.z};
    int count = dio_entity_count(play->field.scene, "bunny");
    if (count == 0)
        return;
    for (DioEntity *e = NULL; (e = dio_entity_next(play->field.scene, "bunny", e));) {
        middle.x += e->position.x / (float)count;
        middle.y += e->position.y / (float)count;
    }
    DioRig *rig = &play->player.rig;
    if (play->field.round->steps == 0)
        rig->camera.zoom = rig->zoom = zoom;
    rig->lead = dio_ahead((DioVec3){0}, dio_angle_to(here, middle),
                          fminf(dio_distance(here, middle), farthest / rig->zoom));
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
    hud_reserve(app);
    if (has_player(app) && !((Game *)dio_app_data(app))->briefed) {
        dio_app_open(app, "help");
        return;
    }
    if (has_player(app))
        frame_bunnies(app, play);
    note_device(app, play);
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
    dio_app_mark_saved(app, round->bunnies == 0);

    if (round->bunnies >= OVERRUN)
        dio_app_switch(app, "lose");
    else if (round->bunnies == 0 &&
             (play->since_clear >= victory_seconds || dio_control_pressed(app, DIO_KEY_ESCAPE)))
        dio_app_switch(app, "win");
}

void play_draw(DioApp *app, void *data) {
    const Play *play = data;
    dio_player_draw(app, &play->player);
    hud_draw(app, play);
    draw_fade_in(app);
}
