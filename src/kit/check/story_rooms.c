// Checks a story's things, speakers and animations against the levels of its rooms.
#include "asset/texture.h"
#include "kit/check/story.h"

#include <diorama/collision.h>
#include <diorama/object.h>

static bool has_animation(const DioWorld *world, DioId id, const char *name) {
    DioSprite sprite;
    return dio_sprite_get(world, id, &sprite) && sprite.sheet &&
           dio_sheet_find_animation(sprite.sheet, name) >= 0;
}

static void suggest_object(const DioWorld *world, const char *name, Suggestion *meant) {
    for (int kind = DIO_KIND_SHAPE; kind <= DIO_KIND_PROP; kind++)
        for (int i = 0; i < dio_object_count(world, (DioKind)kind); i++)
            dio_suggest(meant, name,
                        dio_object_name(world, dio_object_at(world, (DioKind)kind, i)));
}

static void note_animations(StoryCheck *check, const Thing *thing, const DioWorld *world) {
    for (int i = 0; thing->look_count && i < dio_object_count(world, DIO_KIND_SPRITE); i++) {
        DioId id = dio_object_at(world, DIO_KIND_SPRITE, i);
        if (strcmp(dio_object_name(world, id), thing->name) != 0 &&
            strcmp(dio_object_name(world, dio_object_parent(world, id)), thing->name) != 0)
            continue;
        for (int k = thing->first_look; k < thing->first_look + thing->look_count; k++) {
            const Look *look = &check->story->looks.items[k];
            if (look->kind != LOOK_PLAYS)
                continue;
            check->looks[k].has_animation |= has_animation(world, id, look->name);
            check->looks[k].has_talking |= has_animation(world, id, look->talking);
        }
    }
}

static void check_thing(StoryCheck *check, int index, int room, const DioWorld *world) {
    const Story *story = check->story;
    const Thing *thing = &story->things.items[index];
    if (thing->only_spot || !dio_story_can_be_in(story, index, room))
        return;
    DioId id = dio_object_find(world, thing->name);
    if (id) {
        check->things[index].found = true;
        note_animations(check, thing, world);
    } else if (thing->room == room || thing->room == NONE) {
        suggest_object(world, thing->name, &check->things[index].meant);
        facts_set(&check->absent[index], room, true);
    }
    check->loader->place = (FilePlace){story->path, thing->line};
    if (!id && thing->room == room)
        dio_report(check->loader, NO_OBJECT "%s", story->facts[room].path, thing->name,
                   check->things[index].meant.text);
}

// A thing is its home's sprite in a room whose level has none of its own.
static void check_visits(StoryCheck *check, int room, const DioWorld *world) {
    const Story *story = check->story;
    for (int i = 0; i < story->steps.count; i++) {
        const Step *step = &story->steps.items[i];
        const Thing *thing =
            step->kind == STEP_SEND ? &story->things.items[story->walkers[step->walker]] : NULL;
        DioId id = thing && thing->room == room ? dio_object_find(world, thing->name) : 0;
        if (id && dio_object_kind(world, id) != DIO_KIND_SPRITE && step->target != room)
            check->steps[i].not_sprite = true;
        if (thing && step->target == room && dio_object_find(world, thing->name))
            check->steps[i].provided = true;
    }
}

// The room that a rule starts in, or NONE if it may be any.
static int room_of(const Story *story, const Rule *rule) {
    for (int i = 0; i < story->fact_count; i++)
        if (story->facts[i].kind == FACT_ROOM && facts_has(&rule->condition.on, i))
            return i;
    const Thing *thing = rule->thing == NONE ? NULL : &story->things.items[rule->thing];
    return thing && thing->walker == NONE ? thing->room : NONE;
}

static bool has_place(const StoryCheck *check, const char *name, int room) {
    const Story *story = check->story;
    for (int i = 0; i < story->things.count; i++)
        if (strcmp(story->things.items[i].name, name) == 0 && dio_story_can_be_in(story, i, room) &&
            !(story->things.items[i].room == NONE && facts_has(&check->absent[i], room)))
            return true;
    return false;
}

static void check_steps(StoryCheck *check, const Rule *rule, int room, const DioLevel *level) {
    const Story *story = check->story;
    int in = room_of(story, rule);
    for (int i = rule->first_step; story->steps.items[i].kind != STEP_STOP; i++) {
        const Step *step = &story->steps.items[i];
        in = step->kind == STEP_WARP ? step->target : in;
        bool can_act =
            step->kind == STEP_ACT &&
            has_animation(dio_level_world(level), dio_level_player(level)->sprite, step->name);
        check->steps[i].acted |= can_act || in != NONE;
        if (step->kind == STEP_ACT && !can_act && in == room)
            story_warn(check, step->line, "the player of %s has no animation '%s'",
                       story->facts[room].path, step->name);
        int leads_into = step->kind == STEP_SEND         ? step->target
                         : step->kind == STEP_WALK_THING ? NONE
                                                         : in;
        if (step->place && leads_into == room && !has_place(check, step->place, room))
            story_warn(check, step->line, "there is no '%s' in the room '%s'", step->place,
                       story->facts[room].name);
    }
}

