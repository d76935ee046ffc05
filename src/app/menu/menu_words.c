// A menu's words: translating them, and reckoning their width with no font.
#include "app/menu/menu.h"
#include "base/maths.h"
#include "render/draw/line_break.h"

#include <utf8proc.h>

enum { MOST_CHARACTERS = 124 }; // in a line

MenuWords dio_menu_words(const Translation *const texts[SIDE_COUNT], const char *text) {
    return (MenuWords){{translated(texts[SIDE_RUN], text), translated(texts[SIDE_VIEWER], text)}};
}

// Returns its bytes. A bad one counts as a character.
static int read_character(const char *text, int32_t *character) {
    int length = (int)utf8proc_iterate((const uint8_t *)text, -1, character);
    *character = length > 0 ? *character : '?';
    return max_i(length, 1);
}

// A line that proves wider is drawn smaller.
static int character_width(int32_t character) {
    enum { FIRST_CYRILLIC = 0x400, LAST_CYRILLIC = 0x52f, FIRST_OF_CJK = 0x3000 };
    if (character >= FIRST_CYRILLIC && character <= LAST_CYRILLIC)
        return 58;
    return character >= FIRST_OF_CJK ? 110 : character >= 'A' && character <= 'Z' ? 75 : 56;
}

int dio_menu_words_width(const char *text, size_t length) {
    int width = 0;
    int32_t character;
    for (size_t at = 0, count = 0; at < length && count < MOST_CHARACTERS; count++) {
        at += (size_t)read_character(text + at, &character);
        width += character_width(character);
    }
    return width;
}

int dio_menu_line_length(const char *text, int room) {
    enum { MOST_BYTES = sizeof(MenuRow){0}.label - 4 };
    int length = 0, words = 0;
    int32_t before = ' ', character;
    for (int count = 0; text[length] && text[length] != '\n'; count++, before = character) {
        int size = read_character(text + length, &character);
        if (character == ' ' || (before != ' ' && dio_breaks_without_space(before, character)))
            words = length;
        room -= character_width(character);
        if (length && (room < 0 || count >= MOST_CHARACTERS || length >= MOST_BYTES))
            return words ? words : length;
        length += size;
    }
    return length;
}

void dio_menu_need(Menu *menu, MenuSide side, int width) {
    const Translation *texts = menu->texts[side];
    if (texts && (texts->game.entries.count || texts->engine.entries.count))
        menu->needs[side] = max_i(menu->needs[side], width);
}
