// What a state's menu keeps from step to step, and where its parts lie.
#pragma once

#include "app/input/actions.h"

#include <diorama/menu.h>

typedef enum MenuRowKind {
    ROW_BUTTON,
    ROW_TOGGLE,
    ROW_SLIDER,
    ROW_CHOICE,
    ROW_BINDING
} MenuRowKind;

typedef struct MenuRow {
    MenuRowKind kind;
    char label[128];
    char choice[64];
    float share;          // of a slider's range; 0 or 1 for a toggle
    const Action *action; // of a binding
} MenuRow;

// What a menu reads in a step.
typedef struct MenuInput {
    const Input *input;
    DioRect frame;
    DioPointer pointer;
    bool accept, cancel; // those actions were pressed
    int64_t age;         // steps that its state has had
} MenuInput;

typedef struct Menu {
    DioMenuStyle style;
    char title[128];
    ARRAY(MenuRow) rows;
    int selected, first_shown;
    bool shown;     // its state listed it in its last update
    bool listening; // for a control to bind to the selected row
    bool dragging;  // the selected slider

    // What the player asked for in this step
    DioRect frame;
    DioPointer pointer;
    int last_count; // rows in the step before, which is what they saw
    int nudge;      // -1 for left, 1 for right
    bool chosen, clicked, cancelled;
    DioControl heard;

    bool out_of_memory;
    const char *sound; // that the last call asks to be played, or NULL
} Menu;

// These are the calls of <diorama/menu.h>.
void dio_menu_read(Menu *menu, const char *title, const MenuInput *given);
bool dio_menu_add_button(Menu *menu, const char *label);
bool dio_menu_add_toggle(Menu *menu, const char *label, bool *value);
bool dio_menu_add_slider(Menu *menu, const char *label, float *value, float low, float high,
                         float step);
bool dio_menu_add_choice(Menu *menu, const char *label, int *index, const char *const *names,
                         int count);
bool dio_menu_add_binding(Menu *menu, Actions *actions, Action *action);
bool dio_menu_finish(Menu *menu);

// ---- menu_look.c

typedef struct MenuLayout {
    DioRect panel;
    DioRect first_row; // the others follow it downwards
    DioRect track;     // of a slider in the first row
    int shown;         // rows
} MenuLayout;

// It depends on no font, so that a click replays the same everywhere.
MenuLayout dio_menu_layout(const Menu *menu, int row_count);

DioMenuStyle dio_menu_default_style(DioFont *font, DioRect area);
void dio_menu_draw(const Menu *menu, const Input *input, const DioImage *canvas, bool is_overlay);
