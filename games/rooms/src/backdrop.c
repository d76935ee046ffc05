// The room on its own, turning and warping from year to year.
#include "rooms.h"

enum { HALF_WARP = DIO_STEP_RATE }; // steps

static const char *const levels[] = {"levels/lab",   "levels/street", "levels/arcade",
                                     "levels/crypt", "levels/garden", "levels/exchange"};

void backdrop_update(DioApp *app, Backdrop *backdrop, int years) {
    backdrop->steps++;
    backdrop->level = dio_app_level(app, levels[backdrop->steps / BACKDROP_VISIT % years], NULL);
    if (backdrop->level)
        dio_world_advance(dio_level_world(backdrop->level), DIO_STEP);
}

void backdrop_draw(DioApp *app, const Backdrop *backdrop) {
    const float degrees_a_step = 0.12f, aside = 1.5f; // units, to leave the left for words
    DioRect area = dio_app_area(app);
    DioCamera camera = dio_level_camera(backdrop->level, DIO_VIEW_ROOM, area.width, area.height);
    float blend = dio_app_blend(app);
    camera.angle += ((float)backdrop->steps + blend) * degrees_a_step;
    int warping = (backdrop->steps + HALF_WARP) % BACKDROP_VISIT;
    if (backdrop->steps > HALF_WARP && warping < 2 * HALF_WARP)
        camera.warp = dio_warp(((float)warping + blend) / (2 * HALF_WARP));
    DioVec2 right = dio_right(camera.angle);
    camera.position.x -= right.x * aside;
    camera.position.y -= right.y * aside;
    dio_app_draw_world(app, dio_level_world(backdrop->level), &camera);
}

void fade_in(DioApp *app, float seconds) {
    float dark = 1 - dio_app_state_seconds(app) / seconds;
    if (dark > 0)
        dio_draw_fade(dio_app_frame(app), INK, dark);
}
