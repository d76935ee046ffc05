// Bunnies: clear each level with beach balls, faster than its bunnies can breed.
#pragma once

#include <diorama/diorama.h>

#include <math.h>

enum { LEVEL_COUNT = 3, MOST_STARS = 3 };
enum { OVERRUN = 100 }; // this many bunnies alive is a loss

typedef struct Level {
    const char *name, *folder, *music;
    float star_seconds[MOST_STARS - 1]; // to beat for the second star, and for the third
    float wariness;                     // the chance that a bunny leaps at an oncoming ball
    bool dark;                          // so balls glow
    DioVec3 viewpoint;                  // of the camera behind the menus
    float view_angle;
} Level;

extern const Level levels[LEVEL_COUNT];

typedef struct Round {
    int steps; // on the clock
    int bunnies, throws, hits, births;
    bool record; // it was won in the level's best time
} Round;

typedef struct Game {
    int level;               // an index into `levels`
    Round round;             // under way, or the last
    float best[LEVEL_COUNT]; // seconds, or 0 for a level not yet won
    bool briefed;            // the player has been shown how to play, or has won before
} Game;

extern const DioGame bunnies_game;

static inline float round_seconds(const Round *round) {
    return (float)round->steps / DIO_STEP_RATE;
}

// False for a bot, which needs no briefing and finds its way by fixed pixels.
static inline bool has_player(const DioApp *app) {
    return dio_input_device(app).scale > 0;
}

// ---- records.c

void records_load(DioApp *app, Game *game);

// Enters the round that was just won.
void records_enter(DioApp *app, Game *game);

// 0 for a time of 0, which is no win.
int stars_earned(const Level *level, float seconds);
