// The log of what has been said. While it is open, the story waits.
#include "app/extend.h"
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <diorama/draw.h>

#include <stdlib.h>

enum { PAD = 8, GAP = 4, BAR = 3, WIDEST = 420, CLICK_SLACK = 4 }; // pixels

static const float scroll_speed = 20; // lines a second, for a key that is held

void dio_log_add(DioAdventure *adventure, int step, int option) {
    SpeechLog *log = &adventure->log;
    LogEntry entry = {.step = step, .option = option};
    memcpy(entry.counts, adventure->progress.counts, sizeof entry.counts);
    if (log->entries.count == MAX_LOG_ENTRIES)
        array_remove(&log->entries, 0);
    if (!array_push(&log->entries, entry))
        dio_app_out_of_memory(adventure->app);
    log->recent = min_i(log->recent + 1, log->entries.count);
}

void dio_log_toggle(DioAdventure *adventure) {
    SpeechLog *log = &adventure->log;
    log->open = !log->open;
    log->scroll = 0;
    log->dragged = NONE;
    adventure->hover = (ClickTarget){0};
    adventure->marks_seconds = 0;
}

DioRect dio_log_area(const DioAdventure *adventure) {
    DioRect area = adventure->layout.middle;
    int spare = max_i(area.width - WIDEST * adventure->layout.text_scale, 0);
    return rect_padded(area, -spare / 2, 0);
}

// Inside the panel, and beside the scroll bar.
static DioRect text_area(const DioAdventure *adventure) {
    DioRect area = rect_padded(dio_log_area(adventure), -PAD, -PAD);
    area.width -= BAR + GAP;
    return area;
}

static int speaker_of(const DioAdventure *adventure, int entry) {
    int step = entry < 0 ? NONE : adventure->log.entries.items[entry].step;
    return step == NONE ? NONE : adventure->story->steps.items[step].target;
}

// With no page it only measures. Gives the y of the top.
static int put_above(const DioImage *page, const DioTextStyle *style, int x, int bottom,
                     const char *text) {
    int top = bottom - dio_text_measure(style, text).height;
    if (page && top < page->height)
        dio_draw_text(page, style, x, top, text);
    return top;
}

// A speaker's name stands over the first of their lines, and an arrow before a reply.
static int put_entry(const DioAdventure *adventure, const DioImage *page, int index, int bottom) {
    const Story *story = adventure->story;
    const LogEntry *entry = &adventure->log.entries.items[index];
    int indent = OPTION_INDENT * adventure->layout.text_scale,
        speaker = speaker_of(adventure, index);
    DioTextStyle style = dio_layout_text(adventure);
    style.wrap_width = max_i(text_area(adventure).width - indent, 1);
    style.color = speaker == NONE ? adventure->style.accent : adventure->style.text;
    Words words;
    const char *text = speaker == NONE ? story->rules.items[entry->option].text
                                       : story->steps.items[entry->step].text;
    int top =
        put_above(page, &style, indent, bottom, dio_words(adventure, text, entry->counts, &words));
    if (speaker == NONE && page)
        dio_draw_text(page, &style, 0, top, "→");
    if (speaker != NONE && speaker != speaker_of(adventure, index - 1)) {
        style.color = story->speakers.items[speaker].color;
        top = put_above(
            page, &style, 0, top,
            dio_words(adventure, story->speakers.items[speaker].label, entry->counts, &words));
    }
    return top - GAP * adventure->layout.text_scale;
}

static int whole_height(const DioAdventure *adventure) {
    int top = 0;
    for (int i = adventure->log.entries.count - 1; i >= 0; i--)
        top = put_entry(adventure, NULL, i, top);
    return -top;
}

