// Draws the interface over the room.
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <diorama/draw.h>

#include <stdio.h>
#include <string.h>

enum { PADDING = 4, SPEECH_WIDTH = 216, TAIL = 4, SIDEBAR = 38 }; // pixels

// On a button that has no icon, and over one that has.
static const char *const captions[BUTTON_COUNT] = {"Menu", "Hint", "Eyes", "Undo",
                                                   "←",    "→",    "Skip"};
static const char *const button_labels[BUTTON_COUNT] = {
    "Menu", "Hint", "See through your own eyes", "Undo", "Turn", "Turn", "Skip"};

typedef struct Painter {
    const DioAdventure *adventure;
    const DioAdventureStyle *style;
    const DioImage *canvas;
    DioTextStyle text;
} Painter;

static DioRect grown(DioRect area, int x, int y) {
    return (DioRect){area.x - x, area.y - y, area.width + 2 * x, area.height + 2 * y};
}

// With its corner pixels left off.
static void panel(const Painter *painter, DioRect area, DioColor edge) {
    const DioImage *canvas = painter->canvas;
    dio_draw_rect(canvas, grown(area, -1, -1), painter->style->panel);
    for (int far = 0; far < 2; far++) {
        dio_draw_rect(canvas,
                      (DioRect){area.x + 1, area.y + far * (area.height - 1), area.width - 2, 1},
                      edge);
        dio_draw_rect(canvas,
                      (DioRect){area.x + far * (area.width - 1), area.y + 1, 1, area.height - 2},
                      edge);
    }
}

static void icon(const Painter *painter, const DioTexture *texture, int x, int y) {
    const DioImage *image = dio_texture_image(texture);
    dio_draw_image(painter->canvas, image, x - image->width / 2, y - image->height / 2);
}

static bool blinks(const Painter *painter) {
    return (int)(dio_app_seconds(painter->adventure->app) * 3) % 2;
}

static bool is_lit(const Painter *painter, const ClickTarget *control) {
    const DioAdventure *adventure = painter->adventure;
    if (control->kind == adventure->hover.kind && control->index == adventure->hover.index)
        return true;
    if (control->kind == TARGET_ITEM)
        return control->index == adventure->held || (control->index == adventure->newest &&
                                                     adventure->newest_age < 3 && blinks(painter));
    return control->kind == TARGET_BUTTON &&
           ((control->index == BUTTON_EYES && adventure->cameras.in_eyes) ||
            (control->index == BUTTON_HINT && blinks(painter) &&
             adventure->stuck_seconds > painter->style->hint_seconds));
}

static void draw_control(const Painter *painter, const ClickTarget *control) {
    const DioAdventure *adventure = painter->adventure;
    DioRect area = control->area;
    bool lit = is_lit(painter, control);
    int x = area.x + area.width / 2, y = area.y + area.height / 2;
    DioTextStyle text = painter->text;
    text.anchor = DIO_ANCHOR_MIDDLE;
    text.color = lit ? painter->style->accent : painter->style->text;
    if (control->kind >= TARGET_OPTION) {
        if (lit)
            dio_draw_rect(painter->canvas, grown(area, -3, 0), painter->style->edge);
        dio_draw_text(painter->canvas, &text, area.x + 6, y, lit ? "→" : "·");
        text.wrap_width = area.width - 2 * OPTION_INDENT;
        dio_draw_text(painter->canvas, &text, area.x + OPTION_INDENT, y,
                      dio_row_text(adventure->story, control));
        return;
    }
    panel(painter, area, lit ? painter->style->accent : painter->style->edge);
    const DioTexture *picture = control->kind == TARGET_ITEM
                                    ? adventure->item_icons[control->index]
                                    : adventure->button_icons[control->index];
    text.align = DIO_ALIGN_CENTER;
    if (picture)
        icon(painter, picture, x, y);
    else
        dio_draw_text(painter->canvas, &text, x, y, captions[control->index]);
}

static void draw_controls(const Painter *painter) {
    const ClickTarget *controls = painter->adventure->controls.items;
    int count = painter->adventure->controls.count;
    for (int i = 0; i < count; i++) {
        if (controls[i].kind == TARGET_OPTION && controls[i - 1].kind != TARGET_OPTION) {
            DioRect all = controls[i].area, last = controls[count - 1].area; // options come last
            all.height = last.y + last.height - all.y;
            panel(painter, grown(all, 0, 3), painter->style->edge);
        }
        draw_control(painter, &controls[i]);
    }
}

