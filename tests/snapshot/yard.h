// A game in which something of every kind that a snapshot must hold keeps happening, by chance.
#pragma once

#include <diorama/diorama.h>

enum { YARD_SIZE = 12 };

// Two storeys, with doors, a lift and a ramp. It is the same each time.
DioWorld *yard_world(bool with_baseline);

// Registers its types and names its timers.
void yard_equip(DioScene *scene);

// Equipped, and with a few entities. It keeps the world.
DioScene *yard_scene(bool with_baseline, uint64_t seed);

// Makes a change or two, by the scene's own random numbers.
void yard_stir(DioScene *scene);

// A hash of the scene as both cameras see it, halfway between two steps.
uint64_t yard_picture(DioScene *scene);

// It starts in "yard", which has a player. T goes to "story", the room starter's adventure, and Y
// comes back. I opens "bag", whose menu can replace the yard's scene.
extern const DioGame yard_game;

typedef struct YardGame {
    int visits;
    char motto[16];
} YardGame;

// Sends a key, a click or a look, by chance.
void yard_send_input(DioApp *app, DioRandom *random);

uint64_t app_picture(DioApp *app);
