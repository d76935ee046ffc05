// How an archive finds textures and sheets again.
#pragma once

#include "base/archive/archive.h"
#include "world/snapshot/record.h"

struct ArtContext {
    const DioWorld *world; // that is being written or read, or NULL
    ArtList *kept;         // holds the copies that reading makes, for pointers outside any world

    // For a whole game: the path of the app's art, or NULL; that art again; and the worlds of its
    // levels, from 0 until there is none.
    const char *(*path_of)(DioArchive *archive, Art art);
    Art (*load)(DioArchive *archive, const char *path, bool is_sheet);
    const DioWorld *(*level_world)(DioArchive *archive, int index);
};
