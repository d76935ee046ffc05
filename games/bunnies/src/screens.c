#include "screens.h"

#include "look.h"

#include <stdio.h>

// A result's menu waits this long, so that a last throw does not choose from it.
static const float result_seconds = 0.8f;
static const float jingle_seconds = 3;
static const float star_seconds = 0.35f; // for each to pop up
enum { COLUMN = 160 };                   // the middle of the words, clear of the scene's

// ---- The level behind a menu

// Somewhere on the ground before the camera, toward the side that the words leave free.
static DioVec3 spot_in_view(const Field *field, float farthest) {
    const Level *level = field->level;
    // One draw to a statement, as compilers differ in the order of a call's arguments.
    float angle = level->view_angle + field_random(field, -34, 6);
    DioVec3 spot = dio_ahead(level->viewpoint, angle, field_random(field, 2.4f, farthest));
    spot.z = field->ground;
    return spot;
}

// In place of the level's own bunnies it has up to `bunnies`, where the camera sees them.
static bool show_level(DioApp *app, Screen *screen, int bunnies, DioError *error) {
    const Level *level = &levels[((Game *)dio_app_data(app))->level];
    Field *field = &screen->field;
    dio_mixer_set_listener(dio_app_mixer(app), level->viewpoint, level->view_angle);
    dio_app_free(app, field->scene);
    dio_app_free(app, field->map);
    if (!field_load(app, field, level, error))
        return false;
    field->lure = dio_ahead(level->viewpoint, level->view_angle - 17, 4.2f);
    dio_object_remove(field->world, dio_level_player(field->map)->sprite);
    for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));)
        dio_entity_remove(e);
    for (int i = 0; i < bunnies; i++) {
        DioVec3 spot = spot_in_view(field, 5 + (float)bunnies / 25);
        if (dio_world_ground(field->world, spot) == spot.z &&
            dio_scene_fits(field->scene, spot, 0.22f, 0.5f, NULL))
            bunny_add(field, spot);
    }
    DioMenuStyle *menu = dio_menu_style(app);
    menu->width = 190;
    menu->center = (DioVec2){(float)COLUMN / WIDTH, 0.765f};
    menu->panel = INK & 0xffffff; // it lies on the screen's own
    return true;
}

static void draw_level(DioApp *app, Screen *screen) {
    const Field *field = &screen->field;
    float seconds = field_seconds(field) + DIO_STEP * dio_app_blend(app);
    float sway = dio_sin(12 * seconds);
    DioCamera camera = dio_camera_first(
        dio_ahead(field->level->viewpoint, field->level->view_angle - 90, 0.4f * sway),
        field->level->view_angle + 5 * sway);
    camera.fov = 75;
    dio_app_draw_world(app, field->world, &camera);
}

static TimeText best_text(const Game *game) {
    float best = game->best[game->level];
    return best > 0 ? time_text(best) : (TimeText){"none yet"};
}

static void draw_rule(DioApp *app, int y) {
    dio_draw_rect(dio_app_canvas(app), (DioRect){COLUMN - 87, y, 174, 1}, PLUM);
}

// ---- Title

enum { TITLE_BUNNIES = 11 };

bool title_load(DioApp *app, void *data, DioError *error) {
    dio_app_play_music(app, "music/title.ogg");
    return show_level(app, data, TITLE_BUNNIES, error);
}

void title_update(DioApp *app, void *data) {
    Game *game = dio_app_data(app);
    const char *names[LEVEL_COUNT];
    for (int i = 0; i < LEVEL_COUNT; i++)
        names[i] = levels[i].name;
    dio_menu_begin(app, NULL);
    if (dio_menu_button(app, "Play"))
        dio_app_switch(app, "play");
    DioError error;
    if (dio_menu_choice(app, NULL, &game->level, names, LEVEL_COUNT) &&
        !show_level(app, data, TITLE_BUNNIES, &error))
        dio_app_fail(app, &error);
    if (dio_menu_button(app, "Settings"))
        dio_app_open(app, "settings");
    bool quit = dio_menu_button(app, "Quit");
    if (dio_menu_end(app) || quit)
        dio_app_quit(app);
}

void title_draw(DioApp *app, void *data) {
    const Game *game = dio_app_data(app);
    draw_level(app, data);
    if (dio_app_overlay(app))
        return;
    const DioImage *canvas = dio_app_canvas(app);
    float seconds = dio_app_state_seconds(app), best = game->best[game->level];
    draw_picture(app, "art/logo.png", COLUMN, 92 + (int)(3 * dio_sin(120 * seconds)), 1);
    draw_panel(app, (DioRect){COLUMN - 95, 176, 190, 143});
    DioTextStyle style = lettering(app, 10, PINK);
    dio_draw_text(canvas, &style, COLUMN, 191, "So sweet. So soft. So many.");
    style.color = CREAM;
    draw_rule(app, 203);
    draw_rule(app, 231);
    draw_stars(app, COLUMN - 58, 217, (float)stars_earned(&levels[game->level], best), 1);
    style.align = DIO_ALIGN_RIGHT;
    dio_draw_textf(canvas, &style, COLUMN + 81, 218, "Best: %s", best_text(game).text);
}

// ---- Win and lose

