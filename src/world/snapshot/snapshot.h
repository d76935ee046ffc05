// Saving and restoring a world. A restore first reads and checks everything into a stage, with all
// the memory that it will need, and then commits that, which cannot fail.
#pragma once

#include "world/snapshot/art.h"

#include <float.h>

// What is to take an object's place in its kind's list. It holds its name and art.
typedef struct StagedObject {
    int index;
    Object object;
} StagedObject;

typedef struct StagedPatch {
    CellPatch patch;
    uint64_t changed; // a bit for each of its cells that is not as in the baseline
} StagedPatch;

// Zeroed is empty.
typedef struct WorldStage {
    DioWorld *world;  // that is being restored
    DioWorld *target; // that one, or if the grid is to change its size, another that replaces it
    DioWorld *next;   // only the ids, the numbers and the lists, and of the objects their counts
    ARRAY(StagedObject) objects; // that differ from the target's
    ARRAY(StagedPatch) patches;  // in order of number
} WorldStage;

// What is worked out from positions may lie somewhat past MAX_COORDINATE.
#define FARTHEST (8 * MAX_COORDINATE)

// Both are a Transform. The second refuses one that no object could have.
extern const DioField dio_transform_fields[], dio_pose_fields[];

// ---- world.c

void dio_world_write(DioArchive *archive, const DioWorld *world);
void dio_world_read(DioArchive *archive, WorldStage *stage, DioWorld *world);
void dio_world_commit(WorldStage *stage);
void dio_world_stage_free(WorldStage *stage);

// Writes a world, or reads and commits it.
void dio_archive_whole_world(DioArchive *archive, DioWorld *world);

// The kind of object that an id will have.
static inline DioKind staged_kind(const WorldStage *stage, DioId id) {
    int value = handle_value(&stage->next->ids, id);
    return value < 0 ? DIO_KIND_NONE : (DioKind)(value % KIND_COUNT);
}

// ---- objects.c and cells.c

void dio_objects_write(DioArchive *archive, const DioWorld *world);
void dio_objects_read(DioArchive *archive, WorldStage *stage);
void dio_objects_commit(WorldStage *stage);

void dio_cells_write(DioArchive *archive, const DioWorld *world);
void dio_cells_read(DioArchive *archive, WorldStage *stage);
void dio_cells_commit(const WorldStage *stage);
