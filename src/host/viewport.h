// Where the logical frame lies in a window.
#pragma once

#include <diorama/input.h>

// Centred and of the frame's shape, in the window's pixels. Unless it is `native`, or the window
// is too small, it is a whole number of times the frame. It may be empty.
DioRect dio_viewport(DioRect frame, int width, int height, bool native);

// The pointer over a place in the window, in the window's pixels.
DioEvent dio_viewport_pointer(DioRect frame, DioRect viewport, double x, double y);
