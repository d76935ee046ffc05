// A plain scalar raycaster: one thread, colour only, no mipmaps. It draws a closed grid of blocks
// 1 high with 64 x 64 textures, from an eye at half that height.
#pragma once

#include <diorama/diorama.h>

typedef struct Raycaster Raycaster;

Raycaster *raycaster_create(const DioWorld *world);
void raycaster_destroy(Raycaster *raycaster);
void raycaster_draw(Raycaster *raycaster, const DioCamera *camera, const DioImage *image);
