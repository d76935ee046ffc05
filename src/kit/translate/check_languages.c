// Slips in a game's translations and fonts, and letters that would show as boxes.
#include "asset/font.h"
#include "asset/font_set.h"
#include "base/file.h"
#include "base/text.h"
#include "kit/translate/texts.h"
#include "kit/translate/translate.h"

#include <stdlib.h>
#include <utf8proc.h>

enum { MOST_LETTER_WARNINGS = 5 }; // for one language; a missing font would give thousands

typedef struct LanguageCheck {
    const DioCheckOptions *options;
    int problems;
    GameTexts texts;
    FilePath folder; // of the PO files
    FontSet font_set;

    // For the language at hand
    DioFont *menu_font, *speech_font, *any_font;
    int texts_with_boxes;
    bool told_of_direction;
} LanguageCheck;

static void report(LanguageCheck *check, const DioError *problem) {
    check->problems++;
    if (check->options->report)
        check->options->report(problem->message, check->options->user);
}

// ---- Letters

// Errors have been reported by check_font_files.
static void begin_language(LanguageCheck *check, const char *code) {
    FontSet *set = &check->font_set;
    dio_font_set_fill(set, "menu", code, false, check->menu_font, NULL);
    dio_font_set_fill(set, "speech", code, false, check->speech_font, NULL);
    dio_font_set_fill(set, DEFAULT_FONT_NAME, code, false, check->any_font, NULL);
    for (int i = 0; i < set->choices.count; i++)
        dio_font_set_fill(set, set->choices.items[i].name, code, true, check->any_font, NULL);
    check->texts_with_boxes = 0;
    check->told_of_direction = false;
}

// The name of a font that needs the character and lacks it, or NULL.
static const char *font_without(const LanguageCheck *check, unsigned uses, int32_t character) {
    if (!dio_font_has_character(check->any_font, character))
        return "no font has";
    if (uses & USE_MENU && !dio_font_has_character(check->menu_font, character))
        return "the font of menus lacks";
    return uses & USE_SPEECH && !dio_font_has_character(check->speech_font, character)
               ? "the font of speech lacks"
               : NULL;
}

static void check_letters(LanguageCheck *check, const char *text, unsigned uses, const char *path,
                          int line) {
    // As it is drawn, with its accents joined to their letters.
    uint8_t *composed = utf8proc_NFC((const uint8_t *)text);
    int32_t character;
    int length;
    for (const uint8_t *at = composed; at && *at; at += length) {
        length = (int)utf8proc_iterate(at, -1, &character);
        int direction = utf8proc_get_property(character)->bidi_class;
        if ((direction == UTF8PROC_BIDI_CLASS_R || direction == UTF8PROC_BIDI_CLASS_AL) &&
            !check->told_of_direction) {
            check->told_of_direction = true;
            dio_texts_warn(&check->texts, path, line,
                           "this is read from right to left, but is drawn from left to right");
        }
        const char *lack = font_without(check, uses, character);
        if (lack && check->texts_with_boxes++ < MOST_LETTER_WARNINGS)
            dio_texts_warn(&check->texts, path, line,
                           "%s the letter '%.*s' (U+%04X): name one that has it in %s", lack,
                           length, (const char *)at, (unsigned)character, FONT_SET_FILE);
        if (lack)
            break;
    }
    free(composed);
}

static void end_language(const LanguageCheck *check, const char *path) {
    if (check->texts_with_boxes > MOST_LETTER_WARNINGS)
        dio_texts_warn(&check->texts, path, 0, "%d more texts have letters that their fonts lack",
                       check->texts_with_boxes - MOST_LETTER_WARNINGS);
}

// A game with no fonts.ini may choose fonts in its code, which cannot be followed.
static void check_originals(LanguageCheck *check) {
    begin_language(check, "");
    for (int i = 0; i < check->texts.all.count; i++) {
        const GameText *text = check->texts.all.items[i];
        if (!text->path || !(check->font_set.path || text->uses & USE_SPEECH))
            continue;
        check_letters(check, text->entry.id, text->uses, text->path, text->entry.line);
        if (text->entry.plural_id)
            check_letters(check, text->entry.plural_id, text->uses, text->path, text->entry.line);
    }
    end_language(check, check->texts.folder);
}

// ---- Translations

typedef struct CounterName {
    char text[80]; // with its braces, or ""
} CounterName;

// The first {name} of a text that neither of two others has.
static CounterName name_not_in(const char *text, const char *first, const char *second) {
    for (const char *at = text; (at = strchr(at, '{')); at++) {
        CounterName name = {""};
        size_t length = strcspn(at, "} ") + 1;
        if (at[length - 1] != '}' || length >= sizeof name.text)
            continue;
        memcpy(name.text, at, length);
        if (!strstr(first, name.text) && !strstr(second, name.text))
            return name;
    }
    return (CounterName){""};
}

// A story fills in {name} after it is translated. Only the last form needs the number, as another
// may stand for one count alone.
static void check_names(const LanguageCheck *check, const PoEntry *entry, const char *original,
                        const char *path) {
    const char *last = entry->forms[entry->form_count - 1];
    CounterName lost = name_not_in(*last ? original : "", last, ""), added = {""};
    for (int i = 0; i < entry->form_count && !*added.text; i++)
        added = name_not_in(entry->forms[i], original, entry->id);
    if (*lost.text)
        dio_texts_warn(&check->texts, path, entry->line,
                       "the translation lacks %s, which must be kept as it is", lost.text);
    else if (*added.text)
        dio_texts_warn(&check->texts, path, entry->line,
                       "the translation has %s, which the original does not", added.text);
}

