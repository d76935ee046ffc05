// The overlays "save" and "load": a card for each ready-made slot, with its picture and its time.
#include "app/app.h"
#include "app/panel/panel.h"
#include "base/color.h"
#include "base/maths.h"
#include "render/draw/scale.h"

#include <diorama/draw.h>
#include <diorama/text.h>

#include <stdio.h>
#include <time.h>

enum { BACK = READY_SLOTS };

const DioField dio_slots_fields[] = {DIO_UNSAVED(SlotsScreen, cards),
                                     DIO_FIELD_IN(SlotsScreen, selected, 0, BACK),
                                     DIO_FIELDS(SlotsScreen, asking),
                                     {0}};

static bool is_saving(const DioApp *app) {
    return strcmp(app->layers[app->current].state->name, "save") == 0;
}

// Saving starts at a free slot, and loading at the one that has been played longest.
bool dio_slots_load(DioApp *app, void *data, DioError *error) {
    (void)error;
    SlotsScreen *screen = data;
    screen->selected = is_saving(app) ? 1 : BACK;
    for (int i = READY_SLOTS - 1; i >= 0; i--) {
        DioStore *store =
            dio_store_load(app, dio_slot_store_name(dio_ready_slots[i]).text, SLOT_VERSION, NULL);
        SlotCard *card = &screen->cards[i];
        *card = (SlotCard){dio_slot_is_used(store), dio_slot_picture(store), dio_slot_date(store),
                           dio_slot_seconds(store), !store};
        dio_store_destroy(store);
        // Not by date, which a replay's own saves lack.
        if (is_saving(app)
                ? !card->used && i > 0
                : card->used && (screen->selected == BACK ||
                                 card->seconds > screen->cards[screen->selected].seconds))
            screen->selected = i;
    }
    return true;
}

void dio_slots_unload(DioApp *app, void *data) {
    (void)app;
    SlotsScreen *screen = data;
    for (int i = 0; i < READY_SLOTS; i++)
        dio_image_destroy(screen->cards[i].picture);
}

// ---- Layout. It depends on no font, so that a click replays the same everywhere.

typedef struct SlotsLayout {
    int size, margin, columns;
    DioRect panel;
    DioRect areas[BACK + 1];
} SlotsLayout;

static SlotsLayout lay_out(DioApp *app) {
    DioRect frame = dio_app_area(app);
    int size = dio_app_panel_style(app).size, margin = max_i(frame.height / 60, 2);
    int columns = frame.width >= frame.height ? 3 : 2, rows = READY_SLOTS / columns;
    int heading = max_i(size * 22 / 10, dio_input_target_size(app)), caption = size * 14 / 10;
    int wide = (frame.width - (columns + 3) * margin) / columns;
    int tall = (frame.height - heading - (rows + 4) * margin) / rows - caption;
    int width = max_i(min_i(wide, tall * frame.width / frame.height), 1);
    int height = width * frame.height / frame.width + caption;
    DioRect panel = {0, 0, columns * (width + margin) + margin,
                     heading + rows * (height + margin) + 2 * margin};
    panel.x = (frame.width - panel.width) / 2;
    panel.y = (frame.height - panel.height) / 2;
    SlotsLayout layout = {size, margin, columns, panel, {{0}}};
    for (int i = 0; i < READY_SLOTS; i++)
        layout.areas[i] = (DioRect){
            panel.x + margin + i % columns * (width + margin),
            panel.y + heading + 2 * margin + i / columns * (height + margin), width, height};
    int back = min_i(max_i(8 * size, width / 2), width);
    layout.areas[BACK] =
        (DioRect){panel.x + panel.width - margin - back, panel.y + margin, back, heading};
    return layout;
}

// ---- Updating

static int pressed(const DioApp *app, MenuWay way) {
    return dio_menu_goes(&(MenuInput){.input = &app->input}, way);
}

