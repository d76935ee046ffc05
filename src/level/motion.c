// Doors and movers, with their sounds and the keys that unlock them.
#include "base/maths.h"
#include "base/spelling.h"
#include "level/plans.h"

#include <stdio.h>
#include <string.h>

// ---- Sounds

static void check_sound_file(LevelBuilder *builder, const char *path) {
    Loader *loader = builder->loader;
    if (dio_names_get(&builder->sounds, path))
        return;
    dio_note_file(loader, path);
    PathKind kind = dio_path_kind(path);
    if (kind == PATH_FILE) {
        dio_keep_named(loader, &builder->sounds, path, "", 1);
        return;
    }
    DioError error;
    dio_set_error(&error, DIO_ERROR_FILE, "%s: %s", path,
                  kind == PATH_FOLDER ? "this is a folder, not a sound" : "no such sound file");
    dio_explain_missing(loader, path, &error);
    dio_report_error(loader, &error);
}

// A name with no file ending is one of the game's own sounds, and is kept as it is.
static void take_sound(LevelBuilder *builder, Keys *keys, const char *name, const char **sound) {
    Loader *loader = builder->loader;
    const char *text = dio_take(keys, name);
    if (!text || !*text)
        return;
    *sound = text;
    if (!strchr(dio_file_name(text), '.'))
        return;
    const char *origin = dio_find_key(keys, name)->origin, *excuse = dio_excuse(loader, NULL);
    *sound =
        dio_find_path(loader, dio_folder_of(loader, origin ? origin : loader->place.file), text);
    check_sound_file(builder, *sound);
    dio_excuse(loader, excuse);
}

// ---- Keys that unlock

static KeyName *find_key_name(KeyNames *names, const char *name) {
    for (int i = 0; i < names->count; i++)
        if (dio_is_word(names->items[i].name, name))
            return &names->items[i];
    return NULL;
}

// False if it is new, and there is no room for it.
static bool note_key_name(KeyNames *names, const char *name, FilePlace place) {
    if (find_key_name(names, name))
        return true;
    if (names->count == DIO_MAX_KEYS)
        return false;
    names->items[names->count++] = (KeyName){name, place};
    return true;
}

static void take_lock(LevelBuilder *builder, Keys *keys, const char **key) {
    Loader *loader = builder->loader;
    const char *name = dio_take(keys, "key");
    if (!name || !*name)
        return;
    *key = name;
    if (!note_key_name(&builder->locks, name, loader->place))
        dio_past_limit(loader, "the key '%s' is past the limit of %d different keys in a level",
                       name, DIO_MAX_KEYS);
}

void dio_note_carried_key(LevelBuilder *builder, const DioSpawn *spawn) {
    const char *name = dio_spawn_property(spawn, "key");
    if (name)
        note_key_name(&builder->carried_keys, name, builder->loader->place);
}

// A game may hand out any key, so one that is missing is a slip only beside a spare one like it.
void dio_warn_of_misspelt_keys(LevelBuilder *builder) {
    KeyNames *locks = &builder->locks, *carried = &builder->carried_keys;
    for (const KeyName *lock = locks->items; lock < locks->items + locks->count; lock++)
        for (const KeyName *key = carried->items; key < carried->items + carried->count; key++) {
            if (!dio_is_near(lock->name, key->name) || !dio_same_digits(lock->name, key->name) ||
                find_key_name(carried, lock->name) || find_key_name(locks, key->name))
                continue;
            builder->loader->place = lock->place;
            dio_warn(builder->loader,
                     "nothing in the level carries the key '%s': did you mean '%s', from %s:%d?",
                     lock->name, key->name, dio_file_name(key->place.file), key->place.line);
        }
}

// ---- Doors

static const char door_rules[] = "slides, hinge, swings, start, seconds, wait, key, open_sound, "
                                 "close_sound, locked_sound";

typedef enum DoorWay { WEST, EAST, NORTH, SOUTH, BOTH } DoorWay;

