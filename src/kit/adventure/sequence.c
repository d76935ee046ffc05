// Plays a rule's steps in time.
#include "app/extend.h"
#include "asset/catalog/translation.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/text.h"
#include "kit/adventure/adventure.h"

static const float warp_seconds = 1.8f, act_seconds = 0.35f;
static const float letters_a_second = 70;                       // as a line appears
static const float line_seconds = 1.3f, letter_seconds = 0.06f; // that it stays for
static const float breath_seconds = 0.3f;                       // after a recording

static const Step *current(const DioAdventure *adventure) {
    int step = adventure->sequence.step;
    return step == NONE ? NULL : &adventure->story->steps.items[step];
}

const Step *dio_sequence_line(const DioAdventure *adventure) {
    const Step *step = current(adventure);
    return step && step->kind == STEP_SAY ? step : NULL;
}

int dio_sequence_revealed(const DioAdventure *adventure) {
    const Sequence *sequence = &adventure->sequence;
    return (int)min_f(sequence->seconds * letters_a_second + 1, (float)sequence->letters);
}

// The language's own, from languages/CODE/, if it has one.
static DioSound *load_recording(const DioAdventure *adventure, const char *name, DioError *error) {
    FilePath folder, dubbed;
    DioSound *sound = NULL;
    if (dio_path_join(LANGUAGES_FOLDER, dio_app_language(adventure->app), &folder, NULL) &&
        dio_path_join(folder.text, name, &dubbed, NULL))
        sound = dio_room_sound(adventure, dubbed.text, error);
    return sound ? sound : dio_room_sound(adventure, name, error);
}

// Recordings are not kept, as a game may have hours of them. Without one, the line is still read.
static void play_recording(DioAdventure *adventure, const Step *line) {
    static const char *const name = "dio.adventure.line";
    DioMixer *mixer = dio_app_mixer(adventure->app);
    DioError error;
    DioSound *sound = load_recording(adventure, line->voice, &error);
    if (sound && dio_mixer_add(mixer, name, sound, &error)) {
        adventure->sequence.spoken = dio_sound_seconds(sound) + breath_seconds;
        adventure->sequence.voice = dio_mixer_play(mixer, name, NULL, NULL);
        dio_mixer_remove(mixer, name);
    } else if (dio_app_options(adventure->app)->develop) {
        (void)story_blame(adventure->story, line->line, &error);
        dio_app_warn(adventure->app, error.message, true);
    }
    dio_sound_release(sound);
}

static void begin_line(DioAdventure *adventure) {
    Sequence *sequence = &adventure->sequence;
    sequence->step += adventure->turns[sequence->step];
    const Step *line = current(adventure);
    TextForms forms;
    dio_story_forms(adventure->story, line->text, &forms);
    sequence->letters = dio_count_characters(forms.many);
    dio_log_add(adventure, sequence->step, NONE);
    dio_cast_begin_line(adventure, line);
    if (line->voice && !sequence->skipping)
        play_recording(adventure, line);
}

// Only now, so that a save in the middle of a line comes back to the same variant.
static void end_line(DioAdventure *adventure) {
    int first = adventure->sequence.step;
    while (adventure->story->steps.items[first].variant)
        first--;
    adventure->turns[first] =
        dio_story_next_turn(adventure->story, first, adventure->sequence.step - first);
}

void dio_sequence_stop(DioAdventure *adventure) {
    Sequence *sequence = &adventure->sequence;
    if (sequence->voice)
        dio_voice_stop(dio_app_mixer(adventure->app), sequence->voice, 0.05f);
    *sequence = (Sequence){.step = NONE, .skipping = sequence->skipping};
}

static void begin_step(DioAdventure *adventure, int index) {
    Sequence *sequence = &adventure->sequence;
    dio_sequence_stop(adventure);
    sequence->step = index;
    const Step *step = current(adventure);
    if (!step)
        return;
    if (step->kind == STEP_SAY) {
        begin_line(adventure);
    } else if (step->kind == STEP_WALK) {
        const Part *part = dio_room_find(adventure, step->name);
        if (!dio_room_go_to_spot(adventure, step->name) && part)
            dio_room_approach(adventure, part, true);
    } else if (step->kind == STEP_WALK_THING) {
        dio_cast_start_walk(adventure, step);
    } else if (step->kind == STEP_PLAY && !sequence->skipping) {
        dio_app_play(adventure->app, step->name, NULL);
    } else if (step->kind == STEP_GET) {
        adventure->newest = step->target;
        adventure->newest_age = 0;
        dio_adventure_cue(adventure, CUE_GET, 1);
    } else if (step->kind == STEP_WARP) {
        dio_cameras_set_eyes(adventure, false);
        dio_adventure_cue(adventure, CUE_WARP, 1);
    }
}

// Each of these is true when its step is over.

static bool say(DioAdventure *adventure, const Step *step) {
    const Sequence *sequence = &adventure->sequence;
    int tick = (int)(sequence->seconds * DIO_STEP_RATE + 0.5f);
    if (tick % 5 == 0 && sequence->spoken == 0 &&
        dio_sequence_revealed(adventure) < sequence->letters)
        dio_adventure_cue(adventure, CUE_VOICE,
                          adventure->story->speakers.items[step->target].pitch *
                              dio_random_float(dio_app_random(adventure->app), 0.88f, 1.14f));
    return sequence->skipping || (sequence->seconds >= sequence->spoken &&
                                  sequence->seconds * adventure->style.text_speed >=
                                      line_seconds + letter_seconds * (float)sequence->letters);
}