// The way back is a row of its own, between the last and the first.
static int moved(const DioApp *app, int selected, int columns) {
    int across = pressed(app, MENU_RIGHT) - pressed(app, MENU_LEFT);
    int down = pressed(app, MENU_DOWN) - pressed(app, MENU_UP);
    if (selected == BACK)
        return down + across > 0 ? 0 : down + across < 0 ? READY_SLOTS - 1 : BACK;
    int next = selected + across + down * columns;
    return next < 0 || next >= READY_SLOTS ? BACK : next;
}

static void act(DioApp *app, const SlotsScreen *screen) {
    (is_saving(app) ? dio_app_save : dio_app_load)(app, dio_ready_slots[screen->selected]);
    dio_app_close(app);
}

static void update_question(DioApp *app, SlotsScreen *screen) {
    dio_menu_begin(app, is_saving(app) ? DIO_TEXT("Save game") : DIO_TEXT("Load game"));
    dio_menu_text(app, is_saving(app) ? DIO_TEXT("The game that is saved there will be lost.")
                                      : DIO_TEXT("Progress that is not saved will be lost."));
    bool no = dio_menu_button(app, "No");
    if (dio_menu_button(app, "Yes") && screen->selected != BACK)
        act(app, screen);
    screen->asking = !(dio_menu_end(app) || no);
}

static void play_sound(DioApp *app, const char *path) {
    DioPlayOptions options = dio_play_options();
    options.group = DIO_GROUP_INTERFACE;
    dio_app_play(app, path, &options);
}

void dio_slots_update(DioApp *app, void *data) {
    SlotsScreen *screen = data;
    if (screen->asking) {
        update_question(app, screen);
        return;
    }
    SlotsLayout layout = lay_out(app);
    DioPointer pointer = dio_input_pointer(app);
    bool click = dio_control_pressed(app, DIO_MOUSE_LEFT),
         chosen = dio_action_pressed(app, "accept");
    int before = screen->selected;
    screen->selected = moved(app, before, layout.columns);
    for (int i = 0; i <= BACK && pointer.inside && (click || pointer.dx || pointer.dy); i++)
        if (rect_has(layout.areas[i], pointer.x, pointer.y)) {
            screen->selected = i;
            chosen |= click;
        }
    if (chosen || screen->selected != before)
        play_sound(app,
                   chosen ? dio_menu_style(app)->choose_sound : dio_menu_style(app)->move_sound);
    if (dio_action_pressed(app, "cancel") || (chosen && screen->selected == BACK)) {
        dio_app_close(app);
    } else if (chosen) {
        bool used = screen->cards[screen->selected].used;
        screen->asking =
            used && (is_saving(app) || (app->layers[1].state->saves && has_unsaved_progress(app)));
        app->layers[app->current].menu.selected = 0;
        if (screen->asking)
            update_question(app, screen);
        else if (used || is_saving(app))
            act(app, screen);
    }
}

// ---- Drawing

typedef struct SlotTime {
    char text[64];
} SlotTime;

// The date, or where there is none, the time played. `brief` leaves out the year.
static SlotTime caption_of(const SlotCard *card, bool brief) {
    SlotTime caption = {""};
    time_t date = card->date > 0 && card->date < 1e11 ? (time_t)card->date : 0;
    const struct tm *local = date ? localtime(&date) : NULL;
    int seconds = floor_i(max_f((float)card->seconds, 0));
    if (!local || !strftime(caption.text, sizeof caption.text,
                            brief ? "%m-%d %H:%M" : "%Y-%m-%d %H:%M", local))
        (void)snprintf(caption.text, sizeof caption.text, "%d:%02d:%02d", seconds / 3600,
                       seconds / 60 % 60, seconds % 60);
    return caption;
}

