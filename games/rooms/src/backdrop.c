// The room on its own, turning and warping from year to year.
#include "rooms.h"

static const char *const levels[] = {"levels/lab",   "levels/street", "levels/arcade",
                                     "levels/crypt", "levels/garden", "levels/exchange"};

bool backdrop_update(DioApp *app, Backdrop *backdrop, int years) {
    bool arrives = !backdrop->level || ++backdrop->steps % BACKDROP_VISIT == 0;
    if (arrives) {
        const char *name = levels[backdrop->steps / BACKDROP_VISIT % years];
        dio_app_free(app, backdrop->level);
        if (!(backdrop->level = dio_app_level(app, name, NULL)))
            return false;
    }
    dio_world_advance(dio_level_world(backdrop->level), DIO_STEP);
    return arrives;
}

void backdrop_draw(DioApp *app, const Backdrop *backdrop) {
    const float degrees_a_step = 0.12f, lead = 20; // it turns through its best side
    const float aside = 1.5f;                      // units, to leave the left for words
    DioRect area = dio_app_area(app);
    DioCamera camera = dio_level_camera(backdrop->level, DIO_VIEW_ROOM, area.width, area.height);
    float blend = dio_app_blend(app);
    camera.angle += ((float)(backdrop->steps % BACKDROP_VISIT) + blend) * degrees_a_step - lead;
    int warping = (backdrop->steps + HALF_WARP) % BACKDROP_VISIT;
    if (backdrop->steps > HALF_WARP && warping < 2 * HALF_WARP)
        camera.warp = dio_warp(((float)warping + blend) / (2 * HALF_WARP));
    DioVec2 right = dio_right(camera.angle);
    camera.position.x -= right.x * aside;
    camera.position.y -= right.y * aside;
    dio_app_draw_world(app, dio_level_world(backdrop->level), &camera);
    if (camera.warp.rise < 1) // so that one sky does not cut to the next
        dio_draw_fade(dio_app_frame(app), INK, 1 - camera.warp.rise);
}

DioTextStyle lettering(DioApp *app, DioColor color) {
    int size = DIO_PIXEL_FONT_SIZE * (dio_input_text_scale(app) > 1 ? 2 : 1);
    DioTextStyle text = dio_text_style(dio_app_font(app, NULL, NULL), size);
    text.align = DIO_ALIGN_CENTER;
    text.color = color;
    text.outline = INK;
    return text;
}

void fade_in(DioApp *app, float seconds) {
    float dark = 1 - dio_app_state_seconds(app) / seconds;
    if (dark > 0)
        dio_draw_fade(dio_app_frame(app), INK, dark);
}