// The pixel over a speaker's head. False for a voice from elsewhere, or from out of sight.
static bool find_head(const Painter *painter, const DioCamera *camera, const char *name,
                      DioVec3 *head) {
    const DioAdventure *adventure = painter->adventure;
    const DioEntity *hero = adventure->room.hero;
    const Part *part = dio_room_find(adventure, name);
    DioId object = part ? part->id : 0;
    if (strcmp(name, hero->name) == 0 && adventure->cameras.glide < 0.5f)
        object = hero->object;
    DioBounds box = dio_object_bounds(dio_adventure_world(adventure), object);
    DioVec3 top = vec3_at(vec3_xy(vec3_lerp(box.low, box.high, 0.5f)), box.high.z);
    int width = painter->canvas->width, height = painter->canvas->height;
    return object && dio_camera_project(camera, width, height, top, head) && head->x >= 0 &&
           head->x < (float)width && fabsf(head->y) < (float)height;
}

static void draw_speech(const Painter *painter, const DioCamera *camera, const Step *line) {
    const DioImage *canvas = painter->canvas;
    const Speaker *speaker = &painter->adventure->story->speakers.items[line->target];
    DioTextStyle text = painter->text;
    text.color = speaker->color;
    text.wrap_width = SPEECH_WIDTH;
    text.reveal = dio_sequence_revealed(painter->adventure);
    DioRect box = grown(dio_text_measure(&text, line->text), PADDING + 2, PADDING);
    DioVec3 head;
    bool seen = find_head(painter, camera, speaker->name, &head);
    int x = seen ? (int)head.x : canvas->width / 2;
    int foot = seen ? (int)head.y - TAIL : canvas->height - SIDEBAR;
    box.x = max_i(min_i(x - box.width / 2, canvas->width - SIDEBAR - box.width), SIDEBAR);
    box.y = max_i(foot - box.height, 2);
    panel(painter, box, speaker->color);
    dio_draw_text(canvas, &text, box.x + PADDING + 2, box.y + PADDING, line->text);
    x = clamp_i(x, box.x + 2 * TAIL, box.x + box.width - 2 * TAIL);
    for (int i = 0; i < TAIL && seen; i++)
        dio_draw_rect(canvas,
                      (DioRect){x - TAIL + 1 + i, box.y + box.height + i, 2 * (TAIL - i) - 1, 1},
                      speaker->color);
    if (!seen) {
        text = painter->text;
        text.outline = painter->style->panel | DIO_BLACK;
        text.anchor = DIO_ANCHOR_BOTTOM;
        dio_draw_text(canvas, &text, box.x + 2, box.y - 1, speaker->label);
    }
}

static const char *hover_label(const DioAdventure *adventure) {
    ClickTarget hover = adventure->hover;
    if (hover.kind == TARGET_THING)
        return adventure->story->things.items[hover.index].label;
    if (hover.kind == TARGET_ITEM)
        return adventure->story->facts[hover.index].label;
    if (hover.kind == TARGET_BUTTON && hover.index == BUTTON_EYES && adventure->cameras.in_eyes)
        return "See the whole room";
    return hover.kind == TARGET_BUTTON && adventure->button_icons[hover.index]
               ? button_labels[hover.index]
               : NULL;
}

static void draw_pointer(const Painter *painter) {
    const DioAdventure *adventure = painter->adventure;
    DioPointer pointer = dio_input_pointer(adventure->app);
    const char *label = hover_label(adventure);
    char words[256];
    if (adventure->held != NONE && pointer.inside) {
        const char *held = adventure->story->facts[adventure->held].label;
        icon(painter, adventure->item_icons[adventure->held], pointer.x + 18, pointer.y + 18);
        if (adventure->hover.kind == TARGET_ITEM && adventure->hover.index == adventure->held)
            (void)snprintf(words, sizeof words, "Use %s on…", held);
        else
            (void)snprintf(words, sizeof words, "Use %s on %s", held, label ? label : "…");
        label = adventure->hover.kind == TARGET_BUTTON ? label : words;
    }
    if (!label)
        return;
    DioRect box = grown(dio_text_measure(&painter->text, label), PADDING, 2);
    box.x = max_i(min_i(pointer.x - box.width / 2, painter->canvas->width - SIDEBAR - box.width),
                  SIDEBAR);
    box.y = max_i(pointer.y - box.height - 10, 2);
    panel(painter, box, painter->style->edge);
    dio_draw_text(painter->canvas, &painter->text, box.x + PADDING, box.y + 2, label);
}

void dio_controls_draw(DioAdventure *adventure, const DioCamera *camera) {
    Painter painter = {adventure, &adventure->style, dio_app_canvas(adventure->app),
                       dio_text_style(adventure->font, DIO_PIXEL_FONT_SIZE)};
    painter.text.color = adventure->style.text;
    DioTextStyle heading = painter.text;
    heading.outline = adventure->style.panel | DIO_BLACK;
    dio_draw_text(painter.canvas, &heading, 7, 6,
                  adventure->story->facts[adventure->room.fact].label);
    draw_controls(&painter);
    const Step *line = dio_sequence_line(adventure);
    if (line)
        draw_speech(&painter, camera, line);
    if (!dio_app_overlay(adventure->app))
        draw_pointer(&painter);
}
