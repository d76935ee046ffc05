// Small worlds in a line or two. Each call fails the test if the engine refuses.
#pragma once

#include "support/test.h"

#include <math.h>

#define RED DIO_RGB(255, 0, 0)
#define GREEN DIO_RGB(0, 255, 0)
#define BLUE DIO_RGB(0, 0, 255)

// From rows of equal length with '/' between: '#' is a red block, 'D' a blue door and 'T' a blue
// thin wall. All cells have a green floor. "" has no grid.
DioWorld *world_from(const char *map);

void set_ambient(DioWorld *world, DioColor ambient);

// These release the description's texture or sheet, so it can be made in place.
DioId put_tile(DioWorld *world, DioTile tile);
DioId put_shape(DioWorld *world, DioShape shape);
DioId put_sprite(DioWorld *world, DioSprite sprite);
DioId put_light(DioWorld *world, DioLight light);

// A sprite of one colour, `size` units square.
DioId put_square(DioWorld *world, DioColor color, DioVec3 position, float size);

// Texel (x, y) is numbered(x, y).
DioImage *numbered_image(int width, int height);
DioTexture *numbered_texture(int width, int height);

static inline DioColor numbered(int x, int y) {
    return DIO_RGB(x, y, 200);
}

#define assert_near(a, b, slack) assert_true(fabs((double)(a) - (double)(b)) <= (slack))
