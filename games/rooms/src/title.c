// The title: continue, or begin.
#include "rooms.h"

enum { COLUMN = 124 }; // the middle of the words, in pixels

static void load_save(DioApp *app, Rooms *rooms) {
    dio_store_destroy(rooms->save);
    rooms->save = dio_store_load(app, SAVE_NAME, SAVE_VERSION, NULL);
}

// Another copy of the game may have saved since. A file that cannot be read is not tried again, as
// the player has been told of it.
static bool has_save(DioApp *app, Rooms *rooms) {
    if (rooms->save)
        load_save(app, rooms);
    return dio_store_count(rooms->save) > 0;
}

bool title_load(DioApp *app, void *data, DioError *error) {
    Title *title = data;
    load_save(app, dio_app_data(app));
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
    backdrop_update(app, &title->backdrop, 4); // the last two are a surprise
    bool due = title->backdrop.steps % DIO_STEP_RATE == 0;
    bool saved = due ? has_save(app, rooms) : dio_store_count(rooms->save) > 0;
    DioMenuStyle *style = dio_menu_style(app);
    style->width = dio_input_text_scale(app) > 1 ? 100 : 130;
    style->center = (DioVec2){(float)COLUMN / (float)dio_app_area(app).width,
                              dio_input_text_scale(app) > 1 ? 0.69f : 0.66f};
    dio_menu_begin(app, NULL);
    if (saved && dio_menu_button(app, "Continue") && has_save(app, rooms))
        dio_app_switch(app, "play");
    if (dio_menu_button(app, "New game")) {
        if (has_save(app, rooms))
            dio_app_open(app, "erase");
        else
            begin(app);
    }
    if (dio_menu_button(app, "Settings"))
        dio_app_open(app, "settings");
    if (dio_input_device(app).can_quit && dio_menu_button(app, "Quit"))
        dio_app_quit(app);
    dio_menu_end(app);
    title->menu_top = dio_menu_area(app).y;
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
    if (dio_app_overlay(app))
        return;
    const DioImage *canvas = dio_app_canvas(app), *logo = dio_texture_image(title->logo);
    DioTextStyle text = lettering(app, PAPER);
    bool large = text.size > DIO_PIXEL_FONT_SIZE;
    int top = large ? 4 : 22;
    dio_draw_image(canvas, logo, COLUMN - logo->width / 2, top);
    const char *motto = dio_translate(app, large ? "Your call is\nimportant to us."
                                                 : "Your call is important to us.");
    top += 106;
    if (top + dio_text_measure(&text, motto).height <= title->menu_top)
        dio_draw_text(canvas, &text, COLUMN, top, motto);
    text.color = large ? PAPER : MIST;
    text.align = large ? DIO_ALIGN_RIGHT : DIO_ALIGN_CENTER;
    dio_draw_text(canvas, &text, large ? canvas->width - 8 : COLUMN, large ? 306 : 320,
                  dio_translate(app, dio_input_device(app).touch
                                         ? "Tap to walk, look and use.\nDrag to turn the room."
                                         : "Click to walk, look and use.\nDrag to turn the room."));
}
