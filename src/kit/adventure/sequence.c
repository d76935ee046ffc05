// Plays a rule's steps in time.
#include "base/maths.h"
#include "base/text.h"
#include "kit/adventure/adventure.h"

static const float warp_seconds = 1.8f, act_seconds = 0.35f;
static const float letters_a_second = 70;                       // as a line appears
static const float line_seconds = 1.3f, letter_seconds = 0.06f; // that it stays for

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

static void begin_step(DioAdventure *adventure, int index) {
    Sequence *sequence = &adventure->sequence;
    *sequence = (Sequence){.step = index, .skipping = sequence->skipping};
    const Step *step = current(adventure);
    if (!step)
        return;
    if (step->kind == STEP_SAY) {
        sequence->letters = dio_count_characters(step->text);
    } else if (step->kind == STEP_WALK) {
        const Part *part = dio_room_find(adventure, step->name);
        if (part)
            dio_room_approach(adventure, part, true);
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
    if (tick % 5 == 0 && dio_sequence_revealed(adventure) < sequence->letters)
        dio_adventure_cue(adventure, CUE_VOICE,
                          adventure->story->speakers.items[step->target].pitch *
                              dio_random_float(dio_app_random(adventure->app), 0.88f, 1.14f));
    return sequence->skipping || sequence->seconds * adventure->style.text_speed >=
                                     line_seconds + letter_seconds * (float)sequence->letters;
}

static bool walk(DioAdventure *adventure) {
    if (adventure->sequence.skipping)
        dio_entity_skip_walk(adventure->room.hero);
    if (dio_entity_walking(adventure->room.hero))
        return false;
    dio_room_face(adventure);
    return true;
}

static bool warp(DioAdventure *adventure) {
    const Sequence *sequence = &adventure->sequence;
    float progress = sequence->skipping ? 1 : sequence->seconds / warp_seconds;
    if (progress >= 0.5f && adventure->cameras.warp < 0.5f) {
        DioError error;
        dio_story_advance(adventure->story, &adventure->progress, sequence->step);
        if (!dio_room_enter(adventure, &error))
            dio_app_fail(adventure->app, &error);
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
        return warp(adventure);
    case STEP_ACT:
        return sequence->skipping || sequence->seconds >= act_seconds;
    default:
        return sequence->skipping || sequence->seconds >= step->seconds;
    }
}

static void next_step(DioAdventure *adventure) {
    begin_step(adventure,
               dio_story_advance(adventure->story, &adventure->progress, adventure->sequence.step));
}

static void run(DioAdventure *adventure) {
    while (current(adventure) && is_over(adventure, current(adventure)))
        next_step(adventure);
}

void dio_sequence_start(DioAdventure *adventure, int rule) {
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
    if (!dio_sequence_line(adventure))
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
