// The level that the hero is in, and the story's things among its objects.
#include "app/extend.h"
#include "base/error.h"
#include "base/maths.h"
#include "kit/adventure/adventure.h"

#include <stdlib.h>
#include <string.h>

static const float arm_length = 0.3f;   // units between the hero and what is used
static const float turning_speed = 100; // degrees a second, of a thing

static bool in_room(const Thing *thing, int room) {
    return thing->item == NONE && (thing->room == room || thing->room == NONE);
}

static bool add_parts(const Story *story, Room *room, const Names *things, DioKind kind) {
    const DioWorld *world = dio_scene_world(room->scene);
    for (int i = 0; i < dio_object_count(world, kind); i++) {
        DioId id = dio_object_at(world, kind, i);
        const Thing *own = dio_names_get(things, dio_object_name(world, id));
        const Thing *thing =
            own ? own : dio_names_get(things, dio_object_name(world, dio_object_parent(world, id)));
        if (thing && !array_push(&room->parts, (Part){id, (int)(thing - story->things.items),
                                                      .named = own != NULL}))
            return false;
    }
    return true;
}

static bool find_parts(const Story *story, Room *room, DioError *error) {
    Names things = {0};
    bool ok = true;
    for (int i = 0; i < story->things.count && ok; i++) {
        Thing *thing = &story->things.items[i];
        if (!in_room(thing, room->fact))
            continue;
        ok = dio_names_set(&things, thing->name, thing) || dio_out_of_memory(error);
        if (thing->room != NONE && !dio_object_find(dio_scene_world(room->scene), thing->name))
            ok = story_fail(story, thing->line, error, "%s has no object named '%s'",
                            story->facts[room->fact].path, thing->name);
    }
    for (int kind = DIO_KIND_PROP; kind >= DIO_KIND_SHAPE && ok; kind--)
        ok = add_parts(story, room, &things, (DioKind)kind) || dio_out_of_memory(error);
    free(things.slots);
    return ok;
}

// The app knows the scene, for its hash and its debug pages, but the adventure steps it.
static bool load(DioAdventure *adventure, Room *room, DioError *error) {
    DioApp *app = adventure->app;
    room->level = dio_app_private_level(app, adventure->story->facts[room->fact].path, error);
    DioScene *scene = room->level ? dio_scene_create(dio_level_world(room->level), 0, error) : NULL;
    if (!(room->scene = dio_app_own_scene(app, scene, error)))
        return false;
    dio_app_freeze(app, room->scene, true);
    int count;
    const DioSpawn *spawns = dio_level_spawns(room->level, &count);
    if (!dio_scene_populate(room->scene, spawns, count, error) ||
        !(room->hero = dio_entity_spawn_from(room->scene, dio_level_player(room->level), error)))
        return false;
    room->hero->body = dio_body(0.14f, adventure->style.eye_height);
    room->hero->body.step_height = room->hero->body.max_drop = 0.15f;
    dio_object_set_click_through(dio_scene_world(room->scene), room->hero->object, true);
    return find_parts(adventure->story, room, error);
}

static void unload(DioApp *app, Room *room) {
    dio_voice_stop(dio_app_mixer(app), room->music, 0.8f);
    for (int i = 0; i < room->parts.count; i++)
        dio_voice_stop(dio_app_mixer(app), room->parts.items[i].voice, 0);
    free(room->parts.items);
    dio_app_free(app, room->scene);
    dio_app_free(app, room->level);
}

void dio_room_leave(DioAdventure *adventure) {
    unload(adventure->app, &adventure->room);
}

static bool enter(DioAdventure *adventure, DioError *error) {
    Room room = {.fact = adventure->progress.room};
    if (!load(adventure, &room, error)) {
        unload(adventure->app, &room);
        return false;
    }
    dio_room_leave(adventure);
    const char *music = adventure->story->facts[room.fact].music;
    DioPlayOptions options = dio_play_options_music();
    options.fade_in = 0.8f;
    room.music = music ? dio_app_play(adventure->app, music, &options) : 0;
    adventure->room = room;
    adventure->hover = (ClickTarget){0};
    dio_room_dress(adventure, false);
    return true;
}

bool dio_room_enter(DioAdventure *adventure, DioError *error) {
    int before = dio_app_act_for(adventure->app, adventure);
    bool entered = enter(adventure, error);
    dio_app_stop_acting(adventure->app, before);
    return entered;
}

HeroPlace dio_hero_place(const DioAdventure *adventure) {
    return (HeroPlace){adventure->room.hero->position, adventure->room.hero->angle};
}

// ---- Looks

