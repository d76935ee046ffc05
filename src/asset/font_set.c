#include "asset/font_set.h"

#include "asset/catalog/translation.h"
#include "asset/font.h"
#include "base/error.h"
#include "base/text.h"

#include <stdlib.h>

enum { MAX_FILE_BYTES = 64 << 10 };

static const char builtin_name[] = "builtin";

// Ends `*rest` at the first of `marks`, and moves it past that, or to NULL. Gives the part before,
// without the spaces and quotes round it.
static char *cut(char **rest, const char *marks) {
    static const char padding[] = " \t\r\"";
    char *start = *rest, *end = start + strcspn(start, marks);
    *rest = *end ? end + 1 : NULL;
    while (end > start && strchr(padding, end[-1]))
        end--;
    *end = 0;
    return start + strspn(start, padding);
}

#define refuse(set, line, error, format, ...) \
    dio_fail(error, DIO_ERROR_DATA, "%s:%d: " format, (set)->path, line, __VA_ARGS__)

static bool same_language(const char *a, const char *b) {
    return a && b ? dio_is_word(a, b) : a == b;
}

static bool read_line(FontSet *set, char *files, int line, DioError *error) {
    char *language = cut(&files, "=");
    const char *name = cut(&language, ".");
    if (!files || !*name)
        return refuse(set, line, error, "%s", "expected a line like: default = fonts/body.ttf");
    if (language && !dio_is_language_code(language))
        return refuse(set, line, error, "'%s' is no language code, such as ja or pt_BR", language);
    for (int i = 0; i < set->choices.count; i++) {
        const FontChoice *other = &set->choices.items[i];
        if (dio_is_word(other->name, name) && same_language(other->language, language))
            return refuse(set, line, error,
                          "'%s' is on line %d already; put its fallbacks there, "
                          "with commas between",
                          name, other->line);
    }
    while (files) {
        FontChoice choice = {name, language, cut(&files, ","), .line = line};
        if (!*choice.file)
            return refuse(set, line, error, "a file, or '%s', is missing here", builtin_name);
        if (!array_push(&set->choices, choice))
            return dio_out_of_memory(error);
    }
    return true;
}

static bool read_lines(FontSet *set, DioError *error) {
    Bytes bytes;
    if (!dio_file_read(set->path, MAX_FILE_BYTES, &bytes, error))
        return false;
    char *rest = set->text = (char *)bytes.data;
    if (strlen(rest) < bytes.size)
        return refuse(set, 1, error, "%s", "this is not UTF-8: save the file in that encoding");
    rest += has_signature(rest, bytes.size, "\xef\xbb\xbf") ? 3 : 0;
    for (int line = 1; rest; line++) {
        char *text = cut(&rest, "\n");
        text = cut(&text, "#;");
        if (*text && !read_line(set, text, line, error))
            return false;
    }
    return true;
}

bool dio_font_set_load(FontSet *set, const char *folder, DioError *error) {
    FilePath path;
    dio_path_resolve(NULL, folder, FONT_SET_FILE, &path, NULL);
    if (dio_path_kind(path.text) == PATH_MISSING)
        return true;
    set->folder = dio_copy_text(folder ? folder : "");
    set->path = dio_copy_text(path.text);
    set->builtin = dio_font_create_builtin(NULL);
    if (set->folder && set->path && set->builtin ? read_lines(set, error)
                                                 : dio_out_of_memory(error))
        return true;
    set->choices.count = 0;
    return false;
}

void dio_font_set_free(FontSet *set) {
    for (int i = 0; i < set->choices.count; i++)
        dio_font_destroy(set->choices.items[i].font);
    dio_font_destroy(set->builtin);
    free(set->choices.items);
    free(set->folder);
    free(set->path);
    free(set->text);
    *set = (FontSet){0};
}

bool dio_font_set_has(const FontSet *set, const char *name) {
    for (int i = 0; i < set->choices.count; i++)
        if (dio_is_word(set->choices.items[i].name, name))
            return true;
    return false;
}

DioFont *dio_font_set_file(FontSet *set, const FontChoice *choice, DioError *error) {
    if (dio_is_word(choice->file, builtin_name))
        return set->builtin;
    FontChoice *holder = set->choices.items;
    while (strcmp(holder->file, choice->file) != 0)
        holder++;
    FilePath path;
    DioError cause;
    if (!holder->font && !(dio_path_resolve(NULL, set->folder, choice->file, &path, &cause) &&
                           (holder->font = dio_font_load(path.text, &cause))))
        dio_set_error(error, cause.code, "%s:%d: %s", set->path, choice->line, cause.message);
    return holder->font;
}

// The line for this name that suits the language best, or 0.
static int line_for(const FontSet *set, const char *name, const char *language) {
    int line = 0, best = 0;
    for (int i = 0; i < set->choices.count; i++) {
        const FontChoice *choice = &set->choices.items[i];
        int match = choice->language ? 2 * dio_language_match(choice->language, language) : 1;
        if (match > best && dio_is_word(choice->name, name)) {
            best = match;
            line = choice->line;
        }
    }
    return line;
}

// False if the font has too many fallbacks.
static bool take(DioFont *font, const DioFont *other, bool *adding) {
    if (*adding)
        return dio_font_append(font, other);
    dio_font_assign(font, other);
    return *adding = true;
}

bool dio_font_set_fill(FontSet *set, const char *name, const char *language, bool adding,
                       DioFont *font, DioError *error) {
    const int lines[] = {line_for(set, name, language), line_for(set, DEFAULT_FONT_NAME, language)};
    bool ok = true;
    for (int i = 0; i < COUNT_OF(lines); i++)
        for (int j = 0; j < set->choices.count; j++) {
            const FontChoice *choice = &set->choices.items[j];
            if (choice->line != lines[i])
                continue;
            const DioFont *other = dio_font_set_file(set, choice, error);
            ok &= other &&
                  (take(font, other, &adding) ||
                   refuse(set, choice->line, error, "more than %d fallbacks", MAX_TYPEFACES - 1));
        }
    if (set->builtin)
        take(font, set->builtin, &adding);
    return ok;
}
