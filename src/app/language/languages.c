#include "app/language/languages.h"

#include "base/error.h"
#include "base/file.h"
#include "base/text.h"

#include <stdio.h>
#include <stdlib.h>

static uint64_t stamp_of_files(const Languages *languages) {
    FilePath catalogs, fonts;
    dio_path_join(languages->folder.text, "*.po", &catalogs, NULL);
    dio_path_join(languages->data_folder, FONT_SET_FILE, &fonts, NULL);
    uint64_t stamp = dio_file_stamp(catalogs.text) + dio_file_stamp(fonts.text);
    for (int i = 0; i < languages->offered.count; i++) {
        char name[sizeof(LanguageCode) + sizeof ".po"];
        (void)snprintf(name, sizeof name, "%s.po", languages->offered.codes[i].text);
        dio_path_join(languages->folder.text, name, &catalogs, NULL);
        stamp += dio_file_stamp(catalogs.text);
    }
    return stamp;
}

void dio_languages_open(Languages *languages, const char *data_folder, const char *own,
                        DioFont *default_font) {
    languages->data_folder = data_folder;
    languages->default_font = default_font;
    dio_path_resolve(NULL, data_folder, LANGUAGES_FOLDER, &languages->folder, NULL);
    dio_languages_add(&languages->offered, own);
    dio_languages_list(&languages->offered, languages->folder.text);
    languages->stamp = stamp_of_files(languages);
    dio_font_set_load(&languages->font_set, data_folder, &languages->problem);
}

void dio_languages_close(Languages *languages) {
    for (int i = 0; i < languages->loaded.count; i++) {
        dio_translation_free(&languages->loaded.items[i]->translation);
        free(languages->loaded.items[i]);
    }
    for (int i = 0; i < languages->fonts.count; i++) {
        free(languages->fonts.items[i].name);
        dio_font_destroy(languages->fonts.items[i].font);
    }
    for (int i = 0; i < KEPT_FORMATTED; i++)
        free(languages->formatted[i]);
    free(languages->loaded.items);
    free(languages->fonts.items);
    dio_font_set_free(&languages->font_set);
}

const char *dio_languages_shown(const Languages *languages) {
    return *languages->viewed.text ? languages->viewed.text
                                   : languages->offered.codes[languages->current].text;
}

const Translation *dio_languages_texts(Languages *languages, const char *code) {
    for (int i = 0; i < languages->loaded.count; i++) {
        const LoadedLanguage *loaded = languages->loaded.items[i];
        if (!loaded->retired && strcmp(loaded->code.text, code) == 0)
            return &loaded->translation;
    }
    LoadedLanguage *loaded = dio_allocate(1, sizeof *loaded, NULL);
    if (!loaded || !array_push(&languages->loaded, loaded)) {
        free(loaded);
        return NULL;
    }
    (void)snprintf(loaded->code.text, sizeof loaded->code.text, "%s", code);
    dio_translation_load(&loaded->translation, languages->folder.text, code, &languages->problem);
    return &loaded->translation;
}

// The current language's files come first, as a replay's updates may measure its texts.
static void fill_font(Languages *languages, const char *name, DioFont *font) {
    FontSet *set = &languages->font_set;
    const char *current = languages->offered.codes[languages->current].text;
    dio_font_set_fill(set, name, current, false, font, &languages->problem);
    if (*languages->viewed.text)
        dio_font_set_fill(set, name, languages->viewed.text, true, font, &languages->problem);
}

void dio_languages_use(Languages *languages, int index) {
    languages->current = index;
    languages->texts = dio_languages_texts(languages, languages->offered.codes[index].text);
    languages->shown_texts = dio_languages_texts(languages, dio_languages_shown(languages));
    fill_font(languages, DEFAULT_FONT_NAME, languages->default_font);
    for (int i = 0; i < languages->fonts.count; i++)
        fill_font(languages, languages->fonts.items[i].name, languages->fonts.items[i].font);
}

DioFont *dio_languages_font(Languages *languages, const char *name) {
    for (int i = 0; name && i < languages->fonts.count; i++)
        if (dio_is_word(languages->fonts.items[i].name, name))
            return languages->fonts.items[i].font;
    if (!name || dio_is_word(name, DEFAULT_FONT_NAME) ||
        !dio_font_set_has(&languages->font_set, name))
        return languages->default_font;
    NamedFont named = {dio_copy_text(name), dio_font_create_builtin(NULL)};
    if (named.name && named.font && array_push(&languages->fonts, named)) {
        fill_font(languages, name, named.font);
        return named.font;
    }
    free(named.name);
    dio_font_destroy(named.font);
    return languages->default_font;
}

bool dio_languages_refresh(Languages *languages) {
    uint64_t stamp = stamp_of_files(languages);
    if (stamp == languages->stamp)
        return false;
    languages->stamp = stamp;
    for (int i = 0; i < languages->loaded.count; i++)
        languages->loaded.items[i]->retired = true;
    dio_languages_list(&languages->offered, languages->folder.text);
    dio_font_set_free(&languages->font_set);
    dio_font_set_load(&languages->font_set, languages->data_folder, &languages->problem);
    dio_languages_use(languages, languages->current);
    return true;
}

const char *dio_languages_keep(Languages *languages, char *text) {
    char **place = &languages->formatted[languages->next_formatted];
    languages->next_formatted = (languages->next_formatted + 1) % KEPT_FORMATTED;
    free(*place);
    *place = text;
    return text ? text : "";
}
