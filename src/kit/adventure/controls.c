// Where the buttons, items and choices lie, and what a click on them or on the room does.
#include "app/extend.h"
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <string.h>

enum { MARGIN = 6, SLOT = 28, GAP = 3, ROW = 24, INVENTORY_TOP = 24 }; // pixels

// ---- Layout

static void add(DioAdventure *adventure, TargetKind kind, int index, DioRect area) {
    if (!array_push(&adventure->controls,
                    (ClickTarget){.kind = kind, .index = index, .area = area}))
        dio_app_out_of_memory(adventure->app);
}

static void lay_out_buttons(DioAdventure *adventure, DioRect frame) {
    int right = frame.width - MARGIN - SLOT, bottom = frame.height - MARGIN - SLOT;
    DioAdventureMode mode = dio_adventure_mode(adventure);
    for (int i = BUTTON_MENU; i <= (mode <= DIO_ADVENTURE_WALKING ? BUTTON_UNDO : BUTTON_MENU); i++)
        add(adventure, TARGET_BUTTON, i, (DioRect){right, MARGIN + i * (SLOT + GAP), SLOT, SLOT});
    add(adventure, TARGET_BUTTON, BUTTON_LEFT, (DioRect){MARGIN, bottom, SLOT, SLOT});
    add(adventure, TARGET_BUTTON, BUTTON_RIGHT, (DioRect){right, bottom, SLOT, SLOT});
    if (mode == DIO_ADVENTURE_SEQUENCE)
        add(adventure, TARGET_BUTTON, BUTTON_SKIP, (DioRect){right - 40 - GAP, bottom, 40, SLOT});
}

static void lay_out_items(DioAdventure *adventure, DioRect frame) {
    const Story *story = adventure->story;
    int rows = max_i((frame.height - INVENTORY_TOP - MARGIN) / (SLOT + GAP) - 1, 1), count = 0;
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_ITEM && facts_has(&adventure->progress.facts, i)) {
            add(adventure, TARGET_ITEM, i,
                (DioRect){MARGIN + count / rows * (SLOT + GAP),
                          INVENTORY_TOP + count % rows * (SLOT + GAP), SLOT, SLOT});
            count++;
        }
}

const char *dio_row_text(const Story *story, const ClickTarget *row) {
    return row->kind == TARGET_MORE ? "More…" : story->rules.items[row->index].text;
}

// Adds the rows of the open page, with their sizes alone. A page fills up to half the frame.
static void add_page(DioAdventure *adventure, DioRect frame) {
    const Story *story = adventure->story;
    const Facts *facts = &adventure->progress.facts;
    DioTextStyle style = dio_text_style(adventure->font, DIO_PIXEL_FONT_SIZE);
    style.wrap_width = frame.width * 9 / 16 - 2 * OPTION_INDENT;
    int page = 0, height = 0;
    for (int i = dio_story_variant(story, facts, adventure->progress.menu), next; i != NONE;
         i = next) {
        next = dio_story_variant(story, facts, story->rules.items[i].next);
        DioRect row = dio_text_measure(&style, story->rules.items[i].text);
        row.height += ROW - dio_text_line_height(&style);
        bool needs_more = page > 0 || next != NONE;
        if (height > 0 && height + row.height + (needs_more ? ROW : 0) > frame.height / 2) {
            page++;
            height = 0;
        }
        height += row.height;
        if (page == adventure->page)
            add(adventure, TARGET_OPTION, i, row);
    }
    if (page > 0)
        add(adventure, TARGET_MORE, (adventure->page + 1) % (page + 1), (DioRect){.height = ROW});
}

// At the bottom, and no wider than they need be, so that they hide little of the room.
static void lay_out_options(DioAdventure *adventure, DioRect frame) {
    int first = adventure->controls.count, width = frame.width / 3, y = frame.height - MARGIN - GAP;
    add_page(adventure, frame);
    ClickTarget *rows = adventure->controls.items;
    for (int i = first; i < adventure->controls.count; i++)
        width = max_i(width, rows[i].area.width + 2 * OPTION_INDENT);
    for (int i = adventure->controls.count - 1; i >= first; i--) {
        y -= rows[i].area.height;
        rows[i].area = (DioRect){(frame.width - width) / 2, y, width, rows[i].area.height};
    }
}

