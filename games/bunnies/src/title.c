// The title: choose a level, and see its best time.
#include "look.h"
#include "screens.h"

enum { TITLE_BUNNIES = 11, LOGO_HEIGHT = 112 };

bool title_load(DioApp *app, void *data, DioError *error) {
    ((Screen *)data)->has_save = dio_app_has_save(app, NULL);
    dio_app_play_music(app, "music/title.ogg");
    return show_level(app, data, TITLE_BUNNIES, error);
}

void title_update(DioApp *app, void *data) {
    Screen *screen = data;
    Game *game = dio_app_data(app);
    const char *names[LEVEL_COUNT];
    for (int i = 0; i < LEVEL_COUNT; i++)
        names[i] = levels[i].name;
    Column column = column_of(app);
    begin_menu(app, screen, column.x, column.width);
    if (dio_menu_button(app, "Play"))
        dio_app_switch(app, "play");
    DioError error;
    if (dio_menu_choice(app, NULL, &game->level, names, LEVEL_COUNT) &&
        !show_level(app, screen, TITLE_BUNNIES, &error))
        dio_app_fail(app, &error);
    if (has_player(app) && screen->has_save && dio_menu_button(app, "Load game"))
        dio_app_open(app, "load");
    if (has_player(app) && dio_menu_button(app, "How to play"))
        dio_app_open(app, "help");
    if (dio_menu_button(app, "Settings"))
        dio_app_open(app, "settings");
    bool can_quit = dio_input_device(app).can_quit;
    bool quit = can_quit && dio_menu_button(app, "Quit");
    if ((dio_menu_end(app) || quit) && can_quit)
        dio_app_quit(app);
    screen->menu = dio_menu_area(app);
}

// From the menu upwards: the level's record, a motto if there is room, and the logo.
void title_draw(DioApp *app, void *data) {
    const Screen *screen = data;
    const Game *game = dio_app_data(app);
    draw_level(app, screen);
    if (dio_app_overlay(app))
        return;
    Column column = column_of(app);
    DioRect menu = screen->menu;
    int record = menu.y - 14, top = record - (column.wide ? 18 : 41);
    draw_panel(app, (DioRect){menu.x, top, menu.width, menu.y + menu.height - top});
    int bob = (int)(3 * dio_sin(120 * dio_app_state_seconds(app)));
    bool fits = top >= LOGO_HEIGHT; // or else it goes to the other side
    draw_picture(app, "art/logo.png", fits ? column.x : WIDTH - column.x,
                 (fits ? top : LOGO_HEIGHT) / 2 + 4 + bob, 1);
    if (!column.wide) {
        DioTextStyle motto = lettering(app, column.text, PINK);
        dio_draw_text(dio_app_canvas(app), &motto, column.x, top + 15,
                      "So sweet. So soft. So many.");
        draw_rule(app, column, record - 14);
    }
    float best = game->best[game->level];
    draw_stars(app, menu.x + 37, record, (float)stars_earned(&levels[game->level], best), 1);
    DioTextStyle style = lettering(app, column.text, CREAM);
    style.align = DIO_ALIGN_RIGHT;
    dio_draw_textf(dio_app_canvas(app), &style, menu.x + menu.width - 14, record + 1, "Best: %s",
                   best_text(best).text);
    draw_rule(app, column, menu.y);
}
