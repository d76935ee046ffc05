// The live level behind a menu, and the column of words before it.
#include "look.h"
#include "screens.h"

DioVec3 spot_in_view(const Field *field, float farthest) {
    const Level *level = field->level;
    // One draw to a statement, as compilers differ in the order of a call's arguments.
    float angle = level->view_angle + field_random(field, -34, 6);
    DioVec3 spot = dio_ahead(level->viewpoint, angle, field_random(field, 2.4f, farthest));
    spot.z = field->ground;
    return spot;
}

bool show_level(DioApp *app, Screen *screen, int bunnies, DioError *error) {
    const Level *level = &levels[((Game *)dio_app_data(app))->level];
    Field *field = &screen->field;
    dio_mixer_set_listener(dio_app_mixer(app), level->viewpoint, level->view_angle);
    dio_app_free(app, field->scene);
    dio_app_free(app, field->map);
    if (!field_load(app, field, level, error))
        return false;
    field->lure = dio_ahead(level->viewpoint, level->view_angle - 17, 4.2f);
    dio_object_remove(field->world, dio_level_player(field->map)->sprite);
    for (DioEntity *e = NULL; (e = dio_entity_next(field->scene, "bunny", e));)
        dio_entity_remove(e);
    for (int i = 0; i < bunnies; i++) {
        DioVec3 spot = spot_in_view(field, 5 + (float)bunnies / 25);
        if (dio_world_ground(field->world, spot) == spot.z &&
            dio_scene_fits(field->scene, spot, 0.22f, 0.5f, NULL))
            bunny_add(field, spot);
    }
    return true;
}

void draw_level(DioApp *app, const Screen *screen) {
    const Field *field = &screen->field;
    float seconds = field_seconds(field) + DIO_STEP * dio_app_blend(app);
    float sway = dio_sin(12 * seconds);
    DioCamera camera = dio_camera_first(
        dio_ahead(field->level->viewpoint, field->level->view_angle - 90, 0.4f * sway),
        field->level->view_angle + 5 * sway);
    camera.fov = 75;
    dio_app_draw_world(app, field->world, &camera);
}

Column column_of(DioApp *app) {
    const int tallest_row = 24; // of a menu that fits under the narrow column's words
    int text = small_text(app);
    if (text > DIO_PIXEL_FONT_SIZE || dio_input_target_size(app) > tallest_row)
        return (Column){.x = 166, .width = 316, .text = text, .wide = true};
    return (Column){.x = 160, .width = 190, .text = text};
}

void begin_menu(DioApp *app, const Screen *screen, int x, int width) {
    DioMenuStyle *style = dio_menu_style(app);
    style->width = width / dio_input_text_scale(app); // it grows with the text
    float lowest = (HEIGHT - 6 - (float)screen->menu.height / 2) / HEIGHT;
    style->center = (DioVec2){(float)x / WIDTH, fminf(0.765f, lowest)};
    style->panel = INK & 0xffffff; // it lies on the screen's own
    dio_menu_begin(app, NULL);
}

void draw_rule(DioApp *app, Column column, int y) {
    dio_draw_rect(dio_app_canvas(app),
                  (DioRect){column.x - column.width / 2 + 8, y, column.width - 16, 1}, PLUM);
}

void draw_row(DioApp *app, Column column, int y, const char *label, const char *value) {
    int reach = column.width / 2 - 14;
    DioTextStyle style = lettering(app, column.text, LILAC);
    style.align = DIO_ALIGN_LEFT;
    dio_draw_text(dio_app_canvas(app), &style, column.x - reach, y, label);
    style.align = DIO_ALIGN_RIGHT;
    style.color = CREAM;
    dio_draw_text(dio_app_canvas(app), &style, column.x + reach, y, value);
}