// A hero who came in over nothing could never walk again.
static void check_spots(StoryCheck *check, int room, const DioLevel *level) {
    static const float reach = 64, radius = 0.01f; // units
    const Story *story = check->story;
    float z = dio_level_player(level)->position.z;
    DioScene *scene = dio_scene_create(dio_level_world(level), 0, NULL);
    for (int i = 0; scene && i < story->things.count; i++) {
        const Thing *thing = &story->things.items[i];
        DioVec3 above = {thing->spot.x, thing->spot.y, z + reach},
                below = {above.x, above.y, z - reach};
        DioHit hit;
        if (thing->has_spot && thing->room == room &&
            !dio_scene_sweep(scene, above, below, radius, radius, NULL, &hit))
            story_warn(check, thing->line, "%s has no floor at %g, %g, where one stands for '%s'",
                       story->facts[room].path, (double)above.x, (double)above.y, thing->name);
    }
    dio_scene_destroy(scene);
}

void dio_check_room(StoryCheck *check, int room, const DioLevel *level) {
    const Story *story = check->story;
    facts_set(&check->rooms_seen, room, true);
    for (int i = 0; i < story->things.count; i++)
        check_thing(check, i, room, dio_level_world(level));
    check_visits(check, room, dio_level_world(level));
    check_spots(check, room, level);
    for (int i = 0; i < story->rules.count; i++)
        check_steps(check, &story->rules.items[i], room, level);
    const char *hero = dio_level_player(level)->name;
    int speaker = dio_story_speaker(story, hero);
    if (speaker != NONE)
        check->heroes[speaker] = true;
    else if (check->nameless_room == NONE)
        check->nameless_room = room;
}

// ---- All rooms together

static void check_looks(StoryCheck *check, int index) {
    const Thing *thing = &check->story->things.items[index];
    for (int i = thing->first_look; i < thing->first_look + thing->look_count; i++) {
        const Look *look = &check->story->looks.items[i];
        if (look->kind != LOOK_PLAYS)
            continue;
        // Without its own "talk", a thing goes on with its first animation.
        const char *lacking = !check->looks[i].has_animation ? look->name
                              : !check->looks[i].has_talking && strcmp(look->talking, "talk") != 0
                                  ? look->talking
                                  : NULL;
        if (lacking)
            story_warn(check, look->line, "'%s' has no animation '%s'", thing->name, lacking);
    }
}

// One who is neither a thing nor the hero may be a voice from elsewhere.
static void check_speaker(StoryCheck *check, int index) {
    const Story *story = check->story;
    const Speaker *speaker = &story->speakers.items[index];
    if (check->heroes[dio_story_speaker(story, speaker->name)])
        return;
    Suggestion meant = {""};
    for (int i = 0; i < story->things.count; i++) {
        const char *thing = story->things.items[i].name;
        if (strcmp(thing, speaker->name) == 0)
            return;
        if (dio_story_speaker(story, thing) == NONE)
            dio_suggest(&meant, speaker->name, thing);
    }
    if (*meant.text)
        story_warn(check, speaker->line, "no thing has the name of the speaker '%s'%s",
                   speaker->name, meant.text);
    else if (check->nameless_room != NONE)
        story_warn(check, story->facts[check->nameless_room].line,
                   "the player of %s has no speaker's name, so no line points to the hero",
                   story->facts[check->nameless_room].path);
}

static void check_step_anywhere(StoryCheck *check, int index) {
    const Story *story = check->story;
    const Step *step = &story->steps.items[index];
    if (step->kind == STEP_ACT && !check->steps[index].acted)
        story_warn(check, step->line, "no room's player has an animation '%s'", step->name);
    if (check->steps[index].not_sprite && !check->steps[index].provided)
        story_warn(check, step->line, "'%s' is not a sprite, so %s needs an object of that name",
                   step->name, story->facts[step->target].path);
    bool has = step->kind != STEP_WALK_THING;
    for (int room = 0; !has && room < story->fact_count; room++)
        has = story->facts[room].kind == FACT_ROOM &&
              dio_story_thing(story, step->place, room) != NONE &&
              dio_story_can_be_in(story, story->walkers[step->walker], room);
    if (!has)
        story_warn(check, step->line, "'%s' is never in a room that has '%s'", step->name,
                   step->place);
}

void dio_check_across_rooms(StoryCheck *check) {
    const Story *story = check->story;
    for (int i = 0; i < story->things.count; i++) {
        const Thing *thing = &story->things.items[i];
        if (check->things[i].found)
            check_looks(check, i);
        else if (thing->room == NONE && thing->item == NONE && !thing->only_spot)
            story_warn(check, thing->line, "no room has an object named '%s'%s", thing->name,
                       check->things[i].meant.text);
    }
    for (int i = 0; i < story->speakers.count; i++)
        check_speaker(check, i);
    for (int i = 0; i < story->steps.count; i++)
        check_step_anywhere(check, i);
}
