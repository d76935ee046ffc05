// Text broken into characters and lines, ready to measure or draw.
#pragma once

#include "asset/font.h"
#include "base/array.h"

#include <diorama/text.h>

typedef struct Letter {
    int32_t character;
    int advance;
    int kerning; // with the letter before
    bool visible;
} Letter;

typedef struct TextLine {
    int first, end; // letters
    int width;
} TextLine;

typedef struct Layout {
    FontMetrics metrics;
    int line_step;
    Letter *letters;
    int letter_count;
    ARRAY(TextLine) lines;
} Layout;

// The metrics and line step alone.
Layout dio_layout_empty(const DioTextStyle *style);

// Without a font it has no lines, and when memory runs out too few. NULL text is empty.
Layout dio_layout_create(const DioTextStyle *style, const char *text);
void dio_layout_destroy(Layout *layout);