// Up is positive. To ask about the stick would bring one up on a touch screen.
static float lines_asked_for(DioApp *app, bool has_pad) {
    static const DioControl pairs[][2] = {{DIO_KEY_UP, DIO_KEY_DOWN},
                                          {DIO_KEY_W, DIO_KEY_S},
                                          {DIO_PAD_UP, DIO_PAD_DOWN},
                                          {DIO_PAD_LEFT_STICK_UP, DIO_PAD_LEFT_STICK_DOWN}};
    float lines = 0;
    for (int i = 0; i < COUNT_OF(pairs) - !has_pad; i++)
        lines +=
            scroll_speed * DIO_STEP *
                (dio_control_amount(app, pairs[i][0]) - dio_control_amount(app, pairs[i][1])) +
            (float)(dio_control_pressed(app, pairs[i][0]) - dio_control_pressed(app, pairs[i][1]));
    return lines +
           3 * (float)(dio_control_pressed(app, DIO_WHEEL_UP) -
                       dio_control_pressed(app, DIO_WHEEL_DOWN)) +
           10 * (float)(dio_control_pressed(app, DIO_KEY_PAGE_UP) -
                        dio_control_pressed(app, DIO_KEY_PAGE_DOWN));
}

void dio_log_update(DioAdventure *adventure) {
    DioApp *app = adventure->app;
    SpeechLog *log = &adventure->log;
    DioPointer pointer = dio_input_pointer(app);
    DioTextStyle style = dio_layout_text(adventure);
    DioDevice device = dio_input_device(app);
    float pixels =
        lines_asked_for(app, !device.touch || device.gamepad) * (float)dio_text_line_height(&style);
    if (dio_action_pressed(app, "click")) {
        log->dragged = 0;
    } else if (log->dragged != NONE) {
        log->dragged += abs(pointer.dx) + abs(pointer.dy);
        pixels += (float)pointer.dy;
    }
    if (pixels != 0)
        log->scroll =
            clamp_f(log->scroll + pixels, 0,
                    (float)max_i(whole_height(adventure) - text_area(adventure).height, 0));
    bool clicked =
        dio_action_released(app, "click") && log->dragged != NONE && log->dragged <= CLICK_SLACK;
    if (!dio_action_held(app, "click"))
        log->dragged = NONE;
    ClickTarget under = dio_control_at(adventure, pointer.x, pointer.y);
    bool cancelled = dio_action_pressed(app, "cancel");
    if ((clicked && under.kind == TARGET_BUTTON && under.index == BUTTON_MENU) ||
        (dio_action_pressed(app, "pause") && !cancelled))
        dio_app_open(app, "pause");
    else if (clicked || cancelled || dio_action_pressed(app, "accept") ||
             dio_action_pressed(app, "show_log"))
        dio_log_toggle(adventure);
}

void dio_log_draw(const DioAdventure *adventure) {
    const SpeechLog *log = &adventure->log;
    const DioImage *canvas = dio_app_canvas(adventure->app);
    DioRect area = text_area(adventure);
    DioImage page = dio_image_crop(canvas, area);
    if (log->entries.count == 0) {
        DioTextStyle style = dio_layout_text(adventure);
        style.wrap_width = area.width;
        dio_draw_text(&page, &style, 0, 0,
                      dio_translate(adventure->app, "Nothing has been said yet."));
    }
    int whole = whole_height(adventure), hidden = max_i(whole - area.height, 0);
    int scroll = min_i((int)log->scroll, hidden);
    int bottom = min_i(whole, area.height) + scroll;
    for (int i = log->entries.count - 1; i >= 0 && bottom > 0; i--)
        bottom = put_entry(adventure, &page, i, bottom);
    if (hidden == 0 || whole == 0)
        return;
    DioRect bar = {area.x + area.width + GAP, area.y, BAR, area.height};
    dio_draw_rect(canvas, bar, adventure->style.edge);
    bar.height = max_i(area.height * area.height / whole, PAD);
    bar.y += (area.height - bar.height) * (hidden - scroll) / hidden;
    dio_draw_rect(canvas, bar, adventure->style.accent);
}
