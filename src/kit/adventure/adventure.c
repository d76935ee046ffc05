// An adventure's life, and the order of its step.
#include "kit/adventure/adventure.h"

#include "app/extend.h"
#include "base/error.h"
#include "kit/check/check.h"

#include <diorama/draw.h>

#include <stdlib.h>

void dio_adventure_free(void *thing) {
    DioAdventure *adventure = thing;
    dio_sequence_stop(adventure);
    dio_room_leave(adventure);
    dio_store_destroy(adventure->unknown);
    free(adventure->turns);
    free(adventure->log.entries.items);
    dio_story_destroy(adventure->story);
    free(adventure->controls.items);
    free(adventure);
}

// A live reload loses nothing, not even the flags of a part that is cut out for a moment.
static DioStore *take_up_carried(DioAdventure *adventure) {
    bool reloaded;
    DioStore *carried = dio_app_carry(adventure->app, "dio.adventure", &reloaded);
    if (reloaded) {
        dio_adventure_restore(adventure, carried);
        adventure->cameras.in_eyes = dio_store_number(carried, "in_eyes", 0) != 0;
        adventure->cameras.glide = adventure->cameras.in_eyes;
    }
    return carried;
}

// Now, so that a missing file is not found only by the player who gets that far.
static bool load_files(DioAdventure *adventure, DioError *error) {
    DioApp *app = adventure->app;
    const Story *story = adventure->story;
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_ITEM &&
            !(adventure->item_icons[i] = dio_app_texture(app, story->facts[i].path, error)))
            return story_blame(story, story->facts[i].line, error);
    for (int i = 0; i < story->steps.count; i++) {
        const Step *step = &story->steps.items[i];
        if (step->kind == STEP_PLAY && !dio_app_sound(app, step->name, error))
            return story_blame(story, step->line, error);
    }
    for (int i = 0; i < story->looks.count; i++) {
        const Look *look = &story->looks.items[i];
        if (look->kind == LOOK_SOUNDS && !dio_app_sound(app, look->name, error))
            return story_blame(story, look->line, error);
    }
    for (int i = 0; i < BUTTON_COUNT; i++)
        if (story->icons[i] &&
            !(adventure->button_icons[i] = dio_app_texture(app, story->icons[i], error)))
            return false;
    for (int i = 0; i < CUE_COUNT; i++)
        if (story->cues[i] && !dio_app_sound(app, story->cues[i], error))
            return false;
    return true;
}

typedef struct StartCheck {
    DioApp *app;
    bool heard;
} StartCheck;

static void show_finding(const char *message, void *user) {
    StartCheck *start = user;
    dio_app_warn(start->app, message, !start->heard);
    start->heard = true;
}

// What it finds does not stop the game, whose writer may be busy with another room.
static void check_in_development(DioApp *app, const char *path) {
    const DioAppOptions *options = dio_app_options(app);
    Check check = {{show_finding, show_finding, .user = &(StartCheck){.app = app}},
                   .started_in = options->data_folder ? options->data_folder : ""};
    if (options->develop)
        dio_check_story_file(&check, path);
}

static bool start(DioAdventure *adventure, const char *story, DioError *error) {
    const char *path = dio_app_path(adventure->app, story, error);
    if (!path || !(adventure->story = dio_story_load(path, error)))
        return false;
    adventure->progress = dio_story_start(adventure->story);
    adventure->turns = dio_allocate((size_t)adventure->story->steps.count + 1, sizeof(int), error);
    if (!adventure->turns || !load_files(adventure, error) || !dio_room_enter(adventure, error))
        return false;
    check_in_development(adventure->app, path);
    dio_cameras_frame_room(adventure);
    dio_saves_note(adventure);
    dio_controls_lay_out(adventure);
    return true;
}

DioAdventure *dio_adventure_create(DioApp *app, const char *story, DioError *error) {
    DioError cause;
    DioAdventure *adventure = dio_allocate(1, sizeof *adventure, &cause);
    if (adventure)
        adventure->app = app;
    adventure = dio_app_own(app, adventure, dio_adventure_free, &cause);
    if (adventure) {
        adventure->style = (DioAdventureStyle){.text = 0xffece0c0,
                                               .accent = 0xfff8cc48,
                                               .panel = 0xe8141428,
                                               .edge = 0xff485080,
                                               .walk_speed = 1.7f,
                                               .eye_height = 0.72f,
                                               .text_speed = 1,
                                               .hint_seconds = 75};
        adventure->sequence.step = adventure->errand.rule = adventure->refused = NONE;
        adventure->held = adventure->newest = adventure->marked = adventure->bubble.step = NONE;
        if (start(adventure, story, &cause))
            return adventure;
        dio_app_free(app, adventure);
    }
    dio_app_report(app, &cause, error);
    return NULL;
}

void dio_adventure_cue(const DioAdventure *adventure, Cue cue, float pitch) {
    DioPlayOptions options = dio_play_options();
    options.pitch = pitch;
    if (adventure->story->cues[cue] && !adventure->sequence.skipping)
        dio_app_play(adventure->app, adventure->story->cues[cue], &options);
}

static void sound_footsteps(DioAdventure *adventure) {
    const float stride = 1 / 3.0f; // seconds
    if (!dio_entity_walking(adventure->room.hero))
        adventure->stride_seconds = stride / 2;
    else if ((adventure->stride_seconds += DIO_STEP) >= stride) {
        adventure->stride_seconds = 0;
        dio_adventure_cue(adventure, CUE_STEP,
                          dio_random_float(dio_app_random(adventure->app), 0.85f, 1.15f));
    }
}

