// Draws the interface over the room.
#include "base/maths.h"
#include "base/text.h"
#include "kit/adventure/adventure.h"

#include <diorama/draw.h>

enum { PADDING = 4, TAIL = 5, LONGEST_TAIL = 36 }; // pixels

// On a button that has no icon, and over one that has.
static const char *const button_words[BUTTON_COUNT][2] = {
    {DIO_TEXT("Menu"), DIO_TEXT("Menu")},
    {DIO_TEXT("Hint"), DIO_TEXT("Hint")},
    {DIO_TEXT("Eyes"), DIO_TEXT("See through your own eyes")},
    {DIO_TEXT("Undo"), DIO_TEXT("Undo")},
    {"←", DIO_TEXT("Turn")},
    {"→", DIO_TEXT("Turn")},
    {DIO_TEXT("Skip"), DIO_TEXT("Skip")},
    {DIO_TEXT("Log"), DIO_TEXT("What was said")},
    {DIO_TEXT("Show"), DIO_TEXT("Show what can be clicked")},
};

const char *dio_button_word(const DioAdventure *adventure, Button button) {
    return dio_translate(adventure->app, button_words[button][0]);
}

typedef struct InterfacePainter {
    const DioAdventure *adventure;
    const DioAdventureStyle *style;
    const DioImage *canvas;
    DioTextStyle text;
    ClickTarget hover;
} InterfacePainter;

// With its corner pixels left off.
static void panel(const InterfacePainter *painter, DioRect area, DioColor edge) {
    const DioImage *canvas = painter->canvas;
    dio_draw_rect(canvas, rect_padded(area, -1, -1), painter->style->panel);
    for (int far = 0; far < 2; far++) {
        dio_draw_rect(canvas,
                      (DioRect){area.x + 1, area.y + far * (area.height - 1), area.width - 2, 1},
                      edge);
        dio_draw_rect(canvas,
                      (DioRect){area.x + far * (area.width - 1), area.y + 1, 1, area.height - 2},
                      edge);
    }
}

// As large as fits in a slot, in steps of half its size, which keep its pixels regular.
static void icon(const InterfacePainter *painter, const DioTexture *texture, int x, int y) {
    const DioImage *image = dio_texture_image(texture);
    const AdventureLayout *layout = &painter->adventure->layout;
    int halves = clamp_i(2 * (layout->slot - 2) / max_i(image->width, image->height), 2,
                         2 * layout->text_scale);
    int width = halves * image->width / 2, height = halves * image->height / 2;
    DioBlit blit = dio_blit(image, (DioRect){x - width / 2, y - height / 2, width, height});
    dio_draw_blit(painter->canvas, &blit);
}

static bool blinks(const InterfacePainter *painter) {
    return (int)(dio_app_seconds(painter->adventure->app) * 3) % 2;
}

static bool is_lit(const InterfacePainter *painter, const ClickTarget *control) {
    const DioAdventure *adventure = painter->adventure;
    if (control->kind >= TARGET_OPTION && adventure->marked != NONE)
        return control - adventure->controls.items ==
               adventure->layout.first_reply + adventure->marked;
    if (control->kind == painter->hover.kind && control->index == painter->hover.index)
        return true;
    if (control->kind == TARGET_ITEM)
        return control->index == adventure->held || (control->index == adventure->newest &&
                                                     adventure->newest_age < 3 && blinks(painter));
    return control->kind == TARGET_BUTTON &&
           ((control->index == BUTTON_EYES && adventure->cameras.in_eyes) ||
            (control->index == BUTTON_LOG && adventure->log.open) ||
            (control->index == BUTTON_THINGS && adventure->marks_seconds > 0) ||
            (control->index == BUTTON_HINT && blinks(painter) &&
             adventure->stuck_seconds > painter->style->hint_seconds));
}

static void draw_reply(const InterfacePainter *painter, const ClickTarget *reply, int number) {
    const DioAdventure *adventure = painter->adventure;
    DioRect area = reply->area;
    bool lit = is_lit(painter, reply), touch = dio_input_is_touch(adventure->app);
    int indent = OPTION_INDENT * adventure->layout.text_scale, y = area.y + area.height / 2;
    if (lit)
        dio_draw_rect(painter->canvas, rect_padded(area, -3, 0), painter->style->edge);
    else if (touch && number > 1) // shows a finger where one ends
        dio_draw_rect(painter->canvas, (DioRect){area.x + 6, area.y, area.width - 12, 1},
                      painter->style->edge);
    DioTextStyle text = painter->text;
    text.anchor = DIO_ANCHOR_MIDDLE;
    text.color = painter->style->accent;
    const char digit[] = {(char)('0' + number), 0};
    dio_draw_text(painter->canvas, &text, area.x + indent * 3 / 8, y,
                  lit                                  ? "→"
                  : touch || number > NUMBERED_REPLIES ? "·"
                                                       : digit);
    text.color = lit ? painter->style->accent : painter->style->text;
    text.wrap_width = area.width - 2 * indent;
    Words words;
    dio_draw_text(painter->canvas, &text, area.x + indent, y,
                  dio_words_now(adventure, dio_row_text(adventure->story, reply), &words));
}

