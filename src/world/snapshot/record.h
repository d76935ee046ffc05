// What a world keeps so that its snapshots can be small: its baseline, the cells that have been
// written to since as they first were, and names for art.
#pragma once

#include "world/world.h"

enum { PATCH_SIDE = 8, PATCH_CELLS = PATCH_SIDE * PATCH_SIDE };
enum { REGIONS_ACROSS = 8, REGIONS = REGIONS_ACROSS * REGIONS_ACROSS };

// Enough of a baseline to tell it from another, or from what its level has become.
typedef struct Fingerprint {
    uint64_t objects; // a hash of their ids, kinds and names
    int object_count, storeys;
    uint8_t regions[REGIONS]; // a hash of the cells in each part of the map
} Fingerprint;

// A texture or a sheet, or neither.
typedef struct Art {
    DioTexture *texture;
    DioSheet *sheet;
} Art;

typedef ARRAY(Art) ArtList; // which holds each

// A place where the baseline has some art. That stays true when the art is painted anew.
typedef struct ArtUse {
    uintptr_t address;
    DioId object; // or 0 for the background
    int slot;     // see dio_object_art
} ArtUse;

// It never changes, and the copies of a world share it.
typedef struct WorldBaseline {
    atomic_int references;
    DioWorld *world; // with no grid
    Fingerprint fingerprint;
    ARRAY(ArtUse) uses; // the first of each, in order of address
} WorldBaseline;

// A square of cells. Patches are numbered in reading order, storey after storey.
typedef struct CellPatch {
    int number;
    Cell cells[PATCH_CELLS];
} CellPatch;

typedef struct NamedArt {
    char *name;
    Art art;
} NamedArt;

struct WorldRecord {
    WorldBaseline *baseline;        // or NULL
    ARRAY(CellPatch) patches;       // as the baseline had them
    int *patch_at[DIO_MAX_STOREYS]; // by place in the storey: an index plus one, or 0
    bool out_of_memory;             // so a patch is missing
    ARRAY(NamedArt) names;          // in their order
    ArtList copies;                 // that a restore has made, and that entities' data may point to
};

static inline uintptr_t art_address(Art art) {
    return art.sheet ? (uintptr_t)art.sheet : (uintptr_t)art.texture;
}

static inline Art art_retain(Art art) {
    return (Art){dio_texture_retain(art.texture), dio_sheet_retain(art.sheet)};
}

static inline void art_release(Art art) {
    dio_texture_release(art.texture);
    dio_sheet_release(art.sheet);
}

void dio_art_list_free(ArtList *list);

// What an object has in a slot, from 0. With a NULL object, slot 1 is the world's background.
enum { ART_SLOTS = 1 + OBJECT_TEXTURES };
Art dio_object_art(const DioWorld *world, const Object *object, int slot);

// Makes it if the world has none yet.
WorldRecord *dio_world_record(DioWorld *world, DioError *error);

static inline const WorldBaseline *world_baseline(const DioWorld *world) {
    return world->record ? world->record->baseline : NULL;
}

static inline int patch_span(int cells) {
    return (cells + PATCH_SIDE - 1) / PATCH_SIDE;
}

static inline int patches_a_storey(const DioWorld *world) {
    return patch_span(world->columns) * patch_span(world->rows);
}

// The cells of a patch that are on the map, in its storey.
DioRect dio_patch_area(const DioWorld *world, int number);

// Gives a world that has no names of its own those of another. False when out of memory.
bool dio_record_copy_names(DioWorld *world, const DioWorld *source);
