// The states round a game: title, win and lose, each before a live level.
#pragma once

#include "field.h"

typedef struct Screen {
    Field field;
    DioVoice music;
} Screen;

bool title_load(DioApp *app, void *data, DioError *error);
void title_update(DioApp *app, void *data);
void title_draw(DioApp *app, void *data);

bool win_load(DioApp *app, void *data, DioError *error);
void win_update(DioApp *app, void *data);
void win_draw(DioApp *app, void *data);

bool lose_load(DioApp *app, void *data, DioError *error);
void lose_update(DioApp *app, void *data);
void lose_draw(DioApp *app, void *data);
