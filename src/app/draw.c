// Drawing the states. Where the target is not of the logical size, worlds are drawn at its size,
// and 2D goes on a clear sheet that is then stretched over them.
#include "app/app.h"
#include "app/panel/panel.h"
#include "base/color.h"
#include "base/maths.h"
#include "render/draw/scale.h"

#include <diorama/draw.h>
#include <diorama/text.h>

#include <string.h>

static const DioColor error_color = 0xe8901828;

static bool is_logical(const DioApp *app, const DioImage *image) {
    return image->width == app->game.width && image->height == app->game.height;
}

// Outside draw there is nothing to draw on.
static const DioImage nowhere;

const DioImage *dio_app_frame(DioApp *app) {
    if (!dio_app_drawing(app))
        return &nowhere;
    Screen *screen = &app->screen;
    const DioImage *target = screen->target;
    if (!screen->target_filled)
        dio_draw_clear(target, DIO_BLACK);
    if (screen->sheet_used)
        dio_draw_scaled(target, screen->sheet);
    screen->target_filled = true;
    screen->sheet_used = false;
    return target;
}

const DioImage *dio_app_canvas(DioApp *app) {
    if (!dio_app_drawing(app) || is_logical(app, app->screen.target))
        return dio_app_frame(app);
    Screen *screen = &app->screen;
    if (!screen->sheet_used)
        dio_draw_clear(screen->sheet, 0);
    screen->sheet_used = true;
    return screen->sheet;
}

static bool render_debug_page(DioApp *app, const DioWorld *world, const DioCamera *camera,
                              DioError *error) {
    DebugView view = {.target = app->screen.target,
                      .world = world,
                      .camera = camera,
                      .scene = dio_scene_of(app, world),
                      .frame = dio_app_area(app),
                      .pointer = dio_input_pointer(app)};
    return dio_debug_render(&app->debug, app->renderer, &view, error);
}

void dio_app_draw_world(DioApp *app, const DioWorld *world, const DioCamera *camera) {
    if (!dio_app_drawing(app) || !world || !camera)
        return;
    Screen *screen = &app->screen;
    float scale = (float)screen->target->width / (float)app->game.width;
    DioCamera scaled = *camera;
    scaled.zoom *= scale;
    scaled.outline_width = max_i(floor_i((float)camera->outline_width * scale + 0.5f), 1);
    DioError error;
    DioFrame frame = {.image = *screen->target};
    if (app->debug.page ? !render_debug_page(app, world, &scaled, &error)
                        : !dio_render(app->renderer, world, &scaled, &frame, &error))
        dio_app_fail(app, &error);
    screen->target_filled = true;
    screen->sheet_used = false;
}

DioPick dio_app_pick(DioApp *app, const DioWorld *world, const DioCamera *camera) {
    DioPointer pointer = dio_input_pointer(app);
    DioRect area = dio_app_area(app);
    return dio_pick(dio_app_renderer(app), world, camera, area.width, area.height,
                    pointer.inside ? pointer.x : -1, pointer.y);
}

// Across the top of the frame.
static void draw_problem(DioApp *app, const char *text) {
    DioMenuStyle look = dio_menu_default_style(app->font, dio_app_area(app));
    DioTextStyle style = dio_text_style(look.font, look.size);
    bool is_list = strchr(text, '\n'); // such as a script's stack
    style.align = is_list ? DIO_ALIGN_LEFT : DIO_ALIGN_CENTER;
    style.color = look.text;
    style.wrap_width = app->game.width - 2 * look.size;
    int height = dio_text_measure(&style, text).height + look.size;
    const DioImage *canvas = dio_app_canvas(app);
    dio_draw_rect(canvas, (DioRect){0, 0, canvas->width, height}, error_color);
    dio_draw_text(canvas, &style, is_list ? look.size : canvas->width / 2, look.size / 2, text);
}

// At the top of the frame, or as near as it can be without hiding a control.
static void draw_notice(DioApp *app, const char *text) {
    TouchLayout layout = dio_app_touch_layout(app);
    DioMenuStyle look = layout.style;
    DioTextStyle style = dio_text_style(look.font, look.size);
    style.align = DIO_ALIGN_CENTER;
    style.color = look.text;
    style.wrap_width = app->game.width * 3 / 4;
    int margin = look.size * 6 / 10;
    DioRect area = rect_grown(dio_text_measure(&style, text), margin);
    area.x = (app->game.width - area.width) / 2;
    area.y = margin / 2;
    area = dio_find_room(layout.frame, area, layout.taken, layout.taken_count);
    const DioImage *canvas = dio_app_canvas(app);
    look.panel = color_with_alpha(look.panel, 255); // opaque, for where there is no room
    dio_draw_panel(canvas, area, max_i(look.size / 20, 1), &look);
    dio_draw_text(canvas, &style, area.x + area.width / 2, area.y + margin, text);
}

// The data folder starts every path, and would fill the banner.
static const char *without_folder(const char *message, const char *folder) {
    size_t length = folder ? strlen(folder) : 0;
    bool inside = length && strncmp(message, folder, length) == 0 && message[length] == '/';
    return inside ? message + length + 1 : message;
}

static void begin(DioApp *app, const DioImage *target) {
    Screen *screen = &app->screen;
    if (!screen->sheet && !is_logical(app, target))
        screen->sheet = dio_image_create(app->game.width, app->game.height, &app->failure);
    *screen = (Screen){.target = target, .sheet = screen->sheet};
}

static void end(DioApp *app) {
    dio_app_frame(app);
    app->screen.target = NULL;
}

static void draw_touch_controls(DioApp *app) {
    TouchLayout layout = dio_app_touch_layout(app);
    dio_touch_draw(&app->touch, &layout, dio_app_canvas(app));
}

static void draw_layer(DioApp *app, int index) {
    StateLayer *layer = &app->layers[index];
    app->current = index;
    dio_scenes_begin_draw(layer, dio_app_blend(app));
    if (layer->state->draw && layer->updates)
        layer->state->draw(app, layer->data);
    dio_scenes_end_draw(layer);
    if (index == app->top && dio_app_menu(app))
        dio_menu_draw(dio_app_menu(app), &app->input, dio_app_canvas(app), index > 1);
    if (index == app->top && app->touch.shown)
        draw_touch_controls(app);
    app->current = app->top;
}

void dio_app_draw_state(DioApp *app, const DioImage *target) {
    begin(app, target);
    draw_layer(app, 1);
    end(app);
}

bool dio_app_draw(DioApp *app, const DioImage *target) {
    if (!app || !target || !target->pixels)
        return app && !app->failure.code;
    double start = dio_debug_now(&app->debug);
    begin(app, target);
    for (int i = 1; i <= app->top && !app->failure.code; i++)
        draw_layer(app, i);
    app->debug.draw_seconds += dio_debug_now(&app->debug) - start;
    if (app->debug.page && !app->failure.code) {
        dio_debug_draw_insets(&app->debug, dio_app_frame(app));
        dio_debug_draw_panel(&app->debug, dio_app_canvas(app), app->font);
    }
    const DioError *problem = app->reload.halt.code ? &app->reload.halt : &app->reload.problem;
    if (problem->code && !app->failure.code)
        draw_problem(app, without_folder(problem->message, app->options.data_folder));
    else if (app->notice_steps && !app->failure.code)
        draw_notice(app, without_folder(app->notice, app->options.data_folder));
    end(app);
    app->stale = false;
    return !app->failure.code;
}
