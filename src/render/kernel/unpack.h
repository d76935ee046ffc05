// From a frame's 32-bit pixels to the arrays of a batch. Built for each vector level.
#pragma once

#include <diorama/batch.h>

enum { CLASS_BITS = 8 }; // a label is an instance above these, and a class

// Fills picture `index`. The frame's rows have no gaps, its ids are labels, and its depth is
// already in the picture's place. No pixel is deeper than `deepest`.
typedef void UnpackFn(const DioFrame *frame, const DioPictures *pictures, ptrdiff_t index,
                      float deepest);

UnpackFn dio_unpack_base, dio_unpack_avx2, dio_unpack_avx512;
