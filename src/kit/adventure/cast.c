// The story's characters in a room: where they come in, how they walk, and whom they face.
#include "app/extend.h"
#include "base/error.h"
#include "base/maths.h"
#include "kit/adventure/adventure.h"

static const float gaze_speed = 540; // degrees a second

// ---- Places

// Before the broad side of a box, on the side of a point.
static HeroPlace before(DioBounds box, DioVec3 from) {
    DioVec3 middle = vec3_lerp(box.low, box.high, 0.5f), size = vec3_sub(box.high, box.low);
    bool across_x = size.x < size.y;
    float side = (across_x ? from.x < middle.x : from.y < middle.y) ? -1 : 1;
    DioVec2 out = {across_x ? side : 0, across_x ? 0 : side};
    DioVec2 at = vec2_add(vec3_xy(middle), vec2_scale(out, min_f(size.x, size.y) / 2 + ARM_LENGTH));
    return (HeroPlace){vec3_at(at, from.z), dio_angle_of(vec2_scale(out, -1))};
}

HeroPlace dio_cast_place(const DioAdventure *adventure, int index, bool entering) {
    const Thing *thing = &adventure->story->things.items[index];
    const DioEntity *hero = adventure->room.hero;
    const DioWorld *world = dio_adventure_world(adventure);
    const DioSpawn *start = dio_level_player(adventure->room.level);
    DioId object = dio_object_find(world, thing->name);
    HeroPlace place = {vec3_at(vec3_xy(thing->spot), start->position.z), thing->spot.z};
    if (!thing->has_spot && !object)
        return (HeroPlace){start->position, start->angle};
    if (!thing->has_spot)
        place = before(dio_object_bounds(world, object), start->position);
    // A path finds the floor's height, and gets out of the furniture. A spot may be past a chasm.
    DioPath path;
    if (dio_path_find(hero->scene, &hero->body, start->position, place.position, &path) &&
        (path.reaches || !thing->has_spot))
        place.position = path.points[path.count - 1];
    if (entering && !thing->only_spot)
        place.angle = dio_angle_between(0, place.angle + 180);
    return place;
}

void dio_cast_put(DioEntity *entity, HeroPlace place) {
    dio_entity_stop(entity);
    entity->angle = place.angle;
    dio_entity_place(entity, place.position);
}

// Two cannot stand on one spot, so the later stops beside the other, on the side of `from`.
static DioVec3 beside(const DioEntity *other, const DioEntity *self, DioVec3 goal, DioVec3 from) {
    float gap = other->body.radius + self->body.radius + 0.05f;
    DioPath path;
    if (vec2_length(vec3_xy(vec3_sub(goal, other->position))) >= gap)
        return goal;
    DioVec3 aside = dio_ahead(other->position, dio_angle_to(other->position, from), 2 * gap);
    return dio_path_find(self->scene, &self->body, from, aside, &path) ? path.points[path.count - 1]
                                                                       : aside;
}

void dio_cast_enter(DioAdventure *adventure, const char *entrance) {
    Room *room = &adventure->room;
    int thing = dio_story_thing(adventure->story, entrance, room->fact);
    if (thing == NONE)
        return;
    HeroPlace place = dio_cast_place(adventure, thing, true);
    for (int i = 0; i < adventure->story->walker_count; i++) {
        const DioEntity *other = dio_entity_get(room->scene, room->walkers[i].entity);
        if (other && adventure->progress.walkers[i].room == room->fact)
            place.position = beside(other, room->hero, place.position, room->hero->position);
    }
    dio_cast_put(room->hero, place);
}

// ---- Walkers

// A level that has no object for a visitor gets a copy of the sprite in the visitor's own.
static bool copy_from_home(DioAdventure *adventure, Room *room, const Thing *thing, float *radius,
                           DioError *error) {
    DioLevel *home = dio_app_private_level(
        adventure->app, adventure->story->facts[thing->room].path, &(DioError){0});
    DioWorld *world = dio_scene_world(room->scene);
    DioId original = dio_object_find(dio_level_world(home), thing->name), copy = 0;
    int count;
    const DioSpawn *spawns = dio_level_spawns(home, &count);
    for (int i = 0; original && i < count; i++)
        if (spawns[i].sprite == original)
            *radius = spawns[i].radius;
    DioSprite sprite;
    bool is_sprite = dio_sprite_get(dio_level_world(home), original, &sprite);
    if (is_sprite) {
        sprite.position = dio_level_player(room->level)->position;
        copy = dio_sprite_add(world, &sprite, error);
    }
    dio_app_free(adventure->app, home);
    return !is_sprite ||
           (copy && (dio_object_set_name(world, copy, thing->name) || dio_out_of_memory(error)));
}

