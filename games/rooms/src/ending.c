// The ending: a last look at each year, as Ida has left it.
#include "rooms.h"

#include <string.h>

enum { COLUMN = 106, YEARS = 6 };

static const char *const epilogues[YEARS] = {
    "Ida got home at ten past midnight, and had Wednesday directly afterwards.",
    "Alf backed every winner on the 4th of November, and bought a roof. He misses the rain.",
    "Dex scored 100,000, went outside, and found it overrated. The thesis is still in use.",
    "The queue moved. The physician said that it was probably nothing.",
    "Trowel has started on a second tree. Gerald found the fourpence.",
    "The Professor was put through to a survey about his call.\n\nHe is holding.",
};

// What the story has added to the levels.
static const char *const changes[] = {"tree", "meadow", "flowers", "odo", "parasol", "glow"};

bool ending_load(DioApp *app, void *data, DioError *error) {
    (void)data;
    (void)error;
    dio_app_play_music(app, "sounds/exchange.ogg");
    return true;
}

static void show_changes(DioWorld *world) {
    for (DioKind kind = DIO_KIND_SHAPE; kind <= DIO_KIND_LIGHT; kind++)
        for (int i = 0; i < dio_object_count(world, kind); i++) {
            DioId id = dio_object_at(world, kind, i);
            for (size_t j = 0; j < sizeof changes / sizeof *changes; j++)
                if (strcmp(dio_object_name(world, id), changes[j]) == 0)
                    dio_object_set_hidden(world, id, false);
            if (strcmp(dio_object_name(world, id), "neon") == 0)
                dio_sprite_play(world, id, "lit");
        }
    dio_object_set_hidden(world, dio_object_find(world, "ida"), true);
    dio_sprite_play(world, dio_object_find(world, "alf"), "wet");
    dio_sprite_play(world, dio_object_find(world, "trowel"), "glad");
    DioId angel = dio_object_find(world, "angel");
    dio_object_place(world, angel, dio_object_position(world, angel), 0);
}

void ending_update(DioApp *app, void *data) {
    Backdrop *backdrop = data;
    if (backdrop_update(app, backdrop, YEARS))
        show_changes(dio_level_world(backdrop->level));
    DioMenuStyle *style = dio_menu_style(app);
    style->width = 130;
    style->center = (DioVec2){(float)COLUMN / (float)dio_app_area(app).width, 0.88f};
    dio_menu_begin(app, NULL);
    bool leave = dio_menu_button(app, "Hang up");
    if (dio_menu_end(app) || leave)
        dio_app_switch(app, "title");
}

void ending_draw(DioApp *app, void *data) {
    const Backdrop *backdrop = data;
    backdrop_draw(app, backdrop);
    const DioImage *canvas = dio_app_canvas(app);
    DioTextStyle text = dio_text_style(dio_app_font(app, NULL, NULL), 3 * DIO_PIXEL_FONT_SIZE);
    text.align = DIO_ALIGN_CENTER;
    text.color = GOLD;
    text.outline = INK;
    dio_draw_text(canvas, &text, COLUMN, 30, "The End");
    text.size = DIO_PIXEL_FONT_SIZE;
    dio_draw_text(canvas, &text, COLUMN, 68, "Thank you for holding.");
    text.color = PAPER;
    text.wrap_width = 160;
    text.reveal = backdrop->steps % BACKDROP_VISIT;
    dio_draw_text(canvas, &text, COLUMN, 104, epilogues[backdrop->steps / BACKDROP_VISIT % YEARS]);
    fade_in(app, 1.5f);
}