// One tile serves in doorways that run either way, so west is as north, and east as south.
// False if the key is not there.
static bool take_door_way(Keys *keys, const char *name, bool across, DioSpan span, DoorWay *way) {
    const char *words = across ? "west, east, north, south" : "west, east, north, south, both";
    int index;
    if (!dio_take_choice(keys, name, words, &index))
        return false;
    *way = (DoorWay)index;
    bool east_west = (*way <= EAST) != across;
    if (*way != BOTH && span != DIO_SPAN_AUTO && east_west != (span == DIO_SPAN_EAST_WEST))
        dio_report(keys->loader, "with span=%s, %s must be %s", east_west ? "ns" : "ew", name,
                   *way <= EAST ? "north or south" : "west or east");
    return true;
}

static void take_door_rules(LevelBuilder *builder, Keys *keys, DioTile *tile) {
    DioDoor *door = &tile->door;
    bool swings = door->motion == DIO_DOOR_SWING, slides = door->motion == DIO_DOOR_SLIDE;
    DoorWay way;
    if (!swings)
        dio_keys_need(keys, "hinge, swings", "needs door=swing on its row");
    if (!slides)
        dio_keys_need(keys, "slides", "needs door=slide on its row");
    if ((swings || slides) &&
        take_door_way(keys, swings ? "hinge" : "slides", false, tile->span, &way))
        door->side = way == BOTH                   ? DIO_DOOR_BOTH
                     : way == EAST || way == SOUTH ? DIO_DOOR_EAST_OR_SOUTH
                                                   : DIO_DOOR_WEST_OR_NORTH;
    if (swings && take_door_way(keys, "swings", true, tile->span, &way))
        door->reversed = way == WEST || way == NORTH;
    int start;
    if (dio_take_choice(keys, "start", "touch, use, call", &start))
        door->start = (DioStart)start;
    dio_take_number(keys, "seconds", FROM_ZERO, &door->seconds);
    dio_take_number(keys, "wait", FROM_ZERO, &door->wait);
    take_lock(builder, keys, &door->key);
    take_sound(builder, keys, "open_sound", &door->open_sound);
    take_sound(builder, keys, "close_sound", &door->close_sound);
    take_sound(builder, keys, "locked_sound", &door->locked_sound);
}

void dio_take_door(LevelBuilder *builder, Keys *keys, DioTile *tile) {
    enum { SWITCH_WORDS = 2 };
    const char *text = dio_take(keys, "door");
    float number;
    bool door = false,
         is_switch = text && (dio_scan_number(text, &number) || dio_is_word(text, "true") ||
                              dio_is_word(text, "false"));
    int word = SWITCH_WORDS;
    if (is_switch)
        dio_parse_switch(keys->loader, "door", text, &door);
    else if (text)
        door = dio_parse_choice(keys->loader, "door", text, "0, 1, slide, rise, swing", &word);
    if (door) {
        tile->form = DIO_TILE_DOOR;
        tile->door.motion = (DioDoorMotion)(word - SWITCH_WORDS);
    }
    // A game that runs plain doors itself may well have a `key` of its own on them.
    if (door && is_switch && keys->shared)
        dio_keys_leave(keys, door_rules, "set door to 'slide'");
    else if (door)
        take_door_rules(builder, keys, tile);
    else
        dio_keys_need(keys, door_rules, "needs door=slide, rise or swing on its row");
}

// ---- Movers

// In the order of `way_words`.
typedef enum WayWord { FIRST_DIRECTION, TURN = 6, THEN, STOP, HOME } WayWord;

static const char way_words[] = "east, west, south, north, up, down, turn, then, stop, home";

enum { MAX_WORD = 40 };

// Commas are taken for spaces, but for one within a word, which may be a decimal comma.
static bool next_word(const char **text, char word[static MAX_WORD]) {
    *text += strspn(*text, " \t,");
    size_t length = strcspn(*text, " \t");
    (void)snprintf(word, MAX_WORD, "%.*s", (int)length - (length && (*text)[length - 1] == ','),
                   *text);
    *text += length;
    return length > 0;
}

