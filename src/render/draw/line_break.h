// Chinese and Japanese have no spaces, and break between almost any two characters.
//
// The rules are the engine's own, not a library's, whose version would differ between machines:
// where lines break moves the rows of a menu, and so decides what a replay's click lands on.
#pragma once

#include <stdbool.h>
#include <stdint.h>

bool dio_breaks_without_space(int32_t before, int32_t after);
