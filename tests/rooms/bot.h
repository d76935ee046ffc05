// Plays Rooms as a player does: with the pointer and its button, and nothing else.
#pragma once

#include "rooms.h"
#include "support/probe.h"

// Names to click in turn, with | between: things, items, buttons and the starts of choices.
extern const char *const walkthrough[];
extern const int walkthrough_length;

// On the title. `options` may be NULL.
DioApp *bot_open(const DioAppOptions *options);

// Clicks the title's first row, which is Continue if there is a save and otherwise New game.
void bot_begin(DioApp *app);

// NULL unless the game is being played.
DioAdventure *bot_adventure(DioApp *app);

void bot_click_at(DioApp *app, int x, int y);

// Drags the room round until it can click on this. False if no angle shows it.
bool bot_click(DioApp *app, const char *name);

// Clicks through what is said until the game waits for the player.
void bot_settle(DioApp *app);

// Clicks and settles for each name of a move, or fails the test.
void bot_move(DioApp *app, const char *move);
