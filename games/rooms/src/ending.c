// The ending: a last look at each year, as Ida has left it, and then the credits.
#include "rooms.h"

#include <string.h>

enum { COLUMN = 106, YEARS = 6 };

// Steps. Tapping cannot turn a page before it has been read, nor leave the last one at once.
enum { READING_TIME = 3 * DIO_STEP_RATE, LAST_PAGE = YEARS * BACKDROP_VISIT };

static const struct {
    const char *year, *text;
} epilogues[YEARS] = {
    {DIO_TEXT("Tonight"),
     DIO_TEXT("Ida got home at ten past midnight, and had Wednesday directly afterwards.")},
    {"1931",
     DIO_TEXT(
         "Alf backed every winner on the 4th of November, and bought a roof. He misses the rain.")},
    {"1986",
     DIO_TEXT(
         "Dex scored 100,000, went outside, and found it overrated. The thesis is still in use.")},
    {"1349", DIO_TEXT("The queue moved. The physician said that it was probably nothing.")},
    {"2999", DIO_TEXT("Trowel has started on a second tree. Gerald found the fourpence.")},
    {DIO_TEXT("The Exchange"),
     DIO_TEXT("The Professor was put through to a survey about his call.\n\nHe is holding.")},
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

// A click or "accept" warps on to the next year, and "cancel" to the last page.
static void hurry(DioApp *app, Backdrop *backdrop) {
    int shown = backdrop->steps % BACKDROP_VISIT, leaving = BACKDROP_VISIT - HALF_WARP;
    bool pressed = dio_action_pressed(app, "accept") || dio_action_pressed(app, "click");
    if (dio_action_pressed(app, "cancel") && backdrop->steps < LAST_PAGE - HALF_WARP)
        backdrop->steps = LAST_PAGE - HALF_WARP;
    else if (pressed && shown >= READING_TIME && shown < leaving)
        backdrop->steps += leaving - shown;
}

void ending_update(DioApp *app, void *data) {
    Backdrop *backdrop = data;
    if (backdrop_update(app, backdrop, YEARS))
        show_changes(dio_level_world(backdrop->level));
    if (has_player(app) && backdrop->steps < LAST_PAGE)
        hurry(app, backdrop);
    if (has_player(app) && backdrop->steps < LAST_PAGE + READING_TIME)
        return;
    DioMenuStyle *style = dio_menu_style(app);
    style->width = 130;
    style->center =
        (DioVec2){has_player(app) ? 0.5f : (float)COLUMN / (float)dio_app_area(app).width, 0.88f};
    dio_menu_begin(app, NULL);
    bool leave = dio_menu_button(app, "Hang up");
    if (dio_menu_end(app) || leave)
        dio_app_switch(app, "title");
}

// The year, what became of it, and a dot for each page.
static void draw_epilogue(DioApp *app, int page, int steps) {
    const DioImage *canvas = dio_app_canvas(app);
    DioTextStyle text = lettering(app, PAPER), heading = lettering(app, GOLD);
    bool large = text.size > DIO_PIXEL_FONT_SIZE;
    int x = large ? COLUMN - 8 : COLUMN, y = 40; // clear of the room
    heading.size = text.size + DIO_PIXEL_FONT_SIZE;
    y += dio_draw_text(canvas, &heading, x, y, dio_translate(app, epilogues[page].year)).height + 8;
    text.wrap_width = large ? 184 : 160;
    text.reveal = steps;
    dio_draw_text(canvas, &text, x, y, dio_translate(app, epilogues[page].text));
    for (int i = 0; i <= YEARS; i++) {
        DioVec2 dot = {(float)(x + 7 * (2 * i - YEARS)), (float)canvas->height - 16};
        dio_draw_circle(canvas, dot, i == page ? 4 : 2, i <= page ? GOLD : MIST);
    }
}

static void draw_credits(DioApp *app) {
    dio_draw_fade(dio_app_frame(app), INK, 0.8f);
    const DioImage *canvas = dio_app_canvas(app);
    DioTextStyle text = lettering(app, MIST), heading = lettering(app, GOLD);
    int x = canvas->width / 2;
    heading.size = 6 * DIO_PIXEL_FONT_SIZE;
    dio_draw_text(canvas, &heading, x, 36, dio_translate(app, "The End"));
    heading.size = 2 * DIO_PIXEL_FONT_SIZE;
    heading.color = PAPER;
    dio_draw_text(canvas, &heading, x, 116, dio_translate(app, "Thank you for holding."));
    text.anchor = DIO_ANCHOR_MIDDLE;
    dio_draw_text(
        canvas, &text, x, 214,
        dio_translate(app,
                      "The room view and the premise come from\n“one rooms”, by Aurel Bílý.\n\n"
                      "Made with Diorama."));
}

void ending_draw(DioApp *app, void *data) {
    const Backdrop *backdrop = data;
    backdrop_draw(app, backdrop);
    if (backdrop->steps < LAST_PAGE)
        draw_epilogue(app, backdrop->steps / BACKDROP_VISIT, backdrop->steps % BACKDROP_VISIT);
    else
        draw_credits(app);
    fade_in(app, 1.5f);
}
