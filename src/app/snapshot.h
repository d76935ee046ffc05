// Between the files that save and restore a whole game.
#pragma once

#include "app/app.h"
#include "sim/snapshot/snapshot.h"

struct GameContext {
    DioApp *app;
    int top;                  // the last layer that the snapshot has
    ARRAY(DioLevel *) levels; // in the snapshot's order
    ARRAY(DioVoice) loops;    // likewise
    bool lacks_scene;         // one that a state's load had made
    ArtContext art;
    SceneContext scenes;
};

// ---- snapshot_links.c

void dio_game_context_open(DioArchive *archive, GameContext *context, DioApp *app);
void dio_game_context_close(DioArchive *archive);

// Whether a snapshot may have the app load this path. It may have come from anyone.
bool dio_archive_may_load(DioArchive *archive, const char *path);

// ---- snapshot_resources.c: of the layer that is current

// Its levels and scenes. Reading makes those that it lacks, and drops those that it should not
// have.
void dio_archive_resources(DioArchive *archive);
void dio_archive_loops(DioArchive *archive);

// ---- snapshot_run.c: what belongs to the run, and not to the game that a player saves

void dio_archive_options(DioArchive *archive);
void dio_archive_files(DioArchive *archive);
void dio_archive_run(DioArchive *archive);
