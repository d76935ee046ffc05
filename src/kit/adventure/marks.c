// Showing what can be clicked: a mark on each thing in sight, and its name where there is room.
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <diorama/draw.h>

static const float shown_seconds = 5;
enum { PARTS_A_STEP = 2 }; // that are looked for again, as one out of sight takes hundreds of picks
enum { MAX_MARKS = 128 };

static void find_mark(DioAdventure *adventure, Part *part) {
    part->has_mark = part->named && *adventure->story->things.items[part->thing].label &&
                     !dio_object_hidden(dio_adventure_world(adventure), part->id) &&
                     dio_part_point(adventure, part, &part->mark);
}

void dio_marks_toggle(DioAdventure *adventure) {
    adventure->marks_seconds = adventure->marks_seconds > 0 ? 0 : shown_seconds;
    for (int i = 0; adventure->marks_seconds > 0 && i < adventure->room.parts.count; i++)
        find_mark(adventure, &adventure->room.parts.items[i]);
}

void dio_marks_update(DioAdventure *adventure) {
    Room *room = &adventure->room;
    if (dio_adventure_mode(adventure) > DIO_ADVENTURE_WALKING)
        adventure->marks_seconds = 0;
    if (adventure->marks_seconds <= 0)
        return;
    if (!dio_action_held(adventure->app, "show_things"))
        adventure->marks_seconds -= DIO_STEP;
    for (int i = 0; i < min_i(PARTS_A_STEP, room->parts.count); i++) {
        room->next_mark = (room->next_mark + 1) % room->parts.count;
        find_mark(adventure, &room->parts.items[room->next_mark]);
    }
}

static void draw_diamond(const DioImage *canvas, int x, int y, int size, DioColor color) {
    for (int row = -size; row <= size; row++) {
        int half = size - max_i(row, -row);
        dio_draw_rect(canvas, (DioRect){x - half, y + row, 2 * half + 1, 1}, color);
    }
}

// The marks, and after them the names that have been placed.
typedef struct TakenAreas {
    DioRect items[2 * MAX_MARKS];
    int count;
} TakenAreas;

static bool is_free(const TakenAreas *taken, DioRect within, DioRect box) {
    for (int i = 0; i < taken->count; i++) {
        DioRect both = dio_rect_overlap(box, taken->items[i]);
        if (both.width > 0 && both.height > 0)
            return false;
    }
    DioRect inside = dio_rect_overlap(box, within);
    return inside.width == box.width && inside.height == box.height;
}

// Over its mark, or else under it or to a side.
static void draw_name(const DioAdventure *adventure, TakenAreas *taken, DioRect mark,
                      const char *name) {
    const DioImage *canvas = dio_app_canvas(adventure->app);
    DioTextStyle style = dio_layout_text(adventure);
    DioRect box = rect_padded(dio_text_measure(&style, name), 2, 0);
    int x = mark.x + (mark.width - box.width) / 2, y = mark.y + (mark.height - box.height) / 2;
    int above = mark.y - box.height, below = mark.y + mark.height;
    int left = mark.x - box.width, right = mark.x + mark.width;
    const int corners[][2] = {{x, above},
                              {x, below},
                              {right, y},
                              {left, y},
                              {mark.x, above},
                              {mark.x, below},
                              {left + mark.width, above},
                              {left + mark.width, below}};
    for (int i = 0; i < COUNT_OF(corners); i++) {
        box.x = corners[i][0];
        box.y = corners[i][1];
        if (is_free(taken, adventure->layout.middle, box)) {
            taken->items[taken->count++] = box;
            dio_draw_rect(canvas, box, adventure->style.panel);
            dio_draw_text(canvas, &style, box.x + 2, box.y, name);
            return;
        }
    }
}

void dio_marks_draw(const DioAdventure *adventure, const DioCamera *camera) {
    const Room *room = &adventure->room;
    const DioImage *canvas = dio_app_canvas(adventure->app);
    int size = 2 + 2 * adventure->layout.text_scale, things[MAX_MARKS], count = 0;
    TakenAreas taken;
    for (int i = 0; i < room->parts.count && count < MAX_MARKS; i++) {
        const Part *part = &room->parts.items[i];
        DioVec3 at;
        if (!part->has_mark ||
            !dio_camera_project(camera, canvas->width, canvas->height, part->mark, &at))
            continue;
        int x = floor_i(clamp_f(at.x, -1e4f, 1e4f)), y = floor_i(clamp_f(at.y, -1e4f, 1e4f));
        draw_diamond(canvas, x, y, size, adventure->style.panel | DIO_BLACK);
        draw_diamond(canvas, x, y, size - 1 - size / 6, adventure->style.accent);
        things[count] = part->thing;
        taken.items[count++] = rect_padded((DioRect){x, y, 1, 1}, size, size);
    }
    taken.count = count;
    for (int i = 0; i < count; i++) {
        int first = 0;
        while (things[first] != things[i])
            first++;
        Words words;
        if (first == i) // a thing of many parts is named once
            draw_name(
                adventure, &taken, taken.items[i],
                dio_words_now(adventure, adventure->story->things.items[things[i]].label, &words));
    }
}
