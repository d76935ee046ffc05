// The state in which a round is played.
#pragma once

#include "field.h"

#define THROW_SECONDS 0.36f // from one throw to the next
enum { CROWDED = 80 };      // bunnies at which the player is warned

typedef struct Play {
    Field field;
    DioPlayer player;
    DioVoice music;
    float since_throw, since_clear; // seconds
    float stride;                   // degrees through the sway of walking
    bool warned;
    bool by_stick; // a gamepad or a touch stick was used more lately than the pointer
} Play;

bool play_load(DioApp *app, void *data, DioError *error);
void play_update(DioApp *app, void *data);
void play_draw(DioApp *app, void *data);

// Keeps the touch buttons off what it shows.
void hud_reserve(DioApp *app);
void hud_draw(DioApp *app, const Play *play);
