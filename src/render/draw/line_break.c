#include "render/draw/line_break.h"

#include <string.h>
#include <utf8proc.h>

// Korean is as wide, but has spaces.
static bool is_unspaced(int32_t character) {
    bool hangul = character >= 0xac00 && character <= 0xd7ff;
    bool halfwidth_kana = character >= 0xff61 && character <= 0xff9f;
    return character >= 0x2e80 && !hangul && (halfwidth_kana || utf8proc_charwidth(character) == 2);
}

static bool is_among(int32_t character, const char *characters) {
    char text[5] = "";
    utf8proc_encode_char(character, (uint8_t *)text);
    return strstr(characters, text);
}

// Stops, closing brackets, small kana, and marks that repeat or lengthen what is before them.
static bool cannot_start_line(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_PE || category == UTF8PROC_CATEGORY_PF ||
           category == UTF8PROC_CATEGORY_PD || category == UTF8PROC_CATEGORY_LM ||
           category == UTF8PROC_CATEGORY_SK || category == UTF8PROC_CATEGORY_MN ||
           is_among(character, "!\"%',./:;?…‥‼⁇⁈⁉·‰°℃、。，．・：；！？％～｡､･"
                               "ぁぃぅぇぉっゃゅょゎゕゖァィゥェォッャュョヮヵヶｧｨｩｪｫｬｭｮｯ");
}

// Opening brackets, and signs that go before a number.
static bool cannot_end_line(int32_t character) {
    utf8proc_category_t category = utf8proc_category(character);
    return category == UTF8PROC_CATEGORY_PS || category == UTF8PROC_CATEGORY_PI ||
           category == UTF8PROC_CATEGORY_SC || is_among(character, "\"'+#＃№");
}

static bool is_digit(int32_t character) {
    return utf8proc_category(character) == UTF8PROC_CATEGORY_ND;
}

// No-break spaces, and the joiners of words and of emoji.
static bool is_glue(int32_t character) {
    return is_among(character, "\u00a0\u202f\u2060\u200d");
}

bool dio_breaks_without_space(int32_t before, int32_t after) {
    return (is_unspaced(before) || is_unspaced(after)) && !cannot_end_line(before) &&
           !cannot_start_line(after) && !(is_digit(before) && is_digit(after)) &&
           !is_glue(before) && !is_glue(after);
}
