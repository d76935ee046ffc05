// The languages of a running game, and the fonts that follow them.
#pragma once

#include "asset/catalog/translation.h"
#include "asset/font_set.h"

enum { KEPT_FORMATTED = 32 };

typedef struct LoadedLanguage {
    LanguageCode code;
    Translation translation;
    bool retired; // its file has changed, but the game may still hold its texts
} LoadedLanguage;

typedef struct NamedFont {
    char *name;
    DioFont *font;
} NamedFont;

// Zeroed is empty.
typedef struct Languages {
    // Of the run. A replay holds these.
    LanguageList offered; // the game's own is first
    int system;           // which of them suits the system best
    int current;

    LanguageCode viewed; // that a replay is watched in, in place of the current one; or ""

    const Translation *texts, *shown_texts; // of the current language, and of the one drawn in

    const char *data_folder;
    FilePath folder; // of the PO files
    uint64_t stamp;  // of those and of the fonts' file, in development
    ARRAY(LoadedLanguage *) loaded;

    FontSet font_set;
    DioFont *default_font; // the app's
    ARRAY(NamedFont) fonts;

    char *formatted[KEPT_FORMATTED];
    int next_formatted;

    DioError problem; // with a file, for the app to tell of
} Languages;

// Offers the game's own language, and those that its data has.
void dio_languages_open(Languages *languages, const char *data_folder, const char *own,
                        DioFont *default_font);
void dio_languages_close(Languages *languages);

// The language that is drawn in, which is the current one unless a replay is viewed in another.
const char *dio_languages_shown(const Languages *languages);

static inline const Translation *languages_texts(const Languages *languages, bool drawing) {
    return drawing ? languages->shown_texts : languages->texts;
}

// Loads it on first use. NULL when out of memory.
const Translation *dio_languages_texts(Languages *languages, const char *code);

// Makes a language the current one, and brings the fonts into line.
void dio_languages_use(Languages *languages, int index);

DioFont *dio_languages_font(Languages *languages, const char *name);

// Reads the files again if any has changed since the last call, and says whether one had.
bool dio_languages_refresh(Languages *languages);

// Takes a text to free(), or NULL, and keeps it for the next KEPT_FORMATTED calls.
const char *dio_languages_keep(Languages *languages, char *text);
