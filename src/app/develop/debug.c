// F3 in development: frame time, depth and ids, with the wireframe over the world.
#include "app/develop/debug.h"

#include "asset/image.h"
#include "base/maths.h"

#include <diorama/draw.h>
#include <diorama/entity.h>
#include <diorama/text.h>

#include <stdio.h>

static const DioColor panel_color = 0xc8101020, good_color = 0xff70ff60, late_color = 0xffff6050;

void dio_debug_turn_page(Debug *debug) {
    debug->page = (DebugPage)((debug->page + 1) % DEBUG_PAGE_COUNT);
}

double dio_debug_now(const Debug *debug) {
    return debug->clock ? debug->clock() : 0;
}

void dio_debug_end_frame(Debug *debug, double seconds) {
    int slot = debug->frames++ % DEBUG_FRAMES;
    debug->work_ms[slot] = (float)(1000 * (debug->draw_seconds + debug->step_seconds));
    debug->frame_ms[slot] = (float)(1000 * seconds);
    debug->draw_seconds = debug->step_seconds = 0;
}

// ---- The buffers as pictures

static size_t sample_index(const DioImage *target, const DioFrame *frame, int x, int y) {
    size_t width = (size_t)frame->image.width, height = (size_t)frame->image.height;
    return (size_t)y * height / (size_t)target->height * width +
           (size_t)x * width / (size_t)target->width;
}

// Near is bright and far is dark, over the range that is in view.
static void paint_depth(const DioImage *target, const DioFrame *frame) {
    float near = INFINITY, far = -INFINITY;
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < target->width; x++) {
            float depth = frame->depth[sample_index(target, frame, x, y)];
            near = min_f(near, depth);
            far = isinf(depth) ? far : max_f(far, depth);
        }
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < target->width; x++) {
            float depth = frame->depth[sample_index(target, frame, x, y)];
            float share = isinf(depth) ? 0 : (depth - near) / max_f(far - near, 1e-3f);
            int grey = isinf(depth) ? 0 : 255 - floor_i(215 * sqrtf(share));
            image_row(target, y)[x] = DIO_RGB(grey, grey, grey);
        }
}

// Multiplying spreads neighbouring ids far apart in colour, and leaves nothing black.
static void paint_ids(const DioImage *target, const DioFrame *frame) {
    for (int y = 0; y < target->height; y++)
        for (int x = 0; x < target->width; x++) {
            DioId id = frame->ids[sample_index(target, frame, x, y)];
            image_row(target, y)[x] = DIO_BLACK | id * 0x9e3779b1u >> 8 | (id ? 0x404040 : 0);
        }
}

// ---- Worlds

static void take_figures(Debug *debug, const DebugView *view) {
    const DioWorld *world = view->world;
    debug->has_world = true;
    debug->camera = *view->camera;
    debug->lights = dio_object_count(world, DIO_KIND_LIGHT);
    debug->sprites = dio_object_count(world, DIO_KIND_SPRITE);
    debug->shapes = dio_object_count(world, DIO_KIND_SHAPE);
    debug->entities = view->scene ? dio_entity_count(view->scene, NULL) : 0;

    DioPointer pointer = view->pointer;
    const DioFrame *frame = debug->frame;
    DioImage logical = {.width = view->frame.width, .height = view->frame.height};
    size_t at = pointer.inside
                    ? sample_index(&logical, frame, pointer.x, pointer.y)
                    : sample_index(&logical, frame, logical.width / 2, logical.height / 2);
    (void)snprintf(debug->aim, sizeof debug->aim, "id %u  depth %.2f  %s", frame->ids[at],
                   (double)frame->depth[at], dio_object_name(world, frame->ids[at]));
}

