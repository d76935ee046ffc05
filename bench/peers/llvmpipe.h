// Mesa's software rasteriser, used as a careful game would use it: a static mesh in a vertex
// buffer, culled by chunk and by face and drawn near to far, with nearest texels and a
// baked light map. It is spared tints, wall shading and contact shadows. It draws into its own
// memory, so no copy is timed.
#pragma once

#include <diorama/diorama.h>

typedef struct Llvmpipe Llvmpipe;

// One at a time. The first call in a process fixes the number of threads.
Llvmpipe *llvmpipe_create(const DioWorld *world, int width, int height, int threads);
void llvmpipe_destroy(Llvmpipe *peer);

// Tries it with and without mipmaps, and keeps whichever is faster from these cameras.
void llvmpipe_tune(Llvmpipe *peer, const DioCamera *cameras, int count);

void llvmpipe_draw(Llvmpipe *peer, const DioCamera *camera);

// Copies out the last picture.
void llvmpipe_read(const Llvmpipe *peer, const DioImage *image);
