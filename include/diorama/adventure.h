// Point-and-click adventures. A story file holds the rooms, things, lines and puzzle rules (see
// docs/adventures.md), and an adventure plays it: pointer, walking, speech, choices and inventory.
//
//     load:    *adventure = dio_adventure_create(app, "story.txt", error);
//     update:  dio_adventure_update(*adventure);
//     draw:    dio_adventure_draw(*adventure);
#ifndef DIORAMA_ADVENTURE_H
#define DIORAMA_ADVENTURE_H

#include <diorama/app.h>
#include <diorama/entity.h>

#define DIO_MAX_STORY_FACTS 512 // flags, senses, items, rooms, counters and comparisons together
#define DIO_MAX_STORY_COUNTERS 64
#define DIO_MAX_STORY_WALKERS 32       // things that a story moves with `walk` or `send`
#define DIO_MAX_STORY_STATES (1 << 23) // sets of states that dio_story_check holds before giving up
#define DIO_MAX_UNDO 64

// Plays a story file every way that it can be played. Gives the number of states that a player can
// reach, up to INT_MAX, or 0 with "file:line: cause" for a mistake, for a rule that leads into a
// dead end, or if the search gives up. dio_check also looks at the story's levels and sounds.
DIO_API int dio_story_check(const char *path, DioError *error);

typedef struct DioAdventure DioAdventure;

// Starts in the story's first room. The state that calls this owns the adventure. In development it
// first checks the whole story as dio_check does, and shows what it finds.
DIO_API DioAdventure *dio_adventure_create(DioApp *app, const char *story, DioError *error);

DIO_API void dio_adventure_update(DioAdventure *adventure);
DIO_API void dio_adventure_draw(DioAdventure *adventure);

typedef struct DioAdventureStyle {
    DioColor text, accent, panel, edge;
    float walk_speed;   // units a second: 1.7
    float eye_height;   // 0.72
    float text_speed;   // scales how soon a line gives way to the next; 0 waits for a click: 1
    float hint_seconds; // without progress, after which the hint button calls for attention: 75
} DioAdventureStyle;

DIO_API DioAdventureStyle *dio_adventure_style(DioAdventure *adventure);

// ---- The story so far

typedef enum DioAdventureMode {
    DIO_ADVENTURE_FREE,     // the player may point and click
    DIO_ADVENTURE_WALKING,  // the same, while the hero is on the way somewhere
    DIO_ADVENTURE_SEQUENCE, // a rule's steps are playing
    DIO_ADVENTURE_CHOOSING,
    DIO_ADVENTURE_ENDED,
} DioAdventureMode;

DIO_API DioAdventureMode dio_adventure_mode(const DioAdventure *adventure);

// Whether a flag or sense is set, an item is carried, a counter is above 0, or a room is the
// present one.
DIO_API bool dio_adventure_holds(const DioAdventure *adventure, const char *fact);

// The value of one of the story's counters, or 0 if it declares no such counter.
DIO_API int dio_adventure_count(const DioAdventure *adventure, const char *counter);

// Tells the story what only the game can judge, such as where a shadow falls. Call it before each
// update. False if the story declares no such sense.
DIO_API bool dio_adventure_sense(DioAdventure *adventure, const char *sense, bool holds);

// These three change with the room. The adventure owns them, so never remove the hero.
DIO_API const char *dio_adventure_room(const DioAdventure *adventure);
DIO_API DioWorld *dio_adventure_world(const DioAdventure *adventure);
DIO_API DioEntity *dio_adventure_hero(const DioAdventure *adventure);

DIO_API DioCamera dio_adventure_camera(const DioAdventure *adventure);

// Plays the rest of a sequence at once.
DIO_API void dio_adventure_skip(DioAdventure *adventure);

// ---- Saved games

// Writes the story's state under its own names. It is safe at any moment.
DIO_API void dio_adventure_save(const DioAdventure *adventure, DioStore *store);

// A sequence that was playing starts again, or if the story has lost it, counts as ended.
// What the store lacks is as at the start. Flags, items and a room that the story does not know are
// kept for the next dio_adventure_save, so they come back when the story has them again.
DIO_API void dio_adventure_restore(DioAdventure *adventure, const DioStore *store);

// True once when the story has moved on, a sequence has begun or ended, or the hero has come to
// rest somewhere else: time to autosave.
DIO_API bool dio_adventure_changed(DioAdventure *adventure);

// Goes back to before the last change. False if there is none.
DIO_API bool dio_adventure_undo(DioAdventure *adventure);

// ---- For bots and tests

// A pixel at which a click would now reach a thing, an item or a button of that name, or a choice
// that starts with those words. False if there is none, as for a thing hidden from this angle.
DIO_API bool dio_adventure_locate(DioAdventure *adventure, const char *name, int *x, int *y);

#endif