// True once the menu is due. The title's tune follows the jingle.
static bool update_result(DioApp *app, Screen *screen) {
    if (!screen->music && dio_app_state_seconds(app) >= jingle_seconds)
        screen->music = dio_app_play_music(app, "music/title.ogg");
    return dio_app_state_seconds(app) >= result_seconds;
}

// The end of both menus.
static void offer_title(DioApp *app) {
    bool leave = dio_menu_button(app, "Back to the title");
    if (dio_menu_end(app) || leave)
        dio_app_switch(app, "title");
}

static void draw_figure(DioApp *app, int row, const char *label, const char *value) {
    DioTextStyle style = lettering(app, 10, LILAC);
    style.align = DIO_ALIGN_LEFT;
    dio_draw_text(dio_app_canvas(app), &style, COLUMN - 81, 166 + 16 * row, label);
    style.align = DIO_ALIGN_RIGHT;
    style.color = CREAM;
    dio_draw_text(dio_app_canvas(app), &style, COLUMN + 81, 166 + 16 * row, value);
}

// All but the emblem, which goes at y 118, and the last row of figures.
static void draw_result(DioApp *app, Screen *screen, const char *heading, DioColor color) {
    const Round *round = &((Game *)dio_app_data(app))->round;
    draw_level(app, screen);
    DioTextStyle style = lettering(app, 40, color);
    draw_heading(app, style, COLUMN,
                 (int)(58 * dio_ease(DIO_EASE_BOUNCE, 1.5f * dio_app_state_seconds(app))), heading);
    draw_panel(app, (DioRect){COLUMN - 95, 90, 190, 224});
    draw_rule(app, 232);
    char text[32];
    draw_figure(app, 0, "Time", time_text(round_seconds(round)).text);
    snprintf(text, sizeof text, "%d with %d balls", round->hits, round->throws);
    draw_figure(app, 1, "Caught", text);
    snprintf(text, sizeof text, "%d", round->births);
    draw_figure(app, 2, "Born", text);
}

static void celebrate(DioScene *scene, void *field) {
    (void)scene;
    DioSprite look = bunny_look(field);
    DioVec3 spot = spot_in_view(field, 6);
    effect_bubble(field, &look, spot, dio_angle_to(spot, ((Field *)field)->level->viewpoint));
    effect_dust(field, spot, 5);
}

bool win_load(DioApp *app, void *data, DioError *error) {
    Screen *screen = data;
    dio_app_play(app, "sounds/win.ogg", NULL);
    if (!show_level(app, screen, 0, error))
        return false;
    dio_timer_every(screen->field.scene, 0.45f, celebrate, &screen->field);
    return true;
}

void win_update(DioApp *app, void *data) {
    Game *game = dio_app_data(app);
    if (!update_result(app, data))
        return;
    dio_menu_begin(app, NULL);
    if (game->level + 1 < LEVEL_COUNT && dio_menu_button(app, "Next level")) {
        game->level++;
        dio_app_switch(app, "play");
    }
    if (dio_menu_button(app, "Play again"))
        dio_app_switch(app, "play");
    offer_title(app);
}

void win_draw(DioApp *app, void *data) {
    Screen *screen = data;
    const Game *game = dio_app_data(app);
    const Level *level = &levels[game->level];
    draw_result(app, screen, "Cleared!", GOLD);
    int stars = stars_earned(level, round_seconds(&game->round));
    draw_stars(app, COLUMN, 115, fminf(dio_app_state_seconds(app) / star_seconds - 1, (float)stars),
               2);
    DioTextStyle style = lettering(app, 10, GOLD);
    if (stars < MOST_STARS)
        dio_draw_textf(dio_app_canvas(app), &style, COLUMN, 143, "Beat %s for another star",
                       time_text(level->star_seconds[stars - 1]).text);
    else
        dio_draw_text(dio_app_canvas(app), &style, COLUMN, 143, "Not a hare out of place!");
    draw_figure(app, 3, "Best time", game->round.record ? "A new record!" : best_text(game).text);
    draw_fade_in(app);
}

bool lose_load(DioApp *app, void *data, DioError *error) {
    dio_app_play(app, "sounds/lose.ogg", NULL);
    return show_level(app, data, OVERRUN, error);
}

void lose_update(DioApp *app, void *data) {
    if (!update_result(app, data))
        return;
    dio_menu_begin(app, NULL);
    if (dio_menu_button(app, "Try again"))
        dio_app_switch(app, "play");
    offer_title(app);
}

void lose_draw(DioApp *app, void *data) {
    const Game *game = dio_app_data(app);
    draw_result(app, data, "Overrun!", PINK);
    for (int i = -1; i <= 1; i++) {
        float hop = fabsf(dio_sin(300 * dio_app_state_seconds(app) + 60 * (float)i));
        draw_picture(app, "art/face.png", COLUMN + 36 * i, 118 - (int)(7 * hop), 2);
    }
    DioTextStyle style = lettering(app, 10, PINK);
    dio_draw_text(dio_app_canvas(app), &style, COLUMN, 143, "Hearts mean a birth is near.");
    draw_figure(app, 3, "Best time", best_text(game).text);
    draw_fade_in(app);
}
