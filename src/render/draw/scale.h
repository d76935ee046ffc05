// Stretching pixel art over the whole of a target, by any factor. A pixel on the seam between two
// texels takes its share of each, so that all texels look the same size and stay sharp. At a whole
// factor no pixel is on a seam.
#pragma once

#include <diorama/image.h>

void dio_copy_scaled(const DioImage *target, const DioImage *image);
void dio_draw_scaled(const DioImage *target, const DioImage *image); // blends it over the target