void dio_controls_lay_out(DioAdventure *adventure) {
    DioRect frame = dio_app_area(adventure->app);
    adventure->controls.count = 0;
    if (adventure->progress.ended)
        return;
    lay_out_buttons(adventure, frame);
    lay_out_items(adventure, frame);
    lay_out_options(adventure, frame);
}

// ---- Pointing

static ClickTarget target_at(DioAdventure *adventure, int x, int y) {
    bool free = dio_adventure_mode(adventure) <= DIO_ADVENTURE_WALKING;
    for (int i = 0; i < adventure->controls.count; i++) {
        ClickTarget control = adventure->controls.items[i];
        DioRect area = control.area;
        if (x >= area.x && y >= area.y && x < area.x + area.width && y < area.y + area.height)
            return free || control.kind != TARGET_ITEM ? control : (ClickTarget){0};
    }
    if (!free)
        return (ClickTarget){0};
    DioRect frame = dio_app_area(adventure->app);
    DioCamera camera = dio_adventure_camera(adventure);
    DioPick pick = dio_pick(dio_app_renderer(adventure->app), dio_adventure_world(adventure),
                            &camera, frame.width, frame.height, x, y);
    const Part *part = dio_room_part(&adventure->room, pick.id);
    if (part && *adventure->story->things.items[part->thing].label)
        return (ClickTarget){TARGET_THING, part->thing, .object = pick.id};
    return (ClickTarget){pick.id ? TARGET_GROUND : TARGET_NONE, .point = pick.point};
}

static bool is_named(const Story *story, ClickTarget target, const char *name) {
    switch (target.kind) {
    case TARGET_THING:
        return strcmp(story->things.items[target.index].name, name) == 0;
    case TARGET_ITEM:
        return strcmp(story->facts[target.index].name, name) == 0;
    case TARGET_BUTTON:
        return strcmp(dio_button_names[target.index], name) == 0;
    case TARGET_OPTION:
    case TARGET_MORE:
        return strncmp(dio_row_text(story, &target), name, strlen(name)) == 0;
    default:
        return false;
    }
}

// The middle first, and then ever finer grids.
static bool search(DioAdventure *adventure, DioRect area, const char *name, int *x, int *y) {
    for (int cells = 1; cells <= 16; cells *= 2)
        for (int i = 0; i < cells * cells; i++) {
            *x = area.x + area.width * (i % cells * 2 + 1) / (2 * cells);
            *y = area.y + area.height * (i / cells * 2 + 1) / (2 * cells);
            if (is_named(adventure->story, target_at(adventure, *x, *y), name))
                return true;
        }
    return false;
}

static DioRect area_of(const DioAdventure *adventure, DioId object) {
    DioRect frame = dio_app_area(adventure->app);
    DioCamera camera = dio_adventure_camera(adventure);
    DioBounds box = dio_object_bounds(dio_adventure_world(adventure), object);
    DioVec3 size = {(float)frame.width, (float)frame.height, 0}, low = size, high = {0};
    for (int i = 0; i < 8; i++) {
        DioVec3 at, corner = {(i & 1 ? box.high : box.low).x, (i & 2 ? box.high : box.low).y,
                              (i & 4 ? box.high : box.low).z};
        if (!dio_camera_project(&camera, frame.width, frame.height, corner, &at))
            return frame;
        low = vec3_max(vec3_min(low, at), (DioVec3){0});
        high = vec3_min(vec3_max(high, at), size);
    }
    return (DioRect){(int)low.x, (int)low.y, (int)(high.x - low.x), (int)(high.y - low.y)};
}

bool dio_adventure_locate(DioAdventure *adventure, const char *name, int *x, int *y) {
    if (!adventure || !name)
        return false;
    for (int i = 0; i < adventure->controls.count; i++)
        if (is_named(adventure->story, adventure->controls.items[i], name))
            return search(adventure, adventure->controls.items[i].area, name, x, y);
    for (int i = 0; i < adventure->room.parts.count; i++) {
        const Part *part = &adventure->room.parts.items[i];
        if (part->named && strcmp(adventure->story->things.items[part->thing].name, name) == 0 &&
            search(adventure, area_of(adventure, part->id), name, x, y))
            return true;
    }
    return false;
}

