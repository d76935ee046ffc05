// States, a menu, typed text, and a name that is remembered between runs.
#include <diorama/diorama.h>

#include <stdio.h>

typedef struct Game {
    char name[32];
} Game;

static bool start(DioApp *app, void *data, DioError *error) {
    Game *game = data;
    DioStore *store = dio_store_load(app, "player", 1, NULL);
    snprintf(game->name, sizeof game->name, "%s", dio_store_text(store, "name", "stranger"));
    dio_store_destroy(store);
    return true;
}

static void update_title(DioApp *app, void *data) {
    dio_menu_begin(app, "Hello");
    if (dio_menu_button(app, "Change name"))
        dio_app_switch(app, "name");
    if (dio_menu_button(app, "Settings"))
        dio_app_open(app, "settings");
    if (dio_input_device(app).can_quit && dio_menu_button(app, "Quit"))
        dio_app_quit(app);
    dio_menu_end(app);
}

static void update_name(DioApp *app, void *data) {
    Game *game = dio_app_data(app);
    dio_input_edit_text(app, game->name, sizeof game->name);
    if (!dio_control_pressed(app, DIO_KEY_ENTER))
        return;
    DioStore *store = dio_store_create(1, NULL);
    if (store && dio_store_set_text(store, "name", game->name))
        dio_store_save(app, "player", store, NULL);
    dio_store_destroy(store);
    dio_app_switch(app, "title");
}

static void draw(DioApp *app, void *data) {
    const Game *game = dio_app_data(app);
    const DioImage *canvas = dio_app_canvas(app);
    DioTextStyle style = dio_text_style(dio_app_font(app, NULL, NULL), 20);
    dio_draw_clear(canvas, DIO_RGB(46, 74, 98));
    dio_draw_textf(canvas, &style, 12, 12, "Your name: %s", game->name);
}

int main(int argc, char **argv) {
    DioField fields[] = {DIO_ARRAY(Game, name), {0}};
    DioState states[] = {{.name = "title", .update = update_title, .draw = draw, .still = true},
                         {.name = "name", .update = update_name, .draw = draw, .still = true},
                         {0}};
    DioGame game = {
        .name = "menu", .states = states, .size = sizeof(Game), .start = start, .fields = fields};
    return dio_run(&game, argc, argv);
}
