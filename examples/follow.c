// Paths and sprite sheets: click to walk, and a companion finds her own way after you.
#include <diorama/diorama.h>

static void catch_up(DioEntity *companion) {
    const DioEntity *leader = dio_player_entity(dio_scene_user(companion->scene));
    if (dio_distance(companion->position, leader->position) > 1.2f)
        dio_entity_walk_to(companion, leader->position, 2); // which plays "walk", then "idle"
    else if (dio_entity_walking(companion))
        dio_entity_stop(companion);
}

// Each of the picture's 8 bands is one direction: a standing frame, then 8 of walking.
static DioSheet *load_sheet(DioApp *app, DioError *error) {
    DioTexture *picture = dio_app_texture(app, "lab/art/scientist.png", error);
    DioSheetLayout layout = {.frame_width = 36, .directions = 8};
    DioSheet *sheet = picture ? dio_sheet_create(dio_texture_image(picture), layout, error) : NULL;
    DioAnimationStep steps[9];
    for (int i = 0; i < 9; i++)
        steps[i] = (DioAnimationStep){.frame = i, .seconds = 0.08f};
    if (sheet && dio_sheet_add_animation(sheet, "idle", steps, 1, true, error) &&
        dio_sheet_add_animation(sheet, "walk", steps + 1, 8, true, error))
        return sheet;
    dio_sheet_release(sheet);
    return NULL;
}

static bool load(DioApp *app, void *player, DioError *error) {
    if (!dio_player_load(app, player, "keep", error))
        return false;
    dio_player_cut(player, DIO_VIEW_ROOM);
    const DioEntity *me = dio_player_entity(player);
    DioEntity *companion =
        dio_entity_spawn(me->scene, NULL, dio_ahead(me->position, me->angle, 4), error);
    DioSheet *sheet = companion ? load_sheet(app, error) : NULL;
    if (!sheet)
        return false;
    companion->body = dio_body(0.2f, 0.8f);
    dio_entity_every(companion, 0.25f, catch_up);
    DioSprite look = dio_sheet_sprite(sheet, companion->position);
    DioId shown = dio_entity_show(companion, &look, error);
    dio_sheet_release(sheet); // the world keeps what it uses
    return shown && dio_entity_timer_name(me->scene, "catch up", catch_up, error);
}

static void update(DioApp *app, void *player) {
    dio_player_update(app, player);
}

static void draw(DioApp *app, void *player) {
    dio_player_draw(app, player);
}

int main(int argc, char **argv) {
    DioField fields[] = {DIO_WHOLE(DioPlayer), {0}};
    DioState states[] = {
        {"play", sizeof(DioPlayer), load, update, draw, .pause = "pause", .fields = fields}, {0}};
    DioGame game = {.name = "follow", .source_folder = LEVELS, .states = states};
    return dio_run(&game, argc, argv);
}