static void check_entry(LanguageCheck *check, const PoCatalog *catalog, const PoEntry *entry,
                        const char *path) {
    const GameText *text = dio_texts_find(&check->texts, entry);
    const char *original = entry->plural_id ? entry->plural_id : entry->id;
    int filled = 0;
    for (int i = 0; i < entry->form_count; i++) {
        filled += *entry->forms[i] != 0;
        check_letters(check, entry->forms[i], text ? text->uses : USE_OWN, path, entry->line);
        if (dio_catalog_is_safe(entry, original, entry->forms[i]))
            continue;
        DioError problem;
        dio_set_error(
            &problem, DIO_ERROR_DATA,
            "%s:%d: the translation is not used, as its %% values are not the original's: "
            "keep their letters, and reorder them as %%2$s %%1$d",
            path, entry->line);
        report(check, &problem);
        return;
    }
    if (entry->plural_id && filled != catalog->plural.form_count)
        dio_texts_warn(&check->texts, path, entry->line,
                       "the header's Plural-Forms asks for %d forms, but this has %d",
                       catalog->plural.form_count, filled);
    if (text && text->uses & USE_SPEECH)
        check_names(check, entry, original, path);
}

static void check_plural_rule(const LanguageCheck *check, const PluralRule *rule,
                              const char *path) {
    enum { TRIED = 200 };
    for (uint64_t count = 0; count < TRIED; count++)
        if (dio_plural_form(rule, count) >= (uint64_t)rule->form_count) {
            dio_texts_warn(&check->texts, path, 1, "the header's Plural-Forms has no form for %d",
                           (int)count);
            return;
        }
}

// No system asks for these, so no player would start in them.
static void check_code(const LanguageCheck *check, const char *code, const char *path) {
    static const char *const countries[][2] = {{"cn", "zh_CN"}, {"cz", "cs"}, {"dk", "da"},
                                               {"gr", "el"},    {"jp", "ja"}, {"ua", "uk"},
                                               {"vn", "vi"}};
    for (int i = 0; i < COUNT_OF(countries); i++)
        if (strcmp(code, countries[i][0]) == 0)
            dio_texts_warn(&check->texts, path, 1,
                           "'%s' is a country: its language's file is %s.po", code,
                           countries[i][1]);
}

static void check_language(LanguageCheck *check, const char *code) {
    FilePath path = dio_translation_path(check->folder.text, code);
    Translation translation = {0};
    const PoCatalog *game = &translation.game;
    DioError problem;
    check_code(check, code, path.text);
    if (dio_translation_load(&translation, check->folder.text, code, &problem)) {
        begin_language(check, code);
        check_plural_rule(check, &game->plural, path.text);
        for (int i = 0; i < game->file.entries.count; i++) {
            const PoEntry *entry = &game->file.entries.items[i];
            if (dio_catalog_entry(game, entry->context, entry->id) == entry &&
                dio_po_is_translated(entry))
                check_entry(check, game, entry, path.text);
        }
        // The engine's own translations show where the game has none.
        for (int i = 0; i < check->texts.all.count; i++) {
            const GameText *text = check->texts.all.items[i];
            Message message = {text->entry.context, .text = text->entry.id};
            const char *shown = dio_catalog_find(&translation.engine, message);
            if (shown && !dio_catalog_find(game, message))
                check_letters(check, shown, text->uses, path.text, 1);
        }
        end_language(check, path.text);
    } else {
        report(check, &problem);
    }
    dio_translation_free(&translation);
}

static void check_file_name(const char *name, void *user) {
    const LanguageCheck *check = user;
    LanguageList list = {0};
    FilePath path;
    dio_languages_add_file(name, &list);
    if (!list.count && *name != '.' && dio_has_extension(name, ".po") &&
        dio_path_join(check->folder.text, name, &path, NULL))
        dio_texts_warn(&check->texts, path.text, 1,
                       "it is not used: name it by its language's code, such as de.po or pt_BR.po");
}

static void check_font_files(LanguageCheck *check, const char *data_folder) {
    DioError problem;
    if (!dio_font_set_load(&check->font_set, data_folder, &problem))
        report(check, &problem);
    for (int i = 0; i < check->font_set.choices.count; i++)
        if (!dio_font_set_file(&check->font_set, &check->font_set.choices.items[i], &problem))
            report(check, &problem);
}

int dio_check_languages(const char *game_folder, const char *data_folder, const char *story,
                        const DioCheckOptions *options) {
    LanguageCheck check = {
        options, .texts.folder = game_folder, .menu_font = dio_font_create_builtin(NULL),
        .speech_font = dio_font_create_builtin(NULL), .any_font = dio_font_create_builtin(NULL)};
    LanguageList languages = {0};
    dio_path_resolve(NULL, data_folder, LANGUAGES_FOLDER, &check.folder, NULL);
    dio_languages_list(&languages, check.folder.text);
    // The slips of stories are reported by their own check, and those of code by `translate`.
    if (story)
        dio_texts_from_story(&check.texts, story, NULL);
    else
        dio_texts_from_folder(&check.texts, NULL);
    dio_texts_from_engine(&check.texts, NULL);
    check.texts.warn = options->warn;
    check.texts.user = options->user;
    if (check.menu_font && check.speech_font && check.any_font && !check.texts.out_of_memory) {
        check_font_files(&check, data_folder);
        check_originals(&check);
        dio_folder_list(check.folder.text, check_file_name, &check);
        for (int i = 0; i < languages.count; i++)
            check_language(&check, languages.codes[i].text);
    } else {
        report(&check, &(DioError){DIO_ERROR_MEMORY, "out of memory"});
    }
    dio_font_destroy(check.menu_font);
    dio_font_destroy(check.speech_font);
    dio_font_destroy(check.any_font);
    dio_font_set_free(&check.font_set);
    dio_texts_free(&check.texts);
    return check.problems;
}
