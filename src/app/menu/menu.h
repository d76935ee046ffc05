// What a state's menu keeps from step to step, and where its parts lie.
#pragma once

#include "base/array.h"

#include <diorama/menu.h>

typedef enum RowKind { ROW_BUTTON, ROW_TOGGLE, ROW_SLIDER, ROW_CHOICE, ROW_BINDING } RowKind;

typedef struct Row {
    RowKind kind;
    char label[128];
    char choice[64];
    float share;        // of a slider's range; 0 or 1 for a toggle
    const char *action; // of a binding
} Row;

typedef struct Menu {
    DioMenuStyle style;
    char title[128];
    ARRAY(Row) rows;
    int selected, first_shown;
    bool shown;     // its state listed it in its last update
    bool listening; // for a control to bind to the selected row
    bool dragging;  // the selected slider

    // What the player asked for in this step
    int last_count; // rows in the step before, which is what they saw
    int nudge;      // -1 for left, 1 for right
    bool chosen, clicked, cancelled;
    DioControl heard;
} Menu;

typedef struct MenuLayout {
    DioRect panel;
    DioRect first_row; // the others follow it downwards
    DioRect track;     // of a slider in the first row
    int shown;         // rows
} MenuLayout;

// It depends on no font, so that a click replays the same everywhere.
MenuLayout dio_menu_layout(const Menu *menu, DioRect area, int row_count);

DioMenuStyle dio_menu_default_style(DioFont *font, DioRect area);
void dio_menu_draw(DioApp *app, const Menu *menu, bool is_overlay);

// "pause", "settings" and "controls", ending with {0}.
extern const DioState dio_ready_states[];
