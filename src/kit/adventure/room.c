// The level that the hero is in, and the story's things among its objects.
#include "app/extend.h"
#include "base/error.h"
#include "base/maths.h"
#include "base/path.h"
#include "kit/adventure/adventure.h"

#include <stdlib.h>
#include <string.h>

static const float turning_speed = 100; // degrees a second, of a thing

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
        if (thing->only_spot || !dio_story_can_be_in(story, i, room->fact))
            continue;
        ok = dio_names_set(&things, thing->name, thing) || dio_out_of_memory(error);
        if (thing->room == room->fact &&
            !dio_object_find(dio_scene_world(room->scene), thing->name))
            ok = story_fail(story, thing->line, error, NO_OBJECT, story->facts[room->fact].path,
                            thing->name);
    }
    for (int kind = DIO_KIND_PROP; kind >= DIO_KIND_SHAPE && ok; kind--)
        ok = add_parts(story, room, &things, (DioKind)kind) || dio_out_of_memory(error);
    free(things.slots);
    return ok;
}

DioSound *dio_room_sound(const DioAdventure *adventure, const char *name, DioError *error) {
    FilePath path;
    return dio_path_resolve(NULL, dio_app_options(adventure->app)->data_folder, name, &path, error)
               ? dio_sound_load_streamed(path.text, error)
               : NULL;
}

// To play music that does not load would end the game.
static bool music_loads(const DioAdventure *adventure, const char *music, DioError *error) {
    DioSound *sound = music ? dio_room_sound(adventure, music, error) : NULL;
    dio_sound_release(sound);
    return !music || sound;
}

// The app knows the scene, for its hash and its debug pages, but the adventure steps it.
static bool load(DioAdventure *adventure, Room *room, DioError *error) {
    DioApp *app = adventure->app;
    const Fact *fact = &adventure->story->facts[room->fact];
    facts_set(&adventure->loadable, room->fact, false);
    if (!music_loads(adventure, fact->music, error) ||
        !(room->level = dio_app_private_level(app, fact->path, error)))
        return story_blame(adventure->story, fact->line, error);
    DioScene *scene = dio_scene_create(dio_level_world(room->level), 0, error);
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
    bool loaded =
        dio_cast_load(adventure, room, error) && find_parts(adventure->story, room, error);
    facts_set(&adventure->loadable, room->fact, loaded);
    return loaded;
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

bool dio_room_loads(DioAdventure *adventure, int fact, DioError *error) {
    if (facts_has(&adventure->loadable, fact))
        return true;
    int before = dio_app_act_for(adventure->app, adventure);
    Room room = {.fact = fact};
    bool loaded = load(adventure, &room, error);
    unload(adventure->app, &room);
    dio_app_stop_acting(adventure->app, before);
    return loaded;
}

HeroPlace dio_hero_place(const DioAdventure *adventure) {
    return (HeroPlace){adventure->room.hero->position, adventure->room.hero->angle};
}

// ---- Looks

static void sound(DioAdventure *adventure, Part *part, const Look *look) {
    const char *wanted = look ? look->name : NULL;
    if (wanted && adventure->story->things.items[part->thing].walker != NONE)
        dio_voice_move(dio_app_mixer(adventure->app), part->voice,
                       dio_object_position(dio_adventure_world(adventure), part->id));
    if (wanted == part->sound)
        return;
    dio_voice_stop(dio_app_mixer(adventure->app), part->voice, 0);
    DioPlayOptions options =
        dio_play_options_at(dio_object_position(dio_adventure_world(adventure), part->id));
    options.loop = true;
    part->sound = wanted;
    part->voice = wanted ? dio_app_play(adventure->app, wanted, &options) : 0;
}

static void turn(DioScene *scene, DioId id, float angle, float most) {
    DioWorld *world = dio_scene_world(scene);
    float from = dio_object_angle(world, id), left = dio_angle_between(from, angle);
    if (left == 0)
        return;
    angle = fabsf(left) <= most ? angle : from + clamp_f(left, -most, most);
    dio_object_place(world, id, dio_object_position(world, id), angle);
    DioEntity *entity = dio_entity_of(scene, id);
    if (entity && entity->object == id) // which would turn it back
        entity->angle = angle;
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
    const Thing *thing = &story->things.items[part->thing];
    bool walks = dio_entity_walking(dio_entity_of(adventure->room.scene, part->id));
    if (!(walks && dio_sprite_play(world, part->id, "walk")) &&
        !(is_talking(adventure, thing->name) &&
          dio_sprite_play(world, part->id, plays ? plays->talking : "talk")))
        dio_sprite_play(world, part->id, plays ? plays->name : "idle");
    if (!part->named)
        return;
    bool shown = dio_story_shows(story, facts, part->thing) &&
                 (thing->walker == NONE ||
                  adventure->progress.walkers[thing->walker].room == adventure->room.fact);
    if (dio_object_hidden(world, part->id) == shown)
        dio_object_set_hidden(world, part->id, !shown);
    const Look *turned = dio_story_look(story, facts, part->thing, LOOK_TURNED);
    if (turned && !walks)
        turn(adventure->room.scene, part->id, turned->angle, ease ? turning_speed * DIO_STEP : 360);
    sound(adventure, part, shown ? dio_story_look(story, facts, part->thing, LOOK_SOUNDS) : NULL);
}

void dio_room_dress(DioAdventure *adventure, bool ease) {
    Room *room = &adventure->room;
    dio_cast_dress(adventure);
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
    // A thing that has moved has left its "stand" behind.
    const Whereabouts *moved =
        thing->walker == NONE ? NULL : &adventure->progress.walkers[thing->walker];
    if (thing->has_spot && (!moved || (moved->room == thing->room && moved->place == NONE))) {
        adventure->errand.faces = vec2_add(goal, vec2_scale(dio_forward(thing->spot.z), 1000));
    } else {
        DioVec2 edge = vec3_xy(vec3_max(box.low, vec3_min(hero->position, box.high)));
        float gap = vec2_length(vec2_sub(from, edge));
        if (gap <= ARM_LENGTH) {
            dio_entity_stop(hero);
            return;
        }
        goal = vec2_add(edge, vec2_scale(vec2_sub(from, edge), ARM_LENGTH / gap));
    }
    dio_entity_walk_to(hero, vec3_at(goal, hero->position.z), adventure->style.walk_speed);
}

bool dio_room_go_to_spot(DioAdventure *adventure, const char *name) {
    int spot = dio_story_thing(adventure->story, name, adventure->room.fact);
    if (spot == NONE || !adventure->story->things.items[spot].only_spot)
        return false;
    HeroPlace place = dio_cast_place(adventure, spot, false);
    adventure->errand.faces = vec3_xy(dio_ahead(place.position, place.angle, 1000));
    dio_entity_walk_to(adventure->room.hero, place.position, adventure->style.walk_speed);
    return true;
}

void dio_room_face(DioAdventure *adventure) {
    DioEntity *hero = adventure->room.hero;
    hero->angle = dio_angle_of(vec2_sub(adventure->errand.faces, vec3_xy(hero->position)));
    Cameras *cameras = &adventure->cameras;
    if (cameras->in_eyes)
        cameras->turn = dio_angle_between(cameras->eyes.camera.angle, hero->angle);
}