static bool add_walker(DioAdventure *adventure, Room *room, int index, DioError *error) {
    const Story *story = adventure->story;
    const Thing *thing = &story->things.items[story->walkers[index]];
    DioWorld *world = dio_scene_world(room->scene);
    DioSpawn spawn = {.name = thing->name};
    if (!dio_object_find(world, thing->name) && thing->room != room->fact &&
        !copy_from_home(adventure, room, thing, &spawn.radius, error))
        return false;
    if (!(spawn.sprite = dio_object_find(world, thing->name)))
        return true;
    spawn.position = dio_object_position(world, spawn.sprite);
    spawn.angle = dio_object_angle(world, spawn.sprite);
    DioEntity *entity = dio_entity_of(room->scene, spawn.sprite);
    if (!entity && !(entity = dio_entity_spawn_from(room->scene, &spawn, error)))
        return false;
    entity->body.step_height = room->hero->body.step_height;
    entity->body.max_drop = room->hero->body.max_drop;
    room->walkers[index] =
        (RoomWalker){entity->id, {spawn.position, spawn.angle}, .placed = {NONE, NONE}};
    return true;
}

bool dio_cast_load(DioAdventure *adventure, Room *room, DioError *error) {
    const Story *story = adventure->story;
    for (int i = 0; i < story->walker_count; i++)
        if (dio_story_can_be_in(story, story->walkers[i], room->fact) &&
            !add_walker(adventure, room, i, error))
            return false;
    return true;
}

// The walker's own body must not count as being in the way of its place.
static HeroPlace place_of(DioAdventure *adventure, DioEntity *entity, int place) {
    entity->body.fixed = false;
    HeroPlace found = dio_cast_place(adventure, place, true);
    DioVec3 start = dio_level_player(adventure->room.level)->position;
    if (adventure->sequence.step != NONE && adventure->cameras.warp == 0)
        found.position = beside(adventure->room.hero, entity, found.position, start);
    return found;
}

void dio_cast_dress(DioAdventure *adventure) {
    Room *room = &adventure->room;
    for (int i = 0; i < adventure->story->walker_count; i++) {
        RoomWalker *walker = &room->walkers[i];
        DioEntity *entity = dio_entity_get(room->scene, walker->entity);
        Whereabouts due = adventure->progress.walkers[i];
        if (!entity || dio_entity_walking(entity) ||
            (due.room == walker->placed.room && due.place == walker->placed.place))
            continue;
        walker->placed = due;
        if (due.room == room->fact)
            dio_cast_put(entity,
                         due.place == NONE ? walker->home : place_of(adventure, entity, due.place));
        entity->body.fixed = true;
    }
}

// NULL unless the walker is in the room, and the room has the place.
static DioEntity *walker_of(const DioAdventure *adventure, const Step *step, int *place) {
    const Room *room = &adventure->room;
    *place = dio_story_thing(adventure->story, step->place, room->fact);
    return *place != NONE && adventure->progress.walkers[step->walker].room == room->fact
               ? dio_entity_get(room->scene, room->walkers[step->walker].entity)
               : NULL;
}

void dio_cast_start_walk(DioAdventure *adventure, const Step *step) {
    int place;
    DioEntity *entity = walker_of(adventure, step, &place);
    if (!entity)
        return;
    HeroPlace goal = place_of(adventure, entity, place);
    adventure->room.walkers[step->walker].last_angle = goal.angle;
    dio_entity_walk_to(entity, goal.position, adventure->style.walk_speed);
}

bool dio_cast_has_arrived(DioAdventure *adventure, const Step *step) {
    int place;
    DioEntity *entity = walker_of(adventure, step, &place);
    if (adventure->sequence.skipping)
        dio_entity_skip_walk(entity);
    if (!entity || dio_entity_walking(entity))
        return !entity;
    RoomWalker *walker = &adventure->room.walkers[step->walker];
    walker->placed = (Whereabouts){adventure->room.fact, place};
    entity->angle = walker->last_angle;
    entity->velocity = (DioVec3){0};
    entity->body.fixed = true;
    return true;
}

