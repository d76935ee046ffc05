// The inside of an adventure that is being played.
#pragma once

#include "kit/adventure/story.h"

#include <diorama/language.h>
#include <diorama/sound.h>
#include <diorama/stage.h>
#include <diorama/text.h>

enum { OPTION_INDENT = 16 }; // pixels, at a text scale of 1
enum { NUMBERED_REPLIES = 9 };

#define ARM_LENGTH 0.3f // units between someone and what they use

static inline DioRect rect_padded(DioRect area, int x, int y) {
    return (DioRect){area.x - x, area.y - y, area.width + 2 * x, area.height + 2 * y};
}

typedef struct HeroPlace {
    DioVec3 position;
    float angle;
} HeroPlace;

// How a speaker is turned in the picture alone.
typedef struct Gaze {
    DioId at;      // or 0
    float degrees; // from its own angle
    float rest;    // that angle, while it is drawn
} Gaze;

// An object of the level that belongs to a thing.
typedef struct Part {
    DioId id;
    int thing;
    bool named; // as the thing is; otherwise it is within a prop that is
    DioVoice voice;
    const char *sound; // that the voice is looping, or NULL
    Gaze gaze;
    bool has_mark; // while things are shown: a click reaches it, at that point
    DioVec3 mark;
} Part;

// One of the story's walkers, in the room that the hero is in.
typedef struct RoomWalker {
    DioEntityId entity; // or 0 if it is never here
    HeroPlace home;     // where the level has it
    Whereabouts placed; // what its entity shows
    float last_angle;   // that it takes at the end of its walk
} RoomWalker;

