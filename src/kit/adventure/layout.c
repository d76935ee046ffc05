// Where the buttons, items and replies lie. They grow to suit a finger, and text to suit the
// screen.
#include "app/extend.h"
#include "base/maths.h"
#include "kit/adventure/adventure.h"

enum { MARGIN = 6, GAP = 3, LEAST_SLOT = 28, LEAST_ROW = 24, LINE = 12 }; // pixels
enum { RIGHT_COLUMN = 5 }; // buttons that always fit one over another

DioTextStyle dio_layout_text(const DioAdventure *adventure) {
    DioTextStyle style = dio_text_style(dio_app_named_font(adventure->app, "speech"),
                                        DIO_PIXEL_FONT_SIZE * adventure->layout.text_scale);
    style.color = adventure->style.text;
    return style;
}

static void add(DioAdventure *adventure, TargetKind kind, int index, DioRect area) {
    if (!array_push(&adventure->controls,
                    (ClickTarget){.kind = kind, .index = index, .area = area}))
        dio_app_out_of_memory(adventure->app);
}

bool dio_layout_has(const DioAdventure *adventure, Button button) {
    for (int i = 0; i < adventure->controls.count; i++)
        if (adventure->controls.items[i].kind == TARGET_BUTTON &&
            adventure->controls.items[i].index == (int)button)
            return true;
    return false;
}

// One with no icon grows to hold its word, in the smallest letters.
static int button_width(const DioAdventure *adventure, Button button, int least) {
    if (adventure->button_icons[button])
        return least;
    DioTextStyle style = dio_layout_text(adventure);
    style.size = DIO_PIXEL_FONT_SIZE;
    return max_i(least, dio_text_measure(&style, dio_button_word(adventure, button)).width + 4);
}

// Down the right. Returns how wide their columns are. The clicks and keys in a replay from before
// the last two must do what they did then.
static int lay_out_buttons(DioAdventure *adventure, DioRect frame) {
    static const Button column[] = {BUTTON_MENU, BUTTON_HINT,   BUTTON_EYES,
                                    BUTTON_UNDO, BUTTON_THINGS, BUTTON_LOG};
    int count = COUNT_OF(column) - 2 * dio_app_plays_first_format(adventure->app);
    int slot = adventure->layout.slot, pitch = slot + GAP,
        skip = 20 + 20 * adventure->layout.text_scale;
    int right = frame.width - MARGIN - slot, bottom = frame.height - MARGIN - slot;
    int rows = max_i((bottom - MARGIN) / pitch, RIGHT_COLUMN - 1);
    DioAdventureMode mode = dio_adventure_mode(adventure);
    bool free = mode <= DIO_ADVENTURE_WALKING && !adventure->log.open;
    int width = slot;
    for (int i = 0; i < count; i++)
        width = button_width(adventure, column[i], width);
    for (int i = 0; i < count; i++)
        if (free || column[i] == BUTTON_MENU || column[i] == BUTTON_LOG)
            add(adventure, TARGET_BUTTON, (int)column[i],
                (DioRect){right + slot - width - i / rows * (width + GAP),
                          MARGIN + i % rows * pitch, width, slot});
    if (!adventure->log.open) {
        add(adventure, TARGET_BUTTON, BUTTON_LEFT, (DioRect){MARGIN, bottom, slot, slot});
        add(adventure, TARGET_BUTTON, BUTTON_RIGHT, (DioRect){right, bottom, slot, slot});
    }
    skip = button_width(adventure, BUTTON_SKIP, max_i(skip, slot));
    if (mode == DIO_ADVENTURE_SEQUENCE && !adventure->log.open)
        add(adventure, TARGET_BUTTON, BUTTON_SKIP,
            (DioRect){right - skip - GAP, bottom, skip, slot});
    return (count + rows - 1) / rows * (width + GAP);
}

// Down the left, under the room's name. Returns how many columns they fill.
static int lay_out_items(DioAdventure *adventure, DioRect frame, int top) {
    const Story *story = adventure->story;
    int slot = adventure->layout.slot, pitch = slot + GAP;
    int rows = max_i((frame.height - top - MARGIN) / pitch - 1, 1), count = 0;
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_ITEM && facts_has(&adventure->progress.facts, i)) {
            add(adventure, TARGET_ITEM, i,
                (DioRect){MARGIN + count / rows * pitch, top + count % rows * pitch, slot, slot});
            count++;
        }
    return (count + rows - 1) / rows;
}

