// What a click or a key does.
#include "base/maths.h"
#include "kit/adventure/adventure.h"

static const float caption_seconds = 3.5f;

static void undo(DioAdventure *adventure) {
    bool undone = dio_adventure_undo(adventure);
    int rule = undone ? adventure->history[adventure->moments - 1].rule : NONE;
    adventure->caption = (Caption){undone, rule, caption_seconds};
}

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
        undo(adventure);
    else if (button == BUTTON_LEFT || button == BUTTON_RIGHT)
        adventure->cameras.turn += button == BUTTON_LEFT ? 45 : -45;
    else if (button == BUTTON_SKIP)
        dio_adventure_skip(adventure);
    else if (button == BUTTON_LOG)
        dio_log_toggle(adventure);
    else if (button == BUTTON_THINGS)
        dio_marks_toggle(adventure);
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
        adventure->marked = adventure->marked == NONE ? NONE : 0;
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

// By its number, or by marking it and accepting. None is marked at first, so the key that hurries
// lines along never picks one.
static void choose_by_key(DioAdventure *adventure) {
    DioApp *app = adventure->app;
    int first = adventure->layout.first_reply, count = adventure->controls.count - first;
    int *marked = &adventure->marked;
    DioPointer pointer = dio_input_pointer(app);
    if (*marked >= count || ((pointer.dx || pointer.dy) && adventure->hover.kind >= TARGET_OPTION))
        *marked = NONE;
    // To ask about the stick itself would bring one up on a touch screen.
    DioControl key = dio_input_any_pressed(app);
    if (key == DIO_KEY_DOWN || key == DIO_KEY_S || key == DIO_PAD_DOWN ||
        key == DIO_PAD_LEFT_STICK_DOWN)
        *marked = (*marked + 1) % count;
    if (key == DIO_KEY_UP || key == DIO_KEY_W || key == DIO_PAD_UP || key == DIO_PAD_LEFT_STICK_UP)
        *marked = (max_i(*marked, 0) + count - 1) % count;
    int chosen = dio_action_pressed(app, "accept") ? *marked : NONE;
    int number = (int)key - DIO_KEY_1;
    if (number >= 0 && number < min_i(count, NUMBERED_REPLIES))
        chosen = number;
    if (chosen != NONE)
        click(adventure, adventure->controls.items[first + chosen]);
}

// During a sequence it is for the next line, unless the cursor is on Skip.
static bool accept_clicks(const DioAdventure *adventure) {
    ClickTarget hover = adventure->hover;
    return adventure->cursor.shown && (dio_adventure_mode(adventure) <= DIO_ADVENTURE_WALKING ||
                                       (hover.kind == TARGET_BUTTON && hover.index == BUTTON_SKIP));
}

void dio_controls_update(DioAdventure *adventure) {
    DioApp *app = adventure->app;
    const Cameras *cameras = &adventure->cameras;
    const DioRig *rig = cameras->in_eyes ? &cameras->eyes : &cameras->room;
    adventure->caption.seconds = max_f(adventure->caption.seconds - DIO_STEP, 0);
    dio_controls_lay_out(adventure);
    dio_cursor_update(adventure);
    DioPointer pointer = dio_cursor_pointer(adventure);
    adventure->hover = pointer.inside && !rig->turning
                           ? dio_target_at(adventure, pointer.x, pointer.y)
                           : (ClickTarget){0};
    adventure->early_press &= !dio_action_pressed(app, "click");
    bool early = adventure->early_press && adventure->hover.kind >= TARGET_OPTION;
    if ((rig->clicked && !early) || (accept_clicks(adventure) && dio_action_pressed(app, "accept")))
        click(adventure, adventure->hover);
    else if (dio_action_pressed(app, "pause")) // a finger on the menu button, in any state
        press(adventure, BUTTON_MENU);
    else if (dio_action_pressed(app, "view"))
        press(adventure, BUTTON_EYES);
    else if (dio_action_pressed(app, "show_log") && dio_layout_has(adventure, BUTTON_LOG))
        press(adventure, BUTTON_LOG);
    else if (dio_action_pressed(app, "show_things") && dio_layout_has(adventure, BUTTON_THINGS))
        press(adventure, BUTTON_THINGS);
    else if (dio_action_pressed(app, "accept") && adventure->sequence.step != NONE)
        dio_sequence_hurry(adventure);
    else if (adventure->controls.count > adventure->layout.first_reply)
        choose_by_key(adventure);
}

void dio_controls_show(DioAdventure *adventure, DioAdventureMode before) {
    dio_controls_lay_out(adventure);
    for (int i = 0; i < adventure->controls.count; i++) {
        ClickTarget control = adventure->controls.items[i];
        bool pauses = control.kind == TARGET_BUTTON && control.index == BUTTON_MENU;
        dio_input_reserve(adventure->app, control.area, pauses ? "pause" : NULL);
    }
    // A press that was meant for the last line must not pick a reply, or what the cursor is on.
    DioAdventureMode mode = dio_adventure_mode(adventure);
    if (before != DIO_ADVENTURE_CHOOSING && mode == DIO_ADVENTURE_CHOOSING) {
        adventure->early_press = true;
        dio_input_new_screen(adventure->app);
    } else if (before == DIO_ADVENTURE_SEQUENCE && mode != before && adventure->cursor.shown) {
        dio_input_new_screen(adventure->app);
    }
}
