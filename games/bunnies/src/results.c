// What follows a round: a win, a loss, and after the last level the ending.
#include "look.h"
#include "screens.h"

#include <stdio.h>

// A result's menu waits this long, so that a last throw does not choose from it.
static const float result_seconds = 0.8f;
static const float jingle_seconds = 3;
static const float star_seconds = 0.35f; // for each to pop up

enum { PANEL_TOP = 90, EMBLEM_Y = 116 };

// ---- What they share

// The menu goes under the words, or beside them if they are wide. False until it is due.
static bool begin_result_menu(DioApp *app, Screen *screen, bool beside) {
    if (!screen->music && dio_app_state_seconds(app) >= jingle_seconds)
        screen->music = dio_app_play_music(app, "music/title.ogg");
    if (dio_app_state_seconds(app) < result_seconds)
        return false;
    Column column = column_of(app);
    int width = column.wide ? 270 : column.width;
    begin_menu(app, screen, beside ? WIDTH - 8 - width / 2 : column.x, width);
    return true;
}

static void end_result_menu(DioApp *app, Screen *screen) {
    bool leave = dio_menu_button(app, "Back to the title");
    if (dio_menu_end(app) || leave)
        dio_app_switch(app, "title");
    screen->menu = dio_menu_area(app);
}

static void draw_banner(DioApp *app, int x, int y, const char *heading, DioColor color) {
    float drop = dio_ease(DIO_EASE_BOUNCE, 1.5f * dio_app_state_seconds(app));
    draw_heading(app, lettering(app, 40, color), x, (int)((float)y * drop), heading);
}

// All but the emblem.
static void draw_result(DioApp *app, const Screen *screen, const char *heading, const char *remark,
                        DioColor color) {
    const Game *game = dio_app_data(app);
    const Round *round = &game->round;
    Column column = column_of(app);
    int pitch = column.text + 6, y = EMBLEM_Y + 17 + column.text;
    int rule = y + 5 * pitch + 9, bottom = column.wide ? rule : 314;
    if (!column.wide && screen->menu.y + screen->menu.height > bottom)
        bottom = screen->menu.y + screen->menu.height;
    draw_level(app, screen);
    draw_banner(app, column.x, 58, heading, color);
    draw_panel(app,
               (DioRect){column.x - column.width / 2, PANEL_TOP, column.width, bottom - PANEL_TOP});
    if (column.wide)
        draw_panel(app, screen->menu);
    else
        draw_rule(app, column, rule);
    DioTextStyle style = lettering(app, column.text, color);
    dio_draw_text(dio_app_canvas(app), &style, column.x, y, remark);
    char caught[32], born[16];
    snprintf(caught, sizeof caught, "%d with %d ball%s", round->hits, round->throws,
             round->throws == 1 ? "" : "s");
    snprintf(born, sizeof born, "%d", round->births);
    y += 7;
    draw_row(app, column, y + pitch, "Time", time_text(round_seconds(round)).text);
    draw_row(app, column, y + 2 * pitch, "Caught", caught);
    draw_row(app, column, y + 3 * pitch, "Born", born);
    draw_row(app, column, y + 4 * pitch, "Best time",
             round->record ? "A new record!" : best_text(game->best[game->level]).text);
}

static void celebrate(DioScene *scene, void *field) {
    (void)scene;
    DioSprite look = bunny_look(field);
    DioVec3 spot = spot_in_view(field, 6);
    effect_bubble(field, &look, spot, dio_angle_to(spot, ((Field *)field)->level->viewpoint));
    effect_dust(field, spot, 5);
}

// ---- A win

bool win_load(DioApp *app, void *data, DioError *error) {
    Screen *screen = data;
    dio_app_play(app, "sounds/win.ogg", NULL);
    if (!show_level(app, screen, 0, error))
        return false;
    dio_timer_every(screen->field.scene, 0.45f, celebrate, &screen->field);
    return dio_timer_name(screen->field.scene, "celebrate", celebrate, &screen->field, error);
}

void win_update(DioApp *app, void *data) {
    Game *game = dio_app_data(app);
    if (!begin_result_menu(app, data, column_of(app).wide))
        return;
    bool last = game->level == LEVEL_COUNT - 1;
    if (!last && dio_menu_button(app, "Next level")) {
        game->level++;
        dio_app_switch(app, "play");
    }
    if (last && has_player(app) && dio_menu_button(app, "See the ending"))
        dio_app_switch(app, "ending");
    if (dio_menu_button(app, "Play again"))
        dio_app_switch(app, "play");
    end_result_menu(app, data);
}