// In the middle of an area, and smaller if it is too wide for that.
static void draw_label(const DioImage *canvas, DioTextStyle style, DioRect area, const char *text) {
    while (style.size > DIO_PIXEL_FONT_SIZE && dio_text_measure(&style, text).width > area.width)
        style.size = max_i(style.size - DIO_PIXEL_FONT_SIZE, DIO_PIXEL_FONT_SIZE);
    DioImage within = dio_image_crop(canvas, area);
    style.align = DIO_ALIGN_CENTER;
    style.anchor = DIO_ANCHOR_MIDDLE;
    dio_draw_text(&within, &style, area.width / 2, area.height / 2, text);
}

static void draw_card(DioApp *app, const SlotsScreen *screen, const SlotsLayout *layout,
                      int index) {
    const DioImage *canvas = dio_app_canvas(app);
    const DioMenuStyle *look = dio_menu_style(app);
    const SlotCard *card = &screen->cards[index];
    DioRect area = layout->areas[index], picture = area;
    picture.height -= layout->size * 14 / 10;
    DioRect below = {area.x, area.y + picture.height, area.width, area.height - picture.height};
    DioTextStyle style = dio_text_style(look->font, layout->size);
    style.color = index == screen->selected ? look->accent : look->text;
    dio_draw_rect(canvas, area, color_with_alpha(look->text, 24));
    DioImage place = dio_image_crop(canvas, picture);
    if (card->picture && place.width > 0 && place.height > 0)
        dio_copy_scaled(&place, card->picture);
    SlotTime time = caption_of(card, false);
    if (dio_text_measure(&style, time.text).width > area.width)
        time = caption_of(card, true);
    const char *caption = card->used ? time.text : dio_translate(app, "Empty");
    if (card->unreadable)
        // TRANSLATORS: a slot whose saved game is damaged
        caption = dio_translate(app, "Unreadable");
    draw_label(canvas, style, below, caption);

    // TRANSLATORS: the slot that F5 saves to
    const char *name = index ? dio_ready_slots[index] : dio_translate(app, "Quick save");
    DioRect tag = {area.x, area.y,
                   min_i(dio_text_measure(&style, name).width + layout->size, area.width),
                   below.height};
    dio_draw_rect(canvas, tag, color_with_alpha(look->panel, 230));
    draw_label(canvas, style, tag, name);
}

void dio_slots_draw(DioApp *app, void *data) {
    const SlotsScreen *screen = data;
    if (app->current != app->top)
        return;
    const DioImage *canvas = dio_app_canvas(app);
    DioMenuStyle look = *dio_menu_style(app);
    SlotsLayout layout = lay_out(app);
    int unit = max_i(layout.margin / 3, 1);
    if (!screen->asking)
        dio_draw_rect(canvas, dio_app_area(app), look.backdrop);
    look.panel = color_with_alpha(look.panel, 255);
    dio_draw_panel(canvas, layout.panel, max_i(layout.size / 20, 1), &look);
    DioRect chosen = layout.areas[screen->selected], back = layout.areas[BACK];
    dio_draw_rounded(canvas, rect_grown(chosen, unit), unit, look.accent);
    dio_draw_rect(canvas, chosen, look.panel);
    for (int i = 0; i < READY_SLOTS; i++)
        draw_card(app, screen, &layout, i);

    DioTextStyle style = dio_text_style(look.font, layout.size);
    style.color = screen->selected == BACK ? look.accent : look.text;
    dio_draw_rect(canvas, back, color_with_alpha(look.text, 24));
    draw_label(canvas, style, back, dio_translate(app, "Back"));
    style.size = max_i(2 * look.size, layout.size);
    style.color = look.accent;
    const char *title =
        is_saving(app) ? dio_translate(app, "Save game") : dio_translate(app, "Load game");
    DioRect heading = {layout.areas[0].x, back.y, back.x - layout.areas[0].x, back.height};
    heading.width = min_i(heading.width, dio_text_measure(&style, title).width + 2 * layout.margin);
    draw_label(canvas, style, heading, title);
}
