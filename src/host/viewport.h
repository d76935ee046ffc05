// Where the logical frame lies in a window.
#pragma once

#include <diorama/input.h>

// Centred and of the frame's shape, in the window's pixels. It is as large as fits, or the
// largest `whole` number of times the frame, if one fits. It may be empty.
DioRect dio_viewport(DioRect frame, int width, int height, bool whole);

// DioDevice's `scale`, in a window with `density` pixels to a point. It is 1 in an empty one.
float dio_viewport_scale(DioRect frame, DioRect viewport, double density);

// The pointer over a place in the window, in the window's pixels.
DioEvent dio_viewport_pointer(DioRect frame, DioRect viewport, double x, double y);

// How a GPU or a browser keeps pixel art even and sharp: it repeats each pixel a whole number of
// times, to at least the viewport's size, and smooths only the rest of the way. Where no smoothing
// is needed, one plain stretch does it all.
typedef struct Enlargement {
    int times;
    bool smooth;
} Enlargement;

Enlargement dio_viewport_enlargement(DioRect image, DioRect viewport);
