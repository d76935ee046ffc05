// Going back: undo, and the cut to any moment that a saved game needs too.
#include "kit/adventure/adventure.h"

#include <string.h>

Progress dio_progress_settled(const DioAdventure *adventure) {
    const Story *story = adventure->story;
    Progress progress = dio_story_outcome(story, adventure->progress, adventure->sequence.step);
    for (int i = 0; i < COUNT_OF(progress.facts.words); i++)
        progress.facts.words[i] &= ~story->senses.words[i];
    return progress;
}

// The room may have been furnished anew since, so the hero walks there from its start, or from an
// entrance that leads to a part of it which the start does not.
static void place_hero(DioAdventure *adventure, HeroPlace place) {
    const Story *story = adventure->story;
    DioEntity *hero = adventure->room.hero;
    DioPath path;
    if (!dio_path_find(hero->scene, &hero->body, hero->position, place.position, &path))
        return;
    DioVec3 nearest = path.points[path.count - 1];
    bool reaches = path.reaches;
    for (int i = 0; !reaches && i < story->steps.count; i++) {
        const Step *step = &story->steps.items[i];
        int entrance = step->kind == STEP_WARP && step->target == adventure->room.fact
                           ? dio_story_thing(story, step->place, step->target)
                           : NONE;
        reaches = entrance != NONE &&
                  dio_path_find(hero->scene, &hero->body,
                                dio_cast_place(adventure, entrance, true).position, place.position,
                                &path) &&
                  path.reaches;
    }
    dio_entity_place(hero, reaches ? place.position : nearest);
    hero->angle = place.angle;
}

bool dio_history_go_to(DioAdventure *adventure, Moment moment, bool placed, DioError *error) {
    bool same_view = moment.progress.room == adventure->room.fact && adventure->cameras.warp == 0 &&
                     adventure->cameras.glide == 0;
    Progress before = adventure->progress;
    int step = adventure->sequence.step;
    adventure->progress = moment.progress;
    adventure->sequence.step = NONE;
    if (!dio_room_enter(adventure, error)) {
        adventure->progress = before;
        adventure->sequence.step = step;
        return false;
    }
    dio_sequence_stop(adventure);
    adventure->errand.rule = adventure->held = adventure->refused = NONE;
    adventure->page = 0;
    if (!same_view)
        dio_cameras_frame_room(adventure);
    if (placed)
        place_hero(adventure, moment.hero);
    if (moment.rule != NONE)
        dio_sequence_start(adventure, moment.rule);
    dio_controls_lay_out(adventure);
    return true;
}

void dio_history_note(DioAdventure *adventure) {
    Moment *history = adventure->history,
           now = {dio_progress_settled(adventure), dio_hero_place(adventure), NONE};
    if (!adventure->moments ||
        !same_progress(&history[adventure->moments - 1].progress, &now.progress)) {
        if (adventure->moments == COUNT_OF(adventure->history))
            memmove(history, history + 1, sizeof *history * (size_t)--adventure->moments);
        // Only going from room to room is no sign that the player knows what to do.
        if (adventure->moments &&
            history[adventure->moments - 1].progress.room == now.progress.room)
            adventure->stuck_seconds = 0;
        adventure->moments++;
    }
    history[adventure->moments - 1] = now;
}

void dio_history_note_rule(DioAdventure *adventure, int rule) {
    Moment *last = adventure->moments ? &adventure->history[adventure->moments - 1] : NULL;
    if (!last || last->rule != NONE)
        return;
    Progress after = dio_progress_settled(adventure);
    after.menu = last->progress.menu;
    after.ended = last->progress.ended;
    if (!same_progress(&after, &last->progress))
        last->rule = rule;
}

bool dio_adventure_undo(DioAdventure *adventure) {
    if (!adventure)
        return false;
    Progress now = dio_progress_settled(adventure);
    int last = adventure->moments - 1;
    if (last >= 0 && same_progress(&adventure->history[last].progress, &now))
        last--;
    if (last < 0)
        return false;
    Moment moment = adventure->history[last];
    moment.rule = NONE; // it is not to play again
    DioError error;
    if (!dio_history_go_to(adventure, moment, true, &error)) {
        dio_app_notify(adventure->app, error.message);
        return false;
    }
    adventure->moments = last + 1;
    return true;
}