static void sound(DioAdventure *adventure, Part *part, const Look *look) {
    const char *wanted = look ? look->name : NULL;
    if (wanted == part->sound)
        return;
    dio_voice_stop(dio_app_mixer(adventure->app), part->voice, 0);
    DioPlayOptions options =
        dio_play_options_at(dio_object_position(dio_adventure_world(adventure), part->id));
    options.loop = true;
    part->sound = wanted;
    part->voice = wanted ? dio_app_play(adventure->app, wanted, &options) : 0;
}

static void turn(DioWorld *world, DioId id, float angle, float most) {
    float from = dio_object_angle(world, id), left = dio_angle_between(from, angle);
    if (left != 0)
        dio_object_place(world, id, dio_object_position(world, id),
                         fabsf(left) <= most ? angle : from + clamp_f(left, -most, most));
}

static bool is_talking(const DioAdventure *adventure, const char *name) {
    const Step *line = dio_sequence_line(adventure);
    return line && strcmp(line->name, name) == 0;
}

static void dress_part(DioAdventure *adventure, Part *part, bool ease) {
    const Story *story = adventure->story;
    const Facts *facts = &adventure->progress.facts;
    DioWorld *world = dio_adventure_world(adventure);
    const Look *plays = dio_story_look(story, facts, part->thing, LOOK_PLAYS);
    if (!is_talking(adventure, story->things.items[part->thing].name) ||
        !dio_sprite_play(world, part->id, plays ? plays->talking : "talk"))
        dio_sprite_play(world, part->id, plays ? plays->name : "idle");
    if (!part->named)
        return;
    bool shown = dio_story_shows(story, facts, part->thing);
    if (dio_object_hidden(world, part->id) == shown)
        dio_object_set_hidden(world, part->id, !shown);
    const Look *turned = dio_story_look(story, facts, part->thing, LOOK_TURNED);
    if (turned)
        turn(world, part->id, turned->angle, ease ? turning_speed * DIO_STEP : 360);
    sound(adventure, part, shown ? dio_story_look(story, facts, part->thing, LOOK_SOUNDS) : NULL);
}

void dio_room_dress(DioAdventure *adventure, bool ease) {
    Room *room = &adventure->room;
    for (int i = 0; i < room->parts.count; i++)
        dress_part(adventure, &room->parts.items[i], ease);
    int step = adventure->sequence.step;
    const Step *doing = step == NONE ? NULL : &adventure->story->steps.items[step];
    if (!dio_entity_walking(room->hero))
        dio_entity_play(room->hero, doing && doing->kind == STEP_ACT          ? doing->name
                                    : is_talking(adventure, room->hero->name) ? "talk"
                                                                              : "idle");
}

// ---- Finding things, and going to them

const Part *dio_room_part(const Room *room, DioId object) {
    for (int i = 0; i < room->parts.count; i++)
        if (room->parts.items[i].id == object)
            return &room->parts.items[i];
    return NULL;
}

const Part *dio_room_find(const DioAdventure *adventure, const char *name) {
    for (int i = 0; i < adventure->room.parts.count; i++) {
        const Part *part = &adventure->room.parts.items[i];
        if (part->named && strcmp(adventure->story->things.items[part->thing].name, name) == 0 &&
            !dio_object_hidden(dio_adventure_world(adventure), part->id))
            return part;
    }
    return NULL;
}

void dio_room_approach(DioAdventure *adventure, const Part *part, bool walk) {
    DioEntity *hero = adventure->room.hero;
    const Thing *thing = &adventure->story->things.items[part->thing];
    DioBounds box = dio_object_bounds(dio_adventure_world(adventure), part->id);
    DioVec2 from = vec3_xy(hero->position), goal = vec3_xy(thing->spot);
    adventure->errand.thing = part->thing;
    adventure->errand.faces = vec3_xy(vec3_lerp(box.low, box.high, 0.5f));
    if (!walk)
        return;
    if (thing->has_spot) {
        adventure->errand.faces = vec2_add(goal, vec2_scale(dio_forward(thing->spot.z), 1000));
    } else {
        DioVec2 edge = vec3_xy(vec3_max(box.low, vec3_min(hero->position, box.high)));
        float gap = vec2_length(vec2_sub(from, edge));
        if (gap <= arm_length) {
            dio_entity_stop(hero);
            return;
        }
        goal = vec2_add(edge, vec2_scale(vec2_sub(from, edge), arm_length / gap));
    }
    dio_entity_walk_to(hero, vec3_at(goal, hero->position.z), adventure->style.walk_speed);
}

void dio_room_face(DioAdventure *adventure) {
    DioEntity *hero = adventure->room.hero;
    hero->angle = dio_angle_of(vec2_sub(adventure->errand.faces, vec3_xy(hero->position)));
    Cameras *cameras = &adventure->cameras;
    if (cameras->in_eyes)
        cameras->turn = dio_angle_between(cameras->eyes.camera.angle, hero->angle);
}