static bool read_distance(Loader *loader, const char **text, const char *word, WayWord direction,
                          DioStop *stop) {
    char digits[MAX_WORD];
    float amount;
    if (!next_word(text, digits))
        return dio_problem(loader, "'%s' needs a number after it, as in move=%s %d", word, word,
                           direction == TURN ? 90 : 1);
    if (!dio_parse_number(loader, word, digits, ANY_NUMBER, &amount))
        return false;
    float *axes[] = {&stop->offset.x, &stop->offset.y, &stop->offset.z, &stop->turn};
    *axes[direction / 2] += direction % 2 ? -amount : amount;
    return true;
}

static bool goes_anywhere(const DioMover *mover) {
    for (int i = 1; i < mover->stop_count; i++)
        if (vec3_length(mover->stops[i].offset) > 0 || mover->stops[i].turn != 0)
            return true;
    return false;
}

// Reads a way such as "up 1 stop east 3 then north 2". Each leg counts from the end of the last.
static bool read_way(Loader *loader, const char *text, DioMover *mover) {
    char word[MAX_WORD];
    bool in_leg = false;
    float number;
    if (dio_scan_number(text, &number))
        return dio_problem(loader, "move starts with a direction, as in move=up 1, not with '%s'",
                           text);
    for (mover->stop_count = 1; next_word(&text, word);) {
        DioStop *last = &mover->stops[mover->stop_count - 1];
        int kind;
        if (!dio_parse_choice(loader, "word of a move", word, way_words, &kind))
            return false;
        if (mover->loops)
            return dio_problem(loader, "'home' ends a move, but '%s' follows it", word);
        if (kind == HOME) {
            mover->loops = true;
        } else if (kind == THEN || kind == STOP) {
            if (!in_leg)
                return dio_problem(loader, "'%s' goes between two legs, as in move=up 1 %s east 2",
                                   word, word);
            last->passes = kind == THEN;
            in_leg = false;
        } else {
            if (!in_leg && mover->stop_count == DIO_MAX_STOPS)
                return dio_problem(loader, "a move has at most %d legs", DIO_MAX_STOPS - 1);
            if (!in_leg)
                mover->stops[mover->stop_count++] = (DioStop){last->offset, last->turn, false};
            in_leg = true;
            if (!read_distance(loader, &text, word, (WayWord)kind,
                               &mover->stops[mover->stop_count - 1]))
                return false;
        }
    }
    if (mover->stops[mover->stop_count - 1].passes && !mover->loops)
        return dio_problem(loader, "the move ends with 'then': add a leg, or 'home'");
    return goes_anywhere(mover) ||
           dio_problem(loader, "the move goes nowhere: give a way, as in move=up 1");
}

bool dio_take_mover(LevelBuilder *builder, Keys *keys, DioMover *mover) {
    const char *way = dio_take(keys, "move");
    if (!way) {
        dio_keys_need(keys,
                      "start, speed, turn_speed, wait, returns, once, key, start_sound, "
                      "stop_sound, locked_sound",
                      "needs move= on its row");
        return false;
    }
    *mover = dio_mover((DioVec3){0});
    bool moves = read_way(keys->loader, way, mover);
    if (!moves && keys->shared)
        return false;
    int start;
    if (dio_take_choice(keys, "start", "touch, use, call, always", &start))
        mover->start = (DioStart)start;
    dio_take_number(keys, "speed", ABOVE_ZERO, &mover->speed);
    dio_take_number(keys, "turn_speed", ABOVE_ZERO, &mover->turn_speed);
    dio_take_number(keys, "wait", FROM_ZERO, &mover->wait);
    dio_take_switch(keys, "returns", &mover->returns);
    dio_take_switch(keys, "once", &mover->once);
    take_lock(builder, keys, &mover->key);
    take_sound(builder, keys, "start_sound", &mover->start_sound);
    take_sound(builder, keys, "stop_sound", &mover->stop_sound);
    take_sound(builder, keys, "locked_sound", &mover->locked_sound);
    return moves;
}

void dio_place_mover(LevelBuilder *builder, DioId id, const DioMover *mover) {
    Loader *loader = builder->loader;
    DioError error;
    if (!id || !dio_spend(loader, 2 * sizeof *mover))
        return;
    if (!dio_mover_set(builder->level->world, id, mover, &error))
        dio_report_error(loader, &error);
}
