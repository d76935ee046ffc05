// A level in motion, with all that lives in it. Play happens in one, and the menus stand before
// one.
#pragma once

#include "game.h"

// Collision layers. Trees and other obstacles are on DIO_COLLIDE_DEFAULT.
#define LAYER_SCENERY (DIO_COLLIDE_WORLD | DIO_COLLIDE_DEFAULT)
#define LAYER_PLAYER DIO_COLLIDE_GAME
#define LAYER_BUNNY (DIO_COLLIDE_GAME << 1)
#define LAYER_BALL (DIO_COLLIDE_GAME << 2)

// Numbers that every level's obj.txt has.
enum { PICTURE_WHITE_BUNNY = 101, PICTURE_BROWN_BUNNY, PICTURE_BALL };

typedef struct Field {
    DioApp *app;
    const Level *level;
    DioLevel *map;
    DioScene *scene;
    DioWorld *world;
    float ground; // the height that everyone lives at

    // These are set in play. Without them bunnies do not breed.
    Round *round;
    DioEntity *gardener;

    DioVec3 lure; // before a menu, what they keep near

    int streak;                 // hits, each soon after the one before
    float last_hit, last_birth; // by field_seconds
} Field;

extern const DioField field_fields[];

bool field_load(DioApp *app, Field *field, const Level *level, DioError *error);

static inline Field *field_of(const DioEntity *entity) {
    return dio_scene_user(entity->scene);
}

static inline float field_seconds(const Field *field) {
    return (float)dio_scene_seconds(field->scene);
}

static inline float field_random(const Field *field, float low, float high) {
    return dio_random_float(dio_scene_random(field->scene), low, high);
}

// Out of memory ends the game, and gives NULL.
DioEntity *field_spawn(Field *field, const char *type, DioVec3 position, const DioSprite *look);

void field_sound(const Field *field, const char *path, DioVec3 position, float volume, float pitch);

// From 0 to 1: things fade away just before the player's eyes, where they would fill the view.
float field_opacity(const Field *field, DioVec3 position);

// ---- bunny.c

typedef struct Bunny {
    float age, next_litter; // seconds; the second is an age, and infinite for the old
    int litters;
    bool newborn;    // it is small until it has grown
    bool noticed;    // it has made up its mind about the ball that is coming
    float rest;      // seconds until it hops
    DioVec3 takeoff; // where it comes back to, if it is knocked off an island
} Bunny;

extern const DioEntityType bunny_type;

DioSprite bunny_look(const Field *field); // in either coat
DioEntity *bunny_add(Field *field, DioVec3 position);

// Leaps so that its feet rise by `height`, and it comes down `length` ahead.
void bunny_hop(DioEntity *bunny, float height, float length);

void bunny_catch(DioEntity *bunny);

// ---- ball.c

extern const DioEntityType ball_type;

// From someone's hands, at `pitch` degrees above level.
DioEntity *ball_throw(DioEntity *thrower, float pitch);

// ---- scenery.c

extern const DioEntityType drifter_type, lantern_type, door_type;

// ---- effects.c

extern const DioEntityType bubble_type;

void effect_bubble(Field *field, const DioSprite *bunny, DioVec3 position, float angle);
void effect_confetti(Field *field, DioVec3 position, int count);
void effect_stars(Field *field, DioVec3 position);
void effect_hearts(Field *field, DioVec3 position, int count);
void effect_dust(Field *field, DioVec3 position, int count);
