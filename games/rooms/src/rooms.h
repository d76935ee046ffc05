// Rooms: a point-and-click adventure. The story is in data/story.txt; this is what lies round it.
#pragma once

#include <diorama/diorama.h>

#define SAVE_NAME "save"
#define SAVE_VERSION 1

#define INK DIO_RGB(20, 20, 40)
#define PAPER DIO_RGB(236, 224, 192)
#define MIST DIO_RGB(168, 184, 216)
#define GOLD DIO_RGB(248, 204, 72)

extern const DioGame rooms_game;

// What lasts from state to state.
typedef struct Rooms {
    DioStore *save; // to continue from, or NULL for a new game
    bool patient;   // lines wait for a click
} Rooms;

// False for a bot, which finds its way by fixed pixels.
static inline bool has_player(const DioApp *app) {
    return dio_input_device(app).scale > 0;
}

// ---- backdrop.c: the room, turning and warping from year to year behind the title and the ending

enum {
    BACKDROP_VISIT = 8 * DIO_STEP_RATE,
    HALF_WARP = DIO_STEP_RATE
}; // steps; the first in a year

typedef struct Backdrop {
    DioLevel *level;
    int steps;
} Backdrop;

// Visits the first `years` of the rooms in turn. True on arriving in one.
bool backdrop_update(DioApp *app, Backdrop *backdrop, int years);
void backdrop_draw(DioApp *app, const Backdrop *backdrop);

// Centred and outlined, at the least size that this screen can show well.
DioTextStyle lettering(DioApp *app, DioColor color);

// Fades in from the dark, in the first moments of a state.
void fade_in(DioApp *app, float seconds);

// ---- title.c

typedef struct Title {
    Backdrop backdrop;
    const DioTexture *logo;
    int menu_top;
} Title;

bool title_load(DioApp *app, void *data, DioError *error);
void title_update(DioApp *app, void *data);
void title_draw(DioApp *app, void *data);
void erase_update(DioApp *app, void *data);

// ---- play.c and senses.c

typedef struct Play {
    DioAdventure *adventure;
} Play;

bool play_load(DioApp *app, void *data, DioError *error);
void play_update(DioApp *app, void *data);
void play_draw(DioApp *app, void *data);

void sense_puzzles(DioAdventure *adventure);

// ---- ending.c

bool ending_load(DioApp *app, void *data, DioError *error);
void ending_update(DioApp *app, void *data);
void ending_draw(DioApp *app, void *data);
