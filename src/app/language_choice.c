// Which language a game runs in: see <diorama/language.h>.
#include "app/app.h"
#include "asset/catalog/text_builder.h"

#include <stdio.h>
#include <stdlib.h>

static const char setting_key[] = "language";

// A replay holds its languages as a stored file of this name, which no store can have: the first
// one used, the system's, and then all that were offered. Without it there was only the game's own.
static const char record_name[] = "languages.run";

static void record(DioApp *app) {
    const Languages *languages = &app->languages;
    const LanguageList *offered = &languages->offered;
    TextBuilder builder = {0};
    dio_build_format(&builder, "%s %s", offered->codes[languages->current].text,
                     offered->codes[languages->system].text);
    for (int i = 1; i < offered->count; i++)
        dio_build_format(&builder, " %s", offered->codes[i].text);
    char *text = dio_build_finish(&builder);
    if (text)
        dio_storage_put(&app->storage, (StoredFile){record_name, text, false});
    else
        dio_app_out_of_memory(app);
    free(text);
}

static LanguageCode next_code(const char **text) {
    LanguageCode code;
    size_t length = strcspn(*text, " ");
    (void)snprintf(code.text, sizeof code.text, "%.*s", (int)length, *text);
    *text += length + strspn(*text + length, " ");
    return code;
}

// `index` may be -1 for none.
static int or_else(int index, int other) {
    return index >= 0 ? index : other;
}

static void follow_record(DioApp *app) {
    Languages *languages = &app->languages;
    const char *text = dio_store_text(app->storage.files, record_name, "");
    LanguageCode first = next_code(&text), system = next_code(&text);
    for (languages->offered.count = 1; *text;)
        dio_languages_add(&languages->offered, next_code(&text).text);
    languages->current = or_else(dio_languages_find(&languages->offered, first.text), 0);
    languages->system = or_else(dio_languages_find(&languages->offered, system.text), 0);
}

static void tell_of_problem(DioApp *app) {
    DioError problem = app->languages.problem;
    app->languages.problem = (DioError){0};
    if (problem.code)
        dio_app_notify(app, problem.message);
}

static void use(DioApp *app, int index) {
    dio_languages_use(&app->languages, index);
    app->stale = true;
    tell_of_problem(app);
}

bool dio_app_start_languages(DioApp *app, DioError *error) {
    Languages *languages = &app->languages;
    const LanguageList *offered = &languages->offered;
    const char *own = app->game.language ? app->game.language : "en";
    const char *asked = app->options.language;
    if (!dio_is_language_code(own))
        return dio_fail(error, DIO_ERROR_DATA,
                        "a game's `language` is a code such as en or pt_BR, not '%s'", own);
    dio_languages_open(languages, app->options.data_folder, own, app->font);
    int forced = dio_languages_choose(offered, asked);
    if (asked && forced < 0)
        return dio_fail(error, DIO_ERROR_DATA, "the game has no language '%s': there is no %s",
                        asked, dio_translation_path(languages->folder.text, asked).text);
    if (app->options.replay) {
        if (asked)
            languages->viewed = offered->codes[forced];
        follow_record(app);
    } else {
        const char *chosen = dio_store_text(app->settings_store, setting_key, "");
        languages->system = or_else(dio_languages_choose(offered, app->options.system_languages),
                                    or_else(dio_languages_choose(offered, "en"), 0));
        languages->current =
            or_else(forced, or_else(dio_languages_choose(offered, chosen), languages->system));
        if (offered->count > 1)
            record(app);
    }
    app->layers[0].menu.style.font = dio_languages_font(languages, "menu");
    use(app, languages->current);
    return true;
}

void dio_app_refresh_languages(DioApp *app) {
    app->stale |= dio_languages_refresh(&app->languages);
    tell_of_problem(app);
}

bool dio_app_set_language(DioApp *app, const char *code) {
    int index = !app   ? -1
                : code ? dio_languages_choose(&app->languages.offered, code)
                       : app->languages.system;
    if (index < 0)
        return false;
    if (code)
        dio_store_set_text(app->settings_store, setting_key, dio_app_language_code(app, index));
    else
        dio_store_remove(app->settings_store, setting_key);
    dio_settings_changed(app);
    use(app, index);
    return true;
}

int dio_app_language_count(const DioApp *app) {
    return app ? app->languages.offered.count : 0;
}

const char *dio_app_language_code(const DioApp *app, int index) {
    return index >= 0 && index < dio_app_language_count(app)
               ? app->languages.offered.codes[index].text
               : NULL;
}

const char *dio_app_language_name(DioApp *app, int index) {
    const char *code = dio_app_language_code(app, index);
    if (!code)
        return NULL;
    Message name = {.context = "the name of this language"};
    // TRANSLATORS: Not the word for English, but what your language calls itself.
    name.text = DIO_TEXT_IN("the name of this language", "English");
    const char *found = dio_translation_find(dio_languages_texts(&app->languages, code), name);
    return found != name.text || dio_language_match(code, "en") ? found : code;
}