static void draw_slot(const InterfacePainter *painter, const ClickTarget *control) {
    const DioAdventure *adventure = painter->adventure;
    DioRect area = control->area;
    bool lit = is_lit(painter, control);
    int x = area.x + area.width / 2, y = area.y + area.height / 2;
    panel(painter, area, lit ? painter->style->accent : painter->style->edge);
    const DioTexture *picture = control->kind == TARGET_ITEM
                                    ? adventure->item_icons[control->index]
                                    : adventure->button_icons[control->index];
    if (picture) {
        icon(painter, picture, x, y);
        return;
    }
    DioTextStyle text = painter->text;
    text.align = DIO_ALIGN_CENTER;
    text.anchor = DIO_ANCHOR_MIDDLE;
    text.color = lit ? painter->style->accent : painter->style->text;
    const char *caption = dio_button_word(adventure, (Button)control->index);
    while (text.size > DIO_PIXEL_FONT_SIZE && dio_text_measure(&text, caption).width > area.width)
        text.size -= DIO_PIXEL_FONT_SIZE;
    if (dio_text_measure(&text, caption).width > area.width) // laid out in another language
        text.wrap_width = area.width;
    dio_draw_text(painter->canvas, &text, x, y, caption);
}

static void draw_controls(const InterfacePainter *painter) {
    const ClickTarget *controls = painter->adventure->controls.items;
    int count = painter->adventure->controls.count, first = painter->adventure->layout.first_reply;
    for (int i = 0; i < first; i++)
        draw_slot(painter, &controls[i]);
    if (first == count)
        return;
    DioRect all = controls[first].area, last = controls[count - 1].area;
    all.height = last.y + last.height - all.y;
    panel(painter, rect_padded(all, 0, 3), painter->style->edge);
    for (int i = first; i < count; i++)
        draw_reply(painter, &controls[i], i - first + 1);
}

// A wedge from the nearest edge of the box, toward the head. From far off there is none, as it
// would seem to point at something on the way.
static void draw_tail(const InterfacePainter *painter, DioRect box, DioVec2 head, DioColor color) {
    int x = floor_i(head.x), y = floor_i(head.y);
    int right = box.x + box.width - 1, bottom = box.y + box.height - 1;
    int past_x = max_i(box.x - x, x - right), past_y = max_i(box.y - y, y - bottom);
    if (max_i(past_x, past_y) <= 0 || max_i(past_x, past_y) > 3 * LONGEST_TAIL)
        return;
    bool sideways = past_x > past_y;
    int inset_x = sideways ? 0 : 2 * TAIL, inset_y = sideways ? 2 * TAIL : 0;
    int root_x = clamp_i(x, box.x + inset_x, right - inset_x);
    int root_y = clamp_i(y, box.y + inset_y, bottom - inset_y);
    DioVec2 way = {(float)(x - root_x), (float)(y - root_y)};
    way = vec2_scale(way, min_f(LONGEST_TAIL / vec2_length(way), 0.9f));
    // Its inside from the middle outwards, and last its two edges.
    for (int i = 0; i <= 2 * TAIL; i++) {
        int aside = i % 2 ? -(i + 1) / 2 : i / 2;
        dio_draw_line(painter->canvas, root_x + (sideways ? 0 : aside),
                      root_y + (sideways ? aside : 0), root_x + (int)way.x, root_y + (int)way.y,
                      i >= 2 * TAIL - 1 ? color : painter->style->panel | DIO_BLACK);
    }
}

static void draw_speech(const InterfacePainter *painter, const DioCamera *camera,
                        const Step *line) {
    const DioAdventure *adventure = painter->adventure;
    const Speaker *speaker = &adventure->story->speakers.items[line->target];
    DioRect box = adventure->bubble.box;
    DioVec2 head;
    panel(painter, box, speaker->color);
    if (dio_bubble_head(adventure, camera, speaker->name, &head))
        draw_tail(painter, box, head, speaker->color);
    DioTextStyle text = painter->text;
    text.color = speaker->color;
    text.wrap_width = adventure->bubble.wrap_width;
    // A translation appears in the time that the original takes.
    Words words;
    const char *said = dio_words_now(adventure, line->text, &words);
    text.reveal = (int)((int64_t)dio_sequence_revealed(adventure) * dio_count_characters(said) /
                        max_i(adventure->sequence.letters, 1));
    dio_draw_text(painter->canvas, &text, box.x + BUBBLE_PAD_X, box.y + BUBBLE_PAD_Y, said);
    if (adventure->bubble.named) {
        text = painter->text;
        text.outline = painter->style->panel | DIO_BLACK;
        text.anchor = DIO_ANCHOR_BOTTOM;
        dio_draw_text(painter->canvas, &text, box.x + 2, box.y - 1,
                      dio_words_now(adventure, speaker->label, &words));
    }
}

