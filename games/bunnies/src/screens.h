// The states round a game: the title, the results and the ending, each before a live level; and the
// overlay that explains it.
#pragma once

#include "field.h"

typedef struct Screen {
    Field field;
    DioVoice music;
    DioRect menu;  // where it lies, once it shows
    bool has_save; // so the title offers to load it
} Screen;

// ---- backdrop.c

// In place of the level's own bunnies it has up to `bunnies`, where the camera sees them.
bool show_level(DioApp *app, Screen *screen, int bunnies, DioError *error);
void draw_level(DioApp *app, const Screen *screen);

// Somewhere on the ground before the camera, toward the side that the words leave free.
DioVec3 spot_in_view(const Field *field, float farthest);

// Where a screen's words go, in pixels.
typedef struct Column {
    int x, width; // x is its middle
    int text;     // the size of its letters
    bool wide;    // for a phone, where a menu does not fit under many words
} Column;

Column column_of(DioApp *app);

// A menu low in the frame, with no panel of its own.
void begin_menu(DioApp *app, const Screen *screen, int x, int width);

void draw_rule(DioApp *app, Column column, int y);
void draw_row(DioApp *app, Column column, int y, const char *label, const char *value);

// ---- title.c

bool title_load(DioApp *app, void *data, DioError *error);
void title_update(DioApp *app, void *data);
void title_draw(DioApp *app, void *data);

// ---- results.c

bool win_load(DioApp *app, void *data, DioError *error);
void win_update(DioApp *app, void *data);
void win_draw(DioApp *app, void *data);

bool lose_load(DioApp *app, void *data, DioError *error);
void lose_update(DioApp *app, void *data);
void lose_draw(DioApp *app, void *data);

bool ending_load(DioApp *app, void *data, DioError *error);
void ending_update(DioApp *app, void *data);
void ending_draw(DioApp *app, void *data);

// ---- help.c

void help_update(DioApp *app, void *data);