bool dio_debug_render(Debug *debug, DioRenderer *renderer, const DebugView *view, DioError *error) {
    const DioImage *target = view->target;
    if (!debug->frame || debug->frame->image.width != target->width ||
        debug->frame->image.height != target->height) {
        dio_frame_destroy(debug->frame);
        debug->frame =
            dio_frame_create(target->width, target->height, DIO_FRAME_DEPTH | DIO_FRAME_IDS, error);
    }
    const DioFrame *frame = debug->frame;
    if (!frame || !dio_render(renderer, view->world, view->camera,
                              &(DioFrame){*target, frame->depth, frame->ids}, error))
        return false;
    double start = dio_debug_now(debug);
    take_figures(debug, view);
    if (debug->page == DEBUG_DEPTH)
        paint_depth(target, frame);
    else if (debug->page == DEBUG_IDS)
        paint_ids(target, frame);
    else
        dio_wireframe_draw(target, frame->depth, view->camera, view->world, view->scene);
    debug->draw_seconds -= dio_debug_now(debug) - start; // it is no part of the game's time
    return true;
}

// ---- The panel

// A bar for each frame's work, where the full height is one step's time.
static void draw_graph(const DioImage *canvas, const Debug *debug, DioRect area) {
    int bar = max_i(area.width / DEBUG_FRAMES, 1);
    for (int i = 0; i < DEBUG_FRAMES; i++) {
        float share = debug->work_ms[(debug->frames + i) % DEBUG_FRAMES] / (1000 * DIO_STEP);
        int height = clamp_i(floor_i(share * (float)area.height), 1, area.height);
        dio_draw_rect(canvas,
                      (DioRect){area.x + i * bar, area.y + area.height - height, bar, height},
                      share > 1 ? late_color : good_color);
    }
}

static void describe(const Debug *debug, char *text, size_t size) {
    static const char *const next[] = {
        [DEBUG_ALL] = "depth", [DEBUG_DEPTH] = "ids", [DEBUG_IDS] = "off"};
    double work = 0, worst = 0, whole = 0;
    int count = clamp_i(debug->frames, 1, DEBUG_FRAMES);
    for (int i = 0; i < count; i++) {
        work += (double)debug->work_ms[i] / count;
        whole += (double)debug->frame_ms[i] / count;
        worst = fmax(worst, debug->work_ms[i]);
    }
    int used = snprintf(text, size, "%.2f ms, worst %.2f  %.0f fps  F3: %s%s%s", work, worst,
                        whole > 0 ? 1000 / whole : 0, next[debug->page], *debug->rewind ? "\n" : "",
                        debug->rewind);
    const DioCamera *camera = &debug->camera;
    if (debug->has_world && used > 0 && (size_t)used < size)
        (void)snprintf(text + used, size - (size_t)used,
                       "\nat %.2f, %.2f, %.2f  angle %.0f\n%d entities  %d lights  %d sprites  "
                       "%d shapes\n%s",
                       (double)camera->position.x, (double)camera->position.y,
                       (double)camera->position.z, (double)camera->angle, debug->entities,
                       debug->lights, debug->sprites, debug->shapes, debug->aim);
}

void dio_debug_draw_insets(const Debug *debug, const DioImage *target) {
    if (debug->page != DEBUG_ALL || !debug->has_world)
        return;
    DioRect area = {.width = target->width / 5, .height = target->height / 5};
    area.x = target->width - area.width;
    area.y = target->height - area.height;
    DioImage ids = dio_image_crop(target, area);
    area.y -= area.height;
    DioImage depth = dio_image_crop(target, area);
    paint_depth(&depth, debug->frame);
    paint_ids(&ids, debug->frame);
}

void dio_debug_draw_panel(Debug *debug, const DioImage *canvas, DioFont *font) {
    char text[768];
    describe(debug, text, sizeof text);
    debug->has_world = false;

    DioTextStyle style = dio_text_style(font, max_i(canvas->height / 36, DIO_PIXEL_FONT_SIZE));
    DioRect box = dio_text_measure(&style, text);
    int margin = style.size / 2, graph = 2 * style.size, height = box.height + graph + 2 * margin;
    int top = canvas->height - height;
    dio_draw_rect(canvas, (DioRect){0, top, box.width + 2 * margin, height}, panel_color);
    dio_draw_text(canvas, &style, margin, top + margin, text);
    draw_graph(canvas, debug, (DioRect){margin, top + margin + box.height, box.width, graph});
}
