// What every test includes: cmocka, the engine, and small things to build worlds from.
#pragma once

#include <diorama/diorama.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>

// cmocka needs the headers above.
#include <cmocka.h>

#define TEST(name) static void name(void **state __attribute__((unused)))

// A texture from width x height colours in reading order.
DioTexture *texture_of(int width, int height, const DioColor *colors);
DioTexture *plain_texture(DioColor color);