void win_draw(DioApp *app, void *data) {
    const Game *game = dio_app_data(app);
    const Level *level = &levels[game->level];
    int stars = stars_earned(level, round_seconds(&game->round));
    char remark[64] = "Not a hare out of place!";
    if (stars > 0 && stars < MOST_STARS)
        snprintf(remark, sizeof remark, "Beat %s for another star",
                 time_text(level->star_seconds[stars - 1]).text);
    draw_result(app, data, "Cleared!", remark, GOLD);
    draw_stars(app, column_of(app).x, EMBLEM_Y,
               fminf(dio_app_state_seconds(app) / star_seconds - 1, (float)stars), 2);
    draw_fade_in(app);
}

// ---- A loss

bool lose_load(DioApp *app, void *data, DioError *error) {
    dio_app_play(app, "sounds/lose.ogg", NULL);
    return show_level(app, data, OVERRUN, error);
}

void lose_update(DioApp *app, void *data) {
    if (!begin_result_menu(app, data, column_of(app).wide))
        return;
    if (dio_menu_button(app, "Try again"))
        dio_app_switch(app, "play");
    end_result_menu(app, data);
}

void lose_draw(DioApp *app, void *data) {
    draw_result(app, data, "Overrun!", "Hearts mean a birth is near.", PINK);
    for (int i = -1; i <= 1; i++) {
        float hop = fabsf(dio_sin(300 * dio_app_state_seconds(app) + 60 * (float)i));
        draw_picture(app, "art/face.png", column_of(app).x + 36 * i, EMBLEM_Y + 2 - (int)(7 * hop),
                     2);
    }
    draw_fade_in(app);
}

// ---- The ending, in which two have been missed

static void court(DioScene *scene, void *field) {
    for (DioEntity *e = NULL; (e = dio_entity_next(scene, "bunny", e));)
        effect_hearts(field, e->position, 1);
}

static void throw_confetti(DioScene *scene, void *field) {
    (void)scene;
    DioVec3 spot = spot_in_view(field, 6);
    spot.z += 1.2f;
    effect_confetti(field, spot, 40);
}

bool ending_load(DioApp *app, void *data, DioError *error) {
    Screen *screen = data;
    Field *field = &screen->field;
    dio_app_play(app, "sounds/win.ogg", NULL);
    if (!show_level(app, screen, 0, error))
        return false;
    field->lure = dio_ahead(field->level->viewpoint, field->level->view_angle - 22, 3.9f);
    field->lure.z = field->ground;
    bunny_add(field, field->lure);
    bunny_add(field, dio_ahead(field->lure, field->level->view_angle - 90, 0.6f));
    dio_timer_every(field->scene, 0.7f, court, field);
    dio_timer_every(field->scene, 0.5f, throw_confetti, field);
    return dio_timer_name(field->scene, "court", court, field, error) &&
           dio_timer_name(field->scene, "confetti", throw_confetti, field, error);
}

void ending_update(DioApp *app, void *data) {
    if (!begin_result_menu(app, data, true))
        return;
    dio_menu_style(app)->center.y = 0.89f;
    end_result_menu(app, data);
}

// Returns the y below it.
static int draw_paragraph(DioApp *app, Column column, int y, DioColor color, const char *text) {
    DioTextStyle style = lettering(app, column.text, color);
    style.anchor = DIO_ANCHOR_TOP;
    style.wrap_width = column.width - 20;
    return y + dio_draw_text(dio_app_canvas(app), &style, column.x, y, text).height;
}

void ending_draw(DioApp *app, void *data) {
    const Screen *screen = data;
    const Game *game = dio_app_data(app);
    Column column = column_of(app);
    bool large = column.text > DIO_PIXEL_FONT_SIZE;
    column.width = large ? 346 : 230;
    column.x = large ? 8 + column.width / 2 : column.x;
    int top = large ? 56 : 104, pitch = column.text + 9;
    draw_level(app, screen);
    draw_banner(app, column.x, top - 28, "The End", GOLD);
    draw_panel(app, (DioRect){column.x - column.width / 2, top, column.width, large ? 292 : 172});
    draw_panel(app, screen->menu);
    int y = draw_paragraph(app, column, top + 10, CREAM,
                           "Every bunny has floated off into the sunset. Well, all but two.");
    draw_rule(app, column, y += 8);
    for (int i = 0; i < LEVEL_COUNT; i++, y += pitch) {
        int middle = y + 4 + pitch / 2;
        draw_row(app, column, middle, levels[i].name, best_text(game->best[i]).text);
        draw_stars(app, column.x + column.width / 2 - 44 - 4 * column.text, middle,
                   (float)stars_earned(&levels[i], game->best[i]), 1);
    }
    draw_rule(app, column, y += 8);
    y = draw_paragraph(app, column, y + 10, GOLD, "Thank you for playing!");
    draw_paragraph(app, column, y + 8, LILAC,
                   "After Ben Kucenski's game of the same name.\nMade with Diorama.");
    draw_fade_in(app);
}
