#include "screens.h"

#include "look.h"

#include <stdio.h>

// A result's menu waits this long, so that a last throw does not choose from it.
static const float result_seconds = 0.8f;
static const float star_seconds = 0.35f; // for each to pop up
enum { COLUMN = 160 };                   // the middle of the words, clear of the scene's

// ---- The level behind a menu

static Field *shown_field(DioApp *app, Screen *screen) {
    return &screen->fields[((Game *)dio_app_data(app))->level];
}

// Somewhere on the ground before the camera, toward the side that the words leave free.
static DioVec3 spot_in_view(const Field *field, float farthest) {
    const Level *level = field->level;
    DioVec3 spot = dio_ahead(level->viewpoint, level->view_angle + field_random(field, -36, 24),
                             field_random(field, 1.6f, farthest));
    spot.z = field->ground;
    return spot;
}

// Adds about `extras` bunnies where the camera sees them.
static bool show_level(DioApp *app, Screen *screen, int extras, DioError *error) {
    const Level *level = &levels[((Game *)dio_app_data(app))->level];
    Field *field = shown_field(app, screen);
    dio_mixer_set_listener(dio_app_mixer(app), level->viewpoint, level->view_angle);
    for (Field *other = screen->fields; other < screen->fields + LEVEL_COUNT; other++)
        if (other->scene)
            dio_app_freeze(app, other->scene, other != field);
    if (field->scene)
        return true;
    if (!field_load(app, field, level, error))
        return false;
    dio_object_remove(field->world, dio_level_player(field->map)->sprite);
    for (int i = 0; i < extras; i++) {
        DioVec3 spot = spot_in_view(field, 4 + (float)extras / 20);
        if (dio_world_ground(field->world, spot) == spot.z &&
            dio_scene_fits(field->scene, spot, 0.22f, 0.5f, NULL))
            bunny_add(field, spot);
    }
    DioMenuStyle *menu = dio_menu_style(app);
    menu->width = 190;
    menu->center = (DioVec2){(float)COLUMN / WIDTH, 0.76f};
    return true;
}

static void draw_level(DioApp *app, Screen *screen) {
    const Field *field = shown_field(app, screen);
    float seconds = field_seconds(field) + DIO_STEP * dio_app_blend(app);
    float sway = dio_sin(12 * seconds);
    DioCamera camera = dio_camera_first(
        dio_ahead(field->level->viewpoint, field->level->view_angle - 90, 0.4f * sway),
        field->level->view_angle + 5 * sway);
    camera.fov = 75;
    dio_app_draw_world(app, field->world, &camera);
}

// ---- Title

enum { TITLE_BUNNIES = 12 };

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
    if (dio_menu_choice(app, NULL, &game->level, names, LEVEL_COUNT))
        show_level(app, data, TITLE_BUNNIES, NULL);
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
    draw_picture(app, "art/logo.png", COLUMN, 84 + (int)(3 * dio_sin(120 * seconds)), 1);
    DioTextStyle style = lettering(app, 10, CREAM);
    dio_draw_text(canvas, &style, COLUMN, 154, "They are sweet. They are soft. They multiply.");

    draw_panel(app, (DioRect){COLUMN - 95, 201, 190, 25});
    draw_stars(app, COLUMN - 58, 213, (float)stars_earned(&levels[game->level], best), 1);
    style.align = DIO_ALIGN_RIGHT;
    dio_draw_textf(canvas, &style, COLUMN + 81, 214, "Best time  %s",
                   best > 0 ? time_text(best).text : "-:--.-");
}

// ---- Win and lose

// The end of both menus.
static void offer_title(DioApp *app) {
    bool leave = dio_menu_button(app, "Back to the title");
    if (dio_menu_end(app) || leave)
        dio_app_switch(app, "title");
}

static void draw_figure(DioApp *app, int row, const char *label, const char *value) {
    DioTextStyle style = lettering(app, 10, LILAC);
    style.align = DIO_ALIGN_LEFT;
    dio_draw_text(dio_app_canvas(app), &style, COLUMN - 81, 162 + 15 * row, label);
    style.align = DIO_ALIGN_RIGHT;
    style.color = CREAM;
    dio_draw_text(dio_app_canvas(app), &style, COLUMN + 81, 162 + 15 * row, value);
}

// All but the emblem, which goes at y 118, and the last row of figures.
static void draw_result(DioApp *app, Screen *screen, const char *heading, DioColor color) {
    const Round *round = &((Game *)dio_app_data(app))->round;
    draw_level(app, screen);
    DioTextStyle style = lettering(app, 40, color);
    dio_draw_text(dio_app_canvas(app), &style, COLUMN,
                  (int)(52 * dio_ease(DIO_EASE_BOUNCE, 1.5f * dio_app_state_seconds(app))),
                  heading);
    draw_panel(app, (DioRect){COLUMN - 95, 90, 190, 132});
    char text[32];
    draw_figure(app, 0, "Time", time_text(round_seconds(round)).text);
    snprintf(text, sizeof text, "%d with %d balls", round->hits, round->throws);
    draw_figure(app, 1, "Caught", text);
    snprintf(text, sizeof text, "%d", round->births);
    draw_figure(app, 2, "Born", text);
}

static void celebrate(DioScene *scene, void *field) {
    (void)scene;
    DioVec3 spot = spot_in_view(field, 6);
    spot.z += field_random(field, 0.8f, 1.5f);
    effect_confetti(field, spot, 48);
}

bool win_load(DioApp *app, void *data, DioError *error) {
    Screen *screen = data;
    screen->record = records_enter(app, dio_app_data(app));
    dio_app_play(app, "sounds/win.ogg", NULL);
    if (!show_level(app, screen, 0, error))
        return false;
    Field *field = shown_field(app, screen);
    for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));)
        dio_entity_remove(e);
    dio_timer_every(field->scene, 0.2f, celebrate, field);
    return true;
}

void win_update(DioApp *app, void *data) {
    (void)data;
    Game *game = dio_app_data(app);
    if (dio_app_state_seconds(app) < result_seconds)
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
    draw_figure(app, 3, "Best time",
                screen->record ? "A new record!" : time_text(game->best[game->level]).text);
    draw_fade_in(app);
}

bool lose_load(DioApp *app, void *data, DioError *error) {
    dio_app_play(app, "sounds/lose.ogg", NULL);
    return show_level(app, data, OVERRUN, error);
}

void lose_update(DioApp *app, void *data) {
    (void)data;
    if (dio_app_state_seconds(app) < result_seconds)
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
    float best = game->best[game->level];
    draw_figure(app, 3, "Best time", best > 0 ? time_text(best).text : "-:--.-");
    draw_fade_in(app);
}

// ---- Pause

void pause_update(DioApp *app, void *data) {
    (void)data;
    dio_menu_style(app)->width = 190;
    dio_menu_begin(app, "Paused");
    bool resume = dio_menu_button(app, "Resume");
    if (dio_menu_button(app, "Start again"))
        dio_app_switch(app, "play");
    if (dio_menu_button(app, "Settings"))
        dio_app_open(app, "settings");
    if (dio_menu_button(app, "Back to the title"))
        dio_app_switch(app, "title");
    if (dio_menu_end(app) || resume || dio_action_pressed(app, "pause"))
        dio_app_close(app);
}
