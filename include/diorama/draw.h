// 2D drawing on any image, such as a frame's. Colours blend by their alpha, and everything is
// clipped to the target: draw on a dio_image_crop to clip to less.
#ifndef DIORAMA_DRAW_H
#define DIORAMA_DRAW_H

#include <diorama/texture.h>

// ---- Shapes

// Sets every pixel, without blending.
DIO_API void dio_draw_clear(const DioImage *target, DioColor color);

DIO_API void dio_draw_rect(const DioImage *target, DioRect area, DioColor color);

// A border just inside `area`.
DIO_API void dio_draw_border(const DioImage *target, DioRect area, int thickness, DioColor color);

// One pixel wide, with both ends included.
DIO_API void dio_draw_line(const DioImage *target, int x1, int y1, int x2, int y2, DioColor color);

// A disc of the pixels whose centres are within `radius` of a point.
DIO_API void dio_draw_circle(const DioImage *target, DioVec2 center, float radius, DioColor color);

// ---- Images. For a texture, pass dio_texture_image(texture). An image must not share pixels with
// the area that it is drawn on.

// The whole image at its own size, with its top left corner at x, y.
DIO_API void dio_draw_image(const DioImage *target, const DioImage *image, int x, int y);

typedef struct DioBlit {
    const DioImage *image;
    DioRect from;  // the part of the image: all of it
    DioRect to;    // it is stretched over this, and each pixel takes the nearest texel
    DioColor tint; // multiplies colour and alpha: white
    bool flip_x, flip_y;
} DioBlit;

DIO_API DioBlit dio_blit(const DioImage *image, DioRect to);
DIO_API void dio_draw_blit(const DioImage *target, const DioBlit *blit);

// ---- Sheets. A frame is placed by its pivot, which is usually its bottom middle.

// The frame that an animation shows `seconds` after its start. NULL means the sheet's first
// animation.
DIO_API void dio_draw_animation(const DioImage *target, const DioSheet *sheet,
                                const char *animation, double seconds, int x, int y);

// A blit of one frame, to tint and then draw. `turn` chooses the direction: 0 degrees faces the
// viewer and 90 the screen's right. A negative `scale` mirrors it left to right, about the pivot.
DIO_API DioBlit dio_sheet_blit(const DioSheet *sheet, int frame, float turn, int x, int y,
                               float scale);

// ---- Effects

// Moves every pixel towards a colour: `amount` 0 changes nothing, and 1 leaves only the colour.
DIO_API void dio_draw_fade(const DioImage *target, DioColor color, float amount);

#define DIO_MAX_PALETTE_COLORS 256

// A set of colours to lock a picture to. Making one takes some milliseconds, so keep it.
typedef struct DioPalette DioPalette;

DIO_API DioPalette *dio_palette_create(const DioColor *colors, int count, DioError *error);

// The distinct colours of an image's opaque pixels, such as a strip of swatches.
DIO_API DioPalette *dio_palette_from_image(const DioImage *image, DioError *error);
DIO_API void dio_palette_destroy(DioPalette *palette);

// Replaces each pixel by one of the palette's colours, and keeps its alpha. With `dither` 0 that is
// the nearest; up to 1, more and more of the shades between become an ordered pattern of two.
DIO_API void dio_draw_palette(const DioImage *target, const DioPalette *palette, float dither);

#endif