typedef struct Room {
    int fact;
    DioLevel *level;
    DioScene *scene;
    DioEntity *hero;
    ARRAY(Part) parts;
    DioVoice music;
    RoomWalker walkers[DIO_MAX_STORY_WALKERS];
    DioId speaker, listener; // in the talk that is going on, or 0
    Gaze hero_gaze;
    int next_mark; // the part that was last looked for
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

// Sizes in pixels, for the screen that the game is on.
typedef struct AdventureLayout {
    int text_scale;
    int finger;      // or 0 for a pointer that is exact
    int slot, row;   // the side of a button or an item, and the least height of a reply
    DioRect middle;  // what the room's name, the items and the buttons leave free
    int first_reply; // among the controls, of which replies are the last
} AdventureLayout;

// The box that a line is shown in.
typedef struct Bubble {
    int step, text_scale; // that it was placed for
    uint64_t words;       // a hash of them, as they change with the language
    DioRect box;
    int wrap_width;
    bool named;      // the speaker is far or out of sight, so the name is written over it
    float intrusion; // on what must be seen, when it was placed
} Bubble;

// What a pad or the keys point with, in place of the mouse.
typedef struct PadCursor {
    DioVec2 at;
    bool shown;
} PadCursor;

// What the undo button has to say.
typedef struct Caption {
    bool undone;
    int rule;      // that it took back, or NONE
    float seconds; // that it still shows for
} Caption;

// A line or a reply. It is put into words when it is shown, in the language of that moment.
typedef struct LogEntry {
    int step, option; // one of them is NONE
    int counts[DIO_MAX_STORY_COUNTERS];
} LogEntry;

enum { MAX_LOG_ENTRIES = 256 };

typedef struct SpeechLog {
    ARRAY(LogEntry) entries; // the newest last
    int recent;              // of them, since the last sequence began
    bool open;
    float scroll; // pixels back from the newest
    int dragged;  // pixels since the pointer was pressed, or NONE
} SpeechLog;

typedef struct Moment {
    Progress progress;
    HeroPlace hero;
    int rule; // that is about to play, or in the history the one that led away; or NONE
} Moment;

static inline bool same_progress(const Progress *a, const Progress *b) {
    return memcmp(a, b, sizeof *a) == 0;
}

typedef struct Sequence {
    int step; // or NONE
    float seconds;
    bool skipping;
    int letters;    // of the line that is being said, before translation
    float spoken;   // seconds that its recording takes, or 0
    DioVoice voice; // of that recording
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
    Facts loadable; // rooms that have loaded before

    Progress progress;                // with the senses
    Moment opening;                   // of the sequence that is playing
    Moment reported;                  // at the last dio_adventure_changed
    Moment history[DIO_MAX_UNDO + 1]; // the last is the present
    int moments;
    float stuck_seconds, stride_seconds;
    int *turns;        // for each step that is a line, which of its variants is said next
    int refused;       // the rule that last led to a room that does not load, or NONE
    DioStore *unknown; // what the last restored save held, for the names that the story lacks

    Room room;
    Cameras cameras;
    Sequence sequence;
    Errand errand;

    AdventureLayout layout;
    Bubble bubble;
    Caption caption;
    SpeechLog log;
    float marks_seconds; // that what can be clicked still shows for
    ARRAY(ClickTarget) controls;
    PadCursor cursor;
    ClickTarget hover;
    bool early_press; // the last press of "click" came before the replies did
    int page;         // of the open menu
    int marked;       // the reply on that page that keys have moved to, or NONE
    int held;         // an item, or NONE
    int newest;       // the same, of those that were got
    float newest_age; // seconds
};

// ---- adventure.c

void dio_adventure_free(void *thing); // for the app that owns it
void dio_adventure_cue(const DioAdventure *adventure, Cue cue, float pitch);

// ---- room.c

// Loads the room of the present progress in place of the last, which stays if that fails.
bool dio_room_enter(DioAdventure *adventure, DioError *error);
void dio_room_leave(DioAdventure *adventure);

// Whether a room loads, which it tries unless that has worked before.
bool dio_room_loads(DioAdventure *adventure, int fact, DioError *error);

// A sound of the game's data, to release. It is decoded as it plays.
DioSound *dio_room_sound(const DioAdventure *adventure, const char *name, DioError *error);

HeroPlace dio_hero_place(const DioAdventure *adventure);

// Makes the things look and sound as the story says. Without `ease` they turn at once.
void dio_room_dress(DioAdventure *adventure, bool ease);

// The part that an object is, or the first shown one of a thing of that name; or NULL.
const Part *dio_room_part(const Room *room, DioId object);
const Part *dio_room_find(const DioAdventure *adventure, const char *name);

// Sends the hero to stand by a part, and turns the hero to it.
void dio_room_approach(DioAdventure *adventure, const Part *part, bool walk);
void dio_room_face(DioAdventure *adventure);

// Sends the hero to a spot, and gives false if the room has none of that name.
bool dio_room_go_to_spot(DioAdventure *adventure, const char *name);

// ---- cast.c

// Gives the walkers who can be in a room their entities, and sprites if the level has none.
bool dio_cast_load(DioAdventure *adventure, Room *room, DioError *error);

// Where one stands at a thing or a spot. When `entering`, one's back is to the thing.
HeroPlace dio_cast_place(const DioAdventure *adventure, int thing, bool entering);
void dio_cast_put(DioEntity *entity, HeroPlace place);

// Puts the hero at the room's thing or spot of that name, which may be NULL.
void dio_cast_enter(DioAdventure *adventure, const char *entrance);

// Puts the walkers where the story has them.
void dio_cast_dress(DioAdventure *adventure);

void dio_cast_start_walk(DioAdventure *adventure, const Step *step);
bool dio_cast_has_arrived(DioAdventure *adventure, const Step *step);

// Speakers turn to each other. They are posed so for drawing, and then posed back.
void dio_cast_begin_line(DioAdventure *adventure, const Step *line);
void dio_cast_update(DioAdventure *adventure);
void dio_cast_pose(DioAdventure *adventure, bool turned);

// ---- cameras.c

// Cuts to the view that the level asks for.
void dio_cameras_frame_room(DioAdventure *adventure);
void dio_cameras_update(DioAdventure *adventure);
void dio_cameras_hold(DioAdventure *adventure); // in place of an update
void dio_cameras_set_eyes(DioAdventure *adventure, bool in_eyes);

// ---- sequence.c

// A rule that would lead to a room that does not load is refused, with a message.
void dio_sequence_start(DioAdventure *adventure, int rule);
void dio_sequence_stop(DioAdventure *adventure);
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
// False, with nothing changed, if its room does not load.
bool dio_history_go_to(DioAdventure *adventure, Moment moment, bool placed, DioError *error);

// Notes the present for undo, if the story has moved on.
void dio_history_note(DioAdventure *adventure);

// Notes a rule that has just begun as what undo would take back, if it is the first to change a
// fact.
void dio_history_note_rule(DioAdventure *adventure, int rule);

// ---- saves.c

// Takes the present as saved.
void dio_saves_note(DioAdventure *adventure);

// ---- layout.c

void dio_controls_lay_out(DioAdventure *adventure);
bool dio_layout_has(const DioAdventure *adventure, Button button);
DioTextStyle dio_layout_text(const DioAdventure *adventure);

// The text of a row of the open menu, before translation.
const char *dio_row_text(const Story *story, const ClickTarget *row);

// ---- words.c

typedef struct Words {
    TextForms forms;
    char text[MAX_COUNTED_TEXT];
} Words;

// A story's text in the player's language, with these counts, or the present ones, in place of
// "{coins}". The result may be in `words`.
const char *dio_words(const DioAdventure *adventure, const char *text, const int *counts,
                      Words *words);
const char *dio_words_now(const DioAdventure *adventure, const char *text, Words *words);

const char *dio_caption_words(const DioAdventure *adventure);

// ---- log.c

void dio_log_add(DioAdventure *adventure, int step, int option);
void dio_log_toggle(DioAdventure *adventure);

// These three are for while it is open. The last draws what is on the panel.
void dio_log_update(DioAdventure *adventure);
DioRect dio_log_area(const DioAdventure *adventure);
void dio_log_draw(const DioAdventure *adventure);

// ---- log_saves.c

void dio_log_save(const DioAdventure *adventure, DioStore *store);
void dio_log_restore(DioAdventure *adventure, const DioStore *store);

// ---- marks.c

void dio_marks_toggle(DioAdventure *adventure);
void dio_marks_update(DioAdventure *adventure);
void dio_marks_draw(const DioAdventure *adventure, const DioCamera *camera);

// ---- pointing.c

ClickTarget dio_target_at(const DioAdventure *adventure, int x, int y);
ClickTarget dio_control_at(const DioAdventure *adventure, int x, int y); // a button, item or reply

// The pixels round an object, which are all of them if it reaches behind the eye.
DioRect dio_object_area(const DioAdventure *adventure, const DioCamera *camera, DioId object);

// A pixel at which a click reaches a part's thing. False if the part shows none.
bool dio_part_pixel(const DioAdventure *adventure, const Part *part, int *x, int *y);

// A point of the part itself that is in sight. False if there is none.
bool dio_part_point(const DioAdventure *adventure, const Part *part, DioVec3 *point);

// ---- cursor.c

void dio_cursor_update(DioAdventure *adventure);

// The cursor if it shows, and otherwise the mouse or a finger.
DioPointer dio_cursor_pointer(const DioAdventure *adventure);

// ---- bubble.c

enum { BUBBLE_PAD_X = 6, BUBBLE_PAD_Y = 4 }; // pixels round the words

// Finds a place for the line that is being said, and a new one if the view has spoilt that.
void dio_bubble_update(DioAdventure *adventure);

// Places it again if the language has changed, which it can while the game is paused.
void dio_bubble_reword(DioAdventure *adventure);

// The pixel of a speaker's head. False for a voice from elsewhere, or from out of sight.
bool dio_bubble_head(const DioAdventure *adventure, const DioCamera *camera, const char *speaker,
                     DioVec2 *head);

// ---- controls.c and look.c

void dio_controls_update(DioAdventure *adventure);

// Lays them out at the end of a step that began in the mode `before`, and tells the app of them.
void dio_controls_show(DioAdventure *adventure, DioAdventureMode before);
const char *dio_button_word(const DioAdventure *adventure, Button button); // translated
void dio_controls_draw(DioAdventure *adventure, const DioCamera *camera);
