// The title: continue, or begin.
#include "rooms.h"

enum { COLUMN = 124 }; // the middle of the words, in pixels

bool title_load(DioApp *app, void *data, DioError *error) {
    Title *title = data;
    Rooms *rooms = dio_app_data(app);
    dio_store_destroy(rooms->save);
    rooms->save = dio_store_load(app, SAVE_NAME, SAVE_VERSION, NULL);
    DioMenuStyle *style = dio_menu_style(app);
    style->width = 130;
    style->center = (DioVec2){(float)COLUMN / (float)dio_app_area(app).width, 0.66f};
    dio_app_play_music(app, "sounds/exchange.ogg");
    return (title->logo = dio_app_texture(app, "title.png", error));
}

static void begin(DioApp *app) {
    Rooms *rooms = dio_app_data(app);
    dio_store_destroy(rooms->save);
    rooms->save = NULL;
    dio_app_switch(app, "play");
}

void title_update(DioApp *app, void *data) {
    Title *title = data;
    Rooms *rooms = dio_app_data(app);
    bool saved = dio_store_count(rooms->save) > 0;
    backdrop_update(app, &title->backdrop, 4); // the last two are a surprise
    dio_menu_begin(app, NULL);
    if (saved && dio_menu_button(app, "Continue"))
        dio_app_switch(app, "play");
    if (dio_menu_button(app, "New game")) {
        if (saved)
            dio_app_open(app, "erase");
        else
            begin(app);
    }
    if (dio_menu_button(app, "Settings"))
        dio_app_open(app, "settings");
    if (dio_menu_button(app, "Quit"))
        dio_app_quit(app);
    dio_menu_end(app);
}

void erase_update(DioApp *app, void *data) {
    (void)data;
    dio_menu_begin(app, "Begin again?");
    bool keep = dio_menu_button(app, "No, keep my game");
    if (dio_menu_button(app, "Yes, erase it"))
        begin(app);
    if (dio_menu_end(app) || keep)
        dio_app_close(app);
}

void title_draw(DioApp *app, void *data) {
    const Title *title = data;
    backdrop_draw(app, &title->backdrop);
    const DioImage *canvas = dio_app_canvas(app), *logo = dio_texture_image(title->logo);
    dio_draw_image(canvas, logo, COLUMN - logo->width / 2, 22);
    DioTextStyle text = dio_text_style(dio_app_font(app, NULL, NULL), DIO_PIXEL_FONT_SIZE);
    text.align = DIO_ALIGN_CENTER;
    text.color = PAPER;
    text.outline = INK;
    dio_draw_text(canvas, &text, COLUMN, 128, "Your call is important to us.");
    text.color = DIO_RGB(168, 184, 216);
    dio_draw_text(canvas, &text, COLUMN, 320,
                  "Click to walk, look and use.\nDrag to turn the room.");
}
