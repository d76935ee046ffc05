// The colours, lettering and panels that the status bar and the menus share.
#pragma once

#include "game.h"

#define INK DIO_RGB(0x2b, 0x1b, 0x3d)
#define PLUM DIO_RGB(0x4a, 0x32, 0x60)
#define PANEL DIO_RGBA(0x2b, 0x1b, 0x3d, 238)
#define LILAC DIO_RGB(0xb3, 0xa5, 0xcc)
#define CREAM DIO_RGB(0xf7, 0xf0, 0xf2)
#define GOLD DIO_RGB(0xff, 0xdf, 0x5e)
#define PINK DIO_RGB(0xf2, 0x77, 0xa0)
#define LIME DIO_RGB(0xa8, 0xdc, 0x55)
#define SKY DIO_RGB(0x86, 0xd0, 0xfa)

// The engine's default logical frame.
enum { WIDTH = 640, HEIGHT = 360 };

void style_menus(DioApp *app);

// The size of the smallest letters: 10, or 20 on a phone.
int small_text(const DioApp *app);

// Outlined, and centred both ways on where it is drawn.
DioTextStyle lettering(DioApp *app, int size, DioColor color);

// In bold, where `style` would put it.
void draw_heading(DioApp *app, DioTextStyle style, int x, int y, const char *text);

void draw_panel(DioApp *app, DioRect area);

// Centred on x, y, at `scale` times its size.
void draw_picture(DioApp *app, const char *path, int x, int y, float scale);

// A row centred on x, y. A fraction of a star is one that is popping up.
void draw_stars(DioApp *app, int x, int y, float earned, float scale);

// A state opens out of the dark.
void draw_fade_in(DioApp *app);

typedef struct TimeText {
    char text[24];
} TimeText;

// As 1:05.3
TimeText time_text(float seconds);

// The same, or words for a best time of 0.
TimeText best_text(float seconds);
