// Texts in the player's language, and the fonts for them: see <diorama/language.h>.
#include "app/app.h"
#include "asset/catalog/format.h"

#include <stdlib.h>

// A step reads only what a replay holds, so it gets the run's language even where a replay is
// watched in another.
const char *dio_app_language(const DioApp *app) {
    if (!app)
        return "en";
    const Languages *languages = &app->languages;
    return dio_app_drawing(app) ? dio_languages_shown(languages)
                                : languages->offered.codes[languages->current].text;
}

static const char *translate(const DioApp *app, Message message) {
    const Translation *texts = app ? languages_texts(&app->languages, dio_app_drawing(app)) : NULL;
    return message.text ? dio_translation_find(texts, message) : "";
}

const char *dio_translate(DioApp *app, const char *text) {
    return translate(app, (Message){.text = text});
}

const char *dio_translate_in(DioApp *app, const char *context, const char *text) {
    return translate(app, (Message){context, .text = text});
}

const char *dio_translate_plural_in(DioApp *app, const char *context, const char *one,
                                    const char *many, int count) {
    return translate(app, (Message){context, one, many, (uint64_t)llabs(count)});
}

const char *dio_translate_plural(DioApp *app, const char *one, const char *many, int count) {
    return dio_translate_plural_in(app, NULL, one, many, count);
}

static const char *fill(DioApp *app, const char *format, const FormatValues *values) {
    return app ? dio_languages_keep(&app->languages, dio_format_fill(format, values)) : "";
}

const char *dio_translatef(DioApp *app, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    FormatValues values = dio_format_take_values(format ? format : "", arguments);
    va_end(arguments);
    return fill(app, dio_translate(app, format), &values);
}

const char *dio_translate_pluralf(DioApp *app, const char *one, const char *many, int count, ...) {
    va_list arguments;
    va_start(arguments, count);
    FormatValues values = dio_format_take_values(many ? many : "", arguments);
    va_end(arguments);
    return fill(app, dio_translate_plural(app, one, many, count), &values);
}

const char *dio_format(DioApp *app, const char *format, const char *const *values, int count) {
    FormatValues texts = {0};
    for (int i = 0; values && i < count && i < MAX_FORMAT_VALUES; i++)
        texts.items[texts.count++].text = values[i] ? values[i] : "";
    return fill(app, format ? format : "", &texts);
}

DioFont *dio_app_named_font(DioApp *app, const char *name) {
    return app ? dio_languages_font(&app->languages, name) : NULL;
}
