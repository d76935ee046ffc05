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

void dio_history_go_to(DioAdventure *adventure, Moment moment, bool placed) {
    adventure->progress = moment.progress;
    adventure->sequence.step = adventure->errand.rule = adventure->held = NONE;
    adventure->page = 0;
    bool same_view = moment.progress.room == adventure->room.fact && adventure->cameras.warp == 0 &&
                     adventure->cameras.glide == 0;
    DioError error;
    if (!dio_room_enter(adventure, &error)) {
        dio_app_fail(adventure->app, &error);
        return;
    }
    if (!same_view)
        dio_cameras_frame_room(adventure);
    // The room may have been furnished anew since, so the hero walks there from its start.
    DioEntity *hero = adventure->room.hero;
    DioPath path;
    if (placed &&
        dio_path_find(hero->scene, &hero->body, hero->position, moment.hero.position, &path)) {
        dio_entity_place(hero, path.reaches ? moment.hero.position : path.points[path.count - 1]);
        hero->angle = moment.hero.angle;
    }
    if (moment.rule != NONE)
        dio_sequence_start(adventure, moment.rule);
    dio_controls_lay_out(adventure);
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
    Facts after = dio_progress_settled(adventure).facts;
    if (last && last->rule == NONE && memcmp(&after, &last->progress.facts, sizeof after) != 0)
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
    adventure->moments = last + 1;
    Moment moment = adventure->history[last];
    moment.rule = NONE; // it is not to play again
    dio_history_go_to(adventure, moment, true);
    return true;
}
