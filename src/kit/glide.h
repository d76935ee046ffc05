// Gliding between the room view (0) and first person (1).
#pragma once

#include <diorama/app.h>

// Moves a glide that takes `seconds` in all on by one step.
void dio_glide_step(float *glide, float *last, bool to_first, float seconds);

// The camera for now, which in draw lies between the last two steps.
DioCamera dio_glide_camera(DioApp *app, const DioCamera *room, const DioCamera *first, float glide,
                           float last);
