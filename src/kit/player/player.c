// A walker and a rig, and the glide between them.
#include "app/extend.h"
#include "asset/figure.h"
#include "base/maths.h"
#include "kit/glide.h"
#include "kit/player/pose.h"
#include "kit/player/rig.h"
#include "level/keys.h"

#include <diorama/snapshot.h>
#include <diorama/stage.h>

// A level that would be smaller than this when shown whole is shown round the player instead.
static const float least_cells_high = 16, usual_cells_high = 7;

static bool show_figure(DioEntity *entity, DioError *error) {
    DioSheet *sheet = dio_figure_create(error);
    if (!sheet)
        return false;
    DioSprite sprite = dio_sheet_sprite(sheet, entity->position);
    sprite.scale = dio_world_settings(dio_scene_world(entity->scene)).texels / FIGURE_TEXELS;
    sprite.shadow = 0.2f;
    DioId id = dio_world_name_sheet(dio_scene_world(entity->scene), FIGURE_NAME, sheet, error)
                   ? dio_entity_show(entity, &sprite, error)
                   : 0;
    dio_sheet_release(sheet);
    return id;
}

static DioEntity *find_or_spawn(DioScene *scene, const DioSpawn *start, DioError *error) {
    DioEntity *entity = dio_entity_next(scene, "player", NULL);
    if (!entity)
        entity = dio_entity_spawn_from(scene, start, error);
    return entity && (entity->object || show_figure(entity, error)) ? entity : NULL;
}

bool dio_player_start(DioApp *app, DioPlayer *player, DioScene *scene, const DioLevel *level,
                      DioError *error) {
    DioError cause = {DIO_ERROR_DATA,
                      "a player needs an app, a scene and a level, and one is NULL"};
    DioEntity *entity =
        app && scene && level ? find_or_spawn(scene, dio_level_player(level), &cause) : NULL;
    if (!entity || !dio_keys_lay_out(scene, level, &cause)) {
        dio_app_report(app, &cause, error);
        return false;
    }
    dio_object_set_click_through(dio_scene_world(scene), entity->object, true);
    DioRect area = dio_app_area(app);
    *player = (DioPlayer){
        .glide_seconds = 0.9f,
        .can_glide = true,
        .click_to_walk = true,
        .keys_walk = true,
        .keeps_angle = dio_level_view(level) == DIO_VIEW_ROOM,
        .walker = dio_walker(entity),
        .rig = dio_rig(dio_level_camera(level, DIO_VIEW_ROOM, area.width, area.height))};
    player->walker.fov = dio_level_camera(level, DIO_VIEW_FIRST, area.width, area.height).fov;
    DioRig *rig = &player->rig;
    if (!player->keeps_angle || rig->zoom < (float)area.height / least_cells_high) {
        rig->camera.zoom = rig->zoom = max_f(rig->zoom, (float)area.height / usual_cells_high);
        if (rig->zoom > rig->home_zoom)
            rig->camera.position = entity->position;
    }
    rig->camera.follow = entity->object;
    dio_player_cut(player, dio_level_view(level));
    return true;
}

bool dio_player_load(DioApp *app, DioPlayer *player, const char *level, DioError *error) {
    DioScene *scene = dio_app_scene(app, level, NULL, error);
    return scene && dio_player_start(app, player, scene, dio_app_level(app, level, error), error);
}

DioEntity *dio_player_entity(const DioPlayer *player) {
    return dio_entity_get(player->walker.scene, player->walker.entity);
}

void dio_player_cut(DioPlayer *player, DioView view) {
    player->view = view;
    player->glide = player->last_glide = view == DIO_VIEW_FIRST;
    player->rig.last = player->rig.camera;
}

// Sets the room camera where a glide up from the eye should end: above the player, and at the
// nearest angle that shows two sides of a block.
static void prepare_rig(DioPlayer *player, const DioEntity *entity) {
    DioRig *rig = &player->rig;
    if (!player->keeps_angle)
        rig->camera.angle = 45 + 90 * (float)floor_i(entity->angle / 90);
    if (rig->zoom > rig->home_zoom)
        rig->camera.position = dio_rig_aim(rig, entity);
    rig->last = rig->camera;
}

static void walk_in_room(DioApp *app, DioPlayer *player, DioEntity *entity) {
    DioWalker *walker = &player->walker;
    DioWalker able = *walker;
    if (!player->keys_walk)
        walker->speed = walker->jump_speed = 0;
    bool steering = dio_walker_move(app, walker, player->rig.camera.angle);
    walker->speed = able.speed;
    walker->jump_speed = able.jump_speed;

    DioVec2 velocity = vec3_xy(entity->velocity);
    if (steering && vec2_length(velocity) > 0)
        entity->angle += 0.3f * dio_angle_between(entity->angle, dio_angle_of(velocity));
    // Another animation, which the game has started, plays on while the player stands.
    if (steering || (player->steering && !dio_entity_walking(entity)))
        dio_entity_play(entity, steering ? "walk" : "idle");
    player->steering = steering;

    const DioPick *hover = &player->hover;
    if (player->click_to_walk && player->rig.clicked && hover->id) {
        // For a wall, the place to go is the side of it that was clicked.
        DioVec2 before = vec2_scale(vec3_xy(hover->normal), entity->body.radius);
        DioVec3 goal =
            vec3_at(vec2_add(vec3_xy(hover->point), before),
                    hover->surface == DIO_SURFACE_FLOOR ? hover->point.z : entity->position.z);
        dio_entity_walk_to(entity, goal, walker->speed);
    }
}

void dio_player_update(DioApp *app, DioPlayer *player) {
    DioEntity *entity = dio_player_entity(player);
    dio_carry_rig(app, &player->rig);
    if (dio_carry_view(app, &player->view))
        dio_player_cut(player, player->view);
    if (player->can_glide && dio_action_pressed(app, "view"))
        player->view = player->view == DIO_VIEW_FIRST ? DIO_VIEW_ROOM : DIO_VIEW_FIRST;
    bool first = player->view == DIO_VIEW_FIRST;
    dio_app_capture_mouse(app, first);

    // The pointer is over what the player saw, which is from before this step.
    DioCamera seen = dio_player_camera(app, player);
    player->hover = dio_app_pick(app, dio_scene_world(player->walker.scene), &seen);
    if (entity && !first && player->glide == 1)
        prepare_rig(player, entity);
    dio_glide_step(&player->glide, &player->last_glide, first, player->glide_seconds);

    if (first) {
        player->rig.last = player->rig.camera;
        player->rig.clicked = false;
        dio_walker_update(app, &player->walker);
    } else {
        dio_rig_update(app, &player->rig, entity);
    }
    if (entity && !first) {
        walk_in_room(app, player, entity);
        dio_mixer_set_listener_in(dio_app_mixer(app), dio_scene_world(entity->scene),
                                  entity->position, player->rig.camera.angle);
    }
    if (entity)
        dio_keys_pick_up(entity);
    if (player->can_glide)
        dio_app_offer_button(app, "view");
}

DioCamera dio_player_camera(DioApp *app, const DioPlayer *player) {
    DioCamera room = dio_rig_camera(app, &player->rig);
    DioCamera first = dio_walker_camera(app, &player->walker);
    return dio_glide_camera(app, &room, &first, player->glide, player->last_glide);
}

void dio_player_draw(DioApp *app, const DioPlayer *player) {
    DioCamera camera = dio_player_camera(app, player);
    dio_app_draw_world(app, dio_scene_world(player->walker.scene), &camera);
}