static bool walk(DioAdventure *adventure) {
    if (adventure->sequence.skipping)
        dio_entity_skip_walk(adventure->room.hero);
    if (dio_entity_walking(adventure->room.hero))
        return false;
    dio_room_face(adventure);
    return true;
}

static void refuse(DioAdventure *adventure, int rule, const DioError *error) {
    adventure->refused = rule;
    adventure->errand.rule = NONE;
    dio_app_notify(adventure->app, error->message);
}

// For a room that broke after the rule had begun, or that a sense has led to since.
static void turn_back(DioAdventure *adventure, const DioError *cause) {
    Moment opening = adventure->opening;
    DioError error;
    if (!dio_history_go_to(adventure, (Moment){opening.progress, opening.hero, NONE}, true,
                           &error)) {
        adventure->progress = opening.progress; // for a game that saves as it ends
        dio_sequence_stop(adventure);
        dio_app_fail(adventure->app, &error);
    }
    refuse(adventure, opening.rule, cause);
}

static bool warp(DioAdventure *adventure, const Step *step) {
    const Sequence *sequence = &adventure->sequence;
    float progress = sequence->skipping ? 1 : sequence->seconds / warp_seconds;
    if (progress >= 0.5f && adventure->cameras.warp < 0.5f) {
        DioError error;
        dio_story_advance(adventure->story, &adventure->progress, sequence->step);
        if (!dio_room_enter(adventure, &error)) {
            turn_back(adventure, &error);
            return false;
        }
        dio_cast_enter(adventure, step->place);
        dio_cameras_frame_room(adventure); // unseen, while the room is folded away
    }
    adventure->cameras.warp = progress < 1 ? progress : 0;
    return progress >= 1;
}

static bool is_over(DioAdventure *adventure, const Step *step) {
    const Sequence *sequence = &adventure->sequence;
    switch (step->kind) {
    case STEP_SAY:
        return say(adventure, step);
    case STEP_WALK:
        return walk(adventure);
    case STEP_WARP:
        return warp(adventure, step);
    case STEP_WALK_THING:
        return dio_cast_has_arrived(adventure, step);
    case STEP_ACT:
        return sequence->skipping || sequence->seconds >= act_seconds;
    default:
        return sequence->skipping || sequence->seconds >= step->seconds;
    }
}

static void next_step(DioAdventure *adventure) {
    StepKind kind = current(adventure)->kind;
    if (kind == STEP_SAY)
        end_line(adventure);
    int next = dio_story_advance(adventure->story, &adventure->progress, adventure->sequence.step);
    if (kind == STEP_SEND) // the next step may walk it on, or speak to it
        dio_room_dress(adventure, true);
    begin_step(adventure, next);
}

static void run(DioAdventure *adventure) {
    while (current(adventure) && is_over(adventure, current(adventure)))
        next_step(adventure);
}

// A game saves the outcome as soon as a rule starts, so that must be a place it can come back to.
static bool rooms_load(DioAdventure *adventure, int rule, DioError *error) {
    const Story *story = adventure->story;
    Progress progress = adventure->progress;
    for (int step = story->rules.items[rule].first_step; step != NONE;
         step = dio_story_advance(story, &progress, step))
        if (story->steps.items[step].kind == STEP_WARP &&
            !dio_room_loads(adventure, story->steps.items[step].target, error))
            return false;
    return true;
}

void dio_sequence_start(DioAdventure *adventure, int rule) {
    DioError error;
    if (!rooms_load(adventure, rule, &error)) {
        refuse(adventure, rule, &error);
        return;
    }
    adventure->refused = NONE;
    adventure->log.recent = 0;
    if (adventure->story->rules.items[rule].kind == RULE_OPTION)
        dio_log_add(adventure, NONE, rule);
    dio_entity_stop(adventure->room.hero);
    adventure->errand.rule = adventure->progress.menu = adventure->held = NONE;
    adventure->hover = (ClickTarget){0};
    adventure->page = 0;
    adventure->marked = NONE;
    adventure->caption.seconds = 0;
    adventure->opening = (Moment){adventure->progress, dio_hero_place(adventure), rule};
    begin_step(adventure, adventure->story->rules.items[rule].first_step);
    dio_history_note_rule(adventure, rule);
    run(adventure);
}

void dio_sequence_update(DioAdventure *adventure) {
    adventure->sequence.seconds += DIO_STEP;
    run(adventure);
}

void dio_sequence_hurry(DioAdventure *adventure) {
    Sequence *sequence = &adventure->sequence;
    const Step *step = current(adventure);
    if (step && step->kind == STEP_WALK_THING)
        dio_entity_skip_walk(
            dio_entity_get(adventure->room.scene, adventure->room.walkers[step->walker].entity));
    else if (!dio_sequence_line(adventure))
        dio_entity_skip_walk(adventure->room.hero);
    else if (dio_sequence_revealed(adventure) < sequence->letters)
        sequence->seconds = (float)sequence->letters / letters_a_second;
    else
        next_step(adventure);
}

void dio_adventure_skip(DioAdventure *adventure) {
    if (!adventure)
        return;
    adventure->sequence.skipping = true;
    run(adventure);
    adventure->sequence.skipping = false;
    dio_room_dress(adventure, false);
}
