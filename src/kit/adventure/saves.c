// Saved games and undo.
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <stdio.h>
#include <string.h>

// The progress as it will be after the sequence, without what is only sensed.
static Progress settled(const DioAdventure *adventure) {
    const Story *story = adventure->story;
    Progress progress = dio_story_outcome(story, adventure->progress, adventure->sequence.step);
    for (int i = 0; i < COUNT_OF(progress.facts.words); i++)
        progress.facts.words[i] &= ~story->senses.words[i];
    return progress;
}

static Place hero_place(const DioAdventure *adventure) {
    return (Place){adventure->room.hero->position, adventure->room.hero->angle};
}

static void go_to(DioAdventure *adventure, Progress progress, const Place *place) {
    adventure->progress = progress;
    adventure->sequence.step = adventure->errand.rule = adventure->held = NONE;
    adventure->page = 0;
    bool same_view = progress.room == adventure->room.fact && adventure->cameras.warp == 0 &&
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
    if (place && dio_path_find(hero->scene, &hero->body, hero->position, place->position, &path)) {
        dio_entity_place(hero, path.reaches ? place->position : path.points[path.count - 1]);
        hero->angle = place->angle;
    }
    dio_controls_lay_out(adventure);
}

// ---- Stores

typedef struct Key {
    char text[MAX_NAME + sizeof "flag."];
} Key;

// NULL for a fact that is not stored.
static const char *key_of(const Fact *fact, Key *key) {
    if (fact->kind != FACT_FLAG && fact->kind != FACT_ITEM)
        return NULL;
    (void)snprintf(key->text, sizeof key->text, "%s.%s", fact->kind == FACT_FLAG ? "flag" : "item",
                   fact->name);
    return key->text;
}

static const char *const place_keys[] = {"hero.x", "hero.y", "hero.z", "hero.angle"};

void dio_adventure_save(const DioAdventure *adventure, DioStore *store) {
    const Story *story = adventure->story;
    Progress progress = settled(adventure);
    for (int i = 0; i < story->fact_count; i++) {
        Key key;
        if (!key_of(&story->facts[i], &key))
            continue;
        if (facts_has(&progress.facts, i))
            dio_store_set_number(store, key.text, 1);
        else
            dio_store_remove(store, key.text);
    }
    dio_store_set_text(store, "room", story->facts[progress.room].name);
    dio_store_set_text(store, "menu",
                       progress.menu == NONE ? "" : story->rules.items[progress.menu].name);
    dio_store_set_number(store, "ended", progress.ended);
    Place place = hero_place(adventure);
    const float numbers[] = {place.position.x, place.position.y, place.position.z, place.angle};
    for (int i = 0; i < COUNT_OF(place_keys); i++)
        if (progress.room == adventure->room.fact)
            dio_store_set_number(store, place_keys[i], numbers[i]);
        else
            dio_store_remove(store, place_keys[i]);
}

// NONE if the story has no such menu, or none of its options is on offer.
static int find_menu(const Story *story, const Facts *facts, const char *name) {
    for (int i = 0; i < story->rules.count; i++)
        if (story->rules.items[i].kind == RULE_OPTION &&
            strcmp(story->rules.items[i].name, name) == 0)
            return dio_story_variant(story, facts, i) == NONE ? NONE : i;
    return NONE;
}

void dio_adventure_restore(DioAdventure *adventure, const DioStore *store) {
    const Story *story = adventure->story;
    int room = dio_story_fact(story, dio_store_text(store, "room", ""));
    bool placed = room != NONE && story->facts[room].kind == FACT_ROOM;
    Progress progress = {.room = placed ? room : story->start,
                         .ended = dio_store_number(store, "ended", 0) != 0};
    for (int i = 0; i < story->fact_count; i++) {
        Key key;
        facts_set(&progress.facts, i,
                  key_of(&story->facts[i], &key) ? dio_store_number(store, key.text, 0) != 0
                                                 : i == progress.room);
    }
    progress.menu = find_menu(story, &progress.facts, dio_store_text(store, "menu", ""));
    float numbers[COUNT_OF(place_keys)];
    for (int i = 0; i < COUNT_OF(place_keys); i++) {
        double number = dio_store_number(store, place_keys[i], INFINITY);
        placed &= fabs(number) < 1e6;
        numbers[i] = placed ? (float)number : 0;
    }
    adventure->reported = progress;
    adventure->moments = 0;
    go_to(adventure, progress,
          placed ? &(Place){{numbers[0], numbers[1], numbers[2]}, numbers[3]} : NULL);
}

static bool same(const Progress *a, const Progress *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

bool dio_adventure_changed(DioAdventure *adventure) {
    Progress last = adventure->reported;
    adventure->reported = settled(adventure);
    return !same(&last, &adventure->reported);
}

// ---- Undo

void dio_history_note(DioAdventure *adventure) {
    Moment *history = adventure->history, now = {settled(adventure), hero_place(adventure)};
    if (!adventure->moments || !same(&history[adventure->moments - 1].progress, &now.progress)) {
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

bool dio_adventure_undo(DioAdventure *adventure) {
    Progress now = settled(adventure);
    int last = adventure->moments - 1;
    if (last >= 0 && same(&adventure->history[last].progress, &now))
        last--;
    if (last < 0)
        return false;
    adventure->moments = last + 1;
    go_to(adventure, adventure->history[last].progress, &adventure->history[last].hero);
    return true;
}
