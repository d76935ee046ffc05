#pragma once

enum { STRIP_ROWS = 9 }; // from the top of a capital to the bottom of a descender

// Glyphs side by side, with a space between. An accent that goes above is drawn to end on row 2.
typedef struct GlyphStrip {
    const char *characters; // UTF-8; NULL ends the list
    const char *rows[STRIP_ROWS];
} GlyphStrip;

extern const GlyphStrip dio_pixel_strips[];

// Pairs of characters: one that has no drawing, and the one that it looks like.
extern const char dio_pixel_twins[];
