// What a host says of the screen that a person plays on.
#pragma once

#include <diorama/input.h>

#define LAPTOP ((DioDevice){.scale = 2, .keyboard = true, .can_quit = true, .can_fullscreen = true})

// Held sideways, with the game on a web page.
#define PHONE ((DioDevice){.scale = 1, .touch = true, .can_fullscreen = true})