// Centred on x and standing on y, as nearly as it can be without hiding a button or an item.
static void draw_label(const InterfacePainter *painter, const char *words, int x, int y,
                       DioColor edge) {
    DioRect middle = painter->adventure->layout.middle;
    DioTextStyle text = painter->text;
    text.wrap_width = middle.width - 2 * PADDING;
    DioRect box = rect_padded(dio_text_measure(&text, words), PADDING, 2);
    box.x = max_i(min_i(x - box.width / 2, middle.x + middle.width - box.width), middle.x);
    box.y = max_i(y - box.height, middle.y);
    panel(painter, box, edge);
    dio_draw_text(painter->canvas, &text, box.x + PADDING, box.y + 2, words);
}

static const char *hover_label(const DioAdventure *adventure, ClickTarget hover) {
    if (hover.kind == TARGET_THING)
        return adventure->story->things.items[hover.index].label;
    if (hover.kind == TARGET_ITEM)
        return adventure->story->facts[hover.index].label;
    if (hover.kind == TARGET_BUTTON && adventure->marks_seconds > 0) // it would hide their names
        return NULL;
    if (hover.kind == TARGET_BUTTON && hover.index == BUTTON_EYES && adventure->cameras.in_eyes)
        return DIO_TEXT("See the whole room");
    return hover.kind == TARGET_BUTTON && adventure->button_icons[hover.index]
               ? button_words[hover.index][1]
               : NULL;
}

// An arrow, and under it a larger one for its outline.
static void draw_cursor(const InterfacePainter *painter, int x, int y) {
    int size = 7 + 3 * painter->adventure->layout.text_scale;
    for (int edge = 1; edge >= 0; edge--)
        for (int row = 0; row < size; row++) {
            int width = min_i(row + 1, 5 * (size - row) / 2 - 1);
            dio_draw_rect(painter->canvas, rect_padded((DioRect){x, y + row, width, 1}, edge, edge),
                          edge ? painter->style->panel | DIO_BLACK : painter->style->accent);
        }
}

static void draw_pointer(const InterfacePainter *painter) {
    const DioAdventure *adventure = painter->adventure;
    DioPointer pointer = dio_cursor_pointer(adventure);
    if (adventure->cursor.shown && pointer.inside)
        draw_cursor(painter, pointer.x, pointer.y);
    const char *label =
        hover_label(adventure, adventure->held == NONE ? painter->hover : adventure->hover);
    Words words[2];
    label = label ? dio_words_now(adventure, label, &words[0]) : NULL;
    if (adventure->held != NONE && pointer.inside) {
        ClickTarget hover = adventure->hover;
        const char *held =
            dio_words_now(adventure, adventure->story->facts[adventure->held].label, &words[1]);
        if (!dio_input_is_touch(adventure->app)) // a finger carries nothing about
            icon(painter, adventure->item_icons[adventure->held], pointer.x + 18, pointer.y + 18);
        bool on_itself = hover.kind == TARGET_ITEM && hover.index == adventure->held;
        if (hover.kind != TARGET_BUTTON)
            label = label && !on_itself
                        ? dio_translatef(adventure->app, "Use %s on %s", held, label)
                        : dio_translatef(adventure->app, "Use %s on…", held);
    }
    if (label)
        draw_label(painter, label, pointer.x, pointer.y - max_i(adventure->layout.finger / 2, 10),
                   painter->style->edge);
}

void dio_controls_draw(DioAdventure *adventure, const DioCamera *camera) {
    DioApp *app = adventure->app;
    // The language may have changed in a pause, or be another than a replay was recorded in.
    dio_controls_lay_out(adventure);
    dio_bubble_reword(adventure);
    InterfacePainter painter = {adventure, &adventure->style, dio_app_canvas(app),
                                dio_layout_text(adventure), adventure->hover};
    // A finger that has lifted is over nothing, but the thing that it chose keeps its name.
    if (dio_input_is_touch(app) && !dio_action_held(app, "click") &&
        painter.hover.kind != TARGET_THING)
        painter.hover = (ClickTarget){0};
    DioTextStyle heading = painter.text;
    heading.outline = adventure->style.panel | DIO_BLACK;
    Words words;
    dio_draw_text(
        painter.canvas, &heading, 7, 6,
        dio_words_now(adventure, adventure->story->facts[adventure->room.fact].label, &words));
    if (adventure->marks_seconds > 0)
        dio_marks_draw(adventure, camera);
    draw_controls(&painter);
    if (adventure->log.open) {
        panel(&painter, dio_log_area(adventure), adventure->style.edge);
        dio_log_draw(adventure);
        return;
    }
    const Step *line = dio_sequence_line(adventure);
    if (line && adventure->bubble.step == adventure->sequence.step)
        draw_speech(&painter, camera, line);
    if (adventure->caption.seconds > 0)
        draw_label(&painter, dio_caption_words(adventure), painter.canvas->width / 2, 0,
                   adventure->style.accent);
    else if (!dio_app_overlay(app))
        draw_pointer(&painter);
}
