#include "look.h"

#include <stdio.h>

void style_menus(DioApp *app) {
    DioMenuStyle *style = dio_menu_style(app);
    style->text = CREAM;
    style->accent = GOLD;
    style->panel = PANEL;
    style->backdrop = DIO_RGBA(0x2b, 0x1b, 0x3d, 120);
    style->width = 340;
    style->move_sound = "sounds/move.ogg";
    style->choose_sound = "sounds/choose.ogg";
}

int small_text(const DioApp *app) {
    return DIO_PIXEL_FONT_SIZE * (dio_input_text_scale(app) > 1 ? 2 : 1);
}

DioTextStyle lettering(DioApp *app, int size, DioColor color) {
    DioTextStyle style = dio_text_style(dio_app_font(app, NULL, NULL), size);
    style.color = color;
    style.outline = INK;
    style.align = DIO_ALIGN_CENTER;
    style.anchor = DIO_ANCHOR_MIDDLE;
    return style;
}

void draw_heading(DioApp *app, DioTextStyle style, int x, int y, const char *text) {
    int weight = style.size / 20;
    style.edge = weight + 1;
    // The outlines of all the copies go first, so that none cuts into another's face.
    for (int pass = 0; pass < 2; pass++, style.outline = 0)
        for (int i = 0; i < 4; i++)
            dio_draw_text(dio_app_canvas(app), &style, x - i % 2 * weight, y - i / 2 * weight,
                          text);
}

void draw_panel(DioApp *app, DioRect area) {
    static const int insets[] = {4, 2, 1, 1}; // of the rows that round a corner
    const DioImage *canvas = dio_app_canvas(app);
    for (int row = 0; row < area.height; row++) {
        int from_edge = row < area.height / 2 ? row : area.height - 1 - row;
        int inset = from_edge < 4 ? insets[from_edge] : 0;
        dio_draw_rect(canvas, (DioRect){area.x + inset, area.y + row, area.width - 2 * inset, 1},
                      PANEL);
    }
}

void draw_picture(DioApp *app, const char *path, int x, int y, float scale) {
    const DioTexture *texture = dio_app_texture(app, path, NULL);
    if (!texture)
        return;
    const DioImage *image = dio_texture_image(texture);
    int width = (int)((float)image->width * scale), height = (int)((float)image->height * scale);
    DioBlit blit = dio_blit(image, (DioRect){x - width / 2, y - height / 2, width, height});
    dio_draw_blit(dio_app_canvas(app), &blit);
}

void draw_stars(DioApp *app, int x, int y, float earned, float scale) {
    for (int i = 0; i < MOST_STARS; i++) {
        int place = x + (i - 1) * (int)(17 * scale);
        draw_picture(app, "art/no_star.png", place, y, scale);
        draw_picture(app, "art/star.png", place, y,
                     scale * dio_ease(DIO_EASE_BACK, earned - (float)i));
    }
}

void draw_fade_in(DioApp *app) {
    float dark = 1 - dio_app_state_seconds(app) / 0.3f;
    if (dark > 0 && !dio_app_overlay(app))
        dio_draw_fade(dio_app_frame(app), INK, 0.8f * dark);
}

TimeText time_text(float seconds) {
    TimeText time;
    int tenths = (int)(seconds * 10);
    snprintf(time.text, sizeof time.text, "%d:%02d.%d", tenths / 600, tenths / 10 % 60,
             tenths % 10);
    return time;
}

TimeText best_text(float seconds) {
    return seconds > 0 ? time_text(seconds) : (TimeText){"none"};
}
