// The inside of an adventure that is being played.
#pragma once

#include "kit/adventure/story.h"

#include <diorama/stage.h>
#include <diorama/text.h>

enum { OPTION_INDENT = 16 }; // pixels

// An object of the level that belongs to a thing.
typedef struct Part {
    DioId id;
    int thing;
    bool named; // as the thing is; otherwise it is within a prop that is
    DioVoice voice;
    const char *sound; // that the voice is looping, or NULL
} Part;

typedef struct Room {
    int fact;
    DioLevel *level;
    DioScene *scene;
    DioEntity *hero;
    ARRAY(Part) parts;
    DioVoice music;
} Room;

typedef enum TargetKind {
    TARGET_NONE,
    TARGET_GROUND,
    TARGET_THING,
    TARGET_ITEM,
    TARGET_BUTTON,
    TARGET_OPTION,
    TARGET_MORE, // the row that turns a long menu's page
} TargetKind;

// What a click would reach.
typedef struct ClickTarget {
    TargetKind kind;
    int index;    // of the thing, the item's fact, the button, the option's rule or the page
    DioRect area; // on the screen, of all but the ground and things
    DioId object;
    DioVec3 point;
} ClickTarget;

typedef struct HeroPlace {
    DioVec3 position;
    float angle;
} HeroPlace;

typedef struct Moment {
    Progress progress;
    HeroPlace hero;
    int rule; // that is about to play, or NONE
} Moment;

static inline bool same_progress(const Progress *a, const Progress *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

typedef struct Sequence {
    int step; // or NONE
    float seconds;
    bool skipping;
    int letters; // of the line that is being said
} Sequence;

// The hero's way to a thing.
typedef struct Errand {
    int rule; // to play on arriving, or NONE
    int thing;
    DioVec2 faces; // a point
} Errand;

typedef struct Cameras {
    DioRig room, eyes;
    bool in_eyes;
    float glide, last_glide, warp, last_warp; // 0 to 1
    float turn;                               // degrees that a button has still to turn it
} Cameras;

struct DioAdventure {
    DioApp *app;
    DioAdventureStyle style;
    Story *story;
    const DioTexture *item_icons[DIO_MAX_STORY_FACTS], *button_icons[BUTTON_COUNT];
    DioFont *font;

    Progress progress;                // with the senses
    Moment opening;                   // of the sequence that is playing
    Moment reported;                  // at the last dio_adventure_changed
    Moment history[DIO_MAX_UNDO + 1]; // the last is the present
    int moments;
    float stuck_seconds, stride_seconds;

    Room room;
    Cameras cameras;
    Sequence sequence;
    Errand errand;

    ARRAY(ClickTarget) controls;
    ClickTarget hover;
    int page;         // of the open menu
    int held;         // an item, or NONE
    int newest;       // the same, of those that were got
    float newest_age; // seconds
};

// ---- adventure.c

void dio_adventure_cue(const DioAdventure *adventure, Cue cue, float pitch);

// ---- room.c

// Loads the room of the present progress in place of the last, which stays if that fails.
bool dio_room_enter(DioAdventure *adventure, DioError *error);
void dio_room_leave(DioAdventure *adventure);

HeroPlace dio_hero_place(const DioAdventure *adventure);

// Makes the things look and sound as the story says. Without `ease` they turn at once.
void dio_room_dress(DioAdventure *adventure, bool ease);

// The part that an object is, or the first shown one of a thing of that name; or NULL.
const Part *dio_room_part(const Room *room, DioId object);
const Part *dio_room_find(const DioAdventure *adventure, const char *name);

// Sends the hero to stand by a part, and turns the hero to it.
void dio_room_approach(DioAdventure *adventure, const Part *part, bool walk);
void dio_room_face(DioAdventure *adventure);

// ---- cameras.c

// Cuts to the view that the level asks for.
void dio_cameras_frame_room(DioAdventure *adventure);
void dio_cameras_update(DioAdventure *adventure);
void dio_cameras_set_eyes(DioAdventure *adventure, bool in_eyes);

// ---- sequence.c

void dio_sequence_start(DioAdventure *adventure, int rule);
void dio_sequence_update(DioAdventure *adventure);

// Shows the whole of a line, or if it is shown, moves on.
void dio_sequence_hurry(DioAdventure *adventure);

// The line that is being said, or NULL; and how many of its characters show.
const Step *dio_sequence_line(const DioAdventure *adventure);
int dio_sequence_revealed(const DioAdventure *adventure);

// ---- history.c

// The progress as it will be after the sequence, without what is only sensed.
Progress dio_progress_settled(const DioAdventure *adventure);

// Cuts to a moment, and plays its rule. Unless `placed`, the hero is at the room's start.
void dio_history_go_to(DioAdventure *adventure, Moment moment, bool placed);

// Notes the present for undo, if the story has moved on.
void dio_history_note(DioAdventure *adventure);

// ---- saves.c

// Takes the present as saved.
void dio_saves_note(DioAdventure *adventure);

// ---- controls.c and look.c

// The words of a row of the open menu.
const char *dio_row_text(const Story *story, const ClickTarget *row);

void dio_controls_lay_out(DioAdventure *adventure);
void dio_controls_update(DioAdventure *adventure);
void dio_controls_draw(DioAdventure *adventure, const DioCamera *camera);