const char *dio_row_text(const Story *story, const ClickTarget *row) {
    return row->kind == TARGET_MORE ? DIO_TEXT("More…") : story->rules.items[row->index].text;
}

// Adds the rows of the open page, with their sizes alone. A page fills up to half the frame, and
// more where rows are taller, so that it holds as many.
static void add_page(DioAdventure *adventure, DioRect frame, int wanted) {
    const Story *story = adventure->story;
    const Facts *facts = &adventure->progress.facts;
    const AdventureLayout *layout = &adventure->layout;
    DioTextStyle style = dio_layout_text(adventure);
    style.wrap_width = min_i(frame.width * 9 / 16 * layout->text_scale, layout->middle.width) -
                       2 * OPTION_INDENT * layout->text_scale;
    int most = min_i(frame.height / 2 * layout->row / LEAST_ROW, layout->middle.height);
    int page = 0, height = 0;
    for (int i = dio_story_variant(story, facts, adventure->progress.menu), next; i != NONE;
         i = next) {
        next = dio_story_variant(story, facts, story->rules.items[i].next);
        Words words;
        DioRect row =
            dio_text_measure(&style, dio_words_now(adventure, story->rules.items[i].text, &words));
        row.height = max_i(row.height + LEAST_ROW - LINE, layout->row);
        bool needs_more = page > 0 || next != NONE;
        if (height > 0 && height + row.height + (needs_more ? layout->row : 0) > most) {
            page++;
            height = 0;
        }
        height += row.height;
        if (page == wanted)
            add(adventure, TARGET_OPTION, i, row);
    }
    if (page < wanted) // in another language, or on another screen
        add_page(adventure, frame, page);
    else if (page > 0)
        add(adventure, TARGET_MORE, (wanted + 1) % (page + 1), (DioRect){.height = layout->row});
}

// At the bottom, and no wider than they need be, so that they hide little of the room.
static void lay_out_options(DioAdventure *adventure, DioRect frame) {
    AdventureLayout *layout = &adventure->layout;
    int first = layout->first_reply = adventure->controls.count;
    int width = frame.width / 3, y = frame.height - MARGIN - GAP;
    if (!adventure->log.open)
        add_page(adventure, frame, adventure->page);
    ClickTarget *rows = adventure->controls.items;
    for (int i = first; i < adventure->controls.count; i++)
        width = max_i(width, rows[i].area.width + 2 * OPTION_INDENT * layout->text_scale);
    int x = max_i((frame.width - width) / 2, layout->middle.x);
    for (int i = adventure->controls.count - 1; i >= first; i--) {
        y -= rows[i].area.height;
        rows[i].area = (DioRect){x, y, width, rows[i].area.height};
    }
}

void dio_controls_lay_out(DioAdventure *adventure) {
    DioRect frame = dio_app_area(adventure->app);
    int finger = dio_input_target_size(adventure->app),
        scale = dio_input_text_scale(adventure->app);
    AdventureLayout *layout = &adventure->layout;
    int fits = (frame.height - 2 * MARGIN) / RIGHT_COLUMN - GAP;
    *layout = (AdventureLayout){.text_scale = scale,
                                .finger = finger,
                                .slot = max_i(min_i(finger, fits), LEAST_SLOT),
                                .row = max_i(finger, LEAST_ROW + LINE * (scale - 1))};
    adventure->controls.count = 0;
    if (adventure->progress.ended)
        return;
    int top = 2 * MARGIN + LINE * layout->text_scale, pitch = layout->slot + GAP;
    int right = frame.width - MARGIN - lay_out_buttons(adventure, frame);
    int left = MARGIN + pitch * max_i(lay_out_items(adventure, frame, top), 1);
    layout->middle = (DioRect){left, top, right - left, frame.height - MARGIN - GAP - top};
    lay_out_options(adventure, frame);
}
