// A game in the player's language. Its translations are gettext PO files, `languages/CODE.po` in
// its data folder, which `diorama translate` makes and keeps up to date.
//
//     dio_draw_text(canvas, &style, 8, 8, dio_translate(app, "Find the key"));
//     dio_app_notify(app, dio_translate_pluralf(app, "%d gem left", "%d gems left", left, left));
//
// Menus, notices, the labels of actions and stories are translated without these calls. Keep the
// original texts in saves and figures, and translate them as you show them.
#ifndef DIORAMA_LANGUAGE_H
#define DIORAMA_LANGUAGE_H

#include <diorama/app.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define DIO_TRANSLATE_FORMAT __attribute__((format(printf, 2, 3)))
#define DIO_PLURAL_FORMAT __attribute__((format(printf, 3, 5)))
#else
#define DIO_TRANSLATE_FORMAT
#define DIO_PLURAL_FORMAT
#endif

// These mark a text for `diorama translate` where no call can stand, as in a table. Translate it
// where it is shown.
#define DIO_TEXT(text) text
#define DIO_TEXT_IN(context, text) text

// ---- Translating. Each gives the original where there is no translation, and "" for NULL. A
// translation lasts as long as the app.

// `text` in the player's language.
DIO_API const char *dio_translate(DioApp *app, const char *text);

// The same for a text that can mean several things. `context` tells them apart, such as "verb" and
// "door" for "Open". NULL is no context.
DIO_API const char *dio_translate_in(DioApp *app, const char *context, const char *text);

// The form that the language has for `count` things. The originals are `one` for a count of 1 or
// -1, and `many` for any other. It does not put the number in: see dio_translate_pluralf.
DIO_API const char *dio_translate_plural(DioApp *app, const char *one, const char *many, int count);

// The same with a context, as dio_translate_in has.
DIO_API const char *dio_translate_plural_in(DioApp *app, const char *context, const char *one,
                                            const char *many, int count);

// ---- Texts with values in them. Formats are printf's, without `*` and `%n`, and with up to 16
// values. A translation may reorder them, as "%2$s ... %1$d", or leave out the last. One that asks
// for other values than its original is not used. The last 32 results are kept, so copy one to keep
// it.

// Translates `format`, and fills it in with the arguments.
DIO_API const char *dio_translatef(DioApp *app, const char *format, ...) DIO_TRANSLATE_FORMAT;

// Translates as dio_translate_plural does, and fills the form in with the arguments after `count`,
// which are those that `many` asks for. To show the count, pass it again.
DIO_API const char *dio_translate_pluralf(DioApp *app, const char *one, const char *many, int count,
                                          ...) DIO_PLURAL_FORMAT;

// Fills in a format, which it does not translate, with `count` values that are given as text: "3"
// does for %d, %.1f and %s alike. Any format is safe. What has no value is left as it is written.
DIO_API const char *dio_format(DioApp *app, const char *format, const char *const *values,
                               int count);

// ---- The language. Codes are gettext's, such as "de" or "pt_BR".

// The code of the language in use: the player's choice, or else the first of the system's that the
// game has, or else English, or else the game's own.
DIO_API const char *dio_app_language(const DioApp *app);

// Changes the language at once, and remembers it with the settings. NULL follows the system again.
// False, with nothing changed, if the game has no such language.
DIO_API bool dio_app_set_language(DioApp *app, const char *code);

// How many languages the game has: its own, and one for each PO file.
DIO_API int dio_app_language_count(const DioApp *app);

// The code of one of them, from 0, which is the game's own. NULL if there is no such one.
DIO_API const char *dio_app_language_code(const DioApp *app, int index);

// What its speakers call it, such as "Deutsch". NULL if there is no such one.
DIO_API const char *dio_app_language_name(DioApp *app, int index);

// ---- Fonts

// A font that the game's `fonts.ini` names, with its fallbacks. Menus use "menu", and adventures
// "speech". A name that is not there, or NULL, gives "default", which is the built-in font unless
// the file says otherwise. The font lasts as long as the app, and follows the language.
DIO_API DioFont *dio_app_named_font(DioApp *app, const char *name);

#endif
