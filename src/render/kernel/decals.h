// A decal is painted onto its surface's texels, before they are lit. So it is clipped, hidden, lit
// and fogged with them, and has no depth of its own to tie.
#pragma once

#include "render/kernel/kernel.h"

// Adds to the strip's decals those that lie on a piece. The plan must have some.
IndexRange dio_find_decals(const Strip *strip, const Piece *piece);

// Lays some of the strip's decals over a block's colours, and leaves their alpha as it is.
// Returns the next row of the frame that may have one of them.
int dio_paint_decals(const Strip *strip, IndexRange decals, const Track *track, Block *block);
