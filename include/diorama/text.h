// Drawing and measuring UTF-8 text. "\n" starts a line, and bad bytes show as U+FFFD.
#ifndef DIORAMA_TEXT_H
#define DIORAMA_TEXT_H

#include <diorama/font.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define DIO_TEXT_FORMAT __attribute__((format(printf, 5, 6)))
#else
#define DIO_TEXT_FORMAT
#endif

#define DIO_MAX_TEXT_BYTES (1 << 24) // in one call; the rest is left out

// Which part of the text lies at the x or y that it is drawn at.
typedef enum DioAlign { DIO_ALIGN_LEFT, DIO_ALIGN_CENTER, DIO_ALIGN_RIGHT } DioAlign;
typedef enum DioAnchor { DIO_ANCHOR_TOP, DIO_ANCHOR_MIDDLE, DIO_ANCHOR_BOTTOM } DioAnchor;

typedef struct DioTextStyle {
    DioFont *font;
    int size;         // pixels an em; for a font of pixels, see dio_font_pixel_size
    DioColor color;   // white
    DioAlign align;   // of each line: left
    DioAnchor anchor; // of the whole text: top
    int wrap_width;   // pixels; lines break between words, or within one that is too long: 0, none
    float line_spacing; // scales the font's own: 1
    DioColor outline;   // round each glyph: 0, none
    DioColor shadow;    // below and to the right: 0, none
    int edge;           // the pixels that those two reach: 0, to suit the size
    int reveal;         // draws only this many characters, laid out as the whole is: -1, all
} DioTextStyle;

DIO_API DioTextStyle dio_text_style(DioFont *font, int size);

// Returns the box that the lines take up, outline and shadow aside.
DIO_API DioRect dio_draw_text(const DioImage *target, const DioTextStyle *style, int x, int y,
                              const char *text);

// The same, with a printf format.
DIO_API DioRect dio_draw_textf(const DioImage *target, const DioTextStyle *style, int x, int y,
                               const char *format, ...) DIO_TEXT_FORMAT;

// The box that drawing at 0, 0 would return. Empty text is one line high.
DIO_API DioRect dio_text_measure(const DioTextStyle *style, const char *text);

// Pixels from one line to the next.
DIO_API int dio_text_line_height(const DioTextStyle *style);

#endif