// ---- Clicking

static void press(DioAdventure *adventure, Button button) {
    int hint = dio_story_first(adventure->story, &adventure->progress.facts, RULE_HINT);
    if (button == BUTTON_MENU)
        dio_app_open(adventure->app, "pause");
    else if (button == BUTTON_HINT && hint != NONE) {
        adventure->stuck_seconds = 0;
        dio_sequence_start(adventure, hint);
    } else if (button == BUTTON_EYES)
        dio_cameras_set_eyes(adventure, !adventure->cameras.in_eyes);
    else if (button == BUTTON_UNDO)
        dio_app_notify(adventure->app,
                       dio_adventure_undo(adventure) ? "Undone" : "Nothing to undo");
    else if (button == BUTTON_LEFT || button == BUTTON_RIGHT)
        adventure->cameras.turn += button == BUTTON_LEFT ? 45 : -45;
    else if (button == BUTTON_SKIP)
        dio_adventure_skip(adventure);
}

static void click_item(DioAdventure *adventure, int item) {
    const Story *story = adventure->story;
    if (adventure->held == NONE) {
        adventure->held = item;
        return;
    }
    int rule = dio_story_response(story, &adventure->progress.facts, story->facts[item].thing,
                                  adventure->held == item ? NONE : adventure->held);
    adventure->held = NONE;
    if (rule != NONE)
        dio_sequence_start(adventure, rule);
}

static void click_thing(DioAdventure *adventure, ClickTarget target) {
    const Story *story = adventure->story;
    if (adventure->errand.rule != NONE && adventure->errand.thing == target.index &&
        adventure->held == NONE) { // a second click
        dio_entity_skip_walk(adventure->room.hero);
        return;
    }
    int rule = dio_story_response(story, &adventure->progress.facts, target.index, adventure->held);
    adventure->held = NONE;
    if (rule == NONE)
        return;
    RuleKind kind = story->rules.items[rule].kind;
    dio_entity_stop(adventure->room.hero);
    dio_room_approach(adventure, dio_room_part(&adventure->room, target.object),
                      kind == RULE_USE || kind == RULE_WITH);
    adventure->errand.rule = rule;
}

static void click(DioAdventure *adventure, ClickTarget target) {
    DioEntity *hero = adventure->room.hero;
    if (target.kind >= TARGET_ITEM)
        dio_adventure_cue(adventure, CUE_CLICK, 1);
    if (target.kind == TARGET_BUTTON) {
        press(adventure, (Button)target.index);
    } else if (adventure->sequence.step != NONE) {
        dio_sequence_hurry(adventure);
    } else if (target.kind == TARGET_OPTION) {
        dio_sequence_start(adventure, target.index);
    } else if (target.kind == TARGET_MORE) {
        adventure->page = target.index;
    } else if (target.kind == TARGET_ITEM) {
        click_item(adventure, target.index);
    } else if (target.kind == TARGET_THING) {
        click_thing(adventure, target);
    } else if (adventure->held != NONE) {
        adventure->held = NONE;
    } else if (target.kind == TARGET_GROUND) {
        adventure->errand.rule = NONE;
        dio_entity_walk_to(hero, vec3_at(vec3_xy(target.point), hero->position.z),
                           adventure->style.walk_speed);
    }
}

void dio_controls_update(DioAdventure *adventure) {
    DioApp *app = adventure->app;
    const Cameras *cameras = &adventure->cameras;
    const DioRig *rig = cameras->in_eyes ? &cameras->eyes : &cameras->room;
    DioPointer pointer = dio_input_pointer(app);
    dio_controls_lay_out(adventure);
    adventure->hover = pointer.inside && !rig->turning ? target_at(adventure, pointer.x, pointer.y)
                                                       : (ClickTarget){0};
    if (rig->clicked)
        click(adventure, adventure->hover);
    else if (dio_action_pressed(app, "view"))
        press(adventure, BUTTON_EYES);
    else if (dio_action_pressed(app, "accept") && adventure->sequence.step != NONE)
        dio_sequence_hurry(adventure);
}
