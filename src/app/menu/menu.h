// What a state's menu keeps from step to step, and where its parts lie.
#pragma once

#include "app/input/actions.h"
#include "asset/catalog/translation.h"

#include <diorama/language.h>
#include <diorama/menu.h>

// A menu is laid out in the run's language, which decides what a click lands on. It is drawn in
// the viewer's, which is another only while a replay is watched.
typedef enum MenuSide { SIDE_RUN, SIDE_VIEWER, SIDE_COUNT } MenuSide;

typedef struct MenuWords {
    const char *in[SIDE_COUNT];
} MenuWords;

typedef enum MenuRowKind {
    ROW_BUTTON,
    ROW_TOGGLE,
    ROW_SLIDER,
    ROW_CHOICE,
    ROW_BINDING,
    ROW_TEXT, // one line of it
} MenuRowKind;

typedef struct MenuRow {
    MenuRowKind kind;
    int item; // its number among the rows that can be chosen, or -1 for text
    char label[384];
    char value[128];      // shown at its right
    float share;          // of a slider's range; 0 or 1 for a toggle
    const Action *action; // of a binding
} MenuRow;

// What a menu reads in a step.
typedef struct MenuInput {
    const Input *input;
    DioRect frame;
    DioPointer pointer;
    bool accept, cancel;                  // those actions were pressed
    int64_t age;                          // steps that its state has had
    bool ignored;                         // none of it is meant for this menu
    const Translation *texts[SIDE_COUNT]; // either may be NULL
} MenuInput;

// It depends on no font, so that a click replays the same everywhere.
typedef struct MenuLayout {
    DioRect panel;
    DioRect list;         // the rows on show
    DioRect track;        // of a slider in the first row
    int size;             // of the text
    int title_size;       // likewise
    int margin;           // inside the panel, and inside a row
    int row_height;       // of all but text
    int line_height;      // of text
    int text_width;       // that text wraps at
    int last_first_shown; // when it has scrolled to the end
} MenuLayout;

typedef struct Menu {
    DioMenuStyle style;
    const Translation *texts[SIDE_COUNT];
    int needs[SIDE_COUNT]; // the width for translated rows, in hundredths of the text's size
    char title[256];
    ARRAY(MenuRow) rows;
    int item_count;
    int selected;    // an item
    int first_shown; // a row
    bool shown;      // its state listed it in its last update
    bool was_shown;  // and in the one before
    bool listening;  // for a control to bind to the selected row
    bool dragging;   // the selected slider

    // What the player saw, and asked for in this step
    DioRect frame;
    DioDevice device;
    MenuLayout seen;
    DioPointer pointer;
    int nudge;    // -1 for left, 1 for right
    bool stepped; // up or down
    bool chosen, clicked, cancelled;
    DioControl heard;

    bool out_of_memory;
    const char *sound; // that the last call asks to be played, or NULL
} Menu;

// ---- menu_words.c

MenuWords dio_menu_words(const Translation *const texts[SIDE_COUNT], const char *text);

// Widths are reckoned from the characters, in hundredths of the text's size.
int dio_menu_words_width(const char *text, size_t length);

// The bytes of the first line: as many words as fit in `room`, and in a row's label.
int dio_menu_line_length(const char *text, int room);

// Translations run longer than what a menu's width was chosen for, so in them it grows.
void dio_menu_need(Menu *menu, MenuSide side, int width);

// ---- menu_layout.c

MenuLayout dio_menu_layout(const Menu *menu);
int dio_menu_row_height(const MenuLayout *layout, const MenuRow *row);

// The row after the last that shows, when the list starts at `first`.
int dio_menu_shown_end(const Menu *menu, const MenuLayout *layout, int first);

const MenuRow *dio_menu_row_at(const Menu *menu, const MenuLayout *layout, int x, int y); // or NULL

// Whether a press there takes hold of a slider.
bool dio_menu_slider_at(const Menu *menu, const MenuLayout *layout, int x, int y);

// ---- menu.c: with menu_rows.c, the calls of <diorama/menu.h>

typedef enum MenuWay { MENU_UP, MENU_DOWN, MENU_LEFT, MENU_RIGHT } MenuWay;

bool dio_menu_goes(const MenuInput *given, MenuWay way); // whether the player asks to, in this step
void dio_menu_read(Menu *menu, MenuWords title, const MenuInput *given);
bool dio_menu_finish(Menu *menu);

// ---- menu_rows.c

bool dio_menu_add_button(Menu *menu, const char *label);
bool dio_menu_add_toggle(Menu *menu, const char *label, bool *value);
bool dio_menu_add_slider(Menu *menu, const char *label, float *value, float low, float high,
                         float step);
bool dio_menu_add_choice(Menu *menu, const char *label, int *index, const char *const *names,
                         int count);
void dio_menu_add_text(Menu *menu, const char *text);

// True when the player has pressed `heard` for it.
bool dio_menu_add_binding(Menu *menu, const Action *action);

// ---- question.c

// A menu of No and Yes that stands in for another, to confirm one of its items.
typedef struct MenuQuestion {
    Menu menu;
    char label[256], text[1024];
    int item;
    bool open;
    bool agreed; // in this step
} MenuQuestion;

// Asks about the item that `owner` has just added.
void dio_question_open(MenuQuestion *question, const Menu *owner, const char *label,
                       const char *text);
void dio_question_update(MenuQuestion *question, const MenuInput *given);

// ---- menu_look.c

DioMenuStyle dio_menu_default_style(DioFont *font, DioRect area);
void dio_menu_draw(const Menu *menu, const Input *input, const DioImage *canvas, bool is_overlay);
