#include "render/draw/layout.h"

#include "base/maths.h"
#include "render/draw/line_break.h"

#include <stdlib.h>
#include <string.h>
#include <utf8proc.h>

enum {
    TAB_SPACES = 4,
    ZERO_WIDTH_SPACE = 0x200b,
    IDEOGRAPHIC_SPACE = 0x3000,
    EN_DASH = 0x2013,
    EM_DASH = 0x2014
};

Layout dio_layout_empty(const DioTextStyle *style) {
    if (!style || !style->font)
        return (Layout){0};
    const Typeface *face = dio_font_typeface(style->font);
    FontMetrics metrics = face->metrics(face, clamp_i(style->size, 1, DIO_MAX_FONT_SIZE));
    float step = (float)metrics.line_height * max_f(style->line_spacing, 0);
    return (Layout){.metrics = metrics, .line_step = floor_i(step + 0.5f)};
}

// A letter and a combining accent become one character, as fonts draw them best so.
static int decode(const char *text, int size, int32_t *characters) {
    int count = 0;
    bool ascii = true;
    for (int at = 0; at < size; count++) {
        int length =
            (int)utf8proc_iterate((const uint8_t *)text + at, size - at, characters + count);
        if (length < 0)
            characters[count] = REPLACEMENT_CHARACTER;
        ascii &= length == 1;
        at += max_i(length, 1);
    }
    return ascii ? count : (int)utf8proc_normalize_utf32(characters, count, UTF8PROC_COMPOSE);
}

static bool is_space(int32_t character) {
    return character == ' ' || character == '\t' || character == ZERO_WIDTH_SPACE ||
           character == IDEOGRAPHIC_SPACE;
}

static void measure_letters(DioFont *font, const int32_t *characters, Layout *layout) {
    int size = layout->metrics.size;
    Glyph previous = {0};
    for (int i = 0; i < layout->letter_count; i++) {
        Letter letter = {.character = characters[i]};
        Glyph glyph = {0};
        if (letter.character == '\t') {
            letter.advance = TAB_SPACES * dio_font_glyph(font, ' ', size).advance;
        } else if (!dio_takes_no_room(letter.character)) {
            glyph = dio_font_glyph(font, letter.character, size);
            letter.advance = glyph.advance;
            letter.visible = glyph.area.width > 0;
            if (previous.advance > 0)
                letter.kerning = dio_font_kerning(font, previous, glyph, size);
        }
        layout->letters[i] = letter;
        previous = glyph;
    }
}

// Whether a line that began at `first` may break before a letter that is not a space.
static bool may_break_before(const Letter *letters, int first, int index) {
    int32_t before = letters[index - 1].character;
    bool dash = before == '-' || before == EN_DASH || before == EM_DASH;
    // A dash that starts a word is a minus sign.
    return is_space(before) || dio_breaks_without_space(before, letters[index].character) ||
           (dash && index - 2 >= first && !is_space(letters[index - 2].character));
}

// Finds the line that starts at `first`, and returns where the next one does: past the count after
// the last line. Spaces where a line wraps belong to neither.
static int break_line(const Layout *layout, int first, int wrap_width, TextLine *line) {
    const Letter *letters = layout->letters;
    TextLine words = {first, first, 0}, at_break = words;
    int after_break = first, index = first, pen = -layout->metrics.gap;
    for (; index < layout->letter_count && letters[index].character != '\n'; index++) {
        const Letter *letter = &letters[index];
        pen = add_clamped(pen, letter->advance + (index > first ? letter->kerning : 0));
        if (wrap_width <= 0 || is_space(letter->character) || letter->advance == 0)
            continue;
        if (words.end > first && may_break_before(letters, first, index)) {
            at_break = words;
            after_break = index;
        }
        if (index > first && pen > wrap_width) {
            *line = after_break > first ? at_break : words;
            return after_break > first ? after_break : index;
        }
        words = (TextLine){first, index + 1, pen};
    }
    // Spaces at the end count, as a caret after typed text must move, but only while they fit.
    *line = (TextLine){first, index, max_i(pen, 0)};
    if (wrap_width > 0 && pen > wrap_width)
        line->width = max_i(words.width, wrap_width);
    return index + 1;
}

Layout dio_layout_create(const DioTextStyle *style, const char *text) {
    Layout layout = dio_layout_empty(style);
    if (!style || !style->font)
        return layout;
    size_t size = text ? strlen(text) : 0;
    if (size > DIO_MAX_TEXT_BYTES)
        size = DIO_MAX_TEXT_BYTES;
    layout.letters = malloc((size + 1) * (sizeof(Letter) + sizeof(int32_t)));
    if (!layout.letters)
        return layout;
    int32_t *characters = (int32_t *)(layout.letters + size);
    layout.letter_count = max_i(decode(text, (int)size, characters), 0);
    measure_letters(style->font, characters, &layout);
    for (int first = 0; first <= layout.letter_count;) {
        TextLine line;
        first = break_line(&layout, first, style->wrap_width, &line);
        if (!array_push(&layout.lines, line))
            break;
    }
    return layout;
}

void dio_layout_destroy(Layout *layout) {
    free(layout->letters);
    free(layout->lines.items);
}
