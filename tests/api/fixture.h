// One working thing of each type that the API takes. calls.py reads this struct: the first field
// of a type is the good argument for every parameter of that type.
#pragma once

#include <diorama/diorama.h>

#define DATA SOURCE_DIR "/starters/room/data"

// The name of the state, entity type, entity, object, animation, sound and key.
#define NAME "thing"

typedef struct Fixture {
    DioApp *app;
    DioAdventure *adventure;
    DioLevel *level;
    DioWorld *world;
    DioScene *scene;
    DioEntity *entity, *removed_entity;
    DioImage *image;
    DioTexture *texture;
    DioSheet *sheet;
    DioFont *font;
    DioPalette *palette;
    DioFrame *frame;
    DioRenderer *renderer;
    DioSound *sound;
    DioMixer *mixer;
    DioWavWriter *wav;
    DioStore *store;
    DioSnapshot *snapshot;
    DioArchive *archive;
    DioBatch *batch;
    DioEnvs *envs;

    DioId sprite_id, stale_sprite_id, tile_id, shape_id, light_id;
    DioEntityId entity_id, stale_entity_id;
    DioTimerId timer_id, stale_timer_id;
    DioVoice voice_id, stale_voice_id;

    DioGame game;
    DioSettings settings;
    DioEnvOptions env_options;
    DioPictures pictures;
    DioShot shot;
    DioMover mover;
    DioWorldSettings world_settings;
    DioTile tile;
    DioShape shape;
    DioSprite sprite;
    DioLight light;
    DioCamera camera;
    DioSpawn spawn;
    DioEntityType type;
    DioBody body;
    DioFilter filter;
    DioBurst burst;
    DioBlit blit;
    DioTextStyle text_style;
    DioPlayOptions play_options;
    DioAnimationStep animation_step;
    DioPlayer player;
    DioWalker walker;
    DioRig rig;
    DioVec3 point;
    DioRect area;

    uint64_t scratch[256]; // zeros, for arrays and results
} Fixture;

// When a call is made: a game calls the app from three places.
typedef enum Moment { BETWEEN_STEPS, IN_UPDATE, IN_DRAW, MOMENT_COUNT } Moment;

typedef struct Call {
    const char *function;
    const char *bad; // which argument is bad, and how; "" if all are good
    bool needs_app;
    void (*make)(Fixture *fixture);
} Call;

extern const Call calls[]; // ends with {0}

// Exits if something cannot be made.
Fixture *fixture_create(void);

// Makes the call. If it has bad arguments, goes on to use everything, for they may have been kept.
void fixture_call(Fixture *fixture, const Call *call, Moment moment);

// Stands in for any callback.
void ignore(void *argument);
