// Installed fonts, through fontconfig where the build has it.
#include "asset/font.h"
#include "base/array.h"
#include "base/error.h"

#ifdef DIO_FONTCONFIG

#include <fontconfig/fontconfig.h>
#include <stdlib.h>
#include <string.h>

// A private one, so that nothing global is left behind.
static FcConfig *load_config(DioError *error) {
    FcConfig *config = FcInitLoadConfigAndFonts();
    if (!config)
        dio_set_error(error, DIO_ERROR_UNSUPPORTED, "cannot read the list of installed fonts");
    return config;
}

// NULL past the last.
static const char *text_of(const FcPattern *pattern, const char *property, int n) {
    FcChar8 *text;
    return FcPatternGetString(pattern, property, n, &text) == FcResultMatch ? (char *)text : NULL;
}

static int compare_names(const char *a, const char *b) {
    return FcStrCmpIgnoreCase((const FcChar8 *)a, (const FcChar8 *)b);
}

// fontconfig always offers some font, however unlike the one that was asked for.
static bool satisfies(const FcPattern *match, const char *family) {
    static const char *const generic[] = {"sans-serif", "serif", "monospace"};
    for (int i = 0; i < COUNT_OF(generic); i++)
        if (compare_names(family, generic[i]) == 0)
            return true;
    const char *name;
    for (int n = 0; (name = text_of(match, FC_FAMILY, n)); n++)
        if (compare_names(family, name) == 0)
            return true;
    return false;
}

// `styles` is empty or starts with a colon. The family is not parsed, as it may hold a hyphen.
static FcPattern *best_match(FcConfig *config, const char *family, const char *styles) {
    FcPattern *wanted = FcNameParse((const FcChar8 *)styles), *match = NULL;
    if (!wanted)
        return NULL;
    if (FcPatternAddString(wanted, FC_FAMILY, (const FcChar8 *)family) &&
        FcPatternAddBool(wanted, FC_OUTLINE, FcTrue) &&
        FcConfigSubstitute(config, wanted, FcMatchPattern)) {
        FcDefaultSubstitute(wanted);
        match = FcFontMatch(config, wanted, &(FcResult){FcResultMatch});
    }
    FcPatternDestroy(wanted);
    return match;
}

DioFont *dio_font_load_family(const char *family, DioError *error) {
    if (!family) {
        dio_set_error(error, DIO_ERROR_DATA, "no font family was given; try \"sans-serif\"");
        return NULL;
    }
    size_t length = strcspn(family, ":");
    char *name = dio_allocate(length + 1, 1, error);
    FcConfig *config = name ? load_config(error) : NULL;
    DioFont *font = NULL;
    if (config) {
        FcPattern *match = best_match(config, memcpy(name, family, length), family + length);
        const char *path = match && satisfies(match, name) ? text_of(match, FC_FILE, 0) : NULL;
        int index;
        if (path && FcPatternGetInteger(match, FC_INDEX, 0, &index) == FcResultMatch)
            font = dio_font_load_face(path, index, error);
        else
            dio_set_error(error, DIO_ERROR_FILE, "no font of the family \"%s\" is installed", name);
        if (match)
            FcPatternDestroy(match);
        FcConfigDestroy(config);
    }
    free(name);
    return font;
}

static int compare_entries(const void *a, const void *b) {
    return compare_names(*(const char *const *)a, *(const char *const *)b);
}

static bool visit_families(const FcFontSet *fonts, DioFamilyFn *visit, void *user,
                           DioError *error) {
    const char **names = dio_allocate((size_t)fonts->nfont, sizeof *names, error);
    if (!names)
        return false;
    size_t count = 0;
    for (int i = 0; i < fonts->nfont; i++) {
        FcBool outline;
        names[count] = text_of(fonts->fonts[i], FC_FAMILY, 0);
        count += names[count] &&
                 FcPatternGetBool(fonts->fonts[i], FC_OUTLINE, 0, &outline) == FcResultMatch &&
                 outline;
    }
    qsort(names, count, sizeof *names, compare_entries);
    for (size_t i = 0; i < count; i++)
        if (i == 0 || compare_names(names[i - 1], names[i]) != 0)
            visit(names[i], user);
    free(names);
    return true;
}

bool dio_font_list_families(DioFamilyFn *visit, void *user, DioError *error) {
    if (!visit)
        return dio_fail(error, DIO_ERROR_DATA, "no function was given to call with each family");
    FcConfig *config = load_config(error);
    if (!config)
        return false;
    const FcFontSet *fonts = FcConfigGetFonts(config, FcSetSystem);
    bool ok = !fonts || visit_families(fonts, visit, user, error);
    FcConfigDestroy(config);
    return ok;
}

#else

static bool unsupported(DioError *error) {
    return dio_fail(error, DIO_ERROR_UNSUPPORTED,
                    "this build cannot find installed fonts; load one from a file");
}

DioFont *dio_font_load_family(const char *family, DioError *error) {
    (void)family;
    unsupported(error);
    return NULL;
}

bool dio_font_list_families(DioFamilyFn *visit, void *user, DioError *error) {
    (void)visit;
    (void)user;
    return unsupported(error);
}

#endif