// ---- Speakers turn to each other. That is only drawn, so it changes no click, save or replay.

static DioId speaker_object(const DioAdventure *adventure, const char *name) {
    const DioEntity *hero = adventure->room.hero;
    const Part *part = dio_room_find(adventure, name);
    return strcmp(name, hero->name) == 0 ? hero->object : part ? part->id : 0;
}

static void look_at(Room *room, DioId object, DioId other) {
    if (object == room->hero->object)
        room->hero_gaze.at = other;
    for (int i = 0; i < room->parts.count; i++)
        if (room->parts.items[i].id == object)
            room->parts.items[i].gaze.at = other;
}

// A line is said to whoever spoke last. The first is said to the hero, or by the hero to the
// speaker that was walked up to.
void dio_cast_begin_line(DioAdventure *adventure, const Step *line) {
    const Story *story = adventure->story;
    Room *room = &adventure->room;
    DioId speaker = speaker_object(adventure, line->name), hero = room->hero->object;
    if (!speaker)
        return;
    if (speaker != room->speaker && room->speaker)
        room->listener = room->speaker;
    room->speaker = speaker;
    const Rule *rule = &story->rules.items[adventure->opening.rule];
    const char *used = rule->kind == RULE_USE || rule->kind == RULE_WITH
                           ? story->things.items[rule->thing].name
                           : NULL;
    if (!room->listener && speaker != hero)
        room->listener = hero;
    else if (!room->listener && used && dio_story_speaker(story, used) != NONE)
        room->listener = speaker_object(adventure, used);
    if (room->listener) {
        look_at(room, speaker, room->listener);
        look_at(room, room->listener, speaker);
    }
}

static void ease_gaze(const DioAdventure *adventure, DioId id, Gaze *gaze, bool is_busy) {
    const DioWorld *world = dio_adventure_world(adventure);
    if (is_busy || dio_adventure_mode(adventure) <= DIO_ADVENTURE_WALKING ||
        dio_object_hidden(world, gaze->at) || dio_object_kind(world, id) != DIO_KIND_SPRITE ||
        dio_object_parent(world, id) ||
        dio_entity_walking(dio_entity_of(adventure->room.scene, id)))
        gaze->at = 0;
    float wanted = 0;
    if (gaze->at) {
        DioBounds box = dio_object_bounds(world, gaze->at);
        wanted = dio_angle_to(dio_object_position(world, id), vec3_lerp(box.low, box.high, 0.5f)) -
                 dio_object_angle(world, id);
    }
    float left = dio_angle_between(gaze->degrees, wanted), most = gaze_speed * DIO_STEP;
    gaze->degrees = fabsf(left) <= most ? wanted : gaze->degrees + clamp_f(left, -most, most);
}

void dio_cast_update(DioAdventure *adventure) {
    const Story *story = adventure->story;
    Room *room = &adventure->room;
    if (dio_adventure_mode(adventure) <= DIO_ADVENTURE_WALKING)
        room->speaker = room->listener = 0;
    int step = adventure->sequence.step;
    ease_gaze(adventure, room->hero->object, &room->hero_gaze,
              step != NONE && story->steps.items[step].kind == STEP_ACT);
    for (Part *part = room->parts.items; part && part < room->parts.items + room->parts.count;
         part++)
        if (part->gaze.at || part->gaze.degrees != 0)
            ease_gaze(adventure, part->id, &part->gaze,
                      dio_story_look(story, &adventure->progress.facts, part->thing, LOOK_TURNED));
}

static void pose(DioWorld *world, DioId id, Gaze *gaze, bool turned) {
    if (gaze->degrees == 0)
        return;
    if (turned)
        gaze->rest = dio_object_angle(world, id);
    dio_object_place(world, id, dio_object_position(world, id),
                     gaze->rest + (turned ? gaze->degrees : 0));
}

void dio_cast_pose(DioAdventure *adventure, bool turned) {
    Room *room = &adventure->room;
    DioWorld *world = dio_adventure_world(adventure);
    pose(world, room->hero->object, &room->hero_gaze, turned);
    for (int i = 0; i < room->parts.count; i++)
        pose(world, room->parts.items[i].id, &room->parts.items[i].gaze, turned);
}