// Between sequences: what the story does by itself, or else what the hero set out to do. Undo
// must not lead to where a rule is about to start, which shows only once the game has `sensed` it.
static void move_on(DioAdventure *adventure, bool sensed) {
    int due = dio_story_first(adventure->story, &adventure->progress.facts, RULE_WHEN);
    if (due != NONE && due != adventure->refused) {
        dio_sequence_start(adventure, due);
    } else if (adventure->errand.rule != NONE && !dio_entity_walking(adventure->room.hero)) {
        dio_room_face(adventure);
        dio_sequence_start(adventure, adventure->errand.rule);
    } else if (sensed) {
        dio_history_note(adventure);
    }
}

static void play(DioAdventure *adventure) {
    bool sensed = dio_adventure_mode(adventure) <= DIO_ADVENTURE_WALKING;
    adventure->newest_age += DIO_STEP;
    dio_cameras_update(adventure);
    dio_controls_update(adventure);
    dio_sequence_update(adventure);
    if (dio_adventure_mode(adventure) <= DIO_ADVENTURE_WALKING) {
        adventure->stuck_seconds += DIO_STEP;
        move_on(adventure, sensed);
    }
    dio_room_dress(adventure, true);
    dio_cast_update(adventure);
    dio_marks_update(adventure);
}

void dio_adventure_update(DioAdventure *adventure) {
    if (!adventure)
        return;
    DioStore *carried = take_up_carried(adventure);
    DioAdventureMode before = dio_adventure_mode(adventure);
    if (adventure->log.open) {
        dio_cameras_hold(adventure);
        dio_controls_lay_out(adventure);
        dio_log_update(adventure);
    } else {
        play(adventure);
    }
    dio_controls_show(adventure, before);
    dio_bubble_update(adventure);
    sound_footsteps(adventure);
    if (!dio_scene_step(adventure->room.scene, DIO_STEP))
        dio_app_out_of_memory(adventure->app);
    dio_adventure_save(adventure, carried);
    dio_store_set_number(carried, "in_eyes", adventure->cameras.in_eyes);
}

void dio_adventure_draw(DioAdventure *adventure) {
    if (!adventure)
        return;
    dio_scene_begin_draw(adventure->room.scene, dio_app_blend(adventure->app));
    DioCamera camera = dio_adventure_camera(adventure);
    if (adventure->hover.kind == TARGET_THING) {
        camera.outlined = adventure->hover.object;
        camera.outline_color = adventure->style.accent;
    }
    dio_cast_pose(adventure, true);
    dio_app_draw_world(adventure->app, dio_adventure_world(adventure), &camera);
    dio_cast_pose(adventure, false);
    // Dark where a warp has folded the room away, so that one sky does not cut to the next.
    if (camera.warp.rise < 1)
        dio_draw_fade(dio_app_frame(adventure->app), adventure->style.panel | DIO_BLACK,
                      1 - camera.warp.rise);
    dio_controls_draw(adventure, &camera);
    dio_scene_end_draw(adventure->room.scene);
}

DioAdventureStyle *dio_adventure_style(DioAdventure *adventure) {
    return adventure ? &adventure->style : NULL;
}

DioAdventureMode dio_adventure_mode(const DioAdventure *adventure) {
    if (!adventure)
        return DIO_ADVENTURE_FREE;
    if (adventure->sequence.step != NONE)
        return DIO_ADVENTURE_SEQUENCE;
    if (adventure->progress.ended)
        return DIO_ADVENTURE_ENDED;
    if (adventure->progress.menu != NONE)
        return DIO_ADVENTURE_CHOOSING;
    return adventure->errand.rule != NONE || dio_entity_walking(adventure->room.hero)
               ? DIO_ADVENTURE_WALKING
               : DIO_ADVENTURE_FREE;
}

bool dio_adventure_holds(const DioAdventure *adventure, const char *fact) {
    int index = adventure && fact ? dio_story_fact(adventure->story, fact) : NONE;
    return index != NONE && facts_has(&adventure->progress.facts, index);
}

int dio_adventure_count(const DioAdventure *adventure, const char *counter) {
    int index = adventure && counter ? dio_story_fact(adventure->story, counter) : NONE;
    const Fact *fact = index == NONE ? NULL : &adventure->story->facts[index];
    return fact && fact->kind == FACT_COUNTER ? adventure->progress.counts[fact->subject] : 0;
}

bool dio_adventure_sense(DioAdventure *adventure, const char *sense, bool holds) {
    int index = adventure && sense ? dio_story_fact(adventure->story, sense) : NONE;
    if (index == NONE || adventure->story->facts[index].kind != FACT_SENSE)
        return false;
    facts_set(&adventure->progress.facts, index, holds);
    return true;
}

const char *dio_adventure_room(const DioAdventure *adventure) {
    return adventure ? adventure->story->facts[adventure->room.fact].name : "";
}

DioWorld *dio_adventure_world(const DioAdventure *adventure) {
    return adventure ? dio_scene_world(adventure->room.scene) : NULL;
}

DioEntity *dio_adventure_hero(const DioAdventure *adventure) {
    return adventure ? adventure->room.hero : NULL;
}
